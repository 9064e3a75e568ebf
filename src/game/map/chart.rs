//! The relief as a surveyor would draw it: contours, an inked shore with water lines off it, and
//! bare paper where nobody has been.

use super::area::Area;
use crate::curve::{mix, smoothstep};
use crate::game::journal::Survey;
use crate::land::Spot;
use glam::{Vec2, Vec3};
use rayon::prelude::*;

/// Colours are encoded as sRGB.
const CONTOUR_INK: Vec3 = Vec3::new(0.45, 0.3, 0.16);
const SHORE_INK: Vec3 = Vec3::new(0.2, 0.28, 0.33);
const BLANK_LAND: Vec3 = Vec3::new(0.925, 0.895, 0.815);

/// The ground under each pixel of a square, row by row.
pub(super) struct Sheet<'a> {
    pub spots: &'a [Spot],
    pub area: Area,
    pub side: usize,
}

impl Sheet<'_> {
    fn pixel_m(&self) -> f32 {
        (self.area.size_m / self.side as f64) as f32
    }

    /// How much a value grows from pixel to pixel: to the right, and down.
    fn change(&self, pixel: usize, value: impl Fn(&Spot) -> f32) -> Vec2 {
        let (column, row, last) = (pixel % self.side, pixel / self.side, self.side - 1);
        let at = |column: usize, row: usize| {
            value(&self.spots[row.min(last) * self.side + column.min(last)])
        };
        Vec2::new(
            at(column + 1, row) - at(column.saturating_sub(1), row),
            at(column, row + 1) - at(column, row.saturating_sub(1)),
        ) / 2.0
    }

    /// Inks the lines over a picture of the relief, and blanks out what `survey` lacks.
    pub fn ink(&self, colours: &mut [Vec3], survey: Option<&Survey>) {
        /// Where the share that is surveyed is this much, give or take noise, the wash ends.
        const WASH_EDGE: [f32; 2] = [0.35, 0.55];
        const RAGGED_M: f64 = 420.0;
        const RAGGEDNESS: f32 = 0.3;
        /// Bare paper keeps this much of the relief, as hearsay.
        const HEARSAY: f32 = 0.14;

        let surveyed = survey.map(Survey::shares);
        colours
            .par_iter_mut()
            .enumerate()
            .for_each(|(pixel, colour)| {
                let (at, spot) = (self.area.place(pixel, self.side), &self.spots[pixel]);
                let known = surveyed.as_ref().map_or(1.0, |shares| {
                    let ragged =
                        crate::dice::Dice::default().smooth(at.x / RAGGED_M, at.y / RAGGED_M) - 0.5;
                    smoothstep(
                        WASH_EDGE[0],
                        WASH_EDGE[1],
                        shares.linear(at) + ragged * RAGGEDNESS,
                    )
                });
                if spot.ground > 0.0 {
                    let drawn =
                        (*colour * self.fine_shading(pixel)).lerp(CONTOUR_INK, self.contour(pixel));
                    *colour = BLANK_LAND.lerp(*colour, HEARSAY).lerp(drawn, known);
                }
                *colour = colour.lerp(SHORE_INK, self.shore(pixel));
            });
    }

    /// The brightness of what is too small for the atlas, on a map that is near enough to show it.
    fn fine_shading(&self, pixel: usize) -> f32 {
        const SHOWN_PIXEL_M: [f32; 2] = [30.0, 8.0];
        const STRENGTH: f32 = 0.2;

        let lit = self.change(pixel, |spot| spot.ground).element_sum() / self.pixel_m();
        1.0 + STRENGTH * smoothstep(SHOWN_PIXEL_M[0], SHOWN_PIXEL_M[1], self.pixel_m()) * lit
            / (1.0 + lit.abs())
    }

    /// The opacity of the contours. Every fifth is heavier, and they fade where they would crowd.
    fn contour(&self, pixel: usize) -> f32 {
        const INTERVALS_M: [f32; 8] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];
        const INTERVAL_PIXELS: f32 = 2.0;
        const OPACITY: [f32; 2] = [0.2, 0.42];
        const CROWDED_PIXELS: [f32; 2] = [2.0, 5.0];

        let spot = &self.spots[pixel];
        let is_wide = |interval_m: &f32| *interval_m > self.pixel_m() * INTERVAL_PIXELS;
        let interval_m = INTERVALS_M
            .into_iter()
            .find(is_wide)
            .unwrap_or(INTERVALS_M[INTERVALS_M.len() - 1]);
        let pixels_apart =
            interval_m / (self.change(pixel, |spot| spot.ground).length() + f32::EPSILON);
        let number = (spot.ground / interval_m).round();
        let off_pixels = (spot.ground / interval_m - number).abs() * pixels_apart;
        mix(OPACITY[0], OPACITY[1], f32::from(number % 5.0 == 0.0))
            * smoothstep(1.0, 0.0, off_pixels)
            * smoothstep(CROWDED_PIXELS[0], CROWDED_PIXELS[1], pixels_apart)
            * f32::from(spot.depth < 0.0)
    }

    /// The opacity of the sea's edge, and of the fainter lines that follow it.
    fn shore(&self, pixel: usize) -> f32 {
        /// Each line's depth, and its opacity.
        const LINES: [(f32, f32); 4] = [(0.0, 0.75), (4.0, 0.2), (10.0, 0.12), (20.0, 0.07)];
        /// A cliff counts as no higher than this, so that its top is not taken for a shore.
        const HIGHEST_M: f32 = 25.0;

        let height_m = |spot: &Spot| spot.ground.min(HIGHEST_M);
        let change_m = self.change(pixel, height_m).length() + f32::EPSILON;
        let line = |(depth_m, opacity): (f32, f32)| {
            opacity
                * smoothstep(
                    1.1,
                    0.1,
                    (height_m(&self.spots[pixel]) + depth_m).abs() / change_m,
                )
        };
        LINES.map(line).into_iter().fold(0.0, f32::max)
    }
}

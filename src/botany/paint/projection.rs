//! Paints the card of a flower or a cluster by rasterising its piece, so that the two agree in
//! outline and colour whatever the form.

use super::canvas::Canvas;
use super::raster::rasterise;
use super::sheet::{Region, Sheet};
use crate::botany::bloom::{FlowerCards, Phase, cluster};
use crate::botany::piece::{Grain, Piece, Point};
use crate::dice::Dice;
use glam::{Vec3, Vec3Swizzles, Vec4};
use rayon::prelude::*;
use std::ops::Range;

/// Along each side of a picture. A small picture has several for each texel.
const LEAST_SAMPLES: u32 = 256;
const MAX_TRIANGLES: usize = 20_000;
/// The triangles' boxes may cover the picture this many times. Beyond it, some are left out.
const MAX_OVERDRAW: f32 = 60.0;
/// What is seen edge on, or lies deepest, has this much of its brightness.
const EDGE_ON_BRIGHTNESS: f32 = 0.86;
const DEEPEST_BRIGHTNESS: f32 = 0.86;

pub(super) struct Projection {
    /// X and Y are in samples. Z runs from 0 at the back to 1 at the front.
    piece: Piece,
    side: u32,
    samples_a_side: usize,
}

impl Projection {
    /// For one of the two regions that hold a flower's cards.
    pub fn new(cards: &FlowerCards, region: Region, side: u32) -> Self {
        let mut piece = Grain::Medium.within(MAX_TRIANGLES, |grain| {
            cluster(cards.flower, Phase::Open, grain)
        });
        let is_from_above = region == Region::FLOWER_FACE;
        let (low, high) = if is_from_above {
            (
                Vec3::new(-cards.radius, -cards.radius, cards.low.y),
                Vec3::new(cards.radius, cards.radius, cards.high.y),
            )
        } else {
            (
                cards.low.extend(-cards.radius),
                cards.high.extend(cards.radius),
            )
        };
        let samples_a_side = side.max(LEAST_SAMPLES) as usize;
        let samples = samples_a_side as f32;
        for point in &mut piece.points {
            if is_from_above {
                point.at = point.at.xzy();
                point.normal = point.normal.xzy();
            }
            point.at = (point.at - low) / (high - low) * Vec3::new(samples, samples, 1.0);
        }
        Self {
            piece,
            side,
            samples_a_side,
        }
    }

    pub fn is_thinned(&self) -> bool {
        self.affordable_share() < 1.0
    }

    /// `sheet` has the tissues.
    pub fn paint(&self, sheet: &Sheet, bands: u32) -> Canvas {
        let side = self.samples_a_side;
        let per_texel = side / self.side as usize;
        let share = self.affordable_share();
        let rows = side / bands as usize;
        let band = |number: usize| self.colours(sheet, share, number * rows..(number + 1) * rows);
        let colours = match bands {
            1 => band(0),
            _ => (0..bands as usize)
                .into_par_iter()
                .flat_map_iter(band)
                .collect(),
        };

        Canvas::shaded(self.side, |at| {
            let first = (at * (side - per_texel) as f32).as_uvec2();
            let sum: Vec4 = (0..per_texel * per_texel)
                .map(|index| {
                    colours[(first.y as usize + index / per_texel) * side
                        + first.x as usize
                        + index % per_texel]
                })
                .sum();
            (sum.truncate() / sum.w.max(1.0)).extend(sum.w / (per_texel * per_texel) as f32)
        })
    }

    /// The samples of some `rows`, with a `share` of the triangles.
    fn colours(&self, sheet: &Sheet, share: f32, rows: Range<usize>) -> Vec<Vec4> {
        let side = self.samples_a_side;
        let mut depths = vec![f32::MIN; side * rows.len()];
        let mut colours = vec![Vec4::ZERO; side * rows.len()];
        for (index, corners) in (0..).zip(self.triangles()) {
            if Dice(index).unit(0) >= share {
                continue;
            }
            let outline = corners.map(|corner| corner.at.truncate());
            rasterise(outline, side, rows.clone(), |sample, weights| {
                let depth = weights.dot(Vec3::from(corners.map(|corner| corner.at.z)));
                if depth > depths[sample]
                    && let Some(rgb) = colour(corners, weights, depth, sheet)
                {
                    depths[sample] = depth;
                    colours[sample] = rgb.extend(1.0);
                }
            });
        }
        colours
    }

    fn triangles(&self) -> impl Iterator<Item = [&Point; 3]> {
        let (triangles, _) = self.piece.indices.as_chunks::<3>();
        triangles
            .iter()
            .map(|corners| corners.map(|corner| &self.piece.points[corner as usize]))
    }

    fn affordable_share(&self) -> f32 {
        let boxes: f32 = self
            .triangles()
            .map(|[a, b, c]| {
                (a.at.max(b.at).max(c.at) - a.at.min(b.at).min(c.at))
                    .truncate()
                    .element_product()
            })
            .sum();
        MAX_OVERDRAW * self.samples_a_side.pow(2) as f32 / boxes.max(1.0)
    }
}

/// None where the tissue is cut away.
fn colour(corners: [&Point; 3], weights: Vec3, depth: f32, sheet: &Sheet) -> Option<Vec3> {
    let [a, b, c] = corners;
    let place = a.uv * weights.x + b.uv * weights.y + c.uv * weights.z;
    let texel = Vec4::from(sheet.texel(Region::uv_of(a.tissue, place)).map(f32::from)) / 255.0;
    let squareness = weights
        .dot(Vec3::from(corners.map(|corner| corner.normal.z)))
        .abs();
    let brightness = crate::curve::mix(EDGE_ON_BRIGHTNESS, 1.0, squareness)
        * crate::curve::mix(DEEPEST_BRIGHTNESS, 1.0, (depth * 1.6).min(1.0));
    (texel.w > super::mips::ALPHA_CUTOFF).then(|| texel.truncate() * brightness)
}

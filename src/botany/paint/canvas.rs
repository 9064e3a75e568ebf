//! A square picture with shapes drawn in the organ's own measure.

use super::budget;
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use std::cell::LazyCell;
use tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};

/// Against filling the same shape.
const STROKE_COST: f32 = 2.0;
const STAMP_COST: f32 = 8.0;

pub struct Canvas {
    pub pixmap: Pixmap,
    pub pixel_from_organ: Transform,
    /// While there is one, shapes are only added to it, and are not drawn.
    cost: Option<f32>,
}

pub fn colour(rgb: Vec3) -> Color {
    let rgb = rgb.clamp(Vec3::ZERO, Vec3::ONE);
    Color::from_rgba(rgb.x, rgb.y, rgb.z, 1.0).unwrap_or(Color::BLACK)
}

pub fn paint(rgb: Vec3) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgb));
    paint
}

/// A path through the points; none if they make no shape.
pub fn path(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() {
            path.move_to(point.x, point.y)
        } else {
            path.line_to(point.x, point.y)
        }
    }
    path.finish()
}

impl Canvas {
    /// A clear picture that shows `low` at its bottom left and `high` at its top right.
    pub fn new(side: u32, low: Vec2, high: Vec2) -> Self {
        let scale = (side - 2) as f32 / (high - low);
        Self {
            pixmap: Pixmap::new(side, side).expect("regions are not empty"),
            cost: None,
            pixel_from_organ: Transform::from_row(
                scale.x,
                0.0,
                0.0,
                -scale.y,
                1.0 - low.x * scale.x,
                1.0 + high.y * scale.y,
            ),
        }
    }

    pub fn filled(side: u32, rgb: Vec3) -> Self {
        let mut canvas = Self::new(side, Vec2::ZERO, Vec2::ONE);
        canvas.pixmap.fill(colour(rgb));
        canvas
    }

    /// The transform for a shape whose X and Y axes are `across` and `along`, at `origin`.
    pub fn placed(&self, origin: Vec2, across: Vec2, along: Vec2) -> Transform {
        self.pixel_from_organ.pre_concat(Transform::from_row(
            across.x, across.y, along.x, along.y, origin.x, origin.y,
        ))
    }

    /// What `draw` would cost. Nothing is drawn.
    pub fn cost_of(&mut self, draw: impl FnOnce(&mut Self)) -> f32 {
        self.cost = Some(0.0);
        draw(self);
        self.cost.take().unwrap_or_default()
    }

    /// Returns whether the shape is only to be costed, which it then has been, `times` over.
    fn tally(&mut self, shape: &Path, placed: Transform, times: f32) -> bool {
        let Some(cost) = &mut self.cost else {
            return false;
        };
        *cost += times * budget::cost(shape, placed, self.pixmap.width());
        true
    }

    pub fn fill(&mut self, shape: Option<&Path>, paint: &Paint, placed: Transform) {
        if let Some(shape) = shape.filter(|shape| !self.tally(shape, placed, 1.0)) {
            self.pixmap
                .fill_path(shape, paint, FillRule::Winding, placed, None);
        }
    }

    pub fn stroke(&mut self, shape: Option<&Path>, rgb: Vec3, width: f32, placed: Transform) {
        if let Some(shape) = shape.filter(|shape| !self.tally(shape, placed, STROKE_COST)) {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                ..Stroke::default()
            };
            self.pixmap
                .stroke_path(shape, &paint(rgb), &stroke, placed, None);
        }
    }

    /// Draws a square picture from -1 to 1 across and 0 to 1 along. It is not made unless it is drawn.
    pub fn stamp(
        &mut self,
        picture: &LazyCell<Option<Pixmap>, impl FnOnce() -> Option<Pixmap>>,
        placed: Transform,
    ) {
        let frame = path([Vec2::NEG_X, Vec2::X, Vec2::ONE, Vec2::new(-1.0, 1.0)]);
        if frame.is_some_and(|frame| !self.tally(&frame, placed, STAMP_COST))
            && let Some(picture) = &**picture
        {
            let side = picture.width() as f32;
            let upright = placed.pre_concat(Transform::from_row(
                2.0 / side,
                0.0,
                0.0,
                -1.0 / side,
                -1.0,
                1.0,
            ));
            let paint = PixmapPaint {
                quality: FilterQuality::Bilinear,
                ..Default::default()
            };
            self.pixmap
                .draw_pixmap(0, 0, picture.as_ref(), &paint, upright, None);
        }
    }

    /// A line that narrows to `taper` of its width. It is never thinner than a texel.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, taper: f32, rgb: Vec3) {
        let side = (to - from).perp().normalize_or_zero();
        let texel = 1.0
            / (side * Vec2::new(self.pixel_from_organ.sx, self.pixel_from_organ.sy))
                .length()
                .max(1e-6);
        let side = side * width.max(texel * 1.15) / 2.0;
        let shape = path([
            from - side,
            from + side,
            to + side * taper,
            to - side * taper,
        ]);
        self.fill(shape.as_ref(), &paint(rgb), self.pixel_from_organ);
    }

    pub fn disc(&mut self, at: Vec2, radii: Vec2, rgb: Vec3) {
        let placed = self.placed(at, Vec2::X * radii.x, Vec2::Y * radii.y);
        self.fill(
            PathBuilder::from_circle(0.0, 0.0, 1.0).as_ref(),
            &paint(rgb),
            placed,
        );
    }

    /// The mip levels. Clear texels take the picture's mean colour, so that edges have no dark fringe.
    pub fn mips(&self) -> Vec<Vec<[u8; 4]>> {
        let texels: &[[u8; 4]] = bytemuck::cast_slice(self.pixmap.data());
        let sums: [u64; 4] = std::array::from_fn(|channel| {
            texels.iter().map(|texel| u64::from(texel[channel])).sum()
        });
        let mean = sums.map(|sum| (sum * 255 / sums[3].max(1)) as u8);
        let coverage = sums[3] as f32 / (255 * texels.len()) as f32;
        let mut levels = super::mip_chain(texels.to_vec(), self.pixmap.width() as usize);
        for (mip, level) in levels.iter_mut().enumerate() {
            for texel in level.iter_mut() {
                let alpha = u32::from(texel[3]);
                for channel in 0..3 {
                    texel[channel] = if alpha < 12 {
                        mean[channel]
                    } else {
                        (u32::from(texel[channel]) * 255 / alpha).min(255) as u8
                    };
                }
            }
            if mip > 0 && coverage > 0.0 && coverage < 0.999 {
                keep_coverage(level, self.pixmap.width() as usize >> mip, coverage);
            }
        }
        levels
    }
}

/// Scales alpha until the share of filtered samples above one half is `coverage` (Castaño 2010).
fn keep_coverage(level: &mut [[u8; 4]], side: usize, coverage: f32) {
    let alpha = |x: usize, y: usize| f32::from(level[y.min(side - 1) * side + x.min(side - 1)][3]);
    let samples: Vec<_> = (0..2048)
        .map(|index| {
            let at = (Dice(index).offset(0).truncate() * 0.5 + 0.5) * side as f32 - 0.5;
            let at = at.max(Vec2::ZERO);
            let (x, y) = (at.x as usize, at.y as usize);
            let t = at - Vec2::new(x as f32, y as f32);
            let weights = glam::Vec4::new(
                (1.0 - t.x) * (1.0 - t.y),
                t.x * (1.0 - t.y),
                (1.0 - t.x) * t.y,
                t.x * t.y,
            );
            (
                glam::Vec4::new(
                    alpha(x, y),
                    alpha(x + 1, y),
                    alpha(x, y + 1),
                    alpha(x + 1, y + 1),
                ),
                weights,
            )
        })
        .collect();
    let (mut low, mut high) = (0.5, 16.0f32);
    for _ in 0..10 {
        let gain = (low * high).sqrt();
        let passing = samples.iter().filter(|(four, weights)| {
            (*four * gain).min(glam::Vec4::splat(255.0)).dot(*weights) > 127.5
        });
        if (passing.count() as f32) < coverage * samples.len() as f32 {
            low = gain
        } else {
            high = gain
        }
    }
    level
        .iter_mut()
        .for_each(|texel| texel[3] = (f32::from(texel[3]) * high) as u8);
}

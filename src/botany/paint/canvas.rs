//! A square picture with shapes drawn in the organ's own measure.

use super::cost::fill_cost_ns;
use super::mips::cutout_mip_chain;
use glam::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use std::sync::LazyLock;
use tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, GradientStop, LineCap, LinearGradient, Paint, Path,
    PathBuilder, Pixmap, PixmapPaint, Point, SpreadMode, Stroke, Transform,
};

/// Lies around the organ's bounds, so that filtering does not reach the next picture on the sheet.
pub(super) const BORDER_TEXELS: u32 = 1;
/// Against filling the same shape.
const STROKE_COST: f32 = 2.0;
const STAMP_COST: f32 = 8.0;

pub(super) struct Canvas {
    pixmap: Pixmap,
    pixel_from_organ: Transform,
    /// Where a [band](Self::in_bands) begins in the whole picture.
    first_row: u32,
    /// During a dry run, the cost of shapes is added to this, and they are not drawn.
    dry_run_ns: Option<f32>,
}

fn opaque(rgb: Vec3) -> Color {
    let rgb = rgb.clamp(Vec3::ZERO, Vec3::ONE);
    Color::from_rgba(rgb.x, rgb.y, rgb.z, 1.0).unwrap_or(Color::BLACK)
}

pub(super) fn solid(rgb: Vec3) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(opaque(rgb));
    paint
}

/// The colour of a [`gradient`] at one place.
pub(super) fn stop(along: f32, rgb: Vec3) -> GradientStop {
    GradientStop::new(along, opaque(rgb))
}

/// Paint that changes along a shape's Y, from 0 to 1. It is `fallback` if the stops make none.
pub(super) fn gradient(stops: Vec<GradientStop>, fallback: Vec3) -> Paint<'static> {
    let shader = LinearGradient::new(
        Point::zero(),
        Point::from_xy(0.0, 1.0),
        stops,
        SpreadMode::Pad,
        Transform::identity(),
    );
    match shader {
        Some(shader) => Paint {
            shader,
            ..Paint::default()
        },
        None => solid(fallback),
    }
}

/// A path through the points; none if they make no shape.
pub(super) fn path(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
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
    pub(super) fn new(side: u32, low: Vec2, high: Vec2) -> Self {
        let border = BORDER_TEXELS as f32;
        let scale = (side - 2 * BORDER_TEXELS) as f32 / (high - low);
        Self {
            pixmap: Pixmap::new(side, side).expect("regions are not empty"),
            pixel_from_organ: Transform::from_row(
                scale.x,
                0.0,
                0.0,
                -scale.y,
                border - low.x * scale.x,
                border + high.y * scale.y,
            ),
            first_row: 0,
            dry_run_ns: None,
        }
    }

    /// Has a clear canvas drawn in `bands` of rows, each on a core. Their count is a power of two.
    pub(super) fn in_bands(mut self, bands: u32, draw: impl Fn(&mut Self) + Sync) -> Self {
        if bands == 1 {
            draw(&mut self);
            return self;
        }
        let side = self.side();
        let rows = side / bands;
        let band_bytes = self.pixmap.data().len() / bands as usize;
        let whole = self.pixel_from_organ;
        let parts = self.pixmap.data_mut().par_chunks_mut(band_bytes);
        parts.zip(0..bands).for_each(|(part, number)| {
            let first_row = number * rows;
            let mut band = Self {
                pixmap: Pixmap::new(side, rows).expect("bands are not empty"),
                pixel_from_organ: whole.post_translate(0.0, -(first_row as f32)),
                first_row,
                dry_run_ns: None,
            };
            draw(&mut band);
            part.copy_from_slice(band.pixmap.data());
        });
        self
    }

    /// Whether a band has any of what lies within `reach` of a line. A whole canvas always has.
    pub(super) fn meets(&self, from: Vec2, to: Vec2, reach: f32) -> bool {
        let Transform { sy, ty, .. } = self.pixel_from_organ;
        let top = (from.y.max(to.y) + reach) * sy + ty;
        let bottom = (from.y.min(to.y) - reach) * sy + ty;
        let rows = self.pixmap.height();
        rows == self.side() || (bottom > -1.0 && top < rows as f32 + 1.0)
    }

    /// A picture whose measure runs from 0 to 1 both ways. `shade` gives the colour and the
    /// coverage at each place.
    pub(super) fn shaded(side: u32, shade: impl Fn(Vec2) -> Vec4) -> Self {
        let mut canvas = Self::new(side, Vec2::ZERO, Vec2::ONE);
        let inner_side = (side - 2 * BORDER_TEXELS) as f32;
        canvas.retouch(|texel, _| {
            let at = ((texel.as_vec2() + 0.5 - BORDER_TEXELS as f32) / inner_side)
                .clamp(Vec2::ZERO, Vec2::ONE);
            let found = shade(Vec2::new(at.x, 1.0 - at.y)).clamp(Vec4::ZERO, Vec4::ONE);
            (found.truncate() * found.w).extend(found.w)
        });
        canvas
    }

    /// Changes each texel, whose alpha is premultiplied. They are counted from the top left.
    pub(super) fn retouch(&mut self, change: impl Fn(UVec2, Vec4) -> Vec4) {
        let side = self.side();
        let texels: &mut [[u8; 4]] = bytemuck::cast_slice_mut(self.pixmap.data_mut());
        for (y, row) in (self.first_row..).zip(texels.chunks_mut(side as usize)) {
            for (x, texel) in (0..).zip(row) {
                let new = change(UVec2::new(x, y), Vec4::from(texel.map(f32::from)) / 255.0);
                *texel = new
                    .min(Vec4::splat(new.w))
                    .to_array()
                    .map(crate::curve::byte);
            }
        }
    }

    pub(super) fn side(&self) -> u32 {
        self.pixmap.width()
    }

    /// The transform for a shape that is already in the organ's measure.
    pub(super) fn pixel_from_organ(&self) -> Transform {
        self.pixel_from_organ
    }

    /// The transform for a shape whose X and Y axes are `across` and `along`, at `origin`.
    pub(super) fn placed(&self, origin: Vec2, across: Vec2, along: Vec2) -> Transform {
        self.pixel_from_organ.pre_concat(Transform::from_row(
            across.x, across.y, along.x, along.y, origin.x, origin.y,
        ))
    }

    /// What `draw` would cost. Nothing is drawn.
    pub(super) fn cost_ns_of(&mut self, draw: impl FnOnce(&mut Self)) -> f32 {
        self.dry_run_ns = Some(0.0);
        draw(self);
        self.dry_run_ns.take().unwrap_or_default()
    }

    pub(super) fn fill(&mut self, shape: Option<&Path>, paint: &Paint, placed: Transform) {
        let Some(shape) = shape else { return };
        if let Some(total_ns) = &mut self.dry_run_ns {
            *total_ns += fill_cost_ns(shape, placed, self.pixmap.width());
            return;
        }
        self.pixmap
            .fill_path(shape, paint, FillRule::Winding, placed, None);
    }

    /// Darkens what has been painted already by a `share` of its brightness.
    pub(super) fn shade(&mut self, shape: Option<&Path>, share: f32, placed: Transform) {
        let mut paint = Paint {
            blend_mode: BlendMode::SourceAtop,
            ..Paint::default()
        };
        paint.set_color_rgba8(0, 0, 0, crate::curve::byte(share));
        self.fill(shape, &paint, placed);
    }

    /// Marks only what has been painted already.
    pub(super) fn stroke(
        &mut self,
        shape: Option<&Path>,
        rgb: Vec3,
        width: f32,
        placed: Transform,
    ) {
        let Some(shape) = shape else { return };
        if let Some(total_ns) = &mut self.dry_run_ns {
            *total_ns += STROKE_COST * fill_cost_ns(shape, placed, self.pixmap.width());
            return;
        }
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        let paint = Paint {
            blend_mode: BlendMode::SourceAtop,
            ..solid(rgb)
        };
        self.pixmap
            .stroke_path(shape, &paint, &stroke, placed, None);
    }

    /// Draws a square picture from -1 to 1 across and 0 to 1 along. It is not made unless it is
    /// drawn.
    pub(super) fn stamp(
        &mut self,
        picture: &LazyLock<Option<Pixmap>, impl FnOnce() -> Option<Pixmap>>,
        placed: Transform,
    ) {
        let Some(frame) = path([Vec2::NEG_X, Vec2::X, Vec2::ONE, Vec2::new(-1.0, 1.0)]) else {
            return;
        };
        if let Some(total_ns) = &mut self.dry_run_ns {
            *total_ns += STAMP_COST * fill_cost_ns(&frame, placed, self.pixmap.width());
            return;
        }
        let Some(picture) = &**picture else { return };
        let side = picture.width() as f32;
        let frame_from_picture = Transform::from_row(2.0 / side, 0.0, 0.0, -1.0 / side, -1.0, 1.0);
        let upright = placed.pre_concat(frame_from_picture);
        let paint = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..Default::default()
        };
        self.pixmap
            .draw_pixmap(0, 0, picture.as_ref(), &paint, upright, None);
    }

    /// A line that narrows to `taper` of its width. It never starts thinner than a texel.
    pub(super) fn line(&mut self, from: Vec2, to: Vec2, width: f32, taper: f32, rgb: Vec3) {
        const MIN_WIDTH_TEXELS: f32 = 1.15;
        /// Keeps a line of no length from dividing by zero.
        const MIN_TEXELS_PER_UNIT: f32 = 1e-6;

        let normal = (to - from).perp().normalize_or_zero();
        let scale = Vec2::new(self.pixel_from_organ.sx, self.pixel_from_organ.sy);
        let texel = 1.0 / (normal * scale).length().max(MIN_TEXELS_PER_UNIT);
        let to_edge = normal * width.max(texel * MIN_WIDTH_TEXELS) / 2.0;
        let shape = path([
            from - to_edge,
            from + to_edge,
            to + to_edge * taper,
            to - to_edge * taper,
        ]);
        self.fill(shape.as_ref(), &solid(rgb), self.pixel_from_organ);
    }

    pub(super) fn ellipse(&mut self, at: Vec2, radii: Vec2, rgb: Vec3) {
        let placed = self.placed(at, Vec2::X * radii.x, Vec2::Y * radii.y);
        let circle = PathBuilder::from_circle(0.0, 0.0, 1.0);
        self.fill(circle.as_ref(), &solid(rgb), placed);
    }

    /// The mip levels, with straight alpha.
    pub(super) fn mips(&self, keeps_coverage: bool) -> Vec<Vec<[u8; 4]>> {
        let texels: &[[u8; 4]] = bytemuck::cast_slice(self.pixmap.data());
        cutout_mip_chain(texels, self.side() as usize, keeps_coverage)
    }
}

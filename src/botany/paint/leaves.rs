//! Paints a sketch: in leaf, and as bare twigs with buds.

use super::budget::Marks;
use super::canvas::{Canvas, colour, paint, path};
use crate::botany::sketch::{Blade, Mark, Sketch, outline};
use crate::botany::species::{Leaf, Species};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::cell::LazyCell;
use std::f32::consts::PI;
use tiny_skia::{
    GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, Point, SpreadMode, Transform,
};

fn canvas_for(sketch: &Sketch, side: u32) -> Canvas {
    Canvas::new(
        side,
        Vec2::new(-sketch.half_width, sketch.bottom),
        Vec2::new(sketch.half_width, sketch.top),
    )
}

/// Lighter leaves are also yellower.
fn toned(leaf: &Leaf, tone: f32) -> Vec3 {
    leaf.colour.encoded() * (Vec3::ONE + Vec3::new(0.24, 0.18, 0.1) * tone)
}

/// A point of the right margin of a blade of length 1 and half width 1.
fn margin(leaf: &Leaf, along: f32) -> Vec2 {
    let plain = outline(leaf, along);
    let mut width = plain;
    if leaf.lobes > 0 {
        let lobe = powf(
            sinf(PI * along * (leaf.lobes as f32 + 0.5)).abs(),
            mix(0.6, 1.4, leaf.point),
        );
        width *= 1.0 - leaf.lobe_depth * (1.0 - lobe);
    }
    if leaf.teeth > 0 {
        width *= 1.0 - leaf.tooth_depth * (1.0 - (along * leaf.teeth as f32).fract());
    }
    // Lobes and teeth point toward the tip, and a heart's lobes reach back past the stalk.
    let sweep = (width - plain) * 0.09;
    Vec2::new(
        width,
        along + sweep - leaf.heart * 0.55 * plain * smoothstep(0.5, 0.0, along),
    )
}

fn placement(canvas: &Canvas, blade: &Blade) -> Transform {
    let across = -blade.span.perp().normalize_or_zero() * blade.half_width;
    canvas.placed(blade.base, across, blade.span)
}

/// The species' own picture of a leaf, with its colours multiplied by their alpha.
fn leaf_pixmap(species: &Species, side: u32) -> Option<Pixmap> {
    let mut small = species.pictures.leaf.as_ref()?.square(side);
    for texel in small.pixels_mut() {
        let alpha = u32::from(texel[3]);
        texel.0[..3]
            .iter_mut()
            .for_each(|channel| *channel = (u32::from(*channel) * alpha / 255) as u8);
    }
    Pixmap::from_vec(small.into_raw(), tiny_skia::IntSize::from_wh(side, side)?)
}

struct BladeShapes {
    whole: Option<Path>,
    half: Option<Path>,
    veins: Option<Path>,
}

impl BladeShapes {
    fn new(species: &Species, few: bool) -> Self {
        let leaf = &species.leaf;
        let steps = (24 + leaf.lobes * 8 + leaf.teeth * 4).min(if few { 400 } else { 100 });
        let ease = |step: u32| {
            mix(
                step as f32 / steps as f32,
                smoothstep(0.0, 1.0, step as f32 / steps as f32),
                0.6,
            )
        };
        let right: Vec<_> = (0..=steps).map(|step| margin(leaf, ease(step))).collect();
        let mut veins = PathBuilder::new();
        for index in 0..leaf.veins {
            let along = (index as f32 + 0.5) / (leaf.veins as f32 + 0.5);
            let end = margin(leaf, along);
            for side in [-0.85, 0.85] {
                veins.move_to(0.0, (along - 0.14).max(0.0));
                veins.quad_to(
                    end.x * side * 0.5,
                    mix(along - 0.1, end.y, 0.4),
                    end.x * side,
                    end.y,
                );
            }
        }
        Self {
            whole: path(
                right
                    .iter()
                    .copied()
                    .chain(right.iter().rev().map(|at| *at * Vec2::new(-1.0, 1.0))),
            ),
            half: path(right),
            veins: veins.finish(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, leaf: &Leaf, blade: &Blade) {
        let placed = placement(canvas, blade);
        let rgb = toned(leaf, blade.tone);
        let shaded = |gain: f32| {
            let stops = [(0.0, 0.84), (0.55, 1.0), (1.0, 1.08)]
                .map(|(at, light)| GradientStop::new(at, colour(rgb * light * gain)));
            let shader = LinearGradient::new(
                Point::zero(),
                Point::from_xy(0.0, 1.0),
                stops.into(),
                SpreadMode::Pad,
                Transform::identity(),
            );
            shader.map_or_else(
                || paint(rgb),
                |shader| Paint {
                    shader,
                    ..Paint::default()
                },
            )
        };
        // The halves differ, as on a leaf that is folded along its midrib.
        canvas.fill(self.whole.as_ref(), &shaded(1.05), placed);
        canvas.fill(self.half.as_ref(), &shaded(0.92), placed);
        let length_px = Vec2::new(placed.kx, placed.sy).length();
        let vein = rgb.lerp(rgb * 0.7 + Vec3::new(0.42, 0.46, 0.25), leaf.vein_contrast);
        if length_px > 36.0 {
            let veins = self.veins.clone().and_then(|veins| veins.transform(placed));
            canvas.stroke(
                veins.as_ref(),
                rgb.lerp(vein, 0.7),
                length_px * 0.006,
                Transform::identity(),
            );
        }
        if length_px > 14.0 {
            let width = (blade.span.length() * 0.022).min(blade.half_width * 0.25);
            canvas.line(blade.base, blade.base + blade.span * 0.94, width, 0.2, vein);
        }
    }
}

pub fn in_leaf(
    species: &Species,
    sketch: &Sketch,
    side: u32,
) -> Marks<impl Fn(&mut Canvas, usize)> {
    let leaf = &species.leaf;
    let few = sketch.marks.len() < 30;
    let shapes = BladeShapes::new(species, few);
    let picture = LazyCell::new(move || leaf_pixmap(species, if few { 512 } else { 128 }));
    let draw = move |canvas: &mut Canvas, mark: usize| match &sketch.marks[mark] {
        Mark::Blade(blade) if species.pictures.leaf.is_some() => {
            canvas.stamp(&picture, placement(canvas, blade))
        }
        Mark::Blade(blade) => shapes.draw(canvas, leaf, blade),
        Mark::Green(line) => {
            canvas.line(line.from, line.to, line.width, 0.6, toned(leaf, line.tone))
        }
        Mark::Wood(line) => canvas.line(
            line.from,
            line.to,
            line.width,
            0.8,
            species.bark.young_colour.encoded(),
        ),
        Mark::Web(points, tone) => {
            let shape = path(points.iter().copied());
            canvas.fill(
                shape.as_ref(),
                &paint(toned(leaf, *tone) * 0.93),
                canvas.pixel_from_organ,
            );
        }
    };
    Marks {
        canvas: canvas_for(sketch, side),
        count: sketch.marks.len(),
        draw,
    }
}

pub fn bare(species: &Species, sketch: &Sketch, side: u32) -> Canvas {
    let mut canvas = canvas_for(sketch, side);
    let wood = species.bark.young_colour.encoded();
    let bud = wood.lerp(species.leaf.spring_colour.encoded(), 0.3);
    for (index, mark) in sketch.marks.iter().enumerate() {
        let Mark::Wood(line) = mark else { continue };
        canvas.line(line.from, line.to, line.width * 1.3, 0.8, wood);
        let dice = Dice(index as u64);
        let spur =
            Vec2::from_angle(0.7 * dice.signed(0).signum()).rotate(line.to - line.from) * 0.35;
        let base = line.from.lerp(line.to, mix(0.3, 0.7, dice.unit(1)));
        canvas.line(base, base + spur, line.width * 0.7, 0.8, wood);
        for tip in [line.to, base + spur] {
            canvas.disc(tip, Vec2::new(0.005, 0.008) * species.foliage.spray, bud);
        }
    }
    canvas
}

//! Paints a sketch: in leaf, and as bare twigs with buds.

use super::budget::Painting;
use super::canvas::{Canvas, gradient, path, solid, stop};
use crate::botany::ramp::Ramp;
use crate::botany::sketch::{Blade, Mark, Sketch, outline};
use crate::botany::species::{Leaf, Species};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::cell::LazyCell;
use std::f32::consts::PI;
use tiny_skia::{IntSize, Paint, Path, PathBuilder, Pixmap, Transform};

/// The width of a line at its end, against that at its start.
const WOOD_TAPER: f32 = 0.8;
const GREEN_TAPER: f32 = 0.6;

/// How finely each blade is drawn.
struct Detail {
    /// The most straight pieces in one margin.
    max_margin_steps: u32,
    /// The side that the species' own picture of a leaf is scaled to.
    picture_side: u32,
}

impl Detail {
    /// Blades are large where there are few of them.
    fn of(sketch: &Sketch) -> Self {
        const FEW_MARKS: usize = 30;

        if sketch.marks.len() < FEW_MARKS {
            Self {
                max_margin_steps: 400,
                picture_side: 512,
            }
        } else {
            Self {
                max_margin_steps: 100,
                picture_side: 128,
            }
        }
    }
}

/// Every mark of the sketch, in its summer colours.
pub(super) fn in_leaf(
    species: &Species,
    sketch: &Sketch,
    side: u32,
) -> Painting<impl Fn(&mut Canvas, usize)> {
    /// Against the leaflets that it joins.
    const WEB_BRIGHTNESS: f32 = 0.93;

    let leaf = &species.leaf;
    let wood = species.bark.young_colour.encoded();
    let Detail {
        max_margin_steps,
        picture_side,
    } = Detail::of(sketch);
    let shapes = BladeShapes::new(leaf, max_margin_steps);
    let picture = LazyCell::new(move || leaf_pixmap(species, picture_side));
    let draw = move |canvas: &mut Canvas, mark: usize| match &sketch.marks[mark] {
        Mark::Blade(blade) if species.pictures.leaf.is_some() => {
            canvas.stamp(&picture, placement(canvas, blade));
        }
        Mark::Blade(blade) => shapes.draw(canvas, leaf, blade),
        Mark::Green(line) => {
            let green = toned(leaf, line.tone);
            canvas.line(line.from, line.to, line.width, GREEN_TAPER, green);
        }
        Mark::Wood(line) => canvas.line(line.from, line.to, line.width, WOOD_TAPER, wood),
        Mark::Web { corners, tone } => {
            let shape = path(corners.iter().copied());
            let paint = solid(toned(leaf, *tone) * WEB_BRIGHTNESS);
            canvas.fill(shape.as_ref(), &paint, canvas.pixel_from_organ());
        }
    };
    Painting::new(canvas_for(sketch, side), sketch.marks.len(), draw)
}

/// The wood of the sketch in winter. Each piece has a spur shoot, and both end in a bud.
pub(super) fn bare(species: &Species, sketch: &Sketch, side: u32) -> Canvas {
    /// Against the same piece in leaf.
    const TWIG_WIDTH: f32 = 1.3;
    const SPUR_WIDTH: f32 = 0.7;
    const SPUR_LENGTH: f32 = 0.35;
    const SPUR_ANGLE_RAD: f32 = 0.7;
    /// How far along the piece a spur may stand.
    const SPUR_PLACE: Ramp = Ramp::new(0.3, 0.7);
    /// Against the spray's length.
    const BUD_RADII: Vec2 = Vec2::new(0.005, 0.008);
    /// How much of the colour of new leaves shows in a bud.
    const BUD_GREEN: f32 = 0.3;

    let mut canvas = canvas_for(sketch, side);
    let wood = species.bark.young_colour.encoded();
    let bud = wood.lerp(species.leaf.spring_colour.encoded(), BUD_GREEN);
    for (index, mark) in sketch.marks.iter().enumerate() {
        let Mark::Wood(line) = mark else { continue };
        canvas.line(
            line.from,
            line.to,
            line.width * TWIG_WIDTH,
            WOOD_TAPER,
            wood,
        );
        let dice = Dice(index as u64);
        let spur_angle = SPUR_ANGLE_RAD * dice.signed(0).signum();
        let spur_base = line.from.lerp(line.to, SPUR_PLACE.mix(dice.unit(1)));
        let spur = Vec2::from_angle(spur_angle).rotate(line.to - line.from) * SPUR_LENGTH;
        let spur_tip = spur_base + spur;
        canvas.line(
            spur_base,
            spur_tip,
            line.width * SPUR_WIDTH,
            WOOD_TAPER,
            wood,
        );
        for tip in [line.to, spur_tip] {
            canvas.ellipse(tip, BUD_RADII * species.foliage.spray, bud);
        }
    }
    canvas
}

fn canvas_for(sketch: &Sketch, side: u32) -> Canvas {
    Canvas::new(
        side,
        Vec2::new(-sketch.half_width, sketch.bottom),
        Vec2::new(sketch.half_width, sketch.top),
    )
}

fn toned(leaf: &Leaf, tone: f32) -> Vec3 {
    /// What a tone of 1 adds to each channel. Lighter leaves are also yellower.
    const TONE_GAIN: Vec3 = Vec3::new(0.24, 0.18, 0.1);

    leaf.colour.encoded() * (Vec3::ONE + TONE_GAIN * tone)
}

/// The transform for a blade of length 1 and half width 1.
fn placement(canvas: &Canvas, blade: &Blade) -> Transform {
    let across = -blade.span.perp().normalize_or_zero() * blade.half_width;
    canvas.placed(blade.base, across, blade.span)
}

/// The species' own picture of a leaf, with premultiplied alpha.
fn leaf_pixmap(species: &Species, side: u32) -> Option<Pixmap> {
    let mut scaled = species.pictures.leaf.as_ref()?.square(side);
    for texel in scaled.pixels_mut() {
        let [rgb @ .., alpha] = &mut texel.0;
        for channel in rgb {
            *channel = (u32::from(*channel) * u32::from(*alpha) / 255) as u8;
        }
    }
    Pixmap::from_vec(scaled.into_raw(), IntSize::from_wh(side, side)?)
}

/// The paths of a blade of length 1 and half width 1, which all blades of a sketch share.
struct BladeShapes {
    whole: Option<Path>,
    right_half: Option<Path>,
    side_veins: Option<Path>,
}

impl BladeShapes {
    fn new(leaf: &Leaf, max_margin_steps: u32) -> Self {
        let right = right_margin(leaf, max_margin_steps);
        let left = right.iter().rev().map(|at| *at * Vec2::new(-1.0, 1.0));
        let whole = path(right.iter().copied().chain(left));
        Self {
            whole,
            right_half: path(right),
            side_veins: side_veins(leaf),
        }
    }

    fn draw(&self, canvas: &mut Canvas, leaf: &Leaf, blade: &Blade) {
        /// The halves differ, as on a leaf that is folded along its midrib.
        const LEFT_BRIGHTNESS: f32 = 1.05;
        const RIGHT_BRIGHTNESS: f32 = 0.92;

        let placed = placement(canvas, blade);
        let rgb = toned(leaf, blade.tone);
        let left_paint = blade_paint(rgb, LEFT_BRIGHTNESS);
        let right_paint = blade_paint(rgb, RIGHT_BRIGHTNESS);
        canvas.fill(self.whole.as_ref(), &left_paint, placed);
        canvas.fill(self.right_half.as_ref(), &right_paint, placed);
        self.draw_veins(canvas, leaf, blade, rgb, placed);
    }

    fn draw_veins(
        &self,
        canvas: &mut Canvas,
        leaf: &Leaf,
        blade: &Blade,
        rgb: Vec3,
        placed: Transform,
    ) {
        /// The palest vein has this share of its blade's colour, and this tint added.
        const BLADE_COLOUR_SHARE: f32 = 0.7;
        const TINT: Vec3 = Vec3::new(0.42, 0.46, 0.25);
        /// On a shorter blade they would be too thin to see.
        const SIDE_VEINS_ABOVE_PX: f32 = 36.0;
        const MIDRIB_ABOVE_PX: f32 = 14.0;
        /// Against the midrib's.
        const SIDE_VEIN_CONTRAST: f32 = 0.7;
        /// Against the blade's length.
        const SIDE_VEIN_WIDTH: f32 = 0.006;
        const MIDRIB_WIDTH: f32 = 0.022;
        const MIDRIB_LENGTH: f32 = 0.94;
        /// Against the blade's half width.
        const MAX_MIDRIB_WIDTH: f32 = 0.25;
        const MIDRIB_TAPER: f32 = 0.2;

        let length_px = Vec2::new(placed.kx, placed.sy).length();
        let midrib_rgb = rgb.lerp(rgb * BLADE_COLOUR_SHARE + TINT, leaf.vein_contrast);
        if length_px > SIDE_VEINS_ABOVE_PX {
            // They are placed before they are stroked, so that a narrow blade does not squash them.
            let veins = self
                .side_veins
                .clone()
                .and_then(|veins| veins.transform(placed));
            canvas.stroke(
                veins.as_ref(),
                rgb.lerp(midrib_rgb, SIDE_VEIN_CONTRAST),
                length_px * SIDE_VEIN_WIDTH,
                Transform::identity(),
            );
        }
        if length_px > MIDRIB_ABOVE_PX {
            let width =
                (blade.span.length() * MIDRIB_WIDTH).min(blade.half_width * MAX_MIDRIB_WIDTH);
            let end = blade.base + blade.span * MIDRIB_LENGTH;
            canvas.line(blade.base, end, width, MIDRIB_TAPER, midrib_rgb);
        }
    }
}

/// A blade is darker at its base and lighter at its tip.
fn blade_paint(rgb: Vec3, brightness: f32) -> Paint<'static> {
    const BASE_BRIGHTNESS: f32 = 0.84;
    const TIP_BRIGHTNESS: f32 = 1.08;
    /// How far along the blade it has its plain colour.
    const PLAIN_ALONG: f32 = 0.55;

    let stops = vec![
        stop(0.0, rgb * BASE_BRIGHTNESS * brightness),
        stop(PLAIN_ALONG, rgb * brightness),
        stop(1.0, rgb * TIP_BRIGHTNESS * brightness),
    ];
    gradient(stops, rgb)
}

/// The corners of the right margin, from base to tip.
fn right_margin(leaf: &Leaf, max_steps: u32) -> Vec<Vec2> {
    const PLAIN_STEPS: u32 = 24;
    const STEPS_PER_LOBE: u32 = 8;
    const STEPS_PER_TOOTH: u32 = 4;
    /// How far the steps gather at the base and the tip, where the margin curves most.
    const EASING: f32 = 0.6;

    let wanted = PLAIN_STEPS + leaf.lobes * STEPS_PER_LOBE + leaf.teeth * STEPS_PER_TOOTH;
    let steps = wanted.min(max_steps);
    (0..=steps)
        .map(|step| {
            let even = step as f32 / steps as f32;
            margin_point(leaf, mix(even, smoothstep(0.0, 1.0, even), EASING))
        })
        .collect()
}

/// A point of the right margin of a blade of length 1 and half width 1.
fn margin_point(leaf: &Leaf, along: f32) -> Vec2 {
    /// The power of a sine's arch that makes a lobe, by `leaf.point`.
    const LOBE_SHARPNESS: Ramp = Ramp::new(0.6, 1.4);
    /// A notch is moved toward the base by this much of its depth, so that lobes and teeth point
    /// toward the tip.
    const SWEEP: f32 = 0.09;
    /// A heart's lobes reach back past the stalk: by how much, and along which part of the blade.
    const HEART_PULL: f32 = 0.55;
    const HEART_PART: Ramp = Ramp::new(0.5, 0.0);

    let plain_width = outline(leaf, along);
    let mut width = plain_width;
    if leaf.lobes > 0 {
        let arch = sinf(PI * along * (leaf.lobes as f32 + 0.5)).abs();
        let lobe = powf(arch, LOBE_SHARPNESS.mix(leaf.point));
        width *= 1.0 - leaf.lobe_depth * (1.0 - lobe);
    }
    if leaf.teeth > 0 {
        let tooth = (along * leaf.teeth as f32).fract();
        width *= 1.0 - leaf.tooth_depth * (1.0 - tooth);
    }
    let sweep = (width - plain_width) * SWEEP;
    let heart = leaf.heart * HEART_PULL * plain_width * HEART_PART.smoothstep(along);
    Vec2::new(width, along + sweep - heart)
}

/// Pairs of veins that curve out and forward from the midrib.
fn side_veins(leaf: &Leaf) -> Option<Path> {
    /// How much of the way to the margin they run.
    const REACH: f32 = 0.85;
    /// How much nearer the base a vein starts than it ends.
    const START_SETBACK: f32 = 0.14;
    /// Its control point is set back by this much, and then raised by a share toward its end.
    const CONTROL_SETBACK: f32 = 0.1;
    const CONTROL_RISE: f32 = 0.4;

    let mut veins = PathBuilder::new();
    for index in 0..leaf.veins {
        let along = (index as f32 + 0.5) / (leaf.veins as f32 + 0.5);
        let margin = margin_point(leaf, along);
        let control_y = mix(along - CONTROL_SETBACK, margin.y, CONTROL_RISE);
        for reach in [-REACH, REACH] {
            let end_x = margin.x * reach;
            veins.move_to(0.0, (along - START_SETBACK).max(0.0));
            veins.quad_to(end_x * 0.5, control_y, end_x, margin.y);
        }
    }
    veins.finish()
}

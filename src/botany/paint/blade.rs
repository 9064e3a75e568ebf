//! Draws one blade: its margin, its colour and its veins.

use super::canvas::{Canvas, gradient, path, solid, stop};
use super::noise::Noise;
use crate::botany::ramp::Ramp;
use crate::botany::sketch::{Blade, outline};
use crate::botany::species::{Leaf, Venation};
use crate::curve::{mix, smoothstep};
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::PI;
use tiny_skia::{Paint, Path, PathBuilder, Transform};

pub(super) fn toned(leaf: &Leaf, tone: f32) -> Vec3 {
    /// What a tone of 1 adds to each channel. Lighter leaves are also yellower.
    const TONE_GAIN: Vec3 = Vec3::new(0.24, 0.18, 0.1);

    leaf.colour.encoded() * (Vec3::ONE + TONE_GAIN * tone)
}

/// The same for the part of a variegated leaf that has the other colour.
pub(super) fn toned_edge(leaf: &Leaf, tone: f32) -> Vec3 {
    const TONE_GAIN: f32 = 0.08;

    leaf.variegation_colour.encoded() * (1.0 + TONE_GAIN * tone)
}

/// How much of a variegated leaf's width has its own colour, at a place along it. The border
/// wanders, and each `side` has its own.
pub(super) fn middle_share(leaf: &Leaf, along: f32, side: f32) -> f32 {
    const WANDER: Noise = Noise::new(62, [11, 2]);
    const WANDER_SHARE: f32 = 0.9;

    let wander = WANDER.at(Vec2::new(along, 0.25 + 0.25 * side)) - 0.5;
    (1.0 - leaf.variegation * (1.0 + WANDER_SHARE * wander)).max(0.0)
}

/// The transform for a blade of length 1 and half width 1.
pub(super) fn placement(canvas: &Canvas, blade: &Blade) -> Transform {
    canvas.pixel_from_organ().pre_concat(in_sketch(blade))
}

/// The paths of a blade of length 1 and half width 1, which all blades of a sketch share.
pub(super) struct BladeShapes {
    whole: Option<Path>,
    right_half: Option<Path>,
    /// Of a variegated blade, the parts that are partly and wholly its own colour.
    middles: [Option<Path>; 2],
    side_veins: Option<Path>,
    veinlets: Option<Path>,
}

impl BladeShapes {
    pub fn new(leaf: &Leaf, max_margin_steps: u32) -> Self {
        const SOLID_MIDDLE: f32 = 0.7;

        let right = right_margin(leaf, max_margin_steps);
        let left = right.iter().rev().map(|at| *at * Vec2::new(-1.0, 1.0));
        let whole = path(right.iter().copied().chain(left));
        let veins = side_veins(leaf);
        Self {
            whole,
            middles: [
                middle(leaf, &right, 1.0),
                middle(leaf, &right, SOLID_MIDDLE),
            ],
            right_half: path(right),
            side_veins: mirrored(&veins),
            veinlets: mirrored(&veinlets(leaf, &veins)),
        }
    }

    /// The shadow that a blade of a spray casts on those under it. Without it they run together.
    pub fn cast_shade(&self, canvas: &mut Canvas, blade: &Blade) {
        const DARKENING: f32 = 0.3;
        /// Against the blade's half width, toward the spray's foot and to one side.
        const OFFSET: Vec2 = Vec2::new(0.3, -0.4);
        const SPREAD: f32 = 1.15;

        let shadow = Blade {
            base: blade.base + OFFSET * blade.half_width,
            half_width: blade.half_width * SPREAD,
            ..blade.clone()
        };
        canvas.shade(self.whole.as_ref(), DARKENING, placement(canvas, &shadow));
    }

    /// The halves differ by `fold_contrast`, as on a leaf that is folded along its midrib.
    pub fn fill(&self, canvas: &mut Canvas, leaf: &Leaf, blade: &Blade, fold_contrast: f32) {
        /// A shorter blade has one colour, which is the mean of a longer one's.
        const SHADED_ABOVE_PX: f32 = 48.0;
        const SMALL_BRIGHTNESS: f32 = 0.975;
        /// Where a variegated blade's two colours overlap, it has this much of the edge's.
        const GREYED: f32 = 0.3;

        let placed = placement(canvas, blade);
        let rgb = toned(leaf, blade.tone);
        let is_small = Vec2::new(placed.kx, placed.sy).length() < SHADED_ABOVE_PX;
        let paint_in = |rgb, brightness| {
            if is_small {
                solid(rgb * SMALL_BRIGHTNESS * brightness)
            } else {
                blade_paint(rgb, brightness)
            }
        };
        if leaf.variegation > 0.0 {
            let edge = toned_edge(leaf, blade.tone);
            let [wider, narrower] = &self.middles;
            canvas.fill(self.whole.as_ref(), &paint_in(edge, 1.0), placed);
            canvas.fill(
                wider.as_ref(),
                &paint_in(rgb.lerp(edge, GREYED), 1.0),
                placed,
            );
            canvas.fill(narrower.as_ref(), &paint_in(rgb, 1.0), placed);
            return;
        }
        let paint = |brightness| paint_in(rgb, brightness);
        canvas.fill(self.whole.as_ref(), &paint(1.0 + fold_contrast), placed);
        if fold_contrast > 0.0 {
            canvas.fill(
                self.right_half.as_ref(),
                &paint(1.0 - fold_contrast),
                placed,
            );
        }
    }

    pub fn draw_veins(&self, canvas: &mut Canvas, leaf: &Leaf, blade: &Blade) {
        /// The palest vein has this share of its blade's colour, and this tint added.
        const BLADE_COLOUR_SHARE: f32 = 0.7;
        const TINT: Vec3 = Vec3::new(0.42, 0.46, 0.25);
        /// On a shorter blade they would be too thin to see.
        const VEINLETS_ABOVE_PX: f32 = 150.0;
        const SIDE_VEINS_ABOVE_PX: f32 = 36.0;
        const MIDRIB_ABOVE_PX: f32 = 14.0;
        /// Against the midrib's.
        const SIDE_VEIN_CONTRAST: f32 = 0.75;
        const VEINLET_CONTRAST: f32 = 0.35;
        /// Against the blade's length, unless it is narrow.
        const MIDRIB_WIDTH: f32 = 0.02;
        const MIDRIB_LENGTH: f32 = 0.96;
        /// Against the blade's half width.
        const MAX_MIDRIB_WIDTH: f32 = 0.2;
        const MIDRIB_TAPER: f32 = 0.15;
        /// Against the midrib's.
        const SIDE_VEIN_WIDTH: f32 = 0.3;
        const VEINLET_WIDTH: f32 = 0.15;
        /// The blade dips toward each vein, which shades it there.
        const DIP_WIDTH: f32 = 1.1;
        const DIP_BRIGHTNESS: f32 = 0.92;

        // They keep to the middle of a variegated blade.
        let blade = &Blade {
            half_width: blade.half_width * (1.0 - leaf.variegation),
            ..blade.clone()
        };
        let placed = placement(canvas, blade);
        let length_px = Vec2::new(placed.kx, placed.sy).length();
        let rgb = toned(leaf, blade.tone);
        let midrib_rgb = rgb.lerp(rgb * BLADE_COLOUR_SHARE + TINT, leaf.vein_contrast);
        let width = (blade.span.length() * MIDRIB_WIDTH).min(blade.half_width * MAX_MIDRIB_WIDTH);
        // Veins are placed before they are stroked, so that a narrow blade does not squash them.
        let mut stroke = |veins: &Option<Path>, rgb: Vec3, share: f32| {
            let veins = veins
                .clone()
                .and_then(|veins| veins.transform(in_sketch(blade)));
            canvas.stroke(
                veins.as_ref(),
                rgb,
                width * share,
                canvas.pixel_from_organ(),
            );
        };
        if length_px > VEINLETS_ABOVE_PX {
            stroke(&self.side_veins, rgb * DIP_BRIGHTNESS, DIP_WIDTH);
            stroke(
                &self.veinlets,
                rgb.lerp(midrib_rgb, VEINLET_CONTRAST),
                VEINLET_WIDTH,
            );
        }
        if length_px > SIDE_VEINS_ABOVE_PX {
            stroke(
                &self.side_veins,
                rgb.lerp(midrib_rgb, SIDE_VEIN_CONTRAST),
                SIDE_VEIN_WIDTH,
            );
        }
        if length_px > MIDRIB_ABOVE_PX {
            let end = blade.base + blade.span * MIDRIB_LENGTH;
            canvas.line(blade.base, end, width, MIDRIB_TAPER, midrib_rgb);
        }
    }
}

/// From a blade of length 1 and half width 1 to the sketch's measure.
fn in_sketch(blade: &Blade) -> Transform {
    let Blade { base, span, .. } = blade;
    let across = -span.perp().normalize_or_zero() * blade.half_width;
    Transform::from_row(across.x, across.y, span.x, span.y, base.x, base.y)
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

/// The middle of a variegated blade, narrowed to `width` of itself. A plain blade has none.
fn middle(leaf: &Leaf, right: &[Vec2], width: f32) -> Option<Path> {
    /// How much of the edge's width is also taken from the tip.
    const TIP_SHARE: f32 = 0.3;

    let length = 1.0 - TIP_SHARE * leaf.variegation / width;
    let inside = |at: &Vec2, side: f32| {
        *at * Vec2::new(
            side * width * middle_share(leaf, at.y * width, side),
            length,
        )
    };
    let up = right.iter().map(|at| inside(at, 1.0));
    let down = right.iter().rev().map(|at| inside(at, -1.0));
    (leaf.variegation > 0.0).then(|| path(up.chain(down)))?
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

/// The veins of the right half, each as a line of points from the midrib or the stalk outward.
fn side_veins(leaf: &Leaf) -> Vec<Vec<Vec2>> {
    const STEPS: u32 = 10;
    /// How much of the way to the margin they run.
    const REACH: f32 = 0.93;
    /// How much nearer the base a pinnate vein starts than it ends, if the blade is as wide as it
    /// is long.
    const SETBACK: f32 = 0.34;
    /// How far up the margin the highest palmate vein ends.
    const PALMATE_TOP: f32 = 0.85;

    let aspect = if leaf.leaflets > 1 {
        leaf.leaflet_width
    } else {
        leaf.width
    };
    let vein = |index: u32| {
        let place = (index as f32 + 0.5) / (leaf.veins as f32 + 0.5);
        let point = |along: f32| match leaf.venation {
            Venation::Pinnate => {
                let end = margin_point(leaf, place);
                let start = (place - SETBACK * aspect * end.x).max(0.0);
                Vec2::new(
                    end.x * REACH * along,
                    mix(start, end.y, along * mix(0.8, 1.0, along)),
                )
            }
            Venation::Palmate => {
                let end = margin_point(leaf, place * PALMATE_TOP) * REACH;
                Vec2::new(end.x * along * mix(1.2, 1.0, along), end.y * along)
            }
            Venation::Parallel => Vec2::new(
                outline(leaf, along) * (place + 0.5 / leaf.veins as f32) * REACH,
                along,
            ),
        };
        (0..=STEPS)
            .map(|step| point(step as f32 / STEPS as f32))
            .collect()
    };
    (0..leaf.veins).map(vein).collect()
}

/// Rungs that cross from each side vein to the next.
fn veinlets(leaf: &Leaf, veins: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    /// How far a rung wanders in its middle, against its length.
    const WANDER: f32 = 0.2;

    if leaf.venation == Venation::Parallel {
        return Vec::new();
    }
    let mut rungs = Vec::new();
    for (index, pair) in (0..).zip(veins.windows(2)) {
        for (step, (&from, &to)) in (0..).zip(pair[0].iter().zip(&pair[1])).skip(2) {
            let dice = crate::dice::Dice(index).key(step);
            let wander = dice.offset(0).truncate() * from.distance(to) * WANDER;
            if dice.unit(1) < 0.75 {
                rungs.push(vec![
                    from,
                    from.midpoint(to) + wander * Vec2::new(2.0, 1.0),
                    to,
                ]);
            }
        }
    }
    rungs
}

/// One path for lines of the right half, and their images in the left.
fn mirrored(lines: &[Vec<Vec2>]) -> Option<Path> {
    let mut both = PathBuilder::new();
    for line in lines {
        for side in [-1.0, 1.0] {
            both.move_to(line[0].x * side, line[0].y);
            for point in &line[1..] {
                both.line_to(point.x * side, point.y);
            }
        }
    }
    both.finish()
}

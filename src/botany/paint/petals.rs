//! Paints a petal and a floret's centre, texel by texel.
//!
//! A petal's picture has its base at the bottom. `side` runs from -1 to 1 across it, and `along`
//! from 0 to 1.

use super::canvas::Canvas;
use super::noise::{Cells, Noise, octaves};
use crate::botany::bloom::LIMB_START;
use crate::botany::ramp::Ramp;
use crate::botany::species::{FloretForm, Flower, Marking};
use crate::curve::{mix, smoothstep};
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::PI;

/// With `is_lip`, it is one of the petals that differ from the rest.
pub(super) fn petal(flower: &Flower, is_lip: bool, side: u32) -> Canvas {
    /// Half the width of the rim over which coverage falls, in half widths.
    const RIM: f32 = 0.012;

    let shape = Shape::of(flower, is_lip);
    let tint = flower.lip_tint * f32::from(is_lip);
    let rgb = flower
        .colour
        .encoded()
        .lerp(flower.lip_colour.encoded(), tint);
    let is_marked = flower.marking != Marking::None && (is_lip || !flower.has_lip());
    let half_widths: Vec<f32> = (0..=side)
        .map(|row| shape.half_width(row as f32 / side as f32))
        .collect();
    let lengths: Vec<f32> = (0..=side)
        .map(|column| shape.length(column as f32 / side as f32 * 2.0 - 1.0))
        .collect();
    Canvas::shaded(side, |at| {
        let across = at.x * 2.0 - 1.0;
        let half_width = half_widths[(at.y * side as f32) as usize];
        let coverage = smoothstep(-RIM, RIM, half_width - across.abs())
            * smoothstep(-RIM, RIM, lengths[(at.x * side as f32) as usize] - at.y);
        if coverage == 0.0 {
            return rgb.extend(0.0);
        }
        // Veins fan out from the claw, and follow the margin.
        let place = Vec2::new(across / (half_width.min(1.0) * 0.6 + 0.4), at.y);
        let marked = if is_marked {
            marking(flower, place)
        } else {
            0.0
        };
        veined(rgb, place)
            .lerp(flower.mark_colour.encoded(), marked)
            .extend(coverage)
    })
}

struct Shape<'a> {
    flower: &'a Flower,
    /// How far along it is joined to its neighbours, if it is a sector of a tube.
    joined_to: Option<f32>,
}

impl<'a> Shape<'a> {
    fn of(flower: &'a Flower, is_lip: bool) -> Self {
        const CROWN_JOINED_TO: f32 = 0.88;
        const LAST_JOINED: f32 = 0.96;

        let joined_to = match flower.built_as() {
            FloretForm::Bell | FloretForm::Trumpet => {
                Some(mix(LIMB_START, LAST_JOINED, flower.joined))
            }
            FloretForm::Crowned if is_lip => Some(CROWN_JOINED_TO),
            _ => None,
        };
        Self { flower, joined_to }
    }

    fn half_width(&self, along: f32) -> f32 {
        /// Powers, by `flower.petal_point`. A round petal is widest nearer its tip, and blunter.
        const WIDEST_SKEW: Ramp = Ramp::new(1.45, 0.9);
        const SHARPNESS: Ramp = Ramp::new(0.45, 1.15);
        /// A ray of a daisy is a strap.
        const STRAP_SHARPNESS: Ramp = Ramp::new(0.28, 0.8);
        const LOBE_FULLNESS: Ramp = Ramp::new(3.0, 1.0);
        const CLAW: f32 = 0.22;
        const WHOLE: f32 = 1.1;

        let point = self.flower.petal_point;
        if let Some(joined_to) = self.joined_to {
            let in_lobe = (along - joined_to) / (1.0 - joined_to);
            if in_lobe <= 0.0 {
                return WHOLE;
            }
            let breadth = mix(
                1.0,
                self.flower.petal_width.min(1.0),
                smoothstep(0.0, 0.3, in_lobe),
            );
            let rest = (1.0 - powf(in_lobe, LOBE_FULLNESS.mix(point))).max(0.0);
            return breadth * powf(rest, mix(0.5, 1.0, point));
        }
        let sharpness = if self.flower.form == FloretForm::Daisy {
            STRAP_SHARPNESS
        } else {
            SHARPNESS
        };
        // The more that petals overlap, the sooner they widen.
        let skew = WIDEST_SKEW.mix(point) / self.flower.petal_width.max(1.0).sqrt();
        let arch = sinf(PI * powf(along, skew)).max(0.0);
        // The base is a wedge, which keeps it inside the petal's mesh.
        (powf(arch, sharpness.mix(point)) * 0.98)
            .max(CLAW * (1.0 - along * 2.0))
            .min(CLAW + along * 2.4)
    }

    /// How far it reaches at a place across it, after its notch and its ragged edge.
    fn length(&self, across: f32) -> f32 {
        const NOTCH_DEPTH: f32 = 0.3;
        const NOTCH_HALF_WIDTH: f32 = 0.6;
        const RAGS: Noise = Noise::new(50, [22, 1]);
        const RAG_DEPTH: f32 = 0.06;

        let notch = (1.0 - across.abs() / NOTCH_HALF_WIDTH).max(0.0).powi(2);
        let rag = RAGS.at(Vec2::new(across * 0.5 + 0.5, 0.0)) * self.flower.ruffle;
        let depth = NOTCH_DEPTH * self.flower.petal_notch * notch + RAG_DEPTH * rag;
        1.0 - depth * self.joined_to.map_or(1.0, |_| 1.0 - LIMB_START)
    }
}

/// A petal is richer in colour toward the throat, and finely streaked.
fn veined(rgb: Vec3, place: Vec2) -> Vec3 {
    const STREAKS: [Noise; 2] = [
        Noise::new(51, [20, 2]).weighted(0.5),
        Noise::new(52, [70, 3]).weighted(0.5),
    ];
    const THROAT: Ramp = Ramp::new(0.7, 0.05);
    /// The deep colour is the petal's filtered through itself, thinned with this much white.
    const FILTER_WHITENESS: f32 = 0.4;
    const DEEP_BRIGHTNESS: f32 = 0.88;
    const THROAT_DEPTH: f32 = 0.55;
    const STREAK_DEPTH: f32 = 0.6;

    let deep = rgb * rgb.lerp(Vec3::ONE, FILTER_WHITENESS) * DEEP_BRIGHTNESS;
    let streak = octaves(&STREAKS, Vec2::new(place.x * 0.25 + 0.5, place.y)) - 0.5;
    rgb.lerp(
        deep,
        THROAT.smoothstep(place.y) * THROAT_DEPTH + streak * STREAK_DEPTH,
    )
}

/// How far a place has the colour of the marks.
fn marking(flower: &Flower, place: Vec2) -> f32 {
    const FEATHERING: Noise = Noise::new(53, [40, 2]);
    const SPOTS: Cells = Cells::new(54, [6, 11]);
    const VEINS_A_SIDE: f32 = 5.0;

    let size = flower.mark_size;
    let at = Vec2::new(place.x * 0.25 + 0.5, place.y);
    let feathering = (FEATHERING.at(at) - 0.5) * 0.1;
    match flower.marking {
        Marking::None => 0.0,
        Marking::Blotch => smoothstep(
            size + 0.04,
            size - 0.04,
            place.y + 0.15 * size * place.x * place.x + feathering,
        ),
        Marking::Tips => smoothstep(0.85 - size, 1.1 - size, place.y + feathering),
        Marking::Stripe => smoothstep(
            size + 0.08,
            size - 0.08,
            place.x.abs() + place.y.powi(4) * size + feathering,
        ),
        Marking::Veins => {
            let from_vein = ((place.x * VEINS_A_SIDE + feathering).rem_euclid(1.0) - 0.5).abs();
            smoothstep(0.32, 0.48, from_vein) * smoothstep(size + 0.3, size - 0.1, place.y)
        }
        Marking::Spots => {
            let cell =
                SPOTS.at(Vec2::new(place.x * 0.5 + 0.5, place.y).clamp(Vec2::ZERO, Vec2::ONE));
            let radius = 0.14 + 0.2 * cell.roll;
            let in_field =
                smoothstep(size + 0.65, size + 0.55, place.y) * smoothstep(0.9, 0.7, place.x.abs());
            smoothstep(radius + 0.05, radius - 0.05, cell.centre_distance) * in_field
        }
    }
}

/// A floret's centre from above: grainy, and greener where it has yet to open.
pub(super) fn disc(flower: &Flower, side: u32) -> Canvas {
    const GRAINS: Cells = Cells::new(55, [18, 18]);
    const UNOPENED: Ramp = Ramp::new(0.45, 0.1);
    const UNOPENED_TINT: Vec3 = Vec3::new(0.82, 0.9, 0.7);
    /// From a grain's middle to its edge.
    const GRAIN_BRIGHTNESS: Ramp = Ramp::new(1.08, 0.75);

    let rgb = flower.centre_colour.encoded();
    Canvas::shaded(side, |at| {
        let unopened = UNOPENED.smoothstep(at.distance(Vec2::splat(0.5)) * 2.0);
        let brightness = GRAIN_BRIGHTNESS.mix(GRAINS.at(at).centre_distance);
        (rgb * Vec3::ONE.lerp(UNOPENED_TINT, unopened) * brightness).extend(1.0)
    })
}

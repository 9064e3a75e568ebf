//! The wood of a spray: a main twig, side shoots on it, and twiglets on those.

use crate::botany::piece::{bezier, bezier_path};
use crate::botany::ramp::Ramp;
use crate::botany::species::{Foliage, Leaf, LeafKind, Phyllotaxis, SprayPattern};
use crate::dice::Dice;
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_PI_2;

/// The radius of the main twig at its base, against the spray's length.
const MAIN_RADIUS: f32 = 0.005;
/// Each side shoot has a key under these dice.
const TWIG_DICE: Dice = Dice(7);

/// One unbranched length of twig.
pub struct Twig {
    /// Of a cubic Bézier curve.
    controls: [Vec3; 4],
    /// At its base and its tip.
    pub radii: [f32; 2],
    /// 0 for the main twig, 1 for a side shoot and 2 for a twiglet.
    pub order: u32,
    pub dice: Dice,
}

impl Twig {
    /// It sets out along `span`, and its outer half turns by `bend`, against its length.
    fn new(base: Vec3, span: Vec3, bend: Vec3, radius: f32, order: u32, dice: Dice) -> Self {
        /// How far it winds, against its length.
        const WINDING: f32 = 0.07;
        const TIP_RADIUS: f32 = 0.45;
        /// However long a spray is, it ends in this year's growth.
        const THICKEST_TIP_M: f32 = 0.0016;

        let length = span.length();
        let winding = |roll| dice.offset(roll) * length * WINDING;
        Self {
            controls: [
                base,
                base + span / 3.0 + winding(10),
                base + span * (2.0 / 3.0) + winding(11),
                base + span + bend * length,
            ],
            radii: [radius, (radius * TIP_RADIUS).min(THICKEST_TIP_M)],
            order,
            dice,
        }
    }

    pub fn at(&self, along: f32) -> Vec3 {
        bezier(self.controls, along)
    }

    pub fn heading(&self, along: f32) -> Vec3 {
        const STEP: f32 = 0.02;
        (self.at(along + STEP) - self.at(along - STEP)).normalize_or(Vec3::Y)
    }

    pub fn length(&self) -> f32 {
        self.controls[0].distance(self.controls[3])
    }

    /// As straight pieces. The main twig has `steps` of them, and shorter ones fewer.
    pub fn path(&self, steps: u32) -> Vec<Vec3> {
        bezier_path(self.controls, (steps / (self.order + 1)).max(1))
    }
}

pub(super) fn grow(leaf: &Leaf, foliage: &Foliage) -> Vec<Twig> {
    /// The main twig leaves room at the spray's tip for this much of a leaf.
    const TIP_LEAF_SHARE: f32 = 0.8;
    /// Against the spray's length.
    const MIN_MAIN_LENGTH: f32 = 0.3;
    const MAIN_KEY: u64 = 100;

    let room = foliage.spray - leaf.length * TIP_LEAF_SHARE;
    let span = Vec3::Y * room.max(foliage.spray * MIN_MAIN_LENGTH);
    let radius = foliage.spray * MAIN_RADIUS;
    let mut twigs = vec![Twig::new(
        Vec3::ZERO,
        span,
        Vec3::ZERO,
        radius,
        0,
        TWIG_DICE.key(MAIN_KEY),
    )];
    for index in 0..foliage.spray_shoots {
        let shoot = side_shoot(&twigs[0], foliage, index);
        twigs.extend(twiglets(&shoot, leaf, foliage));
        twigs.push(shoot);
    }
    twigs
}

/// Whether leaves, and so side shoots, stand in pairs.
pub(super) fn is_paired(foliage: &Foliage) -> bool {
    match foliage.spray_pattern {
        SprayPattern::Usual => foliage.arrangement == Phyllotaxis::Opposite,
        pattern => pattern == SprayPattern::Opposite,
    }
}

/// Left (1) and right (-1) by turns.
pub(super) fn alternate_side(index: u32) -> f32 {
    if index.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// A way that leaves `heading` by `angle` in the spray's plane, and then rolls about it.
pub(super) fn branching_off(heading: Vec3, angle: f32, roll: f32) -> Vec3 {
    let aside = Vec3::Z.cross(heading).normalize_or(Vec3::X);
    let (sin, cos) = libm::sincosf(angle);
    heading * cos + Quat::from_axis_angle(heading, roll) * aside * sin
}

fn side_shoot(main: &Twig, foliage: &Foliage, index: u32) -> Twig {
    /// The part of the main twig that bears shoots.
    const BEARING_PART: Ramp = Ramp::new(0.06, 0.85);
    /// Against the gap between two shoots.
    const PLACE_SCATTER: f32 = 0.5;
    /// Against `foliage.spray_angle`.
    const ANGLE_SCATTER: Ramp = Ramp::new(0.8, 1.15);
    /// The length of a shoot at the base and at the tip of the main twig.
    const LENGTH_PROFILE: Ramp = Ramp::new(1.0, 0.3);
    const LENGTH_SCATTER: Ramp = Ramp::new(0.75, 1.0);
    /// How far its end turns back toward the spray's tip, and up if the spray is deep.
    const BEND: f32 = 0.1;
    const UPTURN: f32 = 0.15;
    /// Against the main twig's there.
    const RADIUS: f32 = 0.6;

    let dice = TWIG_DICE.key(index.into());
    let place = if is_paired(foliage) {
        (index & !1) as f32 + 1.0
    } else {
        index as f32 + PLACE_SCATTER * dice.unit(0)
    };
    let along = BEARING_PART.mix(place / foliage.spray_shoots as f32);
    let angle =
        alternate_side(index) * foliage.spray_angle.to_radians() * ANGLE_SCATTER.mix(dice.unit(1));
    let roll = foliage.spray_depth * FRAC_PI_2 * dice.signed(3);
    let length = main.length()
        * foliage.spray_width
        * LENGTH_PROFILE.mix(along * along)
        * LENGTH_SCATTER.mix(dice.unit(2));
    let span = branching_off(main.heading(along), angle, roll) * length;
    let bend = Vec3::new(0.0, BEND, UPTURN * foliage.spray_depth);
    let radius = crate::curve::mix(main.radii[0], main.radii[1], along) * RADIUS;
    Twig::new(main.at(along), span, bend, radius, 1, dice)
}

fn twiglets(shoot: &Twig, leaf: &Leaf, foliage: &Foliage) -> Vec<Twig> {
    /// The length of shoot for each twiglet, against the length of a leaf.
    const NARROW_LEAF_SPACING: f32 = 2.2;
    const BROAD_LEAF_SPACING: f32 = 1.2;
    const MAX_TWIGLETS: u32 = 6;
    const MAX_SCALY_TWIGLETS: u32 = 14;
    /// How far out the first stands, against the gap between two.
    const FIRST_GAP: f32 = 0.8;
    /// Against `foliage.spray_angle`.
    const ANGLE: Ramp = Ramp::new(0.7, 1.0);
    /// The length of one at the shoot's base, against the shoot's.
    const LENGTH: Ramp = Ramp::new(0.3, 0.48);
    /// How much shorter one at the shoot's tip is.
    const TIP_SHORTENING: f32 = 0.6;
    const BEND: f32 = 0.12;
    const RADIUS: f32 = 0.6;
    const FIRST_KEY: u64 = 20;

    let spacing = if leaf.is_narrow() {
        NARROW_LEAF_SPACING
    } else {
        BROAD_LEAF_SPACING
    };
    let most = if leaf.kind == LeafKind::Scales {
        MAX_SCALY_TWIGLETS
    } else {
        MAX_TWIGLETS
    };
    let count = ((shoot.length() / leaf.length / spacing) as u32).min(most);
    let first_side = shoot.dice.signed(4).signum();
    let twiglet = |index: u32| {
        let dice = shoot.dice.key(FIRST_KEY + u64::from(index));
        let along = (index as f32 + FIRST_GAP) / (count + 1) as f32;
        let side = first_side * alternate_side(index);
        let angle = side * foliage.spray_angle.to_radians() * ANGLE.mix(dice.unit(0));
        let roll = foliage.spray_depth * FRAC_PI_2 * dice.signed(1);
        let length = shoot.length() * LENGTH.mix(dice.unit(2)) * (1.0 - along * TIP_SHORTENING);
        let heading = shoot.heading(along);
        let span = branching_off(heading, angle, roll) * length;
        Twig::new(
            shoot.at(along),
            span,
            heading * BEND,
            shoot.radii[0] * RADIUS,
            2,
            dice,
        )
    };
    (0..count).map(twiglet).collect()
}

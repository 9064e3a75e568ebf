//! Where the leaves or needles of a spray stand on its twigs.

use super::twigs::{Twig, alternate_side, branching_off, is_paired};
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{Foliage, Leaf, LeafKind, SprayPattern};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The most blades, leaflets or needles in one spray: more are too small to see.
const MAX_BLADES: u32 = 9000;
const LEAVES_KEY: u64 = 1000;
const IN_A_WHORL: u32 = 3;

/// One leaf, or one bunch of needles.
pub struct LeafPose {
    /// The foot of its stalk.
    pub at: Vec3,
    pub heading: Vec3,
    /// The way that its upper side faces, square to the heading.
    pub face: Vec3,
    pub size: f32,
    /// About -1 in shade and 1 in the light.
    pub tone: f32,
    pub dice: Dice,
}

/// Shares the leaves among the twigs, by the length of each that is in leaf.
pub(super) fn place(leaf: &Leaf, foliage: &Foliage, twigs: &[Twig]) -> Vec<LeafPose> {
    let blades_per_leaf = if leaf.kind == LeafKind::Blade {
        1
    } else {
        leaf.leaflets
    };
    let wanted = foliage.spray_leaves.min(MAX_BLADES / blades_per_leaf) as f32;
    let leafy_length = |twig: &Twig| leafy_length(foliage, twig, twigs);
    let total_length: f32 = twigs.iter().map(leafy_length).sum();

    // What is left of a leaf passes to the next twig. Starting at a half rounds the total.
    let mut owed: f32 = 0.5;
    let mut poses = Vec::new();
    for twig in twigs {
        owed += wanted * leafy_length(twig) / total_length;
        let count = owed as u32;
        owed -= count as f32;
        let bearer = Bearer {
            leaf,
            foliage,
            twig,
            count,
            leafy_share: leafy_length(twig) / twig.length().max(f32::MIN_POSITIVE),
        };
        poses.extend((0..count).map(|index| bearer.pose(index)));
    }
    poses
}

/// The more of a spray is bare, the more alike are the leafy ends of its long and short twigs.
fn leafy_length(foliage: &Foliage, twig: &Twig, twigs: &[Twig]) -> f32 {
    let in_leaf = 1.0 - foliage.spray_bare;
    twig.length()
        .min(twigs[0].length() * in_leaf * in_leaf)
        .max(f32::MIN_POSITIVE)
}

/// A twig, and the leaves that it bears.
struct Bearer<'a> {
    leaf: &'a Leaf,
    foliage: &'a Foliage,
    twig: &'a Twig,
    count: u32,
    leafy_share: f32,
}

impl Bearer<'_> {
    /// Leaves are numbered from the tip.
    fn pose(&self, index: u32) -> LeafPose {
        const SIZE_SCATTER: Ramp = Ramp::new(0.75, 1.1);
        /// In a tuft, the distance from the tip follows this power of the leaf's number.
        const TUFT_EXPONENT: i32 = 4;

        let dice = self.twig.dice.key(LEAVES_KEY + u64::from(index));
        let per_node = match self.foliage.spray_pattern {
            SprayPattern::Whorled => IN_A_WHORL,
            _ if is_paired(self.foliage) => 2,
            _ => 1,
        };
        let mut from_tip = (index / per_node) as f32 / self.count.div_ceil(per_node) as f32;
        if self.foliage.spray_pattern == SprayPattern::Tufted {
            from_tip = from_tip.powi(TUFT_EXPONENT);
        }
        let along = 1.0 - from_tip * self.leafy_share;
        let (heading, face) = if self.leaf.is_narrow() {
            self.needle_way(index, along, dice)
        } else {
            self.blade_way(index, along, dice)
        };
        LeafPose {
            at: self.twig.at(along),
            heading,
            face: face
                .reject_from_normalized(heading)
                .try_normalize()
                .unwrap_or_else(|| heading.any_orthonormal_vector()),
            size: SIZE_SCATTER.mix(dice.unit(2)),
            tone: self.tone(from_tip, dice),
            dice,
        }
    }

    /// Blades turn their faces up, whichever side of the twig they come from.
    fn blade_way(&self, index: u32, along: f32, dice: Dice) -> (Vec3, Vec3) {
        const TERMINAL_SCATTER_RAD: f32 = 0.25;
        const ANGLE_RAD: Ramp = Ramp::new(0.55, 1.25);
        const TUFT_ANGLE_RAD: Ramp = Ramp::new(0.3, 1.75);
        /// How far a leaf leaves the spray's plane, and tilts about its own midrib: in the
        /// flattest spray and in the deepest.
        const LIFT_RAD: Ramp = Ramp::new(0.3, 1.3);
        const TILT_RAD: Ramp = Ramp::new(0.45, 1.1);

        let side = alternate_side(index) * self.twig.dice.signed(5).signum();
        let angle = match self.foliage.spray_pattern {
            SprayPattern::Tufted => side * TUFT_ANGLE_RAD.mix(dice.unit(0)),
            _ if index == 0 && !is_paired(self.foliage) => TERMINAL_SCATTER_RAD * dice.signed(0),
            _ => side * ANGLE_RAD.mix(dice.unit(0)),
        };
        let depth = self.foliage.spray_depth;
        let lift = LIFT_RAD.mix(depth) * dice.signed(4);
        let heading = branching_off(self.twig.heading(along), angle, lift);
        let tilt = TILT_RAD.mix(depth) * dice.signed(1);
        (heading, Quat::from_axis_angle(heading, tilt) * Vec3::Z)
    }

    /// Needles face the tip of their twig, and close up around it.
    fn needle_way(&self, index: u32, along: f32, dice: Dice) -> (Vec3, Vec3) {
        /// Against `leaf.spread`.
        const ANGLE_SCATTER: Ramp = Ramp::new(0.8, 1.15);
        const TIP_ANGLE: f32 = 0.35;
        /// They close up over so many of their own lengths.
        const CLOSING_LENGTHS: f32 = 0.6;
        const ROLL_SCATTER_RAD: f32 = 0.22;

        let to_tip = (1.0 - along) * self.twig.length() / (self.leaf.length * CLOSING_LENGTHS);
        let angle = self.leaf.spread.to_radians()
            * ANGLE_SCATTER.mix(dice.unit(0))
            * mix(TIP_ANGLE, 1.0, to_tip.min(1.0));
        let forward = self.twig.heading(along);
        let scatter = ROLL_SCATTER_RAD * dice.signed(4);
        let roll = match self.foliage.spray_pattern {
            SprayPattern::Flat => {
                return (
                    branching_off(forward, angle * alternate_side(index), scatter),
                    Vec3::Z,
                );
            }
            SprayPattern::Whorled => {
                (index as f32 + (index / IN_A_WHORL) as f32 * 0.5) * TAU / IN_A_WHORL as f32
            }
            SprayPattern::Opposite => (index * 2 + index / 2) as f32 * FRAC_PI_2,
            SprayPattern::Usual | SprayPattern::Tufted => index as f32 * GOLDEN_ANGLE,
        };
        (branching_off(forward, angle, roll + scatter), forward)
    }

    /// Broad leaves each have their own tone. Needles share their twig's, and pale toward its tip.
    fn tone(&self, from_tip: f32, dice: Dice) -> f32 {
        const OWN_WEIGHT: f32 = 0.35;
        const TWIG_WEIGHT: f32 = 0.3;
        /// From the newest growth to the oldest.
        const BY_AGE: Ramp = Ramp::new(0.45, -0.45);

        let own_tone = dice.signed(3);
        if !self.leaf.is_narrow() {
            return own_tone;
        }
        OWN_WEIGHT * own_tone + TWIG_WEIGHT * self.twig.dice.signed(6) + BY_AGE.mix(from_tip.sqrt())
    }
}

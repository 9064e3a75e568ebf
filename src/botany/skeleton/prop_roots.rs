//! Prop roots, which drop from the limbs to the ground.

use super::axis::{Axis, LIMB, Node, Role, Skeleton};
use crate::botany::species::Species;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Quat, Vec3};
use std::f32::consts::PI;
use std::ops::Range;

/// The growth at which the first roots drop. All are there when the plant is full-grown.
const ONSET_GROWTH: f32 = 0.4;
/// How far out on a limb a root may hang.
const MAX_ALONG_LIMB: f32 = 0.6;
/// A root's radius, against the limb's where it hangs.
const RADIUS_SHARE: Range<f32> = 0.2..0.7;
const MIN_LENGTH_M: f32 = 1e-3;
const SEGMENTS: u64 = 6;
// These three are against the height that the root hangs from.
/// How far each joint strays.
const JOINT_JITTER: f32 = 0.02;
/// How far the whole root has curved aside at the ground.
const DRIFT: f32 = 0.12;
/// How far it drops, which takes it a little into the ground.
const DROP: f32 = 1.05;
/// The roll of the first joint. The others count up from it.
const FIRST_JOINT_ROLL: u64 = 10;

pub(super) fn grow(skeleton: &mut Skeleton, species: &Species, dice: Dice) {
    let limbs: Vec<Axis> = skeleton
        .axes
        .iter()
        .filter(|axis| axis.order == LIMB && !axis.is_dead)
        .cloned()
        .collect();
    if limbs.is_empty() {
        return;
    }
    let count = species.bole.prop_roots as f32 * smoothstep(ONSET_GROWTH, 1.0, skeleton.growth);
    for index in 0..count as u64 {
        let dice = dice.key(index);
        // A product of rolls favours the low limbs, and places near the trunk.
        let limb = &limbs[(dice.unit(0) * dice.unit(1) * limbs.len() as f32) as usize];
        let along_limb = MAX_ALONG_LIMB * dice.unit(2) * dice.unit(2);
        let top = skeleton.node_at(limb, along_limb);
        let radius_share = mix(RADIUS_SHARE.start, RADIUS_SHARE.end, dice.unit(4));

        let axis = Axis {
            length: top.at.y.max(MIN_LENGTH_M),
            radius: limb.core_radius(species, &top) * radius_share,
            dice,
            role: Role::PropRoot,
            parent: None,
            ..limb.clone()
        };
        skeleton.push_axis(
            axis,
            (0..=SEGMENTS).map(|joint| root_node(top.at, joint, dice)),
        );
    }
}

/// One joint of the root that hangs from `top`. It thickens toward the ground.
fn root_node(top: Vec3, joint: u64, dice: Dice) -> Node {
    let along = joint as f32 / SEGMENTS as f32;
    let most_jitter = if joint == 0 { 0.0 } else { JOINT_JITTER };
    let jitter = dice.offset(FIRST_JOINT_ROLL + joint) * most_jitter;
    let drift = dice.offset(3) * DRIFT * along * along;
    Node {
        at: (top + (jitter + drift) * top.y).with_y(top.y * (1.0 - DROP * along)),
        frame: Quat::from_rotation_x(PI),
        tangent: Vec3::NEG_Y,
        along,
        radius_scale: 1.0 + along * along,
        fork_share: 1.0,
    }
}

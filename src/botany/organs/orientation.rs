//! Which way a leaf points and faces, between its stem, its weight and the light.

use super::organ::Organ;
use crate::botany::skeleton::{Node, Scaffold};
use crate::botany::species::Foliage;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::Vec3;
use libm::sincosf;
use std::ops::Range;

/// How much the size differs from leaf to leaf.
const SIZE_VARIATION: Range<f32> = 0.8..1.15;
/// The weight of light from the side, against that from above, for a spray and for a single leaf.
const SPRAY_SIDE_LIGHT: f32 = 0.8;
const LEAF_SIDE_LIGHT: f32 = 0.1;
/// Outward is judged this far along the leaf, so that one on the plant's axis has an outside too.
const OUTWARD_PROBE_M: f32 = 0.01;
/// A face that is shorter than this, squared, has no direction to trust.
const MIN_FACE_SQUARED: f32 = 1e-6;

/// How the phyllotaxis sets a leaf on its stem.
pub(super) struct Attachment {
    /// Around the stem, in radians.
    pub turn: f32,
    /// Away from the stem.
    pub angle_deg: f32,
    /// Whether the leaves lie in one plane, and so all face the stem's upper side.
    pub is_planar: bool,
}

/// A leaf or a spray at a node. It sways on its own, as if it stood on the ground.
pub(super) fn leaf(
    foliage: &Foliage,
    node: &Node,
    attachment: Attachment,
    size: f32,
    dice: Dice,
) -> Organ {
    let angle_deg = attachment.angle_deg + foliage.angle_variation * dice.signed(1);
    let (sin_angle, cos_angle) = sincosf(angle_deg.to_radians());
    let (sin_turn, cos_turn) = sincosf(attachment.turn);
    let forward = node.heading();
    let out = node.frame * Vec3::new(sin_turn, 0.0, cos_turn);
    let heading = (forward * cos_angle + out * sin_angle)
        .lerp(Vec3::NEG_Y, foliage.hang)
        .normalize_or(Vec3::NEG_Y);

    let upper_side = if attachment.is_planar {
        node.frame * Vec3::NEG_Z
    } else {
        forward * sin_angle - out * cos_angle
    };
    let face = turned_to_light(foliage, node.at, heading, upper_side);
    let (sin_roll, cos_roll) = sincosf(foliage.roll.to_radians() * dice.signed(2));
    let own_size = mix(SIZE_VARIATION.start, SIZE_VARIATION.end, dice.unit(3));
    Organ {
        at: node.at,
        heading,
        face: face * cos_roll + heading.cross(face) * sin_roll,
        size: size * own_size,
        lever_arm: 0.0,
        sway_phase: dice.unit(4),
        axis: 0,
        leaving: heading,
        dice,
    }
}

/// Keeps an organ out of a scaffold and, by `cling`, lays it along that with its face outward.
pub(super) fn lay_against(organ: &mut Organ, scaffold: &Scaffold, cling: f32) {
    /// Over these distances from the scaffold it comes to take no notice.
    const NEAR_M: Range<f32> = 0.2..0.8;
    /// How far even the flattest points out, and how far its face is tipped to the sky.
    const LEAST_LIFT: Range<f32> = 0.12..0.4;
    const SKYWARD: f32 = 0.5;

    let contact = scaffold.contact(organ.at);
    let normal = contact.normal;
    let nearness = smoothstep(
        NEAR_M.end,
        NEAR_M.start,
        (organ.at - contact.at).dot(normal),
    );
    let turned_out = |way: Vec3| {
        let out = way.dot(normal);
        let lift = mix(LEAST_LIFT.start, LEAST_LIFT.end, organ.dice.unit(6));
        let wanted = mix(out.abs(), lift, cling);
        (way + normal * (wanted - out) * nearness).normalize_or(normal)
    };
    organ.heading = turned_out(organ.heading);
    organ.leaving = turned_out(organ.leaving);
    organ.face = organ
        .face
        .lerp(normal + Vec3::Y * SKYWARD, cling * nearness)
        .reject_from_normalized(organ.heading)
        .normalize_or(organ.heading.any_orthonormal_vector());
}

/// The way a leaf faces once it has turned toward the light, square to its heading.
fn turned_to_light(foliage: &Foliage, at: Vec3, heading: Vec3, mut upper_side: Vec3) -> Vec3 {
    let is_spray = foliage.spray > 0.0;
    let outward = (at + heading * OUTWARD_PROBE_M)
        .with_y(0.0)
        .normalize_or_zero();
    let side_light = if is_spray {
        SPRAY_SIDE_LIGHT
    } else {
        LEAF_SIDE_LIGHT
    };
    let light = Vec3::Y + outward * side_light;
    // Either side of a spray may be its upper one.
    if is_spray && upper_side.dot(light) < 0.0 {
        upper_side = -upper_side;
    }
    let face = upper_side
        .lerp(light, foliage.face_light)
        .reject_from_normalized(heading);
    if face.length_squared() > MIN_FACE_SQUARED {
        face.normalize()
    } else {
        heading.any_orthonormal_vector()
    }
}

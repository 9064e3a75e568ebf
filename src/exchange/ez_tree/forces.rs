//! How EZ-Tree's growth force and trellis bend a branch at each joint. A thin branch bends more.

use super::preset::{Preset, Trellis, Version};
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// Below this sine of the angle between two directions, there is no telling which way to turn.
const PARALLEL_SINE: f32 = 1e-6;
/// A joint that is nearer than this to a bar of the trellis is on it.
const ON_BAR: f32 = 1e-3;

/// A place on a branch, which runs on along the Y of `frame`.
#[derive(Clone, Copy)]
pub struct Joint {
    pub at: Vec3,
    pub frame: Quat,
    pub radius: f32,
}

pub fn bent_by_force(preset: &Preset, joint: Joint) -> Quat {
    let step = preset.force_strength / joint.radius;
    if preset.version != Version::NumberedBark {
        return turned_toward(joint.frame, preset.force_direction, step);
    }
    let heading = joint.frame * Vec3::Y;
    let wanted = preset.force_direction.normalize_or_zero();
    let axis = heading.cross(wanted);
    let sine = axis.length();
    if sine < PARALLEL_SINE {
        return joint.frame;
    }
    let gap = libm::atan2f(sine, heading.dot(wanted));
    Quat::from_axis_angle(axis / sine, step.min(gap).max(-gap)) * joint.frame
}

pub fn bent_by_trellis(trellis: &Trellis, joint: Joint) -> Quat {
    let corner = trellis.foot - Vec3::X * (trellis.width / 2.0);
    let far_corner = Vec3::new(trellis.width, trellis.height, 0.0);
    let from_corner = joint.at - corner;
    let on_plane = from_corner.clamp(Vec3::ZERO, far_corner);
    let crossing = ((on_plane / trellis.spacing).round() * trellis.spacing).min(far_corner);
    let to_rail = on_plane.with_y(crossing.y) - from_corner;
    let to_post = on_plane.with_x(crossing.x) - from_corner;
    let to_bar = if to_rail.length() < to_post.length() {
        to_rail
    } else {
        to_post
    };
    let distance = to_bar.length();
    if !(ON_BAR..=trellis.reach).contains(&distance) {
        return joint.frame;
    }
    let pull = 1.0 - libm::powf(distance / trellis.reach, trellis.falloff);
    turned_toward(
        joint.frame,
        to_bar / distance,
        trellis.strength * pull / joint.radius,
    )
}

/// Turns by at most `step` toward the frame that points along `direction`, undoing twist as well as
/// lean. A negative step turns away, without limit.
fn turned_toward(frame: Quat, direction: Vec3, step: f32) -> Quat {
    // The direction's length counts too: a short one leans the frame less.
    let goal = if direction.y + 1.0 < f32::EPSILON {
        Quat::from_rotation_z(PI)
    } else {
        Quat::from_xyzw(direction.z, 0.0, -direction.x, direction.y + 1.0).normalize()
    };
    let difference = frame.conjugate() * goal;
    let axis = difference.xyz() * difference.w.signum();
    let sine = axis.length();
    if sine < PARALLEL_SINE {
        return frame;
    }
    let gap = 2.0 * libm::atan2f(sine, difference.w.abs());
    frame * Quat::from_axis_angle(axis / sine, step.min(gap))
}

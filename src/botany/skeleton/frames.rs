//! How stems and leaves are turned about the stem that bears them.

use glam::{Mat3, Quat, Vec3};

/// The divergence angle of spiral phyllotaxis, about 137.5 degrees, in radians.
pub const GOLDEN_ANGLE: f32 = 2.399_963;

/// The frame rolled about its stem until X is level and -Z faces the sky.
pub fn levelled(frame: Quat) -> Quat {
    let heading = frame * Vec3::Y;
    let Some(level) = Vec3::Y.cross(heading).try_normalize() else {
        return frame;
    };
    Quat::from_mat3(&Mat3::from_cols(level, heading, level.cross(heading))).normalize()
}

//! The measures that a landmark's ground shares with what stands on it, in the landmark's frame.

use crate::curve::ramp;
use glam::Vec2;

/// From a ruined garden's middle to its gate, and to its sides.
pub const GARDEN_HALF_M: Vec2 = Vec2::new(22.0, 16.0);
/// A waterfall lands this far in front of its lip.
pub const LANDING_M: f32 = 10.0;

pub const TERRACES_RADIUS_M: f32 = 24.0;
/// Where a hot spring's water rises.
pub const VENT: Vec2 = Vec2::new(-13.0, -3.0);

/// How far the ground under the terraces is below the landmark's level.
pub fn fall_m(local: Vec2) -> f32 {
    const DOWNHILL: f32 = 0.135;
    const SIDEWAYS_PER_M: f32 = 0.0022;

    local.x * DOWNHILL + local.y * local.y * SIDEWAYS_PER_M
}

/// The mound of an older spring that has run dry, from which the terraces are seen.
pub const OLD_MOUND: Vec2 = Vec2::new(17.0, 28.0);

/// How far that raises the ground.
pub fn mound_m(local: Vec2) -> f32 {
    const HEIGHT_M: f32 = 8.5;
    const RADIUS_M: [f32; 2] = [15.0, 0.0];

    HEIGHT_M * ramp(RADIUS_M, local.distance(OLD_MOUND))
}

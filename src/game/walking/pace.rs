//! How fast the player means to go, over land and through water.

use crate::game::flight::Controls;
use crate::land::{Land, Spot};
use crate::scene::Camera;
use glam::DVec2;

/// Metres a second.
pub const WALK_M_S: f64 = 3.0;
pub const RUN_M_S: f64 = 7.5;
/// Animals let one who creeps come much nearer.
pub const CREEP_M_S: f64 = 0.9;
/// The slope is felt this far ahead.
const SLOPE_PROBE_M: f64 = 0.5;
/// The share of the pace that is lost in a metre of water or more.
const WADING_DRAG: f64 = 0.3;
/// The shares of the pace on land and of the current that move a swimmer.
const SWIMMING_SHARE: f64 = 0.6;
const CURRENT_SHARE: f64 = 0.4;

/// Water and a steep climb both slow the pace, and a current carries a swimmer.
pub fn wanted_velocity(
    land: &Land,
    spot: &Spot,
    camera: &Camera,
    controls: &Controls,
    is_swimming: bool,
) -> DVec2 {
    let heading = camera.heading();
    let thrust = controls.thrust;
    let direction = (heading * thrust.x + heading.perp() * thrust.z).normalize_or_zero();
    if is_swimming {
        return direction * controls.speed * SWIMMING_SHARE + spot.flow.as_dvec2() * CURRENT_SHARE;
    }
    let ground_ahead = land
        .smooth_spot(camera.ground() + direction * SLOPE_PROBE_M)
        .ground;
    let climb = f64::from(ground_ahead - spot.ground).max(0.0) / SLOPE_PROBE_M;
    let wading = 1.0 - WADING_DRAG * f64::from(spot.depth.clamp(0.0, 1.0));
    direction * controls.speed / (1.0 + climb * climb).sqrt() * wading
}

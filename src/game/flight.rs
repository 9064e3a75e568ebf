//! Free flight over the land.

use crate::land::{Land, WORLD_M};
use crate::scene::Camera;
use glam::{DVec2, DVec3};

/// The height of the eye above the feet.
pub const EYE_M: f64 = 1.7;
/// The ground is checked at least this often along the way.
const SUB_STEP_M: f64 = 2.0;
const MAX_SUB_STEPS: f64 = 256.0;
/// How far past the world's edge, and how high, the camera may go.
pub const OUTSKIRTS_M: f64 = 200_000.0;
pub const CEILING_M: f64 = 12_000.0;
/// Under water the eye may go this much nearer to the ground.
const DUCK_M: f32 = 1.2;

/// What the player or a script asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Forward, up and right, each from -1 to 1.
    pub thrust: DVec3,
    /// Metres a second.
    pub speed: f64,
    /// Above 0, time races.
    pub years_a_second: f64,
}

/// The height of the ground or the water, whichever is higher.
pub fn surface(land: &Land, at: DVec2) -> f64 {
    land.spot(at).surface().into()
}

/// The lowest that the eye goes: it stands on land, and can dive where the water is deep enough.
fn lowest(land: &Land, at: DVec2) -> f64 {
    let spot = land.spot(at);
    f64::from(spot.floor()) + EYE_M - f64::from(spot.depth.clamp(0.0, DUCK_M))
}

pub fn fly(camera: &mut Camera, land: &Land, controls: &Controls, dt: f64) {
    let right = camera.heading().perp();
    let thrust = controls.thrust;
    let direction = camera.forward() * thrust.x
        + DVec3::Y * thrust.y
        + DVec3::new(right.x, 0.0, right.y) * thrust.z;
    let travel = direction.normalize_or_zero() * controls.speed * dt;
    let steps = (travel.length() / SUB_STEP_M)
        .ceil()
        .clamp(1.0, MAX_SUB_STEPS);
    for _ in 0..steps as u32 {
        let at = (camera.at + travel / steps).clamp(
            DVec3::splat(-OUTSKIRTS_M),
            DVec3::splat(WORLD_M + OUTSKIRTS_M),
        );
        camera.at = at.with_y(at.y.clamp(lowest(land, DVec2::new(at.x, at.z)), CEILING_M));
    }
}

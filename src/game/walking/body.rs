//! A kinematic character controller: eases the velocity, moves, and then resolves collisions.

use super::collision::{STEP_UP_M, Solid, out_of_buildings, out_of_solids};
use super::pace::{WALK_M_S, wanted_velocity};
use crate::game::flight::{Controls, EYE_M, OUTSKIRTS_M};
use crate::land::{Land, Spot, WORLD_M};
use crate::scene::Camera;
use glam::{DVec2, DVec3, Vec3Swizzles};

const SUB_STEP_S: f64 = 1.0 / 90.0;
/// Between footfalls at a walk. It grows with the root of the speed.
const STRIDE_M: f64 = 1.5;

/// How quickly the velocity nears the wanted one: on the ground, off it, and up or down in water.
const GROUND_GRIP_PER_S: f64 = 12.0;
const AIR_GRIP_PER_S: f64 = 3.0;
const WATER_GRIP_PER_S: f64 = 6.0;
/// A body that coasts more slowly than this stops.
const STOPPED_M_S: f64 = 0.05;

const JUMP_M_S: f64 = 5.2;
const FASTEST_FALL_M_S: f64 = 55.0;
const GRAVITY_M_S2: f64 = 13.0;
/// Feet keep to ground that drops by less than this in a sub-step, as on the way down a slope.
const GROUND_SNAP_M: f64 = 0.2;
/// The eye takes a moment to rise over a step.
const EYE_RISE_M_S: f64 = 12.0;

/// A swimmer's eye is this far above the water.
const AFLOAT_M: f64 = 0.35;
/// The slack in telling whether a body is in the water.
const WATERLINE_M: f64 = 0.05;
const DIVE_M_S: f64 = 2.0;
/// A swimmer floats up at this speed for each metre of depth, up to a limit.
const BUOYANCY_PER_S: f64 = 3.0;
const FASTEST_SURFACING_M_S: f64 = 1.5;

/// How the player is moving. Where they are is the camera's to say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    velocity: DVec3,
    /// Since the last footfall.
    stride_m: f64,
    is_grounded: bool,
}

/// What came of a frame on foot.
pub struct Walked {
    pub distance_m: f64,
    pub has_footfall: bool,
}

impl Body {
    pub(crate) fn walk(
        &mut self,
        camera: &mut Camera,
        land: &Land,
        solids: &[Solid],
        controls: &Controls,
        dt: f64,
    ) -> Walked {
        let start = camera.ground();
        let steps = (dt / SUB_STEP_S).ceil();
        for _ in 0..steps as u32 {
            self.sub_step(camera, land, solids, controls, dt / steps);
        }
        let distance_m = start.distance(camera.ground());
        self.stride_m += distance_m;
        let is_wading = camera.at.y - EYE_M < f64::from(land.spot(start).surface()) - WATERLINE_M;
        let has_footfall = (self.is_grounded || is_wading)
            && self.stride_m > STRIDE_M * (controls.speed / WALK_M_S).sqrt();
        if has_footfall {
            self.stride_m = 0.0;
        }
        Walked {
            distance_m,
            has_footfall,
        }
    }

    fn sub_step(
        &mut self,
        camera: &mut Camera,
        land: &Land,
        solids: &[Solid],
        controls: &Controls,
        dt: f64,
    ) {
        let spot = land.spot(camera.ground());
        let floating_eye = f64::from(spot.surface()) + AFLOAT_M;
        let is_swimming =
            f64::from(spot.depth) > EYE_M - AFLOAT_M && camera.at.y < floating_eye + WATERLINE_M;

        let is_over_water = spot.depth > 0.0 && camera.at.y - EYE_M > f64::from(spot.surface());
        let underfoot = Spot {
            depth: if is_over_water { 0.0 } else { spot.depth },
            ..spot
        };

        let wanted = wanted_velocity(land, &underfoot, camera, controls, is_swimming);
        let level = self.level_velocity(wanted, dt);
        let rise = if is_swimming {
            self.rise_in_water(controls.thrust.y < 0.0, floating_eye - camera.at.y, dt)
        } else if self.is_grounded && controls.thrust.y > 0.0 {
            JUMP_M_S
        } else {
            (self.velocity.y - GRAVITY_M_S2 * dt).max(-FASTEST_FALL_M_S)
        };
        self.velocity = DVec3::new(level.x, rise, level.y);

        let next = camera.at + self.velocity * dt;
        let in_bounds = next.xz().clamp(
            DVec2::splat(-OUTSKIRTS_M),
            DVec2::splat(WORLD_M + OUTSKIRTS_M),
        );
        let feet = camera.at.y - EYE_M;
        let (at, floor) = out_of_solids(solids, in_bounds, feet, spot.surface().into());
        let at = out_of_buildings(land, at);

        let standing_eye = floor.max(land.height(at).into()) + EYE_M;
        let keeps_to_slope = self.is_grounded
            && rise <= 0.0
            && !is_swimming
            && next.y < standing_eye + GROUND_SNAP_M;
        self.is_grounded = next.y <= standing_eye || keeps_to_slope;
        let eye = if self.is_grounded {
            standing_eye
                .min(camera.at.y + EYE_RISE_M_S * dt)
                .max(standing_eye - STEP_UP_M)
        } else {
            next.y
        };
        self.velocity.y *= f64::from(!self.is_grounded);
        camera.at = DVec3::new(at.x, eye, at.y);
    }

    fn level_velocity(&self, wanted: DVec2, dt: f64) -> DVec2 {
        let grip = if self.is_grounded {
            GROUND_GRIP_PER_S
        } else {
            AIR_GRIP_PER_S
        };
        let eased = self.velocity.xz().lerp(wanted, grip * dt);
        if wanted == DVec2::ZERO && eased.length() < STOPPED_M_S {
            DVec2::ZERO
        } else {
            eased
        }
    }

    /// `sunk_m` is how far the eye is below where it would float.
    fn rise_in_water(&self, is_diving: bool, sunk_m: f64, dt: f64) -> f64 {
        let wanted = if is_diving {
            -DIVE_M_S
        } else {
            (sunk_m * BUOYANCY_PER_S).min(FASTEST_SURFACING_M_S)
        };
        self.velocity.y + (wanted - self.velocity.y) * WATER_GRIP_PER_S * dt
    }
}

//! A point of view. Yaw 0 faces +X (north), and positive yaw turns toward +Z (east).

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles};

/// The steepest that the camera looks up or down, just short of upright.
pub const MAX_PITCH: f64 = 1.55;
const USUAL_FIELD_OF_VIEW_DEG: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub at: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    /// From the bottom of the picture to its top, in radians.
    pub field_of_view: f32,
}

impl Camera {
    pub fn new(at: DVec3, yaw: f64, pitch: f64) -> Self {
        Self {
            at,
            yaw,
            pitch: pitch.clamp(-MAX_PITCH, MAX_PITCH),
            field_of_view: USUAL_FIELD_OF_VIEW_DEG.to_radians(),
        }
    }

    pub fn ground(&self) -> DVec2 {
        self.at.xz()
    }

    /// The way that it faces, on the ground.
    pub fn heading(&self) -> DVec2 {
        DVec2::from_angle(self.yaw)
    }

    pub fn forward(&self) -> DVec3 {
        let heading = self.heading();
        let tilt = DVec2::from_angle(self.pitch);
        DVec3::new(heading.x * tilt.x, tilt.y, heading.y * tilt.x)
    }

    /// For points that are given from the camera. Depth is reversed and infinite.
    pub fn clip_from_world(&self, aspect: f32, near_m: f32) -> Mat4 {
        directx::perspective_infinite_reverse(self.field_of_view, aspect, near_m)
            * look_to_mat4(Vec3::ZERO, self.forward().as_vec3(), Vec3::Y)
    }

    pub fn turn(&mut self, yaw: f64, pitch: f64) {
        self.yaw = (self.yaw + yaw).rem_euclid(std::f64::consts::TAU);
        self.pitch = (self.pitch + pitch).clamp(-MAX_PITCH, MAX_PITCH);
    }
}

/// The nearest of eight points of the compass.
pub fn compass_point(way: DVec2) -> &'static str {
    let points = [
        "north",
        "north-east",
        "east",
        "south-east",
        "south",
        "south-west",
        "west",
        "north-west",
    ];
    points[(way.to_angle() / std::f64::consts::FRAC_PI_4)
        .round()
        .rem_euclid(8.0) as usize]
}

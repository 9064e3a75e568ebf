//! A point of view. Yaw 0 faces +X (north), and positive yaw turns toward +Z (east).

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles};

/// The steepest that the camera looks up or down, just short of upright.
pub const MAX_PITCH: f64 = 1.55;
/// Half the height of a frame of 35 mm film, which focal lengths are given for.
const HALF_FILM_HEIGHT_MM: f32 = 12.0;
const USUAL_FIELD_OF_VIEW_DEG: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub at: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    /// From the bottom of the picture to its top, in radians.
    pub field_of_view: f32,
    pub optics: Optics,
}

/// What a photographer may set. By default the camera sees as the eye does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Optics {
    /// Against the exposure that the meter finds.
    pub exposure_stops: f32,
    /// With none, all is sharp.
    pub f_number: Option<f32>,
    /// With none, it focuses on what is in the middle of the picture.
    pub focus_m: Option<f32>,
}

impl Camera {
    pub fn new(at: DVec3, yaw: f64, pitch: f64) -> Self {
        Self {
            at,
            yaw,
            pitch: pitch.clamp(-MAX_PITCH, MAX_PITCH),
            field_of_view: USUAL_FIELD_OF_VIEW_DEG.to_radians(),
            optics: Optics::default(),
        }
    }

    pub fn focal_length_mm(&self) -> f32 {
        HALF_FILM_HEIGHT_MM / (self.field_of_view / 2.0).tan()
    }

    pub fn set_focal_length(&mut self, length_mm: f32) {
        self.field_of_view = 2.0 * (HALF_FILM_HEIGHT_MM / length_mm).atan();
    }

    /// The radius of the blur of a point that is one dioptre out of focus, in heights of the
    /// picture.
    pub fn aperture(&self) -> f32 {
        const MM_PER_M: f32 = 1000.0;

        let of = |f_number| self.focal_length_mm().powi(2) / f_number / MM_PER_M;
        self.optics.f_number.map_or(0.0, of) / (4.0 * HALF_FILM_HEIGHT_MM)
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

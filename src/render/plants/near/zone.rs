//! The part of space that has the nearest level of detail.

use crate::render::frame::{Frustum, View};
use crate::render::preset::{Preset, detail_factor};
use crate::scene::{Scene, Setting, Studio};
use glam::Vec3;

/// The angle that a pixel spans in the picture that reaches are given for: 60 degrees in 1,080.
const USUAL_PIXEL_RAD: f32 = 0.001_07;
/// Any near plane serves for finding the sides of a view.
const NEAR_PLANE_M: f32 = 0.1;

/// How far from the eye a plant of this height has its nearest level, in such a picture.
pub(super) fn reach_m(height_m: f32) -> f32 {
    /// For a plant of 1 m, and the power of the height that it follows.
    const UNIT_REACH_M: f32 = 2.5;
    const HEIGHT_EXPONENT: f32 = 0.28;
    const LIMITS_M: [f32; 2] = [1.9, 6.0];

    (UNIT_REACH_M * height_m.powf(HEIGHT_EXPONENT)).clamp(LIMITS_M[0], LIMITS_M[1])
}

/// A ball around the eye or, for a specimen that is seen through a long lens, a cylinder around the
/// line of sight. Its radius is each plant's reach times `scale`.
#[derive(Clone, Copy)]
pub(super) struct Zone {
    /// The line of sight, or zero for a ball.
    pub axis: Vec3,
    pub scale: f32,
    /// The most triangles that it may hold.
    pub triangles: u32,
    pub pixel_rad: f32,
    pub frustum: Frustum,
}

impl Zone {
    pub fn of(scene: &Scene, preset: &Preset, size: [u32; 2]) -> Self {
        let camera = scene.camera;
        let aspect = size[0] as f32 / size[1] as f32;
        let ball = Self {
            axis: Vec3::ZERO,
            scale: preset.near_reach * detail_factor(size[1], camera.field_of_view).min(1.0),
            triangles: preset.near_triangles,
            pixel_rad: 2.0 * (camera.field_of_view / 2.0).tan() / size[1] as f32,
            frustum: View::main(camera.clip_from_world(aspect, NEAR_PLANE_M)).frustum(),
        };
        match &scene.setting {
            // A viewport that has drawn nothing yet is one pixel, and play need not wait for this
            // level.
            _ if size == [1, 1] => Self { scale: 0.0, ..ball },
            Setting::Outdoors(_) => ball,
            Setting::Studio(studio) => ball.in_studio(scene, studio, size),
        }
    }

    fn in_studio(self, scene: &Scene, studio: &Studio, size: [u32; 2]) -> Self {
        /// A studio has nothing else to draw.
        const MORE_TRIANGLES: u32 = 2;
        /// A specimen has its nearest level from pixels this many times as large as in a world.
        const COARSEST_PIXELS: f32 = 1.3;
        /// Keeps the corners of the picture, and what is in focus, clear of the zone's fading edge.
        const MARGIN: f32 = 1.35;
        const FOCUS_MARGIN: f32 = 2.2;

        let reach = reach_m(studio.bounds.height);
        let eye = scene.camera.at.as_vec3();
        let triangles = self.triangles * MORE_TRIANGLES;
        if studio.level != 0 {
            return Self { scale: 0.0, ..self };
        }
        if let Some(focus) = studio.focus {
            let scale = (eye.distance(focus.middle) * FOCUS_MARGIN / reach).max(self.scale);
            return Self {
                scale,
                triangles,
                ..self
            };
        }
        let distance = eye.distance(Vec3::Y * studio.bounds.height / 2.0);
        if distance * self.pixel_rad > reach * USUAL_PIXEL_RAD * COARSEST_PIXELS {
            return Self { scale: 0.0, ..self };
        }
        let half_diagonal_px = (size[0] as f32).hypot(size[1] as f32) / 2.0;
        let radius = (distance + studio.bounds.radius) * self.pixel_rad * half_diagonal_px * MARGIN;
        Self {
            axis: scene.camera.forward().as_vec3(),
            scale: radius / reach,
            triangles,
            ..self
        }
    }

    /// From its middle to a point, which is given from the eye.
    pub fn distance(&self, at: Vec3) -> f32 {
        (at - self.axis * at.dot(self.axis)).length()
    }

    /// Whether a piece that is this far from the eye needs its fine grain.
    pub fn needs_fine_grain(&self, distance_m: f32, reach_m: f32) -> bool {
        /// In a usual picture, against the reach.
        const FINE_REACH: f32 = 0.3;
        distance_m * self.pixel_rad < reach_m * FINE_REACH * USUAL_PIXEL_RAD
    }
}

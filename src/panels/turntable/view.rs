//! The turntable's picture in one frame: where the plant's points are on the screen, and back.

use crate::botany::mesh::anatomy::Ray;
use crate::scene::{Bounds, Camera};
use egui::{Pos2, Response, vec2};
use glam::{Mat4, Vec3};

const NEAR_PLANE_M: f32 = 0.01;

pub struct View {
    pub response: Response,
    pub camera: Camera,
    /// Those that the camera frames.
    pub(super) bounds: Bounds,
    clip_from_eye: Mat4,
}

impl View {
    pub(super) fn new(response: Response, camera: Camera, bounds: Bounds) -> Self {
        Self {
            clip_from_eye: camera.clip_from_world(response.rect.aspect_ratio(), NEAR_PLANE_M),
            response,
            camera,
            bounds,
        }
    }

    pub fn on_screen(&self, point: Vec3) -> Pos2 {
        let clip = self
            .clip_from_eye
            .project_point3(point - self.camera.at.as_vec3());
        let rect = self.response.rect;
        rect.center() + vec2(clip.x, -clip.y) * rect.size() / 2.0
    }

    /// How long a metre is on the screen at a point. It is negative behind the camera.
    pub fn points_per_m(&self, point: Vec3) -> f32 {
        let distance = (point - self.camera.at.as_vec3()).dot(self.camera.forward().as_vec3());
        self.response.rect.height() / (2.0 * distance * (self.camera.field_of_view / 2.0).tan())
    }

    /// Level, and to the right in the picture.
    pub fn right(&self) -> Vec3 {
        let aside = self.camera.heading().perp().as_vec2();
        Vec3::new(aside.x, 0.0, aside.y)
    }

    pub fn ray(&self, through: Pos2) -> Ray {
        let rect = self.response.rect;
        let offset = (through - rect.center()) / rect.height()
            * 2.0
            * (self.camera.field_of_view / 2.0).tan();
        let forward = self.camera.forward().as_vec3();
        Ray {
            from: self.camera.at.as_vec3(),
            way: (forward + self.right() * offset.x - self.right().cross(forward) * offset.y)
                .normalize(),
        }
    }

    /// What is under a place on the screen, in the plane through a point that has this normal.
    pub fn in_plane(&self, place: Pos2, point: Vec3, normal: Vec3) -> Vec3 {
        let Ray { from, way } = self.ray(place);
        from + way * (point - from).dot(normal) / way.dot(normal)
    }
}

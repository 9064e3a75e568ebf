//! Where the sun's shadow maps lie. Each has a fixed size and moves by whole texels, so it holds
//! still. The nearest is drawn every frame and the others take turns.

use super::frame::{View, Views};
use super::quality::Preset;
use crate::scene::{Scene, Setting};
use glam::{DMat3, DMat4, DVec3, Mat4};

pub const CASCADES: usize = 4;

#[derive(Clone, Copy)]
struct Cascade {
    middle: DVec3,
    clip_from_offset: DMat3,
    texel_m: f32,
}

impl Cascade {
    fn clip_from_world(&self, camera: DVec3) -> Mat4 {
        let half_deep = DMat4::from_translation(DVec3::Z * 0.5);
        (half_deep
            * DMat4::from_mat3(self.clip_from_offset)
            * DMat4::from_translation(camera - self.middle))
        .as_mat4()
    }
}

#[derive(Default)]
pub struct Cascades([Option<Cascade>; CASCADES]);

impl Cascades {
    /// Places the cascades whose turn it is in frame number `frame`, and adds them to `views`.
    pub fn renew(&mut self, scene: &Scene, preset: &Preset, frame: u32, views: &mut Views) {
        let (camera, light) = (scene.camera, scene.light().as_dvec3());
        let right = DVec3::Y.cross(light).normalize_or(DVec3::X);
        let light_from_world = DMat3::from_cols(right, light.cross(right), light).transpose();
        let turn = if preset.shadow_radii_m[1] > 0.0 {
            [1, 2, 1, 3]
        } else {
            [2, 0, 2, 3]
        }[frame as usize % 4];
        for index in 0..CASCADES {
            let (middle, radius, depth) = match &scene.setting {
                Setting::Studio(crate::scene::Studio { bounds, .. }) => {
                    let radius = f64::from(bounds.radius.hypot(bounds.height / 2.0)) * 1.3;
                    (
                        DVec3::Y * f64::from(bounds.height / 2.0),
                        if index == 0 { radius } else { 0.0 },
                        radius * 4.0,
                    )
                }
                Setting::Outdoors(_) => {
                    let radius = f64::from(preset.shadow_radii_m[index]);
                    (
                        camera.at + camera.forward() * radius * 0.6,
                        radius,
                        radius * 2.0 + 300.0,
                    )
                }
            };
            if radius == 0.0 {
                self.0[index] = None;
            } else if frame == 0 || index == 0 || index == turn {
                let texel = radius * 2.0 / f64::from(preset.shadow_px);
                // Snapping against a point nearby keeps the turning sun from sweeping the grid across the ground.
                let anchor = (camera.at / 256.0).round() * 256.0;
                let snapped = (light_from_world * (middle - anchor) / texel).round() * texel;
                let cascade = Cascade {
                    middle: anchor + light_from_world.transpose() * snapped,
                    clip_from_offset: DMat3::from_diagonal(DVec3::new(
                        1.0 / radius,
                        1.0 / radius,
                        0.5 / depth,
                    )) * light_from_world,
                    texel_m: texel as f32,
                };
                self.0[index] = Some(cascade);
                views.0[index + 1] = Some(View {
                    clip_from_world: cascade.clip_from_world(camera.at),
                    toward: light.as_vec3(),
                    index: index as u32 + 1,
                });
            }
        }
    }

    /// Each cascade's matrix for a camera at `camera`, and the width of its texels.
    pub fn seen_from(&self, camera: DVec3) -> ([Mat4; CASCADES], [f32; CASCADES]) {
        (
            self.0.map(|cascade| {
                cascade.map_or(Mat4::ZERO, |cascade| cascade.clip_from_world(camera))
            }),
            self.0
                .map(|cascade| cascade.map_or(0.0, |cascade| cascade.texel_m)),
        )
    }
}

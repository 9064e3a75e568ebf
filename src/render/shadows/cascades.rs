//! Where the shadow maps lie. Each has a fixed size and moves by whole texels, so it holds still.
//! One is drawn in each frame, and the nearest in every second.

use crate::render::frame::{ShadowMatrices, ShadowView, ShadowWork, View};
use crate::render::preset::{CASCADES, Preset};
use crate::scene::{Scene, Setting};
use glam::{DMat3, DMat4, DVec3, Mat4, Vec3};

/// The cascade that is drawn, frame by frame.
const TURNS: [usize; 8] = [0, 1, 0, 2, 0, 1, 0, 3];
/// The same for a preset that has only the last two.
const TURNS_OF_LAST_TWO: [usize; 8] = [2, 0, 2, 0, 2, 0, 2, 3];
/// The first cascades have their animals drawn again at these intervals of frames.
pub(super) const ANIMAL_INTERVALS: [u32; 2] = [1, 2];
/// Texels are snapped against a point on a grid of this size. One that is nearby keeps the turning
/// sun from sweeping them across the ground.
const ANCHOR_GRID_M: f64 = 256.0;

#[derive(Default)]
pub struct Cascades([Option<Cascade>; CASCADES]);

#[derive(Clone, Copy)]
struct Cascade {
    middle: DVec3,
    clip_from_offset: DMat3,
    texel_m: f32,
    to_light: Vec3,
}

/// The box that a cascade covers, about its middle.
struct Extent {
    middle: DVec3,
    radius_m: f64,
    /// Toward the light, and away from it.
    depth_m: f64,
}

impl Cascades {
    /// Places the cascades whose turn it is in frame number `frame`, and returns the views of all
    /// that are drawn into.
    pub fn renew(
        &mut self,
        scene: &Scene,
        preset: &Preset,
        work: ShadowWork,
        frame: u32,
    ) -> Vec<ShadowView> {
        if work == ShadowWork::None {
            return Vec::new();
        }
        let has_second = preset.shadow_radii_m[1] > 0.0;
        let turns = if has_second { TURNS } else { TURNS_OF_LAST_TWO };
        let turn = turns[frame as usize % turns.len()];
        let mut views = Vec::new();
        for (index, slot) in self.0.iter_mut().enumerate() {
            let Some(extent) = Extent::of(index, scene, preset) else {
                *slot = None;
                continue;
            };
            let is_renewed = work == ShadowWork::All || index == turn || scene.outdoors().is_none();
            if is_renewed {
                *slot = Some(Cascade::over(&extent, scene, preset.shadow_px));
            }
            let are_animals_due = ANIMAL_INTERVALS
                .get(index)
                .is_some_and(|&every| (frame + 1).is_multiple_of(every));
            if let Some(cascade) = slot.filter(|_| is_renewed || are_animals_due) {
                let clip_from_world = cascade.clip_from_world(scene.camera.at);
                let view = View::of_cascade(index, clip_from_world, cascade.to_light);
                views.push(ShadowView { view, is_renewed });
            }
        }
        views
    }

    pub fn seen_from(&self, camera: DVec3) -> ShadowMatrices {
        let matrix = |cascade: Cascade| cascade.clip_from_world(camera);
        ShadowMatrices {
            shadow_from_world: self.0.map(|slot| slot.map_or(Mat4::ZERO, matrix)),
            texel_m: self
                .0
                .map(|slot| slot.map_or(0.0, |cascade| cascade.texel_m)),
        }
    }
}

impl Extent {
    /// Of cascade number `index`, if that is in use.
    fn of(index: usize, scene: &Scene, preset: &Preset) -> Option<Self> {
        const STUDIO_MARGIN: f64 = 1.3;
        const FOCUS_RADII: f64 = 5.0;
        const STUDIO_DEPTH_RADII: f64 = 4.0;
        /// How far ahead of the camera the middle lies.
        const LEAD_RADII: f64 = 0.6;
        const DEPTH_RADII: f64 = 2.0;
        /// For trees up a slope, under a low sun.
        const EXTRA_DEPTH_M: f64 = 300.0;

        match &scene.setting {
            Setting::Studio(studio) => {
                let half_height = studio.bounds.height / 2.0;
                let radius_m = f64::from(studio.bounds.radius.hypot(half_height)) * STUDIO_MARGIN;
                let whole = Self {
                    middle: DVec3::Y * f64::from(half_height),
                    radius_m,
                    depth_m: radius_m * STUDIO_DEPTH_RADII,
                };
                (index == 0 && radius_m > 0.0).then(|| match studio.focus {
                    Some(focus) => {
                        let radius_m = f64::from(focus.radius) * FOCUS_RADII;
                        Self {
                            middle: focus.middle.as_dvec3(),
                            radius_m,
                            depth_m: radius_m * STUDIO_DEPTH_RADII,
                        }
                    }
                    None => whole,
                })
            }
            Setting::Outdoors(_) => {
                let radius_m = f64::from(preset.shadow_radii_m[index]);
                (radius_m > 0.0).then(|| Self {
                    middle: scene.camera.at + scene.camera.forward() * radius_m * LEAD_RADII,
                    radius_m,
                    depth_m: radius_m * DEPTH_RADII + EXTRA_DEPTH_M,
                })
            }
        }
    }
}

impl Cascade {
    fn over(extent: &Extent, scene: &Scene, side_px: u32) -> Self {
        let light = scene.light().as_dvec3();
        let right = DVec3::Y.cross(light).normalize_or(DVec3::X);
        let light_from_world = DMat3::from_cols(right, light.cross(right), light).transpose();
        let texel_m = extent.radius_m * 2.0 / f64::from(side_px);
        let anchor = (scene.camera.at / ANCHOR_GRID_M).round() * ANCHOR_GRID_M;
        let snapped = (light_from_world * (extent.middle - anchor) / texel_m).round() * texel_m;
        let across = 1.0 / extent.radius_m;
        let scale = DVec3::new(across, across, 0.5 / extent.depth_m);
        Self {
            middle: anchor + light_from_world.transpose() * snapped,
            clip_from_offset: DMat3::from_diagonal(scale) * light_from_world,
            texel_m: texel_m as f32,
            to_light: scene.light(),
        }
    }

    fn clip_from_world(&self, camera: DVec3) -> Mat4 {
        let to_half_depth = DMat4::from_translation(DVec3::Z * 0.5);
        let offset_from_world = DMat4::from_translation(camera - self.middle);
        (to_half_depth * DMat4::from_mat3(self.clip_from_offset) * offset_from_world).as_mat4()
    }
}

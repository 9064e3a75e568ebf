//! The coordinate spaces, and what every shader knows of a frame.
//!
//! "World" space on the GPU has its origin at the camera, so nothing jitters far from the world's
//! corner. Depth is reversed everywhere, and infinite in the main view.

use super::cascades::{CASCADES, Cascades};
use super::quality::Preset;
use crate::curve::smoothstep;
use crate::land::calendar::Calendar;
use crate::scene::Camera;
use crate::scene::{Scene, Setting};

use crate::scene::plants::STEPS_PER_M;
use bytemuck::{Pod, Zeroable};

use glam::{Mat4, Vec2, Vec3, Vec4};

/// The main view, then the cascades.
pub const VIEWS: usize = 1 + CASCADES;
/// How much of each new frame goes into the history while things move.
const BLEND: f32 = 0.11;
/// The shaders' clock starts again after this long, before it grows too coarse.
const CLOCK_S: f64 = 14_400.0;
/// How many frames are averaged into a still picture.
const STILL_FRAMES: u32 = 26;
/// The first frames find the exposure, so a still picture leaves them out.
pub const METERING_FRAMES: u32 = 2;

/// `View` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    pub clip_from_world: Mat4,
    pub toward: Vec3,
    pub index: u32,
}

impl View {
    /// The left, right, bottom and top planes, facing in.
    pub fn sides(&self) -> [Vec4; 4] {
        let row = |index| self.clip_from_world.row(index);
        [
            row(3) + row(0),
            row(3) - row(0),
            row(3) + row(1),
            row(3) - row(1),
        ]
        .map(|plane| plane / plane.truncate().length())
    }
}

/// The views that are drawn this frame.
pub struct Views(pub [Option<View>; VIEWS]);

/// `Frame` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    pub(super) world_from_clip: Mat4,
    pub(super) previous_clip_from_world: Mat4,
    pub(super) shadow_from_world: [Mat4; CASCADES],
    pub(super) shadow_texel_m: [f32; CASCADES],
    pub(super) camera: Vec3,
    pub(super) seconds: f32,
    pub(super) sun: Vec3,
    pub(super) blend: f32,
    pub(super) moon: Vec3,
    pub(super) index: u32,
    pub(super) light: Vec3,
    pub(super) specimen_m: f32,
    pub(super) camera_steps: [i32; 2],
    pub(super) camera_wrapped: Vec2,
    pub(super) size: Vec2,
    pub(super) jitter: Vec2,
    pub(super) reach_m: [f32; 4],
    pub(super) autumn: f32,
    pub(super) bare: f32,
    pub(super) wind: f32,
    pub(super) ring_tiles: f32,
    pub(super) cloud: f32,
    pub(super) rain: f32,
    pub(super) snow: f32,
    pub(super) fog: f32,
    pub(super) soaked: f32,
    pub(super) whitened: f32,
    pub(super) drift_m: f32,
    pub(super) summer: f32,
    pub(super) mist: f32,
    pub(super) submerged_m: f32,
    pub(super) year: f32,
    pub(super) change_years: f32,
    pub(super) lens: f32,
    pub(super) inked: f32,
    pub(super) sunny: f32,
    pub(super) spare: f32,
}

/// What a stage remembers of its last frame.
#[derive(Default)]
pub struct Past {
    /// Frames since the last cut.
    pub frames: u32,
    /// How many frames in a row have shown the same moment.
    pub still_frames: u32,
    /// How far single trees are drawn, which follows the stream's own reach smoothly.
    trees_m: f32,
    last: Option<(Camera, Calendar, Mat4)>,
}

fn halton(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    while index > 0 {
        weight /= base as f32;
        sum += weight * (index % base) as f32;
        index /= base;
    }
    sum
}

impl Past {
    /// Whether the last frame showed this moment, and more frames would not make it smoother.
    pub fn has_finished(&self, scene: &Scene) -> bool {
        self.still_frames >= STILL_FRAMES
            && self.last.is_some_and(|(camera, calendar, _)| {
                (camera, calendar) == (scene.camera, scene.calendar)
            })
    }

    /// Moves on to a frame of `scene`. `changed` says that what is on the GPU is not as it was.
    pub fn advance(
        &mut self,
        scene: &Scene,
        preset: &Preset,
        size: [u32; 2],
        cascades: &mut Cascades,
        mut changed: bool,
    ) -> (Frame, Views) {
        let (camera, calendar) = (scene.camera, scene.calendar);
        let size = glam::UVec2::from(size).as_vec2();
        let (specimen_m, wind, reach_m) = match &scene.setting {
            Setting::Outdoors(stream) => {
                let (wanted, before) = (stream.trees_m, self.trees_m);
                self.trees_m = if self.frames == 0 {
                    wanted
                } else {
                    wanted.clamp(before * 0.97, before * 1.04)
                };
                changed |= self.trees_m != before;
                (
                    0.0,
                    calendar.weather.wind,
                    Vec3::new(
                        self.trees_m,
                        stream.reach.understorey_m,
                        stream.reach.ground_layer_m,
                    )
                    .extend(preset.grass_m),
                )
            }
            Setting::Studio(specimen) => (specimen.bounds.size(), specimen.wind, Vec4::splat(1e9)),
        };
        let near_m = if specimen_m > 0.0 {
            specimen_m * 0.01
        } else {
            0.1
        };
        let steady = camera.clip_from_world(size.x / size.y, near_m);
        let step = self.frames % 16 + 1;
        let jitter = (Vec2::new(halton(step, 2), halton(step, 3)) - 0.5) * 2.0 / size;
        let clip_from_world = Mat4::from_translation(jitter.extend(0.0)) * steady;

        let (last_camera, last_calendar, last_steady) = self
            .last
            .replace((camera, calendar, steady))
            .unwrap_or((camera, calendar, steady));
        let still =
            self.frames > 0 && !changed && (last_camera, last_calendar) == (camera, calendar);
        self.still_frames = if still { self.still_frames + 1 } else { 0 };
        let blend = match self.still_frames {
            _ if self.frames <= METERING_FRAMES && (specimen_m == 0.0 || self.frames == 0) => -1.0,
            0 => BLEND.max(1.0 / self.frames as f32),
            _ if specimen_m > 0.0 => -1.0 / (self.still_frames + 1).min(STILL_FRAMES) as f32,
            _ => {
                -1.0 / (self.still_frames + 1)
                    .min(self.frames + 1 - METERING_FRAMES)
                    .min(STILL_FRAMES) as f32
            }
        };

        let mut views = Views([None; VIEWS]);
        views.0[0] = Some(View {
            clip_from_world,
            toward: Vec3::ZERO,
            index: 0,
        });
        // Once every cascade has seen a still scene, none needs drawing again.
        if self.still_frames < self.frames.min(CASCADES as u32 + 1) || self.frames == 0 {
            cascades.renew(scene, preset, self.frames, &mut views);
        }
        let (shadow_from_world, shadow_texel_m) = cascades.seen_from(camera.at);
        let (month, weather, hour) = (calendar.month(), calendar.weather, calendar.hour as f32);
        let submerged_m = scene.submerged_m();
        let bare = smoothstep(10.7, 11.5, month).max(smoothstep(4.9, 4.2, month));
        let frame = Frame {
            world_from_clip: clip_from_world.inverse(),
            previous_clip_from_world: last_steady
                * Mat4::from_translation((camera.at - last_camera.at).as_vec3()),
            shadow_from_world,
            shadow_texel_m,
            camera: camera.at.as_vec3(),
            seconds: (calendar.seconds % CLOCK_S) as f32,
            sun: calendar.sun(),
            blend,
            moon: calendar.moon(),
            index: self.frames,
            light: scene.light(),
            specimen_m,
            camera_steps: (camera.ground() * STEPS_PER_M).round().as_ivec2().into(),
            camera_wrapped: camera
                .ground()
                .rem_euclid(glam::DVec2::splat(4096.0))
                .as_vec2(),
            size,
            jitter,
            reach_m: reach_m.into(),
            autumn: smoothstep(9.2, 10.6, month).max(smoothstep(4.9, 3.8, month)),
            bare,
            wind,
            ring_tiles: preset.reach.ring_tiles,
            cloud: weather.cloud,
            rain: weather.rain,
            snow: weather.snow,
            fog: weather.fog,
            soaked: weather.soaked,
            whitened: weather.whitened,
            drift_m: weather.drift_m,
            summer: crate::land::climate::summer(month),
            // Mist gathers through the night, and the morning sun burns it off.
            mist: (smoothstep(10.0, 6.5, hour) * smoothstep(-3.0, 4.5, hour))
                .max(smoothstep(-3.0, 4.5, hour - 24.0))
                .max(weather.fog),
            submerged_m,
            year: calendar.years.rem_euclid(256.0) as f32,
            change_years: ((calendar.years - last_calendar.years) as f32 * 90.0).clamp(3e-4, 0.24),
            lens: matches!(&scene.setting, Setting::Outdoors(stream) if stream.has_lens).into(),
            inked: matches!(&scene.setting, Setting::Studio(specimen) if specimen.is_silhouette)
                .into(),
            // A world's first minutes are in the sun.
            sunny: smoothstep(200.0, 90.0, calendar.seconds as f32)
                * smoothstep(0.3, 0.0, weather.cloud),
            spare: 0.0,
        };
        self.frames = self.frames.saturating_add(1);
        (frame, views)
    }
}

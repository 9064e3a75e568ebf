//! What every shader knows of a frame.

use super::history::Moment;
use super::targets::Targets;
use crate::botany::life::month_at_altitude;
use crate::curve::ramp;
use crate::land::calendar::Calendar;
use crate::land::climate;
use crate::render::preset::{CASCADES, Preset};
use crate::scene::plants::{STEPS_PER_M, YEAR_WRAP};
use crate::scene::{Scene, Setting};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat4, UVec2, Vec2, Vec3};

/// The width of each repeating texture divides this.
pub const CAMERA_WRAP_M: f64 = 4096.0;
/// The season is worked out for these altitudes, and the shaders go between them.
pub const SEASON_STEP_M: f32 = 600.0;
pub const SEASON_ALTITUDES_M: [f32; 4] =
    [0.0, SEASON_STEP_M, 2.0 * SEASON_STEP_M, 3.0 * SEASON_STEP_M];
/// The shaders' clock starts again after this long, before it grows too coarse.
const CLOCK_S: f64 = 14_400.0;
const STUDIO_REACH_M: f32 = 1e9;
const STUDIO_DAMPNESS: f32 = 0.3;
/// A plant takes about this many frames to change its look, within these shares of a year.
const CHANGE_FRAMES: f32 = 90.0;
const SHORTEST_CHANGE_YEARS: f32 = 3e-4;
const LONGEST_CHANGE_YEARS: f32 = 0.24;

/// `Frame` in `frame/uniforms.wgsl`, which says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniform {
    pub world_from_clip: Mat4,
    pub previous_clip_from_world: Mat4,
    pub shadow_from_world: [Mat4; CASCADES],
    pub shadow_texel_m: [f32; CASCADES],
    pub camera: Vec3,
    pub seconds: f32,
    pub sun: Vec3,
    pub blend: f32,
    pub moon: Vec3,
    pub index: u32,
    pub light: Vec3,
    pub specimen_m: f32,
    pub camera_steps: [i32; 2],
    pub camera_wrapped: Vec2,
    pub size: Vec2,
    pub jitter: Vec2,
    pub reach_m: [f32; 4],
    pub vicinity: [f32; 4],
    pub autumn: [f32; 4],
    pub bare: [f32; 4],
    pub wake: Vec2,
    pub wind: f32,
    pub ring_tiles: f32,
    pub cloud: f32,
    pub rain: f32,
    pub snow: f32,
    pub fog: f32,
    pub soaked: f32,
    pub whitened: f32,
    pub drift_m: f32,
    pub summer: f32,
    pub mist: f32,
    pub submerged_m: f32,
    pub year: f32,
    pub change_years: f32,
    pub lens: f32,
    pub inked: f32,
    pub sunny: f32,
    pub dampness: f32,
    pub warming_c: f32,
    pub vicinity_reach_m: f32,
    pub exposure_gain: f32,
    pub focus_m: f32,
    pub aperture: f32,
    pub elapsed_s: f32,
    pub downwind: Vec2,
    pub dark_stone: Vec3,
    pub south_c: f32,
    pub pale_stone: Vec3,
    pub north_c: f32,
    pub reddening: f32,
    pub bedding: f32,
    pub lit_parts: u32,
    pub shown_share: f32,
    pub shown_size: Vec2,
    pub mip_bias: f32,
    pub spare: f32,
}

/// For each cascade. One that is not in use has zeros.
pub struct ShadowMatrices {
    pub shadow_from_world: [Mat4; CASCADES],
    pub texel_m: [f32; CASCADES],
}

impl FrameUniform {
    pub fn new(
        scene: &Scene,
        preset: &Preset,
        targets: &Targets,
        moment: &Moment,
        shadows: ShadowMatrices,
    ) -> Self {
        let calendar = &scene.calendar;
        let weather = calendar.weather;
        let place = scene.camera.ground();
        let optics = scene.camera.optics;
        let months = SEASON_ALTITUDES_M.map(|at_m| month_at_altitude(calendar.month(), at_m));
        let land = scene
            .outdoors()
            .map(|outdoors| outdoors.land)
            .unwrap_or_default();
        let (climate, bedrock) = (land.climate(), land.bedrock());
        let [size, shown_size] =
            [targets.size, targets.shown_size].map(|size| UVec2::from(size).as_vec2());
        let mut uniform = Self {
            world_from_clip: moment.clip_from_world.inverse(),
            previous_clip_from_world: moment.previous_clip_from_world,
            shadow_from_world: shadows.shadow_from_world,
            shadow_texel_m: shadows.texel_m,
            camera: scene.camera.at.as_vec3(),
            seconds: (calendar.seconds % CLOCK_S) as f32,
            sun: calendar.sun(),
            blend: moment.blend,
            moon: calendar.moon(),
            index: moment.index,
            light: scene.light(),
            camera_steps: (place * STEPS_PER_M).round().as_ivec2().into(),
            camera_wrapped: place.rem_euclid(DVec2::splat(CAMERA_WRAP_M)).as_vec2(),
            size,
            shown_size,
            shown_share: size.y / shown_size.y,
            mip_bias: (size.y / shown_size.y).log2(),
            jitter: moment.jitter,
            autumn: months.map(autumn_share),
            bare: months.map(bare_share),
            wake: moment.wake,
            elapsed_s: moment.elapsed_s,
            exposure_gain: optics.exposure_stops.exp2(),
            focus_m: optics.focus_m.unwrap_or(0.0),
            aperture: scene.camera.aperture(),
            ring_tiles: preset.reach.ring_tiles,
            cloud: weather.cloud,
            rain: weather.rain,
            snow: weather.snow,
            fog: weather.fog,
            soaked: weather.soaked,
            whitened: weather.whitened,
            drift_m: weather.drift_m,
            summer: climate::summer(calendar.month()),
            mist: night_mist(calendar.hour as f32).max(weather.fog),
            submerged_m: scene.submerged_m(),
            year: calendar.years.rem_euclid(YEAR_WRAP) as f32,
            change_years: (moment.years_passed * CHANGE_FRAMES)
                .clamp(SHORTEST_CHANGE_YEARS, LONGEST_CHANGE_YEARS),
            sunny: opening_sunshine(calendar),
            downwind: climate.downwind(),
            south_c: climate.south_c,
            north_c: climate.north_c,
            dark_stone: bedrock.colours[0],
            pale_stone: bedrock.colours[1],
            reddening: bedrock.reddening,
            bedding: bedrock.bedding,
            ..Self::zeroed()
        };
        match &scene.setting {
            Setting::Outdoors(outdoors) => {
                uniform.reach_m = [
                    moment.trees_m,
                    outdoors.reach.understorey_m,
                    outdoors.reach.ground_layer_m,
                    preset.grass_m,
                ];
                uniform.wind = (weather.wind * climate.windiness).min(weather.wind.max(1.0));
                uniform.dampness = outdoors.dampness;
                uniform.warming_c = outdoors.warming_c;
                uniform.lens = outdoors.has_lens.into();
            }
            Setting::Studio(studio) => {
                uniform.reach_m.fill(STUDIO_REACH_M);
                uniform.wind = studio.wind;
                uniform.dampness = STUDIO_DAMPNESS;
                uniform.specimen_m = studio.bounds.size();
                uniform.inked = studio.is_silhouette.into();
                uniform.lit_parts = studio.lit.iter().map(|&part| 1 << part as u32).sum();
            }
        }
        uniform
    }
}

/// How far the far canopy and the grass have turned.
fn autumn_share(month: f32) -> f32 {
    const TURNING_MONTHS: [f32; 2] = [9.5, 10.9];
    const BEFORE_GREENING_MONTHS: [f32; 2] = [4.6, 3.5];
    ramp(TURNING_MONTHS, month).max(ramp(BEFORE_GREENING_MONTHS, month))
}

/// How far the far canopy has lost its leaves.
fn bare_share(month: f32) -> f32 {
    const FALLING_MONTHS: [f32; 2] = [11.0, 11.8];
    const BEFORE_LEAFING_MONTHS: [f32; 2] = [4.6, 3.9];
    ramp(FALLING_MONTHS, month).max(ramp(BEFORE_LEAFING_MONTHS, month))
}

/// Mist gathers through the night, and the morning sun burns it off.
fn night_mist(hour: f32) -> f32 {
    /// From midnight.
    const GATHERING_HOURS: [f32; 2] = [-3.0, 4.5];
    const BEFORE_CLEARING_HOURS: [f32; 2] = [10.0, 6.5];
    const HOURS_IN_A_DAY: f32 = 24.0;

    let this_morning = ramp(BEFORE_CLEARING_HOURS, hour) * ramp(GATHERING_HOURS, hour);
    this_morning.max(ramp(GATHERING_HOURS, hour - HOURS_IN_A_DAY))
}

/// A world's first minutes are in the sun.
fn opening_sunshine(calendar: &Calendar) -> f32 {
    const OPENING_S: [f32; 2] = [200.0, 90.0];
    const FAIR_CLOUD: [f32; 2] = [0.3, 0.0];
    ramp(OPENING_S, calendar.seconds as f32) * ramp(FAIR_CLOUD, calendar.weather.cloud)
}

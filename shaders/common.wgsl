// Shared by every shader: the frame's uniforms, the G-buffer's layout, hashing and dither, the climate, the wind and
// the tone curve. "World" space here has its origin at the camera, Y up, in metres.
// The main view's depth is reversed and infinite; shadow depth is reversed too.
// A compute shader must not branch on uniforms alone: lavapipe would compile it again in every frame.
//
// Source: the hash and the dither name theirs. The rest is our own.
// Cost: one texture read in `noise_at`; everything else is a few operations.
// Gaps: the G-buffer has no roughness or metalness, and a normal has 8 bits an axis.

const PI = 3.14159265;
const TAU = 6.2831853;
// Luminance from linear RGB (Rec. 709).
const LUMA = vec3(0.2126, 0.7152, 0.0722);
const WORLD_M = 65536.0;
const CASCADES = 4u;
// Keeps a number off zero, and is lost in rounding anywhere else.
const TINY = 1e-20;
// Far nearer than any near plane.
const LEAST_W = 1e-6;

struct Frame {
    world_from_clip: mat4x4f,
    // Last frame's view of this frame's world space, without jitter.
    previous_clip_from_world: mat4x4f,
    shadow_from_world: array<mat4x4f, CASCADES>,
    // The width of a texel in each cascade; 0 for one that is not in use.
    shadow_texel_m: vec4f,
    camera: vec3f,
    seconds: f32,
    sun: vec3f,
    // How much of this frame goes into the history; negative when nothing moves.
    blend: f32,
    moon: vec3f,
    index: u32,
    // The sun by day and the moon by night.
    light: vec3f,
    // 0 in a world, and otherwise the size of the specimen on its paper.
    specimen_m: f32,
    camera_steps: vec2i,
    // The camera's X and Z modulo 4,096, for textures that must not jitter far from the origin.
    camera_wrapped: vec2f,
    size: vec2f,
    jitter: vec2f,
    // How far the canopy, the understorey, the ground layer and grass are drawn.
    reach_m: vec4f,
    // How far deciduous crowns have turned, and how far they have fallen.
    autumn: f32,
    bare: f32,
    wind: f32,
    ring_tiles: f32,
    // The weather, each from 0 to 1.
    cloud: f32,
    rain: f32,
    snow: f32,
    fog: f32,
    soaked: f32,
    whitened: f32,
    drift_m: f32,
    // 1 at the warmest of the year, and -1 at the coldest.
    summer: f32,
    mist: f32,
    // How far under water the camera is.
    submerged_m: f32,
    // The years since the world began, modulo 256, and how much of one a plant takes to change its look.
    year: f32,
    change_years: f32,
    // 1 while plants are seen through the lens, and 1 for a specimen that is a silhouette.
    lens: f32,
    inked: f32,
    // 1 while the clouds leave a gap for the sun.
    sunny: f32,
    spare: f32,
}

struct View {
    clip_from_world: mat4x4f,
    // For a shadow map, the way to the light; zero for the main view.
    toward: vec3f,
    index: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var clamped: sampler;
@group(0) @binding(3) var repeating: sampler;
// Two fields of fractal noise, rounded cells, and a roll per cell.
@group(0) @binding(4) var noise: texture_2d<f32>;

// The G-buffer: what the surface pass leaves for lighting.
struct Surface {
    // The colour, and the share of the sky that is seen.
    @location(0) albedo: vec4f,
    // The normal, and how much light shines through; anything above 0 is lit as foliage.
    // The highest values mark a lamp, and fresh water, whose "normal" is its current and its depth.
    @location(1) normal: vec4f,
}

// Marks in the place of translucency.
const LAMP = 0.95;
const WATER = 1.0;
// Turf is lit as foliage too, but lets less through than any crown.
const TURF = 0.12;

fn surface(albedo: vec3f, sky: f32, normal: vec3f, translucency: f32) -> Surface {
    // Clear of the marks.
    const MAX_TRANSLUCENCY = 0.9;
    return Surface(vec4(albedo, sky), vec4(normal * 0.5 + 0.5, min(translucency, MAX_TRANSLUCENCY)));
}

// The PCG hash, from Jarzynski and Olano 2020, "Hash Functions for GPU Rendering".
fn hash(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Interleaved gradient noise (Jimenez 2014): from 0 to 1, spread evenly over neighbouring pixels and over frames.
fn dither(pixel: vec2f) -> f32 {
    const PERIOD_FRAMES = 64u;
    const INVERSE_GOLDEN_RATIO = 0.618034;
    let over_pixels = 52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)));
    let over_frames = f32(frame.index % PERIOD_FRAMES) * INVERSE_GOLDEN_RATIO;
    return fract(over_pixels + over_frames);
}

// `smoothstep`, with its edges in either order.
fn ramp(zero: f32, one: f32, x: f32) -> f32 {
    let t = saturate((x - zero) / (one - zero));
    return t * t * (3.0 - 2.0 * t);
}

// `ramp` with its edges as a pair: first where it is 0, then where it is 1.
fn ramp_over(edges: vec2f, x: f32) -> f32 {
    return ramp(edges.x, edges.y, x);
}

// `normalize` for a vector that may be zero, which stays zero.
fn unit(way: vec3f) -> vec3f {
    return way * inverseSqrt(dot(way, way) + TINY);
}

// The azimuth, in turns. Straight up or down, where `atan2` has no value, it is 0.
fn bearing(way: vec3f) -> f32 {
    return atan2(way.z, way.x + TINY) / TAU;
}

// The perspective divide, for a point that may be level with the eye or behind it.
fn projected(clip: vec4f) -> vec3f {
    return clip.xyz / max(clip.w, LEAST_W);
}

// Normalised device coordinates have Y up, and textures have it down.
fn uv_from_ndc(ndc: vec2f) -> vec2f {
    return ndc * vec2(0.5, -0.5) + 0.5;
}

fn ndc_from_uv(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2(2.0, -2.0);
}

fn noise_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(noise, repeating, uv, 0.0);
}

// The climate, as `climate.rs` has it. First the yearly means at sea level, at the two ends of the world.
const SOUTH_C = 32.0;
const NORTH_C = -7.0;
const LAPSE_C_PER_M = 0.0065;
// How far summer and winter are from the mean, and the means at sea level over which the one gives way to the other.
const NORTH_SEASON_SWING_C = 12.5;
const SOUTH_SEASON_SWING_C = 1.5;
const SEASONS_FADE_C = vec2(9.0, 27.0);
// From bare ground to full cover.
const LYING_SNOW_C = vec2(1.5, -2.0);

// The yearly mean in °C.
fn mean_temperature(at: vec3f) -> f32 {
    let northward = saturate((at.x + frame.camera.x) / WORLD_M);
    let altitude = max(at.y + frame.camera.y, 0.0);
    return mix(SOUTH_C, NORTH_C, northward) - LAPSE_C_PER_M * altitude;
}

fn temperature_now(at: vec3f) -> f32 {
    const BELOW_THE_SEA_M = -1e5;
    let at_sea_level = mean_temperature(vec3(at.x, BELOW_THE_SEA_M, 0.0));
    let swing = mix(NORTH_SEASON_SWING_C, SOUTH_SEASON_SWING_C, ramp_over(SEASONS_FADE_C, at_sea_level));
    return mean_temperature(at) + swing * frame.summer;
}

// How much of the ground the season's snow covers.
fn lying_snow(at: vec3f) -> f32 {
    let is_outdoors = frame.specimen_m == 0.0;
    return max(ramp_over(LYING_SNOW_C, temperature_now(at)), frame.whitened) * f32(is_outdoors);
}

const DOWNWIND = vec2(0.34, 0.94);

// The wind's strength at a place. Gusts are two trains of waves that travel downwind.
fn gust(at: vec2f) -> f32 {
    const MEAN_STRENGTH = 0.55;
    const GUST_STRENGTH = 0.28;
    // Phases, in radians. The long waves' fronts meander, and the short waves' are slanted.
    const LONG_PER_M = 0.11;
    const LONG_PER_S = 0.9;
    const MEANDER_PER_M = 0.07;
    const MEANDER = 1.7;
    const SHORT_PER_M = 0.29;
    const SHORT_PER_S = 1.7;
    const SLANT_PER_M = 0.13;
    const SHORT_WEIGHT = 0.6;

    let along = dot(at + frame.camera.xz, DOWNWIND);
    let across = dot(at + frame.camera.xz, vec2(DOWNWIND.y, -DOWNWIND.x));
    let long_waves = sin(along * LONG_PER_M - frame.seconds * LONG_PER_S + sin(across * MEANDER_PER_M) * MEANDER);
    let short_waves = sin(along * SHORT_PER_M - frame.seconds * SHORT_PER_S + across * SLANT_PER_M);
    return frame.wind * (MEAN_STRENGTH + GUST_STRENGTH * (long_waves + SHORT_WEIGHT * short_waves));
}

// The tone curve is a sigmoid per channel, through middle grey.
const TONE_CONTRAST = 1.32;
// The light that shows as half of white.
const TONE_SHOULDER = 0.52;
// Contrast in each channel also deepens colours, and this much grey takes that back.
const TONE_DESATURATION = 0.12;

// Tone mapping: from exposed light to linear colour between 0 and 1.
fn displayed(light: vec3f) -> vec3f {
    let greyed = mix(light, vec3(dot(light, LUMA)), TONE_DESATURATION);
    let raised = pow(max(greyed, vec3(1e-7)) / TONE_SHOULDER, vec3(TONE_CONTRAST));
    return raised / (1.0 + raised);
}

// The inverse of `displayed`.
fn undisplayed(shown: vec3f) -> vec3f {
    let greyed = TONE_SHOULDER * pow(shown / (1.0 - shown), vec3(1.0 / TONE_CONTRAST));
    return (greyed - TONE_DESATURATION * dot(greyed, LUMA)) / (1.0 - TONE_DESATURATION);
}

// One triangle over the whole target.
fn screen_corner(index: u32) -> vec4f {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

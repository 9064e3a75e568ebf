// What every shader imports: the rest of this folder, and here hashing, dither and guarded arithmetic.
// Imports and shared constants: `src/render/frame/shaders.rs`.

const PI = 3.14159265;
const TAU = 6.2831853;
// Keeps a number off zero, and is lost in rounding anywhere else.
const TINY = 1e-20;
// Far nearer than any near plane.
const LEAST_W = 1e-6;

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

// 1 where the vicinity's maps are used, fading to 0 at their reach.
fn vicinity_share(at: vec3f) -> f32 {
    const FADING_SHARE = 0.3;
    return ramp(0.0, 1.0, (frame.vicinity_reach_m - length(at)) / (frame.vicinity_reach_m * FADING_SHARE + 1.0));
}

// The share of the sky that a stand's crowns leave, as a surface gives it to lighting. Near the camera, lighting finds
// that for itself.
fn stand_sky(share: f32, at: vec3f) -> f32 {
    return mix(share, 1.0, vicinity_share(at));
}

// A point that is given from the eye, in a measure that stays with the world and repeats.
fn wrapped_place(at: vec3f) -> vec3f {
    return at + vec3(frame.camera_wrapped.x, frame.camera.y, frame.camera_wrapped.y);
}

fn noise_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(noise, repeating, uv, 0.0);
}

// One triangle over the whole target.
fn screen_corner(index: u32) -> vec4f {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

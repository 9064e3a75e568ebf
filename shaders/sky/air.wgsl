// The model of the atmosphere that the sky's passes, lighting and motes share: Rayleigh and Mie scattering, each
// thinning exponentially with height. Light is in units of the sun above the air: a white surface facing it shows 1.
//
// Source: Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
// Cost: no texture reads and no loops.
// Gaps: the sky's table ends at the horizon, so any direction below it gets the horizon's light.
// Imports and shared constants: `src/render/sky/shaders.rs`.

// Scattering per metre at sea level, and the scale heights over which it thins by e.
const RAYLEIGH = vec3(5.8e-6, 13.56e-6, 33.1e-6);
const RAYLEIGH_HEIGHT_M = 8000.0;
const MIE = 9e-6;
const MIE_HEIGHT_M = 1200.0;
const MOONLIGHT = vec3(0.0042, 0.0062, 0.0105);
// The air before the land is thicker than Earth's, since the continent is so much smaller.
const HAZE = 1.9;
// How far the slices of the table of aerial perspective reach.
const AERIAL_M = 64000.0;
// The cloud cover over which a clear sky turns into a grey one.
const OVERCAST_COVER = vec2(0.2, 0.95);
// About how much the screen's height spans, a metre from the eye.
const VIEW_HEIGHT_PER_M = 1.15;

struct Daylight {
    // What reaches the ground from the sun or the moon.
    direct: vec3f,
    exposure: f32,
    // The mean of the sky.
    ambient: vec3f,
    // What reaches the clouds, and the cirrus above them.
    aloft: vec3f,
    highest: vec3f,
}

// The sky table has more rows near the horizon.
fn sky_uv(direction: vec3f) -> vec2f {
    // The sampler repeats, so it is kept off the top and bottom edges.
    const ROWS = vec2(0.01, 0.99);
    return vec2(bearing(direction), clamp(sqrt(max(direction.y, 0.0)), ROWS.x, ROWS.y));
}

// What fog, rain and snow take from light per metre, at the ground.
fn fog_density() -> f32 {
    const THICKEST_FOG_PER_M = 0.0085;
    const OVERCAST_PER_M = 0.00005;
    return THICKEST_FOG_PER_M * frame.fog * frame.fog * frame.fog + OVERCAST_PER_M * frame.cloud;
}

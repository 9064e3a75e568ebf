// What the sky passes and lighting share. Light is in units of the sun above the air: a white
// surface facing it shows 1.

const RAYLEIGH = vec3(5.8e-6, 13.56e-6, 33.1e-6);
const RAYLEIGH_M = 8000.0;
const MIE = 9e-6;
const MIE_M = 1200.0;
const MOONLIGHT = vec3(0.0042, 0.0062, 0.0105);
const MOUNTAIN_SIDE = 512u;
// The air before the land is thicker than Earth's, since the continent is so much smaller.
const HAZE = 1.9;
// The table of aerial perspective: its cells across the screen, and slices that reach this far.
const AERIAL_CELLS = vec2(24.0, 16.0);
const AERIAL_SLICES = 16.0;
const AERIAL_M = 64000.0;

struct Daylight {
    // What reaches the ground from the sun or the moon.
    direct: vec3f,
    exposure: f32,
    // The mean of the sky.
    ambient: vec3f,
    // What reaches the clouds.
    aloft: vec3f,
}

// The sky table has more rows near the horizon.
fn sky_uv(direction: vec3f) -> vec2f {
    return vec2(bearing(direction), clamp(sqrt(max(direction.y, 0.0)), 0.01, 0.99));
}

// What fog, rain and snow take from light per metre, at the ground.
fn fog_density() -> f32 {
    return 0.0085 * frame.fog * frame.fog * frame.fog + 0.00005 * frame.cloud;
}

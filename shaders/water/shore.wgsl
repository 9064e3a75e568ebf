// Part of lighting: the height of the sea, whose swell becomes surf and runs up the beach.
//
// Source: our own. The swell is a sum of waves at the speed of deep water.
// Cost: per pixel of sea, nine sines and three reads.
// Gaps: the horizon stays level, and no wave curls over.
// Imports and shared constants: `src/render/water/mod.rs`.

// No wave reaches higher.
const HIGHEST_SEA_M = 0.6;

// The height of the swell, and its slope.
fn swell_at(at: vec2f) -> vec3f {
    // For each wave, its way times its wavenumber, and its height.
    const WAVES = array(vec3(0.09, 0.25, 0.13), vec3(0.33, 0.31, 0.07), vec3(-0.18, 0.72, 0.04));
    const GRAVITY = 9.8;
    const IN_A_CALM = 0.6;
    const PER_WIND = 0.5;

    var sum = vec3(0.0);
    for (var index = 0; index < 3; index++) {
        let wave = WAVES[index];
        let phase = dot(at + frame.camera.xz, wave.xy) - sqrt(GRAVITY * length(wave.xy)) * frame.seconds;
        sum += wave.z * vec3(sin(phase), wave.xy * cos(phase));
    }
    return sum * (IN_A_CALM + PER_WIND * frame.wind);
}

// From 0 as a line of surf passes a place, to 1 as the next does. The lines follow the depth.
fn surf_phase(at: vec2f, still_depth_m: f32) -> f32 {
    const LINES_PER_ROOT_M = 2.0;
    const LINES_PER_S = 0.13;
    const WANDER_REPEAT_M = 512.0;
    const WANDER_LINES = 3.0;

    let wander = textureSampleLevel(noise, repeating, (at + frame.camera_wrapped) / WANDER_REPEAT_M, 1.0).r;
    let offshore = sqrt(max(still_depth_m, 0.0)) * LINES_PER_ROOT_M;
    return fract(offshore + frame.seconds * LINES_PER_S + wander * WANDER_LINES);
}

// Over a bed that lies `still_depth_m` under the sea's mean level.
fn sea_height(at: vec2f, still_depth_m: f32) -> f32 {
    const SWELL_DEPTH_M = vec2(0.2, 2.0);
    // A wave rushes up, and drains back slowly.
    const RUSH = vec2(0.0, 0.25);
    const DRAIN = vec2(1.0, 0.25);
    const LOWEST_M = -0.03;
    const RUN_UP_M = 0.2;
    const RUN_UP_PER_WIND_M = 0.12;

    let phase = surf_phase(at, still_depth_m);
    let surge = ramp_over(RUSH, phase) * ramp_over(DRAIN, phase);
    let on_beach = LOWEST_M + surge * (RUN_UP_M + RUN_UP_PER_WIND_M * frame.wind);
    return mix(on_beach, swell_at(at).x, ramp_over(SWELL_DEPTH_M, still_depth_m));
}

// Where a ray from the eye meets a level plane.
fn on_plane(direction: vec3f, altitude_m: f32) -> vec3f {
    const LEAST_DROP_M = 1e-4;
    return direction * (max(frame.camera.y - altitude_m, LEAST_DROP_M) / max(-direction.y, 1e-5));
}

// Where it meets the sea, about. `guess_m` is the sea's height over the bed that the ray goes on to.
fn on_sea(direction: vec3f, still_depth_m: f32, guess_m: f32) -> vec3f {
    // A flatter ray would cross many waves, and far off they are smaller than a pixel.
    const STEEP_ENOUGH = vec2(0.01, 0.08);
    let height_m = sea_height(on_plane(direction, guess_m * 0.5).xz, still_depth_m);
    return on_plane(direction, height_m * ramp_over(STEEP_ENOUGH, -direction.y));
}

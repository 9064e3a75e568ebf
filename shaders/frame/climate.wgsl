// The temperature, as `land/climate.rs` has it; the season; the snow that lies; and what moves plants.
// Imports and shared constants: `src/render/frame/shaders.rs`.

// From bare ground to full cover.
const LYING_SNOW_C = vec2(1.5, -2.0);

// The yearly mean in °C, in the land's own climate.
fn mean_temperature(at: vec3f) -> f32 {
    let northward = saturate((at.x + frame.camera.x) / WORLD_M);
    let altitude = max(at.y + frame.camera.y, 0.0);
    return mix(frame.south_c, frame.north_c, northward) - LAPSE_C_PER_M * altitude;
}

// From 0 in temperate country to 1 in the tropics.
fn tropicality(at: vec3f) -> f32 {
    const TROPICAL_C = vec2(17.0, 23.0);
    return ramp_over(TROPICAL_C, mean_temperature(at));
}

fn temperature_now(at: vec3f) -> f32 {
    const BELOW_THE_SEA_M = -1e5;
    let at_sea_level = mean_temperature(vec3(at.x, BELOW_THE_SEA_M, 0.0));
    let swing = mix(COLD_SWING_C, WARM_SWING_C, ramp_over(SEASONS_FADE_C, at_sea_level));
    return mean_temperature(at) + frame.warming_c + swing * frame.summer;
}

// How much of the ground the season's snow covers.
fn lying_snow(at: vec3f) -> f32 {
    let is_outdoors = frame.specimen_m == 0.0;
    return max(ramp_over(LYING_SNOW_C, temperature_now(at)), frame.whitened) * f32(is_outdoors);
}

// Goes between values for four altitudes, from the sea up.
fn by_altitude(values: vec4f, at: vec3f) -> f32 {
    let steps = clamp((at.y + frame.camera.y) / SEASON_STEP_M, 0.0, 3.0);
    return dot(values, saturate(1.0 - abs(vec4(0.0, 1.0, 2.0, 3.0) - steps)));
}

fn bare_at(at: vec3f) -> f32 {
    return by_altitude(frame.bare, at);
}

fn downwind() -> vec3f {
    return vec3(frame.downwind.x, 0.0, frame.downwind.y);
}

fn crosswind() -> vec2f {
    return vec2(frame.downwind.y, -frame.downwind.x);
}

// The wind's strength at a place. Gusts are two trains of waves that travel downwind, with lulls between them.
fn gust(at: vec2f) -> f32 {
    const IN_A_LULL = 0.24;
    const GUST_STRENGTH = 0.85;
    // Phases, in radians. The long waves' fronts meander, and the short waves' are slanted.
    const LONG_PER_M = 0.13;
    const LONG_PER_S = 0.95;
    const MEANDER_PER_M = 0.06;
    const MEANDER = 1.9;
    const SHORT_PER_M = 0.47;
    const SHORT_PER_S = 2.3;
    const SLANT_PER_M = 0.11;
    const SHORT_SHARE = 0.38;

    let along = dot(at + frame.camera.xz, frame.downwind);
    let across = dot(at + frame.camera.xz, crosswind());
    let meander = sin(across * MEANDER_PER_M + along * MEANDER_PER_M * 0.3) * MEANDER;
    let long_waves = sin(along * LONG_PER_M - frame.seconds * LONG_PER_S + meander);
    let short_waves = sin(along * SHORT_PER_M - frame.seconds * SHORT_PER_S + across * SLANT_PER_M - meander * 1.7);
    let wave = 0.5 + 0.5 * mix(long_waves, short_waves, SHORT_SHARE);
    return frame.wind * (IN_A_LULL + GUST_STRENGTH * wave * wave);
}

// The way in which the player pushes aside what stands at `foot`, and from 0 to 1 how far. Once they stand still, it is
// `held` of that.
fn parting_at(foot: vec3f, held: f32) -> vec2f {
    const REACH_M = vec2(1.5, 0.35);
    const AHEAD_S = 0.16;
    const WALKING_M_PER_S = vec2(0.0, 0.9);
    const UNDER_THE_EYE_M = vec2(3.0, 2.2);

    let away = foot.xz - frame.wake * AHEAD_S;
    let pressed = max(ramp_over(WALKING_M_PER_S, length(frame.wake)), held) * ramp_over(UNDER_THE_EYE_M, -foot.y);
    return away / (length(away) + 0.1) * ramp_over(REACH_M, length(away)) * pressed;
}

// Part of lighting: aerial perspective, and exponential height fog.
//
// Source: the table of aerial perspective is Hillaire's (see `tables.wgsl`). The fog is our own.
// Cost: per pixel, 3 reads for the air, 3 for fog, and in rain 6 for each of `FINE_TAPS`.
// Gaps: fog knows the valley's floor only at the two ends of a ray.
// Imports and shared constants: `src/render/sky/shaders.rs`.

// Mist and scud drift more slowly than the clouds.
const SHARE_OF_CLOUD_DRIFT = 0.1;

// The colour of the air up to a distance, from the two nearest slices of the table. They lie side by side.
fn aerial_colour(screen_uv: vec2f, distance: f32) -> vec3f {
    // Just short of the last slice, so that there is always a next one.
    const LAST_SLICE = AERIAL_SLICES - 1.001;
    let slice = clamp(sqrt(distance / AERIAL_M) * AERIAL_SLICES - 1.0, 0.0, LAST_SLICE);
    let cell = (screen_uv * (AERIAL_CELLS - 1.0) + 0.5) / AERIAL_CELLS;
    let near_uv = vec2((cell.x + floor(slice)) / AERIAL_SLICES, cell.y);
    let near = textureSampleLevel(aerial, clamped, near_uv, 0.0).rgb;
    let far = textureSampleLevel(aerial, clamped, near_uv + vec2(1.0 / AERIAL_SLICES, 0.0), 0.0).rgb;
    return mix(near, far, fract(slice));
}

// Aerial perspective: `light` from `at`, as it reaches the eye.
fn through_air(light: vec3f, at: vec3f, direction: vec3f, screen_uv: vec2f) -> vec3f {
    // Near things are kept clearer.
    const NEAR_HAZE_SHARE = 0.4;
    const FULL_HAZE_M = vec2(0.0, 6000.0);
    const HORIZON_TRANSMITTANCE = vec2(0.6, 0.05);

    let distance = length(at);
    let mean_altitude = max(frame.camera.y + at.y * 0.5, 0.0);
    let extinction = RAYLEIGH * exp(-mean_altitude / RAYLEIGH_HEIGHT_M) + MIE * exp(-mean_altitude / MIE_HEIGHT_M);
    let passed = exp(-extinction * distance * HAZE * mix(NEAR_HAZE_SHARE, 1.0, ramp_over(FULL_HAZE_M, distance)));
    // The farthest air blends into the horizon, and under cloud all of it does.
    let horizon = max(ramp_over(HORIZON_TRANSMITTANCE, passed.g), ramp_over(OVERCAST_COVER, frame.cloud));
    return light * passed + mix(aerial_colour(screen_uv, distance), sky_light(direction), horizon) * (1.0 - passed);
}

// The mean of a density that falls off as exp(-h), between two values of h.
fn mean_falloff(heights: vec2f) -> f32 {
    const LEVEL_CLIMB = 0.01;
    let ends = exp(-max(heights, vec2(0.0)));
    let climb = max(heights.y, 0.0) - max(heights.x, 0.0);
    return select((ends.x - ends.y) / climb, ends.x, abs(climb) < LEVEL_CLIMB);
}

// `place` is from the world's corner, here and in `mist_banks`.
fn valley_floor(place: vec2f) -> f32 {
    return textureSampleLevel(relief, clamped, place / WORLD_M, 0.0).g;
}

// How many times its usual density the mist has, on the way to a place. It is even nearby, and lies in banks far off.
fn mist_banks(place: vec2f, distance: f32) -> f32 {
    const REPEAT_M = 9000.0;
    const BANK_NOISE = vec2(0.3, 0.7);
    const BETWEEN_BANKS = 0.3;
    const MORE_IN_BANKS = 1.4;
    const BANKS_SHOW_M = vec2(0.0, 1500.0);

    let field = noise_at((place - frame.downwind * frame.drift_m * SHARE_OF_CLOUD_DRIFT) / REPEAT_M).r;
    return mix(1.0, BETWEEN_BANKS + MORE_IN_BANKS * ramp_over(BANK_NOISE, field), ramp_over(BANKS_SHOW_M, distance));
}

// A forward-scattering lobe: 1 toward the light, and 0 away from it.
fn forward_lobe(direction: vec3f, sharpness: f32) -> f32 {
    return pow(saturate(dot(direction, frame.light) * 0.5 + 0.5), sharpness);
}

fn mist_colour(direction: vec3f) -> vec3f {
    const AMBIENT_GAIN = 1.1;
    const ALL_ROUND = 0.3;
    const FORWARD = 0.55;
    const FORWARD_SHARPNESS = 8.0;
    const SUNLIT_COVER = vec2(0.9, 0.1);

    let phase = ALL_ROUND + FORWARD * forward_lobe(direction, FORWARD_SHARPNESS);
    let sunlit = ramp_over(SUNLIT_COVER, max(frame.cloud, frame.fog));
    return daylight.ambient * AMBIENT_GAIN + daylight.direct * phase * sunlit;
}

// `light` from a distance, through the rags of cloud that hang on wet hillsides.
fn through_scud(light: vec3f, direction: vec3f, distance: f32, pixel_noise: f32) -> vec3f {
    const REACH_M = vec2(200.0, 4500.0);
    const CLEAR_M = vec2(200.0, 600.0);
    const ABOVE_GROUND_M = vec2(260.0, 60.0);
    const BANKS_M = 2600.0;
    const RAGS_M = vec3(1100.0, 420.0, 1100.0);
    const RAGGEDNESS = 0.35;
    const IN_A_RAG = vec2(0.34, 0.5);
    const PER_M = 0.003;

    let samples = FINE_TAPS * 2u * u32(frame.soaked > 0.0 && distance > REACH_M.x);
    let stride_m = (min(distance, REACH_M.y) - REACH_M.x) / f32(FINE_TAPS * 2u);
    let drift = downwind() * frame.drift_m * SHARE_OF_CLOUD_DRIFT;
    var density = 0.0;
    for (var sample = 0u; sample < samples; sample++) {
        let along_m = REACH_M.x + (f32(sample) + pixel_noise) * stride_m;
        let point = frame.camera + direction * along_m;
        let ground_m = textureSampleLevel(relief, clamped, point.xz / WORLD_M, 0.0).r;
        let gaps = textureSampleLevel(cells, repeating, (point - drift) / RAGS_M, 0.0).r;
        density += ramp_over(IN_A_RAG, noise_at((point - drift).xz / BANKS_M).r - gaps * RAGGEDNESS)
            * ramp_over(ABOVE_GROUND_M, point.y - ground_m) * ramp_over(CLEAR_M, along_m);
    }
    return mix(mist_colour(direction), light, exp(-density * stride_m * PER_M * frame.soaked));
}

// Height fog in two layers: shallow mist in the valleys, and the weather's deeper fog.
// `enclosed` is 1 in a wood, whose crowns shade the mist.
fn through_mist(light: vec3f, at: vec3f, direction: vec3f, enclosed: f32) -> vec3f {
    // Each thins by e over this height above the valley's floor, and counts out to this distance.
    const MIST_HEIGHT_M = 48.0;
    const MIST_REACH_M = 9000.0;
    const FOG_HEIGHT_M = 420.0;
    const FOG_REACH_M = 30000.0;
    const MIST_PER_M = 0.0016;
    const MIST_IN_A_WOOD = vec3(0.2, 0.27, 0.22);
    const FOG_IN_A_WOOD = vec3(0.46, 0.52, 0.46);
    const WOOD_M = vec2(400.0, 60.0);

    let distance = min(length(at), FOG_REACH_M);
    let end = frame.camera.xz + direction.xz * distance;
    let floors = vec2(valley_floor(frame.camera.xz), valley_floor(end));
    let heights = frame.camera.y + vec2(0.0, direction.y * distance) - floors;
    let mist_density = MIST_PER_M * frame.mist * mist_banks(end, distance);
    let mist = mist_density * mean_falloff(heights / MIST_HEIGHT_M) * min(distance, MIST_REACH_M);
    let fog = fog_density() * mean_falloff(heights / FOG_HEIGHT_M) * distance;
    let shaded = enclosed * ramp_over(WOOD_M, distance);
    let lit = mix(vec3(1.0), mix(MIST_IN_A_WOOD, FOG_IN_A_WOOD, frame.fog), shaded);
    return mix(mist_colour(direction) * lit, light, exp(-mist - fog));
}

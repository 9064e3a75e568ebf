// Part of lighting: ray-marched volumetric clouds.
//
// Source: our own.
// Cost: per pixel, up to twice `STEPS` steps, of 2 reads of noise in clear air and up to 13 inside a cloud.
// Gaps: there is one layer of cloud, shaded by two samples toward the light.
// Imports and shared constants: `src/render/sky/shaders.rs`.

const CLOUD_BASE_M = 2900.0;
const CLOUD_DEPTH_M = 1400.0;
const CLOUD_MAP_M = 23000.0;
// Far clouds sink toward the horizon by this slope, as on a round planet.
const CLOUD_SINK = 0.03;

fn cloud_uv(at: vec2f) -> vec2f {
    return (at + frame.camera.xz - frame.downwind * frame.drift_m) / CLOUD_MAP_M;
}

// How far a ray toward the light goes over the ground, from an altitude to the clouds that shade it.
fn offset_to_clouds(altitude: f32) -> vec2f {
    const ABOVE_BASE_M = 300.0;
    // A lower light would throw shadows from too far off.
    const LEAST_UP = 0.3;
    return frame.light.xz * (CLOUD_BASE_M + ABOVE_BASE_M - altitude) / max(frame.light.y, LEAST_UP);
}

// The map of cloud cover: above 0 inside a cloud.
fn cloud_coverage(uv: vec2f) -> f32 {
    const SUN_GAP_DEPTH = 0.3;
    const SUN_GAP_RADIUS_UV = vec2(0.075, 0.02);
    // Broader noise gathers the clouds into banks.
    const BANK_FREQUENCY = 0.23;
    const BANK_OFFSET = 0.4;
    const BANK_WEIGHT = 0.5;
    // The noise must pass this on a clear day. The weather lowers it, by a linear and a square term.
    const CLEAR_THRESHOLD = 0.59;
    const COVER_LINEAR = 0.21;
    const COVER_SQUARE = 0.25;

    let from_sun = uv - cloud_uv(offset_to_clouds(frame.camera.y));
    let sun_gap = SUN_GAP_DEPTH * frame.sunny * ramp_over(SUN_GAP_RADIUS_UV, length(from_sun));
    let banks = (noise_at(uv * BANK_FREQUENCY + BANK_OFFSET).g - 0.5) * BANK_WEIGHT;
    let weather = frame.cloud * (COVER_LINEAR + COVER_SQUARE * frame.cloud);
    return textureSampleLevel(noise, repeating, uv, 1.7).r - sun_gap + banks - CLEAR_THRESHOLD + weather;
}

// A place in the layer, in metres.
fn in_cloud_layer(uv: vec2f, up: f32) -> vec3f {
    return vec3(uv.x * CLOUD_MAP_M, up * CLOUD_DEPTH_M, uv.y * CLOUD_MAP_M);
}

// Clouds have flat bases, and heap up where they are thickest. `up` runs from 0 to 1 through their layer.
fn cloud_heap(uv: vec2f, up: f32) -> f32 {
    const TOP_TAPER = 0.26;
    const BASE_TAPER = 0.2;
    const BASE_ROUNDING_UP = vec2(0.2, 0.0);
    return cloud_coverage(uv) - TOP_TAPER * up * up - BASE_TAPER * ramp_over(BASE_ROUNDING_UP, up);
}

// About 0. Rounded cells of one size, with sharp creases between them.
fn billows(uv: vec2f, up: f32, repeat_m: f32) -> f32 {
    const MEAN_SQUARE = 0.28;
    let to_middle = textureSampleLevel(cells, repeating, in_cloud_layer(uv, up) / repeat_m, 0.0).r;
    return MEAN_SQUARE - to_middle * to_middle;
}

// A heap with billows on it, and smaller ones on those.
fn cloud_density(uv: vec2f, up: f32) -> f32 {
    // This far outside a cloud, detail is not worth reading.
    const DETAIL_REACH = -0.08;
    const OUTSIDE_STEEPER = 1.0;
    const REPEATS_M = vec3(3300.0, 1170.0, 430.0);
    const WEIGHTS = vec3(0.16, 0.09, 0.04);

    let heap = cloud_heap(uv, up);
    if heap < DETAIL_REACH {
        return heap;
    }
    let detail = vec3(billows(uv, up, REPEATS_M.x), billows(uv, up, REPEATS_M.y), billows(uv, up, REPEATS_M.z));
    // Outside a heap, billows fall off faster, or they would float free of it as puffs.
    return heap + min(heap, 0.0) * OUTSIDE_STEEPER + dot(detail, WEIGHTS);
}

// The light at a point inside a cloud.
fn cloud_light(uv: vec2f, up: f32, density: f32, silver_lining: f32) -> vec3f {
    // Steps toward the light: a short one for the billows, and a long one for the heap.
    const STEPS_M = vec2(70.0, 380.0);
    const EXTINCTIONS = vec2(26.0, 13.0);
    const AMBIENT_AT_BASE = 0.62;
    const MORE_AT_TOP = 0.9;
    const MORE_AT_EDGE = 0.55;
    const EDGE_FALLOFF = 7.0;
    const BILLOW_RELIEF = 7.0;
    const CREASE_SHADE = 0.6;
    const GREYING = 0.3;
    const SINGLE_SCATTERING = 1.1;
    const MULTIPLE_SCATTERING = 0.34;
    const UNDER_A_LOW_SUN = 0.3;
    const MULTIPLE_EXTINCTION = 0.25;

    let step = frame.light / vec3(CLOUD_MAP_M, CLOUD_DEPTH_M, CLOUD_MAP_M);
    let near = cloud_density(uv + step.xz * STEPS_M.x, up + step.y * STEPS_M.x);
    let far = cloud_heap(uv + step.xz * STEPS_M.y, up + step.y * STEPS_M.y);
    let depth = dot(max(vec2(near, far), vec2(0.0)), EXTINCTIONS);
    // A billow that stands out from its heap sees more of the sky than a crease does.
    let standing_out = saturate(0.5 + (density - cloud_heap(uv, up)) * BILLOW_RELIEF);
    let ambient_share = (AMBIENT_AT_BASE + MORE_AT_TOP * up + MORE_AT_EDGE * exp(-max(far, 0.0) * EDGE_FALLOFF))
        * mix(CREASE_SHADE, 1.1, standing_out);
    let ambient = mix(daylight.ambient, vec3(dot(daylight.ambient, LUMA)), GREYING);
    let multiple = MULTIPLE_SCATTERING * exp(-depth * MULTIPLE_EXTINCTION) * (1.0 - frame.cloud)
        * mix(UNDER_A_LOW_SUN, 1.0, saturate(frame.light.y * 3.0));
    let single = exp(-depth) * silver_lining * SINGLE_SCATTERING;
    let direct_share = single + multiple * mix(CREASE_SHADE, 1.0, standing_out);
    return ambient * ambient_share + daylight.aloft * direct_share;
}

// Where in its step a ray is sampled. With few steps, a full dither would show as grain.
fn cloud_step_offset(steps: u32, pixel_noise: f32) -> f32 {
    const UNDITHERED = 0.4;
    const STEPS_FOR_DITHER = 8.0;
    const DITHER_HELD_BACK = 0.15;
    return mix(UNDITHERED, pixel_noise, saturate(f32(steps) / STEPS_FOR_DITHER - DITHER_HELD_BACK));
}

// Lays the clouds that are nearer than `limit` over what is behind them.
fn through_clouds(behind: vec3f, direction: vec3f, limit: f32, steps: u32, pixel_noise: f32) -> vec3f {
    const LEAST_CLIMB = 1e-4;
    const LONGEST_MARCH_M = 9000.0;
    const FADE_FROM_M = 70000.0;
    const FARTHEST_M = 110000.0;
    // Haze dims clouds by e over this distance.
    const HAZE_M = 50000.0;
    const LINING_GAIN = 2.2;
    const LINING_SHARPNESS = 14.0;
    const OPAQUE_THROUGHPUT = 0.08;
    const MAX_DENSITY = 0.1;
    const EXTINCTION_PER_M = 0.45;
    // A cloud's rising head has a sharp edge, and its skirts fray.
    const FRAYED_FIRMNESS = 0.12;
    const FIRM_UP = vec2(0.2, 0.55);
    const FIRM_DENSITY = vec2(0.01, 0.09);
    const SHORTEST_STRIDE_M = 35.0;
    const CLEAR_M_PER_DENSITY = 2600.0;
    // A stride is at least this share of what would reach the end in the steps that are left.
    const HASTE = 0.45;

    let climb = direction.y + CLOUD_SINK * ramp(CLOUD_BASE_M, 0.0, frame.camera.y);
    let layer = vec2(CLOUD_BASE_M, CLOUD_BASE_M + CLOUD_DEPTH_M) - frame.camera.y;
    let ends = layer / select(climb, LEAST_CLIMB, abs(climb) < LEAST_CLIMB);
    let near = max(min(ends.x, ends.y), 0.0);
    let far = min(min(max(ends.x, ends.y), limit), near + LONGEST_MARCH_M);
    if far <= near || near > FARTHEST_M {
        return behind;
    }
    let longest_m = (far - near) / f32(steps);
    let silver_lining = 1.0 + LINING_GAIN * pow(saturate(dot(direction, frame.light)), LINING_SHARPNESS);
    var light = vec3(0.0);
    var throughput = 1.0;
    var stride = longest_m * 0.5;
    var distance = near + stride * cloud_step_offset(steps, pixel_noise);
    // Strides shorten as a cloud comes near, so that its edge is found sharply.
    for (var step = 0u; step < steps * 2u && throughput > OPAQUE_THROUGHPUT && distance < far; step++) {
        let up = (frame.camera.y + climb * distance - CLOUD_BASE_M) / CLOUD_DEPTH_M;
        let uv = cloud_uv(direction.xz * distance);
        let density = cloud_density(uv, up);
        if density > 0.0 {
            let firmness = mix(FRAYED_FIRMNESS, 1.0, max(ramp_over(FIRM_UP, up), ramp_over(FIRM_DENSITY, density)));
            let passed = exp(-min(density, MAX_DENSITY) * stride * EXTINCTION_PER_M * firmness);
            light += cloud_light(uv, up, density, silver_lining) * throughput * (1.0 - passed);
            throughput *= passed;
        }
        let to_finish_m = (far - distance) / f32(steps * 2u - step);
        let shortest_m = max(SHORTEST_STRIDE_M, to_finish_m * HASTE);
        let jitter = 0.6 + 0.8 * cloud_step_offset(steps, fract(pixel_noise * 3.0 + f32(step) * 0.618));
        stride = max(min(-density * CLEAR_M_PER_DENSITY, longest_m * 1.5), shortest_m) * jitter;
        distance += stride;
    }
    // What is nearly opaque counts as wholly so, or the sun would show through.
    let left = saturate((throughput - OPAQUE_THROUGHPUT) / (1.0 - OPAQUE_THROUGHPUT));
    light *= (1.0 - left) / max(1.0 - throughput, 1e-4);
    return mix(behind, behind * left + light, exp(-near / HAZE_M) * ramp(FARTHEST_M, FADE_FROM_M, near));
}

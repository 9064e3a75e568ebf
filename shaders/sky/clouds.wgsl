// Part of lighting: ray-marched volumetric clouds.
//
// Source: our own.
// Cost: per pixel, up to `STEPS` steps, of 2 reads of noise in clear air and up to 8 inside a cloud.
// Gaps: there is one layer of cloud, shaded by one sample toward the light.
// Imports and shared constants: `src/render/sky/shaders.rs`.

const CLOUD_BASE_M = 2900.0;
const CLOUD_DEPTH_M = 1100.0;
// Far clouds sink toward the horizon by this slope, as on a round planet.
const CLOUD_SINK = 0.03;

fn cloud_uv(at: vec2f) -> vec2f {
    const REPEAT_M = 23000.0;
    return (at + frame.camera.xz - DOWNWIND * frame.drift_m) / REPEAT_M;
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
    return noise_at(uv).r - sun_gap + banks - CLEAR_THRESHOLD + weather;
}

// Clouds have flat bases, and heap up where they are thickest. `up` runs from 0 to 1 through their layer.
fn cloud_density(uv: vec2f, up: f32) -> f32 {
    const TOP_TAPER = 0.2;
    const BASE_TAPER = 0.1;
    const BASE_ROUNDING_UP = vec2(0.1, 0.0);
    // This far outside a cloud, detail is not worth reading.
    const DETAIL_REACH = -0.07;
    const DETAIL_SLICES = 7.0;
    const DETAIL_FREQUENCY = 3.1;
    const SLICE_OFFSET = vec2(0.37, 0.61);
    const FRACTAL_WEIGHT = 0.24;
    const BILLOW_MIDDLE = 0.6;
    const BILLOW_WEIGHT = 0.045;

    let shape = cloud_coverage(uv) - TOP_TAPER * up * up - BASE_TAPER * ramp_over(BASE_ROUNDING_UP, up);
    if shape < DETAIL_REACH {
        return shape;
    }
    // Slices of noise, blended with height, make noise in three dimensions.
    let slice = up * DETAIL_SLICES;
    let lower = uv * DETAIL_FREQUENCY + floor(slice) * SLICE_OFFSET;
    let detail = mix(noise_at(lower), noise_at(lower + SLICE_OFFSET), ramp(0.0, 1.0, fract(slice)));
    return shape + (detail.g - 0.5) * FRACTAL_WEIGHT + (detail.b - BILLOW_MIDDLE) * BILLOW_WEIGHT;
}

// The light at a point inside a cloud.
fn cloud_light(uv: vec2f, up: f32, density: f32, silver_lining: f32) -> vec3f {
    // One step toward the light, across the map and up through the layer.
    const LIGHT_STEP_UV = 0.011;
    const LIGHT_STEP_UP = 0.23;
    // Extinction by the density there, and by the density here.
    const SHADOW_EXTINCTION = 14.0;
    const OWN_EXTINCTION = 2.0;
    const AMBIENT_AT_BASE = 0.75;
    const MORE_AT_TOP = 0.6;
    const MORE_AT_EDGE = 0.55;
    const EDGE_FALLOFF = 5.0;
    const SINGLE_SCATTERING = 0.8;
    const MULTIPLE_SCATTERING = 0.13;

    let toward_light = max(cloud_density(uv + frame.light.xz * LIGHT_STEP_UV, up + frame.light.y * LIGHT_STEP_UP), 0.0);
    let sunlit = exp(-toward_light * SHADOW_EXTINCTION - density * OWN_EXTINCTION);
    let ambient_share = AMBIENT_AT_BASE + MORE_AT_TOP * up + MORE_AT_EDGE * exp(-density * EDGE_FALLOFF);
    let direct_share = sunlit * silver_lining * SINGLE_SCATTERING + MULTIPLE_SCATTERING * (1.0 - frame.cloud);
    return daylight.ambient * ambient_share + daylight.aloft * direct_share;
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
    const OPAQUE_THROUGHPUT = 0.03;
    const MAX_DENSITY = 0.1;
    const EXTINCTION_PER_M = 0.07;

    let climb = direction.y + CLOUD_SINK * ramp(CLOUD_BASE_M, 0.0, frame.camera.y);
    let layer = vec2(CLOUD_BASE_M, CLOUD_BASE_M + CLOUD_DEPTH_M) - frame.camera.y;
    let ends = layer / select(climb, LEAST_CLIMB, abs(climb) < LEAST_CLIMB);
    let near = max(min(ends.x, ends.y), 0.0);
    let far = min(min(max(ends.x, ends.y), limit), near + LONGEST_MARCH_M);
    if far <= near || near > FARTHEST_M {
        return behind;
    }
    let stride = (far - near) / f32(steps);
    let silver_lining = 1.0 + LINING_GAIN * pow(saturate(dot(direction, frame.light)), LINING_SHARPNESS);
    var light = vec3(0.0);
    var throughput = 1.0;
    for (var step = 0u; step < steps && throughput > OPAQUE_THROUGHPUT; step++) {
        let distance = near + (f32(step) + cloud_step_offset(steps, pixel_noise)) * stride;
        let up = (frame.camera.y + climb * distance - CLOUD_BASE_M) / CLOUD_DEPTH_M;
        let uv = cloud_uv(direction.xz * distance);
        let density = cloud_density(uv, up);
        if density > 0.0 {
            let passed = exp(-min(density, MAX_DENSITY) * stride * EXTINCTION_PER_M);
            light += cloud_light(uv, up, density, silver_lining) * throughput * (1.0 - passed);
            throughput *= passed;
        }
    }
    return mix(behind, behind * throughput + light, exp(-near / HAZE_M) * ramp(FARTHEST_M, FADE_FROM_M, near));
}

// The sky as lighting sees it: sun, moon and stars, ray-marched volumetric clouds, aerial perspective, and
// exponential height fog.
//
// Source: the tables of the sky and of aerial perspective are Hillaire's (2020; see `sky.wgsl`). The rest is our own.
// Cost: per pixel, clouds take up to `STEPS` steps, of 2 reads of noise in clear air and up to 8 inside a cloud.
// Aerial perspective takes 3 reads, and fog 3.
// Gaps: there is one layer of cloud, shaded by one sample toward the light. The moon is always full, and the stars do
// not turn. Fog knows the valley's floor only at the two ends of a ray.

const CLOUD_BASE_M = 2900.0;
const CLOUD_DEPTH_M = 1100.0;
// Far clouds sink toward the horizon by this slope, as on a round planet.
const CLOUD_SINK = 0.03;

// Samples through the clouds, and along a reflection.
override STEPS = 12u;

@group(0) @binding(10) var sky: texture_2d<f32>;
@group(0) @binding(11) var<storage> daylight: Daylight;
@group(0) @binding(12) var aerial: texture_2d<f32>;
// The land's height, and the floor of the nearest valley.
@group(0) @binding(13) var relief: texture_2d<f32>;

fn sky_light(direction: vec3f) -> vec3f {
    return textureSampleLevel(sky, repeating, sky_uv(direction), 0.0).rgb;
}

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

fn moon_and_halo(direction: vec3f) -> vec3f {
    const COLOUR = vec3(0.1, 0.1, 0.095);
    const EDGE_COSINE = vec2(0.99982, 0.99986);
    // The face is noise: dark maria and brighter highlands.
    const FACE_FREQUENCY = 7.0;
    const HIGHLAND_NOISE = vec2(0.35, 0.6);
    const MARIA = 0.55;
    const MORE_ON_HIGHLANDS = 0.8;
    const HALO = 0.4;
    const HALO_SHARPNESS = 300.0;

    let highlands = ramp_over(HIGHLAND_NOISE, noise_at((direction - frame.moon).xz * FACE_FREQUENCY).r);
    let cosine = dot(direction, frame.moon);
    let disc = COLOUR * (MARIA + MORE_ON_HIGHLANDS * highlands) * ramp_over(EDGE_COSINE, cosine);
    return disc + MOONLIGHT * HALO * pow(saturate(cosine), HALO_SHARPNESS);
}

// From 0 to 1: a patchy band along a great circle.
fn milky_way(direction: vec3f) -> f32 {
    const POLE = vec3(0.6, 0.35, -0.72);
    const HALF_WIDTH = vec2(0.3, 0.0);
    const PATCH_FREQUENCY = 0.4;
    const PATCH_SHEAR = 0.2;
    const PATCH_NOISE = vec2(0.3, 0.75);

    let patches = noise_at(direction.xz * PATCH_FREQUENCY + direction.y * PATCH_SHEAR).g;
    return ramp_over(HALF_WIDTH, abs(dot(direction, POLE))) * ramp_over(PATCH_NOISE, patches);
}

// The sphere of the sky cuts through a grid of cells, and some of them hold a star.
fn stars(direction: vec3f) -> vec3f {
    const CELLS_PER_RADIUS = 190.0;
    // Keeps the cells' coordinates positive.
    const GRID_CENTRE = 256.0;
    // In cells.
    const MARGIN = 0.3;
    const SCATTER = 0.4;
    const RADIUS = vec2(0.38, 0.05);
    const EMPTY_SHARE = 0.95;
    const MORE_IN_GALAXY = 0.15;
    const BRIGHTEST = 0.07;
    const FAINTEST_SHARE = 0.03;
    const BRIGHT_RARITY = 6.0;
    const GALAXY_GLOW = 0.0007;
    const TINT = vec3(0.9, 0.95, 1.0);
    const RISE_RATE = 5.0;

    let galaxy = milky_way(direction);
    let in_grid = direction * CELLS_PER_RADIUS + GRID_CENTRE;
    let cell = vec3u(in_grid);
    let rolls = unpack4x8unorm(hash(cell.x + hash(cell.y + hash(cell.z))));
    let disc = ramp_over(RADIUS, length(fract(in_grid) - MARGIN - SCATTER * rolls.xyz));
    let has_star = rolls.w > EMPTY_SHARE - MORE_IN_GALAXY * galaxy;
    let star = BRIGHTEST * disc * (FAINTEST_SHARE + pow(rolls.x, BRIGHT_RARITY)) * f32(has_star);
    return TINT * (star + galaxy * GALAXY_GLOW) * saturate(direction.y * RISE_RATE);
}

// The sky behind the clouds.
fn sky_background(direction: vec3f) -> vec3f {
    const SUN_BRIGHTNESS = 40.0;
    const SUN_EDGE_COSINE = vec2(0.99991, 0.99996);
    const NIGHT_SUN_UP = 0.05;
    const HORIZON_UP = vec2(-0.005, 0.01);
    const SHOWING_COVER = vec2(0.9, 0.6);

    var bodies = daylight.aloft * SUN_BRIGHTNESS * ramp_over(SUN_EDGE_COSINE, dot(direction, frame.sun));
    // The direction keeps the branch from resting on uniforms alone.
    if max(frame.sun.y, -direction.y) < NIGHT_SUN_UP {
        bodies += moon_and_halo(direction) + stars(direction);
    }
    return sky_light(direction) + bodies * ramp_over(HORIZON_UP, direction.y) * ramp_over(SHOWING_COVER, frame.cloud);
}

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
    const SHARE_OF_CLOUD_DRIFT = 0.1;
    const BANK_NOISE = vec2(0.3, 0.7);
    const BETWEEN_BANKS = 0.3;
    const MORE_IN_BANKS = 1.4;
    const BANKS_SHOW_M = vec2(0.0, 1500.0);

    let field = noise_at((place - DOWNWIND * frame.drift_m * SHARE_OF_CLOUD_DRIFT) / REPEAT_M).r;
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

// Height fog in two layers: shallow mist in the valleys, and the weather's deeper fog.
fn through_mist(light: vec3f, at: vec3f, direction: vec3f) -> vec3f {
    // Each thins by e over this height above the valley's floor, and counts out to this distance.
    const MIST_HEIGHT_M = 48.0;
    const MIST_REACH_M = 9000.0;
    const FOG_HEIGHT_M = 420.0;
    const FOG_REACH_M = 30000.0;
    const MIST_PER_M = 0.0016;

    let distance = min(length(at), FOG_REACH_M);
    let end = frame.camera.xz + direction.xz * distance;
    let floors = vec2(valley_floor(frame.camera.xz), valley_floor(end));
    let heights = frame.camera.y + vec2(0.0, direction.y * distance) - floors;
    let mist_density = MIST_PER_M * frame.mist * mist_banks(end, distance);
    let mist = mist_density * mean_falloff(heights / MIST_HEIGHT_M) * min(distance, MIST_REACH_M);
    let fog = fog_density() * mean_falloff(heights / FOG_HEIGHT_M) * distance;
    return mix(mist_colour(direction), light, exp(-mist - fog));
}

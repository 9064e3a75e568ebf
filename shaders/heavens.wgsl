// The sky as lighting sees it: sun, moon, stars and clouds, and the air and mist before the land.

const CLOUD_BASE_M = 2900.0;
const CLOUD_DEPTH_M = 1100.0;
// Mist thins by e over this height above the valley's floor; fog over the second.
const MIST_M = 48.0;
const FOG_M = 420.0;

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
    return (at + frame.camera.xz - DOWNWIND * frame.drift_m) / 23000.0;
}

// Above 0 inside a cloud.
fn cloud_mass(uv: vec2f) -> f32 {
    let to_the_sun = uv - cloud_uv(frame.light.xz * (CLOUD_BASE_M + 300.0 - frame.camera.y) / max(frame.light.y, 0.3));
    return noise_at(uv).r - 0.3 * frame.sunny * ramp(0.075, 0.02, length(to_the_sun)) + (noise_at(uv * 0.23 + 0.4).g - 0.5) * 0.5 - 0.59 + frame.cloud * (0.21 + 0.25 * frame.cloud);
}

// Clouds have flat bases, and heap up where they are thickest. `up` runs from 0 to 1 through their layer.
fn cloud_density(uv: vec2f, up: f32) -> f32 {
    let heap = cloud_mass(uv) - 0.2 * up * up - 0.1 * ramp(0.1, 0.0, up);
    if heap < -0.07 {
        return heap;
    }
    // Slices of noise, blended with height, make noise in three dimensions.
    let slice = up * 7.0;
    let lower = uv * 3.1 + floor(slice) * vec2(0.37, 0.61);
    let billows = mix(noise_at(lower), noise_at(lower + vec2(0.37, 0.61)), ramp(0.0, 1.0, fract(slice)));
    return heap + (billows.g - 0.5) * 0.24 + (billows.b - 0.6) * 0.045;
}

// Lays the clouds that are nearer than `limit` over what is behind them.
fn clouded(behind: vec3f, direction: vec3f, limit: f32, steps: u32, noise: f32) -> vec3f {
    // Far clouds sink toward the horizon, as on a round planet.
    let climb = direction.y + 0.03 * ramp(CLOUD_BASE_M, 0.0, frame.camera.y);
    let ends = (vec2(CLOUD_BASE_M, CLOUD_BASE_M + CLOUD_DEPTH_M) - frame.camera.y) / select(climb, 1e-4, abs(climb) < 1e-4);
    let near = max(min(ends.x, ends.y), 0.0);
    let far = min(min(max(ends.x, ends.y), limit), near + 9000.0);
    if far <= near || near > 110000.0 {
        return behind;
    }
    let stride = (far - near) / f32(steps);
    let lining = 1.0 + 2.2 * pow(saturate(dot(direction, frame.light)), 14.0);
    var light = vec3(0.0);
    var through = 1.0;
    for (var step = 0u; step < steps && through > 0.03; step++) {
        // With few steps, a full dither would show as grain.
        let distance = near + (f32(step) + mix(0.4, noise, saturate(f32(steps) / 8.0 - 0.15))) * stride;
        let up = (frame.camera.y + climb * distance - CLOUD_BASE_M) / CLOUD_DEPTH_M;
        let uv = cloud_uv(direction.xz * distance);
        let density = cloud_density(uv, up);
        if density > 0.0 {
            let toward_sun = max(cloud_density(uv + frame.light.xz * 0.011, up + frame.light.y * 0.23), 0.0);
            let sunlit = exp(-toward_sun * 14.0 - density * 2.0);
            let lit = daylight.ambient * (0.75 + 0.6 * up + 0.55 * exp(-density * 5.0)) + daylight.aloft * (sunlit * lining * 0.8 + 0.13 * (1.0 - frame.cloud));
            let passed = exp(-min(density, 0.1) * stride * 0.07);
            light += lit * through * (1.0 - passed);
            through *= passed;
        }
    }
    return mix(behind, behind * through + light, exp(-near / 50000.0) * ramp(110000.0, 70000.0, near));
}

fn stars(direction: vec3f) -> vec3f {
    let face = 0.55 + 0.8 * ramp(0.35, 0.6, noise_at((direction - frame.moon).xz * 7.0).r);
    let toward_moon = dot(direction, frame.moon);
    let moon = vec3(0.1, 0.1, 0.095) * face * ramp(0.99982, 0.99986, toward_moon) + MOONLIGHT * 0.4 * pow(saturate(toward_moon), 300.0);
    let galaxy = ramp(0.3, 0.0, abs(dot(direction, vec3(0.6, 0.35, -0.72)))) * ramp(0.3, 0.75, noise_at(direction.xz * 0.4 + direction.y * 0.2).g);
    let cell = vec3u(direction * 190.0 + 256.0);
    let star = unpack4x8unorm(hash(cell.x + hash(cell.y + hash(cell.z))));
    let glint = ramp(0.38, 0.05, length(fract(direction * 190.0 + 256.0) - 0.3 - 0.4 * star.xyz));
    let points = 0.07 * glint * (0.03 + pow(star.x, 6.0)) * f32(star.w > 0.95 - 0.15 * galaxy);
    return moon + vec3(0.9, 0.95, 1.0) * (points + galaxy * 0.0007) * saturate(direction.y * 5.0);
}

// The sky behind the clouds.
fn heavens(direction: vec3f) -> vec3f {
    var light = daylight.aloft * 40.0 * ramp(0.99991, 0.99996, dot(direction, frame.sun));
    if max(frame.sun.y, -direction.y) < 0.05 {
        light += stars(direction);
    }
    return sky_light(direction) + light * ramp(-0.005, 0.01, direction.y) * ramp(0.9, 0.6, frame.cloud);
}

fn through_air(light: vec3f, at: vec3f, direction: vec3f, uv: vec2f) -> vec3f {
    let altitude = max(frame.camera.y + at.y * 0.5, 0.0);
    let passed = exp(-(RAYLEIGH * exp(-altitude / RAYLEIGH_M) + MIE * exp(-altitude / MIE_M)) * length(at) * HAZE * mix(0.4, 1.0, ramp(0.0, 6000.0, length(at))));
    let slice = clamp(sqrt(length(at) / AERIAL_M) * AERIAL_SLICES - 1.0, 0.0, AERIAL_SLICES - 1.001);
    let cell = (uv * (AERIAL_CELLS - 1.0) + 0.5) / AERIAL_CELLS;
    let nearer = vec2((cell.x + floor(slice)) / AERIAL_SLICES, cell.y);
    let glow = mix(textureSampleLevel(aerial, clamped, nearer, 0.0).rgb, textureSampleLevel(aerial, clamped, nearer + vec2(1.0 / AERIAL_SLICES, 0.0), 0.0).rgb, fract(slice));
    // The farthest air blends into the horizon, and under cloud all of it does.
    let horizon = max(ramp(0.6, 0.05, passed.g), ramp(0.2, 0.95, frame.cloud));
    return light * passed + mix(glow, sky_light(direction), horizon) * (1.0 - passed);
}

// The mean of a density that falls off as exp(-h), between two values of h.
fn mean_falloff(heights: vec2f) -> f32 {
    let ends = exp(-max(heights, vec2(0.0)));
    let climb = max(heights.y, 0.0) - max(heights.x, 0.0);
    return select((ends.x - ends.y) / climb, ends.x, abs(climb) < 0.01);
}

fn through_mist(light: vec3f, at: vec3f, direction: vec3f) -> vec3f {
    let distance = min(length(at), 30000.0);
    let ends = mat2x2(frame.camera.xz, frame.camera.xz + direction.xz * distance);
    let floors = vec2(textureSampleLevel(relief, clamped, ends[0] / WORLD_M, 0.0).g, textureSampleLevel(relief, clamped, ends[1] / WORLD_M, 0.0).g);
    let heights = frame.camera.y + vec2(0.0, direction.y * distance) - floors;
    let banks = 0.3 + 1.4 * ramp(0.3, 0.7, noise_at((ends[1] - DOWNWIND * frame.drift_m * 0.1) / 9000.0).r);
    let mist = 0.0016 * frame.mist * mix(1.0, banks, ramp(0.0, 1500.0, distance)) * mean_falloff(heights / MIST_M) * min(distance, 9000.0);
    let passed = exp(-mist - fog_density() * mean_falloff(heights / FOG_M) * distance);
    let sunward = 0.3 + 0.55 * pow(saturate(dot(direction, frame.light) * 0.5 + 0.5), 8.0);
    return mix(daylight.ambient * 1.1 + daylight.direct * sunward * ramp(0.9, 0.1, max(frame.cloud, frame.fog)), light, passed);
}

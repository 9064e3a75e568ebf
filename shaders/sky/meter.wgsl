// The frame's daylight, and auto-exposure. One invocation takes one sample of the sky and of the last frame.
//
// Source: our own.
// Cost: one workgroup, of two reads an invocation.
// Gaps: it meters the last frame, so a cut takes three frames to find its exposure.
// Imports and shared constants: `src/render/sky/shaders.rs`.

// The meter's samples lie on a square grid, and are one workgroup.
const METER_SIDE = 16u;
const METER_SAMPLES = METER_SIDE * METER_SIDE;
// The frames in which the exposure jumps straight to what the meter wants.
const SNAP_EXPOSURE_FRAMES = 3u;

@group(1) @binding(0) var sky: texture_2d<f32>;
@group(1) @binding(1) var<storage, read_write> daylight: Daylight;
@group(1) @binding(2) var lit: texture_2d<f32>;

// What reaches the ground from the sun or the moon.
fn direct_light() -> vec3f {
    const MOON_TAKES_OVER_SUN_UP = vec2(-0.03, -0.12);
    const GROUND_M = 300.0;
    // The light is taken to be this much higher, so that it still has some strength as it sets.
    const LIFT = 0.015;
    // A power above 1 deepens the colour of a low sun, and the gain makes up for it under a high one.
    const REDDENING = 1.25;
    const GAIN = 1.08;
    const RISING_UP = vec2(-0.03, 0.01);

    let by_day = all(frame.light == frame.sun);
    let source = select(MOONLIGHT * ramp_over(MOON_TAKES_OVER_SUN_UP, frame.sun.y), vec3(1.0), by_day);
    let passed = pow(transmittance(GROUND_M, frame.light.y + LIFT), vec3(REDDENING));
    return source * passed * GAIN * ramp_over(RISING_UP, frame.light.y);
}

// What reaches clouds, where the sun sets later. It is taken to be `lift` higher.
fn light_aloft(lift: f32) -> vec3f {
    const HEIGHT_M = 900.0;
    const MOONRISE_RATE = 4.0;
    // A power above 1 deepens the colour of a low sun, and the gain keeps the clouds from burning out.
    const REDDENING = 1.25;
    const LOW_SUN_GAIN = vec3(0.95, 0.85, 0.95);
    const LOW_SUN_UP = vec2(0.2, 0.0);

    let sunlight = pow(transmittance(HEIGHT_M, frame.sun.y + lift), vec3(REDDENING));
    let gain = mix(vec3(1.05), LOW_SUN_GAIN, ramp_over(LOW_SUN_UP, frame.sun.y));
    return sunlight * gain + MOONLIGHT * saturate(frame.moon.y * MOONRISE_RATE);
}

// The exposure for this frame. `metered` is the last frame's luminance, as it was exposed.
fn adapted_exposure(metered: f32, ambient: vec3f) -> f32 {
    // The first frame has nothing to meter, so it guesses from the light on dark, level ground.
    const GUESSED_ALBEDO = 0.1;
    const GUESSED_LEAST_UP = 0.1;
    // A scene of this luminance gets this exposure.
    const KEY_LUMINANCE = 0.1;
    const KEY_EXPOSURE = 2.0;
    // The eye adapts only part of the way, so that shade and night still look darker.
    const ADAPTATION = 0.66;
    // As a photographer would, it lets snow be white on a dull day, and keeps the colour in wet woods.
    const SNOW_GAIN = 1.45;
    const RAIN_GAIN = 1.3;
    const MAX_EXPOSURE = 170.0;
    const ADAPTING_S = 0.8;
    // While the world stands still.
    const RATE_PER_FRAME = 0.1;

    let on_ground = daylight.direct * max(frame.light.y, GUESSED_LEAST_UP) * (1.0 - frame.cloud) + ambient;
    let is_first = frame.index == 0u;
    let luminance = select(metered / daylight.exposure, dot(on_ground, LUMA) * GUESSED_ALBEDO, is_first);
    let dull_gain = mix(mix(1.0, RAIN_GAIN, frame.soaked), SNOW_GAIN, lying_snow(vec3(0.0)));
    let key = KEY_EXPOSURE * mix(1.0, dull_gain, frame.cloud);
    let wanted = min(key * pow(KEY_LUMINANCE / max(luminance, 1e-6), ADAPTATION), MAX_EXPOSURE);
    let easing = select(RATE_PER_FRAME, 1.0 - exp(-frame.elapsed_s / ADAPTING_S), frame.elapsed_s > 0.0);
    let rate = select(easing, 1.0, frame.index < SNAP_EXPOSURE_FRAMES);
    return select(mix(daylight.exposure, wanted, rate), wanted, is_first);
}

// The sky's light, and the root of the last frame's luminance.
var<workgroup> samples: array<vec4f, METER_SAMPLES>;

@compute @workgroup_size(METER_SIDE, METER_SIDE)
fn meter(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
    // The part of the screen that is metered leaves out more of the top, which is mostly sky.
    const WINDOW_SIZE = vec2(0.9, 0.85);
    const WINDOW_CORNER = vec2(0.05, 0.13);
    const MAX_METERED = 2.0;
    // Short of the table's edge, since its sampler repeats.
    const TOP_SKY_ROW = 0.98;
    // At dawn and dusk the clouds are brighter than the sky, and light the land with their colour.
    const CLOUD_GLOW = 0.09;
    const LOW_SUN_UP = vec2(0.25, 0.05);
    const CLOUD_SUN_LIFT = 0.035;
    const CIRRUS_SUN_LIFT = 0.075;
    // A specimen's fixed light.
    const STUDIO_DIRECT = vec3(1.0, 0.94, 0.82);
    const STUDIO_AMBIENT = vec3(0.33, 0.37, 0.43);
    const STUDIO_EXPOSURE = 1.5;

    let uv = (vec2f(id.xy) + 0.5) / f32(METER_SIDE);
    let seen = dot(textureSampleLevel(lit, clamped, uv * WINDOW_SIZE + WINDOW_CORNER, 0.0).rgb, LUMA);
    // One root weights the samples by the cosine, and the other finds the table's row.
    let from_sky = textureSampleLevel(sky, repeating, vec2(uv.x, sqrt(sqrt(uv.y)) * TOP_SKY_ROW), 0.0).rgb;
    samples[index] = vec4(from_sky, sqrt(min(seen, MAX_METERED)));
    // A parallel reduction leaves the sum in the first sample.
    for (var half = METER_SAMPLES / 2u; half > 0u; half /= 2u) {
        workgroupBarrier();
        if index < half {
            samples[index] += samples[index + half];
        }
    }
    if index > 0u {
        return;
    }
    let mean = samples[0] / f32(METER_SAMPLES);
    daylight.direct = direct_light();
    daylight.aloft = light_aloft(CLOUD_SUN_LIFT);
    daylight.highest = light_aloft(CIRRUS_SUN_LIFT);
    let glow = daylight.aloft * CLOUD_GLOW * ramp_over(LOW_SUN_UP, frame.sun.y) * (1.0 - frame.cloud);
    daylight.ambient = mean.rgb + glow;
    daylight.exposure = adapted_exposure(mean.a * mean.a, mean.rgb);
    // `index` is 0 here. It keeps the branch from resting on uniforms alone.
    if frame.specimen_m > f32(index) {
        daylight = Daylight(STUDIO_DIRECT, STUDIO_EXPOSURE, STUDIO_AMBIENT, vec3(0.0), vec3(0.0));
    }
}

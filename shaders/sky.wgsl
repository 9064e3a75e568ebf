// `scatter_light`: one invocation marches one direction of the sky table.
// `meter`: one invocation takes one sample of the sky and of the last frame, for ambient light and exposure.
// `mountain_shadows`: one invocation finds how high the land's shadow stands over one place.

const PLANET_M = 6.36e6;
const AIR_M = 7e4;
const OZONE = vec3(0.65e-6, 1.88e-6, 0.085e-6) * 1.9;
const STEPS = 14;
// Light that has been scattered more than once, as a share of the light in the air.
const RESCATTERED = 0.11;

@group(0) @binding(20) var new_sky: texture_storage_2d<rgba16float, write>;
@group(0) @binding(21) var sky: texture_2d<f32>;
@group(0) @binding(22) var<storage, read_write> daylight: Daylight;
@group(0) @binding(23) var lit: texture_2d<f32>;
@group(0) @binding(24) var relief: texture_2d<f32>;
@group(0) @binding(25) var new_mountain_shadow: texture_storage_2d<rgba16float, write>;

// The depth of air from a height to space, in metres at sea level's density: Chapman's function,
// as Schüler (2012) approximates it.
fn air_depth(height: f32, up: f32, scale: f32) -> f32 {
    let x = (PLANET_M + height) / scale;
    let grazing = sqrt(0.5 * PI * x);
    let here = exp(-height / scale) * grazing / ((grazing - 1.0) * abs(up) + 1.0);
    let lowest = x * sqrt(saturate(1.0 - up * up));
    return scale * select(2.0 * grazing * exp(min(PLANET_M / scale - lowest, 20.0)) - here, here, up >= 0.0);
}

fn transmittance(height: f32, up: f32) -> vec3f {
    return exp(-(RAYLEIGH + OZONE) * air_depth(height, up, RAYLEIGH_M) - MIE * 1.1 * air_depth(height, up, MIE_M));
}

fn scattered(direction: vec3f, light: vec3f) -> vec3f {
    let start = vec3(0.0, PLANET_M + max(frame.camera.y, 0.0) + 100.0, 0.0);
    let rise = start.y * direction.y;
    let far = sqrt(rise * rise + (PLANET_M + AIR_M - start.y) * (PLANET_M + AIR_M + start.y)) - rise;
    let facing = dot(direction, light);
    let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + facing * facing);
    let mie_phase = (1.0 - 0.55) / (4.0 * PI * pow(1.55 - 1.483 * facing, 1.5));
    var through = vec3(1.0);
    var sum = vec3(0.0);
    for (var step = 0; step < STEPS; step++) {
        let span = pow(vec2(f32(step), f32(step + 1)) / f32(STEPS) + 1e-6, vec2(2.5)) * far;
        let at = start + direction * (span.x + span.y) * 0.5;
        let height = length(at) - PLANET_M;
        let up = dot(at, light) / (height + PLANET_M);
        let rayleigh = RAYLEIGH * exp(-height / RAYLEIGH_M);
        let mie = MIE * exp(-height / MIE_M);
        let extinction = rayleigh * (1.0 + OZONE / RAYLEIGH) + mie * 1.1;
        let diffuse = transmittance(height + 9000.0, up + 0.045) * RESCATTERED * vec3(0.5, 0.72, 1.0) * mix(0.2, 1.0, saturate(up * 2.0));
        let source = transmittance(height, up) * (rayleigh * rayleigh_phase + mie * mie_phase) + diffuse * (rayleigh + mie);
        let passed = exp(-extinction * (span.y - span.x));
        sum += through * source * (1.0 - passed) / extinction;
        through *= passed;
    }
    return sum * PI * 1.5;
}

@compute @workgroup_size(8, 8)
fn scatter_light(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(new_sky));
    let up = uv.y * uv.y;
    let direction = vec3(cos(uv.x * TAU), 0.0, sin(uv.x * TAU)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
    var light = scattered(direction, frame.sun) + vec3(0.0002, 0.0003, 0.0006);
    if frame.sun.y < 0.1 {
        light += scattered(direction, frame.moon) * MOONLIGHT;
    }
    textureStore(new_sky, id.xy, vec4(light, 1.0));
}

var<workgroup> samples: array<vec4f, 256>;

@compute @workgroup_size(16, 16)
fn meter(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
    let uv = (vec2f(id.xy) + 0.5) / 16.0;
    let seen = dot(textureSampleLevel(lit, clamped, uv * vec2(0.9, 0.85) + vec2(0.05, 0.13), 0.0).rgb, LUMA);
    samples[index] = vec4(textureSampleLevel(sky, repeating, vec2(uv.x, sqrt(sqrt(uv.y)) * 0.98), 0.0).rgb, sqrt(min(seen, 2.0)));
    for (var half = 128u; half > 0u; half /= 2u) {
        workgroupBarrier();
        if index < half {
            samples[index] += samples[index + half];
        }
    }
    if index > 0u {
        return;
    }
    let mean = samples[0] / 256.0;
    let by_day = all(frame.light == frame.sun);
    let source = select(MOONLIGHT * ramp(-0.03, -0.12, frame.sun.y), vec3(1.0), by_day);
    daylight.direct = source * transmittance(600.0, frame.light.y + 0.012) * ramp(-0.03, 0.01, frame.light.y);
    daylight.aloft = transmittance(3500.0, frame.sun.y + 0.02) + MOONLIGHT * saturate(frame.moon.y * 4.0);
    daylight.ambient = mean.rgb;

    // The eye adapts only part of the way, so that shade and night still look darker.
    let guess = dot(daylight.direct * max(frame.light.y, 0.1) + mean.rgb, LUMA) * 0.1;
    let fresh = frame.index == 0u;
    let brightness = select(mean.a * mean.a / daylight.exposure, guess, fresh);
    let wanted = min(2.0 * pow(0.1 / max(brightness, 1e-6), 0.66), 60.0);
    daylight.exposure = select(mix(daylight.exposure, wanted, select(0.04, 1.0, frame.index < 3u)), wanted, fresh);
    if frame.specimen_m > 0.0 {
        daylight = Daylight(vec3(1.0, 0.94, 0.82), 1.5, vec3(0.33, 0.37, 0.43), vec3(0.0));
    }
}

@compute @workgroup_size(8, 8)
fn mountain_shadows(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    // A dispatch of fewer rows renews one band, a different one each frame.
    let texel = vec2(id.x, (id.y + frame.index * groups.y * 8u) % MOUNTAIN_SIDE);
    let uv = (vec2f(texel) + 0.5) / f32(MOUNTAIN_SIDE);
    let flat = max(length(frame.light.xz), 1e-3);
    var top = -500.0;
    var distance = 200.0;
    for (var step = 0; step < 28; step++) {
        let ground = textureSampleLevel(relief, clamped, uv + frame.light.xz / flat * distance / WORLD_M, 0.0).r;
        top = max(top, ground - distance * frame.light.y / flat);
        distance = distance * 1.13 + 50.0;
    }
    textureStore(new_mountain_shadow, texel, vec4(top));
}

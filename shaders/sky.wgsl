// `rescatter_light`: one invocation finds the light scattered more than once, for one altitude and sun.
// `aerial_light`: one invocation marches one cell of the screen through the air before the land.
// `scatter_light`: one invocation marches one direction of the sky table.
// `meter`: one invocation takes one sample of the sky and of the last frame, for ambient light and exposure.
// `mountain_shadows`: one invocation finds how high the land's shadow stands over one place.

const PLANET_M = 6.36e6;
const AIR_M = 7e4;
const OZONE = vec3(0.65e-6, 1.88e-6, 0.085e-6) * 1.9;
const STEPS = 14;
const RAYS = 24.0;
const GROUND_ALBEDO = 0.2;
// From radiance to our unit of light, and half as much again: that lifts the shade, as a painter would.
const SKY_GAIN = PI * 1.5;

@group(0) @binding(20) var new_sky: texture_storage_2d<rgba16float, write>;
@group(0) @binding(21) var sky: texture_2d<f32>;
@group(0) @binding(22) var<storage, read_write> daylight: Daylight;
@group(0) @binding(23) var lit: texture_2d<f32>;
@group(0) @binding(24) var relief: texture_2d<f32>;
@group(0) @binding(25) var new_mountain_shadow: texture_storage_2d<rgba16float, write>;
@group(0) @binding(26) var new_rescattered: texture_storage_2d<rgba16float, write>;
@group(0) @binding(27) var rescattered: texture_2d<f32>;
@group(0) @binding(28) var new_aerial: texture_storage_2d<rgba16float, write>;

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

struct Air {
    rayleigh: vec3f,
    mie: f32,
    extinction: vec3f,
}

fn air_at(height: f32) -> Air {
    let rayleigh = RAYLEIGH * exp(-height / RAYLEIGH_M);
    let mie = MIE * exp(-height / MIE_M);
    return Air(rayleigh, mie, rayleigh * (1.0 + OZONE / RAYLEIGH) + mie * 1.1);
}

// How far it is from `start` to space, or to the ground.
fn way_out(start: vec3f, direction: vec3f) -> f32 {
    let rise = start.y * direction.y;
    let to_ground = rise * rise - (start.y - PLANET_M) * (start.y + PLANET_M);
    let to_space = sqrt(rise * rise + (PLANET_M + AIR_M - start.y) * (PLANET_M + AIR_M + start.y)) - rise;
    return select(to_space, -rise - sqrt(max(to_ground, 0.0)), rise < 0.0 && to_ground > 0.0);
}

fn span_of(step: i32) -> vec2f {
    return pow(vec2(f32(step), f32(step + 1)) / f32(STEPS) + 1e-6, vec2(2.5));
}

// Light that has been scattered twice is gathered from all round. Each higher order is a fixed share
// of the last, so they sum as a geometric series.
@compute @workgroup_size(8, 8)
fn rescatter_light(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(new_rescattered));
    let sun_up = (uv.x * 2.0 - 1.0) * abs(uv.x * 2.0 - 1.0);
    let light = vec3(sqrt(1.0 - sun_up * sun_up), sun_up, 0.0);
    let start = vec3(0.0, PLANET_M + 10.0 + uv.y * uv.y * AIR_M * 0.99, 0.0);
    var second = vec3(0.0);
    var share = vec3(0.0);
    for (var ray = 0.5; ray < RAYS; ray += 1.0) {
        let up = ray / RAYS * 2.0 - 1.0;
        let direction = vec3(cos(ray * 2.4), 0.0, sin(ray * 2.4)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
        let far = way_out(start, direction);
        var through = vec3(1.0);
        for (var step = 0; step < STEPS; step++) {
            let span = span_of(step) * far;
            let at = start + direction * (span.x + span.y) * 0.5;
            let height = max(length(at) - PLANET_M, 0.0);
            let air = air_at(height);
            let passed = exp(-air.extinction * (span.y - span.x));
            let caught = through * (air.rayleigh + air.mie) * (1.0 - passed) / air.extinction;
            second += caught * transmittance(height, dot(normalize(at), light)) / (4.0 * PI);
            share += caught;
            through *= passed;
        }
        second += through * GROUND_ALBEDO / PI * transmittance(0.0, sun_up) * saturate(sun_up) * f32(length(start + direction * far) < PLANET_M + 1000.0);
    }
    textureStore(new_rescattered, id.xy, vec4(second / (RAYS - share), 1.0));
}

// What the air at `at` sends toward the eye, per metre.
fn air_glow(at: vec3f, air: Air, direction: vec3f, light: vec3f) -> vec3f {
    let height = max(length(at) - PLANET_M, 0.0);
    let up = dot(normalize(at), light);
    let facing = dot(direction, light);
    let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + facing * facing);
    let mie_phase = (1.0 - 0.55) / (4.0 * PI * pow(1.55 - 1.483 * facing, 1.5));
    let diffuse = textureSampleLevel(rescattered, clamped, vec2(sign(up) * sqrt(abs(up)) * 0.5 + 0.5, sqrt(height / AIR_M)), 0.0).rgb;
    return (transmittance(height, up) * (air.rayleigh * rayleigh_phase + air.mie * mie_phase) + diffuse * (air.rayleigh + air.mie)) * SKY_GAIN;
}

// The light that a stretch of air adds, and the share that it passes on.
fn stretch(direction: vec3f, span: vec2f, thickness: f32) -> mat2x3f {
    let at = vec3(0.0, PLANET_M + max(frame.camera.y, 0.0) + 100.0, 0.0) + direction * (span.x + span.y) * 0.5;
    let air = air_at(max(length(at) - PLANET_M, 0.0));
    let glow = air_glow(at, air, direction, frame.sun) + air_glow(at, air, direction, frame.moon) * MOONLIGHT * f32(frame.sun.y < 0.1);
    let passed = exp(-air.extinction * (span.y - span.x) * thickness);
    return mat2x3(glow * (1.0 - passed) / air.extinction, passed);
}

@compute @workgroup_size(8, 8)
fn scatter_light(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(new_sky));
    let up = uv.y * uv.y;
    let direction = vec3(cos(uv.x * TAU), 0.0, sin(uv.x * TAU)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
    let far = way_out(vec3(0.0, PLANET_M + max(frame.camera.y, 0.0) + 100.0, 0.0), direction);
    var light = vec3(0.0002, 0.0003, 0.0006);
    var through = vec3(1.0);
    for (var step = 0; step < STEPS; step++) {
        let air = stretch(direction, span_of(step) * far, 1.0);
        light += through * air[0];
        through *= air[1];
    }
    // Under a sheet of cloud, the sky is grey and brightest overhead.
    let above = dot(transmittance(3500.0, frame.sun.y + 0.06), LUMA) * (0.08 + saturate(frame.sun.y)) + MOONLIGHT * 0.9;
    let grey = above * vec3(0.92, 0.97, 1.06) * (0.4 - 0.16 * frame.rain) * (0.85 + 0.3 * up);
    textureStore(new_sky, id.xy, vec4(mix(light, grey, ramp(0.2, 0.95, max(frame.cloud, frame.fog))), 1.0));
}

@compute @workgroup_size(8, 8)
fn aerial_light(@builtin(global_invocation_id) id: vec3u) {
    let direction = normalize((frame.world_from_clip * vec4((vec2f(id.xy) / (AERIAL_CELLS - 1.0) - 0.5) * vec2(2.0, -2.0), 0.0, 1.0)).xyz);
    // Each slice holds the colour that the air before it would have if it were opaque.
    var light = vec3(0.0);
    var through = vec3(1.0);
    for (var slice = 0.0; slice < AERIAL_SLICES; slice += 1.0) {
        let ends = vec2(slice, slice + 1.0) / AERIAL_SLICES;
        let air = stretch(direction, ends * ends * AERIAL_M, HAZE);
        light += through * air[0];
        through *= air[1];
        textureStore(new_aerial, id.xy + vec2(u32(slice * AERIAL_CELLS.x), 0u), vec4(light / max(1.0 - through, vec3(1e-6)), 1.0));
    }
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
    daylight.direct = source * pow(transmittance(300.0, frame.light.y + 0.015), vec3(1.25)) * 1.08 * ramp(-0.03, 0.01, frame.light.y);
    daylight.aloft = transmittance(900.0, frame.sun.y + 0.035) + MOONLIGHT * saturate(frame.moon.y * 4.0);
    daylight.ambient = mean.rgb;

    // The eye adapts only part of the way, so that shade and night still look darker.
    let guess = dot(daylight.direct * max(frame.light.y, 0.1) * (1.0 - frame.cloud) + mean.rgb, LUMA) * 0.1;
    let fresh = frame.index == 0u;
    let brightness = select(mean.a * mean.a / daylight.exposure, guess, fresh);
    let wanted = min(2.0 * pow(0.1 / max(brightness, 1e-6), 0.66), 170.0);
    daylight.exposure = select(mix(daylight.exposure, wanted, select(0.04, 1.0, frame.index < 3u)), wanted, fresh);
    if frame.specimen_m > f32(index) {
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

// The atmosphere's look-up tables.
// `rescatter_light`: one invocation finds the multiple scattering for one altitude and sun.
// `scatter_light`: one invocation marches one direction of the sky-view table.
// `aerial_light`: one invocation marches one cell of the screen, for the table of aerial perspective.
//
// Source: Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique", with transmittance
// from a formula and not a table. The overcast sky is our own.
// Cost: it grows with the tables and not with the screen. A texel of the sky takes `SCATTERING_STEPS` and a cell takes
// `AERIAL_SLICES`, with two reads a step. Multiple scattering takes `SCATTERING_RAYS` times as many steps, but only in
// the first frame.
// Gaps: mountains and clouds cast no shadows into the air.
// Imports and shared constants: `src/render/sky/shaders.rs`.

const ATMOSPHERE_M = 7e4;
const SCATTERING_STEPS = 14;
const SCATTERING_RAYS = 24.0;
const GROUND_ALBEDO = 0.2;
// From radiance to our unit of light, and half as much again: that lifts the shade, as a painter would.
const SKY_GAIN = PI * 1.5;

@group(1) @binding(0) var new_rescattered: texture_storage_2d<rgba16float, write>;
@group(1) @binding(1) var rescattered: texture_2d<f32>;
@group(1) @binding(2) var new_sky: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var new_aerial: texture_storage_2d<rgba16float, write>;

// Scattering and extinction, per metre.
struct Medium {
    rayleigh: vec3f,
    mie: f32,
    extinction: vec3f,
}

fn medium_at(height: f32) -> Medium {
    let rayleigh = RAYLEIGH * exp(-height / RAYLEIGH_HEIGHT_M);
    let mie = MIE * exp(-height / MIE_HEIGHT_M);
    return Medium(rayleigh, mie, rayleigh * (1.0 + OZONE / RAYLEIGH) + mie * MIE_EXTINCTION_RATIO);
}

// Positions in this file are from the planet's centre.
fn height_of(at: vec3f) -> f32 {
    return max(length(at) - PLANET_RADIUS_M, 0.0);
}

fn eye_position() -> vec3f {
    // Keeps level rays clear of the ground.
    const LIFT_M = 100.0;
    return vec3(0.0, PLANET_RADIUS_M + max(frame.camera.y, 0.0) + LIFT_M, 0.0);
}

fn direction_at(azimuth: f32, up: f32) -> vec3f {
    return vec3(cos(azimuth), 0.0, sin(azimuth)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
}

// How far it is from `start`, which is on the Y axis, to space or to the ground.
fn ray_length(start: vec3f, direction: vec3f) -> f32 {
    const TOP_RADIUS_M = PLANET_RADIUS_M + ATMOSPHERE_M;
    let rise = start.y * direction.y;
    let ground_discriminant = rise * rise - (start.y - PLANET_RADIUS_M) * (start.y + PLANET_RADIUS_M);
    let to_space = sqrt(rise * rise + (TOP_RADIUS_M - start.y) * (TOP_RADIUS_M + start.y)) - rise;
    let to_ground = -rise - sqrt(max(ground_discriminant, 0.0));
    return select(to_space, to_ground, rise < 0.0 && ground_discriminant > 0.0);
}

// Where a step starts and ends, as shares of its ray. Steps are shortest near the start, where the air is thickest.
fn step_span(step: i32) -> vec2f {
    const STEP_GROWTH = 2.5;
    return pow(vec2(f32(step), f32(step + 1)) / f32(SCATTERING_STEPS) + 1e-6, vec2(STEP_GROWTH));
}

// Light that has been scattered twice is gathered from all round. Each higher order is a fixed share
// of the last, so they sum as a geometric series.
@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn rescatter_light(@builtin(global_invocation_id) id: vec3u) {
    // Rays start a little inside the air, at both ends of the table.
    const LOWEST_M = 10.0;
    const HIGHEST_SHARE = 0.99;
    const GOLDEN_ANGLE = 2.4;
    // A ray that ends lower than this has met the ground.
    const GROUND_MARGIN_M = 1000.0;

    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(new_rescattered));
    let sun_up = (uv.x * 2.0 - 1.0) * abs(uv.x * 2.0 - 1.0);
    let to_sun = vec3(sqrt(1.0 - sun_up * sun_up), sun_up, 0.0);
    let start = vec3(0.0, PLANET_RADIUS_M + LOWEST_M + uv.y * uv.y * ATMOSPHERE_M * HIGHEST_SHARE, 0.0);
    var second_order = vec3(0.0);
    var transfer = vec3(0.0);
    for (var ray = 0.5; ray < SCATTERING_RAYS; ray += 1.0) {
        let direction = direction_at(ray * GOLDEN_ANGLE, ray / SCATTERING_RAYS * 2.0 - 1.0);
        let far = ray_length(start, direction);
        var throughput = vec3(1.0);
        for (var step = 0; step < SCATTERING_STEPS; step++) {
            let span = step_span(step) * far;
            let at = start + direction * (span.x + span.y) * 0.5;
            let height = height_of(at);
            let medium = medium_at(height);
            let passed = exp(-medium.extinction * (span.y - span.x));
            let scattered = throughput * (medium.rayleigh + medium.mie) * (1.0 - passed) / medium.extinction;
            second_order += scattered * transmittance(height, dot(normalize(at), to_sun)) / (4.0 * PI);
            transfer += scattered;
            throughput *= passed;
        }
        let meets_ground = length(start + direction * far) < PLANET_RADIUS_M + GROUND_MARGIN_M;
        let from_ground = throughput * GROUND_ALBEDO / PI * transmittance(0.0, sun_up) * saturate(sun_up);
        second_order += from_ground * f32(meets_ground);
    }
    textureStore(new_rescattered, id.xy, vec4(second_order / (SCATTERING_RAYS - transfer), 1.0));
}

fn rayleigh_phase(cosine: f32) -> f32 {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// Henyey and Greenstein's phase function, (1 - g²) / (4π (1 + g² - 2g cos θ)^1.5), with g² = 0.55.
fn mie_phase(cosine: f32) -> f32 {
    return (1.0 - 0.55) / (4.0 * PI * pow(1.55 - 1.483 * cosine, 1.5));
}

// What the air at `at` sends toward the eye, per metre.
fn in_scattering(at: vec3f, medium: Medium, direction: vec3f, to_light: vec3f) -> vec3f {
    let height = height_of(at);
    let up = dot(normalize(at), to_light);
    let cosine = dot(direction, to_light);
    let phased = medium.rayleigh * rayleigh_phase(cosine) + medium.mie * mie_phase(cosine);
    let table_uv = vec2(sign(up) * sqrt(abs(up)) * 0.5 + 0.5, sqrt(height / ATMOSPHERE_M));
    let multiple = textureSampleLevel(rescattered, clamped, table_uv, 0.0).rgb;
    return (transmittance(height, up) * phased + multiple * (medium.rayleigh + medium.mie)) * SKY_GAIN;
}

// The light that a stretch of a ray adds, and the share that it passes on.
struct Segment {
    added: vec3f,
    passed: vec3f,
}

fn integrate_segment(direction: vec3f, span: vec2f, thickness: f32) -> Segment {
    // The moon counts while the sun is lower than this.
    const MOONLIT_SUN_UP = 0.1;
    let at = eye_position() + direction * (span.x + span.y) * 0.5;
    let medium = medium_at(height_of(at));
    let from_sun = in_scattering(at, medium, direction, frame.sun);
    let from_moon = in_scattering(at, medium, direction, frame.moon) * MOONLIGHT * f32(frame.sun.y < MOONLIT_SUN_UP);
    let passed = exp(-medium.extinction * (span.y - span.x) * thickness);
    return Segment((from_sun + from_moon) * (1.0 - passed) / medium.extinction, passed);
}

// Under a sheet of cloud, the sky is grey and brightest overhead.
fn overcast_sky(up: f32) -> vec3f {
    const SHEET_M = 3500.0;
    // The sun is taken to be this much higher, so that it sets later on the sheet.
    const SUN_LIFT = 0.06;
    const LOW_SUN_SHARE = 0.08;
    const MOON_SHARE = 0.9;
    const TINT = vec3(0.92, 0.97, 1.06);
    const SHEET_PASSES = 0.4;
    const RAIN_TAKES = 0.16;
    const AT_HORIZON = 0.85;
    const MORE_AT_ZENITH = 0.3;

    let sunlight = dot(transmittance(SHEET_M, frame.sun.y + SUN_LIFT), LUMA);
    let on_sheet = sunlight * (LOW_SUN_SHARE + saturate(frame.sun.y)) + MOONLIGHT * MOON_SHARE;
    return on_sheet * TINT * (SHEET_PASSES - RAIN_TAKES * frame.rain) * (AT_HORIZON + MORE_AT_ZENITH * up);
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn scatter_light(@builtin(global_invocation_id) id: vec3u) {
    // The darkest that a clear night gets.
    const AIRGLOW = vec3(0.0002, 0.0003, 0.0006);
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(new_sky));
    let up = uv.y * uv.y;
    let direction = direction_at(uv.x * TAU, up);
    let far = ray_length(eye_position(), direction);
    var light = AIRGLOW;
    var throughput = vec3(1.0);
    for (var step = 0; step < SCATTERING_STEPS; step++) {
        let segment = integrate_segment(direction, step_span(step) * far, 1.0);
        light += throughput * segment.added;
        throughput *= segment.passed;
    }
    let overcast = ramp_over(OVERCAST_COVER, max(frame.cloud, frame.fog));
    textureStore(new_sky, id.xy, vec4(mix(light, overcast_sky(up), overcast), 1.0));
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn aerial_light(@builtin(global_invocation_id) id: vec3u) {
    let ndc = ndc_from_uv(vec2f(id.xy) / (AERIAL_CELLS - 1.0));
    let direction = normalize((frame.world_from_clip * vec4(ndc, 0.0, 1.0)).xyz);
    var light = vec3(0.0);
    var throughput = vec3(1.0);
    for (var slice = 0.0; slice < AERIAL_SLICES; slice += 1.0) {
        let ends = vec2(slice, slice + 1.0) / AERIAL_SLICES;
        let segment = integrate_segment(direction, ends * ends * AERIAL_M, HAZE);
        light += throughput * segment.added;
        throughput *= segment.passed;
        // Each slice holds the colour that the air before it would have if it were opaque.
        let opaque = light / max(1.0 - throughput, vec3(1e-6));
        textureStore(new_aerial, id.xy + vec2(u32(slice * AERIAL_CELLS.x), 0u), vec4(opaque, 1.0));
    }
}

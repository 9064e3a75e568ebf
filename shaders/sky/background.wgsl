// Part of lighting: the clear sky, with its sun, moon and stars.
//
// Source: the sky's table is Hillaire's (see `tables.wgsl`). The rest is our own.
// Cost: one read per pixel of sky, and two more at night.
// Gaps: the moon is always full, and the stars do not turn.
// Imports and shared constants: `src/render/sky/shaders.rs`.

fn sky_light(direction: vec3f) -> vec3f {
    return textureSampleLevel(sky, repeating, sky_uv(direction), 0.0).rgb;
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
    // The glow round it, which is too narrow for the table of the sky.
    const AUREOLE = 6.0;
    const AUREOLE_FALLOFF = 5000.0;
    const RISEN_SUN_UP = vec2(-0.05, 0.0);
    const NIGHT_SUN_UP = 0.05;
    const STARLIT_SUN_UP = vec2(-0.03, -0.12);
    const HORIZON_UP = vec2(-0.005, 0.01);
    const SHOWING_COVER = vec2(0.9, 0.6);

    let cosine = dot(direction, frame.sun);
    let aureole = AUREOLE / (1.0 + (1.0 - cosine) * AUREOLE_FALLOFF) * ramp_over(RISEN_SUN_UP, frame.sun.y);
    var bodies = daylight.aloft * (SUN_BRIGHTNESS * ramp_over(SUN_EDGE_COSINE, cosine) + aureole);
    // The direction keeps the branch from resting on uniforms alone.
    if max(frame.sun.y, -direction.y) < NIGHT_SUN_UP {
        bodies += moon_and_halo(direction) + stars(direction) * ramp_over(STARLIT_SUN_UP, frame.sun.y);
    }
    return sky_light(direction) + bodies * ramp_over(HORIZON_UP, direction.y) * ramp_over(SHOWING_COVER, frame.cloud);
}

// What grass and the ground under it share: the kinds of sward, and the gusts that cross them. Past the last single
// herbs, the ground has the colours of their drifts.
//
// Source: our own.
// Cost: one read for the sward, and two for a drift.
// Gaps: a place shows two species of flower at most, and not those that the player has sown.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// Each from 0 to 1.
struct Sward {
    tallness: f32,
    // From lush and blue to thin and yellow.
    leanness: f32,
    // How much of it is in flower, and which kind of head that has.
    heads: f32,
    head_kind: f32,
}

fn sward_at(at: vec2f) -> Sward {
    const SWARD_NOISE_M = 128.0;
    const TALL_PATCHES = vec2(0.3, 0.7);
    const LEAN_PATCHES = vec2(0.3, 0.7);
    const HEAD_PATCHES = vec2(0.38, 0.6);

    let patches = noise_at((at + frame.camera_wrapped) / SWARD_NOISE_M);
    return Sward(
        ramp_over(TALL_PATCHES, patches.g),
        ramp_over(LEAN_PATCHES, patches.r),
        ramp_over(HEAD_PATCHES, mix(patches.r, patches.g, 0.7)),
        patches.r,
    );
}

fn sward_colour(turf: vec3f, leanness: f32) -> vec3f {
    const TINTS = mat2x3(vec3(0.78, 0.9, 0.92), vec3(1.14, 1.05, 1.0));
    return turf * mix(TINTS[0], TINTS[1], leanness);
}

// How far the grass has flowered: its heads come in early summer, and stand dead through the winter.
fn heads_out(at: vec3f) -> f32 {
    const IN_SPRING = 0.3;
    const SUMMER = vec2(0.3, 0.8);
    return mix(IN_SPRING, 1.0, max(ramp_over(SUMMER, frame.summer), by_altitude(frame.autumn, at)));
}

// From the purple of bent grass, through straw, to the silver of soft grass. They bleach with the turf.
fn head_colour(turf: vec3f, kind: f32, at: vec3f) -> vec3f {
    const PURPLE = vec3(0.2, 0.14, 0.09);
    const STRAW = vec3(0.33, 0.28, 0.12);
    const SILVER = vec3(0.3, 0.31, 0.16);
    const DEAD = vec3(0.3, 0.22, 0.12);
    const PURPLE_KINDS = vec2(0.44, 0.36);
    const SILVER_KINDS = vec2(0.54, 0.62);
    const TURF_SHARE = 0.25;

    let alive = mix(mix(STRAW, PURPLE, ramp_over(PURPLE_KINDS, kind)), SILVER, ramp_over(SILVER_KINDS, kind));
    return mix(mix(alive, DEAD, by_altitude(frame.autumn, at)), turf, TURF_SHARE);
}

// What the colour of grass is multiplied by. A gust lays it over, and shows its pale side.
fn gust_sheen(force: f32) -> f32 {
    const CALM = 0.72;
    const PER_FORCE = 0.72;
    // A gale has gusts of no more contrast than a breeze.
    return CALM + PER_FORCE * force / max(frame.wind * 1.25, 1.0);
}

// Turf from afar: the colours of the blades and the heads that stand on it.
fn far_turf(turf: vec3f, at: vec3f) -> vec3f {
    const HEAD_COVER = 0.26;
    const HEADS_SHOW_REACH = vec2(0.15, 0.7);
    const SHADE_IN_TALL_GRASS = 0.22;
    const GUSTS_LOST_M = vec2(900.0, 300.0);

    let sward = sward_at(at.xz);
    let distance = length(at);
    let heads = HEAD_COVER * sward.heads * heads_out(at) * ramp_over(HEADS_SHOW_REACH, distance / frame.reach_m.w);
    let blades = sward_colour(turf, sward.leanness) * (1.0 - SHADE_IN_TALL_GRASS * sward.tallness);
    let sheen = mix(1.0, gust_sheen(gust(at.xz)), ramp_over(GUSTS_LOST_M, distance));
    return mix(blades, head_colour(turf, sward.head_kind, at), heads) * sheen;
}

// `uv` is in the tile textures, `speckle` is noise for single clumps, and `choice` is a dither.
fn with_drifts(turf: vec3f, at: vec3f, uv: vec2f, speckle: f32, choice: f32) -> vec3f {
    const HERBS_END_REACH = vec2(0.45, 0.9);
    const REROLLS = vec2(5.0, 11.0);
    // From above, more ground shows between the flowers.
    const FROM_ABOVE = 0.2;
    const ABOVE_SINE = vec2(0.01, 0.2);
    const PETAL_SHADE = 0.4;

    // A species' number cannot be interpolated, so a dither picks between texels.
    let texel = uv * vec2f(textureDimensions(tile_heights));
    let cell_corner = floor(texel / TILE_CELL_TEXELS) * TILE_CELL_TEXELS;
    let dithered = texel + (fract(choice * REROLLS) - 0.5) * 2.0;
    let picked = clamp(dithered, cell_corner, cell_corner + TILE_CELL_TEXELS - 1.5);
    let drifts = textureLoad(tile_drifts, vec2u(picked) / 2u, 0);
    let distance = length(at);
    let shown = ramp_over(HERBS_END_REACH, distance / frame.reach_m.z) * speckle
        * mix(1.0, FROM_ABOVE, ramp_over(ABOVE_SINE, -at.y / distance));
    let of_spring = blooms[u32(drifts.r * 255.0 + 0.5)];
    let of_summer = blooms[u32(drifts.b * 255.0 + 0.5)];
    let in_spring = mix(turf, of_spring.rgb * PETAL_SHADE, saturate(of_spring.a * drifts.g * shown));
    return mix(in_spring, of_summer.rgb * PETAL_SHADE, saturate(of_summer.a * drifts.a * shown));
}

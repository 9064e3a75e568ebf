// What ground and grass share: the squares that they are drawn in, the tile textures, and the crowns above.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// Throughout, a `vec2` constant is the two ends of a ramp: where its effect starts, and where it is complete.
// The width of each repeating texture divides the wrap of `frame.camera_wrapped`.

// `tiles.wgsl` says what these five hold.
@group(1) @binding(0) var tile_heights: texture_2d<f32>;
@group(1) @binding(1) var tile_shapes: texture_2d<f32>;
@group(1) @binding(2) var tile_grounds: texture_2d<f32>;
@group(1) @binding(3) var tile_canopies: texture_2d<f32>;
@group(1) @binding(4) var tile_waters: texture_2d<f32>;

// Per patch near the camera: how much of it is under real crowns, and 1 if that is known.
@group(1) @binding(5) var canopy_cover_map: texture_2d<f32>;

@group(1) @binding(6) var tile_drifts: texture_2d<f32>;
// `Outdoors::blooms` in `src/scene/mod.rs`.
@group(1) @binding(7) var<uniform> blooms: array<vec4f, BLOOM_SPECIES>;
// `vicinity/layout.wgsl` says what these two hold.
@group(1) @binding(8) var litter: texture_2d<f32>;
@group(1) @binding(9) var fine_floor: texture_2d<f32>;

struct Square {
    // Its corner and its side.
    @location(0) place: vec3f,
    // Its first texel in the tile textures, and its side in texels.
    @location(1) texels: vec3f,
}

fn tile_uv(texel: vec2f) -> vec2f {
    return (texel + 0.5) / vec2f(textureDimensions(tile_heights));
}

fn canopy_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(tile_canopies, clamped, uv + 0.5 / vec2f(textureDimensions(tile_heights)), 0.0);
}

fn height_of(texel: vec2f) -> f32 {
    const ROUNDING_MARGIN = 0.01;
    return textureLoad(tile_heights, vec2i(texel + ROUNDING_MARGIN), 0).r;
}

// Heights are 32-bit floats, which a sampler need not be able to filter.
fn bilinear_height(texel: vec2f) -> f32 {
    let within = fract(texel);
    let corner = texel - within;
    let first_row = mix(height_of(corner), height_of(corner + vec2(1.0, 0.0)), within.x);
    let second_row = mix(height_of(corner + vec2(0.0, 1.0)), height_of(corner + 1.0), within.x);
    return mix(first_row, second_row, within.y);
}

// A texel of `fine_floor`, which fades with distance and at the water's edge.
fn fine_relief(at: vec3f, water_depth_m: f32) -> vec4f {
    const DRY_DEPTH_M = vec2(-0.05, -0.5);
    let texel = textureSampleLevel(fine_floor, clamped, vicinity_uv(at.xz), 0.0);
    return texel * vicinity_share(at) * ramp_over(DRY_DEPTH_M, water_depth_m);
}

// Grass withers in autumn, and more as the place grows cold.
fn withered(turf: vec3f, at: vec3f) -> vec3f {
    const STRAW_TINT = vec3(1.85, 1.5, 0.8);
    const WARM_SHARE = 0.15;
    const COLD_EXTRA_SHARE = 0.65;
    const COLD_C = vec2(17.0, 2.0);

    let cold = ramp_over(COLD_C, temperature_now(at));
    let share = by_altitude(frame.autumn, at) * (WARM_SHARE + COLD_EXTRA_SHARE * cold);
    return mix(turf, dot(turf, LUMA) * STRAW_TINT, share);
}

// 1 where the understorey is drawn, and 0 beyond its reach.
fn in_understorey_reach(distance: f32) -> f32 {
    const FADE_FROM_SHARE = 0.6;
    return ramp(1.0, FADE_FROM_SHARE, distance / frame.reach_m.y);
}

// The trees over a place.
struct Crowns {
    cover: f32,
    // As `vicinity/layout.wgsl` has them.
    needles: f32,
    yellowness: f32,
}

// Far off, what the tile expects must do; nearer, each patch's cover; and close by, the very trees.
fn crowns_at(at: vec3f, expected_cover: f32, deciduous: f32) -> Crowns {
    // Warping hides the square patches.
    const WARP_NOISE_M = 128.0;
    const WARP_M = 24.0;
    const CLOSED_COVER = vec2(0.08, 0.7);
    const LEAST_KNOWN = 0.01;
    const USUAL_YELLOWNESS = 0.45;
    const NEAREST_TREES_WEIGHT = 0.45;
    const TROPICAL_C = vec2(14.0, 19.0);

    let place = at.xz + frame.camera_wrapped;
    let warp = (noise_at(place / WARP_NOISE_M).rg - 0.5) * WARP_M;
    let texel = textureSampleLevel(canopy_cover_map, repeating, (place + warp) / CANOPY_COVER_MAP_M, 0.0);
    let known = texel.g;
    let real = ramp_over(CLOSED_COVER, texel.r / max(known, LEAST_KNOWN));
    let cover = mix(expected_cover, real, known * in_understorey_reach(length(at.xz)));
    // Evergreens are conifers only where it is cool.
    let needles = (1.0 - deciduous) * (1.0 - ramp_over(TROPICAL_C, mean_temperature(at)));
    let fallen = textureSampleLevel(litter, clamped, vicinity_uv(at.xz), 0.0);
    let near = vicinity_share(at);
    return Crowns(
        mix(cover, fallen.b, near * NEAREST_TREES_WEIGHT),
        mix(needles, fallen.r, near),
        mix(USUAL_YELLOWNESS, fallen.g, near),
    );
}

// The share of the sky that the canopy leaves.
fn ground_sky(at: vec3f, cover: f32) -> f32 {
    const CANOPY_SHADE = 0.7;
    const LOST_WHEN_BARE = 0.35;
    return stand_sky(1.0 - CANOPY_SHADE * cover * (1.0 - LOST_WHEN_BARE * bare_at(at)), at);
}

// What noise is multiplied by where it frays the edge of a layer, so that it adds none where the layer is absent.
fn fraying(share: f32) -> f32 {
    const STEEPNESS = 4.0;
    return saturate(share * STEEPNESS);
}

// What ground and grass share: the squares that they are drawn in, the tile textures, and the forest floor.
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

struct Square {
    // Its corner and its side.
    @location(0) place: vec3f,
    // Its first texel in the tile textures, and its side in texels.
    @location(1) texels: vec3f,
}

fn tile_uv(texel: vec2f) -> vec2f {
    return (texel + 0.5) / vec2f(textureDimensions(tile_heights));
}

fn height_of(texel: vec2f) -> f32 {
    const ROUNDING_MARGIN = 0.01;
    return textureLoad(tile_heights, vec2i(texel + ROUNDING_MARGIN), 0).r;
}

// Grass withers in autumn, and more as the place grows cold.
fn withered(turf: vec3f, at: vec3f) -> vec3f {
    const STRAW_TINT = vec3(1.85, 1.5, 0.8);
    const WARM_SHARE = 0.15;
    const COLD_EXTRA_SHARE = 0.65;
    const COLD_C = vec2(17.0, 2.0);

    let cold = ramp_over(COLD_C, temperature_now(at));
    return mix(turf, dot(turf, LUMA) * STRAW_TINT, frame.autumn * (WARM_SHARE + COLD_EXTRA_SHARE * cold));
}

// 1 where the understorey is drawn, and 0 beyond its reach.
fn in_understorey_reach(distance: f32) -> f32 {
    const FADE_FROM_SHARE = 0.6;
    return ramp(1.0, FADE_FROM_SHARE, distance / frame.reach_m.y);
}

// How much of the ground is under crowns. Far off, what the tile expects must do.
fn canopy_cover_at(at: vec2f, expected: f32) -> f32 {
    // Warping hides the square patches.
    const WARP_NOISE_M = 128.0;
    const WARP_M = 24.0;
    const CLOSED_COVER = vec2(0.08, 0.7);
    const LEAST_KNOWN = 0.01;

    let place = at + frame.camera_wrapped;
    let warp = (noise_at(place / WARP_NOISE_M).rg - 0.5) * WARP_M;
    let texel = textureSampleLevel(canopy_cover_map, repeating, (place + warp) / CANOPY_COVER_MAP_M, 0.0);
    let known = texel.g;
    let real = ramp_over(CLOSED_COVER, texel.r / max(known, LEAST_KNOWN));
    return mix(expected, real, known * in_understorey_reach(length(at)));
}

struct ForestFloor {
    // How far it has taken over from the ground of the open.
    share: f32,
    // How much of it is moss. The rest is litter.
    moss: f32,
}

fn forest_floor_at(at: vec2f, cover: f32, water_depth_m: f32) -> ForestFloor {
    const PATCH_NOISE_M = 64.0;
    const PATCHINESS = 0.6;
    const SMOTHERING_COVER = vec2(0.3, 0.85);
    // Light comes in from the side along a bank.
    const INLAND_DEPTH_M = vec2(-0.45, -1.1);
    const MOSS_PATCHES = vec2(0.55, 0.72);

    let patches = noise_at((at + frame.camera_wrapped) / PATCH_NOISE_M);
    let shaded = ramp_over(SMOTHERING_COVER, cover + (patches.r - 0.5) * PATCHINESS);
    let inland = ramp_over(INLAND_DEPTH_M, water_depth_m);
    return ForestFloor(shaded * inland, ramp_over(MOSS_PATCHES, patches.g));
}

// The share of the grass that the forest floor has not smothered.
fn surviving_grass(forest_floor: ForestFloor) -> f32 {
    const GRASS_IN_MOSS = 0.3;
    return 1.0 - forest_floor.share * (1.0 - GRASS_IN_MOSS * forest_floor.moss);
}

// The share of the sky that the canopy leaves.
fn ground_sky(cover: f32) -> f32 {
    const CANOPY_SHADE = 0.7;
    const LOST_WHEN_BARE = 0.35;
    return 1.0 - CANOPY_SHADE * cover * (1.0 - LOST_WHEN_BARE * frame.bare);
}

// What noise is multiplied by where it frays the edge of a layer, so that it adds none where the layer is absent.
fn fraying(share: f32) -> f32 {
    const STEEPNESS = 4.0;
    return saturate(share * STEEPNESS);
}

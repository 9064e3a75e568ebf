// Builds a tile's textures as it arrives. One invocation turns one height into what is drawn there: a normal by central
// differences, and the materials of `soil.wgsl`.
//
// Source: our own.
// Cost: per height of a new tile, five heights, a dozen or so words of cover and three reads of noise. None per frame.
// Gaps: what is baked does not follow the season.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// The words of a sample of cover.
// Temperature, rain, wetness and canopy cover.
const CLIMATE_WORD = 0u;
// The square root of the canopy's colour, and its deciduous share.
const CANOPY_WORD = 1u;
// The current along X and Z, and how coastal and how cleared the land is.
const CURRENT_WORD = 2u;
// How fresh the mark of a fire is, and of a storm; how raw a scar's ground is, and its kind.
const SCAR_WORD = 3u;
// The species and the density of the commonest flower of spring, and of summer.
const DRIFT_WORD = 4u;
// How far the ground is under a fan of scree, a moor, a field of grain, and the crust of a hot spring.
const SURFACE_WORD = 5u;

struct Arrival {
    // Its first texel in the tile textures.
    cell: array<u32, 2>,
    corner: array<f32, 2>,
    span_m: f32,
    // The colour of scree, and the tints of sand and of earth.
    bedrock: array<array<f32, 3>, 3>,
    cover: array<array<u32, 6>, COVER_SIDE * COVER_SIDE>,
    heights: array<f32, HEIGHTS_SIDE * HEIGHTS_SIDE>,
    // The depth of fresh water in the low half; then how trodden and how tilled the ground is.
    marks: array<u32, HEIGHTS_SIDE * HEIGHTS_SIDE>,
}

@group(1) @binding(0) var<storage> arrivals: array<Arrival>;
// Of the ground, or of fresh water over it.
@group(1) @binding(1) var tile_heights: texture_storage_2d<r32float, write>;
// The normal's X and Z, bare rock, and canopy cover.
@group(1) @binding(2) var tile_shapes: texture_storage_2d<rgba8unorm, write>;
// The square root of the ground's colour, and how much grass grows, both as they would be in the open.
@group(1) @binding(3) var tile_grounds: texture_storage_2d<rgba8unorm, write>;
// The square root of the canopy's colour, and its deciduous share. This and the drifts have a texel for every second
// height.
@group(1) @binding(4) var tile_canopies: texture_storage_2d<rgba8unorm, write>;
// The depth of fresh water, its current, and what lies loose: stones up to 1, sand down to -1, and a crust at -2.
@group(1) @binding(5) var tile_waters: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var tile_drifts: texture_storage_2d<rgba8unorm, write>;

fn sample_of(at: vec2i) -> i32 {
    return (at.y + 1) * HEIGHTS_SIDE + at.x + 1;
}

// Of fresh water. It is negative on dry land, by how far that lies above the water.
fn depth_at(tile: u32, at: vec2i) -> f32 {
    return unpack2x16snorm(arrivals[tile].marks[sample_of(at)]).x * PACKED_DEPTH_RANGE_M;
}

fn ground_at(tile: u32, at: vec2i) -> f32 {
    return arrivals[tile].heights[sample_of(at)] - max(depth_at(tile, at), 0.0);
}

// One word of cover, interpolated to a height.
fn cover_at(tile: u32, at: vec2i, word: u32) -> vec4f {
    var sum = vec4(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let sample = (at + vec2(corner & 1, corner >> 1u)) / 2;
        sum += unpack4x8unorm(arrivals[tile].cover[sample.y * COVER_SIDE + sample.x][word]);
    }
    return sum * 0.25;
}

// A kind cannot be interpolated. Outside a scar it is the first, so the greatest of those around is the true one.
fn scar_kind_at(tile: u32, at: vec2i) -> u32 {
    var kind = 0u;
    for (var corner = 0; corner < 4; corner++) {
        let sample = (at + vec2(corner & 1, corner >> 1u)) / 2;
        kind = max(kind, arrivals[tile].cover[sample.y * COVER_SIDE + sample.x][SCAR_WORD] >> 24u);
    }
    return kind;
}

fn bedrock_colour(tile: u32, which: u32) -> vec3f {
    let colour = arrivals[tile].bedrock[which];
    return vec3(colour[0], colour[1], colour[2]);
}

fn site_at(tile: u32, at: vec2i) -> Site {
    // It is less on the finest tiles, whose every hump would count.
    const CONCAVITY_GAINS = vec2(3.0, 9.0);
    const HUMPLESS_SPAN_M = vec2(2.0, 8.0);

    let span_m = arrivals[tile].span_m;
    let around = vec4(
        ground_at(tile, at - vec2(1, 0)),
        ground_at(tile, at + vec2(1, 0)),
        ground_at(tile, at - vec2(0, 1)),
        ground_at(tile, at + vec2(0, 1)),
    );
    var site: Site;
    site.height_m = ground_at(tile, at);
    site.gradient = (around.yw - around.xz) / (2.0 * span_m);
    site.slope = length(site.gradient);
    let gain = mix(CONCAVITY_GAINS.x, CONCAVITY_GAINS.y, ramp_over(HUMPLESS_SPAN_M, span_m));
    site.concavity = clamp((dot(around, vec4(0.25)) - site.height_m) / span_m * gain, -1.0, 1.0);
    site.water_depth_m = depth_at(tile, at);

    let climate = cover_at(tile, at, CLIMATE_WORD);
    site.temperature_c = climate.x * PACKED_TEMPERATURE_RANGE_C + PACKED_COLDEST_C;
    site.rain_mm = climate.y * climate.y * PACKED_MOST_RAIN_MM;
    site.wetness = climate.z;
    site.canopy_cover = climate.w;

    let current = cover_at(tile, at, CURRENT_WORD);
    site.current_speed = length(current.xy - PACKED_ZERO) * 2.0;
    site.coast = current.z;
    site.cleared = current.w;

    let scar = cover_at(tile, at, SCAR_WORD);
    site.burnt = scar.x;
    site.thrown = scar.y;
    site.raw = scar.z;
    site.scar = scar_kind_at(tile, at);

    let surfaces = cover_at(tile, at, SURFACE_WORD);
    site.talus = surfaces.x;
    site.moor = surfaces.y;
    site.grain = surfaces.z;
    site.sinter = surfaces.w;

    let marks = unpack4x8unorm(arrivals[tile].marks[sample_of(at)]);
    site.trodden = marks.z;
    site.tilled = marks.w;

    site.scree = bedrock_colour(tile, 0u);
    site.sand_tint = bedrock_colour(tile, 1u);
    site.earth_tint = bedrock_colour(tile, 2u);
    return site;
}

fn site_noise(tile: u32, at: vec2i) -> SiteNoise {
    const BROAD_M = 2300.0;
    const MEDIUM_M = 310.0;
    const FINE_M = 83.0;
    // The fine scale would alias on a coarse tile.
    const FINE_LOST_SPAN_M = vec2(4.0, 16.0);

    let span_m = arrivals[tile].span_m;
    let place = vec2(arrivals[tile].corner[0], arrivals[tile].corner[1]) + vec2f(at) * span_m;
    let broad = noise_at(place / BROAD_M).rg;
    let medium = noise_at(place.yx / MEDIUM_M).rg;
    let fine = mix(noise_at(place / FINE_M).rg, vec2(0.5), ramp_over(FINE_LOST_SPAN_M, span_m));
    return SiteNoise(broad, medium, fine, broad.r + medium.g - 1.0);
}

// An invocation's X and Y are its height in the tile, and its Z is the tile among the arrivals.
fn texel_of(id: vec3u) -> vec2u {
    return vec2(arrivals[id.z].cell[0], arrivals[id.z].cell[1]) + id.xy;
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn build_soil(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(TILE_SPANS)) {
        let tile = id.z;
        let at = vec2i(id.xy);
        let site = site_at(tile, at);
        let soil = soil_of(site, site_noise(tile, at));
        let current = (cover_at(tile, at, CURRENT_WORD).xy - PACKED_ZERO) * 2.0;
        textureStore(tile_shapes, texel_of(id), soil.shape);
        textureStore(tile_grounds, texel_of(id), soil.ground);
        textureStore(tile_waters, texel_of(id), vec4(site.water_depth_m, current, soil.loose));
    }
}

// One shader may write only four textures.
@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn build_heights(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(TILE_SPANS)) {
        let tile = id.z;
        let at = vec2i(id.xy);
        textureStore(tile_heights, texel_of(id), vec4(arrivals[tile].heights[sample_of(at)]));
        if all(id.xy % 2u == vec2(0u)) {
            let sample = at.y / 2 * COVER_SIDE + at.x / 2;
            textureStore(tile_canopies, texel_of(id) / 2u, unpack4x8unorm(arrivals[tile].cover[sample][CANOPY_WORD]));
            textureStore(tile_drifts, texel_of(id) / 2u, unpack4x8unorm(arrivals[tile].cover[sample][DRIFT_WORD]));
        }
    }
}

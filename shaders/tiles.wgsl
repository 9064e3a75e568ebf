// Procedural terrain materials, baked as a tile arrives. One invocation turns one height into what is drawn there:
// a normal by central differences, then layers of turf, scree, river bank, beach, fields and snow, each by a rule on
// slope, curvature and climate, with noise to fray its edge.
//
// Source: our own.
// Cost: per height of a new tile, five heights, a dozen or so words of cover and three reads of noise. None per frame.
// Gaps: slope and curvature depend on the tile's spacing, so the layers differ a little from one level to the next.
// Seasons and the shade of real crowns are left to `terrain.wgsl`.

// Throughout, a `vec2` constant is the two ends of a ramp: where its effect starts, and where it is complete.

const TILE_SPANS = 128u;
// With one more height all round, for normals.
const HEIGHTS_SIDE = 131;
// Cover is sampled at every other height.
const COVER_SIDE = 65;

// The words of a sample of cover.
// Temperature, rain, wetness and canopy cover.
const CLIMATE_WORD = 0u;
// The square root of the canopy's colour, and its deciduous share.
const CANOPY_WORD = 1u;
// The current along X and Z, and how coastal and how cleared the land is.
const CURRENT_WORD = 2u;

// How `Arrival` is packed.
const PACKED_DEPTH_RANGE_M = 128.0;
const PACKED_COLDEST_C = -20.0;
const PACKED_TEMPERATURE_RANGE_C = 55.0;
const PACKED_MOST_RAIN_MM = 4000.0;
const PACKED_STILL_CURRENT = 0.502;

// Moisture is the rain that a site keeps, over what could evaporate there.
const MOISTURE_DRAINED_SHARE = 0.8;
const MOISTURE_WETNESS_SHARE = 0.6;
const EVAPORATION_BASE_MM = 300.0;
const EVAPORATION_MM_PER_C = 28.0;

// The ends of the scale of what lies loose on the ground.
const LOOSE_SAND = -1.0;
const LOOSE_STONES = 1.0;

struct Arrival {
    // Its first texel in the tile textures.
    cell: array<u32, 2>,
    corner: array<f32, 2>,
    span_m: f32,
    cover: array<array<u32, 3>, COVER_SIDE * COVER_SIDE>,
    heights: array<f32, HEIGHTS_SIDE * HEIGHTS_SIDE>,
    // The depth of fresh water in the low half; then how trodden and how tilled the ground is.
    marks: array<u32, HEIGHTS_SIDE * HEIGHTS_SIDE>,
}

@group(0) @binding(20) var<storage> arrivals: array<Arrival>;
// Of the ground, or of fresh water over it.
@group(0) @binding(21) var tile_heights: texture_storage_2d<r32float, write>;
// The normal's X and Z, bare rock, and canopy cover.
@group(0) @binding(22) var tile_shapes: texture_storage_2d<rgba8unorm, write>;
// The square root of the ground's colour, and how much grass grows, both as they would be in the open.
@group(0) @binding(23) var tile_grounds: texture_storage_2d<rgba8unorm, write>;
// The square root of the canopy's colour, and its deciduous share.
@group(0) @binding(24) var tile_canopies: texture_storage_2d<rgba8unorm, write>;
// The depth of fresh water, its current, and what lies loose: stones up to 1, sand down to -1.
@group(0) @binding(25) var tile_waters: texture_storage_2d<rgba16float, write>;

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

// What the land is like at one height.
struct Site {
    height_m: f32,
    // Metres per metre along X and Z, and the length of that.
    gradient: vec2f,
    slope: f32,
    // From -1 on a ridge to 1 in a hollow.
    concavity: f32,
    water_depth_m: f32,
    // The yearly mean.
    temperature_c: f32,
    rain_mm: f32,
    // The rest run from 0 to 1.
    wetness: f32,
    canopy_cover: f32,
    current_speed: f32,
    coast: f32,
    cleared: f32,
    trodden: f32,
    tilled: f32,
}

fn site_at(tile: u32, at: vec2i) -> Site {
    const CONCAVITY_GAIN = 9.0;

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
    site.concavity = clamp((dot(around, vec4(0.25)) - site.height_m) / span_m * CONCAVITY_GAIN, -1.0, 1.0);
    site.water_depth_m = depth_at(tile, at);

    let climate = cover_at(tile, at, CLIMATE_WORD);
    site.temperature_c = climate.x * PACKED_TEMPERATURE_RANGE_C + PACKED_COLDEST_C;
    site.rain_mm = climate.y * climate.y * PACKED_MOST_RAIN_MM;
    site.wetness = climate.z;
    site.canopy_cover = climate.w;

    let current = cover_at(tile, at, CURRENT_WORD);
    site.current_speed = length(current.xy - PACKED_STILL_CURRENT) * 2.0;
    site.coast = current.z;
    site.cleared = current.w;

    let marks = unpack4x8unorm(arrivals[tile].marks[sample_of(at)]);
    site.trodden = marks.z;
    site.tilled = marks.w;
    return site;
}

// Noise at three scales, each with two fields from 0 to 1.
struct SiteNoise {
    broad: vec2f,
    medium: vec2f,
    fine: vec2f,
    // A sum of the two larger scales, about 0.
    mottle: f32,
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
    let fine = mix(noise_at(place / FINE_M).rg, vec2(0.5), ramp(FINE_LOST_SPAN_M.x, FINE_LOST_SPAN_M.y, span_m));
    return SiteNoise(broad, medium, fine, broad.r + medium.g - 1.0);
}

// The land's own measure of moisture, made patchy.
fn moisture_of(site: Site, vary: SiteNoise) -> f32 {
    const MOTTLE = 0.6;
    const FINE_NOISE = 0.5;

    let kept_mm = site.rain_mm * (MOISTURE_DRAINED_SHARE + MOISTURE_WETNESS_SHARE * site.wetness);
    let evaporation_mm = EVAPORATION_BASE_MM + EVAPORATION_MM_PER_C * max(site.temperature_c, 0.0);
    return kept_mm / evaporation_mm * (1.0 + MOTTLE * vary.mottle + FINE_NOISE * (vary.fine.g - 0.5));
}

// From straw to meadow with moisture, and tundra in the cold.
fn turf_colour(site: Site, vary: SiteNoise, moisture: f32) -> vec3f {
    const STRAW = vec3(0.33, 0.245, 0.085);
    const DARK_MEADOW = vec3(0.05, 0.118, 0.016);
    const LIGHT_MEADOW = vec3(0.115, 0.16, 0.024);
    const BROWN_TUNDRA = vec3(0.17, 0.125, 0.05);
    const GREEN_TUNDRA = vec3(0.085, 0.115, 0.035);
    const MEDIUM_NOISE = 0.45;
    const BROAD_NOISE = 0.3;
    const FINE_NOISE = 0.25;
    const USUAL_WETNESS = 0.3;
    const WETNESS_DARKENING = 0.25;
    const LIGHT_PATCHES = vec2(0.3, 0.7);
    const GREEN_PATCHES = vec2(0.35, 0.6);
    const MEADOW_MOISTURE = vec2(0.6, 1.35);
    const TUNDRA_C = vec2(1.0, -3.0);

    let patches = vary.medium.r * MEDIUM_NOISE + vary.broad.g * BROAD_NOISE + vary.fine.r * FINE_NOISE;
    let lightness = patches - (site.wetness - USUAL_WETNESS) * WETNESS_DARKENING;
    let meadow = mix(DARK_MEADOW, LIGHT_MEADOW, ramp(LIGHT_PATCHES.x, LIGHT_PATCHES.y, lightness));
    let grassland = mix(STRAW, meadow, ramp(MEADOW_MOISTURE.x, MEADOW_MOISTURE.y, moisture));
    let tundra = mix(BROWN_TUNDRA, GREEN_TUNDRA, ramp(GREEN_PATCHES.x, GREEN_PATCHES.y, vary.medium.r));
    return mix(grassland, tundra, ramp(TUNDRA_C.x, TUNDRA_C.y, site.temperature_c));
}

fn earth_colour(vary: SiteNoise) -> vec3f {
    const RED = vec3(0.36, 0.19, 0.09);
    const OCHRE = vec3(0.47, 0.33, 0.18);
    const BROAD_NOISE = 0.6;
    const MEDIUM_NOISE = 0.4;
    const OCHRE_PATCHES = vec2(0.3, 0.7);

    let patches = vary.broad.g * BROAD_NOISE + vary.medium.r * MEDIUM_NOISE;
    return mix(RED, OCHRE, ramp(OCHRE_PATCHES.x, OCHRE_PATCHES.y, patches));
}

// What lies loose on bare earth: sand on the flat, and gravel in patches and on slopes.
fn earth_looseness(site: Site, vary: SiteNoise) -> f32 {
    const GRAVEL = 0.6;
    const SLOPE_WEIGHT = 0.6;
    const GRAVEL_PATCHES = vec2(0.46, 0.66);

    let patches = vary.fine.r * 0.5 + vary.medium.g * 0.5 + site.slope * SLOPE_WEIGHT;
    return mix(LOOSE_SAND, GRAVEL, ramp(GRAVEL_PATCHES.x, GRAVEL_PATCHES.y, patches));
}

// Grass is thinner in the cold, and on cleared land.
fn grass_vigour(site: Site) -> f32 {
    const IN_THE_COLD = 0.45;
    const GROWING_C = vec2(-2.0, 5.0);
    const CLEARING_LOSS = 0.3;

    let warmth = ramp(GROWING_C.x, GROWING_C.y, site.temperature_c);
    return mix(IN_THE_COLD, 1.0, warmth) * (1.0 - CLEARING_LOSS * site.cleared);
}

// From 0 to 1 as the ground grows too cold for turf. Lowland counts as warmer.
fn frost_share(site: Site, vary: SiteNoise) -> f32 {
    const FROST_C = vec2(1.0, -6.0);
    const MOTTLE_C = 5.0;
    const LOWLAND_M = vec2(900.0, 100.0);
    const LOWLAND_WARMTH_C = 2.0;

    let lowland = ramp(LOWLAND_M.x, LOWLAND_M.y, site.height_m);
    return ramp(FROST_C.x, FROST_C.y, site.temperature_c + vary.mottle * MOTTLE_C + LOWLAND_WARMTH_C * lowland);
}

// Scree gathers in hollows under steep ground, and covers all that is too cold for turf.
fn scree_share(site: Site, vary: SiteNoise, frost: f32) -> f32 {
    const SLOPE_WEIGHT = 0.8;
    const HOLLOW_WEIGHT = 0.2;
    const FROST_WEIGHT = 0.42;
    const FINE_NOISE = 0.5;
    const CANOPY_WEIGHT = 0.5;
    const FELLFIELD_FROST_WEIGHT = 0.85;
    const FELLFIELD_MOTTLE = 0.6;
    const SCREE = vec2(0.62, 0.9);

    let talus = site.slope * SLOPE_WEIGHT + site.concavity * HOLLOW_WEIGHT + frost * FROST_WEIGHT
        + (vary.fine.r - 0.5) * FINE_NOISE - site.canopy_cover * CANOPY_WEIGHT;
    let fellfield = frost * FELLFIELD_FROST_WEIGHT + vary.mottle * FELLFIELD_MOTTLE;
    return ramp(SCREE.x, SCREE.y, max(talus, fellfield));
}

// In dry land it is a darker shade of the earth.
fn scree_colour(earth: vec3f, moisture: f32) -> vec3f {
    const DRY_SHADE = 0.75;
    const WASHED = vec3(0.215, 0.205, 0.19);
    const WASHED_MOISTURE = vec2(0.4, 1.0);
    return mix(earth * DRY_SHADE, WASHED, ramp(WASHED_MOISTURE.x, WASHED_MOISTURE.y, moisture));
}

// The bed and the bare bank of fresh water. Swift water scours higher.
fn bank_share(site: Site, vary: SiteNoise, swiftness: f32) -> f32 {
    const BANK_DEPTH_M = vec2(-0.3, -0.04);
    const SWIFT_SCOUR_M = 0.35;
    const FINE_NOISE_M = 0.5;
    const ABOVE_SEA_M = 0.3;

    let depth_m = site.water_depth_m + (vary.fine.g - 0.5) * FINE_NOISE_M;
    let scoured = ramp(BANK_DEPTH_M.x - SWIFT_SCOUR_M * swiftness, BANK_DEPTH_M.y, depth_m);
    return scoured * ramp(0.0, ABOVE_SEA_M, site.height_m);
}

// Low ground on the coast, and the sea bed.
fn beach_share(site: Site, vary: SiteNoise) -> f32 {
    const BEACH_M = vec2(2.1, 1.3);
    const MOTTLE_M = 1.2;
    const COASTAL = vec2(0.05, 0.4);

    let low = ramp(BEACH_M.x, BEACH_M.y, site.height_m + vary.mottle * MOTTLE_M);
    return low * ramp(COASTAL.x, COASTAL.y, site.coast + f32(site.height_m < 0.0));
}

// Paler in the warm, and dark where the waves wet it.
fn beach_colour(site: Site) -> vec3f {
    const COLD_SAND = vec3(0.4, 0.35, 0.26);
    const WARM_SAND = vec3(0.62, 0.54, 0.38);
    const WARM_C = vec2(8.0, 22.0);
    const WET_SHADE = 0.55;
    const WETTEST_BELOW_SEA_M = 0.1;
    const DRY_M = vec2(0.15, 0.55);

    let sand = mix(COLD_SAND, WARM_SAND, ramp(WARM_C.x, WARM_C.y, site.temperature_c));
    return sand * mix(WET_SHADE, 1.0, ramp(DRY_M.x, DRY_M.y, abs(site.height_m + WETTEST_BELOW_SEA_M)));
}

// Bedrock shows on steep ground, and sooner on ridges, in frost and in the open.
fn outcrop_share(site: Site, vary: SiteNoise, frost: f32) -> f32 {
    const BARE_SLOPE = vec2(0.66, 1.0);
    const MOTTLE = 0.3;
    const HOLLOW_WEIGHT = 0.16;
    const FROST_WEIGHT = 0.15;
    const CANOPY_WEIGHT = 0.25;

    let slope = site.slope + vary.mottle * MOTTLE - site.concavity * HOLLOW_WEIGHT + FROST_WEIGHT * frost
        - site.canopy_cover * CANOPY_WEIGHT;
    return ramp(BARE_SLOPE.x, BARE_SLOPE.y, slope);
}

// Snow lasts through the summer in hollows, and on slopes that face north. It slides off the steepest.
fn perennial_snow_share(site: Site, vary: SiteNoise) -> f32 {
    const SNOW_LINE_C = vec2(-3.9, -4.3);
    const BROAD_NOISE_C = 7.0;
    const MEDIUM_NOISE_C = 3.0;
    const HOLLOW_CHILL_C = 0.5;
    const SOUTH_FACE_WARMTH_C = 0.9;
    const LOWLAND_M = vec2(1200.0, 200.0);
    const LOWLAND_WARMTH_C = 5.0;
    const HOLDING_SLOPE = vec2(2.1, 1.5);
    const SLOPE_NOISE = 2.2;
    const HOLLOW_HOLD = 0.12;

    let microclimate_c = (vary.broad.r - 0.5) * BROAD_NOISE_C + (vary.medium.r - 0.5) * MEDIUM_NOISE_C
        - site.concavity * HOLLOW_CHILL_C + clamp(site.gradient.x, -1.0, 1.0) * SOUTH_FACE_WARMTH_C;
    let lowland = ramp(LOWLAND_M.x, LOWLAND_M.y, site.height_m);
    let temperature_c = site.temperature_c + microclimate_c + LOWLAND_WARMTH_C * lowland;
    let slope = site.slope + (vary.medium.r - 0.5) * SLOPE_NOISE - site.concavity * HOLLOW_HOLD;
    return ramp(SNOW_LINE_C.x, SNOW_LINE_C.y, temperature_c) * ramp(HOLDING_SLOPE.x, HOLDING_SLOPE.y, slope);
}

struct Soil {
    // Texels of `tile_shapes` and `tile_grounds`.
    shape: vec4f,
    ground: vec4f,
    loose: f32,
}

// Lays each layer over those before it.
fn soil_of(site: Site, vary: SiteNoise) -> Soil {
    const TURF_MOISTURE = vec2(0.2, 0.62);
    const SWIFT_CURRENT = vec2(0.12, 0.5);
    const MUD = vec3(0.14, 0.11, 0.06);
    const RIVER_GRAVEL = vec3(0.24, 0.215, 0.17);
    const STILL_BANK_STONES = 0.45;
    const SWIFT_BANK_EXTRA_STONES = 0.55;
    // Colder beaches are shingle.
    const SANDY_BEACH_C = vec2(3.0, 9.0);
    const PATH_TREADING = vec2(0.15, 0.6);
    const TILTH = vec3(0.075, 0.05, 0.03);
    const PATH = vec3(0.26, 0.2, 0.125);
    const WORKED_GROUND_STONES = 0.4;
    const SNOW = vec3(0.82, 0.85, 0.9);

    let moisture = moisture_of(site, vary);
    let earth = earth_colour(vary);
    let turf = ramp(TURF_MOISTURE.x, TURF_MOISTURE.y, moisture);
    var colour = mix(earth, turf_colour(site, vary, moisture), turf);
    var loose = (1.0 - turf) * earth_looseness(site, vary);

    let frost = frost_share(site, vary);
    let scree = scree_share(site, vary, frost);
    colour = mix(colour, scree_colour(earth, moisture), scree);

    let swiftness = ramp(SWIFT_CURRENT.x, SWIFT_CURRENT.y, site.current_speed);
    let bank = bank_share(site, vary, swiftness);
    colour = mix(colour, mix(MUD, RIVER_GRAVEL, swiftness), bank);
    loose = mix(loose, LOOSE_STONES, max(scree, bank * (STILL_BANK_STONES + SWIFT_BANK_EXTRA_STONES * swiftness)));

    let beach = beach_share(site, vary);
    let sandiness = ramp(SANDY_BEACH_C.x, SANDY_BEACH_C.y, site.temperature_c);
    colour = mix(colour, beach_colour(site), beach);
    loose = mix(loose, mix(LOOSE_STONES, LOOSE_SAND, sandiness), beach);

    let path = ramp(PATH_TREADING.x, PATH_TREADING.y, site.trodden);
    let worked = max(path, site.tilled);
    colour = mix(mix(colour, TILTH, site.tilled), PATH, path);
    loose = mix(loose, WORKED_GROUND_STONES, worked);

    let snow = perennial_snow_share(site, vary);
    colour = mix(colour, SNOW, snow);
    loose *= 1.0 - snow;

    let outcrop = outcrop_share(site, vary, frost) * (1.0 - snow);
    let uncovered = (1.0 - beach) * (1.0 - outcrop) * (1.0 - snow) * (1.0 - scree) * (1.0 - bank) * (1.0 - worked);
    let grass = turf * grass_vigour(site) * uncovered;
    let normal = normalize(vec3(-site.gradient.x, 1.0, -site.gradient.y));
    return Soil(vec4(normal.xz * 0.5 + 0.5, outcrop, site.canopy_cover), vec4(sqrt(colour), grass), loose);
}

// An invocation's X and Y are its height in the tile, and its Z is the tile among the arrivals.
fn texel_of(id: vec3u) -> vec2u {
    return vec2(arrivals[id.z].cell[0], arrivals[id.z].cell[1]) + id.xy;
}

@compute @workgroup_size(8, 8)
fn build_soil(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(TILE_SPANS)) {
        let tile = id.z;
        let at = vec2i(id.xy);
        let site = site_at(tile, at);
        let soil = soil_of(site, site_noise(tile, at));
        let current = (cover_at(tile, at, CURRENT_WORD).xy - PACKED_STILL_CURRENT) * 2.0;
        textureStore(tile_shapes, texel_of(id), soil.shape);
        textureStore(tile_grounds, texel_of(id), soil.ground);
        textureStore(tile_waters, texel_of(id), vec4(site.water_depth_m, current, soil.loose));
    }
}

// One shader may write only four textures.
@compute @workgroup_size(8, 8)
fn build_rest(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(TILE_SPANS)) {
        let tile = id.z;
        let at = vec2i(id.xy);
        textureStore(tile_heights, texel_of(id), vec4(arrivals[tile].heights[sample_of(at)]));
        textureStore(tile_canopies, texel_of(id), cover_at(tile, at, CANOPY_WORD));
    }
}

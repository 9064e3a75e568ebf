// Procedural terrain materials: layers of turf, scree, river bank, beach, fields and snow, each by a rule on slope,
// curvature and climate, with noise to fray its edge. `tiles.wgsl` bakes them.
//
// Source: our own.
// Cost: arithmetic only, once for each height of a new tile.
// Gaps: slope and curvature depend on the tile's spacing, so the layers differ a little from one level to the next.
// Seasons and the shade of real crowns are left to `terrain.wgsl`.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// Throughout, a `vec2` constant is the two ends of a ramp: where its effect starts, and where it is complete.

// The ends of the scale of what lies loose on the ground.
const LOOSE_SAND = -1.0;
const LOOSE_STONES = 1.0;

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
    burnt: f32,
    thrown: f32,
    raw: f32,
    talus: f32,
    moor: f32,
    grain: f32,
    sinter: f32,
    // The kind of scar whose ground that is.
    scar: u32,
    // As in `Bedrock`, in `src/land/kind.rs`.
    scree: vec3f,
    sand_tint: vec3f,
    earth_tint: vec3f,
}

// Noise at three scales, each with two fields from 0 to 1.
struct SiteNoise {
    broad: vec2f,
    medium: vec2f,
    fine: vec2f,
    // A sum of the two larger scales, about 0.
    mottle: f32,
}

// The land's own measure of moisture, made patchy.
fn moisture_of(site: Site, vary: SiteNoise) -> f32 {
    const MOTTLE = 0.6;
    const FINE_NOISE = 0.5;
    // On a mountain, snow that lies late waters the turf.
    const SNOWMELT = 0.7;
    const SNOWY_C = vec2(9.0, 3.0);

    let kept_mm = site.rain_mm * (RIDGE_RAIN_SHARE + SEEPAGE_RAIN_SHARE * site.wetness);
    let evaporation_mm = COLD_EVAPORATION_MM + EVAPORATION_MM_PER_C * max(site.temperature_c, 0.0);
    let melt = SNOWMELT * ramp_over(SNOWY_C, site.temperature_c);
    return (kept_mm / evaporation_mm + melt) * (1.0 + MOTTLE * vary.mottle + FINE_NOISE * (vary.fine.g - 0.5));
}

// From straw to meadow with moisture, and tundra in the cold.
fn turf_colour(site: Site, vary: SiteNoise, moisture: f32) -> vec3f {
    const STRAW = vec3(0.33, 0.245, 0.085);
    const DARK_MEADOW = vec3(0.05, 0.118, 0.016);
    const LIGHT_MEADOW = vec3(0.115, 0.16, 0.024);
    const GREEN_CORN = vec3(0.3, 0.27, 0.055);
    const RIPE_CORN = vec3(0.5, 0.35, 0.09);
    const BROWN_TUNDRA = vec3(0.14, 0.13, 0.045);
    const GREEN_TUNDRA = vec3(0.068, 0.112, 0.028);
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
    let meadow = mix(DARK_MEADOW, LIGHT_MEADOW, ramp_over(LIGHT_PATCHES, lightness));
    let grassland = mix(STRAW, meadow, ramp_over(MEADOW_MOISTURE, moisture));
    let tundra = mix(BROWN_TUNDRA, GREEN_TUNDRA, ramp_over(GREEN_PATCHES, vary.medium.r));
    let wild = mix(grassland, tundra, ramp_over(TUNDRA_C, site.temperature_c));
    return mix(mix(wild, moor_colour(site, vary), site.moor), mix(GREEN_CORN, RIPE_CORN, vary.medium.g), site.grain);
}

// Heather on the dry rises, and the tawny grass of bogs between them.
fn moor_colour(site: Site, vary: SiteNoise) -> vec3f {
    const OLD_HEATHER = vec3(0.045, 0.058, 0.02);
    const YOUNG_HEATHER = vec3(0.075, 0.058, 0.045);
    const BOG_GRASS = vec3(0.115, 0.13, 0.032);
    const BOGGY = vec2(0.48, 0.66);
    const WETNESS_WEIGHT = 0.35;

    let heather = mix(OLD_HEATHER, YOUNG_HEATHER, ramp(0.35, 0.65, mix(vary.medium.g, vary.fine.r, 0.5)));
    let bog = mix(vary.medium.r, vary.fine.g, 0.4) + (site.wetness - 0.2) * WETNESS_WEIGHT;
    return mix(heather, BOG_GRASS, ramp_over(BOGGY, bog));
}

fn earth_colour(vary: SiteNoise) -> vec3f {
    const RED = vec3(0.36, 0.19, 0.09);
    const OCHRE = vec3(0.47, 0.33, 0.18);
    const BROAD_NOISE = 0.6;
    const MEDIUM_NOISE = 0.4;
    const OCHRE_PATCHES = vec2(0.3, 0.7);

    let patches = vary.broad.g * BROAD_NOISE + vary.medium.r * MEDIUM_NOISE;
    return mix(RED, OCHRE, ramp_over(OCHRE_PATCHES, patches));
}

// What lies loose on bare earth: sand on the flat, and gravel in patches and on slopes.
fn earth_looseness(site: Site, vary: SiteNoise) -> f32 {
    const GRAVEL = 0.6;
    const SLOPE_WEIGHT = 0.6;
    const GRAVEL_PATCHES = vec2(0.46, 0.66);

    let patches = vary.fine.r * 0.5 + vary.medium.g * 0.5 + site.slope * SLOPE_WEIGHT;
    return mix(LOOSE_SAND, GRAVEL, ramp_over(GRAVEL_PATCHES, patches));
}

// Grass is thinner in the cold, and on cleared land.
fn grass_vigour(site: Site) -> f32 {
    const IN_THE_COLD = 0.45;
    const GROWING_C = vec2(-2.0, 5.0);
    const CLEARING_LOSS = 0.3;

    let warmth = ramp_over(GROWING_C, site.temperature_c);
    return mix(IN_THE_COLD, 1.0, warmth) * (1.0 - CLEARING_LOSS * site.cleared);
}

// From 0 to 1 as the ground grows too cold for turf. Lowland counts as warmer.
fn frost_share(site: Site, vary: SiteNoise) -> f32 {
    const FROST_C = vec2(1.0, -6.0);
    const MOTTLE_C = 5.0;
    const LOWLAND_M = vec2(900.0, 100.0);
    const LOWLAND_WARMTH_C = 2.0;

    let lowland = ramp_over(LOWLAND_M, site.height_m);
    return ramp_over(FROST_C, site.temperature_c + vary.mottle * MOTTLE_C + LOWLAND_WARMTH_C * lowland);
}

// Scree gathers in hollows under steep ground, and covers all that is too cold for turf.
fn scree_share(site: Site, vary: SiteNoise, frost: f32) -> f32 {
    const SLOPE_WEIGHT = 0.62;
    const HOLLOW_WEIGHT = 0.4;
    const FROST_WEIGHT = 0.42;
    const FINE_NOISE = 0.5;
    const CANOPY_WEIGHT = 0.5;
    const FELLFIELD_FROST_WEIGHT = 0.85;
    const FELLFIELD_MOTTLE = 0.6;
    // Against a wood, how well a moor holds its slopes.
    const PEAT_HOLD = 0.5;
    const SCREE = vec2(0.66, 0.82);

    let talus = min(site.slope, 1.0) * SLOPE_WEIGHT + site.concavity * HOLLOW_WEIGHT + frost * FROST_WEIGHT
        + (vary.fine.r - 0.5) * FINE_NOISE - max(site.canopy_cover, site.moor * PEAT_HOLD) * CANOPY_WEIGHT;
    let fellfield = frost * FELLFIELD_FROST_WEIGHT + vary.mottle * FELLFIELD_MOTTLE;
    return ramp_over(SCREE, max(talus, fellfield));
}

// A fan buries turf and bedrock alike. It runs farthest down the gullies, and trees hold it back.
fn fan_share(site: Site, vary: SiteNoise) -> f32 {
    const FINE_NOISE = 2.2;
    const HOLLOW_WEIGHT = 0.25;
    const CANOPY_WEIGHT = 0.6;
    const BURIED = vec2(0.3, 0.6);

    let ragged = (vary.fine.g - 0.5) * FINE_NOISE + site.concavity * HOLLOW_WEIGHT;
    return ramp_over(BURIED, site.talus * (1.0 + ragged) - site.canopy_cover * CANOPY_WEIGHT);
}

// In dry land it is a darker shade of the earth.
fn scree_colour(site: Site, earth: vec3f, moisture: f32) -> vec3f {
    const DRY_SHADE = 0.75;
    const WASHED_MOISTURE = vec2(0.4, 1.0);
    return mix(earth * DRY_SHADE, site.scree, ramp_over(WASHED_MOISTURE, moisture));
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

    let low = ramp_over(BEACH_M, site.height_m + vary.mottle * MOTTLE_M);
    return low * ramp_over(COASTAL, site.coast + f32(site.height_m < 0.0));
}

// Paler in the warm, and dark where the waves wet it.
fn beach_colour(site: Site) -> vec3f {
    const COLD_SAND = vec3(0.4, 0.35, 0.26);
    const WARM_SAND = vec3(0.62, 0.54, 0.38);
    const WARM_C = vec2(8.0, 22.0);
    const WET_SHADE = 0.55;
    const WETTEST_BELOW_SEA_M = 0.1;
    const DRY_M = vec2(0.15, 0.55);

    let sand = mix(COLD_SAND, WARM_SAND, ramp_over(WARM_C, site.temperature_c)) * site.sand_tint;
    return sand * mix(WET_SHADE, 1.0, ramp_over(DRY_M, abs(site.height_m + WETTEST_BELOW_SEA_M)));
}

// Bedrock shows on steep ground, and sooner on ridges, in frost and in the open.
fn outcrop_share(site: Site, vary: SiteNoise, frost: f32) -> f32 {
    const BARE_SLOPE = vec2(0.72, 1.25);
    const MOTTLE = 0.3;
    const HOLLOW_WEIGHT = 0.3;
    const FROST_WEIGHT = 0.15;
    const CANOPY_WEIGHT = 0.25;

    let slope = site.slope + vary.mottle * MOTTLE - site.concavity * HOLLOW_WEIGHT + FROST_WEIGHT * frost
        - site.canopy_cover * CANOPY_WEIGHT;
    return ramp_over(BARE_SLOPE, slope);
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
    let lowland = ramp_over(LOWLAND_M, site.height_m);
    let temperature_c = site.temperature_c + microclimate_c + LOWLAND_WARMTH_C * lowland;
    let slope = site.slope + (vary.medium.r - 0.5) * SLOPE_NOISE - site.concavity * HOLLOW_HOLD;
    return ramp_over(SNOW_LINE_C, temperature_c) * ramp_over(HOLDING_SLOPE, slope);
}

struct Soil {
    // Texels of `tile_shapes` and `tile_grounds`.
    shape: vec4f,
    ground: vec4f,
    loose: f32,
}

// The colour that a fire or a storm has left, and its share. It greens over in patches.
fn calamity_of(site: Site, vary: SiteNoise) -> vec4f {
    const CHARCOAL = vec3(0.018, 0.016, 0.015);
    const ASH = vec3(0.1, 0.092, 0.085);
    const ASHEN = vec2(0.4, 0.85);
    const FINE_ASH = 0.25;
    const DEAD_LEAVES = vec3(0.13, 0.07, 0.03);
    const TORN_EARTH = vec3(0.2, 0.15, 0.095);
    const PATCHINESS = 1.6;
    const BARE = vec2(0.1, 0.75);
    // A storm leaves the herbs alive.
    const MOST_THROWN = 0.8;

    let freshness = max(site.burnt, site.thrown * MOST_THROWN);
    let patches = (mix(vary.medium.r, vary.fine.g, FINE_ASH) - 0.5) * PATCHINESS * min(freshness * 4.0, 1.0);
    let burn = mix(CHARCOAL, ASH, ramp_over(ASHEN, mix(vary.medium.g, vary.fine.r, FINE_ASH)));
    let wreck = mix(DEAD_LEAVES, TORN_EARTH, mix(vary.medium.g, vary.fine.r, FINE_ASH));
    let share = ramp_over(BARE, freshness + patches) * sqrt(saturate(freshness));
    return vec4(select(wreck, burn, site.burnt > site.thrown), share);
}

// Lays each layer over those before it.
fn soil_of(site: Site, vary: SiteNoise) -> Soil {
    const TURF_MOISTURE = vec2(0.2, 0.62);
    // No lichen has had time to darken a fan.
    const FRESH_SCREE = 1.25;
    const SWIFT_CURRENT = vec2(0.06, 0.3);
    const MUD = vec3(0.1, 0.078, 0.045);
    const RIVER_GRAVEL = vec3(0.185, 0.168, 0.138);
    const STILL_BANK_STONES = 0.45;
    const SWIFT_BANK_EXTRA_STONES = 0.55;
    // Where the current cuts a bank, it is bare earth in the shade of its own turf.
    const CUT_BANK_SLOPE = vec2(0.26, 0.4);
    const CUT_BANK_DEPTH_M = vec2(-0.3, -0.15);
    const CUT_BANK_SHADE = 0.5;
    // Colder beaches are shingle.
    const SANDY_BEACH_C = vec2(3.0, 9.0);
    const PATH_TREADING = vec2(0.15, 0.6);
    const TILTH = vec3(0.075, 0.05, 0.03);
    const PATH = vec3(0.26, 0.2, 0.125);
    const WORKED_GROUND_STONES = 0.4;
    const CRACKED = -1.7;
    const CRUSTED = vec2(0.05, 0.4);
    const BLEACHED = vec2(0.7, 1.05);
    const MICROBE_MAT = vec3(0.4, 0.19, 0.05);
    const WHITE_SINTER = vec3(0.62, 0.58, 0.48);
    const SNOW = vec3(0.82, 0.85, 0.9);

    let moisture = moisture_of(site, vary);
    let earth = earth_colour(vary) * site.earth_tint;
    let turf = max(ramp_over(TURF_MOISTURE, moisture), site.grain);
    var colour = mix(earth, turf_colour(site, vary, moisture), turf);
    var loose = (1.0 - turf) * earth_looseness(site, vary);

    let calamity = calamity_of(site, vary);
    colour = mix(colour, calamity.rgb, calamity.a);

    let frost = frost_share(site, vary);
    let fan = fan_share(site, vary);
    let scree = max(scree_share(site, vary, frost), fan);
    colour = mix(colour, scree_colour(site, earth, moisture) * mix(1.0, FRESH_SCREE, fan), scree);

    let scar_noise = vec4(vary.medium, vary.fine);
    let raw = raw_share(site.raw, scar_noise);
    let scarred = raw_ground(site.scar, scar_noise, site.height_m, site.slope);
    colour = mix(colour, scarred.colour, raw);
    loose = mix(loose, scarred.loose, raw);

    let swiftness = ramp_over(SWIFT_CURRENT, site.current_speed);
    let bank = bank_share(site, vary, swiftness);
    colour = mix(colour, mix(MUD, RIVER_GRAVEL, swiftness), bank);
    loose = mix(loose, LOOSE_STONES, max(scree, bank * (STILL_BANK_STONES + SWIFT_BANK_EXTRA_STONES * swiftness)));

    let cut = ramp_over(CUT_BANK_SLOPE, site.slope) * ramp_over(CUT_BANK_DEPTH_M, site.water_depth_m) * swiftness;
    colour = mix(colour, MUD * CUT_BANK_SHADE, cut);

    let beach = beach_share(site, vary);
    let sandiness = ramp_over(SANDY_BEACH_C, site.temperature_c);
    colour = mix(colour, beach_colour(site), beach);
    loose = mix(loose, mix(LOOSE_STONES, LOOSE_SAND, sandiness), beach);

    let path = ramp_over(PATH_TREADING, site.trodden);
    let crust = ramp_over(CRUSTED, site.sinter + (vary.fine.g - 0.5) * site.sinter);
    let worked = max(max(path, site.tilled), crust);
    colour = mix(colour, mix(MICROBE_MAT, WHITE_SINTER, ramp_over(BLEACHED, site.sinter * 0.5 + vary.fine.r)), crust);
    colour = mix(mix(colour, TILTH, site.tilled), PATH, path);
    loose = mix(loose, mix(WORKED_GROUND_STONES, CRACKED, crust), worked);

    let snow = perennial_snow_share(site, vary);
    colour = mix(colour, SNOW, snow);
    loose *= 1.0 - snow;

    let outcrop = outcrop_share(site, vary, frost) * (1.0 - snow) * (1.0 - fan) * (1.0 - path * 0.7);
    let uncovered = (1.0 - beach) * (1.0 - outcrop) * (1.0 - snow) * (1.0 - scree) * (1.0 - bank) * (1.0 - worked);
    let grass = turf * grass_vigour(site) * uncovered * (1.0 - calamity.a) * (1.0 - raw) * (1.0 - cut);
    let normal = normalize(vec3(-site.gradient.x, 1.0, -site.gradient.y));
    return Soil(vec4(normal.xz * 0.5 + 0.5, outcrop, site.canopy_cover), vec4(sqrt(colour), grass), loose);
}

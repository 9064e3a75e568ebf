// Procedural materials for buildings, made of noise and courses of blocks.
//
// Source: our own.
// Cost: two reads per pixel.
// Gaps: the relief of a wall is in its normal alone.
// Imports and shared constants: `src/render/props/objects.rs`.

struct Block {
    // The place within the block, from 0 to 1.
    within: vec2f,
    rolls: vec2f,
}

// A running bond: courses of blocks that break joint.
fn block_at(uv: vec2f, size_m: vec2f, unevenness: f32) -> Block {
    // Keeps what is hashed from being negative.
    const INDEX_OFFSET = 999.0;
    const COLUMN_SALT = 4099u;

    let course = floor(uv.y / size_m.y);
    let course_key = u32(course + INDEX_OFFSET);
    let course_rolls = unpack4x8unorm(hash(course_key));
    let length_m = size_m.x * (1.0 + unevenness * (course_rolls.y - 0.5));
    let along = uv.x / length_m + course * 0.5 + course_rolls.x * unevenness;
    let rolls = unpack4x8unorm(hash(u32(along + INDEX_OFFSET) * COLUMN_SALT + course_key)).xy;
    return Block(vec2(fract(along), fract(uv.y / size_m.y)), rolls);
}

// What the materials of a building draw their patterns from.
struct PatternPoint {
    uv: vec2f,
    // Broad and fine noise, two fields of each.
    stains: vec2f,
    grain: vec2f,
    // 1 close by. Patterns fade to their mean before they can shimmer.
    sharpness: f32,
}

struct Cladding {
    colour: vec3f,
    brightness: f32,
    // Of the normal, across the face and up it.
    tilt: vec2f,
}

fn masonry(plain: Cladding, at: PatternPoint) -> Cladding {
    const BLOCK_M = vec2(0.46, 0.22);
    const UNEVENNESS = 0.9;
    const BROAD_WARP_M = 0.25;
    const FINE_WARP_M = 0.05;
    const MEAN_BRIGHTNESS = 0.85;
    const DARKEST_BLOCK = 0.62;
    const BLOCK_SPREAD = 0.6;
    const JOINT_BRIGHTNESS = 0.5;
    const JOINT_TO_FACE_M = vec2(0.006, 0.025);
    const HUE_SHIFT = vec3(0.16, 0.02, -0.16);
    const BEVEL_M = 0.07;
    const BEVEL_TILT = 1.2;
    const BLOCK_TILT = 0.2;

    let warped = at.uv + (at.stains - 0.5) * BROAD_WARP_M + (at.grain - 0.5) * FINE_WARP_M;
    let block = block_at(warped, BLOCK_M, UNEVENNESS);
    let to_edges_m = (0.5 - abs(block.within - 0.5)) * BLOCK_M;
    let to_edge_m = min(to_edges_m.x, to_edges_m.y);
    let joint = mix(JOINT_BRIGHTNESS, 1.0, ramp_over(JOINT_TO_FACE_M, to_edge_m));
    var out = plain;
    out.colour *= 1.0 + HUE_SHIFT * (block.rolls.y - 0.5);
    out.brightness *= mix(MEAN_BRIGHTNESS, (DARKEST_BLOCK + BLOCK_SPREAD * block.rolls.x) * joint, at.sharpness);
    out.tilt = (block.within - 0.5) * ramp(BEVEL_M, 0.0, to_edge_m) * BEVEL_TILT + (block.rolls - 0.5) * BLOCK_TILT;
    return out;
}

fn roof_tiles(plain: Cladding, at: PatternPoint) -> Cladding {
    const TILE_M = vec2(0.22, 0.26);
    const UNEVENNESS = 0.15;
    const SAG_M = 0.1;
    const MEAN_BRIGHTNESS = 0.82;
    const DARKEST_TILE = 0.7;
    const TILE_SPREAD = 0.55;
    // A tile is dark under the one above it, and in the gap at its side. Both are shares of its size.
    const GAP_BRIGHTNESS = 0.4;
    const OVERLAP_FROM = 0.8;
    const SIDE_GAP = 0.08;
    const MOSS = vec3(0.13, 0.14, 0.06);
    const MOSS_PATCHES = vec2(0.55, 0.75);
    const MOSS_OPACITY = 0.6;
    const TILE_TILT = 0.25;

    let tile = block_at(at.uv + vec2(0.0, at.stains.g * SAG_M), TILE_M, UNEVENNESS);
    let gap = mix(GAP_BRIGHTNESS, 1.0, ramp(1.0, OVERLAP_FROM, tile.within.y) * ramp(0.0, SIDE_GAP, tile.within.x));
    var out = plain;
    out.colour = mix(plain.colour, MOSS, ramp_over(MOSS_PATCHES, at.stains.g) * MOSS_OPACITY);
    out.brightness *= mix(MEAN_BRIGHTNESS, (DARKEST_TILE + TILE_SPREAD * tile.rolls.x) * gap, at.sharpness);
    out.tilt = (tile.rolls - 0.5) * TILE_TILT;
    return out;
}

fn thatch(plain: Cladding, at: PatternPoint) -> Cladding {
    const COURSE_M = 0.55;
    const MEAN_BRIGHTNESS = 0.92;
    const COURSE_BRIGHTEST = 1.05;
    const COURSE_DARKENING = 0.3;
    const DARKEST_STRAW = 0.45;
    const STRAW_SPREAD = 1.1;
    const MOSS = vec3(0.12, 0.12, 0.06);
    const MOSS_PATCHES = vec2(0.5, 0.75);
    const MOSS_OPACITY = 0.5;

    let course = COURSE_BRIGHTEST - COURSE_DARKENING * fract(at.uv.y / COURSE_M + at.grain.g);
    var out = plain;
    out.colour = mix(plain.colour, MOSS, ramp_over(MOSS_PATCHES, at.stains.g) * MOSS_OPACITY);
    out.brightness *= (DARKEST_STRAW + STRAW_SPREAD * at.grain.r) * mix(MEAN_BRIGHTNESS, course, at.sharpness);
    out.tilt = at.grain - 0.5;
    return out;
}

// Upright planks.
fn timber(plain: Cladding, at: PatternPoint) -> Cladding {
    const PLANK_M = vec2(5.0, 0.19);
    const UNEVENNESS = 0.5;
    const MEAN_BRIGHTNESS = 0.9;
    const DARKEST_PLANK = 0.75;
    const PLANK_SPREAD = 0.45;
    const GAP_BRIGHTNESS = 0.55;
    const GAP_SHARE = 0.1;

    let plank = block_at(at.uv.yx, PLANK_M, UNEVENNESS);
    let gap = mix(GAP_BRIGHTNESS, 1.0, ramp(0.0, GAP_SHARE, plank.within.y));
    var out = plain;
    out.brightness *= mix(MEAN_BRIGHTNESS, (DARKEST_PLANK + PLANK_SPREAD * plank.rolls.x) * gap, at.sharpness);
    return out;
}

// More even than the other materials.
fn plaster(colour: vec3f, at: PatternPoint) -> Cladding {
    const DARKEST_STAIN = 0.75;
    const STAIN_SPREAD = 0.4;
    const DARKEST_GRAIN = 0.9;
    const GRAIN_SPREAD = 0.16;
    const GRAIN_TILT = 0.25;

    let brightness = (DARKEST_STAIN + STAIN_SPREAD * at.stains.r) * (DARKEST_GRAIN + GRAIN_SPREAD * at.grain.g);
    return Cladding(colour, brightness, (at.grain - 0.5) * GRAIN_TILT);
}

// What the other materials start from.
fn stained(colour: vec3f, at: PatternPoint) -> Cladding {
    const DARKEST_STAIN = 0.7;
    const STAIN_SPREAD = 0.6;
    const DARKEST_GRAIN = 0.75;
    const GRAIN_SPREAD = 0.5;

    let brightness = (DARKEST_STAIN + STAIN_SPREAD * at.stains.r) * (DARKEST_GRAIN + GRAIN_SPREAD * at.grain.g);
    return Cladding(colour, brightness, vec2(0.0));
}

fn pattern_point(uv: vec2f, material: u32) -> PatternPoint {
    const STAIN_NOISE_M = vec2(9.0, 16.0);
    const GRAIN_NOISE_M = vec2(1.1);
    const FIBRE_NOISE_M = vec2(0.5, 7.0);
    const SHARP_PIXEL_M = vec2(0.16, 0.04);

    let is_fibrous = material == TIMBER || material == THATCH;
    let stains = textureSample(noise, repeating, uv / STAIN_NOISE_M).rg;
    let grain = textureSample(noise, repeating, uv / select(GRAIN_NOISE_M, FIBRE_NOISE_M, is_fibrous)).rg;
    return PatternPoint(uv, stains, grain, ramp_over(SHARP_PIXEL_M, length(fwidth(uv))));
}

// Round logs, one on another, with moss packed between them.
fn logs(plain: Cladding, at: PatternPoint) -> Cladding {
    const LOG_M = vec2(9.0, 0.25);
    const MEAN_BRIGHTNESS = 0.85;
    const CHINK_BRIGHTNESS = 0.3;
    const ROUNDNESS = 1.5;

    let log_here = block_at(at.uv, LOG_M, 0.0);
    let up = log_here.within.y * 2.0 - 1.0;
    let brightness = mix(1.0, CHINK_BRIGHTNESS, up * up * up * up) * (0.8 + 0.4 * log_here.rolls.x);
    let seen = mix(MEAN_BRIGHTNESS, brightness, at.sharpness);
    return Cladding(plain.colour, plain.brightness * seen, vec2(0.0, up * ROUNDNESS));
}

// A roof of living turf, which is dry in patches and withers in autumn.
fn sods(plain: Cladding, at: PatternPoint) -> Cladding {
    const STRAW = vec3(0.2, 0.15, 0.055);
    const DRY_PATCHES = vec2(0.45, 0.7);
    const TUFT_TILT = 2.0;

    let dry = max(ramp_over(DRY_PATCHES, mix(at.stains.g, at.grain.r, 0.4)), frame.autumn.x);
    return Cladding(mix(plain.colour, STRAW, dry * 0.7), plain.brightness, (at.grain - 0.5) * TUFT_TILT);
}

// Moss takes the tops of old stonework, and runs down it in dark stains. `up` is the Y of its normal.
fn overgrown(plain: Cladding, at: PatternPoint, up: f32) -> Cladding {
    const MOSS = vec3(0.07, 0.1, 0.025);
    const MOSSY = vec2(0.55, 0.68);
    const ON_TOP = 0.16;
    const STAINS = vec2(0.6, 0.35);
    const STAIN_BRIGHTNESS = 0.6;

    let moss = ramp_over(MOSSY, mix(at.stains.g, at.grain.r, 0.35) + up * ON_TOP) * saturate(0.3 + frame.dampness);
    let stain = mix(1.0, STAIN_BRIGHTNESS, ramp_over(STAINS, at.stains.r));
    return Cladding(mix(plain.colour, MOSS, moss), plain.brightness * stain, plain.tilt);
}

// It hangs in fine ribs, as wax does from a candle.
fn sinter(colour: vec3f, at: PatternPoint) -> Cladding {
    const RIBS_M = vec2(3.0, 30.0);
    const RIB_TILT = 4.0;
    const RIB_SHADING = 1.1;

    let ribs = noise_at(at.uv / RIBS_M).rg - 0.5;
    return Cladding(colour, 1.0 + ribs.y * RIB_SHADING * at.sharpness, vec2(ribs.x * RIB_TILT, at.grain.r - 0.5));
}

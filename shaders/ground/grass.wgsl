// Grass: tufts of blades, a short sward, and culms with seed heads. `scatter.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/ground/shaders.rs`.

const GRASS_TRANSLUCENCY = 0.42;
// Grass is lit as the ground is, with this much of its own facing.
const FACING_TILT = 0.55;

fn grass_density(spot: Spot) -> f32 {
    const SPARSE_TO_DENSE = vec2(0.04, 0.5);
    return ramp_over(SPARSE_TO_DENSE, spot.grass);
}

// From 0 for straw to 1.
fn greenness(spot: Spot) -> f32 {
    const GREEN_OVER_RED = vec2(0.7, 1.0);
    return ramp_over(GREEN_OVER_RED, spot.turf.g / (spot.turf.r + TINY));
}

// From 0 to 1 toward the middle of a tussock of dune grass. They bind the sand above the tides, in colonies.
fn dune_tussock(spot: Spot) -> f32 {
    const SANDY = vec2(-0.2, -0.7);
    const ABOVE_THE_TIDES_M = vec2(0.9, 1.35);
    const BEHIND_THE_BEACH_M = vec2(2.6, 2.0);
    const TUSSOCKS_M = 64.0;
    const COLONIES = vec2(0.35, 0.6);
    const MOST_SHARE = 0.75;
    const TUSSOCK_DOME = vec2(0.72, 0.92);

    let altitude = spot.foot.y + frame.camera.y;
    let backshore = ramp_over(SANDY, spot.loose) * ramp_over(ABOVE_THE_TIDES_M, altitude)
        * ramp_over(BEHIND_THE_BEACH_M, altitude);
    if backshore == 0.0 {
        return 0.0;
    }
    let cells = noise_at((spot.foot.xz + frame.camera_wrapped) / TUSSOCKS_M);
    return ramp_over(TUSSOCK_DOME, cells.b) * f32(cells.a < backshore * ramp_over(COLONIES, cells.r) * MOST_SHARE);
}

// Where grass is thin it grows in bunches, with bare ground between: each tuft moves toward the nearest.
fn bunched(square: Square, scattered: Spot) -> Spot {
    const BUNCH_M = 0.5;
    const BUNCHES_PER_WRAP = GRASS_SQUARES_PER_WRAP * 8u;
    const THIN = vec2(0.8, 0.5);
    // On green turf, some tufts stay where they are.
    const SCATTERED_SHARE = 0.45;
    const TIGHTNESS = 0.88;
    const TALLEST_ROLL = 0.95;

    let is_scattered = scattered.tuft_rolls.w < SCATTERED_SHARE * greenness(scattered);
    let thin = ramp_over(THIN, scattered.grass) * f32(!is_scattered);
    let within = (scattered.foot.xz - square.place.xy) / BUNCH_M;
    let first = round((square.place.xy + frame.camera_wrapped) / BUNCH_M) + f32(BUNCHES_PER_WRAP);
    let cell = vec2u(first + floor(within)) % BUNCHES_PER_WRAP;
    let rolls = unpack4x8unorm(hash(cell.x + hash(cell.y)));
    let moved_m = (rolls.xy - fract(within)) * BUNCH_M * thin * TIGHTNESS;
    var spot = scattered;
    spot.foot += level(moved_m);
    spot.texel += moved_m * square.texels.z / square.place.z;
    spot.tuft_rolls = mix(spot.tuft_rolls, vec4(sqrt(saturate(rolls.z)) * TALLEST_ROLL, rolls.w, 0.0, 0.0), thin);
    return spot;
}

// The spot as grass finds it: a tussock of dune grass is a tall, grey turf of its own.
fn sward_spot(square: Square, number: u32, salt: u32, per_tuft: u32) -> Spot {
    const DUNE_GRASS = vec3(0.15, 0.19, 0.075);

    var spot = bunched(square, spot_of(square, number, salt, per_tuft));
    let tussock = dune_tussock(spot);
    if tussock > spot.grass {
        spot.grass = tussock;
        spot.turf = DUNE_GRASS;
        spot.tuft_rolls.x = sqrt(saturate(tussock));
    }
    return spot;
}

// That of the longest blade in a tuft. One tuft in some is a tussock.
fn tuft_height(spot: Spot, sward: Sward) -> f32 {
    const SHORT_M = 0.27;
    const TALL_PATCH_EXTRA_M = 0.22;
    const TUSSOCK_EXTRA_M = 0.36;
    const TUSSOCK_RARITY = 5.0;
    const SPARSE_SHARE = 0.35;
    const WINTER_LOSS = 0.35;

    let tussock = pow(saturate(spot.tuft_rolls.x), TUSSOCK_RARITY);
    let height_m = SHORT_M + TALL_PATCH_EXTRA_M * sward.tallness + TUSSOCK_EXTRA_M * tussock;
    return height_m * mix(SPARSE_SHARE, 1.0, spot.grass) * (1.0 - WINTER_LOSS * bare_at(spot.foot));
}

// How far aside the wind and the player's legs push a tip, over the height of its stalk.
fn pushed(spot: Spot, force: f32) -> vec2f {
    const STEADY_WIND = 0.62;
    const SWING = 0.16;
    const RADIANS_PER_S = 4.0;
    const PHASE_SPREAD = 40.0;
    const PARTING = 1.3;

    let swing = STEADY_WIND + SWING * sin(frame.seconds * RADIANS_PER_S + spot.rolls.z * PHASE_SPREAD);
    return frame.downwind * min(force, 1.3) * swing + parting_at(spot.foot, 0.0) * PARTING;
}

// From the foot to a point that is `up` (0 to 1) of the way along a stalk. A bent one keeps about its length.
fn along_stalk(up: f32, height: f32, bend: vec2f) -> vec3f {
    const SUNK_M = 0.02;
    const SHORTENING = 0.55;

    let shortened = height * inverseSqrt(1.0 + SHORTENING * dot(bend * up, bend * up));
    return (level(bend) * up * up + vec3(0.0, up, 0.0)) * shortened - vec3(0.0, SUNK_M, 0.0);
}

// Where there are fewer they are wider, and cover as much. `reference` is the count that has the true width.
fn widening(distance: f32, reference: f32) -> f32 {
    const FROM_M = 3.5;
    const POWER = 0.8;
    return pow(max(distance / FROM_M, 1.0), POWER) * sqrt(max(reference / COUNT, 0.0));
}

// Darker toward the foot. Each tuft has a green of its own, and some blades are dry.
fn blade_albedo(spot: Spot, sward: Sward, up: f32) -> vec3f {
    const OWN_LEANNESS = 0.45;
    const DARKEST_BLADE = 0.75;
    const BLADE_SPREAD = 0.5;
    const STRAW = vec3(0.3, 0.25, 0.1);
    const STRAW_REROLL = 9.0;
    const STRAW_PATCHINESS = 0.16;
    const STRAW_FROM_ROLL = 0.86;
    const STRAW_AT_TIP = 0.7;
    const FOOT_BRIGHTNESS = 0.6;
    const TIP_EXTRA_BRIGHTNESS = 0.7;

    let leanness = mix(sward.leanness, spot.tuft_rolls.y, OWN_LEANNESS);
    let green = sward_colour(withered(spot.turf, spot.foot), leanness) * (DARKEST_BLADE + BLADE_SPREAD * spot.rolls.y);
    let dryness = ramp(STRAW_FROM_ROLL, 1.0, fract(spot.rolls.x * STRAW_REROLL) + (leanness - 0.5) * STRAW_PATCHINESS);
    return mix(green, STRAW, dryness * up * STRAW_AT_TIP) * (FOOT_BRIGHTNESS + TIP_EXTRA_BRIGHTNESS * up);
}

fn blade_vertex(square: Square, index: u32) -> Piece {
    const BLADES_PER_TUFT = 4u;
    const HEIGHTS = array(0.0, 0.0, 0.42, 0.42, 0.76, 0.76, 1.0);
    const SIDES = array(-0.7, 0.7, -1.0, 1.0, -0.75, 0.75, 0.0);
    // Of a fescue, and of a cock's-foot.
    const HALF_WIDTHS_M = vec2(0.0038, 0.0085);
    const REFERENCE_BLADES = 4096.0;
    const SHORTEST_SHARE = 0.45;
    const DROOPS = vec2(0.15, 1.25);
    const TUFT_RADIUS_M = 0.07;
    const FOOT_SKY = 0.35;

    let number = index / BLADE_VERTICES;
    let spot = sward_spot(square, number, 0u, BLADES_PER_TUFT);
    let growth = growth_of(number, spot, grass_density(spot) * unburied(spot.foot));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let sward = sward_at(spot.foot.xz);
    let height = tuft_height(spot, sward) * mix(SHORTEST_SHARE, 1.0, spot.rolls.y) * growth;
    let facing = way_of(spot.rolls.z);
    let force = gust(spot.foot.xz);
    let bend = facing * mix(DROOPS.x, DROOPS.y, spot.rolls.w * spot.rolls.w) + pushed(spot, force);
    let corner = index % BLADE_VERTICES;
    let up = HEIGHTS[corner];
    let half_width = mix(HALF_WIDTHS_M.x, HALF_WIDTHS_M.y, spot.tuft_rolls.z * (1.0 - 0.5 * sward.leanness));
    let side = vec2(-facing.y, facing.x) * SIDES[corner] * half_width * widening(length(spot.foot), REFERENCE_BLADES);
    let at = settled(spot) + along_stalk(up, height, bend) + level(side + facing * TUFT_RADIUS_M * spot.rolls.x);

    let albedo = blade_albedo(spot, sward, up) * gust_sheen(force);
    let normal = level(spot.tilt + facing * FACING_TILT) + vec3(0.0, 1.0, 0.0);
    return piece(spot, at, albedo, mix(FOOT_SKY, 1.0, up), normal, GRASS_TRANSLUCENCY);
}

// Underfoot, short and fine blades fill the ground between the tufts. Each is one triangle.
fn sward_vertex(square: Square, index: u32) -> Piece {
    const BLADES_PER_TUFT = 4u;
    const SIDES = array(-1.0, 1.0, 0.0);
    const HEIGHTS_M = vec2(0.07, 0.2);
    const HALF_WIDTH_M = 0.0048;
    const REFERENCE_BLADES = 8192.0;
    const TUFT_RADIUS_M = 0.05;
    const SPLAY = 0.9;
    const STIFFNESS = 0.3;
    const IN_DRY_TURF = 0.35;
    const FOOT_SKY = 0.7;

    let number = index / 3u;
    let spot = spot_of(square, number, 7u, BLADES_PER_TUFT);
    let density = grass_density(spot) * unburied(spot.foot) * mix(IN_DRY_TURF, 1.0, greenness(spot));
    let growth = growth_of(number, spot, density);
    if growth == 0.0 {
        return NO_PIECE;
    }
    let up = f32(index % 3u == 2u);
    let facing = way_of(spot.rolls.z);
    let height = mix(HEIGHTS_M.x, HEIGHTS_M.y, spot.rolls.y * spot.tuft_rolls.x) * growth;
    let half_width = HALF_WIDTH_M * widening(length(spot.foot), REFERENCE_BLADES) * growth;
    let foot = vec2(-facing.y, facing.x) * SIDES[index % 3u] * half_width + facing * TUFT_RADIUS_M * spot.rolls.x;
    let bend = facing * SPLAY * spot.rolls.w + pushed(spot, gust(spot.foot.xz)) * STIFFNESS;
    let at = settled(spot) + on_slope(spot, foot) + (level(bend) + vec3(0.0, 1.0, 0.0)) * height * up;
    let normal = level(spot.tilt + facing * FACING_TILT) + vec3(0.0, 1.0, 0.0);
    // All of it is in the light, as the top half of a tall blade is.
    let albedo = blade_albedo(spot, sward_at(spot.foot.xz), (1.0 + up) / 2.0);
    return piece(spot, at, albedo, mix(FOOT_SKY, 1.0, up), normal, GRASS_TRANSLUCENCY);
}

// How thickly the dead stalks of a wood's herbs stand once the leaves are down. They are in clumps.
fn dead_stalks(spot: Spot) -> f32 {
    const CLUMPS_M = 64.0;
    const COLONIES = vec2(0.4, 0.6);
    const MOST_SHARE = 0.5;
    const CLUMP_DOME = vec2(0.55, 0.85);
    const LEAFLESS = vec2(0.6, 1.0);

    let leafless = ramp_over(LEAFLESS, max(bare_at(spot.foot), lying_snow(spot.foot))) * spot.open_grass;
    if leafless == 0.0 {
        return 0.0;
    }
    let cells = noise_at((spot.foot.zx + frame.camera_wrapped.yx) / CLUMPS_M);
    return leafless * ramp_over(CLUMP_DOME, cells.b) * f32(cells.a < ramp_over(COLONIES, cells.r) * MOST_SHARE);
}

fn culm_vertex(square: Square, index: u32) -> Piece {
    const CULMS_PER_TUFT = 2u;
    // By the row: the place along the stalk, and along the head.
    const HEIGHTS = array(0.0, 0.5, 0.84, 0.9, 1.0);
    const ALONG_HEAD = array(-1.0, -1.0, 0.0, 0.37, 1.0);
    const HEAD_WIDTHS = array(0.0, 0.0, 0.0, 1.0, 0.3);
    const STALK_HALF_WIDTH_M = 0.0011;
    // Of a spike such as timothy's, and of an open panicle.
    const HEAD_HALF_WIDTHS_M = vec2(0.004, 0.024);
    const OPEN_KINDS = vec2(0.52, 0.44);
    const OWN_KIND = 0.3;
    const REFERENCE_CULMS = 400.0;
    const OVER_THE_BLADES_M = vec2(0.16, 0.48);
    const LEAST_DENSITY = 0.06;
    const STANDING_IN_SNOW = 0.3;
    const DEAD_TALLER = 1.9;
    const DEAD_STOUTER = 2.2;
    const DEAD_STALK = vec3(0.15, 0.09, 0.04);
    const DROOP = 0.36;
    const STIFFNESS = 0.7;

    let number = index / (2u * CULM_ROWS);
    let spot = sward_spot(square, number, 1u, CULMS_PER_TUFT);
    let sward = sward_at(spot.foot.xz);
    let standing = mix(STANDING_IN_SNOW, 1.0, unburied(spot.foot)) * heads_out(spot.foot);
    let density = grass_density(spot) * spot.grass * spot.grass * mix(LEAST_DENSITY, 1.0, sward.heads) * standing;
    let dead = dead_stalks(spot);
    let growth = growth_of(number, spot, max(density, dead));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let row = index / 2u % CULM_ROWS;
    let across = f32(index % 2u) * 2.0 - 1.0;
    let kind = sward.head_kind + (spot.tuft_rolls.y - 0.5) * OWN_KIND;
    let openness = ramp_over(OPEN_KINDS, kind);
    let above_m = mix(OVER_THE_BLADES_M.x, OVER_THE_BLADES_M.y, spot.rolls.y) * max(spot.grass, dead * DEAD_TALLER);
    let height = (tuft_height(spot, sward) + above_m) * growth;
    let force = gust(spot.foot.xz);
    let bend = way_of(spot.rolls.z) * DROOP * spot.rolls.w + pushed(spot, force) * STIFFNESS;
    let head_m = mix(HEAD_HALF_WIDTHS_M.x, HEAD_HALF_WIDTHS_M.y, openness) * HEAD_WIDTHS[row];
    let stalk_m = STALK_HALF_WIDTH_M * mix(1.0, DEAD_STOUTER, dead);
    let half_width = (stalk_m + head_m) * widening(length(spot.foot) * 0.6, REFERENCE_CULMS) * growth;
    // It is a ribbon that faces the eye.
    let side = unit(vec3(-spot.foot.z, 0.0, spot.foot.x)) * across * half_width;
    let at = settled(spot) + along_stalk(HEIGHTS[row], height, bend) + side;

    let turf = mix(withered(spot.turf, spot.foot), DEAD_STALK, saturate(dead * 2.0));
    let colour = mix(turf, head_colour(turf, kind, spot.foot), HEIGHTS[row]) * (0.8 + 0.4 * spot.rolls.x);
    let normal = level(spot.tilt + way_of(spot.rolls.z) * FACING_TILT) + vec3(0.0, 1.0, 0.0);
    var out = piece(spot, at, colour * gust_sheen(force), 0.5 + 0.5 * HEIGHTS[row], normal, GRASS_TRANSLUCENCY);
    out.pattern = vec3(across * HEAD_WIDTHS[row], ALONG_HEAD[row], openness);
    return out;
}

// A head is cut into spikelets, on branches that rise from its stalk.
@fragment
fn culm_fragment(in: Piece) -> Surface {
    // Of a spike, and of a panicle.
    const WHORLS = vec2(16.0, 6.0);
    const FILLED = vec2(0.8, 0.34);
    const RISE = 1.3;
    const STALK_SHARE = 0.07;
    const SPIKELETS_ACROSS = 3.5;

    let out_from_stalk = abs(in.pattern.x);
    let along_head = in.pattern.y;
    let openness = in.pattern.z;
    // The two sides take turns.
    let whorl = along_head * mix(WHORLS.x, WHORLS.y, openness) - out_from_stalk * RISE + 0.5 * f32(in.pattern.x > 0.0);
    let filled = mix(FILLED.x, FILLED.y, openness) * (0.5 + fract(out_from_stalk * SPIKELETS_ACROSS));
    if along_head > 0.0 && out_from_stalk > STALK_SHARE && fract(whorl) > filled {
        discard;
    }
    return surface(in.albedo_sky.rgb, in.albedo_sky.a, unit(in.normal_translucency.xyz), in.normal_translucency.w);
}

fn piece_of(square: Square, index: u32) -> Piece {
    if KIND == BLADES {
        return blade_vertex(square, index);
    }
    if KIND == SWARD {
        return sward_vertex(square, index);
    }
    return culm_vertex(square, index);
}

// What lies and creeps on a forest floor: fallen leaves, carpets of small herbs, and sticks and cones.
// `scatter.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// How far the ground is a forest's floor, and free of snow. There is none where no grass would grow.
fn littered(spot: Spot) -> f32 {
    const FERTILE_GRASS = vec2(0.05, 0.4);
    return spot.forest_floor.share * ramp_over(FERTILE_GRASS, spot.open_grass) * unburied(spot.foot);
}

// Where there are fewer they are larger, and cover nearly as much.
fn enlargement(spot: Spot, reference: f32) -> f32 {
    const POWER = 0.55;
    const BY_COUNT = 0.25;
    return pow(max(length(spot.foot) / DENSE_M, 1.0), POWER) * pow(max(reference / COUNT, 0.0), BY_COUNT);
}

struct LeafPoint {
    // From its base, in its own lengths.
    offset: vec3f,
    normal: vec3f,
    // 1 on the midrib, and 0 on the margin.
    on_midrib: f32,
}

// A leaf is folded along its midrib, so that its sides rise by `fold`. Its tip rises by `pitch`.
fn leaf_point(spot: Spot, corner: u32, facing: vec2f, width: f32, fold: f32, pitch: f32) -> LeafPoint {
    // Along it and across it.
    const OUTLINE = array(
        vec2(0.0, 0.0),
        vec2(0.25, 1.0),
        vec2(0.66, 0.85),
        vec2(1.0, 0.0),
        vec2(0.66, -0.85),
        vec2(0.25, -1.0),
    );

    let point = OUTLINE[corner];
    let right = vec2(-facing.y, facing.x);
    let rise = abs(point.y) * width * fold + point.x * pitch;
    let offset = on_slope(spot, facing * point.x + right * point.y * width) + vec3(0.0, rise, 0.0);
    let normal = level(spot.tilt - facing * pitch - right * point.y * fold) + vec3(0.0, 1.0, 0.0);
    return LeafPoint(offset, normal, 1.0 - abs(point.y));
}

fn fallen_leaf_vertex(square: Square, index: u32) -> Piece {
    const REFERENCE_LEAVES = 1365.0;
    const LENGTHS_M = vec2(0.05, 0.12);
    const WIDTHS = vec2(0.22, 0.36);
    const FOLDS = vec2(-0.5, 0.9);
    const PITCHES = vec2(-0.1, 0.5);
    const LIFT_M = 0.012;
    const BRIGHTNESS = vec2(0.55, 1.9);
    const ON_MOSS = 0.12;
    // Some blow out onto the grass.
    const IN_AUTUMN_GRASS = 0.25;

    let number = index / LEAF_VERTICES;
    let spot = spot_of(square, number, 2u, 1u);
    let blown = IN_AUTUMN_GRASS * by_altitude(frame.autumn, spot.foot) * spot.crowns.cover * spot.open_grass;
    let lying = max(littered(spot) * mix(1.0, ON_MOSS, spot.forest_floor.moss), blown * unburied(spot.foot));
    let growth = growth_of(number, spot, lying * ramp(0.9, 0.3, spot.crowns.needles));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let shape = spot.tuft_rolls;
    let fold = mix(FOLDS.x, FOLDS.y, shape.y);
    let width = mix(WIDTHS.x, WIDTHS.y, shape.x);
    let pitch = mix(PITCHES.x, PITCHES.y, shape.z * shape.z);
    let point = leaf_point(spot, index % LEAF_VERTICES, way_of(spot.rolls.z), width, fold, pitch);
    let length_m = mix(LENGTHS_M.x, LENGTHS_M.y, spot.rolls.w) * growth * enlargement(spot, REFERENCE_LEAVES);
    let at = settled(spot) + point.offset * length_m + vec3(0.0, LIFT_M * (1.0 + shape.w), 0.0);
    let brightness = mix(BRIGHTNESS.x, BRIGHTNESS.y, spot.rolls.y * spot.rolls.y) * (1.1 - 0.3 * point.on_midrib);
    let albedo = fallen_leaf_colour(spot.foot, spot.crowns, spot.rolls.x) * brightness;
    return piece(spot, at, albedo, 1.0, point.normal, 0.0);
}

// In the wet tropics, broad leaves overtop the grass of a glade in patches.
fn glade_weeds(spot: Spot) -> f32 {
    const PATCHES_M = 64.0;
    const IN_PATCHES = vec2(0.45, 0.58);
    const WET = vec2(0.4, 0.7);

    let patches = ramp_over(IN_PATCHES, noise_at((spot.foot.xz + frame.camera_wrapped) / PATCHES_M).g);
    return patches * spot.grass * tropicality(spot.foot) * ramp_over(WET, frame.dampness);
}

// Each plant is a whorl of three leaves: low and round as wood sorrel's, or tall and pointed as dog's mercury's.
fn herb_vertex(square: Square, index: u32) -> Piece {
    const LEAVES = 3u;
    const REFERENCE_LEAVES = 2048.0;
    // Each for the low kind and the tall.
    const HEIGHTS_M = vec2(0.07, 0.26);
    const LENGTHS_M = vec2(0.055, 0.115);
    const WIDTHS = vec2(0.42, 0.24);
    const TINTS = mat2x3(vec3(1.5, 1.4, 1.0), vec3(0.75, 0.9, 1.1));
    const TALL_KINDS = vec2(0.35, 0.65);
    const TROPICAL_SIZE = 2.0;
    const STRAYS = 0.04;
    const WEED_SHARE = 0.4;
    const FOLD = 0.3;
    const PITCHES = vec2(-0.35, 0.3);
    const NOD = 0.06;
    const NOD_PER_S = 3.0;
    const YELLOWED = vec3(0.2, 0.16, 0.025);
    const LOWEST_SKY = 0.65;
    const TRANSLUCENCY = 0.4;

    let number = index / LEAF_VERTICES;
    let spot = spot_of(square, number, 3u, LEAVES);
    let weeds = glade_weeds(spot);
    let herbs = max(spot.forest_floor.herbs, weeds);
    let density = max(littered(spot) * max(herbs, STRAYS * (1.0 - bare_at(spot.foot))), weeds * weeds * WEED_SHARE);
    let growth = growth_of(number / LEAVES * LEAVES + LEAVES, spot, density);
    if growth == 0.0 {
        return NO_PIECE;
    }
    let plant = spot.tuft_rolls;
    let tall = ramp_over(TALL_KINDS, spot.forest_floor.herb_kind + weeds + (plant.w - 0.5) * 0.3);
    let facing = way_of(plant.z + (f32(number % LEAVES) + spot.rolls.z * 0.3) / f32(LEAVES));
    let nod = NOD * gust(spot.foot.xz) * sin(frame.seconds * NOD_PER_S + plant.z * 40.0);
    let pitch = mix(PITCHES.x, PITCHES.y, spot.rolls.w) + nod;
    let point = leaf_point(spot, index % LEAF_VERTICES, facing, mix(WIDTHS.x, WIDTHS.y, tall), FOLD, pitch);
    let vigour = (0.6 + 0.6 * plant.y) * growth * mix(1.0, TROPICAL_SIZE, tropicality(spot.foot));
    let length_m = mix(LENGTHS_M.x, LENGTHS_M.y, tall) * vigour * enlargement(spot, REFERENCE_LEAVES);
    let height_m = mix(HEIGHTS_M.x, HEIGHTS_M.y, tall) * vigour * (0.4 + 0.6 * herbs) * (0.5 + 0.5 * plant.x);
    let parted = parting_at(spot.foot, 0.0);
    let top = (level(parted + frame.downwind * nod) + vec3(0.0, 1.0 - 0.5 * length(parted), 0.0)) * height_m;
    let green = CARPET_GREEN * mix(TINTS[0], TINTS[1], tall) * (0.7 + 0.6 * plant.x) * (0.9 + 0.25 * point.on_midrib);
    let albedo = mix(green, YELLOWED, by_altitude(frame.autumn, spot.foot) * plant.w * plant.w);
    let at = settled(spot) + top + point.offset * length_m;
    return piece(spot, at, albedo, mix(LOWEST_SKY, 1.0, plant.x), point.normal, TRANSLUCENCY);
}

// A stick or a cone.
struct Spindle {
    length_m: f32,
    radius_m: f32,
    // At each ring: the place along it, and the share of the radius.
    alongs: vec4f,
    radii: vec4f,
    // How far its middle rings lie aside, in lengths.
    crook: f32,
    colour: vec3f,
}

fn spindle_of(spot: Spot) -> Spindle {
    const CONES_UNDER_CONIFERS = 0.5;
    const STICK_LENGTHS_M = vec2(0.18, 1.3);
    const STICK_RADII_M = vec2(0.0035, 0.026);
    const BARKS = mat2x3(vec3(0.085, 0.062, 0.04), vec3(0.22, 0.18, 0.125));
    const CONE = vec3(0.12, 0.062, 0.03);
    const ROUNDED = vec4(0.0, 0.2, 0.7, 1.0);

    let kind = spot.tuft_rolls.x;
    let luck = spot.rolls.y;
    if kind < CONES_UNDER_CONIFERS * spot.crowns.needles {
        let radii = vec4(0.2, 1.0, 0.85, 0.1);
        return Spindle(0.06 + 0.08 * luck, 0.022, ROUNDED, radii, 0.0, CONE * (0.6 + spot.rolls.x));
    }
    // Most are twigs.
    let size = luck * luck * luck * luck;
    return Spindle(
        mix(STICK_LENGTHS_M.x, STICK_LENGTHS_M.y, size),
        mix(STICK_RADII_M.x, STICK_RADII_M.y, size),
        vec4(0.0, 0.3, 0.65, 1.0),
        vec4(1.0, 0.95, 0.75, 0.35),
        0.3,
        mix(BARKS[0], BARKS[1], spot.rolls.x * spot.rolls.x),
    );
}

fn stick_vertex(square: Square, index: u32) -> Piece {
    // How far a thin end may stand off the ground, in lengths.
    const MOST_PROPPED = 0.1;
    const MOSS = vec3(0.05, 0.085, 0.015);

    let number = index / (TUBE_RINGS * TUBE_SIDES);
    let spot = spot_of(square, number, 4u, 1u);
    let growth = growth_of(number, spot, littered(spot));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let spindle = spindle_of(spot);
    let ring = index / TUBE_SIDES % TUBE_RINGS;
    let facing = way_of(spot.rolls.z);
    let right = vec2(-facing.y, facing.x);
    let along = spindle.alongs[ring];
    let aside = vec4(0.0, spot.tuft_rolls.y - 0.5, spot.tuft_rolls.z - 0.5, 0.0)[ring] * spindle.crook;
    let propped = along * MOST_PROPPED * spot.rolls.w;
    let axis = on_slope(spot, facing * (along - 0.5) + right * aside) + vec3(0.0, propped, 0.0);
    let around = way_of((f32(index % TUBE_SIDES) + spot.tuft_rolls.w) / f32(TUBE_SIDES));
    let outward = level(right) * around.x + vec3(0.0, around.y, 0.0);
    let offset = axis * spindle.length_m + (outward * spindle.radii[ring] + vec3(0.0, 0.7, 0.0)) * spindle.radius_m;
    let albedo = mix(spindle.colour, MOSS, spot.forest_floor.moss * saturate(around.y) * spot.rolls.w);
    var out = piece(spot, settled(spot) + offset * growth, albedo, 0.7 + 0.3 * around.y, outward, 0.0);
    out.pattern = vec3(around * spindle.radius_m * 2.0, along * spindle.length_m) + spot.rolls.xyz;
    return out;
}

// Bark flakes off a dead stick.
@fragment
fn stick_fragment(in: Piece) -> Surface {
    const FLAKES = vec2(0.35, 0.65);
    const BRIGHTNESS = vec2(0.45, 1.6);

    let flakes = noise_at(vec2(in.pattern.x + in.pattern.y, in.pattern.z)).g;
    let albedo = in.albedo_sky.rgb * mix(BRIGHTNESS.x, BRIGHTNESS.y, ramp_over(FLAKES, flakes));
    return surface(albedo, in.albedo_sky.a, unit(in.normal_translucency.xyz), 0.0);
}

fn piece_of(square: Square, index: u32) -> Piece {
    if KIND == HERBS {
        return herb_vertex(square, index);
    }
    if KIND == FALLEN_LEAVES {
        return fallen_leaf_vertex(square, index);
    }
    return stick_vertex(square, index);
}

// The broken beds that stand out of steep ground: slabs with level tops and upright fronts, from a ledge to a chip.
// `scatter.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/ground/shaders.rs`.

const SLAB_CORNERS = 6u;

fn sheerness(spot: Spot) -> f32 {
    const SHEER_SINE = vec2(0.84, 0.97);
    return ramp_over(SHEER_SINE, length(spot.tilt));
}

// Hard beds crop out in bands, and more of them as the ground steepens.
fn ledginess(spot: Spot) -> f32 {
    const STEEP_SINE = vec2(0.5, 0.8);
    // The heights and the widths over which the bands repeat.
    const BANDS_M = vec2(45.0, 256.0);
    const HARD_BEDS = vec2(0.4, 0.6);
    const IN_SOFT_BEDS = 0.3;
    const UNDER_TURF = 0.25;
    const ABOVE_WATER_M = vec2(0.3, 0.0);
    const SAND_TO_SOIL = vec2(-0.6, -0.2);

    let place = spot.foot.xz + frame.camera_wrapped;
    let band = noise_at(vec2(spot.foot.y + frame.camera.y, place.x + place.y) / BANDS_M).g;
    let steep = ramp_over(STEEP_SINE, length(spot.tilt));
    let soft = mix(IN_SOFT_BEDS * steep, 1.0, max(ramp_over(HARD_BEDS, band), sheerness(spot)));
    return steep * steep * soft * mix(1.0, UNDER_TURF, spot.grass) * ramp_over(ABOVE_WATER_M, spot.water_depth_m)
        * ramp_over(SAND_TO_SOIL, spot.loose + steep);
}

// A corner of a slab's outline, where two of its joints meet.
fn slab_corner(corner: u32, roll: u32) -> vec2f {
    const TURNING = 0.7;
    const DEPTH = 0.4;

    let joint = unpack4x8unorm(hash(roll + corner % SLAB_CORNERS)) - 0.5;
    return way_of((f32(corner) + joint.x * TURNING) / f32(SLAB_CORNERS)) * (1.0 + joint.y * DEPTH);
}

struct SlabPoint {
    // It is about 1 each way from its middle.
    position: vec3f,
    normal: vec3f,
}

// A slab is a stack of rings, whose first and last close it. Weather has blunted its edges, and each bed in it stands
// out or is worn back.
fn slab_point(index: u32, roll: u32) -> SlabPoint {
    const SIDES_A_JOINT = LEDGE_SIDES / SLAB_CORNERS;
    const BLUNTING = 0.09;
    // The powers of a superellipse, for its radius and its height.
    const SQUARENESS = vec2(0.3, 0.7);
    const RINGS_A_BED = 2u;
    const BED_SHIFT = vec3(0.16, 0.1, 0.16);
    const CHIPPING = vec3(0.07, 0.13, 0.09);

    let ring = index / LEDGE_SIDES % LEDGE_RINGS;
    let side = index % LEDGE_SIDES;
    let corner = side / SIDES_A_JOINT;
    let along = f32(side % SIDES_A_JOINT) / f32(SIDES_A_JOINT - 1u);
    let outline = mix(slab_corner(corner, roll), slab_corner(corner + 1u, roll), mix(BLUNTING, 1.0 - BLUNTING, along));
    let up = sin((f32(ring) / f32(LEDGE_RINGS - 1u) - 0.5) * PI);
    let is_end = ring == 0u || ring == LEDGE_RINGS - 1u;
    let radius = pow(max(1.0 - up * up, TINY), SQUARENESS.x / 2.0) * f32(!is_end);
    let height = sign(up) * pow(max(abs(up), TINY), SQUARENESS.y);
    let bed = (unpack4x8unorm(hash(hash(roll) + ring / RINGS_A_BED)).xyz - 0.5) * BED_SHIFT;
    let chip = (unpack4x8unorm(hash(hash(roll + 1u) + index)).xyz - 0.5) * CHIPPING;
    return SlabPoint(
        (level(outline) + bed + chip) * radius + vec3(0.0, height, 0.0),
        unit(level(outline) * (1.0 - up * up) + vec3(0.0, up * up * up, 0.0)),
    );
}

fn piece_of(square: Square, index: u32) -> Piece {
    // Half lengths. Those with low numbers, which are seen from farthest, are the large ones.
    const LONGEST_M = 3.4;
    // On a slope, and on a cliff.
    const SMALLER_BY_NUMBER = vec2(-0.44, -0.33);
    const LEAST_SIZE = 0.55;
    // Against its half length: its half height, and its half depth into the slope.
    const THICKNESS = vec2(0.17, 0.45);
    const DEPTH = 0.55;
    const ASKEW_TURNS = 0.1;
    const DIP_NOISE_M = 4096.0;
    const DIP = 1.4;
    // Against its half height. It stands out by about so much, so that its foot is in the ground.
    const PROUD = vec2(0.8, 1.5);
    const MOST_PROUD_M = 0.75;
    // Near a climber it is sunk, so that the eye is never inside it. This is for level ground, and far less on a cliff.
    const CLEAR_OF_THE_EYE_M = 0.95;
    const MORE_PER_M = 0.12;
    // A cliff has far more face than its square has ground.
    const THICKER_ON_A_CLIFF = 1.8;
    const BRIGHTNESS = vec2(0.85, 1.3);
    const UNDERSIDE_SKY = 0.85;

    let number = index / (LEDGE_RINGS * LEDGE_SIDES);
    let spot = spot_of(square, number, 6u, 1u);
    let growth = growth_of(number, spot, ledginess(spot));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let slab = slab_point(index, pack4x8unorm(spot.rolls));
    let point = slab.position;
    let thickening = mix(1.0, THICKER_ON_A_CLIFF, sheerness(spot));
    let thickness = mix(THICKNESS.x, THICKNESS.y, spot.rolls.y * spot.rolls.y) * thickening;
    let front = way_of(bearing(level(spot.tilt)) + (spot.rolls.z - 0.5) * ASKEW_TURNS);
    let strike = vec2(front.y, -front.x);
    let across = front * point.z * DEPTH + strike * point.x;
    let dip = (noise_at((spot.foot.xz + frame.camera_wrapped) / DIP_NOISE_M).rg - 0.5) * DIP;
    let smaller = mix(SMALLER_BY_NUMBER.x, SMALLER_BY_NUMBER.y, sheerness(spot));
    let size_m = LONGEST_M * pow(max(f32(number + 1u), 1.0), smaller) * mix(LEAST_SIZE, 1.0, spot.rolls.w);
    let offset = vec3(across.x, point.y * thickness + dot(across, dip), across.y) * size_m;

    let normal = vec3(spot.tilt.x, sqrt(saturate(1.0 - dot(spot.tilt, spot.tilt))), spot.tilt.y);
    let at_foot = settled(spot);
    let unsunk_m = size_m * (DEPTH * length(spot.tilt) + thickness * normal.y);
    let wanted_m = size_m * thickness * mix(PROUD.x, PROUD.y, spot.tuft_rolls.x) / thickening;
    let away_m = max(length(at_foot) - size_m / 2.0, 0.0);
    let most_m = min(MOST_PROUD_M, CLEAR_OF_THE_EYE_M * normal.y + MORE_PER_M * away_m);
    let proud_m = most_m * wanted_m / length(vec2(most_m, wanted_m));
    let at = at_foot + (offset - normal * (unsunk_m - proud_m)) * growth;

    // On its top lies what covers the ground around: turf, moss or snow.
    let cover = max(max(spot.open_grass, spot.crowns.cover * frame.dampness), snowiness(spot.turf));
    let sky = mix(UNDERSIDE_SKY, 1.0, saturate(point.y));
    var out = piece(spot, at, withered(spot.turf, spot.foot), sky, normal, cover);
    out.pattern = at;
    let facing = level(front * slab.normal.z + strike * slab.normal.x) + vec3(0.0, slab.normal.y, 0.0);
    // The normal's length is the brightness.
    let brightness = mix(BRIGHTNESS.x, BRIGHTNESS.y, spot.rolls.x);
    out.normal_translucency = vec4(unit(facing) * brightness, cover);
    return out;
}

fn snowiness(turf: vec3f) -> f32 {
    const SNOW_BLUE = vec2(0.4, 0.6);
    return ramp_over(SNOW_BLUE, turf.b);
}

@fragment
fn ledge_fragment(in: Piece) -> Surface {
    // The same as the cliff's.
    const TEXTURE_M = 256.0;
    const FACETING = 0.6;
    const LEVEL_COSINE = vec2(0.5, 0.9);
    const RAGGEDNESS = 0.7;
    const COVERED = vec2(0.4, 0.55);
    const TURF_SHADE = 0.6;
    const MOSS = vec3(0.05, 0.085, 0.015);

    let at = in.pattern;
    let brightness = length(in.normal_translucency.xyz);
    let cover = in.normal_translucency.w;
    let snow = snowiness(in.albedo_sky.rgb);
    let face = unit(mix(unit(in.normal_translucency.xyz), unit(cross(dpdy(at), dpdx(at))), FACETING));
    let stone = rock(at, dpdx(at), dpdy(at), face, TEXTURE_M, dither(in.clip.xy));
    let lodged = cover * ramp_over(LEVEL_COSINE, face.y);
    let covered = ramp_over(COVERED, lodged + (1.0 - stone.relief) * RAGGEDNESS * fraying(lodged));
    let lying = mix(mix(in.albedo_sky.rgb * TURF_SHADE, MOSS, frame.dampness) * stone.relief, in.albedo_sky.rgb, snow);
    let albedo = mix(stone.albedo * brightness, lying, covered);
    return surface(albedo, in.albedo_sky.a, stone.normal, 0.0);
}

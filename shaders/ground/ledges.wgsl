// The broken beds that stand out of steep ground: slabs with level tops and upright fronts, from a ledge to a chip.
// `scatter.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/ground/shaders.rs`.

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

// A point of a slab that is about 1 each way from its middle. It is a stack of rings, whose first and last close it.
// Every other side is a joint that runs through all of them, and each ring is a bed that stands out or is worn back.
fn slab_point(index: u32, roll: u32) -> vec3f {
    const RING_HEIGHTS = array(-1.0, -1.0, -0.35, -0.2, 0.35, 0.8, 1.0, 1.08);
    const RING_RADII = array(0.0, 0.95, 1.0, 0.94, 1.0, 0.96, 0.8, 0.0);
    const JOINT_TURNING = 0.7;
    const JOINT_DEPTH = 0.4;
    const BED_SHIFT = vec3(0.2, 0.2, 0.2);
    const CHIPPING = vec3(0.12, 0.22, 0.14);

    let ring = index / LEDGE_SIDES % LEDGE_RINGS;
    let side = index % LEDGE_SIDES;
    var outline = vec2(0.0);
    for (var end = 0u; end < 2u; end++) {
        let corner = (side + end) % LEDGE_SIDES / 2u;
        let joint = unpack4x8unorm(hash(roll + corner)) - 0.5;
        let turns = (f32(corner) + joint.x * JOINT_TURNING) * 2.0 / f32(LEDGE_SIDES);
        outline += way_of(turns) * (1.0 + joint.y * JOINT_DEPTH) / 2.0;
    }
    let bed = (unpack4x8unorm(hash(hash(roll) + ring)).xyz - 0.5) * BED_SHIFT;
    let chip = (unpack4x8unorm(hash(hash(roll + 1u) + index)).xyz - 0.5) * CHIPPING;
    return (level(outline) + bed + chip) * RING_RADII[ring] + vec3(0.0, RING_HEIGHTS[ring], 0.0);
}

@vertex
fn ledge_vertex(square: Square, @builtin(vertex_index) index: u32) -> Piece {
    // Half lengths. Those with low numbers, which are seen from farthest, are the large ones.
    const LONGEST_M = 2.6;
    const SMALLER_BY_NUMBER = -0.45;
    const LEAST_SIZE = 0.55;
    // Against its half length: its half height, and its half depth into the slope.
    const THICKNESS = vec2(0.22, 0.62);
    const DEPTH = 0.75;
    const ASKEW_TURNS = 0.1;
    const DIP_NOISE_M = 4096.0;
    const DIP = 1.4;
    // Against its half height. It stands out by about so much, so that its foot is in the ground.
    const PROUD = vec2(0.7, 1.5);
    const MOST_PROUD_M = 0.6;
    // Near a climber it is sunk, so that the eye is never inside it. This is for level ground, and far less on a cliff.
    const CLEAR_OF_THE_EYE_M = 0.8;
    const MORE_PER_M = 0.12;
    // A cliff has far more face than its square has ground.
    const THICKER_ON_A_CLIFF = 1.8;
    const BRIGHTNESS = vec2(0.85, 1.3);
    const UNDERSIDE_SKY = 0.7;

    let number = index / (LEDGE_RINGS * LEDGE_SIDES);
    let spot = spot_of(square, number, 6u, 1u);
    let growth = growth_of(number, spot, ledginess(spot));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let point = slab_point(index, pack4x8unorm(spot.rolls));
    let thickness = mix(THICKNESS.x, THICKNESS.y, spot.rolls.y * spot.rolls.y)
        * mix(1.0, THICKER_ON_A_CLIFF, sheerness(spot));
    let front = way_of(bearing(level(spot.tilt)) + (spot.rolls.z - 0.5) * ASKEW_TURNS);
    let across = front * point.z * DEPTH + vec2(front.y, -front.x) * point.x;
    let dip = (noise_at((spot.foot.xz + frame.camera_wrapped) / DIP_NOISE_M).rg - 0.5) * DIP;
    let size_m = LONGEST_M * pow(max(f32(number + 1u), 1.0), SMALLER_BY_NUMBER) * mix(LEAST_SIZE, 1.0, spot.rolls.w);
    let offset = vec3(across.x, point.y * thickness + dot(across, dip), across.y) * size_m;

    let normal = vec3(spot.tilt.x, sqrt(saturate(1.0 - dot(spot.tilt, spot.tilt))), spot.tilt.y);
    let at_foot = settled(spot);
    let unsunk_m = size_m * (DEPTH * length(spot.tilt) + thickness * normal.y);
    let wanted_m = size_m * thickness * mix(PROUD.x, PROUD.y, spot.tuft_rolls.x);
    let most_m = min(MOST_PROUD_M, CLEAR_OF_THE_EYE_M * normal.y + MORE_PER_M * max(length(at_foot) - size_m, 0.0));
    let proud_m = most_m * wanted_m / length(vec2(most_m, wanted_m));
    let at = at_foot + (offset - normal * (unsunk_m - proud_m)) * growth;

    // On its top lies what covers the ground around: turf, moss or snow.
    let cover = max(max(spot.open_grass, spot.crowns.cover * frame.dampness), snowiness(spot.turf));
    let sky = mix(UNDERSIDE_SKY, 1.0, saturate(point.y));
    var out = piece(spot, at, withered(spot.turf, spot.foot), sky, normal, cover);
    out.pattern = at;
    // The normal's length is the brightness.
    let brightness = mix(BRIGHTNESS.x, BRIGHTNESS.y, spot.rolls.x);
    out.normal_translucency = vec4(unit(offset / vec3(1.0, thickness, 1.0)) * brightness, cover);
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
    const FACETING = 0.7;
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

// A boulder has no mesh: it is a cube sphere, cut by random planes under a smooth minimum. A crag is the
// cube itself, tapered and broken. A root plate is a flat lump on edge, and each root is one drawn out.
//
// Source: our own.
// Cost: a hash and a power for each plane, per vertex; 72 hashes for a crag. Eleven reads per pixel.
// Gaps: boulders are always convex. A boulder or a crag is not drawn while the camera is inside it.
// Imports and shared constants: `src/render/props/boulders.rs`.

const BOULDER_TEXTURE_M = 32.0;

struct Boulder {
    @location(0) at_radius: vec4f,
    @location(1) roll: u32,
    @location(2) sky: f32,
    // For a root plate, the way to its log; zero for a stone.
    @location(3) toward: vec2f,
    // For a root of that plate, its number from 1.
    @location(4) root: u32,
}

struct BoulderPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal_sky: vec4f,
    // Its brightness, how readily moss grows, and the width of its texture.
    @location(2) @interpolate(flat) tone_moss_width: vec3f,
    // The colour of what is not stone, or zero.
    @location(3) own_colour: vec3f,
}

// The direction of a vertex. Tangents space the vertices of a face by equal angles.
fn cube_sphere(index: u32) -> vec3f {
    let face = index / (BOULDER_SIDE * BOULDER_SIDE);
    let grid = vec2(f32(index % BOULDER_SIDE), f32(index / BOULDER_SIDE % BOULDER_SIDE));
    let on_face = grid / f32(BOULDER_SIDE - 1u) * 2.0 - 1.0;
    let side = f32(face & 1u) * 2.0 - 1.0;
    let cube = vec3(tan(on_face.x * side * PI / 4.0), tan(on_face.y * PI / 4.0), side);
    return normalize(array(cube, cube.zxy, cube.yzx)[face / 2u]);
}

struct CutSphere {
    position: vec3f,
    // Of any length.
    normal: vec3f,
}

// The surface of a unit sphere in one direction, after planes have cut it.
// The nearest of the planes wins, softly, which rounds the edges.
fn cut_sphere(direction: vec3f, roll: u32) -> CutSphere {
    const PLANES = 12u;
    const EDGE_SHARPNESS = 26.0;
    const NEAREST_PLANE = 0.5;
    const PLANE_DISTANCE_SPREAD = 0.35;
    // No byte gives this, so no plane's normal is zero.
    const MIDDLE_ROLL = 0.499;
    const LEAST_NEARNESS = 1e-3;

    var sum = 1.0;
    var normal = direction;
    for (var plane = 0u; plane < PLANES; plane++) {
        let rolls = unpack4x8unorm(hash(roll + plane));
        let facing = normalize(rolls.xyz - MIDDLE_ROLL);
        let nearness = dot(direction, facing) / (NEAREST_PLANE + PLANE_DISTANCE_SPREAD * rolls.w);
        let weight = pow(max(nearness, LEAST_NEARNESS), EDGE_SHARPNESS);
        sum += weight;
        normal += facing * weight;
    }
    return CutSphere(direction * pow(sum, -1.0 / EDGE_SHARPNESS), normal / sum);
}

// A step of up to 1 each way at each point of a lattice through the cube, and straight between them.
fn fracture(on_cube: vec3f, spans: f32, roll: u32) -> vec3f {
    let place = (on_cube + 1.0) / 2.0 * spans;
    var sum = vec3(0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let step = (vec3(corner) >> vec3(0u, 1u, 2u)) & vec3(1u);
        let cell = vec3u(place) + step;
        let near = 1.0 - abs(vec3f(cell) - place);
        sum += unpack4x8unorm(hash(roll + cell.x + hash(cell.y + hash(cell.z)))).xyz * near.x * near.y * near.z;
    }
    return sum * 2.0 - 1.0;
}

// Every level of detail has the cube's edges, so a crag is angular from afar too.
fn crag_point(crag: Boulder, direction: vec3f) -> BoulderPoint {
    const HALF_SIZE = vec3(0.92, 1.35, 0.92);
    const SIZE_SPREAD = vec3(0.3, 0.7, 0.3);
    const TOP_WIDTH = vec2(0.3, 0.8);
    const CHAMFER = 0.18;
    const BED_DIP = 0.3;
    // Its foot goes this much deeper, to meet a cliff, and ground that is drawn coarsely from afar.
    const ROOT = 2.0;
    // From the large breaks to the small.
    const SPANS = vec3(2.0, 6.0, 12.0);
    const BREAKS = vec3(0.28, 0.13, 0.06);
    const FOOT_SKY = 0.8;
    // It has the texture and the shade of the cliff that it is part of.
    const TONE_MOSS_WIDTH = vec3(0.95, 0.3, 128.0);

    let cube = direction / max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
    let rolls = unpack4x8unorm(crag.roll);
    let height = cube.y * 0.5 + 0.5;
    let width = mix(1.0, mix(TOP_WIDTH.x, TOP_WIDTH.y, rolls.w), height)
        / (1.0 + CHAMFER * abs(cube.x * cube.z));
    var broken = cube;
    for (var size = 0u; size < 3u; size++) {
        broken += fracture(cube, SPANS[size], hash(crag.roll + size)) * BREAKS[size];
    }
    let up = broken.y + broken.x * BED_DIP * height + min(cube.y, 0.0) * ROOT;
    let shape = vec3(broken.x * width, up, broken.z * width);
    // Joints run much the same way through a whole mountain.
    let turn = vec2(cos(rolls.x + rolls.z), sin(rolls.x + rolls.z));
    let axes = mat3x3(vec3(turn.x, 0.0, turn.y), vec3(0.0, 1.0, 0.0), vec3(-turn.y, 0.0, turn.x));
    let size = HALF_SIZE * (1.0 + SIZE_SPREAD * (rolls.xyz - 0.5)) * crag.at_radius.w;
    let at = crag.at_radius.xyz + axes * (shape * size);
    let sky = stand_sky(crag.sky, at) * mix(FOOT_SKY, 1.0, height);
    let clip = view.clip_from_world * vec4(at, 1.0);
    return BoulderPoint(clip, at, vec4(axes * direction, sky), TONE_MOSS_WIDTH, vec3(0.0));
}

// A point of a root plate, from its face's middle and in its radii. Z runs toward its log.
fn on_plate(plate: Boulder, point: vec3f, normal: vec3f, colour: vec3f, moss: f32) -> BoulderPoint {
    const HEIGHT = 0.9;
    const LIFT = 0.45;
    const DISHING = 0.25;
    const FOOT_SKY = 0.7;
    const TEXTURE_M = 8.0;

    let along = vec3(plate.toward.x, 0.0, plate.toward.y);
    let axes = mat3x3(vec3(along.z, 0.0, -along.x), vec3(0.0, HEIGHT, 0.0), along);
    let dished = point + vec3(0.0, LIFT, (1.0 - dot(point.xy, point.xy)) * DISHING);
    let at = plate.at_radius.xyz + axes * dished * plate.at_radius.w;
    let sky = stand_sky(plate.sky, at) * mix(FOOT_SKY, 1.0, saturate(point.y));
    let clip = view.clip_from_world * vec4(at, 1.0);
    return BoulderPoint(clip, at, vec4(unit(axes * normal), sky), vec3(1.0, moss, TEXTURE_M), colour);
}

fn root_plate_point(plate: Boulder, direction: vec3f) -> BoulderPoint {
    const HALF_SIZE = vec3(0.76, 0.72, 0.26);
    const SPANS = vec2(4.0, 12.0);
    const CLODS = vec2(0.2, 0.1);
    const EARTH = vec3(0.1, 0.074, 0.044);
    const SUBSOIL = vec3(0.19, 0.14, 0.08);
    const MOSS_ON_THE_OLD_FLOOR = 0.72;

    let clods = fracture(direction, SPANS.x, plate.roll) * CLODS.x
        + fracture(direction, SPANS.y, ~plate.roll) * CLODS.y;
    let colour = mix(EARTH, SUBSOIL, saturate(-direction.z * (0.5 - clods.z / CLODS.x)));
    let moss = MOSS_ON_THE_OLD_FLOOR * saturate(direction.z + 0.6);
    return on_plate(plate, direction * HALF_SIZE + clods, direction / HALF_SIZE + clods / CLODS.x, colour, moss);
}

// Each runs out over the plate's underside and past its rim, winding and tapering to where it broke.
fn root_point(plate: Boulder, direction: vec3f) -> BoulderPoint {
    const GOLDEN_TURN = 0.618;
    // The finer ones branch off farther out.
    const STARTS = vec2(0.5, -0.1);
    const LENGTHS = vec2(0.6, 1.1);
    const STOUTEST = 0.11;
    const FINER_BY_NUMBER = -0.55;
    const TIP_SHARE = 0.15;
    const UNDER_THE_PLATE = -0.18;
    const SPLAY = vec2(-0.2, 0.35);
    const WINDING = 0.06;
    const WINDING_RAD = vec2(11.0, 8.0);
    const CURL = 0.7;
    const COLOURS = mat2x3(vec3(0.05, 0.035, 0.022), vec3(0.13, 0.095, 0.06));

    let rolls = unpack4x8unorm(hash(plate.roll + plate.root));
    let turn = TAU * (f32(plate.root) * GOLDEN_TURN + unpack4x8unorm(plate.roll).x);
    let outward = vec3(cos(turn), sin(turn), 0.0);
    let aside = vec3(outward.y, -outward.x, 0.0);
    let along = 0.5 + asin(clamp(direction.y, -1.0, 1.0)) / PI;
    let winding = sin(along * WINDING_RAD + rolls.zw * TAU) * WINDING * along;
    // The first are the stoutest.
    let stoutness = pow(max(f32(plate.root), 1.0), FINER_BY_NUMBER);
    let start = mix(STARTS.x, STARTS.y, sqrt(saturate(stoutness)));
    let axis = outward * (start + along * mix(LENGTHS.x, LENGTHS.y, rolls.x))
        + aside * (winding.x + (rolls.w - 0.5) * CURL * along * along)
        + vec3(0.0, 0.0, UNDER_THE_PLATE + winding.y + mix(SPLAY.x, SPLAY.y, rolls.y) * along * along);
    let around = unit(aside * direction.x + vec3(0.0, 0.0, direction.z));
    let radius = STOUTEST * stoutness * mix(1.0, TIP_SHARE, along);
    return on_plate(plate, axis + around * radius, around, mix(COLOURS[0], COLOURS[1], rolls.z), 0.0);
}

@vertex
fn boulder_vertex(boulder: Boulder, @builtin(vertex_index) index: u32) -> BoulderPoint {
    const LEAST_STRETCH = vec3(0.9, 0.6, 0.9);
    const STRETCH_SPREAD = vec3(0.4, 0.35, 0.4);
    // Its middle is this many radii above the ground.
    const LIFT = 0.12;
    const UNDERSIDE_SKY = 0.55;
    const UNDERSIDE_TO_TOP = vec2(-0.2, 0.4);
    const DARKEST = 0.75;
    const BRIGHTNESS_SPREAD = 0.4;

    if boulder.root > 0u {
        return root_point(boulder, cube_sphere(index));
    }
    if any(boulder.toward != vec2(0.0)) {
        return root_plate_point(boulder, cube_sphere(index));
    }
    if boulder.at_radius.w > LEAST_CRAG_M {
        return crag_point(boulder, cube_sphere(index));
    }
    let cut = cut_sphere(cube_sphere(index), boulder.roll);
    let rolls = unpack4x8unorm(boulder.roll);
    let stretch = (LEAST_STRETCH + STRETCH_SPREAD * rolls.xyz) * boulder.at_radius.w;
    let at = boulder.at_radius.xyz + (cut.position + vec3(0.0, LIFT, 0.0)) * stretch;
    let sky = stand_sky(boulder.sky, at) * mix(UNDERSIDE_SKY, 1.0, ramp_over(UNDERSIDE_TO_TOP, cut.position.y));
    return BoulderPoint(
        view.clip_from_world * vec4(at, 1.0),
        at,
        vec4(normalize(cut.normal / stretch), sky),
        vec3(DARKEST + BRIGHTNESS_SPREAD * rolls.w, 1.0 - boulder.sky, BOULDER_TEXTURE_M),
        vec3(0.0),
    );
}

// Moss grows in shade, on top, and on the high points of the stone.
fn boulder_moss(shade: f32, normal: vec3f, relief: f32) -> f32 {
    const ON_SIDES = 0.5;
    const RELIEF_WEIGHT = 0.5;
    const MOSSY = vec2(0.5, 0.75);
    const ENOUGH_SHADE = vec2(0.05, 0.3);

    let habitat = shade * (normal.y + ON_SIDES) + (relief - 1.0) * RELIEF_WEIGHT;
    return ramp_over(MOSSY, habitat) * ramp_over(ENOUGH_SHADE, shade);
}

// The brightness of earth or old bark, which is in crumbs.
fn crumbs(at: vec3f, normal: vec3f, choice: f32) -> f32 {
    const CRUMBS_M = 1.0;
    const GRAIN = vec2(0.25, 0.75);
    const GRIT = 0.35;
    const BRIGHTNESS = vec2(0.5, 1.5);

    let crumb = noise_at(wrapped_place(at) * triplanar_axes(normal, choice) / CRUMBS_M);
    return mix(BRIGHTNESS.x, BRIGHTNESS.y, ramp_over(GRAIN, crumb.g + (crumb.a - 0.5) * crumb.b * GRIT));
}

@fragment
fn boulder_fragment(in: BoulderPoint) -> Surface {
    const MOSS = vec3(0.06, 0.1, 0.02);
    const FACETING = 0.9;
    // A stone is damp and earthy toward the ground.
    const SOIL_STAIN = vec3(0.55, 0.52, 0.42);
    const SIDE_TO_TOP = vec2(-0.1, 0.6);

    // A crag has flat faces.
    let face = normalize(cross(dpdy(in.at), dpdx(in.at)));
    let is_crag = in.tone_moss_width.z > BOULDER_TEXTURE_M;
    let smooth_normal = unit(mix(in.normal_sky.xyz, face, FACETING * f32(is_crag)));
    let choice = dither(in.clip.xy);
    let stone = rock(in.at, dpdx(in.at), dpdy(in.at), smooth_normal, in.tone_moss_width.z, choice);
    let unstained = max(ramp_over(SIDE_TO_TOP, in.normal_sky.y), f32(is_crag));
    let stained = stone.albedo * mix(SOIL_STAIN, vec3(1.0), unstained);
    let moss = boulder_moss(in.tone_moss_width.y, smooth_normal, stone.relief);
    var albedo = mix(stained * in.tone_moss_width.x, MOSS * stone.relief, moss);
    if in.own_colour.r > 0.0 {
        albedo = mix(in.own_colour, MOSS, moss) * stone.relief * crumbs(in.at, face, choice);
    }
    return surface(albedo, in.normal_sky.w, normalize(stone.normal * 2.0 + smooth_normal), 0.0);
}

// A boulder has no mesh: it is a cube sphere, cut by random planes under a smooth minimum. A crag's
// planes are its bedding and its joints. A root plate is a flat one, on edge, with a fringe of roots.
//
// Source: our own.
// Cost: a hash and a power for each plane, per vertex. Four reads per pixel.
// Gaps: boulders are always convex.
// Imports and shared constants: `src/render/props/boulders.rs`.

struct Boulder {
    @location(0) at_radius: vec4f,
    @location(1) roll: u32,
    @location(2) sky: f32,
    // For a root plate, the way to its log; zero for a stone.
    @location(3) toward: vec2f,
}

struct BoulderPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal_sky: vec4f,
    // Its brightness, how readily moss grows, and the width of its texture.
    @location(2) @interpolate(flat) tone_moss_width: vec3f,
    // On a root plate: the place on its face, in radii, and then 1.
    @location(3) on_plate: vec3f,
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
fn cut_sphere(direction: vec3f, roll: u32, is_bedded: bool) -> CutSphere {
    const PLANES = 12u;
    const EDGE_SHARPNESS = 18.0;
    const NEAREST_PLANE = 0.5;
    const PLANE_DISTANCE_SPREAD = 0.35;
    // No byte gives this, so no plane's normal is zero.
    const MIDDLE_ROLL = 0.499;
    const LEAST_NEARNESS = 1e-3;
    const JOINT_TILT = 0.3;
    const BED_TILT = 0.4;

    var sum = 1.0;
    var normal = direction;
    for (var plane = 0u; plane < PLANES; plane++) {
        let rolls = unpack4x8unorm(hash(roll + plane));
        // Two planes of a crag are nearly level, and the rest nearly upright.
        let bedding = select(vec3(1.0, JOINT_TILT, 1.0), vec3(BED_TILT, 1.0, BED_TILT), plane < 2u);
        let way = (rolls.xyz - MIDDLE_ROLL) * select(vec3(1.0), bedding, is_bedded);
        let facing = normalize(select(way, vec3(way.x, abs(way.y) + BED_TILT, way.z), is_bedded && plane < 2u));
        let nearness = dot(direction, facing) / (NEAREST_PLANE + PLANE_DISTANCE_SPREAD * rolls.w);
        let weight = pow(max(nearness, LEAST_NEARNESS), EDGE_SHARPNESS);
        sum += weight;
        normal += facing * weight;
    }
    return CutSphere(direction * pow(sum, -1.0 / EDGE_SHARPNESS), normal);
}

fn root_plate_point(plate: Boulder, direction: vec3f) -> BoulderPoint {
    const THICKNESS = 0.3;
    const HEIGHT = 0.9;
    const LIFT = 0.45;
    const LUMPINESS = 0.5;
    // Roots stand out from its rim by so many radii.
    const ROOT_LENGTH = 0.55;
    const ROOT_RARITY = 3.0;
    const ON_RIM = vec2(0.5, 0.0);
    const GRID = 64.0;

    // Faces of the cube share their edges, so the rolls go by the place.
    let cell = vec3u(round((direction + 1.0) * GRID));
    let rolls = unpack4x8unorm(hash(plate.roll + cell.x + hash(cell.y + hash(cell.z))));
    let roots = ROOT_LENGTH * pow(saturate(rolls.x), ROOT_RARITY) * ramp_over(ON_RIM, abs(direction.z));
    let on_face = direction.xy * (0.8 + roots);
    let through = direction.z * THICKNESS * (1.0 + LUMPINESS * (rolls.y - 0.5));
    let along = vec3(plate.toward.x, 0.0, plate.toward.y);
    let axes = mat3x3(vec3(along.z, 0.0, -along.x), vec3(0.0, HEIGHT, 0.0), along);
    let at = plate.at_radius.xyz + axes * vec3(on_face + vec2(0.0, LIFT), through) * plate.at_radius.w;
    let normal = normalize(axes * vec3(direction.xy * THICKNESS * 2.0, direction.z) + (rolls.yzw - 0.5) * LUMPINESS);
    return BoulderPoint(
        view.clip_from_world * vec4(at, 1.0),
        at,
        vec4(normal, stand_sky(plate.sky, at) * (0.75 + 0.25 * direction.y)),
        // Its upper side was the forest's floor.
        vec3(1.0, 1.0, 8.0),
        vec3(on_face, 1.5 + 0.5 * direction.z),
    );
}

@vertex
fn boulder_vertex(boulder: Boulder, @builtin(vertex_index) index: u32) -> BoulderPoint {
    const LEAST_STRETCH = vec3(0.9, 0.6, 0.9);
    const STRETCH_SPREAD = vec3(0.4, 0.35, 0.4);
    // Its middle is this many radii above the ground.
    const LIFT = 0.12;
    const UNDERSIDE_SKY = 0.55;
    const UNDERSIDE_TO_TOP = vec2(-0.2, 0.4);
    const DARKEST = 0.9;
    const BRIGHTNESS_SPREAD = 0.5;
    const CRAG_STRETCH = vec3(1.0, 1.5, 1.0);
    // A crag has the texture and the shade of the cliff that it is part of.
    const TEXTURES_M = vec2(32.0, 256.0);

    if any(boulder.toward != vec2(0.0)) {
        return root_plate_point(boulder, cube_sphere(index));
    }
    let is_crag = boulder.at_radius.w > LEAST_CRAG_M;
    let cut = cut_sphere(cube_sphere(index), boulder.roll, is_crag);
    let rolls = unpack4x8unorm(boulder.roll);
    let stretch = (LEAST_STRETCH + STRETCH_SPREAD * rolls.xyz) * boulder.at_radius.w
        * select(vec3(1.0), CRAG_STRETCH, is_crag);
    let at = boulder.at_radius.xyz + (cut.position + vec3(0.0, LIFT, 0.0)) * stretch;
    let sky = stand_sky(boulder.sky, at) * mix(UNDERSIDE_SKY, 1.0, ramp_over(UNDERSIDE_TO_TOP, cut.position.y));
    return BoulderPoint(
        view.clip_from_world * vec4(at, 1.0),
        at,
        vec4(normalize(cut.normal / stretch), sky),
        select(vec3(DARKEST + BRIGHTNESS_SPREAD * rolls.w, 1.0 - boulder.sky, TEXTURES_M.x), vec3(1.0, 0.3, TEXTURES_M.y), is_crag),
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

// Earth, with roots that run out from the middle.
fn root_plate_albedo(on_plate: vec2f, relief: f32) -> vec3f {
    const EARTH = vec3(0.085, 0.058, 0.034);
    const ROOTS = vec3(0.17, 0.125, 0.08);
    const ROOT_NOISE = vec2(0.52, 0.6);
    const ROOTS_ROUND = 3.0;
    const ROOTS_WANDER = 0.12;

    let around = vec2(bearing(vec3(on_plate.x, 0.0, on_plate.y)) * ROOTS_ROUND, length(on_plate) * ROOTS_WANDER);
    return mix(EARTH * relief * relief, ROOTS * relief, ramp_over(ROOT_NOISE, noise_at(around).g));
}

@fragment
fn boulder_fragment(in: BoulderPoint) -> Surface {
    const MOSS = vec3(0.06, 0.1, 0.02);

    let smooth_normal = normalize(in.normal_sky.xyz);
    let stone = rock(in.at, dpdx(in.at), dpdy(in.at), smooth_normal, in.tone_moss_width.z, dither(in.clip.xy));
    var bare = stone.albedo * in.tone_moss_width.x;
    var shade = in.tone_moss_width.y;
    if in.on_plate.z > 0.0 {
        bare = root_plate_albedo(in.on_plate.xy, stone.relief);
        shade *= in.on_plate.z - 1.0;
    }
    let albedo = mix(bare, MOSS * stone.relief, boulder_moss(shade, smooth_normal, stone.relief));
    return surface(albedo, in.normal_sky.w, normalize(stone.normal * 2.0 + smooth_normal), 0.0);
}

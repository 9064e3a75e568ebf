// A boulder has no mesh: it is a cube sphere, cut by random planes under a smooth minimum.
//
// Source: our own.
// Cost: a hash and a power for each plane, per vertex. Four reads per pixel.
// Gaps: boulders are always convex.
// Imports and shared constants: `src/render/props/boulders.rs`.

struct Boulder {
    @location(0) at_radius: vec4f,
    @location(1) roll: u32,
    @location(2) sky: f32,
}

struct BoulderPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal_sky: vec4f,
    // Its brightness, and how readily moss grows.
    @location(2) @interpolate(flat) tone_moss: vec2f,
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
    const EDGE_SHARPNESS = 18.0;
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
    return CutSphere(direction * pow(sum, -1.0 / EDGE_SHARPNESS), normal);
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

    let cut = cut_sphere(cube_sphere(index), boulder.roll);
    let rolls = unpack4x8unorm(boulder.roll);
    let stretch = (LEAST_STRETCH + STRETCH_SPREAD * rolls.xyz) * boulder.at_radius.w;
    let at = boulder.at_radius.xyz + (cut.position + vec3(0.0, LIFT, 0.0)) * stretch;
    let sky = boulder.sky * mix(UNDERSIDE_SKY, 1.0, ramp_over(UNDERSIDE_TO_TOP, cut.position.y));
    return BoulderPoint(
        view.clip_from_world * vec4(at, 1.0),
        at,
        vec4(normalize(cut.normal / stretch), sky),
        vec2(DARKEST + BRIGHTNESS_SPREAD * rolls.w, 1.0 - boulder.sky),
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

@fragment
fn boulder_fragment(in: BoulderPoint) -> Surface {
    const TEXTURE_M = 32.0;
    const MOSS = vec3(0.06, 0.1, 0.02);

    let smooth_normal = normalize(in.normal_sky.xyz);
    let stone = rock(in.at, dpdx(in.at), dpdy(in.at), smooth_normal, TEXTURE_M, dither(in.clip.xy));
    let moss = boulder_moss(in.tone_moss.y, smooth_normal, stone.relief);
    let albedo = mix(stone.albedo * in.tone_moss.x, MOSS * stone.relief, moss);
    return surface(albedo, in.normal_sky.w, normalize(stone.normal + smooth_normal), 0.0);
}

// Makes the maps of the vicinity. In three passes:
// `gather_leaves`: one invocation finds the crowns over one column, each as an ellipsoid.
// `shape_floor`: one invocation finds the ground's fine shape at one texel.
// `trace_skylight`: one invocation marches from one cell through those crowns, along `SKY_RAYS` ways to the sky.
//
// Source: an irradiance volume (Greger and others 1998), with Beer's law for the crowns. The floor is our own.
// Cost: only when the camera has gone 8 m, or the trees have changed. Then 13 reads a ray, and the trees of one bin
// for each column and each texel.
// Gaps: a crown is evenly dense. Hills and houses hide no sky here.
// Imports and shared constants: `src/render/vicinity/mod.rs`.

override SKY_RAYS = 24u;

struct Tree {
    // From the vicinity's corner.
    at: vec2f,
    crown_radius_m: f32,
    trunk_radius_m: f32,
    // Its crown's base and top.
    crown_heights_m: vec2f,
    extinction_per_m: f32,
    // What it drops: 1 for needles, and the green in its dead leaves against their red.
    needles: f32,
    yellowness: f32,
    // Above 0, this is no tree but the hole that one has left.
    pit_radius_m: f32,
}

// At the corners of the columns.
@group(1) @binding(0) var<storage> heights: array<f32>;
@group(1) @binding(1) var<storage> trees: array<Tree>;
@group(1) @binding(2) var<storage> bin_starts: array<u32>;
// The extinction per metre.
@group(1) @binding(3) var new_leaves: texture_storage_3d<rgba16float, write>;
@group(1) @binding(4) var new_litter: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var new_floor: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var leaves: texture_3d<f32>;
@group(1) @binding(7) var new_skylight: texture_storage_3d<rgba16float, write>;

fn columns() -> u32 {
    return textureDimensions(new_litter).x;
}

fn corner_height(corner: vec2i) -> f32 {
    let within = vec2u(clamp(corner, vec2(0), vec2(i32(columns()) - 1)));
    return heights[within.y * columns() + within.x];
}

// The first of the trees that reach a column, and the end of them.
fn trees_over(column: vec2u) -> vec2u {
    let bin = column / COLUMNS_PER_BIN;
    let index = bin.y * (columns() / COLUMNS_PER_BIN) + bin.x;
    return vec2(bin_starts[index], bin_starts[index + 1u]);
}

// `at` is in columns, here and below.
fn straight_height(at: vec2f) -> f32 {
    let corner = vec2i(at);
    let first_row = mix(corner_height(corner), corner_height(corner + vec2(1, 0)), fract(at.x));
    let second_row = mix(corner_height(corner + vec2(0, 1)), corner_height(corner + 1), fract(at.x));
    return mix(first_row, second_row, fract(at.y));
}

fn catmull_rom_weights(t: f32) -> vec4f {
    let square = t * t;
    let cube = square * t;
    return 0.5 * vec4(
        2.0 * square - cube - t,
        3.0 * cube - 5.0 * square + 2.0,
        4.0 * square - 3.0 * cube + t,
        cube - square,
    );
}

fn curved_height(at: vec2f) -> f32 {
    let across = catmull_rom_weights(fract(at.x));
    let down = catmull_rom_weights(fract(at.y));
    var sum = 0.0;
    for (var index = 0; index < 16; index++) {
        let step = vec2(index % 4, index / 4);
        sum += corner_height(vec2i(at) + step - 1) * across[step.x] * down[step.y];
    }
    return sum;
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn gather_leaves(@builtin(global_invocation_id) id: vec3u) {
    // A crown this high drops enough to cover the ground.
    const COVERING_HEIGHT_M = 14.0;
    const USUAL_YELLOWNESS = 0.45;
    const LEAST_WEIGHT = 0.02;

    let at = (vec2f(id.xy) + 0.5) * COLUMN_M;
    var extinctions: array<f32, u32(VICINITY_LAYERS)>;
    var fall = vec3(0.0, USUAL_YELLOWNESS, 1.0) * LEAST_WEIGHT;
    let span = trees_over(id.xy);
    for (var index = span.x; index < span.y; index++) {
        let tree = trees[index];
        let distance = length(at - tree.at);
        let size = saturate(tree.crown_heights_m.y / COVERING_HEIGHT_M);
        let under = ramp(tree.crown_radius_m + LITTER_SPREAD_M, tree.crown_radius_m * 0.5, distance);
        fall += vec3(tree.needles, tree.yellowness, 1.0) * under * size * size;

        // A crown that is narrower than a column is spread over one.
        let radius = max(tree.crown_radius_m, COLUMN_M);
        let thinning = tree.crown_radius_m * tree.crown_radius_m / (radius * radius);
        let middle = (tree.crown_heights_m.x + tree.crown_heights_m.y) / 2.0;
        let outward = distance / radius;
        let half_depth = (tree.crown_heights_m.y - middle) * sqrt(saturate(1.0 - outward * outward));
        for (var layer = 0u; layer < u32(VICINITY_LAYERS) && half_depth > 0.0; layer++) {
            let ends = vec2(layer_height(f32(layer)), layer_height(f32(layer) + 1.0));
            let filled = min(ends.y, middle + half_depth) - max(ends.x, middle - half_depth);
            extinctions[layer] += tree.extinction_per_m * thinning * saturate(filled / (ends.y - ends.x));
        }
    }
    for (var layer = 0u; layer < u32(VICINITY_LAYERS); layer++) {
        textureStore(new_leaves, vec3(id.xy, layer), vec4(extinctions[layer]));
    }
    textureStore(new_litter, id.xy, vec4(fall.xy / fall.z, saturate(fall.z), straight_height(vec2f(id.xy) + 0.5)));
}

// Against its usual depth. The wind heaps it in long drifts, which are steep on their lee side.
fn drifted_snow(place: vec2f) -> f32 {
    const DRIFTS_M = vec2(64.0, 32.0);
    const LUMPS_M = 16.0;
    const SCOURED = 0.45;
    const DRIFT_NOISE = vec2(0.35, 0.7);
    const DRIFT_DEPTH = 1.6;
    const LUMP_DEPTH = 0.7;
    // A coarse mip, since snow is smooth.
    const MIP = 2.0;

    let drifts = textureSampleLevel(noise, repeating, place / DRIFTS_M, MIP).r;
    let lumps = textureSampleLevel(noise, repeating, place / LUMPS_M, MIP + 1.0).g;
    return SCOURED + DRIFT_DEPTH * ramp_over(DRIFT_NOISE, drifts) + LUMP_DEPTH * (lumps - 0.5);
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn shape_floor(@builtin(global_invocation_id) id: vec3u) {
    // Roots lift the ground by this much of the trunk's radius, over so many radii.
    const MOUND_RADII = 0.45;
    const HIGHEST_MOUND_M = 0.16;
    const MOUND_REACH_RADII = 7.0;
    const WELL_M = 0.75;
    const WELL_RADII = 2.5;
    const PIT_DEPTH_RADII = 0.35;
    const BUMPS_M = 16.0;
    const BUMP_HEIGHT_M = 0.16;
    const BUMP_NOISE = vec2(0.35, 0.85);

    let in_columns = (vec2f(id.xy) + 0.5) / f32(FLOOR_TEXELS_PER_COLUMN);
    let at = in_columns * COLUMN_M;
    let place = at + frame.vicinity.xz + frame.camera_wrapped;
    var mound_m = 0.0;
    var nearness = 0.0;
    var pit = vec2(0.0);
    let span = trees_over(id.xy / FLOOR_TEXELS_PER_COLUMN);
    for (var index = span.x; index < span.y; index++) {
        let tree = trees[index];
        let distance = length(at - tree.at);
        let radius = tree.trunk_radius_m + TINY;
        let on_mound = ramp(min(radius * MOUND_REACH_RADII, TRUNK_REACH_M), 0.0, distance);
        mound_m = max(mound_m, on_mound * min(radius * MOUND_RADII, HIGHEST_MOUND_M));
        let well_m = min(radius * WELL_RADII + WELL_M, TRUNK_REACH_M);
        nearness = max(nearness, saturate(1.0 - distance / well_m) * saturate(radius / HIGHEST_MOUND_M * 2.0));
        let in_pit = ramp(tree.pit_radius_m + TINY, 0.0, distance);
        pit = max(pit, in_pit * vec2(1.0, tree.pit_radius_m * PIT_DEPTH_RADII));
    }
    let bumps_m = BUMP_HEIGHT_M * ramp_over(BUMP_NOISE, textureSampleLevel(noise, repeating, place / BUMPS_M, 2.0).r);
    let rounding_m = curved_height(in_columns) - straight_height(in_columns);
    let snow = drifted_snow(place) * ramp(0.6, 0.0, nearness);
    textureStore(new_floor, id.xy, vec4(rounding_m, mound_m + bumps_m * 0.5 - pit.y, snow, nearness - pit.x));
}

// The share of the light from a way that reaches a place, which is in metres from the corner and above the ground.
fn leaves_pass(start: vec3f, way: vec3f) -> f32 {
    const STEPS = 12;
    const FIRST_STEP_M = 1.3;
    const STEP_GROWTH = 1.24;
    // A low ray ends under the crowns. The wood is taken to go on as it is there, at this height, for this far.
    const CROWNS_M = 16.0;
    const BEYOND_M = 30.0;

    var depth = 0.0;
    var at = start;
    var step_m = FIRST_STEP_M;
    for (var step = 0; step < STEPS; step++) {
        let middle = at + way * step_m * 0.5;
        let uvw = vec3(middle.xz / frame.vicinity.w, layer_coordinate(middle.y));
        depth += textureSampleLevel(leaves, clamped, uvw, 0.0).r * step_m * f32(middle.y < VICINITY_TOP_M);
        at += way * step_m;
        step_m *= STEP_GROWTH;
    }
    let beyond = textureSampleLevel(leaves, clamped, vec3(at.xz / frame.vicinity.w, layer_coordinate(CROWNS_M)), 0.0).r;
    return exp(-depth - beyond * BEYOND_M * saturate(1.0 - at.y / CROWNS_M));
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn trace_skylight(@builtin(global_invocation_id) id: vec3u) {
    const GOLDEN_ANGLE = 2.4;
    const LOWEST_UP = 0.06;
    // The sky is brighter overhead than at the horizon.
    const WEIGHT_AT_HORIZON = 0.5;
    // Where no sky is seen, the light is from above.
    const LEAST_SKY = 0.004;

    let column = (vec2f(id.xy) + 0.5) * COLUMN_M;
    let start = vec3(column.x, layer_height(f32(id.z) + 0.5), column.y);
    var seen = vec4(0.0);
    var all = 0.0;
    for (var ray = 0u; ray < SKY_RAYS; ray++) {
        let up = mix(LOWEST_UP, 1.0, (f32(ray) + 0.5) / f32(SKY_RAYS));
        let level = vec2(cos(f32(ray) * GOLDEN_ANGLE), sin(f32(ray) * GOLDEN_ANGLE)) * sqrt(saturate(1.0 - up * up));
        let way = vec3(level.x, up, level.y);
        seen += vec4(way, 1.0) * (WEIGHT_AT_HORIZON + up) * leaves_pass(start, way);
        all += WEIGHT_AT_HORIZON + up;
    }
    seen = seen / all + vec4(0.0, 0.5, 0.0, 1.0) * LEAST_SKY;
    textureStore(new_skylight, id, vec4(seen.xyz / seen.w, saturate(seen.w)));
}

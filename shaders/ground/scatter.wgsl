// What grass, litter, stones and ledges share. Each is hashed from its square and its number.
// With distance they grow fewer and larger, and each shrinks into the ground before it goes.
//
// Source: our own.
// Cost: seven reads for each place where one might be, and thirteen per vertex of those that are in view.
// Gaps: they cast only contact shadows, and cannot be picked or stood on.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// In one square at the camera's feet.
override COUNT = 4096.0;
override REACH_M = 70.0;

struct Piece {
    @builtin(position) clip: vec4f,
    @location(0) albedo_sky: vec4f,
    @location(1) normal_translucency: vec4f,
    // For a seed head: across it and along it, and how open it is. For a stick or a stone, the place on it.
    @location(2) pattern: vec3f,
}

const NO_PIECE = Piece(vec4(2.0, 2.0, 2.0, 1.0), vec4(0.0), vec4(0.0), vec3(0.0));

// Where something would be, and what the ground is like there.
struct Spot {
    // Its height is rough until `settled` has been called.
    foot: vec3f,
    texel: vec2f,
    // Its own, and those that it shares with its tuft.
    rolls: vec4f,
    tuft_rolls: vec4f,
    turf: vec3f,
    // How much grass would grow in the open, and how much does.
    open_grass: f32,
    grass: f32,
    // The X and Z of the ground's normal.
    tilt: vec2f,
    water_depth_m: f32,
    // From -1 for sand to 1 for stones.
    loose: f32,
    crowns: Crowns,
    forest_floor: ForestFloor,
}

// `salt` tells one kind of thing from another. So many in a row share a foot.
fn spot_of(square: Square, number: u32, salt: u32, per_tuft: u32) -> Spot {
    const MAX_TUFTS_PER_SQUARE = 4096u;
    // A whole number of wraps, which keeps the cell from being negative.
    const CELL_OFFSET = 4096.0;
    const JUST_UNDER_ONE = 0.9999;

    let unwrapped = round((square.place.xy + frame.camera_wrapped) / square.place.z) + CELL_OFFSET;
    let cell = vec2u(unwrapped) % GRASS_SQUARES_PER_WRAP;
    let tuft = hash(hash((cell.x * GRASS_SQUARES_PER_WRAP + cell.y) * MAX_TUFTS_PER_SQUARE + number / per_tuft) + salt);
    let within = unpack2x16unorm(tuft) * JUST_UNDER_ONE;
    let xz = square.place.xy + within * square.place.z;

    var spot: Spot;
    spot.texel = square.texels.xy + within * square.texels.z;
    spot.foot = vec3(xz.x, height_of(spot.texel) - frame.camera.y, xz.y);
    spot.rolls = unpack4x8unorm(hash(tuft + number + 1u));
    spot.tuft_rolls = unpack4x8unorm(hash(tuft));
    let uv = tile_uv(spot.texel);
    let ground = textureSampleLevel(tile_grounds, clamped, uv, 0.0);
    let shape = textureSampleLevel(tile_shapes, clamped, uv, 0.0);
    spot.turf = ground.rgb * ground.rgb;
    spot.open_grass = ground.a;
    spot.tilt = shape.xy * 2.0 - 1.0;
    let water = textureSampleLevel(tile_waters, clamped, uv, 0.0);
    spot.water_depth_m = water.r;
    spot.loose = water.a;
    spot.crowns = crowns_at(spot.foot, shape.a, 1.0);
    spot.forest_floor = forest_floor_at(spot.foot, spot.crowns, spot.water_depth_m);
    spot.grass = ground.a * surviving_grass(spot.forest_floor);
    return spot;
}

// Its foot, on the ground as that is drawn but under any snow.
fn settled(spot: Spot) -> vec3f {
    let level = vec3(spot.foot.x, bilinear_height(spot.texel) - frame.camera.y, spot.foot.z);
    let relief = fine_relief(level, spot.water_depth_m);
    return level + vec3(0.0, relief.r + relief.g, 0.0);
}

// The most that a square has, this far off.
fn count_at(distance: f32) -> f32 {
    return COUNT * pow(DENSE_M / max(distance, DENSE_M), THINNING_POWER);
}

// The share of its size that a thing has, where the ground bears `density` of the most. The highest numbers go first.
fn growth_of(number: u32, spot: Spot, density: f32) -> f32 {
    const LEAST_WANTED = 1e-3;
    // One in this many of those wanted is not full grown.
    const SHRINK_STEEPNESS = 5.0;
    const FULL_SIZE_REACH = 0.6;

    let distance = length(spot.foot);
    let wanted = density * count_at(distance);
    let in_reach = ramp(REACH_M, REACH_M * FULL_SIZE_REACH, distance);
    return saturate((1.0 - f32(number + 1u) / (wanted + LEAST_WANTED)) * SHRINK_STEEPNESS) * in_reach;
}

// The share of low things that the snow has not buried.
fn unburied(at: vec3f) -> f32 {
    const BURYING_SNOW = vec2(0.92, 0.6);
    return ramp_over(BURYING_SNOW, lying_snow(at));
}

fn way_of(turns: f32) -> vec2f {
    return vec2(cos(turns * TAU), sin(turns * TAU));
}

fn level(way: vec2f) -> vec3f {
    return vec3(way.x, 0.0, way.y);
}

// A level vector, laid on the ground's slope.
fn on_slope(spot: Spot, way: vec2f) -> vec3f {
    return vec3(way.x, -dot(way, spot.tilt) * inverseSqrt(max(1.0 - dot(spot.tilt, spot.tilt), 0.1)), way.y);
}

// `sky` is the share that it would see in the open.
fn piece(spot: Spot, at: vec3f, albedo: vec3f, sky: f32, normal: vec3f, translucency: f32) -> Piece {
    return Piece(
        view.clip_from_world * vec4(at, 1.0),
        vec4(albedo, sky * ground_sky(spot.foot, spot.crowns.cover)),
        vec4(normalize(normal), translucency),
        vec3(0.0),
    );
}

@fragment
fn scatter_fragment(in: Piece) -> Surface {
    return surface(in.albedo_sky.rgb, in.albedo_sky.a, unit(in.normal_translucency.xyz), in.normal_translucency.w);
}

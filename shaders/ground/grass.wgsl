// Procedural grass, blade by blade, with no buffer: each blade is hashed from its square and its number. With distance
// the blades grow fewer and wider, and each shrinks into the ground before it goes.
//
// Source: our own.
// Cost: five vertices and three triangles per blade; ten reads per vertex, and one more if the blade is there.
// Gaps: one shape of blade for every climate. Blades cast no shadows, and nothing treads them down.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// The blades in one square of grass at the camera's feet.
override BLADES = 4096.0;

struct Blade {
    @builtin(position) clip: vec4f,
    @location(0) albedo_sky: vec4f,
    @location(1) normal: vec3f,
}

// Blades come in tufts, which share a foot.
fn tuft_hash(square: Square, blade: u32) -> u32 {
    const BLADES_PER_TUFT = 4u;
    const MAX_TUFTS_PER_SQUARE = 2048u;
    // A whole number of wraps, which keeps the cell from being negative.
    const CELL_OFFSET = 4096.0;

    let unwrapped = round((square.place.xy + frame.camera_wrapped) / square.place.z) + CELL_OFFSET;
    let cell = vec2u(unwrapped) % GRASS_SQUARES_PER_WRAP;
    return hash((cell.x * GRASS_SQUARES_PER_WRAP + cell.y) * MAX_TUFTS_PER_SQUARE + blade / BLADES_PER_TUFT);
}

// Heights are 32-bit floats, which a sampler need not be able to filter.
fn bilinear_height(texel: vec2f) -> f32 {
    let within = fract(texel);
    let corner = texel - within;
    let first_row = mix(height_of(corner), height_of(corner + vec2(1.0, 0.0)), within.x);
    let second_row = mix(height_of(corner + vec2(0.0, 1.0)), height_of(corner + 1.0), within.x);
    return mix(first_row, second_row, within.y);
}

// The share of its height that a blade has. Those with the highest numbers are the first to go.
fn blade_growth(blade: u32, foot: vec3f, distance: f32, grass: f32) -> f32 {
    const SPARSE_TO_DENSE = vec2(0.1, 0.9);
    const BURYING_SNOW = vec2(0.2, 0.7);
    const MOST_BURIED = 0.97;
    const LEAST_WANTED = 1e-3;
    // One blade in this many of those wanted is not full grown.
    const SHRINK_STEEPNESS = 5.0;
    const FULL_HEIGHT_REACH = 0.6;

    let thinning = pow(GRASS_DENSE_M / max(distance, GRASS_DENSE_M), GRASS_THINNING_POWER);
    let unburied = 1.0 - MOST_BURIED * ramp_over(BURYING_SNOW, lying_snow(foot));
    let wanted = BLADES * thinning * ramp_over(SPARSE_TO_DENSE, grass) * unburied;
    let in_reach = ramp(frame.reach_m.w, frame.reach_m.w * FULL_HEIGHT_REACH, distance);
    return saturate((1.0 - f32(blade) / (wanted + LEAST_WANTED)) * SHRINK_STEEPNESS) * in_reach;
}

// `sward` is noise that neighbouring blades share, and `rolls` are the blade's own.
fn blade_height(sward: f32, rolls: vec2f, growth: f32, grass: f32) -> f32 {
    const SHORT_M = 0.12;
    const TALL_PATCH_EXTRA_M = 0.42;
    const TALL_PATCHES = vec2(0.3, 0.75);
    const STRAY_EXTRA_M = 0.22;
    const SHORTEST_SHARE = 0.55;
    const SHARE_SPREAD = 0.45;
    const SPARSE_SHARE = 0.4;
    const DENSE_EXTRA_SHARE = 0.6;
    const WINTER_LOSS = 0.4;

    let tall_patch = ramp_over(TALL_PATCHES, sward);
    let tallest_m = SHORT_M + TALL_PATCH_EXTRA_M * tall_patch + STRAY_EXTRA_M * rolls.x * rolls.x;
    let vigour = SPARSE_SHARE + DENSE_EXTRA_SHARE * grass;
    return tallest_m * (SHORTEST_SHARE + SHARE_SPREAD * rolls.y) * growth * vigour * (1.0 - WINTER_LOSS * frame.bare);
}

// How far aside the tip is, over the blade's height: its own droop, and the wind.
fn blade_bend(facing: vec2f, force: f32, phase_roll: f32, droop_roll: f32) -> vec2f {
    const LEAST_DROOP = 0.2;
    const DROOP_SPREAD = 0.65;
    const STEADY_WIND = 0.55;
    const SWING = 0.2;
    const RADIANS_PER_S = 4.0;
    const PHASE_SPREAD = 40.0;

    let swing = STEADY_WIND + SWING * sin(frame.seconds * RADIANS_PER_S + phase_roll * PHASE_SPREAD);
    return facing * (LEAST_DROOP + DROOP_SPREAD * droop_roll) + DOWNWIND * force * swing;
}

// How far a vertex is from the midrib. Where blades are fewer they are wider, and cover as much.
fn blade_side(corner: u32, distance: f32) -> f32 {
    const SIDES = array(-0.8, 0.8, -1.0, 1.0, 0.0);
    const HALF_WIDTH_M = 0.0045;
    // The count of blades that has that width.
    const REFERENCE_BLADES = 4096.0;
    const WIDENING_FROM_M = 3.5;
    const WIDENING_POWER = 0.8;

    let widening = pow(max(distance / WIDENING_FROM_M, 1.0), WIDENING_POWER);
    return SIDES[corner] * HALF_WIDTH_M * widening * sqrt(REFERENCE_BLADES / BLADES);
}

// From the tuft's foot to a vertex, which is `up` (0 to 1) of the way along its blade.
fn blade_offset(facing: vec2f, side_m: f32, up: f32, height: f32, bend: vec2f) -> vec3f {
    const TUFT_RADIUS_M = 0.02;
    const SUNK_M = 0.02;
    // A bent blade is lower, and so keeps about its length.
    const DROP_PER_BEND = 0.25;

    let across = vec2(-facing.y, facing.x) * side_m + (bend * up * up * height + facing * TUFT_RADIUS_M);
    return vec3(across.x, up * height * (1.0 - DROP_PER_BEND * up * dot(bend, bend)) - SUNK_M, across.y);
}

// Darker toward the foot, and lighter in a gust. Some blades have dry tips.
fn blade_albedo(turf: vec3f, sward: f32, rolls: vec2f, up: f32, force: f32) -> vec3f {
    const DARKEST_PATCH = 0.75;
    const PATCH_SPREAD = 0.5;
    const DARKEST_BLADE = 0.8;
    const BLADE_SPREAD = 0.4;
    const STRAW = vec3(0.3, 0.25, 0.1);
    const STRAW_REROLL = 9.0;
    const STRAW_PATCHINESS = 0.5;
    const STRAW_FROM_ROLL = 0.8;
    const STRAW_AT_TIP = 0.6;
    const FOOT_BRIGHTNESS = 0.5;
    const TIP_EXTRA_BRIGHTNESS = 0.8;
    const CALM_BRIGHTNESS = 0.85;
    const GUST_BRIGHTNESS = 0.3;

    let green = turf * (DARKEST_PATCH + PATCH_SPREAD * sward) * (DARKEST_BLADE + BLADE_SPREAD * rolls.y);
    let dryness = ramp(STRAW_FROM_ROLL, 1.0, fract(rolls.x * STRAW_REROLL) + (sward - 0.5) * STRAW_PATCHINESS);
    let colour = mix(green, STRAW, dryness * up * STRAW_AT_TIP);
    return colour * (FOOT_BRIGHTNESS + TIP_EXTRA_BRIGHTNESS * up) * (CALM_BRIGHTNESS + GUST_BRIGHTNESS * force);
}

@vertex
fn grass_vertex(square: Square, @builtin(vertex_index) index: u32) -> Blade {
    const CLIPPED = vec4(2.0, 2.0, 2.0, 1.0);
    const JUST_UNDER_ONE = 0.9999;
    const SWARD_NOISE_M = 32.0;
    const CORNER_HEIGHTS = array(0.0, 0.0, 0.6, 0.6, 1.0);
    // A blade is lit as the ground is, with this much of its own facing.
    const FACING_TILT = 0.45;
    const FOOT_SKY = 0.25;
    const TIP_EXTRA_SKY = 0.75;

    let blade = index / BLADE_VERTICES;
    let tuft = tuft_hash(square, blade);
    let rolls = unpack4x8unorm(hash(tuft + blade));
    let within = unpack2x16unorm(tuft) * JUST_UNDER_ONE;
    let xz = square.place.xy + within * square.place.z;
    let texel = square.texels.xy + within * square.texels.z;

    let ground = textureSampleLevel(tile_grounds, clamped, tile_uv(texel), 0.0);
    let shape = textureSampleLevel(tile_shapes, clamped, tile_uv(texel), 0.0);
    let water_depth_m = textureSampleLevel(tile_waters, clamped, tile_uv(texel), 0.0).r;
    let cover = canopy_cover_at(xz, shape.a);
    let grass = ground.a * surviving_grass(forest_floor_at(xz, cover, water_depth_m));
    let foot = vec3(xz.x, bilinear_height(texel) - frame.camera.y, xz.y);
    let distance = length(foot);
    let growth = blade_growth(blade, foot, distance, grass);
    if growth == 0.0 {
        return Blade(CLIPPED, vec4(0.0), vec3(0.0));
    }

    let sward = noise_at((xz + frame.camera_wrapped) / SWARD_NOISE_M);
    let height = blade_height(sward.r, rolls.xy, growth, grass);
    let facing = vec2(cos(rolls.z * TAU), sin(rolls.z * TAU));
    let force = gust(xz);
    let bend = blade_bend(facing, force, rolls.z, rolls.w);
    let corner = index % BLADE_VERTICES;
    let up = CORNER_HEIGHTS[corner];
    let at = foot + blade_offset(facing, blade_side(corner, distance), up, height, bend);

    let albedo = blade_albedo(withered(ground.rgb * ground.rgb, foot), sward.g, rolls.xy, up, force);
    let sky = ground_sky(cover) * (FOOT_SKY + TIP_EXTRA_SKY * up);
    let tilt = shape.xy * 2.0 - 1.0 + facing * FACING_TILT;
    return Blade(view.clip_from_world * vec4(at, 1.0), vec4(albedo, sky), normalize(vec3(tilt.x, 1.0, tilt.y)));
}

@fragment
fn grass_fragment(in: Blade) -> Surface {
    const TRANSLUCENCY = 0.34;
    return surface(in.albedo_sky.rgb, in.albedo_sky.a, in.normal, TRANSLUCENCY);
}

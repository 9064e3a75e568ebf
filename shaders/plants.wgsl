// Instanced plant meshes: in the main view, in shadow maps, and baked into impostors. Organs are alpha-tested cards,
// wood is bump-mapped, and the wind is a sum of sines at three scales: trunk, limb and leaf.
//
// Source: our own.
// Cost: per vertex, the wind's sines, and one read of noise in a shadow map. Per pixel, one read for an organ and
// three for wood, times the overdraw of the crown.
// Gaps: the wind moves vertices but not normals, and stretches what it bends. Leaves do not flutter in shadow maps.

// What a vertex belongs to. Living bark is 0, and a spine comes last.
const DEAD_WOOD = 1u;
const LEAF = 2u;
const SPRAY = 3u;
const FLOWER = 4u;
const FRUIT = 5u;
// A vertex's last byte is its part in the high bits, and a roll in this many low ones.
const ORGAN_ROLL_BITS = 5u;
const ORGAN_ROLLS = 1u << ORGAN_ROLL_BITS;

const BARK_REPEATS = 128.0;
const BARK_SIDE_TEXELS = 256.0;
// The sheet is the texture atlas that holds everything but bark.
const SHEET_TEXELS = 1280.0 * 512.0;
// From a point of a spray on the sheet to the same point of its bare twigs.
const TWIG_UV_SCALE = 0.5;
const TWIG_UV_OFFSET = vec2(0.4, 0.0);
// The sheet's mips are scaled to keep their coverage under a test at this alpha.
const SHEET_ALPHA_CUTOFF = 0.5;

@group(0) @binding(20) var<storage> drawn: array<Drawn>;
@group(0) @binding(21) var sheets: texture_2d_array<f32>;
// The colour of bark, and its height.
@group(0) @binding(22) var barks: texture_2d_array<f32>;

struct Vertex {
    @location(0) position: vec3f,
    // The normal, and the share of the sky that is seen.
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    // Limb weight, limb phase, flutter or youth, and the part with its roll.
    @location(3) tissue: vec4u,
}

fn part_of(vertex: Vertex) -> u32 {
    return vertex.tissue.w >> ORGAN_ROLL_BITS;
}

// From 0 to 1, and the same for a whole organ.
fn roll_of(vertex: Vertex) -> f32 {
    return (f32(vertex.tissue.w & (ORGAN_ROLLS - 1u)) + 0.5) / f32(ORGAN_ROLLS);
}

// Turns a vector of the model about the upright, and widens it as the crown is.
fn turned(plant: Drawn, vector: vec3f) -> vec3f {
    let turn = unpack4x8snorm(plant.turn_genes).xy * MAX_CROWN_WIDTH;
    return vec3(vector.x * turn.x - vector.z * turn.y, vector.y, vector.x * turn.y + vector.z * turn.x);
}

// ---- Wind. Rates are radians a second, and `pace` slows those of a tall plant.

// How far downwind the trunk has bent, at a share of its height.
fn trunk_lean(height: f32, height_share: f32, force: f32, pace: f32, plant_phase: f32) -> f32 {
    const STEADY = 0.7;
    const SWING = 0.5;
    const RATE = 4.5;
    // For a plant of 1 m.
    const LEAN_M = 0.11;

    let swing = STEADY + SWING * sin(frame.seconds * RATE * pace + plant_phase);
    return height_share * height_share * force * swing * LEAN_M * sqrt(height) * min(height, 1.0);
}

// How far a point of a limb has risen.
fn limb_nod(height: f32, weight: f32, limb_phase: f32, force: f32, pace: f32, plant_phase: f32) -> f32 {
    const SLOWEST_RATE = 7.0;
    const RATE_SPREAD = 4.0;
    const PHASE_SPREAD = 40.0;
    const NOD_PER_HEIGHT = 0.035;

    let rate = SLOWEST_RATE + RATE_SPREAD * limb_phase;
    let wave = sin(frame.seconds * rate * pace + limb_phase * PHASE_SPREAD + plant_phase);
    return wave * weight * weight * force * height * NOD_PER_HEIGHT;
}

// How far a point of a leaf has moved along its normal.
fn leaf_flutter(height: f32, weight: f32, limb_phase: f32, force: f32, roll: f32) -> f32 {
    const SLOWEST_RATE = 3.5;
    const RATE_SPREAD = 3.0;
    const LEAF_PHASE_SPREAD = 90.0;
    const LIMB_PHASE_SPREAD = 30.0;
    const FLUTTER_PER_HEIGHT = 0.035;
    const MAX_FLUTTER_M = 0.07;

    let rate = SLOWEST_RATE + RATE_SPREAD * roll;
    let wave = sin(frame.seconds * rate + roll * LEAF_PHASE_SPREAD + limb_phase * LIMB_PHASE_SPREAD);
    return wave * weight * force * min(MAX_FLUTTER_M, height * FLUTTER_PER_HEIGHT);
}

// Where a vertex is, after the wind: the trunk leans slowly, each limb nods, and each leaf flutters.
fn world_position(plant: Drawn, vertex: Vertex, flutters: bool) -> vec3f {
    // Keeps the smallest plants from shaking too fast.
    const PACE_OFFSET_M = 0.3;
    const NOD_DOWNWIND_SHARE = 0.6;

    let shape = shape_index(plant.shape_light);
    let height = shapes[shape].height * plant.scale;
    var at = turned(plant, vertex.position) * plant.scale;
    let ground_slope = unpack4x8snorm(plant.look).zw;
    at.y += dot(at.xz, ground_slope);

    let force = gust(plant.at.xz) * shapes[shape].sway;
    let plant_phase = unpack4x8unorm(plant.look).x * TAU;
    // As with a pendulum, the period grows with the root of the length.
    let pace = inverseSqrt(height + PACE_OFFSET_M);
    let tissue = vec4f(vertex.tissue) / 255.0;
    let limb_weight = tissue.x;
    let limb_phase = tissue.y;
    let flutter_weight = tissue.z;
    let lean = trunk_lean(height, at.y / height, force, pace, plant_phase);
    let nod = limb_nod(height, limb_weight, limb_phase, force, pace, plant_phase);
    at += vec3(DOWNWIND.x, 0.0, DOWNWIND.y) * (lean + nod * NOD_DOWNWIND_SHARE) + vec3(0.0, nod, 0.0);
    if flutters {
        at += vertex.normal.xyz * leaf_flutter(height, flutter_weight, limb_phase, force, roll_of(vertex));
    }
    return plant.at + at;
}

// ---- Organs: leaves, sprays, flowers, fruit and spines.

// Where an organ is on the sheet this season: a spray that has lost its leaves shows its twigs.
// Any other organ that is not out gets a negative X.
fn organ_uv(shape: u32, vertex: Vertex) -> vec2f {
    let part = part_of(vertex);
    let season = shapes[shape].season;
    var share_out = select(1.0, season.z, part == FRUIT);
    share_out = select(share_out, season.y, part == FLOWER);
    share_out = select(share_out, season.x, part <= SPRAY);
    if roll_of(vertex) < share_out {
        return vertex.uv;
    }
    return select(vec2(-1.0), vertex.uv * TWIG_UV_SCALE + TWIG_UV_OFFSET, part == SPRAY);
}

struct Organ {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) tone_translucency: vec4f,
    // In a bake, the fade is 1 for a leaf and 0 for the rest.
    @location(4) @interpolate(flat) skin_fade: vec2f,
}

// What the main view and the bake share. `genes` are those for leaf and flower colour.
fn organ(shape: u32, vertex: Vertex, clip: vec4f, plant_roll: f32, genes: vec2f) -> Organ {
    // So that a leaf's colour does not follow the order in which leaves fall.
    const COLOUR_REROLL = 11.0;
    const DARKEST_LEAF = 0.86;
    const LEAF_BRIGHTNESS_SPREAD = 0.28;
    const PETAL_BRIGHTNESS = 1.15;
    const PETAL_TRANSLUCENCY = 0.6;

    let uv = organ_uv(shape, vertex);
    let part = part_of(vertex);
    let is_leaf = part <= SPRAY && uv.x == vertex.uv.x;
    let is_flower = part == FLOWER;
    let leaf_roll = fract(roll_of(vertex) * COLOUR_REROLL);

    let leaf_tone = plant_tone(plant_roll, genes.x) * (DARKEST_LEAF + LEAF_BRIGHTNESS_SPREAD * leaf_roll);
    let leaf_translucency = max(shapes[shape].translucency, MIN_LEAF_TRANSLUCENCY);
    let tint = select(petal_tint(genes.y) * f32(is_flower), leaf_tint(shape, plant_roll, leaf_roll), is_leaf);
    let tone = select(vec3(select(1.0, PETAL_BRIGHTNESS, is_flower)), leaf_tone, is_leaf);
    let translucency = select(select(0.0, PETAL_TRANSLUCENCY, is_flower), leaf_translucency, is_leaf);
    return Organ(
        select(clip, CLIPPED_PLANT_VERTEX, uv.x < 0.0),
        uv,
        vertex.normal,
        tint,
        vec4(tone, translucency),
        vec2(f32(shapes[shape].skin), f32(is_leaf)),
    );
}

@vertex
fn organ_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Organ {
    let plant = drawn[index];
    let shape = shape_index(plant.shape_light);
    let clip = view.clip_from_world * vec4(world_position(plant, vertex, true), 1.0);
    let plant_roll = unpack4x8unorm(plant.look).y;
    let genes = unpack4x8snorm(plant.turn_genes).zw;
    var out = organ(shape, vertex, clip, plant_roll, genes);
    let light = stand_light(plant.shape_light, vertex.position.y / shapes[shape].height);
    out.normal_sky = vec4(turned(plant, vertex.normal.xyz), vertex.normal.w * light);
    out.skin_fade.y = plant.fade;
    if frame.lens > 0.0 {
        out.tint = LENS_BLEACH;
        out.tone_translucency = vec4(lens_colour(genes.x), LENS_TRANSLUCENCY);
    }
    return out;
}

// The mip is picked by area, and a little too sharp: anti-aliasing over time then resolves single
// leaves, where a blurred card would close up into one large blade.
fn sample_sheet(uv: vec2f, skin: u32) -> vec4f {
    const SHARPER_BY_MIPS = 0.9;
    let texels = abs(determinant(mat2x2(dpdx(uv), dpdy(uv)))) * SHEET_TEXELS;
    // A spine takes its colour from one point of the sheet, so it covers no texels at all.
    return textureSampleLevel(sheets, clamped, uv, skin, 0.5 * log2(max(texels, 1.0)) - SHARPER_BY_MIPS);
}

@fragment
fn organ_fragment(in: Organ) -> Surface {
    let texel = sample_sheet(in.uv, u32(in.skin_fade.x));
    let fade = in.skin_fade.y;
    if texel.a < SHEET_ALPHA_CUTOFF || (fade < 1.0 && faded_out(fade, dither(in.clip.xy))) {
        discard;
    }
    let albedo = tinted(texel.rgb, in.tint) * in.tone_translucency.rgb;
    return surface(albedo, in.normal_sky.w, in.normal_sky.xyz, in.tone_translucency.a);
}

// ---- Wood.

struct Wood {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    // The position, and how much moss may grow there.
    @location(2) at_moss: vec4f,
    @location(3) tint: vec4f,
    @location(4) @interpolate(flat) skin_fade: vec2f,
}

// What the main view and the bake share.
fn wood(shape: u32, vertex: Vertex, clip: vec4f) -> Wood {
    const DEAD_COLOUR = vec3(0.2, 0.18, 0.15);
    const DEAD_TINT_SHARE = 0.6;

    let young = shapes[shape].young;
    let bark_brightness = young.a;
    let youth = f32(vertex.tissue.z) / 255.0;
    var tint = vec4(young.rgb / bark_brightness, youth);
    if part_of(vertex) == DEAD_WOOD {
        tint = vec4(DEAD_COLOUR / bark_brightness, DEAD_TINT_SHARE);
    }
    return Wood(clip, vertex.uv * BARK_REPEATS, vertex.normal, vec4(0.0), tint, vec2(f32(shapes[shape].skin), 1.0));
}

// The share of the sky that wood sees. In a stand, the trunk is shaded by the neighbours' crowns more than by its own.
fn wood_sky(plant: Drawn, vertex: Vertex, above_foot_m: f32) -> f32 {
    const OWN_SHADE_IN_STAND = 0.5;
    // The ground hides some of the sky from the foot.
    const FOOT_SKY = 0.7;
    const FOOT_HEIGHT_SHARE = 0.1;
    const MAX_FOOT_M = 0.8;

    let model_height = shapes[shape_index(plant.shape_light)].height;
    let alone = vertex.normal.w;
    let light = stand_light(plant.shape_light, vertex.position.y / model_height);
    let in_stand = light * mix(1.0, alone, OWN_SHADE_IN_STAND);
    let foot_m = min(model_height * FOOT_HEIGHT_SHARE, MAX_FOOT_M);
    return min(alone, in_stand) * mix(FOOT_SKY, 1.0, saturate(above_foot_m / foot_m));
}

// Moss grows in shade, near the ground, and most on what faces north or up.
fn moss_habitat(plant: Drawn, normal: vec3f, above_foot_m: f32) -> f32 {
    const AT_FOOT = 0.9;
    const LOSS_PER_M = 0.45;
    const ANY_SIDE = 0.75;
    const NORTH_SIDE = 0.3;
    const UPPER_SIDE = 0.6;

    let shade = 1.0 - foot_light(plant.shape_light);
    let aspect = ANY_SIDE + NORTH_SIDE * normal.x + UPPER_SIDE * normal.y;
    return shade * saturate(AT_FOOT - above_foot_m * LOSS_PER_M) * aspect;
}

@vertex
fn wood_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Wood {
    const LENS_BRIGHTNESS = 0.6;

    let plant = drawn[index];
    let shape = shape_index(plant.shape_light);
    let at = world_position(plant, vertex, false);
    let normal = turned(plant, vertex.normal.xyz);
    let above_foot_m = vertex.position.y * plant.scale;
    var out = wood(shape, vertex, view.clip_from_world * vec4(at, 1.0));
    out.normal_sky = vec4(normal, wood_sky(plant, vertex, above_foot_m));
    out.at_moss = vec4(at, moss_habitat(plant, normal, above_foot_m));
    out.skin_fade.y = plant.fade;
    if frame.lens > 0.0 {
        let reading = unpack4x8snorm(plant.turn_genes).z;
        out.tint = vec4(lens_colour(reading) * LENS_BRIGHTNESS / shapes[shape].young.a, 1.0);
        out.at_moss.w = 0.0;
    }
    return out;
}

// How much higher the bark is a little way along U and along V.
fn bark_rise(uv: vec2f, skin: u32, height_here: f32) -> vec2f {
    const STEP = 1.5 / BARK_SIDE_TEXELS;
    let along_u = textureSample(barks, repeating, uv + vec2(STEP, 0.0), skin).a;
    let along_v = textureSample(barks, repeating, uv + vec2(0.0, STEP), skin).a;
    return vec2(along_u, along_v) - height_here;
}

// The way that V runs on the surface, from the screen's derivatives. It is of any length.
fn bitangent_of(at: vec3f, uv: vec2f) -> vec3f {
    let du = vec2(dpdx(uv.x), dpdy(uv.x));
    let handedness = sign(du.x * dpdy(uv.y) - du.y * dpdx(uv.y));
    return (dpdy(at) * du.x - dpdx(at) * du.y) * handedness;
}

@fragment
fn wood_fragment(in: Wood) -> Surface {
    // Below TINY, since the bitangent is a product of derivatives.
    const LEAST_LENGTH_SQUARED = 1e-30;
    const BUMP_STRENGTH = 4.0;
    // Young and dead wood lose this much of their relief.
    const TINT_SMOOTHING = 0.7;
    // Moss takes the ridges of the bark first.
    const MOSS_ON_RIDGES = 0.35;
    const MOSS_THRESHOLD = 0.52;
    const MOSS_SHARPNESS = 4.0;
    const MOSS_COLOUR = vec3(0.07, 0.105, 0.022);
    const MOSS_OPACITY = 0.85;
    const FURROW_SKY = 0.6;
    const SKY_PER_BARK_HEIGHT = 0.8;

    let skin = u32(in.skin_fade.x);
    let fade = in.skin_fade.y;
    let texel = textureSample(barks, repeating, in.uv, skin);
    let bark_height = texel.a;
    // Derivatives are taken before any pixel is discarded.
    let rise = bark_rise(in.uv, skin, bark_height);
    let smooth_normal = normalize(in.normal_sky.xyz);
    let bitangent = bitangent_of(in.at_moss.xyz, in.uv);
    if fade < 1.0 && faded_out(fade, dither(in.clip.xy)) {
        discard;
    }
    let along = bitangent * inverseSqrt(dot(bitangent, bitangent) + LEAST_LENGTH_SQUARED);
    let slope = cross(along, smooth_normal) * rise.x + along * rise.y;
    let normal = normalize(smooth_normal - slope * BUMP_STRENGTH * (1.0 - in.tint.a * TINT_SMOOTHING));
    let moss = saturate((in.at_moss.w + bark_height * MOSS_ON_RIDGES - MOSS_THRESHOLD) * MOSS_SHARPNESS);
    let albedo = mix(tinted(texel.rgb, in.tint), MOSS_COLOUR * (0.5 + bark_height), moss * MOSS_OPACITY);
    let sky = in.normal_sky.w * saturate(FURROW_SKY + SKY_PER_BARK_HEIGHT * bark_height);
    return surface(albedo, sky, normal, 0.0);
}

// ---- Shadow maps.

struct ShadowCaster {
    @builtin(position) clip: vec4f,
    @location(0) uv_sunfleck: vec3f,
    @location(1) @interpolate(flat) skin: u32,
}

@vertex
fn shadow_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> ShadowCaster {
    let plant = drawn[index];
    let shape = shape_index(plant.shape_light);
    let uv = select(organ_uv(shape, vertex), vec2(0.0), part_of(vertex) <= DEAD_WOOD);
    let at = world_position(plant, vertex, false);
    let clip = select(view.clip_from_world * vec4(at, 1.0), CLIPPED_PLANT_VERTEX, uv.x < 0.0);
    return ShadowCaster(clip, vec3(uv, sunfleck(plant, at)), shapes[shape].skin);
}

@fragment
fn shadow_fragment(in: ShadowCaster) {
    let coverage = textureSample(sheets, clamped, in.uv_sunfleck.xy, in.skin).a;
    if coverage < SHEET_ALPHA_CUTOFF || in.uv_sunfleck.z > 0.0 {
        discard;
    }
}

// ---- Baking. One instance draws one view into its cell; `shapes` holds the one shape.

override AZIMUTHS = 4u;

// Right, up, and toward the viewer.
fn bake_axes(cell: u32) -> mat3x3f {
    let azimuth = f32(cell % AZIMUTHS) * TAU / f32(AZIMUTHS);
    let elevation = f32(cell / AZIMUTHS) * ELEVATION_STEP;
    let toward = vec3(cos(azimuth) * cos(elevation), sin(elevation), sin(azimuth) * cos(elevation));
    let right = vec3(sin(azimuth), 0.0, -cos(azimuth));
    return mat3x3(right, cross(toward, right), toward);
}

// An orthographic projection of the model into its cell.
fn bake_clip(cell: u32, position: vec3f) -> vec4f {
    // How far to each side of the middle of the depth range a model may reach.
    const DEPTH_REACH = 0.3;

    let at = position * bake_axes(cell);
    let extent = shapes[0].extents[cell / AZIMUTHS];
    let half_width = extent.x;
    let bottom = extent.y;
    let top = extent.z;
    let in_cell = vec2(at.x / half_width * 0.5 + 0.5, (top - at.y) / (top - bottom));
    let uv = (vec2(f32(cell % AZIMUTHS), f32(cell / AZIMUTHS)) + in_cell) / vec2(f32(AZIMUTHS), f32(ELEVATIONS));
    let depth = 0.5 + DEPTH_REACH * at.z / (shapes[0].height + shapes[0].radius);
    return vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0);
}

// A texel of an impostor holds colour and coverage, then the normal's X and Y in that view, sky, and leafiness.
fn baked_texel(colour: vec3f, normal_sky: vec4f, leafiness: f32) -> Surface {
    return Surface(vec4(colour, 1.0), vec4(normal_sky.xy * 0.5 + 0.5, normal_sky.w, leafiness));
}

@vertex
fn bake_organ_vertex(vertex: Vertex, @builtin(instance_index) cell: u32) -> Organ {
    const MIDDLE_ROLL = 0.5;
    var out = organ(0u, vertex, bake_clip(cell, vertex.position), MIDDLE_ROLL, vec2(0.0));
    out.normal_sky = vec4(vertex.normal.xyz * bake_axes(cell), vertex.normal.w);
    return out;
}

@fragment
fn bake_organ_fragment(in: Organ) -> Surface {
    let texel = sample_sheet(in.uv, u32(in.skin_fade.x));
    if texel.a < SHEET_ALPHA_CUTOFF {
        discard;
    }
    return baked_texel(texel.rgb, in.normal_sky, in.skin_fade.y);
}

@vertex
fn bake_wood_vertex(vertex: Vertex, @builtin(instance_index) cell: u32) -> Wood {
    // The foot runs on into the ground, and must not show.
    let above_ground = vec3(vertex.position.x, max(vertex.position.y, 0.0), vertex.position.z);
    var out = wood(0u, vertex, bake_clip(cell, above_ground));
    out.normal_sky = vec4(vertex.normal.xyz * bake_axes(cell), vertex.normal.w);
    return out;
}

@fragment
fn bake_wood_fragment(in: Wood) -> Surface {
    let texel = textureSample(barks, repeating, in.uv, u32(in.skin_fade.x));
    return baked_texel(tinted(texel.rgb, in.tint), in.normal_sky, 0.0);
}

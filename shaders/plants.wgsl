// Plant meshes: in the main view, in shadow maps, and baked into impostors.

const DEAD_WOOD = 1u;
const LEAF = 2u;
const SPRAY = 3u;
const FLOWER = 4u;
const FRUIT = 5u;
const BARK_REPEATS = 128.0;
const SHEET_TEXELS = 1280.0 * 512.0;
const OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);

@group(0) @binding(20) var<storage> drawn: array<Drawn>;
@group(0) @binding(21) var sheets: texture_2d_array<f32>;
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
    return vertex.tissue.w >> 5u;
}

fn roll_of(vertex: Vertex) -> f32 {
    return (f32(vertex.tissue.w & 31u) + 0.5) / 32.0;
}

fn turned(plant: Drawn, v: vec3f) -> vec3f {
    let turn = unpack4x8snorm(plant.turn_genes).xy * WIDEST;
    return vec3(v.x * turn.x - v.z * turn.y, v.y, v.x * turn.y + v.z * turn.x);
}

// Where a vertex is, after the wind: the trunk leans slowly, each limb nods, and each leaf flutters.
fn blown(plant: Drawn, vertex: Vertex, flutters: bool) -> vec3f {
    let shape = plant.shape_light & 0xffffu;
    let height = shapes[shape].height * plant.scale;
    var at = turned(plant, vertex.position) * plant.scale;
    at.y += dot(at.xz, unpack4x8snorm(plant.look).zw);

    let force = gust(plant.at.xz) * shapes[shape].sway;
    let own = unpack4x8unorm(plant.look).x * TAU;
    let pace = inverseSqrt(height + 0.3);
    let up = at.y / height;
    let lean = up * up * force * (0.7 + 0.5 * sin(frame.seconds * 4.5 * pace + own)) * 0.11 * sqrt(height) * min(height, 1.0);
    let tissue = vec4f(vertex.tissue) / 255.0;
    let nod = sin(frame.seconds * (7.0 + 4.0 * tissue.y) * pace + tissue.y * 40.0 + own) * tissue.x * tissue.x * force * height * 0.035;
    at += vec3(DOWNWIND.x, 0.0, DOWNWIND.y) * (lean + nod * 0.6) + vec3(0.0, nod, 0.0);
    if flutters {
        let roll = roll_of(vertex);
        let wave = sin(frame.seconds * (3.5 + 3.0 * roll) + roll * 90.0 + tissue.y * 30.0);
        at += vertex.normal.xyz * (wave * tissue.z * force * min(0.07, height * 0.035));
    }
    return plant.at + at;
}

// Where an organ is on the sheet this season: a spray that has lost its leaves shows its twigs.
// Any other organ that is not out gets a negative X.
fn organ_uv(shape: u32, vertex: Vertex) -> vec2f {
    let part = part_of(vertex);
    let season = shapes[shape].season;
    let out = select(select(select(1.0, season.z, part == FRUIT), season.y, part == FLOWER), season.x, part <= SPRAY);
    if roll_of(vertex) < out {
        return vertex.uv;
    }
    return select(vec2(-1.0), vertex.uv * 0.5 + vec2(0.4, 0.0), part == SPRAY);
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

fn organ(shape: u32, vertex: Vertex, clip: vec4f, plant_roll: f32, genes: vec2f) -> Organ {
    let uv = organ_uv(shape, vertex);
    let part = part_of(vertex);
    let is_leaf = part <= SPRAY && uv.x == vertex.uv.x;
    let roll = fract(roll_of(vertex) * 11.0);
    let petal = petal_tint(genes.y) * f32(part == FLOWER);
    let tone = select(vec3(select(1.0, 1.15, part == FLOWER)), plant_tone(plant_roll, genes.x) * (0.86 + 0.28 * roll), is_leaf);
    let translucency = select(select(0.0, 0.6, part == FLOWER), max(shapes[shape].translucency, 0.02), is_leaf);
    return Organ(
        select(clip, OFF_SCREEN, uv.x < 0.0),
        uv,
        vertex.normal,
        select(petal, leaf_tint(shape, plant_roll, roll), is_leaf),
        vec4(tone, translucency),
        vec2(f32(shapes[shape].skin), f32(is_leaf)),
    );
}

@vertex
fn organ_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Organ {
    let plant = drawn[index];
    let shape = plant.shape_light & 0xffffu;
    var out = organ(shape, vertex, view.clip_from_world * vec4(blown(plant, vertex, true), 1.0), unpack4x8unorm(plant.look).y, unpack4x8snorm(plant.turn_genes).zw);
    out.normal_sky = vec4(turned(plant, vertex.normal.xyz), vertex.normal.w * stand_light(plant.shape_light, vertex.position.y / shapes[shape].height));
    out.skin_fade.y = plant.fade;
    if frame.lens > 0.0 {
        out.tint = BLEACH;
        out.tone_translucency = vec4(lens_colour(unpack4x8snorm(plant.turn_genes).z), 0.13);
    }
    return out;
}

// The mip is picked by area, and a little too sharp: anti-aliasing over time then resolves single
// leaves, where a blurred card would close up into one large blade.
fn sheet_at(uv: vec2f, skin: u32) -> vec4f {
    let texels = abs(determinant(mat2x2(dpdx(uv), dpdy(uv)))) * SHEET_TEXELS;
    // A spine takes its colour from one point of the sheet, so it covers no texels at all.
    return textureSampleLevel(sheets, clamped, uv, skin, 0.5 * log2(max(texels, 1.0)) - 0.9);
}

@fragment
fn organ_fragment(in: Organ) -> Surface {
    let texel = sheet_at(in.uv, u32(in.skin_fade.x));
    if texel.a < 0.5 || (in.skin_fade.y < 1.0 && faded_out(in.skin_fade.y, dither(in.clip.xy))) {
        discard;
    }
    return surface(tinted(texel.rgb, in.tint) * in.tone_translucency.rgb, in.normal_sky.w, in.normal_sky.xyz, in.tone_translucency.a);
}

struct Wood {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    // The position, and how much moss may grow there.
    @location(2) at_moss: vec4f,
    @location(3) tint: vec4f,
    @location(4) @interpolate(flat) skin_fade: vec2f,
}

fn wood(shape: u32, vertex: Vertex, clip: vec4f) -> Wood {
    let young = shapes[shape].young;
    var tint = vec4(young.rgb / young.a, f32(vertex.tissue.z) / 255.0);
    if part_of(vertex) == DEAD_WOOD {
        tint = vec4(vec3(0.2, 0.18, 0.15) / young.a, 0.6);
    }
    return Wood(clip, vertex.uv * BARK_REPEATS, vertex.normal, vec4(0.0), tint, vec2(f32(shapes[shape].skin), 1.0));
}

@vertex
fn wood_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Wood {
    let plant = drawn[index];
    let shape = plant.shape_light & 0xffffu;
    let at = blown(plant, vertex, false);
    let normal = turned(plant, vertex.normal.xyz);
    let up = vertex.position.y * plant.scale;
    var out = wood(shape, vertex, view.clip_from_world * vec4(at, 1.0));
    // In a stand, the trunk is shaded by the neighbours' crowns more than by its own.
    let light = stand_light(plant.shape_light, vertex.position.y / shapes[shape].height);
    out.normal_sky = vec4(normal, min(vertex.normal.w, light * mix(1.0, vertex.normal.w, 0.5)) * mix(0.7, 1.0, saturate(up / min(shapes[shape].height * 0.1, 0.8))));
    out.at_moss = vec4(at, (1.0 - unpack4x8unorm(plant.shape_light).z) * saturate(0.9 - up * 0.45) * (0.75 + 0.3 * normal.x + 0.6 * normal.y));
    out.skin_fade.y = plant.fade;
    if frame.lens > 0.0 {
        out.tint = vec4(lens_colour(unpack4x8snorm(plant.turn_genes).z) * 0.6 / shapes[shape].young.a, 1.0);
        out.at_moss.w = 0.0;
    }
    return out;
}

@fragment
fn wood_fragment(in: Wood) -> Surface {
    let skin = u32(in.skin_fade.x);
    let texel = textureSample(barks, repeating, in.uv, skin);
    let step = 1.5 / 256.0;
    let rise = vec2(textureSample(barks, repeating, in.uv + vec2(step, 0.0), skin).a, textureSample(barks, repeating, in.uv + vec2(0.0, step), skin).a) - texel.a;
    // The way that V runs on the surface, from the screen's derivatives.
    let smooth_normal = normalize(in.normal_sky.xyz);
    let du = vec2(dpdx(in.uv.x), dpdy(in.uv.x));
    let run = (dpdy(in.at_moss.xyz) * du.x - dpdx(in.at_moss.xyz) * du.y) * sign(du.x * dpdy(in.uv.y) - du.y * dpdx(in.uv.y));
    if in.skin_fade.y < 1.0 && faded_out(in.skin_fade.y, dither(in.clip.xy)) {
        discard;
    }
    let along = run * inverseSqrt(dot(run, run) + 1e-30);
    let normal = normalize(smooth_normal - (cross(along, smooth_normal) * rise.x + along * rise.y) * 4.0 * (1.0 - in.tint.a * 0.7));
    let moss = saturate((in.at_moss.w + texel.a * 0.35 - 0.52) * 4.0);
    let colour = mix(tinted(texel.rgb, in.tint), vec3(0.07, 0.105, 0.022) * (0.5 + texel.a), moss * 0.85);
    return surface(colour, in.normal_sky.w * saturate(0.6 + 0.8 * texel.a), normal, 0.0);
}

struct Mask {
    @builtin(position) clip: vec4f,
    @location(0) uv_fleck: vec3f,
    @location(1) @interpolate(flat) skin: u32,
}

@vertex
fn shadow_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Mask {
    let plant = drawn[index];
    let shape = plant.shape_light & 0xffffu;
    let uv = select(organ_uv(shape, vertex), vec2(0.0), part_of(vertex) <= DEAD_WOOD);
    let at = blown(plant, vertex, false);
    return Mask(select(view.clip_from_world * vec4(at, 1.0), OFF_SCREEN, uv.x < 0.0), vec3(uv, fleck(plant, at)), shapes[shape].skin);
}

@fragment
fn shadow_fragment(in: Mask) {
    if textureSample(sheets, clamped, in.uv_fleck.xy, in.skin).a < 0.5 || in.uv_fleck.z > 0.0 {
        discard;
    }
}

// Baking. One instance draws one view into its cell; `shapes` holds the one shape.
// A texel holds colour and coverage, then the normal's X and Y in that view, sky, and leafiness.

override AZIMUTHS = 4u;

// Right, up, and toward the viewer.
fn bake_axes(cell: u32) -> mat3x3f {
    let azimuth = f32(cell % AZIMUTHS) * TAU / f32(AZIMUTHS);
    let elevation = f32(cell / AZIMUTHS) * ELEVATION_STEP;
    let toward = vec3(cos(azimuth) * cos(elevation), sin(elevation), sin(azimuth) * cos(elevation));
    let right = vec3(sin(azimuth), 0.0, -cos(azimuth));
    return mat3x3(right, cross(toward, right), toward);
}

fn bake_clip(cell: u32, position: vec3f) -> vec4f {
    let at = position * bake_axes(cell);
    let extent = shapes[0].extents[cell / AZIMUTHS];
    let in_cell = vec2(at.x / extent.x * 0.5 + 0.5, (extent.z - at.y) / (extent.z - extent.y));
    let uv = (vec2(f32(cell % AZIMUTHS), f32(cell / AZIMUTHS)) + in_cell) / vec2(f32(AZIMUTHS), f32(ELEVATIONS));
    return vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.5 + 0.3 * at.z / (shapes[0].height + shapes[0].radius), 1.0);
}

@vertex
fn bake_organ_vertex(vertex: Vertex, @builtin(instance_index) cell: u32) -> Organ {
    var out = organ(0u, vertex, bake_clip(cell, vertex.position), 0.5, vec2(0.0));
    out.normal_sky = vec4(vertex.normal.xyz * bake_axes(cell), vertex.normal.w);
    return out;
}

@fragment
fn bake_organ_fragment(in: Organ) -> Surface {
    let texel = sheet_at(in.uv, u32(in.skin_fade.x));
    if texel.a < 0.5 {
        discard;
    }
    return Surface(vec4(texel.rgb, 1.0), vec4(in.normal_sky.xy * 0.5 + 0.5, in.normal_sky.w, in.skin_fade.y));
}

@vertex
fn bake_wood_vertex(vertex: Vertex, @builtin(instance_index) cell: u32) -> Wood {
    // The foot runs on into the ground, and must not show.
    var out = wood(0u, vertex, bake_clip(cell, vec3(vertex.position.x, max(vertex.position.y, 0.0), vertex.position.z)));
    out.normal_sky = vec4(vertex.normal.xyz * bake_axes(cell), vertex.normal.w);
    return out;
}

@fragment
fn bake_wood_fragment(in: Wood) -> Surface {
    let texel = textureSample(barks, repeating, in.uv, u32(in.skin_fade.x));
    return Surface(vec4(tinted(texel.rgb, in.tint), 1.0), vec4(in.normal_sky.xy * 0.5 + 0.5, in.normal_sky.w, 0.0));
}

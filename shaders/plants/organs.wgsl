// Leaves, sprays, flowers, fruit and spines, as alpha-tested cards.
//
// Source: our own.
// Cost: one read per pixel, times the overdraw of the crown.
// Gaps: both faces of a card have the same colour and normal.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// The atlases that hold everything but bark.
@group(2) @binding(0) var sheets: texture_2d_array<f32>;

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

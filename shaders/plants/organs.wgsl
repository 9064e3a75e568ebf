// Leaves, sprays, flowers, fruit and spines, as alpha-tested cards.
//
// Source: our own.
// Cost: one read per pixel, times the overdraw of the crown.
// Gaps: the back of a leaf is its front, paled. It has no veins of its own.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// The atlases that hold everything but bark.
@group(2) @binding(0) var sheets: texture_2d_array<f32>;

// Where an organ is on the sheet this season: a spray that has lost its leaves shows its twigs.
// Any other organ that is not out gets a negative X.
fn organ_uv(shape: u32, vertex: Vertex, season_roll: f32) -> vec2f {
    let part = part_of(vertex);
    let season = shapes[shape].season;
    var share_out = select(1.0, season.z, part == FRUIT);
    share_out = select(share_out, season.y, part == FLOWER || part == CALYX);
    share_out = select(share_out, season.x, part <= SPRAY);
    if season_roll < share_out {
        return vertex.uv;
    }
    return select(vec2(-1.0), vertex.uv * TWIG_UV_SCALE + TWIG_UV_OFFSET, part == SPRAY);
}

// The same on a plant. In a closed stand a tree gives up whole limbs of its shaded foliage, and sprays here and there,
// which opens its crown into layers.
fn standing_uv(plant: Drawn, vertex: Vertex, season_roll: f32) -> vec2f {
    let shape = shape_index(plant.shape_light);
    let shed = shapes[shape].shed * ramp_over(LOWEST_SHEDDING_M, shapes[shape].height) * f32(frame.specimen_m == 0.0);
    let limb_roll = fract(f32(vertex.tissue.y) * 0.618 + unpack4x8unorm(plant.look).y);
    let is_shed = limb_roll < shed * LIMBS_SHED || fract(season_roll * 7.0) < shed * SPRAYS_SHED;
    return select(organ_uv(shape, vertex, season_roll), vec2(-1.0), is_shed && part_of(vertex) > DEAD_WOOD);
}

struct Organ {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) tone_translucency: vec4f,
    // Then how much paler its back is, and 1 for bare twigs or -1 for a spray in leaf.
    // In a bake, the fade is 1 for a leaf and 0 for the rest.
    @location(4) @interpolate(flat) skin_fade: vec4f,
    @location(5) zone_place: vec3f,
}

// What the main view and the bake share. `uv` is from `organ_uv`, and `genes` are those for leaf and flower colour.
fn organ(shape: u32, vertex: Vertex, uv: vec2f, clip: vec4f, plant_roll: f32, genes: vec2f) -> Organ {
    // So that a leaf's colour does not follow the order in which leaves fall.
    const COLOUR_REROLL = 11.0;
    const DARKEST_LEAF = 0.86;
    const LEAF_BRIGHTNESS_SPREAD = 0.28;
    const PETAL_BRIGHTNESS = 0.95;
    const PETAL_TRANSLUCENCY = 0.45;
    const CALYX_TRANSLUCENCY = 0.3;

    let part = part_of(vertex);
    let is_leaf = part <= SPRAY && uv.x == vertex.uv.x;
    let is_flower = part == FLOWER;
    let leaf_roll = fract(roll_of(vertex) * COLOUR_REROLL);

    let leaf_tone = plant_tone(plant_roll, genes.x) * (DARKEST_LEAF + LEAF_BRIGHTNESS_SPREAD * leaf_roll);
    let leaf_translucency = max(shapes[shape].translucency, MIN_LEAF_TRANSLUCENCY);
    let tint = select(petal_tint(genes.y) * f32(is_flower), leaf_tint(shape, plant_roll, leaf_roll), is_leaf);
    let tone = select(vec3(select(1.0, PETAL_BRIGHTNESS, is_flower)), leaf_tone, is_leaf);
    let bloom_translucency = select(CALYX_TRANSLUCENCY * f32(part == CALYX), PETAL_TRANSLUCENCY, is_flower);
    let translucency = select(bloom_translucency, leaf_translucency, is_leaf);
    let felting = shapes[shape].underside * sqrt(saturate(shapes[shape].underside));
    let spray_state = select(1.0, -1.0, is_leaf) * f32(part == SPRAY);
    return Organ(
        select(clip, CLIPPED_PLANT_VERTEX, uv.x < 0.0),
        uv,
        vertex.normal,
        tint,
        vec4(tone, translucency),
        vec4(f32(shapes[shape].skin), f32(is_leaf), felting * f32(is_leaf), spray_state),
        vec3(0.0),
    );
}

// What has a plain colour, such as a stalk, is widened by so many pixels.
fn standing_organ(plant: Drawn, vertex: Vertex, uv: vec2f, widening: f32) -> Organ {
    const LEAST_NEAR_SKY = 0.25;
    // Their brightness and translucency. In a wood's exposure they would else glow.
    const PETALS_IN_SHADE = 0.6;
    const PICKED_OUT = vec3(0.03, 0.36, 0.9);

    let shape = shape_index(plant.shape_light);
    let normal = turned(plant, vertex.normal.xyz);
    let is_plain = all(vertex.uv >= PALETTE_LOW) && all(vertex.uv <= PALETTE_HIGH);
    let at = widened(world_position(plant, vertex, true), normal, widening * f32(is_plain));
    let plant_roll = unpack4x8unorm(plant.look).y;
    let genes = unpack4x8snorm(plant.turn_genes).zw;
    var out = organ(shape, vertex, uv, view.clip_from_world * vec4(at, 1.0), plant_roll, genes);
    out.zone_place = zone_place(plant, at);
    let light = stand_light(plant, vertex.position.y / shapes[shape].height);
    // Near the camera lighting finds the shade of its own crown too, and the two together would be black.
    let own_sky = length(vec2(vertex.normal.w, LEAST_NEAR_SKY * vicinity_share(plant.at)));
    out.normal_sky = vec4(normal, min(own_sky, 1.0) * light);
    out.skin_fade.y = plant.fade;
    if part_of(vertex) == FLOWER {
        out.tone_translucency *= mix(PETALS_IN_SHADE, 1.0, foot_light(plant.shape_light));
    }
    if ((frame.lit_parts >> part_of(vertex)) & 1u) == 1u {
        out.tint = LENS_BLEACH;
        out.tone_translucency = vec4(PICKED_OUT, LENS_TRANSLUCENCY);
    }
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
    return textureSampleLevel(sheets, clamped, uv, skin, sheet_mip(uv) - SHARPER_BY_MIPS);
}

fn sheet_mip(uv: vec2f) -> f32 {
    let texels = abs(determinant(mat2x2(dpdx(uv), dpdy(uv)))) * SHEET_TEXELS;
    // A spine takes its colour from one point of the sheet, so it covers no texels at all.
    return 0.5 * log2(max(texels, 1.0));
}

// Bare twigs are far thinner than a texel from afar, so a dithered threshold turns them to a haze and not to specks.
fn twig_cutoff(noise: f32) -> f32 {
    const CUTOFFS = vec2(0.02, 0.6);
    return mix(CUTOFFS.x, CUTOFFS.y, noise);
}

// From 1 for a card that faces the eye to 0 for one that is seen edge on.
fn squareness(uv: vec2f) -> f32 {
    let texels = vec2f(textureDimensions(sheets));
    let across = dpdx(uv) * texels;
    let down = dpdy(uv) * texels;
    return 2.0 * abs(determinant(mat2x2(across, down))) / (dot(across, across) + dot(down, down) + TINY);
}

// A spray in leaf that is seen edge on would be a streak, so it thins away.
fn card_cutoff(uv: vec2f, is_leafy_spray: bool) -> f32 {
    const STREAKING = vec2(0.36, 0.13);
    // A near one shows that at a wider angle.
    const NEAR_MIPS = vec2(2.5, 1.0);
    const WIDER_NEARBY = 1.8;
    const NOTHING_PASSES = 1.01;

    let streaking = STREAKING * mix(1.0, WIDER_NEARBY, ramp_over(NEAR_MIPS, sheet_mip(uv)));
    let edge_on = ramp_over(streaking, squareness(uv)) * f32(is_leafy_spray);
    return mix(SHEET_ALPHA_CUTOFF, NOTHING_PASSES, edge_on * edge_on);
}

fn organ_surface(in: Organ, is_front: bool, is_near: bool) -> Surface {
    const CUTOFF_REROLL = 3.0;
    // Twigs that can be made out need no dither, which would show as a mesh when they move.
    const SHARP_TWIG_CUTOFF = 0.3;
    const TWIGS_BLUR_MIPS = vec2(1.6, 3.8);
    // A felted back: what it keeps of the front's brightness, and the grey that it gains.
    const FELT_GAIN = 1.0;
    const FELT = vec3(0.06, 0.08, 0.055);
    // Near leaves lean toward the sky as their cards do, so that the two are as bright.
    const NEAR_SKYWARD = 0.35;

    let texel = sample_sheet(in.uv, u32(in.skin_fade.x));
    let mip = sheet_mip(in.uv);
    var cutoff = card_cutoff(in.uv, in.skin_fade.w < 0.0 && !is_near);
    if in.skin_fade.w > 0.0 {
        let dithered = twig_cutoff(fract(dither(in.clip.xy) * CUTOFF_REROLL));
        cutoff = mix(SHARP_TWIG_CUTOFF, dithered, ramp_over(TWIGS_BLUR_MIPS, mip));
    }
    if texel.a < cutoff || is_left_out(in.clip.xy, in.skin_fade.y, in.zone_place, is_near) {
        discard;
    }
    let front = tinted(texel.rgb, in.tint) * in.tone_translucency.rgb;
    let paling = select(in.skin_fade.z, 0.0, is_front);
    let albedo = mix(front, front * FELT_GAIN + FELT, paling);
    var normal = in.normal_sky.xyz;
    if is_near {
        let skyward = vec3(0.0, NEAR_SKYWARD * f32(in.tone_translucency.a > 0.0), 0.0);
        normal = unit(select(-normal, normal, is_front) + skyward);
    }
    return surface(albedo, in.normal_sky.w, normal, in.tone_translucency.a);
}

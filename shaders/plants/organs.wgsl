// Leaves, sprays, flowers, fruit and spines, as alpha-tested cards.
//
// Source: our own.
// Cost: one read per pixel, times the overdraw of the crown.
// Gaps: the back of a leaf is its front, paled. It has no veins of its own.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// The sheets may be kept smaller than `SHEET_SIZE`.
override SKIPPED_SHEET_MIPS = 0u;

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

// Each number that a pixel takes from here costs as much as a dozen sums, so they are packed, and most pixels take few.
struct Organ {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    // From the lowest byte: its layer, its `IS_` flags, how much paler its back is, and its fade, signed.
    @location(2) @interpolate(flat) marks: u32,
    // These two are half floats.
    @location(3) @interpolate(flat) tone_translucency: vec2u,
    @location(4) @interpolate(flat) tint: vec2u,
    @location(5) zone_place: vec3f,
}

const LAYER_BITS = 0xffu;
const IS_LEAF = 0x100u;
const IS_SPRAY = 0x200u;
const IS_TINTED = 0x400u;
const IS_FADING = 0x800u;
const FELT_BITS = 0xff0000u;

fn is_marked(in: Organ, flags: u32) -> bool {
    return (in.marks & flags) != 0u;
}

fn is_bare_twig(in: Organ) -> bool {
    return (in.marks & (IS_LEAF | IS_SPRAY)) == IS_SPRAY;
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
    let flags = IS_LEAF * u32(is_leaf) + IS_SPRAY * u32(part == SPRAY) + IS_TINTED * u32(tint.a != 0.0);
    return Organ(
        select(clip, CLIPPED_PLANT_VERTEX, uv.x < 0.0),
        uv,
        vertex.normal,
        shapes[shape].skin | flags | pack4x8unorm(vec4(0.0, 0.0, felting * f32(is_leaf), 0.0)),
        halves_of(vec4(tone, translucency)),
        halves_of(tint),
        vec3(0.0),
    );
}

fn in_plain_colour(own: Organ, colour: vec3f) -> Organ {
    var out = own;
    out.marks |= IS_TINTED;
    out.tint = halves_of(LENS_BLEACH);
    out.tone_translucency = halves_of(vec4(colour, LENS_TRANSLUCENCY));
    return out;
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
    out.marks |= (IS_FADING * u32(plant.fade < 1.0)) | pack4x8snorm(vec4(0.0, 0.0, 0.0, fade_as_byte(plant.fade)));
    if part_of(vertex) == FLOWER {
        let dimming = mix(PETALS_IN_SHADE, 1.0, foot_light(plant.shape_light));
        out.tone_translucency = halves_of(from_halves(out.tone_translucency) * dimming);
    }
    if ((frame.lit_parts >> part_of(vertex)) & 1u) == 1u {
        out = in_plain_colour(out, PICKED_OUT);
    }
    if frame.lens > 0.0 {
        out = in_plain_colour(out, lens_colour(genes.x));
    }
    return out;
}

// A fade just under 0 keeps nearly every pixel, and 0 keeps none, so rounding must not take the one to the other.
fn fade_as_byte(fade: f32) -> f32 {
    const LEAST_STEP = 1.0 / 127.0;
    return select(fade, min(fade, -LEAST_STEP), fade < 0.0);
}

// How a pixel lies on the sheet.
struct Footprint {
    mip: f32,
    // In texels, and the sum of the squares of its sides.
    area: f32,
    sides_squared: f32,
}

fn footprint_at(uv: vec2f) -> Footprint {
    let texel = uv * SHEET_SIZE;
    let across = dpdxCoarse(texel);
    let down = dpdyCoarse(texel);
    let area = abs(determinant(mat2x2(across, down)));
    // A spine takes its colour from one point of the sheet, so it covers no texels at all.
    return Footprint(0.5 * log2(max(area, 1.0)), area, dot(across, across) + dot(down, down));
}

// The mip is picked by area, and a little too sharp: anti-aliasing over time then resolves single
// leaves, where a blurred card would close up into one large blade.
fn sample_sheet(in: Organ, mip: f32) -> vec4f {
    const SHARPER_BY_MIPS = 0.9;
    let bias = frame.mip_bias - (SHARPER_BY_MIPS + f32(SKIPPED_SHEET_MIPS));
    return textureSampleLevel(sheets, clamped, in.uv, in.marks & LAYER_BITS, mip + bias);
}

// Bare twigs are far thinner than a texel from afar, so a dithered threshold turns them to a haze and not to specks.
fn twig_cutoff(noise: f32) -> f32 {
    const CUTOFFS = vec2(0.02, 0.6);
    return mix(CUTOFFS.x, CUTOFFS.y, noise);
}

// A spray in leaf that is seen edge on would be a streak, so it thins away.
fn spray_cutoff(pixel: Footprint) -> f32 {
    // Its squareness is 1 where it faces the eye, and 0 edge on.
    const STREAKING = vec2(0.36, 0.13);
    // A near one shows that at a wider angle.
    const NEAR_MIPS = vec2(2.5, 1.0);
    const WIDER_NEARBY = 1.8;
    const NOTHING_PASSES = 1.01;

    let widening = mix(1.0, WIDER_NEARBY, ramp_over(NEAR_MIPS, pixel.mip));
    let edge_on = ramp_over(STREAKING, 2.0 * pixel.area / (pixel.sides_squared * widening + TINY));
    return mix(SHEET_ALPHA_CUTOFF, NOTHING_PASSES, edge_on * edge_on);
}

fn organ_surface(in: Organ, is_front: bool, is_near: bool) -> Surface {
    const CUTOFF_REROLL = 3.0;
    // Twigs that can be made out need no dither, which would show as a mesh when they move.
    const SHARP_TWIG_CUTOFF = 0.3;
    const TWIGS_BLUR_MIPS = vec2(1.6, 3.8);
    // The grey that a felted back gains.
    const FELT = vec3(0.06, 0.08, 0.055);
    // Near leaves lean toward the sky as their cards do, so that the two are as bright.
    const NEAR_SKYWARD = 0.35;

    let pixel = footprint_at(in.uv);
    let texel = sample_sheet(in, pixel.mip);
    var cutoff = select(SHEET_ALPHA_CUTOFF, spray_cutoff(pixel), is_marked(in, IS_SPRAY) && !is_near);
    if is_bare_twig(in) {
        let dithered = twig_cutoff(fract(dither(in.clip.xy) * CUTOFF_REROLL));
        cutoff = mix(SHARP_TWIG_CUTOFF, dithered, ramp_over(TWIGS_BLUR_MIPS, pixel.mip));
    }
    if texel.a < cutoff {
        discard;
    }
    if HAS_ZONE || is_marked(in, IS_FADING) {
        if is_left_out(in.clip.xy, unpack4x8snorm(in.marks).w, in.zone_place, is_near) {
            discard;
        }
    }
    var albedo = texel.rgb;
    if is_marked(in, IS_TINTED) {
        albedo = tinted(albedo, from_halves(in.tint));
    }
    let tone_translucency = from_halves(in.tone_translucency);
    albedo *= tone_translucency.rgb;
    if is_marked(in, FELT_BITS) {
        albedo += FELT * select(unpack4x8unorm(in.marks).z, 0.0, is_front);
    }
    var normal = in.normal_sky.xyz;
    if is_near {
        let skyward = vec3(0.0, NEAR_SKYWARD * f32(tone_translucency.a > 0.0), 0.0);
        normal = unit(select(-normal, normal, is_front) + skyward);
    }
    return surface(albedo, in.normal_sky.w, normal, tone_translucency.a);
}

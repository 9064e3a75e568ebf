// Billboard impostors: far plants as one quad each, which shows the nearest of the views that `bake.wgsl` baked.
// Neighbouring views are mixed by dither, and the alpha test is dithered too.
//
// Source: our own. The threshold in shadow maps is interleaved gradient noise (Jimenez 2014).
// Cost: per plant, its card and four vertices. One read per pixel of its quad, and a second where it is not discarded.
// Gaps: a card sways as a whole, and has no parallax and no depth. No view is baked from below.
// Imports and shared constants: `src/render/plants/shaders.rs`.

override AZIMUTHS = 4u;
// Unless they are compressed, texels are multiplied by their coverage.
override IS_PREMULTIPLIED = true;

@group(1) @binding(2) var<storage> cards: array<Card>;
// Colour and coverage.
@group(2) @binding(0) var impostor_colours: texture_2d_array<f32>;
// The normal's X and Y in the baked view, leafiness, and the share of the sky that is seen.
@group(2) @binding(1) var impostor_normals: texture_2d_array<f32>;
// The same for small plants.
@group(2) @binding(2) var small_colours: texture_2d_array<f32>;
@group(2) @binding(3) var small_normals: texture_2d_array<f32>;

// How much of a crown's cover is left when its leaves have fallen.
const TWIG_SHARE = 0.4;

struct CardPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) card: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) batch: u32) -> CardPoint {
    const QUAD_CORNERS = 4u;

    let card = batch * IMPOSTORS_PER_INSTANCE + corner / QUAD_CORNERS;
    let uv = vec2(f32(corner & 1u), f32((corner >> 1u) & 1u));
    let sideways = unpack2x16float(cards[card].half_width) * (uv.x * 2.0 - 1.0);
    let at = cards[card].top + cards[card].down * uv.y + vec3(sideways.x, 0.0, sideways.y);
    return CardPoint(view.clip_from_world * vec4(at, 1.0), uv, card);
}

// Where a point of a card is in the atlas. `noise` picks between neighbouring views.
fn atlas_uv(uv: vec2f, cell: vec2f, noise: f32) -> vec2f {
    const JUST_UNDER_ONE = 0.999;

    let cell_size = 1.0 / vec2(f32(ELEVATIONS), f32(AZIMUTHS));
    let corner = floor(cell + noise * JUST_UNDER_ONE) * cell_size;
    return vec2(corner.x, fract(corner.y)) + uv * cell_size;
}

fn atlas_texel(large: texture_2d_array<f32>, small: texture_2d_array<f32>, uv: vec2f, impostor_mip: vec2f) -> vec4f {
    let impostor = u32(impostor_mip.x);
    if impostor < FIRST_SMALL_IMPOSTOR {
        return textureSampleLevel(large, clamped, uv, impostor, impostor_mip.y);
    }
    return textureSampleLevel(small, clamped, uv, impostor - FIRST_SMALL_IMPOSTOR, impostor_mip.y);
}

// From the X and Y that were baked, each from 0 to 1. `axes` are the first four numbers of `Card.facing`.
fn card_normal(baked: vec2f, axes: vec4f) -> vec3f {
    const TOWARD_WEIGHT = 0.75;

    let tilt = baked * 2.0 - 1.0;
    let outward = TOWARD_WEIGHT * sqrt(saturate(1.0 - dot(tilt, tilt)));
    let level = axes.xy * tilt.x + vec2(-axes.y, axes.x) * (outward * axes.w - tilt.y * axes.z);
    return vec3(level.x, outward * axes.z + tilt.y * axes.w, level.y);
}

// Of what is not leaf. What is not green either is petal.
fn stem_or_petal(colour: vec3f, gene: f32) -> vec3f {
    return tinted(colour, petal_tint(gene * step(colour.g, max(colour.r, colour.b))));
}

// What the albedo is multiplied by. No shadow map holds the shade within a flat card, so the inside of the crown and
// its far side from the sun are darkened here.
fn self_shadow(exposure: f32, normal: vec3f) -> f32 {
    const NORMAL_WEIGHT = 0.15;
    const SHADED_TO_SUNLIT = vec2(0.2, 1.15);
    const DEEPEST_SHADE = 0.36;

    return mix(DEEPEST_SHADE, 1.0, ramp_over(SHADED_TO_SUNLIT, exposure + NORMAL_WEIGHT * dot(normal, frame.light)));
}

@fragment
fn fragment(in: CardPoint) -> Surface {
    // One dither serves the fade, the choice of view and the alpha test.
    const VIEW_REROLL = 7.0;
    const CUTOFF_REROLL = 3.0;
    // A dithered threshold keeps thin crowns and bare twigs as dense in every mip.
    const LEAST_CUTOFF = 0.012;
    const CUTOFF_SPREAD = 0.96;
    const LEAST_STAND_LIGHT = 0.3;
    const LEAF_REROLL = 13.0;
    const TWIGS = vec3(0.11, 0.085, 0.065);

    let lookup = cards[in.card].lookup;
    let cell_layer_mip = from_halves(lookup.xy);
    let fade_fallen = unpack2x16float(lookup.z);
    let noise = dither(in.clip.xy);
    let uv = atlas_uv(in.uv, cell_layer_mip.xy, fract(noise * VIEW_REROLL));
    let texel = atlas_texel(impostor_colours, small_colours, uv, cell_layer_mip.zw);
    let coverage = texel.a;
    if coverage < LEAST_CUTOFF + CUTOFF_SPREAD * fract(noise * CUTOFF_REROLL) || faded_out(fade_fallen.x, noise) {
        discard;
    }
    let multiplied_by = select(1.0, coverage, IS_PREMULTIPLIED);
    let baked = atlas_texel(impostor_normals, small_normals, uv, cell_layer_mip.zw) / multiplied_by;
    var colour = texel.rgb / multiplied_by;
    var leafiness = baked.b;
    // Where the leaves have fallen, there are twigs or nothing.
    let leaf_roll = fract(noise * LEAF_REROLL);
    if leaf_roll < fade_fallen.y * leafiness {
        if leaf_roll > fade_fallen.y * leafiness * TWIG_SHARE {
            discard;
        }
        colour = TWIGS;
        leafiness = 0.0;
    }
    let colours = cards[in.card].colours;
    let facing = cards[in.card].facing;
    let tone_translucency = from_halves(colours.zw);
    let dome_gene = from_halves(facing.zw);
    let as_leaf = tinted(colour, from_halves(colours.xy)) * tone_translucency.rgb;
    var albedo = mix(colour, as_leaf, max(leafiness, frame.lens));
    if dome_gene.w == BURNT_GENE {
        albedo *= left_by_fire(-1.0);
    } else if dome_gene.w != 0.0 {
        albedo = mix(stem_or_petal(colour, dome_gene.w), as_leaf, max(leafiness, frame.lens));
    }
    let own_sky = baked.a;
    let normal = card_normal(baked.xy, from_halves(facing.xy));
    let shadow = self_shadow(own_sky + dot(dome_gene.xyz, vec3(in.uv, 1.0)), normal);
    let stand_skies = unpack2x16float(lookup.w);
    let sky = own_sky * clamp(mix(stand_skies.x, stand_skies.y, in.uv.y), LEAST_STAND_LIGHT, 1.0);
    return surface(albedo * shadow, sky, normal, tone_translucency.a * leafiness);
}

@fragment
fn shadow_fragment(in: CardPoint) {
    const NEAREST_VIEW = 0.5;
    const LEAST_CUTOFF = 0.15;
    const CUTOFF_SPREAD = 0.7;

    let lookup = cards[in.card].lookup;
    let cell_layer_mip = from_halves(lookup.xy);
    let uv = atlas_uv(in.uv, cell_layer_mip.xy, NEAREST_VIEW);
    let coverage = atlas_texel(impostor_colours, small_colours, uv, cell_layer_mip.zw).a;
    let left = mix(1.0, TWIG_SHARE, unpack2x16float(lookup.z).y);
    if coverage * left < LEAST_CUTOFF + CUTOFF_SPREAD * still_dither(in.clip.xy) {
        discard;
    }
}

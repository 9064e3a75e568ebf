// Billboard impostors: far plants as one quad each, which shows the nearest of the views that `bake.wgsl` baked.
// Neighbouring views are mixed by dither, and the alpha test is dithered too. Texels are multiplied by their coverage.
//
// Source: our own. The threshold in shadow maps is interleaved gradient noise (Jimenez 2014).
// Cost: four vertices per plant; one read per pixel of its quad, and a second where it is not discarded.
// Gaps: a card sways as a whole, and has no parallax and no depth. No view is baked from below.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// `Counters` in `cull.wgsl`, for shaders that only read it.
struct ReadCounters {
    plants: u32,
    triangles: u32,
    pending: u32,
    sorted: u32,
    // Per view, the first impostor in the sorted list and how many there are.
    impostors: array<vec2u, VIEWS>,
}

override AZIMUTHS = 4u;

@group(1) @binding(1) var<storage> drawn: array<Drawn>;
@group(1) @binding(2) var<storage> counters: ReadCounters;
// Colour and coverage.
@group(2) @binding(0) var impostor_colours: texture_2d_array<f32>;
// The normal's X and Y in the baked view, the share of the sky that is seen, and leafiness.
@group(2) @binding(1) var impostor_normals: texture_2d_array<f32>;

struct Card {
    @builtin(position) clip: vec4f,
    // The place in a cell, and the share of the sky that the neighbours leave; then the share of the baked leaves that
    // have fallen at its altitude.
    @location(0) uv_light: vec4f,
    // The column and row of the view (a fraction mixes in the next), the layer, and the fade.
    @location(1) @interpolate(flat) cell: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) tone_translucency: vec4f,
    // The way to the eye, and the gene for flower colour of a low plant in bloom.
    @location(4) @interpolate(flat) toward_gene: vec4f,
}

// Mostly whole numbers, with a short ramp from each to the next.
fn soft_round(x: f32) -> f32 {
    const STEEPNESS = 6.0;
    return floor(x) + saturate((fract(x) - 0.5) * STEEPNESS + 0.5);
}

fn right_of(toward: vec3f) -> vec3f {
    // Gives an answer for straight up and down.
    const NUDGE = 1e-6;
    return normalize(vec3(toward.z + NUDGE, 0.0, -toward.x));
}

// Slides a corner toward the eye, so that the ground does not cut the card; farther when it is seen from above.
fn slid_toward_eye(at: vec3f, toward: vec3f, half_width: f32, height: f32) -> vec3f {
    const LEVEL_HALF_WIDTHS = 0.3;
    const STEEP_EXTRA_HALF_WIDTHS = 0.7;
    const STEEP_PER_SINE = 2.0;
    const OVERHEAD_HEIGHTS = 0.12;
    const LEAST_DISTANCE_SHARE = 0.5;

    let half_widths = LEVEL_HALF_WIDTHS + STEEP_EXTRA_HALF_WIDTHS * saturate(toward.y * STEEP_PER_SINE);
    let slide_m = half_width * half_widths + toward.y * height * OVERHEAD_HEIGHTS;
    return at * max(1.0 - slide_m / length(at), LEAST_DISTANCE_SHARE);
}

// The share of the sky that the neighbours leave, at `down` (0 to 1) from the top of the card.
fn card_light(shape_light: u32, down: f32, toward: vec3f) -> f32 {
    // The weight of the light at the plant's top, against that at its foot.
    const AT_TOP = 1.15;
    const LOSS_TO_BOTTOM = 1.4;
    // From above, all that shows of a crown is its top.
    const FROM_OVERHEAD = 0.9;

    let top_weight = max(AT_TOP - down * LOSS_TO_BOTTOM, toward.y * FROM_OVERHEAD);
    return mix(foot_light(shape_light), top_light(shape_light), top_weight);
}

// Soil and age colour a whole stand alike, which tells only from afar.
fn stand_tone(at: vec3f) -> vec3f {
    const STANDS_M = 2048.0;
    const TONES = mat2x3(vec3(0.66, 0.78, 0.92), vec3(1.3, 1.18, 0.95));
    const PALE_STANDS = vec2(0.36, 0.64);
    const TELLING_M = vec2(100.0, 260.0);

    let stands = noise_at((at.xz + frame.camera_wrapped) / STANDS_M).g;
    let tells = ramp_over(TELLING_M, length(at)) * f32(frame.specimen_m == 0.0);
    return mix(vec3(1.0), mix(TONES[0], TONES[1], ramp_over(PALE_STANDS, stands)), tells);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) batch: u32) -> Card {
    const QUAD_CORNERS = 4u;
    // In a shadow map the card is pushed back, so that it does not shade its own plant.
    const SHADOW_PUSH_HALF_WIDTHS = 0.7;
    const MIDDLE_LEAF_ROLL = 0.5;
    // For a plant of 1 m. A gust also turns up the pale sides of its leaves.
    const SWAY_M = 0.1;
    const PALING_BY_FORCE = 0.3;
    const USUAL_FORCE = 0.4;
    const TALLEST_WITH_FLOWER_GENE_M = 2.5;

    var out: Card;
    let first_and_count = counters.impostors[view.index];
    let index = batch * IMPOSTORS_PER_INSTANCE + corner / QUAD_CORNERS;
    if index >= first_and_count.y {
        out.clip = CLIPPED_PLANT_VERTEX;
        return out;
    }
    let plant = drawn[first_and_count.x + index];
    let shape = shape_index(plant.shape_light);
    let height = shapes[shape].height * plant.scale;
    let toward = select(view.toward, unit(-plant.at - vec3(0.0, height * 0.5, 0.0)), view.index == MAIN_VIEW);
    let right = right_of(toward);
    let look = unpack4x8unorm(plant.look);
    let turns = look.x * (255.0 / PLANT_TURN_STEPS);
    let plant_roll = look.y;
    let turn_genes = unpack4x8snorm(plant.turn_genes);
    let leaf_gene_or_reading = turn_genes.z;
    let flower_gene = turn_genes.w;

    // From right overhead, rounding can leave the height of a unit vector above 1.
    let row = clamp(asin(saturate(toward.y)) / ELEVATION_STEP, 0.0, f32(ELEVATIONS - 1u));
    let column = fract(bearing(toward) - turns) * f32(AZIMUTHS);
    let extent = mix(shapes[shape].extents[u32(row)], shapes[shape].extents[u32(ceil(row))], fract(row)) * plant.scale;
    let half_width = extent.x;
    let bottom = extent.y;
    let top = extent.z;

    // The card stands through the crown's middle.
    let uv = vec2(f32(corner & 1u), f32((corner >> 1u) & 1u));
    let sideways = right * (uv.x * 2.0 - 1.0) * half_width * length(turn_genes.xy) * MAX_CROWN_WIDTH;
    let upward = cross(toward, right) * mix(top, bottom, uv.y);
    let to_middle = toward * toward.y * height * 0.5;
    let force = gust(plant.at.xz) * shapes[shape].sway;
    let swayed_m = force * SWAY_M * sqrt(max(height, 0.0)) * min(height, 1.0);
    let lean = lean_of(plant) * height * PI / 2.0 + frame.downwind * swayed_m;
    let leant = vec3(lean.x, 0.0, lean.y) * mix(1.0 - uv.y, 0.6, saturate(toward.y));
    var at = plant.at + sideways + upward + to_middle + leant;
    if view.index == MAIN_VIEW {
        at = slid_toward_eye(at, toward, half_width, height);
    } else {
        at -= toward * half_width * SHADOW_PUSH_HALF_WIDTHS;
    }

    out.clip = view.clip_from_world * vec4(at, 1.0);
    let leaves = by_altitude(shapes[shape].leaves_by_altitude, plant.at);
    let fallen = saturate(1.0 - (leaves + TINY) / (shapes[shape].baked_leaves + TINY));
    out.uv_light = vec4(uv, stand_sky(card_light(plant.shape_light, uv.y, toward), at), fallen);
    out.cell = vec4(soft_round(column), soft_round(row), f32(shapes[shape].impostor), plant.fade);
    let fresh = by_altitude(shapes[shape].fresh_by_altitude, plant.at);
    let turned = by_altitude(shapes[shape].autumn_by_altitude, plant.at);
    out.tint = leaf_tint_in(vec2(fresh, turned), shape, plant_roll, MIDDLE_LEAF_ROLL);
    let translucency = max(shapes[shape].translucency, MIN_LEAF_TRANSLUCENCY);
    let paling = 1.0 + PALING_BY_FORCE * (min(force, 1.0) - USUAL_FORCE * frame.wind);
    let tone = paling * stand_tone(plant.at);
    out.tone_translucency = vec4(plant_tone(plant_roll, leaf_gene_or_reading) * tone, translucency);
    let is_low_and_in_bloom = shapes[shape].height < TALLEST_WITH_FLOWER_GENE_M && shapes[shape].season.y > 0.0;
    out.toward_gene = vec4(toward, flower_gene * f32(is_low_and_in_bloom));
    if left_by_fire(flower_gene) < 1.0 {
        out.toward_gene.w = BURNT_GENE;
    }
    if frame.lens > 0.0 {
        out.tint = LENS_BLEACH;
        out.tone_translucency = vec4(lens_colour(leaf_gene_or_reading), LENS_TRANSLUCENCY);
    }
    return out;
}

// How much of a crown's cover is left when its leaves have fallen.
const TWIG_SHARE = 0.4;

// Lower than any gene, so that it stays so when it is interpolated.
const BURNT_GENE = -2.0;

// Where to read the atlas of views, with derivatives that do not jump from one view to the next.
struct AtlasPoint {
    uv: vec2f,
    layer: u32,
    dx: vec2f,
    dy: vec2f,
}

// `noise` picks between neighbouring views.
fn atlas_point(in: Card, noise: f32) -> AtlasPoint {
    const JUST_UNDER_ONE = 0.999;
    // Below 1, for a sharper mip.
    const DERIVATIVE_SCALE = 0.8;

    let cells = vec2(f32(AZIMUTHS), f32(ELEVATIONS));
    let cell = floor(in.cell.xy + noise * JUST_UNDER_ONE);
    let cell_corner = vec2(fract(cell.x / cells.x), cell.y / cells.y);
    let uv = in.uv_light.xy / cells;
    return AtlasPoint(uv + cell_corner, u32(in.cell.z), dpdx(uv) * DERIVATIVE_SCALE, dpdy(uv) * DERIVATIVE_SCALE);
}

// From the X and Y that were baked, each from 0 to 1.
fn card_normal(baked: vec2f, right: vec3f, up: vec3f, toward: vec3f) -> vec3f {
    const TOWARD_WEIGHT = 0.75;
    let tilt = baked * 2.0 - 1.0;
    return right * tilt.x + up * tilt.y + toward * (TOWARD_WEIGHT * sqrt(saturate(1.0 - dot(tilt, tilt))));
}

fn card_albedo(in: Card, colour: vec3f, leafiness: f32) -> vec3f {
    // What is neither leaf nor green is petal.
    let not_green = step(colour.g, max(colour.r, colour.b));
    let as_petal = tinted(colour, petal_tint(in.toward_gene.w * not_green));
    let as_leaf = tinted(colour, in.tint) * in.tone_translucency.rgb;
    let unburnt = select(1.0, left_by_fire(-1.0), in.toward_gene.w < -1.0);
    return mix(as_petal, as_leaf, max(leafiness, frame.lens)) * unburnt;
}

// What the albedo is multiplied by. No shadow map holds the shade within a flat card, so the inside of the crown and
// its far side from the sun are darkened here.
fn self_shadow(uv: vec2f, sky: f32, normal: vec3f, right: vec3f, up: vec3f, toward: vec3f) -> f32 {
    // The crown is taken for a dome that bulges out of the card.
    const DOME_UPWARD = 0.6;
    const DOME_BULGE = 0.5;
    const DOME_WEIGHT = 0.3;
    const NORMAL_WEIGHT = 0.15;
    const SHADED_TO_SUNLIT = vec2(0.2, 1.15);
    const DEEPEST_SHADE = 0.36;

    let outward = right * (uv.x * 2.0 - 1.0) + up * (1.0 - uv.y * 2.0) * DOME_UPWARD + toward * DOME_BULGE;
    let exposure = sky + DOME_WEIGHT * dot(outward, frame.light) + NORMAL_WEIGHT * dot(normal, frame.light);
    return mix(DEEPEST_SHADE, 1.0, ramp_over(SHADED_TO_SUNLIT, exposure));
}

@fragment
fn fragment(in: Card) -> Surface {
    // One dither serves the fade, the choice of view and the alpha test.
    const VIEW_REROLL = 7.0;
    const CUTOFF_REROLL = 3.0;
    // A dithered threshold keeps thin crowns and bare twigs as dense in every mip.
    const LEAST_CUTOFF = 0.012;
    const CUTOFF_SPREAD = 0.96;
    const LEAST_STAND_LIGHT = 0.3;
    const LEAF_REROLL = 13.0;
    const TWIGS = vec3(0.11, 0.085, 0.065);

    let noise = dither(in.clip.xy);
    let at = atlas_point(in, fract(noise * VIEW_REROLL));
    let texel = textureSampleGrad(impostor_colours, clamped, at.uv, at.layer, at.dx, at.dy);
    let coverage = texel.a;
    let fade = in.cell.w;
    if coverage < LEAST_CUTOFF + CUTOFF_SPREAD * fract(noise * CUTOFF_REROLL) || faded_out(fade, noise) {
        discard;
    }
    let baked = textureSampleGrad(impostor_normals, clamped, at.uv, at.layer, at.dx, at.dy) / coverage;
    let own_sky = baked.b;
    // Where the leaves have fallen, there are twigs or nothing.
    let leaf_roll = fract(noise * LEAF_REROLL);
    let has_fallen = leaf_roll < in.uv_light.w * baked.a;
    if has_fallen && leaf_roll > in.uv_light.w * baked.a * TWIG_SHARE {
        discard;
    }
    let leafiness = select(baked.a, 0.0, has_fallen);
    let toward = in.toward_gene.xyz;
    let right = right_of(toward);
    let up = cross(toward, right);
    let normal = card_normal(baked.xy, right, up, toward);
    let albedo = card_albedo(in, select(texel.rgb / coverage, TWIGS, has_fallen), leafiness);
    let shadow = self_shadow(in.uv_light.xy, own_sky, normal, right, up, toward);
    let sky = own_sky * clamp(in.uv_light.z, LEAST_STAND_LIGHT, 1.0);
    return surface(albedo * shadow, sky, normal, in.tone_translucency.a * leafiness);
}

@fragment
fn shadow_fragment(in: Card) {
    const NEAREST_VIEW = 0.5;
    const LEAST_CUTOFF = 0.15;
    const CUTOFF_SPREAD = 0.7;

    let at = atlas_point(in, NEAREST_VIEW);
    let cutoff = LEAST_CUTOFF + CUTOFF_SPREAD * still_dither(in.clip.xy);
    let left = mix(1.0, TWIG_SHARE, in.uv_light.w);
    if textureSampleGrad(impostor_colours, clamped, at.uv, at.layer, at.dx, at.dy).a * left < cutoff {
        discard;
    }
}

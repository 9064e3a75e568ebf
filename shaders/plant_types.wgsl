// What culling, meshes and impostors know of a plant: its records, and how the season and its genes colour it.
// Levels of detail change by a dithered cross-fade, which temporal anti-aliasing smooths.
//
// Source: our own.
// Cost: a few terms of arithmetic per vertex or pixel; `sunfleck` reads one texel.
// Gaps: a tint keeps only the brightness of a texel, so a variegated leaf turns one colour in autumn.

const NONE = 0xffffffffu;
// Mesh levels of detail. The impostor comes after the last.
const LEVELS = 3u;
const MODELS = 512u;
// The main view, then the shadow cascades from the nearest.
const VIEWS = 5u;
const MAIN_VIEW = 0u;
// Impostors are baked from this many heights, from level to nearly overhead, and this many radians apart.
const ELEVATIONS = 3u;
const ELEVATION_STEP = 0.62;
const IMPOSTORS_PER_INSTANCE = 256u;
// A plant's turn is a byte, which counts these parts of a circle.
const PLANT_TURN_STEPS = 256.0;
// Above any width that the crown gene gives, so that a width over this packs into a signed byte.
const MAX_CROWN_WIDTH = 1.3;
// What the gene for leaf colour adds to each channel: it runs from blue-green through the species' own colour to gold.
const LEAF_GENE_SHIFT = vec3(0.7, 0.2, -0.6);
// Above 0, so that even an opaque leaf is lit as foliage.
const MIN_LEAF_TRANSLUCENCY = 0.02;
// A vertex that is put here is clipped away.
const CLIPPED_PLANT_VERTEX = vec4(2.0, 2.0, 2.0, 1.0);

// The lens's scale: indigo, rose and yellow, growing lighter all the way. The legend has the same stops.
const LENS_LOW_COLOUR = vec3(0.02, 0.012, 0.25);
const LENS_MIDDLE_COLOUR = vec3(0.5, 0.06, 0.17);
const LENS_HIGH_COLOUR = vec3(0.9, 0.8, 0.07);
// A tint that takes any colour to white, for the lens to colour.
const LENS_BLEACH = vec4(1e3, 1e3, 1e3, 0.94);
const LENS_TRANSLUCENCY = 0.13;

struct Plant {
    x: i32,
    z: i32,
    y: f32,
    // At the start of its year and at the end, in 8,192ths.
    scales: u32,
    // The shape in the low half; then the light at its foot and at its top.
    shape_light: u32,
    // Turn, roll, and the slope along X and Z.
    look: u32,
    // The part of the year in which it is there, that year, and the storey whose reach it has.
    time: u32,
    // Crown width, leaf colour, flower colour, and its reading through the lens.
    genes: u32,
}

struct Shape {
    // The model of each variant, or NONE.
    models: vec4u,
    // Per elevation, the impostor's half width, bottom and top.
    extents: array<vec4f, ELEVATIONS>,
    // Leaf colours over the summer colour's brightness, each with how far the leaves have it.
    spring: vec4f,
    autumn: vec4f,
    // The colour of young wood, and the mean brightness of the bark.
    young: vec4f,
    // The shares of leaves, flowers and fruit that are out, and the plant's stature.
    season: vec4f,
    height: f32,
    radius: f32,
    sway: f32,
    translucency: f32,
    skin: u32,
    impostor: u32,
    spare: u32,
    // 1 for a log, which looks too different from each side for an impostor.
    lies: u32,
}

// A plant that has passed culling.
struct Drawn {
    at: vec3f,
    scale: f32,
    shape_light: u32,
    look: u32,
    // The cosine and sine of its turn, times its width over MAX_CROWN_WIDTH; then its genes for leaf and flower colour.
    // Through the lens, its reading stands in for the first gene.
    turn_genes: u32,
    // Between two levels, both are drawn: the finer keeps the pixels whose dither is below `fade`,
    // and the coarser, which gets `fade - 1`, keeps the rest.
    fade: f32,
}

// `Counters` in `cull.wgsl`, for shaders that only read it.
struct Tally {
    pending: u32,
    sorted: u32,
    plants: u32,
    triangles: u32,
    // Per view, the first impostor in the sorted list and how many there are.
    impostors: array<vec2u, VIEWS>,
}

@group(0) @binding(10) var<storage> shapes: array<Shape>;

fn shape_index(shape_light: u32) -> u32 {
    return shape_light & 0xffffu;
}

// The share of the sky that the plant's neighbours leave at its foot.
fn foot_light(shape_light: u32) -> f32 {
    return unpack4x8unorm(shape_light).z;
}

// The same at its top.
fn top_light(shape_light: u32) -> f32 {
    return unpack4x8unorm(shape_light).w;
}

// The same at a share of its height.
fn stand_light(shape_light: u32, height_share: f32) -> f32 {
    const FOOT_TO_TOP = vec2(0.3, 0.95);
    return mix(foot_light(shape_light), top_light(shape_light), ramp(FOOT_TO_TOP.x, FOOT_TO_TOP.y, height_share));
}

// Whether the cross-fade gives this pixel to the plant's other level. See `Drawn.fade`.
fn faded_out(fade: f32, noise: f32) -> bool {
    return select((noise < fade + 1.0), (noise >= fade), fade >= 0.0);
}

// A stand has more gaps than its cards show. Above 0, a ray of light through `at` is in one of a
// pattern of them that neighbouring crowns share, and leaves cast no shadow there.
fn sunfleck(plant: Drawn, at: vec3f) -> f32 {
    const PATTERN_M = 32.0;
    const MIN_LIGHT_SINE = 0.2;
    // Noise above this is a gap in a closed stand. As the light at its foot rises, a plant loses its gaps.
    const GAP_THRESHOLD = 0.55;
    const OPEN_GROWN_LIGHT = vec2(0.45, 0.9);

    let to_ground = view.toward.xz * (at.y - plant.at.y) / max(view.toward.y, MIN_LIGHT_SINE);
    let landing = at.xz + frame.camera_wrapped - to_ground;
    let open_grown = ramp(OPEN_GROWN_LIGHT.x, OPEN_GROWN_LIGHT.y, foot_light(plant.shape_light));
    return noise_at(landing / PATTERN_M).g - mix(GAP_THRESHOLD, 1.0, open_grown);
}

// How far a leaf has turned when its species has come `progress` of the way. The rolls run from 0 to 1.
fn autumn_share(progress: f32, plant_roll: f32, leaf_roll: f32) -> f32 {
    const PACE = 1.9;
    const PLANT_LAG = 0.45;
    const LEAF_LAG = 0.3;
    // A few trees lag far behind, and catch up at the very end.
    const STRAGGLER_LAG = 0.85;
    const STRAGGLER_RARITY = 4.0;
    const CATCH_UP_FROM = 0.9;

    let straggling = STRAGGLER_LAG * pow(plant_roll, STRAGGLER_RARITY) * ramp(1.0, CATCH_UP_FROM, progress);
    return saturate(progress * PACE - PLANT_LAG * plant_roll - straggling - LEAF_LAG * leaf_roll);
}

// Each plant turns its own way, from deeper than the species' colour to gold.
fn autumn_colour(species: vec3f, plant_roll: f32, leaf_roll: f32) -> vec3f {
    const HUE_REROLL = 7.0;
    const LEAF_HUE_SPREAD = 0.25;
    const LEAST_GREEN = 0.8;
    const GREEN_SPREAD = 0.4;
    const GOLD_GREEN_PER_RED = 0.62;
    const GOLDEN_HUES = vec2(0.45, 1.05);

    let hue = fract(plant_roll * HUE_REROLL) + LEAF_HUE_SPREAD * (leaf_roll - 0.5);
    let shifted = species * vec3(1.0, LEAST_GREEN + GREEN_SPREAD * hue, 1.0);
    let gold = vec3(species.r, max(species.g, species.r * GOLD_GREEN_PER_RED), species.b);
    return mix(shifted, gold, ramp(GOLDEN_HUES.x, GOLDEN_HUES.y, hue));
}

// How the season and the plant's own roll colour its leaves: a colour, and how far they take it.
fn leaf_tint(shape: u32, plant_roll: f32, leaf_roll: f32) -> vec4f {
    let spring = shapes[shape].spring;
    let autumn = shapes[shape].autumn;
    let colour = autumn_colour(autumn.rgb, plant_roll, leaf_roll);
    return select(spring, vec4(colour, autumn_share(autumn.a, plant_roll, leaf_roll)), autumn.a > 0.0);
}

// What a plant's leaves are multiplied by in every season, from its roll and its gene for leaf colour.
fn plant_tone(roll: f32, gene: f32) -> vec3f {
    const DARKEST = 0.85;
    const BRIGHTNESS_SPREAD = 0.3;
    const BRIGHTNESS_REROLL = 13.0;
    return (DARKEST + BRIGHTNESS_SPREAD * fract(roll * BRIGHTNESS_REROLL)) * (1.0 + LEAF_GENE_SHIFT * gene);
}

// Moves a colour `tint.a` of the way to its own brightness times `tint.rgb`.
fn tinted(colour: vec3f, tint: vec4f) -> vec3f {
    const MAX_ALBEDO = 0.9;
    return saturate(mix(colour, min(dot(colour, LUMA) * tint.rgb, vec3(MAX_ALBEDO)), tint.a));
}

// The gene for flower colour runs from deep through the species' own to white.
fn petal_tint(gene: f32) -> vec4f {
    const WHITE_GAIN = 5.5;
    const PALE_GENES = vec2(0.15, 0.9);
    // A negative share moves the colour away from white.
    const DEEPEST_SHARE = -0.5;

    let pale = ramp(PALE_GENES.x, PALE_GENES.y, gene);
    return vec4(vec3(WHITE_GAIN), select(DEEPEST_SHARE * gene * gene, pale * pale, gene > 0.0));
}

// A reading from 0 to 1 on the lens's scale. A plant with none is grey.
fn lens_colour(reading: f32) -> vec3f {
    const NO_READING = vec3(0.16);
    let lower_half = mix(LENS_LOW_COLOUR, LENS_MIDDLE_COLOUR, saturate(reading * 2.0));
    return select(mix(lower_half, LENS_HIGH_COLOUR, saturate(reading * 2.0 - 1.0)), NO_READING, reading <= 0.0);
}

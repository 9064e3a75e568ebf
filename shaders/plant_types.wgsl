// What culling, meshes and impostors know of a plant.

const NONE = 0xffffffffu;
const LEVELS = 3u;
const MODELS = 512u;
const VIEWS = 5u;
// Impostors are baked from this many heights, from level to nearly overhead.
const ELEVATIONS = 3u;
const ELEVATION_STEP = 0.62;
const IMPOSTORS_PER_INSTANCE = 256u;
const WIDEST = 1.3;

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
    // The cosine and sine of its turn, times its width over WIDEST; then its genes for leaf and flower colour.
    // Through the lens, its reading stands in for the first gene.
    turn_genes: u32,
    // Between two levels, both are drawn: the finer keeps the pixels whose dither is below `fade`,
    // and the coarser, which gets `fade - 1`, keeps the rest.
    fade: f32,
}

struct Tally {
    pending: u32,
    sorted: u32,
    plants: u32,
    triangles: u32,
    // Per view, the first impostor in the sorted list and how many there are.
    impostors: array<vec2u, VIEWS>,
}

@group(0) @binding(10) var<storage> shapes: array<Shape>;

fn faded_out(fade: f32, noise: f32) -> bool {
    return select((noise < fade + 1.0), (noise >= fade), fade >= 0.0);
}

// A stand has more gaps than its cards show. Above 0, a ray of light through `at` is in one of a
// pattern of them that neighbouring crowns share, and leaves cast no shadow there.
fn fleck(plant: Drawn, at: vec3f) -> f32 {
    let landing = at.xz + frame.camera_wrapped - view.toward.xz * (at.y - plant.at.y) / max(view.toward.y, 0.2);
    return noise_at(landing / 32.0).g - mix(0.55, 1.0, ramp(0.45, 0.9, unpack4x8unorm(plant.shape_light).z));
}

// How the season and the plant's own lot colour its leaves: a colour, and how far they take it.
fn leaf_tint(shape: u32, plant_roll: f32, leaf_roll: f32) -> vec4f {
    let spring = shapes[shape].spring;
    let autumn = shapes[shape].autumn;
    // Some trees lag far behind, and each turns its own way, from deeper than the species' colour to gold.
    let turned = saturate(autumn.a * 1.9 - 0.45 * plant_roll - 0.85 * pow(plant_roll, 4.0) * ramp(1.0, 0.9, autumn.a) - 0.3 * leaf_roll);
    let hue = fract(plant_roll * 7.0) + 0.25 * (leaf_roll - 0.5);
    let gold = vec3(autumn.r, max(autumn.g, autumn.r * 0.62), autumn.b);
    let own = mix(autumn.rgb * vec3(1.0, 0.8 + 0.4 * hue, 1.0), gold, ramp(0.45, 1.05, hue));
    return select(spring, vec4(own, turned), autumn.a > 0.0);
}

// The gene runs from blue-green through the species' own colour to gold.
fn plant_tone(roll: f32, gene: f32) -> vec3f {
    return (0.85 + 0.3 * fract(roll * 13.0)) * (1.0 + vec3(0.7, 0.2, -0.6) * gene);
}

fn tinted(colour: vec3f, tint: vec4f) -> vec3f {
    return saturate(mix(colour, min(dot(colour, LUMA) * tint.rgb, vec3(0.9)), tint.a));
}

// The gene for flower colour runs from deep through the species' own to white.
fn petal_tint(gene: f32) -> vec4f {
    let pale = ramp(0.15, 0.9, gene);
    return vec4(vec3(5.5), select(-0.5 * gene * gene, pale * pale, gene > 0.0));
}

// From indigo through rose to yellow, growing lighter all the way, or grey below 0. The legend has the same stops.
fn lens_colour(reading: f32) -> vec3f {
    let low = mix(vec3(0.02, 0.012, 0.25), vec3(0.5, 0.06, 0.17), saturate(reading * 2.0));
    return select(mix(low, vec3(0.9, 0.8, 0.07), saturate(reading * 2.0 - 1.0)), vec3(0.16), reading <= 0.0);
}

// A tint that takes any colour to white, for the lens to colour.
const BLEACH = vec4(1e3, 1e3, 1e3, 0.94);

// The share of the sky that the plant's neighbours leave it, at `up` (0 to 1) of its height.
fn stand_light(shape_light: u32, up: f32) -> f32 {
    let light = unpack4x8unorm(shape_light).zw;
    return mix(light.x, light.y, ramp(0.3, 0.95, up));
}

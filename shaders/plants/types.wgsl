// What culling, meshes and impostors know of a plant.
// Levels of detail change by a dithered cross-fade, which temporal anti-aliasing smooths.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// The shadow cascades follow it, from the nearest.
const MAIN_VIEW = 0u;
// Above any width that the crown gene gives, so that a width over this packs into a signed byte.
const MAX_CROWN_WIDTH = 1.3;
// A vertex that is put here is clipped away.
const CLIPPED_PLANT_VERTEX = vec4(2.0, 2.0, 2.0, 1.0);

// Set for a tree or a shrub that stands, above the number of its shape.
const STANDS_BIT = 0x8000u;

struct Plant {
    x: i32,
    z: i32,
    y: f32,
    // At the start of its year and at the end, in 8,192ths.
    scales: u32,
    // The shape in the low half; then the light at its foot and at its top.
    shape_light: u32,
    // Turn, roll, and along X and Z the slope that it lies on, or its lean if it stands.
    look: u32,
    // The part of the year in which it is there, that year, and the storey whose reach it has, with whether it stands.
    time: u32,
    // Crown width, leaf colour, flower colour, and its reading through the lens.
    genes: u32,
}

struct Shape {
    // The model of each variant, or NONE.
    models: vec4u,
    // Per elevation, the impostor's half width, bottom and top.
    extents: array<vec4f, ELEVATIONS>,
    // Leaf colours over the brightness that they are painted in, each with how far the leaves have it.
    // They have the first wholly if they are painted in another, and otherwise not at all.
    summer: vec4f,
    spring: vec4f,
    autumn: vec4f,
    // The colour of young wood, and the mean brightness of the bark.
    young: vec4f,
    // The shares of leaves, flowers and fruit that are out, and the plant's stature.
    season: vec4f,
    // The first of those, and how far the leaves have their spring and autumn colours, for `by_altitude`. The figures
    // above are for the ground under the camera, which will do for a mesh.
    leaves_by_altitude: vec4f,
    fresh_by_altitude: vec4f,
    autumn_by_altitude: vec4f,
    // How far from the eye each variant has its nearest level; 0 while that is not there.
    near_m: vec4f,
    height: f32,
    radius: f32,
    sway: f32,
    translucency: f32,
    skin: u32,
    impostor: u32,
    // How much paler the backs of its leaves are.
    underside: f32,
    // 1 for a log or a guest, which looks too different from each side for an impostor.
    is_mesh_only: u32,
    is_log: u32,
    // From 0 to 1: how much of its shaded foliage a tree has given up, in a closed stand.
    shed: f32,
    // The share of its leaves that its impostor has.
    baked_leaves: f32,
    spare: u32,
}

// A plant that has passed culling.
struct Drawn {
    at: vec3f,
    scale: f32,
    // With `STANDS_BIT`.
    shape_light: u32,
    look: u32,
    // The cosine and sine of its turn, times its width over MAX_CROWN_WIDTH; then its genes for leaf and flower colour.
    // Through the lens, its reading stands in for the first gene.
    turn_genes: u32,
    // Between two levels, both are drawn: the finer keeps the pixels whose dither is below `fade`,
    // and the coarser, which gets `fade - 1`, keeps the rest.
    fade: f32,
}

// An impostor that has passed culling. All that its corners and its pixels share is worked out once, in `cards.wgsl`.
// A pixel reads it from here, since a GPU is slow to hand many numbers from a vertex to a pixel.
// Each `u32` is two half floats.
struct Card {
    // The middle of its top edge, and along X and Z the way from there to a corner.
    top: vec3f,
    half_width: u32,
    // From there to the middle of its bottom edge.
    down: vec3f,
    // The column and the row of its view, where a fraction mixes in the next; the layer and the mip; the fade, and the
    // share of the baked leaves that have fallen; the share of the sky that the neighbours leave at its top and foot.
    lookup: vec4u,
    // Its leaves' tint; their tone and translucency.
    colours: vec4u,
    // Its right along X and Z; the sine and cosine of the way to the eye; how its exposure to the sun grows across it
    // and down it; that at its first corner, and the gene for flower colour of a low plant in bloom.
    facing: vec4u,
}

// In place of that gene, and lower than any.
const BURNT_GENE = -2.0;

@group(1) @binding(0) var<storage> shapes: array<Shape>;

fn variant_of(look: u32) -> u32 {
    return (look >> 8u) & (PLANT_VARIANTS - 1u);
}

fn shape_index(shape_light: u32) -> u32 {
    return shape_light & (STANDS_BIT - 1u);
}

// The way in which a plant leans, in right angles.
fn lean_of(plant: Drawn) -> vec2f {
    return unpack4x8snorm(plant.look).zw * f32((plant.shape_light & STANDS_BIT) != 0u);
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
fn stand_light(plant: Drawn, height_share: f32) -> f32 {
    const FOOT_TO_TOP = vec2(0.3, 0.95);
    let light = mix(foot_light(plant.shape_light), top_light(plant.shape_light), ramp_over(FOOT_TO_TOP, height_share));
    let height = shapes[shape_index(plant.shape_light)].height * plant.scale;
    return stand_sky(light, plant.at + vec3(0.0, height_share * height, 0.0));
}

// Whether the cross-fade gives this pixel to the plant's other level. See `Drawn.fade`.
fn faded_out(fade: f32, noise: f32) -> bool {
    return select((noise < fade + 1.0), (noise >= fade), fade >= 0.0);
}

// As `dither`, but the same in every frame, so that shadows do not crawl.
fn still_dither(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// Level, and square to a way.
fn right_of(toward: vec3f) -> vec3f {
    // Gives an answer for straight up and down.
    const NUDGE = 1e-6;
    return normalize(vec3(toward.z + NUDGE, 0.0, -toward.x));
}

fn halves_of(numbers: vec4f) -> vec2u {
    return vec2(pack2x16float(numbers.xy), pack2x16float(numbers.zw));
}

fn from_halves(halves: vec2u) -> vec4f {
    return vec4(unpack2x16float(halves.x), unpack2x16float(halves.y));
}

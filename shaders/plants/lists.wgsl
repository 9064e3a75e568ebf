// What choosing plants for a view hands on to sorting them. `cull.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/plants/shaders.rs`.

const FRUSTUM_SIDES = 4u;

struct Culling {
    sides: array<vec4f, FRUSTUM_SIDES>,
    // Where each mesh level ends for a plant of 25 m.
    level_ends_m: vec3f,
    // The level that all plants take, or NONE.
    forced: u32,
    // In pixels: of the view's target, and of one view of an impostor.
    size: vec2f,
    impostor_px: f32,
    impostor_azimuths: f32,
    // One bit for each model, set while its twigs show.
    bare: array<vec4u, MODELS / 128u>,
}

// A plant that is chosen, and waits to be sorted.
struct Pending {
    plant: u32,
    bin: u32,
    // Within its bin.
    place: u32,
    fade: f32,
}

struct Counters {
    // Of the main view, over the whole frame. The profiler reads these three.
    plants: atomic<u32>,
    triangles: atomic<u32>,
    in_view: atomic<u32>,
    // The rest are cleared for each list.
    pending: atomic<u32>,
    meshes: atomic<u32>,
    bins: array<atomic<u32>, BINS>,
    // The first place of each bin, in the list of meshes or in that of cards.
    firsts: array<u32, BINS>,
    // For each level, how many models have plants in it, and which; and how near each bin's nearest plant is.
    models_used: array<atomic<u32>, LEVELS>,
    used: array<u32, MESH_BINS>,
    nearness: array<atomic<u32>, MESH_BINS>,
}

@group(1) @binding(1) var<uniform> culling: Culling;
@group(1) @binding(2) var<storage> plants: array<Plant>;
@group(1) @binding(3) var<storage, read_write> pending: array<Pending>;
@group(1) @binding(4) var<storage, read_write> counters: Counters;

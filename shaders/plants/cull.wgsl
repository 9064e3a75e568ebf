// GPU-driven frustum culling and level-of-detail selection, with a counting sort into indirect draws. In three passes:
// `select_plants`: one invocation culls one plant against every view and picks its level.
// `allot`: one invocation gives one bin its part of the sorted list, and writes its draws.
// `scatter`: one invocation moves a few chosen plants to their places in that list.
//
// Source: our own arrangement of the usual technique.
// Cost: per resident plant, up to four plane tests for each view; per plant drawn in a view, two or three atomic adds.
// Gaps: no occlusion culling. Meshes are not sorted by depth. Plants beyond the list's capacity are left out.
// Imports and shared constants: `src/render/plants/shaders.rs`.

const IMPOSTOR_LEVEL = LEVELS;
const FRUSTUM_SIDES = 4u;

struct Culling {
    // Per view, its four sides.
    planes: array<vec4f, VIEWS * FRUSTUM_SIDES>,
    // Where each mesh level ends for a plant of 25 m.
    level_ends_m: vec3f,
    plants: u32,
    // One bit per view.
    views: u32,
    // The level that all plants take, or NONE.
    forced: u32,
    capacity: u32,
    spare: u32,
    // One bit for each model, set while its twigs show.
    bare: array<vec4u, MODELS / 128u>,
}

// A plant that is chosen for a view, and waits to be sorted.
struct Pending {
    plant: u32,
    bin: u32,
    // Within its bin.
    place: u32,
    fade: f32,
}

struct Counters {
    // In the main view. The profiler reads these two.
    plants: atomic<u32>,
    triangles: atomic<u32>,
    pending: atomic<u32>,
    sorted: atomic<u32>,
    impostors: array<vec2u, VIEWS>,
}

// The arguments of an indexed indirect draw.
struct Draw {
    indices: u32,
    instances: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

// One level of a model. Its indices are those of its wood, of its winter twigs, and then of its organs.
struct Mesh {
    wood_start: u32,
    twigs_start: u32,
    organs_start: u32,
    end: u32,
    base_vertex: u32,
}

@group(1) @binding(1) var<uniform> culling: Culling;
@group(1) @binding(2) var<storage> plants: array<Plant>;
@group(1) @binding(3) var<storage, read_write> pending: array<Pending>;
@group(1) @binding(4) var<storage, read_write> bins: array<atomic<u32>>;
@group(1) @binding(5) var<storage, read_write> counters: Counters;
@group(1) @binding(6) var<storage, read_write> draws: array<Draw>;
@group(1) @binding(7) var<storage, read_write> sorted: array<Drawn>;
@group(2) @binding(0) var<storage> meshes: array<array<Mesh, LEVELS>>;

// The storey whose reach it has. Anything low enough counts as the ground layer.
fn storey_of(plant: Plant, height: f32) -> u32 {
    const GROUND_LAYER_M = 0.7;
    return max((plant.time >> 24u) & ~PLANT_STANDS, GROUND_STOREY * u32(height < GROUND_LAYER_M));
}

// 1 well within the plant's draw distance, fading to 0 there. Each has its own, so that no storey ends in a ring.
fn reach_fade(storey: u32, middle: vec3f, distance: f32, roll: f32) -> f32 {
    // As shares of the storey's reach.
    const SHORTEST_CANOPY_REACH = 0.9;
    const SHORTEST_LOWER_REACH = 0.55;
    // The fade takes one part in this many of the reach.
    const FADE_STEEPNESS = 12.0;

    let is_canopy = storey == CANOPY_STOREY;
    let reach = frame.reach_m[storey] * mix(select(SHORTEST_LOWER_REACH, SHORTEST_CANOPY_REACH, is_canopy), 1.0, roll);
    return saturate((1.0 - select(distance, length(middle.xz), is_canopy) / reach) * FADE_STEEPNESS);
}

// The distances at which a plant's mesh levels end.
// Small plants keep their meshes to a smaller size on screen, since they are seen so close.
fn level_ends(height: f32, crown_radius: f32, roll: f32) -> vec3f {
    const REFERENCE_HEIGHT_M = 25.0;
    // A spreading plant counts as this many crown radii high.
    const HEIGHT_PER_RADIUS = 1.4;
    const JITTER = vec2(0.9, 1.1);

    let size_factor = sqrt(max(height, crown_radius * HEIGHT_PER_RADIUS) / REFERENCE_HEIGHT_M);
    return culling.level_ends_m * size_factor * mix(JITTER.x, JITTER.y, roll);
}

// Whether a sphere touches a view that is drawn in this frame.
fn is_in_view(view: u32, middle: vec3f, radius: f32) -> bool {
    var inside = ((culling.views >> view) & 1u) == 1u;
    for (var side = 0u; side < FRUSTUM_SIDES && inside; side++) {
        inside = dot(culling.planes[view * FRUSTUM_SIDES + side], vec4(middle, 1.0)) > -radius;
    }
    return inside;
}

// The ground layer casts shadows only close by, and the understorey not far off.
fn is_too_low_for_cascade(view: u32, storey: u32) -> bool {
    const CASCADES_LOST_PER_STOREY = 2u;
    return view > MAIN_VIEW && storey > CANOPY_STOREY && view + storey * CASCADES_LOST_PER_STOREY > VIEWS;
}

// A shadow is a level coarser than its plant, and each cascade allows one level less of detail. Where a mesh or an
// impostor is missing, the other stands in.
fn level_in_view(view: u32, level: u32, model: u32, has_impostor: bool) -> u32 {
    let coarser = min(level + u32(view > MAIN_VIEW), IMPOSTOR_LEVEL);
    let wanted = select(max(coarser, min(view, IMPOSTOR_LEVEL)), level, culling.forced != NONE);
    let available = select(wanted, IMPOSTOR_LEVEL, model == NONE);
    return select(min(available, LEVELS - 1u), available, has_impostor);
}

// Adds a plant to the pending list, and counts it in its bin.
fn enqueue(plant: u32, view: u32, level: u32, model: u32, distance: f32, fade: f32) {
    const RING_BASE_M = 16.0;
    const RINGS_PER_DOUBLING = 2.0;

    let ring = min(u32(log2(max(distance / RING_BASE_M, 1.0)) * RINGS_PER_DOUBLING), RINGS - 1u);
    let bin = view * BINS + select(level * MODELS + model, MESH_BINS + ring, level == IMPOSTOR_LEVEL);
    let index = atomicAdd(&counters.pending, 1u);
    if index < culling.capacity {
        pending[index] = Pending(plant, bin, atomicAdd(&bins[bin], 1u), fade);
    }
}

@compute @workgroup_size(PLANT_GROUP_SIZE)
fn select_plants(@builtin(global_invocation_id) id: vec3u) {
    const BOUNDS_MARGIN = 1.1;
    // The part of a level's range over which it fades into the next.
    const CROSS_FADE_SHARE = 0.1;
    // Shadow maps are not dithered, so a shadow comes and goes in one step.
    const LEAST_PRESENCE_FOR_SHADOW = 0.5;
    // Logs and guests cast shadows only in the two nearest cascades.
    const MESH_ONLY_VIEWS = 3u;

    if id.x >= culling.plants || plants[id.x].scales == 0u {
        return;
    }
    let plant = plants[id.x];
    let shape = shape_index(plant.shape_light);
    let rolls = rolls_of(plant);
    let model = shapes[shape].models[variant_of(plant.look)];
    let has_impostor = shapes[shape].impostor != NONE;
    let height = shapes[shape].height * scale_of(plant);
    let crown_radius = shapes[shape].radius * scale_of(plant);
    let presence = presence_of(plant);
    let lean = lean_of(drawn_of(plant, 1.0));
    let middle = position_of(plant) + vec3(lean.x, 1.0 - length(lean), lean.y) * height * 0.5;
    let bounding_radius = length(vec2(height * 0.5, crown_radius)) * BOUNDS_MARGIN;
    let distance = length(middle);

    let storey = storey_of(plant, height);
    let in_reach = reach_fade(storey, middle, distance, rolls.x);
    let is_buried = is_under_snow(middle, height, rolls.z);
    if in_reach == 0.0 || presence == 0.0 || is_buried || (model == NONE && !has_impostor) {
        return;
    }

    let ends = level_ends(height, crown_radius, rolls.y);
    var level = u32(distance > ends.x) + u32(distance > ends.y) + u32(distance > ends.z);
    var fade = saturate((1.0 - distance / ends[min(level, LEVELS - 1u)]) / CROSS_FADE_SHARE);
    if level == IMPOSTOR_LEVEL {
        fade = in_reach;
    }
    level = select(culling.forced, level, culling.forced == NONE);
    fade = select(1.0, fade, culling.forced == NONE);
    // `&` and not `&&`, which would branch on a uniform.
    if (shapes[shape].is_mesh_only == 1u) & (level == IMPOSTOR_LEVEL) & (culling.forced == NONE) {
        return;
    }

    let views = select(VIEWS, MESH_ONLY_VIEWS, shapes[shape].is_mesh_only == 1u);
    for (var view = 0u; view < views; view++) {
        if !is_in_view(view, middle, bounding_radius) || is_too_low_for_cascade(view, storey) {
            continue;
        }
        let chosen = level_in_view(view, level, model, has_impostor);
        let is_fading = view == MAIN_VIEW && chosen == level && fade < 1.0;
        if view > MAIN_VIEW && abs(presence) < LEAST_PRESENCE_FOR_SHADOW {
            continue;
        }
        let level_fade = select(1.0, fade, is_fading);
        enqueue(id.x, view, chosen, model, distance, select(level_fade, presence, presence < 1.0));
        // The next level takes the pixels that this one leaves.
        if is_fading && presence == 1.0 && level < LEVELS && (level + 1u < LEVELS || has_impostor) {
            enqueue(id.x, view, level + 1u, model, distance, fade - 1.0);
        }
        if view == MAIN_VIEW {
            atomicAdd(&counters.plants, 1u);
        }
    }
}

// Allots one of a view's mesh bins, and returns the triangles in it.
fn allot_meshes(view: u32, mesh_bin: u32) -> u32 {
    let bin = view * BINS + mesh_bin;
    let count = atomicLoad(&bins[bin]);
    var first = 0u;
    if count > 0u {
        first = atomicAdd(&counters.sorted, count);
        atomicStore(&bins[bin], first);
    }
    let model = mesh_bin % MODELS;
    let mesh = meshes[model][mesh_bin / MODELS];
    let is_bare = ((culling.bare[model / 128u][model / 32u % 4u] >> (model % 32u)) & 1u) == 1u;
    let wood = select(mesh.twigs_start, mesh.organs_start, is_bare) - mesh.wood_start;
    let wood_draw = view * DRAWS_PER_VIEW + mesh_bin;
    draws[wood_draw] = Draw(wood, count, mesh.wood_start, mesh.base_vertex, first);
    draws[wood_draw + MESH_BINS] =
        Draw(mesh.end - mesh.organs_start, count, mesh.organs_start, mesh.base_vertex, first);
    return count * ((wood + mesh.end - mesh.organs_start) / 3u);
}

// Allots a view's rings end to end, for one draw, and returns the triangles in them.
fn allot_impostors(view: u32, first_ring: u32) -> u32 {
    const QUAD_INDICES = 6u;
    const QUAD_TRIANGLES = 2u;

    let first_bin = view * BINS + first_ring;
    var count = 0u;
    for (var ring = 0u; ring < RINGS; ring++) {
        count += atomicLoad(&bins[first_bin + ring]);
    }
    var first = atomicAdd(&counters.sorted, count);
    counters.impostors[view] = vec2(first, count);
    for (var ring = 0u; ring < RINGS; ring++) {
        let in_ring = atomicLoad(&bins[first_bin + ring]);
        atomicStore(&bins[first_bin + ring], first);
        first += in_ring;
    }
    let instances = (count + IMPOSTORS_PER_INSTANCE - 1u) / IMPOSTORS_PER_INSTANCE;
    draws[view * DRAWS_PER_VIEW + 2u * MESH_BINS] = Draw(QUAD_INDICES * IMPOSTORS_PER_INSTANCE, instances, 0u, 0u, 0u);
    return QUAD_TRIANGLES * count;
}

// From here on, a bin holds its first place in the sorted list instead of its count.
@compute @workgroup_size(BIN_GROUP_SIZE)
fn allot(@builtin(global_invocation_id) id: vec3u) {
    let view = id.y;
    var triangles = 0u;
    if id.x < MESH_BINS {
        triangles = allot_meshes(view, id.x);
    } else if id.x == MESH_BINS {
        triangles = allot_impostors(view, id.x);
    }
    if view == MAIN_VIEW && triangles > 0u {
        atomicAdd(&counters.triangles, triangles);
    }
}

@compute @workgroup_size(PLANT_GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = min(atomicLoad(&counters.pending), culling.capacity);
    for (var index = id.x; index < count; index += groups.x * PLANT_GROUP_SIZE) {
        let entry = pending[index];
        sorted[atomicLoad(&bins[entry.bin]) + entry.place] = drawn_of(plants[entry.plant], entry.fade);
    }
}

// A counting sort of the chosen plants into indirect draws. `cull.wgsl` gives the source, cost and gaps.
// `allot`: one invocation gives one bin its part of a list, and writes its draws.
// `scatter`: one invocation moves a few chosen plants to their places there.
// Imports and shared constants: `src/render/plants/shaders.rs`.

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

// The wood of each mesh bin, then the organs of each, then all the cards.
@group(1) @binding(7) var<storage, read_write> draws: array<Draw>;
@group(1) @binding(8) var<storage, read_write> new_drawn: array<Drawn>;
@group(1) @binding(9) var<storage, read_write> new_cards: array<Card>;
@group(2) @binding(0) var<storage> meshes: array<array<Mesh, LEVELS>>;

// Each level's draws are those of its models that have any plants, the nearest first. `slot` picks one of those, or
// else a draw to leave empty. Returns the triangles in it.
fn allot_meshes(slot: u32) -> u32 {
    let first_slot = slot - slot % MODELS;
    let end_slot = first_slot + atomicLoad(&counters.models_used[slot / MODELS]);
    if slot >= end_slot {
        draws[slot] = Draw();
        draws[slot + MESH_BINS] = Draw();
        return 0u;
    }
    let bin = counters.used[slot];
    let nearness = atomicLoad(&counters.nearness[bin]);
    var draw = first_slot;
    for (var other = first_slot; other < end_slot; other++) {
        draw += u32(atomicLoad(&counters.nearness[counters.used[other]]) > nearness);
    }
    let wanted = atomicLoad(&counters.bins[bin]);
    let first = min(atomicAdd(&counters.meshes, wanted), arrayLength(&new_drawn));
    counters.firsts[bin] = first;
    let count = min(wanted, arrayLength(&new_drawn) - first);
    let model = bin % MODELS;
    let mesh = meshes[model][bin / MODELS];
    let is_bare = ((culling.bare[model / 128u][model / 32u % 4u] >> (model % 32u)) & 1u) == 1u;
    let wood = select(mesh.twigs_start, mesh.organs_start, is_bare) - mesh.wood_start;
    draws[draw] = Draw(wood, count, mesh.wood_start, mesh.base_vertex, first);
    draws[draw + MESH_BINS] = Draw(mesh.end - mesh.organs_start, count, mesh.organs_start, mesh.base_vertex, first);
    return count * ((wood + mesh.end - mesh.organs_start) / 3u);
}

var<workgroup> in_rings: array<u32, RINGS>;

// The rings lie end to end, for one draw, which the last writes. It returns the triangles in them all.
fn allot_cards(ring: u32) -> u32 {
    const QUAD_INDICES = 6u;
    const QUAD_TRIANGLES = 2u;

    var first = 0u;
    for (var nearer = 0u; nearer < ring; nearer++) {
        first += in_rings[nearer];
    }
    counters.firsts[MESH_BINS + ring] = first;
    if ring < RINGS - 1u {
        return 0u;
    }
    let count = min(first + in_rings[ring], arrayLength(&new_cards));
    let instances = (count + IMPOSTORS_PER_INSTANCE - 1u) / IMPOSTORS_PER_INSTANCE;
    draws[2u * MESH_BINS] = Draw(QUAD_INDICES * IMPOSTORS_PER_INSTANCE, instances, 0u, 0u, 0u);
    // The last instance runs on past the last card, into some that have no size.
    for (var spare = count; spare < instances * IMPOSTORS_PER_INSTANCE; spare++) {
        new_cards[spare].half_width = 0u;
    }
    return QUAD_TRIANGLES * count;
}

const_assert MESH_BINS % RINGS == 0u;

// The last workgroup has the rings.
@compute @workgroup_size(RINGS)
fn allot(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) ring: u32) {
    in_rings[ring] = atomicLoad(&counters.bins[id.x]);
    workgroupBarrier();
    var triangles = 0u;
    if id.x < MESH_BINS {
        triangles = allot_meshes(id.x);
    } else {
        triangles = allot_cards(ring);
    }
    if triangles > 0u {
        atomicAdd(&counters.triangles, triangles);
    }
}

@compute @workgroup_size(PLANT_GROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = min(atomicLoad(&counters.pending), arrayLength(&pending));
    for (var index = id.x; index < count; index += groups.x * PLANT_GROUP_SIZE) {
        let entry = pending[index];
        let place = counters.firsts[entry.bin] + entry.place;
        let plant = drawn_of(plants[entry.plant], entry.fade);
        if entry.bin < MESH_BINS && place < arrayLength(&new_drawn) {
            new_drawn[place] = plant;
        } else if entry.bin >= MESH_BINS && place < arrayLength(&new_cards) {
            new_cards[place] = card_of(plant);
        }
    }
}

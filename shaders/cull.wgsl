// `select_plants`: one invocation culls one plant against every view and picks its detail.
// `allot`: one invocation gives one bin its part of the sorted list, and writes its draws.
// `scatter`: one invocation moves a few chosen plants to their places in that list.

// Impostors are binned by distance, so that they are drawn front to back.
const RINGS = 16u;
const MESH_BINS = LEVELS * MODELS;
const BINS = MESH_BINS + RINGS;
// The part of a level's range over which it fades into the next.
const FADE = 0.1;

struct Culling {
    // Per view, its four sides.
    planes: array<vec4f, 20>,
    // Where each mesh level ends for a plant of 25 m.
    level_ends_m: vec3f,
    plants: u32,
    // One bit per view.
    views: u32,
    // The level that all plants take, or NONE.
    forced: u32,
    capacity: u32,
    spare: u32,
}

struct Pending {
    plant: u32,
    bin: u32,
    place: u32,
    fade: f32,
}

struct Counters {
    pending: atomic<u32>,
    sorted: atomic<u32>,
    plants: atomic<u32>,
    triangles: atomic<u32>,
    impostors: array<vec2u, VIEWS>,
}

struct Draw {
    indices: u32,
    instances: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

struct Mesh {
    // Per level: where its wood starts, where its organs start, where they end, and the base vertex.
    levels: array<vec4u, LEVELS>,
}

@group(0) @binding(20) var<uniform> culling: Culling;
@group(0) @binding(21) var<storage> plants: array<Plant>;
@group(0) @binding(22) var<storage, read_write> pending: array<Pending>;
@group(0) @binding(23) var<storage, read_write> bins: array<atomic<u32>>;
@group(0) @binding(24) var<storage, read_write> counters: Counters;
@group(0) @binding(25) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(26) var<storage, read_write> sorted: array<Drawn>;
@group(0) @binding(27) var<storage> meshes: array<Mesh>;

fn position_of(plant: Plant) -> vec3f {
    let ground = vec2f(vec2(plant.x, plant.z) - frame.camera_steps) / 1024.0;
    return vec3(ground.x, plant.y - frame.camera.y, ground.y);
}

// How far through its year the plant is.
fn time_of(plant: Plant) -> f32 {
    return saturate((frame.year - f32((plant.time >> 16u) & 0xffu) + 384.0) % 256.0 - 128.0);
}

fn scale_of(plant: Plant) -> f32 {
    return mix(f32(plant.scales & 0xffffu), f32(plant.scales >> 16u), time_of(plant)) / 8192.0;
}

// 1 while the plant is there. As one look goes, the next comes in on the pixels that it leaves.
fn presence(plant: Plant) -> f32 {
    let shown = unpack4x8unorm(plant.time).xy;
    let past = saturate((time_of(plant) - shown) / frame.change_years + 0.5);
    return select(select(1.0, 1.0 - past.y, shown.y < 1.0), select(-past.x, 1.0, past.x == 1.0), shown.x > 0.0);
}

fn choose(plant: u32, view: u32, level: u32, model: u32, distance: f32, fade: f32) {
    let ring = min(u32(log2(max(distance / 16.0, 1.0)) * 2.0), RINGS - 1u);
    let bin = view * BINS + select(level * MODELS + model, MESH_BINS + ring, level == LEVELS);
    let index = atomicAdd(&counters.pending, 1u);
    if index < culling.capacity {
        pending[index] = Pending(plant, bin, atomicAdd(&bins[bin], 1u), fade);
    }
}

@compute @workgroup_size(256)
fn select_plants(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.plants || plants[id.x].scales == 0u {
        return;
    }
    let plant = plants[id.x];
    let shape = plant.shape_light & 0xffffu;
    let rolls = unpack4x8unorm(hash(plant.look ^ u32(plant.x)));
    let model = shapes[shape].models[(plant.look >> 8u) & 3u];
    let has_impostor = shapes[shape].impostor != NONE;
    let height = shapes[shape].height * scale_of(plant);
    let width = shapes[shape].radius * scale_of(plant);
    let present = presence(plant);
    let middle = position_of(plant) + vec3(0.0, height * 0.5, 0.0);
    let radius = length(vec2(height * 0.5, width)) * 1.1;
    let distance = length(middle);

    // Each plant has its own last distance, so that no storey ends in a ring.
    let storey = max(plant.time >> 24u, 2u * u32(height < 0.7));
    let reach = frame.reach_m[storey] * mix(select(0.55, 0.9, storey == 0u), 1.0, rolls.x);
    let seen = saturate((1.0 - select(distance, length(middle.xz), storey == 0u) / reach) * 12.0);
    let buried = height < 1.3 && lying_snow(middle) > 0.3 + 0.65 * rolls.z;
    if seen == 0.0 || present == 0.0 || buried || (model == NONE && !has_impostor) {
        return;
    }

    // Small plants keep their meshes to a smaller size on screen, since they are seen so close.
    let ends = culling.level_ends_m * sqrt(max(height, width * 1.4) / 25.0) * mix(0.9, 1.1, rolls.y);
    var level = u32(distance > ends.x) + u32(distance > ends.y) + u32(distance > ends.z);
    var fade = saturate((1.0 - distance / ends[min(level, LEVELS - 1u)]) / FADE);
    if level == LEVELS {
        fade = seen;
    }
    level = select(culling.forced, level, culling.forced == NONE);
    fade = select(1.0, fade, culling.forced == NONE);
    if (shapes[shape].lies == 1u) & (level == LEVELS) & (culling.forced == NONE) {
        return;
    }

    for (var view = 0u; view < VIEWS; view++) {
        var inside = ((culling.views >> view) & 1u) == 1u;
        for (var side = 0u; side < 4u && inside; side++) {
            inside = dot(culling.planes[view * 4u + side], vec4(middle, 1.0)) > -radius;
        }
        // The ground layer casts shadows only close by, and the understorey not far off.
        if !inside || (view > 0u && storey > 0u && view + storey * 2u > 5u) {
            continue;
        }
        var chosen = select(max(level, min(view, LEVELS)), level, culling.forced != NONE);
        chosen = select(chosen, LEVELS, model == NONE);
        chosen = select(min(chosen, LEVELS - 1u), chosen, has_impostor);
        let fades = view == 0u && chosen == level && fade < 1.0;
        if view > 0u && abs(present) < 0.5 {
            continue;
        }
        choose(id.x, view, chosen, model, distance, select(select(1.0, fade, fades), present, present < 1.0));
        if fades && present == 1.0 && level < LEVELS && (level + 1u < LEVELS || has_impostor) {
            choose(id.x, view, level + 1u, model, distance, fade - 1.0);
        }
        if view == 0u {
            atomicAdd(&counters.plants, 1u);
        }
    }
}

// From here on, a bin holds its first place in the sorted list instead of its count.
@compute @workgroup_size(64)
fn allot(@builtin(global_invocation_id) id: vec3u) {
    let view = id.y;
    let bin = view * BINS + id.x;
    let records = view * (2u * MESH_BINS + 1u);
    var triangles = 0u;
    if id.x < MESH_BINS {
        let count = atomicLoad(&bins[bin]);
        var first = 0u;
        if count > 0u {
            first = atomicAdd(&counters.sorted, count);
            atomicStore(&bins[bin], first);
        }
        let mesh = meshes[id.x % MODELS].levels[id.x / MODELS];
        draws[records + id.x] = Draw(mesh.y - mesh.x, count, mesh.x, mesh.w, first);
        draws[records + MESH_BINS + id.x] = Draw(mesh.z - mesh.y, count, mesh.y, mesh.w, first);
        triangles = count * ((mesh.z - mesh.x) / 3u);
    } else if id.x == MESH_BINS {
        var count = 0u;
        for (var ring = 0u; ring < RINGS; ring++) {
            count += atomicLoad(&bins[bin + ring]);
        }
        var first = atomicAdd(&counters.sorted, count);
        counters.impostors[view] = vec2(first, count);
        for (var ring = 0u; ring < RINGS; ring++) {
            let in_ring = atomicLoad(&bins[bin + ring]);
            atomicStore(&bins[bin + ring], first);
            first += in_ring;
        }
        let instances = (count + IMPOSTORS_PER_INSTANCE - 1u) / IMPOSTORS_PER_INSTANCE;
        draws[records + 2u * MESH_BINS] = Draw(6u * IMPOSTORS_PER_INSTANCE, instances, 0u, 0u, 0u);
        triangles = 2u * count;
    }
    if view == 0u && triangles > 0u {
        atomicAdd(&counters.triangles, triangles);
    }
}

@compute @workgroup_size(256)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = min(atomicLoad(&counters.pending), culling.capacity);
    for (var index = id.x; index < count; index += groups.x * 256u) {
        let entry = pending[index];
        let plant = plants[entry.plant];
        let turn = f32(plant.look & 0xffu) * (TAU / 256.0);
        let genes = unpack4x8snorm(plant.genes);
        let turn_genes = pack4x8snorm(vec4(vec2(cos(turn), sin(turn)) * (1.0 + 0.25 * genes.x) / WIDEST, mix(genes.y, genes.w, frame.lens), genes.z));
        let scale = scale_of(plant) * shapes[plant.shape_light & 0xffffu].season.w;
        sorted[atomicLoad(&bins[entry.bin]) + entry.place] =
            Drawn(position_of(plant), scale, plant.shape_light, plant.look, turn_genes, entry.fade);
    }
}

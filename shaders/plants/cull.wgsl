// Chooses the plants for one view, and their levels of detail. A workgroup takes one run of plants, from a stand that
// touches the view. `sort.wgsl` then makes indirect draws of them.
//
// Outdoors the main view is chosen twice. First come the plants that were seen in the last frame. Once they and the
// ground are drawn, all are tried against those depths, and any that have come into sight are drawn too.
//
// Source: two-pass occlusion culling, as in Haar and Aaltonen 2015, "GPU-Driven Rendering Pipelines".
// Cost: per plant of a stand in view, four plane tests and a few reads of depth; per plant drawn, a few atomics.
// Gaps: a plant is hidden whole or not at all. Plants beyond the lists' capacity are left out.
// Imports and shared constants: `src/render/plants/shaders.rs`.

const IMPOSTOR_LEVEL = LEVELS;
// The part of a level's range over which it fades into the next.
const CROSS_FADE_SHARE = 0.1;

// The first plant of each, and how many it has.
@group(1) @binding(5) var<storage> runs: array<vec2u>;
// For each plant, 1 if it was not hidden when it was last tried.
@group(1) @binding(6) var<storage, read_write> was_seen: array<u32>;

// A plant as one view finds it.
struct Candidate {
    is_in_view: bool,
    middle: vec3f,
    // Half of its width and of its height, with its lean.
    half_size: vec2f,
    model: u32,
    has_impostor: bool,
    level: u32,
    // How far it has faded into the next level, or out of reach.
    fade: f32,
    presence: f32,
}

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

// The distances at which a plant's mesh levels end. Small plants keep their meshes to a smaller size on screen, since
// they are seen so close. Only the first level leaves out the nearest level's zone, which it touches within `zone_m`.
fn level_ends(height: f32, crown_radius: f32, roll: f32, zone_m: f32) -> vec3f {
    const REFERENCE_HEIGHT_M = 25.0;
    // A spreading plant counts as this many crown radii high.
    const HEIGHT_PER_RADIUS = 1.4;
    const JITTER = vec2(0.9, 1.1);
    const LEAST_IN_ZONES = vec3(1.0, 1.2, 1.4) / (1.0 - CROSS_FADE_SHARE);

    let size_factor = sqrt(max(height, crown_radius * HEIGHT_PER_RADIUS) / REFERENCE_HEIGHT_M);
    return max(culling.level_ends_m * size_factor * mix(JITTER.x, JITTER.y, roll), zone_m * LEAST_IN_ZONES);
}

fn touches_view(middle: vec3f, radius: f32) -> bool {
    var outside = 0.0;
    for (var side = 0u; side < FRUSTUM_SIDES; side++) {
        outside = max(outside, -dot(culling.sides[side], vec4(middle, 1.0)));
    }
    return outside < radius;
}

// Here and below, `&` and `|` stand for `&&` and `||`, which would branch on a uniform.
fn is_left_out_of_cascade(storey: u32, is_mesh_only: bool, presence: f32) -> bool {
    // The ground layer casts shadows only close by, and the understorey not far off.
    const CASCADES_LOST_PER_STOREY = 2u;
    // Logs and guests cast shadows only in the two nearest cascades.
    const MESH_ONLY_VIEWS = 3u;
    // Shadow maps are not dithered, so a shadow comes and goes in one step.
    const LEAST_PRESENCE = 0.5;

    let is_too_low = (storey > CANOPY_STOREY) & (view.index + storey * CASCADES_LOST_PER_STOREY > VIEWS);
    let is_too_far = is_mesh_only & (view.index >= MESH_ONLY_VIEWS);
    return (view.index > MAIN_VIEW) & (is_too_low | is_too_far | (abs(presence) < LEAST_PRESENCE));
}

// A shadow is a level coarser than its plant, and each cascade allows one level less of detail. Where a mesh or an
// impostor is missing, the other stands in.
fn level_in_view(found: Candidate) -> u32 {
    let coarser = min(found.level + u32(view.index > MAIN_VIEW), IMPOSTOR_LEVEL);
    let wanted = select(max(coarser, min(view.index, IMPOSTOR_LEVEL)), found.level, culling.forced != NONE);
    let available = select(wanted, IMPOSTOR_LEVEL, found.model == NONE);
    return select(min(available, LEVELS - 1u), available, found.has_impostor);
}

fn candidate_of(plant: Plant) -> Candidate {
    const BOUNDS_MARGIN = 1.1;

    var found: Candidate;
    let shape = shape_index(plant.shape_light);
    let height = shapes[shape].height * scale_of(plant);
    let crown_radius = shapes[shape].radius * scale_of(plant);
    let lean = lean_of(drawn_of(plant, 1.0));
    let radius = length(vec2(height * 0.5, crown_radius));
    found.middle = position_of(plant) + vec3(lean.x, 1.0 - length(lean), lean.y) * height * 0.5;
    if plant.scales == 0u || !touches_view(found.middle, radius * BOUNDS_MARGIN) {
        return found;
    }
    found.half_size = vec2(crown_radius, height * 0.5) + vec2(height, crown_radius + height) * length(lean);
    found.model = shapes[shape].models[variant_of(plant.look)];
    found.has_impostor = shapes[shape].impostor != NONE;
    found.presence = presence_of(plant);

    let rolls = rolls_of(plant);
    let distance = length(found.middle);
    let storey = storey_of(plant, height);
    let in_reach = reach_fade(storey, found.middle, distance, rolls.x);
    let zone_radius = shapes[shape].near_m[variant_of(plant.look)] * view.near_scale;
    let ends = level_ends(height, crown_radius, rolls.y, select(0.0, zone_radius + radius, zone_radius > 0.0));
    let level = u32(distance > ends.x) + u32(distance > ends.y) + u32(distance > ends.z);
    let level_fade = saturate((1.0 - distance / ends[min(level, LEVELS - 1u)]) / CROSS_FADE_SHARE);
    let is_forced = culling.forced != NONE;
    found.level = select(level, culling.forced, is_forced);
    found.fade = select(select(level_fade, in_reach, level == IMPOSTOR_LEVEL), 1.0, is_forced);

    let is_mesh_only = shapes[shape].is_mesh_only == 1u;
    let is_there = (in_reach > 0.0) & (found.presence != 0.0) & !is_under_snow(found.middle, height, rolls.z);
    let is_past_its_meshes = is_mesh_only & (level == IMPOSTOR_LEVEL) & !is_forced;
    let can_be_drawn = ((found.model != NONE) | found.has_impostor) & !is_past_its_meshes;
    found.is_in_view = is_there & can_be_drawn & !is_left_out_of_cascade(storey, is_mesh_only, found.presence);
    return found;
}

// Impostors are drawn from the eye outward, and in a shadow map from the light down, so that few pixels are shaded.
fn ring_of(middle: vec3f) -> u32 {
    const FIRST_RING_M = 16.0;
    const RINGS_PER_DOUBLING = f32(RINGS) / 8.0;

    let from_eye = log2(max(length(middle) / FIRST_RING_M, 1.0)) * RINGS_PER_DOUBLING;
    let from_light = saturate(1.0 - (view.clip_from_world * vec4(middle, 1.0)).z) * f32(RINGS);
    return min(u32(select(from_light, from_eye, view.index == MAIN_VIEW)), RINGS - 1u);
}

// Meshes are drawn in that order too, as far as those of one model can be. The low bits tell models apart.
fn nearness_of(found: Candidate) -> u32 {
    const MODEL_BITS = 0x3ffu;
    const_assert MODELS <= MODEL_BITS;

    let to_light = saturate((view.clip_from_world * vec4(found.middle, 1.0)).z);
    let nearness = select(to_light, 1.0 / (1.0 + length(found.middle.xz)), view.index == MAIN_VIEW);
    return (bitcast<u32>(nearness) & ~MODEL_BITS) | found.model;
}

// Adds a plant to the pending list, and counts it in its bin.
fn enqueue(plant: u32, found: Candidate, level: u32, fade: f32) {
    let bin = select(level * MODELS + found.model, MESH_BINS + ring_of(found.middle), level == IMPOSTOR_LEVEL);
    let index = atomicAdd(&counters.pending, 1u);
    if index >= arrayLength(&pending) {
        return;
    }
    let place = atomicAdd(&counters.bins[bin], 1u);
    pending[index] = Pending(plant, bin, place, fade);
    if level < IMPOSTOR_LEVEL {
        atomicMax(&counters.nearness[bin], nearness_of(found));
        if place == 0u {
            counters.used[level * MODELS + atomicAdd(&counters.models_used[level], 1u)] = bin;
        }
    }
}

fn choose(plant: u32, found: Candidate) {
    let level = level_in_view(found);
    let is_fading = (view.index == MAIN_VIEW) & (level == found.level) & (found.fade < 1.0);
    let level_fade = select(1.0, found.fade, is_fading);
    enqueue(plant, found, level, select(level_fade, found.presence, found.presence < 1.0));
    // The next level takes the pixels that this one leaves.
    if is_fading && found.presence == 1.0 && level < LEVELS && (level + 1u < LEVELS || found.has_impostor) {
        enqueue(plant, found, level + 1u, found.fade - 1.0);
    }
    atomicAdd(&counters.plants, 1u);
}

// An upright box with one face to the eye holds the plant at any level, in any wind.
fn is_plant_hidden(found: Candidate) -> bool {
    const MARGIN = vec2(1.35, 1.15);
    const SWAY_PER_HEIGHT = 0.08;

    let half_size = found.half_size * MARGIN + SWAY_PER_HEIGHT * found.half_size.yx;
    let right = right_of(found.middle) * half_size.x;
    return is_hidden(found.middle, mat3x3(right, vec3(0.0, half_size.y, 0.0), vec3(-right.z, 0.0, right.x)));
}

// NONE past the end of the run.
fn plant_number(run: u32, place: u32) -> u32 {
    return select(NONE, runs[run].x + place, place < runs[run].y);
}

@compute @workgroup_size(PLANT_GROUP_SIZE)
fn choose_all(@builtin(workgroup_id) run: vec3u, @builtin(local_invocation_index) place: u32) {
    let plant = plant_number(run.x, place);
    if plant == NONE {
        return;
    }
    let found = candidate_of(plants[plant]);
    if found.is_in_view {
        atomicAdd(&counters.in_view, 1u);
        choose(plant, found);
    }
}

@compute @workgroup_size(PLANT_GROUP_SIZE)
fn choose_seen_before(@builtin(workgroup_id) run: vec3u, @builtin(local_invocation_index) place: u32) {
    let plant = plant_number(run.x, place);
    if plant == NONE || was_seen[plant] == 0u {
        return;
    }
    let found = candidate_of(plants[plant]);
    if found.is_in_view {
        choose(plant, found);
    }
}

@compute @workgroup_size(PLANT_GROUP_SIZE)
fn choose_newly_seen(@builtin(workgroup_id) run: vec3u, @builtin(local_invocation_index) place: u32) {
    let plant = plant_number(run.x, place);
    if plant == NONE {
        return;
    }
    let found = candidate_of(plants[plant]);
    let is_seen = found.is_in_view && !is_plant_hidden(found);
    if found.is_in_view {
        atomicAdd(&counters.in_view, 1u);
    }
    if is_seen && was_seen[plant] == 0u {
        choose(plant, found);
    }
    was_seen[plant] = u32(is_seen);
}

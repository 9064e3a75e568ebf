// Most places have no blade of grass, and most have no stone. `choose` tries each once, and lists those where something
// stands in view, so that no vertex is spent on the others. `scatter.wgsl` gives the source, cost and gaps.
// The file that imports this one gives `piece_of`.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// Which kind of thing the pipeline is for, the vertices of one, and how many of them an instance draws.
override KIND = 0u;
override VERTICES = 1u;
override BATCH = 1u;
// How far one reaches from its first vertex.
override SIZE_CM = 0u;

// The arguments of an indexed indirect draw, and then where its squares and its list are.
struct Listing {
    indices: u32,
    instances: atomic<u32>,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
    first_square: u32,
    first_entry: u32,
    room: u32,
    count: atomic<u32>,
}

// The same, for a shader that only reads it.
struct ReadListing {
    draw: array<u32, 5>,
    first_square: u32,
    first_entry: u32,
    room: u32,
    count: u32,
}

@group(3) @binding(0) var<storage> squares: array<array<f32, 6>>;
@group(3) @binding(1) var<storage, read_write> new_listings: array<Listing>;
// A square in the high half, and a number within it in the low.
@group(3) @binding(2) var<storage, read_write> new_entries: array<u32>;
@group(3) @binding(3) var<storage> listings: array<ReadListing>;
@group(3) @binding(4) var<storage> entries: array<u32>;

fn square_at(index: u32) -> Square {
    let numbers = squares[index];
    return Square(vec3(numbers[0], numbers[1], numbers[2]), vec3(numbers[3], numbers[4], numbers[5]));
}

fn is_in_view(clip: vec4f) -> bool {
    let rows = transpose(view.clip_from_world);
    let margin = f32(SIZE_CM) / 100.0 * (vec2(length(rows[0].xyz), length(rows[1].xyz)) + 1.0);
    return all(abs(clip.xy) < clip.w + margin);
}

// A row of workgroups takes one square.
@compute @workgroup_size(CHOICE_GROUP_SIZE)
fn choose(@builtin(global_invocation_id) id: vec3u) {
    let index = new_listings[KIND].first_square + id.y;
    let square = square_at(index);
    let nearest_m = length(max(max(square.place.xy, -square.place.xy - square.place.z), vec2(0.0)));
    if f32(id.x) >= count_at(nearest_m) || nearest_m > REACH_M {
        return;
    }
    let clip = piece_of(square, id.x * VERTICES).clip;
    if all(clip == NO_PIECE.clip) || !is_in_view(clip) {
        return;
    }
    let entry = atomicAdd(&new_listings[KIND].count, 1u);
    if entry < new_listings[KIND].room {
        new_entries[new_listings[KIND].first_entry + entry] = (index << 16u) | id.x;
        if entry % BATCH == 0u {
            atomicAdd(&new_listings[KIND].instances, 1u);
        }
    }
}

@vertex
fn piece_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> Piece {
    let place = batch * BATCH + index / VERTICES;
    if place >= min(listings[KIND].count, listings[KIND].room) {
        return NO_PIECE;
    }
    let entry = entries[listings[KIND].first_entry + place];
    return piece_of(square_at(entry >> 16u), (entry & 0xffffu) * VERTICES + index % VERTICES);
}

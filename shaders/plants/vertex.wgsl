// A plant's vertex. Of its parts, wood comes first, then leaves and sprays, and then the other organs.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// A vertex's last byte is its part in the high bits, and a roll in the low ones.
const ORGAN_ROLLS = 1u << ORGAN_ROLL_BITS;

struct Vertex {
    @location(0) position: vec3f,
    // The normal, and the share of the sky that is seen.
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    // Limb weight, limb phase, flutter or youth, and the part with its roll.
    @location(3) tissue: vec4u,
}

fn part_of(vertex: Vertex) -> u32 {
    return vertex.tissue.w >> ORGAN_ROLL_BITS;
}

// From 0 to 1, and the same for a whole organ.
fn roll_of(vertex: Vertex) -> f32 {
    return (f32(vertex.tissue.w & (ORGAN_ROLLS - 1u)) + 0.5) / f32(ORGAN_ROLLS);
}

// Turns a vector of the model about the upright, and widens it as the crown is.
fn turned(plant: Drawn, vector: vec3f) -> vec3f {
    let turn = unpack4x8snorm(plant.turn_genes).xy * MAX_CROWN_WIDTH;
    return vec3(vector.x * turn.x - vector.z * turn.y, vector.y, vector.x * turn.y + vector.z * turn.x);
}

// A wireframe: a plant's triangles as lines of ink, brown for wood and green for the rest.
//
// Source: our own.
// Cost: one transform per vertex, and one blend per pixel of each line.
// Gaps: no wind, and lines are one pixel wide.
// Imports and shared constants: `src/render/plants/shaders.rs`.

const WOOD_INK = vec3(0.3, 0.18, 0.1);
const ORGAN_INK = vec3(0.24, 0.41, 0.21);
const OPACITY = 0.55;

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) ink: vec3f,
}

@vertex
fn vertex(in: Vertex) -> Line {
    let is_wood = part_of(in) <= DEAD_WOOD;
    return Line(view.clip_from_world * vec4(in.position, 1.0), select(ORGAN_INK, WOOD_INK, is_wood));
}

// With premultiplied alpha.
@fragment
fn fragment(in: Line) -> @location(0) vec4f {
    return vec4(in.ink, 1.0) * OPACITY;
}

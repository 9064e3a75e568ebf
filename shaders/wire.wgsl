// A wireframe: a plant's triangles as lines of ink, brown for wood and green for the rest.
//
// Source: our own.
// Cost: one transform per vertex, and one blend per pixel of each line.
// Gaps: no wind, and lines are one pixel wide.

// A vertex's last byte is its part times 32, plus a roll. Bark and dead wood are the first two parts.
const FIRST_ORGAN_BYTE = 64u;
const WIRE_WOOD_INK = vec3(0.3, 0.18, 0.1);
const WIRE_ORGAN_INK = vec3(0.24, 0.41, 0.21);
const WIRE_OPACITY = 0.55;

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) ink: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(3) tissue: vec4u) -> Line {
    let is_wood = tissue.w < FIRST_ORGAN_BYTE;
    return Line(view.clip_from_world * vec4(position, 1.0), select(WIRE_ORGAN_INK, WIRE_WOOD_INK, is_wood));
}

// With premultiplied alpha.
@fragment
fn fragment(in: Line) -> @location(0) vec4f {
    return vec4(in.ink, 1.0) * WIRE_OPACITY;
}

// A plant's triangles as lines of ink: brown for wood, and green for the rest.

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) ink: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(3) tissue: vec4u) -> Line {
    return Line(view.clip_from_world * vec4(position, 1.0), select(vec3(0.24, 0.41, 0.21), vec3(0.3, 0.18, 0.1), tissue.w < 64u));
}

@fragment
fn fragment(in: Line) -> @location(0) vec4f {
    return vec4(in.ink, 1.0) * 0.55;
}

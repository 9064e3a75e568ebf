// Scales the picture to the target.
//
// Source: the usual method.
// Cost: one read per pixel of the target.
// Gaps: the scaling is bilinear. Only a software adapter, which does not upscale over time, has any to do.
// Imports and shared constants: `src/render/post/display.rs`.

@group(1) @binding(0) var picture: texture_2d<f32>;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Screen {
    let clip = screen_corner(index);
    return Screen(clip, uv_from_ndc(clip.xy));
}

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    return textureSampleLevel(picture, clamped, in.uv, 0.0);
}

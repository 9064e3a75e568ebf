// Mipmap generation with a box filter: makes one level of both impostor textures from the level above.
//
// Source: the usual method, of one bilinear read in the middle of each four texels.
// Cost: two reads per texel made.
// Gaps: coverage is averaged, not kept for an alpha test; `impostors.wgsl` dithers its threshold instead.
// Imports and shared constants: `src/render/plants/shaders.rs`.

@group(1) @binding(0) var larger_colours: texture_2d<f32>;
@group(1) @binding(1) var larger_normals: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> Surface {
    let uv = pixel.xy * 2.0 / vec2f(textureDimensions(larger_colours));
    return Surface(
        textureSampleLevel(larger_colours, clamped, uv, 0.0),
        textureSampleLevel(larger_normals, clamped, uv, 0.0),
    );
}

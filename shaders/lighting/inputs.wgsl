// All that lighting reads and writes. Its parts in `sky/`, `shadows/` and `water/` use these too.
// Imports and shared constants: `src/render/lighting/inputs.rs`.

// The preset sets these.
// Samples through the clouds, and along a reflection.
override STEPS = 12u;
override SHADOW_TAPS = 4u;
// For occlusion, contact shadows and shafts of light.
override FINE_TAPS = 2u;

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var normals: texture_2d<f32>;
// Entry N of each kind's list. A tile's X is in the low 16 bits, and its Y in the high.
@group(1) @binding(2) var<storage, read_write> tiles: array<array<u32, TILE_KINDS>>;
@group(1) @binding(3) var<storage, read_write> new_dispatches: array<Dispatch, TILE_KINDS>;
@group(1) @binding(4) var<storage> dispatches: array<vec4u, TILE_KINDS>;
@group(1) @binding(5) var albedos: texture_2d<f32>;
// The last frame, as c / (1 + c).
@group(1) @binding(6) var history: texture_2d<f32>;
@group(1) @binding(7) var new_lit: texture_storage_2d<rgba16float, write>;
@group(1) @binding(8) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(9) var nearer: sampler_comparison;
@group(1) @binding(10) var sky: texture_2d<f32>;
@group(1) @binding(11) var aerial: texture_2d<f32>;
@group(1) @binding(12) var<storage> daylight: Daylight;
// The land's height, and the floor of the nearest valley.
@group(1) @binding(13) var relief: texture_2d<f32>;
@group(1) @binding(14) var mountain_shadow: texture_2d<f32>;
// `vicinity/layout.wgsl` says what these two hold.
@group(1) @binding(15) var litter: texture_2d<f32>;
@group(1) @binding(16) var skylight: texture_3d<f32>;
// The distance to the nearest of some scattered points. See `src/render/textures/cells.rs`.
@group(2) @binding(1) var cells: texture_3d<f32>;

fn depth_at(pixel: vec2f) -> f32 {
    return textureLoad(depths, clamp(vec2i(pixel), vec2(0), vec2i(frame.size) - 1), 0);
}

// What a pixel shows, in homogeneous world coordinates. The sky has depth 0, and is at infinity.
fn unprojected(pixel: vec2f, depth: f32) -> vec4f {
    return frame.world_from_clip * vec4(ndc_from_uv(pixel / frame.size), depth, 1.0);
}

// Puts what is at infinity very far off instead.
fn finite_position(point: vec4f) -> vec3f {
    return point.xyz / max(point.w, 1e-7);
}

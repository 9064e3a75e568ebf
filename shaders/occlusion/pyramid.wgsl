// A pyramid of the farthest depths in squares of the screen. One invocation makes one texel from a square of those in
// the level before, or of pixels.
//
// Source: Greene, Kass and Miller 1993, "Hierarchical Z-Buffer Visibility".
// Cost: little more than one read per pixel.
// Gaps: one pixel of sky opens its whole square.
// Imports and shared constants: `src/render/occlusion/mod.rs`.

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var new_level: texture_storage_2d<r32float, write>;
@group(1) @binding(2) var finer: texture_2d<f32>;

// Past the edge of what it is made from, a square repeats that edge.
fn within(square: vec2u, index: u32, size: vec2u) -> vec2u {
    return min(square * PYRAMID_STEP + vec2(index % PYRAMID_STEP, index / PYRAMID_STEP), size - 1u);
}

fn store(square: vec2u, farthest: f32) {
    if all(square < textureDimensions(new_level)) {
        textureStore(new_level, square, vec4(farthest));
    }
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn from_pixels(@builtin(global_invocation_id) id: vec3u) {
    var farthest = 1.0;
    for (var index = 0u; index < PYRAMID_STEP * PYRAMID_STEP; index++) {
        farthest = min(farthest, textureLoad(depths, within(id.xy, index, textureDimensions(depths)), 0));
    }
    store(id.xy, farthest);
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn from_finer(@builtin(global_invocation_id) id: vec3u) {
    var farthest = 1.0;
    for (var index = 0u; index < PYRAMID_STEP * PYRAMID_STEP; index++) {
        farthest = min(farthest, textureLoad(finer, within(id.xy, index, textureDimensions(finer)), 0).r);
    }
    store(id.xy, farthest);
}

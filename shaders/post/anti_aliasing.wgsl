// Temporal anti-aliasing with neighbourhood clamping. One invocation blends one pixel into its history, which holds
// c / (1 + c).
//
// Source: Karis 2014, "High Quality Temporal Supersampling".
// Cost: 16 reads per rendered pixel, and one more in a frame with motion vectors.
// Gaps: only the clamp keeps what moves without motion vectors from smearing, and what it uncovers.
// Imports and shared constants: `src/render/post/anti_aliasing.rs`.

@group(1) @binding(0) var lit: texture_2d<f32>;
@group(1) @binding(1) var depths: texture_depth_2d;
@group(1) @binding(2) var history: texture_2d<f32>;
@group(1) @binding(3) var new_history: texture_storage_2d<rgba16float, write>;
// The way back to where each surface was, in world space.
@group(2) @binding(0) var motion: texture_2d<f32>;

// A bilinear tap, with a weight of 1 in alpha.
fn history_tap(uv: vec2f) -> vec4f {
    return vec4(textureSampleLevel(history, clamped, uv, 0.0).rgb, 1.0);
}

// Catmull and Rom's filter from five taps, which keeps a moving picture sharp. On each axis the two inner texels share
// a tap, and the four corners are left out.
fn history_at(uv: vec2f) -> vec3f {
    let texel = floor(uv * frame.size - 0.5) + 0.5;
    let t = uv * frame.size - texel;
    let low_weight = t * (t * (1.0 - 0.5 * t) - 0.5);
    let high_weight = t * t * (0.5 * t - 0.5);
    let inner_weight = 1.0 - low_weight - high_weight;
    let inner = (texel + t * (0.5 + t * (2.0 - 1.5 * t)) / inner_weight) / frame.size;
    let low = (texel - 1.0) / frame.size;
    let high = (texel + 2.0) / frame.size;
    let sum = history_tap(inner) * inner_weight.x * inner_weight.y
        + history_tap(vec2(low.x, inner.y)) * low_weight.x * inner_weight.y
        + history_tap(vec2(high.x, inner.y)) * high_weight.x * inner_weight.y
        + history_tap(vec2(inner.x, low.y)) * inner_weight.x * low_weight.y
        + history_tap(vec2(inner.x, high.y)) * inner_weight.x * high_weight.y;
    return sum.rgb / sum.a;
}

// This frame's light, compressed so that one bright sample cannot outweigh the rest.
fn compressed(pixel: vec2i) -> vec3f {
    let light = textureLoad(lit, clamp(pixel, vec2(0), vec2i(frame.size) - 1), 0).rgb;
    return light / (1.0 + light);
}

// What a pixel shows, in homogeneous world coordinates.
fn point_at(pixel: vec2i) -> vec4f {
    let clip = vec4(ndc_from_uv((vec2f(pixel) + 0.5) / frame.size), textureLoad(depths, pixel, 0), 1.0);
    return frame.world_from_clip * clip;
}

// `point_before` is where the pixel's surface was in the last frame.
fn blend_into_history(pixel: vec2i, point_before: vec4f) {
    let current = compressed(pixel);
    // The bounds of the 3 x 3 neighbourhood, from four pairs of opposite pixels.
    var low = current;
    var high = current;
    for (var pair = 0; pair < 4; pair++) {
        let offset = array(vec2(1, 0), vec2(0, 1), vec2(1, 1), vec2(1, -1))[pair];
        let neighbour = compressed(pixel + offset);
        let opposite = compressed(pixel - offset);
        low = min(low, min(neighbour, opposite));
        high = max(high, max(neighbour, opposite));
    }
    let previous = frame.previous_clip_from_world * point_before;
    let uv = uv_from_ndc(projected(previous).xy + frame.jitter);
    // A still picture is a plain average, with no reprojection and no clamp.
    let is_moving = frame.blend > 0.0;
    let before = select(textureLoad(history, pixel, 0).rgb, clamp(history_at(saturate(uv)), low, high), is_moving);
    let was_off_screen = any(uv != saturate(uv)) | (previous.w <= 0.0);
    let blend = select(abs(frame.blend), 1.0, is_moving & was_off_screen);
    textureStore(new_history, pixel, vec4(mix(before, current, blend), 1.0));
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if all(vec2f(pixel) < frame.size) {
        blend_into_history(pixel, point_at(pixel));
    }
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn resolve_with_motion(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if all(vec2f(pixel) < frame.size) {
        let point = point_at(pixel);
        blend_into_history(pixel, point + vec4(textureLoad(motion, pixel, 0).xyz * point.w, 0.0));
    }
}

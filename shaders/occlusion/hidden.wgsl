// Whether what has been drawn in this frame hides a box. `pyramid.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/occlusion/mod.rs`.

@group(2) @binding(0) var fine_farthest: texture_2d<f32>;
@group(2) @binding(1) var coarse_farthest: texture_2d<f32>;

// Whether a level has only nearer things in a rectangle of its texels.
fn is_all_nearer(level: texture_2d<f32>, first: vec2u, last: vec2u, depth: f32) -> bool {
    // Four reads at a time wait no longer than one.
    for (var y = first.y; y <= last.y; y += 2u) {
        for (var x = first.x; x <= last.x; x += 2u) {
            let next = min(vec2(x, y) + 1u, last);
            let upper = min(textureLoad(level, vec2(x, y), 0).r, textureLoad(level, vec2(next.x, y), 0).r);
            let lower = min(textureLoad(level, vec2(x, next.y), 0).r, textureLoad(level, next, 0).r);
            if min(upper, lower) <= depth {
                return false;
            }
        }
    }
    return true;
}

// `axes` run from the middle of the box to three of its faces.
fn is_hidden(middle: vec3f, axes: mat3x3f) -> bool {
    // A box that covers more texels than this is tried on the next level, and after the last it counts as seen.
    const MOST_TEXELS = 160u;

    var low = vec2(1.0);
    var high = vec2(-1.0);
    var nearest = 0.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let signs = vec3f((vec3(corner) >> vec3(0u, 1u, 2u)) & vec3(1u)) * 2.0 - 1.0;
        let point = projected(view.clip_from_world * vec4(middle + axes * signs, 1.0));
        low = min(low, point.xy);
        high = max(high, point.xy);
        nearest = max(nearest, point.z);
    }
    let last_pixel = vec2u(frame.size) - 1u;
    let first = min(vec2u(saturate(uv_from_ndc(vec2(low.x, high.y))) * frame.size), last_pixel) / PYRAMID_STEP;
    let last = min(vec2u(saturate(uv_from_ndc(vec2(high.x, low.y))) * frame.size), last_pixel) / PYRAMID_STEP;
    let texels = (last.x - first.x + 1u) * (last.y - first.y + 1u);
    if texels <= MOST_TEXELS {
        return is_all_nearer(fine_farthest, first, last, nearest);
    }
    return texels <= MOST_TEXELS * PYRAMID_STEP * PYRAMID_STEP
        && is_all_nearer(coarse_farthest, first / PYRAMID_STEP, last / PYRAMID_STEP, nearest);
}

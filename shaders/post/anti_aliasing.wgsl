// Temporal anti-aliasing with neighbourhood clamping. One invocation blends one pixel into its history, which holds
// c / (1 + c).
//
// Source: Karis 2014, "High Quality Temporal Supersampling".
// Cost: 20 reads per rendered pixel, and two more in a frame with motion vectors.
// Gaps: what the wind moves has no motion vectors, and only forgets its history sooner.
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
    let texel = floor(uv * frame.shown_size - 0.5) + 0.5;
    let t = uv * frame.shown_size - texel;
    let low_weight = t * (t * (1.0 - 0.5 * t) - 0.5);
    let high_weight = t * t * (0.5 * t - 0.5);
    let inner_weight = 1.0 - low_weight - high_weight;
    let inner = (texel + t * (0.5 + t * (2.0 - 1.5 * t)) / inner_weight) / frame.shown_size;
    let low = (texel - 1.0) / frame.shown_size;
    let high = (texel + 2.0) / frame.shown_size;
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

// The pixel nearest to the eye among one and its four corners, and the one farthest from it.
fn nearest_and_farthest(pixel: vec2i) -> array<vec2i, 2> {
    var found = array(pixel, pixel);
    var extremes = vec2(textureLoad(depths, pixel, 0));
    for (var corner = 0; corner < 4; corner++) {
        let there = clamp(pixel + vec2(corner & 1, corner >> 1u) * 2 - 1, vec2(0), vec2i(frame.size) - 1);
        let depth = textureLoad(depths, there, 0);
        found[0] = select(found[0], there, depth > extremes.x);
        found[1] = select(found[1], there, depth < extremes.y);
        extremes = vec2(max(extremes.x, depth), min(extremes.y, depth));
    }
    return found;
}

// How far across the screen a pixel's surface has come since the last frame, in pixels, and then its last W.
fn way_back(pixel: vec2i, point_before: vec4f) -> vec3f {
    let previous = frame.previous_clip_from_world * point_before;
    return vec3(uv_from_ndc(projected(previous).xy + frame.jitter) * frame.size - vec2f(pixel) - 0.5, previous.w);
}

// How a pixel's surface has moved since the last frame.
struct Travel {
    // In rendered pixels: the way back to where it was, and how far it has slid over what is behind it.
    back_px: vec2f,
    parallax_px: f32,
    distance: f32,
    was_behind: bool,
}

// A pixel moves as the nearest surface around it does, so that a twig takes its own edges with it. `extremes` are from
// `nearest_and_farthest`, and the two points are where those were in the last frame.
fn travel_of(extremes: array<vec2i, 2>, point_before: vec4f, farthest_before: vec4f) -> Travel {
    let back = way_back(extremes[0], point_before);
    let parallax_px = length(back.xy - way_back(extremes[1], farthest_before).xy);
    return Travel(back.xy, parallax_px, length(point_before.xyz) / max(point_before.w, 1e-7), back.z <= 0.0);
}

fn travel_with_camera(extremes: array<vec2i, 2>) -> Travel {
    return travel_of(extremes, point_at(extremes[0]), point_at(extremes[1]));
}

fn moved_back(pixel: vec2i) -> vec4f {
    let point = point_at(pixel);
    return point + vec4(unpacked_motion(textureLoad(motion, pixel, 0)) * point.w, 0.0);
}

fn travel_with_motion(extremes: array<vec2i, 2>) -> Travel {
    return travel_of(extremes, moved_back(extremes[0]), moved_back(extremes[1]));
}

fn was_off_screen(uv_before: vec2f, travel: Travel) -> bool {
    return any(uv_before != saturate(uv_before)) | travel.was_behind;
}

// How much of this frame goes into the history while things move. It is more where the history is less true: where
// thin things slide over what is behind them, where the wind moves what is near, and when frames are few.
fn moving_blend(travel: Travel) -> f32 {
    const USUAL_FRAME_S = 1.0 / 60.0;
    const SLIDING_PX = vec2(0.3, 4.0);
    const BY_SLIDING = 0.16;
    const WINDBLOWN_M = vec2(16.0, 3.0);
    const BY_WIND = 0.12;
    const MOST = 0.55;

    let windblown = ramp_over(WINDBLOWN_M, travel.distance) * f32(frame.elapsed_s > 0.0);
    let by_wind = BY_WIND * min(frame.wind, 1.0) * windblown;
    let by_time = (frame.blend + by_wind) * sqrt(clamp(frame.elapsed_s / USUAL_FRAME_S, 1.0, 4.0));
    return max(min(by_time + BY_SLIDING * ramp_over(SLIDING_PX, travel.parallax_px), MOST), frame.blend);
}

// Where the history cannot smooth dithered twigs, their neighbours do.
fn softening_by_sliding(travel: Travel) -> f32 {
    const MOST = 0.7;
    const SOFTENED_PX = vec2(0.4, 2.5);
    return MOST * ramp_over(SOFTENED_PX, travel.parallax_px);
}

fn blend_into_history(pixel: vec2i, travel: Travel) {
    let current = compressed(pixel);
    var sum = current;
    // The bounds of the 3 x 3 neighbourhood, from four pairs of opposite pixels.
    var low = current;
    var high = current;
    for (var pair = 0; pair < 4; pair++) {
        let offset = array(vec2(1, 0), vec2(0, 1), vec2(1, 1), vec2(1, -1))[pair];
        let neighbour = compressed(pixel + offset);
        let opposite = compressed(pixel - offset);
        sum += neighbour + opposite;
        low = min(low, min(neighbour, opposite));
        high = max(high, max(neighbour, opposite));
    }
    let uv = (vec2f(pixel) + 0.5 + travel.back_px) / frame.size;
    // A still picture is a plain average, with no reprojection and no clamp.
    let is_moving = frame.blend > 0.0;
    let before = select(textureLoad(history, pixel, 0).rgb, clamp(history_at(saturate(uv)), low, high), is_moving);
    let moving = select(moving_blend(travel), 1.0, was_off_screen(uv, travel));
    let fresh = mix(current, sum / 9.0, softening_by_sliding(travel) * f32(is_moving));
    textureStore(new_history, pixel, vec4(mix(before, fresh, select(-frame.blend, moving, is_moving)), 1.0));
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < frame.size) {
        blend_into_history(vec2i(id.xy), travel_with_camera(nearest_and_farthest(vec2i(id.xy))));
    }
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn resolve_with_motion(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < frame.size) {
        blend_into_history(vec2i(id.xy), travel_with_motion(nearest_and_farthest(vec2i(id.xy))));
    }
}

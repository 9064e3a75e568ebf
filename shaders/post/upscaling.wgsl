// Temporal upscaling: anti-aliasing into a history that has more pixels than are rendered. One invocation gathers the
// samples around one pixel of the history, each by how near it fell. The history's alpha is the weight that it holds.
//
// Source: the usual form of it, as surveyed by Yang, Liu and Salvi 2020.
// Cost: that of `anti_aliasing.wgsl` for each pixel of the history, and one read more.
// Gaps: what has just come into sight is as soft as the rendered size, for a few frames.
// Imports and shared constants: `src/render/post/anti_aliasing.rs`.

// A sample's weight is the exponential of its squared distance in pixels, times this.
const FALLOFF = -3.5;

// This frame's samples around a place.
struct Samples {
    // Weighed by their distances in pixels of the history, with the sum of those weights.
    sharp: vec4f,
    // The same by rendered pixels, and divided by that sum.
    soft: vec3f,
    low: vec3f,
    high: vec3f,
}

// `place` is among the rendered pixels, with their jitter.
fn samples_around(place: vec2f) -> Samples {
    const SOFT_FALLOFF = -2.0;

    let enlargement = frame.shown_size.y / frame.size.y;
    var found = Samples(vec4(0.0), vec3(0.0), vec3(1.0), vec3(0.0));
    var soft = vec4(0.0);
    for (var tap = 0; tap < 9; tap++) {
        let pixel = vec2i(floor(place)) + vec2(tap % 3, tap / 3) - 1;
        let colour = compressed(pixel);
        let away = vec2f(pixel) + 0.5 - place;
        found.sharp += vec4(colour, 1.0) * exp(FALLOFF * enlargement * enlargement * dot(away, away));
        soft += vec4(colour, 1.0) * exp(SOFT_FALLOFF * dot(away, away));
        found.low = min(found.low, colour);
        found.high = max(found.high, colour);
    }
    found.soft = soft.rgb / soft.a;
    return found;
}

fn rendered_place(shown: vec2u) -> vec2f {
    return ((vec2f(shown) + 0.5) / frame.shown_size + frame.jitter * vec2(0.5, -0.5)) * frame.size;
}

fn extremes_under(shown: vec2u) -> array<vec2i, 2> {
    return nearest_and_farthest(clamp(vec2i(rendered_place(shown)), vec2(0), vec2i(frame.size) - 1));
}

fn gather_into_history(shown: vec2u, travel: Travel) {
    // With no history, a pixel that no sample fell near is soft, and not a copy of the nearest.
    const LEAST_SOFT_SHARE = 0.04;
    // A sharp history takes more frames to fill, so it is kept this much longer.
    const PATIENCE = 1.5;

    let found = samples_around(rendered_place(shown));
    let usual_weight = PI / -FALLOFF * frame.size.y * frame.size.y / (frame.shown_size.y * frame.shown_size.y);
    let is_moving = frame.blend > 0.0;
    let uv = (vec2f(shown) + 0.5) / frame.shown_size + travel.back_px / frame.size * f32(is_moving);
    let kept = textureLoad(history, shown, 0).rgb;
    let before = select(kept, clamp(history_at(saturate(uv)), found.low, found.high), is_moving);

    let moving = select(moving_blend(travel), 1.0, was_off_screen(uv, travel));
    let frames_kept = select(-1.0 / frame.blend - 1.0, (1.0 / moving - 1.0) * PATIENCE, is_moving);
    let old_weight = min(textureSampleLevel(history, clamped, uv, 0.0).a, frames_kept * usual_weight);
    let softening = softening_by_sliding(travel) * f32(is_moving);
    let fresh = mix(found.sharp, vec4(found.soft, 1.0) * usual_weight, max(softening, LEAST_SOFT_SHARE));
    let weight = old_weight + fresh.a;
    textureStore(new_history, shown, vec4((before * old_weight + fresh.rgb) / weight, weight));
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn upscale(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < frame.shown_size) {
        gather_into_history(id.xy, travel_with_camera(extremes_under(id.xy)));
    }
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn upscale_with_motion(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < frame.shown_size) {
        gather_into_history(id.xy, travel_with_motion(extremes_under(id.xy)));
    }
}

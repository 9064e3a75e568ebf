// `resolve`: one invocation blends one pixel into its history (Karis 2014), which holds c / (1 + c).
// `develop`: one invocation sharpens one pixel of that, and applies the display curve.
// `vertex` and `fragment` scale the result to the target.

@group(0) @binding(20) var lit: texture_2d<f32>;
@group(0) @binding(21) var depths: texture_depth_2d;
@group(0) @binding(22) var history: texture_2d<f32>;
@group(0) @binding(23) var new_history: texture_storage_2d<rgba16float, write>;
@group(0) @binding(24) var resolved: texture_2d<f32>;
@group(0) @binding(25) var new_picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(26) var picture: texture_2d<f32>;

// Catmull and Rom's filter from five taps, which keeps a moving picture sharp.
fn history_at(uv: vec2f) -> vec3f {
    let middle = floor(uv * frame.size - 0.5) + 0.5;
    let t = uv * frame.size - middle;
    let before = t * (t * (1.0 - 0.5 * t) - 0.5);
    let after = t * t * (0.5 * t - 0.5);
    let inner = 1.0 - before - after;
    let centre = (middle + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / frame.size;
    let low = (middle - 1.0) / frame.size;
    let high = (middle + 2.0) / frame.size;
    let sum = vec4(textureSampleLevel(history, clamped, centre, 0.0).rgb, 1.0) * inner.x * inner.y
        + vec4(textureSampleLevel(history, clamped, vec2(low.x, centre.y), 0.0).rgb, 1.0) * before.x * inner.y
        + vec4(textureSampleLevel(history, clamped, vec2(high.x, centre.y), 0.0).rgb, 1.0) * after.x * inner.y
        + vec4(textureSampleLevel(history, clamped, vec2(centre.x, low.y), 0.0).rgb, 1.0) * inner.x * before.y
        + vec4(textureSampleLevel(history, clamped, vec2(centre.x, high.y), 0.0).rgb, 1.0) * inner.x * after.y;
    return sum.rgb / sum.a;
}

fn compressed(pixel: vec2i) -> vec3f {
    let light = textureLoad(lit, clamp(pixel, vec2(0), vec2i(frame.size) - 1), 0).rgb;
    return light / (1.0 + light);
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let now = compressed(pixel);
    var low = now;
    var high = now;
    for (var tap = 0; tap < 4; tap++) {
        let step = array(vec2(1, 0), vec2(0, 1), vec2(1, 1), vec2(1, -1))[tap];
        let pair = mat2x3(compressed(pixel + step), compressed(pixel - step));
        low = min(low, min(pair[0], pair[1]));
        high = max(high, max(pair[0], pair[1]));
    }
    let clip = ((vec2f(pixel) + 0.5) / frame.size - 0.5) * vec2(2.0, -2.0);
    let previous = frame.previous_clip_from_world * (frame.world_from_clip * vec4(clip, textureLoad(depths, pixel, 0), 1.0));
    let uv = (projected(previous).xy + frame.jitter) * vec2(0.5, -0.5) + 0.5;
    let is_moving = frame.blend > 0.0;
    let before = select(textureLoad(history, pixel, 0).rgb, clamp(history_at(saturate(uv)), low, high), is_moving);
    let blend = select(abs(frame.blend), 1.0, is_moving & (any(uv != saturate(uv)) | (previous.w <= 0.0)));
    textureStore(new_history, pixel, vec4(mix(before, now, blend), 1.0));
}

@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > frame.size) {
        return;
    }
    let uv = pixel / frame.size;
    let middle = textureLoad(resolved, id.xy, 0).rgb;
    let step = 0.6 / frame.size;
    let blurred = (textureSampleLevel(resolved, clamped, uv + step, 0.0).rgb + textureSampleLevel(resolved, clamped, uv - step, 0.0).rgb) * 0.5;
    let sharp = clamp(middle + clamp((middle - blurred) * 0.5, vec3(-0.03), vec3(0.03)), middle * 0.7, vec3(0.999));
    // The target is not an sRGB format, since the interface blends in encoded colours.
    let encoded = max(1.055 * pow(displayed(sharp / (1.0 - sharp)), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
    textureStore(new_picture, id.xy, vec4(encoded + (dither(pixel) - 0.5) / 255.0, 1.0));
}

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Screen {
    let clip = screen_corner(index);
    return Screen(clip, clip.xy * vec2(0.5, -0.5) + 0.5);
}

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    return textureSampleLevel(picture, clamped, in.uv, 0.0);
}

// Post-processing: temporal anti-aliasing with neighbourhood clamping, sharpening and tone mapping.
// `resolve`: one invocation blends one pixel into its history, which holds c / (1 + c).
// `develop`: one invocation sharpens one pixel of that, and applies the tone curve.
// `vertex` and `fragment` scale the result to the target.
//
// Source: Karis 2014, "High Quality Temporal Supersampling".
// Cost: per rendered pixel, 16 reads to resolve and 3 to develop; and 1 per pixel of the target.
// Gaps: there are no motion vectors. Reprojection follows the camera alone, so only the clamp keeps what moves from
// smearing. The scaling is bilinear.

// The pixels a side of a workgroup.
const FINISH_GROUP_SIDE = 8u;

@group(0) @binding(20) var lit: texture_2d<f32>;
@group(0) @binding(21) var depths: texture_depth_2d;
@group(0) @binding(22) var history: texture_2d<f32>;
@group(0) @binding(23) var new_history: texture_storage_2d<rgba16float, write>;
@group(0) @binding(24) var resolved: texture_2d<f32>;
@group(0) @binding(25) var new_picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(26) var picture: texture_2d<f32>;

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

@compute @workgroup_size(FINISH_GROUP_SIDE, FINISH_GROUP_SIDE)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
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
    let clip = vec4(ndc_from_uv((vec2f(pixel) + 0.5) / frame.size), textureLoad(depths, pixel, 0), 1.0);
    let previous = frame.previous_clip_from_world * (frame.world_from_clip * clip);
    let uv = uv_from_ndc(projected(previous).xy + frame.jitter);
    // A still picture is a plain average, with no reprojection and no clamp.
    let is_moving = frame.blend > 0.0;
    let before = select(textureLoad(history, pixel, 0).rgb, clamp(history_at(saturate(uv)), low, high), is_moving);
    let was_off_screen = any(uv != saturate(uv)) | (previous.w <= 0.0);
    let blend = select(abs(frame.blend), 1.0, is_moving & was_off_screen);
    textureStore(new_history, pixel, vec4(mix(before, current, blend), 1.0));
}

// An unsharp mask, limited so that it leaves no halo.
fn sharpened(pixel: vec2u, uv: vec2f) -> vec3f {
    const RADIUS_PIXELS = 0.6;
    const AMOUNT = 0.5;
    const MAX_CHANGE = 0.03;
    const DARKEST_SHARE = 0.7;
    // Short of 1, which stands for infinite light.
    const BRIGHTEST = 0.999;

    let middle = textureLoad(resolved, pixel, 0).rgb;
    let offset = RADIUS_PIXELS / frame.size;
    let neighbour = textureSampleLevel(resolved, clamped, uv + offset, 0.0).rgb;
    let opposite = textureSampleLevel(resolved, clamped, uv - offset, 0.0).rgb;
    let blurred = (neighbour + opposite) * 0.5;
    let change = clamp((middle - blurred) * AMOUNT, vec3(-MAX_CHANGE), vec3(MAX_CHANGE));
    return clamp(middle + change, middle * DARKEST_SHARE, vec3(BRIGHTEST));
}

// The tone curve, then sRGB's transfer function without its linear toe.
fn srgb_displayed(light: vec3f) -> vec3f {
    return max(1.055 * pow(displayed(light), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
}

@compute @workgroup_size(FINISH_GROUP_SIDE, FINISH_GROUP_SIDE)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    // A dither of one step hides banding.
    const BYTE_STEPS = 255.0;
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > frame.size) {
        return;
    }
    let sharp = sharpened(id.xy, pixel / frame.size);
    // The target is not an sRGB format, since the interface blends in encoded colours.
    let encoded = srgb_displayed(sharp / (1.0 - sharp));
    textureStore(new_picture, id.xy, vec4(encoded + (dither(pixel) - 0.5) / BYTE_STEPS, 1.0));
}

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

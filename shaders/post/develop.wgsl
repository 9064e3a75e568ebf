// One invocation sharpens one pixel of the history, and applies the tone curve.
//
// Source: a common technique.
// Cost: 3 reads per rendered pixel.
// Gaps: there is no bloom, and the mask is blurred along one diagonal only.
// Imports and shared constants: `src/render/post/develop.rs`.

@group(1) @binding(0) var resolved: texture_2d<f32>;
@group(1) @binding(1) var new_picture: texture_storage_2d<rgba8unorm, write>;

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

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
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

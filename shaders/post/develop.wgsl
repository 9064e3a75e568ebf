// One invocation sharpens one pixel of the history, adapts it to its surroundings, and applies the tone curve.
//
// Source: common techniques; the local adaptation is our own.
// Cost: 4 reads per pixel of the history.
// Gaps: the mask is blurred along one diagonal only.
// Imports and shared constants: `src/render/post/develop.rs`.

@group(1) @binding(1) var new_picture: texture_storage_2d<rgba8unorm, write>;
// See `glare.wgsl`.
@group(1) @binding(2) var glare: texture_2d<f32>;

// An unsharp mask, limited so that it leaves no halo.
fn sharpened(pixel: vec2u, uv: vec2f) -> vec3f {
    const RADIUS_PIXELS = 0.6;
    const AMOUNT = 0.5;
    const MAX_CHANGE = 0.03;
    const DARKEST_SHARE = 0.7;
    // Short of 1, which stands for infinite light.
    const BRIGHTEST = 0.999;

    let middle = textureLoad(resolved, pixel, 0).rgb;
    let offset = RADIUS_PIXELS / frame.shown_size;
    let neighbour = textureSampleLevel(resolved, clamped, uv + offset, 0.0).rgb;
    let opposite = textureSampleLevel(resolved, clamped, uv - offset, 0.0).rgb;
    let blurred = (neighbour + opposite) * 0.5;
    let change = clamp((middle - blurred) * AMOUNT, vec3(-MAX_CHANGE), vec3(MAX_CHANGE));
    return clamp(middle + change, middle * DARKEST_SHARE, vec3(BRIGHTEST));
}

// sRGB's transfer function, without its linear toe.
fn encoded(shown: vec3f) -> vec3f {
    return max(1.055 * pow(saturate(shown), vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
}

// The eye adapts to each part of a view, so that shade keeps its detail and sunlit leaves their colour. It also
// scatters a little of the brightest light over what is near it. A specimen has neither.
fn adapted(light: vec3f, uv: vec2f) -> vec3f {
    const MIDDLE_STOPS = -2.75;
    // The share of each stop under that, and over it, that is taken back; and the most that a pixel gains.
    const SHADE_LIFT = 0.2;
    const HIGHLIGHT_CUT = 0.08;
    const MOST_LIFT_STOPS = 0.9;
    const NIGHT_SUN_UP = vec2(-0.2, -0.08);
    // A pixel that is farther than this from its surroundings is of something else, which would give it a halo.
    const ALIKE_STOPS = 1.3;
    const LOCAL_CONTRAST = 0.14;
    // The tone curve would else take what is bright toward white.
    const HIGHLIGHT_SATURATION = 0.22;
    const BRIGHT_STOPS = vec2(-3.0, -0.5);
    const GLARE_SHARE = 0.025;

    let around = textureSampleLevel(glare, clamped, uv, 0.0);
    let own_stops = log2(max(dot(light, LUMA), 1e-4));
    let over = clamp(around.a, own_stops - ALIKE_STOPS, own_stops + ALIKE_STOPS) - MIDDLE_STOPS;
    let lift = min(-over * SHADE_LIFT, MOST_LIFT_STOPS) * mix(0.4, 1.0, ramp_over(NIGHT_SUN_UP, frame.sun.y));
    let detail = (own_stops - MIDDLE_STOPS - over) * LOCAL_CONTRAST;
    let gain = exp2(select(lift, -over * HIGHLIGHT_CUT, over > 0.0) + detail);
    let depth = 1.0 + HIGHLIGHT_SATURATION * ramp_over(BRIGHT_STOPS, own_stops);
    let coloured = max(mix(vec3(dot(light, LUMA)), light, depth), light * 0.5);
    let seen = mix(coloured * gain, around.rgb, GLARE_SHARE);
    return select(seen * frame.exposure_gain, light, frame.specimen_m > 0.0);
}

fn sharp_light(pixel: vec2u, uv: vec2f) -> vec3f {
    let sharp = sharpened(pixel, uv);
    return sharp / (1.0 - sharp);
}

fn developed(pixel: vec2u, light: vec3f, uv: vec2f) -> vec3f {
    // A dither of one step hides banding.
    const BYTE_STEPS = 255.0;
    // The target is not an sRGB format, since the interface blends in encoded colours.
    return encoded(displayed(adapted(light, uv))) + (dither(vec2f(pixel) + 0.5) - 0.5) / BYTE_STEPS;
}

fn store(pixel: vec2u, light: vec3f, uv: vec2f) {
    textureStore(new_picture, pixel, vec4(developed(pixel, light, uv), 1.0));
}

// A specimen without its paper, with premultiplied alpha. Its edges and its shadow are as clear as they can be and
// still look the same over paper.
fn without_paper(pixel: vec2u, colour: vec3f) -> vec4f {
    var inside = 1.0;
    for (var corner = 0; corner < 4; corner++) {
        let beside = vec2i(pixel) + vec2(corner & 1, corner >> 1u) * 2 - 1;
        inside *= f32(textureLoad(depths, clamp(beside, vec2(0), vec2i(frame.size) - 1), 0) > 0.0);
    }
    let paper = encoded(PAPER);
    let darkening = 1.0 - colour / paper;
    let alpha = saturate(max(inside, max(darkening.r, max(darkening.g, darkening.b))));
    return vec4(colour - paper * (1.0 - alpha), alpha);
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / frame.shown_size;
    if all(uv < vec2(1.0)) {
        store(id.xy, sharp_light(id.xy, uv), uv);
    }
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn develop_with_focus(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / frame.shown_size;
    if all(uv < vec2(1.0)) {
        store(id.xy, defocused(uv, sharp_light(id.xy, uv)), uv);
    }
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn develop_without_paper(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / frame.shown_size;
    if all(uv < vec2(1.0)) {
        textureStore(new_picture, id.xy, without_paper(id.xy, developed(id.xy, sharp_light(id.xy, uv), uv)));
    }
}

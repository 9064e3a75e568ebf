// A small, blurred copy of the frame: its light, and the mean logarithm of its luminance.
// `shrink`: one invocation averages one block of the history.
// `blur`: one invocation blurs one texel of that.
//
// Source: common techniques.
// Cost: 16 reads and then 81, for each of some 7,000 texels, at any size of picture.
// Gaps: a glint between the taps is missed.
// Imports and shared constants: `src/render/post/glare.rs`.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var new_glare: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn shrink(@builtin(global_invocation_id) id: vec3u) {
    const TAPS_A_SIDE = 4u;
    // The history holds c / (1 + c), so this is a light of 15.
    const BRIGHTEST = 0.94;
    const DARKEST = 1e-3;

    var sum = vec4(0.0);
    for (var tap = 0u; tap < TAPS_A_SIDE * TAPS_A_SIDE; tap++) {
        let within = (vec2f(vec2(tap % TAPS_A_SIDE, tap / TAPS_A_SIDE)) + 0.5) / f32(TAPS_A_SIDE);
        let uv = (vec2f(id.xy) + within) / vec2f(textureDimensions(new_glare));
        let compressed = min(textureSampleLevel(source, clamped, uv, 0.0).rgb, vec3(BRIGHTEST));
        let light = compressed / (1.0 - compressed);
        sum += vec4(light, log2(max(dot(light, LUMA), DARKEST)));
    }
    textureStore(new_glare, id.xy, sum / f32(TAPS_A_SIDE * TAPS_A_SIDE));
}

// The light has a sharp peak and a long tail, as glare does. The luminance is blurred evenly.
@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    const REACH_TAPS = 4;
    const TEXELS_APART = 1.5;
    const GLARE_FALLOFF = 0.8;
    const ADAPTATION_FALLOFF = 0.16;

    var sum = vec4(0.0);
    var weights = vec4(0.0);
    for (var down = -REACH_TAPS; down <= REACH_TAPS; down++) {
        for (var across = -REACH_TAPS; across <= REACH_TAPS; across++) {
            let step = vec2f(vec2(across, down));
            let uv = (vec2f(id.xy) + 0.5 + step * TEXELS_APART) / vec2f(textureDimensions(new_glare));
            let weight = vec4(vec3(exp(-GLARE_FALLOFF * length(step))), exp(-ADAPTATION_FALLOFF * dot(step, step)));
            sum += textureSampleLevel(source, clamped, uv, 0.0) * weight;
            weights += weight;
        }
    }
    textureStore(new_glare, id.xy, sum / weights);
}

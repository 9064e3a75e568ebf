// Tone mapping, and its inverse.
//
// Source: our own.
// Cost: one power a channel.
// Gaps: a bright colour shifts in hue on its way to white.
// Imports and shared constants: `src/render/frame/shaders.rs`.

// The tone curve is a sigmoid per channel, through middle grey.
const TONE_CONTRAST = 1.32;
// The light that shows as half of white.
const TONE_SHOULDER = 0.52;
// Contrast in each channel also deepens colours, and this much grey takes that back.
const TONE_DESATURATION = 0.12;

// Tone mapping: from exposed light to linear colour between 0 and 1.
fn displayed(light: vec3f) -> vec3f {
    let greyed = mix(light, vec3(dot(light, LUMA)), TONE_DESATURATION);
    let raised = pow(max(greyed, vec3(1e-7)) / TONE_SHOULDER, vec3(TONE_CONTRAST));
    return raised / (1.0 + raised);
}

// The inverse of `displayed`.
fn undisplayed(shown: vec3f) -> vec3f {
    let greyed = TONE_SHOULDER * pow(shown / (1.0 - shown), vec3(1.0 / TONE_CONTRAST));
    return (greyed - TONE_DESATURATION * dot(greyed, LUMA)) / (1.0 - TONE_DESATURATION);
}

// Bare rock, for crags and boulders. Each pixel takes its texture from one of three sides, picked by
// dither, and anti-aliasing blends them; so nothing stretches, and the beds stay level.

// Brightness, the slope along U and V, and patches.
@group(0) @binding(15) var rock_detail: texture_2d<f32>;

struct Rock {
    albedo: vec3f,
    normal: vec3f,
    // About 1, and less in joints.
    relief: f32,
}

// `dx` and `dy` are the derivatives of `at`. `metres` is the width of the coarsest of three scales.
fn rock(at: vec3f, dx: vec3f, dy: vec3f, normal: vec3f, metres: f32, choice: f32) -> Rock {
    let weights = pow(abs(normal) * vec3(1.0, 0.6, 1.0), vec3(6.0)) + 1e-6;
    let lot = choice * (weights.x + weights.y + weights.z);
    let axes = mat2x3(select(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), lot < weights.x), select(vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), lot > weights.x + weights.z));
    let place = at + vec3(frame.camera_wrapped.x, frame.camera.y, frame.camera_wrapped.y);
    let wander = noise_at(place.xz / 4096.0);
    let uv = place * axes + (wander.rg - 0.5) * metres * 0.6;
    var relief = 1.0;
    var slope = vec2(0.0);
    var patches = 0.0;
    var scale = 1.0 / metres;
    for (var octave = 0; octave < 3; octave++) {
        let texel = textureSampleGrad(rock_detail, repeating, uv * scale, dx * axes * scale, dy * axes * scale);
        relief *= 0.3 + 1.4 * texel.r;
        slope += texel.gb - 0.5;
        patches += texel.a / 3.0;
        scale *= 8.0;
    }
    let warm = ramp(9.0, 20.0, mean_temperature(vec3(at.x, -1e5, 0.0)));
    let stone = mix(mix(vec3(0.185, 0.18, 0.175), vec3(0.25, 0.22, 0.18), wander.g), vec3(0.35, 0.215, 0.13), warm * (0.45 + 0.55 * wander.r));
    let lichen = ramp(0.52, 0.6, patches) * (1.0 - warm) * 0.55;
    return Rock(mix(stone, vec3(0.2, 0.21, 0.12), lichen) * relief, normalize(normal - axes * slope * 2.2), relief);
}

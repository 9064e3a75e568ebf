// Part of developing: depth of field. Each pixel gathers those whose circles of confusion cover it.
//
// Source: scattering as gathering, as in Jimenez 2014, "Next Generation Post Processing in Call of Duty".
// Cost: twice `FOCUS_TAPS` reads per pixel, in photo mode alone.
// Gaps: nothing shows from behind a blurred foreground. Water has the depth of its bed.
// Imports and shared constants: `src/render/post/develop.rs`.

const FOCUS_TAPS = 160u;

@group(1) @binding(0) var resolved: texture_2d<f32>;
@group(1) @binding(3) var depths: texture_depth_2d;

// One over the distance along the line of sight. Depth is that, times the distance to the near plane.
fn dioptres_at(uv: vec2f) -> f32 {
    let pixel = min(vec2u(saturate(uv) * frame.size), vec2u(frame.size) - 1u);
    return textureLoad(depths, pixel, 0) / view.clip_from_world[3].z;
}

// Where the photographer has set none, that of the nearest thing in the middle of the picture.
fn focused_dioptres() -> f32 {
    const SPOT = 0.008;

    var nearest = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        nearest = max(nearest, dioptres_at(0.5 + vec2f(vec2(tap % 3, tap / 3) - 1) * SPOT));
    }
    return select(nearest, 1.0 / max(frame.focus_m, TINY), frame.focus_m > 0.0);
}

// `sharp` is the pixel as it would be if all were in focus.
fn defocused(uv: vec2f, sharp: vec3f) -> vec3f {
    // In heights of the picture.
    const WIDEST_BLUR = 0.022;
    const GOLDEN_ANGLE = 2.39996;
    const BRIGHTEST = 0.97;
    // What is behind a pixel spreads over it no farther than this many times its own blur.
    const SPILL = 1.5;

    let focus = focused_dioptres();
    let here = dioptres_at(uv);
    let own_blur = min(abs(here - focus) * frame.aperture, WIDEST_BLUR);
    let pixel = 1.0 / frame.shown_size.y;
    var sum = vec4(0.0);
    for (var tap = 0u; tap < FOCUS_TAPS; tap++) {
        // Taps lie closer near the middle, so that a slight blur has enough of them.
        let radius = WIDEST_BLUR * f32(tap) / f32(FOCUS_TAPS);
        let angle = f32(tap) * GOLDEN_ANGLE;
        let there = uv + vec2(cos(angle) * frame.size.y / frame.size.x, sin(angle)) * radius;
        let dioptres = dioptres_at(there);
        let widest = select(WIDEST_BLUR, min(own_blur * SPILL, WIDEST_BLUR), dioptres < here);
        let blur = min(abs(dioptres - focus) * frame.aperture, widest) + pixel * 0.5;
        let weight = saturate((blur - radius) / pixel + 0.5) * (radius + pixel * 0.25) / (blur * blur);
        let compressed = min(textureSampleLevel(resolved, clamped, there, 0.0).rgb, vec3(BRIGHTEST));
        sum += vec4(select(compressed / (1.0 - compressed), sharp, radius < pixel), 1.0) * weight;
    }
    return sum.rgb / sum.a;
}

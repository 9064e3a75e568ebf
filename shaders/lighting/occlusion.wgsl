// Screen-space ambient occlusion and contact shadows.
//
// Source: the pairs of taps follow Loos and Sloan 2010, "Volumetric Obscurance". The weights are our own.
// Cost: per pixel, twice `FINE_TAPS` + 2 reads, and in the sun `FINE_TAPS` + 2 more.
// Gaps: both know only what is on screen.
// Imports and shared constants: `src/render/lighting/mod.rs`.

// How much of the sky the creases in the depth buffer leave. A pair of taps on a plane cancels out.
fn ambient_visibility(pixel: vec2f, depth: f32, distance: f32, pixel_noise: f32) -> f32 {
    const NEAR_RADIUS_M = 0.75;
    const RADIUS_GROWTH = 0.03;
    // The screen's heights in a radian, about, and the most of one that a tap reaches.
    const SCREENS_PER_RADIAN = 0.87;
    const MAX_RADIUS_SCREENS = 0.14;
    const LEAST_PIXELS = 1.5;
    // A second dither, drawn from the first, varies the radius.
    const REDITHER = 7.0;
    // What stands this many radii in front is another object, and hides nothing.
    const RANGE_CHECK_RADII = vec2(3.5, 1.2);
    const STRENGTH = 1.9;

    let radius_m = NEAR_RADIUS_M + distance * RADIUS_GROWTH;
    let pixels_per_m = SCREENS_PER_RADIAN * frame.size.y / distance;
    let radius_px = min(radius_m * pixels_per_m, MAX_RADIUS_SCREENS * frame.size.y);
    let pairs = FINE_TAPS + 1u;
    var way = unit_circle(pixel_noise);
    var hidden = 0.0;
    for (var pair = 0u; pair < pairs; pair++) {
        let along = (f32(pair) + fract(pixel_noise * REDITHER)) / f32(pairs);
        let offset = round(way * (LEAST_PIXELS + radius_px * along * along));
        let ahead_m = (vec2(depth_at(pixel + offset), depth_at(pixel - offset)) / depth - 1.0) * distance;
        let apart_m = length(offset) / pixels_per_m;
        let sines = ahead_m * inverseSqrt(max(ahead_m * ahead_m + apart_m * apart_m, vec2(TINY)));
        hidden += saturate(sines.x + sines.y) * ramp_over(RANGE_CHECK_RADII, max(ahead_m.x, ahead_m.y) / radius_m);
        way = turned_by_golden_angle(way);
    }
    return exp(-STRENGTH * hidden / f32(pairs));
}

// How much of the sun gets past what is too small or too near for the shadow maps, such as grass and litter.
fn contact_visibility(at: vec3f, pixel_noise: f32) -> f32 {
    const NEAR_REACH_M = 0.22;
    const REACH_GROWTH = 0.012;
    // What is in front of the ray by more than the first of these is a hit, and by more than the second is not.
    const BIAS_SHARE = 0.0025;
    const THICKNESS_REACHES = 0.8;
    const STRENGTH = 0.68;
    const FADING_M = vec2(70.0, 35.0);

    let distance = length(at);
    let reach_m = NEAR_REACH_M + distance * REACH_GROWTH;
    let start = view.clip_from_world * vec4(at, 1.0);
    let course = view.clip_from_world * vec4(frame.light * reach_m, 0.0);
    let steps = FINE_TAPS + 2u;
    var is_hit = false;
    for (var step = 0u; step < steps; step++) {
        let along = (f32(step) + 0.5 + pixel_noise) / f32(steps);
        let point = projected(start + course * along);
        let ahead = depth_at(uv_from_ndc(point.xy) * frame.size) / point.z - 1.0;
        is_hit |= (ahead > BIAS_SHARE) & (ahead * distance < reach_m * THICKNESS_REACHES);
    }
    return 1.0 - STRENGTH * f32(is_hit) * ramp_over(FADING_M, distance);
}

// Screen-space ambient occlusion, and shafts of light.
//
// Source: common techniques; the weights are our own.
// Cost: per pixel, twice `FINE_TAPS` reads for each, and 3 more for the shafts' clouds and mountains.
// Gaps: occlusion knows only what is on screen, and shafts only the second cascade.
// Imports and shared constants: `src/render/lighting/mod.rs`.

// Ambient occlusion: how much of the sky the creases in the depth buffer leave. A pair of taps on a plane cancels out.
fn ambient_visibility(pixel: vec2f, depth: f32, distance: f32, pixel_noise: f32) -> f32 {
    const NEAR_RADIUS_M = 0.3;
    const RADIUS_GROWTH = 0.014;
    // The screen's heights in a radian, about, and the most of one that a tap reaches.
    const SCREENS_PER_RADIAN = 0.87;
    const MAX_RADIUS_SCREENS = 0.07;
    // A second dither, drawn from the first, varies the radius.
    const LEAST_REACH = 0.3;
    const DITHERED_REACH = 0.7;
    const REDITHER = 7.0;
    // What stands this many radii in front is another object, and hides nothing.
    const RANGE_CHECK_RADII = vec2(12.0, 3.0);
    const SPIRAL_SHRINK = 0.55;
    const STRENGTH = 0.6;

    let radius_m = NEAR_RADIUS_M + distance * RADIUS_GROWTH;
    let radius_screens = min(radius_m / distance * SCREENS_PER_RADIAN, MAX_RADIUS_SCREENS);
    let reach = LEAST_REACH + DITHERED_REACH * fract(pixel_noise * REDITHER);
    var offset = unit_circle(pixel_noise) * radius_screens * frame.size.y * reach;
    var hidden = 0.0;
    for (var tap = 0u; tap < FINE_TAPS; tap++) {
        let ahead = (vec2(depth_at(pixel + offset), depth_at(pixel - offset)) / depth - 1.0) * distance / radius_m;
        hidden += saturate(ahead.x + ahead.y) * ramp_over(RANGE_CHECK_RADII, max(ahead.x, ahead.y));
        offset = vec2(-offset.y, offset.x) * SPIRAL_SHRINK;
    }
    return 1.0 - STRENGTH * hidden / max(f32(FINE_TAPS), 1.0);
}

// Sunlight that the near air scatters, where it is not in shadow.
fn light_shafts(at: vec3f, direction: vec3f, pixel_noise: f32) -> vec3f {
    const REACH_M = 70.0;
    const CASCADE = 1u;
    const ALL_ROUND = 0.1;
    const FORWARD_SHARPNESS = 7.0;
    const CLEAR_PER_M = 0.0005;
    const MIST_PER_M = 0.0022;

    if FINE_TAPS == 0u {
        return vec3(0.0);
    }
    let taps = FINE_TAPS * 2u;
    let reach = min(length(at), REACH_M);
    var lit = 0.0;
    for (var tap = 0u; tap < taps; tap++) {
        let point = direction * reach * (f32(tap) + pixel_noise) / f32(taps);
        let clip = (frame.shadow_from_world[CASCADE] * vec4(point, 1.0)).xyz;
        lit += textureSampleCompareLevel(shadow_maps, nearer, uv_from_ndc(clip.xy), CASCADE, clip.z) / f32(taps);
    }
    let phase = ALL_ROUND + forward_lobe(direction, FORWARD_SHARPNESS);
    let scattering = CLEAR_PER_M + MIST_PER_M * frame.mist;
    return daylight.direct * distant_visibility(vec3(0.0)) * lit * reach * phase * scattering;
}

// The air of a wood: the haze between its trunks, and the shafts that the sun draws in that and in mist.
//
// Source: a common technique; the weights are our own.
// Cost: per pixel, twice `FINE_TAPS` shadow reads, as many of noise in a wood, and 3 more for clouds and mountains.
// Gaps: shafts know only one cascade. The haze is that of the wood in which the camera stands.
// Imports and shared constants: `src/render/lighting/mod.rs`.

const SHAFT_REACH_M = 50.0;

// What a metre of a wood's still, damp air scatters.
fn woodland_haze(enclosed: f32) -> f32 {
    const DRY_PER_M = 0.0008;
    const DAMP_PER_M = 0.0013;
    const STEAMING_PER_M = 0.003;
    const RAIN_PER_M = 0.002;

    let steaming = tropicality(vec3(0.0)) * STEAMING_PER_M;
    return enclosed * (DRY_PER_M + frame.dampness * (DAMP_PER_M + steaming) + frame.soaked * RAIN_PER_M);
}

// From 0 to 1: whether a point is in one of the beams from chinks that are too small for the shadow maps.
fn in_beam(at: vec3f) -> f32 {
    const BEAMS_M = 32.0;
    const BEAM_NOISE = vec2(0.63, 0.7);
    const LEAST_UP = 0.15;
    // They fade before they grow too many to tell apart.
    const NEAR_M = vec2(45.0, 20.0);
    const CLEAR_OF_THE_EYE_M = vec2(1.0, 5.0);

    let at_eye_level = at.xz + frame.camera_wrapped - frame.light.xz * at.y / max(frame.light.y, LEAST_UP);
    let chinks = textureSampleLevel(noise, repeating, at_eye_level / BEAMS_M, 1.0).g;
    return ramp_over(BEAM_NOISE, chinks) * ramp_over(NEAR_M, length(at)) * ramp_over(CLEAR_OF_THE_EYE_M, length(at));
}

// The share of the way to a place that is in the sun. Beams count for `beams` of it.
fn sunlit_share(way: vec3f, beams: f32, pixel_noise: f32) -> f32 {
    // The finest that reaches so far.
    let cascade = select(2u, 1u, frame.shadow_texel_m[1] > 0.0);
    let start = frame.shadow_from_world[cascade][3].xyz;
    let course = (frame.shadow_from_world[cascade] * vec4(way, 0.0)).xyz;
    let taps = FINE_TAPS * 2u;
    var lit = 0.0;
    for (var tap = 0u; tap < taps; tap++) {
        let along = (f32(tap) + pixel_noise) / f32(taps);
        let clip = start + course * along;
        lit += textureSampleCompareLevel(shadow_maps, nearer, uv_from_ndc(clip.xy), cascade, clip.z);
        if beams * along > 0.0 {
            lit += beams * in_beam(way * along);
        }
    }
    return lit / f32(taps);
}

// `light` from `at`, as it reaches the eye through the nearest air.
fn through_shafts(light: vec3f, at: vec3f, direction: vec3f, enclosed: f32, pixel_noise: f32) -> vec3f {
    const ALL_ROUND = 0.07;
    const FORWARD_SHARPNESS = 6.0;
    const CLEAR_PER_M = 0.00015;
    const MIST_PER_M = 0.0012;
    const MIST_IN_A_WOOD_PER_M = 0.006;
    // The haze is lit by what comes through the leaves, and it ends at their tops.
    const HAZE_COLOUR = vec3(0.062, 0.11, 0.125);
    const HAZE_REACH_M = 130.0;
    const HAZE_DEPTH_M = 14.0;
    const CLEAR_M = 8.0;
    const BEAM_STRENGTH = 1.6;
    // A shaft that is seen end on has no shape, and would be a grey veil on the leaves.
    const LOOKING_UP = vec2(0.45, 0.85);
    const END_ON_SHARE = 0.3;
    // Light that has come down through leaves is warmer.
    const SHAFT_TINT = vec3(1.0, 0.97, 0.7);

    let distance = length(at);
    let sunlight = daylight.direct * distant_visibility(vec3(0.0));
    let haze = woodland_haze(enclosed);
    let hazy_m = min(distance, HAZE_DEPTH_M / max(direction.y, HAZE_DEPTH_M / HAZE_REACH_M));
    let glow = HAZE_COLOUR * (daylight.ambient + sunlight * saturate(frame.light.y) * 0.5);
    let hazed = mix(glow, light, exp(-haze * max(hazy_m - CLEAR_M, 0.0)));

    let reach = min(distance, SHAFT_REACH_M);
    let end_on = ramp_over(LOOKING_UP, direction.y) * enclosed;
    let phase = ALL_ROUND + forward_lobe(direction, FORWARD_SHARPNESS) * mix(1.0, END_ON_SHARE, end_on);
    let scattering = CLEAR_PER_M + haze + frame.mist * mix(MIST_PER_M, MIST_IN_A_WOOD_PER_M, enclosed);
    // Over the crowns all the air is lit, and would only veil them.
    let under_crowns = mix(reach, min(reach, hazy_m * 1.3), enclosed);
    let beams = BEAM_STRENGTH * enclosed * (1.0 - bare_at(vec3(0.0)));
    let scattered = sunlit_share(direction * under_crowns, beams, pixel_noise) * under_crowns * phase * scattering;
    return hazed + sunlight * mix(vec3(1.0), SHAFT_TINT, enclosed) * scattered;
}

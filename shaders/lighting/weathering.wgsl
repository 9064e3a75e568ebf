// Snow and wetness, laid over the G-buffer as it is lit.
//
// Source: our own.
// Cost: 7 reads of noise per pixel where snow lies.
// Gaps: snow has thickness only on the ground near the camera. Rain makes no puddles.
// Imports and shared constants: `src/render/lighting/mod.rs`.

// How much snow a place needs before it turns white. From afar, snow lies in broad fields; close by, their edges are
// ragged. `far` runs from 0 to 1.
fn snow_threshold(at: vec3f, far: f32) -> f32 {
    // The widths over which each noise repeats.
    const FIELDS_M = 4096.0;
    const PATCHES_M = 64.0;
    const RAGS_M = 4.0;
    const RAGS_WEIGHT = 0.3;
    const NEAR_DETAIL = 0.5;
    const FAR_DETAIL = 0.08;

    let place = at.xz + frame.camera_wrapped;
    let detail = noise_at(place / PATCHES_M).g + (noise_at(place / RAGS_M).g - 0.5) * RAGS_WEIGHT;
    return mix(noise_at(place / FIELDS_M).r, detail, mix(NEAR_DETAIL, FAR_DETAIL, far));
}

// How much of a leaf is white. Snow lies in clumps: most on what faces up and is in the open, and after a fresh fall.
fn snow_on_leaves(plain: Surface, at: vec3f, snow: f32) -> f32 {
    const CLUMPS_M = vec3(4.0, 1.6, 4.0);
    const UP_WEIGHT = 0.42;
    const SKY_WEIGHT = 0.42;
    const OLD_SNOW = 0.05;
    const NEAR_EDGE = 0.04;
    const FAR_EDGE = 0.35;
    const FAR_M = vec2(30.0, 200.0);
    // It slides off in a thaw.
    const LOADING_COVER = vec2(0.8, 1.0);
    // From afar, the dark between the boughs is part of every pixel.
    const FROM_AFAR = 0.3;
    const CLUMPS_END = 0.18;

    let place = wrapped_place(at);
    let clumps = textureSampleLevel(cells, repeating, place / CLUMPS_M, 0.0).r;
    let up = plain.normal.y * 2.0 - 1.0;
    let load = up * UP_WEIGHT + plain.albedo.a * SKY_WEIGHT - OLD_SNOW * (1.0 - frame.whitened);
    let far = ramp_over(FAR_M, length(at));
    let edge = mix(NEAR_EDGE, FAR_EDGE, far);
    return ramp(-edge, edge, load + CLUMPS_END - clumps) * ramp_over(LOADING_COVER, snow) * mix(1.0, FROM_AFAR, far);
}

// How much of a surface is white, where `lying_snow` gives `snow`.
fn snow_cover(plain: Surface, at: vec3f, crowns: Skylight, snow: f32) -> f32 {
    const FAR_M = vec2(40.0, 400.0);
    // Depths are in the units of the threshold's noise.
    const FULL_DEPTH = 0.75;
    const LOST_UNDER_SHELTER = 0.1;
    const LOST_IN_A_WELL = 0.45;
    const LOST_ON_SLOPES = 0.12;
    const COVERING_DEPTH = vec2(0.0, 0.035);
    const CLINGING_DEPTH = vec2(0.0, 0.2);
    const CLINGING_C = vec2(0.0, -5.0);
    // The normal's Y at which snow begins to lie, and how much more it takes to hold it all.
    const STEEPEST = 0.5;
    const STEEPEST_CLINGING = -0.1;
    const NEAR_SLOPE_BLEND = 0.28;
    const FAR_SLOPE_BLEND = 0.45;
    // The ground at the foot of a trunk sees so little sky, and is bare.
    const WELL_SKY = vec2(0.72, 0.4);
    const RAGS_M = 2.0;
    const WELL_RAGGEDNESS = 0.75;
    const WELL_HEIGHT_M = vec2(0.9, 0.5);

    let sky_share = plain.albedo.a;
    let rags = noise_at((at.xz + frame.camera_wrapped) / RAGS_M).g - 0.5;
    let well = ramp_over(WELL_SKY, sky_share + rags * WELL_RAGGEDNESS)
        * ramp_over(WELL_HEIGHT_M, crowns.above_ground_m) * vicinity_share(at);
    let far = ramp_over(FAR_M, length(at));
    let lost = (1.0 - sky_share * crowns.share) * LOST_UNDER_SHELTER + well * LOST_IN_A_WELL;
    let depth = snow * FULL_DEPTH - lost - snow_threshold(at, far);
    // Deep snow holds on to steeper rock, and buries its small ledges.
    let clinging = ramp_over(CLINGING_DEPTH, depth) * far * ramp_over(CLINGING_C, temperature_now(at));
    let steepest = mix(STEEPEST, STEEPEST_CLINGING, clinging);
    let level = ramp(steepest, steepest + mix(NEAR_SLOPE_BLEND, FAR_SLOPE_BLEND, far), plain.normal.y * 2.0 - 1.0);
    return ramp_over(COVERING_DEPTH, depth + (level - 1.0) * LOST_ON_SLOPES) * level;
}

// The tilt of the snow's crust along X and Z, as the G-buffer packs it; and its brightness, which is less where needles
// and flakes of bark have fallen on it.
fn snow_grain(at: vec3f, crowns: Skylight) -> vec3f {
    const CRUST_M = 8.0;
    const SPECKS_M = 0.5;
    const TILT = 0.42;
    const SPECK_SHARE = 0.07;
    const SPECK = vec2(0.7, 0.9);
    const SPECK_DARKENING = 0.55;
    const LOST_M = vec2(45.0, 8.0);

    let place = at.xz + frame.camera_wrapped;
    let near = ramp_over(LOST_M, length(at));
    let crust = noise_at(place / CRUST_M);
    let specks = noise_at(place / SPECKS_M);
    let share = SPECK_SHARE * (1.0 - crowns.seen) * (1.0 - frame.snow) * crust.r * crust.r * 3.0;
    let speck = ramp_over(SPECK, specks.b) * f32(specks.a < share);
    return vec3((crust.gr - 0.5) * TILT * near, 1.0 - SPECK_DARKENING * speck * near);
}

// From 0 to 1. Rain wets all but fur, the sea wets its beach, and a rainforest's leaves are never dry.
fn wetness(found: Surface, at: vec3f, crowns: Skylight) -> f32 {
    const STEAMING_DAMPNESS = vec2(0.6, 0.95);
    const IN_RAINFOREST = 0.7;
    const WASHED_M = vec2(0.36, 0.2);

    let steaming = tropicality(at) * ramp_over(STEAMING_DAMPNESS, frame.dampness)
        * (1.0 - crowns.seen) * f32(found.normal.a > LEAF_TRANSLUCENCY);
    let washed = ramp_over(WASHED_M, at.y + frame.camera.y);
    return max(max(frame.soaked, steaming * IN_RAINFOREST), washed) * f32(!is_fur(found)) * (1.0 - lying_snow(at));
}

// Snow and rain on a surface.
fn weathered(plain: Surface, at: vec3f, crowns: Skylight, wet: f32) -> Surface {
    const WET_DARKENING = 0.42;
    const WET_FOLIAGE_DARKENING = 0.12;
    // The sea keeps the shore clear below this.
    const LOWEST_SNOW_M = 0.3;
    const SNOW_ALBEDO = vec3(0.8, 0.83, 0.88);

    var out = plain;
    let darkening = select(WET_DARKENING, WET_FOLIAGE_DARKENING, plain.normal.a > 0.0);
    out.albedo *= vec4(vec3(1.0 - wet * darkening), 1.0);
    let snow = lying_snow(at);
    if KIND > LAND && !is_fur(plain) && snow > 0.0 && at.y + frame.camera.y > LOWEST_SNOW_M {
        var cover = snow_on_leaves(plain, at, snow) * f32(crowns.above_ground_m > 0.7);
        if plain.normal.a <= LEAF_TRANSLUCENCY {
            cover = snow_cover(plain, at, crowns, snow);
        }
        let grain = snow_grain(at, crowns);
        out.albedo = mix(out.albedo, vec4(SNOW_ALBEDO * grain.z, sqrt(plain.albedo.a)), cover);
        out.normal += vec4(grain.x, 0.0, grain.y, 0.0) * cover;
        // What is mostly snow is not lit as foliage.
        out.normal.a *= f32(cover < 0.5);
    }
    return out;
}

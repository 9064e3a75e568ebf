// Snow and wetness, laid over the G-buffer as it is lit.
//
// Source: our own.
// Cost: 3 reads of noise per pixel where snow lies.
// Gaps: snow has no thickness, and what is wet is only darker.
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

// How much of a surface is white, where `lying_snow` gives `snow`.
fn snow_cover(plain: Surface, at: vec3f, snow: f32) -> f32 {
    const FAR_M = vec2(40.0, 400.0);
    // Depths are in the units of the threshold's noise.
    const FULL_DEPTH = 0.75;
    const LOST_UNDER_SHELTER = 0.2;
    const LOST_ON_SLOPES = 0.12;
    const COVERING_DEPTH = vec2(0.0, 0.035);
    const CLINGING_DEPTH = vec2(0.0, 0.2);
    const CLINGING_C = vec2(0.0, -5.0);
    // The normal's Y at which snow begins to lie, and how much more it takes to hold it all.
    const STEEPEST = 0.5;
    const STEEPEST_CLINGING = -0.1;
    const NEAR_SLOPE_BLEND = 0.28;
    const FAR_SLOPE_BLEND = 0.45;
    const ON_LEAVES = 0.4;

    let sky_share = plain.albedo.a;
    let is_leafy = plain.normal.a > LEAF_TRANSLUCENCY;
    let far = ramp_over(FAR_M, length(at));
    let depth = snow * FULL_DEPTH + (sky_share - 1.0) * LOST_UNDER_SHELTER - snow_threshold(at, far);
    // Deep snow holds on to steeper rock, and buries its small ledges.
    let clinging = ramp_over(CLINGING_DEPTH, depth) * far * ramp_over(CLINGING_C, temperature_now(at)) * f32(!is_leafy);
    let steepest = mix(STEEPEST, STEEPEST_CLINGING, clinging);
    let level = ramp(steepest, steepest + mix(NEAR_SLOPE_BLEND, FAR_SLOPE_BLEND, far), plain.normal.y * 2.0 - 1.0);
    let held = select(1.0, ON_LEAVES * sky_share, is_leafy);
    return ramp_over(COVERING_DEPTH, depth + (level - 1.0) * LOST_ON_SLOPES) * level * held;
}

// Snow and rain on a surface.
fn weathered(plain: Surface, at: vec3f) -> Surface {
    const WET_DARKENING = 0.35;
    const WET_FOLIAGE_DARKENING = 0.12;
    // The sea keeps the shore clear below this.
    const LOWEST_SNOW_M = 0.3;
    const SNOW_ALBEDO = vec3(0.8, 0.83, 0.88);

    var out = plain;
    let darkening = select(WET_DARKENING, WET_FOLIAGE_DARKENING, plain.normal.a > 0.0);
    out.albedo *= vec4(vec3(1.0 - frame.soaked * darkening), 1.0);
    let snow = lying_snow(at);
    if KIND > LAND && !is_fur(plain) && snow > 0.0 && at.y + frame.camera.y > LOWEST_SNOW_M {
        let cover = snow_cover(plain, at, snow);
        out.albedo = mix(out.albedo, vec4(SNOW_ALBEDO, sqrt(plain.albedo.a)), cover);
        // What is mostly snow is not lit as foliage.
        out.normal.a *= f32(cover < 0.5);
    }
    return out;
}

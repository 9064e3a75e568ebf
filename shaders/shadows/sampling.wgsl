// Part of lighting: what keeps the sun from a place. A shadow softens with the distance to its caster.
//
// Source: Fernando 2005, "Percentage-Closer Soft Shadows".
// Cost: per pixel, `SHADOW_TAPS` + 2 shadow reads, and 3 reads for clouds and mountains.
// Gaps: a map holds only the caster that is nearest to the sun, so a fern's shadow is soft at the edge of a crown's.
// Imports and shared constants: `src/render/shadows/mod.rs`.

// How much of the light gets past clouds, mountains and fog.
fn distant_visibility(at: vec3f) -> f32 {
    const CLOUD_SHADOW = 0.76;
    const MORE_WHEN_OVERCAST = 0.23;
    const CLOUD_EDGE_COVERAGE = vec2(0.02, 0.12);
    // Heights above the top of the land's shadow.
    const MOUNTAIN_PENUMBRA_M = vec2(-45.0, 10.0);
    const FOG_SHADOW = 0.85;

    if KIND == SPECIMEN {
        return 1.0;
    }
    let altitude = at.y + frame.camera.y;
    let coverage = cloud_coverage(cloud_uv(at.xz + offset_to_clouds(altitude)));
    let cloud_shadow = (CLOUD_SHADOW + MORE_WHEN_OVERCAST * frame.cloud) * ramp_over(CLOUD_EDGE_COVERAGE, coverage);
    let shadow_top = textureSampleLevel(mountain_shadow, clamped, (at.xz + frame.camera.xz) / WORLD_M, 0.0).r;
    let past_mountains = ramp_over(MOUNTAIN_PENUMBRA_M, altitude - shadow_top);
    return (1.0 - cloud_shadow) * past_mountains * (1.0 - FOG_SHADOW * frame.fog);
}

fn unit_circle(turns: f32) -> vec2f {
    return vec2(cos(turns * TAU), sin(turns * TAU));
}

fn turned_by_golden_angle(offset: vec2f) -> vec2f {
    return vec2(-0.737 * offset.x - 0.675 * offset.y, 0.675 * offset.x - 0.737 * offset.y);
}

struct Shadow {
    // How much of the light gets past what is in the shadow maps.
    visibility: f32,
    // How far off what stops it is; 0 if nothing does.
    caster_m: f32,
}

// The mean distance to the casters around a point of a map, in the map's depth.
fn caster_depth(uv: vec2f, cascade: u32, depth: f32, offset: vec2f) -> f32 {
    let side = f32(textureDimensions(shadow_maps).x);
    let near = textureLoad(shadow_maps, vec2u(saturate(uv + offset * 0.2) * (side - 1.0)), cascade, 0);
    let far = textureLoad(shadow_maps, vec2u(saturate(uv - offset) * (side - 1.0)), cascade, 0);
    let ahead = max(vec2(near, far) - depth, vec2(0.0));
    return (ahead.x + ahead.y) / max(f32(ahead.x > 0.0) + f32(ahead.y > 0.0), 1.0);
}

// `beyond` is the visibility past the last of the maps.
fn shadow_at(at: vec3f, normal: vec3f, pixel_noise: f32, beyond: f32) -> Shadow {
    // A little more than the sun's own.
    const SUN_RADIUS_RAD = 0.006;
    const WIDEST_PENUMBRA_M = 0.2;
    const BIAS_TEXELS = 1.4;
    // A cascade ends a little inside its map, and dithers into the next.
    const CASCADE_EDGE = 0.98;
    const CASCADE_BLEND = 0.12;
    const STUDIO_RADIUS_TEXELS = 1.7;
    const RADIUS_TEXELS = 0.9;
    // The farther maps are too coarse for the shade within a crown, so they leave more of it to `beyond`.
    const LAST_NEAR_CASCADE = 1u;
    const NEAR_TRUST = 0.7;
    const FAR_TRUST = 0.45;

    var cascade = CASCADES;
    var clip = vec3(0.0);
    // From the coarsest to the finest that holds the point. The counter ends by wrapping round.
    for (var tried = CASCADES - 1u; tried < CASCADES; tried--) {
        let texel = frame.shadow_texel_m[tried];
        let biased = at + (normal + frame.light) * texel * BIAS_TEXELS;
        let there = (frame.shadow_from_world[tried] * vec4(biased, 1.0)).xyz;
        if texel > 0.0
            && max(abs(there.x), abs(there.y)) <= CASCADE_EDGE - CASCADE_BLEND * pixel_noise
            && abs(there.z - 0.5) <= 0.5 {
            cascade = tried;
            clip = there;
        }
    }
    if cascade == CASCADES {
        return Shadow(beyond, 0.0);
    }
    let uv = uv_from_ndc(clip.xy);
    let texel_m = frame.shadow_texel_m[cascade];
    let uv_per_m = 1.0 / (texel_m * f32(textureDimensions(shadow_maps).x));
    let depth_per_m = (frame.shadow_from_world[cascade] * vec4(frame.light, 0.0)).z;
    var way = unit_circle(pixel_noise);
    let caster_m = caster_depth(uv, cascade, clip.z, way * WIDEST_PENUMBRA_M * 0.6 * uv_per_m) / depth_per_m;
    let penumbra_m = min(caster_m * SUN_RADIUS_RAD, WIDEST_PENUMBRA_M);
    let radius_m = max(penumbra_m, texel_m * select(RADIUS_TEXELS, STUDIO_RADIUS_TEXELS, KIND == SPECIMEN));
    // A wide filter would else find the receiver itself, where that slopes.
    let depth = clip.z + penumbra_m * 2.0 * depth_per_m;
    var sum = 0.0;
    for (var tap = 0u; tap < SHADOW_TAPS; tap++) {
        let offset = way * radius_m * uv_per_m * sqrt(saturate((f32(tap) + 0.5) / f32(SHADOW_TAPS)));
        sum += textureSampleCompareLevel(shadow_maps, nearer, uv + offset, cascade, depth);
        way = turned_by_golden_angle(way);
    }
    let trusted = mix(beyond, 1.0, select(NEAR_TRUST, FAR_TRUST, cascade > LAST_NEAR_CASCADE));
    return Shadow(sum / f32(SHADOW_TAPS) * trusted, caster_m);
}

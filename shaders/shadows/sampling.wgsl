// Part of lighting: what keeps the sun from a place. Shadow maps are read with percentage-closer filtering.
//
// Source: Reeves, Salesin and Cook 1987, "Rendering Antialiased Shadows with Depth Maps".
// Cost: per pixel, `SHADOW_TAPS` shadow reads, and 3 reads for clouds and mountains.
// Gaps: a penumbra does not widen with the distance to its caster.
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

// How much of the light gets past what is in the shadow maps; `beyond` stands in past the last of them.
fn shadow_visibility(at: vec3f, normal: vec3f, pixel_noise: f32, beyond: f32) -> f32 {
    const BIAS_TEXELS = 1.4;
    // A cascade ends a little inside its map, and dithers into the next.
    const CASCADE_EDGE = 0.98;
    const CASCADE_BLEND = 0.12;
    const FIRST_RADIUS_TEXELS = 1.7;
    const RADIUS_TEXELS = 0.9;
    const SPIRAL_SHRINK = 0.85;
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
        return beyond;
    }
    let uv = uv_from_ndc(clip.xy);
    let radius = select(RADIUS_TEXELS, FIRST_RADIUS_TEXELS, cascade == 0u) / f32(textureDimensions(shadow_maps).x);
    var offset = unit_circle(pixel_noise) * radius;
    var sum = 0.0;
    for (var tap = 0u; tap < SHADOW_TAPS; tap++) {
        sum += textureSampleCompareLevel(shadow_maps, nearer, uv + offset, cascade, clip.z);
        offset = turned_by_golden_angle(offset) * SPIRAL_SHRINK;
    }
    return sum / f32(SHADOW_TAPS) * mix(beyond, 1.0, select(NEAR_TRUST, FAR_TRUST, cascade > LAST_NEAR_CASCADE));
}

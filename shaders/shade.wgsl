// What keeps light from a place, and how a surface takes what arrives: cascaded shadow maps with percentage-closer
// filtering (PCF), screen-space ambient occlusion, light shafts, snow and wetness, and Lambert shading with a
// translucent model for foliage.
//
// Source: these are common techniques; the weights and the model of foliage are our own.
// Cost: per pixel, `SHADOW_TAPS` shadow reads, and twice `FINE_TAPS` each for occlusion and for shafts. Shadows of
// clouds and mountains take 3 reads for the surface and 3 for shafts, and snow takes 3.
// Gaps: only leaves have a highlight. Bounced light has fixed colours. A penumbra does not widen with the distance to
// its caster. Occlusion knows only what is on screen, and shafts only the second cascade.

override SHADOW_TAPS = 4u;
// For occlusion and shafts of light.
override FINE_TAPS = 2u;

// What is more translucent than this is a leaf, and not turf.
const LEAF_TRANSLUCENCY = TURF + 0.02;

@group(0) @binding(14) var depths: texture_depth_2d;
@group(0) @binding(15) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(16) var nearer: sampler_comparison;
@group(0) @binding(17) var mountain_shadow: texture_2d<f32>;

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

fn depth_at(pixel: vec2f) -> f32 {
    return textureLoad(depths, clamp(vec2i(pixel), vec2(0), vec2i(frame.size) - 1), 0);
}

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
    if KIND > LAND && snow > 0.0 && at.y + frame.camera.y > LOWEST_SNOW_M {
        let cover = snow_cover(plain, at, snow);
        out.albedo = mix(out.albedo, vec4(SNOW_ALBEDO, sqrt(plain.albedo.a)), cover);
        // What is mostly snow is not lit as foliage.
        out.normal.a *= f32(cover < 0.5);
    }
    return out;
}

// The light from the sky, and what bounces off the ground and the leaves.
fn ambient_light(at: vec3f, normal: vec3f, sky_share: f32, sunlight: vec3f) -> vec3f {
    // The share of the sun's light that falls on the surroundings.
    const LOW_SUN_SHARE = 0.15;
    const MORE_UNDER_HIGH_SUN = 0.85;
    const CANOPY_TINT = vec3(1.0, 1.0, 0.88);
    const MOST_BLUE = 0.8;
    const SKY_ON_A_WALL = 0.72;
    const MORE_FACING_UP = 0.4;
    const GROUND_BOUNCE = vec3(0.12, 0.11, 0.06);
    const SNOW_BOUNCE = vec3(0.4);
    const LEAF_BOUNCE = vec3(0.125, 0.135, 0.07);
    const TWIG_BOUNCE = vec3(0.12);
    const MORE_FACING_LIGHT = 0.5;

    let daylit = sunlight * (LOW_SUN_SHARE + MORE_UNDER_HIGH_SUN * saturate(frame.light.y)) + daylight.ambient;
    // Under leaves, little of what is left comes straight from the blue sky.
    let sky_colour = mix(dot(daylight.ambient, LUMA) * CANOPY_TINT, daylight.ambient, sky_share * MOST_BLUE);
    let from_sky = sky_colour * sky_share * (SKY_ON_A_WALL + MORE_FACING_UP * normal.y);
    let from_ground = daylit * mix(GROUND_BOUNCE, SNOW_BOUNCE, lying_snow(at)) * sky_share * (0.5 - 0.5 * normal.y);
    // What hides the sky is mostly sunlit leaves, which pass some of their light on.
    let canopy = daylit * mix(LEAF_BOUNCE, TWIG_BOUNCE, frame.bare);
    let sunward = 1.0 + MORE_FACING_LIGHT * dot(normal, frame.light);
    let from_leaves = canopy * (1.0 - sky_share) * sqrt(sky_share) * sunward;
    return from_sky + from_ground + from_leaves;
}

// A gain on ambient light: against a low sun the eye still sees into the shade, where one exposure would not.
fn low_sun_fill() -> f32 {
    const FILL = 1.3;
    const LOW_SUN_UP = vec2(0.45, 0.12);
    const TWILIGHT_SUN_UP = vec2(-0.12, 0.0);
    return 1.0 + FILL * ramp_over(LOW_SUN_UP, frame.sun.y) * ramp_over(TWILIGHT_SUN_UP, frame.sun.y);
}

// Light that has come through a leaf is deeper in colour, and yellower unless the leaf is blue or pale.
fn transmitted_colour(albedo: vec3f) -> vec3f {
    const PLAIN = 0.5;
    const DEEPENED = 0.62;
    const YELLOWING = vec3(1.3, 1.15, 0.8);
    const UNDONE_BY_BLUE = 3.0;

    let brightest = max(albedo.r, max(albedo.g, albedo.b + 1e-4));
    let tint = mix(YELLOWING, vec3(1.0), saturate(albedo.b * UNDONE_BY_BLUE));
    return albedo * (PLAIN + DEEPENED * albedo / brightest) * tint;
}

// Wrapped diffuse light, transmission, and a Blinn-Phong highlight.
fn foliage_light(found: Surface, normal: vec3f, to_eye: vec3f, direct: vec3f, ambient: vec3f) -> vec3f {
    const WRAP_SCALE = 0.8;
    const WRAP = 0.2;
    const BACKLIT_RATE = 2.0;
    const BACKLIT_DIFFUSE_LOSS = 0.5;
    // What is transmitted: at any angle, with the light on the leaf's far side, and looking into the light.
    const ALL_ROUND = 0.16;
    const BACKLIT = 0.55;
    const FORWARD = 0.9;
    const AMBIENT_TRANSMITTED = 0.55;
    const SPECULAR = 0.03;
    const SHININESS = 22.0;
    const SPECULAR_ONSET = 3.0;

    let albedo = found.albedo.rgb;
    let translucency = found.normal.a;
    let facing = dot(normal, frame.light);
    let into_light = saturate(-dot(to_eye, frame.light));
    let backlit = saturate(-facing * dot(normal, to_eye) * BACKLIT_RATE);
    let diffuse = direct * saturate(facing * WRAP_SCALE + WRAP) * (1.0 - BACKLIT_DIFFUSE_LOSS * backlit) + ambient;
    let direct_share = ALL_ROUND + BACKLIT * backlit + FORWARD * into_light * into_light * into_light;
    let transmitted = direct * direct_share + ambient * AMBIENT_TRANSMITTED;
    let highlight = pow(saturate(dot(normal, unit(to_eye + frame.light))), SHININESS);
    let specular = highlight * saturate(facing * SPECULAR_ONSET) * SPECULAR * f32(translucency > LEAF_TRANSLUCENCY);
    return albedo * diffuse + transmitted_colour(albedo) * translucency * transmitted + direct * specular;
}

// The light that a surface sends to the eye. `unoccluded` is from `ambient_visibility`.
fn surface_light(at: vec3f, to_eye: vec3f, found: Surface, unoccluded: f32, pixel_noise: f32) -> vec3f {
    // A leaf's shadow is looked up on its lit side, and closer to it.
    const FOLIAGE_NORMAL_BIAS = 0.4;
    // Past the shadow maps, what sees more of the sky is taken to be in the sun.
    const SUNLIT_SKY_SHARE = vec2(0.12, 0.85);
    const DIRECT_IGNORES_OCCLUSION = 0.45;

    let normal = normalize(found.normal.xyz * 2.0 - 1.0 + 1e-4);
    let facing = dot(normal, frame.light);
    let sky_share = found.albedo.a;
    let is_foliage = found.normal.a > 0.0;
    let sunlight = daylight.direct * distant_visibility(at);
    let bias = normal * select(1.0, FOLIAGE_NORMAL_BIAS * sign(facing), is_foliage);
    let unshadowed = shadow_visibility(at, bias, pixel_noise, ramp_over(SUNLIT_SKY_SHARE, sky_share));
    let direct = sunlight * unshadowed * mix(unoccluded, 1.0, DIRECT_IGNORES_OCCLUSION);
    let ambient = ambient_light(at, normal, sky_share, sunlight) * unoccluded * low_sun_fill();
    if !is_foliage {
        return found.albedo.rgb * (direct * saturate(facing) + ambient);
    }
    return foliage_light(found, normal, to_eye, direct, ambient);
}

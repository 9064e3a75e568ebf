// What keeps light from a place, and how a surface takes what arrives.

override SHADOW_TAPS = 4u;
// For occlusion and shafts of light.
override FINE_TAPS = 2u;

@group(0) @binding(14) var depths: texture_depth_2d;
@group(0) @binding(15) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(16) var nearer: sampler_comparison;
@group(0) @binding(17) var mountain_shadow: texture_2d<f32>;

// How much of the light gets past clouds and mountains.
fn open_sky(at: vec3f) -> f32 {
    if KIND == SPECIMEN {
        return 1.0;
    }
    let altitude = at.y + frame.camera.y;
    let cloud = cloud_mass(cloud_uv(at.xz + frame.light.xz * (CLOUD_BASE_M + 300.0 - altitude) / max(frame.light.y, 0.3)));
    let ridge = textureSampleLevel(mountain_shadow, clamped, (at.xz + frame.camera.xz) / WORLD_M, 0.0).r;
    return (1.0 - (0.76 + 0.23 * frame.cloud) * ramp(0.02, 0.12, cloud)) * ramp(-45.0, 10.0, altitude - ridge) * (1.0 - 0.85 * frame.fog);
}

// How much of the light gets past plants; `beyond` stands in past the last shadow map.
fn unshadowed(at: vec3f, normal: vec3f, noise: f32, beyond: f32) -> f32 {
    var cascade = CASCADES;
    var clip = vec3(0.0);
    for (var tried = CASCADES - 1u; tried < CASCADES; tried--) {
        let texel = frame.shadow_texel_m[tried];
        let there = (frame.shadow_from_world[tried] * vec4(at + (normal + frame.light) * texel * 1.4, 1.0)).xyz;
        if texel > 0.0 && max(abs(there.x), abs(there.y)) <= 0.98 - 0.12 * noise && abs(there.z - 0.5) <= 0.5 {
            cascade = tried;
            clip = there;
        }
    }
    if cascade == CASCADES {
        return beyond;
    }
    let uv = clip.xy * vec2(0.5, -0.5) + 0.5;
    let blur = select(0.9, 1.7, cascade == 0u) / f32(textureDimensions(shadow_maps).x);
    var arm = vec2(cos(noise * TAU), sin(noise * TAU)) * blur;
    var sum = 0.0;
    for (var tap = 0u; tap < SHADOW_TAPS; tap++) {
        sum += textureSampleCompareLevel(shadow_maps, nearer, uv + arm, cascade, clip.z);
        arm = vec2(-0.737 * arm.x - 0.675 * arm.y, 0.675 * arm.x - 0.737 * arm.y) * 0.85;
    }
    // The farther maps are too coarse for the shade within a crown.
    return sum / f32(SHADOW_TAPS) * mix(beyond, 1.0, select(0.7, 0.45, cascade > 1u));
}

fn depth_at(pixel: vec2f) -> f32 {
    return textureLoad(depths, clamp(vec2i(pixel), vec2(0), vec2i(frame.size) - 1), 0);
}

// How much of the sky the creases in the depth buffer leave. A pair of taps on a plane cancels out.
fn unoccluded(pixel: vec2f, depth: f32, distance: f32, noise: f32) -> f32 {
    let radius_m = 0.3 + distance * 0.014;
    var arm = vec2(cos(noise * TAU), sin(noise * TAU)) * min(radius_m / distance * 0.87, 0.07) * frame.size.y * (0.3 + 0.7 * fract(noise * 7.0));
    var hidden = 0.0;
    for (var tap = 0u; tap < FINE_TAPS; tap++) {
        let ahead = (vec2(depth_at(pixel + arm), depth_at(pixel - arm)) / depth - 1.0) * distance / radius_m;
        hidden += saturate(ahead.x + ahead.y) * ramp(12.0, 3.0, max(ahead.x, ahead.y));
        arm = vec2(-arm.y, arm.x) * 0.55;
    }
    return 1.0 - 0.6 * hidden / max(f32(FINE_TAPS), 1.0);
}

// Sunlight that the near air scatters, where it is not in shadow.
fn shafts(at: vec3f, direction: vec3f, noise: f32) -> vec3f {
    if FINE_TAPS == 0u {
        return vec3(0.0);
    }
    let reach = min(length(at), 70.0);
    var lit = 0.0;
    for (var tap = 0u; tap < FINE_TAPS * 2u; tap++) {
        let clip = (frame.shadow_from_world[1] * vec4(direction * reach * (f32(tap) + noise) / f32(FINE_TAPS * 2u), 1.0)).xyz;
        lit += textureSampleCompareLevel(shadow_maps, nearer, clip.xy * vec2(0.5, -0.5) + 0.5, 1u, clip.z) / f32(FINE_TAPS * 2u);
    }
    let sunward = 0.1 + pow(saturate(dot(direction, frame.light) * 0.5 + 0.5), 7.0);
    return daylight.direct * open_sky(vec3(0.0)) * lit * reach * sunward * (0.0005 + 0.0022 * frame.mist);
}

// Snow and rain on a surface.
fn weathered(plain: Surface, at: vec3f) -> Surface {
    var out = plain;
    out.albedo *= vec4(vec3(1.0 - frame.soaked * select(0.35, 0.12, plain.normal.a > 0.0)), 1.0);
    let snow = lying_snow(at);
    if KIND > LAND && snow > 0.0 && at.y + frame.camera.y > 0.3 {
        let place = at.xz + frame.camera_wrapped;
        // From afar, snow lies in broad fields; close by, their edges are ragged.
        let far = ramp(40.0, 400.0, length(at));
        let fine = noise_at(place / 64.0).g + (noise_at(place / 4.0).g - 0.5) * 0.3;
        let drifts = mix(noise_at(place / 4096.0).r, fine, mix(0.5, 0.08, far));
        let is_leafy = plain.normal.a > TURF + 0.02;
        let depth = snow * 0.75 + (plain.albedo.a - 1.0) * 0.2 - drifts;
        // Deep snow holds on to steeper rock, and buries its small ledges.
        let steepest = mix(0.5, -0.1, ramp(0.0, 0.2, depth) * far * ramp(0.0, -5.0, temperature_now(at)) * f32(!is_leafy));
        let level = ramp(steepest, steepest + mix(0.28, 0.45, far), plain.normal.y * 2.0 - 1.0);
        let cover = ramp(0.0, 0.035, depth + (level - 1.0) * 0.12) * level * select(1.0, 0.4 * plain.albedo.a, is_leafy);
        out.albedo = mix(out.albedo, vec4(0.8, 0.83, 0.88, sqrt(plain.albedo.a)), cover);
        out.normal.a *= f32(cover < 0.5);
    }
    return out;
}

fn shaded(at: vec3f, toward: vec3f, found: Surface, occlusion: f32, noise: f32) -> vec3f {
    let albedo = found.albedo.rgb;
    let normal = normalize(found.normal.xyz * 2.0 - 1.0 + 1e-4);
    let facing = dot(normal, frame.light);
    let sky_share = found.albedo.a;
    let is_foliage = found.normal.a > 0.0;
    let sunlight = daylight.direct * open_sky(at);
    let direct = sunlight * unshadowed(at, normal * select(1.0, 0.4 * sign(facing), is_foliage), noise, ramp(0.12, 0.85, sky_share)) * mix(occlusion, 1.0, 0.45);

    // What hides the sky is mostly sunlit leaves, which pass some of their light on.
    let daylit = sunlight * (0.15 + 0.85 * saturate(frame.light.y)) + daylight.ambient;
    // Under leaves, little of what is left comes straight from the blue sky.
    let from_sky = mix(dot(daylight.ambient, LUMA) * vec3(1.0, 1.0, 0.88), daylight.ambient, sky_share * 0.8) * sky_share * (0.72 + 0.4 * normal.y);
    let from_ground = daylit * mix(vec3(0.12, 0.11, 0.06), vec3(0.4), lying_snow(at)) * sky_share * (0.5 - 0.5 * normal.y);
    let from_leaves = daylit * mix(vec3(0.125, 0.135, 0.07), vec3(0.12), frame.bare) * (1.0 - sky_share) * sqrt(sky_share) * (1.0 + 0.5 * facing);
    // Against a low sun the eye still sees into the shade, where one exposure would not.
    let ambient = (from_sky + from_ground + from_leaves) * occlusion * (1.0 + 1.3 * ramp(0.45, 0.12, frame.sun.y) * ramp(-0.12, 0.0, frame.sun.y));
    if !is_foliage {
        return albedo * (direct * saturate(facing) + ambient);
    }
    let glowing = albedo * (0.5 + 0.62 * albedo / max(albedo.r, max(albedo.g, albedo.b + 1e-4))) * mix(vec3(1.3, 1.15, 0.8), vec3(1.0), saturate(albedo.b * 3.0)) * found.normal.a;
    let against = saturate(-dot(toward, frame.light));
    let from_behind = saturate(-facing * dot(normal, toward) * 2.0);
    let through = direct * (0.16 + 0.55 * from_behind + 0.9 * against * against * against) + ambient * 0.55;
    let sheen = pow(saturate(dot(normal, unit(toward + frame.light))), 22.0) * saturate(facing * 3.0) * 0.03 * f32(found.normal.a > TURF + 0.02);
    return albedo * (direct * saturate(facing * 0.8 + 0.2) * (1.0 - 0.5 * from_behind) + ambient) + glowing * through + direct * sheen;
}

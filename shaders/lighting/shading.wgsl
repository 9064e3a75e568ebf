// How a surface takes the light that arrives: Lambert shading, and a translucent model for foliage.
//
// Source: common techniques; the weights and the model of foliage are our own.
// Cost: arithmetic only, beside the shadows' reads.
// Gaps: only leaves have a highlight. Bounced light has fixed colours.
// Imports and shared constants: `src/render/lighting/mod.rs`.

// What is more translucent than this is a leaf, and not turf.
const LEAF_TRANSLUCENCY = TURF + 0.02;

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
    let is_foliage = found.normal.a > 0.0 && !is_fur(found);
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

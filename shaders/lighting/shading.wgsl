// How a surface takes the light that arrives: Lambert shading, a translucent model for foliage, and gloss when wet.
//
// Source: common techniques; the weights, the sunflecks and the model of foliage are our own.
// Cost: two reads for sunflecks and one for gloss, beside the shadows' reads.
// Gaps: only leaves and what is wet have a highlight. Bounced light has fixed colours.
// Imports and shared constants: `src/render/lighting/mod.rs`.

// What is more translucent than this is a leaf, and not turf.
const LEAF_TRANSLUCENCY = TURF + 0.02;

// A surface, and what is known of the light around it.
struct Lit {
    at: vec3f,
    to_eye: vec3f,
    found: Surface,
    crowns: Skylight,
    // From `ambient_visibility`.
    unoccluded: f32,
    // From 0 when dry to 1 when wet.
    gloss: f32,
}

// The light from the sky, and what bounces off the ground and the leaves.
fn ambient_light(lit: Lit, normal: vec3f, sunlight: vec3f) -> vec3f {
    // The share of the sun's light that falls on the surroundings.
    const LOW_SUN_SHARE = 0.15;
    const MORE_UNDER_HIGH_SUN = 0.85;
    const CANOPY_TINT = vec3(0.92, 1.02, 0.98);
    const MOST_BLUE = 0.8;
    const SKY_ON_A_WALL = 0.72;
    const MORE_FACING_SKY = 0.65;
    // The gaps are brighter than their share, since the sun shines in at them.
    const SIDELIGHT = vec3(2.6, 1.0, 2.6);
    // Even a dull sky is brighter toward the sun, which shows the shape of snow.
    const MORE_ON_SUN_SIDE = 0.36;
    const FACING_AWAY = 0.12;
    const GROUND_BOUNCE = vec3(0.12, 0.11, 0.06);
    const SNOW_BOUNCE = vec3(0.55);
    const LEAF_BOUNCE = vec3(0.095, 0.125, 0.05);
    const TWIG_BOUNCE = vec3(0.1);
    const MORE_FACING_LIGHT = 0.75;

    let sky_share = lit.found.albedo.a;
    let daylit = sunlight * (LOW_SUN_SHARE + MORE_UNDER_HIGH_SUN * saturate(frame.light.y)) + daylight.ambient;
    // Under leaves, little of what is left comes straight from the blue sky.
    let sky_colour = mix(dot(daylight.ambient, LUMA) * CANOPY_TINT, daylight.ambient, sky_share * MOST_BLUE);
    let sun_side = unit(frame.light * vec3(1.0, 0.0, 1.0)) * MORE_ON_SUN_SIDE * f32(KIND != SPECIMEN);
    let brightest = MORE_FACING_SKY * lit.crowns.toward * SIDELIGHT + sun_side;
    let facing_sky = max(SKY_ON_A_WALL + dot(normal, brightest), FACING_AWAY);
    let from_sky = sky_colour * sky_share * facing_sky;
    let snow = lying_snow(lit.at);
    let bounce = mix(GROUND_BOUNCE * sky_share, SNOW_BOUNCE * sqrt(sky_share), snow);
    let from_ground = daylit * bounce * (0.5 - 0.5 * normal.y);
    // What hides the sky is mostly sunlit leaves, which pass some of their light on.
    let canopy = daylit * mix(LEAF_BOUNCE, TWIG_BOUNCE, max(bare_at(lit.at), snow));
    let sunward = unit(frame.light * vec3(1.5, 0.5, 1.5) + lit.crowns.toward * SIDELIGHT * 0.5);
    let from_leaves = canopy * (1.0 - sky_share) * sqrt(sky_share) * (1.0 + MORE_FACING_LIGHT * dot(normal, sunward));
    return from_sky + from_ground + from_leaves;
}

// A gain on ambient light: against a low sun the eye still sees into the shade, where one exposure would not.
fn low_sun_fill(crowns: Skylight) -> f32 {
    const FILL = 1.5;
    const FILL_IN_A_WOOD = 0.6;
    const LOW_SUN_UP = vec2(0.45, 0.12);
    const TWILIGHT_SUN_UP = vec2(-0.2, -0.05);
    let is_low = ramp_over(LOW_SUN_UP, frame.sun.y) * ramp_over(TWILIGHT_SUN_UP, frame.sun.y);
    return 1.0 + mix(FILL_IN_A_WOOD, FILL, crowns.seen) * is_low * f32(KIND != SPECIMEN);
}

// Each chink in a canopy is a pinhole, which throws an image of the sun on the floor. They are far too small for the
// shadow maps, so this adds them to the shade of high leaves, and breaks up the edges of that.
fn dappled(lit: Lit, shadow: Shadow) -> f32 {
    const HIGH_CASTER_M = vec2(5.0, 11.0);
    const UNDER_LEAVES_SEEN = vec2(0.75, 0.4);
    const NEAR_THE_FLOOR_M = vec2(12.0, 5.0);
    const HIGH_SUN_UP = vec2(0.15, 0.5);
    const FLECKS_M = 8.0;
    const WARP_M = 1.2;
    const CLUSTERS_M = 16.0;
    const CLUSTER_NOISE = vec2(0.52, 0.72);
    const MOST_OPEN = 0.6;
    const DISC = vec2(0.3, 1.0);
    const BRIGHTNESS = 0.6;
    const SWAY_M = 0.12;
    const SWAY_PER_S = 1.3;

    let strength = ramp_over(HIGH_CASTER_M, shadow.caster_m) * ramp_over(UNDER_LEAVES_SEEN, lit.crowns.seen)
        * ramp_over(NEAR_THE_FLOOR_M, lit.crowns.above_ground_m) * ramp_over(HIGH_SUN_UP, frame.light.y)
        * (1.0 - bare_at(lit.at));
    if strength == 0.0 {
        return shadow.visibility;
    }
    let to_floor = frame.light.xz * lit.crowns.above_ground_m / frame.light.y;
    let landing = lit.at.xz + frame.camera_wrapped - to_floor;
    let clusters = noise_at(landing.yx / CLUSTERS_M);
    let sway = frame.downwind * SWAY_M * frame.wind * sin(frame.seconds * SWAY_PER_S + clusters.r * 20.0);
    let fleck = noise_at((landing + sway + (clusters.rg - 0.5) * WARP_M) / FLECKS_M);
    let open = ramp_over(CLUSTER_NOISE, clusters.g + shadow.visibility * 0.4) * MOST_OPEN;
    let image = ramp_over(DISC, fleck.b) * saturate(open - fleck.a) * 2.0;
    return mix(shadow.visibility, max(shadow.visibility, min(image, 1.0) * BRIGHTNESS), strength);
}

// Light that has come through a leaf is deeper in colour, and yellower unless the leaf is blue or pale.
fn transmitted_colour(albedo: vec3f) -> vec3f {
    const PLAIN = 0.5;
    const DEEPENED = 0.62;
    const YELLOWING = vec3(1.3, 1.15, 0.7);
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
    const ALL_ROUND = 0.1;
    const BACKLIT = 0.6;
    const FORWARD = 0.95;
    // The sky shines through a leaf that is seen against it, more than through one that is seen from above.
    const AMBIENT_TRANSMITTED = vec2(0.25, 0.9);
    const SPECULAR = 0.022;
    const SHININESS = 26.0;
    const SPECULAR_ONSET = 3.0;

    let albedo = found.albedo.rgb;
    let translucency = found.normal.a;
    let facing = dot(normal, frame.light);
    let into_light = saturate(-dot(to_eye, frame.light));
    let backlit = saturate(-facing * dot(normal, to_eye) * BACKLIT_RATE);
    let diffuse = direct * saturate(facing * WRAP_SCALE + WRAP) * (1.0 - BACKLIT_DIFFUSE_LOSS * backlit) + ambient;
    let direct_share = ALL_ROUND + BACKLIT * backlit + FORWARD * into_light * into_light * into_light;
    let ambient_share = mix(AMBIENT_TRANSMITTED.x, AMBIENT_TRANSMITTED.y, saturate(-to_eye.y));
    let transmitted = direct * direct_share + ambient * ambient_share;
    let highlight = pow(saturate(dot(normal, unit(to_eye + frame.light))), SHININESS);
    let specular = highlight * saturate(facing * SPECULAR_ONSET) * SPECULAR * f32(translucency > LEAF_TRANSLUCENCY);
    return albedo * diffuse + transmitted_colour(albedo) * translucency * transmitted + direct * specular;
}

// What a film of water mirrors of the sky and of the sun.
fn gloss_light(lit: Lit, normal: vec3f, direct: vec3f) -> vec3f {
    const HEAD_ON = 0.03;
    const GRAZING = 0.14;
    const FRESNEL_POWER = 4.0;
    // It mirrors the gaps, and not the dark between them.
    const TOWARD_GAP = vec2(0.35, 0.95);
    const GAP_GAIN = 2.6;
    const SUN_SHININESS = 90.0;
    const SUN_GAIN = 0.35;
    const GLINTING_PER_ALBEDO = 11.0;
    // Far off, a pixel holds too many leaves for any to glint.
    const LOST_M = vec2(60.0, 12.0);

    let mirrored = reflect(-lit.to_eye, normal);
    let fresnel = HEAD_ON + GRAZING * pow(1.0 - saturate(abs(dot(normal, lit.to_eye))), FRESNEL_POWER);
    let to_gap = ramp_over(TOWARD_GAP, dot(mirrored, unit(lit.crowns.toward * vec3(2.0, 1.0, 2.0))));
    let sky_seen = lit.found.albedo.a * lit.unoccluded * (0.3 * saturate(mirrored.y * 4.0) + GAP_GAIN * to_gap);
    // The bright parts of a rough surface are those that stand out, and so those that glint.
    let facets = saturate(dot(lit.found.albedo.rgb, LUMA) * GLINTING_PER_ALBEDO);
    let sun = direct * SUN_GAIN * pow(saturate(dot(mirrored, frame.light)), SUN_SHININESS);
    return (sky_light(mirrored) * sky_seen * fresnel + sun) * lit.gloss * ramp_over(LOST_M, length(lit.at)) * facets;
}

// The light that a surface sends to the eye.
fn surface_light(lit: Lit, pixel_noise: f32) -> vec3f {
    // A leaf's shadow is looked up on its lit side, and closer to it.
    const FOLIAGE_NORMAL_BIAS = 0.4;
    // Past the shadow maps, what sees more of the sky is taken to be in the sun.
    const SUNLIT_SKY_SHARE = vec2(0.12, 0.85);
    const DIRECT_IGNORES_OCCLUSION = 0.65;
    // Leaves pass light on to each other.
    const FOLIAGE_IGNORES_OCCLUSION = 0.2;

    let found = lit.found;
    let normal = normalize(found.normal.xyz * 2.0 - 1.0 + 1e-4);
    let facing = dot(normal, frame.light);
    let is_foliage = found.normal.a > 0.0 && !is_fur(found);
    let sunlight = daylight.direct * distant_visibility(lit.at);
    let bias = normal * select(1.0, FOLIAGE_NORMAL_BIAS * sign(facing), is_foliage);
    var unshadowed = dappled(lit, shadow_at(lit.at, bias, pixel_noise, ramp_over(SUNLIT_SKY_SHARE, found.albedo.a)));
    if unshadowed > 0.0 && KIND != SPECIMEN {
        unshadowed *= contact_visibility(lit.at, pixel_noise);
    }
    let direct = sunlight * unshadowed * mix(lit.unoccluded, 1.0, DIRECT_IGNORES_OCCLUSION);
    let unoccluded = mix(lit.unoccluded, 1.0, FOLIAGE_IGNORES_OCCLUSION * f32(is_foliage));
    let ambient = ambient_light(lit, normal, sunlight) * unoccluded * low_sun_fill(lit.crowns);
    var light = found.albedo.rgb * (direct * saturate(facing) + ambient);
    if is_foliage {
        light = foliage_light(found, normal, lit.to_eye, direct, ambient);
    }
    if lit.gloss > 0.0 {
        light += gloss_light(lit, normal, direct);
    }
    return light;
}

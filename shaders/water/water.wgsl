// Part of lighting: sea, lakes and rivers, from above and from below, with screen-space reflections, Beer-Lambert
// absorption, foam and ice.
//
// Source: our own.
// Cost: per pixel of water, `STEPS` + 3 depth reads for the reflection, a quarter of `STEPS` through the reflected
// clouds, `SHADOW_TAPS` shadow reads, and about a dozen other reads.
// Gaps: the bed is not refracted. A reflection holds only the sky and what is on screen, a frame late. From below, only
// the sky shows through the surface.
// Imports and shared constants: `src/render/water/mod.rs`.

// Unpacks a river or a lake from the G-buffer.
fn fresh_water(found: Surface, at: vec3f) -> Water {
    // A river's colour turns to the sea's at its mouth.
    const MOUTH_ALTITUDE_M = vec2(0.35, 0.04);
    const HOT_C = 60.0;
    let depth = found.normal.z * found.normal.z * PACKED_DEPTH_M;
    let heat = f32(all(found.normal.xy == HOT_SPRING));
    let current = (found.normal.xy - PACKED_ZERO) * PACKED_CURRENT_SPAN_M_PER_S * (1.0 - heat);
    let salt = ramp_over(MOUTH_ALTITUDE_M, at.y + frame.camera.y);
    return Water(at, depth, current, salt, found.albedo.a, heat * HOT_C);
}

// What a metre of water takes out of light.
fn absorption(salt: f32) -> vec3f {
    const FRESH = vec3(0.66, 0.56, 0.82);
    const SEA = vec3(0.42, 0.085, 0.075);
    return mix(FRESH, SEA, salt);
}

// The colour of water too deep to see through.
fn deep_colour(salt: f32, depth: f32) -> vec3f {
    const FRESH = vec3(0.011, 0.021, 0.017);
    const OPEN_SEA = vec3(0.003, 0.026, 0.058);
    const SHALLOW_SEA = vec3(0.008, 0.1, 0.11);
    const DEEPENING_PER_M = 0.1;
    return mix(FRESH, mix(OPEN_SEA, SHALLOW_SEA, exp(-depth * DEEPENING_PER_M)), salt);
}

// What is seen from `at` along `way`: whatever on screen the ray passes behind, or else `sky_colour`.
fn screen_space_reflection(at: vec3f, way: vec3f, sky_colour: vec3f, pixel_noise: f32) -> vec3f {
    // The ray starts a little high, or far water would find only itself. The screen is 2 high, so this is 2 pixels.
    const LIFT = 4.0;
    const LEAST_FIRST_STEP = 0.3;
    const STEP_GROWTH = 1.5;
    const FARTHEST_ALONG = 0.999;
    // Once there is a hit, the steps that are left bisect. There are at least this many.
    const BISECTIONS = 3u;
    // What is this much nearer than the water stands before it, and is not reflected.
    const FOREGROUND_RATIO = 1.02;
    const BRIGHTEST_HISTORY = 0.9;

    let start = view.clip_from_world * vec4(at, 1.0);
    let course = view.clip_from_world * vec4(way, 0.0);
    // The ray is walked across the screen, from the water to where it vanishes or leaves the top.
    let first = projected(start) + vec3(0.0, LIFT / frame.size.y, 0.0);
    var span = vec3(course.xy / max(course.w, 1e-3), 0.0) - first;
    span *= min((1.0 - first.y) / max(span.y, 1e-4), 1.0);
    var clear = 0.0;
    var hit = -1.0;
    for (var step = 0u; step < STEPS + BISECTIONS; step++) {
        let marched = min(pow((f32(step) + pixel_noise + LEAST_FIRST_STEP) / f32(STEPS), STEP_GROWTH), FARTHEST_ALONG);
        let along = select((clear + hit) * 0.5, marched, hit < 0.0);
        let point = first + span * along;
        let found = depth_at(uv_from_ndc(point.xy) * frame.size);
        if found > point.z && found < first.z * FOREGROUND_RATIO {
            hit = along;
        } else {
            clear = along;
        }
    }
    let point = first + span * hit;
    let previous = frame.previous_clip_from_world * (frame.world_from_clip * vec4(point, 1.0));
    let previous_uv = uv_from_ndc(projected(previous).xy);
    let compressed = min(textureSampleLevel(history, clamped, previous_uv, 0.0).rgb, vec3(BRIGHTEST_HISTORY));
    return select(sky_colour, compressed / (1.0 - compressed) / daylight.exposure, hit >= 0.0 && frame.index > 0u);
}

// A pixel covers more of the surface the flatter it is seen, and a river may lie above the eye as well as below.
fn water_footprint_m(distance: f32, direction: vec3f) -> f32 {
    // Sines: of the angle at which the footprint is longest, and of the flattest at which water counts as seen.
    const GRAZING_UP = 0.02;
    const FLATTEST = 1e-3;
    return distance * VIEW_HEIGHT_PER_M / frame.size.y * inverseSqrt(max(abs(GRAZING_UP - direction.y), FLATTEST));
}

// From 0 to 1. A current keeps water open, and the sea does not freeze.
fn frozen_share(water: Water) -> f32 {
    const FREEZING_C = vec2(-2.0, -4.0);
    const CURRENT_C_PER_M_PER_S = 5.0;
    const SALT_C = 30.0;
    let felt = temperature_now(water.at) + length(water.current) * CURRENT_C_PER_M_PER_S + water.salt * SALT_C;
    return ramp_over(FREEZING_C, felt + water.thaw_c);
}

// Schlick's approximation, with a softer power. The sea reflects less, since its waves lean toward the eye.
fn water_fresnel(direction: vec3f, normal: vec3f, salt: f32) -> f32 {
    const HEAD_ON = 0.03;
    const FRESH_GRAZING = 0.9;
    const SEA_GRAZING = 0.7;
    const SEA_LEAN = 0.03;
    const FRESNEL_POWER = 4.2;
    let grazing = pow(1.0 - saturate(SEA_LEAN * salt - dot(direction, normal)), FRESNEL_POWER);
    return HEAD_ON + mix(FRESH_GRAZING, SEA_GRAZING, salt) * grazing;
}

// What comes up through the surface: the bed, fading into the water's own colour.
fn water_body(water: Water, direction: vec3f, bed: vec3f, light: vec3f, sunlit: f32) -> vec3f {
    // The cosine of the refracted ray, about: for a level view, and how much more for one straight down.
    const LEVEL_COSINE = 0.55;
    const MORE_LOOKING_DOWN = 0.45;
    // Fresh water is tinted by peat even where it is very shallow.
    const PEAT_M = 0.15;
    let seeming_m = water.depth + min(water.depth * 2.0, PEAT_M) * (1.0 - water.salt);
    let path_per_depth = 1.0 + 1.0 / (LEVEL_COSINE - direction.y * MORE_LOOKING_DOWN);
    let passed = exp(-seeming_m * absorption(water.salt) * path_per_depth);
    let own_colour = light * deep_colour(water.salt, water.depth);
    return bed * mix(1.0, caustics(water.at, water.depth), sunlit) * passed + own_colour * (1.0 - passed);
}

// The sky and the land, as the surface reflects them.
fn water_reflection(water: Water, bounced: vec3f, pixel_noise: f32) -> vec3f {
    // Rays are bent up off the horizon, and more on the far sea, where only the near faces of waves show.
    const LEAST_UP = 0.002;
    const FAR_SEA_UP = 0.05;
    const FAR_SEA_M = vec2(50.0, 900.0);
    const SKY_DISTANCE_M = 1e6;
    const CLOUD_STEP_DIVISOR = 4u;
    const SHELTERED_SKY = 0.3;

    let up = abs(bounced.y) + LEAST_UP + FAR_SEA_UP * water.salt * ramp_over(FAR_SEA_M, length(water.at));
    let way = normalize(vec3(bounced.x, up, bounced.z));
    let clouded = through_clouds(sky_light(way), way, SKY_DISTANCE_M, max(STEPS / CLOUD_STEP_DIVISOR, 1u), pixel_noise);
    let overhead = through_mist(clouded, way * SKY_DISTANCE_M, way, 0.0) * mix(SHELTERED_SKY, 1.0, water.sky);
    return screen_space_reflection(water.at, way, overhead, pixel_noise);
}

// Waves too small to see spread the sun's image into glitter.
fn sun_glitter(sunshine: vec3f, bounced: vec3f, footprint_m: f32) -> vec3f {
    const FAR_SHININESS = 120.0;
    const NEAR_SHININESS = 1500.0;
    const BLUR_PER_M = 3.0;
    const GAIN = 0.09;
    let shininess = mix(FAR_SHININESS, NEAR_SHININESS, 1.0 / (1.0 + footprint_m * BLUR_PER_M));
    return sunshine * pow(saturate(dot(bounced, frame.light)), shininess) * shininess * GAIN;
}

// Surf runs up the shore in lines, which follow the depth, and ends in a band of swash.
fn surf_strength(water: Water) -> f32 {
    // A line has a sharp front and a long wake, in shares of the way to the next.
    const FRONT = vec2(0.0, 0.04);
    const WAKE = vec2(0.5, 0.0);
    const BREAKER_STRENGTH = 0.72;
    const SWASH_STRENGTH = 0.55;
    const BREAKER_DEPTH_M = vec2(1.3, 0.3);
    const SWASH_DEPTH_M = vec2(0.09, 0.01);

    let phase = surf_phase(water.at.xz, water.depth - water.at.y - frame.camera.y);
    let breakers = ramp_over(FRONT, phase) * ramp_over(WAKE, phase) * ramp_over(BREAKER_DEPTH_M, water.depth);
    return water.salt * max(ramp_over(SWASH_DEPTH_M, water.depth) * SWASH_STRENGTH, breakers * BREAKER_STRENGTH);
}

// Surf and rapids break white.
fn foam_cover(water: Water, froth: f32) -> f32 {
    const RAPIDS_M_PER_S = vec2(0.7, 2.9);
    const RAPIDS_STRENGTH = 0.43;
    const FROTH_BIAS = 0.1;
    const FOAMING = vec2(0.72, 0.95);
    const EDGE_DEPTH_M = vec2(0.0, 0.008);
    // Slower water has no foam at all, and surf counts as this much speed.
    const LEAST_M_PER_S = 0.9;
    const SURF_M_PER_S = 8.0;

    let speed = length(water.current);
    let surf = surf_strength(water);
    let churn = max(surf, ramp_over(RAPIDS_M_PER_S, speed) * RAPIDS_STRENGTH);
    let stirred = saturate(surf * SURF_M_PER_S + speed - LEAST_M_PER_S);
    return ramp_over(FOAMING, froth + churn - FROTH_BIAS) * ramp_over(EDGE_DEPTH_M, water.depth) * stirred;
}

// Ice is clear in places, and frosted in others.
fn ice_opacity(at: vec3f) -> f32 {
    const CLEAR = 0.45;
    const MORE_WHEN_FROSTED = 0.5;
    const FROST_REPEAT_M = 256.0;
    const FROST_NOISE = vec2(0.35, 0.6);
    let frost = noise_at((at.xz + frame.camera_wrapped) / FROST_REPEAT_M).g;
    return CLEAR + MORE_WHEN_FROSTED * ramp_over(FROST_NOISE, frost);
}

// The surface from above, with `bed` as it would be lit if it were dry.
fn water_light(water: Water, direction: vec3f, bed: vec3f, pixel_noise: f32) -> vec3f {
    const UP = vec3(0.0, 1.0, 0.0);
    // The reflection fades out at the water's edge.
    const REFLECTING_DEPTH_M = vec2(0.0, 0.04);
    const FOAM_AND_ICE_ALBEDO = vec3(0.82, 0.86, 0.88);
    const BUBBLES_M = 1.0;
    const BUBBLE_WEIGHT = 0.3;
    const FOAM_OPACITY = 0.85;
    const BANK_BOUNCE = vec3(0.2, 0.16, 0.04);

    let footprint_m = water_footprint_m(length(water.at), direction);
    let sunlit = distant_visibility(water.at) * shadow_at(water.at, UP, pixel_noise, 1.0).visibility;
    let sunshine = daylight.direct * sunlit;
    // A shaded river has light from its sunlit banks too, which is not blue.
    let from_banks = daylight.direct * saturate(frame.light.y) * BANK_BOUNCE * (1.0 - water.salt);
    let light = sunshine * saturate(frame.light.y) + (daylight.ambient + from_banks) * water.sky;
    let frozen = frozen_share(water);
    let wave = waves(water, footprint_m);
    let swell = swell_at(water.at.xz).yz * water.salt * ramp(0.2, 2.0, water.depth) * ramp(3.0, 0.3, footprint_m);
    let slope = (wave.slope + swell + rain_rings(water.at.xz, footprint_m)) * (1.0 - frozen);
    let normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    let bounced = reflect(direction, normal);

    let body = water_body(water, direction, bed, light, sunlit);
    let reflected = water_reflection(water, bounced, pixel_noise) + sun_glitter(sunshine, bounced, footprint_m);
    let reflectance = water_fresnel(direction, normal, water.salt) * ramp_over(REFLECTING_DEPTH_M, water.depth);
    let open = mix(body, reflected, reflectance);

    let bubbles = ripple(water.at.xz + frame.camera_wrapped + wave.slope, BUBBLES_M, footprint_m).a - 0.5;
    let foam = foam_cover(water, (wave.froth + bubbles * BUBBLE_WEIGHT) * (1.0 - frozen));
    let ice = frozen * ice_opacity(water.at);
    return mix(open, light * FOAM_AND_ICE_ALBEDO, max(foam * FOAM_OPACITY, ice));
}

// The surface from below. The whole sky shows through Snell's window overhead; outside it, the surface is a mirror.
fn surface_from_below(direction: vec3f, distance: f32, murk: vec3f) -> vec3f {
    // The waves are always those of a sea this deep.
    const WAVE_DEPTH_M = 9.0;
    const FOOTPRINT_PER_M = 0.002;
    // Shorter than 1, which steepens the waves.
    const NORMAL_Y = -0.6;
    const REFRACTIVE_INDEX = 1.33;
    const SUN_GAIN = 4.0;
    const SUN_SHARPNESS = 60.0;
    const MIRROR_SHIMMER = 4.0;
    const WINDOW_EDGE_UP = vec2(0.0, 0.35);

    let sea = Water(direction * distance, WAVE_DEPTH_M, vec2(0.0), 1.0, 1.0, 0.0);
    let slope = waves(sea, distance * FOOTPRINT_PER_M).slope;
    // This is zero outside the window.
    let refracted = refract(direction, normalize(vec3(slope.x, NORMAL_Y, slope.y)), REFRACTIVE_INDEX);
    let sun = daylight.direct * SUN_GAIN * pow(saturate(dot(refracted, frame.light)), SUN_SHARPNESS);
    let window = sky_light(normalize(refracted + vec3(0.0, 1e-3, 0.0))) + sun;
    return mix(murk * (1.0 + MIRROR_SHIMMER * slope.x), window, ramp_over(WINDOW_EDGE_UP, refracted.y));
}

// The view from under the surface. `solid` is the light from what lies at `at`.
fn under_water(solid: vec3f, at: vec3f, direction: vec3f) -> vec3f {
    // Water is salt where its surface is at sea level.
    const SALT_ALTITUDE_M = vec2(0.8, 0.05);
    // From inside, water absorbs only this share of what it does from above.
    const FRESH_ABSORPTION = 0.45;
    const SEA_ABSORPTION = 0.8;
    const SCATTERING_PER_M = 0.02;
    const MURK_GAIN = 2.0;
    const MURK_DIMMING = 0.6;
    const MURK_MORE_ABOVE = 0.6;

    let salt = ramp_over(SALT_ALTITUDE_M, frame.camera.y + frame.submerged_m);
    let absorbed = absorption(salt) * mix(FRESH_ABSORPTION, SEA_ABSORPTION, salt);
    let light = daylight.direct * distant_visibility(vec3(0.0)) * saturate(frame.light.y) + daylight.ambient;
    let reaching = exp(-absorbed * frame.submerged_m * MURK_DIMMING);
    let murk = light * deep_colour(salt, 0.0) * MURK_GAIN * reaching * (1.0 + MURK_MORE_ABOVE * direction.y);
    let depth = frame.submerged_m - at.y;
    var seen = solid * caustics(at, depth) * exp(-absorbed * max(depth, 0.0));
    var distance = length(at);
    if depth < 0.0 && direction.y > 0.0 {
        distance = frame.submerged_m / direction.y;
        seen = surface_from_below(direction, distance, murk);
    }
    return mix(murk, seen, exp(-(absorbed + SCATTERING_PER_M) * distance));
}

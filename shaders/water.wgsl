// Sea, lakes and rivers, from above and from below.

// The sine of the flattest angle at which water counts as seen.
const FLATTEST = 1e-3;

// The net of light on the bed, the waves' slopes, and foam.
@group(0) @binding(18) var ripples: texture_2d<f32>;
// The last frame, as c / (1 + c).
@group(0) @binding(19) var history: texture_2d<f32>;

struct Water {
    at: vec3f,
    depth: f32,
    // Metres a second.
    current: vec2f,
    // 1 for the sea.
    salt: f32,
    sky: f32,
}

// `blur_m` is how much of the surface one pixel covers.
fn ripple(place: vec2f, metres: f32, blur_m: f32) -> vec4f {
    return textureSampleLevel(ripples, repeating, place / metres, log2(max(blur_m * 512.0 / metres, 1.0))) - vec4(0.0, 0.502, 0.502, 0.0);
}

// The slope of the surface, and its froth. A current carries two patterns, and each starts again while the other shows.
fn waves(water: Water, blur_m: f32) -> vec3f {
    let place = water.at.xz + frame.camera_wrapped;
    let speed = length(water.current);
    let phase = fract(frame.seconds * 0.4 + noise_at(place / 64.0).r);
    let drifted = place - DOWNWIND * frame.seconds * 0.22;
    let small = mix(ripple(drifted - water.current * (phase - 0.5) * 2.5, 8.0, blur_m), ripple(drifted + 3.3 - water.current * (fract(phase + 0.5) - 0.5) * 2.5, 8.0, blur_m), abs(phase * 2.0 - 1.0));
    let gusts = noise_at((place - DOWNWIND * frame.seconds * 1.5) / vec2(2048.0, 1024.0));
    let ruffled = mix(0.1 + 0.5 * ramp(0.45, 0.65, gusts.r), 0.9, water.salt) * (0.2 + frame.wind) + speed * 0.3 + frame.rain * 0.4;
    let chop = ripple(place + gusts.rg * 30.0 - DOWNWIND * frame.seconds * 0.9, 32.0, blur_m);
    var slope = small.gb * ruffled * 0.5 + chop.gb * ruffled * 0.35;
    if water.salt > 0.0 {
        slope += ripple(place + gusts.gr * 150.0 - DOWNWIND * frame.seconds * 3.0, 256.0, blur_m).gb * water.salt * ramp(0.0, 4.0, water.depth) * (0.3 + 0.4 * frame.wind);
    }
    return vec3(slope, small.a * 0.65 + chop.a * 0.35);
}

// The light that waves gather on what lies under them.
fn caustics(at: vec3f, depth: f32) -> f32 {
    let place = at.xz + frame.camera_wrapped;
    let blur_m = length(at) * 0.003;
    let nets = ripple(place + frame.seconds * 0.13, 4.0, blur_m).r + ripple(place.yx - frame.seconds * 0.17, 8.0, blur_m).r;
    return 1.0 + (nets * nets * 0.6 - 0.15) * ramp(0.0, 0.5, depth) * (1.0 - frame.cloud);
}

// What a metre of water takes out of light.
fn absorption(salt: f32) -> vec3f {
    return mix(vec3(0.62, 0.36, 0.52), vec3(0.42, 0.085, 0.075), salt);
}

// The colour of water too deep to see through.
fn deep_colour(salt: f32, depth: f32) -> vec3f {
    return mix(vec3(0.012, 0.03, 0.024), mix(vec3(0.003, 0.026, 0.058), vec3(0.008, 0.1, 0.11), exp(-depth * 0.1)), salt);
}

// What is seen from `at` along `way`: whatever on screen the ray passes behind, or else `sky`.
fn mirrored(at: vec3f, way: vec3f, sky: vec3f, noise: f32) -> vec3f {
    let start = view.clip_from_world * vec4(at, 1.0);
    let course = view.clip_from_world * vec4(way, 0.0);
    // The ray is walked evenly across the screen, from the water to where it vanishes or leaves the top.
    // It starts a little high, or far water would find only itself.
    let first = projected(start) + vec3(0.0, 4.0 / frame.size.y, 0.0);
    var span = vec3(course.xy / max(course.w, 1e-3), 0.0) - first;
    span *= min((1.0 - first.y) / max(span.y, 1e-4), 1.0);
    var clear = 0.0;
    var hit = -1.0;
    for (var step = 0u; step < STEPS + 3u; step++) {
        let along = select((clear + hit) * 0.5, min(pow((f32(step) + noise + 0.3) / f32(STEPS), 1.5), 0.999), hit < 0.0);
        let point = first + span * along;
        let found = depth_at((point.xy * vec2(0.5, -0.5) + 0.5) * frame.size);
        if found > point.z && found < first.z * 1.02 {
            hit = along;
        } else {
            clear = along;
        }
    }
    let point = first + span * hit;
    let before = frame.previous_clip_from_world * (frame.world_from_clip * vec4(point, 1.0));
    let shown = min(textureSampleLevel(history, clamped, projected(before).xy * vec2(0.5, -0.5) + 0.5, 0.0).rgb, vec3(0.9));
    return select(sky, shown / (1.0 - shown) / daylight.exposure, hit >= 0.0 && frame.index > 0u);
}

// The surface from above, with `bed` as it would be lit if it were dry.
fn water_light(water: Water, direction: vec3f, bed: vec3f, noise: f32) -> vec3f {
    let distance = length(water.at);
    // A pixel covers more of the surface the flatter it is seen, and a river may lie above the eye as well as below.
    let blur_m = distance * 1.15 / frame.size.y * inverseSqrt(max(abs(0.02 - direction.y), FLATTEST));
    let sunshine = daylight.direct * open_sky(water.at) * unshadowed(water.at, vec3(0.0, 1.0, 0.0), noise, 1.0);
    let light = sunshine * saturate(frame.light.y) + daylight.ambient * water.sky;
    let place = water.at.xz + frame.camera_wrapped;
    let speed = length(water.current);
    let frozen = ramp(-2.0, -4.0, temperature_now(water.at) + speed * 5.0 + water.salt * 30.0);
    let wave = waves(water, blur_m) * (1.0 - frozen);
    let normal = normalize(vec3(-wave.x, 1.0, -wave.y));
    let bounced = reflect(direction, normal);
    let way = normalize(vec3(bounced.x, abs(bounced.y) + 0.002 + 0.05 * water.salt * ramp(50.0, 900.0, distance), bounced.z));
    let fresnel = 0.03 + mix(0.9, 0.7, water.salt) * pow(1.0 - saturate(0.03 * water.salt - dot(direction, normal)), 4.2);

    let clear = exp(-water.depth * absorption(water.salt) * (1.0 + 1.0 / (0.55 - direction.y * 0.45)));
    let body = bed * caustics(water.at, water.depth) * clear + light * deep_colour(water.salt, water.depth) * (1.0 - clear);
    let overhead = through_mist(clouded(sky_light(way), way, 1e6, max(STEPS / 4u, 1u), noise), way * 1e6, way) * mix(0.3, 1.0, water.sky);
    // Waves too small to see spread the sun's image into glitter.
    let sharpness = mix(120.0, 1500.0, 1.0 / (1.0 + blur_m * 3.0));
    let glitter = sunshine * pow(saturate(dot(bounced, frame.light)), sharpness) * sharpness * 0.09;
    let open = mix(body, mirrored(water.at, way, overhead, noise) + glitter, fresnel * ramp(0.0, 0.04, water.depth));

    // Surf runs up the shore in lines, and rapids break white.
    let swell = fract(sqrt(water.depth) * 2.4 + frame.seconds * 0.13 + noise_at(place / 512.0).g * 3.0);
    let surf = water.salt * (ramp(0.14, 0.0, water.depth) * 0.5 + ramp(0.0, 0.04, swell) * ramp(0.5, 0.0, swell) * ramp(1.3, 0.3, water.depth) * 0.5);
    let foam = ramp(0.72, 0.95, wave.z + max(surf, ramp(1.0, 3.0, speed) * 0.42) - 0.1) * ramp(0.0, 0.02, water.depth) * saturate(surf * 8.0 + speed - 0.9);
    let ice = frozen * (0.45 + 0.5 * ramp(0.35, 0.6, noise_at(place / 256.0).g));
    return mix(open, light * vec3(0.72, 0.76, 0.8), max(foam * 0.9, ice));
}

// The view from under the surface. `solid` is the light from what lies at `at`.
fn under_water(solid: vec3f, at: vec3f, direction: vec3f) -> vec3f {
    let salt = ramp(0.8, 0.05, frame.camera.y + frame.submerged_m);
    let taken = absorption(salt) * mix(0.45, 0.8, salt);
    let light = daylight.direct * open_sky(vec3(0.0)) * saturate(frame.light.y) + daylight.ambient;
    let murk = light * deep_colour(salt, 0.0) * 2.0 * exp(-taken * frame.submerged_m * 0.6) * (1.0 + 0.6 * direction.y);
    let depth = frame.submerged_m - at.y;
    var seen = solid * caustics(at, depth) * exp(-taken * max(depth, 0.0));
    var distance = length(at);
    if depth < 0.0 && direction.y > 0.0 {
        // The whole sky shows through a round window overhead; outside it, the surface is a mirror.
        distance = frame.submerged_m / direction.y;
        let wave = waves(Water(direction * distance, 9.0, vec2(0.0), 1.0, 1.0), distance * 0.002);
        let out = refract(direction, normalize(vec3(wave.x, -0.6, wave.y)), 1.33);
        let sky = sky_light(normalize(out + vec3(0.0, 1e-3, 0.0))) + daylight.direct * 4.0 * pow(saturate(dot(out, frame.light)), 60.0);
        seen = mix(murk * (1.0 + 4.0 * wave.x), sky, ramp(0.0, 0.35, out.y));
    }
    return mix(murk, seen, exp(-(taken + 0.02) * distance));
}

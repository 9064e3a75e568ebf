// The rock and the water of landmarks.
//
// Source: our own.
// Cost: per pixel, ten reads for rock and three for falling water.
// Gaps: falling water is dithered, casts a solid shadow, and never freezes.
// Imports and shared constants: `src/render/props/objects.rs`.

const CASCADE_TRANSLUCENCY = 0.6;

// `paint` is half its brightness, and how readily moss and turf take to it.
fn bedrock(at: vec3f, dx: vec3f, dy: vec3f, normal_sky: vec4f, paint: vec3f, choice: f32) -> Surface {
    const TEXTURE_M = 64.0;
    const FACETING = 0.7;
    const MOSS = vec3(0.055, 0.095, 0.02);
    const DRY_TURF = vec3(0.17, 0.15, 0.055);
    const LEDGE = vec2(0.62, 0.85);
    const RELIEF_WEIGHT = 0.45;
    // The sea wets its foot, and weed grows there.
    const TIDE_M = vec2(2.6, 0.8);
    const WEED = vec3(0.22, 0.22, 0.16);
    const ABOVE_SPRAY_M = vec2(4.0, 12.0);

    let normal = unit(mix(normal_sky.xyz, unit(cross(dy, dx)), FACETING));
    let stone = rock(at, dx, dy, normal, TEXTURE_M, choice);
    let altitude = at.y + frame.camera.y;
    let hold = normal.y * paint.g + (stone.relief - 1.0) * RELIEF_WEIGHT * paint.g + frame.dampness * 0.15;
    let green = ramp_over(LEDGE, hold) * ramp_over(ABOVE_SPRAY_M, altitude);
    let wet = mix(vec3(1.0), WEED, ramp_over(TIDE_M, altitude + stone.relief - 1.0));
    let albedo = mix(stone.albedo * paint.r * 2.0 * wet, mix(DRY_TURF, MOSS, frame.dampness) * stone.relief, green);
    return surface(albedo, normal_sky.w, unit(stone.normal + normal), 0.0);
}

// Lighting draws it as it does a lake.
fn hot_water(bed: vec3f) -> Surface {
    const DEPTH_M = 0.05;
    return Surface(vec4(bed, 1.0), vec4(HOT_SPRING, sqrt(DEPTH_M / PACKED_DEPTH_M), WATER));
}

// Its colour, and how much it hides. U is metres across it, and V goes as the time that the water has been falling.
fn falling_water(uv: vec2f, density: f32, distance: f32) -> vec4f {
    const ROPES = vec2(26.0, 90.0);
    const PACKETS = vec2(13.0, 9.0);
    const DROPS = vec2(4.0, 2.5);
    const V_PER_S = 2.2;
    const THIN = vec3(0.42, 0.52, 0.55);
    const WHITE = vec3(0.9, 0.93, 0.94);
    const WEIGHTS = vec3(1.3, 1.5, 0.9);
    const WHITENING = vec2(-0.35, 0.15);
    const HIDING = vec2(0.25, 0.85);
    // From afar its gaps would only flicker.
    const FAR_M = vec2(150.0, 600.0);

    let moving = uv - vec2(0.0, frame.seconds * V_PER_S);
    let sizes = vec3(noise_at(moving / ROPES).r, noise_at(moving / PACKETS).g, noise_at(moving / DROPS).r);
    let surge = dot(sizes - 0.5, WEIGHTS) * (1.0 - ramp_over(FAR_M, distance));
    let thickness = density + surge * saturate(density * 4.0);
    return vec4(mix(THIN, WHITE, ramp_over(WHITENING, surge)), ramp_over(HIDING, thickness));
}

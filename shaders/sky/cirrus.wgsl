// Part of lighting: cirrus, as one thin sheet high above the other clouds.
//
// Source: our own.
// Cost: three reads per pixel of sky.
// Gaps: it casts no shadow, and has no depth.
// Imports and shared constants: `src/render/sky/shaders.rs`.

fn through_cirrus(behind: vec3f, direction: vec3f) -> vec3f {
    const HEIGHT_M = 9000.0;
    // As on a round planet, the sheet sinks toward the horizon.
    const SINK = 0.09;
    const FIELDS_M = 260000.0;
    // Streaks lie along the wind, which combs and bends them.
    const STREAKS_M = vec2(110000.0, 42000.0);
    const FIBRES_M = vec2(26000.0, 6000.0);
    const BENDING_M = 7000.0;
    const FIELD_NOISE = vec2(0.4, 0.62);
    const WISPS = vec2(0.42, 0.85);
    const FIBRE_WEIGHT = 0.4;
    const OPACITY = 0.5;
    const ALL_ROUND = 0.62;
    const FORWARD = 1.3;
    const FORWARD_SHARPNESS = 9.0;
    const RISING_UP = vec2(0.0, 0.12);

    let place = frame.camera.xz + direction.xz * HEIGHT_M / (abs(direction.y) + SINK) - frame.downwind * frame.drift_m;
    let fields = textureSampleLevel(noise, repeating, place / FIELDS_M, 3.0);
    let bent = place + (fields.gr - 0.5) * BENDING_M;
    let in_wind = vec2(dot(bent, frame.downwind), dot(bent, crosswind()));
    let wisps = mix(noise_at(in_wind / STREAKS_M).r, noise_at(in_wind / FIBRES_M).g, FIBRE_WEIGHT);
    let cover = ramp_over(FIELD_NOISE, fields.r) * ramp_over(WISPS, wisps) * ramp_over(RISING_UP, direction.y);
    let sunward = pow(saturate(dot(direction, frame.sun) * 0.5 + 0.5), FORWARD_SHARPNESS);
    let light = daylight.highest * (ALL_ROUND + FORWARD * sunward) + daylight.ambient;
    return mix(behind, light, cover * OPACITY * (1.0 - ramp_over(OVERCAST_COVER, max(frame.cloud, frame.fog))));
}

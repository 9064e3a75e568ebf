// Past the last single trees, the ground rises into a carpet of crowns.
// Its noise is read at two scales, crowns and groves: B is a dome over each cell, and A its roll.
//
// Source: our own.
// Cost: one read per vertex, and three per pixel of carpet.
// Gaps: its outline against the sky is smooth, and it shows the trees that the land would bear, not those that stand.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// The height of the carpet that stands in for trees too far to draw.
const CARPET_HEIGHT_M = 19.0;

// How far the carpet lifts the ground, as it takes over from single trees.
fn carpet_lift(at: vec2f, cover: f32) -> f32 {
    const RISING_REACH = vec2(0.78, 0.98);
    const WOODED_COVER = vec2(0.2, 0.8);

    let risen = ramp_over(RISING_REACH, length(at) / frame.reach_m.x);
    return CARPET_HEIGHT_M * risen * ramp_over(WOODED_COVER, cover);
}

fn carpet_colour(in: Ground, crowns: vec4f, groves: vec4f) -> vec3f {
    const DARKEST = 0.3;
    const CROWN_SPREAD = 0.45;
    const GROVE_SPREAD = 0.3;
    const TURNING_C = vec2(22.0, 16.0);
    const RUSSET = vec3(0.24, 0.085, 0.018);
    const GOLD = vec3(0.28, 0.19, 0.028);
    const LEAST_TURNED = 0.45;
    const TURNED_SPREAD = 0.5;
    const TWIGS = vec3(0.085, 0.068, 0.055);

    let canopy = canopy_at(in.uv);
    let deciduous = canopy.a;
    let summer = canopy.rgb * canopy.rgb * (DARKEST + CROWN_SPREAD * crowns.a + GROVE_SPREAD * groves.a);
    let autumn = mix(RUSSET, GOLD, (crowns.a + groves.a) * 0.5);
    let turning = deciduous * ramp_over(TURNING_C, mean_temperature(in.at)) * by_altitude(frame.autumn, in.at);
    let leaves = mix(summer, autumn, turning * (LEAST_TURNED + TURNED_SPREAD * crowns.g));
    return mix(leaves, TWIGS, bare_at(in.at) * deciduous);
}

// Trees too far off to draw, as crowns on the ground's raised surface.
fn with_carpet(under: Surface, in: Ground, share: f32, dx: vec2f, dy: vec2f) -> Surface {
    const CROWN_NOISE_M = 512.0;
    const GROVE_NOISE_M = 2048.0;
    // Each is read one mip too sharp.
    const CROWN_MIP_M = 2.0 * CROWN_NOISE_M;
    const GROVE_MIP_M = 2.0 * GROVE_NOISE_M;
    const EDGE_NOISE = 0.4;
    const WOODED = vec2(0.1, 0.55);
    const GROVE_TILT = 0.5;
    // Crowns shade themselves, as much as the impostors that they take over from.
    const GAP_BRIGHTNESS = 0.34;
    const CROWN_BRIGHTNESS = 0.28;
    const GAP_SKY = 0.16;
    const CROWN_SKY = 0.6;
    const GROVE_SKY = 0.2;
    const TRANSLUCENCY = 0.45;

    let place = in.at.xz + frame.camera_wrapped;
    let crowns = textureSampleGrad(noise, repeating, place / CROWN_NOISE_M, dx / CROWN_MIP_M, dy / CROWN_MIP_M);
    let groves =
        textureSampleGrad(noise, repeating, place.yx / GROVE_NOISE_M, dx.yx / GROVE_MIP_M, dy.yx / GROVE_MIP_M);
    let albedo = carpet_colour(in, crowns, groves) * (GAP_BRIGHTNESS + CROWN_BRIGHTNESS * crowns.b);
    let sky = GAP_SKY + CROWN_SKY * crowns.b + GROVE_SKY * groves.b;
    let normal = under.normal.xyz * 2.0 - 1.0 + vec3(groves.a - 0.5, 0.0, groves.b - 0.5) * GROVE_TILT;
    let above = surface(albedo, sky, normalize(normal), TRANSLUCENCY);
    let wooded = ramp_over(WOODED, share + (crowns.a - 0.5) * EDGE_NOISE * fraying(share));
    return Surface(mix(under.albedo, above.albedo, wooded), mix(under.normal, above.normal, wooded));
}

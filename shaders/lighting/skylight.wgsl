// The sky's light under the crowns near the camera, from the maps of the vicinity.
//
// Source: see `vicinity/build.wgsl`.
// Cost: two reads per pixel, and five for the enclosure.
// Gaps: farther off, each stand has one light at its foot and one at its top.
// Imports and shared constants: `src/render/lighting/mod.rs`.

// The mean way to an open sky.
const TO_OPEN_SKY = vec3(0.0, 0.62, 0.0);

struct Skylight {
    // The mean way to the sky that is seen. It is longer the narrower that is.
    toward: vec3f,
    // What the crowns leave of it, and of that and the light that they pass on.
    seen: f32,
    share: f32,
    above_ground_m: f32,
}

fn skylight_at(at: vec3f) -> Skylight {
    // Leaves pass on much of what they stop, so the eye finds more light than there is sky.
    const DEEPEST_SHADE = 0.1;
    const SOFTENING = 0.5;

    let uv = vicinity_uv(at.xz);
    let above_ground_m = at.y - frame.vicinity.y - textureSampleLevel(litter, clamped, uv, 0.0).a;
    let texel = textureSampleLevel(skylight, clamped, vec3(uv, layer_coordinate(above_ground_m)), 0.0);
    let known = vicinity_share(at);
    let share = mix(DEEPEST_SHADE, 1.0, pow(saturate(texel.a), SOFTENING));
    return Skylight(
        mix(TO_OPEN_SKY, texel.xyz, known),
        mix(1.0, texel.a, known),
        mix(1.0, share, known),
        mix(VICINITY_TOP_M, above_ground_m, f32(known > 0.0)),
    );
}

// The share of the sky that a surface sees, where it would see `own` if it stood alone. A tree's own crown is in both.
fn sky_share_under(crowns: Skylight, own: f32) -> f32 {
    const INDEPENDENCE = 0.5;
    return min(own, crowns.share) * mix(1.0, max(own, crowns.share), INDEPENDENCE);
}

// From 0 in the open to 1 when the camera is in a closed wood. A lone tree overhead is not one.
fn enclosure() -> f32 {
    const SKY_SEEN = vec2(0.6, 0.12);
    const AROUND_M = array(vec2(13.0, 0.0), vec2(-6.5, 11.3), vec2(-6.5, -11.3));
    const EYE_M = 2.0;

    var around = 0.0;
    for (var place = 0; place < 3; place++) {
        let coordinates = vec3(vicinity_uv(AROUND_M[place]), layer_coordinate(EYE_M));
        around += textureSampleLevel(skylight, clamped, coordinates, 0.0).a / 3.0;
    }
    return ramp_over(SKY_SEEN, max(skylight_at(vec3(0.0)).seen, around));
}

// An animal's markings, its patterns, and the grain of its fur or feathers. All are worked out from where a point is
// on the body as it was sculpted, so they keep still on it and stay crisp on a coarse mesh.
//
// Source: our own; spots and patches are cellular noise (Worley 1996).
// Cost: per pixel, a test for each mark, one read of noise, and one more for a pattern or for single hairs.
// Gaps: fur has no depth, so an outline is smooth.
// Imports and shared constants: `src/render/animals/mod.rs`.

struct Mark {
    middle: vec3f,
    softness: f32,
    inverse_radii: vec3f,
    layer: u32,
    colour: vec3f,
    pattern: u32,
    tilt: vec2f,
    pattern_size: f32,
    pattern_cover: f32,
}

struct Coat {
    marks: array<Mark, MOST_MARKS>,
    count: u32,
    grain: f32,
    // The share of the light that its wings let by.
    clear: f32,
    spare: f32,
}

@group(1) @binding(2) var coat_noise: texture_3d<f32>;
@group(2) @binding(0) var<uniform> coat: Coat;

// Smooth, from -1 to 1, with one bump to a unit.
fn mottle(at: vec3f) -> f32 {
    return textureSampleLevel(coat_noise, repeating, at / NOISE_SIDE, 0.0).b * 2.0 - 1.0;
}

// How much of a pixel a mark's pattern covers. `footprint` is the pixel's width on the body.
fn pattern_share(mark: Mark, at: vec3f, along: f32, footprint: f32) -> f32 {
    const STRIPE_WANDER = 0.22;
    const STREAK_SHAPE = vec3(1.0, 0.3, 1.0);
    const SPOT_RADIUS = 0.62;
    const WIDEST_GAP = 0.5;
    const LEAST_BLUR = 0.02;
    // Once a pixel spans this much of the pattern, it has the mean colour.
    const UNRESOLVED = vec2(0.4, 1.0);

    let place = at / mark.pattern_size;
    let blur = max(footprint / mark.pattern_size, LEAST_BLUR);
    var inside = 0.0;
    if mark.pattern == STRIPES {
        let wave = along / mark.pattern_size + mottle(place * 0.6) * STRIPE_WANDER;
        inside = mark.pattern_cover / 2.0 - abs(fract(wave) - 0.5);
    } else {
        let stretched = place * select(vec3(1.0), STREAK_SHAPE, mark.pattern == STREAKS);
        let cells = textureSampleLevel(coat_noise, repeating, stretched / NOISE_CELLS, 0.0);
        let patch_inside = cells.g - WIDEST_GAP * (1.0 - mark.pattern_cover);
        let spot_inside = SPOT_RADIUS * sqrt(saturate(mark.pattern_cover)) - cells.r;
        inside = select(spot_inside, patch_inside, mark.pattern == PATCHES);
    }
    return mix(ramp(-blur, blur, inside), mark.pattern_cover, ramp_over(UNRESOLVED, blur));
}

fn marked(plain: vec3f, layer: u32, point: vec3f, along: f32, footprint: f32) -> vec3f {
    // Hairs lie along the body. These are their counts to a trunk's length, and how far they fray a mark's edge.
    const TUFTS = vec3(14.0, 34.0, 34.0);
    const HAIRS = vec3(40.0, 170.0, 170.0);
    const TUFT_WEIGHT = 0.6;
    const CONTRAST = 0.42;
    const FRAY = 0.012;

    let at = vec3(point.xy, abs(point.z));
    let seen = saturate(1.0 - footprint * vec2(TUFTS.y, HAIRS.y) * 0.6);
    var grain = mottle(point * TUFTS) * seen.x * TUFT_WEIGHT;
    if seen.y > 0.0 {
        grain += mottle(point * HAIRS) * seen.y;
    }
    grain *= coat.grain;
    var colour = plain;
    for (var index = 0u; index < coat.count; index++) {
        let mark = coat.marks[index];
        let offset = at - mark.middle;
        let turned = vec3(dot(offset.xy, mark.tilt), dot(offset.xy, vec2(-mark.tilt.y, mark.tilt.x)), offset.z);
        let within = turned * mark.inverse_radii;
        if dot(within, within) < 1.0 && mark.layer == layer {
            let reach = length(within) + abs(grain) * min(FRAY * mark.inverse_radii.y, mark.softness);
            var share = ramp(1.0, 1.0 - mark.softness, reach);
            if mark.pattern != PLAIN {
                share *= pattern_share(mark, at, along, footprint);
            }
            colour = mix(colour, mark.colour, share);
        }
    }
    return colour * (1.0 + CONTRAST * grain);
}

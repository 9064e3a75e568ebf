// An animal's markings, its patterns, and the grain of its fur or feathers. All are worked out from where a point is
// on the body as it was sculpted, so they keep still on it and stay crisp on a coarse mesh.
//
// Source: our own; spots and patches are cellular noise (Worley 1996).
// Cost: per pixel, a test for each mark, two octaves of noise, and 27 cells where there are spots.
// Gaps: fur has no depth, so an outline is smooth.
// Imports and shared constants: `src/render/animals/mod.rs`.

struct Mark {
    middle: vec3f,
    softness: f32,
    radii: vec3f,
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

@group(2) @binding(0) var<uniform> coat: Coat;

fn cell_rolls(cell: vec3f) -> vec4f {
    let whole = bitcast<vec3u>(vec3i(cell));
    return unpack4x8unorm(hash(whole.x + hash(whole.y + hash(whole.z))));
}

// Smooth, from -1 to 1.
fn mottle(at: vec3f) -> f32 {
    let cell = floor(at);
    let within = smoothstep(vec3(0.0), vec3(1.0), at - cell);
    var sum = 0.0;
    for (var index = 0u; index < 8u; index++) {
        let corner = vec3f(vec3(index, index >> 1u, index >> 2u) & vec3(1u));
        let weights = mix(1.0 - within, within, corner);
        sum += cell_rolls(cell + corner).x * weights.x * weights.y * weights.z;
    }
    return sum * 2.0 - 1.0;
}

// To the nearest and the second nearest of some scattered points.
fn cell_distances(at: vec3f) -> vec2f {
    const SCATTER = 0.7;
    var nearest = vec2(9.0);
    for (var index = 0u; index < 27u; index++) {
        let cell = floor(at) + vec3f(vec3(index, index / 3u, index / 9u) % 3u) - 1.0;
        let gap = distance(at, cell + 0.5 + (cell_rolls(cell).xyz - 0.5) * SCATTER);
        nearest = vec2(min(nearest.x, gap), clamp(gap, nearest.x, nearest.y));
    }
    return nearest;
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
        let nearest = cell_distances(place * select(vec3(1.0), STREAK_SHAPE, mark.pattern == STREAKS));
        let patch_inside = nearest.y - nearest.x - WIDEST_GAP * (1.0 - mark.pattern_cover);
        let spot_inside = SPOT_RADIUS * sqrt(saturate(mark.pattern_cover)) - nearest.x;
        inside = select(spot_inside, patch_inside, mark.pattern == PATCHES);
    }
    return mix(ramp(-blur, blur, inside), mark.pattern_cover, ramp_over(UNRESOLVED, blur));
}

fn marked(plain: vec3f, layer: u32, point: vec3f, along: f32, footprint: f32) -> vec3f {
    // Hairs lie along the body. These are their counts to a trunk's length, and how far they fray a mark's edge.
    const TUFTS = vec3(14.0, 34.0, 34.0);
    const HAIRS = vec3(40.0, 170.0, 170.0);
    const CONTRAST = 0.42;
    const FRAY = 0.012;

    let at = vec3(point.xy, abs(point.z));
    let seen = saturate(1.0 - footprint * vec2(TUFTS.y, HAIRS.y) * 0.6);
    let grain = dot(vec2(mottle(point * TUFTS), mottle(point * HAIRS)), seen * vec2(0.6, 1.0)) * coat.grain;
    var colour = plain;
    for (var index = 0u; index < coat.count; index++) {
        let mark = coat.marks[index];
        let offset = at - vec3(mark.middle.xy, abs(mark.middle.z));
        let turned = vec3(dot(offset.xy, mark.tilt), dot(offset.xy, vec2(-mark.tilt.y, mark.tilt.x)), offset.z);
        let reach = length(turned / mark.radii) + grain * min(FRAY / mark.radii.y, mark.softness);
        var share = ramp(1.0, 1.0 - mark.softness, reach) * f32(mark.layer == layer);
        if share > 0.0 && mark.pattern != PLAIN {
            share *= pattern_share(mark, at, along, footprint);
        }
        colour = mix(colour, mark.colour, share);
    }
    return colour * (1.0 + CONTRAST * grain);
}

// Bare rock, for crags and boulders, by stochastic triplanar mapping. Each pixel takes its texture from one of three
// sides, picked by dither, and anti-aliasing blends them; so nothing stretches, and the beds stay level.
//
// Source: our own form of triplanar mapping.
// Cost: ten reads per pixel: six of noise, and one for each octave.
// Gaps: where two sides blend far off, a single frame is grainy. Every rock has the same grain.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// Brightness, the slope along U and V, and patches.
@group(2) @binding(0) var rock_detail: texture_2d<f32>;

struct Rock {
    albedo: vec3f,
    normal: vec3f,
    // About 1, and less in joints.
    relief: f32,
}

// The ways that U and V run on the side that `choice` (0 to 1) picks. The more squarely it is faced, the likelier.
fn triplanar_axes(normal: vec3f, choice: f32) -> mat2x3f {
    // Below 1, so that the beds show on all but the flattest rock.
    const TOP_WEIGHT = 0.6;
    const SHARPNESS = 6.0;
    const LEAST_WEIGHT = 1e-6;

    let weights = pow(abs(normal) * vec3(1.0, TOP_WEIGHT, 1.0), vec3(SHARPNESS)) + LEAST_WEIGHT;
    let pick = choice * (weights.x + weights.y + weights.z);
    let is_along_x = pick < weights.x;
    let is_from_above = pick > weights.x + weights.z;
    return mat2x3(
        select(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), is_along_x),
        select(vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), is_from_above),
    );
}

// Close by, two sides that were blended would be a blur, so each block of the rock picks one, and its edge is a joint.
fn side_choice(place: vec3f, distance: f32, dithered: f32) -> f32 {
    const BLOCKS_PER_M = mat3x3(vec3(1.0, 0.25, 0.5), vec3(0.25, 2.0, -0.5), vec3(-0.5, 0.25, 1.0));
    const BLOCKS_A_REPEAT = 64u;
    const CLOSE_M = vec2(30.0, 12.0);

    let block = bitcast<vec3u>(vec3i(floor(BLOCKS_PER_M * place))) % BLOCKS_A_REPEAT;
    let rolls = unpack4x8unorm(hash(block.x + hash(block.y + hash(block.z))));
    return select(dithered, rolls.x, ramp_over(CLOSE_M, distance) > rolls.y);
}

// The land's own stone: with lichen where it is cool, and perhaps red where it is warm.
// `region` is broad noise, and `patches` fine.
fn rock_colour(at: vec3f, region: vec2f, patches: f32) -> vec3f {
    const RED_STONE = vec3(0.35, 0.215, 0.13);
    const LICHEN = vec3(0.13, 0.145, 0.085);
    // Gives the temperature at sea level, wherever the camera is.
    const FAR_BELOW_M = -1e5;
    const WARM_C = vec2(13.0, 21.0);
    const LEAST_RED = 0.45;
    const RED_SPREAD = 0.55;
    const LICHEN_PATCHES = vec2(0.52, 0.6);
    const LICHEN_OPACITY = 0.55;

    let warmth = ramp_over(WARM_C, mean_temperature(vec3(at.x, FAR_BELOW_M, 0.0)));
    let red = warmth * (LEAST_RED + RED_SPREAD * region.r) * frame.reddening;
    let stone = mix(mix(frame.dark_stone, frame.pale_stone, region.g), RED_STONE, red);
    let lichen = ramp_over(LICHEN_PATCHES, patches) * (1.0 - warmth) * LICHEN_OPACITY;
    return mix(stone, LICHEN, lichen);
}

// The rosettes of lichen that show from arm's length, and how much they hide. `uv` is in metres.
fn crustose_lichen(uv: vec2f, dx: vec2f, dy: vec2f, patches: f32) -> vec4f {
    const ROSETTES_M = 2.0;
    const RAGS_M = 0.25;
    const RAGGEDNESS_M = 0.06;
    const COLONISED = vec2(0.42, 0.6);
    const MOST_SHARE = 0.4;
    const EDGE = vec2(0.0, 0.08);
    const GREY = vec3(0.3, 0.33, 0.28);
    const MAP_YELLOW = vec3(0.21, 0.23, 0.09);
    const ORANGE = vec3(0.29, 0.18, 0.06);
    const YELLOW_BELOW = 0.42;
    const ORANGE_ABOVE = 0.66;
    // Where the dome of the noise is cut, for the largest rosette.
    const WIDEST = 0.45;
    const OPACITY = 0.7;
    const LOST_PIXEL_M = vec2(0.04, 0.015);

    let rags = textureSampleGrad(noise, repeating, uv / RAGS_M, dx / RAGS_M, dy / RAGS_M).g;
    let rosette = noise_at((uv + rags * RAGGEDNESS_M) / ROSETTES_M);
    let kind = rosette.a / (MOST_SHARE * ramp_over(COLONISED, patches) + TINY);
    let colour = select(select(GREY, MAP_YELLOW, rosette.g < YELLOW_BELOW), ORANGE, rosette.r > ORANGE_ABOVE);
    let inside = ramp_over(EDGE, rosette.b - mix(WIDEST, 1.0, saturate(kind))) * f32(kind < 1.0);
    return vec4(colour * (0.5 + rags), inside * OPACITY * ramp_over(LOST_PIXEL_M, length(dx) + length(dy)));
}

// Water that seeps down a cliff leaves dark streaks. `dx` and `dy` are the derivatives of `place`.
fn seepage_shade(place: vec3f, dx: vec3f, dy: vec3f) -> f32 {
    const UV_PER_M = mat2x3(vec3(1.0, 0.0, 1.0) / 512.0, vec3(0.0, 1.0 / 4096.0, 0.0));
    const STREAKS = vec2(0.47, 0.62);
    const SHADES = vec2(1.05, 0.55);

    let streaks = textureSampleGrad(noise, repeating, place * UV_PER_M, dx * UV_PER_M, dy * UV_PER_M).g;
    return mix(SHADES.x, SHADES.y, ramp_over(STREAKS, streaks));
}

struct Bed {
    tint: vec3f,
    // How far it tilts the face up, on a ledge, or down under one.
    tilt: f32,
}

// The strata, which dip and fold. `pixel_m` is the height that a pixel covers, and `wander` is noise about 0.
fn bed_at(place: vec3f, region: vec2f, wander: f32, pixel_m: f32) -> Bed {
    const DIP_M = 420.0;
    const WANDER_M = 5.0;
    // A column of the noise is the sequence of the beds.
    const SEQUENCE_M = 340.0;
    const NOISE_TEXELS = 512.0;
    const TINTS = mat2x3(vec3(0.55, 0.57, 0.6), vec3(1.25, 1.2, 1.08));
    const PALE_BEDS = vec2(0.36, 0.66);
    const LEDGE_STEP_M = 0.8;
    const LEDGE_TILT = 9.0;

    let level_m = place.y + region.r * DIP_M + wander * WANDER_M;
    let mip = log2(max(pixel_m * NOISE_TEXELS / SEQUENCE_M, 1.0));
    let here = textureSampleLevel(noise, repeating, vec2(0.0, level_m / SEQUENCE_M), mip).g;
    let above = textureSampleLevel(noise, repeating, vec2(0.0, (level_m + LEDGE_STEP_M) / SEQUENCE_M), mip).g;
    let pale = 0.5 + (ramp_over(PALE_BEDS, here) - 0.5) * frame.bedding;
    return Bed(mix(TINTS[0], TINTS[1], pale), (here - above) * LEDGE_TILT * frame.bedding);
}

// `dx` and `dy` are the derivatives of `at`. `width_m` is that of the texture's coarsest octave.
fn rock(at: vec3f, dx: vec3f, dy: vec3f, normal: vec3f, width_m: f32, choice: f32) -> Rock {
    const REGION_NOISE_M = 4096.0;
    // Warping hides the repeats.
    const WARP_WIDTHS = 0.6;
    const OCTAVES = 4;
    const LACUNARITY = 8.0;
    const DEEPEST_JOINT = 0.3;
    const RELIEF_SPREAD = 1.4;
    const BUMP_STRENGTH = 2.0;
    // Each finer octave counts for less, so that the great faces show.
    const OCTAVE_GAIN = 0.9;
    // An octave's bumps would show as blurs where its texels are larger than pixels, and give way to the finer ones.
    const TEXELS_A_PIXEL = vec2(0.03, 0.5);
    const MAGNIFIED_BUMP = 0.15;
    const MAGNIFIED_RELIEF = 0.9;
    // Under a grazing light bumps shade each other, and do not all flash.
    const GRAZING_COSINE = vec2(0.45, 0.05);
    const SELF_SHADING = 0.7;

    let place = wrapped_place(at);
    let axes = triplanar_axes(normal, side_choice(place, length(at), choice));
    let region = noise_at(place.xz / REGION_NOISE_M).rg;
    let uv = place * axes + (region - 0.5) * width_m * WARP_WIDTHS;
    let pixel_texels = min(length(dx), length(dy)) * f32(textureDimensions(rock_detail).x);
    var relief = 1.0;
    var slope = vec2(0.0);
    var patches = 0.0;
    var scale = 1.0 / width_m;
    var weight = 1.0;
    for (var octave = 0; octave < OCTAVES; octave++) {
        let texel = textureSampleGrad(rock_detail, repeating, uv * scale, dx * axes * scale, dy * axes * scale);
        let crisp = ramp_over(TEXELS_A_PIXEL, pixel_texels * scale);
        relief *= mix(1.0, DEEPEST_JOINT + RELIEF_SPREAD * texel.r, weight * mix(MAGNIFIED_RELIEF, 1.0, crisp));
        slope += (texel.gb - 0.5) * weight * mix(MAGNIFIED_BUMP, 1.0, crisp);
        patches += texel.a / f32(OCTAVES);
        scale *= LACUNARITY;
        weight *= OCTAVE_GAIN;
    }
    let crust = crustose_lichen(uv, dx * axes, dy * axes, patches);
    let bed = bed_at(place, region, patches - 0.5 + (relief - 1.0) * 0.3, abs(dx.y) + abs(dy.y));
    let steep = saturate(1.0 - normal.y * normal.y);
    let bump = vec3(0.0, bed.tilt * steep, 0.0) - axes * slope * BUMP_STRENGTH;
    let grazing = ramp_over(GRAZING_COSINE, dot(normal, frame.light)) * SELF_SHADING;
    let bumped = normal + bump - frame.light * dot(bump, frame.light) * grazing;
    let stone = rock_colour(at, region, patches) * bed.tint * mix(1.0, seepage_shade(place, dx, dy), steep);
    return Rock(mix(stone, crust.rgb, crust.a) * relief, normalize(bumped), relief);
}

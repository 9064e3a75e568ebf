// The detail textures that go over the materials that `tiles.wgsl` baked.
//
// Source: our own.
// Cost: two reads per pixel; one more on thin grass, two on sand, three on stones and ten on rock. A crust takes nine
// hashes.
// Gaps: on a cliff the bumps of all but rock lean the wrong way, being those of level ground.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// Throughout, a `vec2` constant is the two ends of a ramp: where its effect starts, and where it is complete.
// The width of each repeating texture divides the wrap of `frame.camera_wrapped`.

// The brightness of turf, the soil's slope along U and V, and its brightness.
@group(2) @binding(1) var ground_detail: texture_2d<f32>;
// The brightness of stones and their slope along U and V.
@group(2) @binding(2) var stones: texture_2d<f32>;

// A pixel of ground, and the textures that all its layers share.
struct GroundPixel {
    at: vec3f,
    // The derivatives of `at`.
    dx: vec3f,
    dy: vec3f,
    // Where small textures are read, in metres, and the derivatives of that.
    place: vec2f,
    place_dx: vec2f,
    place_dy: vec2f,
    // A texel of `noise`, and one of `ground_detail`.
    patches: vec4f,
    detail: vec4f,
}

struct GroundMaterial {
    albedo: vec3f,
    // Of any length.
    normal: vec3f,
    sky: f32,
}

// `water_over_m` is the depth of the water that the ground is seen through, and `choice` is a dither.
fn ground_pixel(at: vec3f, normal: vec3f, water_over_m: f32, choice: f32) -> GroundPixel {
    // Only on a cliff are they laid on from the side.
    const FAVOURING_THE_TOP = vec3(1.0, 2.4, 1.0);
    const PATCH_NOISE_M = 128.0;
    const DETAIL_M = 2.0;
    // The small textures wander with the large one, so their repeats never line up.
    const WARP_M = 1.6;
    const MAX_BED_PARALLAX_M = 2.0;
    // Where its repeats would show as a weave, the small texture gives way to tussocks and patches.
    const DETAIL_LOST_M = vec2(20.0, 70.0);
    const PATCH_CONTRAST = 0.5;
    const TUSSOCK_MIDDLE = 0.6;
    const TUSSOCK_CONTRAST = 0.14;

    let patches = textureSample(noise, repeating, (at.zx + frame.camera_wrapped.yx) / PATCH_NOISE_M);
    let bed_parallax = normalize(at).xz * clamp(water_over_m, 0.0, MAX_BED_PARALLAX_M);
    let axes = triplanar_axes(normal * FAVOURING_THE_TOP, choice);
    let place = wrapped_place(at) * axes + (patches.rg - 0.5) * WARP_M + bed_parallax;
    let dx = dpdx(at) * frame.shown_share;
    let dy = dpdy(at) * frame.shown_share;
    let place_dx = dx * axes;
    let place_dy = dy * axes;
    let near = textureSampleGrad(ground_detail, repeating, place / DETAIL_M, place_dx / DETAIL_M, place_dy / DETAIL_M);
    let far_turf = 0.5 + (patches.g - 0.5) * PATCH_CONTRAST + (patches.b - TUSSOCK_MIDDLE) * TUSSOCK_CONTRAST;
    let detail = mix(near, vec4(far_turf, 0.5, 0.5, 0.5), ramp_over(DETAIL_LOST_M, length(at)));
    return GroundPixel(at, dx, dy, place, place_dx, place_dy, patches, detail);
}

// A texel of a texture that repeats over `width_m`.
fn small_texel(small: texture_2d<f32>, pixel: GroundPixel, width_m: f32) -> vec4f {
    let per_m = 1.0 / width_m;
    return textureSampleGrad(small, repeating, pixel.place * per_m, pixel.place_dx * per_m, pixel.place_dy * per_m);
}

// How much of the forest floor shows. There is none where no grass would grow.
fn forest_floor_visibility(open_grass: f32, distance: f32) -> f32 {
    const FERTILE_GRASS = vec2(0.05, 0.4);
    // From afar, the floor shows only in gaps, and those are green with what is coming up.
    const FROM_AFAR = 0.45;
    return ramp_over(FERTILE_GRASS, open_grass) * mix(FROM_AFAR, 1.0, in_understorey_reach(distance));
}

// Between thin grass lie mats of dark moss or dead leaf, and of pale lichen or crust.
fn mats_tint(pixel: GroundPixel, grass: f32) -> vec3f {
    const MATS_M = 8.0;
    const THIN = vec2(0.8, 0.5);
    const RAGGEDNESS = 0.25;
    const DARK = vec3(0.8, 0.68, 0.64);
    const DARK_MATS = vec2(0.48, 0.41);
    const PALE = vec3(1.3, 1.2, 1.3);
    // The brightness between the cushions, and on them.
    const CUSHIONS = vec2(0.72, 1.15);
    const PALE_MATS = vec2(0.54, 0.6);

    let thin = ramp_over(THIN, grass) * fraying(grass);
    if thin == 0.0 {
        return vec3(1.0);
    }
    let texel = small_texel(noise, pixel, MATS_M);
    let mats = texel.g + (pixel.detail.a - 0.5) * RAGGEDNESS + (texel.a - 0.5) * RAGGEDNESS * texel.b;
    let tint = mix(mix(vec3(1.0), DARK, ramp_over(DARK_MATS, mats)), PALE, ramp_over(PALE_MATS, mats));
    return mix(vec3(1.0), tint * mix(CUSHIONS.x, CUSHIONS.y, texel.b), thin);
}

// Soil and turf, before anything lies on them.
fn open_albedo(pixel: GroundPixel, colour: vec3f, grass: f32, sand: f32, uv: vec2f, choice: f32) -> vec3f {
    const DARKEST_PATCH = 0.68;
    const PATCH_SPREAD = 0.64;
    const DARKEST_SOIL = 0.65;
    const SOIL_SPREAD = 0.7;
    const SAND_SMOOTHING = 0.65;
    // Past the last blades, tussocks and clumps of herbs are cells of noise, read a mip too sharp.
    const CLUMPS_M = 32.0;
    const CLUMPS_SHOW_REACH = vec2(0.3, 0.8);
    const CLUMP_SHADE = vec3(1.35, 1.0, 1.2);
    const MEAN_DOME = 0.62;
    const SPECKLE_CONTRAST = 5.0;
    const MEAN_FLOWERING = 0.55;

    let patchy = colour * (DARKEST_PATCH + PATCH_SPREAD * pixel.patches.r) * mats_tint(pixel, grass);
    let soil = patchy * (DARKEST_SOIL + SOIL_SPREAD * mix(pixel.detail.a, 0.5, sand * SAND_SMOOTHING));
    if grass == 0.0 {
        return soil;
    }
    let scale = 0.35 / CLUMPS_M;
    let clumps =
        textureSampleGrad(noise, repeating, pixel.place / CLUMPS_M, pixel.place_dx * scale, pixel.place_dy * scale);
    let clumping = (clumps.a - 0.5) * clumps.b + (clumps.b - MEAN_DOME) * 0.5 + (pixel.patches.a - 0.5) * 0.3;
    let shown = ramp_over(CLUMPS_SHOW_REACH, length(pixel.at) / frame.reach_m.w);
    let grain = pixel.detail.r * 2.0 * exp(clumping * shown * CLUMP_SHADE);
    let turf = far_turf(withered(patchy, pixel.at), pixel.at) * grain;
    let speckle = max(1.0 + (0.5 - clumps.a) * SPECKLE_CONTRAST * clumps.b, 0.0) * MEAN_FLOWERING;
    return mix(soil, with_drifts(turf, pixel.at, uv, speckle, choice), grass);
}

// Between blades the ground is in their shade; and far off, that shade is part of their colour.
fn with_grass_shade(under: GroundMaterial, grass: f32, distance: f32) -> GroundMaterial {
    const FULL_BLADES_REACH = 0.2;
    const TURF_SKY_LOSS = 0.15;
    const BLADE_SKY_LOSS = 0.3;
    const BLADE_DARKENING = vec3(0.5, 0.56, 0.4);

    let among_blades = ramp(frame.reach_m.w, frame.reach_m.w * FULL_BLADES_REACH, distance);
    var out = under;
    out.sky *= 1.0 - grass * (TURF_SKY_LOSS + BLADE_SKY_LOSS * among_blades);
    out.albedo *= 1.0 - BLADE_DARKENING * sqrt(saturate(grass)) * among_blades;
    return out;
}

// The wind raises ripples across its way, each with a long back and a steep lee, and sorts dark grains into their
// troughs. Returns the slope downwind, and the height from -1 to 1.
fn sand_ripples(pixel: GroundPixel, apart_m: f32) -> vec2f {
    // In ripples.
    const WANDER_OVER = 64.0;
    const WANDER = 5.0;
    const LEE_STEEPENING = 0.45;
    const RAISED = vec2(0.3, 0.6);
    const LOST_PER_PIXEL = vec2(0.4, 0.1);
    // Near the wind's way, and in whole steps, so that the ripples repeat with the place.
    let across_crests = round(frame.downwind * 4.0) / 4.0;

    let wander = small_texel(noise, pixel, apart_m * WANDER_OVER);
    let phase = TAU * (dot(pixel.place, across_crests) / apart_m + wander.r * WANDER);
    let per_pixel = length(vec2(dot(pixel.place_dx, across_crests), dot(pixel.place_dy, across_crests))) / apart_m;
    return vec2(cos(phase) - LEE_STEEPENING * cos(2.0 * phase), sin(phase))
        * ramp_over(LOST_PER_PIXEL, per_pixel) * ramp_over(RAISED, wander.g);
}

fn with_sand(under: GroundMaterial, pixel: GroundPixel, share: f32) -> GroundMaterial {
    // Of the small ripples, and of the great ones that they ride on.
    const APART_M = vec2(0.125, 1.0);
    const SLOPES = vec2(0.3, 0.16);
    const SORTING = vec2(0.1, 0.07);

    let small = sand_ripples(pixel, APART_M.x);
    let great = sand_ripples(pixel, APART_M.y);
    let slope = frame.downwind * dot(vec2(small.x, great.x), SLOPES) * share;
    let brightness = 1.0 + dot(vec2(small.y, great.y), SORTING) * share;
    return GroundMaterial(under.albedo * brightness, under.normal - vec3(slope.x, 0.0, slope.y), under.sky);
}

// They are larger on steep ground.
fn with_stones(under: GroundMaterial, pixel: GroundPixel, loose: f32) -> GroundMaterial {
    const SMALL_M = 4.0;
    const LARGE_M = 32.0;
    const EDGE_NOISE = 0.8;
    const FULLY_STONY = 0.7;
    const STEEP_COSINE = vec2(0.97, 0.85);
    const STONE_BRIGHTNESS = 2.2;
    const STONE_BUMP = 2.0;
    const GRIT_M = 1.0;
    const CLOSE_M = vec2(16.0, 5.0);
    const NO_STONES = vec4(1.0 / STONE_BRIGHTNESS, 0.5, 0.5, 0.0);

    let small = small_texel(stones, pixel, SMALL_M);
    let large = small_texel(stones, pixel, LARGE_M);
    let grit = small_texel(stones, pixel, GRIT_M);
    let stony = ramp(0.0, FULLY_STONY, loose + (small.r - 0.5) * EDGE_NOISE * fraying(loose));
    let close = ramp_over(CLOSE_M, length(pixel.at));
    // The large ones would be blurs close by, where the grit shows.
    let other = mix(mix(NO_STONES, large, ramp_over(STEEP_COSINE, under.normal.y)), grit, close);
    let slope = (small.gb + other.gb - 1.0) * stony * STONE_BUMP;
    var out = under;
    out.albedo *= mix(1.0, small.r * other.r * STONE_BRIGHTNESS * STONE_BRIGHTNESS, stony);
    out.normal -= vec3(slope.x, 0.0, slope.y);
    return out;
}

struct Plate {
    // In widths of a plate.
    to_edge: f32,
    inward: vec2f,
    roll: f32,
}

// The Voronoi cell that holds a point. The pattern repeats after `period` cells.
fn plate_at(point: vec2f, period: u32) -> Plate {
    const JITTER = 0.8;

    var nearest = vec3(9.0, 9.0, 0.0);
    var second = vec2(9.0);
    for (var corner = 0; corner < 9; corner++) {
        let cell = vec2i(floor(point)) + vec2(corner % 3, corner / 3) - 1;
        let wrapped = bitcast<vec2u>(cell) % period;
        let rolls = unpack4x8unorm(hash(wrapped.x + wrapped.y * period));
        let way = vec2f(cell) + 0.5 + (rolls.xy - 0.5) * JITTER - point;
        if length(way) < length(nearest.xy) {
            second = nearest.xy;
            nearest = vec3(way, rolls.z);
        } else if length(way) < length(second) {
            second = way;
        }
    }
    let inward = normalize(nearest.xy - second);
    return Plate(-dot(nearest.xy + second, inward) / 2.0, inward, nearest.z);
}

// Dried salt or peat breaks into plates, whose edges curl up. Salt, which is pale, has the narrower cracks.
fn with_cracks(under: GroundMaterial, pixel: GroundPixel, share: f32) -> GroundMaterial {
    const PLATE_M = 1.0;
    const PLATES_A_REPEAT = 256u;
    const WANDER_M = 0.05;
    const PALE = vec2(0.15, 0.4);
    const CRACK_M = vec2(0.03, 0.012);
    const CRACK_SHADE = vec2(0.22, 0.5);
    const CURL_M = 0.13;
    const CURL_TILT = 0.55;
    const PLATE_CONTRAST = 0.16;
    // The size of a pixel over which the pattern fades, before it can shimmer.
    const LOST_PIXEL_M = vec2(0.45, 0.08);

    let pixel_m = length(abs(pixel.place_dx) + abs(pixel.place_dy));
    let strength = share * ramp_over(LOST_PIXEL_M, pixel_m);
    let plate = plate_at((pixel.place + (pixel.detail.ar - 0.5) * WANDER_M) / PLATE_M, PLATES_A_REPEAT);
    let to_edge_m = plate.to_edge * PLATE_M;
    let pale = ramp_over(PALE, under.albedo.g);
    let crack_m = mix(CRACK_M.x, CRACK_M.y, pale);
    let blurred_m = crack_m + pixel_m / 2.0;
    let crack = ramp(blurred_m * 1.5, blurred_m * 0.5, to_edge_m) * crack_m / blurred_m;
    let shade = mix(1.0 + (plate.roll - 0.5) * PLATE_CONTRAST, mix(CRACK_SHADE.x, CRACK_SHADE.y, pale), crack);
    let tilt = plate.inward * ramp(CURL_M, 0.0, to_edge_m) * CURL_TILT * strength;
    var out = under;
    out.albedo *= mix(1.0, shade, strength);
    out.normal += vec3(tilt.x, 0.0, tilt.y);
    return out;
}

// The tides leave two lines of weed and shell along a sandy beach.
fn with_wrack(albedo: vec3f, pixel: GroundPixel, loose: f32) -> vec3f {
    const WANDER_M = 0.7;
    const LOWER_LINE_M = 0.62;
    const LOWER_HALF_WIDTH_M = 0.13;
    const UPPER_LINE_M = 1.05;
    const UPPER_HALF_WIDTH_M = 0.09;
    const UPPER_STRENGTH = 0.7;
    const SAND_STEEPNESS = 2.0;
    // The lines break into scraps, in the pattern of the turf.
    const LINE_WEIGHT = 0.42;
    const GRAIN_WEIGHT = 0.5;
    const CLUMP_WEIGHT = 0.2;
    const SCRAPS = vec2(0.62, 0.8);
    const WEED = vec3(0.06, 0.05, 0.022);
    const OPACITY = 0.85;

    let altitude = pixel.at.y + frame.camera.y + (pixel.patches.g - 0.5) * WANDER_M;
    let lower = ramp(LOWER_HALF_WIDTH_M, 0.0, abs(altitude - LOWER_LINE_M));
    let upper = ramp(UPPER_HALF_WIDTH_M, 0.0, abs(altitude - UPPER_LINE_M));
    let lines = (lower + UPPER_STRENGTH * upper) * saturate(-loose * SAND_STEEPNESS);
    let scraps = lines * LINE_WEIGHT + pixel.detail.r * GRAIN_WEIGHT + (pixel.patches.b - 0.5) * CLUMP_WEIGHT;
    return mix(albedo, WEED, ramp_over(SCRAPS, scraps) * fraying(lines) * OPACITY);
}

// Rock comes through the soil with its high points first, and turf holds on its ledges. `normal` has no bumps.
fn with_outcrop(under: GroundMaterial, pixel: GroundPixel, normal: vec3f, share: f32, choice: f32) -> GroundMaterial {
    const TEXTURE_M = 256.0;
    const EDGE_NOISE = 0.5;
    const LEDGE_WEIGHT = 1.1;
    const BARE = vec2(0.42, 0.54);
    const JOINT_SKY = 0.4;
    const SKY_PER_RELIEF = 0.55;

    let crag = rock(pixel.at, pixel.dx, pixel.dy, normal, TEXTURE_M, choice);
    let fray = (crag.relief - 1.0) * EDGE_NOISE;
    let ledge = (crag.normal.y - normal.y) * LEDGE_WEIGHT;
    let bare = ramp_over(BARE, share + (fray - ledge) * fraying(share));
    return GroundMaterial(
        mix(under.albedo, crag.albedo, bare),
        mix(under.normal, crag.normal, bare),
        under.sky * mix(1.0, saturate(JOINT_SKY + SKY_PER_RELIEF * crag.relief), bare),
    );
}

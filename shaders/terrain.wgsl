// The ground as squares of a quadtree that morph into the next coarser ring (CDLOD), with rivers and lakes as part of
// it. Detail textures go over the materials that `tiles.wgsl` baked. Past the last single trees, the ground rises into
// a carpet of crowns.
//
// Source: Strugar 2009, "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps". The rest is our own.
// Cost: three reads per vertex, or four under water. Nine per pixel; two more on stones or sand, four on rock, and
// three in the carpet.
// Gaps: a heightfield has no overhangs. Detail other than rock is projected from above, so it stretches on slopes.

// Throughout, a `vec2` constant is the two ends of a ramp: where its effect starts, and where it is complete.
// The width of each repeating texture divides the wrap of `frame.camera_wrapped`.

// The spans along the side of a square.
const PATCH_SPANS = 16.0;
// One more than the spans, and a skirt all round.
const SQUARE_SIDE_VERTICES = 19u;
// The width of `floors`, which wraps around the camera.
const FLOOR_MAP_M = 2048.0;
// The depth of fresh water that fills its channel in `Surface`.
const GROUND_WATER_RANGE_M = 8.0;
// The height of the carpet that stands in for trees too far to draw.
const CARPET_HEIGHT_M = 19.0;

// `tiles.wgsl` says what these five hold.
@group(0) @binding(20) var tile_heights: texture_2d<f32>;
@group(0) @binding(21) var tile_shapes: texture_2d<f32>;
@group(0) @binding(22) var tile_grounds: texture_2d<f32>;
@group(0) @binding(23) var tile_canopies: texture_2d<f32>;
@group(0) @binding(24) var tile_waters: texture_2d<f32>;
// The brightness and the hue of litter, and the brightness of turf and of soil.
@group(0) @binding(25) var ground_detail: texture_2d<f32>;
// The brightness of stones and their slope along U and V, and ripples of sand.
@group(0) @binding(26) var stones: texture_2d<f32>;

// Per patch near the camera: how much of it is under real crowns, and 1 if that is known.
@group(0) @binding(27) var floors: texture_2d<f32>;

struct Square {
    // Its corner and its side.
    @location(0) place: vec3f,
    // Its first texel in the tile textures, and its side in texels.
    @location(1) texels: vec3f,
}

// ---- Shared with `grass.wgsl`.

fn tile_uv(texel: vec2f) -> vec2f {
    return (texel + 0.5) / vec2f(textureDimensions(tile_heights));
}

fn height_of(texel: vec2f) -> f32 {
    const ROUNDING_MARGIN = 0.01;
    return textureLoad(tile_heights, vec2i(texel + ROUNDING_MARGIN), 0).r;
}

// Grass withers in autumn, and more as the place grows cold.
fn withered(turf: vec3f, at: vec3f) -> vec3f {
    const STRAW_TINT = vec3(1.85, 1.5, 0.8);
    const WARM_SHARE = 0.15;
    const COLD_EXTRA_SHARE = 0.65;
    const COLD_C = vec2(17.0, 2.0);

    let cold = ramp(COLD_C.x, COLD_C.y, temperature_now(at));
    return mix(turf, dot(turf, LUMA) * STRAW_TINT, frame.autumn * (WARM_SHARE + COLD_EXTRA_SHARE * cold));
}

// 1 where the understorey is drawn, and 0 beyond its reach.
fn in_understorey_reach(distance: f32) -> f32 {
    const FADE_FROM_SHARE = 0.6;
    return ramp(1.0, FADE_FROM_SHARE, distance / frame.reach_m.y);
}

// How much of the ground is under crowns. Far off, what the tile expects must do.
fn canopy_cover_at(at: vec2f, expected: f32) -> f32 {
    // Warping hides the square patches.
    const WARP_NOISE_M = 128.0;
    const WARP_M = 24.0;
    const CLOSED_COVER = vec2(0.08, 0.7);
    const LEAST_KNOWN = 0.01;

    let place = at + frame.camera_wrapped;
    let warp = (noise_at(place / WARP_NOISE_M).rg - 0.5) * WARP_M;
    let texel = textureSampleLevel(floors, repeating, (place + warp) / FLOOR_MAP_M, 0.0);
    let known = texel.g;
    let real = ramp(CLOSED_COVER.x, CLOSED_COVER.y, texel.r / max(known, LEAST_KNOWN));
    return mix(expected, real, known * in_understorey_reach(length(at)));
}

struct ForestFloor {
    // How far it has taken over from the ground of the open.
    share: f32,
    // How much of it is moss. The rest is litter.
    moss: f32,
}

fn forest_floor_at(at: vec2f, cover: f32, water_depth_m: f32) -> ForestFloor {
    const PATCH_NOISE_M = 64.0;
    const PATCHINESS = 0.6;
    const SMOTHERING_COVER = vec2(0.3, 0.85);
    // Light comes in from the side along a bank.
    const INLAND_DEPTH_M = vec2(-0.45, -1.1);
    const MOSS_PATCHES = vec2(0.55, 0.72);

    let patches = noise_at((at + frame.camera_wrapped) / PATCH_NOISE_M);
    let shaded = ramp(SMOTHERING_COVER.x, SMOTHERING_COVER.y, cover + (patches.r - 0.5) * PATCHINESS);
    let inland = ramp(INLAND_DEPTH_M.x, INLAND_DEPTH_M.y, water_depth_m);
    return ForestFloor(shaded * inland, ramp(MOSS_PATCHES.x, MOSS_PATCHES.y, patches.g));
}

// The share of the grass that the forest floor has not smothered.
fn surviving_grass(forest_floor: ForestFloor) -> f32 {
    const GRASS_IN_MOSS = 0.3;
    return 1.0 - forest_floor.share * (1.0 - GRASS_IN_MOSS * forest_floor.moss);
}

// The share of the sky that the canopy leaves.
fn ground_sky(cover: f32) -> f32 {
    const CANOPY_SHADE = 0.7;
    const LOST_WHEN_BARE = 0.35;
    return 1.0 - CANOPY_SHADE * cover * (1.0 - LOST_WHEN_BARE * frame.bare);
}

// ---- Vertices.

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) uv: vec2f,
}

// How far a vertex has morphed into the next coarser ring.
fn morph_share(at: vec2f, side_m: f32) -> f32 {
    // As shares of the ring's radius.
    const MORPH_FROM = 0.8;
    const MORPH_OVER = 0.19;

    let ring_radius_m = 2.0 * side_m * frame.ring_tiles;
    return saturate((length(at) / ring_radius_m - MORPH_FROM) / MORPH_OVER);
}

// How far the carpet lifts the ground, as it takes over from single trees.
fn carpet_lift(at: vec2f, cover: f32) -> f32 {
    const RISING_REACH = vec2(0.78, 0.98);
    const WOODED_COVER = vec2(0.2, 0.8);

    let risen = ramp(RISING_REACH.x, RISING_REACH.y, length(at) / frame.reach_m.x);
    return CARPET_HEIGHT_M * risen * ramp(WOODED_COVER.x, WOODED_COVER.y, cover);
}

@vertex
fn ground_vertex(square: Square, @builtin(vertex_index) index: u32) -> Ground {
    const SKIRT_SPANS = 1.5;

    // The outermost vertices repeat the edge lower down: a skirt, for when a neighbour is late and coarse.
    let with_skirt = vec2(f32(index % SQUARE_SIDE_VERTICES), f32(index / SQUARE_SIDE_VERTICES)) - 1.0;
    let fine = clamp(with_skirt, vec2(0.0), vec2(PATCH_SPANS));
    let coarse = floor(fine * 0.5) * 2.0;
    let span_m = square.place.z / PATCH_SPANS;
    let span_texels = square.texels.z / PATCH_SPANS;
    let morph = morph_share(square.place.xy + fine * span_m, square.place.z);
    let morphed = mix(fine, coarse, morph);
    let xz = square.place.xy + morphed * span_m;
    let uv = tile_uv(square.texels.xy + morphed * span_texels);

    let fine_height = height_of(square.texels.xy + fine * span_texels);
    let coarse_height = height_of(square.texels.xy + coarse * span_texels);
    var height = mix(fine_height, coarse_height, morph);
    // From under water, the bed is drawn instead of the surface.
    if frame.submerged_m > 0.0 {
        height -= max(textureSampleLevel(tile_waters, clamped, uv, 0.0).r, 0.0);
    }
    height += carpet_lift(xz, textureSampleLevel(tile_shapes, clamped, uv, 0.0).a);
    let skirt_drop = select(0.0, span_m * SKIRT_SPANS, any(with_skirt != fine));
    let at = vec3(xz.x, height - frame.camera.y - skirt_drop, xz.y);
    return Ground(view.clip_from_world * vec4(at, 1.0), at, uv);
}

// ---- The carpet. Its noise is read at two scales, crowns and groves: B is a dome over each cell, and A its roll.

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

    let canopy = textureSampleLevel(tile_canopies, clamped, in.uv, 0.0);
    let deciduous = canopy.a;
    let summer = canopy.rgb * canopy.rgb * (DARKEST + CROWN_SPREAD * crowns.a + GROVE_SPREAD * groves.a);
    let autumn = mix(RUSSET, GOLD, (crowns.a + groves.a) * 0.5);
    let turning = deciduous * ramp(TURNING_C.x, TURNING_C.y, mean_temperature(in.at));
    let leaves = mix(summer, autumn, frame.autumn * turning * (LEAST_TURNED + TURNED_SPREAD * crowns.g));
    return mix(leaves, TWIGS, frame.bare * deciduous);
}

// What noise is multiplied by where it frays the edge of a layer, so that it adds none where the layer is absent.
fn fraying(share: f32) -> f32 {
    const STEEPNESS = 4.0;
    return saturate(share * STEEPNESS);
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
    let wooded = ramp(WOODED.x, WOODED.y, share + (crowns.a - 0.5) * EDGE_NOISE * fraying(share));
    return Surface(mix(under.albedo, above.albedo, wooded), mix(under.normal, above.normal, wooded));
}

// ---- Pixels.

// A pixel of ground, and the textures that all its layers share.
struct GroundPixel {
    at: vec3f,
    // The derivatives of `at`.
    dx: vec3f,
    dy: vec3f,
    // Where small textures are read, in metres.
    place: vec2f,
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

// `water_over_m` is the depth of the water that the ground is seen through.
fn ground_pixel(at: vec3f, water_over_m: f32) -> GroundPixel {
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
    let place = at.xz + frame.camera_wrapped + (patches.rg - 0.5) * WARP_M + bed_parallax;
    let near = textureSample(ground_detail, repeating, place / DETAIL_M);
    let far_turf = 0.5 + (patches.g - 0.5) * PATCH_CONTRAST + (patches.b - TUSSOCK_MIDDLE) * TUSSOCK_CONTRAST;
    let detail = mix(near, vec4(0.5, 0.5, far_turf, 0.5), ramp(DETAIL_LOST_M.x, DETAIL_LOST_M.y, length(at)));
    return GroundPixel(at, dpdx(at), dpdy(at), place, patches, detail);
}

// How much of the forest floor shows. There is none where no grass would grow.
fn forest_floor_visibility(open_grass: f32, distance: f32) -> f32 {
    const FERTILE_GRASS = vec2(0.05, 0.4);
    // From afar, the floor shows only in gaps, and those are green with what is coming up.
    const FROM_AFAR = 0.45;
    return ramp(FERTILE_GRASS.x, FERTILE_GRASS.y, open_grass) * mix(FROM_AFAR, 1.0, in_understorey_reach(distance));
}

fn forest_floor_colour(moss: f32, deciduous: f32) -> vec3f {
    const NEEDLES = vec3(0.08, 0.056, 0.032);
    const LEAVES = vec3(0.135, 0.086, 0.042);
    const FRESH_FALL_GAIN = vec3(0.7, 0.35, 0.0);
    const MOSS = vec3(0.055, 0.095, 0.02);
    const MOSS_OPACITY = 0.75;

    let litter = mix(NEEDLES, LEAVES * (1.0 + frame.autumn * FRESH_FALL_GAIN), deciduous);
    return mix(litter, MOSS, moss * MOSS_OPACITY);
}

// What the detail texture multiplies the colour by, for a mix of soil, turf and litter.
fn ground_grain(detail: vec4f, grass: f32, litter: f32) -> vec3f {
    const DARKEST_SOIL = 0.65;
    const SOIL_SPREAD = 0.7;
    const LITTER_HUE_SHIFT = vec3(0.5, -0.1, -0.5);

    let of_soil = DARKEST_SOIL + SOIL_SPREAD * detail.a;
    let of_turf = detail.b * 2.0;
    let of_litter = detail.r * 2.0 * (1.0 + LITTER_HUE_SHIFT * (detail.g - 0.5));
    return mix(vec3(mix(of_soil, of_turf, grass)), of_litter, litter);
}

// Soil, turf and forest floor, before anything lies on them.
fn base_albedo(pixel: GroundPixel, open_colour: vec3f, grass: f32, forest_floor: ForestFloor, deciduous: f32) -> vec3f {
    const DARKEST_PATCH = 0.68;
    const PATCH_SPREAD = 0.64;

    let colour = mix(open_colour, forest_floor_colour(forest_floor.moss, deciduous), forest_floor.share);
    let grain = ground_grain(pixel.detail, grass, forest_floor.share * (1.0 - forest_floor.moss));
    return mix(colour, withered(colour, pixel.at), grass) * grain * (DARKEST_PATCH + PATCH_SPREAD * pixel.patches.r);
}

// Between blades the ground is in their shade; and far off, that shade is part of their colour.
fn with_grass_shade(under: GroundMaterial, grass: f32, distance: f32) -> GroundMaterial {
    const FULL_BLADES_REACH = 0.2;
    const TURF_SKY_LOSS = 0.15;
    const BLADE_SKY_LOSS = 0.45;
    const BLADE_DARKENING = 0.35;

    let among_blades = ramp(frame.reach_m.w, frame.reach_m.w * FULL_BLADES_REACH, distance);
    var out = under;
    out.sky *= 1.0 - grass * (TURF_SKY_LOSS + BLADE_SKY_LOSS * among_blades);
    out.albedo *= 1.0 - BLADE_DARKENING * grass * among_blades;
    return out;
}

// `loose` runs from -1 for sand, which the wind ripples, to 1 for stones, which are larger on steep ground.
fn with_stones_and_sand(under: GroundMaterial, pixel: GroundPixel, loose: f32) -> GroundMaterial {
    const SMALL_M = 4.0;
    const LARGE_M = 32.0;
    const EDGE_NOISE = 0.8;
    const FULLY_STONY = 0.7;
    const STEEP_COSINE = vec2(0.97, 0.85);
    const STONE_BRIGHTNESS = 2.2;
    const STONE_BUMP = 2.0;
    const RIPPLE_BUMP = 1.3;

    let dx = pixel.dx;
    let dy = pixel.dy;
    let small = textureSampleGrad(stones, repeating, pixel.place / SMALL_M, dx.xz / SMALL_M, dy.xz / SMALL_M);
    let large = textureSampleGrad(stones, repeating, pixel.place.yx / LARGE_M, dx.zx / LARGE_M, dy.zx / LARGE_M);
    let stony = ramp(0.0, FULLY_STONY, loose + (small.r - 0.5) * EDGE_NOISE * fraying(loose));
    let steep = ramp(STEEP_COSINE.x, STEEP_COSINE.y, under.normal.y);
    let stone_slope = (small.gb - 0.5 + (large.bg - 0.5) * steep) * stony * STONE_BUMP;
    let ripple_slope = DOWNWIND * (small.a - 0.5) * saturate(-loose) * RIPPLE_BUMP * pixel.patches.g;
    let slope = stone_slope + ripple_slope;
    var out = under;
    out.albedo *= mix(1.0, small.r * STONE_BRIGHTNESS * mix(1.0, large.r * STONE_BRIGHTNESS, steep), stony);
    out.normal -= vec3(slope.x, 0.0, slope.y);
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
    // The lines break into scraps, in the pattern of litter.
    const LINE_WEIGHT = 0.42;
    const LITTER_WEIGHT = 0.5;
    const CLUMP_WEIGHT = 0.2;
    const SCRAPS = vec2(0.62, 0.8);
    const WEED = vec3(0.06, 0.05, 0.022);
    const OPACITY = 0.85;

    let altitude = pixel.at.y + frame.camera.y + (pixel.patches.g - 0.5) * WANDER_M;
    let lower = ramp(LOWER_HALF_WIDTH_M, 0.0, abs(altitude - LOWER_LINE_M));
    let upper = ramp(UPPER_HALF_WIDTH_M, 0.0, abs(altitude - UPPER_LINE_M));
    let lines = (lower + UPPER_STRENGTH * upper) * saturate(-loose * SAND_STEEPNESS);
    let scraps = lines * LINE_WEIGHT + pixel.detail.r * LITTER_WEIGHT + (pixel.patches.b - 0.5) * CLUMP_WEIGHT;
    return mix(albedo, WEED, ramp(SCRAPS.x, SCRAPS.y, scraps) * fraying(lines) * OPACITY);
}

// Rock comes through the soil with its high points first.
fn with_outcrop(under: GroundMaterial, pixel: GroundPixel, share: f32, choice: f32) -> GroundMaterial {
    const TEXTURE_M = 256.0;
    const EDGE_NOISE = 0.5;
    const BARE = vec2(0.35, 0.6);
    const JOINT_SKY = 0.4;
    const SKY_PER_RELIEF = 0.55;

    let crag = rock(pixel.at, pixel.dx, pixel.dy, under.normal, TEXTURE_M, choice);
    let bare = ramp(BARE.x, BARE.y, share + (crag.relief - 1.0) * EDGE_NOISE * fraying(share));
    return GroundMaterial(
        mix(under.albedo, crag.albedo, bare),
        mix(under.normal, crag.normal, bare),
        under.sky * mix(1.0, saturate(JOINT_SKY + SKY_PER_RELIEF * crag.relief), bare),
    );
}

// Lighting draws the water, from the colour of its bed, its current and its depth.
fn fresh_water_surface(bed: vec3f, sky: f32, current: vec2f, depth_m: f32) -> Surface {
    const WET_BED_SHADE = 0.75;
    return Surface(
        vec4(bed * WET_BED_SHADE, sky),
        vec4(current * 0.5 + 0.5, sqrt(saturate(depth_m / GROUND_WATER_RANGE_M)), WATER),
    );
}

// What the albedo is multiplied by where a bank is wet, just above fresh water.
fn wet_bank_shade(water_depth_m: f32, altitude: f32) -> f32 {
    const DARKENING = 0.35;
    const WET_DEPTH_M = vec2(-0.1, -0.03);
    const ABOVE_SEA_M = 0.1;
    return 1.0 - DARKENING * ramp(WET_DEPTH_M.x, WET_DEPTH_M.y, water_depth_m) * ramp(0.0, ABOVE_SEA_M, altitude);
}

@fragment
fn ground_fragment(in: Ground) -> Surface {
    // Less than these would not show, and is not worth the reads.
    const LEAST_LOOSE = 0.03;
    const LEAST_OUTCROP = 0.02;
    const LEAST_CARPET = 0.01;
    const WATERLINE_ROUGHNESS_M = 0.04;
    const TRANSLUCENT_GRASS = vec2(0.2, 0.6);
    const CARPET_REACH = vec2(0.55, 0.9);

    let shape = textureSampleLevel(tile_shapes, clamped, in.uv, 0.0);
    let tilt = shape.xy * 2.0 - 1.0;
    let outcrop = shape.b;
    let expected_cover = shape.a;
    let ground = textureSampleLevel(tile_grounds, clamped, in.uv, 0.0);
    let open_grass = ground.a;
    let water = textureSampleLevel(tile_waters, clamped, in.uv, 0.0);
    let water_depth_m = water.r;
    let current = water.gb;
    let loose = water.a;
    let deciduous = textureSampleLevel(tile_canopies, clamped, in.uv, 0.0).a;

    let distance = length(in.at);
    let water_over_m = water_depth_m * f32(frame.submerged_m == 0.0);
    let pixel = ground_pixel(in.at, water_over_m);
    let cover = canopy_cover_at(in.at.xz, expected_cover);
    var forest_floor = forest_floor_at(in.at.xz, cover, water_depth_m);
    forest_floor.share *= forest_floor_visibility(open_grass, distance);
    let grass = open_grass * surviving_grass(forest_floor);

    var material = GroundMaterial(
        base_albedo(pixel, ground.rgb * ground.rgb, grass, forest_floor, deciduous),
        vec3(tilt.x, sqrt(saturate(1.0 - dot(tilt, tilt))), tilt.y),
        ground_sky(cover),
    );
    material = with_grass_shade(material, grass, distance);
    if abs(loose) > LEAST_LOOSE {
        material = with_stones_and_sand(material, pixel, loose);
        material.albedo = with_wrack(material.albedo, pixel, loose);
    }
    if outcrop > LEAST_OUTCROP {
        material = with_outcrop(material, pixel, outcrop, dither(in.clip.xy));
    }

    let rough_depth_m = water_over_m + (pixel.detail.a - 0.5) * WATERLINE_ROUGHNESS_M;
    if rough_depth_m > 0.0 {
        return fresh_water_surface(material.albedo, ground_sky(cover), current, rough_depth_m);
    }
    let albedo = material.albedo * wet_bank_shade(water_depth_m, in.at.y + frame.camera.y);
    let translucency = TURF * ramp(TRANSLUCENT_GRASS.x, TRANSLUCENT_GRASS.y, grass);
    let out = surface(albedo, material.sky, normalize(material.normal), translucency);
    let carpet = ramp(CARPET_REACH.x, CARPET_REACH.y, length(in.at.xz) / frame.reach_m.x) * expected_cover;
    if carpet > LEAST_CARPET {
        return with_carpet(out, in, carpet, pixel.dx.xz, pixel.dy.xz);
    }
    return out;
}

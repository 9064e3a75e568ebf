// The ground as squares of a quadtree that morph into the next coarser ring (CDLOD), with rivers and lakes as part of
// it.
//
// Source: Strugar 2009, "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps".
// Cost: 13 reads per vertex. Eight per pixel, and what the layers and the carpet take.
// Gaps: a heightfield has no overhangs, so a cut bank has none.
// Imports and shared constants: `src/render/ground/shaders.rs`.

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) uv: vec2f,
    // The slope of the bumps and the snow, and the nearness of a trunk.
    @location(2) bumps_trunk: vec3f,
}

// How far a vertex has morphed into the next coarser ring.
fn morph_share(at: vec2f, side_m: f32) -> f32 {
    // As shares of the ring's radius.
    const MORPH_FROM = 0.8;
    const MORPH_OVER = 0.19;

    let ring_radius_m = 2.0 * side_m * frame.ring_tiles;
    return saturate((length(at) / ring_radius_m - MORPH_FROM) / MORPH_OVER);
}

// What the bumps and the snow add to the ground's height, for a texel of `fine_floor`.
fn bump_height(relief: vec4f, at: vec3f) -> f32 {
    const SNOW_M = 0.17;
    const DEEPENING_COVER = vec2(0.6, 1.0);
    return relief.g + relief.b * SNOW_M * ramp_over(DEEPENING_COVER, lying_snow(at));
}

@vertex
fn ground_vertex(square: Square, @builtin(vertex_index) index: u32) -> Ground {
    const SKIRT_SPANS = 1.5;
    const SLOPE_STEP_M = 0.3;

    // The outermost vertices repeat the edge lower down: a skirt, for when a neighbour is late and coarse.
    let with_skirt = vec2(f32(index % SQUARE_SIDE_VERTICES), f32(index / SQUARE_SIDE_VERTICES)) - 1.0;
    let fine = clamp(with_skirt, vec2(0.0), vec2(SQUARE_SPANS));
    let coarse = floor(fine * 0.5) * 2.0;
    let span_m = square.place.z / SQUARE_SPANS;
    let span_texels = square.texels.z / SQUARE_SPANS;
    let morph = morph_share(square.place.xy + fine * span_m, square.place.z);
    let morphed = mix(fine, coarse, morph);
    let xz = square.place.xy + morphed * span_m;
    let uv = tile_uv(square.texels.xy + morphed * span_texels);

    let fine_height = bilinear_height(square.texels.xy + fine * span_texels);
    let coarse_height = bilinear_height(square.texels.xy + coarse * span_texels);
    var at = vec3(xz.x, mix(fine_height, coarse_height, morph) - frame.camera.y, xz.y);
    let water_depth_m = textureSampleLevel(tile_waters, clamped, uv, 0.0).r;
    let relief = fine_relief(at, water_depth_m);
    let bump_m = bump_height(relief, at);
    let beside_m = vec2(
        bump_height(fine_relief(at + vec3(SLOPE_STEP_M, 0.0, 0.0), water_depth_m), at),
        bump_height(fine_relief(at + vec3(0.0, 0.0, SLOPE_STEP_M), water_depth_m), at),
    );
    at.y += relief.r + bump_m + carpet_lift(xz, textureSampleLevel(tile_shapes, clamped, uv, 0.0).a);
    // From under water, the bed is drawn instead of the surface.
    at.y -= max(water_depth_m, 0.0) * f32(frame.submerged_m > 0.0);
    at.y -= select(0.0, span_m * SKIRT_SPANS, any(with_skirt != fine));
    return Ground(view.clip_from_world * vec4(at, 1.0), at, uv, vec3((beside_m - bump_m) / SLOPE_STEP_M, relief.a));
}

// Lighting draws the water, from the colour of its bed, its current and its depth.
fn fresh_water_surface(bed: vec3f, sky: f32, current: vec2f, depth_m: f32) -> Surface {
    const WET_BED_SHADE = 0.48;
    return Surface(
        vec4(bed * WET_BED_SHADE, sky),
        vec4(current * 0.5 + 0.5, sqrt(saturate(depth_m / PACKED_DEPTH_M)), WATER),
    );
}

// What the albedo is multiplied by where a bank is wet, just above fresh water.
fn wet_bank_shade(water_depth_m: f32, altitude: f32) -> f32 {
    const DARKENING = 0.35;
    const WET_DEPTH_M = vec2(-0.1, -0.03);
    const ABOVE_SEA_M = 0.1;
    return 1.0 - DARKENING * ramp_over(WET_DEPTH_M, water_depth_m) * ramp(0.0, ABOVE_SEA_M, altitude);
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
    const MOSS_BY_TRUNKS = 1.1;
    const TRUNK_SHADE = 0.75;
    const SAND_TO_SOIL = vec2(-1.4, 0.0);
    const CRUMB_BUMP = 1.2;
    const CLIFF_COSINE = vec2(0.68, 0.5);
    const CLOSE_M = vec2(120.0, 30.0);
    const TORN_EARTH = vec3(0.13, 0.09, 0.05);

    let shape = textureSampleLevel(tile_shapes, clamped, in.uv, 0.0);
    let tilt = shape.xy * 2.0 - 1.0;
    let expected_cover = shape.a;
    let ground = textureSampleLevel(tile_grounds, clamped, in.uv, 0.0);
    let open_grass = ground.a;
    let water = textureSampleLevel(tile_waters, clamped, in.uv, 0.0);
    let water_depth_m = water.r;
    let current = water.gb;
    let loose = water.a;
    let deciduous = canopy_at(in.uv).a;

    let distance = length(in.at);
    let water_over_m = water_depth_m * f32(frame.submerged_m == 0.0);
    let choice = dither(in.clip.xy);
    let normal = vec3(tilt.x, sqrt(saturate(1.0 - dot(tilt, tilt))), tilt.y);
    let pixel = ground_pixel(in.at, normal, water_over_m, choice);
    // Close by, what seemed scree on a cliff is seen to be broken bedrock.
    let outcrop = max(shape.b, saturate(loose) * ramp_over(CLIFF_COSINE, normal.y) * ramp_over(CLOSE_M, distance));
    let crowns = crowns_at(in.at, expected_cover, deciduous);
    var forest_floor = forest_floor_at(in.at, crowns, water_depth_m);
    let by_trunk = saturate(in.bumps_trunk.z);
    let in_pit = saturate(-in.bumps_trunk.z);
    forest_floor.share = max(forest_floor.share, by_trunk * by_trunk) * forest_floor_visibility(open_grass, distance);
    forest_floor.moss = saturate(forest_floor.moss + by_trunk * by_trunk * frame.dampness * MOSS_BY_TRUNKS);
    let grass = open_grass * surviving_grass(forest_floor);
    let sky = ground_sky(in.at, crowns.cover);
    let unsnowed = 1.0 - lying_snow(in.at);

    let sand = saturate(1.0 - abs(1.0 + loose));
    let crumbly = ramp_over(SAND_TO_SOIL, loose);
    let slope = in.bumps_trunk.xy + (pixel.detail.gb - 0.5) * CRUMB_BUMP * unsnowed * (1.0 - grass) * crumbly;
    var material = GroundMaterial(
        vec3(0.0),
        normal - vec3(slope.x, 0.0, slope.y),
        sky * (1.0 - by_trunk * mix(1.0, by_trunk, unsnowed) * TRUNK_SHADE),
    );
    if forest_floor.share < 1.0 {
        material.albedo = open_albedo(pixel, ground.rgb * ground.rgb, open_grass, sand, in.uv, choice);
    }
    if forest_floor.share > 0.0 {
        let under_trees = forest_floor_albedo(
            in.at, pixel.place, pixel.place_dx, pixel.place_dy, pixel.patches, crowns, forest_floor
        );
        material.albedo = mix(material.albedo, under_trees, forest_floor.share);
    }
    material.albedo = mix(material.albedo, TORN_EARTH * pixel.detail.a, in_pit);
    material = with_grass_shade(material, grass * unsnowed, distance);
    if loose > LEAST_LOOSE {
        material = with_stones(material, pixel, loose);
    } else if sand > LEAST_LOOSE {
        material = with_sand(material, pixel, sand * sand * unsnowed);
        material.albedo = with_wrack(material.albedo, pixel, loose);
    }
    if loose < -1.0 {
        material = with_cracks(material, pixel, saturate(-1.0 - loose));
    }
    if outcrop > LEAST_OUTCROP {
        material = with_outcrop(material, pixel, normal, outcrop, choice);
    }

    let rough_depth_m = water_over_m + (pixel.detail.a - 0.5) * WATERLINE_ROUGHNESS_M;
    if rough_depth_m > 0.0 {
        return fresh_water_surface(material.albedo, sky, current, rough_depth_m);
    }
    let albedo = material.albedo * wet_bank_shade(water_depth_m, in.at.y + frame.camera.y);
    // It starts above the mark for fur.
    let turfy = ramp_over(TRANSLUCENT_GRASS, grass);
    let translucency = select(0.0, mix(FUR * 1.5, TURF, turfy), turfy > 0.0);
    let out = surface(albedo, material.sky, normalize(material.normal), translucency);
    let carpet = ramp_over(CARPET_REACH, length(in.at.xz) / frame.reach_m.x) * expected_cover;
    if carpet > LEAST_CARPET {
        return with_carpet(out, in, carpet, pixel.dx.xz, pixel.dy.xz);
    }
    return out;
}

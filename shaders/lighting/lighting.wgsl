// Deferred lighting. One invocation lights one pixel: its surface, the water over it, the air before it, or the sky.
// It is compiled once for each kind of tile, without the code that such a tile has no use for.
//
// Source: a common technique.
// Cost: 3 reads per pixel, and then what the imports take for its kind of tile. It does not grow with overdraw.
// Gaps: there is one light, the sun or the moon; a lamp glows, but lights nothing. A pixel has one opaque surface.
// Imports and shared constants: `src/render/lighting/mod.rs`.

override KIND = LAND;

// The G-buffer's marks come back rounded to a byte, so they are told by these thresholds.
const WATER_THRESHOLD = (LAMP + WATER) / 2.0;
const LAMP_THRESHOLD = LAMP - 0.02;

fn lamp_light(colour: vec3f) -> vec3f {
    const LAMPLIGHT = 0.07;
    // However bright the day, a lamp is at least this bright once it is exposed.
    const LEAST_EXPOSED = 1.2;
    return colour * max(LAMPLIGHT, LEAST_EXPOSED / daylight.exposure);
}

// The light that will show as a colour, after exposure and the tone curve.
fn light_shown_as(colour: vec3f) -> vec3f {
    return undisplayed(colour) / daylight.exposure;
}

// The paper behind a specimen. Its shadow is a wash of colour that runs out before the edge of the page.
fn paper_light(level: vec3f, on_level: bool, pixel_noise: f32) -> vec3f {
    // In sizes of the specimen.
    const WASH_RADIUS = vec2(0.5, 0.08);
    const WASH_STRENGTH = 1.4;
    const WASH_ABSORBS = vec3(0.27, 0.27, 0.24);

    let wash = ramp_over(WASH_RADIUS, length(level.xz + frame.camera.xz) / frame.specimen_m);
    let shadowed = select(0.0, 1.0 - shadow_at(level, vec3(0.0), pixel_noise, 1.0).visibility, on_level);
    return light_shown_as(PAPER * (1.0 - shadowed * wash * WASH_STRENGTH * WASH_ABSORBS));
}

// The Purkinje shift: by moonlight the eye sees little colour, and that little is blue.
fn night_vision(light: vec3f) -> vec3f {
    const NIGHT_SUN_UP = vec2(0.0, -0.15);
    const DIM_LUMINANCE = vec2(0.02, 0.005);
    const TINT = vec3(0.85, 1.2, 1.7);
    const STRENGTH = 0.62;

    let luminance = dot(light, LUMA);
    let dim = ramp_over(NIGHT_SUN_UP, frame.sun.y) * ramp_over(DIM_LUMINANCE, luminance);
    return mix(light, luminance * TINT, STRENGTH * dim);
}

@compute @workgroup_size(SCREEN_TILE_SIDE, SCREEN_TILE_SIDE)
fn light_pixels(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) within: vec3u) {
    // For sea with no bed drawn under it.
    const OPEN_SEA_DEPTH_M = 200.0;
    // Facing up and opaque, as the G-buffer packs it.
    const RIVERBED_NORMAL = vec4(0.5, 1.0, 0.5, 0.0);
    const SILHOUETTE_INK = vec3(0.3, 0.27, 0.24);
    const MAX_EXPOSED = 200.0;

    let entry = group.y * TILES_IN_A_ROW + group.x;
    // The last row of workgroups runs past the end of the list.
    if entry >= dispatches[KIND].w {
        return;
    }
    let tile = tiles[entry][KIND];
    let id = vec2(tile & 0xffffu, tile >> 16u) * SCREEN_TILE_SIDE + within.xy;
    let pixel = vec2f(id) + 0.5;
    if any(pixel > frame.size) {
        return;
    }
    let depth = textureLoad(depths, id, 0);
    let point = unprojected(pixel, depth);
    let direction = normalize(point.xyz);
    var at = finite_position(point);
    let pixel_noise = dither(pixel);
    // About height 0 lies the sea, or the paper that a specimen stands on.
    let still_depth_m = select(-frame.camera.y - at.y, OPEN_SEA_DEPTH_M, depth == 0.0);
    var level = on_plane(direction, 0.0);
    var sea_m = 0.0;
    if KIND == WET {
        sea_m = sea_height(select(at.xz, level.xz, depth == 0.0), still_depth_m);
        level = on_sea(direction, still_depth_m, sea_m);
    }
    let on_level = KIND >= WET && direction.y < 0.0 && still_depth_m + sea_m > 0.0;

    var found = Surface(textureLoad(albedos, id, 0), textureLoad(normals, id, 0) * f32(depth > 0.0));
    var water = Water(level, still_depth_m + sea_m, vec2(0.0), 1.0, 1.0, 0.0);
    let is_fresh = KIND >= WET && found.normal.a > WATER_THRESHOLD;
    if is_fresh {
        water = fresh_water(found, at);
        found.normal = RIVERBED_NORMAL;
    }
    var light = vec3(0.0);
    if found.normal.a > LAMP_THRESHOLD {
        light = lamp_light(found.albedo.rgb);
    } else if depth > 0.0 {
        let crowns = skylight_at(at);
        var gloss = 0.0;
        if !is_fresh && KIND != SUBMERGED && KIND != SPECIMEN {
            gloss = wetness(found, at, crowns) * f32(!on_level);
            found = weathered(found, at, crowns, gloss);
        }
        found.albedo.a = sky_share_under(crowns, found.albedo.a);
        water.sky = select(1.0, found.albedo.a, is_fresh);
        let unoccluded = ambient_visibility(pixel, depth, length(at), pixel_noise);
        light = surface_light(Lit(at, -direction, found, crowns, unoccluded, gloss), pixel_noise);
    }

    if KIND == SPECIMEN {
        if depth == 0.0 || on_level {
            light = paper_light(level, on_level, pixel_noise);
        } else {
            light = mix(light, light_shown_as(PAPER * SILHOUETTE_INK), frame.inked);
        }
    } else if KIND == SUBMERGED {
        light = under_water(light, at, direction);
    } else {
        if on_level || is_fresh {
            at = water.at;
            light = water_light(water, direction, light, pixel_noise);
        }
        if KIND == LAND || on_level || depth > 0.0 {
            light = through_air(light, at, direction, pixel / frame.size);
        } else {
            light = through_cirrus(sky_background(direction), direction);
        }
        if KIND > LAND {
            light = through_clouds(light, direction, length(at), STEPS, pixel_noise);
        }
        let enclosed = enclosure();
        light = through_scud(light, direction, length(at), pixel_noise);
        light = through_mist(light, at, direction, enclosed);
        light = through_shafts(light, at, direction, enclosed, pixel_noise);
        light = night_vision(light);
    }
    // From under water, a steep wave comes out below zero, which neither the meter nor the history can take.
    textureStore(new_lit, id, vec4(clamp(light * daylight.exposure, vec3(0.0), vec3(MAX_EXPOSED)), 1.0));
}

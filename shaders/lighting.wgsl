// `sort_tiles`: one invocation finds what one tile of 8 x 8 pixels holds, and adds it to the list of that kind.
// `light_pixels`: one invocation lights one pixel: its surface, the water over it, the air before it, or the sky.
// It is compiled once for each kind of tile, without the code that such a tile has no use for.

const LAND = 0u;
// With sky, cloud or snow.
const SKY = 1u;
const WET = 2u;
// These two hold for a whole frame.
const SUBMERGED = 3u;
const SPECIMEN = 4u;
override KIND = LAND;
// Tiles are dispatched in rows of this many.
const ROW = 16u;

struct Dispatch {
    x: u32,
    y: atomic<u32>,
    z: u32,
    tiles: atomic<u32>,
}

const PAPER = vec3(0.871, 0.823, 0.708);
const LAMPLIGHT = 0.07;

@group(0) @binding(20) var albedos: texture_2d<f32>;
@group(0) @binding(21) var normals: texture_2d<f32>;
@group(0) @binding(22) var new_lit: texture_storage_2d<rgba16float, write>;
@group(0) @binding(23) var<storage, read_write> new_dispatches: array<Dispatch, 5>;
@group(0) @binding(24) var<storage> dispatches: array<vec4u, 5>;
// Entry N of each kind's list.
@group(0) @binding(25) var<storage, read_write> tiles: array<array<u32, 5>>;

@compute @workgroup_size(8, 8)
fn sort_tiles(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy * 8u) >= frame.size) {
        return;
    }
    var kind = max(SUBMERGED * u32(frame.submerged_m > 0.0), SPECIMEN * u32(frame.specimen_m > 0.0));
    for (var index = 0u; index < 64u; index++) {
        let pixel = min(id.xy * 8u + vec2(index % 8u, index / 8u), vec2u(frame.size) - 1u);
        let depth = textureLoad(depths, pixel, 0);
        let point = frame.world_from_clip * vec4(((vec2f(pixel) + 0.5) / frame.size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
        let at = point.xyz / max(point.w, 1e-7);
        let is_wet = (at.y < 0.0 && (depth == 0.0 || at.y + frame.camera.y < 0.01)) || textureLoad(normals, pixel, 0).a > (LAMP + WATER) / 2.0;
        let meets_cloud = depth == 0.0 || frame.camera.y + max(at.y + 0.03 * length(at), 0.0) > CLOUD_BASE_M;
        kind = max(kind, select(u32(meets_cloud | (lying_snow(at) > 0.0)), WET, is_wet));
    }
    let place = atomicAdd(&new_dispatches[kind].tiles, 1u);
    atomicMax(&new_dispatches[kind].y, place / ROW + 1u);
    tiles[place][kind] = id.x | (id.y << 16u);
}

@compute @workgroup_size(8, 8)
fn light_pixels(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) within: vec3u) {
    let place = group.y * ROW + group.x;
    // The last row of workgroups runs past the end of the list.
    if place >= dispatches[KIND].w {
        return;
    }
    let tile = tiles[place][KIND];
    let id = vec2(tile & 0xffffu, tile >> 16u) * 8u + within.xy;
    let pixel = vec2f(id) + 0.5;
    if any(pixel > frame.size) {
        return;
    }
    let depth = textureLoad(depths, id, 0);
    let point = frame.world_from_clip * vec4((pixel / frame.size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    let direction = normalize(point.xyz);
    var at = point.xyz / max(point.w, 1e-7);
    let noise = dither(pixel);
    // The level plane at height 0 is the sea, or the paper that a specimen stands on.
    let level = direction * (frame.camera.y / max(-direction.y, 1e-5));
    let on_level = KIND >= WET && direction.y < 0.0 && (depth == 0.0 || at.y < level.y);

    var found = Surface(textureLoad(albedos, id, 0), textureLoad(normals, id, 0));
    var water = Water(level, select(level.y - at.y, 200.0, depth == 0.0), vec2(0.0), 1.0, 1.0);
    let is_fresh = KIND >= WET && found.normal.a > (LAMP + WATER) / 2.0;
    if is_fresh {
        // A river's colour turns to the sea's at its mouth.
        water = Water(at, found.normal.z * found.normal.z * 8.0, (found.normal.xy - 0.502) * 6.0, ramp(0.35, 0.04, at.y + frame.camera.y), found.albedo.a);
        found.normal = vec4(0.5, 1.0, 0.5, 0.0);
    }
    var light = vec3(0.0);
    if found.normal.a > LAMP - 0.02 {
        light = found.albedo.rgb * max(LAMPLIGHT, 1.2 / daylight.exposure);
    } else if depth > 0.0 {
        if !is_fresh && KIND != SUBMERGED {
            found = weathered(found, at);
        }
        light = shaded(at, -direction, found, unoccluded(pixel, depth, length(at), noise), noise);
    }

    if KIND == SPECIMEN {
        if depth == 0.0 || on_level {
            // The shadow is a wash of colour that runs out before the edge of the page.
            let wash = ramp(0.5, 0.08, length(level.xz + frame.camera.xz) / frame.specimen_m);
            let shadow = select(0.0, 1.0 - unshadowed(level, vec3(0.0), noise, 1.0), on_level) * wash * 1.4;
            light = undisplayed(PAPER * (1.0 - shadow * vec3(0.27, 0.27, 0.24))) / daylight.exposure;
        } else {
            light = mix(light, undisplayed(PAPER * vec3(0.3, 0.27, 0.24)) / daylight.exposure, frame.inked);
        }
    } else if KIND == SUBMERGED {
        light = under_water(light, at, direction);
    } else {
        if on_level || is_fresh {
            at = water.at;
            light = water_light(water, direction, light, noise);
        }
        if KIND == LAND || on_level || depth > 0.0 {
            light = through_air(light, at, direction, pixel / frame.size);
        } else {
            light = heavens(direction);
        }
        if KIND > LAND {
            light = clouded(light, direction, length(at), STEPS, noise);
        }
        light = through_mist(light, at, direction) + shafts(at, direction, noise);
        // By moonlight the eye sees little colour.
        let dim = ramp(0.0, -0.15, frame.sun.y) * ramp(0.02, 0.005, dot(light, LUMA));
        light = mix(light, dot(light, LUMA) * vec3(0.85, 1.2, 1.7), 0.62 * dim);
    }
    // From under water, a steep wave comes out below zero, which neither the meter nor the history can take.
    textureStore(new_lit, id, vec4(clamp(light * daylight.exposure, vec3(0.0), vec3(200.0)), 1.0));
}

// One invocation lights one pixel: its surface, the water over it, the air before it, or the sky.

const PAPER = vec3(0.871, 0.823, 0.708);
const LAMPLIGHT = 0.07;

@group(0) @binding(20) var albedos: texture_2d<f32>;
@group(0) @binding(21) var normals: texture_2d<f32>;
@group(0) @binding(22) var new_lit: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn light_pixels(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > frame.size) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0);
    let point = frame.world_from_clip * vec4((pixel / frame.size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    let direction = normalize(point.xyz);
    var at = point.xyz / max(point.w, 1e-7);
    let noise = dither(pixel);
    // The level plane at height 0 is the sea, or the paper that a specimen stands on.
    let level = direction * (frame.camera.y / max(-direction.y, 1e-5));
    let on_level = direction.y < 0.0 && (depth == 0.0 || at.y < level.y);

    var found = Surface(textureLoad(albedos, id.xy, 0), textureLoad(normals, id.xy, 0));
    var water = Water(level, select(level.y - at.y, 200.0, depth == 0.0), vec2(0.0), 1.0, 1.0);
    let is_fresh = found.normal.a > (LAMP + WATER) / 2.0;
    if is_fresh {
        // A river's colour turns to the sea's at its mouth.
        water = Water(at, found.normal.z * found.normal.z * 8.0, (found.normal.xy - 0.502) * 6.0, ramp(0.35, 0.04, at.y + frame.camera.y), found.albedo.a);
        found.normal = vec4(0.5, 1.0, 0.5, 0.0);
    }
    var light = vec3(0.0);
    if found.normal.a > LAMP - 0.02 {
        light = found.albedo.rgb * max(LAMPLIGHT, 1.2 / daylight.exposure);
    } else if depth > 0.0 {
        if !is_fresh && frame.submerged_m == 0.0 {
            found = weathered(found, at);
        }
        light = shaded(at, -direction, found, unoccluded(pixel, depth, length(at), noise), noise);
    }

    if frame.specimen_m > 0.0 {
        if depth == 0.0 || on_level {
            // The shadow is a wash of colour that runs out before the edge of the page.
            let wash = ramp(0.5, 0.08, length(level.xz + frame.camera.xz) / frame.specimen_m);
            let shadow = select(0.0, 1.0 - unshadowed(level, vec3(0.0), noise, 1.0), on_level) * wash * 1.4;
            light = undisplayed(PAPER * (1.0 - shadow * vec3(0.27, 0.27, 0.24))) / daylight.exposure;
        } else if frame.inked > 0.0 {
            light = undisplayed(PAPER * vec3(0.3, 0.27, 0.24)) / daylight.exposure;
        }
    } else if frame.submerged_m > 0.0 {
        light = under_water(light, at, direction);
    } else {
        if on_level || is_fresh {
            at = water.at;
            light = water_light(water, direction, light, noise);
        }
        if on_level || depth > 0.0 {
            light = through_air(light, at, direction, pixel / frame.size);
        } else {
            light = heavens(direction);
        }
        light = through_mist(clouded(light, direction, length(at), STEPS, noise), at, direction) + shafts(at, direction, noise);
        // By moonlight the eye sees little colour.
        let dim = ramp(0.0, -0.15, frame.sun.y) * ramp(0.02, 0.005, dot(light, LUMA));
        light = mix(light, dot(light, LUMA) * vec3(0.85, 1.2, 1.7), 0.62 * dim);
    }
    textureStore(new_lit, id.xy, vec4(min(light * daylight.exposure, vec3(200.0)), 1.0));
}

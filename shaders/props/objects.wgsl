// Meshes with a transform of their own, and their motion vectors. The instance's number picks the object.
//
// Source: our own.
// Cost: one draw for each object in each view.
// Gaps: objects are rigid, and are not culled. Windows reflect nothing.
// Imports and shared constants: `src/render/props/objects.rs`.

struct Placement {
    world_from_model: mat4x4f,
    // Where it was in the last frame, in this frame's world space.
    last_world_from_model: mat4x4f,
}

@group(1) @binding(0) var<storage> placements: array<Placement>;

struct ObjectVertex {
    @location(0) position: vec3f,
    // In metres.
    @location(1) uv: vec2f,
    @location(2) normal_sky: vec4f,
    // The colour as sRGB bytes, and the material.
    @location(3) finish: vec4u,
}

// The position is invariant, so that the motion pass finds the same depths.
struct ObjectPoint {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    @location(2) paint: vec3f,
    @location(3) @interpolate(flat) material: u32,
    @location(4) at: vec3f,
}

struct MovingPoint {
    @builtin(position) @invariant clip: vec4f,
    @location(0) way_back: vec3f,
}

@vertex
fn object_vertex(vertex: ObjectVertex, @builtin(instance_index) object: u32) -> ObjectPoint {
    let world_from_model = placements[object].world_from_model;
    let at = world_from_model * vec4(vertex.position, 1.0);
    let normal = (world_from_model * vec4(vertex.normal_sky.xyz, 0.0)).xyz / length(world_from_model[0].xyz);
    let paint = vec3f(vertex.finish.rgb) / 255.0;
    let clip = view.clip_from_world * at;
    return ObjectPoint(clip, vertex.uv, vec4(normal, vertex.normal_sky.w), paint, vertex.finish.a, at.xyz);
}

@vertex
fn motion_vertex(vertex: ObjectVertex, @builtin(instance_index) object: u32) -> MovingPoint {
    let at = placements[object].world_from_model * vec4(vertex.position, 1.0);
    let before = placements[object].last_world_from_model * vec4(vertex.position, 1.0);
    return MovingPoint(view.clip_from_world * at, before.xyz - at.xyz);
}

@fragment
fn motion_fragment(in: MovingPoint) -> @location(0) vec4f {
    return packed_motion(in.way_back);
}

// Lamps are lit at dusk, and sooner under cloud. Some rooms stay dark.
fn is_window_lit(lamp: f32) -> bool {
    const DUSK_SUN_SINE = 0.02;
    const OVERCAST_EXTRA_SINE = 0.06;
    const DIMMEST_LAMP = 0.1;
    return frame.sun.y < DUSK_SUN_SINE + OVERCAST_EXTRA_SINE * frame.cloud && lamp > DIMMEST_LAMP;
}

fn tilted(face_normal: vec3f, tilt: vec2f, strength: f32) -> vec3f {
    // Gives an answer for a level face.
    const NUDGE = 1e-4;
    let across = normalize(vec3(face_normal.z + NUDGE, 0.0, -face_normal.x));
    return normalize(face_normal + (across * tilt.x + cross(face_normal, across) * tilt.y) * strength);
}

@fragment
fn object_fragment(in: ObjectPoint) -> Surface {
    const GAMMA = 2.2;
    const OFF_ZERO = 1e-4;
    const LAMP_TINT = vec3(1.0, 0.5, 0.15);
    const DARK_GLASS = vec3(0.02, 0.027, 0.035);

    let material = in.material;
    let colour = pow(max(in.paint, vec3(OFF_ZERO)), vec3(GAMMA));
    let at = pattern_point(in.uv, material);
    var cladding = stained(colour, at);
    let dx = dpdx(in.at);
    let dy = dpdy(in.at);
    let choice = dither(in.clip.xy);
    switch material {
        case BEDROCK: {
            return bedrock(in.at, dx, dy, in.normal_sky, in.paint, choice);
        }
        case HOT_WATER: {
            return hot_water(colour);
        }
        case CASCADE: {
            let water = falling_water(in.uv, in.paint.r, length(in.at));
            if water.a < choice {
                discard;
            }
            return surface(water.rgb, in.normal_sky.w, unit(in.normal_sky.xyz), CASCADE_TRANSLUCENCY);
        }
        case SINTER: {
            cladding = sinter(colour, at);
        }
        case OLD_STONE: {
            cladding = overgrown(masonry(cladding, at), at, in.normal_sky.y);
        }
        case LOGS: {
            cladding = logs(cladding, at);
        }
        case SODS: {
            cladding = sods(cladding, at);
        }
        case GLASS: {
            // The colour of glass is the brightness of the lamp behind it.
            let lamp = colour.r;
            if is_window_lit(lamp) {
                let glow = lamp * LAMP_TINT * cladding.brightness;
                return Surface(vec4(glow, 1.0), vec4(in.normal_sky.xyz * 0.5 + 0.5, LAMP));
            }
            cladding.colour = DARK_GLASS;
        }
        case STONE: {
            cladding = masonry(cladding, at);
        }
        case ROOF_TILES: {
            cladding = roof_tiles(cladding, at);
        }
        case THATCH: {
            cladding = thatch(cladding, at);
        }
        case TIMBER: {
            cladding = timber(cladding, at);
        }
        default: {
            cladding = plaster(colour, at);
        }
    }
    let normal = tilted(normalize(in.normal_sky.xyz), cladding.tilt, at.sharpness);
    return surface(cladding.colour * cladding.brightness, in.normal_sky.w, normal, 0.0);
}

// Animals, by linear blend skinning, with their shadows and their motion vectors.
//
// Source: a common technique.
// Cost: four bones a vertex, and one draw for each kind and detail level in each view.
// Gaps: a fish is not refracted. A far animal's limbs have the motion vectors of its body.
// Imports and shared constants: `src/render/animals/mod.rs`.

struct Figure {
    world_from_model: mat4x4f,
    // Where it was in the last frame, in this frame's world space.
    last_world_from_model: mat4x4f,
    first_bone: u32,
    last_first_bone: u32,
    sky: f32,
    brightness: f32,
    // Of the water that it is seen through: its current as the G-buffer has it, and its level.
    current: vec2f,
    water_level: f32,
    is_in_water: f32,
}

@group(1) @binding(0) var<storage> figures: array<Figure>;
// Each is the three rows of a transform.
@group(1) @binding(1) var<storage> bones: array<mat3x4f>;

struct AnimalVertex {
    @location(0) position: vec3f,
    @location(1) along: f32,
    @location(2) normal_sky: vec4f,
    @location(3) colour_layer: vec4u,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
}

// The position is invariant, so that the motion pass finds the same depths.
struct AnimalPoint {
    @builtin(position) @invariant clip: vec4f,
    // On the body as it was sculpted.
    @location(0) point_along: vec4f,
    @location(1) normal_sky: vec4f,
    // And how far under water it is.
    @location(2) colour_depth: vec4f,
    @location(3) @interpolate(flat) figure_layer: vec2u,
}

struct MovingPoint {
    @builtin(position) @invariant clip: vec4f,
    @location(0) way_back: vec3f,
}

fn skin(vertex: AnimalVertex, first: u32) -> mat3x4f {
    let weights = vertex.weights / dot(vertex.weights, vec4(1.0));
    let numbers = vertex.bones + first;
    return bones[numbers.x] * weights.x + bones[numbers.y] * weights.y
        + bones[numbers.z] * weights.z + bones[numbers.w] * weights.w;
}

fn placed(vertex: AnimalVertex, world_from_model: mat4x4f, first_bone: u32) -> vec3f {
    return (world_from_model * vec4(vec4(vertex.position, 1.0) * skin(vertex, first_bone), 1.0)).xyz;
}

// Fresh water is an opaque surface that is marked with the colour and the depth of its bed. So what swims in it is
// brought up along the line of sight to just above that surface, and drawn as a bed that is not so deep.
fn surfaced(at: vec3f, figure: Figure) -> vec4f {
    const LIFT_M = 0.1;
    // What is left of its depth keeps its near side before its far side.
    const FLATTENING = 0.04;

    let depth = (figure.water_level - at.y) * figure.is_in_water;
    let level = figure.water_level + LIFT_M - depth * FLATTENING;
    let is_raised = view.index == 0u && figure.is_in_water > 0.0 && at.y < level && level < 0.0;
    return select(vec4(at, -1.0), vec4(at * (level / min(at.y, -TINY)), depth), is_raised);
}

@vertex
fn animal_vertex(vertex: AnimalVertex, @builtin(instance_index) index: u32) -> AnimalPoint {
    const GAMMA = 2.2;

    let figure = figures[index];
    let at = surfaced(placed(vertex, figure.world_from_model, figure.first_bone), figure);
    let posed_normal = vec4(vertex.normal_sky.xyz, 0.0) * skin(vertex, figure.first_bone);
    let normal = unit((figure.world_from_model * vec4(posed_normal, 0.0)).xyz);
    let colour = pow(max(vec3f(vertex.colour_layer.rgb) / 255.0, vec3(1e-4)), vec3(GAMMA));
    return AnimalPoint(
        view.clip_from_world * vec4(at.xyz, 1.0),
        vec4(vertex.position, vertex.along),
        vec4(normal, vertex.normal_sky.w * stand_sky(figure.sky, at.xyz)),
        vec4(colour, at.w),
        vec2(index, vertex.colour_layer.a),
    );
}

@vertex
fn motion_vertex(vertex: AnimalVertex, @builtin(instance_index) index: u32) -> MovingPoint {
    let figure = figures[index];
    let at = surfaced(placed(vertex, figure.world_from_model, figure.first_bone), figure).xyz;
    let before = surfaced(placed(vertex, figure.last_world_from_model, figure.last_first_bone), figure).xyz;
    return MovingPoint(view.clip_from_world * vec4(at, 1.0), before - at);
}

@fragment
fn motion_fragment(in: MovingPoint) -> @location(0) vec4f {
    return packed_motion(in.way_back);
}

fn animal_surface(in: AnimalPoint) -> Surface {
    const FLANK_SHADE = 0.25;
    const BACK_SHADE = 0.6;

    let footprint = length(fwidth(in.point_along.xyz));
    let figure = figures[in.figure_layer.x];
    let layer = in.figure_layer.y;
    var colour = in.colour_depth.rgb;
    if layer != BARE {
        colour = marked(colour, layer, in.point_along.xyz, in.point_along.w, footprint);
    }
    colour *= figure.brightness;
    let depth = in.colour_depth.w;
    let normal = unit(in.normal_sky.xyz);
    if depth > 0.0 {
        // A bed is lit as if it were level, so the fish is given its roundness here.
        colour *= mix(FLANK_SHADE, BACK_SHADE, saturate(normal.y));
        let packed_depth = sqrt(saturate(depth / PACKED_DEPTH_M));
        return Surface(vec4(colour, in.normal_sky.w), vec4(figure.current + PACKED_ZERO, packed_depth, WATER));
    }
    return surface(colour, in.normal_sky.w, normal, FUR);
}

@fragment
fn animal_fragment(in: AnimalPoint) -> Surface {
    return animal_surface(in);
}

// Anti-aliasing blends a clear wing with what is behind it. Others keep their early depth test by not having this.
@fragment
fn clear_winged_fragment(in: AnimalPoint) -> Surface {
    let found = animal_surface(in);
    if in.figure_layer.y == WING && dither(in.clip.xy) < coat.clear {
        discard;
    }
    return found;
}

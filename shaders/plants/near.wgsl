// The nearest level of detail: copies of a few pieces, each at its place on its plant. They are drawn inside a zone
// around the eye, and the ordinary meshes outside it. At its edge the two share the pixels by dither.
//
// Source: our own. The bark's depth is parallax mapping with offset limiting (Welsh 2004), in a few steps.
// Cost: per vertex, what `sort.wgsl` works out once for a plant, and the wind. The preset limits the triangles.
// Gaps: a shoot's normals do not follow its bend. Outdoors, the ordinary mesh casts the shadows.
// Imports and shared constants: `src/render/plants/shaders.rs`.

struct Placed {
    plant: Plant,
    // The three axes, the origin and the bend take a piece into its plant's model.
    x_axis: vec3f,
    // What an organ's card would have: its share of the sky, its roll, and how it moves with its limb.
    sky: f32,
    y_axis: vec3f,
    season_roll: f32,
    z_axis: vec3f,
    limb_weight: u32,
    origin: vec3f,
    limb_phase: u32,
    bend: vec3f,
    // The layer of the plant's fine bark, or NONE.
    fine_bark: u32,
    spare: vec3f,
    // 0 for a block, whose vertices have all of that themselves.
    is_organ: u32,
}

@group(1) @binding(3) var<storage> placements: array<Placed>;

// With its presence for a fade.
fn placed_plant(placed: Placed) -> Drawn {
    var plant = drawn_of(placed.plant, presence_of(placed.plant));
    let height = shapes[shape_index(plant.shape_light)].height * scale_of(placed.plant);
    if is_under_snow(plant.at + vec3(0.0, height * 0.5, 0.0), height, rolls_of(placed.plant).z) {
        plant.fade = 0.0;
    }
    return plant;
}

// The vertex as it would be in the plant's own model.
fn placed_vertex(placed: Placed, vertex: Vertex) -> Vertex {
    let axes = mat3x3(placed.x_axis, placed.y_axis, placed.z_axis);
    var out = vertex;
    out.position = placed.origin + axes * vertex.position + placed.bend * vertex.position.y * vertex.position.y;
    out.normal = vec4(unit(axes * vertex.normal.xyz), vertex.normal.w);
    if placed.is_organ == 1u {
        out.normal.w *= placed.sky;
        out.tissue = vec4(placed.limb_weight, placed.limb_phase, vertex.tissue.zw);
    }
    return out;
}

// A shoot loses its leaves as its card does, all at once.
fn placed_uv(placed: Placed, vertex: Vertex) -> vec2f {
    let roll = select(roll_of(vertex), placed.season_roll, placed.is_organ == 1u);
    return standing_uv(placed_plant(placed), vertex, roll);
}

@vertex
fn near_wood_vertex(in: Vertex, @builtin(instance_index) index: u32) -> Wood {
    let placed = placements[index];
    var out = standing_wood(placed_plant(placed), placed_vertex(placed, in), 0.0);
    out.skin_fade.x = select(f32(placed.fine_bark), out.skin_fade.x, placed.fine_bark == NONE);
    return out;
}

@fragment
fn near_wood_fragment(in: Wood) -> Surface {
    return wood_surface(in, true);
}

@vertex
fn near_organ_vertex(in: Vertex, @builtin(instance_index) index: u32) -> Organ {
    let placed = placements[index];
    let vertex = placed_vertex(placed, in);
    return standing_organ(placed_plant(placed), vertex, placed_uv(placed, vertex), 0.0);
}

@fragment
fn near_organ_fragment(in: Organ, @builtin(front_facing) is_front: bool) -> Surface {
    return organ_surface(in, is_front, true);
}

@vertex
fn near_shadow_vertex(in: Vertex, @builtin(instance_index) index: u32) -> ShadowCaster {
    let placed = placements[index];
    let vertex = placed_vertex(placed, in);
    return shadow_caster(placed_plant(placed), vertex, placed_uv(placed, vertex));
}

@fragment
fn near_shadow_fragment(in: ShadowCaster) {
    if !casts_shadow(in) || !has_near_shadow(in) {
        discard;
    }
}

// Instanced plant meshes. The main view draws them with `organs.wgsl` and `wood.wgsl`, and shadow maps with
// `casters.wgsl`.
//
// Source: our own.
// Cost: per vertex, the wind's sines, and one read of noise in a shadow map. Per pixel, one read for an organ and
// three for wood, times the overdraw of the crown.
// Gaps: within a level, models are sorted by depth, but not their plants. Leaves do not flutter in shadow maps.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// On each side.
const WIDENING_PX = 0.25;

fn uv_in_season(plant: Drawn, vertex: Vertex) -> vec2f {
    return standing_uv(plant, vertex, roll_of(vertex));
}

@vertex
fn wood_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Wood {
    return standing_wood(drawn[index], vertex, WIDENING_PX);
}

@fragment
fn wood_fragment(in: Wood) -> Surface {
    return wood_surface(in, false);
}

@vertex
fn organ_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Organ {
    return standing_organ(drawn[index], vertex, uv_in_season(drawn[index], vertex), WIDENING_PX);
}

@fragment
fn organ_fragment(in: Organ, @builtin(front_facing) is_front: bool) -> Surface {
    return organ_surface(in, is_front, false);
}

@vertex
fn shadow_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> ShadowCaster {
    return shadow_caster(drawn[index], vertex, uv_in_season(drawn[index], vertex));
}

@fragment
fn shadow_fragment(in: ShadowCaster) {
    if !casts_shadow(in) {
        discard;
    }
}

@fragment
fn zoned_shadow_fragment(in: ShadowCaster) {
    if !casts_shadow(in) || has_near_shadow(in) {
        discard;
    }
}

// Instanced plant meshes. The main view draws them with `organs.wgsl` and `wood.wgsl`, and shadow maps with this.
//
// Source: our own.
// Cost: per vertex, the wind's sines, and one read of noise in a shadow map. Per pixel, one read for an organ and
// three for wood, times the overdraw of the crown.
// Gaps: there is no depth pre-pass. Leaves do not flutter in shadow maps.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// A stand has more gaps than its cards show. Above 0, a ray of light through `at` is in one of a
// pattern of them that neighbouring crowns share, and leaves cast no shadow there.
fn sunfleck(plant: Drawn, at: vec3f) -> f32 {
    const PATTERN_M = 32.0;
    const MIN_LIGHT_SINE = 0.2;
    // Noise above this is a gap in a closed stand. As the light at its foot rises, a plant loses its gaps.
    const GAP_THRESHOLD = 0.55;
    const OPEN_GROWN_LIGHT = vec2(0.45, 0.9);

    let to_ground = view.toward.xz * (at.y - plant.at.y) / max(view.toward.y, MIN_LIGHT_SINE);
    let landing = at.xz + frame.camera_wrapped - to_ground;
    let open_grown = ramp_over(OPEN_GROWN_LIGHT, foot_light(plant.shape_light));
    return noise_at(landing / PATTERN_M).g - mix(GAP_THRESHOLD, 1.0, open_grown);
}

struct ShadowCaster {
    @builtin(position) clip: vec4f,
    @location(0) uv_sunfleck: vec3f,
    @location(1) @interpolate(flat) skin: u32,
}

@vertex
fn shadow_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> ShadowCaster {
    let plant = drawn[index];
    let shape = shape_index(plant.shape_light);
    let uv = select(organ_uv(shape, vertex), vec2(0.0), part_of(vertex) <= DEAD_WOOD);
    let at = world_position(plant, vertex, false);
    let clip = select(view.clip_from_world * vec4(at, 1.0), CLIPPED_PLANT_VERTEX, uv.x < 0.0);
    return ShadowCaster(clip, vec3(uv, sunfleck(plant, at)), shapes[shape].skin);
}

@fragment
fn shadow_fragment(in: ShadowCaster) {
    let coverage = textureSample(sheets, clamped, in.uv_sunfleck.xy, in.skin).a;
    if coverage < SHEET_ALPHA_CUTOFF || in.uv_sunfleck.z > 0.0 {
        discard;
    }
}

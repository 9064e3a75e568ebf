// A plant's mesh as it casts a shadow.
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
    @location(1) zone_place: vec3f,
    // Then 1 for bare twigs.
    @location(2) @interpolate(flat) skin: vec2u,
}

// `uv` is from `organ_uv`. Wood reads an opaque point of the sheet instead.
fn shadow_caster(plant: Drawn, vertex: Vertex, uv: vec2f) -> ShadowCaster {
    let is_wood = part_of(vertex) <= DEAD_WOOD;
    let on_sheet = select(uv, (PALETTE_LOW + PALETTE_HIGH) / 2.0, is_wood);
    let at = world_position(plant, vertex, false);
    let clip = select(view.clip_from_world * vec4(at, 1.0), CLIPPED_PLANT_VERTEX, on_sheet.x < 0.0);
    let skin = vec2(shapes[shape_index(plant.shape_light)].skin, u32(!is_wood && uv.x != vertex.uv.x));
    return ShadowCaster(clip, vec3(on_sheet, sunfleck(plant, at)), zone_place(plant, at), skin);
}

fn casts_shadow(in: ShadowCaster) -> bool {
    let coverage = textureSample(sheets, clamped, in.uv_sunfleck.xy, in.skin.x).a;
    var cutoff = SHEET_ALPHA_CUTOFF;
    if in.skin.y == 1u {
        cutoff = still_dither(in.clip.xy);
    }
    return coverage > cutoff && in.uv_sunfleck.z <= 0.0;
}

// Whether the nearest level casts the shadow here, and not the ordinary one.
fn has_near_shadow(in: ShadowCaster) -> bool {
    return is_in_zone(in.zone_place, 0.5);
}

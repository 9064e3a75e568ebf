// The materials of one tile in two textures of bytes, which can be read back.
//
// Source: our own.
// Cost: as `tiles.wgsl`, and only when land is exported.
// Gaps: what `terrain.wgsl` lays over them is left out.
// Imports and shared constants: `src/render/ground/shaders.rs`.

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn survey_soil(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(TILE_SPANS)) {
        let at = vec2i(id.xy);
        let soil = soil_of(site_at(0u, at), site_noise(0u, at));
        let sand = saturate(1.0 - abs(LOOSE_SAND - soil.loose));
        textureStore(tile_grounds, id.xy, soil.ground);
        textureStore(tile_shapes, id.xy, vec4(soil.shape.b, saturate(soil.loose), sand, 0.0));
    }
}

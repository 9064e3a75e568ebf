// Tile classification. One invocation finds what one tile of the screen holds, and adds it to the list of that kind.
//
// Source: a common technique; the kinds of tile are our own.
// Cost: 2 reads per pixel.
// Gaps: one pixel of water or sky makes its whole tile take the dearer shader.
// Imports and shared constants: `src/render/lighting/tiles.rs`.

// The arguments of an indirect dispatch, and the length of its list.
struct Dispatch {
    x: u32,
    y: atomic<u32>,
    z: u32,
    tiles: atomic<u32>,
}

// The simplest kind of tile that can light a pixel.
fn pixel_kind(pixel: vec2u) -> u32 {
    let depth = textureLoad(depths, pixel, 0);
    let at = finite_position(unprojected(vec2f(pixel) + 0.5, depth));
    let is_sea = at.y < 0.0 && (depth == 0.0 || at.y + frame.camera.y < HIGHEST_SEA_M);
    let is_wet = is_sea || textureLoad(normals, pixel, 0).a * f32(depth > 0.0) > WATER_THRESHOLD;
    let meets_cloud = depth == 0.0 || frame.camera.y + max(at.y + CLOUD_SINK * length(at), 0.0) > CLOUD_BASE_M;
    // As numbers, false is `LAND` and true is `SKY`.
    return select(u32(meets_cloud | (lying_snow(at) > 0.0)), WET, is_wet);
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn sort_tiles(@builtin(global_invocation_id) id: vec3u) {
    let corner = id.xy * SCREEN_TILE_SIDE;
    if any(vec2f(corner) >= frame.size) {
        return;
    }
    var kind = max(SUBMERGED * u32(frame.submerged_m > 0.0), SPECIMEN * u32(frame.specimen_m > 0.0));
    for (var index = 0u; index < SCREEN_TILE_SIDE * SCREEN_TILE_SIDE; index++) {
        let within = vec2(index % SCREEN_TILE_SIDE, index / SCREEN_TILE_SIDE);
        kind = max(kind, pixel_kind(min(corner + within, vec2u(frame.size) - 1u)));
    }
    let entry = atomicAdd(&new_dispatches[kind].tiles, 1u);
    atomicMax(&new_dispatches[kind].y, entry / TILES_IN_A_ROW + 1u);
    tiles[entry][kind] = id.x | (id.y << 16u);
}

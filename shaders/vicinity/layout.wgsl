// What the maps of the vicinity hold, and how to find a place in them.
//
// `litter`, by the column: the share of needles in what falls there, how yellow the fallen leaves are, how far it is
// under crowns, and the ground's height.
// `fine_floor`, finer: what makes the tiles' heights a smooth surface; the bumps on that; the depth of the snow against
// its usual depth; and the nearness of a trunk, which is negative in a pit.
// `skylight`, by the column and the layer: the mean way to the sky that is seen, and the share of it that is.
// Imports and shared constants: `src/render/vicinity/mod.rs`.

// Layers follow the ground, and are thinnest near it.
const VICINITY_TOP_M = 52.0;

fn vicinity_uv(at: vec2f) -> vec2f {
    return (at - frame.vicinity.xz) / max(frame.vicinity.w, 1.0);
}

// The third coordinate in a volume.
fn layer_coordinate(above_ground_m: f32) -> f32 {
    return sqrt(saturate(above_ground_m / VICINITY_TOP_M));
}

fn layer_height(layer: f32) -> f32 {
    return VICINITY_TOP_M * layer * layer / (VICINITY_LAYERS * VICINITY_LAYERS);
}

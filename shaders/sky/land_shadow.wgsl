// The shadow of the land. One invocation finds how high it stands over one place.
//
// Source: our own.
// Cost: `MOUNTAIN_STEPS` reads a texel. After the first frame, only one band of the map is renewed in each.
// Gaps: a texel is 128 m wide, so a bank or a small hill casts none.
// Imports and shared constants: `src/render/sky/shaders.rs`.

const MOUNTAIN_STEPS = 28;

@group(1) @binding(0) var relief: texture_2d<f32>;
@group(1) @binding(1) var new_mountain_shadow: texture_storage_2d<rgba16float, write>;

// Marches over the height field toward the light, in growing steps.
@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn mountain_shadows(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    const NO_SHADOW_M = -500.0;
    const FIRST_STEP_M = 200.0;
    const DISTANCE_GROWTH = 1.13;
    const LEAST_STEP_M = 50.0;

    // A dispatch of fewer rows renews one band, a different one each frame.
    let texel = vec2(id.x, (id.y + frame.index * groups.y * SCREEN_GROUP_SIDE) % RELIEF_SIDE);
    let uv = (vec2f(texel) + 0.5) / f32(RELIEF_SIDE);
    let horizontal = max(length(frame.light.xz), 1e-3);
    var shadow_top = NO_SHADOW_M;
    var distance = FIRST_STEP_M;
    for (var step = 0; step < MOUNTAIN_STEPS; step++) {
        let ground = textureSampleLevel(relief, clamped, uv + frame.light.xz / horizontal * distance / WORLD_M, 0.0).r;
        shadow_top = max(shadow_top, ground - distance * frame.light.y / horizontal);
        distance = distance * DISTANCE_GROWTH + LEAST_STEP_M;
    }
    textureStore(new_mountain_shadow, texel, vec4(shadow_top));
}

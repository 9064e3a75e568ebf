// Group 0: what every shader knows of the frame and of its view. "World" space has its origin at the camera, Y up, in
// metres. The main view's depth is reversed and infinite; shadow depth is reversed too.
// A compute shader must not branch on uniforms alone: lavapipe would compile it again in every frame.
// Imports and shared constants: `src/render/frame/shaders.rs`.

struct Frame {
    world_from_clip: mat4x4f,
    // Last frame's view of this frame's world space, without jitter.
    previous_clip_from_world: mat4x4f,
    shadow_from_world: array<mat4x4f, CASCADES>,
    // The width of a texel in each cascade; 0 for one that is not in use.
    shadow_texel_m: vec4f,
    camera: vec3f,
    seconds: f32,
    sun: vec3f,
    // How much of this frame goes into the history; negative when nothing moves.
    blend: f32,
    moon: vec3f,
    index: u32,
    // The sun by day and the moon by night.
    light: vec3f,
    // 0 in a world, and otherwise the size of the specimen on its paper.
    specimen_m: f32,
    camera_steps: vec2i,
    // The camera's X and Z modulo 4,096, for textures that must not jitter far from the origin.
    camera_wrapped: vec2f,
    // In rendered pixels.
    size: vec2f,
    jitter: vec2f,
    // How far the canopy, the understorey, the ground layer and grass are drawn.
    reach_m: vec4f,
    // The corner of the vicinity's maps, at the level that their heights are from, and their width.
    vicinity: vec4f,
    // How far deciduous crowns have turned, and how far they have fallen, for `by_altitude`.
    autumn: vec4f,
    bare: vec4f,
    // The player's velocity over the ground, a little late.
    wake: vec2f,
    wind: f32,
    ring_tiles: f32,
    // The weather, each from 0 to 1.
    cloud: f32,
    rain: f32,
    snow: f32,
    fog: f32,
    soaked: f32,
    whitened: f32,
    drift_m: f32,
    // 1 at the warmest of the year, and -1 at the coldest.
    summer: f32,
    mist: f32,
    // How far under water the camera is.
    submerged_m: f32,
    // The years since the world began, modulo 256, and how much of one a plant takes to change its look.
    year: f32,
    change_years: f32,
    // 1 while plants are seen through the lens, and 1 for a specimen that is a silhouette.
    lens: f32,
    inked: f32,
    // 1 while the clouds leave a gap for the sun.
    sunny: f32,
    // How well the climate suits moss, from 0 to 1.
    dampness: f32,
    // How much warmer than the land's own the climate is.
    warming_c: f32,
    // How far from the camera the vicinity's maps hold; 0 if there are none.
    vicinity_reach_m: f32,
    // The photographer's: see `Optics` in `src/scene/camera.rs`. A focus of 0 is on the middle of the picture.
    exposure_gain: f32,
    focus_m: f32,
    aperture: f32,
    // Since the last frame; 0 while the world stands still.
    elapsed_s: f32,
    // The land's own: see `Climate` in `src/land/climate.rs`, and `Bedrock` in `src/land/kind.rs`.
    downwind: vec2f,
    dark_stone: vec3f,
    south_c: f32,
    pale_stone: vec3f,
    north_c: f32,
    reddening: f32,
    bedding: f32,
    // A bit for each part of a specimen that is picked out.
    lit_parts: u32,
    // The width of a pixel of the history against a rendered one. Textures are read that finely.
    shown_share: f32,
    // In pixels of the history.
    shown_size: vec2f,
    // The logarithm of that share.
    mip_bias: f32,
    spare: f32,
}

struct View {
    clip_from_world: mat4x4f,
    // For a shadow map, the way to the light; zero for the main view.
    toward: vec3f,
    index: u32,
    // The shape of the zone in which plants have their nearest level of detail; a scale of 0 is none.
    near_axis: vec3f,
    near_scale: f32,
    spare: vec3f,
    // The angle that a pixel spans; 0 in a shadow map.
    pixel_rad: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var clamped: sampler;
@group(0) @binding(3) var repeating: sampler;
// Two fields of fractal noise, rounded cells, and a roll per cell.
@group(0) @binding(4) var noise: texture_2d<f32>;

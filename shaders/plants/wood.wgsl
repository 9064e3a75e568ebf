// Bump-mapped bark, with moss.
//
// Source: our own.
// Cost: three reads per pixel.
// Gaps: the relief is in the normal alone, so a trunk's outline is smooth.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// The colour of bark, and its height.
@group(2) @binding(1) var barks: texture_2d_array<f32>;

struct Wood {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    // The position, and how much moss may grow there.
    @location(2) at_moss: vec4f,
    @location(3) tint: vec4f,
    @location(4) @interpolate(flat) skin_fade: vec2f,
}

// What the main view and the bake share.
fn wood(shape: u32, vertex: Vertex, clip: vec4f) -> Wood {
    const DEAD_COLOUR = vec3(0.2, 0.18, 0.15);
    const DEAD_TINT_SHARE = 0.6;

    let young = shapes[shape].young;
    let bark_brightness = young.a;
    let youth = f32(vertex.tissue.z) / 255.0;
    var tint = vec4(young.rgb / bark_brightness, youth);
    if part_of(vertex) == DEAD_WOOD {
        tint = vec4(DEAD_COLOUR / bark_brightness, DEAD_TINT_SHARE);
    }
    return Wood(clip, vertex.uv * BARK_REPEATS, vertex.normal, vec4(0.0), tint, vec2(f32(shapes[shape].skin), 1.0));
}

// The share of the sky that wood sees. In a stand, the trunk is shaded by the neighbours' crowns more than by its own.
fn wood_sky(plant: Drawn, vertex: Vertex, above_foot_m: f32) -> f32 {
    const OWN_SHADE_IN_STAND = 0.5;
    // The ground hides some of the sky from the foot.
    const FOOT_SKY = 0.7;
    const FOOT_HEIGHT_SHARE = 0.1;
    const MAX_FOOT_M = 0.8;

    let model_height = shapes[shape_index(plant.shape_light)].height;
    let alone = vertex.normal.w;
    let light = stand_light(plant.shape_light, vertex.position.y / model_height);
    let in_stand = light * mix(1.0, alone, OWN_SHADE_IN_STAND);
    let foot_m = min(model_height * FOOT_HEIGHT_SHARE, MAX_FOOT_M);
    return min(alone, in_stand) * mix(FOOT_SKY, 1.0, saturate(above_foot_m / foot_m));
}

// Moss grows in shade, near the ground, and most on what faces north or up.
fn moss_habitat(plant: Drawn, normal: vec3f, above_foot_m: f32) -> f32 {
    const AT_FOOT = 0.9;
    const LOSS_PER_M = 0.45;
    const ANY_SIDE = 0.75;
    const NORTH_SIDE = 0.3;
    const UPPER_SIDE = 0.6;

    let shade = 1.0 - foot_light(plant.shape_light);
    let aspect = ANY_SIDE + NORTH_SIDE * normal.x + UPPER_SIDE * normal.y;
    return shade * saturate(AT_FOOT - above_foot_m * LOSS_PER_M) * aspect;
}

@vertex
fn wood_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Wood {
    const LENS_BRIGHTNESS = 0.6;

    let plant = drawn[index];
    let shape = shape_index(plant.shape_light);
    let at = world_position(plant, vertex, false);
    let normal = turned(plant, vertex.normal.xyz);
    let above_foot_m = vertex.position.y * plant.scale;
    var out = wood(shape, vertex, view.clip_from_world * vec4(at, 1.0));
    out.normal_sky = vec4(normal, wood_sky(plant, vertex, above_foot_m));
    out.at_moss = vec4(at, moss_habitat(plant, normal, above_foot_m));
    out.skin_fade.y = plant.fade;
    if frame.lens > 0.0 {
        let reading = unpack4x8snorm(plant.turn_genes).z;
        out.tint = vec4(lens_colour(reading) * LENS_BRIGHTNESS / shapes[shape].young.a, 1.0);
        out.at_moss.w = 0.0;
    }
    return out;
}

// How much higher the bark is a little way along U and along V.
fn bark_rise(uv: vec2f, skin: u32, height_here: f32) -> vec2f {
    const STEP = 1.5 / BARK_SIDE_TEXELS;
    let along_u = textureSample(barks, repeating, uv + vec2(STEP, 0.0), skin).a;
    let along_v = textureSample(barks, repeating, uv + vec2(0.0, STEP), skin).a;
    return vec2(along_u, along_v) - height_here;
}

// The way that V runs on the surface, from the screen's derivatives. It is of any length.
fn bitangent_of(at: vec3f, uv: vec2f) -> vec3f {
    let du = vec2(dpdx(uv.x), dpdy(uv.x));
    let handedness = sign(du.x * dpdy(uv.y) - du.y * dpdx(uv.y));
    return (dpdy(at) * du.x - dpdx(at) * du.y) * handedness;
}

@fragment
fn wood_fragment(in: Wood) -> Surface {
    // Below TINY, since the bitangent is a product of derivatives.
    const LEAST_LENGTH_SQUARED = 1e-30;
    const BUMP_STRENGTH = 4.0;
    // Young and dead wood lose this much of their relief.
    const TINT_SMOOTHING = 0.7;
    // Moss takes the ridges of the bark first.
    const MOSS_ON_RIDGES = 0.35;
    const MOSS_THRESHOLD = 0.52;
    const MOSS_SHARPNESS = 4.0;
    const MOSS_COLOUR = vec3(0.07, 0.105, 0.022);
    const MOSS_OPACITY = 0.85;
    const FURROW_SKY = 0.6;
    const SKY_PER_BARK_HEIGHT = 0.8;

    let skin = u32(in.skin_fade.x);
    let fade = in.skin_fade.y;
    let texel = textureSample(barks, repeating, in.uv, skin);
    let bark_height = texel.a;
    // Derivatives are taken before any pixel is discarded.
    let rise = bark_rise(in.uv, skin, bark_height);
    let smooth_normal = normalize(in.normal_sky.xyz);
    let bitangent = bitangent_of(in.at_moss.xyz, in.uv);
    if fade < 1.0 && faded_out(fade, dither(in.clip.xy)) {
        discard;
    }
    let along = bitangent * inverseSqrt(dot(bitangent, bitangent) + LEAST_LENGTH_SQUARED);
    let slope = cross(along, smooth_normal) * rise.x + along * rise.y;
    let normal = normalize(smooth_normal - slope * BUMP_STRENGTH * (1.0 - in.tint.a * TINT_SMOOTHING));
    let moss = saturate((in.at_moss.w + bark_height * MOSS_ON_RIDGES - MOSS_THRESHOLD) * MOSS_SHARPNESS);
    let albedo = mix(tinted(texel.rgb, in.tint), MOSS_COLOUR * (0.5 + bark_height), moss * MOSS_OPACITY);
    let sky = in.normal_sky.w * saturate(FURROW_SKY + SKY_PER_BARK_HEIGHT * bark_height);
    return surface(albedo, sky, normal, 0.0);
}

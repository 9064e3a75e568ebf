// Bump-mapped bark, with moss and lichen by site.
//
// Source: our own.
// Cost: five reads per pixel, and four more at the nearest level.
// Gaps: furrows and moss have no thickness, so they do not show in a trunk's outline.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// The colour of bark, and its height.
@group(2) @binding(1) var barks: texture_2d_array<f32>;

// At the last level, furrows are too fine to be lit one by one.
override HAS_RELIEF = true;

struct Wood {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    // The position, and how much moss may grow there.
    @location(2) at_moss: vec4f,
    @location(3) tint: vec4f,
    @location(4) @interpolate(flat) skin_fade: vec2f,
    // Then how far a collar has faded into the stem under it.
    @location(5) zone_place: vec4f,
    // How much lichen may grow, and what is left of the bark's colour inside a hollow, or after a fire.
    @location(6) lichen_rot: vec2f,
}

// What the main view and the bake share.
fn wood(shape: u32, vertex: Vertex, clip: vec4f) -> Wood {
    const DEAD_COLOUR = vec3(0.2, 0.18, 0.15);
    const DEAD_TINT_SHARE = 0.6;
    // Wood that sees next to no sky is inside a hollow.
    const ROT_BELOW_SKY = 0.04;
    const ROT_BRIGHTNESS = 0.12;

    let young = shapes[shape].young;
    let bark_brightness = young.a;
    let youth = f32(vertex.tissue.z) / 255.0;
    var tint = vec4(young.rgb / bark_brightness, youth);
    if part_of(vertex) == DEAD_WOOD {
        tint = vec4(DEAD_COLOUR / bark_brightness, DEAD_TINT_SHARE);
    }
    let fading = f32(vertex.tissue.w & (ORGAN_ROLLS - 1u)) / f32(ORGAN_ROLLS - 1u);
    let rot = mix(ROT_BRIGHTNESS, 1.0, saturate(vertex.normal.w / ROT_BELOW_SKY));
    let skin_fade = vec2(f32(shapes[shape].skin), 1.0);
    let uv = vertex.uv * BARK_REPEATS;
    return Wood(clip, uv, vertex.normal, vec4(0.0), tint, skin_fade, vec4(vec3(0.0), fading), vec2(0.0, rot));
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
    let light = stand_light(plant, vertex.position.y / model_height);
    let in_stand = light * mix(1.0, alone, OWN_SHADE_IN_STAND);
    let foot_m = min(model_height * FOOT_HEIGHT_SHARE, MAX_FOOT_M);
    // Near the camera, lighting finds the shade of its own crown too.
    let unhidden = mix(min(alone, in_stand), sqrt(saturate(alone)), vicinity_share(plant.at));
    return unhidden * mix(FOOT_SKY, 1.0, saturate(above_foot_m / foot_m));
}

// Slow waves over a model, from -1 to 1, so that no two metres of a trunk are clothed alike.
fn patchiness(plant: Drawn, position: vec3f) -> f32 {
    const WAVES_PER_M = mat3x3(vec3(2.9, 1.3, -1.7), vec3(1.1, -2.3, 0.7), vec3(-1.9, 1.7, 3.1));
    let waves = sin(WAVES_PER_M * position + unpack4x8unorm(plant.look).xyx * TAU);
    return (waves.x + waves.y + waves.z) / 3.0;
}

// Moss grows where the climate is damp: most in shade, near the ground, on the side that the rain comes from, and on
// whatever faces up.
fn moss_habitat(plant: Drawn, normal: vec3f, above_foot_m: f32) -> f32 {
    const IN_THE_OPEN = 0.62;
    const AT_FOOT = 0.8;
    // The height at which half of that is left, in the driest climate and the dampest.
    const HALVED_AT_M = vec2(0.3, 1.3);
    const WET_SIDE = 0.2;
    const UPPER_SIDE = 0.5;

    let shade = mix(1.0, IN_THE_OPEN, foot_light(plant.shape_light));
    let low = AT_FOOT / (1.0 + max(above_foot_m, 0.0) / mix(HALVED_AT_M.x, HALVED_AT_M.y, frame.dampness));
    let aspect = WET_SIDE * -dot(normal.xz, frame.downwind) + UPPER_SIDE * saturate(normal.y) * frame.dampness;
    return sqrt(saturate(frame.dampness)) * shade * (low + aspect);
}

// A log keeps its bark for some years, then bleaches as that falls off, and at last is soft, red and under moss.
fn rotted(sound: Wood, rot: f32, normal: vec3f, luck: f32, bark_brightness: f32) -> Wood {
    const BLEACHED = vec3(0.165, 0.135, 0.1);
    const PUNKY = vec3(0.1, 0.045, 0.02);
    const BARKLESS = vec2(0.15, 0.35);
    const FRESH_TINT = 0.2;
    const MOST_TINT = 0.75;
    const SOFT = vec2(0.45, 0.8);
    const PATCHINESS = 0.3;
    const MOSSY = vec2(0.15, 0.9);
    const MOSS_ON_SIDES = 0.22;
    const MOSS_ON_TOP = 0.42;

    let stage = rot + luck * PATCHINESS;
    let weathered = mix(FRESH_TINT, MOST_TINT, ramp_over(BARKLESS, stage));
    var out = sound;
    out.tint = vec4(mix(BLEACHED, PUNKY, ramp_over(SOFT, stage)) / bark_brightness, weathered);
    let habitat = sqrt(saturate(frame.dampness)) * ramp_over(MOSSY, rot);
    out.at_moss.w = habitat * (MOSS_ON_SIDES + MOSS_ON_TOP * saturate(normal.y) + PATCHINESS * luck) + 0.15;
    return out;
}

// It is widened by so many pixels.
fn standing_wood(plant: Drawn, vertex: Vertex, widening: f32) -> Wood {
    const LENS_BRIGHTNESS = 0.6;
    // Old wood is stout, and needs only this share of it.
    const OLD_WOOD_WIDENING = 0.4;
    const PATCHINESS = 0.2;
    const LICHEN_ON_WET_SIDE = 0.25;
    // Even where it is most at home, moss leaves some bark bare.
    const MOST_MOSS = 0.6;

    let shape = shape_index(plant.shape_light);
    let normal = turned(plant, vertex.normal.xyz);
    let youngness = mix(OLD_WOOD_WIDENING, 1.0, f32(vertex.tissue.z) / 255.0);
    let at = widened(world_position(plant, vertex, false), normal, widening * youngness);
    let above_foot_m = vertex.position.y * plant.scale;
    var out = wood(shape, vertex, view.clip_from_world * vec4(at, 1.0));
    // Young wood has had no time to gather either.
    let age = 1.0 - out.tint.a * f32(part_of(vertex) != DEAD_WOOD);
    let luck = patchiness(plant, vertex.position);
    out.normal_sky = vec4(normal, wood_sky(plant, vertex, above_foot_m));
    out.at_moss = vec4(at, age * (min(moss_habitat(plant, normal, above_foot_m), MOST_MOSS) + PATCHINESS * luck));
    out.lichen_rot.x = age * frame.dampness * (0.5 - 0.5 * luck - LICHEN_ON_WET_SIDE * dot(normal.xz, frame.downwind));
    out.skin_fade.y = plant.fade;
    out.zone_place = vec4(zone_place(plant, at), out.zone_place.w);
    if shapes[shape].is_log == 1u {
        out = rotted(out, unpack4x8snorm(plant.turn_genes).z, normal, luck, shapes[shape].young.a);
    }
    let unburnt = left_by_fire(unpack4x8snorm(plant.turn_genes).w);
    out.lichen_rot *= unburnt;
    out.at_moss.w *= unburnt;
    if frame.lens > 0.0 {
        let reading = unpack4x8snorm(plant.turn_genes).z;
        out.tint = vec4(lens_colour(reading) * LENS_BRIGHTNESS / shapes[shape].young.a, 1.0);
        out.at_moss.w = 0.0;
        out.lichen_rot.x = 0.0;
    }
    return out;
}

fn bark_at(uv: vec2f, skin: u32) -> vec4f {
    return textureSampleBias(barks, repeating, uv, skin, frame.mip_bias);
}

// How much higher the bark is a little way along U and along V, for each texel of the ordinary bark.
fn bark_rise(uv: vec2f, skin: u32, height_here: f32) -> vec2f {
    const STEP_TEXELS = 1.5;
    let side = f32(textureDimensions(barks).x);
    let along_u = bark_at(uv + vec2(STEP_TEXELS / side, 0.0), skin).a;
    let along_v = bark_at(uv + vec2(0.0, STEP_TEXELS / side), skin).a;
    return (vec2(along_u, along_v) - height_here) * side / BARK_SIDE_TEXELS;
}

// The way that V runs on the surface, from the screen's derivatives.
fn bitangent_of(at: vec3f, uv: vec2f) -> vec3f {
    // Below TINY, since this is a product of derivatives.
    const LEAST_LENGTH_SQUARED = 1e-36;
    let du = vec2(dpdx(uv.x), dpdy(uv.x));
    let handedness = sign(du.x * dpdy(uv.y) - du.y * dpdx(uv.y));
    let bitangent = (dpdy(at) * du.x - dpdx(at) * du.y) * handedness;
    return bitangent * inverseSqrt(dot(bitangent, bitangent) + LEAST_LENGTH_SQUARED);
}

// Where the eye's ray meets the furrows. `slant` is the way to the eye along U and V.
fn deepened(uv: vec2f, skin: u32, slant: vec2f) -> vec2f {
    const STEPS = 3;
    // From the lowest bark to the highest, in tiles.
    const DEPTH = 0.045;
    const DAMPING = 0.6;
    var height = 0.0;
    for (var step = 0; step < STEPS; step++) {
        height = mix(height, textureSample(barks, repeating, uv + slant * height * DEPTH, skin).a - 0.5, DAMPING);
    }
    return uv + slant * height * DEPTH;
}

// What its brightness is multiplied by. From closer than its texels can bear, bark shows flakes and fibres.
fn bark_grain(uv: vec2f) -> f32 {
    const PER_TILE = vec2(5.0, 2.0);
    const FLAKE_CONTRAST = 0.5;
    const FIBRE_CONTRAST = 0.45;
    const MEAN_DOME = 0.62;

    let grain = textureSample(noise, repeating, uv * PER_TILE);
    return 1.0 + (grain.a - 0.5) * FLAKE_CONTRAST + (grain.b - MEAN_DOME) * FIBRE_CONTRAST;
}

// Bark under its moss and lichen, and how far the moss hides its relief.
fn clothed(bark: vec3f, height: f32, in: Wood) -> vec4f {
    // Moss takes the ridges of the bark first.
    const MOSS_ON_RIDGES = 0.2;
    const MOSS_RAGGEDNESS = 0.7;
    const MOSS_THRESHOLD = 0.9;
    const MOSS_SHARPNESS = 12.0;
    // From its thin edge to the top of a cushion, which is this far past the threshold.
    const MOSS_COLOURS = mat2x3(vec3(0.022, 0.03, 0.009), vec3(0.1, 0.145, 0.022));
    const CUSHION_DEPTH = 0.3;
    const PATCHES_PER_TILE = 0.5;
    const MOSS_TUFTS_PER_TILE = 2.0;
    const TUFT_SHARE = 0.3;
    // Bark is damp and stained for this far short of it.
    const STAIN_DEPTH = 0.22;
    const STAIN = vec3(0.42, 0.46, 0.3);
    const LICHEN_THRESHOLD = 1.13;
    const LICHEN_SPREAD = 0.4;
    const LICHEN_SHARPNESS = 14.0;
    const LICHEN_COLOUR = vec3(0.24, 0.26, 0.17);
    const LICHEN_OPACITY = 0.75;

    let patches = textureSample(noise, repeating, in.uv * PATCHES_PER_TILE);
    let tufts = textureSample(noise, repeating, in.uv * MOSS_TUFTS_PER_TILE);
    let ragged = mix(patches.r, tufts.g, TUFT_SHARE) * MOSS_RAGGEDNESS + height * MOSS_ON_RIDGES;
    let depth = in.at_moss.w + ragged - MOSS_THRESHOLD;
    let moss = saturate(depth * MOSS_SHARPNESS);
    let lushness = saturate(depth / CUSHION_DEPTH) * (0.35 + tufts.b) + (tufts.r - 0.3);
    let crust = patches.g + tufts.r * 0.25 + height * 0.25 + in.lichen_rot.x * LICHEN_SPREAD;
    let lichen = saturate((crust - LICHEN_THRESHOLD) * LICHEN_SHARPNESS) * saturate(in.lichen_rot.x * 8.0);
    let stained = bark * mix(vec3(1.0), STAIN, saturate(1.0 + depth / STAIN_DEPTH) * saturate(in.at_moss.w * 4.0));
    let lichen_colour = LICHEN_COLOUR * (0.6 + 0.8 * tufts.b);
    let crusted = mix(stained, lichen_colour, lichen * LICHEN_OPACITY * saturate(-depth / STAIN_DEPTH));
    let moss_colour = mix(MOSS_COLOURS[0], MOSS_COLOURS[1], saturate(lushness));
    return vec4(mix(crusted, moss_colour, moss), moss);
}

fn wood_surface(in: Wood, is_near: bool) -> Surface {
    const BUMP_STRENGTH = 4.0;
    // Young and dead wood lose this much of their relief, and what is under moss this much.
    const TINT_SMOOTHING = 0.7;
    const MOSS_SMOOTHING = 0.6;
    const FURROW_SKY = 0.6;
    const SKY_PER_BARK_HEIGHT = 0.8;
    const COLLAR_REROLL = 3.0;

    let skin = u32(in.skin_fade.x);
    let smooth_normal = normalize(in.normal_sky.xyz);
    let along = bitangent_of(in.at_moss.xyz, in.uv);
    let around = cross(along, smooth_normal);
    let relief = 1.0 - in.tint.a * TINT_SMOOTHING;
    var uv = in.uv;
    if is_near {
        let to_eye = unit(-in.at_moss.xyz);
        uv = deepened(uv, skin, vec2(dot(to_eye, around), dot(to_eye, along)) * relief);
    }
    let texel = bark_at(uv, skin);
    // Derivatives are taken before any pixel is discarded.
    var slope = vec3(0.0);
    if HAS_RELIEF {
        let rise = bark_rise(uv, skin, texel.a);
        slope = (around * rise.x + along * rise.y) * BUMP_STRENGTH * relief;
    }
    var bark = tinted(texel.rgb, in.tint);
    if is_near {
        bark *= bark_grain(uv);
    }
    let cover = clothed(bark, texel.a, in);
    let is_faded = in.zone_place.w > 0.0 && fract(dither(in.clip.xy) * COLLAR_REROLL) < in.zone_place.w;
    if is_faded || is_left_out(in.clip.xy, in.skin_fade.y, in.zone_place.xyz, is_near) {
        discard;
    }
    slope *= 1.0 - cover.a * MOSS_SMOOTHING;
    let sky = in.normal_sky.w * saturate(FURROW_SKY + SKY_PER_BARK_HEIGHT * texel.a);
    return surface(cover.rgb * in.lichen_rot.y, sky, normalize(smooth_normal - slope), 0.0);
}

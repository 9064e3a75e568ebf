// The floor of a wood: litter from the trees above it, moss, and carpets of small herbs.
//
// Source: our own.
// Cost: one read for where each lies, and three for how it looks.
// Gaps: there are two kinds of litter, whose colour alone follows the species.
// Imports and shared constants: `src/render/ground/shaders.rs`.

// The brightness and the hue of fallen leaves, and the brightness of needles and of moss.
@group(2) @binding(3) var litter_detail: texture_2d<f32>;

const CARPET_GREEN = vec3(0.05, 0.115, 0.02);

// Each from 0 to 1.
struct ForestFloor {
    // How far it has taken over from the ground of the open.
    share: f32,
    // How much of it is moss, and how much is under herbs. The rest is litter.
    moss: f32,
    herbs: f32,
    // Which of the kinds of those herbs grows here.
    herb_kind: f32,
}

fn forest_floor_at(at: vec3f, crowns: Crowns, water_depth_m: f32) -> ForestFloor {
    const PATCH_NOISE_M = 64.0;
    const PATCHINESS = 0.6;
    const SMOTHERING_COVER = vec2(0.3, 0.85);
    // Light comes in from the side along a bank.
    const INLAND_DEPTH_M = vec2(-0.45, -1.1);
    const MOSS_PATCHES = vec2(0.6, 0.76);
    // Fallen leaves smother moss, and needles do not.
    const MOSS_BY_DAMP = 0.07;
    const MOSS_UNDER_NEEDLES = 0.2;
    const MOSS_IN_THE_TROPICS = -0.1;
    const HERB_PATCHES = vec2(0.47, 0.58);
    const HERBS_UNDER_NEEDLES = -0.06;
    const HERBS_BY_DAMP = 0.1;
    const USUAL_DAMPNESS = 0.55;
    const KIND_REROLL = 3.0;

    let patches = noise_at((at.xz + frame.camera_wrapped) / PATCH_NOISE_M);
    let shaded = ramp_over(SMOTHERING_COVER, crowns.cover + (patches.r - 0.5) * PATCHINESS);
    let inland = ramp_over(INLAND_DEPTH_M, water_depth_m);
    let tropical = tropicality(at);
    let mossy = frame.dampness * (MOSS_BY_DAMP + MOSS_UNDER_NEEDLES * crowns.needles) + MOSS_IN_THE_TROPICS * tropical;
    let lush = HERBS_BY_DAMP * (frame.dampness - USUAL_DAMPNESS + tropical);
    let herby = 1.0 - patches.r + HERBS_UNDER_NEEDLES * crowns.needles + lush;
    return ForestFloor(
        shaded * inland,
        ramp_over(MOSS_PATCHES, patches.g + mossy),
        ramp_over(HERB_PATCHES, herby) * (1.0 - bare_at(at) * (1.0 - tropical)),
        fract(patches.g * KIND_REROLL),
    );
}

// The share of the grass that the forest floor has not smothered.
fn surviving_grass(forest_floor: ForestFloor) -> f32 {
    const GRASS_IN_MOSS = 0.22;
    return 1.0 - forest_floor.share * (1.0 - GRASS_IN_MOSS * forest_floor.moss);
}

// `hue` is one leaf's own, from 0 to 1. In autumn they lie fresh, and by summer they have dulled.
fn fallen_leaf_colour(at: vec3f, crowns: Crowns, hue: f32) -> vec3f {
    const OLD = mat2x3(vec3(0.098, 0.054, 0.028), vec3(0.11, 0.086, 0.052));
    const FRESH = mat2x3(vec3(0.3, 0.085, 0.016), vec3(0.36, 0.24, 0.035));
    const OWN_HUE = 0.55;
    const ROTTING_IN_THE_TROPICS = 0.6;
    const FRESH_IN_WINTER = 0.3;

    let yellow = saturate(crowns.yellowness + (hue - 0.5) * OWN_HUE * 2.0);
    let fresh = by_altitude(frame.autumn, at) * mix(1.0, FRESH_IN_WINTER, bare_at(at));
    let colour = mix(mix(OLD[0], OLD[1], yellow), mix(FRESH[0], FRESH[1], yellow), fresh * (1.0 - tropicality(at)));
    return colour * mix(1.0, ROTTING_IN_THE_TROPICS, tropicality(at));
}

// `place` is in metres, `dx` and `dy` are its derivatives, and `patches` is a texel of broad noise.
fn forest_floor_albedo(
    at: vec3f,
    place: vec2f,
    dx: vec2f,
    dy: vec2f,
    patches: vec4f,
    crowns: Crowns,
    forest_floor: ForestFloor,
) -> vec3f {
    const DETAIL_M = 2.0;
    const CLUMPS_M = 8.0;
    const LEAF_GAIN = 2.5;
    const NEEDLES = vec3(0.25, 0.16, 0.085);
    const HUMUS = vec3(0.028, 0.02, 0.013);
    const BARE_PATCHES = vec2(0.42, 0.3);
    const MOSS = mat2x3(vec3(0.055, 0.12, 0.025), vec3(0.23, 0.26, 0.035));
    const GOLDEN_MOSS = vec2(0.75, 1.35);
    const CUSHION_BRIGHTNESS = vec2(0.45, 1.2);
    const SHOOTS_M = 0.5;
    const SHOOT_BRIGHTNESS = vec2(0.62, 1.7);
    const EDGE_NOISE = 2.6;
    const MOSS_EDGE = vec2(0.35, 0.65);
    const HERBS_DRAWN_REACH = vec2(0.15, 0.45);
    const SHADE_UNDER_HERBS = 0.6;

    let detail = textureSampleGrad(litter_detail, repeating, place / DETAIL_M, dx / DETAIL_M, dy / DETAIL_M);
    let clumps = textureSampleGrad(noise, repeating, place / CLUMPS_M, dx / CLUMPS_M, dy / CLUMPS_M);
    let leaves = fallen_leaf_colour(at, crowns, detail.g) * detail.r * LEAF_GAIN;
    let is_needles = ramp(0.4, 0.6, crowns.needles + (clumps.g - detail.r - 0.2) * fraying(crowns.needles) * 0.5);
    let fallen = mix(leaves, NEEDLES * detail.b, is_needles) * (0.5 + clumps.r);
    let litter = mix(fallen, HUMUS * (0.5 + detail.a), ramp_over(BARE_PATCHES, clumps.r + detail.r * 0.2 - 0.05));

    let ragged = (clumps.g + clumps.b * 0.15 + detail.a * 0.5 - detail.r * 0.4 - 0.77) * EDGE_NOISE;
    let mossy = ramp_over(MOSS_EDGE, forest_floor.moss + ragged * fraying(forest_floor.moss));
    let shoots = textureSampleGrad(noise, repeating, place / SHOOTS_M, dx / SHOOTS_M, dy / SHOOTS_M);
    let cushion = mix(CUSHION_BRIGHTNESS.x, CUSHION_BRIGHTNESS.y, clumps.b)
        * mix(SHOOT_BRIGHTNESS.x, SHOOT_BRIGHTNESS.y, shoots.b * shoots.a);
    let moss = mix(MOSS[0], MOSS[1], ramp_over(GOLDEN_MOSS, clumps.r + patches.g)) * detail.a * cushion;
    let ground = mix(litter, moss, mossy);

    // Where the herbs are not drawn one by one, the ground has their colour.
    let far = ramp_over(HERBS_DRAWN_REACH, length(at) / frame.reach_m.w);
    return mix(ground, mix(ground * SHADE_UNDER_HERBS, CARPET_GREEN * (0.3 + clumps.g), far), forest_floor.herbs);
}

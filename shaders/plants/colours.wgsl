// How the season, a plant's genes and the lens colour it.
//
// Source: our own.
// Cost: a few terms of arithmetic per vertex or pixel.
// Gaps: a tint keeps only the brightness of a texel, so a variegated leaf turns one colour in autumn.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// Above 0, so that even an opaque leaf is lit as foliage.
const MIN_LEAF_TRANSLUCENCY = 0.02;
// A tint that takes any colour to white, for the lens to colour.
const LENS_BLEACH = vec4(1e3, 1e3, 1e3, 0.94);
const LENS_TRANSLUCENCY = 0.13;

// How far a leaf has turned when its species has come `progress` of the way. The rolls run from 0 to 1.
fn autumn_share(progress: f32, plant_roll: f32, leaf_roll: f32) -> f32 {
    const PACE = 1.9;
    const PLANT_LAG = 0.45;
    const LEAF_LAG = 0.3;
    // A few trees lag far behind, and catch up at the very end.
    const STRAGGLER_LAG = 0.85;
    const STRAGGLER_RARITY = 4.0;
    const CATCH_UP_FROM = 0.9;

    let straggling = STRAGGLER_LAG * pow(plant_roll, STRAGGLER_RARITY) * ramp(1.0, CATCH_UP_FROM, progress);
    return saturate(progress * PACE - PLANT_LAG * plant_roll - straggling - LEAF_LAG * leaf_roll);
}

// Each plant turns its own way, from deeper than the species' colour to gold.
fn autumn_colour(species: vec3f, plant_roll: f32, leaf_roll: f32) -> vec3f {
    const HUE_REROLL = 7.0;
    const LEAF_HUE_SPREAD = 0.25;
    const LEAST_GREEN = 0.8;
    const GREEN_SPREAD = 0.4;
    const GOLD_GREEN_PER_RED = 0.62;
    const GOLDEN_HUES = vec2(0.45, 1.05);

    let hue = fract(plant_roll * HUE_REROLL) + LEAF_HUE_SPREAD * (leaf_roll - 0.5);
    let shifted = species * vec3(1.0, LEAST_GREEN + GREEN_SPREAD * hue, 1.0);
    let gold = vec3(species.r, max(species.g, species.r * GOLD_GREEN_PER_RED), species.b);
    return mix(shifted, gold, ramp_over(GOLDEN_HUES, hue));
}

// How the season and the plant's own roll colour its leaves: a colour, and how far they take it.
fn leaf_tint(shape: u32, plant_roll: f32, leaf_roll: f32) -> vec4f {
    return leaf_tint_in(vec2(shapes[shape].spring.a, shapes[shape].autumn.a), shape, plant_roll, leaf_roll);
}

// The same where they have so much of their spring colour, and of their autumn colour.
fn leaf_tint_in(progress: vec2f, shape: u32, plant_roll: f32, leaf_roll: f32) -> vec4f {
    let spring = vec4(shapes[shape].spring.rgb, progress.x);
    let autumn = vec4(shapes[shape].autumn.rgb, progress.y);
    let colour = autumn_colour(autumn.rgb, plant_roll, leaf_roll);
    let season = select(spring, vec4(colour, autumn_share(autumn.a, plant_roll, leaf_roll)), autumn.a > 0.0);
    let summer = shapes[shape].summer;
    return select(season, vec4(mix(summer.rgb, season.rgb, season.a), 1.0), summer.a > 0.0);
}

// What a plant's leaves are multiplied by in every season, from its roll and its gene for leaf colour.
fn plant_tone(roll: f32, gene: f32) -> vec3f {
    const DARKEST = 0.85;
    const BRIGHTNESS_SPREAD = 0.3;
    const BRIGHTNESS_REROLL = 13.0;
    return (DARKEST + BRIGHTNESS_SPREAD * fract(roll * BRIGHTNESS_REROLL)) * (1.0 + LEAF_GENE_SHIFT * gene);
}

// Moves a colour `tint.a` of the way to its own brightness times `tint.rgb`.
fn tinted(colour: vec3f, tint: vec4f) -> vec3f {
    const MAX_ALBEDO = 0.9;
    return saturate(mix(colour, min(dot(colour, LUMA) * tint.rgb, vec3(MAX_ALBEDO)), tint.a));
}

// What burning leaves of the brightness of wood, or 1. Burnt wood is marked by its gene for flower colour.
fn left_by_fire(flower_gene: f32) -> f32 {
    const CHARCOAL_BRIGHTNESS = 0.11;
    return select(1.0, CHARCOAL_BRIGHTNESS, flower_gene == -1.0 && frame.lens == 0.0);
}

// The gene for flower colour runs from deep through the species' own to white.
fn petal_tint(gene: f32) -> vec4f {
    const WHITE_GAIN = 5.5;

    let pale = ramp_over(PETAL_PALING_GENES, gene);
    // A negative share moves the colour away from white.
    return vec4(vec3(WHITE_GAIN), select(-PETAL_DEEPENING * gene * gene, pale * pale, gene > 0.0));
}

// A reading from 0 to 1 on the lens's scale. A plant with none is grey.
fn lens_colour(reading: f32) -> vec3f {
    let lower_half = mix(LENS_LOW_COLOUR, LENS_MIDDLE_COLOUR, saturate(reading * 2.0));
    return select(mix(lower_half, LENS_HIGH_COLOUR, saturate(reading * 2.0 - 1.0)), vec3(LENS_GREY), reading <= 0.0);
}

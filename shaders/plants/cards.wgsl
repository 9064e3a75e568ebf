// Works out an impostor's card, for `impostors.wgsl` to draw. That file gives the source, cost and gaps.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// Mostly whole numbers, with a short ramp from each to the next.
fn soft_round(x: f32) -> f32 {
    const STEEPNESS = 6.0;
    return floor(x) + saturate((fract(x) - 0.5) * STEEPNESS + 0.5);
}

// What a place is multiplied by to slide it toward the eye, so that the ground does not cut the card. It slides farther
// when it is seen from above.
fn slide_toward_eye(at: vec3f, toward: vec3f, half_width: f32, height: f32) -> f32 {
    const LEVEL_HALF_WIDTHS = 0.3;
    const STEEP_EXTRA_HALF_WIDTHS = 0.7;
    const STEEP_PER_SINE = 2.0;
    const OVERHEAD_HEIGHTS = 0.12;
    const LEAST_DISTANCE_SHARE = 0.5;

    let half_widths = LEVEL_HALF_WIDTHS + STEEP_EXTRA_HALF_WIDTHS * saturate(toward.y * STEEP_PER_SINE);
    let slide_m = half_width * half_widths + toward.y * height * OVERHEAD_HEIGHTS;
    return max(1.0 - slide_m / length(at), LEAST_DISTANCE_SHARE);
}

// The share of the sky that the neighbours leave, at `down` (0 to 1) from the top of the card.
fn card_light(shape_light: u32, down: f32, toward: vec3f) -> f32 {
    // The weight of the light at the plant's top, against that at its foot.
    const AT_TOP = 1.15;
    const LOSS_TO_BOTTOM = 1.4;
    // From above, all that shows of a crown is its top.
    const FROM_OVERHEAD = 0.9;

    let top_weight = max(AT_TOP - down * LOSS_TO_BOTTOM, toward.y * FROM_OVERHEAD);
    return mix(foot_light(shape_light), top_light(shape_light), top_weight);
}

// Soil and age colour a whole stand alike, which tells only from afar.
fn stand_tone(at: vec3f) -> vec3f {
    const STANDS_M = 2048.0;
    const TONES = mat2x3(vec3(0.66, 0.78, 0.92), vec3(1.3, 1.18, 0.95));
    const PALE_STANDS = vec2(0.36, 0.64);
    const TELLING_M = vec2(100.0, 260.0);

    let stands = noise_at((at.xz + frame.camera_wrapped) / STANDS_M).g;
    let tells = ramp_over(TELLING_M, length(at)) * f32(frame.specimen_m == 0.0);
    return mix(vec3(1.0), mix(TONES[0], TONES[1], ramp_over(PALE_STANDS, stands)), tells);
}

// The card stands through the crown's middle. `elevation` counts baked views, and `force` is the wind's.
fn placed_card(plant: Drawn, toward: vec3f, elevation: f32, force: f32) -> Card {
    // In a shadow map the card is pushed back, so that it does not shade its own plant.
    const SHADOW_PUSH_HALF_WIDTHS = 0.7;
    // For a plant of 1 m.
    const SWAY_M = 0.1;
    const LEAN_FROM_ABOVE = 0.6;

    let shape = shape_index(plant.shape_light);
    let height = shapes[shape].height * plant.scale;
    let lower = shapes[shape].extents[u32(elevation)];
    let extent = mix(lower, shapes[shape].extents[u32(ceil(elevation))], fract(elevation)) * plant.scale;
    let half_width = extent.x;
    let right = right_of(toward);
    let up = cross(toward, right);
    let swayed_m = force * SWAY_M * sqrt(max(height, 0.0)) * min(height, 1.0);
    let lean = lean_of(plant) * height * PI / 2.0 + frame.downwind * swayed_m;
    let leaning = mix(vec2(1.0, 0.0), vec2(LEAN_FROM_ABOVE), saturate(toward.y));

    let is_seen = view.index == MAIN_VIEW;
    let pushed_m = select(half_width * SHADOW_PUSH_HALF_WIDTHS, 0.0, is_seen);
    let foot = plant.at + toward * (toward.y * height * 0.5 - pushed_m);
    let top = foot + up * extent.z + vec3(lean.x, 0.0, lean.y) * leaning.x;
    let bottom = foot + up * extent.y + vec3(lean.x, 0.0, lean.y) * leaning.y;
    let slide = select(1.0, slide_toward_eye((top + bottom) / 2.0, toward, half_width, height), is_seen);
    let width = length(unpack4x8snorm(plant.turn_genes).xy) * MAX_CROWN_WIDTH;

    var card: Card;
    card.top = top * slide;
    card.half_width = pack2x16float(right.xz * half_width * width * slide);
    card.down = (bottom - top) * slide;
    return card;
}

fn mip_of(card: Card, impostor: u32) -> f32 {
    // Below 1, for a sharper mip.
    const SHARPENING = 0.8;

    let half_width = unpack2x16float(card.half_width);
    let w = (view.clip_from_world * vec4(card.top + card.down / 2.0, 1.0)).w;
    let across = (view.clip_from_world * vec4(half_width.x, 0.0, half_width.y, 0.0)).xy * culling.size;
    let down = (view.clip_from_world * vec4(card.down, 0.0)).xy * culling.size / 2.0;
    let pixels = min(length(across), length(down)) / max(w, LEAST_W);
    let texels = culling.impostor_px / select(1.0, 2.0, impostor >= FIRST_SMALL_IMPOSTOR);
    return log2(max(texels * SHARPENING / (pixels + TINY), 1.0));
}

// `Card.colours`.
fn card_colours(plant: Drawn, force: f32) -> vec4u {
    const MIDDLE_LEAF_ROLL = 0.5;
    // A gust turns up the pale sides of the leaves.
    const PALING_BY_FORCE = 0.3;
    const USUAL_FORCE = 0.4;

    let shape = shape_index(plant.shape_light);
    let plant_roll = unpack4x8unorm(plant.look).y;
    let leaf_gene_or_reading = unpack4x8snorm(plant.turn_genes).z;
    let fresh = by_altitude(shapes[shape].fresh_by_altitude, plant.at);
    let turned = by_altitude(shapes[shape].autumn_by_altitude, plant.at);
    let tint = leaf_tint_in(vec2(fresh, turned), shape, plant_roll, MIDDLE_LEAF_ROLL);
    let paling = 1.0 + PALING_BY_FORCE * (min(force, 1.0) - USUAL_FORCE * frame.wind);
    let tone = plant_tone(plant_roll, leaf_gene_or_reading) * paling * stand_tone(plant.at);
    let own = vec4(tone, max(shapes[shape].translucency, MIN_LEAF_TRANSLUCENCY));
    let through_lens = vec4(lens_colour(leaf_gene_or_reading), LENS_TRANSLUCENCY);
    let has_lens = frame.lens > 0.0;
    return vec4(halves_of(select(tint, LENS_BLEACH, has_lens)), halves_of(select(own, through_lens, has_lens)));
}

// `Card.facing`. For its exposure, the crown is taken for a dome that bulges out of the card.
fn card_facing(plant: Drawn, toward: vec3f) -> vec4u {
    const DOME_UPWARD = 0.6;
    const DOME_BULGE = 0.5;
    const DOME_WEIGHT = 0.3;
    const TALLEST_WITH_FLOWER_GENE_M = 2.5;

    let right = right_of(toward);
    let sun = frame.light * mat3x3(right, cross(toward, right) * DOME_UPWARD, toward * DOME_BULGE) * DOME_WEIGHT;
    let shape = shape_index(plant.shape_light);
    let is_low_and_in_bloom = shapes[shape].height < TALLEST_WITH_FLOWER_GENE_M && shapes[shape].season.y > 0.0;
    let flower_gene = unpack4x8snorm(plant.turn_genes).w;
    let gene = select(flower_gene * f32(is_low_and_in_bloom), BURNT_GENE, left_by_fire(flower_gene) < 1.0);
    return vec4(
        halves_of(vec4(right.xz, toward.y, length(toward.xz))),
        halves_of(vec4(2.0 * sun.x, -2.0 * sun.y, sun.z + sun.y - sun.x, gene)),
    );
}

fn card_of(plant: Drawn) -> Card {
    let shape = shape_index(plant.shape_light);
    let middle = plant.at + vec3(0.0, shapes[shape].height * plant.scale * 0.5, 0.0);
    let toward = select(view.toward, unit(-middle), view.index == MAIN_VIEW);
    let turns = unpack4x8unorm(plant.look).x * (255.0 / PLANT_TURN_STEPS);
    // From right overhead, rounding can leave the height of a unit vector above 1.
    let elevation = clamp(asin(saturate(toward.y)) / ELEVATION_STEP, 0.0, f32(ELEVATIONS - 1u));
    let azimuth = fract(bearing(toward) - turns) * culling.impostor_azimuths;
    let force = gust(plant.at.xz) * shapes[shape].sway;
    let leaves = by_altitude(shapes[shape].leaves_by_altitude, plant.at);
    let fallen = saturate(1.0 - (leaves + TINY) / (shapes[shape].baked_leaves + TINY));

    let impostor = shapes[shape].impostor;
    var card = placed_card(plant, toward, elevation, force);
    let top_sky = stand_sky(card_light(plant.shape_light, 0.0, toward), card.top);
    let foot_sky = stand_sky(card_light(plant.shape_light, 1.0, toward), card.top + card.down);
    card.lookup = vec4(
        halves_of(vec4(soft_round(elevation), soft_round(azimuth), f32(impostor), mip_of(card, impostor))),
        halves_of(vec4(plant.fade, fallen, top_sky, foot_sky)),
    );
    card.colours = card_colours(plant, force);
    card.facing = card_facing(plant, toward);
    return card;
}

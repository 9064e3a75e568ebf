// Where a plant is in this frame, how large, and whether it is there at all.
// Imports and shared constants: `src/render/plants/shaders.rs`.

fn position_of(plant: Plant) -> vec3f {
    let ground = vec2f(vec2(plant.x, plant.z) - frame.camera_steps) / PLANT_STEPS_PER_M;
    return vec3(ground.x, plant.y - frame.camera.y, ground.y);
}

// How far through its year the plant is. Years wrap, so the difference is taken the shorter way round.
fn year_progress(plant: Plant) -> f32 {
    let year = f32((plant.time >> 16u) & 0xffu);
    return saturate((frame.year - year + 1.5 * PLANT_YEAR_WRAP) % PLANT_YEAR_WRAP - 0.5 * PLANT_YEAR_WRAP);
}

fn scale_of(plant: Plant) -> f32 {
    return mix(f32(plant.scales & 0xffffu), f32(plant.scales >> 16u), year_progress(plant)) / PLANT_FULL_SCALE;
}

// 1 while the plant is there, 0 while it is not, and a `Drawn.fade` in between.
// As one look goes, the next comes in on the pixels that it leaves.
fn presence_of(plant: Plant) -> f32 {
    // Both are for the start and the end of the part of the year in which it is there.
    let shown = unpack4x8unorm(plant.time).xy;
    let passed = saturate((year_progress(plant) - shown) / frame.change_years + 0.5);
    let going = select(1.0, 1.0 - passed.y, shown.y < 1.0);
    let coming = select(-passed.x, 1.0, passed.x == 1.0);
    return select(going, coming, shown.x > 0.0);
}

// For its reach, the ends of its levels, and the snow that buries it.
fn rolls_of(plant: Plant) -> vec4f {
    return unpack4x8unorm(hash(plant.look ^ u32(plant.x)));
}

fn is_under_snow(middle: vec3f, height: f32, roll: f32) -> bool {
    const TALLEST_BURIED_M = 1.3;
    // The snow cover that buries the first plant, and how much more buries the last.
    const LEAST_COVER = 0.3;
    const COVER_SPREAD = 0.65;
    return height < TALLEST_BURIED_M && lying_snow(middle) > LEAST_COVER + COVER_SPREAD * roll;
}

// `Drawn.turn_genes`.
fn packed_turn_genes(plant: Plant) -> u32 {
    let turn = f32(plant.look & 0xffu) * (TAU / PLANT_TURN_STEPS);
    let genes = unpack4x8snorm(plant.genes);
    let width = 1.0 + CROWN_WIDTH_GENE_SHARE * genes.x;
    let leaf_gene_or_reading = mix(genes.y, genes.w, frame.lens);
    let flower_gene = genes.z;
    return pack4x8snorm(vec4(vec2(cos(turn), sin(turn)) * width / MAX_CROWN_WIDTH, leaf_gene_or_reading, flower_gene));
}

fn drawn_of(plant: Plant, fade: f32) -> Drawn {
    let stature = shapes[shape_index(plant.shape_light)].season.w;
    let scale = scale_of(plant) * stature;
    let stands = STANDS_BIT * u32(((plant.time >> 24u) & PLANT_STANDS) != 0u);
    return Drawn(position_of(plant), scale, plant.shape_light | stands, plant.look, packed_turn_genes(plant), fade);
}

// Puts a vertex in the world. The wind is a sum of sines at three scales: trunk, limb and leaf.
// Rates are radians a second, and `pace` slows those of a tall plant.
//
// Source: our own.
// Cost: six sines per vertex.
// Gaps: it moves vertices but not normals, and stretches what it bends.
// Imports and shared constants: `src/render/plants/shaders.rs`.

@group(1) @binding(1) var<storage> drawn: array<Drawn>;

// How far downwind the trunk has bent, at a share of its height.
fn trunk_lean(height: f32, height_share: f32, force: f32, pace: f32, plant_phase: f32) -> f32 {
    const STEADY = 0.7;
    const SWING = 0.5;
    const RATE = 4.5;
    // For a plant of 1 m.
    const LEAN_M = 0.11;

    let swing = STEADY + SWING * sin(frame.seconds * RATE * pace + plant_phase);
    return height_share * height_share * force * swing * LEAN_M * sqrt(height) * min(height, 1.0);
}

// How far a point of a limb has risen.
fn limb_nod(height: f32, weight: f32, limb_phase: f32, force: f32, pace: f32, plant_phase: f32) -> f32 {
    const SLOWEST_RATE = 7.0;
    const RATE_SPREAD = 4.0;
    const PHASE_SPREAD = 40.0;
    const NOD_PER_HEIGHT = 0.035;

    let rate = SLOWEST_RATE + RATE_SPREAD * limb_phase;
    let wave = sin(frame.seconds * rate * pace + limb_phase * PHASE_SPREAD + plant_phase);
    return wave * weight * weight * force * height * NOD_PER_HEIGHT;
}

// How far a point of a leaf has moved.
fn leaf_flutter(height: f32, weight: f32, limb_phase: f32, force: f32, roll: f32) -> f32 {
    const SLOWEST_RATE = 3.5;
    const RATE_SPREAD = 3.0;
    const LEAF_PHASE_SPREAD = 90.0;
    const LIMB_PHASE_SPREAD = 30.0;
    const FLUTTER_PER_HEIGHT = 0.035;
    const MAX_FLUTTER_M = 0.07;

    let rate = SLOWEST_RATE + RATE_SPREAD * roll;
    let wave = sin(frame.seconds * rate + roll * LEAF_PHASE_SPREAD + limb_phase * LIMB_PHASE_SPREAD);
    return wave * weight * force * min(MAX_FLUTTER_M, height * FLUTTER_PER_HEIGHT);
}

// Turns a point about the plant's foot, toward a way whose length is in right angles.
fn leant(at: vec3f, lean: vec2f) -> vec3f {
    let angle = length(lean) * PI / 2.0;
    let way = lean * inverseSqrt(dot(lean, lean) + TINY);
    let along = dot(at.xz, way);
    let moved = way * (along * (cos(angle) - 1.0) + at.y * sin(angle));
    return vec3(at.x + moved.x, at.y * cos(angle) - along * sin(angle), at.z + moved.y);
}

// A herb or a sapling bends away from the player. One that would be in their face stays bent while they stand there.
fn parted(plant: Drawn, at: vec3f, height: f32) -> vec3f {
    const LIMBER_HEIGHT_M = vec2(6.0, 3.0);
    const SHOULDER_M = 1.5;
    // Its top, over the eye.
    const IN_THE_FACE_M = vec2(-0.5, 0.0);
    const BEND = 0.75;
    const DROP = 0.3;

    let is_limber = shapes[shape_index(plant.shape_light)].sway > 0.0;
    if !is_limber || dot(plant.at.xz, plant.at.xz) > 9.0 {
        return at;
    }
    let held = ramp_over(IN_THE_FACE_M, height + min(plant.at.y, 0.0)) * f32(frame.specimen_m == 0.0);
    let pliancy = ramp_over(LIMBER_HEIGHT_M, height) * saturate(at.y / min(height, SHOULDER_M));
    let push = parting_at(plant.at, held) * pliancy;
    return at + vec3(push.x * BEND, -length(push) * DROP, push.y * BEND) * min(at.y, SHOULDER_M);
}

// Where a vertex is, after the wind: the trunk leans slowly, each limb nods, and each leaf flutters.
fn world_position(plant: Drawn, vertex: Vertex, flutters: bool) -> vec3f {
    // Keeps the smallest plants from shaking too fast.
    const PACE_OFFSET_M = 0.3;
    const NOD_DOWNWIND_SHARE = 0.6;
    const FLUTTER_UPWARD = 0.8;
    const FLUTTER_REROLL = 7.0;

    let shape = shape_index(plant.shape_light);
    let height = shapes[shape].height * plant.scale;
    var at = turned(plant, vertex.position) * plant.scale;
    let lean_way = lean_of(plant);
    let ground_slope = unpack4x8snorm(plant.look).zw - lean_way;
    at.y += dot(at.xz, ground_slope);

    let force = gust(plant.at.xz) * shapes[shape].sway;
    let plant_phase = unpack4x8unorm(plant.look).x * TAU;
    // As with a pendulum, the period grows with the root of the length.
    let pace = inverseSqrt(height + PACE_OFFSET_M);
    let tissue = vec4f(vertex.tissue) / 255.0;
    let limb_weight = tissue.x;
    let limb_phase = tissue.y;
    let flutter_weight = tissue.z;
    let lean = trunk_lean(height, at.y / height, force, pace, plant_phase);
    let nod = limb_nod(height, limb_weight, limb_phase, force, pace, plant_phase);
    at += downwind() * (lean + nod * NOD_DOWNWIND_SHARE) + vec3(0.0, nod, 0.0);
    if flutters {
        // All of a leaf moves one way, so that it keeps its shape.
        let roll = roll_of(vertex);
        let way = vec3(roll - 0.5, FLUTTER_UPWARD, fract(roll * FLUTTER_REROLL) - 0.5);
        at += way * leaf_flutter(height, flutter_weight, limb_phase, force, roll);
    }
    return plant.at + parted(plant, leant(at, lean_way), height);
}

// Where each creature is and how it is held, as functions of the time.
// Imports and shared constants: `src/render/motes/mod.rs`.

struct Mote {
    // Where it lives, and how many metres it strays.
    @location(0) home_range: vec4f,
    @location(1) colour: vec4f,
    // What it is, and its seed. The birds of a flock share the seed's high 16 bits.
    @location(2) creature_roll: vec2u,
}

// A flock wheels about its home, and each bird has its own place in it.
// Here and below, a `_RATE` is in radians a second, and `_PHASES` is the radians over which rolls spread a phase.
fn bird_offset(flock: vec4f, rolls: vec4f, range: f32, seconds: f32) -> vec3f {
    const SPEED_M_PER_S = 11.0;
    const TRAIL_M = 30.0;
    // No byte equals this, so every flock turns one way or the other.
    const HANDEDNESS_SPLIT = 0.499;
    // Shares of the range.
    const RISE = 0.1;
    const VEER = 0.3;
    const RISE_PHASES = 6.0;
    const FLOCK_SIZE_M = vec3(22.0, 9.0, 22.0);
    const JOSTLE_M = 1.5;
    const JOSTLE_RATE = 0.6;
    const JOSTLE_PHASES = 20.0;

    let flown_m = seconds * SPEED_M_PER_S - rolls.x * TRAIL_M;
    let angle = flown_m / range * sign(flock.x - HANDEDNESS_SPLIT) + flock.y * TAU;
    let rise = RISE * sin(angle * 2.0 + flock.z * RISE_PHASES);
    let circuit = vec3(cos(angle), rise, sin(angle) + VEER * sin(angle * 0.5)) * range;
    let jostle = sin(seconds * JOSTLE_RATE + rolls.xyz * JOSTLE_PHASES) * JOSTLE_M;
    return circuit + (rolls.yzw - 0.5) * FLOCK_SIZE_M + jostle;
}

// A leaf falls from `range` above its home, over and over.
fn leaf_offset(rolls: vec4f, range: f32, seconds: f32) -> vec3f {
    const FALL_M_PER_S = 1.1;
    const SWING_M = 0.35;
    const SWING_RATE = 2.2;
    const SWING_PHASES = 30.0;
    // Shares of the range.
    const WIND_DRIFT = 0.3;
    const SCATTER = 0.5;

    let fallen = fract(seconds * FALL_M_PER_S / range + rolls.x);
    let swing = sin(seconds * SWING_RATE + rolls.yz * SWING_PHASES) * SWING_M;
    let blown = frame.downwind * frame.wind * fallen * range * WIND_DRIFT;
    let aside = swing + blown + (rolls.yz - 0.5) * range * SCATTER;
    return vec3(aside.x, (1.0 - fallen) * range, aside.y);
}

// A firefly wanders by a slow and a quick sine on each axis.
fn firefly_offset(rolls: vec4f, range: f32, seconds: f32) -> vec3f {
    const FIREFLY_PACE = 0.25;
    const SLOW_RATE = 0.6;
    const QUICK_RATE = 2.0;
    const QUICK_RATE_SPREAD = 2.0;
    const QUICK_WEIGHT = 0.4;
    const PHASES = 40.0;
    const SHARE_OF_RANGE = vec3(0.7, 0.16, 0.7);

    let time = seconds * FIREFLY_PACE;
    let slow = sin(time * (SLOW_RATE + rolls.xyz) + rolls.yzw * PHASES);
    let quick = sin(time * (QUICK_RATE + QUICK_RATE_SPREAD * rolls.zwx) + rolls.xzy * PHASES);
    return (slow + QUICK_WEIGHT * quick) * range * SHARE_OF_RANGE;
}

// Where a creature is at a moment, from its home.
fn offset_from_home(mote: Mote, seconds: f32) -> vec3f {
    let creature = mote.creature_roll.x;
    let seed = mote.creature_roll.y;
    let rolls = unpack4x8unorm(hash(seed));
    let range = mote.home_range.w;
    switch creature {
        case BIRD: {
            return bird_offset(unpack4x8unorm(hash(seed >> 16u)), rolls, range, seconds);
        }
        case LEAF: {
            return leaf_offset(rolls, range, seconds);
        }
        default: {
            return firefly_offset(rolls, range, seconds);
        }
    }
}

// How a pair of quads is held.
struct Pose {
    forward: vec3f,
    // The length of a wing, and half of its width.
    size_m: vec2f,
    // How far the wings are raised, in radians.
    dihedral: f32,
}

fn pose_of(mote: Mote, rolls: vec4f) -> Pose {
    const LOOK_AHEAD_S = 0.1;
    // A body pitches less than its path does.
    const LEVELLING = vec3(1.0, 0.4, 1.0);
    const BEAT_PHASES = 9.0;
    const BIRD_SIZE_M = vec2(0.75, 0.42);
    const BIRD_DIHEDRAL = 0.2;
    const BIRD_STROKE = 0.6;
    const BIRD_BEAT_RATE = 11.0;
    // A bird flaps and glides by turns, as a slow sine rises and falls.
    const GLIDE_RATE = 0.7;
    const FLAPPING_SINE = vec2(-0.4, 0.2);
    const LEAF_SIZE_M = vec2(0.036, 0.06);
    const LEAF_FOLD = 0.4;
    const TUMBLE_RATE = 2.0;
    const TUMBLE_RATE_SPREAD = 3.0;
    const TUMBLE_PHASES = 20.0;

    let creature = mote.creature_roll.x;
    let travel = offset_from_home(mote, frame.seconds + LOOK_AHEAD_S) - offset_from_home(mote, frame.seconds);
    let beat_phase = rolls.y * BEAT_PHASES;
    var forward = normalize(travel * LEVELLING + 1e-5);
    var size_m = LEAF_SIZE_M;
    var dihedral = LEAF_FOLD;
    if creature == BIRD {
        let flapping = ramp_over(FLAPPING_SINE, sin(frame.seconds * GLIDE_RATE + rolls.z * BEAT_PHASES));
        size_m = BIRD_SIZE_M;
        dihedral = BIRD_DIHEDRAL + BIRD_STROKE * sin(frame.seconds * BIRD_BEAT_RATE + beat_phase) * flapping;
    } else if creature == LEAF {
        let tumble = sin(frame.seconds * (TUMBLE_RATE + TUMBLE_RATE_SPREAD * rolls.xyz) + rolls.yzw * TUMBLE_PHASES);
        forward = normalize(tumble + 1e-3);
    }
    return Pose(forward, size_m, dihedral);
}

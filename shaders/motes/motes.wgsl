// Small things in the air, as stateless particles drawn over the finished picture: birds, insects, falling leaves,
// vapour, rain and snow. Each one's place is a function of the time, and its outline is an implicit shape.
//
// Source: our own.
// Cost: 12 vertices a creature and 6 a drop, and one depth read per pixel that they cover.
// Gaps: they take no shadows and cast none, collide with nothing, and are not sorted. Rain and snow fall through
// roofs and crowns.
// Imports and shared constants: `src/render/motes/mod.rs`.

// Rain or snow, in the place of a creature.
const DROP = 0xffu;
// Rain and snow fall in a box this wide, which repeats through the world.
const SHOWER_M = 16.0;
// Close to sRGB's curve.
const MOTE_GAMMA = 2.2;

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var<storage> daylight: Daylight;

struct Particle {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) clip: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) creature: u32,
    // For vapour: where its wisps are in the noise, and its radius.
    @location(4) @interpolate(flat) puff: vec3f,
}

fn quad_corner(index: u32) -> vec2f {
    let corner = array(0u, 1u, 2u, 1u, 3u, 2u)[index % QUAD_VERTICES];
    return vec2(f32(corner & 1u), f32(corner >> 1u));
}

// A vertex for the finished picture: without the view's jitter, and with its colour tone-mapped and encoded.
fn particle(at: vec3f, uv: vec2f, light: vec3f, alpha: f32, creature: u32) -> Particle {
    let jittered = view.clip_from_world * vec4(at, 1.0);
    let clip = jittered - vec4(frame.jitter * jittered.w, 0.0, 0.0);
    let through_fog = exp(-length(at) * fog_density());
    let encoded = pow(displayed(light * daylight.exposure), vec3(1.0 / MOTE_GAMMA));
    return Particle(clip, uv, clip, vec4(encoded, alpha * through_fog), creature, vec3(0.0));
}

// The width of a pixel, about, at a place.
fn pixel_m(at: vec3f) -> f32 {
    return length(at) * VIEW_HEIGHT_PER_M / frame.size.y;
}

// From 0 to 1.
fn firefly_blink(rolls: vec4f) -> f32 {
    const RATE = 0.9;
    const PHASES = 40.0;
    const GLOWING_SINE = vec2(-0.3, 0.7);
    return ramp_over(GLOWING_SINE, sin(frame.seconds * (RATE + rolls.x) + rolls.y * PHASES));
}

// A puff swells and thins as it rises, and leans with the wind.
fn vapour_vertex(mote: Mote, rolls: vec4f, uv: vec2f) -> Particle {
    const RISE_M_PER_S = 1.7;
    // Shares of its range.
    const RADIUS = vec2(0.05, 0.22);
    const WANDER = 0.12;
    const LEAN = 0.7;
    const LEAST_RADIUS_M = 1.6;
    const SUNLIGHT = 0.55;

    let range = mote.home_range.w;
    let age = fract(frame.seconds * RISE_M_PER_S / range * (0.7 + 0.6 * rolls.w) + rolls.x);
    let aside = ((rolls.yz - 0.5) * 2.0 * WANDER + frame.downwind * frame.wind * LEAN * age) * age;
    let middle = mote.home_range.xyz + vec3(aside.x, age, aside.y) * range;
    let radius = LEAST_RADIUS_M + range * mix(RADIUS.x, RADIUS.y, age);
    let right = unit(vec3(middle.z, 0.0, -middle.x));
    let at = middle + (right * uv.x + unit(cross(middle, right)) * uv.y) * radius;
    let light = daylight.ambient + daylight.direct * (1.0 - frame.cloud) * SUNLIGHT;
    let alpha = mote.colour.a * ramp(0.0, 0.1, age) * ramp(1.0, 0.2, age) * ramp(radius, radius * 3.0, length(middle));
    var out = particle(at, uv, light, alpha, VAPOUR);
    out.puff = vec3(rolls.yz + age * 0.03, radius);
    return out;
}

// Two quads: a pair of wings, or the two halves of a leaf or a glow. U runs out from the body, and V along it.
@vertex
fn creature_vertex(mote: Mote, @builtin(vertex_index) index: u32) -> Particle {
    const GLOW_RADIUS_M = 0.045;
    const LEAST_GLOW_PIXELS = 3.5;
    const GLOW_EXPOSED = 2.0;
    const LEAST_WING_PIXELS = 2.0;
    // The share of the direct light that each catches.
    const WING_SUNLIGHT = 0.6;
    const LEAF_SUNLIGHT = 0.3;

    let creature = mote.creature_roll.x;
    let rolls = unpack4x8unorm(hash(mote.creature_roll.y + 1u));
    let middle = mote.home_range.xyz + offset_from_home(mote, frame.seconds);
    let uv = quad_corner(index) * vec2(1.0, 2.0) - vec2(0.0, 1.0);
    let side = select(-1.0, 1.0, index < QUAD_VERTICES);
    let colour = pow(mote.colour.rgb + 1e-4, vec3(MOTE_GAMMA));
    if creature == FIREFLY {
        let right = unit(vec3(middle.z, 0.0, -middle.x));
        let radius = max(GLOW_RADIUS_M, pixel_m(middle) * LEAST_GLOW_PIXELS);
        let at = middle + (right * uv.x * side + vec3(0.0, uv.y, 0.0)) * radius;
        let glow = colour * GLOW_EXPOSED / daylight.exposure;
        return particle(at, uv, glow, mote.colour.a * firefly_blink(rolls), creature);
    }
    if creature == VAPOUR {
        return vapour_vertex(mote, rolls, vec2(uv.x * side, uv.y));
    }
    let pose = pose_of(mote, rolls);
    // Nothing is drawn smaller than a pixel or two; it fades instead.
    let enlarged = max(pixel_m(middle) * LEAST_WING_PIXELS / pose.size_m.x, 1.0);
    let right = normalize(cross(pose.forward, vec3(1e-3, 1.0, 0.0)));
    let wing = right * side * cos(pose.dihedral) + cross(right, pose.forward) * sin(pose.dihedral);
    let at = middle + (wing * uv.x * pose.size_m.x + pose.forward * uv.y * pose.size_m.y) * enlarged;
    let caught = select(WING_SUNLIGHT, LEAF_SUNLIGHT, creature == LEAF);
    let light = daylight.ambient + daylight.direct * (1.0 - frame.cloud) * caught;
    return particle(at, uv, colour * light, mote.colour.a / enlarged, creature);
}

// Where a drop or a flake is, in the box around the camera.
fn drop_position(rolls: vec4f, is_snow: bool) -> vec3f {
    const SHARE_OF_CLOUD_DRIFT = 0.0625;
    const RAIN_M_PER_S = 8.0;
    const SNOW_M_PER_S = 1.0;
    const SLOWEST_SHARE = 0.8;
    const SPEED_SPREAD = 0.4;
    const FLUTTER_M = 0.2;
    const FLUTTER_RATE = 1.3;
    const FLUTTER_PHASES = 90.0;

    let blown = frame.downwind * frame.drift_m * SHARE_OF_CLOUD_DRIFT;
    let fall = -frame.seconds * select(RAIN_M_PER_S, SNOW_M_PER_S, is_snow) * (SLOWEST_SHARE + SPEED_SPREAD * rolls.w);
    let moved = vec3(blown.x, fall, blown.y);
    let camera = vec3(frame.camera_wrapped.x, frame.camera.y, frame.camera_wrapped.y);
    let flutter = sin(frame.seconds * FLUTTER_RATE + rolls.xyz * FLUTTER_PHASES) * FLUTTER_M * f32(is_snow);
    return (fract(rolls.xyz + (moved - camera) / SHOWER_M) - 0.5) * SHOWER_M + flutter;
}

// One quad that faces the eye: a streak of rain, or a round flake.
@vertex
fn drop_vertex(@builtin(vertex_index) index: u32) -> Particle {
    const SECOND_SALT = 99991u;
    const WIND_SLANT = 0.12;
    const RAIN_RADIUS_M = 0.002;
    const STREAK_HALF_LENGTH_M = 0.2;
    const FLAKE_RADIUS_M = 0.008;
    const FLAKE_RADIUS_SPREAD_M = 0.008;
    const LEAST_RADIUS_PIXELS = 1.3;
    const RAIN_OPACITY = 0.75;
    const SNOW_OPACITY = 1.6;
    const RAIN_BRIGHTNESS = 0.9;
    const SNOW_BRIGHTNESS = 1.5;
    // Drops fade before the walls of their box, and close to the eye.
    const FAR_FADE_M = SHOWER_M * vec2(0.5, 0.35);
    const NEAR_FADE_M = vec2(0.3, 1.0);
    // Above this the camera is in the clouds.
    const CEILING_M = 3000.0;

    let number = index / QUAD_VERTICES;
    let rolls = vec4(unpack2x16unorm(hash(number)), unpack2x16unorm(hash(number + SECOND_SALT)));
    let is_snow = frame.snow > frame.rain;
    let middle = drop_position(rolls, is_snow);
    let along = normalize(vec3(0.0, 1.0, 0.0) - downwind() * frame.wind * WIND_SLANT);
    let across = unit(cross(along, middle));
    let radius = select(RAIN_RADIUS_M, FLAKE_RADIUS_M + FLAKE_RADIUS_SPREAD_M * rolls.w, is_snow);
    let drawn_radius = max(radius, pixel_m(middle) * LEAST_RADIUS_PIXELS);
    let lengthwise = select(along * STREAK_HALF_LENGTH_M, unit(cross(middle, across)) * drawn_radius, is_snow);
    let uv = quad_corner(index) * 2.0 - 1.0;
    let at = middle + across * uv.x * drawn_radius + lengthwise * uv.y;
    let opacity = select(RAIN_OPACITY, SNOW_OPACITY, is_snow) * sqrt(radius / drawn_radius);
    let alpha = opacity * ramp_over(FAR_FADE_M, length(middle)) * ramp_over(NEAR_FADE_M, length(middle));
    let light = daylight.ambient * select(RAIN_BRIGHTNESS, SNOW_BRIGHTNESS, is_snow);
    return particle(at, uv, light, alpha * f32(frame.camera.y < CEILING_M), DROP);
}

// Each outline is where its function reaches 1. A bird's wing tapers, and curves forward and then back.
fn bird_outline(uv: vec2f) -> f32 {
    const WING_CHORD = 0.42;
    const BODY_LENGTH = 0.6;
    const BODY_WIDTH = vec2(0.16, 0.0);
    const CURVE = 0.9;
    const FORWARD_SWEEP = 0.8;
    const BACKWARD_SWEEP = 1.4;

    let chord = WING_CHORD * sqrt(saturate(1.0 - uv.x)) + BODY_LENGTH * ramp_over(BODY_WIDTH, uv.x);
    let midline = CURVE * uv.x * (FORWARD_SWEEP - uv.x * BACKWARD_SWEEP);
    return abs(uv.y - midline) / (chord + 1e-3);
}

@fragment
fn fragment(in: Particle) -> @location(0) vec4f {
    const COVERAGE_ON_OUTLINE = 0.3;
    // A glow falls off as a square, plus this much of a straight line.
    const GLOW_SKIRT = 0.4;
    const WISP_SCALE = 0.1;
    const WISPINESS = 1.8;

    var outline = length(in.uv);
    if in.creature == BIRD {
        outline = bird_outline(in.uv);
    } else if in.creature == LEAF {
        outline = in.uv.x + in.uv.y * in.uv.y;
    }
    let crisp = saturate((1.0 - outline) / clamp(fwidth(outline), 1e-3, 1.0) + COVERAGE_ON_OUTLINE);
    let inside = saturate(1.0 - outline);
    var coverage = select(crisp, inside * (GLOW_SKIRT + inside), in.creature == FIREFLY || in.creature == DROP);
    // The depth buffer may be smaller than the target, so the depth test is made here.
    let scene_depth = textureLoad(depths, vec2i(uv_from_ndc(in.clip.xy / in.clip.w) * frame.size), 0);
    if in.creature == VAPOUR {
        // It thins toward what is behind it, and so has no edge where it meets the ground.
        let before_m = in.clip.w * (in.clip.z / in.clip.w / max(scene_depth, TINY) - 1.0);
        let wisps = noise_at(in.puff.xy + in.uv * WISP_SCALE).r;
        let thickness = inside + (wisps - 0.5) * WISPINESS * saturate(inside * 4.0);
        coverage = ramp(0.0, 1.0, thickness) * ramp(0.0, in.puff.z, before_m);
    }
    let alpha = saturate(in.colour.a * coverage) * f32(in.clip.z / in.clip.w > scene_depth);
    return vec4(in.colour.rgb * alpha, alpha);
}

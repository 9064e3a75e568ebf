// Small things in the air, drawn over the finished picture.

const BIRD = 0u;
const BUTTERFLY = 1u;
const FIREFLY = 2u;
const LEAF = 3u;
const DROP = 4u;
// Rain and snow fall in a box this wide, which repeats through the world.
const SHOWER_M = 16.0;

@group(0) @binding(20) var depths: texture_depth_2d;
@group(0) @binding(21) var<storage> daylight: Daylight;

struct Mote {
    @location(0) home_range: vec4f,
    @location(1) colour: vec4f,
    @location(2) creature_roll: vec2u,
}

struct Speck {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) clip: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) creature: u32,
}

fn corner_of(index: u32) -> vec2f {
    let corner = array(0u, 1u, 2u, 1u, 3u, 2u)[index % 6u];
    return vec2(f32(corner & 1u), f32(corner >> 1u));
}

fn speck(at: vec3f, uv: vec2f, light: vec3f, alpha: f32, creature: u32) -> Speck {
    let steady = view.clip_from_world * vec4(at, 1.0);
    let clip = steady - vec4(frame.jitter * steady.w, 0.0, 0.0);
    let clear = exp(-length(at) * fog_density());
    return Speck(clip, uv, clip, vec4(pow(displayed(light * daylight.exposure), vec3(1.0 / 2.2)), alpha * clear), creature);
}

// The width of a pixel, about, at a place.
fn pixel_m(at: vec3f) -> f32 {
    return length(at) * 1.15 / frame.size.y;
}

// Where a creature is at a moment, from its home.
fn strayed(mote: Mote, seconds: f32) -> vec3f {
    let lots = unpack4x8unorm(hash(mote.creature_roll.y));
    let range = mote.home_range.w;
    switch mote.creature_roll.x {
        case BIRD: {
            let flock = unpack4x8unorm(hash(mote.creature_roll.y >> 16u));
            let turn = (seconds * 11.0 - lots.x * 30.0) / range * sign(flock.x - 0.499) + flock.y * TAU;
            let wheel = vec3(cos(turn), 0.1 * sin(turn * 2.0 + flock.z * 6.0), sin(turn) + 0.3 * sin(turn * 0.5)) * range;
            return wheel + (lots.yzw - 0.5) * vec3(22.0, 9.0, 22.0) + sin(seconds * 0.6 + lots.xyz * 20.0) * 1.5;
        }
        case LEAF: {
            let fallen = fract(seconds * 1.1 / range + lots.x);
            let swing = sin(seconds * 2.2 + lots.yz * 30.0) * 0.35 + DOWNWIND * frame.wind * fallen * range * 0.3 + (lots.yz - 0.5) * range * 0.5;
            return vec3(swing.x, (1.0 - fallen) * range, swing.y);
        }
        default: {
            let pace = seconds * select(0.25, 0.8, mote.creature_roll.x == BUTTERFLY);
            let wander = sin(pace * (0.6 + lots.xyz) + lots.yzw * 40.0) + 0.4 * sin(pace * (2.0 + 2.0 * lots.zwx) + lots.xzy * 40.0);
            return wander * range * vec3(0.7, 0.16, 0.7);
        }
    }
}

// Two quads: a pair of wings, or the two halves of a leaf or a glow.
@vertex
fn creature_vertex(mote: Mote, @builtin(vertex_index) index: u32) -> Speck {
    let creature = mote.creature_roll.x;
    let lots = unpack4x8unorm(hash(mote.creature_roll.y + 1u));
    let middle = mote.home_range.xyz + strayed(mote, frame.seconds);
    let uv = corner_of(index) * vec2(1.0, 2.0) - vec2(0.0, 1.0);
    let side = select(-1.0, 1.0, index < 6u);
    let colour = pow(mote.colour.rgb + 1e-4, vec3(2.2));
    if creature == FIREFLY {
        let right = unit(vec3(middle.z, 0.0, -middle.x));
        let size = max(0.045, pixel_m(middle) * 3.5);
        let glow = ramp(-0.3, 0.7, sin(frame.seconds * (0.9 + lots.x) + lots.y * 40.0));
        return speck(middle + (right * uv.x * side + vec3(0.0, uv.y, 0.0)) * size, uv, colour * 2.0 / daylight.exposure, mote.colour.a * glow, creature);
    }
    var forward = normalize((strayed(mote, frame.seconds + 0.1) - strayed(mote, frame.seconds)) * vec3(1.0, 0.4, 1.0) + 1e-5);
    var size = vec2(0.045, 0.036);
    var beat = 0.65 + 0.75 * sin(frame.seconds * (24.0 + 8.0 * lots.x) + lots.y * 9.0);
    if creature == BIRD {
        size = vec2(0.75, 0.42);
        beat = 0.2 + 0.6 * sin(frame.seconds * 11.0 + lots.y * 9.0) * ramp(-0.4, 0.2, sin(frame.seconds * 0.7 + lots.z * 9.0));
    } else if creature == LEAF {
        size = vec2(0.036, 0.06);
        beat = 0.4;
        forward = normalize(sin(frame.seconds * (2.0 + 3.0 * lots.xyz) + lots.yzw * 20.0) + 1e-3);
    }
    // Nothing is drawn smaller than a pixel or two; it fades instead.
    let enlarged = max(pixel_m(middle) * 2.0 / size.x, 1.0);
    let right = normalize(cross(forward, vec3(1e-3, 1.0, 0.0)));
    let wing = right * side * cos(beat) + cross(right, forward) * sin(beat);
    let light = daylight.ambient + daylight.direct * (1.0 - frame.cloud) * select(0.6, 0.3, creature == LEAF);
    return speck(middle + (wing * uv.x * size.x + forward * uv.y * size.y) * enlarged, uv, colour * light, mote.colour.a / enlarged, creature);
}

@vertex
fn drop_vertex(@builtin(vertex_index) index: u32) -> Speck {
    let number = index / 6u;
    let lots = vec4(unpack2x16unorm(hash(number)), unpack2x16unorm(hash(number + 99991u)));
    let is_snow = frame.snow > frame.rain;
    let carried = DOWNWIND * frame.drift_m * 0.0625;
    let fallen = vec3(carried.x, -frame.seconds * select(8.0, 1.0, is_snow) * (0.8 + 0.4 * lots.w), carried.y);
    let camera = vec3(frame.camera_wrapped.x, frame.camera.y, frame.camera_wrapped.y);
    let flutter = sin(frame.seconds * 1.3 + lots.xyz * 90.0) * 0.2 * f32(is_snow);
    let middle = (fract(lots.xyz + (fallen - camera) / SHOWER_M) - 0.5) * SHOWER_M + flutter;
    let along = normalize(vec3(-DOWNWIND.x * frame.wind * 0.12, 1.0, -DOWNWIND.y * frame.wind * 0.12));
    let across = unit(cross(along, middle));
    let width = select(0.002, 0.008 + 0.008 * lots.w, is_snow);
    let shown = max(width, pixel_m(middle) * 1.3);
    let uv = corner_of(index) * 2.0 - 1.0;
    let at = middle + across * uv.x * shown + select(along * 0.2, unit(cross(middle, across)) * shown, is_snow) * uv.y;
    let alpha = select(0.75, 1.6, is_snow) * sqrt(width / shown) * ramp(SHOWER_M * 0.5, SHOWER_M * 0.35, length(middle)) * ramp(0.3, 1.0, length(middle));
    return speck(at, uv, daylight.ambient * select(0.9, 1.5, is_snow), alpha * f32(frame.camera.y < 3000.0), DROP);
}

@fragment
fn fragment(in: Speck) -> @location(0) vec4f {
    // Each outline is where `out` reaches 1.
    var out = length(in.uv);
    if in.creature == BIRD {
        let chord = 0.42 * sqrt(saturate(1.0 - in.uv.x)) + 0.6 * ramp(0.16, 0.0, in.uv.x);
        out = abs(in.uv.y - 0.9 * in.uv.x * (0.8 - in.uv.x * 1.4)) / (chord + 1e-3);
    } else if in.creature == BUTTERFLY {
        out = min(length((in.uv - vec2(0.52, 0.36)) / vec2(0.48, 0.58)), length((in.uv - vec2(0.36, -0.42)) / vec2(0.38, 0.5)));
    } else if in.creature == LEAF {
        out = in.uv.x + in.uv.y * in.uv.y;
    }
    let edge = saturate((1.0 - out) / clamp(fwidth(out), 1e-3, 1.0) + 0.3);
    let glow = saturate(1.0 - out);
    let behind = textureLoad(depths, vec2i((in.clip.xy / in.clip.w * vec2(0.5, -0.5) + 0.5) * frame.size), 0);
    let alpha = saturate(in.colour.a * select(edge, glow * (0.4 + glow), in.creature == FIREFLY || in.creature == DROP)) * f32(in.clip.z / in.clip.w > behind);
    let rim = select(1.0, 1.0 - 0.6 * ramp(0.7, 0.9, out), in.creature == BUTTERFLY);
    return vec4(in.colour.rgb * rim * alpha, alpha);
}

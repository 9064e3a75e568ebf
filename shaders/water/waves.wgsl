// Part of lighting: the slopes of waves, from scrolling normal maps and a flow map; and their caustics.
//
// Source: the flow map follows Vlachos 2010, "Water Flow in Portal 2". The rest is our own.
// Cost: 7 reads per pixel of water, and one more at sea.
// Gaps: fresh water stays flat; `shore.wgsl` moves the sea.
// Imports and shared constants: `src/render/water/mod.rs`.

// The net of light on the bed, the waves' slopes, and foam.
@group(2) @binding(0) var ripples: texture_2d<f32>;

struct Water {
    at: vec3f,
    depth: f32,
    // Metres a second.
    current: vec2f,
    // 1 for the sea.
    salt: f32,
    // The share of the sky that it sees.
    sky: f32,
    // How much warmer than the air it is.
    thaw_c: f32,
}

struct Waves {
    slope: vec2f,
    // A pattern from 0 to 1: foam shows first where it is highest.
    froth: f32,
}

// `ripples`, with signed slopes. `footprint_m` is how much of the surface one pixel covers.
fn ripple(place: vec2f, repeat_m: f32, footprint_m: f32) -> vec4f {
    let mip = log2(max(footprint_m * RIPPLE_TEXELS / repeat_m, 1.0));
    return textureSampleLevel(ripples, repeating, place / repeat_m, mip) - vec4(0.0, PACKED_ZERO, PACKED_ZERO, 0.0);
}

// A flow map: the current carries two patterns, and each starts again while the other shows.
fn flowing_ripples(place: vec2f, current: vec2f, footprint_m: f32) -> vec4f {
    const REPEAT_M = 8.0;
    const CYCLE_S = 2.5;
    const CYCLES_PER_S = 0.4;
    // Noise in the phase keeps the whole river from pulsing at once.
    const PHASE_NOISE_M = 64.0;
    const DRIFT_M_PER_S = 0.22;
    const SECOND_OFFSET_M = 3.3;

    let phase = fract(frame.seconds * CYCLES_PER_S + noise_at(place / PHASE_NOISE_M).r);
    let drifted = place - frame.downwind * frame.seconds * DRIFT_M_PER_S;
    let first = drifted - current * (phase - 0.5) * CYCLE_S;
    let second = drifted + SECOND_OFFSET_M - current * (fract(phase + 0.5) - 0.5) * CYCLE_S;
    return mix(ripple(first, REPEAT_M, footprint_m), ripple(second, REPEAT_M, footprint_m), abs(phase * 2.0 - 1.0));
}

// How much wind, current and rain ruffle the surface. Fresh water is calm between gusts.
fn water_roughness(water: Water, gust_noise: f32) -> f32 {
    const CALM = 0.1;
    const MORE_IN_GUSTS = 0.5;
    const GUST_NOISE = vec2(0.45, 0.65);
    const AT_SEA = 0.9;
    const LEAST_WIND = 0.2;
    const BY_CURRENT = 0.5;
    const BY_RAIN = 0.05;

    let by_wind = mix(CALM + MORE_IN_GUSTS * ramp_over(GUST_NOISE, gust_noise), AT_SEA, water.salt);
    return by_wind * (LEAST_WIND + frame.wind) + length(water.current) * BY_CURRENT + frame.rain * BY_RAIN;
}

// Three sizes of wave: ripples, chop and, at sea, swell. The gusts' noise warps the larger two, to hide their repeats.
fn waves(water: Water, footprint_m: f32) -> Waves {
    const GUST_REPEAT_M = vec2(2048.0, 1024.0);
    const GUST_M_PER_S = 1.5;
    const RIPPLE_SLOPE = 0.5;
    const RIPPLE_FROTH = 0.65;
    const CHOP_REPEAT_M = 32.0;
    const CHOP_WARP_M = 30.0;
    const CHOP_M_PER_S = 0.9;
    const CHOP_SLOPE = 0.35;
    const CHOP_FROTH = 0.35;
    const SWELL_REPEAT_M = 256.0;
    const SWELL_WARP_M = 150.0;
    const SWELL_M_PER_S = 3.0;
    const SWELL_DEPTH_M = vec2(0.0, 4.0);
    const SWELL_SLOPE = 0.3;
    const MORE_SWELL_IN_WIND = 0.4;

    let place = water.at.xz + frame.camera_wrapped;
    let small = flowing_ripples(place, water.current, footprint_m);
    let gusts = noise_at((place - frame.downwind * frame.seconds * GUST_M_PER_S) / GUST_REPEAT_M);
    let roughness = water_roughness(water, gusts.r);
    let chop_place = place + gusts.rg * CHOP_WARP_M - frame.downwind * frame.seconds * CHOP_M_PER_S;
    let chop = ripple(chop_place, CHOP_REPEAT_M, footprint_m);
    var slope = small.gb * roughness * RIPPLE_SLOPE + chop.gb * roughness * CHOP_SLOPE;
    if water.salt > 0.0 {
        let swell_place = place + gusts.gr * SWELL_WARP_M - frame.downwind * frame.seconds * SWELL_M_PER_S;
        let swell = ripple(swell_place, SWELL_REPEAT_M, footprint_m);
        let steepness = SWELL_SLOPE + MORE_SWELL_IN_WIND * frame.wind;
        slope += swell.gb * water.salt * ramp_over(SWELL_DEPTH_M, water.depth) * steepness;
    }
    return Waves(slope, small.a * RIPPLE_FROTH + chop.a * CHOP_FROTH);
}

// The slope of the rings that raindrops make. Each cell of three grids has one drop after another.
fn rain_rings(at: vec2f, footprint_m: f32) -> vec2f {
    const CELL_M = 0.5;
    const DROPS_PER_S = 1.1;
    const WIDEST = 0.3;
    const RIPPLES_PER_CELL = 55.0;
    const RING_WIDTH = 0.1;
    const SLOPE = 0.55;
    const LOST_FOOTPRINT_M = vec2(0.09, 0.02);

    let strength = frame.rain * ramp_over(LOST_FOOTPRINT_M, footprint_m);
    var slope = vec2(0.0);
    for (var grid = 0u; grid < 3u && strength > 0.0; grid++) {
        let in_cells = (at + frame.camera_wrapped) / CELL_M + f32(grid) * vec2(0.37, 0.71);
        let cell = bitcast<vec2u>(vec2i(floor(in_cells))) % 64u;
        let key = hash(cell.x + cell.y * 64u + grid * 4096u);
        let time = frame.seconds * DROPS_PER_S + unpack4x8unorm(key).x;
        let rolls = unpack4x8unorm(hash(key + u32(time)));
        let from_drop = fract(in_cells) - mix(vec2(WIDEST), vec2(1.0 - WIDEST), rolls.xy);
        let age = fract(time);
        let from_front = length(from_drop) - age * WIDEST;
        let ring = sin(from_front * RIPPLES_PER_CELL) * ramp(RING_WIDTH, 0.0, abs(from_front)) * (1.0 - age);
        slope += from_drop / (length(from_drop) + 1e-3) * ring;
    }
    return slope * strength * SLOPE;
}

// The light that waves gather on what lies under them, as a gain.
fn caustics(at: vec3f, depth: f32) -> f32 {
    const FOOTPRINT_PER_M = 0.003;
    const FINE_REPEAT_M = 4.0;
    const FINE_M_PER_S = 0.13;
    const COARSE_REPEAT_M = 8.0;
    const COARSE_M_PER_S = 0.17;
    const BRIGHTENING = 0.6;
    const DIMMING_BETWEEN = 0.15;
    const FOCUS_DEPTH_M = vec2(0.0, 0.5);

    let place = at.xz + frame.camera_wrapped;
    let footprint_m = length(at) * FOOTPRINT_PER_M;
    let nets = ripple(place + frame.seconds * FINE_M_PER_S, FINE_REPEAT_M, footprint_m).r
        + ripple(place.yx - frame.seconds * COARSE_M_PER_S, COARSE_REPEAT_M, footprint_m).r;
    return 1.0 + (nets * nets * BRIGHTENING - DIMMING_BETWEEN) * ramp_over(FOCUS_DEPTH_M, depth) * (1.0 - frame.cloud);
}

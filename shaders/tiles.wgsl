// One invocation turns one height of a newly arrived tile into what is drawn there.

const HEIGHTS_SIDE = 131;
const COVER_SIDE = 65;

struct Arrival {
    // Its first texel in the tile textures.
    cell: array<u32, 2>,
    corner: array<f32, 2>,
    span_m: f32,
    cover: array<array<u32, 3>, 4225>,
    heights: array<f32, 17161>,
    marks: array<u32, 17161>,
}

@group(0) @binding(20) var<storage> arrivals: array<Arrival>;
// Of the ground, or of fresh water over it.
@group(0) @binding(21) var tile_heights: texture_storage_2d<r32float, write>;
// The normal's X and Z, bare rock, and canopy cover.
@group(0) @binding(22) var tile_shapes: texture_storage_2d<rgba8unorm, write>;
// The square root of the ground's colour, and how much grass grows, both as they would be in the open.
@group(0) @binding(23) var tile_grounds: texture_storage_2d<rgba8unorm, write>;
// The square root of the canopy's colour, and its deciduous share.
@group(0) @binding(24) var tile_canopies: texture_storage_2d<rgba8unorm, write>;
// The depth of fresh water, its current, and what lies loose: stones up to 1, sand down to -1.
@group(0) @binding(25) var tile_waters: texture_storage_2d<rgba16float, write>;

fn sample_of(at: vec2i) -> i32 {
    return (at.y + 1) * HEIGHTS_SIDE + at.x + 1;
}

fn depth_at(tile: u32, at: vec2i) -> f32 {
    return unpack2x16snorm(arrivals[tile].marks[sample_of(at)]).x * 128.0;
}

fn ground_at(tile: u32, at: vec2i) -> f32 {
    return arrivals[tile].heights[sample_of(at)] - max(depth_at(tile, at), 0.0);
}

fn cover_at(tile: u32, at: vec2i, word: u32) -> vec4f {
    var sum = vec4(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let sample = (at + vec2(corner & 1, corner >> 1u)) / 2;
        sum += unpack4x8unorm(arrivals[tile].cover[sample.y * COVER_SIDE + sample.x][word]);
    }
    return sum * 0.25;
}

struct Soil {
    shape: vec4f,
    ground: vec4f,
    loose: f32,
}

fn soil(tile: u32, at: vec2i) -> Soil {
    let span = arrivals[tile].span_m;
    let place = vec2(arrivals[tile].corner[0], arrivals[tile].corner[1]) + vec2f(at) * span;
    let height = ground_at(tile, at);
    let around = vec4(ground_at(tile, at - vec2(1, 0)), ground_at(tile, at + vec2(1, 0)), ground_at(tile, at - vec2(0, 1)), ground_at(tile, at + vec2(0, 1)));
    let rise = (around.yw - around.xz) / (2.0 * span);
    let slope = length(rise);
    let hollow = clamp((dot(around, vec4(0.25)) - height) / span * 9.0, -1.0, 1.0);
    let site = cover_at(tile, at, 0u);
    let more = cover_at(tile, at, 2u);
    let depth = depth_at(tile, at);
    let worked = unpack4x8unorm(arrivals[tile].marks[sample_of(at)]).zw;

    let broad = noise_at(place / 2300.0);
    let fine = noise_at(place.yx / 310.0);
    let close = mix(noise_at(place / 83.0), vec4(0.5), ramp(4.0, 16.0, span));
    let mottle = broad.r + fine.g - 1.0;
    let temperature = site.x * 55.0 - 20.0;
    let rain = site.y * site.y * 4000.0;
    let moisture = rain * (0.8 + 0.6 * site.z) / (300.0 + 28.0 * max(temperature, 0.0)) * (1.0 + 0.6 * mottle + 0.5 * (close.g - 0.5));

    let lush = mix(vec3(0.05, 0.118, 0.016), vec3(0.115, 0.16, 0.024), ramp(0.3, 0.7, fine.r * 0.45 + broad.g * 0.3 + close.r * 0.25 - (site.z - 0.3) * 0.25));
    var turf = mix(vec3(0.33, 0.245, 0.085), lush, ramp(0.6, 1.35, moisture));
    turf = mix(turf, mix(vec3(0.17, 0.125, 0.05), vec3(0.085, 0.115, 0.035), ramp(0.35, 0.6, fine.r)), ramp(1.0, -3.0, temperature));
    let earth = mix(vec3(0.36, 0.19, 0.09), vec3(0.47, 0.33, 0.18), ramp(0.3, 0.7, broad.g * 0.6 + fine.r * 0.4));
    var grass = ramp(0.2, 0.62, moisture);
    var colour = mix(earth, turf, grass);
    var loose = (1.0 - grass) * mix(-1.0, 0.6, ramp(0.46, 0.66, close.r * 0.5 + fine.g * 0.5 + slope * 0.6));
    grass *= mix(0.45, 1.0, ramp(-2.0, 5.0, temperature)) * (1.0 - 0.3 * more.w);

    // Scree gathers in hollows under steep ground, and covers all that is too cold for turf.
    let cold = ramp(1.0, -6.0, temperature + mottle * 5.0 + 2.0 * ramp(900.0, 100.0, height));
    let scree = ramp(0.62, 0.9, max(slope * 0.8 + hollow * 0.2 + cold * 0.42 + (close.r - 0.5) * 0.5 - site.w * 0.5, cold * 0.85 + mottle * 0.6));
    colour = mix(colour, mix(earth * 0.75, vec3(0.215, 0.205, 0.19), ramp(0.4, 1.0, moisture)), scree);
    let swift = ramp(0.12, 0.5, length(more.xy - 0.502) * 2.0);
    let bank = ramp(-0.3 - 0.35 * swift, -0.04, depth + (close.g - 0.5) * 0.5) * ramp(0.0, 0.3, height);
    colour = mix(colour, mix(vec3(0.14, 0.11, 0.06), vec3(0.24, 0.215, 0.17), swift), bank);
    let beach = ramp(2.1, 1.3, height + mottle * 1.2) * ramp(0.05, 0.4, more.z + f32(height < 0.0));
    colour = mix(colour, mix(vec3(0.4, 0.35, 0.26), vec3(0.62, 0.54, 0.38), ramp(8.0, 22.0, temperature)) * mix(0.55, 1.0, ramp(0.15, 0.55, abs(height + 0.1))), beach);
    loose = mix(mix(loose, 1.0, max(scree, bank * (0.45 + 0.55 * swift))), mix(1.0, -1.0, ramp(3.0, 9.0, temperature)), beach);

    let trodden = ramp(0.15, 0.6, worked.x);
    colour = mix(mix(colour, vec3(0.075, 0.05, 0.03), worked.y), vec3(0.26, 0.2, 0.125), trodden);
    loose = mix(loose, 0.4, max(trodden, worked.y));
    var rock = ramp(0.66, 1.0, slope + mottle * 0.3 - hollow * 0.16 + 0.15 * cold - site.w * 0.25);
    // Snow lasts through the summer in hollows, and on slopes that face north.
    let sheltered = (broad.r - 0.5) * 7.0 + (fine.r - 0.5) * 3.0 - hollow * 0.5 + clamp(rise.x, -1.0, 1.0) * 0.9;
    let snow = ramp(-3.9, -4.3, temperature + sheltered + 5.0 * ramp(1200.0, 200.0, height)) * ramp(2.1, 1.5, slope + (fine.r - 0.5) * 2.2 - hollow * 0.12);
    colour = mix(colour, vec3(0.82, 0.85, 0.9), snow);
    rock *= 1.0 - snow;
    grass *= (1.0 - beach) * (1.0 - rock) * (1.0 - snow) * (1.0 - scree) * (1.0 - bank) * (1.0 - max(trodden, worked.y));
    return Soil(vec4(normalize(vec3(-rise.x, 1.0, -rise.y)).xz * 0.5 + 0.5, rock, site.w), vec4(sqrt(colour), grass), loose * (1.0 - snow));
}

fn texel_of(id: vec3u) -> vec2u {
    return vec2(arrivals[id.z].cell[0], arrivals[id.z].cell[1]) + id.xy;
}

@compute @workgroup_size(8, 8)
fn build_soil(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(128u)) {
        let found = soil(id.z, vec2i(id.xy));
        let depth = depth_at(id.z, vec2i(id.xy));
        textureStore(tile_shapes, texel_of(id), found.shape);
        textureStore(tile_grounds, texel_of(id), found.ground);
        textureStore(tile_waters, texel_of(id), vec4(depth, (cover_at(id.z, vec2i(id.xy), 2u).xy - 0.502) * 2.0, found.loose));
    }
}

// One shader may write only four textures.
@compute @workgroup_size(8, 8)
fn build_rest(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= vec2(128u)) {
        textureStore(tile_heights, texel_of(id), vec4(arrivals[id.z].heights[sample_of(vec2i(id.xy))]));
        textureStore(tile_canopies, texel_of(id), cover_at(id.z, vec2i(id.xy), 1u));
    }
}

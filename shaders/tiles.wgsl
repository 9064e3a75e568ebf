// One invocation turns one height of a newly arrived tile into what is drawn there.

const HEIGHTS_SIDE = 131;
const COVER_SIDE = 65;

struct Arrival {
    // Its first texel in the tile textures.
    cell: vec2u,
    corner: vec2f,
    span_m: f32,
    spare: f32,
    cover: array<vec2u, 4225>,
    heights: array<f32, 17162>,
}

@group(0) @binding(20) var<storage> arrivals: array<Arrival>;
@group(0) @binding(21) var tile_heights: texture_storage_2d<r32float, write>;
// The normal's X and Z, bare rock, and canopy cover.
@group(0) @binding(22) var tile_shapes: texture_storage_2d<rgba8unorm, write>;
// The square root of the ground's colour, and how much grass grows.
@group(0) @binding(23) var tile_grounds: texture_storage_2d<rgba8unorm, write>;
// The square root of the canopy's colour, and its deciduous share.
@group(0) @binding(24) var tile_canopies: texture_storage_2d<rgba8unorm, write>;

fn height_at(tile: u32, at: vec2i) -> f32 {
    return arrivals[tile].heights[(at.y + 1) * HEIGHTS_SIDE + at.x + 1];
}

@compute @workgroup_size(8, 8)
fn build(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy > vec2(128u)) {
        return;
    }
    let at = vec2i(id.xy);
    let span = arrivals[id.z].span_m;
    let place = arrivals[id.z].corner + vec2f(at) * span;
    let height = height_at(id.z, at);
    let around = vec4(height_at(id.z, at - vec2(1, 0)), height_at(id.z, at + vec2(1, 0)), height_at(id.z, at - vec2(0, 1)), height_at(id.z, at + vec2(0, 1)));
    let rise = (around.yw - around.xz) / (2.0 * span);
    let slope = length(rise);
    let hollow = clamp((dot(around, vec4(0.25)) - height) / span * 6.0, -1.0, 1.0);

    var site = vec4(0.0);
    var canopy = vec4(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let sample = (at + vec2(corner & 1, corner >> 1u)) / 2;
        let packed = arrivals[id.z].cover[sample.y * COVER_SIDE + sample.x];
        site += unpack4x8unorm(packed.x) * 0.25;
        canopy += unpack4x8unorm(packed.y) * 0.25;
    }
    let broad = noise_at(place / 2300.0);
    let fine = noise_at(place.yx / 310.0);
    let mottle = broad.r + fine.g - 1.0;
    let temperature = site.x * 55.0 - 20.0;
    let rain = site.y * site.y * 4000.0;
    let moisture = rain * (0.8 + 0.6 * site.z) / (300.0 + 28.0 * max(temperature, 0.0)) * (1.0 + 0.6 * mottle);

    let lush = mix(vec3(0.115, 0.185, 0.035), vec3(0.19, 0.215, 0.05), ramp(0.3, 0.7, fine.r * 0.6 + broad.g * 0.4 - (site.z - 0.3) * 0.3));
    var turf = mix(vec3(0.36, 0.28, 0.11), lush, ramp(0.6, 1.35, moisture));
    turf = mix(turf, mix(vec3(0.17, 0.15, 0.06), vec3(0.12, 0.14, 0.05), fine.r), ramp(2.0, -2.0, temperature));
    let soil = mix(vec3(0.42, 0.27, 0.14), vec3(0.5, 0.38, 0.23), ramp(0.3, 0.7, broad.g));
    let litter = mix(vec3(0.105, 0.07, 0.038), vec3(0.17, 0.11, 0.055), canopy.a);
    let shaded = ramp(0.35, 0.9, site.w) * (1.0 - 0.75 * ramp(0.5, 0.68, noise_at(place / 97.0).r));
    var grass = ramp(0.2, 0.62, moisture) * ramp(-7.0, -2.5, temperature);
    var colour = mix(mix(soil, turf, grass), litter, shaded);
    colour = mix(colour, vec3(0.22, 0.205, 0.185), ramp(-2.5, -6.0, temperature + mottle * 5.0));
    grass *= (1.0 - shaded) * mix(0.45, 1.0, ramp(-1.0, 5.0, temperature));

    let beach = ramp(2.4, 1.3, height + mottle * 1.2);
    colour = mix(colour, vec3(0.55, 0.47, 0.32) * mix(0.6, 1.0, ramp(0.1, 0.6, abs(height))), beach);
    var rock = ramp(0.62, 0.9, slope + mottle * 0.3 - hollow * 0.12 + 0.2 * ramp(1.0, -5.0, temperature));
    let snow = ramp(-5.0, -6.2, temperature + mottle * 5.0 - hollow * 2.0 - rise.x * -1.5) * ramp(1.1, 0.8, slope + mottle * 0.4);
    colour = mix(colour, vec3(0.82, 0.85, 0.9), snow);
    rock *= 1.0 - snow;
    grass *= (1.0 - beach) * (1.0 - rock) * (1.0 - snow);

    let texel = arrivals[id.z].cell + id.xy;
    let normal = normalize(vec3(-rise.x, 1.0, -rise.y));
    textureStore(tile_heights, texel, vec4(height));
    textureStore(tile_shapes, texel, vec4(normal.xz * 0.5 + 0.5, rock, site.w));
    textureStore(tile_grounds, texel, vec4(sqrt(colour), grass));
    textureStore(tile_canopies, texel, canopy);
}

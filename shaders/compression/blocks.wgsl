// Block compression to BC3, which takes a quarter of the room. One invocation encodes one block of 4 x 4 texels, and
// its Z is the mip. Colours are fitted along their principal axis, and the two ends are refined by least squares.
//
// Source: the usual method, as in van Waveren and Castaño 2007, "Real-Time YCoCg-DXT Compression".
// Cost: 32 reads and a few hundred sums per block, once for each texture that is made.
// Gaps: a block has four colours on one line, so a third hue in it is lost.
// Imports and shared constants: `src/render/compression/mod.rs`.

// How the source is read. See `Texels` there.
override IS_SRGB = true;
override IS_CUT_OUT = false;
override IS_PREMULTIPLIED = false;

const BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE;
// Of red, green and blue, in the colours at a block's two ends.
const END_STEPS = vec3(31.0, 63.0, 31.0);

@group(1) @binding(0) var source: texture_2d<f32>;
// Its alpha is the coverage of the source's texels.
@group(1) @binding(1) var coverages: texture_2d<f32>;
// Each mip's rows after the last one's, all as long as the first's.
@group(1) @binding(2) var<storage, read_write> blocks: array<vec4u>;

var<private> texels: array<vec4f, BLOCK_TEXELS>;
// How much each one's colour matters.
var<private> weights: array<f32, BLOCK_TEXELS>;

// An empty texel is filtered with those beside it, so it takes their colour, from a smaller mip.
fn straight_texel(at: vec2u, mip: u32) -> vec4f {
    const LEAST_COVERAGE = 0.05;

    var texel = vec4(0.0);
    var coverage = 0.0;
    for (var smaller = mip; smaller < textureNumLevels(source) && coverage < LEAST_COVERAGE; smaller++) {
        texel += textureLoad(source, at >> vec2(smaller - mip), smaller);
        coverage += textureLoad(coverages, at >> vec2(smaller - mip), smaller).a;
    }
    return saturate(texel / (coverage + TINY));
}

fn as_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(saturate(linear), vec3(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3(0.0031308));
}

fn read_block(first: vec2u, mip: u32) {
    const LEAST_WEIGHT = 0.02;

    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        let at = first + vec2(index % BLOCK_SIDE, index / BLOCK_SIDE);
        let coverage = textureLoad(coverages, at, mip).a;
        var texel = textureLoad(source, at, mip);
        if IS_PREMULTIPLIED {
            // Only a texture of colours has the coverage itself for its alpha.
            let straight = straight_texel(at, mip);
            texel = vec4(straight.rgb, select(straight.a, coverage, IS_SRGB));
        }
        texels[index] = vec4(select(texel.rgb, as_srgb(texel.rgb), IS_SRGB), texel.a);
        weights[index] = select(1.0, max(coverage, LEAST_WEIGHT), IS_CUT_OUT);
    }
}

// Eight even steps from the greatest to the least, with three bits for each texel.
fn alpha_words() -> vec2u {
    const STEPS = 7.0;

    var ends = vec2(0.0, 1.0);
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        ends = vec2(max(ends.x, texels[index].a), min(ends.y, texels[index].a));
    }
    // Eight texels in each, which is 24 bits.
    var halves = vec2(0u);
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        let step = u32(round((ends.x - texels[index].a) / (ends.x - ends.y + TINY) * STEPS));
        // The two ends have the first two codes.
        let code = select(select(step + 1u, 1u, step == u32(STEPS)), 0u, step == 0u);
        halves[index / 8u] |= code << (index % 8u * 3u);
    }
    return vec2(pack4x8unorm(vec4(ends, 0.0, 0.0)) | (halves.x << 16u), (halves.x >> 16u) | (halves.y << 8u));
}

// The ends of the line along which the colours spread the most.
fn principal_ends() -> mat2x3f {
    const POWER_STEPS = 4u;

    var sum = vec4(0.0);
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        sum += vec4(texels[index].rgb, 1.0) * weights[index];
    }
    let mean = sum.rgb / sum.a;
    var covariance = mat3x3f();
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        let away = texels[index].rgb - mean;
        covariance += mat3x3(away * away.r, away * away.g, away * away.b) * weights[index];
    }
    var axis = LUMA;
    for (var step = 0u; step < POWER_STEPS; step++) {
        axis = unit(covariance * axis);
    }
    var extent = vec2(0.0);
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        let along = dot(texels[index].rgb - mean, axis);
        extent = vec2(max(extent.x, along), min(extent.y, along));
    }
    return mat2x3(mean + axis * extent.x, mean + axis * extent.y);
}

// From 0 at the first end to 3 at the second.
fn colour_step(colour: vec3f, ends: mat2x3f) -> f32 {
    let line = ends[1] - ends[0];
    return round(saturate(dot(colour - ends[0], line) / (dot(line, line) + TINY)) * 3.0);
}

// The ends that fit best, if each texel keeps its step.
fn refined(ends: mat2x3f) -> mat2x3f {
    // The old ends count for a little, in case all the texels have one step.
    const INERTIA = 0.01;

    var shares = vec3(INERTIA, 0.0, INERTIA);
    var sums = ends * INERTIA;
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        let second = colour_step(texels[index].rgb, ends) / 3.0;
        let first = 1.0 - second;
        shares += vec3(first * first, first * second, second * second) * weights[index];
        sums += mat2x3(texels[index].rgb * first, texels[index].rgb * second) * weights[index];
    }
    let adjugate = mat2x2(shares.z, -shares.y, -shares.y, shares.x);
    return sums * adjugate * (1.0 / determinant(adjugate));
}

fn packed_end(steps: vec3f) -> u32 {
    return (u32(steps.r) << 11u) | (u32(steps.g) << 5u) | u32(steps.b);
}

fn colour_words() -> vec2u {
    const CODES = vec4(0u, 2u, 3u, 1u);

    let ends = refined(principal_ends());
    var steps = mat2x3(round(saturate(ends[0]) * END_STEPS), round(saturate(ends[1]) * END_STEPS));
    // Some GPUs read a block otherwise if its lesser end comes first.
    if packed_end(steps[0]) < packed_end(steps[1]) {
        steps = mat2x3(steps[1], steps[0]);
    }
    let stored = mat2x3(steps[0] / END_STEPS, steps[1] / END_STEPS);
    var codes = 0u;
    for (var index = 0u; index < BLOCK_TEXELS; index++) {
        codes |= CODES[u32(colour_step(texels[index].rgb, stored))] << (index * 2u);
    }
    return vec2(packed_end(steps[0]) | (packed_end(steps[1]) << 16u), codes);
}

@compute @workgroup_size(SCREEN_GROUP_SIDE, SCREEN_GROUP_SIDE)
fn compress(@builtin(global_invocation_id) id: vec3u) {
    let mip = id.z;
    let largest = textureDimensions(source) / BLOCK_SIDE;
    if all(id.xy < (largest >> vec2(mip))) {
        read_block(id.xy * BLOCK_SIDE, mip);
        let row = 2u * (largest.y - (largest.y >> mip)) + id.y;
        blocks[row * largest.x + id.x] = vec4(alpha_words(), colour_words());
    }
}

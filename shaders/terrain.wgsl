// The ground as patches that morph into the next coarser ring (Strugar 2009), with rivers and lakes as part of it.

const PATCH_SPANS = 16.0;
// The height of the carpet that stands in for trees too far to draw.
const CANOPY_M = 19.0;

@group(0) @binding(20) var tile_heights: texture_2d<f32>;
@group(0) @binding(21) var tile_shapes: texture_2d<f32>;
@group(0) @binding(22) var tile_grounds: texture_2d<f32>;
@group(0) @binding(23) var tile_canopies: texture_2d<f32>;
@group(0) @binding(24) var tile_waters: texture_2d<f32>;
// The brightness and the hue of litter, and the brightness of turf and of soil.
@group(0) @binding(25) var ground_detail: texture_2d<f32>;
// The brightness of stones and their slope along U and V, and ripples of sand.
@group(0) @binding(26) var stones: texture_2d<f32>;

// Per patch near the camera: how much of it is under real crowns, and 1 if that is known.
@group(0) @binding(27) var floors: texture_2d<f32>;

struct Square {
    // Its corner and its side.
    @location(0) place: vec3f,
    // Its first texel in the tile textures, and its side in texels.
    @location(1) texels: vec3f,
}

fn tile_uv(texel: vec2f) -> vec2f {
    return (texel + 0.5) / vec2f(textureDimensions(tile_heights));
}

fn height_of(texel: vec2f) -> f32 {
    return textureLoad(tile_heights, vec2i(texel + 0.01), 0).r;
}

// How far the carpet has taken over from single trees.
fn carpeted(at: vec2f) -> f32 {
    return ramp(0.78, 0.98, length(at) / frame.reach_m.x);
}

// Grass withers as the place grows cold.
fn seasoned(turf: vec3f, at: vec3f) -> vec3f {
    return mix(turf, dot(turf, LUMA) * vec3(1.85, 1.5, 0.8), frame.autumn * (0.15 + 0.65 * ramp(17.0, 2.0, temperature_now(at))));
}

// How much of the ground is under crowns. Far off, what the tile expects must do.
fn cover_at(at: vec2f, expected: f32) -> f32 {
    let place = at + frame.camera_wrapped;
    let real = textureSampleLevel(floors, repeating, (place + (noise_at(place / 128.0).rg - 0.5) * 24.0) / 2048.0, 0.0).rg;
    let known = real.g * ramp(1.0, 0.6, length(at) / frame.reach_m.y);
    return mix(expected, ramp(0.08, 0.7, real.r / max(real.g, 0.01)), known);
}

// How far litter has smothered the grass, and how much of that is moss. Light comes in from the side along a bank.
fn smothered(at: vec2f, cover: f32, depth: f32) -> vec2f {
    let patches = noise_at((at + frame.camera_wrapped) / 64.0);
    return vec2(ramp(0.3, 0.85, cover + (patches.r - 0.5) * 0.6) * ramp(-0.45, -1.1, depth), ramp(0.55, 0.72, patches.g));
}

fn ground_sky(cover: f32) -> f32 {
    return 1.0 - 0.7 * cover * (1.0 - 0.35 * frame.bare);
}

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) uv: vec2f,
}

@vertex
fn ground_vertex(square: Square, @builtin(vertex_index) index: u32) -> Ground {
    // The outermost vertices repeat the edge lower down: a skirt, for when a neighbour is late and coarse.
    let raw = vec2(f32(index % 19u), f32(index / 19u)) - 1.0;
    let grid = clamp(raw, vec2(0.0), vec2(PATCH_SPANS));
    let span = square.place.z / PATCH_SPANS;
    let morph = saturate((length(square.place.xy + grid * span) / (2.0 * square.place.z * frame.ring_tiles) - 0.8) / 0.19);
    let coarse = floor(grid * 0.5) * 2.0;
    let stride = square.texels.z / PATCH_SPANS;
    let morphed = mix(grid, coarse, morph);
    let flat = square.place.xy + morphed * span;
    let uv = tile_uv(square.texels.xy + morphed * stride);
    var height = mix(height_of(square.texels.xy + grid * stride), height_of(square.texels.xy + coarse * stride), morph);
    if frame.submerged_m > 0.0 {
        height -= max(textureSampleLevel(tile_waters, clamped, uv, 0.0).r, 0.0);
    }
    height += CANOPY_M * carpeted(flat) * ramp(0.2, 0.8, textureSampleLevel(tile_shapes, clamped, uv, 0.0).a);
    let at = vec3(flat.x, height - frame.camera.y - select(0.0, span * 1.5, any(raw != grid)), flat.y);
    return Ground(view.clip_from_world * vec4(at, 1.0), at, uv);
}

// Trees too far off to draw, as crowns on the ground's raised surface.
fn with_carpet(under: Surface, in: Ground, share: f32, dx: vec2f, dy: vec2f) -> Surface {
    let place = in.at.xz + frame.camera_wrapped;
    let canopy = textureSampleLevel(tile_canopies, clamped, in.uv, 0.0);
    let crowns = textureSampleGrad(noise, repeating, place / 512.0, dx / 1024.0, dy / 1024.0);
    let groves = textureSampleGrad(noise, repeating, place.yx / 2048.0, dx.yx / 4096.0, dy.yx / 4096.0);
    var leaves = canopy.rgb * canopy.rgb * (0.3 + 0.45 * crowns.a + 0.3 * groves.a);
    let turning = canopy.a * ramp(22.0, 16.0, mean_temperature(in.at));
    let autumn = mix(vec3(0.24, 0.085, 0.018), vec3(0.28, 0.19, 0.028), (crowns.a + groves.a) * 0.5);
    leaves = mix(leaves, autumn, frame.autumn * turning * (0.45 + 0.5 * crowns.g));
    leaves = mix(leaves, vec3(0.085, 0.068, 0.055), frame.bare * canopy.a);
    let wooded = ramp(0.1, 0.55, share + (crowns.a - 0.5) * 0.4 * saturate(share * 4.0));
    let normal = under.normal.xyz * 2.0 - 1.0 + vec3(groves.a - 0.5, 0.0, groves.b - 0.5) * 0.5;
    // Crowns shade themselves, as much as the impostors that they take over from.
    let above = surface(leaves * (0.34 + 0.28 * crowns.b), 0.16 + 0.6 * crowns.b + 0.2 * groves.b, normalize(normal), 0.45);
    return Surface(mix(under.albedo, above.albedo, wooded), mix(under.normal, above.normal, wooded));
}

@fragment
fn ground_fragment(in: Ground) -> Surface {
    let shape = textureSampleLevel(tile_shapes, clamped, in.uv, 0.0);
    var ground = textureSampleLevel(tile_grounds, clamped, in.uv, 0.0);
    let water = textureSampleLevel(tile_waters, clamped, in.uv, 0.0);
    let dx = dpdx(in.at);
    let dy = dpdy(in.at);
    let tilt = shape.xy * 2.0 - 1.0;
    var normal = vec3(tilt.x, sqrt(saturate(1.0 - dot(tilt, tilt))), tilt.y);

    // The small textures wander with the large one, so their repeats never line up.
    let far = textureSample(noise, repeating, (in.at.zx + frame.camera_wrapped.yx) / 128.0);
    let afloat = water.r * f32(frame.submerged_m == 0.0);
    let place = in.at.xz + frame.camera_wrapped + (far.rg - 0.5) * 1.6 + normalize(in.at).xz * clamp(afloat, 0.0, 2.0);
    // Where its repeats would show as a weave, the small texture gives way to tussocks and patches.
    let near = mix(textureSample(ground_detail, repeating, place / 2.0), vec4(0.5, 0.5, 0.5 + (far.g - 0.5) * 0.5 + (far.b - 0.6) * 0.14, 0.5), ramp(20.0, 70.0, length(in.at)));
    let cover = cover_at(in.at.xz, shape.a);
    // From afar, the floor shows only in gaps, and those are green with what is coming up.
    let smother = smothered(in.at.xz, cover, water.r) * vec2(ramp(0.05, 0.4, ground.a) * mix(0.45, 1.0, ramp(1.0, 0.6, length(in.at) / frame.reach_m.y)), 1.0);
    let fallen = mix(vec3(0.08, 0.056, 0.032), vec3(0.135, 0.086, 0.042) * (1.0 + frame.autumn * vec3(0.7, 0.35, 0.0)), textureSampleLevel(tile_canopies, clamped, in.uv, 0.0).a);
    let plain = mix(ground.rgb * ground.rgb, mix(fallen, vec3(0.055, 0.095, 0.02), smother.y * 0.75), smother.x);
    let litter = smother.x * (1.0 - smother.y);
    ground.a *= 1.0 - smother.x * (1.0 - 0.3 * smother.y);
    let grain = mix(vec3(mix(0.65 + 0.7 * near.a, near.b * 2.0, ground.a)), near.r * 2.0 * (1.0 + vec3(0.5, -0.1, -0.5) * (near.g - 0.5)), litter);
    var albedo = mix(plain, seasoned(plain, in.at), ground.a) * grain * (0.68 + 0.64 * far.r);
    // Between blades the ground is in their shade; and far off, that shade is part of their colour.
    let bladed = ramp(frame.reach_m.w, frame.reach_m.w * 0.2, length(in.at));
    var sky = ground_sky(cover) * (1.0 - ground.a * (0.15 + 0.45 * bladed));
    albedo *= 1.0 - 0.35 * ground.a * bladed;

    if abs(water.a) > 0.03 {
        let small = textureSampleGrad(stones, repeating, place / 4.0, dx.xz / 4.0, dy.xz / 4.0);
        let large = textureSampleGrad(stones, repeating, place.yx / 32.0, dx.zx / 32.0, dy.zx / 32.0);
        let stony = ramp(0.0, 0.7, water.a + (small.r - 0.5) * 0.8 * saturate(water.a * 4.0));
        let steep = ramp(0.97, 0.85, normal.y);
        albedo *= mix(1.0, small.r * 2.2 * mix(1.0, large.r * 2.2, steep), stony);
        let slope = (small.gb - 0.5 + (large.bg - 0.5) * steep) * stony * 2.0 + DOWNWIND * (small.a - 0.5) * saturate(-water.a) * 1.3 * far.g;
        normal -= vec3(slope.x, 0.0, slope.y);
        // The tides leave lines of weed and shell along a beach.
        let height = in.at.y + frame.camera.y + (far.g - 0.5) * 0.7;
        let wrack = (ramp(0.13, 0.0, abs(height - 0.62)) + 0.7 * ramp(0.09, 0.0, abs(height - 1.05))) * saturate(-water.a * 2.0);
        albedo = mix(albedo, vec3(0.06, 0.05, 0.022), ramp(0.62, 0.8, wrack * 0.42 + near.r * 0.5 + (far.b - 0.5) * 0.2) * saturate(wrack * 4.0) * 0.85);
    }
    if shape.b > 0.02 {
        let crag = rock(in.at, dx, dy, normal, 256.0, dither(in.clip.xy));
        let bare = ramp(0.35, 0.6, shape.b + (crag.relief - 1.0) * 0.5 * saturate(shape.b * 4.0));
        albedo = mix(albedo, crag.albedo, bare);
        normal = mix(normal, crag.normal, bare);
        sky *= mix(1.0, saturate(0.4 + 0.55 * crag.relief), bare);
    }

    let depth = afloat + (near.a - 0.5) * 0.04;
    if depth > 0.0 {
        return Surface(vec4(albedo * 0.75, ground_sky(cover)), vec4(water.gb * 0.5 + 0.5, sqrt(saturate(depth / 8.0)), WATER));
    }
    albedo *= 1.0 - 0.35 * ramp(-0.1, -0.03, water.r) * ramp(0.0, 0.1, in.at.y + frame.camera.y);
    let out = surface(albedo, sky, normalize(normal), TURF * ramp(0.2, 0.6, ground.a));
    let carpet = ramp(0.55, 0.9, length(in.at.xz) / frame.reach_m.x) * shape.a;
    if carpet > 0.01 {
        return with_carpet(out, in, carpet, dx.xz, dy.xz);
    }
    return out;
}

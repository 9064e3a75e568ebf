// The ground as patches that morph into the next coarser ring (Strugar 2009), and the grass on it.

const PATCH_SPANS = 16.0;
// The height of the carpet that stands in for trees too far to draw.
const CANOPY_M = 19.0;

@group(0) @binding(20) var tile_heights: texture_2d<f32>;
@group(0) @binding(21) var tile_shapes: texture_2d<f32>;
@group(0) @binding(22) var tile_grounds: texture_2d<f32>;
@group(0) @binding(23) var tile_canopies: texture_2d<f32>;
// The brightness and the hue of litter, the brightness of turf, and the relief of rock.
@group(0) @binding(24) var ground_detail: texture_2d<f32>;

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

fn seasoned(turf: vec3f) -> vec3f {
    return mix(turf, dot(turf, LUMA) * vec3(1.25, 0.98, 0.5), 0.3 * frame.autumn + 0.35 * frame.bare);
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
    height += CANOPY_M * carpeted(flat) * ramp(0.2, 0.8, textureSampleLevel(tile_shapes, clamped, uv, 0.0).a);
    let at = vec3(flat.x, height - frame.camera.y - select(0.0, span * 1.5, any(raw != grid)), flat.y);
    return Ground(view.clip_from_world * vec4(at, 1.0), at, uv);
}

@fragment
fn ground_fragment(in: Ground) -> Surface {
    let shape = textureSampleLevel(tile_shapes, clamped, in.uv, 0.0);
    let ground = textureSampleLevel(tile_grounds, clamped, in.uv, 0.0);
    let place = in.at.xz + frame.camera_wrapped;
    let dx = dpdx(in.at);
    let dy = dpdy(in.at);
    let tilt = shape.xy * 2.0 - 1.0;
    var normal = vec3(tilt.x, sqrt(saturate(1.0 - dot(tilt, tilt))), tilt.y);

    let near = textureSample(ground_detail, repeating, place / 2.0);
    let far = textureSample(noise, repeating, place.yx / 256.0);
    let plain = ground.rgb * ground.rgb;
    let litter = ramp(0.3, 0.8, shape.a) * (1.0 - ground.a);
    let grain = mix(vec3(mix(1.0, near.b * 2.0, 0.25 + 0.6 * ground.a)), near.r * 2.0 * (1.0 + vec3(0.5, -0.1, -0.5) * (near.g - 0.5)), litter);
    var albedo = mix(plain, seasoned(plain), ground.a) * grain * (0.72 + 0.56 * far.r);
    // Between blades the ground is in their shade.
    var sky = ground_sky(shape.a) * (1.0 - 0.45 * ground.a * ramp(frame.reach_m.w, frame.reach_m.w * 0.3, length(in.at)));

    if shape.b > 0.02 {
        // Rock is mapped from the side that it faces most, with its strata level.
        let altitude = in.at.y + frame.camera.y;
        let faces_x = abs(tilt.x) + (far.g - 0.5) * 0.6 > abs(tilt.y);
        let uv = vec2(select(place.x, place.y, faces_x), altitude * 1.6);
        let uv_dx = vec2(select(dx.x, dx.z, faces_x), dx.y * 1.6);
        let uv_dy = vec2(select(dy.x, dy.z, faces_x), dy.y * 1.6);
        let crag = textureSampleGrad(ground_detail, repeating, uv / 256.0, uv_dx / 256.0, uv_dy / 256.0).a;
        let block = textureSampleGrad(ground_detail, repeating, uv / 16.0, uv_dx / 16.0, uv_dy / 16.0).a;
        let bare = ramp(0.35, 0.6, shape.b + (crag + block - 1.0) * 0.5);
        albedo = mix(albedo, mix(vec3(0.19, 0.18, 0.17), vec3(0.29, 0.25, 0.2), far.g) * (0.35 + 1.3 * crag) * (0.5 + block), bare);
        normal.y += bare * (crag + block - 1.0) * 1.2;
    }

    let carpet = ramp(0.55, 0.9, length(in.at.xz) / frame.reach_m.x) * shape.a;
    var translucency = 0.3 * ground.a;
    if carpet > 0.01 {
        let canopy = textureSampleLevel(tile_canopies, clamped, in.uv, 0.0);
        let crowns = textureSampleGrad(noise, repeating, place / 512.0, dx.xz / 1024.0, dy.xz / 1024.0);
        var leaves = canopy.rgb * canopy.rgb * (0.52 + 0.45 * crowns.a);
        leaves = mix(leaves, mix(vec3(0.3, 0.11, 0.02), vec3(0.33, 0.22, 0.03), crowns.a), frame.autumn * canopy.a * (0.45 + 0.5 * crowns.g));
        leaves = mix(leaves, vec3(0.1, 0.075, 0.055), frame.bare * canopy.a);
        let wooded = ramp(0.1, 0.55, carpet + (crowns.a - 0.5) * 0.4 * saturate(carpet * 4.0));
        albedo = mix(albedo, leaves, wooded);
        sky = mix(sky, 0.2 + 0.72 * crowns.b, wooded);
        translucency = mix(translucency, 0.45, wooded);
    }
    return surface(albedo, sky, normalize(normal), translucency);
}

// The blades in one square of grass at the camera's feet, and how fast they thin out beyond.
override BLADES = 4096.0;
const DENSE_M = 6.0;

struct Blade {
    @builtin(position) clip: vec4f,
    @location(0) albedo_sky: vec4f,
    @location(1) normal: vec3f,
}

@vertex
fn grass_vertex(square: Square, @builtin(vertex_index) index: u32) -> Blade {
    let number = index / 5u;
    let cell = vec2u(round((square.place.xy + frame.camera_wrapped) / square.place.z) + 4096.0) % 1024u;
    // Blades come in tufts of four.
    let tuft = hash((cell.x * 1024u + cell.y) * 2048u + number / 4u);
    let lots = unpack4x8unorm(hash(tuft + number));
    let within = unpack2x16unorm(tuft) * 0.9999;
    let foot = square.place.xy + within * square.place.z;
    let texel = square.texels.xy + within * square.texels.z;
    let ground = textureSampleLevel(tile_grounds, clamped, tile_uv(texel), 0.0);
    let t = fract(texel);
    let floor_m = mix(mix(height_of(texel - t), height_of(texel - t + vec2(1.0, 0.0)), t.x), mix(height_of(texel - t + vec2(0.0, 1.0)), height_of(texel - t + 1.0), t.x), t.y);
    let base = vec3(foot.x, floor_m - frame.camera.y, foot.y);
    let distance = length(base);
    let wanted = BLADES * min(pow(DENSE_M / distance, 1.5), 1.0) * ramp(0.1, 0.9, ground.a);
    let grown = saturate((1.0 - f32(number) / (wanted + 1e-3)) * 5.0) * ramp(frame.reach_m.w, frame.reach_m.w * 0.6, distance);
    if grown == 0.0 {
        return Blade(vec4(2.0, 2.0, 2.0, 1.0), vec4(0.0), vec3(0.0));
    }

    let sward = noise_at((foot + frame.camera_wrapped) / 32.0);
    let tall = (0.12 + 0.42 * ramp(0.3, 0.75, sward.r) + 0.22 * lots.x * lots.x) * (0.55 + 0.45 * lots.y) * grown * (0.4 + 0.6 * ground.a) * (1.0 - 0.4 * frame.bare);
    let facing = vec2(cos(lots.z * TAU), sin(lots.z * TAU));
    let force = gust(foot);
    let bend = facing * (0.2 + 0.65 * lots.w) + DOWNWIND * force * (0.55 + 0.2 * sin(frame.seconds * 4.0 + lots.z * 40.0));
    let corner = index % 5u;
    let up = array(0.0, 0.0, 0.6, 0.6, 1.0)[corner];
    let side = array(-0.8, 0.8, -1.0, 1.0, 0.0)[corner] * 0.0045 * max(pow(distance / 3.5, 0.8), 1.0) * sqrt(4096.0 / BLADES);
    let across = vec2(-facing.y, facing.x) * side + (bend * up * up * tall + facing * 0.02);
    let at = base + vec3(across.x, up * tall * (1.0 - 0.25 * up * dot(bend, bend)) - 0.02, across.y);

    let shape = textureSampleLevel(tile_shapes, clamped, tile_uv(texel), 0.0);
    let turf = seasoned(mix(ground.rgb * ground.rgb, vec3(0.11, 0.18, 0.035), ramp(0.2, 0.6, shape.a)));
    let straw = ramp(0.8, 1.0, fract(lots.x * 9.0) + (sward.g - 0.5) * 0.5);
    let albedo = mix(turf * (0.75 + 0.5 * sward.g) * (0.8 + 0.4 * lots.y), vec3(0.34, 0.3, 0.13), straw * up * 0.7) * (0.7 + 0.55 * up);
    let normal = normalize(vec3(shape.x * 2.0 - 1.0 + facing.x * 0.45, 1.0, shape.y * 2.0 - 1.0 + facing.y * 0.45));
    return Blade(view.clip_from_world * vec4(at, 1.0), vec4(albedo, ground_sky(shape.a) * (0.35 + 0.65 * up)), normal);
}

@fragment
fn grass_fragment(in: Blade) -> Surface {
    return surface(in.albedo_sky.rgb, in.albedo_sky.a, in.normal, 0.5);
}

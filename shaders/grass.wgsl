// Grass, blade by blade, with no buffer: each blade is hashed from its square and its number.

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
    var ground = textureSampleLevel(tile_grounds, clamped, tile_uv(texel), 0.0);
    let shape = textureSampleLevel(tile_shapes, clamped, tile_uv(texel), 0.0);
    let cover = cover_at(foot, shape.a);
    let smother = smothered(foot, cover, textureSampleLevel(tile_waters, clamped, tile_uv(texel), 0.0).r);
    ground.a *= 1.0 - smother.x * (1.0 - 0.3 * smother.y);
    let t = fract(texel);
    let floor_m = mix(mix(height_of(texel - t), height_of(texel - t + vec2(1.0, 0.0)), t.x), mix(height_of(texel - t + vec2(0.0, 1.0)), height_of(texel - t + 1.0), t.x), t.y);
    let base = vec3(foot.x, floor_m - frame.camera.y, foot.y);
    let distance = length(base);
    let wanted = BLADES * pow(DENSE_M / max(distance, DENSE_M), 1.5) * ramp(0.1, 0.9, ground.a) * (1.0 - 0.97 * ramp(0.2, 0.7, lying_snow(base)));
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
    let side = array(-0.8, 0.8, -1.0, 1.0, 0.0)[corner] * 0.0045 * pow(max(distance / 3.5, 1.0), 0.8) * sqrt(4096.0 / BLADES);
    let across = vec2(-facing.y, facing.x) * side + (bend * up * up * tall + facing * 0.02);
    let at = base + vec3(across.x, up * tall * (1.0 - 0.25 * up * dot(bend, bend)) - 0.02, across.y);

    let turf = seasoned(ground.rgb * ground.rgb, base);
    let straw = ramp(0.8, 1.0, fract(lots.x * 9.0) + (sward.g - 0.5) * 0.5);
    let albedo = mix(turf * (0.75 + 0.5 * sward.g) * (0.8 + 0.4 * lots.y), vec3(0.3, 0.25, 0.1), straw * up * 0.6) * (0.5 + 0.8 * up) * (0.85 + 0.3 * force);
    let normal = normalize(vec3(shape.x * 2.0 - 1.0 + facing.x * 0.45, 1.0, shape.y * 2.0 - 1.0 + facing.y * 0.45));
    return Blade(view.clip_from_world * vec4(at, 1.0), vec4(albedo, ground_sky(cover) * (0.25 + 0.75 * up)), normal);
}

@fragment
fn grass_fragment(in: Blade) -> Surface {
    return surface(in.albedo_sky.rgb, in.albedo_sky.a, in.normal, 0.34);
}

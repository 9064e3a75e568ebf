// One invocation lights one pixel: its surface, the sea over it, the air before it, or the sky.

const CLOUD_M = 3400.0;
const PAPER = vec3(0.871, 0.823, 0.708);
// The air is thicker than Earth's, since the continent is so much smaller.
const HAZE = 2.1;

override SHADOW_TAPS = 4u;

@group(0) @binding(20) var albedos: texture_2d<f32>;
@group(0) @binding(21) var normals: texture_2d<f32>;
@group(0) @binding(22) var depths: texture_depth_2d;
@group(0) @binding(23) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(24) var nearer: sampler_comparison;
@group(0) @binding(25) var sky: texture_2d<f32>;
@group(0) @binding(26) var<storage> daylight: Daylight;
@group(0) @binding(27) var mountain_shadow: texture_2d<f32>;
@group(0) @binding(28) var new_lit: texture_storage_2d<rgba16float, write>;

fn sky_light(direction: vec3f) -> vec3f {
    return textureSampleLevel(sky, repeating, sky_uv(direction), 0.0).rgb;
}

fn cloud_uv(at: vec2f) -> vec2f {
    return (at + frame.camera.xz - DOWNWIND * frame.seconds * 14.0) / 21000.0;
}

// Above 0 inside a cloud.
fn cloud_mass(uv: vec2f) -> f32 {
    return noise_at(uv).r + (noise_at(uv * 0.23 + 0.4).g - 0.5) * 0.5 - 0.57;
}

fn heavens(direction: vec3f) -> vec3f {
    var light = sky_light(direction);
    if direction.y < 0.01 {
        return light;
    }
    let clear = light;
    light += daylight.aloft * 40.0 * ramp(0.99991, 0.99996, dot(direction, frame.sun));
    if frame.sun.y < 0.05 {
        let face = 0.6 + 0.7 * noise_at((direction - frame.moon).xz * 9.0).r;
        light += vec3(0.1, 0.1, 0.095) * face * ramp(0.99982, 0.99986, dot(direction, frame.moon));
        let cell = vec3u(direction * 190.0 + 256.0);
        let star = unpack4x8unorm(hash(cell.x + hash(cell.y + hash(cell.z))));
        let glint = ramp(0.38, 0.05, length(fract(direction * 190.0 + 256.0) - 0.3 - 0.4 * star.xyz));
        light += vec3(0.9, 0.95, 1.0) * 0.06 * glint * pow(star.x, 6.0) * f32(star.w > 0.96) * saturate(direction.y * 5.0);
    }
    let distance = max(CLOUD_M - frame.camera.y, 300.0) / (direction.y + 0.035);
    let uv = cloud_uv(direction.xz * distance);
    let wisps = (noise_at(uv * 5.3).g - 0.5) * 0.13;
    let mass = cloud_mass(uv) + wisps;
    if mass > 0.0 {
        // A cloud is lit where it thins out toward the sun or toward the zenith, and grey under its thickest part.
        let beyond = cloud_mass(uv + (frame.light.xz - normalize(direction.xz) * 0.7) * 0.008) + wisps * 0.6;
        let sunlit = saturate(0.62 + (mass - beyond) * 5.0 - mass * 1.7);
        let lining = pow(saturate(dot(direction, frame.light)), 12.0) * exp(-mass * 14.0);
        let cloud = daylight.ambient * 1.15 + daylight.aloft * (0.09 + 0.72 * sunlit + 1.5 * lining);
        light = mix(light, mix(clear, cloud, exp(-distance / 55000.0)), ramp(0.0, 0.11, mass) * ramp(0.01, 0.06, direction.y));
    }
    return light;
}

// How much of the light gets past clouds and mountains.
fn open_sky(at: vec3f) -> f32 {
    let altitude = at.y + frame.camera.y;
    let cloud = cloud_mass(cloud_uv(at.xz + frame.light.xz * (CLOUD_M - altitude) / max(frame.light.y, 0.3)));
    let ridge = textureSampleLevel(mountain_shadow, clamped, (at.xz + frame.camera.xz) / WORLD_M, 0.0).r;
    return (1.0 - 0.72 * ramp(0.02, 0.13, cloud)) * ramp(-45.0, 10.0, altitude - ridge);
}

// How much of the light gets past plants; `beyond` stands in past the last shadow map.
fn unshadowed(at: vec3f, normal: vec3f, noise: f32, beyond: f32) -> f32 {
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        let texel = frame.shadow_texel_m[cascade];
        let clip = (frame.shadow_from_world[cascade] * vec4(at + (normal + frame.light) * texel * 1.4, 1.0)).xyz;
        if texel == 0.0 || max(abs(clip.x), abs(clip.y)) > 0.98 - 0.12 * noise || abs(clip.z - 0.5) > 0.5 {
            continue;
        }
        let uv = clip.xy * vec2(0.5, -0.5) + 0.5;
        let blur = select(0.9, 1.7, cascade == 0u) / f32(textureDimensions(shadow_maps).x);
        var arm = vec2(cos(noise * TAU), sin(noise * TAU)) * blur;
        var sum = 0.0;
        for (var tap = 0u; tap < SHADOW_TAPS; tap++) {
            sum += textureSampleCompareLevel(shadow_maps, nearer, uv + arm, cascade, clip.z);
            arm = vec2(-0.737 * arm.x - 0.675 * arm.y, 0.675 * arm.x - 0.737 * arm.y) * 0.85;
        }
        // The farther maps are too coarse for the shade within a crown.
        return sum / f32(SHADOW_TAPS) * mix(beyond, 1.0, select(0.7, 0.45, cascade > 1u));
    }
    return beyond;
}

fn shaded(at: vec3f, toward: vec3f, albedo: vec4f, packed: vec4f, noise: f32) -> vec3f {
    let normal = normalize(packed.xyz * 2.0 - 1.0 + 1e-4);
    let facing = dot(normal, frame.light);
    let sky_share = albedo.a;
    let is_foliage = packed.a > 0.0;
    var open = 1.0;
    if frame.specimen_m == 0.0 {
        open = open_sky(at);
    }
    let direct = daylight.direct * open * unshadowed(at, normal * select(1.0, 0.4 * sign(facing), is_foliage), noise, ramp(0.12, 0.85, sky_share));

    // What hides the sky is mostly sunlit leaves, which pass some of their light on.
    let sunshine = daylight.direct * open * (0.15 + 0.85 * saturate(frame.light.y));
    // Under leaves, little of what is left comes straight from the blue sky.
    let from_sky = mix(dot(daylight.ambient, LUMA) * vec3(1.05, 1.0, 0.8), daylight.ambient, sky_share * 0.8) * sky_share * (0.72 + 0.4 * normal.y);
    let from_ground = (sunshine + daylight.ambient) * vec3(0.12, 0.115, 0.06) * sky_share * (0.5 - 0.5 * normal.y);
    let from_leaves = (sunshine + daylight.ambient) * vec3(0.15, 0.165, 0.085) * (1.0 - sky_share) * sqrt(sky_share);
    let ambient = from_sky + from_ground + from_leaves;
    if !is_foliage {
        return albedo.rgb * (direct * saturate(facing) + ambient);
    }
    let glowing = albedo.rgb * (0.5 + 0.62 * albedo.rgb / max(albedo.r, max(albedo.g, albedo.b + 1e-4))) * vec3(1.3, 1.15, 0.8) * packed.a;
    let against = saturate(-dot(toward, frame.light));
    let from_behind = saturate(-facing * dot(normal, toward) * 2.0);
    let through = direct * (0.16 + 0.55 * from_behind + 0.9 * against * against * against) + ambient * 0.55;
    let sheen = pow(saturate(dot(normal, normalize(toward + frame.light))), 22.0) * saturate(facing * 3.0) * 0.035;
    return albedo.rgb * (direct * saturate(facing * 0.8 + 0.2) * (1.0 - 0.5 * from_behind) + ambient) + glowing * through + direct * sheen;
}

fn wave_slope(uv: vec2f) -> vec2f {
    let here = noise_at(uv).r;
    return vec2(noise_at(uv + vec2(0.004, 0.0)).r - here, noise_at(uv + vec2(0.0, 0.004)).r - here);
}

// The sea at `at`, with `bed` seen through `depth` metres of it.
fn sea(at: vec3f, direction: vec3f, bed: vec3f, depth: f32) -> vec3f {
    let place = at.xz + frame.camera_wrapped;
    let distance = length(at);
    let drift = DOWNWIND * frame.seconds;
    let slope = wave_slope((place - drift * 0.5).yx / 32.0) * 2.2 / (1.0 + distance / 150.0)
        + wave_slope((place - drift * 1.6) / vec2(256.0, 128.0)) * 2.6 / (1.0 + distance / 2500.0);
    let normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    let mirrored = reflect(direction, normal);
    let reflected = vec3(mirrored.x, abs(mirrored.y) + 0.04, mirrored.z);
    let fresnel = 0.02 + 0.75 * pow(1.0 - saturate(0.04 - dot(direction, normal)), 5.0);
    let sunshine = daylight.direct * open_sky(at);
    let light = sunshine * saturate(frame.light.y) + daylight.ambient;
    let clear = exp(-depth * vec3(0.75, 0.16, 0.13) * (1.0 + 0.5 / (0.4 - direction.y)));
    let body = bed * clear + light * mix(vec3(0.004, 0.03, 0.06), vec3(0.01, 0.11, 0.12), exp(-depth * 0.1)) * (1.0 - clear);
    let sharpness = mix(90.0, 900.0, 1.0 / (1.0 + distance / 400.0));
    let glitter = sunshine * pow(saturate(dot(mirrored, frame.light)), sharpness) * sharpness * 0.1;
    let surf = sin(depth * 9.0 + frame.seconds * 1.3 + noise_at(place / 256.0).g * 14.0) * 0.14 + noise_at(place / 16.0).g;
    let foam = ramp(0.5, 0.7, surf + 0.2 - depth * 0.7) * ramp(0.0, 0.03, depth);
    return mix(mix(body, sky_light(normalize(reflected)) + glitter, fresnel * ramp(0.0, 0.05, depth)), light * 0.75, foam * 0.8);
}

fn through_air(light: vec3f, at: vec3f, direction: vec3f) -> vec3f {
    let altitude = max(frame.camera.y + at.y * 0.5, 0.0);
    let passed = exp(-(RAYLEIGH * exp(-altitude / RAYLEIGH_M) + MIE * exp(-altitude / MIE_M)) * length(at) * HAZE);
    // Near air is lit like the sky a little way up; the farthest blends into the horizon.
    let glow = sky_light(normalize(vec3(direction.x, max(direction.y, 0.0) + 0.09 * passed.g, direction.z)));
    return light * passed + glow * (1.0 - passed) * mix(1.0, 0.78, passed.g);
}

@compute @workgroup_size(8, 8)
fn light_pixels(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > frame.size) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0);
    let point = frame.world_from_clip * vec4((pixel / frame.size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    let direction = normalize(point.xyz);
    var at = point.xyz / max(point.w, 1e-7);
    let noise = dither(pixel);
    // The level plane at height 0 is the sea, or the paper that a specimen stands on.
    let level = direction * (frame.camera.y / max(-direction.y, 1e-5));
    let on_level = direction.y < 0.0 && (depth == 0.0 || at.y < level.y);

    var light = vec3(0.0);
    if depth > 0.0 {
        light = shaded(at, -direction, textureLoad(albedos, id.xy, 0), textureLoad(normals, id.xy, 0), noise);
    }
    if frame.specimen_m > 0.0 {
        if depth == 0.0 || on_level {
            // The shadow is a wash of colour that runs out before the edge of the page.
            let wash = ramp(0.5, 0.08, length(level.xz + frame.camera.xz) / frame.specimen_m);
            let shadow = select(0.0, 1.0 - unshadowed(level, vec3(0.0), noise, 1.0), on_level) * wash * 1.4;
            light = undisplayed(PAPER * (1.0 - shadow * vec3(0.27, 0.27, 0.24))) / daylight.exposure;
        }
    } else if on_level {
        light = through_air(sea(level, direction, light, select(level.y - at.y, 200.0, depth == 0.0)), level, direction);
    } else if depth > 0.0 {
        light = through_air(light, at, direction);
    } else {
        light = heavens(direction);
    }
    textureStore(new_lit, id.xy, vec4(min(light * daylight.exposure, vec3(200.0)), 1.0));
}

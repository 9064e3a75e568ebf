// Boulders and buildings.

const BOULDER_SIDE = 7u;
const STONE = 0u;
const PLASTER = 1u;
const TIMBER = 2u;
const THATCH = 3u;
const TILES = 4u;
const GLASS = 5u;

@group(0) @binding(20) var<uniform> village_offset: vec3f;

struct Boulder {
    @location(0) at_radius: vec4f,
    @location(1) roll: u32,
    @location(2) sky: f32,
}

struct Facet {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal_sky: vec4f,
    // Its shade, and how readily moss grows.
    @location(2) @interpolate(flat) tone_moss: vec2f,
}

@vertex
fn boulder_vertex(boulder: Boulder, @builtin(vertex_index) index: u32) -> Facet {
    let face = index / (BOULDER_SIDE * BOULDER_SIDE);
    let grid = vec2(f32(index % BOULDER_SIDE), f32(index / BOULDER_SIDE % BOULDER_SIDE)) / f32(BOULDER_SIDE - 1u) * 2.0 - 1.0;
    let side = f32(face & 1u) * 2.0 - 1.0;
    let cube = vec3(tan(grid.x * side * PI / 4.0), tan(grid.y * PI / 4.0), side);
    let way = normalize(array(cube, cube.zxy, cube.yzx)[face / 2u]);
    // The nearest of the planes wins, softly, which rounds the edges.
    var sum = 1.0;
    var normal = way;
    for (var plane = 0u; plane < 12u; plane++) {
        let lots = unpack4x8unorm(hash(boulder.roll + plane));
        let facing = normalize(lots.xyz - 0.499);
        let weight = pow(max(dot(way, facing) / (0.5 + 0.35 * lots.w), 1e-3), 18.0);
        sum += weight;
        normal += facing * weight;
    }
    let lots = unpack4x8unorm(boulder.roll);
    let stretch = vec3(0.9 + 0.4 * lots.x, 0.6 + 0.35 * lots.y, 0.9 + 0.4 * lots.z) * boulder.at_radius.w;
    let out = way * pow(sum, -1.0 / 18.0);
    let at = boulder.at_radius.xyz + (out + vec3(0.0, 0.12, 0.0)) * stretch;
    let sky = boulder.sky * mix(0.55, 1.0, ramp(-0.2, 0.4, out.y));
    return Facet(view.clip_from_world * vec4(at, 1.0), at, vec4(normalize(normal / stretch), sky), vec2(0.9 + 0.5 * lots.w, 1.0 - boulder.sky));
}

@fragment
fn boulder_fragment(in: Facet) -> Surface {
    let smooth_normal = normalize(in.normal_sky.xyz);
    let stone = rock(in.at, dpdx(in.at), dpdy(in.at), smooth_normal, 32.0, dither(in.clip.xy));
    let moss = ramp(0.5, 0.75, in.tone_moss.y * (smooth_normal.y + 0.5) + (stone.relief - 1.0) * 0.5) * ramp(0.05, 0.3, in.tone_moss.y);
    let albedo = mix(stone.albedo * in.tone_moss.x, vec3(0.06, 0.1, 0.02) * stone.relief, moss);
    return surface(albedo, in.normal_sky.w, normalize(stone.normal + smooth_normal), 0.0);
}

struct Wall {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    @location(2) @interpolate(flat) finish: vec4u,
}

@vertex
fn building_vertex(@location(0) position: vec3f, @location(1) uv: vec2f, @location(2) normal: vec4f, @location(3) finish: vec4u) -> Wall {
    return Wall(view.clip_from_world * vec4(position + village_offset, 1.0), uv, normal, finish);
}

// Courses of blocks that break joint: the place within a block, and two rolls for it.
fn course(uv: vec2f, size: vec2f, unevenness: f32) -> vec4f {
    let row = floor(uv.y / size.y);
    let lots = unpack4x8unorm(hash(u32(row + 999.0)));
    let along = uv.x / (size.x * (1.0 + unevenness * (lots.y - 0.5))) + row * 0.5 + lots.x * unevenness;
    return vec4(fract(along), fract(uv.y / size.y), unpack4x8unorm(hash(u32(along + 999.0) * 4099u + u32(row + 999.0))).xy);
}

@fragment
fn building_fragment(in: Wall) -> Surface {
    let material = in.finish.a;
    var albedo = pow(vec3f(in.finish.rgb) / 255.0 + 1e-4, vec3(2.2));
    let stains = textureSample(noise, repeating, in.uv / vec2(9.0, 16.0));
    let grain = textureSample(noise, repeating, in.uv / select(vec2(1.1), vec2(0.5, 7.0), material == TIMBER || material == THATCH));
    // Patterns fade to their mean before they can shimmer.
    let sharp = ramp(0.16, 0.04, length(fwidth(in.uv)));
    var tilt = vec2(0.0);
    var light = (0.7 + 0.6 * stains.r) * (0.75 + 0.5 * grain.g);
    switch material {
        case GLASS: {
            if frame.sun.y < 0.02 + 0.06 * frame.cloud && albedo.r > 0.1 {
                return Surface(vec4(albedo.r * vec3(1.0, 0.5, 0.15) * light, 1.0), vec4(in.normal_sky.xyz * 0.5 + 0.5, LAMP));
            }
            albedo = vec3(0.02, 0.027, 0.035);
        }
        case STONE: {
            let block = course(in.uv + (stains.rg - 0.5) * 0.25 + (grain.rg - 0.5) * 0.05, vec2(0.46, 0.22), 0.9);
            let edge = (0.5 - abs(block.xy - 0.5)) * vec2(0.46, 0.22);
            light *= mix(0.85, (0.62 + 0.6 * block.z) * mix(0.5, 1.0, ramp(0.006, 0.025, min(edge.x, edge.y))), sharp);
            albedo *= 1.0 + vec3(0.16, 0.02, -0.16) * (block.w - 0.5);
            tilt = (block.xy - 0.5) * ramp(0.07, 0.0, min(edge.x, edge.y)) * 1.2 + (block.zw - 0.5) * 0.2;
        }
        case TILES: {
            let tile = course(in.uv + vec2(0.0, stains.g * 0.1), vec2(0.22, 0.26), 0.15);
            light *= mix(0.82, (0.7 + 0.55 * tile.z) * mix(0.4, 1.0, ramp(1.0, 0.8, tile.y) * ramp(0.0, 0.08, tile.x)), sharp);
            albedo = mix(albedo, vec3(0.13, 0.14, 0.06), ramp(0.55, 0.75, stains.g) * 0.6);
            tilt = (tile.zw - 0.5) * 0.25;
        }
        case THATCH: {
            light *= (0.45 + 1.1 * grain.r) * mix(0.92, 1.05 - 0.3 * fract(in.uv.y / 0.55 + grain.g), sharp);
            albedo = mix(albedo, vec3(0.12, 0.12, 0.06), ramp(0.5, 0.75, stains.g) * 0.5);
            tilt = grain.rg - 0.5;
        }
        case TIMBER: {
            let plank = course(in.uv.yx, vec2(5.0, 0.19), 0.5);
            light *= mix(0.9, (0.75 + 0.45 * plank.z) * mix(0.55, 1.0, ramp(0.0, 0.1, plank.y)), sharp);
        }
        default: {
            light = (0.75 + 0.4 * stains.r) * (0.9 + 0.16 * grain.g);
            tilt = (grain.rg - 0.5) * 0.25;
        }
    }
    let flat = normalize(in.normal_sky.xyz);
    let across = normalize(vec3(flat.z + 1e-4, 0.0, -flat.x));
    return surface(albedo * light, in.normal_sky.w, normalize(flat + (across * tilt.x + cross(flat, across) * tilt.y) * sharp), 0.0);
}

// Boulders and buildings. A boulder has no mesh: it is a cube sphere, cut by random planes under a smooth minimum.
// Buildings are meshes with procedural materials, made of noise and courses of blocks.
//
// Source: our own.
// Cost: a hash and a power for each plane, per vertex of a boulder. Per pixel, four reads for a boulder and two for a
// building.
// Gaps: boulders are always convex. The relief of a wall is in its normal alone, and windows reflect nothing.

// The vertices along each face of a boulder's cube.
const BOULDER_SIDE = 7u;

// The materials of buildings.
const STONE = 0u;
const PLASTER = 1u;
const TIMBER = 2u;
const THATCH = 3u;
const TILES = 4u;
const GLASS = 5u;

// From the camera to the village's middle.
@group(0) @binding(20) var<uniform> village_offset: vec3f;

// ---- Boulders.

struct Boulder {
    @location(0) at_radius: vec4f,
    @location(1) roll: u32,
    @location(2) sky: f32,
}

struct BoulderPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal_sky: vec4f,
    // Its brightness, and how readily moss grows.
    @location(2) @interpolate(flat) tone_moss: vec2f,
}

// The direction of a vertex. Tangents space the vertices of a face by equal angles.
fn cube_sphere(index: u32) -> vec3f {
    let face = index / (BOULDER_SIDE * BOULDER_SIDE);
    let grid = vec2(f32(index % BOULDER_SIDE), f32(index / BOULDER_SIDE % BOULDER_SIDE));
    let on_face = grid / f32(BOULDER_SIDE - 1u) * 2.0 - 1.0;
    let side = f32(face & 1u) * 2.0 - 1.0;
    let cube = vec3(tan(on_face.x * side * PI / 4.0), tan(on_face.y * PI / 4.0), side);
    return normalize(array(cube, cube.zxy, cube.yzx)[face / 2u]);
}

struct CutSphere {
    position: vec3f,
    // Of any length.
    normal: vec3f,
}

// The surface of a unit sphere in one direction, after planes have cut it.
// The nearest of the planes wins, softly, which rounds the edges.
fn cut_sphere(direction: vec3f, roll: u32) -> CutSphere {
    const PLANES = 12u;
    const EDGE_SHARPNESS = 18.0;
    const NEAREST_PLANE = 0.5;
    const PLANE_DISTANCE_SPREAD = 0.35;
    // No byte gives this, so no plane's normal is zero.
    const MIDDLE_ROLL = 0.499;
    const LEAST_NEARNESS = 1e-3;

    var sum = 1.0;
    var normal = direction;
    for (var plane = 0u; plane < PLANES; plane++) {
        let rolls = unpack4x8unorm(hash(roll + plane));
        let facing = normalize(rolls.xyz - MIDDLE_ROLL);
        let nearness = dot(direction, facing) / (NEAREST_PLANE + PLANE_DISTANCE_SPREAD * rolls.w);
        let weight = pow(max(nearness, LEAST_NEARNESS), EDGE_SHARPNESS);
        sum += weight;
        normal += facing * weight;
    }
    return CutSphere(direction * pow(sum, -1.0 / EDGE_SHARPNESS), normal);
}

@vertex
fn boulder_vertex(boulder: Boulder, @builtin(vertex_index) index: u32) -> BoulderPoint {
    const LEAST_STRETCH = vec3(0.9, 0.6, 0.9);
    const STRETCH_SPREAD = vec3(0.4, 0.35, 0.4);
    // Its middle is this many radii above the ground.
    const LIFT = 0.12;
    const UNDERSIDE_SKY = 0.55;
    const UNDERSIDE_TO_TOP = vec2(-0.2, 0.4);
    const DARKEST = 0.9;
    const BRIGHTNESS_SPREAD = 0.5;

    let cut = cut_sphere(cube_sphere(index), boulder.roll);
    let rolls = unpack4x8unorm(boulder.roll);
    let stretch = (LEAST_STRETCH + STRETCH_SPREAD * rolls.xyz) * boulder.at_radius.w;
    let at = boulder.at_radius.xyz + (cut.position + vec3(0.0, LIFT, 0.0)) * stretch;
    let sky = boulder.sky * mix(UNDERSIDE_SKY, 1.0, ramp(UNDERSIDE_TO_TOP.x, UNDERSIDE_TO_TOP.y, cut.position.y));
    return BoulderPoint(
        view.clip_from_world * vec4(at, 1.0),
        at,
        vec4(normalize(cut.normal / stretch), sky),
        vec2(DARKEST + BRIGHTNESS_SPREAD * rolls.w, 1.0 - boulder.sky),
    );
}

// Moss grows in shade, on top, and on the high points of the stone.
fn boulder_moss(shade: f32, normal: vec3f, relief: f32) -> f32 {
    const ON_SIDES = 0.5;
    const RELIEF_WEIGHT = 0.5;
    const MOSSY = vec2(0.5, 0.75);
    const ENOUGH_SHADE = vec2(0.05, 0.3);

    let habitat = shade * (normal.y + ON_SIDES) + (relief - 1.0) * RELIEF_WEIGHT;
    return ramp(MOSSY.x, MOSSY.y, habitat) * ramp(ENOUGH_SHADE.x, ENOUGH_SHADE.y, shade);
}

@fragment
fn boulder_fragment(in: BoulderPoint) -> Surface {
    const TEXTURE_M = 32.0;
    const MOSS = vec3(0.06, 0.1, 0.02);

    let smooth_normal = normalize(in.normal_sky.xyz);
    let stone = rock(in.at, dpdx(in.at), dpdy(in.at), smooth_normal, TEXTURE_M, dither(in.clip.xy));
    let moss = boulder_moss(in.tone_moss.y, smooth_normal, stone.relief);
    let albedo = mix(stone.albedo * in.tone_moss.x, MOSS * stone.relief, moss);
    return surface(albedo, in.normal_sky.w, normalize(stone.normal + smooth_normal), 0.0);
}

// ---- Buildings.

struct BuildingPoint {
    @builtin(position) clip: vec4f,
    // In metres.
    @location(0) uv: vec2f,
    @location(1) normal_sky: vec4f,
    // The colour as sRGB bytes, and the material.
    @location(2) @interpolate(flat) finish: vec4u,
}

@vertex
fn building_vertex(
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) normal: vec4f,
    @location(3) finish: vec4u,
) -> BuildingPoint {
    return BuildingPoint(view.clip_from_world * vec4(position + village_offset, 1.0), uv, normal, finish);
}

struct Block {
    // The place within the block, from 0 to 1.
    within: vec2f,
    rolls: vec2f,
}

// A running bond: courses of blocks that break joint.
fn block_at(uv: vec2f, size_m: vec2f, unevenness: f32) -> Block {
    // Keeps what is hashed from being negative.
    const INDEX_OFFSET = 999.0;
    const COLUMN_SALT = 4099u;

    let course = floor(uv.y / size_m.y);
    let course_key = u32(course + INDEX_OFFSET);
    let course_rolls = unpack4x8unorm(hash(course_key));
    let length_m = size_m.x * (1.0 + unevenness * (course_rolls.y - 0.5));
    let along = uv.x / length_m + course * 0.5 + course_rolls.x * unevenness;
    let rolls = unpack4x8unorm(hash(u32(along + INDEX_OFFSET) * COLUMN_SALT + course_key)).xy;
    return Block(vec2(fract(along), fract(uv.y / size_m.y)), rolls);
}

// What the materials of a building draw their patterns from.
struct PatternPoint {
    uv: vec2f,
    // Broad and fine noise, two fields of each.
    stains: vec2f,
    grain: vec2f,
    // 1 close by. Patterns fade to their mean before they can shimmer.
    sharpness: f32,
}

struct Cladding {
    colour: vec3f,
    brightness: f32,
    // Of the normal, across the face and up it.
    tilt: vec2f,
}

fn masonry(plain: Cladding, at: PatternPoint) -> Cladding {
    const BLOCK_M = vec2(0.46, 0.22);
    const UNEVENNESS = 0.9;
    const BROAD_WARP_M = 0.25;
    const FINE_WARP_M = 0.05;
    const MEAN_BRIGHTNESS = 0.85;
    const DARKEST_BLOCK = 0.62;
    const BLOCK_SPREAD = 0.6;
    const JOINT_BRIGHTNESS = 0.5;
    const JOINT_TO_FACE_M = vec2(0.006, 0.025);
    const HUE_SHIFT = vec3(0.16, 0.02, -0.16);
    const BEVEL_M = 0.07;
    const BEVEL_TILT = 1.2;
    const BLOCK_TILT = 0.2;

    let warped = at.uv + (at.stains - 0.5) * BROAD_WARP_M + (at.grain - 0.5) * FINE_WARP_M;
    let block = block_at(warped, BLOCK_M, UNEVENNESS);
    let to_edges_m = (0.5 - abs(block.within - 0.5)) * BLOCK_M;
    let to_edge_m = min(to_edges_m.x, to_edges_m.y);
    let joint = mix(JOINT_BRIGHTNESS, 1.0, ramp(JOINT_TO_FACE_M.x, JOINT_TO_FACE_M.y, to_edge_m));
    var out = plain;
    out.colour *= 1.0 + HUE_SHIFT * (block.rolls.y - 0.5);
    out.brightness *= mix(MEAN_BRIGHTNESS, (DARKEST_BLOCK + BLOCK_SPREAD * block.rolls.x) * joint, at.sharpness);
    out.tilt = (block.within - 0.5) * ramp(BEVEL_M, 0.0, to_edge_m) * BEVEL_TILT + (block.rolls - 0.5) * BLOCK_TILT;
    return out;
}

fn roof_tiles(plain: Cladding, at: PatternPoint) -> Cladding {
    const TILE_M = vec2(0.22, 0.26);
    const UNEVENNESS = 0.15;
    const SAG_M = 0.1;
    const MEAN_BRIGHTNESS = 0.82;
    const DARKEST_TILE = 0.7;
    const TILE_SPREAD = 0.55;
    // A tile is dark under the one above it, and in the gap at its side. Both are shares of its size.
    const GAP_BRIGHTNESS = 0.4;
    const OVERLAP_FROM = 0.8;
    const SIDE_GAP = 0.08;
    const MOSS = vec3(0.13, 0.14, 0.06);
    const MOSS_PATCHES = vec2(0.55, 0.75);
    const MOSS_OPACITY = 0.6;
    const TILE_TILT = 0.25;

    let tile = block_at(at.uv + vec2(0.0, at.stains.g * SAG_M), TILE_M, UNEVENNESS);
    let gap = mix(GAP_BRIGHTNESS, 1.0, ramp(1.0, OVERLAP_FROM, tile.within.y) * ramp(0.0, SIDE_GAP, tile.within.x));
    var out = plain;
    out.colour = mix(plain.colour, MOSS, ramp(MOSS_PATCHES.x, MOSS_PATCHES.y, at.stains.g) * MOSS_OPACITY);
    out.brightness *= mix(MEAN_BRIGHTNESS, (DARKEST_TILE + TILE_SPREAD * tile.rolls.x) * gap, at.sharpness);
    out.tilt = (tile.rolls - 0.5) * TILE_TILT;
    return out;
}

fn thatch(plain: Cladding, at: PatternPoint) -> Cladding {
    const COURSE_M = 0.55;
    const MEAN_BRIGHTNESS = 0.92;
    const COURSE_BRIGHTEST = 1.05;
    const COURSE_DARKENING = 0.3;
    const DARKEST_STRAW = 0.45;
    const STRAW_SPREAD = 1.1;
    const MOSS = vec3(0.12, 0.12, 0.06);
    const MOSS_PATCHES = vec2(0.5, 0.75);
    const MOSS_OPACITY = 0.5;

    let course = COURSE_BRIGHTEST - COURSE_DARKENING * fract(at.uv.y / COURSE_M + at.grain.g);
    var out = plain;
    out.colour = mix(plain.colour, MOSS, ramp(MOSS_PATCHES.x, MOSS_PATCHES.y, at.stains.g) * MOSS_OPACITY);
    out.brightness *= (DARKEST_STRAW + STRAW_SPREAD * at.grain.r) * mix(MEAN_BRIGHTNESS, course, at.sharpness);
    out.tilt = at.grain - 0.5;
    return out;
}

// Upright planks.
fn timber(plain: Cladding, at: PatternPoint) -> Cladding {
    const PLANK_M = vec2(5.0, 0.19);
    const UNEVENNESS = 0.5;
    const MEAN_BRIGHTNESS = 0.9;
    const DARKEST_PLANK = 0.75;
    const PLANK_SPREAD = 0.45;
    const GAP_BRIGHTNESS = 0.55;
    const GAP_SHARE = 0.1;

    let plank = block_at(at.uv.yx, PLANK_M, UNEVENNESS);
    let gap = mix(GAP_BRIGHTNESS, 1.0, ramp(0.0, GAP_SHARE, plank.within.y));
    var out = plain;
    out.brightness *= mix(MEAN_BRIGHTNESS, (DARKEST_PLANK + PLANK_SPREAD * plank.rolls.x) * gap, at.sharpness);
    return out;
}

// More even than the other materials.
fn plaster(colour: vec3f, at: PatternPoint) -> Cladding {
    const DARKEST_STAIN = 0.75;
    const STAIN_SPREAD = 0.4;
    const DARKEST_GRAIN = 0.9;
    const GRAIN_SPREAD = 0.16;
    const GRAIN_TILT = 0.25;

    let brightness = (DARKEST_STAIN + STAIN_SPREAD * at.stains.r) * (DARKEST_GRAIN + GRAIN_SPREAD * at.grain.g);
    return Cladding(colour, brightness, (at.grain - 0.5) * GRAIN_TILT);
}

// What the other materials start from.
fn stained(colour: vec3f, at: PatternPoint) -> Cladding {
    const DARKEST_STAIN = 0.7;
    const STAIN_SPREAD = 0.6;
    const DARKEST_GRAIN = 0.75;
    const GRAIN_SPREAD = 0.5;

    let brightness = (DARKEST_STAIN + STAIN_SPREAD * at.stains.r) * (DARKEST_GRAIN + GRAIN_SPREAD * at.grain.g);
    return Cladding(colour, brightness, vec2(0.0));
}

fn pattern_point(uv: vec2f, material: u32) -> PatternPoint {
    const STAIN_NOISE_M = vec2(9.0, 16.0);
    const GRAIN_NOISE_M = vec2(1.1);
    const FIBRE_NOISE_M = vec2(0.5, 7.0);
    const SHARP_PIXEL_M = vec2(0.16, 0.04);

    let is_fibrous = material == TIMBER || material == THATCH;
    let stains = textureSample(noise, repeating, uv / STAIN_NOISE_M).rg;
    let grain = textureSample(noise, repeating, uv / select(GRAIN_NOISE_M, FIBRE_NOISE_M, is_fibrous)).rg;
    return PatternPoint(uv, stains, grain, ramp(SHARP_PIXEL_M.x, SHARP_PIXEL_M.y, length(fwidth(uv))));
}

// Lamps are lit at dusk, and sooner under cloud. Some rooms stay dark.
fn is_window_lit(lamp: f32) -> bool {
    const DUSK_SUN_SINE = 0.02;
    const OVERCAST_EXTRA_SINE = 0.06;
    const DIMMEST_LAMP = 0.1;
    return frame.sun.y < DUSK_SUN_SINE + OVERCAST_EXTRA_SINE * frame.cloud && lamp > DIMMEST_LAMP;
}

fn tilted(face_normal: vec3f, tilt: vec2f, strength: f32) -> vec3f {
    // Gives an answer for a level face.
    const NUDGE = 1e-4;
    let across = normalize(vec3(face_normal.z + NUDGE, 0.0, -face_normal.x));
    return normalize(face_normal + (across * tilt.x + cross(face_normal, across) * tilt.y) * strength);
}

@fragment
fn building_fragment(in: BuildingPoint) -> Surface {
    const GAMMA = 2.2;
    const OFF_ZERO = 1e-4;
    const LAMP_TINT = vec3(1.0, 0.5, 0.15);
    const DARK_GLASS = vec3(0.02, 0.027, 0.035);

    let material = in.finish.a;
    let colour = pow(vec3f(in.finish.rgb) / 255.0 + OFF_ZERO, vec3(GAMMA));
    let at = pattern_point(in.uv, material);
    var cladding = stained(colour, at);
    switch material {
        case GLASS: {
            // The colour of glass is the brightness of the lamp behind it.
            let lamp = colour.r;
            if is_window_lit(lamp) {
                let glow = lamp * LAMP_TINT * cladding.brightness;
                return Surface(vec4(glow, 1.0), vec4(in.normal_sky.xyz * 0.5 + 0.5, LAMP));
            }
            cladding.colour = DARK_GLASS;
        }
        case STONE: {
            cladding = masonry(cladding, at);
        }
        case TILES: {
            cladding = roof_tiles(cladding, at);
        }
        case THATCH: {
            cladding = thatch(cladding, at);
        }
        case TIMBER: {
            cladding = timber(cladding, at);
        }
        default: {
            cladding = plaster(colour, at);
        }
    }
    let normal = tilted(normalize(in.normal_sky.xyz), cladding.tilt, at.sharpness);
    return surface(cladding.colour * cladding.brightness, in.normal_sky.w, normal, 0.0);
}

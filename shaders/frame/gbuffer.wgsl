// The layout of the G-buffer.
//
// Source: a common technique.
// Cost: 8 bytes a pixel, and 4 of depth.
// Gaps: there is no roughness or metalness, and a normal has 8 bits an axis.
// Imports and shared constants: `src/render/frame/shaders.rs`.

// The G-buffer: what the surface pass leaves for lighting.
struct Surface {
    // The colour, and the share of the sky that is seen.
    @location(0) albedo: vec4f,
    // The normal, and how much light shines through; anything above 0 is lit as foliage.
    // The highest values mark a lamp, and fresh water, whose "normal" is its current and its depth.
    @location(1) normal: vec4f,
}

// Marks in the place of translucency.
const LAMP = 0.95;
const WATER = 1.0;
// Turf is lit as foliage too, but lets less through than any crown.
const TURF = 0.12;
// This exact byte marks an animal, which is opaque, and on which no snow lies.
const FUR = 9.0 / 255.0;
// The depth of fresh water that fills its channel.
const PACKED_DEPTH_M = 8.0;
// No river is as fast as this packed current, which marks water that never freezes.
const HOT_SPRING = vec2(0.0);
// Where a signed number that is packed in a byte has its zero: 128 of 255.
const PACKED_ZERO = 0.502;

fn surface(albedo: vec3f, sky: f32, normal: vec3f, translucency: f32) -> Surface {
    // Clear of the marks.
    const MAX_TRANSLUCENCY = 0.9;
    return Surface(vec4(albedo, sky), vec4(normal * 0.5 + 0.5, min(translucency, MAX_TRANSLUCENCY)));
}

fn is_fur(found: Surface) -> bool {
    return abs(found.normal.a - FUR) < 0.5 / 255.0;
}

// Once lighting is done, the normals' texture takes motion vectors: three bytes, and the cube root of their scale.
const MOST_MOTION_M = 8.0;

fn motion_scale(byte: f32) -> f32 {
    return byte * byte * byte * MOST_MOTION_M;
}

fn packed_motion(way_m: vec3f) -> vec4f {
    let longest = max(max(abs(way_m.x), abs(way_m.y)), abs(way_m.z));
    let byte = ceil(pow(saturate(longest / MOST_MOTION_M), 1.0 / 3.0) * 255.0) / 255.0;
    return vec4(way_m / (motion_scale(byte) + TINY) * 0.5 + 0.5, byte);
}

fn unpacked_motion(texel: vec4f) -> vec3f {
    return (texel.xyz * 2.0 - 1.0) * motion_scale(texel.a);
}

// The zone in which a plant has its nearest level of detail. `src/render/plants/near/zone.rs` sets its shape.
// Imports and shared constants: `src/render/plants/shaders.rs`.

// Only the nearest level and the first of the ordinary ones reach into it.
override HAS_ZONE = true;

// A place from the zone's middle, in its radii. Where a plant has no zone, every place is outside.
fn zone_place(plant: Drawn, at: vec3f) -> vec3f {
    const OUTSIDE = vec3(2.0);
    let radius = shapes[shape_index(plant.shape_light)].near_m[variant_of(plant.look)] * view.near_scale;
    return select(OUTSIDE, (at - view.near_axis * dot(at, view.near_axis)) / max(radius, TINY), radius > 0.0);
}

// Whether a pixel belongs to the nearest level. `noise` runs from 0 to 1.
fn is_in_zone(place: vec3f, noise: f32) -> bool {
    // The outer part of the radius, over which the levels fade into each other.
    const EDGE = 0.1;
    let radius = 1.0 - EDGE * noise;
    return dot(place, place) < radius * radius;
}

// Whether a pixel is left to another level, or to the plant's other look.
fn is_left_out(pixel: vec2f, fade: f32, place: vec3f, is_near: bool) -> bool {
    const ZONE_REROLL = 5.0;
    if !is_near && fade == 1.0 && (!HAS_ZONE || dot(place, place) >= 1.0) {
        return false;
    }
    let noise = dither(pixel);
    let is_faded = fade < 1.0 && faded_out(fade, noise);
    return is_faded || (HAS_ZONE && is_in_zone(place, fract(noise * ZONE_REROLL)) != is_near);
}

// Moves a thin stem's surface out by some pixels, so that it cannot slip between them and leave what it bears afloat.
fn widened(at: vec3f, normal: vec3f, pixels: f32) -> vec3f {
    return at + normal * length(at) * view.pixel_rad * pixels;
}

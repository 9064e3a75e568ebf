// Bakes a model's views for its impostor. One instance draws one view into its cell, and `shapes` holds the one shape.
// `src/render/plants/impostor_baker.rs` gives the source, cost and gaps.
// Imports and shared constants: `src/render/plants/shaders.rs`.

override AZIMUTHS = 4u;

// Right, up, and toward the viewer.
fn bake_axes(cell: u32) -> mat3x3f {
    let azimuth = f32(cell % AZIMUTHS) * TAU / f32(AZIMUTHS);
    let elevation = f32(cell / AZIMUTHS) * ELEVATION_STEP;
    let toward = vec3(cos(azimuth) * cos(elevation), sin(elevation), sin(azimuth) * cos(elevation));
    let right = vec3(sin(azimuth), 0.0, -cos(azimuth));
    return mat3x3(right, cross(toward, right), toward);
}

// An orthographic projection of the model into its cell.
fn bake_clip(cell: u32, position: vec3f) -> vec4f {
    // How far to each side of the middle of the depth range a model may reach.
    const DEPTH_REACH = 0.3;

    let at = position * bake_axes(cell);
    let extent = shapes[0].extents[cell / AZIMUTHS];
    let half_width = extent.x;
    let bottom = extent.y;
    let top = extent.z;
    let in_cell = vec2(at.x / half_width * 0.5 + 0.5, (top - at.y) / (top - bottom));
    let uv = (vec2(f32(cell / AZIMUTHS), f32(cell % AZIMUTHS)) + in_cell) / vec2(f32(ELEVATIONS), f32(AZIMUTHS));
    let depth = 0.5 + DEPTH_REACH * at.z / (shapes[0].height + shapes[0].radius);
    return vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0);
}

// A texel of an impostor holds colour and coverage, then the normal's X and Y in that view, leafiness, and sky.
fn baked_texel(colour: vec3f, normal_sky: vec4f, leafiness: f32) -> Surface {
    return Surface(vec4(colour, 1.0), vec4(normal_sky.xy * 0.5 + 0.5, leafiness, normal_sky.w));
}

@vertex
fn bake_organ_vertex(vertex: Vertex, @builtin(instance_index) cell: u32) -> Organ {
    const MIDDLE_ROLL = 0.5;
    let uv = organ_uv(0u, vertex, roll_of(vertex));
    var out = organ(0u, vertex, uv, bake_clip(cell, vertex.position), MIDDLE_ROLL, vec2(0.0));
    out.normal_sky = vec4(vertex.normal.xyz * bake_axes(cell), vertex.normal.w);
    return out;
}

@fragment
fn bake_organ_fragment(in: Organ) -> Surface {
    let texel = sample_sheet(in, footprint_at(in.uv).mip);
    if texel.a < select(SHEET_ALPHA_CUTOFF, twig_cutoff(still_dither(in.clip.xy)), is_bare_twig(in)) {
        discard;
    }
    return baked_texel(texel.rgb, in.normal_sky, f32(is_marked(in, IS_LEAF)));
}

@vertex
fn bake_wood_vertex(vertex: Vertex, @builtin(instance_index) cell: u32) -> Wood {
    // As much as a mesh is widened where it gives way to its impostor, against the plant's height.
    const WIDENING = 0.0008;
    let at = vertex.position + vertex.normal.xyz * shapes[0].height * WIDENING;
    // The foot runs on into the ground, and must not show.
    let above_ground = vec3(at.x, max(at.y, 0.0), at.z);
    var out = wood(0u, vertex, bake_clip(cell, above_ground));
    out.normal_sky = vec4(vertex.normal.xyz * bake_axes(cell), vertex.normal.w);
    return out;
}

@fragment
fn bake_wood_fragment(in: Wood) -> Surface {
    let texel = textureSample(barks, repeating, in.uv, u32(in.skin_fade.x));
    return baked_texel(tinted(texel.rgb, in.tint), in.normal_sky, 0.0);
}

// Far plants as one quad each, which shows the nearest baked view. Texels are multiplied by their coverage.

override AZIMUTHS = 4u;

@group(0) @binding(20) var<storage> drawn: array<Drawn>;
@group(0) @binding(21) var<storage> counters: Tally;
@group(0) @binding(22) var impostor_colours: texture_2d_array<f32>;
@group(0) @binding(23) var impostor_normals: texture_2d_array<f32>;

struct Card {
    @builtin(position) clip: vec4f,
    // The place in a cell, and the share of the sky that the neighbours leave.
    @location(0) uv_light: vec3f,
    // The column and row of the view (a fraction mixes in the next), the layer, and the fade.
    @location(1) @interpolate(flat) cell: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) tone_translucency: vec4f,
    // The way to the eye, and the gene for flower colour of a low plant in bloom.
    @location(4) @interpolate(flat) toward_gene: vec4f,
}

// Mostly whole numbers, with a short ramp from each to the next.
fn stepped(x: f32) -> f32 {
    return floor(x) + saturate((fract(x) - 0.5) * 6.0 + 0.5);
}

fn right_of(toward: vec3f) -> vec3f {
    return normalize(vec3(toward.z + 1e-6, 0.0, -toward.x));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) batch: u32) -> Card {
    var out: Card;
    let range = counters.impostors[view.index];
    let index = batch * IMPOSTORS_PER_INSTANCE + corner / 4u;
    if index >= range.y {
        out.clip = vec4(2.0, 2.0, 2.0, 1.0);
        return out;
    }
    let plant = drawn[range.x + index];
    let shape = plant.shape_light & 0xffffu;
    let height = shapes[shape].height * plant.scale;
    let toward = select(view.toward, unit(-plant.at - vec3(0.0, height * 0.5, 0.0)), view.index == 0u);
    let right = right_of(toward);
    let look = unpack4x8unorm(plant.look);
    let turn_genes = unpack4x8snorm(plant.turn_genes);

    // From right overhead, rounding can leave the height of a unit vector above 1.
    let row = clamp(asin(saturate(toward.y)) / ELEVATION_STEP, 0.0, f32(ELEVATIONS - 1u));
    let extent = mix(shapes[shape].extents[u32(row)], shapes[shape].extents[u32(ceil(row))], fract(row)) * plant.scale;
    let column = fract(bearing(toward) - look.x * (255.0 / 256.0)) * f32(AZIMUTHS);
    let uv = vec2(f32(corner & 1u), f32((corner >> 1u) & 1u));
    let rise = mix(extent.z, extent.y, uv.y);
    // The card stands through the crown's middle. In the main view it then slides toward the eye, so that
    // the ground does not cut it; in a shadow map it is pushed back, so that it does not shade its own plant.
    var at = plant.at + right * (uv.x * 2.0 - 1.0) * extent.x * length(turn_genes.xy) * WIDEST + cross(toward, right) * rise + toward * toward.y * height * 0.5;
    if view.index == 0u {
        at *= max(1.0 - (extent.x * (0.3 + 0.7 * saturate(toward.y * 2.0)) + toward.y * height * 0.12) / length(at), 0.5);
    } else {
        at -= toward * extent.x * 0.7;
    }
    out.clip = view.clip_from_world * vec4(at, 1.0);
    // From above, all that shows of a crown is its top.
    let light = unpack4x8unorm(plant.shape_light).zw;
    out.uv_light = vec3(uv, mix(light.x, light.y, max(1.15 - uv.y * 1.4, toward.y * 0.9)));
    out.cell = vec4(stepped(column), stepped(row), f32(shapes[shape].impostor), plant.fade);
    out.tint = leaf_tint(shape, look.y, 0.5);
    out.tone_translucency = vec4(plant_tone(look.y, turn_genes.z), max(shapes[shape].translucency, 0.02));
    out.toward_gene = vec4(toward, turn_genes.w * f32(shapes[shape].height < 2.5 && shapes[shape].season.y > 0.0));
    if frame.lens > 0.0 {
        out.tint = BLEACH;
        out.tone_translucency = vec4(lens_colour(turn_genes.z), 0.13);
    }
    return out;
}

struct Lookup {
    uv: vec2f,
    dx: vec2f,
    dy: vec2f,
}

fn lookup(in: Card, noise: f32) -> Lookup {
    let cells = vec2(f32(AZIMUTHS), f32(ELEVATIONS));
    let cell = floor(in.cell.xy + noise * 0.999);
    let uv = in.uv_light.xy / cells;
    return Lookup(uv + vec2(fract(cell.x / cells.x), cell.y / cells.y), dpdx(uv) * 0.8, dpdy(uv) * 0.8);
}

@fragment
fn fragment(in: Card) -> Surface {
    let noise = dither(in.clip.xy);
    let at = lookup(in, fract(noise * 7.0));
    let colour = textureSampleGrad(impostor_colours, clamped, at.uv, u32(in.cell.z), at.dx, at.dy);
    // A dithered threshold keeps thin crowns and bare twigs as dense in every mip.
    if colour.a < 0.05 + 0.78 * fract(noise * 3.0) || faded_out(in.cell.w, noise) {
        discard;
    }
    let baked = textureSampleGrad(impostor_normals, clamped, at.uv, u32(in.cell.z), at.dx, at.dy) / colour.a;
    let flat = baked.xy * 2.0 - 1.0;
    let toward = in.toward_gene.xyz;
    let right = right_of(toward);
    let normal = right * flat.x + cross(toward, right) * flat.y + toward * (0.75 * sqrt(saturate(1.0 - dot(flat, flat))));
    let plain = colour.rgb / colour.a;
    // What is neither leaf nor green is petal.
    let other = tinted(plain, petal_tint(in.toward_gene.w * step(plain.g, max(plain.r, plain.b))));
    let albedo = mix(other, tinted(plain, in.tint) * in.tone_translucency.rgb, max(baked.a, frame.lens));
    // No shadow map holds the shade within a flat card, so the inside of the crown and its far side from the sun are darkened here.
    let outward = right * (in.uv_light.x * 2.0 - 1.0) + cross(toward, right) * (1.0 - in.uv_light.y * 2.0) * 0.6 + toward * 0.5;
    let sunlit = ramp(0.2, 1.15, baked.b + 0.3 * dot(outward, frame.light) + 0.15 * dot(normal, frame.light));
    return surface(albedo * mix(0.36, 1.0, sunlit), baked.b * clamp(in.uv_light.z, 0.3, 1.0), normal, in.tone_translucency.a * baked.a);
}

@fragment
fn shadow_fragment(in: Card) {
    let at = lookup(in, 0.5);
    let threshold = 0.15 + 0.7 * fract(52.9829189 * fract(dot(in.clip.xy, vec2(0.06711056, 0.00583715))));
    if textureSampleGrad(impostor_colours, clamped, at.uv, u32(in.cell.z), at.dx, at.dy).a < threshold {
        discard;
    }
}

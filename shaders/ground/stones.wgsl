// Loose stones: on scree, gravel bars, shingle and bare earth, and a few under trees.
// `scatter.wgsl` gives the source, cost and gaps.
// Imports and shared constants: `src/render/ground/shaders.rs`.

fn stoniness(spot: Spot) -> f32 {
    const SAND_TO_STONES = vec2(-0.7, 0.5);
    const ON_A_FOREST_FLOOR = 0.06;
    const ON_SAND = 0.03;
    const DRIFTS_M = 64.0;
    const IN_DRIFTS = vec2(0.1, 0.6);
    const TOO_STEEP = vec2(0.78, 0.66);
    const TOO_DEEP_M = vec2(0.6, 0.2);

    let in_the_open = ramp_over(SAND_TO_STONES, spot.loose) * (1.0 - spot.open_grass);
    let drifts = ramp_over(IN_DRIFTS, noise_at((spot.foot.xz + frame.camera_wrapped) / DRIFTS_M).g);
    let strays = max(ON_A_FOREST_FLOOR * spot.forest_floor.share, ON_SAND * saturate(1.0 - abs(1.0 + spot.loose)));
    return max(in_the_open * in_the_open, strays) * drifts
        * ramp_over(TOO_STEEP, length(spot.tilt)) * ramp_over(TOO_DEEP_M, spot.water_depth_m) * unburied(spot.foot);
}

// A stone is a short tube on end, whose last ring closes it.
fn piece_of(square: Square, index: u32) -> Piece {
    const RADII_M = vec2(0.035, 0.26);
    // At each ring, in radii.
    const RING_HEIGHTS = vec4(-0.35, 0.25, 0.72, 0.88);
    const RING_RADII = vec4(1.0, 0.95, 0.62, 0.0);
    const RARITY_OF_LARGE = 4.0;
    const ROUGHNESS = 0.42;
    const FLATNESS = vec2(0.45, 1.0);
    const NARROWNESS = vec2(0.6, 1.0);
    const GREY_STONE = vec3(0.2, 0.19, 0.17);
    const MOSS = vec3(0.05, 0.085, 0.015);
    const BRIGHTNESS = vec2(0.5, 1.25);
    const FOOT_STAIN = 0.55;
    const FOOT_SKY = 0.45;

    let number = index / (TUBE_RINGS * STONE_SIDES);
    let spot = spot_of(square, number, 5u, 1u);
    let growth = growth_of(number, spot, stoniness(spot));
    if growth == 0.0 {
        return NO_PIECE;
    }
    let ring = index / STONE_SIDES % TUBE_RINGS;
    let chips = unpack4x8unorm(hash(pack4x8unorm(spot.rolls) + index)) - 0.5;
    let roughness = ROUGHNESS * RING_RADII[ring];
    let around = way_of((f32(index % STONE_SIDES) + f32(ring) / 2.0 + chips.x * roughness) / f32(STONE_SIDES))
        * RING_RADII[ring] * (1.0 + chips.y * roughness) * vec2(1.0, mix(NARROWNESS.x, NARROWNESS.y, spot.rolls.w));
    let facing = way_of(spot.rolls.z);
    let height = (RING_HEIGHTS[ring] + chips.z * roughness) * mix(FLATNESS.x, FLATNESS.y, spot.tuft_rolls.x);
    let offset = on_slope(spot, facing * around.x + vec2(-facing.y, facing.x) * around.y) + vec3(0.0, height, 0.0);
    // Most are small, and those with low numbers, which are seen from farthest, are the large ones.
    let size = spot.rolls.y * spot.rolls.y * pow(saturate(1.0 - f32(number) / COUNT), RARITY_OF_LARGE);
    let at = settled(spot) + offset * mix(RADII_M.x, RADII_M.y, size) * growth;
    let greyness = max(spot.tuft_rolls.y * spot.tuft_rolls.y / 2.0, spot.open_grass);
    let bare = mix(spot.turf, GREY_STONE, greyness) * mix(BRIGHTNESS.x, BRIGHTNESS.y, spot.rolls.x);
    let mossy = spot.forest_floor.share * frame.dampness * (spot.tuft_rolls.z + chips.w + spot.forest_floor.moss);
    let albedo = mix(bare, MOSS, saturate(mossy)) * mix(FOOT_STAIN, 1.0, saturate(RING_HEIGHTS[ring] * 2.0));
    var out = piece(spot, at, albedo, mix(FOOT_SKY, 1.0, saturate(height)), offset + vec3(0.0, 1.0, 0.0), 0.0);
    out.pattern = at;
    return out;
}

@fragment
fn stone_fragment(in: Piece) -> Surface {
    const TEXTURE_M = 32.0;
    const FACETING = 0.35;

    let at = in.pattern;
    let normal = unit(mix(unit(in.normal_translucency.xyz), unit(cross(dpdy(at), dpdx(at))), FACETING));
    let stone = rock(at, dpdx(at), dpdy(at), normal, TEXTURE_M, dither(in.clip.xy));
    return surface(in.albedo_sky.rgb * stone.relief, in.albedo_sky.a, unit(stone.normal + normal), 0.0);
}

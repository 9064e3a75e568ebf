// The raw ground of each kind of scar, which turf takes back in patches as it heals.
//
// Source: our own.
// Cost: arithmetic only, once for each height of a new tile.
// Gaps: nothing finer than a tile's heights is drawn here; stones, ripples and cracks come from `layers.wgsl`.
// Imports and shared constants: `src/render/ground/shaders.rs`.

struct RawGround {
    colour: vec3f,
    // From -2 for a cracked crust and -1 for sand, to 1 for stones.
    loose: f32,
}

// Each part of `noise` runs from 0 to 1: two in bumps of some tens of metres, and two of a few.
fn raw_ground(kind: u32, noise: vec4f, height_m: f32, slope: f32) -> RawGround {
    const CHARCOAL = vec3(0.02, 0.018, 0.017);
    const ASH = vec3(0.075, 0.066, 0.056);
    const RUBBLE = vec3(0.2, 0.185, 0.16);
    const STONE_DUST = vec3(0.34, 0.29, 0.21);
    const SALT = vec3(0.68, 0.67, 0.63);
    const BRINE_STAIN = vec3(0.4, 0.34, 0.28);
    const SAND = vec3(0.42, 0.3, 0.15);
    const PALE_SAND = vec3(0.5, 0.39, 0.22);
    const SUBSOIL = vec3(0.2, 0.115, 0.055);
    const HOOF_TRACK = vec3(0.3, 0.215, 0.12);
    const WET_PEAT = vec3(0.04, 0.027, 0.018);
    const DRY_PEAT = vec3(0.145, 0.105, 0.068);
    const PATCHES = vec2(0.38, 0.62);
    const FINE_SHARE = 0.4;
    const STAINED = vec2(0.52, 0.7);
    // Flocks walk along the contours.
    const TRACKS_APART_M = 1.3;
    const TRACK_WANDER = 1.5;
    const TRACKED_SLOPE = vec2(0.02, 0.12);
    const CRUST = -2.0;
    const CLODS = 0.25;

    let blend = mix(noise.x, noise.z, FINE_SHARE);
    let patches = ramp_over(PATCHES, blend);
    switch kind {
        case BURN: {
            return RawGround(mix(CHARCOAL, ASH, patches * patches), CLODS * 2.0 * noise.w);
        }
        case QUARRY: {
            return RawGround(mix(RUBBLE, STONE_DUST, patches), 1.0 - patches * 0.5);
        }
        case SALT_FLAT: {
            return RawGround(mix(SALT, BRINE_STAIN, ramp_over(STAINED, blend)), CRUST);
        }
        case DUNES: {
            return RawGround(mix(SAND, PALE_SAND, patches), -1.0);
        }
        case HILL: {
            let track = abs(fract(height_m / TRACKS_APART_M + noise.y * TRACK_WANDER) * 2.0 - 1.0);
            let worn = mix(patches, track, ramp_over(TRACKED_SLOPE, slope) * 0.5);
            return RawGround(mix(SUBSOIL, HOOF_TRACK, worn), CLODS + noise.w * 0.5);
        }
        default: {
            return RawGround(mix(WET_PEAT, DRY_PEAT, patches), CRUST);
        }
    }
}

// The share of a place that is raw ground. `bareness` is that of the land around it.
fn raw_share(bareness: f32, noise: vec4f) -> f32 {
    const PATCHINESS = 2.2;
    const RAW = vec2(0.2, 0.8);

    let patches = (mix(noise.y, noise.w, 0.5) - 0.5) * PATCHINESS;
    return ramp_over(RAW, bareness + patches * 4.0 * bareness * (1.0 - bareness));
}

//! The two tiling textures that every scene shares, drawn at start-up.

use crate::botany::paint::mip_chain;
use crate::curve::{byte, mix, smoothstep};
use crate::dice::Dice;
use glam::{IVec2, Vec2};
use rayon::prelude::*;

pub const SIDE: usize = 512;

fn texels(texel: impl Fn(Vec2) -> [f32; 4] + Sync) -> Vec<[u8; 4]> {
    (0..SIDE * SIDE)
        .into_par_iter()
        .map(|index| texel(Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32).map(byte))
        .collect()
}

fn wave(key: u64, at: Vec2, bumps: [i32; 2]) -> f32 {
    Dice(0).key(key).tiling(
        at.x * bumps[0] as f32 + key as f32 * 0.37,
        at.y * bumps[1] as f32 + key as f32 * 0.61,
        bumps,
    )
}

fn fractal(key: u64, at: Vec2, bumps: i32, falloff: f32) -> f32 {
    let octave = |octave: i32| (wave(key + octave as u64, at, [bumps << octave; 2]) - 0.5) * falloff.powi(octave);
    0.5 + (0..6).map(octave).sum::<f32>() * 0.58
}

/// `noise` in `common.wgsl`.
pub fn noise() -> Vec<Vec<[u8; 4]>> {
    const CROWNS: i32 = 48;
    let texel = |at: Vec2| {
        let point = at * CROWNS as f32;
        let crown = |index: i32| {
            let cell = point.as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
            let offset = Dice(1).cell(cell.x.rem_euclid(CROWNS), cell.y.rem_euclid(CROWNS)).offset(0);
            ((cell.as_vec2() + 0.5 + offset.truncate() * 0.45).distance_squared(point), offset.z * 0.5 + 0.5)
        };
        let (distance, roll) =
            (0..9).map(crown).fold((9.0, 0.0), |best, next| if next.0 < best.0 { next } else { best });
        [fractal(10, at, 7, 0.53), fractal(20, at, 9, 0.6), (1.0 - distance * 1.7).max(0.0), roll]
    };
    mip_chain(texels(texel), SIDE)
}

/// `ground_detail` in `terrain.wgsl`: about 2 m of litter and turf, and a face of rock.
pub fn ground_detail() -> Vec<Vec<[u8; 4]>> {
    let mut texels = texels(|at| {
        let warped = at + (fractal(30, at, 4, 0.5) - 0.5) * 0.07;
        let strata = wave(40, warped, [3, 26]) * 0.6 + wave(41, warped, [9, 70]) * 0.4;
        let cracks = smoothstep(0.0, 0.06, (wave(42, warped, [16, 7]) - 0.5).abs());
        let rock = (strata * 0.5 + fractal(50, at, 8, 0.65) * 0.55) * mix(0.7, 1.0, cracks);
        [0.2, 0.5, fractal(60, at, 16, 0.85), rock]
    });
    // Fallen leaves, each with a shadow on those under it.
    for dice in (0..5200).map(Dice) {
        let middle = Vec2::new(dice.unit(0), dice.unit(1)) * SIDE as f32;
        let (along, length) = (Vec2::from_angle(dice.unit(2) * 6.3), mix(6.0, 13.0, dice.unit(3)));
        for step in (0..31 * 31).map(|index| IVec2::new(index % 31 - 15, index / 31 - 15)) {
            let (x, y) = (step.as_vec2().dot(along) / length, step.as_vec2().perp_dot(along) / length);
            let out = y.abs() / 0.55 + x * x;
            let at = (middle.as_ivec2() + step).rem_euclid(IVec2::splat(SIDE as i32));
            let texel = &mut texels[at.y as usize * SIDE + at.x as usize];
            if out < 1.0 {
                texel[0] = byte(mix(0.32, 0.95, dice.unit(4) * dice.unit(4)) * (1.0 + 0.12 * y.signum() + 0.1 * x));
                texel[1] = byte(dice.unit(5));
            } else if out < 1.4 {
                texel[0] = (f32::from(texel[0]) * 0.72) as u8;
            }
        }
    }
    mip_chain(texels, SIDE)
}

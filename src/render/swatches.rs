//! The tiling textures that every scene shares, drawn at start-up.

use crate::botany::paint::mip_chain;
use crate::curve::{byte, mix, smoothstep};
use crate::dice::Dice;
use glam::{IVec2, Vec2};
use rayon::prelude::*;

pub const SIDE: usize = 512;

type Mips = Vec<Vec<[u8; 4]>>;

/// Each by its name in the shaders.
pub static ALL: std::sync::LazyLock<[(&str, Mips); 5]> = std::sync::LazyLock::new(|| {
    [
        ("noise", noise()),
        ("ground_detail", ground_detail()),
        ("rock_detail", rock()),
        ("stones", stones()),
        ("ripples", ripples()),
    ]
});

fn texels(texel: impl Fn(Vec2) -> [f32; 4] + Sync) -> Vec<[u8; 4]> {
    (0..SIDE * SIDE)
        .into_par_iter()
        .map(|index| {
            texel(Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32).map(byte)
        })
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
    let octave = |octave: i32| {
        (wave(key + octave as u64, at, [bumps << octave; 2]) - 0.5) * falloff.powi(octave)
    };
    0.5 + (0..6).map(octave).sum::<f32>() * 0.58
}

/// `noise` in `common.wgsl`.
fn noise() -> Mips {
    const CROWNS: i32 = 48;
    let texel = |at: Vec2| {
        let point = at * CROWNS as f32;
        let crown = |index: i32| {
            let cell = point.as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
            let offset = Dice(1)
                .cell(cell.x.rem_euclid(CROWNS), cell.y.rem_euclid(CROWNS))
                .offset(0);
            (
                (cell.as_vec2() + 0.5 + offset.truncate() * 0.45).distance_squared(point),
                offset.z * 0.5 + 0.5,
            )
        };
        let (distance, roll) =
            (0..9).map(crown).fold(
                (9.0, 0.0),
                |best, next| if next.0 < best.0 { next } else { best },
            );
        [
            fractal(10, at, 7, 0.53),
            fractal(20, at, 9, 0.6),
            (1.0 - distance * 1.7).max(0.0),
            roll,
        ]
    };
    mip_chain(texels(texel), SIDE)
}

/// The nearest of some tiling cells: the way from its middle, the distance to its border, and its dice.
fn cell(key: u64, at: Vec2, count: [i32; 2]) -> (Vec2, f32, Dice) {
    let point = (at + 1.0) * IVec2::from(count).as_vec2();
    let (mut nearest, mut second) = ((Vec2::splat(9.0), Dice(0)), 9.0f32);
    for index in 0..9 {
        let cell = point.as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
        let dice = Dice(key << 32 | (cell.x % count[0] * 256 + cell.y % count[1]) as u64);
        let offset = point - cell.as_vec2() - 0.5 - dice.offset(0).truncate() * 0.48;
        second = second.min(offset.length().max(nearest.0.length()));
        if offset.length_squared() < nearest.0.length_squared() {
            nearest = (offset, dice);
        }
    }
    (nearest.0, second - nearest.0.length(), nearest.1)
}

/// Texels of brightness, the slope of `height` along U and V, and one more value.
fn embossed(steepness: f32, brightness_height_other: impl Fn(Vec2) -> [f32; 3] + Sync) -> Mips {
    let at = |index: usize| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
    let samples: Vec<_> = (0..SIDE * SIDE)
        .into_par_iter()
        .map(|index| brightness_height_other(at(index)))
        .collect();
    let texel = |index: usize| {
        let height = |dx: usize, dy: usize| {
            samples[(index / SIDE + dy) % SIDE * SIDE + (index + dx) % SIDE][1]
        };
        let slope = Vec2::new(
            height(1, 0) - height(SIDE - 1, 0),
            height(0, 1) - height(0, SIDE - 1),
        ) * steepness;
        [
            samples[index][0],
            0.5 + slope.x,
            0.5 + slope.y,
            samples[index][2],
        ]
        .map(byte)
    };
    mip_chain((0..SIDE * SIDE).map(texel).collect(), SIDE)
}

/// Tilted blocks in level beds, with joints between them; and patches for lichen.
fn rock() -> Mips {
    embossed(5.0, |at| {
        let (rough, patches) = (fractal(50, at, 8, 0.62), fractal(30, at, 5, 0.6));
        let warped = at + Vec2::new(rough - 0.5, patches - 0.5) * 0.05;
        let (mut height, mut light) = (
            rough * 0.9,
            0.22 + 0.42 * rough + 0.2 * wave(40, warped, [2, 23]),
        );
        for (key, count, size) in [(1, [5, 7], 1.0), (2, [13, 24], 0.36)] {
            let (offset, border, dice) = cell(key, warped, count);
            let joint =
                smoothstep(0.1, 0.0, border) * smoothstep(0.35, 0.7, wave(42 + key, at, [9, 9]));
            height += (offset.dot(dice.offset(1).truncate()) * 1.1 + dice.unit(2) * 0.25
                - joint * 0.12)
                * size;
            light *= (1.0 - 0.5 * joint) * (1.0 + 0.14 * dice.signed(3));
        }
        [light, height, patches]
    })
}

/// Loose stones, about 4 m of them; and ripples of sand.
fn stones() -> Mips {
    embossed(1.6, |at| {
        let grain = fractal(70, at, 16, 0.8);
        let (mut height, mut light) = (grain * 0.3, 0.2 + 0.36 * grain);
        for (key, count, share) in [(3, 70, 0.75), (4, 29, 0.5), (5, 12, 0.3)] {
            let (offset, border, dice) = cell(key, at + (grain - 0.5) * 0.008, [count; 2]);
            let inside = (border - 0.06).min(mix(0.3, 0.6, dice.unit(1)) - offset.length());
            if dice.unit(2) < share && inside > 0.0 {
                height = (inside.sqrt() + offset.dot(dice.offset(4).truncate()) * 0.5) * 36.0
                    / count as f32
                    + grain * 0.2;
                light = mix(0.36, 0.78, dice.unit(3)) * (0.8 + 0.4 * grain);
            } else if dice.unit(2) < share {
                light *= mix(0.55, 1.0, smoothstep(0.0, -0.1, inside));
            }
        }
        let ripple =
            (at.y * 22.0 + at.x * 3.0 + wave(71, at, [5, 6]) * 2.2 + wave(72, at, [13, 9]) * 0.6)
                .fract();
        [
            light,
            height,
            0.3 + 0.4 * smoothstep(0.0, 0.75, ripple) * smoothstep(1.0, 0.75, ripple),
        ]
    })
}

/// The net of light that waves throw on the bed, the waves' slopes, and foam.
fn ripples() -> Mips {
    let trains: Vec<_> = (0..28)
        .map(|index| {
            let dice = Dice(80).key(index);
            let way =
                (Vec2::from_angle(1.2 + dice.signed(0) * 1.3) * 2.5 * 1.11f32.powi(index as i32))
                    .round();
            (way, dice.unit(1), way.length().powf(-1.25))
        })
        .collect();
    embossed(3.2, |at| {
        let crest = |&(way, phase, size): &(Vec2, f32, f32)| {
            let along = ((at.dot(way) + phase + 64.0).fract() - 0.5).abs() * 2.0;
            smoothstep(0.0, 1.0, along) * size
        };
        let froth = fractal(81, at, 6, 0.7);
        let border = cell(6, at + (froth - 0.5) * 0.06, [11, 11]).1;
        let net = smoothstep(0.3, 0.0, border).powi(2);
        [
            net,
            trains.iter().map(crest).sum::<f32>() * 1.5,
            froth * 0.8 + net * 0.25,
        ]
    })
}

/// `ground_detail` in `terrain.wgsl`: about 2 m of litter, turf and soil.
fn ground_detail() -> Mips {
    let mut texels = texels(|at| [0.2, 0.5, fractal(60, at, 16, 0.85), fractal(66, at, 8, 0.9)]);
    // Fallen leaves, each with a shadow on those under it.
    for dice in (0..5200).map(Dice) {
        let middle = Vec2::new(dice.unit(0), dice.unit(1)) * SIDE as f32;
        let (along, length) = (
            Vec2::from_angle(dice.unit(2) * 6.3),
            mix(6.0, 13.0, dice.unit(3)),
        );
        for step in (0..31 * 31).map(|index| IVec2::new(index % 31 - 15, index / 31 - 15)) {
            let (x, y) = (
                step.as_vec2().dot(along) / length,
                step.as_vec2().perp_dot(along) / length,
            );
            let out = y.abs() / 0.55 + x * x;
            let at = (middle.as_ivec2() + step).rem_euclid(IVec2::splat(SIDE as i32));
            let texel = &mut texels[at.y as usize * SIDE + at.x as usize];
            if out < 1.0 {
                texel[0] = byte(
                    mix(0.32, 0.95, dice.unit(4) * dice.unit(4))
                        * (1.0 + 0.12 * y.signum() + 0.1 * x),
                );
                texel[1] = byte(dice.unit(5));
            } else if out < 1.4 {
                texel[0] = (f32::from(texel[0]) * 0.72) as u8;
            }
        }
    }
    mip_chain(texels, SIDE)
}

//! Paints bark that tiles both ways. X runs around the stem.

use super::BARK_SIDE;
use crate::botany::species::{BarkPattern, Species};
use crate::curve::{byte, mix, smoothstep};
use crate::dice::Dice;
use glam::{Vec2, Vec3};

const LICHEN: Vec3 = Vec3::new(0.55, 0.59, 0.47);

/// Tiling noise with `x` by `y` bumps.
fn noise(key: u64, at: Vec2, x: i32, y: i32) -> f32 {
    Dice(key << 40).tiling(at.x * x as f32, at.y * y as f32, [x, y])
}

/// For tiling cells, `x` by `y`: the distance to the nearest border, and a roll for the cell.
fn cells(key: u64, at: Vec2, x: i32, y: i32) -> (f32, f32) {
    let at = (at + 1.0) * Vec2::new(x as f32, y as f32);
    let home = at.as_ivec2();
    let (mut nearest, mut second, mut roll) = (9.0f32, 9.0f32, 0.0);
    for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
        let offset = Dice(key).offset((((home.x + dx) % x) * 64 + (home.y + dy) % y) as u64);
        let distance =
            ((home + glam::IVec2::new(dx, dy)).as_vec2() + 0.5 + offset.truncate() * 0.45)
                .distance_squared(at);
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, roll) = (distance, offset.z * 0.5 + 0.5);
        }
    }
    (second.sqrt() - nearest.sqrt(), roll)
}

/// The height of the surface, how far it has the colour of marks, and its brightness.
fn pattern(pattern: BarkPattern, at: Vec2) -> (f32, f32, f32) {
    let grain = noise(1, at, 64, 32) * 0.6 + noise(2, at, 128, 96) * 0.4;
    let blotch = noise(3, at, 5, 4) * 0.6 + noise(4, at, 13, 11) * 0.4;
    let warped =
        at + Vec2::new(noise(5, at, 6, 7) - 0.5 + (grain - 0.5) * 0.3, blotch - 0.5) * 0.05;
    match pattern {
        BarkPattern::Furrowed => {
            // Two sets of wandering furrows cross and part, and leave long ridges between them.
            let furrows = |key, count: f32| {
                let wander =
                    noise(key, at, 7, 3) * 1.1 + noise(key + 1, at, 12, 14) * 0.22 + grain * 0.07;
                ((at.x * count + wander).fract() - 0.5).abs() * 2.0
            };
            let ridge = smoothstep(0.0, 0.5, furrows(30, 7.0))
                * mix(0.25, 1.0, smoothstep(0.0, 0.3, furrows(32, 6.0)));
            let (border, roll) = cells(2, warped, 13, 7);
            let crack = smoothstep(0.12, 0.0, border) * 0.3;
            (
                (ridge - crack * ridge) * 0.8 + grain * 0.2,
                (0.85 - ridge).max(crack),
                0.66 + 0.22 * roll + 0.45 * grain,
            )
        }
        BarkPattern::Plated => {
            // Long plates of layered flakes. The cracks between them open and close along their way.
            let ragged = warped
                + Vec2::new(noise(16, at, 9, 30) - 0.5, noise(17, at, 40, 9) - 0.5)
                    * Vec2::new(0.022, 0.07);
            let (border, roll) = cells(3, ragged, 8, 2);
            let (flake_border, flake) = cells(4, ragged, 19, 9);
            let open = noise(18, at, 9, 6);
            let plate =
                1.0 - smoothstep(0.08 + 0.3 * open, 0.0, border) * smoothstep(0.1, 0.6, open);
            let mark = ((1.0 - plate) * 0.8).max(smoothstep(0.14, 0.0, flake_border) * 0.16)
                + blotch * 0.14;
            (
                plate * (0.55 + 0.25 * flake) + grain * 0.2,
                mark,
                0.66 + 0.1 * roll + 0.2 * flake + 0.36 * grain,
            )
        }
        BarkPattern::Smooth => {
            let fleck = smoothstep(0.75, 0.9, noise(6, warped, 12, 60));
            (
                0.5 + 0.15 * blotch + 0.07 * grain,
                fleck * 0.35 + smoothstep(0.5, 0.2, blotch) * 0.3,
                0.85 + 0.15 * grain + 0.2 * blotch,
            )
        }
        BarkPattern::Birch => {
            let lenticel = smoothstep(0.74, 0.84, noise(7, at, 9, 70));
            let scar = smoothstep(
                0.66,
                0.72,
                noise(8, warped, 3, 7) * 0.75 + noise(9, at, 14, 40) * 0.25,
            );
            let band = noise(10, at, 2, 22);
            (
                0.65 - 0.35 * scar * grain - 0.1 * lenticel + 0.08 * band,
                (lenticel * 0.7).max(scar),
                0.86 + 0.16 * band,
            )
        }
        BarkPattern::Ringed => {
            let ring = (at.y * 4.0 + noise(11, at, 3, 4) * 0.12).fract();
            let scar = smoothstep(0.16, 0.04, ring).max(smoothstep(0.94, 1.0, ring));
            let streak = noise(12, at, 56, 6);
            (
                0.35 + 0.35 * ring * (1.0 - scar) + 0.12 * streak,
                scar * 0.85,
                0.78 + 0.18 * ring + 0.2 * streak,
            )
        }
        BarkPattern::Fibrous => {
            let strand = noise(13, warped, 12, 1) * 0.45
                + noise(14, warped, 36, 3) * 0.35
                + noise(15, warped, 96, 6) * 0.2;
            (
                smoothstep(0.15, 0.8, strand),
                smoothstep(0.52, 0.25, strand),
                0.7 + 0.45 * strand + 0.15 * grain,
            )
        }
    }
}

pub fn texels(species: &Species) -> Vec<[u8; 4]> {
    let bark = &species.bark;
    let with_height =
        |rgb: Vec3, height: f32| [rgb.x, rgb.y, rgb.z, mix(0.5, height, bark.relief)].map(byte);
    if let Some(picture) = &species.pictures.bark {
        let small = picture.square(BARK_SIDE);
        let colours = small
            .pixels()
            .map(|texel| Vec3::new(texel[0].into(), texel[1].into(), texel[2].into()) / 255.0);
        return colours
            .map(|rgb| with_height(rgb, rgb.element_sum() / 3.0))
            .collect();
    }
    let (plain, marked) = (bark.colour.encoded(), bark.mark_colour.encoded());
    (0..BARK_SIDE * BARK_SIDE)
        .map(|index| {
            let at = Vec2::new((index % BARK_SIDE) as f32, (index / BARK_SIDE) as f32)
                / BARK_SIDE as f32;
            let (height, mark, light) = pattern(bark.pattern, at);
            let patches = noise(20, at, 7, 5) * 0.6 + noise(21, at, 40, 40) * 0.4;
            let lichen = smoothstep(0.0, 0.15, patches - 0.85 + bark.lichen * 0.7)
                * (1.0 - mark)
                * bark.lichen.ceil()
                * 0.7;
            with_height(
                (plain * light)
                    .lerp(marked, mark)
                    .lerp(LICHEN * light, lichen),
                height,
            )
        })
        .collect()
}

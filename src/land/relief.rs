//! The ground between the atlas's cells: swells on gentle land; gullies, ledges and cliffs on rock.

use super::atlas::Atlas;
use super::lakes::RIM;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use noise::{NoiseFn, Perlin};

/// The thickness of a hard bed of rock with the soft one under it.
const STRATUM_M: f32 = 62.0;
const SEA_CLIFF_M: f32 = 13.0;

pub struct Relief {
    dice: Dice,
    noise: Perlin,
}

/// A place before rivers have cut it.
pub struct Uncut {
    pub ground: f32,
    /// The height of the nearest lake, or 0 for the sea.
    pub level: f32,
    /// The most that the water can be deep here; negative outside its basin.
    pub deepest: f32,
}

impl Relief {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            noise: Perlin::new(dice.key(1).0 as u32),
        }
    }

    /// Where a place is in the atlas, which is bent a little so that nothing runs along its grid.
    pub fn warped(&self, at: DVec2) -> DVec2 {
        let push = |key| f64::from(self.dice.key(key).smooth(at.x / 230.0, at.y / 230.0)) - 0.5;
        at + DVec2::new(push(2), push(3)) * 70.0
    }

    pub fn unwarped(&self, in_atlas: DVec2) -> DVec2 {
        (0..5).fold(in_atlas, |at, _| at + in_atlas - self.warped(at))
    }

    pub fn at(&self, atlas: &Atlas, at: DVec2) -> Uncut {
        let warped = self.warped(at);
        let base = atlas.height.cubic(warped);
        if base < -25.0 {
            return Uncut {
                ground: base,
                level: 0.0,
                deepest: f32::MAX,
            };
        }
        let (level, nearness) = atlas.lakes.near(warped).unwrap_or_default();
        // Waves have worn the shores smooth.
        let beside = |level: f32| 0.2 + 0.8 * smoothstep(0.0, 14.0, (base - level).abs());
        let worn = mix(
            beside(0.0),
            beside(level) + 0.15,
            smoothstep(0.0, RIM, nearness),
        ) * smoothstep(-25.0, -10.0, base);
        let rugged = atlas.ruggedness.linear(warped);
        let mut ground = base + self.swells(at, rugged) * worn;
        if rugged > 0.0 {
            ground += self.gullies(at, atlas.height.gradient(warped)) * rugged * worn;
            ground += self.ledges(at, ground) * rugged * rugged * worn;
        }
        if ground > 1.7 && base < 70.0 {
            let headland = smoothstep(
                0.55,
                0.75,
                self.dice.key(5).smooth(at.x / 2100.0, at.y / 2100.0),
            );
            let height =
                SEA_CLIFF_M * headland * atlas.coast.linear(at) * smoothstep(70.0, 20.0, base);
            ground += height * smoothstep(1.7, 2.0 + base * 0.04, ground);
        }
        if nearness == 0.0 {
            return Uncut {
                ground,
                level: 0.0,
                deepest: f32::MAX,
            };
        }
        // Where the relief would let a lake leak, a low bank holds it.
        let bank = level + 0.7 - (nearness - RIM) * (nearness - RIM) * 130.0;
        ground += (bank - ground).max(0.0) * smoothstep(0.0, 0.3, nearness);
        Uncut {
            ground,
            level,
            deepest: if nearness > RIM {
                f32::MAX
            } else {
                (nearness - RIM) * 16.0
            },
        }
    }

    fn swells(&self, at: DVec2, rugged: f32) -> f32 {
        let (mut point, mut sum) = (at / 190.0, 0.0);
        for (gentle, rocky) in [(2.6, 16.0), (1.2, 9.0), (0.55, 5.0), (0.22, 2.2)] {
            let wave = self.noise.get(point.to_array()) as f32;
            sum += wave * gentle + (0.3 - (wave * wave + 0.003).sqrt()) * rocky * rugged;
            // Each octave is turned against the last, which hides the noise's own grid.
            point = DVec2::new(point.x * 1.9 - point.y * 1.3, point.x * 1.3 + point.y * 1.9) + 17.3;
        }
        sum
    }

    /// Furrows that run down the slope. Each finer set runs down the sides of the last, so they branch.
    fn gullies(&self, at: DVec2, mut gradient: Vec2) -> f32 {
        let mut sum = 0.0;
        for (metres, depth) in [(170.0, 26.0), (67.0, 9.0), (26.0, 2.8)] {
            let across = gradient.perp() / (gradient.length() + 0.05);
            let (cell, dice) = ((at / metres).floor(), self.dice.key(metres as u64));
            let within = (at / metres - cell).as_vec2();
            let (mut height, mut tilt) = (0.0, 0.0);
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let offset = within - corner;
                let phase = offset.dot(across)
                    + 4.0
                    + dice
                        .cell(
                            cell.x as i32 + corner.x as i32,
                            cell.y as i32 + corner.y as i32,
                        )
                        .unit(0);
                let saw = (phase - phase as u32 as f32) * 2.0 - 1.0;
                let weight =
                    smoothstep(1.0, 0.0, offset.x.abs()) * smoothstep(1.0, 0.0, offset.y.abs());
                height += (saw.abs() - 0.55) * weight;
                tilt += saw * (1.0 - saw.abs()) * weight;
            }
            sum += height * depth;
            gradient += across * tilt * 8.0 * depth / metres as f32;
        }
        sum
    }

    /// Hard beds stand out as cliffs, with ledges between them. They dip, and come and go.
    fn ledges(&self, at: DVec2, ground: f32) -> f32 {
        let wave = |key, metres: f64| self.dice.key(key).smooth(at.x / metres, at.y / metres);
        let bed = (ground + wave(6, 1100.0) * 520.0 + wave(7, 130.0) * 45.0).max(0.0) / STRATUM_M;
        let bed = bed + self.dice.smooth(f64::from(bed) * 0.4, 0.0) * 1.5;
        let within = bed - bed as u32 as f32;
        (smoothstep(0.25, 0.75, within) - within)
            * STRATUM_M
            * 0.4
            * smoothstep(0.45, 0.85, wave(8, 240.0))
    }
}

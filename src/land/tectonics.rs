//! Where the land is, and how fast it rises.

use super::WORLD_M;
use crate::curve::smoothstep;
use crate::dice::Dice;
use glam::DVec2;
use noise::{NoiseFn, Simplex};

pub struct Tectonics {
    noise: Simplex,
    dice: Dice,
}

impl Tectonics {
    pub fn new(dice: Dice) -> Self {
        Self {
            noise: Simplex::new(dice.0 as u32),
            dice,
        }
    }

    /// About -1 to 1. Each `layer` is a different field.
    fn waves(&self, at: DVec2, layer: f64, metres: f64, octaves: u32) -> f32 {
        let (mut point, mut sum, mut weight) = (at / metres + layer * 37.7, 0.0, 1.0);
        for _ in 0..octaves {
            sum += self.noise.get(point.to_array()) * weight;
            (point, weight) = (
                DVec2::new(point.x * 1.7 - point.y * 1.2, point.x * 1.2 + point.y * 1.7) + 5.1,
                weight * 0.55,
            );
        }
        sum as f32
    }

    /// Positive on land, and about 1 in the heart of the continent.
    pub fn inland(&self, at: DVec2) -> f32 {
        let from_middle = (at / WORLD_M * 2.0 - 1.0).abs().as_vec2();
        let squared = from_middle * from_middle;
        let rounded =
            (squared.element_sum().sqrt() + (squared * squared).element_sum().sqrt().sqrt()) / 2.0;
        let shelf = (0.8 - rounded) * 1.3;
        // Gulfs bite into the rim, and islands stand off it, but the heart stays whole.
        let ragged =
            0.55 * self.waves(at, 0.0, 19_000.0, 7) * (0.35 + 0.65 * smoothstep(0.2, 0.6, rounded));
        let islands = 0.42
            * smoothstep(0.2, 0.7, self.waves(at, 6.0, 5200.0, 3))
            * smoothstep(0.0, -0.12, shelf + ragged);
        let edge = smoothstep(0.82, 0.99, from_middle.max_element());
        ((shelf + ragged + islands) - 0.55 * edge * edge)
            .min((0.975 - from_middle.max_element()) * 6.0)
    }

    /// How fast the land rises, to about 1.
    pub fn uplift(&self, at: DVec2) -> f32 {
        let bend = |layer| f64::from(self.waves(at, layer, 15_000.0, 3));
        let bent = (at + DVec2::new(bend(1.0), bend(2.0)) * 4200.0) / WORLD_M - 0.5;
        // The great range runs roughly north, across the wind, so that every world has a rain shadow.
        let along = bent
            .rotate(DVec2::new(1.0, f64::from(self.dice.signed(0)) * 0.45).normalize())
            .as_vec2();
        let across = along.y - 0.05 * self.dice.signed(1) - along.x * along.x * self.dice.signed(2);
        let spine =
            smoothstep(0.17, 0.0, across.abs()) * smoothstep(0.36, 0.06, (along.x - 0.12).abs());
        let massifs = 0.45 + 0.55 * smoothstep(-0.35, 0.35, self.waves(at, 4.0, 13_000.0, 2));
        let fault = smoothstep(0.3, 0.0, self.waves(bent * WORLD_M, 3.0, 30_000.0, 1).abs());
        let lesser = fault * fault * smoothstep(-0.15, 0.4, self.waves(at, 7.0, 21_000.0, 1));
        let hills = smoothstep(-0.25, 0.6, self.waves(at, 5.0, 9000.0, 3));
        let ranges = (spine * (0.25 + 0.75 * spine * massifs)).max(0.5 * lesser);
        0.022 + 0.2 * hills * hills + ranges * smoothstep(-0.05, 0.3, self.inland(at))
    }
}

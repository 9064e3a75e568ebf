//! Fans of scree, which spread down a mountain's side from the clefts that feed them.

use super::noise_field::NoiseField;
use super::site::Site;
use super::terrain::Land;
use crate::curve::{between, ramp};
use glam::{DVec2, IVec2, Vec2};

const TALUS_KEY: u64 = 44;
/// The side of the cell that may hold the apex of a fan.
const CELL_M: f64 = 230.0;
const FAN_CHANCE: f32 = 0.6;
const LENGTH_M: [f32; 2] = [170.0, 350.0];
/// A fan starts as a chute of this half width, and at its foot has this share of its length more.
const CHUTE_M: f32 = 4.0;
const SPREAD: f32 = 0.42;

/// Its sides wander over so wide a range.
const WANDER_M: f32 = 30.0;
const WANDER_NOISE: NoiseField = NoiseField {
    key: 45,
    scale_m: 28.0,
};

/// Frost breaks the rock, on rugged ground that is neither level nor sheer.
const FROSTY_C: [f32; 2] = [7.0, 3.0];
const RUGGED: [f32; 2] = [0.25, 0.5];
const HILLSIDE_SLOPE: [f32; 2] = [0.3, 0.5];
const SHEER_SLOPE: [f32; 2] = [2.6, 1.9];

impl Land {
    /// From 0 to 1: how far a place is buried under a fan.
    pub fn talus(&self, at: DVec2, site: &Site) -> f32 {
        let fed = ramp(FROSTY_C, site.temperature) * ramp(RUGGED, self.atlas.ruggedness.linear(at));
        if fed == 0.0 {
            return 0.0;
        }
        let gradient = self.atlas.height.gradient(at);
        let downhill = -gradient.normalize_or_zero();
        let at = at + (downhill.perp() * WANDER_NOISE.centred(self.dice, at) * WANDER_M).as_dvec2();
        let uphill = at - (downhill * LENGTH_M[1] / 2.0).as_dvec2();
        let middle = (uphill / CELL_M).as_ivec2();
        let buried = (0..9)
            .map(|index| middle + IVec2::new(index % 3, index / 3) - 1)
            .map(|cell| self.under_fan(cell, at, downhill))
            .fold(0.0, f32::max);
        buried * fed * ramp(HILLSIDE_SLOPE, gradient.length()) * ramp(SHEER_SLOPE, site.slope)
    }

    /// The same for the fan of one cell.
    fn under_fan(&self, cell: IVec2, at: DVec2, downhill: Vec2) -> f32 {
        /// As shares of its half width and of its length.
        const SIDE: [f32; 2] = [1.35, 0.4];
        const FOOT: [f32; 2] = [1.05, 0.6];

        let dice = self.dice.key(TALUS_KEY).cell(cell.x, cell.y);
        let apex = (cell.as_dvec2() + 0.5 + dice.offset(0).truncate().as_dvec2() * 0.5) * CELL_M;
        let way = (at - apex).as_vec2();
        let length_m = between(LENGTH_M, dice.unit(1));
        let along = way.dot(downhill) / length_m;
        if along < 0.0 || dice.unit(2) > FAN_CHANCE {
            return 0.0;
        }
        let half_width_m = CHUTE_M + SPREAD * length_m * along * along.sqrt();
        let aside = way.perp_dot(downhill).abs() / half_width_m;
        ramp(SIDE, aside) * ramp(FOOT, way.length() / length_m)
    }
}

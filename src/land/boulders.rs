//! Crags, boulders and stones.

use super::noise_field::NoiseField;
use super::scar::ScarKind;
use super::site::{Site, Spot};
use super::terrain::Land;
use crate::curve::{between, ramp};
use crate::dice::Dice;
use glam::{DVec2, DVec3, IVec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boulder {
    /// On the ground.
    pub at: DVec3,
    pub radius: f32,
    /// Picks its shape and its shade.
    pub roll: u32,
    /// The share of the sky that reaches it.
    pub sky: f32,
}

impl Boulder {
    /// The radius of the upright cylinder that stands for it, and the height of its top.
    pub fn cylinder(&self) -> (f64, f64) {
        /// The same two, in radii.
        const OF_A_BOULDER: [f32; 2] = [0.8, 0.65];
        const OF_A_CRAG: [f32; 2] = [1.2, 1.35];

        let shape = match self.radius > LEAST_CRAG_M {
            true => OF_A_CRAG,
            false => OF_A_BOULDER,
        };
        let [radius, height] = shape.map(|radii| f64::from(radii * self.radius));
        (radius, self.at.y + height)
    }

    pub fn holds(&self, point: DVec3) -> bool {
        let (radius, top) = self.cylinder();
        point.y < top && (point - self.at).with_y(0.0).length_squared() < radius * radius
    }
}

/// A class of size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// The side of the cell that may hold one.
    cell_m: f64,
    largest_radius_m: f32,
}

pub const BOULDERS: Grade = Grade {
    cell_m: 8.0,
    largest_radius_m: 2.8,
};
pub const STONES: Grade = Grade {
    cell_m: 2.0,
    largest_radius_m: 0.3,
};

/// The side of the cell that may hold a crag.
const CRAG_CELL_M: f64 = 16.0;
/// The radius of the smallest is more than any boulder's.
pub const LEAST_CRAG_M: f32 = 4.5;
pub const LARGEST_CRAG_M: f32 = 15.0;

/// A grade's dice have this key plus the side of its cell.
const GRADE_KEY: u64 = 40;
/// Boulders gather in fields, which start between the two values of this noise.
const FIELD_NOISE: NoiseField = NoiseField {
    key: 41,
    scale_m: 47.0,
};
const FIELD_RAMP: [f32; 2] = [0.45, 0.85];

/// The chance that a cell in a field holds one on any ground, and what rocky ground adds to it.
const SOIL_CHANCE: f32 = 0.045;
const ROCKY_CHANCE: f32 = 0.6;
/// The share of those chances that a cell has outside the fields too.
const STRAY_SHARE: f32 = 0.12;

// None lies in deeper water, in a village's clearing or its fields, on a path, or where it would
// roll.
const DEEPEST_M: f32 = 1.5;
const MOST_CLEARING: f32 = 0.5;
const STEEPEST_SLOPE: f32 = 0.85;

/// The radius, as a share of the grade's largest.
const SIZE: [f32; 2] = [0.16, 1.0];
/// The size of a stray on soil, against that in a field or on barren ground.
const STRAY_SIZE: [f32; 2] = [0.55, 1.0];

impl Land {
    /// Those of one grade in a square. They lie in fields: under crags, on cold or dry ground, and
    /// in swift streams.
    pub fn boulders(&self, corner: DVec2, size: f64, grade: Grade) -> Vec<Boulder> {
        let first = (corner / grade.cell_m).as_ivec2();
        let side = (size / grade.cell_m) as i32;
        let dice = self.dice.key(GRADE_KEY + grade.cell_m as u64);
        (0..side * side)
            .map(|index| first + IVec2::new(index % side, index / side))
            .filter_map(|cell| self.boulder_in(cell, grade, dice.cell(cell.x, cell.y)))
            .collect()
    }

    /// Those in a square. They are the hard beds that stand out of steep, rugged ground, in bands.
    pub fn crags(&self, corner: DVec2, size: f64) -> Vec<Boulder> {
        let first = (corner / CRAG_CELL_M).as_ivec2();
        let side = (size / CRAG_CELL_M) as i32;
        (0..side * side)
            .filter_map(|index| self.crag_in(first + IVec2::new(index % side, index / side)))
            .collect()
    }

    fn crag_in(&self, cell: IVec2) -> Option<Boulder> {
        const CRAG_KEY: u64 = 42;
        const BAND_NOISE: NoiseField = NoiseField {
            key: 43,
            scale_m: 110.0,
        };
        const IN_BAND: [f32; 2] = [0.45, 0.75];
        const RUGGED: [f32; 2] = [0.2, 0.6];
        const STEEP_SLOPE: [f32; 2] = [0.62, 1.0];
        const MOST_CHANCE: f32 = 0.8;
        const RADIUS_M: [f32; 2] = [LEAST_CRAG_M, LARGEST_CRAG_M];
        /// In radii, on the gentlest of those slopes and on a cliff.
        const SUNK: [f32; 2] = [1.05, 0.3];
        const SINKING_SLOPE: [f32; 2] = [0.7, 1.4];
        const DRY_DEPTH_M: f32 = -5.0;

        let dice = self.dice.key(CRAG_KEY).cell(cell.x, cell.y);
        let at = (cell.as_dvec2() + 0.5 + dice.offset(0).truncate().as_dvec2() * 0.5) * CRAG_CELL_M;
        let in_band = ramp(IN_BAND, BAND_NOISE.at(self.dice, at));
        let chance = MOST_CHANCE * in_band * ramp(RUGGED, self.atlas.ruggedness.linear(at));
        let roll = dice.unit(1);
        if roll >= chance {
            return None;
        }
        let slope = self.gradient(at).length();
        if roll >= chance * ramp(STEEP_SLOPE, slope) {
            return None;
        }
        let sunk = between(SUNK, ramp(SINKING_SLOPE, slope));
        let spot = self.spot(at);
        let radius = between(RADIUS_M, dice.unit(2).powi(2) * in_band);
        let is_buried = self.talus(at, &self.site_with(at, &spot, 0.0)) > 0.0;
        (spot.depth < DRY_DEPTH_M && !is_buried && !self.is_in_the_way(at, radius)).then(|| {
            Boulder {
                at: DVec3::new(at.x, (spot.floor() - radius * sunk).into(), at.y),
                radius,
                roll: dice.0 as u32,
                sky: 1.0,
            }
        })
    }

    /// Whether a crag would stand in a scar, on a path, or before a landmark.
    fn is_in_the_way(&self, at: DVec2, radius_m: f32) -> bool {
        self.scar_near(at).is_some()
            || self.to_footpath_m(at) < radius_m * 1.3
            || self.landmark_near(at, 0.0).is_some()
    }

    fn is_kept_clear(&self, at: DVec2) -> bool {
        let settlement = self.settlement(at);
        settlement
            .clearing
            .max(settlement.verge)
            .max(settlement.sinter)
            >= MOST_CLEARING
            || settlement.crop.is_some()
    }

    fn boulder_in(&self, cell: IVec2, grade: Grade, dice: Dice) -> Option<Boulder> {
        let jitter = dice.offset(0).truncate().as_dvec2() * 0.5;
        let at = (cell.as_dvec2() + 0.5 + jitter) * grade.cell_m;
        let spot = self.spot(at);
        let field = ramp(FIELD_RAMP, FIELD_NOISE.at(self.dice, at));
        let laid_bare = match self
            .scar_near(at)
            .map(|scar| (scar.kind, scar.severity(at)))
        {
            Some((ScarKind::Quarry | ScarKind::Hill, severity)) => severity,
            Some((ScarKind::SaltFlat | ScarKind::Dunes | ScarKind::Marsh, 0.5..)) => return None,
            _ => 0.0,
        };
        let barren = barrenness(&self.site_with(at, &spot, 0.0)).max(laid_bare);
        let rocky = barren.max(self.atlas.ruggedness.linear(at));
        let field_chance = (SOIL_CHANCE + ROCKY_CHANCE * rocky) * (STRAY_SHARE + field);

        let is_present = dice.unit(1) < field_chance.max(stream_bed_chance(&spot))
            && spot.depth < DEEPEST_M
            && !self.is_kept_clear(at)
            && self.gradient(at).length() < STEEPEST_SLOPE;
        if !is_present {
            return None;
        }
        // Cubed, so that most are small.
        let size_roll = dice.unit(2).powi(3);
        let size = between(SIZE, size_roll) * between(STRAY_SIZE, field.max(barren));
        Some(Boulder {
            at: DVec3::new(at.x, spot.floor().into(), at.y),
            radius: grade.largest_radius_m * size,
            roll: dice.0 as u32,
            sky: 1.0,
        })
    }
}

/// From 0 to 1: how far cold or drought has left the rock without soil.
fn barrenness(site: &Site) -> f32 {
    const COLD_C: [f32; 2] = [2.0, -4.0];
    const DRY_MOISTURE: [f32; 2] = [0.6, 0.25];
    const DESERT_BARRENNESS: f32 = 0.6;

    let dry = DESERT_BARRENNESS * ramp(DRY_MOISTURE, site.moisture());
    ramp(COLD_C, site.temperature).max(dry)
}

/// The chance that a cell holds one because a swift stream has washed it bare.
fn stream_bed_chance(spot: &Spot) -> f32 {
    /// How far above or under the water's surface.
    const WATERLINE_M: [f32; 2] = [1.2, 0.3];
    const SWIFT_M_PER_S: [f32; 2] = [0.3, 1.6];
    const MOST_CHANCE: f32 = 0.7;

    ramp(WATERLINE_M, spot.depth.abs()) * ramp(SWIFT_M_PER_S, spot.flow.length()) * MOST_CHANCE
}

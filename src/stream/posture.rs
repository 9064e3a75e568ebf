//! How a plant meets the ground: trees lean, herbs follow the slope, and logs lie from where they
//! stood and sink as they rot.

use super::shape::{LOG_SCALE, half_log};
use crate::botany::species::Species;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::ecology::Plant;
use crate::land::Land;
use crate::scene::plants::RootPlate;
use glam::{DVec2, DVec3, Vec2};
use std::f32::consts::FRAC_PI_2;

const LEAN_ROLL: u64 = 50;
const PLATE_ROLL: u64 = 52;

/// Against a right angle. No tree is quite upright, and at the tree line the wind lays them over.
pub fn lean(land: &Land, tree: &Plant, altitude_m: f32) -> Vec2 {
    const MOST_BY_CHANCE_RAD: f32 = 0.07;
    const MOST_BY_WIND_RAD: f32 = 0.42;
    const TREE_LINE_C: [f32; 2] = [2.5, -1.5];
    const EXPOSED_M: [f32; 2] = [200.0, 700.0];

    let luck = Dice(tree.id).offset(LEAN_ROLL);
    let mean_c = land.climate.temperature(tree.at.x, altitude_m);
    let exposure = smoothstep(TREE_LINE_C[0], TREE_LINE_C[1], mean_c)
        * smoothstep(EXPOSED_M[0], EXPOSED_M[1], altitude_m);
    let by_chance = luck.truncate() * luck.z.abs() * MOST_BY_CHANCE_RAD;
    let by_wind =
        (land.climate.downwind() + luck.truncate() / 2.0) * luck.z.abs() * MOST_BY_WIND_RAD;
    (by_chance + by_wind * exposure) / FRAC_PI_2
}

pub struct LyingLog {
    pub middle: DVec2,
    pub height_m: f32,
    pub slope: Vec2,
}

impl LyingLog {
    pub fn new(land: &Land, species: &Species, log: &Plant) -> Self {
        /// In radii of the log, once it has rotted.
        const SUNK: f32 = 0.55;

        let half = half_log(species, log);
        let [butt, middle, top] = [0.0, 1.0, 2.0].map(|halves| land.height(log.at + half * halves));
        let half_m = half.length().max(f64::EPSILON) as f32;
        Self {
            middle: log.at + half,
            height_m: mix(middle, (butt + top) / 2.0, 0.5)
                - log_radius_m(species, log) * SUNK * log.rot,
            slope: half.as_vec2() * (top - butt) / (2.0 * half_m * half_m),
        }
    }
}

fn log_radius_m(species: &Species, log: &Plant) -> f32 {
    /// A log is modelled as a tree of the closed forest.
    const SLENDERNESS: f32 = 0.8;

    log.height_m * species.stems[0].length * species.bole.thickness * LOG_SCALE * SLENDERNESS
}

/// That of a log which is large and was uprooted, if the earth held to its roots. It slumps as the
/// log rots.
pub fn root_plate(land: &Land, species: &Species, log: &Plant) -> Option<RootPlate> {
    const HOLDING_CHANCE: f32 = 0.35;
    const LEAST_SKY: f32 = 0.35;
    const LOWEST_TREE_M: f32 = 11.0;
    const LARGEST_AT_M: f32 = 26.0;
    const RADIUS_PER_HEIGHT: [f32; 2] = [0.07, 0.035];

    let has_held = Dice(log.id).unit(PLATE_ROLL) < HOLDING_CHANCE;
    (log.is_uprooted && has_held && log.height_m > LOWEST_TREE_M).then(|| RootPlate {
        at: DVec3::new(log.at.x, land.height(log.at).into(), log.at.y),
        toward: half_log(species, log).normalize_or(DVec2::X).as_vec2(),
        radius: log.height_m.min(LARGEST_AT_M)
            * mix(RADIUS_PER_HEIGHT[0], RADIUS_PER_HEIGHT[1], log.rot),
        roll: log.id as u32,
        sky: mix(LEAST_SKY, 1.0, log.light[0]),
    })
}

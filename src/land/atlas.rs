//! The whole world at low resolution: a continent raised by noise and cut by its own streams.

use super::erosion::Drainage;
use super::grid::Grid;
use super::lakes::{self, Lakes};
use super::rivers::River;
use super::tectonics::Tectonics;
use super::village::Village;
use super::{DEEP_M, WORLD_M, climate};
use crate::curve::smoothstep;
use crate::dice::Dice;
use glam::DVec2;

/// The side of a world's atlas.
pub const SIDE: usize = 1024;
const PEAK_M: f32 = 2500.0;
/// Erosion runs from coarse to fine: each round's side, steps and rate.
const ROUNDS: [(usize, usize, f32); 4] = [
    (128, 40, 0.3),
    (256, 16, 0.3),
    (512, 9, 0.25),
    (1024, 5, 0.2),
];

pub struct Atlas {
    pub height: Grid,
    /// From 0 on gentle ground to 1 on crags.
    pub ruggedness: Grid,
    /// Millimetres a year.
    pub rain: Grid,
    pub wetness: Grid,
    pub coast: Grid,
    pub lakes: Lakes,
    /// Each after the one that it runs into.
    pub rivers: Vec<River>,
    pub villages: Vec<Village>,
}

impl Atlas {
    /// An atlas of at most `side` cells a side, as yet without rivers and villages, and how it drains.
    /// `progress` hears of the share that is done and the heights so far, and stops the work by returning false.
    pub(super) fn raise(
        dice: Dice,
        side: usize,
        mut progress: impl FnMut(f32, &Grid) -> bool,
    ) -> Option<(Self, Drainage)> {
        let tectonics = Tectonics::new(dice);
        let inland = Grid::new(side.min(512), |at| tectonics.inland(at));
        let uplift = Grid::new(side.min(256), |at| tectonics.uplift(at));
        let rounds = || ROUNDS.iter().filter(|round| round.0 <= side);
        let work: usize = rounds().map(|(side, steps, _)| side * side * steps).sum();

        let mut height = Grid::new(ROUNDS[0].0, |at| {
            inland.linear(at) * 60.0 + uplift.linear(at) * 900.0
        });
        let (mut drainage, mut done) = (None, 0);
        for &(side, steps, rate) in rounds() {
            let (dice, cell_m) = (dice.key(side as u64), WORLD_M / side as f64);
            let roughness = |at: DVec2| dice.smooth(at.x / cell_m / 1.7, at.y / cell_m / 1.7);
            let uplift = Grid::new(side, |at| {
                uplift.linear(at) * (0.8 + 0.4 * roughness(at + 9999.0))
            });
            height = Grid::new(side, |at| match inland.linear(at) {
                sea if sea <= 0.0 => (sea * 420.0 - 0.5).max(DEEP_M),
                _ => {
                    height.cubic(at).max(0.5)
                        + roughness(at) * uplift.linear(at) * cell_m as f32 * 0.45
                }
            });
            for step in 0..steps {
                let flow = if step == 0 {
                    Drainage::flooded(&height, dice).0
                } else {
                    Drainage::downhill(&height, dice)
                };
                drainage.insert(flow).erode(&mut height, &uplift, rate);
                done += side * side;
                if !progress(0.8 * done as f32 / work as f32, &height) {
                    return None;
                }
            }
        }
        weather(&mut height);

        let coast = Grid::new(side.min(256), |at| {
            smoothstep(0.07, 0.01, inland.linear(at))
        })
        .rounded(SHARE_STEP);
        let rain = climate::rain(&height, dice.key(1)).rounded(1.0);
        lakes::scoop(&mut height, &drainage?, (&rain, &coast), dice.key(2));
        let (drainage, filled) = Drainage::flooded(&height, dice);
        let lakes = Lakes::fill(&mut height, &filled);
        let (area, run) = (drainage.gathered(|_| 1.0), height.cell_m() * 2.0);
        let slope = height
            .filtered(|_, [a, b, c, d]| glam::Vec2::new(b - a, d - c).length() / run)
            .blurred(2);
        let wetness = Grid::new(height.side, |at| {
            smoothstep(
                -2.4,
                3.6,
                libm::log10f(area.linear(at) / (slope.linear(at) + 0.02)),
            ) * 0.92
        });
        let atlas = Self {
            ruggedness: Grid::new(side / 2, |at| smoothstep(0.22, 0.7, slope.linear(at)))
                .rounded(SHARE_STEP),
            wetness: wetness.blurred(1).rounded(SHARE_STEP),
            height: height.rounded(HEIGHT_STEP_M),
            rain,
            coast,
            lakes,
            rivers: Vec::new(),
            villages: Vec::new(),
        };
        progress(0.9, &atlas.height).then_some((atlas, drainage))
    }
}

/// The atlas is rounded to these steps before it is first used, so that it can be stored exactly.
pub const HEIGHT_STEP_M: f32 = 1.0 / 16.0;
pub const SHARE_STEP: f32 = 1.0 / 128.0;

/// Soil creeps and rounds the lowlands; the mountains keep their edges and are brought to size.
fn weather(height: &mut Grid) {
    for _ in 0..2 {
        *height = height.filtered(|here, around| {
            here + (around.iter().sum::<f32>() / 4.0 - here)
                * (0.12 + 0.6 * smoothstep(700.0, 150.0, here))
        });
    }
    let peak = height
        .values
        .iter()
        .fold(1.0f32, |peak, &height| peak.max(height));
    for height in &mut height.values {
        *height *= 1.0 + (PEAK_M / peak - 1.0).max(-0.6) * (*height / peak).max(0.0).sqrt();
    }
}

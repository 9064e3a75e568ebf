//! The whole world at low resolution: a continent raised by noise and cut by its own streams.

use super::erosion::Drainage;
use super::grid::Grid;
use super::{DEEP_M, Seed, WORLD_M, climate};
use crate::curve::smoothstep;
use glam::DVec2;
use noise::{NoiseFn, Simplex};

/// The side of a world's atlas.
pub const SIDE: usize = 1024;
const PEAK_M: f32 = 2500.0;
/// Erosion runs from coarse to fine: each round's side, steps and rate.
const ROUNDS: [(usize, usize, f32); 4] = [(128, 40, 0.3), (256, 14, 0.3), (512, 7, 0.25), (1024, 4, 0.2)];

pub struct Atlas {
    pub height: Grid,
    /// From 0 on gentle ground to 1 on crags.
    pub ruggedness: Grid,
    pub rain: Grid,
    pub wetness: Grid,
    pub coast: Grid,
}

struct Tectonics(Simplex);

impl Tectonics {
    /// About -1 to 1. Each `layer` is a different field.
    fn waves(&self, at: DVec2, layer: f64, metres: f64, octaves: u32) -> f32 {
        let (mut point, mut sum, mut weight) = (at / metres + layer * 37.7, 0.0, 1.0);
        for _ in 0..octaves {
            sum += self.0.get(point.to_array()) * weight;
            (point, weight) =
                (DVec2::new(point.x * 1.7 - point.y * 1.2, point.x * 1.2 + point.y * 1.7) + 5.1, weight * 0.5);
        }
        sum as f32
    }

    /// Positive on land, and about 1 in the heart of the continent.
    fn inland(&self, at: DVec2) -> f32 {
        let from_middle = (at / WORLD_M * 2.0 - 1.0).abs().as_vec2();
        let squared = from_middle * from_middle;
        let rounded = (squared * squared).element_sum().sqrt().sqrt();
        let inland = (0.82 - rounded) * 1.5 + 0.42 * self.waves(at, 0.0, 21_000.0, 7);
        inland.min((0.975 - from_middle.max_element()) * 4.0)
    }

    /// How fast the land rises, to about 1.
    fn uplift(&self, at: DVec2) -> f32 {
        let bent =
            at + DVec2::new(self.waves(at, 1.0, 12_000.0, 2).into(), self.waves(at, 2.0, 12_000.0, 2).into()) * 2800.0;
        let fault = smoothstep(0.3, 0.0, self.waves(bent, 3.0, 42_000.0, 1).abs());
        let range = fault
            * fault
            * smoothstep(-0.35, 0.3, self.waves(at, 4.0, 25_000.0, 1))
            * smoothstep(0.0, 0.35, self.inland(at));
        let hills = smoothstep(-0.3, 0.6, self.waves(at, 5.0, 9000.0, 3));
        0.035 + 0.15 * hills * hills + 0.08 * fault + range
    }
}

impl Atlas {
    /// Makes an atlas of at most `side` cells a side. `progress` hears of the share that is done
    /// and the heights so far, and stops the work by returning false.
    pub fn new(seed: &Seed, side: usize, mut progress: impl FnMut(f32, &Grid) -> bool) -> Option<Self> {
        let dice = seed.dice().key(10);
        let tectonics = Tectonics(Simplex::new(dice.0 as u32));
        let inland = Grid::new(side.min(512), |at| tectonics.inland(at));
        let uplift = Grid::new(side.min(256), |at| tectonics.uplift(at));
        let rounds = || ROUNDS.iter().filter(|round| round.0 <= side);
        let work: usize = rounds().map(|(side, steps, _)| side * side * steps).sum();

        let mut height = Grid::new(ROUNDS[0].0, |at| inland.linear(at) * 60.0 + uplift.linear(at) * 900.0);
        let mut area = height.clone();
        let mut done = 0;
        for &(side, steps, rate) in rounds() {
            let (dice, cell_m) = (dice.key(side as u64), WORLD_M / side as f64);
            let roughness = |at: DVec2| dice.smooth(at.x / cell_m / 1.7, at.y / cell_m / 1.7);
            let uplift = Grid::new(side, |at| uplift.linear(at) * (0.8 + 0.4 * roughness(at + 9999.0)));
            height = Grid::new(side, |at| match inland.linear(at) {
                sea if sea <= 0.0 => (sea * 420.0 - 0.5).max(DEEP_M),
                _ => height.cubic(at).max(0.5) + roughness(at) * uplift.linear(at) * cell_m as f32 * 0.45,
            });
            for _ in 0..steps {
                let drainage = Drainage::of(&height, dice);
                drainage.erode(&mut height, &uplift, rate);
                area = drainage.area;
                done += side * side;
                if !progress(done as f32 / work as f32, &height) {
                    return None;
                }
            }
        }
        // Soil creeps and rounds the lowlands; the mountains keep their edges and are brought to size.
        let peak = height.values.iter().fold(1.0f32, |peak, &height| peak.max(height));
        for _ in 0..2 {
            height = height.filtered(|here, around| {
                here + (around.iter().sum::<f32>() / 4.0 - here) * (0.12 + 0.6 * smoothstep(700.0, 150.0, here))
            });
        }
        height
            .values
            .iter_mut()
            .for_each(|height| *height *= 1.0 + (PEAK_M / peak - 1.0) * (*height / peak).max(0.0).sqrt());

        let run = height.cell_m() * 2.0;
        let slope = height.filtered(|_, [a, b, c, d]| glam::Vec2::new(b - a, d - c).length() / run).blurred(2);
        let wetness = Grid::new(height.side, |at| {
            let flow = libm::log10f(area.linear(at) / (slope.linear(at) + 0.02));
            smoothstep(-2.4, 3.2, flow) * 0.95
        });
        Some(Self {
            ruggedness: slope.filtered(|slope, _| smoothstep(0.2, 0.7, slope)),
            rain: climate::rain(&height, dice.key(1)),
            wetness: wetness.blurred(1),
            coast: Grid::new(side.min(256), |at| smoothstep(0.07, 0.01, inland.linear(at))),
            height,
        })
    }
}

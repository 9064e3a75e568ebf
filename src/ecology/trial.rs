//! Experiments on the model, and the measures that foresters take. The tests judge their results,
//! and the bench draws them for `docs/ecology.md`.

use super::grid::PATCH_M;
use super::niche;
use super::plant::{Plant, SOWN_GENERATION};
use super::tended::Tended;
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::genetics::genes::Gene;
use crate::land::fence::Fence;
use glam::{DVec2, Vec2};
use std::f32::consts::PI;

const HECTARE_M2: f32 = 1e4;
const CM_PER_M: f32 = 100.0;

/// A circle of land.
#[derive(Clone, Copy)]
pub struct Area {
    pub at: DVec2,
    pub radius: f64,
}

impl Area {
    pub fn hectares(self) -> f32 {
        PI * (self.radius * self.radius) as f32 / HECTARE_M2
    }

    pub fn census(self, wilds: &Wilds, tended: &Tended) -> Vec<Plant> {
        tended.census(wilds, self.at, self.radius)
    }

    /// The cross-section of all trunks of each species, in square metres a hectare.
    pub fn basal_areas(self, wilds: &Wilds, tended: &Tended) -> Vec<f32> {
        let mut areas = vec![0.0; wilds.species.len()];
        for plant in self.census(wilds, tended) {
            if Storey::of(&wilds.species[plant.species]) == Storey::Canopy {
                let cross_section_m2 = PI / 4.0 * plant.diameter_m * plant.diameter_m;
                areas[plant.species] += cross_section_m2 / self.hectares();
            }
        }
        areas
    }

    /// The land cleared in year 0, with a buffer one patch wide.
    pub fn cleared(self, wilds: &Wilds) -> Tended {
        let mut tended = Tended::new(0);
        tended.clear(wilds, self.at, self.radius + PATCH_M);
        tended
    }

    /// Clears, fences and sows it, and gives what `measure` finds in each of `years`. Whatever
    /// seeds itself is weeded out.
    pub fn plantation<T>(
        self,
        wilds: &Wilds,
        species: usize,
        seeds: u32,
        years: impl IntoIterator<Item = i32>,
        measure: impl Fn(&Tended) -> T,
    ) -> Vec<T> {
        const WEEDING_YEARS: i32 = 5;

        let mut tended = self.cleared(wilds);
        tended.fences.push(Fence {
            middle: self.at,
            radius_m: self.radius,
            gate: 0.0,
        });
        tended.sow(wilds, species, self.at, seeds);
        let measured = |year: i32| {
            while tended.year < year {
                tended.grow_to(wilds, year.min(tended.year + WEEDING_YEARS));
                let mut weeds = self.census(wilds, &tended);
                weeds.retain(|plant| plant.generation != SOWN_GENERATION);
                for weed in &weeds {
                    tended.fell(wilds, weed);
                }
            }
            measure(&tended)
        };
        years.into_iter().map(measured).collect()
    }
}

/// What `measure` finds in each of `years`.
pub fn follow<T>(
    wilds: &Wilds,
    mut tended: Tended,
    years: impl IntoIterator<Item = i32>,
    measure: impl Fn(&Tended) -> T,
) -> Vec<T> {
    let measured = |year| {
        tended.grow_to(wilds, year);
        measure(&tended)
    };
    years.into_iter().map(measured).collect()
}

/// Sows a dense, even-aged stand, and gives its quadratic mean diameter in centimetres and its
/// stems a hectare in each of `years`.
pub fn thinning(
    wilds: &Wilds,
    species: usize,
    at: DVec2,
    years: impl IntoIterator<Item = i32>,
) -> Vec<[f32; 2]> {
    const SEEDS: u32 = 3000;

    let stand = Area { at, radius: 80.0 };
    // Only the middle is measured, since trees at the edge have more room.
    let middle = Area { at, radius: 56.0 };
    stand.plantation(wilds, species, SEEDS, years, |tended| {
        let squares: Vec<_> = middle
            .census(wilds, tended)
            .into_iter()
            .filter(|plant| plant.generation == SOWN_GENERATION)
            .map(|plant| plant.diameter_m * plant.diameter_m)
            .collect();
        let stems = squares.len() as f32;
        let mean_diameter_m = (squares.iter().sum::<f32>() / stems).sqrt();
        [mean_diameter_m * CM_PER_M, stems / middle.hectares()]
    })
}

/// A clearing, sown with one species.
pub fn grove(wilds: &Wilds, species: usize, at: DVec2) -> Tended {
    const SEEDS: u32 = 600;

    let mut tended = Area { at, radius: 70.0 }.cleared(wilds);
    tended.sow(wilds, species, at, SEEDS);
    tended
}

/// A level place that is warm enough for a species, and just too dry for it to thrive.
pub fn dry_edge(wilds: &Wilds, species: usize) -> DVec2 {
    /// The world is searched on a grid of this many places a side.
    const SEARCH_SIDE: usize = 200;
    /// The water that is sought, against the least that the species needs.
    const WATER_SHARE: f32 = 0.85;
    /// How far the place should lie within the species' range of temperature, and above water.
    const TEMPERATURE_MARGIN_C: f32 = 1.0;
    const ABOVE_WATER_M: f32 = 8.0;
    /// Against a miss of one degree, or of one metre.
    const WATER_WEIGHT: f32 = 5.0;
    const SLOPE_WEIGHT: f32 = 3.0;

    let habitat = &wilds.species[species].habitat;
    let coldest = habitat.min_temperature + TEMPERATURE_MARGIN_C;
    let warmest = habitat.max_temperature - TEMPERATURE_MARGIN_C;
    let mismatch = |&at: &DVec2| {
        let site = wilds.land.site(at);
        let water_miss = (niche::water_mm(&site) / habitat.min_rain - WATER_SHARE).abs();
        let warmth_miss = (site.temperature - site.temperature.clamp(coldest, warmest)).abs();
        let height_miss = (site.depth + ABOVE_WATER_M).max(0.0);
        let miss =
            water_miss * WATER_WEIGHT + warmth_miss + site.slope * SLOPE_WEIGHT + height_miss;
        // Positive floats are in the order of their bits.
        miss.to_bits()
    };
    (0..SEARCH_SIDE * SEARCH_SIDE)
        .map(|cell| crate::land::grid::middle(cell, SEARCH_SIDE))
        .min_by_key(mismatch)
        .expect("the grid has places")
}

/// The mean of a gene over all living descendants of what was sown, and how many they are.
pub fn lineage_mean(tended: &Tended, gene: Gene) -> (f32, usize) {
    let mut sum = 0.0;
    let mut count = 0usize;
    for member in tended.patches().flat_map(|patch| &patch.living) {
        if member.generation > SOWN_GENERATION {
            sum += member.genes.get(gene);
            count += 1;
        }
    }
    (sum / count.max(1) as f32, count)
}

/// The slope of the straight line that best fits the logarithms of some points, by least squares.
pub fn power_law(points: &[[f32; 2]]) -> f32 {
    let logs = || points.iter().map(|point| Vec2::from(point.map(libm::logf)));
    let mean = logs().sum::<Vec2>() / points.len() as f32;
    let sums: Vec2 = logs()
        .map(|point| (point - mean) * (point.x - mean.x))
        .sum();
    let [variance, covariance] = sums.to_array();
    covariance / variance
}

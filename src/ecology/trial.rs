//! Experiments on the model, and the measures that foresters take. The tests judge their results,
//! and the bench draws them for `docs/ecology.md`.

use super::genes::Gene;
use super::{Plant, Storey, Tended, Wilds};
use glam::DVec2;
use std::f32::consts::PI;

/// A circle of land.
#[derive(Clone, Copy)]
pub struct Area {
    pub at: DVec2,
    pub radius: f64,
}

impl Area {
    pub fn hectares(self) -> f32 {
        PI * (self.radius * self.radius) as f32 / 1e4
    }

    pub fn census(self, wilds: &Wilds, tended: &Tended) -> Vec<Plant> {
        tended.census(wilds, self.at, self.radius)
    }

    /// The cross-section of all trunks of each species, in square metres a hectare.
    pub fn basal_areas(self, wilds: &Wilds, tended: &Tended) -> Vec<f32> {
        let mut areas = vec![0.0; wilds.species.len()];
        for plant in self
            .census(wilds, tended)
            .iter()
            .filter(|plant| Storey::of(&wilds.species[plant.species]) == Storey::Canopy)
        {
            areas[plant.species] +=
                PI / 4.0 * plant.diameter_m * plant.diameter_m / self.hectares();
        }
        areas
    }

    /// The land cleared in year 0.
    pub fn cleared(self, wilds: &Wilds) -> Tended {
        let mut tended = Tended::new(0);
        tended.clear(wilds, self.at, self.radius + 16.0);
        tended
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

/// Sows a dense, even-aged stand, and gives its mean diameter in centimetres and its stems a hectare in each of `years`.
pub fn thinning(
    wilds: &Wilds,
    species: usize,
    at: DVec2,
    years: impl IntoIterator<Item = i32>,
) -> Vec<[f32; 2]> {
    let mut tended = Area { at, radius: 80.0 }.cleared(wilds);
    tended.sow(wilds, species, at, 3000);
    let inner = Area { at, radius: 56.0 };
    follow(wilds, tended, years, |tended| {
        let sown = inner
            .census(wilds, tended)
            .into_iter()
            .filter(|plant| plant.generation == 1);
        let squares: Vec<_> = sown
            .map(|plant| plant.diameter_m * plant.diameter_m)
            .collect();
        [
            (squares.iter().sum::<f32>() / squares.len() as f32).sqrt() * 100.0,
            squares.len() as f32 / inner.hectares(),
        ]
    })
}

/// A clearing, sown with one species.
pub fn grove(wilds: &Wilds, species: usize, at: DVec2) -> Tended {
    let mut tended = Area { at, radius: 70.0 }.cleared(wilds);
    tended.sow(wilds, species, at, 600);
    tended
}

/// A level place that is warm enough for a species, and just too dry for it to thrive.
pub fn dry_edge(wilds: &Wilds, species: usize) -> DVec2 {
    let habitat = &wilds.species[species].habitat;
    let mismatch = |&at: &DVec2| {
        let site = wilds.land.site(at);
        let dryness = (super::niche::water_mm(&site) / habitat.min_rain - 0.85).abs();
        let warmth = (site.temperature
            - site
                .temperature
                .clamp(habitat.min_temperature + 1.0, habitat.max_temperature - 1.0))
        .abs();
        (dryness * 5.0 + warmth + site.slope * 3.0 + (site.depth + 8.0).max(0.0)).to_bits()
    };
    (0..200 * 200)
        .map(|cell| crate::land::grid::middle(cell, 200))
        .min_by_key(mismatch)
        .unwrap_or_default()
}

/// The mean of a gene over all living descendants of what was sown, and how many they are.
pub fn lineage_mean(tended: &Tended, gene: Gene) -> (f32, usize) {
    let offspring = tended
        .patches()
        .flat_map(|patch| &patch.living)
        .filter(|member| member.generation > 1);
    let (sum, count) = offspring.fold((0.0, 0), |(sum, count), member| {
        (sum + member.genes.get(gene), count + 1)
    });
    (sum / count.max(1) as f32, count)
}

/// The slope of the straight line that best fits the logarithms of some points.
pub fn power_law(points: &[[f32; 2]]) -> f32 {
    let logs = || {
        points
            .iter()
            .map(|point| glam::Vec2::from(point.map(libm::logf)))
    };
    let mean = logs().sum::<glam::Vec2>() / points.len() as f32;
    let sums: glam::Vec2 = logs()
        .map(|point| (point - mean) * (point.x - mean.x))
        .sum();
    sums.y / sums.x
}

//! The ranges in figures: each population's extent, and the continent's tree line, biomass and
//! diversity.

use super::country::Country;
use super::flora::Flora;
use super::grid::{CELL_KM2, CELLS_A_SIDE, DEME_CELLS, cell_of, middle_of};
use super::habitat::Weathered;
use super::heritage::Heritage;
use super::history::Frame;
use super::range::{HOLDING, Population, Range};
use super::vitals::abundance;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::curve::ramp;
use crate::ecology::niche::{CLOSURE_MOISTURE, TEMPERATURE_MARGIN_C};
use crate::genetics::genes::{COLD_GENE_C, Gene};
use crate::land::climate::LAPSE_C_PER_M;
use glam::{DVec2, IVec2};
use rayon::prelude::*;

/// One population, over the cells that it holds.
#[derive(Clone)]
pub struct Extent {
    pub population: Population,
    /// Of the ground in them that suits it.
    pub area_km2: f32,
    pub middle: DVec2,
    pub mean_altitude_m: f32,
    pub heritage: Heritage,
    /// Its area times its stocking and its abundance.
    pub cover_km2: f32,
}

/// A guest needs woods, and a herb that needs sun needs open land. Anything else has room in both.
fn share_with_its_light(species: &Species, moisture: f32) -> f32 {
    /// Glades and meadows keep the rest open, however wet it is.
    const MOST_WOODED: f32 = 0.7;
    const SUN_PLANT_TOLERANCE: f32 = 0.5;

    let wooded = MOST_WOODED * ramp(CLOSURE_MOISTURE, moisture);
    match Storey::of(species) {
        _ if species.is_guest() => wooded,
        Storey::Ground if species.habitat.shade_tolerance < SUN_PLANT_TOLERANCE => 1.0 - wooded,
        _ => 1.0,
    }
}

pub(super) fn extent(flora: Flora, land: &Weathered, range: &Range) -> Extent {
    let species = flora.species_of(range.population);
    let mut extent = Extent {
        population: range.population,
        area_km2: 0.0,
        middle: DVec2::ZERO,
        mean_altitude_m: 0.0,
        heritage: Heritage::default(),
        cover_km2: 0.0,
    };
    for (number, deme) in range.demes() {
        let heritage = Heritage::of(range, number);
        let room = land
            .seen_by(number, &species.habitat, heritage.hardiness())
            .room();
        let stockings = deme.stockings();
        for slot in (0..DEME_CELLS).filter(|&slot| stockings[slot] >= HOLDING) {
            let area_km2 =
                room[slot] * share_with_its_light(species, land.moisture(number, slot)) * CELL_KM2;
            let cover_km2 = area_km2 * stockings[slot];
            extent.area_km2 += area_km2;
            extent.cover_km2 += cover_km2;
            extent.middle += middle_of(cell_of(number, slot)) * f64::from(cover_km2);
            extent.mean_altitude_m += land.country.districts[number].height_m(slot) * cover_km2;
            extent.heritage.add(&heritage, cover_km2);
        }
    }
    let total = extent.cover_km2.max(f32::MIN_POSITIVE);
    extent.middle /= f64::from(total);
    extent.mean_altitude_m /= total;
    extent.heritage = extent.heritage.mean();
    extent.cover_km2 *= abundance(species, range.population);
    extent
}

/// Of the populations that hold any ground.
pub(super) fn extents(flora: Flora, land: &Weathered, frame: &Frame) -> Vec<Extent> {
    let all = frame
        .ranges
        .par_iter()
        .map(|range| extent(flora, land, range));
    all.filter(|extent| extent.area_km2 > 0.0).collect()
}

/// Shannon's index of some amounts, in nats.
pub fn shannon(amounts: &[f32]) -> f32 {
    let total: f32 = amounts.iter().sum();
    let shares = amounts
        .iter()
        .filter(|&&amount| amount > 0.0)
        .map(|amount| amount / total);
    shares.map(|share| -share * libm::logf(share)).sum::<f32>() + 0.0
}

/// Where trees stop on the mountains.
#[derive(Clone, Copy, Debug, Default)]
pub struct TreeLine {
    pub height_m: f32,
    /// One place on it.
    pub at: DVec2,
}

/// The mean over the latitudes at which a mountain stands well clear of the trees. Those are
/// picked by the land alone, so that the same ones are measured in every year.
pub(super) fn tree_line(flora: Flora, land: &Weathered, frame: &Frame) -> TreeLine {
    let mut highest = vec![TreeLine::default(); CELLS_A_SIDE as usize];
    let trees = frame.ranges.iter();
    for range in trees.filter(|range| flora.traits_of(range.population).storey == Storey::Canopy) {
        let habitat = &flora.species_of(range.population).habitat;
        for (number, deme) in range.demes() {
            let district = &land.country.districts[number];
            // Its fit is a half here.
            let coldest_c = habitat.min_temperature
                - TEMPERATURE_MARGIN_C / 2.0
                - COLD_GENE_C * deme.genes.get(Gene::ColdTolerance);
            let stockings = deme.stockings();
            for slot in (0..DEME_CELLS).filter(|&slot| stockings[slot] >= HOLDING) {
                let cell = cell_of(number, slot);
                let at = middle_of(cell);
                let height_m = height_at_c(land.country, at.x, coldest_c - land.climate.warming_c)
                    .min(district.highest_m[slot]);
                let line = &mut highest[cell.x as usize];
                if height_m > line.height_m {
                    *line = TreeLine { height_m, at };
                }
            }
        }
    }
    let lines: Vec<_> = measured_latitudes(land.country)
        .into_iter()
        .map(|x| highest[x])
        .collect();
    TreeLine {
        height_m: lines.iter().map(|line| line.height_m).sum::<f32>() / lines.len() as f32,
        at: lines[lines.len() / 2].at,
    }
}

/// The height at which the land's own climate has a yearly mean.
fn height_at_c(country: &Country, x: f64, temperature: f32) -> f32 {
    (country.kind.climate().temperature(x, 0.0) - temperature) / LAPSE_C_PER_M
}

/// As columns of cells: those whose peaks rise farthest above the usual tree line, where that is
/// well above the sea.
fn measured_latitudes(country: &Country) -> Vec<usize> {
    const LATITUDES: usize = 12;
    const USUAL_TREE_LINE_C: f32 = -2.0;
    const LEAST_HEIGHT_M: f32 = 500.0;

    let usual_m = |x: usize| {
        height_at_c(
            country,
            middle_of(IVec2::splat(x as i32)).x,
            USUAL_TREE_LINE_C,
        )
    };
    let clearance_m = |&x: &usize| {
        let heights = (0..CELLS_A_SIDE).map(|z| {
            let (district, slot) = country.at(IVec2::new(x as i32, z));
            district.highest_m[slot]
        });
        (heights.fold(0.0, f32::max) - usual_m(x)) as i32
    };
    let mut latitudes: Vec<_> = (0..CELLS_A_SIDE as usize).collect();
    latitudes.retain(|&x| usual_m(x) >= LEAST_HEIGHT_M);
    latitudes.sort_by_cached_key(|x| -clearance_m(x));
    latitudes.truncate(LATITUDES);
    latitudes
}

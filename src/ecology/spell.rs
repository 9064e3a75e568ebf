//! What a patch gets for a spell of years: its climate, and whose seed falls on which microsite.

use super::canopy::grove_weight;
use super::grid::middle_of;
use super::neighbourhood::Suited;
use super::niche;
use super::plot::{Microsites, Plot, SQUARES, squares_where};
use super::ranges::{Population, next_spell};
use super::room::without_room;
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::curve::{mix, ramp};
use crate::genetics::genes::Genes;
use crate::land::Site;

/// A population in the wild seed rain.
#[derive(Clone, Copy)]
pub(super) struct SeedSource {
    pub population: Population,
    pub ground_fit: f32,
    /// The means.
    pub genes: Genes,
    /// Those that it may take.
    pub microsites: Microsites,
    /// The sum of the weights up to and with this one's: under cover, and on open ground.
    pub cumulative_weights: [f32; 2],
}

pub(super) struct Spell {
    /// The first year of the next.
    pub ends: i32,
    pub site: Site,
    /// How far the ground is left to trees, from 0 to 1.
    pub wooded: f32,
    /// How bad rot, lianas and insects are, from 0 to 1.
    pub pests: f32,
    /// How much light a crown takes, against one in a temperate wood.
    pub shading: f32,
    pub seed_rain: Vec<SeedSource>,
    /// What a seed's lot is drawn from. Where seed is scarce, they are more than the sources' sums.
    pub total_weights: [f32; 2],
}

impl Spell {
    /// The one that holds `year`.
    pub fn new(wilds: &Wilds, plot: &Plot, year: i32) -> Self {
        /// From this stocking on, a population's seed is plenty.
        const AMPLE_STOCKING: f32 = 0.4;
        /// There the sun stands overhead all year, and slim crowns stack in many layers.
        const RAINFOREST_SHADING: f32 = 0.34;

        let year = year - plot.lag_years();
        let site = wilds.climate(year).at(&plot.site);
        let tropicality = niche::tropicality(&site);
        let mut spell = Self {
            ends: next_spell(year) + plot.lag_years(),
            site,
            wooded: plot.woodland.wooded(&site),
            seed_rain: Vec::new(),
            total_weights: [0.0; 2],
            pests: tropicality,
            shading: mix(1.0, RAINFOREST_SHADING, tropicality),
        };
        if plot.unweeded == 0 {
            return spell;
        }
        let around = wilds.neighbourhood_by(plot.reading, year);
        let open_to_trees = open_to_trees(plot, spell.wooded);
        let mut best_stocking = 0.0f32;
        for storey in [Storey::Canopy, Storey::Under] {
            for suited in around.suited(storey, &site) {
                if spell.add(wilds, plot, &suited, open_to_trees) {
                    best_stocking = best_stocking.max(suited.present.stocking);
                }
            }
        }
        spell.seed_rain = without_room(&spell.seed_rain);
        let plenty = (best_stocking / AMPLE_STOCKING).clamp(f32::MIN_POSITIVE, 1.0);
        spell.total_weights = spell.total_weights.map(|total| total / plenty);
        spell
    }

    /// Returns whether the population has anywhere to grow.
    fn add(
        &mut self,
        wilds: &Wilds,
        plot: &Plot,
        suited: &Suited,
        open_to_trees: Microsites,
    ) -> bool {
        let population = suited.present.population;
        let traits = &wilds.traits[suited.species];
        let grove = wilds.grove(population, middle_of(plot.index));
        let abundance = suited.present.abundance * suited.fit();
        let (weights, open) = if traits.storey == Storey::Canopy {
            let weight = grove_weight(grove);
            let in_a_gap = weight_in_a_gap(weight, traits.shade_tolerance);
            let weights = [weight, mix(weight, in_a_gap, self.wooded)];
            (
                weights.map(|weight| weight * traits.seed_rain_weight),
                open_to_trees,
            )
        } else {
            let (weight, share) = shrub_weight_and_share(grove, abundance, self.wooded);
            ([weight; 2], drawn(&plot.shrub_lots, share))
        };
        let microsites = rootable(plot, &wilds.species[suited.species], open & plot.unweeded);
        if microsites != 0 {
            for (total, weight) in self.total_weights.iter_mut().zip(weights) {
                *total += weight * abundance;
            }
            self.seed_rain.push(SeedSource {
                population,
                ground_fit: suited.ground_fit,
                genes: Genes::nearest(suited.present.genes),
                microsites,
                cumulative_weights: self.total_weights,
            });
        }
        microsites != 0
    }
}

/// A tree's weight where a wood has been laid open, from its weight under cover. The light seed of
/// pioneers gets everywhere, while frost, sun and grass kill the seedlings of those that bear shade.
#[inline]
fn weight_in_a_gap(weight: f32, shade_tolerance: f32) -> f32 {
    const PIONEER_TO_TENDER: [f32; 2] = [0.2, 0.6];
    const FAR_SEED: f32 = 0.12;
    const TENDER_SURVIVAL: f32 = 0.55;

    mix(
        weight + FAR_SEED,
        weight * TENDER_SURVIVAL,
        ramp(PIONEER_TO_TENDER, shade_tolerance),
    )
}

/// A bit for about `share` of the first microsites.
#[inline]
fn drawn(lots: &[u16; SQUARES], share: f32) -> Microsites {
    const LOTS: f32 = 65536.0;

    let least_losing = (share * LOTS) as u32;
    squares_where(|square| u32::from(lots[square]) < least_losing)
}

/// A thicket needs a closed wood.
fn open_to_trees(plot: &Plot, wooded: f32) -> Microsites {
    let share = tree_share(wooded);
    drawn(&plot.tree_lots, share) | drawn(&plot.tree_lots, share * share) << SQUARES
}

/// Those of some microsites on which a species can root.
#[inline]
fn rootable(plot: &Plot, species: &Species, open: Microsites) -> Microsites {
    match &plot.footings {
        Some(footings) if open != 0 => {
            let first = squares_where(|square| footings[square].suits(species));
            open & (first | first << SQUARES)
        }
        _ => open * Microsites::from(plot.can_root_throughout(species)),
    }
}

/// The share of the microsites that grazing and drought leave open to trees.
#[inline]
fn tree_share(wooded: f32) -> f32 {
    /// Against the woodedness, so that even a meadow has a lone tree.
    const LEAST_OPEN: f32 = 0.25;

    wooded * wooded.sqrt().sqrt().max(LEAST_OPEN)
}

/// A shrub's weight in the seed rain, and the share of the microsites that are open to it. Where
/// trees close in, shrubs take what they can get; in the open they keep to their thickets.
#[inline]
fn shrub_weight_and_share(grove: f32, abundance: f32, wooded: f32) -> (f32, f32) {
    /// The grove noise over which a thicket closes, and the density of shrubs outside one.
    const THICKET_EDGE: [f32; 2] = [0.52, 0.75];
    const STRAYS: f32 = 0.012;
    const BASE_WEIGHT: f32 = 0.3;
    const THICKET_WEIGHT: f32 = 1.2;
    const THICKET_SHARE: f32 = 0.3;
    const WOODLAND_SHARE: f32 = 0.3;
    const MAX_SHARE: f32 = 0.5;

    let thicket = STRAYS + ramp(THICKET_EDGE, grove);
    let weight = THICKET_WEIGHT * thicket + BASE_WEIGHT;
    let share = THICKET_SHARE * thicket * abundance + WOODLAND_SHARE * wooded;
    (weight, share.min(MAX_SHARE))
}

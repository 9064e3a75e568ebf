//! Works out a [`Plot`] from the land: its site, its microsites, and whose seed falls on which.

use super::canopy::grove_weight;
use super::disturbance::Schedule;
use super::grid::{OFFSET_STEPS, PATCH_M, middle_of};
use super::plot::{
    MICROSITES, MICROSITES_A_SIDE, Plot, SeedSource, WEEDED_CLEARING, can_root, is_waterside,
};
use super::ramp::ramp;
use super::veteran;
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::dice::Dice;
use crate::land::{Land, Site, Spot};
use glam::{DVec2, IVec2, Vec2};

const MICROSITE_DICE: u64 = 30;
const PLOT_DICE: u64 = 31;
/// Nothing grows under more water than this.
const DEEP_WATER_M: f32 = 8.0;

/// A microsite's priority also holds its other lots. The two lowest bytes place it, and the 16 bits
/// from each of these say whether it is open to trees, and to shrubs.
const TREE_LOT_SHIFT: u32 = 16;
const SHRUB_LOT_SHIFT: u32 = 32;

impl Plot {
    pub fn new(wilds: &Wilds, index: IVec2) -> Self {
        let land = &wilds.land;
        let middle = middle_of(index);
        let spot = land.spot(middle);
        let site = land.site_with(middle, &spot, slope_at(land, middle, &spot));
        let is_uniform = !is_waterside(&spot) && land.village_near(middle, PATCH_M).is_none();
        Self::with(
            wilds,
            index,
            site,
            wilds.woodedness(middle, &site),
            is_uniform,
        )
    }

    /// A plot whose site is given, whatever the land there is like.
    pub fn with(wilds: &Wilds, index: IVec2, site: Site, wooded: f32, is_uniform: bool) -> Self {
        let middle = middle_of(index);
        let priorities = Priorities::around(index, wilds.land.dice.key(MICROSITE_DICE));
        let mut plot = Self {
            index,
            dice: wilds.land.dice.key(PLOT_DICE).cell(index.x, index.y),
            site,
            wooded,
            is_uniform,
            offsets: std::array::from_fn(|microsite| priorities.offset(microsite)),
            ranks: std::array::from_fn(|microsite| priorities.rank(microsite)),
            seed_rain: Vec::new(),
            veterans: None,
            schedule: Schedule::new(wilds, middle, wooded),
        };
        if site.depth < DEEP_WATER_M {
            plot.seed_rain = seed_rain(wilds, &plot, &priorities);
            plot.veterans = veteran::find_line(wilds, &plot);
        }
        if let Some(line) = plot.veterans {
            let reserved: u32 = 1 << plot.microsite_of(line.offset);
            for source in &mut plot.seed_rain {
                source.microsites &= !reserved;
            }
        }
        plot
    }
}

/// Rise over run, at a place whose `spot` is known.
fn slope_at(land: &Land, at: DVec2, spot: &Spot) -> f32 {
    const RUN_M: f32 = 6.0;

    if spot.depth > DEEP_WATER_M {
        return 0.0;
    }
    let rise = |way: DVec2| (land.height(at + way * f64::from(RUN_M)) - spot.ground) / RUN_M;
    Vec2::new(rise(DVec2::X), rise(DVec2::Y)).length()
}

/// The hashed priorities of a patch's microsites and of the ring around them, row by row.
struct Priorities([[u64; MICROSITES_A_SIDE + 2]; MICROSITES_A_SIDE + 2]);

impl Priorities {
    #[inline]
    fn around(patch: IVec2, grid: Dice) -> Self {
        let first = patch * MICROSITES_A_SIDE as i32 - 1;
        Self(std::array::from_fn(|z| {
            std::array::from_fn(|x| grid.cell(first.x + x as i32, first.y + z as i32).0)
        }))
    }

    #[inline]
    fn of(&self, microsite: usize) -> u64 {
        self.0[microsite / MICROSITES_A_SIDE + 1][microsite % MICROSITES_A_SIDE + 1]
    }

    /// Where a microsite lies in its patch.
    #[inline]
    fn offset(&self, microsite: usize) -> [u8; 2] {
        /// It keeps to the middle seven eighths of its cell. The margin is in 256ths of the cell.
        const JITTER_EIGHTHS: usize = 7;
        const MARGIN: usize = 16;

        let jittered = |cell: usize, lot: u8| {
            let jitter = usize::from(lot) * JITTER_EIGHTHS / 8;
            ((cell * OFFSET_STEPS + MARGIN + jitter) / MICROSITES_A_SIDE) as u8
        };
        let [lot_x, lot_z, ..] = self.of(microsite).to_le_bytes();
        [
            jittered(microsite % MICROSITES_A_SIDE, lot_x),
            jittered(microsite / MICROSITES_A_SIDE, lot_z),
        ]
    }

    /// How many in the three by three around a microsite are better.
    #[inline]
    fn rank(&self, microsite: usize) -> u8 {
        let x = microsite % MICROSITES_A_SIDE;
        let z = microsite / MICROSITES_A_SIDE;
        (0..9usize)
            .filter(|n| self.0[z + n / 3][x + n % 3] > self.of(microsite))
            .count() as u8
    }

    /// A bit for about `share` of the microsites, drawn by the lot at `shift`.
    #[inline]
    fn drawn(&self, shift: u32, share: f32) -> u32 {
        const LOTS: f32 = 65536.0;

        microsites_where(|microsite| f32::from((self.of(microsite) >> shift) as u16) < share * LOTS)
    }
}

/// A bit for each microsite that passes a test.
#[inline]
fn microsites_where(passes: impl Fn(usize) -> bool) -> u32 {
    (0..MICROSITES)
        .map(|microsite| u32::from(passes(microsite)) << microsite)
        .sum()
}

/// The wild trees and shrubs that have somewhere to grow on a plot.
fn seed_rain(wilds: &Wilds, plot: &Plot, priorities: &Priorities) -> Vec<SeedSource> {
    let middle = middle_of(plot.index);
    let spots = if plot.is_uniform {
        None
    } else {
        Some(
            plot.offsets
                .map(|offset| wilds.land.spot(plot.position(offset))),
        )
    };
    let unweeded = microsites_where(|microsite| {
        plot.is_uniform || plot.clearing_at(wilds, plot.offsets[microsite]) < WEEDED_CLEARING
    });
    let open_to_trees = priorities.drawn(TREE_LOT_SHIFT, tree_share(plot.wooded));
    let mut sources = Vec::new();
    let mut cumulative_weight = 0.0;
    for storey in [Storey::Canopy, Storey::Under] {
        for suited in wilds.suited(storey, &plot.site) {
            let species = &wilds.species[suited.species];
            let grove = wilds.grove(suited.species, middle);
            let abundance = species.habitat.abundance * suited.climate_fit * suited.ground_fit;
            let (weight, open) = if storey == Storey::Canopy {
                let weight = wilds.traits[suited.species].seed_rain_weight * grove_weight(grove);
                (weight, open_to_trees)
            } else {
                let (weight, share) = shrub_weight_and_share(grove, abundance, plot.wooded);
                (weight, priorities.drawn(SHRUB_LOT_SHIFT, share))
            };
            let rootable = match &spots {
                Some(spots) => microsites_where(|microsite| can_root(species, &spots[microsite])),
                None if plot.can_root_throughout(species) => u32::MAX,
                None => 0,
            };
            let microsites = open & rootable & unweeded;
            if microsites != 0 {
                cumulative_weight += weight * abundance;
                sources.push(SeedSource {
                    species: suited.species as u16,
                    ground_fit: suited.ground_fit,
                    cumulative_weight,
                    microsites,
                });
            }
        }
    }
    sources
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

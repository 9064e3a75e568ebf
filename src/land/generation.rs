//! The steps that make a new world's land: the continent, its rivers, its villages and its scars.

use super::grid::Grid;
use super::relief::Relief;
use super::seed::Seed;
use super::terrain::Land;
use super::{continent, river_levels, river_network, scar_siting, village_siting};

const CONTINENT_KEY: u64 = 10;
const RIVERS_KEY: u64 = 11;
const VILLAGES_KEY: u64 = 12;
const SCARS_KEY: u64 = 13;

impl Land {
    /// Makes a world's land from an atlas of at most `side` cells a side. `progress` hears of the
    /// share that is done and the heights so far, and stops the work by returning false.
    pub fn generate(
        seed: &Seed,
        side: usize,
        progress: impl FnMut(f32, &Grid) -> bool,
    ) -> Option<Self> {
        let dice = seed.dice();
        let (mut atlas, drainage) = continent::raise(dice.key(CONTINENT_KEY), side, progress)?;

        let relief = Relief::new(dice);
        let mut rivers = river_network::trace(&atlas, &relief, &drainage, dice.key(RIVERS_KEY));
        river_levels::set_levels(&atlas, &relief, &mut rivers);
        atlas.rivers = rivers;

        let mut land = Self::new(seed, atlas);
        land.atlas.villages = village_siting::found_villages(&land, dice.key(VILLAGES_KEY));
        land.atlas.scars = scar_siting::place_scars(&land, dice.key(SCARS_KEY));
        Some(land)
    }
}

//! Which islands of an archipelago each native has reached when the world begins. What the wind
//! carries is on all of them. Much of the rest is on some, or on one alone.

use super::flora::Flora;
use super::grid::{Cells, cell_of, middle_of};
use super::range::Population;
use crate::botany::species::Dispersal;
use crate::land::LandKind;

const REACH_DICE: u64 = 7;

/// The islands that a native is on, by their numbers.
pub(super) struct Reached(Vec<bool>);

impl Reached {
    /// Nothing, if it is wherever it can live. `merits` are those of each deme that suits it.
    pub fn of<'a>(
        flora: Flora,
        population: Population,
        merits: impl Iterator<Item = (usize, &'a Cells)>,
    ) -> Option<Self> {
        /// The chance that it is on one island alone, and else that it is on any other.
        const FALLING: [f32; 2] = [0.5, 0.5];
        const EATEN: [f32; 2] = [0.25, 0.75];
        /// What forms the woods or fringes the shores is everywhere.
        const UBIQUITOUS_ABUNDANCE: f32 = 1.5;

        let species = flora.species_of(population);
        let [alone, on_another] = match species.life.dispersal {
            _ if flora.land.atlas.kind != LandKind::Archipelago => return None,
            _ if species.habitat.abundance >= UBIQUITOUS_ABUNDANCE => return None,
            Dispersal::Wind => return None,
            Dispersal::Animals => EATEN,
            Dispersal::Falling => FALLING,
        };
        let islands = flora.land.islands();
        let mut room = vec![0.0f32; islands.all.len()];
        for (deme, merits) in merits {
            for (slot, merit) in merits.iter().enumerate() {
                if let Some(island) = islands.at(middle_of(cell_of(deme, slot))) {
                    room[island] += merit;
                }
            }
        }
        let dice = flora.dice_of(population).key(REACH_DICE);
        let claim = |island: &usize| (room[*island].sqrt() * dice.unit(*island as u64)).to_bits();
        let home = (0..room.len()).max_by_key(claim)?;
        let is_endemic = dice.cell(-1, 0).unit(0) < alone;
        let is_on = |island: usize| {
            island == home || (!is_endemic && dice.cell(-1, 1).unit(island as u64) < on_another)
        };
        Some(Self((0..room.len()).map(is_on).collect()))
    }

    /// Takes away the merit of a deme's cells on the other islands.
    pub fn confine(&self, flora: Flora, deme: usize, merits: &mut Cells) {
        for (slot, merit) in merits.iter_mut().enumerate() {
            let island = flora.land.islands().at(middle_of(cell_of(deme, slot)));
            *merit *= f32::from(island.is_some_and(|island| self.0[island]));
        }
    }
}

//! How seed gets from cell to cell: mostly next door, along valleys, and now and then by a long
//! jump, which ridges and the sea hinder.

use super::country::Country;
use super::grid::{
    CELL_M, Cells, DEME_CELLS, DEME_SIDE, DEMES, DemeSet, Field, cell_of, deme_and_slot,
    within_the_world,
};
use crate::botany::species::Dispersal;
use crate::curve::mix;
use crate::dice::Dice;
use crate::land::LandKind;
use glam::IVec2;

/// For a species that travels well: the share of a decade's seed that comes from next door, from
/// along a valley, and by long jumps.
const NEXT_DOOR: f32 = 0.2;
const ALONG_A_VALLEY: f32 = 0.25;
const FROM_AFAR: f32 = 0.15;
/// The share of the cells that a long jump reaches in a decade.
const JUMP_CHANCE: f32 = 0.3;
/// In cells.
const SHORTEST_JUMP: f32 = 1.5;
const LONGEST_JUMP: f32 = 12.0;

/// What carries a seed far.
struct Carrier {
    /// In cells.
    longest_jump: f32,
    /// The share of the seed that gets over each kilometre of sea.
    over_sea: f32,
    /// A ridge of this height stops half of it.
    halving_ridge_m: f32,
    /// How far the wind leans its jumps, as a share of their length.
    downwind: f32,
}

/// In the order of [`carrier_of`].
const CARRIERS: [Carrier; 3] = [
    Carrier {
        longest_jump: LONGEST_JUMP,
        over_sea: 0.3,
        halving_ridge_m: 250.0,
        downwind: 0.15,
    },
    Carrier {
        longest_jump: 11.0,
        over_sea: 0.15,
        halving_ridge_m: 150.0,
        downwind: 0.0,
    },
    // Even what only falls is hoarded, and carried off.
    Carrier {
        longest_jump: 10.0,
        over_sea: 0.0,
        halving_ridge_m: 80.0,
        downwind: 0.0,
    },
];

fn carrier_of(dispersal: Dispersal) -> usize {
    match dispersal {
        Dispersal::Wind => 0,
        Dispersal::Animals => 1,
        Dispersal::Falling => 2,
    }
}

/// Seed that comes to a cell of a deme from afar.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub slot: usize,
    pub from: IVec2,
    /// Against the seed that falls where it is shed.
    pub share: f32,
}

/// One decade's jumps, for each carrier and each deme that they land in.
pub(super) struct Jumps([Vec<Vec<Jump>>; CARRIERS.len()]);

impl Jumps {
    pub fn new(country: &Country, dice: Dice) -> Self {
        Self(std::array::from_fn(|number| {
            let dice = dice.key(number as u64);
            let into = |deme| {
                let jump = |slot| CARRIERS[number].jump(country, deme, slot, dice);
                (0..DEME_CELLS).filter_map(jump).collect()
            };
            let mut jumps: Vec<Vec<Jump>> = (0..DEMES).map(into).collect();
            for &[cell, from] in &country.valleys {
                let (deme, slot) = deme_and_slot(cell);
                jumps[deme].push(Jump {
                    slot,
                    from,
                    share: ALONG_A_VALLEY,
                });
            }
            jumps
        }))
    }

    pub fn landing_in(&self, dispersal: Dispersal, deme: usize) -> &[Jump] {
        &self.0[carrier_of(dispersal)][deme]
    }
}

impl Carrier {
    fn jump(&self, country: &Country, deme: usize, slot: usize, dice: Dice) -> Option<Jump> {
        let cell = cell_of(deme, slot);
        let dice = dice.cell(cell.x, cell.y);
        if !country.is_land(cell) || dice.unit(0) >= JUMP_CHANCE {
            return None;
        }
        let way = dice.offset(1).truncate().normalize_or_zero()
            + country.kind.climate().wind.toward() * self.downwind;
        let length = mix(SHORTEST_JUMP, self.longest_jump, dice.unit(2));
        let step = (way.clamp_length_max(1.0) * length).round().as_ivec2();
        let from = within_the_world(cell - step);
        let share = FROM_AFAR / JUMP_CHANCE * self.passage(country, from, cell);
        (share > 0.0 && country.is_land(from)).then_some(Jump { slot, from, share })
    }

    /// The share of the seed that gets over what lies between two cells. Open ocean runs between
    /// the islands of an archipelago, and none gets over that.
    fn passage(&self, country: &Country, from: IVec2, to: IVec2) -> f32 {
        const CELLS_A_KM: f32 = 1000.0 / CELL_M as f32;

        let height_m = |cell| {
            let (district, slot) = country.at(cell);
            district.height_m(slot)
        };
        let steps = (to - from).abs().max_element();
        let between = (1..steps).map(|step| from + (to - from) * step / steps);
        let sea_cells = between
            .clone()
            .filter(|&cell| !country.is_land(cell))
            .count();
        let crest_m = between.map(height_m).fold(0.0, f32::max);
        let ridge = (crest_m - height_m(from).max(height_m(to))).max(0.0) / self.halving_ridge_m;
        let over_sea = match sea_cells {
            0 => 1.0,
            _ if country.kind == LandKind::Archipelago => 0.0,
            _ => libm::powf(self.over_sea, sea_cells as f32 / CELLS_A_KM),
        };
        over_sea / (1.0 + ridge * ridge)
    }
}

/// All that seed from some demes can get to in a decade.
pub(super) fn within_reach(sources: DemeSet) -> DemeSet {
    let demes = (LONGEST_JUMP / DEME_SIDE as f32).ceil() as usize;
    (0..demes).fold(sources, |reached, _| reached.widened())
}

/// The seed that falls on a deme's cells from themselves and from next door. `mobility` is 1 for a
/// species that travels well.
#[inline]
pub(super) fn near_seed(parents: &Field, deme: usize, mobility: f32) -> Cells {
    const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

    let from_each = NEXT_DOOR * mobility / SIDES.len() as f32;
    let own = parents.cells(deme, IVec2::ZERO);
    let mut seed = own.map(|stocking| stocking * (1.0 - NEXT_DOOR * mobility));
    for side in SIDES {
        for (seed, stocking) in seed.iter_mut().zip(parents.cells(deme, side)) {
            *seed += stocking * from_each;
        }
    }
    seed
}

//! The ranges with which a world begins: each native wherever the climate and its rivals let it
//! live, with the genes that suit it there.

use super::endemics::Reached;
use super::flora::Flora;
use super::grid::{Cells, DEME_CELLS, DEMES, cell_of};
use super::habitat::Weathered;
use super::heritage::Heritage;
use super::range::{Deme, Draft, Population, Range, stocking_byte};
use super::vitals::Pressure;
use crate::genetics::Loci;
use crate::genetics::genes::Gene;
use rayon::prelude::*;
use std::array::from_fn;
use std::sync::Arc;

/// Genes and merit depend on each other, so each round takes the genes this share of the way.
const SETTLING_SHARES: [f32; 2] = [0.7, 0.6];
/// Colours have drifted apart by up to this, over regions of about this many cells.
const COLOUR_DRIFT: f32 = 0.25;
const COLOUR_REGION_CELLS: f64 = 20.0;

/// A deme that a native could live in.
struct Settled {
    deme: usize,
    merit: Cells,
    heritage: Heritage,
}

pub(super) fn found(flora: Flora, land: &Weathered) -> Vec<Arc<Range>> {
    let populations: Vec<_> = (0..flora.natives).map(Population::native).collect();
    let settled: Vec<_> = (populations.par_iter())
        .map(|&population| settle(flora, land, population))
        .collect();
    let among = |rivals: &[Arc<Range>]| -> Vec<Arc<Range>> {
        let pressure = Pressure::of(rivals, flora.species, flora.traits);
        let balanced = |(number, &population): (usize, &Population)| {
            let own = rivals.get(number).map(Arc::as_ref);
            Arc::new(balance(flora, population, &settled[number], own, &pressure))
        };
        populations.par_iter().enumerate().map(balanced).collect()
    };
    let alone = among(&[]);
    among(&alone)
}

fn settle(flora: Flora, land: &Weathered, population: Population) -> Vec<Settled> {
    let habitat = &flora.species_of(population).habitat;
    let dice = flora.dice_of(population);
    let settled = |deme: usize| {
        let mut heritage = Heritage::default().mean();
        let mut merit = land.seen_by(deme, habitat, heritage.hardiness()).merit();
        if merit == [0.0; DEME_CELLS] {
            return None;
        }
        for share in SETTLING_SHARES {
            let stress = land
                .seen_by(deme, habitat, heritage.hardiness())
                .stress(&merit);
            heritage.settle(stress, share);
            merit = land.seen_by(deme, habitat, heritage.hardiness()).merit();
        }
        let region = cell_of(deme, 0).as_dvec2() / COLOUR_REGION_CELLS;
        for gene in Gene::ALL.into_iter().filter(|gene| gene.is_colour()) {
            let noise = dice.key(gene as u64).smooth(region.x, region.y);
            heritage.set_gene(gene, (2.0 * noise - 1.0) * COLOUR_DRIFT);
        }
        let vigour = heritage.vigour();
        Some(Settled {
            deme,
            merit: merit.map(|merit| merit * vigour),
            heritage,
        })
    };
    let mut all: Vec<_> = (0..DEMES)
        .filter(|&deme| habitat.abundance > 0.0 && land.may_suit(deme, habitat))
        .filter_map(settled)
        .collect();
    let merits = all.iter().map(|settled| (settled.deme, &settled.merit));
    if let Some(reached) = Reached::of(flora, population, merits) {
        for settled in &mut all {
            reached.confine(flora, settled.deme, &mut settled.merit);
        }
    }
    all
}

/// `own` is its part in the `pressure`.
fn balance(
    flora: Flora,
    population: Population,
    settled: &[Settled],
    own: Option<&Range>,
    pressure: &Pressure,
) -> Range {
    let vitals = flora.vitals_of(population);
    let mut draft = Draft::new(population, Loci::default());
    for Settled {
        deme,
        merit,
        heritage,
    } in settled
    {
        let own = own.and_then(|range| range.deme(*deme));
        let before = own.map_or([0.0; DEME_CELLS], Deme::stockings);
        let pressure = pressure.on(&vitals, *deme);
        let stocking = |slot: usize| vitals.balance(before[slot], merit[slot], pressure[slot]);
        let balanced = Deme {
            stocking: from_fn(|slot| stocking_byte(stocking(slot), 0.5)),
            genes: heritage.drifted_genes(0.0, flora.dice_of(population).key(*deme as u64)),
        };
        draft.push(*deme, balanced, std::iter::empty());
    }
    draft.finish()
}

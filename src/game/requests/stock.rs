//! Which species would serve at a place, and whether the player could come by them. This is what
//! keeps every request possible.

use super::request::Plot;
use crate::dice::Dice;
use crate::ecology::condition::Prospect;
use crate::ecology::soil::Builder;
use crate::ecology::{Patch, niche, patch_at};
use crate::genetics::{Alleles, Genome};
use crate::land::scar::Scar;
use crate::world::World;
use glam::DVec2;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Places of a plot on which seed can be tried.
pub(super) struct Seedbed<'a> {
    world: &'a World,
    places: Vec<DVec2>,
    patches: BTreeMap<[i32; 2], Cow<'a, Patch>>,
}

impl<'a> Seedbed<'a> {
    pub fn of(world: &'a World, plot: Plot) -> Self {
        const PLACES: u32 = 40;

        let places: Vec<_> = plot.samples(PLACES).collect();
        let mut patches = BTreeMap::new();
        for index in places.iter().map(|at| patch_at(*at)) {
            patches
                .entry(index.to_array())
                .or_insert_with(|| world.tended().patch(world.wilds(), index));
        }
        Self {
            world,
            places,
            patches,
        }
    }

    /// The species that pass a test, and would thrive on at least some `share` of it. They come in
    /// an order that `dice` decide.
    pub fn thriving(&self, share: f32, dice: Dice, passes: impl Fn(usize) -> bool) -> Vec<usize> {
        let wilds = self.world.wilds();
        let thrives = |&species: &usize| {
            let suits = |at: &&DVec2| {
                let patch = &self.patches[&patch_at(**at).to_array()];
                patch.prospect(wilds, species, Genome::default(), **at) == Prospect::Good
            };
            self.places.iter().filter(suits).count() as f32 >= share * self.places.len() as f32
        };
        let rooted = (0..wilds.natives)
            .filter(|&species| !wilds.species[species].is_guest() && passes(species));
        let mut all: Vec<_> = rooted.filter(thrives).collect();
        all.sort_by_key(|&species| dice.bytes(wilds.species[species].id.as_bytes()).0);
        all
    }
}

/// Whether a plant of a species that bears seed can be found from a place, and so can one with each
/// of some variants.
pub(super) fn can_be_had(world: &World, species: usize, variants: Alleles, from: DVec2) -> bool {
    let (wilds, tended) = (world.wilds(), world.tended());
    let is_found = |locus| {
        wilds.loci(species).contains(locus)
            && tended.find_sport(wilds, species, locus, from).is_some()
    };
    tended.find_seed_bearer(wilds, species, from).is_some() && variants.loci().iter().all(is_found)
}

/// A few wild species that would do one step of a scar's healing, the quickest to spread first.
pub fn builders_for(world: &World, scar: &Scar, builder: Builder) -> Vec<usize> {
    const MOST: usize = 4;
    const PLACES: u32 = 12;
    const LEAST_MEAN_FIT: f32 = 0.55;
    /// Rarer plants are hard to come by.
    const LEAST_ABUNDANCE: f32 = 0.2;

    let wilds = world.wilds();
    let sites: Vec<_> = Plot::new(scar.middle, scar.radius_m * 0.8)
        .samples(PLACES)
        .map(|at| world.site(at))
        .collect();
    let worth = |species: usize| {
        let kind = &wilds.species[species];
        let fit = sites.iter().map(|site| niche::fit(kind, site)).sum::<f32>() / PLACES as f32;
        let serves = fit >= LEAST_MEAN_FIT
            && kind.habitat.abundance >= LEAST_ABUNDANCE
            && builder.includes(kind, scar.kind);
        serves.then(|| {
            (
                species,
                fit * fit * niche::grove_m(kind) as f32 * niche::light_fit(kind, 1.0)
                    / kind.full_grown().max(1.0).sqrt(),
            )
        })
    };
    let mut all: Vec<_> = (0..wilds.natives).filter_map(worth).collect();
    all.sort_by(|one, other| other.1.total_cmp(&one.1));
    all.into_iter()
        .map(|(species, _)| species)
        .take(MOST)
        .collect()
}

//! The steps that make a new world's land: its shape, its rivers, its villages, its scars and
//! its small forms, and last its landmarks, footpaths and fields. No step moves what came before
//! it.

use super::atlas::Atlas;
use super::channel::VALLEY_M;
use super::erosion::Drainage;
use super::farmland::enclose;
use super::footpaths::Stretches;
use super::grid::Grid;
use super::landmark_siting::place_landmarks;
use super::neighbours::Neighbours;
use super::path_laying::lay_footpaths;
use super::relief::Relief;
use super::river_network::{BROOK_DISCHARGE, Network, RIVER_DISCHARGE};
use super::rivers::Node;
use super::seed::Seed;
use super::terrain::Land;
use super::village::RADIUS_M;
use super::{raising, river_levels, scar_siting, village_siting};
use crate::dice::Dice;
use glam::DVec2;
use rayon::prelude::*;

const SHAPE_KEY: u64 = 10;
const RIVERS_KEY: u64 = 11;
const VILLAGES_KEY: u64 = 12;
const SCARS_KEY: u64 = 13;
const LANDMARKS_KEY: u64 = 16;
const FIELDS_KEY: u64 = 17;

impl Land {
    /// Makes a world's land from an atlas of at most `side` cells a side. `progress` hears of the
    /// share that is done and the heights so far, and stops the work by returning false.
    pub fn generate(
        seed: &Seed,
        side: usize,
        progress: impl FnMut(f32, &Grid) -> bool,
    ) -> Option<Self> {
        let dice = seed.dice();
        let (mut atlas, drainage) =
            raising::raise(seed.land(), dice.key(SHAPE_KEY), side, progress)?;
        let relief = Relief::new(dice, atlas.kind);
        let mut network = add_rivers(&mut atlas, &drainage, &relief, dice);

        let mut land = Self::new(seed, atlas);
        land.atlas.villages = village_siting::found_villages(&land, dice.key(VILLAGES_KEY));
        land.atlas.scars = scar_siting::place_scars(&land, dice.key(SCARS_KEY));

        let mut atlas = land.atlas;
        let is_clear = |course: &[Node]| course.iter().all(|node| is_clear_of_works(&atlas, node));
        let mut brooks = network.trace(&atlas, &relief, BROOK_DISCHARGE, is_clear);
        river_levels::set_levels(&atlas, &relief, &mut brooks);
        atlas.brooks = brooks;
        atlas.has_small_forms = true;

        let mut land = Self::new(seed, atlas);
        land.add_places(dice);
        Some(land)
    }

    /// Only its shape and its rivers, which is much quicker.
    pub fn outline(seed: &Seed, side: usize) -> Self {
        let dice = seed.dice();
        let (mut atlas, drainage) =
            raising::raise(seed.land(), dice.key(SHAPE_KEY), side, |_, _| true)
                .expect("nothing stops the work");
        add_rivers(&mut atlas, &drainage, &Relief::new(dice, seed.land()), dice);
        Self::new(seed, atlas)
    }

    /// Each of these keeps clear of the last, so the land's indexes follow each step.
    fn add_places(&mut self, dice: Dice) {
        let sited = place_landmarks(self, dice.key(LANDMARKS_KEY));
        self.atlas.landmarks = sited.iter().map(|sited| sited.landmark).collect();
        self.neighbours = Neighbours::new(&self.atlas);

        (self.atlas.footpaths, self.atlas.crossings) = lay_footpaths(self, &sited);
        self.stretches = Stretches::new(&self.atlas.footpaths);

        let fields: Vec<_> = (self.atlas.villages.par_iter())
            .map(|village| {
                enclose(
                    self,
                    village,
                    dice.key(FIELDS_KEY).key(village.number as u64),
                )
            })
            .collect();
        for (village, fields) in self.atlas.villages.iter_mut().zip(fields) {
            village.fields = fields;
        }
    }
}

/// Returns the network, from which the brooks can be traced.
fn add_rivers<'a>(
    atlas: &mut Atlas,
    drainage: &'a Drainage,
    relief: &Relief,
    dice: Dice,
) -> Network<'a> {
    let mut network = Network::new(atlas, drainage, dice.key(RIVERS_KEY));
    let mut rivers = network.trace(atlas, relief, RIVER_DISCHARGE, |_| true);
    river_levels::set_levels(atlas, relief, &mut rivers);
    atlas.rivers = rivers;
    network
}

/// Whether a stream here would leave every village and every scar as it is.
fn is_clear_of_works(atlas: &Atlas, node: &Node) -> bool {
    let is_beyond = |middle: DVec2, reach_m: f64| {
        middle.distance_squared(node.at.as_dvec2()) > (reach_m + f64::from(VALLEY_M)).powi(2)
    };
    let villages = atlas
        .villages
        .iter()
        .map(|village| (village.middle, RADIUS_M.into()));
    let scars = atlas.scars.iter().map(|scar| (scar.middle, scar.reach_m()));
    villages
        .chain(scars)
        .all(|(middle, reach_m)| is_beyond(middle, reach_m))
}

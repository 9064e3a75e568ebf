//! Keeps the plants of the patches around the player, for picking and for collisions.

use crate::botany::life::Stage;
use crate::botany::species::{Form, Species};
use crate::ecology::{PATCH_M, Patch, Plant, Storey, Wilds, patches_within};
use crate::stream::shape::half_log;
use crate::world::{Touched, World};
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use std::collections::BTreeMap;

/// How far off a tree and a herb can be made out.
pub const SIGHT_M: f64 = 30.0;
pub const HERB_SIGHT_M: f64 = 8.0;
/// Nothing is kept for a player who flies higher than this.
const HIGHEST_EYE_M: f64 = 100.0;
/// A log is seen at places this far apart.
const LOG_STEP_M: f64 = 0.5;

/// A plant, and one place where it is seen: a log, or a herb of a lineage, is seen at several.
#[derive(Clone, Copy)]
pub struct PlacedPlant {
    pub plant: Plant,
    pub foot: DVec3,
    /// For a guest, the radius of the wood that it is on.
    pub host_radius_m: Option<f64>,
}

impl PlacedPlant {
    fn new(wilds: &Wilds, plant: Plant, at: DVec2) -> Self {
        let spot = wilds.land.spot(at);
        let level = if wilds.species[plant.species].floats() {
            spot.surface()
        } else {
            spot.floor()
        };
        Self {
            plant,
            foot: DVec3::new(at.x, level.into(), at.y),
            host_radius_m: None,
        }
    }

    /// A guest at this place of its host. An epiphyte is seen where the lowest of its colony sits.
    fn bearing(&self, wilds: &Wilds, guest: Plant) -> Self {
        let species = &wilds.species[guest.species];
        let is_epiphyte = species.about.form == Form::Epiphyte;
        Self {
            plant: guest,
            foot: self.foot + DVec3::Y * f64::from(species.hosting.lowest) * f64::from(is_epiphyte),
            host_radius_m: Some(trunk_radius_m(
                &wilds.species[self.plant.species],
                &self.plant,
            )),
        }
    }
}

/// The radius of a plant's trunk.
pub fn trunk_radius_m(species: &Species, plant: &Plant) -> f64 {
    f64::from(plant.height_m * species.stems[0].length * species.bole.thickness)
}

fn along_log(species: &Species, log: &Plant) -> impl Iterator<Item = DVec2> {
    let half = half_log(species, log);
    let steps = (half.length() / LOG_STEP_M).ceil().max(1.0) as i32;
    (0..=2 * steps).map(move |step| log.at + half * f64::from(step) / f64::from(steps))
}

struct CachedPatch {
    patch: Patch,
    plants: Vec<PlacedPlant>,
    /// They are many, so they are added only once the player is close.
    has_wild_herbs: bool,
}

impl CachedPatch {
    fn new(world: &World, index: IVec2) -> Self {
        let wilds = world.wilds();
        let wild = || Patch::wild(wilds, index, world.year(), true);
        let patch = world.tended().get(index).map_or_else(wild, Patch::clone);
        let mut plants = Vec::new();
        let mut sown_guests = Vec::new();
        for plant in patch.plants().chain(patch.snags_and_logs()) {
            let species = &wilds.species[plant.species];
            let place = |at: DVec2| PlacedPlant::new(wilds, plant, at);
            if let Some(host) = patch.host_of(wilds, &plant) {
                sown_guests.push((host.id, plant));
            } else if plant.stage == Stage::Log {
                plants.extend(along_log(species, &plant).map(place));
            } else if Storey::of(species) == Storey::Ground {
                plants.extend(wilds.drift(plant).map(|herb| place(herb.at)));
            } else {
                plants.push(place(plant.at));
            }
        }

        let wild_guests = patch.wild_guests(wilds);
        let mut guests = Vec::new();
        for host in &plants {
            let sown = sown_guests.iter().filter(|(id, _)| *id == host.plant.id);
            let wild = wild_guests.on(&host.plant);
            let all = sown.map(|(_, guest)| *guest).chain(wild);
            guests.extend(all.map(|guest| host.bearing(wilds, guest)));
        }
        plants.extend(guests);
        let set_trees = world.tended().favours.set_trees(wilds, index);
        plants.extend(
            set_trees
                .into_iter()
                .map(|tree| PlacedPlant::new(wilds, tree, tree.at)),
        );
        plants.extend(
            wilds
                .wall_climbers(index)
                .into_iter()
                .map(|climber| PlacedPlant {
                    host_radius_m: Some(0.0),
                    ..PlacedPlant::new(wilds, climber.plant, climber.plant.at)
                }),
        );
        Self {
            patch,
            plants,
            has_wild_herbs: false,
        }
    }

    fn add_wild_herbs(&mut self, world: &World, index: IVec2) {
        let wilds = world.wilds();
        let herbs = world.tended().herbs(wilds, index);
        let place = |herb: Plant| PlacedPlant::new(wilds, herb, herb.at);
        self.plants.extend(herbs.into_iter().map(place));
        self.has_wild_herbs = true;
    }
}

#[derive(Default)]
pub struct Nearby {
    patches: BTreeMap<[i32; 2], CachedPatch>,
    /// Those out of sight that a stroke of seed would reach.
    beyond: BTreeMap<[i32; 2], Patch>,
}

impl Nearby {
    pub fn invalidate(&mut self, touched: &Touched) {
        if touched.has_changed_plants() {
            self.patches.clear();
            self.beyond.clear();
        }
    }

    /// Keeps the patches that are within sight of the eye, and drops the others.
    pub fn follow(&mut self, world: &World, eye: DVec3) {
        let at = eye.xz();
        let is_low = eye.y - f64::from(world.land().spot(at).surface()) < HIGHEST_EYE_M;
        let within = |reach| {
            patches_within(at, reach)
                .filter(|_| is_low)
                .map(|index| index.to_array())
                .collect::<Vec<_>>()
        };
        let wanted = within(SIGHT_M);
        self.patches.retain(|index, _| wanted.contains(index));
        for index in wanted {
            self.patches
                .entry(index)
                .or_insert_with(|| CachedPatch::new(world, index.into()));
        }
        for index in within(HERB_SIGHT_M) {
            if let Some(cached) = self.patches.get_mut(&index)
                && !cached.has_wild_herbs
            {
                cached.add_wild_herbs(world, index.into());
            }
        }
    }

    /// Keeps the patches under some places too, in place of those that it last kept so.
    pub fn reach(&mut self, world: &World, places: &[DVec2]) {
        let wanted: Vec<_> = places.iter().map(|&at| index_at(at)).collect();
        self.beyond.retain(|index, _| wanted.contains(index));
        for index in wanted
            .into_iter()
            .filter(|index| !self.patches.contains_key(index))
        {
            let patch = || {
                world
                    .tended()
                    .patch(world.wilds(), index.into())
                    .into_owned()
            };
            self.beyond.entry(index).or_insert_with(patch);
        }
    }

    pub fn plants(&self) -> impl Iterator<Item = &PlacedPlant> {
        self.patches.values().flat_map(|cached| &cached.plants)
    }

    pub fn patch_at(&self, at: DVec2) -> Option<&Patch> {
        let cached = self.patches.get(&index_at(at)).map(|cached| &cached.patch);
        cached.or(self.beyond.get(&index_at(at)))
    }
}

fn index_at(at: DVec2) -> [i32; 2] {
    (at / PATCH_M).floor().as_ivec2().to_array()
}

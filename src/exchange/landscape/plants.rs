//! Finds the plants of a square, and sorts them by the model that each is drawn with.

use super::square::Square;
use crate::botany::life::Stage;
use crate::botany::support::Support;
use crate::ecology::{PATCH_M, Plant};
use crate::genetics::notation;
use crate::scene::plants::{Instance, Shape};
use crate::stream::placed::plants_of;
use crate::stream::shape::Shapes;
use crate::text_file::id_from;
use crate::world::World;
use glam::IVec2;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A patch's thickets and logs lie up to this far outside it.
const STRAYING_M: f64 = 16.0;

/// What `plants.csv` says of a plant, and how it is drawn.
#[derive(Clone, Copy)]
pub struct Placed {
    pub id: u64,
    pub stage: Stage,
    pub age: f32,
    pub height_m: f32,
    pub diameter_m: f32,
    pub generation: u16,
    pub instance: Instance,
}

/// The plants that share a model.
pub struct Cohort {
    pub species: usize,
    /// Its sports, as a census lists them.
    pub shows: String,
    /// The species and its sports, as a file name. Cohorts with the same one share their textures.
    pub variety: String,
    /// Its age band, or what it grows on.
    pub band: String,
    pub shape: Shape,
    pub is_burnt: bool,
    pub plants: Vec<Placed>,
}

impl Cohort {
    pub fn name(&self) -> String {
        format!("{}_{}", self.variety, self.band)
    }
}

/// In order of name.
pub fn cohorts(world: &World, square: Square) -> Vec<Cohort> {
    let shapes = Shapes::new(&world.wilds().species);
    let ids = file_ids(world);
    let of_patch = |&index: &IVec2| {
        let (plants, sports) = plants_of(world, &shapes, index);
        // Only the first of each model is kept whole, to name it by.
        let mut models: BTreeMap<(u16, bool), (Plant, Vec<Placed>)> = BTreeMap::new();
        for (plant, instance) in plants
            .into_iter()
            .filter(|(plant, _)| square.holds(plant.at))
        {
            let model = models.entry((instance.shape, plant.is_charred));
            model.or_insert((plant, Vec::new())).1.push(Placed {
                id: plant.id,
                stage: plant.stage,
                age: plant.age,
                height_m: plant.height_m,
                diameter_m: plant.diameter_m,
                generation: plant.generation,
                instance,
            });
        }
        (models, sports)
    };
    let patches = square.cells(PATCH_M, STRAYING_M);
    let (found, _leases): (Vec<_>, Vec<_>) = patches.par_iter().map(of_patch).unzip();

    let all = shapes.all();
    let id_of = |shape: &Shape| {
        let species = world.wilds().find(&shape.kind.id);
        species.map_or("tree", |species| ids[species].as_str())
    };
    let band_of = |number: u16| {
        let shape = &all[usize::from(number)];
        let band = shapes.band_of(shape.sport.as_ref().map_or(number, |sport| sport.plain));
        band.map_or("grown", |band| band.name())
    };
    let cohort = |number: u16, plant: &Plant| {
        let shape = &all[usize::from(number)];
        let shows = notation::shows(plant.look());
        let band = match (&shape.support, shape.host) {
            (_, Some(host)) => {
                let tree = &all[usize::from(host)];
                let sport = match tree.sport {
                    Some(_) => format!("-{:04x}", tree.kind.mesh_hash as u16),
                    None => String::new(),
                };
                format!("on-{}{sport}-{}", id_of(tree), band_of(host))
            }
            (Some(Support::Wall), _) => "on-a-wall".to_owned(),
            _ if plant.is_charred => format!("burnt-{}", band_of(number)),
            _ => band_of(number).to_owned(),
        };
        let variety = format!("{}_{}", ids[plant.species], shows.replace(';', "-"));
        Cohort {
            species: plant.species,
            variety: variety.trim_end_matches('_').to_owned(),
            shows,
            band,
            shape: shape.clone(),
            is_burnt: plant.is_charred,
            plants: Vec::new(),
        }
    };

    // A wild sport and a sown one have two shapes, and one name.
    let mut names = HashMap::new();
    let mut cohorts: BTreeMap<String, Cohort> = BTreeMap::new();
    for (key, (first, plants)) in found.into_iter().flatten() {
        let new = || cohort(key.0, &first);
        let name = names.entry(key).or_insert_with(|| new().name());
        cohorts
            .entry(name.clone())
            .or_insert_with(new)
            .plants
            .extend(plants);
    }
    cohorts.into_values().collect()
}

/// For each species, a name that is safe in a path and is no other's.
fn file_ids(world: &World) -> Vec<String> {
    let mut taken = HashSet::new();
    let species = world.wilds().species.iter().enumerate();
    species
        .map(|(number, species)| match id_from(&species.id) {
            id if taken.insert(id.clone()) => id,
            id => format!("{id}--{number}"),
        })
        .collect()
}

//! The tended patches in a save. Years are counted back from the present, which keeps them small.

use crate::ecology::genes::Genes;
use crate::ecology::member::Member;
use crate::ecology::{Dead, Patch, Tended, Wilds};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

/// A plant of this age or more is taken for damage.
const AGE_LIMIT_YEARS: u32 = 10_000;

/// Numbers take as many bytes as their size needs: about 20 for a wild plant, and 28 for one with a
/// parent.
#[derive(Serialize, Deserialize)]
struct StoredPlant {
    age: u32,
    parent: u64,
    genes: [i8; 8],
    species: u16,
    generation: u16,
    height: u16,
    diameter: u16,
    offset: [u8; 2],
    serial: u8,
    light: u8,
}

#[derive(Serialize, Deserialize)]
struct StoredDead {
    plant: StoredPlant,
    years_since_death: i8,
    /// Negative while it still stands.
    years_since_fall: i8,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPatch {
    index: [u16; 2],
    floor_light: f32,
    felled_until: i32,
    living: Vec<StoredPlant>,
    dead: Vec<StoredDead>,
}

/// Written as a list of [`StoredPatch`], one at a time, so that the land is never in memory twice.
pub struct PatchesToStore<'a>(pub &'a Tended);

impl Serialize for PatchesToStore<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let patches: Vec<_> = self.0.patches().collect();
        serializer.collect_seq(patches.into_iter().map(StoredPatch::of))
    }
}

pub fn restore(wilds: &Wilds, year: i32, stored: Vec<StoredPatch>) -> Result<Tended> {
    let patches = stored
        .into_par_iter()
        .map(|patch| patch.restore(wilds, year));
    Ok(Tended::of(year, patches.collect::<Result<_>>()?))
}

impl StoredPatch {
    fn of(patch: &Patch) -> Self {
        let year = patch.year;
        Self {
            index: patch.index().as_u16vec2().into(),
            floor_light: patch.floor_light,
            felled_until: patch.felled_until,
            living: patch
                .living
                .iter()
                .map(|member| StoredPlant::of(member, year))
                .collect(),
            dead: patch
                .dead
                .iter()
                .map(|dead| StoredDead::of(dead, year))
                .collect(),
        }
    }

    fn restore(&self, wilds: &Wilds, year: i32) -> Result<Patch> {
        let dead_plants = self.dead.iter().map(|dead| &dead.plant);
        let mut plants = self.living.iter().chain(dead_plants);
        ensure!(
            plants.all(|plant| plant.is_in_range(wilds.species.len())),
            "a plant is out of range"
        );
        let mut patch = Patch::bare(wilds, glam::U16Vec2::from(self.index).as_ivec2(), year);
        patch.restore(wilds, self.living.iter().map(|plant| plant.restore(year)));
        patch.dead = self.dead.iter().map(|dead| dead.restore(year)).collect();
        patch.floor_light = self.floor_light;
        patch.felled_until = self.felled_until;
        Ok(patch)
    }
}

impl StoredDead {
    fn of(dead: &Dead, year: i32) -> Self {
        Self {
            plant: StoredPlant::of(&dead.member, year),
            years_since_death: (year - dead.died) as i8,
            years_since_fall: (year - dead.falls) as i8,
        }
    }

    fn restore(&self, year: i32) -> Dead {
        Dead {
            member: self.plant.restore(year),
            died: year - i32::from(self.years_since_death),
            falls: year - i32::from(self.years_since_fall),
        }
    }
}

impl StoredPlant {
    fn of(member: &Member, year: i32) -> Self {
        Self {
            age: (year - member.born) as u32,
            parent: member.parent,
            genes: member.genes.0,
            species: member.species,
            generation: member.generation,
            height: member.height,
            diameter: member.diameter,
            offset: member.offset,
            serial: member.serial,
            light: member.light,
        }
    }

    fn is_in_range(&self, species_count: usize) -> bool {
        usize::from(self.species) < species_count && self.age < AGE_LIMIT_YEARS
    }

    /// A member's private part is worked out by [`Patch::restore`].
    fn restore(&self, year: i32) -> Member {
        let mut member = Member::default();
        member.born = year - self.age as i32;
        member.parent = self.parent;
        member.genes = Genes(self.genes);
        member.species = self.species;
        member.generation = self.generation;
        member.height = self.height;
        member.diameter = self.diameter;
        member.offset = self.offset;
        member.serial = self.serial;
        member.light = self.light;
        member
    }
}

//! The tended patches in a save. Years are counted back from the present, which keeps them small.

use crate::ecology::member::Member;
use crate::ecology::{Dead, Patch, Tended, Wilds};
use crate::genetics::Alleles;
use crate::genetics::genes::Genes;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

/// A plant of this age or more is taken for damage.
const AGE_LIMIT_YEARS: u32 = 10_000;

/// Numbers take as many bytes as their size needs: about 23 for a wild plant, 31 for one with a
/// parent, and up to 6 more for its alleles and its lineage. Format 1 had only the body.
#[derive(Serialize, Deserialize)]
pub struct StoredPlant {
    pub body: StoredBody,
    /// The loci that have at least one copy, and those that have two.
    pub alleles: [u32; 2],
    /// Its lineage's number and one, or 0.
    pub lineage: u16,
}

#[derive(Serialize, Deserialize)]
pub struct StoredBody {
    age: u32,
    parent: u64,
    genes: [i8; 8],
    pub species: u16,
    pub generation: u16,
    height: u16,
    diameter: u16,
    offset: [u8; 2],
    serial: u8,
    light: u8,
}

#[derive(Serialize, Deserialize)]
struct StoredDead<Plant> {
    plant: Plant,
    years_since_death: i8,
    /// Negative while it still stands.
    years_since_fall: i8,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPatch<Plant = StoredPlant> {
    pub index: [u16; 2],
    floor_light: f32,
    felled_until: i32,
    living: Vec<Plant>,
    dead: Vec<StoredDead<Plant>>,
}

impl<Plant> StoredPatch<Plant> {
    /// With each plant, living or dead, in another form.
    pub fn map<Other>(self, mut change: impl FnMut(Plant) -> Other) -> StoredPatch<Other> {
        StoredPatch {
            index: self.index,
            floor_light: self.floor_light,
            felled_until: self.felled_until,
            living: self.living.into_iter().map(&mut change).collect(),
            dead: self
                .dead
                .into_iter()
                .map(|dead| StoredDead {
                    plant: change(dead.plant),
                    years_since_death: dead.years_since_death,
                    years_since_fall: dead.years_since_fall,
                })
                .collect(),
        }
    }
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

impl StoredDead<StoredPlant> {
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
        let body = StoredBody {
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
        };
        Self {
            body,
            alleles: member.alleles.to_bits(),
            lineage: member.lineage,
        }
    }

    fn is_in_range(&self, species_count: usize) -> bool {
        usize::from(self.body.species) < species_count
            && self.body.age < AGE_LIMIT_YEARS
            && Alleles::from_bits(self.alleles).is_some()
    }

    /// A member's private part is worked out by [`Patch::restore`].
    fn restore(&self, year: i32) -> Member {
        let body = &self.body;
        let mut member = Member::default();
        member.alleles = Alleles::from_bits(self.alleles).unwrap_or_default();
        member.lineage = self.lineage;
        member.born = year - body.age as i32;
        member.parent = body.parent;
        member.genes = Genes(body.genes);
        member.species = body.species;
        member.generation = body.generation;
        member.height = body.height;
        member.diameter = body.diameter;
        member.offset = body.offset;
        member.serial = body.serial;
        member.light = body.light;
        member
    }
}

//! The species and the tended patches in a save.

use crate::botany::picture::Picture;
use crate::botany::species::Species;
use crate::botany::{Kind, file};
use crate::ecology::genes::Genes;
use crate::ecology::member::Member;
use crate::ecology::{Dead, Patch, Tended, Wilds};
use crate::land::Land;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct StoredSpecies<'a> {
    id: String,
    /// A species file with every field written out, so that later defaults cannot change it.
    text: String,
    /// PNG files by name.
    #[serde(borrow)]
    pictures: Vec<(String, &'a [u8])>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredFlora<'a> {
    #[serde(borrow)]
    species: Vec<StoredSpecies<'a>>,
    natives: usize,
}

/// Numbers take as many bytes as their size needs: about 20 for a wild plant, and 28 for one with a parent.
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
pub struct StoredPatch {
    index: [u16; 2],
    floor_light: f32,
    felled_until: i32,
    living: Vec<StoredPlant>,
    /// Each with the years since it died, and since it fell.
    dead: Vec<(StoredPlant, i8, i8)>,
}

/// Written as a list of [`StoredPatch`], one at a time, so that the land is never in memory twice.
pub struct PatchesToStore<'a>(pub &'a Tended);

impl Serialize for PatchesToStore<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let patches: Vec<_> = self.0.patches().collect();
        serializer.collect_seq(patches.into_iter().map(StoredPatch::of))
    }
}

impl<'a> StoredSpecies<'a> {
    fn of(species: &'a Species) -> Self {
        let named = [
            (&species.leaf.image, &species.pictures.leaf),
            (&species.bark.image, &species.pictures.bark),
        ];
        let pictures = named
            .into_iter()
            .filter_map(|(name, picture)| Some((name.clone(), picture.as_ref()?.png())))
            .collect();
        Self {
            id: species.id.clone(),
            text: file::rewritten_in_full(species),
            pictures,
        }
    }

    /// The pictures are stored in the order in which the text asks for them.
    fn restore(self) -> Result<Arc<Kind>> {
        let mut pictures = self.pictures.into_iter();
        let mut gallery = |_: &str| {
            Picture::from_png(
                pictures
                    .next()
                    .context("the picture is missing")?
                    .1
                    .to_vec(),
            )
        };
        let species = file::parse_with(&self.text, &self.id, &mut gallery)?;
        Ok(Kind::new(Species {
            id: self.id,
            ..species
        }))
    }
}

impl<'a> StoredFlora<'a> {
    pub fn of(wilds: &'a Wilds) -> Self {
        Self {
            species: wilds
                .species
                .iter()
                .map(|kind| StoredSpecies::of(kind))
                .collect(),
            natives: wilds.natives,
        }
    }

    pub fn restore(self, land: Land) -> Result<Wilds> {
        let mut natives: Vec<_> = self
            .species
            .into_par_iter()
            .map(StoredSpecies::restore)
            .collect::<Result<_>>()?;
        let introduced = natives.split_off(self.natives.min(natives.len()));
        let mut wilds = Wilds::new(land, natives);
        for kind in introduced {
            wilds.introduce(kind);
        }
        Ok(wilds)
    }
}

impl StoredPlant {
    fn of(member: &Member, year: i32) -> Self {
        let Member {
            born,
            parent,
            genes,
            species,
            generation,
            height,
            diameter,
            offset,
            serial,
            light,
            ..
        } = *member;
        Self {
            age: (year - born) as u32,
            parent,
            genes: genes.0,
            species,
            generation,
            height,
            diameter,
            offset,
            serial,
            light,
        }
    }

    fn restore(&self, year: i32) -> Member {
        let mut member = Member::default();
        (member.born, member.parent, member.genes) =
            (year - self.age as i32, self.parent, Genes(self.genes));
        (member.species, member.generation, member.serial) =
            (self.species, self.generation, self.serial);
        (member.height, member.diameter, member.offset, member.light) =
            (self.height, self.diameter, self.offset, self.light);
        member
    }
}

impl StoredPatch {
    fn of(patch: &Patch) -> Self {
        let year = patch.year;
        let dead = |dead: &Dead| {
            (
                StoredPlant::of(&dead.member, year),
                (year - dead.died) as i8,
                (year - dead.falls) as i8,
            )
        };
        Self {
            index: patch.index().as_u16vec2().into(),
            floor_light: patch.floor_light,
            felled_until: patch.felled_until,
            living: patch
                .living
                .iter()
                .map(|member| StoredPlant::of(member, year))
                .collect(),
            dead: patch.dead.iter().map(dead).collect(),
        }
    }
}

pub fn restore(wilds: &Wilds, year: i32, patches: Vec<StoredPatch>) -> Result<Tended> {
    let restore = |stored: StoredPatch| {
        let mut plants = stored
            .living
            .iter()
            .chain(stored.dead.iter().map(|dead| &dead.0));
        ensure!(
            plants.all(|plant| usize::from(plant.species) < wilds.species.len() && plant.age < 10_000),
            "a plant is out of range"
        );
        let mut patch = Patch::bare(wilds, glam::U16Vec2::from(stored.index).as_ivec2(), year);
        patch.restore(wilds, stored.living.iter().map(|plant| plant.restore(year)));
        let dead = |(plant, died, falls): &(StoredPlant, i8, i8)| Dead {
            member: plant.restore(year),
            died: year - i32::from(*died),
            falls: year - i32::from(*falls),
        };
        (patch.dead, patch.floor_light, patch.felled_until) = (
            stored.dead.iter().map(dead).collect(),
            stored.floor_light,
            stored.felled_until,
        );
        Ok(patch)
    };
    Ok(Tended::of(
        year,
        patches
            .into_par_iter()
            .map(restore)
            .collect::<Result<_>>()?,
    ))
}

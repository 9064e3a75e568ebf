//! The species and the tended patches in a save.

use crate::botany::species::Species;
use crate::botany::{Kind, file};
use crate::ecology::genes::Genes;
use crate::ecology::member::Member;
use crate::ecology::{Dead, Patch, Tended, Wilds};
use crate::land::Land;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct StoredSpecies {
    id: String,
    /// A species file with every field written out, so that later defaults cannot change it.
    text: String,
    /// PNG files by name.
    pictures: Vec<(String, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredFlora {
    species: Vec<StoredSpecies>,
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

impl StoredFlora {
    pub fn of(wilds: &Wilds) -> Result<Self> {
        let store = |kind: &Arc<Kind>| {
            let mut pictures = Vec::new();
            for (name, picture) in [(&kind.leaf.image, &kind.pictures.leaf), (&kind.bark.image, &kind.pictures.bark)] {
                if let Some(picture) = picture {
                    let mut png = std::io::Cursor::new(Vec::new());
                    picture.write_to(&mut png, image::ImageFormat::Png)?;
                    pictures.push((name.clone(), png.into_inner()));
                }
            }
            Ok(StoredSpecies { id: kind.id.clone(), text: file::rewritten_in_full(kind), pictures })
        };
        Ok(Self { species: wilds.species.iter().map(store).collect::<Result<_>>()?, natives: wilds.natives })
    }

    pub fn restore(self, land: Land) -> Result<Wilds> {
        let restore = |stored: StoredSpecies| {
            let gallery = |wanted: &str| {
                let (_, png) =
                    stored.pictures.iter().find(|(name, _)| name == wanted).context("the picture is missing")?;
                Ok(image::load_from_memory(png)?.into_rgba8())
            };
            Ok(Kind::new(Species { id: stored.id.clone(), ..file::parse_with(&stored.text, &stored.id, &gallery)? }))
        };
        let mut natives: Vec<_> = self.species.into_par_iter().map(restore).collect::<Result<_>>()?;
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
        let Member { born, parent, genes, species, generation, height, diameter, offset, serial, light, .. } = *member;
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
        (member.born, member.parent, member.genes) = (year - self.age as i32, self.parent, Genes(self.genes));
        (member.species, member.generation, member.serial) = (self.species, self.generation, self.serial);
        (member.height, member.diameter, member.offset, member.light) =
            (self.height, self.diameter, self.offset, self.light);
        member
    }
}

impl StoredPatch {
    pub fn of(patch: &Patch) -> Self {
        let year = patch.year;
        let dead =
            |dead: &Dead| (StoredPlant::of(&dead.member, year), (year - dead.died) as i8, (year - dead.falls) as i8);
        Self {
            index: patch.index().as_u16vec2().into(),
            floor_light: patch.floor_light,
            felled_until: patch.felled_until,
            living: patch.living.iter().map(|member| StoredPlant::of(member, year)).collect(),
            dead: patch.dead.iter().map(dead).collect(),
        }
    }
}

pub fn restore(wilds: &Wilds, year: i32, patches: Vec<StoredPatch>) -> Result<Tended> {
    let restore = |stored: StoredPatch| {
        let mut plants = stored.living.iter().chain(stored.dead.iter().map(|dead| &dead.0));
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
        (patch.dead, patch.floor_light, patch.felled_until) =
            (stored.dead.iter().map(dead).collect(), stored.floor_light, stored.felled_until);
        Ok(patch)
    };
    Ok(Tended::of(year, patches.into_par_iter().map(restore).collect::<Result<_>>()?))
}

//! The species in a save. A world keeps its own copy of each, whatever becomes of the library.

use super::ranges::StoredRanges;
use crate::botany::picture::Picture;
use crate::botany::species::Species;
use crate::botany::{Kind, file};
use crate::ecology::Wilds;
use crate::land::Land;
use crate::store::library::BUILT_IN;
use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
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
    /// How many of the first species grow wild. The player has introduced the rest.
    natives: usize,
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
            let (_, png) = pictures.next().context("the picture is missing")?;
            Picture::from_png(png.to_vec())
        };
        let (mut species, format) = file::parse_as_written(&self.text, &self.id, &mut gallery)?;
        // Species of format 1 had no kin and fixed no nitrogen, so ours get what they have now.
        let ours = BUILT_IN
            .iter()
            .filter(|_| format == 1)
            .find(|entry| entry.kind.id == self.id);
        if let Some(ours) = ours {
            species.about.kin.clone_from(&ours.kind.about.kin);
            species.habitat.nitrogen_fixing = ours.kind.habitat.nitrogen_fixing;
        }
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

    /// Without `ranges`, they are those of a new world.
    pub fn restore(self, land: Land, ranges: Option<&mut StoredRanges>) -> Result<Wilds> {
        let mut natives: Vec<_> = self
            .species
            .into_par_iter()
            .map(StoredSpecies::restore)
            .collect::<Result<_>>()?;
        let introduced = natives.split_off(self.natives.min(natives.len()));
        let mut wilds = match ranges {
            Some(stored) => {
                let (ages, ranges) =
                    stored.restore(&land, natives.len(), natives.len() + introduced.len())?;
                Wilds::from_parts(land, natives, ages, ranges)
            }
            None => Wilds::new(land, natives),
        };
        for kind in introduced {
            wilds.introduce(kind);
        }
        Ok(wilds)
    }
}

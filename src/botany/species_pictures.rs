//! All the pictures of a species at once: counting them against the limits, and writing them out.

use super::picture::Allowance;
use super::picture::{Picture, Pictures};
use super::species::Species;
use anyhow::Result;
use std::path::Path;

impl Allowance {
    /// Takes nothing if there is not enough left.
    pub fn spend_on(&mut self, species: &Species) -> Result<()> {
        let pictures = &species.pictures;
        let pixels = pictures.all().map(Picture::pixel_count).sum();
        let bytes = pictures
            .all()
            .map(|picture| picture.png().len() as u64)
            .sum();
        self.spend(pixels, bytes)
    }

    /// What these species leave. A world from before the limit may be past it, and then leaves
    /// nothing.
    pub fn after<'a>(species: impl IntoIterator<Item = &'a Species>) -> Self {
        let mut left = Self::FULL;
        let fits = species
            .into_iter()
            .all(|species| left.spend_on(species).is_ok());
        if fits { left } else { Self::NONE }
    }
}

/// Writes a species' pictures into the folder that its file is going to, and replaces none that is
/// there. Returns the species with the names that they have been given.
pub fn place_beside(species: &Species, folder: &Path) -> Result<Species> {
    let mut placed = species.clone();
    let Pictures { leaf, bark } = &species.pictures;
    if let Some(picture) = leaf {
        placed.leaf.image = picture.place(folder, &species.leaf.image)?;
    }
    if let Some(picture) = bark {
        placed.bark.image = picture.place(folder, &species.bark.image)?;
    }
    Ok(placed)
}

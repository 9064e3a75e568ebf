//! `wildseed plant new`, `check` and `import`: the commands that read and write files.

use super::thinning::warn_if_thinned;
use crate::botany::mesh::Model;
use crate::botany::species::Species;
use crate::botany::{file, species_pictures};
use crate::cli::print::say;
use crate::cli::progress::with_spinner;
use crate::ecology::prospects;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::{exchange, output};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub fn copy(species: &Species, out: &Path) -> Result<()> {
    output::check_unused(out)?;
    output::check(out)?;
    let placed = species_pictures::place_beside(species, out.parent().unwrap_or(Path::new("")))?;
    output::write(out, file::commented(&placed))
}

pub fn check(files: &[PathBuf]) -> Result<()> {
    crate::cli::check::files(files, |path| {
        let (species, _) = file::load(path)?;
        warn_if_thinned(&species, Model::grow(&species, species.prime()).thinned);
        Ok(prospects::warnings(&species))
    })
}

pub fn import(data: &DataDir, file: &Path, folder: &Path) -> Result<()> {
    // In the species folder, a file with a built-in's id would stand in for it.
    let is_the_library = std::path::absolute(folder)? == std::path::absolute(data.species())?;
    let is_taken = |id: &str| is_the_library && Library::is_builtin(id);
    let plants = with_spinner("Converting the plants", || exchange::read(file))?;
    if is_the_library {
        Library::open(data).check_room_for(&plants)?;
    }
    // The line for each plant shows the progress from here on.
    for plant in &plants {
        let written = plant.write(folder, is_taken)?;
        say(plant.report(&written))?;
    }
    Ok(())
}

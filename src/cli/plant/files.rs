//! `wildseed plant new`, `check`, `import` and `export`: the commands that read and write files.

use super::choice::PlantChoice;
use super::thinning::warn_if_thinned;
use crate::botany::mesh::{LEVELS, Model};
use crate::botany::species::Species;
use crate::botany::{file, species_pictures};
use crate::cli::print::say;
use crate::cli::progress::with_spinner;
use crate::exchange::gltf::Detail;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::{exchange, output};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub fn copy(species: &Species, out: &Path) -> Result<()> {
    ensure!(
        !out.exists(),
        "{} already exists; choose another name",
        out.display()
    );
    output::check(out)?;
    let placed = species_pictures::place_beside(species, out.parent().unwrap_or(Path::new("")))?;
    output::write(out, file::commented(&placed))
}

pub fn check(files: &[PathBuf]) -> Result<()> {
    crate::cli::check::files(files, |path| {
        let (species, _) = file::load(path)?;
        warn_if_thinned(&species, Model::grow(&species, species.prime()).thinned);
        Ok(())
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

pub fn export(species: &Species, out: &Path, choice: &PlantChoice, detail: Detail) -> Result<()> {
    ensure!(
        out.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("glb")),
        "{}: the name must end in .glb",
        out.display()
    );
    let level = choice.lod as usize;
    ensure!(
        level < LEVELS,
        "level {LEVELS} is the impostor, which only the game can draw; \
         export a level from 0 to {}",
        LEVELS - 1
    );

    output::check(out)?;
    let exported = with_spinner("Exporting the plant", || {
        exchange::gltf::export(
            species,
            choice.individual(species),
            choice.month(species),
            detail,
        )
    })?;
    warn_if_thinned(species, exported.is_thinned);
    output::write(out, exported.bytes)
}

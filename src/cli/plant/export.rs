//! `wildseed plant export`.

use super::choice::PlantChoice;
use super::thinning::warn_if_thinned;
use crate::cli::progress::with_spinner;
use crate::cli::values;
use crate::exchange::engine::Engine;
use crate::exchange::plant::{self, Detail, LEAST_TRIANGLES, MAX_VARIANTS, Options};
use crate::output;
use crate::store::library::Library;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Export {
    /// A species id, or the path of a species file
    plant: PathBuf,
    /// The file to write: .glb
    #[arg(value_parser = values::path())]
    out: PathBuf,
    #[command(flatten)]
    choice: PlantChoice,
    /// Write every mesh level, as nodes named _LOD0, _LOD1 and _LOD2
    #[arg(long, conflicts_with = "lod")]
    all_lods: bool,
    /// Write the nearest level instead: single leaves, modelled flowers and fine bark
    #[arg(long, conflicts_with_all = ["lod", "all_lods"])]
    nearest: bool,
    /// Add levels of detail, a collider and scripts, as this engine expects them
    #[arg(
        long = "for",
        value_name = "ENGINE",
        default_value = "gltf",
        ignore_case = true
    )]
    engine: Engine,
    /// How many individuals, which share their textures
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=MAX_VARIANTS as i64))]
    variants: u32,
    /// The side of the largest textures: a power of two from 64 to 4096
    /// [default: 512, or 1024 with --nearest]
    #[arg(long, value_name = "PIXELS", value_parser = values::texture_side)]
    texture_size: Option<u32>,
    /// The most triangles in any one level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(LEAST_TRIANGLES as i64..))]
    triangles: Option<u32>,
}

impl Export {
    pub fn run(self, library: &Library) -> Result<()> {
        let choice = &self.choice;
        let species = choice.sports.given_to(library.resolve(&self.plant)?.kind)?;
        ensure!(
            (self.out.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("glb")),
            "{}: the name must end in .glb",
            self.out.display()
        );
        output::check(&self.out)?;
        let options = Options {
            engine: self.engine,
            detail: match (self.nearest, self.all_lods) {
                (true, _) => Detail::Nearest,
                (_, true) => Detail::AllLevels,
                _ => Detail::Level(choice.lod as usize),
            },
            variants: self.variants as usize,
            texture_side: self.texture_size,
            triangles: self.triangles.map(|count| count as usize),
        };
        let exported = with_spinner("Exporting the plant", || {
            let subject = (&**species, choice.individual(&species));
            plant::export(subject, choice.month(&species), &options, &self.out)
        })?;
        warn_if_thinned(&species, exported.is_thinned);
        Ok(())
    }
}

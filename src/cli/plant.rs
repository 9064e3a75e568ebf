//! `wildseed plant`.

use super::{portrait, say, sheet, values};
use crate::botany::field::Choice;
use crate::botany::life::Individual;
use crate::botany::mesh::{LEVELS, Model};
use crate::botany::organs::LEAF_BUDGET;
use crate::botany::skeleton::STEM_BUDGET;
use crate::botany::species::Species;
use crate::botany::{file, paint, picture, schema};
use crate::exchange;
use crate::land::Seed;
use crate::land::calendar::Season;
use crate::output;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::words::counted;
use anyhow::{Result, ensure};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in species and your own
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a commented copy of a species, to edit
    New {
        /// A species id, or the path of a species file
        plant: PathBuf,
        /// The file to write; it must not exist yet
        #[arg(value_parser = values::path())]
        out: PathBuf,
    },
    /// Name each problem in species files
    Check {
        /// The species files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Grow one plant and measure it
    Info {
        /// A species id, or the path of a species file
        plant: PathBuf,
        #[command(flatten)]
        which: Which,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw a framed portrait
    Shot(portrait::Portrait),
    /// Draw all species, or one across ages, seasons and detail levels
    Sheet(sheet::Sheet),
    /// Write one plant as binary glTF, with its textures
    Export {
        /// A species id, or the path of a species file
        plant: PathBuf,
        /// The file to write: .glb
        #[arg(value_parser = values::path())]
        out: PathBuf,
        #[command(flatten)]
        which: Which,
        /// Write every mesh level, as nodes named _LOD0, _LOD1 and _LOD2
        #[arg(long, conflicts_with = "lod")]
        all_lods: bool,
    },
    /// Convert plants from Arbaro, EZ-Tree or FloraForge, or copy one of ours
    Import {
        /// The file to read
        #[arg(value_parser = values::path())]
        file: PathBuf,
        /// The folder that gets one species file for each plant; no file in it is replaced
        #[arg(value_parser = values::path())]
        out_dir: PathBuf,
    },
    /// Print the JSON Schema of a species file
    Schema {
        /// Print a reference page instead
        #[arg(long)]
        markdown: bool,
    },
}

/// Which plant of a species, and when.
#[derive(clap::Args)]
pub struct Which {
    /// Years; past its lifespan the plant is a snag, then a log [default: full-grown]
    #[arg(long, value_name = "YEARS", value_parser = values::within::<0, 100_000>, allow_hyphen_values = true)]
    age: Option<f64>,
    /// [default: summer for a tree, and flowering time for the rest]
    #[arg(long, ignore_case = true)]
    season: Option<Season>,
    /// Instead of a season: 1 is the first of January, and 4.5 the middle of April
    #[arg(long, conflicts_with = "season", value_parser = values::within::<1, 13>)]
    month: Option<f64>,
    /// Picks the individual: a number or any text
    #[arg(long, default_value = "42", value_parser = values::seed, allow_hyphen_values = true)]
    seed: Seed,
    /// From 0 in the open to 1 in closed forest
    #[arg(long, default_value = "0", value_name = "SHARE", value_parser = values::within::<0, 1>)]
    crowding: f64,
    /// The detail level: 0 is the finest, and 3 the impostor
    #[arg(long, default_value = "0", value_name = "N", value_parser = clap::value_parser!(u32).range(0..=LEVELS as i64))]
    pub lod: u32,
}

impl Which {
    pub fn individual(&self, species: &Species) -> Individual {
        let seed = self.seed.text().parse().unwrap_or(self.seed.dice().0);
        Individual {
            age: self.age.map_or(species.full_grown(), |age| age as f32),
            crowding: self.crowding as f32,
            seed,
        }
    }

    pub fn month(&self, species: &Species) -> f32 {
        self.season
            .map(Season::month)
            .or(self.month.map(|month| month as f32))
            .unwrap_or(species.portrait_month())
    }
}

pub fn warn_if_thinned(species: &Species, is_mesh_thinned: bool) {
    let id = &species.id;
    if is_mesh_thinned {
        tracing::warn!(
            "{id} asks for more than one plant can hold, and was thinned to the budget of {STEM_BUDGET} stems and {LEAF_BUDGET} leaves or sprays"
        );
    }
    if paint::is_thinned(species) {
        tracing::warn!(
            "{id} piles more leaves or florets into one texture than can be seen, and they were thinned to the budget for painting"
        );
    }
}

impl Command {
    pub fn run(self, data: &DataDir) -> Result<()> {
        match self {
            Self::List { json } => list(&Library::open(data), json),
            Self::New { plant, out } => copy(&Library::open(data).resolve(&plant)?.kind, &out),
            Self::Check { files } => check(&files),
            Self::Info { plant, which, json } => {
                info(&Library::open(data).resolve(&plant)?.kind, &which, json)
            }
            Self::Shot(portrait) => portrait.run(&Library::open(data)),
            Self::Sheet(sheet) => sheet.run(&Library::open(data)),
            Self::Export {
                plant,
                out,
                which,
                all_lods,
            } => export(
                &Library::open(data).resolve(&plant)?.kind,
                &out,
                &which,
                all_lods,
            ),
            Self::Import { file, out_dir } => import(data, &file, &out_dir),
            Self::Schema { markdown: true } => say(schema::reference().trim_end()),
            Self::Schema { markdown: false } => say(format_args!("{:#}", schema::json_schema())),
        }
    }
}

fn list(library: &Library, json: bool) -> Result<()> {
    let rows = library.entries.iter().map(|entry| {
        (
            &entry.kind.id,
            &entry.kind.about.name,
            entry.kind.about.form.word(),
        )
    });
    if json {
        let rows: serde_json::Value = rows
            .map(|(id, name, form)| json!({"id": id, "name": name, "form": form}))
            .collect();
        return say(format_args!("{rows:#}"));
    }
    rows.into_iter()
        .try_for_each(|(id, name, form)| say(format_args!("{id:<22} {form:<10} {name}")))
}

fn copy(species: &Species, out: &Path) -> Result<()> {
    ensure!(
        !out.exists(),
        "{} already exists; choose another name",
        out.display()
    );
    output::check(out)?;
    let placed = picture::place_beside(species, out.parent().unwrap_or(Path::new("")))?;
    output::write(out, file::commented(&placed))
}

fn import(data: &DataDir, file: &Path, folder: &Path) -> Result<()> {
    // In the species folder, a file with a built-in's id would stand in for it.
    let is_the_library = std::path::absolute(folder)? == std::path::absolute(data.species())?;
    let is_taken = |id: &str| is_the_library && Library::is_builtin(id);
    let plants = exchange::read(file)?;
    if is_the_library {
        Library::open(data).check_room_for(&plants)?;
    }
    plants
        .iter()
        .try_for_each(|plant| say(plant.account(&plant.write(folder, is_taken)?)))
}

fn export(species: &Species, out: &Path, which: &Which, all_lods: bool) -> Result<()> {
    ensure!(
        out.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("glb")),
        "{}: the name must end in .glb",
        out.display()
    );
    let level = which.lod as usize;
    ensure!(
        level < LEVELS,
        "level {LEVELS} is the impostor, which only the game can draw; export a level from 0 to {}",
        LEVELS - 1
    );
    let levels = if all_lods {
        0..LEVELS
    } else {
        level..level + 1
    };
    output::check(out)?;
    let exported = exchange::gltf::export(
        species,
        which.individual(species),
        which.month(species),
        levels,
    )?;
    warn_if_thinned(species, exported.is_thinned);
    output::write(out, exported.bytes)
}

fn check(files: &[PathBuf]) -> Result<()> {
    let mut bad = 0;
    for path in files {
        match file::load(path) {
            Ok((species, _)) => {
                warn_if_thinned(&species, Model::grow(&species, species.prime()).thinned);
                say(format_args!("{}: ok", path.display()))?;
            }
            Err(error) => {
                bad += 1;
                say(format_args!("{error:#}"))?;
            }
        }
    }
    ensure!(
        bad == 0,
        "problems in {bad} of {}",
        counted(files.len(), "file", "files")
    );
    Ok(())
}

fn info(species: &Species, which: &Which, json: bool) -> Result<()> {
    let (individual, now) = (
        which.individual(species),
        species.phenology(which.month(species)),
    );
    let began = Instant::now();
    let model = Model::grow(species, individual);
    let generate_ms = began.elapsed().as_secs_f32() * 1e3;
    warn_if_thinned(species, model.thinned);
    let rounded = |number: f32| (f64::from(number) * 1e3).round() / 1e3;
    // The impostor is one quad, baked from the middle level.
    let triangles: Vec<_> = (0..LEVELS)
        .map(|level| model.shown(level, now).count())
        .chain([2])
        .collect();
    let level = if which.lod as usize == LEVELS {
        1
    } else {
        which.lod as usize
    };
    let info = json!({
        "id": species.id,
        "age": rounded(individual.age),
        "height_m": rounded(model.height() * now.stature),
        "width_m": rounded(model.width() * now.stature),
        "stems": model.stems,
        "orders": model.orders,
        "leaves": (model.leaves as f32 * now.leaves).round() as u64,
        "triangles": triangles,
        "generate_ms": rounded(generate_ms),
        "mesh_hash": format!("{:016x}", model.hash(level, now)),
    });
    if json {
        return say(format_args!("{info:#}"));
    }
    let mut fields = info.as_object().into_iter().flatten();
    fields.try_for_each(|(name, value)| {
        say(format_args!(
            "{name:<12} {}",
            value.as_str().map_or(value.to_string(), str::to_owned)
        ))
    })
}

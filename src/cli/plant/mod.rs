//! `wildseed plant`.

mod choice;
mod cross;
mod export;
mod files;
mod info;
mod portrait;
mod sheet;
mod sports;
mod thinning;

use super::print::say;
use super::values;
use crate::botany::schema;
use crate::fields::Choice;
use crate::store::DataDir;
use crate::store::library::Library;
use anyhow::Result;
use choice::PlantChoice;
use serde_json::json;
use std::path::{Path, PathBuf};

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
        #[command(flatten)]
        sports: sports::SportChoice,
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
        choice: PlantChoice,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the sports and pigments: all, or those that suit a plant
    Sports {
        /// A species id, or the path of a species file
        plant: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Cross two plants, and print their seedlings as CSV
    Cross(cross::Cross),
    /// Draw a framed portrait
    Shot(portrait::Portrait),
    /// Draw all species, or one across ages, seasons and detail levels
    Sheet(sheet::Sheet),
    /// Write a plant as binary glTF, with its textures, for any engine
    Export(export::Export),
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

impl Command {
    pub fn run(self, data: &DataDir) -> Result<()> {
        let species = |plant: &Path| Library::open(data).resolve(plant).map(|entry| entry.kind);
        match self {
            Self::List { json } => list(&Library::open(data), json),
            Self::New { plant, out, sports } => {
                let kind = sports.given_to(species(&plant)?)?;
                files::copy(&kind, &out)
            }
            Self::Check { files } => files::check(&files),
            Self::Info {
                plant,
                choice,
                json,
            } => {
                let kind = choice.sports.given_to(species(&plant)?)?;
                info::print(&kind, &choice, json)
            }
            Self::Sports { plant, json } => {
                let kind = plant.as_deref().map(species).transpose()?;
                sports::list(kind.as_deref().map(|kind| &**kind), json)
            }
            Self::Cross(cross) => cross.run(&Library::open(data)),
            Self::Shot(portrait) => portrait.run(&Library::open(data)),
            Self::Sheet(sheet) => sheet.run(&Library::open(data)),
            Self::Export(export) => export.run(&Library::open(data)),
            Self::Import { file, out_dir } => files::import(data, &file, &out_dir),
            Self::Schema { markdown: true } => say(schema::reference().trim_end()),
            Self::Schema { markdown: false } => say(format_args!("{:#}", schema::json_schema())),
        }
    }
}

fn list(library: &Library, as_json: bool) -> Result<()> {
    let mut rows = library.entries.iter().map(|entry| {
        let about = &entry.kind.about;
        let kin = Some(about.kin.trim()).filter(|kin| !kin.is_empty());
        (&entry.kind.id, &about.name, about.form.word(), kin)
    });
    if as_json {
        let rows: serde_json::Value = rows
            .map(|(id, name, form, kin)| json!({"id": id, "name": name, "form": form, "kin": kin}))
            .collect();
        return say(format_args!("{rows:#}"));
    }
    rows.try_for_each(|(id, name, form, _)| say(format_args!("{id:<22} {form:<10} {name}")))
}

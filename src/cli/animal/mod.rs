//! `wildseed animal`.

mod sheet;

use super::print::say;
use super::values;
use crate::fauna::file;
use crate::fields::Choice;
use crate::store::DataDir;
use crate::store::bestiary::Bestiary;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in animals and your own
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a commented copy of an animal, to edit
    New {
        /// An animal's id, or the path of an animal file
        animal: PathBuf,
        /// The file to write; it must not exist yet
        #[arg(value_parser = values::path())]
        out: PathBuf,
    },
    /// Name each problem in animal files
    Check {
        /// The animal files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Draw all animals, or one through its gaits
    Sheet(sheet::Sheet),
    /// Print the JSON Schema of an animal file
    Schema {
        /// Print a reference page instead
        #[arg(long)]
        markdown: bool,
    },
}

impl Command {
    pub fn run(self, data: &DataDir) -> Result<()> {
        match self {
            Self::List { json } => list(&Bestiary::open(data), json),
            Self::New { animal, out } => {
                let kind = Bestiary::open(data).resolve(&animal)?;
                crate::output::check_unused(&out)?;
                crate::output::write(&out, file::commented(&kind))
            }
            Self::Check { files } => {
                super::check::files(&files, |path| file::load(path).map(|_| Vec::new()))
            }
            Self::Sheet(sheet) => sheet.run(&Bestiary::open(data)),
            Self::Schema { markdown: true } => say(file::reference().trim_end()),
            Self::Schema { markdown: false } => say(format_args!("{:#}", file::json_schema())),
        }
    }
}

fn list(bestiary: &Bestiary, as_json: bool) -> Result<()> {
    let mut rows =
        (bestiary.kinds.iter()).map(|kind| (&kind.id, &kind.about.name, kind.about.plan.word()));
    if as_json {
        let rows: serde_json::Value = rows
            .map(|(id, name, plan)| json!({"id": id, "name": name, "plan": plan}))
            .collect();
        return say(format_args!("{rows:#}"));
    }
    rows.try_for_each(|(id, name, plan)| say(format_args!("{id:<22} {plan:<10} {name}")))
}

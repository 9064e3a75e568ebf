//! `wildseed world`.

mod animals;
mod census;
mod export;
mod grow;
mod info;
mod map;
mod overlay;
mod ranges;
mod requests;

use super::values;
use super::world_choice::WorldChoice;
use crate::game::map::Layer;
use crate::store::DataDir;
use crate::store::library::Library;
use anyhow::Result;
use glam::DVec2;
use grow::Grow;
use overlay::OverlayChoice;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Describe a world: its land, biomes, places, villages and scars
    Info {
        #[command(flatten)]
        choice: WorldChoice,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw the whole world, with a legend and a scale
    Map {
        /// The picture to write: .png or .jpg
        #[arg(value_parser = values::picture())]
        out: PathBuf,
        #[command(flatten)]
        choice: WorldChoice,
        /// What the colours show
        #[arg(long, default_value = "relief", ignore_case = true)]
        layer: Layer,
        #[command(flatten)]
        overlay: OverlayChoice,
    },
    /// List where each species and naturalised lineage grows, with the climate and the tree line
    Ranges {
        #[command(flatten)]
        choice: WorldChoice,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List each living tree, shrub and sown plant in a circle, as CSV
    Census {
        #[command(flatten)]
        choice: WorldChoice,
        /// The circle's middle: metres north and east of the world's corner
        #[arg(long, value_name = "X,Z", value_parser = values::in_the_world, allow_hyphen_values = true)]
        at: DVec2,
        /// Metres, up to 5,000
        #[arg(long, value_name = "M", value_parser = values::within::<0, 5000>, allow_hyphen_values = true)]
        radius: f64,
    },
    /// List the animals that live in a circle, and how many there are of each
    Animals {
        #[command(flatten)]
        choice: WorldChoice,
        /// The circle's middle: metres north and east of the world's corner
        #[arg(long, value_name = "X,Z", value_parser = values::in_the_world, allow_hyphen_values = true)]
        at: DVec2,
        /// Metres, up to 5,000
        #[arg(long, value_name = "M", value_parser = values::within::<0, 5000>, allow_hyphen_values = true)]
        radius: f64,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List what each village asks for
    Requests {
        #[command(flatten)]
        choice: WorldChoice,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Clear, sow, let years pass, and save
    Grow(Grow),
    /// Write a square of land with every plant on it, for any engine
    Export(export::Export),
}

impl Command {
    pub fn run(self, data: &DataDir) -> Result<()> {
        let library = Library::open(data);
        match self {
            Self::Info { choice, json } => info::print(&choice.open(data, &library)?, json),
            Self::Map {
                out,
                choice,
                layer,
                overlay,
            } => {
                crate::output::check(&out)?;
                let snapshot = choice.open(data, &library)?;
                let chosen = overlay.find(&snapshot, &library)?;
                let draw = |side| chosen.map(|chosen| chosen.draw(&snapshot.world, side));
                map::write(&snapshot, layer, draw, &out)
            }
            Self::Ranges { choice, json } => ranges::print(&choice.open(data, &library)?, json),
            Self::Census { choice, at, radius } => {
                census::print(&choice.open(data, &library)?.world, at, radius)
            }
            Self::Animals {
                choice,
                at,
                radius,
                json,
            } => animals::print(&choice.open(data, &library)?.world, at, radius, json),
            Self::Requests { choice, json } => requests::print(&choice.open(data, &library)?, json),
            Self::Grow(grow) => grow.run(data, &library),
            Self::Export(export) => export.run(data, &library),
        }
    }
}

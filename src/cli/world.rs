//! `wildseed world`.

use super::{map, say, values};
use crate::ecology::Wilds;
use crate::game::map::{Layer, shares};
use crate::game::places::Place;
use crate::land::biome::Biome;
use crate::land::{Land, Seed, atlas};
use crate::store::DataDir;
use crate::store::library::Library;
use anyhow::{Context, Result};
use clap::ValueEnum;
use serde_json::{Map, json};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Describe a world: its land, biomes and places
    Info {
        #[command(flatten)]
        which: Which,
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
        which: Which,
        /// What the colours show
        #[arg(long, default_value = "relief", ignore_case = true)]
        layer: Layer,
        /// Shade where this species can live
        #[arg(long, value_name = "ID")]
        species: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct Which {
    /// The world's seed: a number or any text
    #[arg(long, default_value = "42", value_parser = values::seed, allow_hyphen_values = true)]
    seed: Seed,
}

impl Command {
    pub fn run(self, data: &DataDir) -> Result<()> {
        let library = Library::open(data);
        let open = |which: &Which| -> Result<_> {
            Ok(Wilds::new(Land::generate(&which.seed, atlas::SIDE, |_, _| true).context("no land")?, library.kinds()))
        };
        match self {
            Self::Info { which, json } => info(&open(&which)?, json),
            Self::Map { out, which, layer, species } => {
                let kind = species.map(|id| library.resolve(&id)).transpose()?.map(|entry| entry.kind);
                map::write(&open(&which)?, &which.seed, layer, kind.as_deref().map(|kind| &**kind), &out)
            }
        }
    }
}

fn info(wilds: &Wilds, as_json: bool) -> Result<()> {
    let rounded = |value: f32, places: i32| (f64::from(value) * 10f64.powi(places)).round() / 10f64.powi(places);
    let (atlas, (land, biomes)) = (&wilds.land.atlas, shares(wilds));
    let biomes: Map<_, _> = Biome::ALL
        .iter()
        .zip(biomes)
        .map(|(biome, share)| (biome.name().to_owned(), json!(rounded(share, 5))))
        .collect();
    let place = |place: &Place| {
        let at = place.camera(wilds).ground().round().as_ivec2();
        Some((place.to_possible_value()?.get_name().to_owned(), json!([at.x, at.y])))
    };
    let places: Map<_, _> = Place::value_variants().iter().filter_map(place).collect();
    let info = json!({
        "land_fraction": rounded(land, 4),
        "peak_m": rounded(atlas.height.values.iter().copied().fold(0.0, f32::max), 0),
        "longest_river_km": rounded(atlas.rivers.iter().map(|river| river.length_km()).fold(0.0, f32::max), 1),
        "biomes": biomes,
        "places": places,
    });
    if as_json {
        return say(serde_json::to_string_pretty(&info)?);
    }
    let plain = |value: &serde_json::Value| value.to_string().trim_matches(['"', '[', ']']).to_owned();
    for (name, value) in info.as_object().into_iter().flatten() {
        match value.as_object() {
            None => say(format_args!("{name:<20}{}", plain(value)))?,
            Some(parts) => {
                say(name)?;
                parts.iter().try_for_each(|(name, value)| say(format_args!("  {name:<18}{}", plain(value))))?;
            }
        }
    }
    Ok(())
}

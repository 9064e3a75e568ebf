//! `wildseed world`.

use super::grow::Grow;
use super::which::Which;
use super::{census, map, say, values};
use crate::game::map::{Layer, shares};
use crate::game::places::Place;
use crate::game::snapshot::Snapshot;
use crate::land::biome::Biome;
use glam::DVec2;

use crate::store::DataDir;
use crate::store::library::Library;
use anyhow::Result;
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
    /// List each living tree, shrub and sown plant in a circle, as CSV
    Census {
        #[command(flatten)]
        which: Which,
        /// The circle's middle: metres north and east of the world's corner
        #[arg(long, value_name = "X,Z", value_parser = values::in_the_world, allow_hyphen_values = true)]
        at: DVec2,
        /// Metres, up to 5,000
        #[arg(long, value_name = "M", value_parser = values::within::<0, 5000>, allow_hyphen_values = true)]
        radius: f64,
    },
    /// Clear, sow, let years pass, and save
    Grow(Grow),
}

impl Command {
    pub fn run(self, data: &DataDir) -> Result<()> {
        let library = Library::open(data);
        match self {
            Self::Info { which, json } => info(&which.open(data, &library)?, json),
            Self::Map {
                out,
                which,
                layer,
                species,
            } => {
                crate::output::check(&out)?;
                let snapshot = which.open(data, &library)?;
                // A world's own copy of a species comes before the library's.
                let own = |id: &PathBuf| {
                    snapshot
                        .world
                        .wilds()
                        .find(&id.to_string_lossy())
                        .map(|index| Ok(snapshot.world.wilds().species[index].clone()))
                };
                let kind = species
                    .map(|id| {
                        own(&id).unwrap_or_else(|| library.resolve(&id).map(|entry| entry.kind))
                    })
                    .transpose()?;
                map::write(
                    snapshot.world.wilds(),
                    snapshot.world.seed(),
                    layer,
                    kind.as_deref().map(|kind| &**kind),
                    &out,
                )
            }
            Self::Census { which, at, radius } => {
                census::print(&which.open(data, &library)?, at, radius)
            }
            Self::Grow(grow) => grow.run(data, &library),
        }
    }
}

fn info(snapshot: &Snapshot, as_json: bool) -> Result<()> {
    let wilds = snapshot.world.wilds();
    let rounded = |value: f32, places: i32| {
        (f64::from(value) * 10f64.powi(places)).round() / 10f64.powi(places)
    };
    let (atlas, (land, biomes)) = (&wilds.land.atlas, shares(wilds));
    let biomes: Map<_, _> = Biome::ALL
        .iter()
        .zip(biomes)
        .map(|(biome, share)| (biome.name().to_owned(), json!(rounded(share, 5))))
        .collect();
    let place = |place: &Place| {
        let at = place.camera(wilds).ground().round().as_ivec2();
        Some((
            place.to_possible_value()?.get_name().to_owned(),
            json!([at.x, at.y]),
        ))
    };
    let places: Map<_, _> = Place::value_variants().iter().filter_map(place).collect();
    let info = json!({
        "seed": snapshot.world.seed().json(), "year": snapshot.world.year(), "land_fraction": rounded(land, 4),
        "peak_m": rounded(atlas.height.values.iter().copied().fold(0.0, f32::max), 0),
        "longest_river_km": rounded(atlas.rivers.iter().map(|river| river.length_km()).fold(0.0, f32::max), 1),
        "biomes": biomes,
        "places": places, "tended_patches": snapshot.world.tended().patches().count(), "state_hash": format!("{:016x}", snapshot.state_hash()),
    });
    if as_json {
        return say(serde_json::to_string_pretty(&info)?);
    }
    let plain =
        |value: &serde_json::Value| value.to_string().trim_matches(['"', '[', ']']).to_owned();
    for (name, value) in info.as_object().into_iter().flatten() {
        match value.as_object() {
            None => say(format_args!("{name:<20}{}", plain(value)))?,
            Some(parts) => {
                say(name)?;
                parts.iter().try_for_each(|(name, value)| {
                    say(format_args!("  {name:<18}{}", plain(value)))
                })?;
            }
        }
    }
    Ok(())
}

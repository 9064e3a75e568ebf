//! The flags that choose one plant of a species, and a time of year.

use super::sports::SportChoice;
use crate::botany::life::Individual;
use crate::botany::mesh::LEVELS;
use crate::botany::species::Species;
use crate::cli::time_of_year::TimeOfYear;
use crate::cli::values;
use crate::land::Seed;

const SEASON_HELP: &str = "[default: summer for a tree, and flowering time for the rest]";

/// Which plant of a species, and when.
#[derive(clap::Args)]
#[command(mut_arg("season", |flag| flag.help(SEASON_HELP)))]
pub struct PlantChoice {
    /// Years; past its lifespan the plant is a snag, then a log [default: full-grown]
    #[arg(long, value_name = "YEARS", value_parser = values::within::<0, 100_000>, allow_hyphen_values = true)]
    age: Option<f64>,
    #[command(flatten)]
    time: TimeOfYear,
    /// Picks the individual: a number or any text; a shaped plant has its own [default: 42]
    #[arg(long, value_parser = values::seed, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// From 0 in the open to 1 in closed forest [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = values::within::<0, 1>)]
    crowding: Option<f64>,
    /// The detail level: 0 is the finest, and 3 the impostor or the billboard
    #[arg(long, default_value = "0", value_name = "N", value_parser = clap::value_parser!(u32).range(0..=LEVELS as i64))]
    pub lod: u32,
    #[command(flatten)]
    pub sports: SportChoice,
}

impl PlantChoice {
    pub fn individual(&self, species: &Species) -> Individual {
        let featured = species.featured();
        let number = |seed: &Seed| seed.text().parse().unwrap_or(seed.dice().0);
        Individual {
            age: self.age.map_or(featured.age, |age| age as f32),
            crowding: self
                .crowding
                .map_or(featured.crowding, |share| share as f32),
            seed: self.seed.as_ref().map_or(featured.seed, number),
        }
    }

    pub fn given_month(&self) -> Option<f32> {
        self.time.month()
    }

    pub fn month(&self, species: &Species) -> f32 {
        self.given_month().unwrap_or(species.portrait_month())
    }
}

//! The flags that choose a world and a year.

use super::values;
use crate::ecology::LAST_YEAR;
use crate::game::snapshot::Snapshot;
use crate::land::Seed;
use crate::loader::Origin;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::saves::Save;
use anyhow::{Result, ensure};

/// Tended land is grown year by year, so only this many at a time.
pub const MAX_YEARS: i32 = 10_000;

#[derive(Clone, clap::Args)]
pub struct Which {
    /// The world's seed: a number or any text
    #[arg(long, default_value = "42", value_parser = values::seed, allow_hyphen_values = true)]
    pub seed: Seed,
    /// Instead of a seed: a saved world, which is left as it is
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "seed",
        allow_hyphen_values = true
    )]
    pub save: Option<String>,
    /// The year [default: 0, or a save's present]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=LAST_YEAR.into()), allow_hyphen_values = true)]
    pub year: Option<i32>,
}

impl Which {
    pub fn origin(&self, data: &DataDir, library: &Library) -> Result<Origin> {
        let Some(name) = &self.save else {
            return Ok(Origin::seed(self.seed.clone(), library.kinds()));
        };
        let save = Save::named(data, name)?;
        let (present, year) = (save.label.year, self.year.unwrap_or(save.label.year));
        ensure!(
            year >= present,
            "`{}` is in year {present}, and cannot go back to year {year}",
            save.label.name
        );
        ensure!(
            year - present <= MAX_YEARS,
            "a save can be looked at up to {MAX_YEARS} years ahead, which is year {}",
            present + MAX_YEARS
        );
        Ok(Origin::Save(save))
    }

    /// Brings a world that has just been opened to the year.
    pub fn grow(&self, snapshot: &mut Snapshot) {
        if let Some(year) = self.year {
            let _ = snapshot.world.grow_to(year);
        }
    }

    pub fn open(&self, data: &DataDir, library: &Library) -> Result<Snapshot> {
        let mut snapshot = self.origin(data, library)?.open(|_, _| true)?;
        self.grow(&mut snapshot);
        Ok(snapshot)
    }
}

//! The two flags that choose a time of year. Each command has a default of its own, and so gives
//! `--season` its help.

use super::values;
use crate::land::calendar::Season;

#[derive(clap::Args)]
#[group(skip)]
pub struct TimeOfYear {
    #[arg(long, ignore_case = true)]
    season: Option<Season>,
    /// Instead of a season: 1 is the first of January, and 4.5 the middle of April
    #[arg(long, conflicts_with = "season", value_parser = values::within::<1, 13>)]
    month: Option<f64>,
}

impl TimeOfYear {
    /// If either flag was given.
    pub fn month(&self) -> Option<f32> {
        self.season
            .map(Season::month)
            .or(self.month.map(|month| month as f32))
    }
}

//! The flags that choose a world and a year, and opening that world with its progress shown.

use super::progress::{Progress, with_spinner};
use super::values;
use crate::ecology::LAST_YEAR;
use crate::game::snapshot::Snapshot;
use crate::land::{LandKind, Seed};
use crate::loader::Origin;
use crate::store::DataDir;
use crate::store::bestiary::Bestiary;
use crate::store::library::Library;
use crate::store::saves::Save;
use crate::world::World;
use anyhow::{Result, ensure};

/// A saved world is grown year by year, so only this many at a time.
pub const MAX_YEARS: i32 = 10_000;
/// The progress bar moves after this many years.
const YEARS_PER_STEP: usize = 10;

#[derive(Clone, clap::Args)]
pub struct WorldChoice {
    /// The world's seed: a number or any text
    #[arg(long, default_value = "42", value_parser = values::seed, allow_hyphen_values = true)]
    pub seed: Seed,
    /// The kind of land that the seed grows [default: continent]
    #[arg(long, value_name = "KIND", ignore_case = true, conflicts_with = "save")]
    pub land: Option<LandKind>,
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
    /// Make the seed's world with a climate that never turns
    #[arg(long, conflicts_with = "save")]
    pub steady_climate: bool,
}

impl WorldChoice {
    /// With its kind of land.
    pub fn whole_seed(&self) -> Seed {
        self.seed
            .clone()
            .with_land(self.land.unwrap_or(self.seed.land()))
    }

    pub fn origin(&self, data: &DataDir, library: &Library) -> Result<Origin> {
        let Some(name) = &self.save else {
            return Ok(Origin::seed(self.whole_seed(), library.kinds()));
        };
        let save = Save::named(data, name)?;
        let present = save.label.year;
        let year = self.year.unwrap_or(present);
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

    /// The world, in the chosen year.
    pub fn open(&self, data: &DataDir, library: &Library) -> Result<Snapshot> {
        let mut snapshot = open_world(self.origin(data, library)?)?;
        snapshot.world.set_animals(&Bestiary::open(data).kinds);
        self.go_to_year(&mut snapshot.world);
        Ok(snapshot)
    }

    /// For the world of [`Self::origin`]. A seed's far year is not grown from the very beginning.
    pub fn go_to_year(&self, world: &mut World) {
        if self.steady_climate {
            world.hold_climate_steady();
        }
        if let Some(year) = self.year {
            if self.save.is_none() {
                let _ = world.leap_toward(year);
            }
            grow_to(world, year);
        }
    }
}

pub fn open_world(origin: Origin) -> Result<Snapshot> {
    if matches!(origin, Origin::Save(_)) {
        return with_spinner("Reading the save", || origin.open(|_, _| true));
    }
    let percent = Progress::bar("Making the land", 100);
    origin.open(|share, _| {
        percent.set_done((share * 100.0) as usize);
        true
    })
}

pub fn grow_to(world: &mut World, end: i32) {
    let start = world.year();
    let progress = Progress::bar(format!("Growing to year {end}"), (end - start) as usize);
    for year in (start..end).step_by(YEARS_PER_STEP).skip(1).chain([end]) {
        // Nothing is cached from this world, so what was touched does not matter.
        let _ = world.grow_to(year);
        progress.set_done((year - start) as usize);
    }
}

//! Where and when a script begins, and what it sets out there. A segment may cut to another.

use super::fields::Fields;
use super::garden::Garden;
use super::herd::Herd;
use super::start::Start;
use crate::game::Game;
use crate::game::snapshot::Snapshot;
use crate::land::calendar::{Calendar, Season};
use crate::land::weather::Weather;
use anyhow::Result;

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    calendar: Calendar,
    pub start: Start,
    pub garden: Garden,
    pub herd: Herd,
}

impl Opening {
    /// `above_ground_m` is the height that the segment after it keeps to.
    pub(super) fn read(fields: &mut Fields, above_ground_m: Option<f64>) -> Result<Self> {
        Ok(Self {
            start: Start::read(fields.object("start")?, above_ground_m)?,
            calendar: read_calendar(fields)?,
            garden: Garden::read(fields.object("garden")?)?,
            herd: Herd::read(fields.object("herd")?)?,
        })
    }

    /// Its moment, in the year of another calendar.
    pub fn calendar_in(&self, now: &Calendar) -> Calendar {
        Calendar {
            years: now.years.floor() + self.calendar.years.fract(),
            ..self.calendar
        }
    }

    /// All but the herd, which needs the ground to have come.
    pub fn arrange(&self, snapshot: &mut Snapshot) -> Result<()> {
        let calendar = self.calendar_in(snapshot.world.calendar());
        snapshot.world.set_calendar(calendar);
        snapshot.camera = self.start.camera(snapshot.world.wilds())?;
        self.garden.plant(snapshot)
    }

    /// Moves a game there, and waits for all that is in view.
    pub fn cut_to(&self, game: &mut Game) -> Result<()> {
        let mut snapshot = game.snapshot();
        self.arrange(&mut snapshot)?;
        *game = Game::new(snapshot, game.stream.reach());
        game.wait_for_view();
        self.herd.gather(game)
    }
}

fn read_calendar(fields: &mut Fields) -> Result<Calendar> {
    let hour = fields.number("hour", 0.0..=24.0)?;
    let weather = fields.variant("weather")?;
    let season = fields.variant::<Season>("season")?;
    Ok(Calendar {
        hour: hour.unwrap_or(Calendar::default().hour),
        weather: weather.map_or_else(Weather::default, Weather::held),
        ..Calendar::in_month(season.unwrap_or_default().month())
    })
}

//! The flags that choose where a shot is taken from, and at what moment.

use crate::cli::values;
use crate::ecology::Wilds;
use crate::game::flight::{EYE_M, surface};
use crate::game::places::{Place, find_landmark, view_of};
use crate::land::calendar::{Calendar, Season};
use crate::land::weather::{Outlook, Weather};
use crate::scene::Camera;
use anyhow::Result;
use glam::{DVec2, DVec3};

/// A camera that dives stays this far above the ground.
const GROUND_CLEARANCE_M: f64 = 0.15;

#[derive(Clone, Copy, clap::Args)]
pub struct Moment {
    /// The time of day [default: 9.5, or a save's]
    #[arg(long, value_name = "H", value_parser = values::within::<0, 24>)]
    hour: Option<f64>,
    /// The time of year [default: summer, or a save's]
    #[arg(long, ignore_case = true)]
    season: Option<Season>,
    /// The weather [default: clear, or a save's]
    #[arg(long, ignore_case = true)]
    weather: Option<Outlook>,
}

impl Moment {
    /// Changes only what a flag was given for.
    pub fn set(self, calendar: &mut Calendar) {
        calendar.hour = self.hour.unwrap_or(calendar.hour);
        calendar.years = self.season.map_or(calendar.years, |season| {
            calendar.years.floor() + Calendar::in_month(season.month()).years
        });
        calendar.weather = self.weather.map_or(calendar.weather, Weather::held);
    }
}

#[derive(Clone, clap::Args)]
pub struct View {
    /// A kind of country, which not every land has [default: spawn, or where a save's player is]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    place: Option<Place>,
    /// Instead of a place: a landmark, by its name or its kind
    #[arg(long, conflicts_with_all = ["place", "at"], value_name = "NAME|KIND")]
    landmark: Option<String>,
    /// Instead of a place: metres north and east of the world's corner
    #[arg(long, conflicts_with = "place", value_name = "X,Z", value_parser = values::position, allow_hyphen_values = true)]
    at: Option<DVec2>,
    /// Metres above the ground or the water; a negative height dives
    #[arg(long, value_name = "M", value_parser = values::within::<-200, 12_000>, allow_hyphen_values = true)]
    height: Option<f64>,
    /// 0 faces north and 90 east
    #[arg(long, value_name = "DEG", value_parser = values::within::<-3600, 3600>, allow_hyphen_values = true)]
    yaw: Option<f64>,
    /// 0 is level, and negative looks down
    #[arg(long, value_name = "DEG", value_parser = values::within::<-90, 90>, allow_hyphen_values = true)]
    pitch: Option<f64>,
}

impl View {
    /// `player` is the camera in a save, or at the start of a script.
    pub fn camera(&self, wilds: &Wilds, player: Option<Camera>) -> Result<Camera> {
        let lowest = |at: DVec2| f64::from(wilds.land.height(at)) + GROUND_CLEARANCE_M;
        let above = |at: DVec2, height: f64| {
            DVec3::new(
                at.x,
                (surface(&wilds.land, at) + height).max(lowest(at)),
                at.y,
            )
        };
        let found = match (self.at, &self.landmark, self.place, player) {
            (Some(at), ..) => Camera::new(above(at, EYE_M), 0.0, 0.0),
            (_, Some(wanted), ..) => view_of(&wilds.land, find_landmark(&wilds.land, wanted)?),
            (_, _, None, Some(player)) => player,
            (_, _, place, _) => place.unwrap_or_default().find(wilds)?,
        };
        Ok(Camera::new(
            self.height
                .map_or(found.at, |height| above(found.ground(), height)),
            self.yaw.map_or(found.yaw, f64::to_radians),
            self.pitch.map_or(found.pitch, f64::to_radians),
        ))
    }
}

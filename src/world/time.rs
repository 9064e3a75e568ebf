//! The actions that let time pass.
//!
//! The calendar runs freely within a year. The plants move on a whole year at once, which is too
//! slow for a frame. So a worker grows [`World::next_year`] ahead, [`World::pass_year`] takes that
//! in, and until then [`World::stay_within_year`] makes the calendar wait.

use super::World;
use super::touched::Touched;
use crate::ecology::ranges::{Ranges, STEP_YEARS};
use crate::ecology::{self, Tended};
use crate::land::calendar::Calendar;
use crate::land::weather::Outlook;
use glam::DVec2;
use std::sync::Arc;

const WEATHER_DICE: u64 = 60;
/// The calendar waits this long before a new year that is not ready.
const LAST_MOMENT_YEARS: f64 = 1e-6;
/// The time of year is rounded to this many steps before whole years are added to it. So it is the
/// same however many steps the years are taken in.
const STEPS_IN_A_YEAR: f64 = 4_194_304.0;

/// A far year of a world that nobody has played is grown from at least this long before it, and
/// from a multiple of half as many years.
const SPIN_UP_YEARS: i32 = 1000;

/// A world's tended land and its ranges, one year on.
pub struct NextYear {
    ranges: Arc<Ranges>,
    tended: Arc<Tended>,
    /// Of the world that it was grown from.
    revision: u64,
}

impl NextYear {
    pub fn tended(&self) -> &Arc<Tended> {
        &self.tended
    }
}

impl World {
    /// `dt` seconds of play.
    pub fn advance(&mut self, dt: f64) {
        self.calendar.advance(dt);
    }

    /// Hurries the sun through `hours` in `dt` seconds.
    pub fn pass_hours(&mut self, dt: f64, hours: f64) {
        self.calendar.pass_hours(hours);
        self.calendar.seconds += dt;
    }

    /// Lets `years` pass in `dt` seconds. The sun stands still, and so does the season until
    /// [`Self::release_season`], so that nothing strobes.
    pub fn time_lapse(&mut self, dt: f64, years: f64) {
        self.calendar.time_lapse(dt, years);
    }

    pub fn release_season(&mut self) {
        self.calendar.held_month = None;
    }

    /// Moves the wind, the waves and the clouds of a fair day, while the clock stands still.
    pub fn advance_wind(&mut self, dt: f64) {
        self.calendar.seconds += dt;
        self.calendar.weather.advance(Outlook::Clear, dt as f32);
    }

    /// For a world as it was made: its climate will never turn.
    pub fn hold_climate_steady(&mut self) {
        assert_eq!(self.year(), 0, "the past never changes");
        Arc::make_mut(&mut self.wilds).ages.turning_since = None;
    }

    /// How much warmer than the land's own the climate is this year.
    pub fn warming_c(&self) -> f32 {
        self.wilds.ages.climate(self.year()).warming_c
    }

    /// The mean of this month, in °C.
    pub fn temperature_now(&self, at: DVec2, height_m: f32) -> f32 {
        self.land()
            .climate
            .temperature_in(self.calendar.month(), at.x, height_m)
            + self.warming_c()
    }

    /// Turns the weather toward the spell that a place is having.
    pub fn follow_weather(&mut self, at: DVec2, dt: f64) {
        let land = &self.wilds.land;
        let height_m = land.atlas.height.linear(at);
        let outlook = Outlook::at(
            land.dice.key(WEATHER_DICE),
            self.calendar.seconds,
            self.wilds
                .climate(self.year())
                .rain_mm(land.atlas.rain.linear(at)),
            self.temperature_now(at, height_m),
        );
        self.calendar.weather.advance(outlook, dt as f32);
    }

    /// Jumps to another moment of this year.
    pub fn set_calendar(&mut self, calendar: Calendar) {
        assert_eq!(calendar.year(), self.year(), "only growth changes the year");
        self.calendar = calendar;
    }

    /// Whether [`Self::next_year`] has next to nothing to do.
    pub fn is_next_year_quick(&self) -> bool {
        self.tended.is_empty() && (self.year() + 1) % STEP_YEARS != 0
    }

    /// Takes as long as a year's growth does, and changes nothing.
    pub fn next_year(&self) -> NextYear {
        let mut tended = Tended::clone(&self.tended);
        let mut wilds = self.wilds.clone();
        ecology::grow_to(&mut wilds, &mut tended, self.year() + 1);
        NextYear {
            ranges: wilds.ranges.clone(),
            tended: Arc::new(tended),
            revision: self.revision,
        }
    }

    /// Moves the plants on by a year. Nothing must have been sown or felled since `next` was begun.
    pub fn pass_year(&mut self, next: NextYear) -> Touched {
        assert_eq!(next.revision, self.revision, "next year is of this one");
        let last = std::mem::replace(&mut self.tended, next.tended);
        let last_ranges = self.wilds.ranges.clone();
        if !Arc::ptr_eq(&last_ranges, &next.ranges) {
            Arc::make_mut(&mut self.wilds).ranges = next.ranges;
        }
        // Freeing them takes longer than a frame can spare.
        rayon::spawn(move || drop((last, last_ranges)));
        self.calendar.years = self.calendar.years.max(self.year().into());
        self.turned_year()
    }

    /// Holds the calendar back if it has run ahead of the plants.
    pub fn stay_within_year(&mut self) {
        let last_moment = f64::from(self.year() + 1) - LAST_MOMENT_YEARS;
        self.calendar.years = self.calendar.years.min(last_moment);
    }

    /// Lets whole years pass at once until `year`, which must not be over.
    pub fn grow_to(&mut self, year: i32) -> Touched {
        let before = self.year();
        let season = (self.calendar.years.fract() * STEPS_IN_A_YEAR).floor() / STEPS_IN_A_YEAR;
        ecology::grow_to(&mut self.wilds, Arc::make_mut(&mut self.tended), year);
        self.calendar.years = f64::from(self.year()) + season;
        if self.year() == before {
            return Touched::default();
        }
        self.turned_year()
    }

    /// For a world as it was made: leaps over all but the last thousand years or so before `year`,
    /// as though the climate of the year that it lands in had always held.
    pub fn leap_toward(&mut self, year: i32) -> Touched {
        let landing = (year - SPIN_UP_YEARS) / (SPIN_UP_YEARS / 2) * (SPIN_UP_YEARS / 2);
        if landing <= 0 || self.year() > 0 || !self.tended.is_empty() {
            return Touched::default();
        }
        self.wilds = Arc::new(self.wilds.settled_in(landing));
        self.tended = Arc::new(Tended::new(landing));
        self.calendar.years += f64::from(landing);
        self.turned_year()
    }

    fn turned_year(&mut self) -> Touched {
        self.revision += 1;
        Touched {
            is_new_year: true,
            ..Touched::default()
        }
    }
}

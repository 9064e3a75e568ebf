//! Lets time pass in a game, and keeps the plants, the weather and the stream up with it.

use super::Game;
use super::flight::{self, Controls};
use crate::ecology::LAST_YEAR;
use crate::stream::wildlife::Watcher;

/// Work on next year begins this long before it, at the pace that time is passing.
const FORESIGHT_S: f64 = 40.0;
/// Keeps the pace finite in a frame that takes no time.
const SHORTEST_FRAME_S: f64 = 1e-6;

impl Game {
    /// A frame of flight, with none of the player's doings.
    pub fn step(&mut self, controls: &Controls, dt: f64) {
        self.step_watched(controls, None, dt);
    }

    /// The same, with someone for the animals to mind.
    pub(super) fn step_watched(&mut self, controls: &Controls, watcher: Option<Watcher>, dt: f64) {
        if controls.speed > 0.0 {
            flight::fly(&mut self.camera, self.world.land(), controls, dt);
        }
        let before = self.world.calendar().years;
        if controls.years_a_second > 0.0 {
            self.world.time_lapse(dt, controls.years_a_second * dt);
        } else {
            self.world.advance(dt);
        }
        let passed = self.world.calendar().years - before;
        self.catch_up(passed / dt.max(SHORTEST_FRAME_S), dt);
        if controls.years_a_second > 0.0 {
            self.stream.wildlife.disperse();
        } else {
            self.stream
                .move_animals(&self.world, &self.camera, watcher, dt);
        }
    }

    /// Lets any number of years pass in a frame of `dt` seconds, however long that takes. The sun
    /// stands still, and so does the season if `holds_season`.
    pub fn leap(&mut self, dt: f64, years: f64, holds_season: bool) {
        let years_left = f64::from(LAST_YEAR - self.world.year());
        self.world.time_lapse(dt, years.min(years_left));
        if !holds_season {
            self.world.release_season();
        }
        self.stream.wildlife.disperse();
        self.stream.set_pace(years / dt.max(SHORTEST_FRAME_S));
        self.finish_years();
        self.follow();
    }

    /// Waits for the plants to catch up with the calendar.
    fn finish_years(&mut self) {
        while self.world.year() < self.world.calendar().year() {
            let touched = self.world.pass_year(self.world.next_year());
            self.invalidate(&touched);
        }
    }

    /// Begins a frame in which time may not pass, as under a sheet or for a photograph.
    pub fn begin_frame(&mut self) {
        self.stream.wildlife.hold_still();
        self.follow();
    }

    /// For a world that is only a backdrop: the air moves, and the clock does not.
    pub fn advance_wind(&mut self, dt: f64) {
        self.world.advance_wind(dt);
    }

    /// Brings the plants, the weather and the streamed window up to the calendar and the camera.
    pub(super) fn catch_up(&mut self, years_a_second: f64, dt: f64) {
        self.stream.set_pace(years_a_second);
        self.turn_year_when_due(years_a_second);
        self.world.follow_weather(self.camera.ground(), dt);
        self.follow();
    }

    /// If next year is not ready, the calendar waits, and the frame does not.
    fn turn_year_when_due(&mut self, years_a_second: f64) {
        let now = self.world.calendar().years;
        let new_year = f64::from(self.world.year() + 1);
        if now + years_a_second * FORESIGHT_S >= new_year && self.world.year() < LAST_YEAR {
            self.stream.expect_new_year(&self.world);
        }
        if now >= new_year {
            if let Some(next) = self.stream.take_next_year() {
                let touched = self.world.pass_year(next);
                self.invalidate(&touched);
            }
            self.world.stay_within_year();
        }
    }
}

//! Takes a game through a [`Rest`], frame by frame.

use super::Game;
use super::flight::Controls;
use super::rest::{DAYS_A_YEAR, HOURS_A_DAY, Rest, Span};

/// A step this long on waking moves the player out of any tree that has grown where they stand.
const WAKING_STEP_S: f64 = 0.02;

impl Game {
    pub fn begin_rest(&mut self, span: Span) {
        self.rest = Some(Rest::begin(span, &self.world));
        self.aim = Default::default();
        self.record_year();
    }

    /// Ends the rest as soon as it can be ended.
    pub fn wake(&mut self) {
        if let Some(rest) = &mut self.rest {
            rest.cut_short(self.world.calendar().years);
        }
    }

    /// Takes the place of [`Self::step`] during a rest.
    pub(super) fn step_resting(&mut self, dt: f64) {
        let Some(rest) = &self.rest else {
            return;
        };
        let before = self.world.calendar().years;
        let years = rest.years_in_frame(before, dt);
        if rest.span == Span::Dawn {
            self.world.pass_hours(dt, years * HOURS_A_DAY * DAYS_A_YEAR);
        } else {
            self.world.time_lapse(dt, years);
            if !rest.span.is_long() {
                self.world.release_season();
            }
        }
        let years_a_second = rest.years_a_second();
        self.catch_up(years_a_second, dt);

        let now = self.world.calendar().years;
        self.journal.deeds.rested_years += (now - before) as f32;
        if self.rest.as_ref().is_some_and(|rest| rest.is_over(now)) {
            self.end_rest();
        }
    }

    fn end_rest(&mut self) {
        self.check_year();
        self.world.release_season();
        self.report = self.rest.take().and_then(Rest::into_report);
        self.step_as_player(&Controls::default(), WAKING_STEP_S);
    }

    /// Adds this year's counts to the report of the rest, if one is going on.
    pub(super) fn record_year(&mut self) {
        if let Some(rest) = &mut self.rest {
            let at = self.camera.ground();
            rest.report_mut()
                .record_year(&self.world, &self.journal, at);
        }
    }
}

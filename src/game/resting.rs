//! Takes a game through a [`Rest`], frame by frame.

use super::Game;
use super::flight::Controls;
use super::flight::surface;
use super::rest::{DAYS_A_YEAR, HOURS_A_DAY, Rest, Span, Vantage};
use crate::curve::smoothstep;
use crate::scene::Camera;
use glam::DVec3;

/// A step this long on waking moves the player out of any tree that has grown where they stand.
const WAKING_STEP_S: f64 = 0.02;

/// From the air, a rest is watched from so far above and behind the player. It takes this long to
/// get there.
const AIR_HEIGHT_M: f64 = 260.0;
const AIR_BACK_M: f64 = 380.0;
const AIR_PITCH_RAD: f64 = -0.42;
const RISING_S: f32 = 2.5;

impl Game {
    pub fn begin_rest(&mut self, span: Span) {
        self.rest = Some(Rest::begin(span, &self.world));
        self.aim = Default::default();
        self.record_year();
    }

    /// During a rest. With no tripod planted, that is the ground.
    pub fn watch_from(&mut self, vantage: Vantage) {
        let Some(rest) = &mut self.rest else {
            return;
        };
        rest.vantage = vantage;
        self.end_posing();
        match (vantage, self.journal.tripod) {
            (Vantage::Air, _) => self.float_free(None),
            (Vantage::Tripod, Some(tripod)) => {
                let is_sun_still = self
                    .rest
                    .as_ref()
                    .is_some_and(|rest| rest.span != Span::Dawn);
                self.float_free(is_sun_still.then_some(tripod.hour));
                self.camera = tripod.camera();
            }
            _ => {}
        }
    }

    /// For a rest that is watched from the air from its first moment.
    pub fn finish_rising(&mut self) {
        if self
            .rest
            .as_ref()
            .is_some_and(|rest| rest.vantage == Vantage::Air)
        {
            self.rise(RISING_S.into());
        }
    }

    /// Lifts the camera, which looks down at the player until it is up.
    fn rise(&mut self, dt: f64) {
        let Some(pose) = self.pose.as_mut().filter(|pose| pose.seconds < RISING_S) else {
            return;
        };
        pose.seconds += dt as f32;
        let (player, share) = (
            pose.player,
            f64::from(smoothstep(0.0, RISING_S, pose.seconds)),
        );
        let behind = player.ground() - player.heading() * AIR_BACK_M * share * share;
        let floor_m = player.at.y.max(surface(self.world.land(), behind));
        let at = DVec3::new(behind.x, floor_m + AIR_HEIGHT_M * share, behind.y);
        let pitch = player.pitch + (AIR_PITCH_RAD - player.pitch) * share;
        self.camera = Camera {
            at,
            pitch,
            ..player
        };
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
        let dt = rest.seconds_in_frame(before, years, dt);
        if rest.span == Span::Dawn {
            self.world.pass_hours(dt, years * HOURS_A_DAY * DAYS_A_YEAR);
        } else {
            self.world.time_lapse(dt, years);
            if !rest.span.is_long() {
                self.world.release_season();
            }
        }
        let years_a_second = rest.years_a_second();
        self.stream.wildlife.disperse();
        if rest.vantage == Vantage::Air {
            self.rise(dt);
        }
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
        self.end_posing();
        self.report = self.rest.take().and_then(Rest::into_report);
        if let Some(report) = &mut self.report {
            report.conclude(&self.world, &self.journal);
        }
        self.step_as_player(&Controls::default(), WAKING_STEP_S);
    }

    /// Adds this year's counts to the report of the rest, if one is going on.
    pub(super) fn record_year(&mut self) {
        let at = self.player_camera().ground();
        if let Some(rest) = &mut self.rest {
            rest.report_mut()
                .record_year(&self.world, &self.journal, at);
        }
    }
}

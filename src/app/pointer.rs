//! Turns the view by a mouse, or by a pointer that gives places and not movements: a pen, a virtual
//! machine's mouse, a remote desktop's.
//!
//! winit passes both on as movements. Places are told apart by never being negative, and by coming
//! large out of nowhere, while a hand on a mouse has to gather speed. Such a pointer cannot be held
//! in the middle of the window, so the view follows the cursor, and goes on turning while that is
//! at an edge.

use glam::DVec2;

/// A report at least this long may be a place, and one under the second is a movement.
const MIN_PLACE_LENGTH: f64 = 100.0;
const MAX_SURE_MOVEMENT: f64 = 8.0;
/// No hand makes one report this many times as long as the last.
const MOST_ACCELERATION: f64 = 10.0;
/// A cursor that has moved this often with no report at all belongs to a pointer that gives none.
const SILENT_MOVES: u32 = 8;
/// A step of more than this share of the window is a pen that has been lifted and put down again.
const MAX_STEP_SHARE: f64 = 0.25;
/// The share of the window, at each edge, in which the view goes on turning.
const EDGE_SHARE: f64 = 0.08;
/// How fast it turns at the very edge, as a mouse's movement.
const EDGE_PIXELS_PER_S: f64 = 700.0;

#[derive(Default)]
pub struct Pointer {
    gives_places: bool,
    last_report: Option<DVec2>,
    silent_moves: u32,
    /// In the window's pixels, while it is over the window.
    cursor: Option<DVec2>,
    /// Since the last frame.
    reported: DVec2,
    travelled: DVec2,
}

impl Pointer {
    pub fn gives_places(&self) -> bool {
        self.gives_places
    }

    /// What winit calls the mouse's motion.
    pub fn report(&mut self, report: DVec2) {
        let last_length = self.last_report.replace(report).map_or(0.0, DVec2::length);
        let length = report.length();
        if report.min_element() < 0.0 || length < MAX_SURE_MOVEMENT {
            self.gives_places = false;
        } else if report.min_element() > 0.0
            && length >= MIN_PLACE_LENGTH.max(last_length * MOST_ACCELERATION)
        {
            self.gives_places = true;
        }
        if !self.gives_places {
            self.reported += report;
        }
    }

    pub fn cursor_moved(&mut self, to: DVec2, window_size: DVec2) {
        if self.last_report.is_none() {
            self.silent_moves = self.silent_moves.saturating_add(1);
            self.gives_places = self.silent_moves >= SILENT_MOVES;
        }
        let step = to - self.cursor.replace(to).unwrap_or(to);
        if step.length() < window_size.max_element() * MAX_STEP_SHARE {
            self.travelled += step;
        }
    }

    pub fn cursor_left(&mut self) {
        self.cursor = None;
    }

    /// How far to turn in a frame of `dt` seconds, as a mouse's movement.
    pub fn take(&mut self, window_size: DVec2, dt: f64) -> DVec2 {
        let reported = std::mem::take(&mut self.reported);
        let travelled = std::mem::take(&mut self.travelled);
        if !self.gives_places {
            return reported;
        }
        let push = self.cursor.map_or(DVec2::ZERO, |cursor| {
            let share = (cursor / window_size.max(DVec2::ONE)).clamp(DVec2::ZERO, DVec2::ONE);
            let inside = share.clamp(DVec2::splat(EDGE_SHARE), DVec2::splat(1.0 - EDGE_SHARE));
            (share - inside) / EDGE_SHARE
        });
        travelled + push * EDGE_PIXELS_PER_S * dt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::dvec2;

    const WINDOW: DVec2 = dvec2(1000.0, 500.0);
    /// Windows gives places from 0 to 65,535, and X in the device's own units, or in pixels.
    const UNITS_A_PIXEL: [f64; 3] = [34.0, 17.0, 1.0];

    fn put(pointer: &mut Pointer, at: DVec2, units_a_pixel: f64) {
        pointer.report(at * units_a_pixel);
        pointer.cursor_moved(at, WINDOW);
    }

    #[test]
    fn a_flick_of_a_fast_mouse_is_all_movement() {
        let mut pointer = Pointer::default();
        let speeds = [2.0, 15.0, 90.0, 400.0, 900.0, 900.0, 300.0, 20.0];
        for speed in speeds {
            pointer.report(dvec2(speed, speed / 2.0));
        }
        assert_eq!(pointer.take(WINDOW, 0.1).x, speeds.iter().sum::<f64>());
    }

    #[test]
    fn places_turn_the_view_as_far_as_the_cursor_goes_until_a_mouse_takes_over() {
        for units in UNITS_A_PIXEL {
            let mut pointer = Pointer::default();
            for step in 0..=10 {
                let at = dvec2(500.0, 250.0) + dvec2(-4.0, 1.0) * f64::from(step);
                put(&mut pointer, at, units);
            }
            assert_eq!(pointer.take(WINDOW, 0.1), dvec2(-40.0, 10.0));
            // Lifted, and put down far away.
            put(&mut pointer, dvec2(850.0, 250.0), units);
            assert_eq!(pointer.take(WINDOW, 0.1), DVec2::ZERO);
            put(&mut pointer, dvec2(1000.0, 250.0), units);
            assert!(pointer.take(WINDOW, 0.0).x > 0.0);
            assert!((pointer.take(WINDOW, 1.0).x - EDGE_PIXELS_PER_S).abs() < 1e-6);
            pointer.report(dvec2(-3.0, 1.0));
            assert_eq!(pointer.take(WINDOW, 0.1), dvec2(-3.0, 1.0));
        }
    }

    #[test]
    fn a_pointer_that_reports_nothing_is_followed_by_its_cursor() {
        let mut pointer = Pointer::default();
        for step in 0..=SILENT_MOVES {
            pointer.cursor_moved(dvec2(300.0 + f64::from(step), 250.0), WINDOW);
        }
        assert_eq!(pointer.take(WINDOW, 0.1).x, f64::from(SILENT_MOVES));
    }
}

//! The loop's sense of time.

use std::time::{Duration, Instant};

/// The longest step that the game takes: after a stall it goes on, and does not catch up.
pub const MAX_STEP_S: f64 = 0.25;

#[derive(Default)]
pub struct Clock {
    frame_began: Option<Instant>,
    /// A running average of the time from frame to frame.
    pub frame_s: f64,
}

impl Clock {
    /// Begins a frame, and returns the seconds that it should advance the game by.
    pub fn tick(&mut self, now: Instant) -> f64 {
        let passed = self
            .frame_began
            .replace(now)
            .map_or(0.0, |before| (now - before).as_secs_f64());
        self.frame_s = if self.frame_s == 0.0 {
            passed
        } else {
            self.frame_s * 0.94 + passed * 0.06
        };
        passed.min(MAX_STEP_S)
    }

    /// Sleeps out what is left of the frame at `cap` frames a second.
    pub fn rest(&self, cap: f64) {
        if let Some(began) = self.frame_began {
            std::thread::sleep(Duration::from_secs_f64(1.0 / cap).saturating_sub(began.elapsed()));
        }
    }
}

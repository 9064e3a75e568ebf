//! Measures the time between frames, and holds the frame cap.

use std::time::{Duration, Instant};

/// The longest step that the game takes: after a stall it goes on, and does not catch up.
const MAX_STEP_S: f64 = 0.25;
/// The weights in the exponential moving average of the frame time.
const OLD_AVERAGE_WEIGHT: f64 = 0.94;
const NEW_FRAME_WEIGHT: f64 = 0.06;

#[derive(Default)]
pub struct Clock {
    frame_began: Option<Instant>,
    /// A moving average of the time from frame to frame.
    pub frame_s: f64,
}

impl Clock {
    /// Begins a frame, and returns the seconds that it should advance the game by.
    pub fn tick(&mut self, now: Instant) -> f64 {
        let passed_s = self
            .frame_began
            .replace(now)
            .map_or(0.0, |before| (now - before).as_secs_f64());
        self.frame_s = if self.frame_s == 0.0 {
            passed_s
        } else {
            self.frame_s * OLD_AVERAGE_WEIGHT + passed_s * NEW_FRAME_WEIGHT
        };
        passed_s.min(MAX_STEP_S)
    }

    /// Sleeps out what is left of the frame under a cap.
    pub fn sleep_to_cap(&self, cap_fps: f64) {
        if let Some(began) = self.frame_began {
            let frame = Duration::from_secs_f64(1.0 / cap_fps);
            std::thread::sleep(frame.saturating_sub(began.elapsed()));
        }
    }
}

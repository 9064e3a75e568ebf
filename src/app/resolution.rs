//! Dynamic resolution: lowers the render scale while frames are late, and now and then tries it
//! higher again.
//!
//! A capped frame hides how much time it had to spare, so the only way to find out is to step up
//! and see. Each step up that fails doubles the wait before the next.

const SHARE_STEP: f64 = 0.1;
const MIN_SHARE: f64 = 0.5;
/// Added to a step up, so that rounding cannot leave the share just short of 1.
const ROUNDING_SLACK: f64 = 1e-9;
/// Frames are judged by their mean over this long.
const INTERVAL_S: f64 = 1.0;
/// An interval is late if its frames take this many times what they should.
const LATE_RATIO: f64 = 1.1;
/// A frame counts as at most this many times what it should take, since one stall is no reason to
/// blur the picture.
const STALL_RATIO: f64 = 3.0;
const MIN_BACKOFF_INTERVALS: u32 = 4;
const MAX_BACKOFF_INTERVALS: u32 = 64;

pub struct DynamicResolution {
    /// The share to use of the render scale that the player has set.
    pub share: f64,
    interval_s: f64,
    interval_frames: u32,
    /// How many intervals in a row have been on time.
    good_intervals: u32,
    /// How many of those it takes to step up.
    backoff_intervals: u32,
    has_just_risen: bool,
}

impl Default for DynamicResolution {
    fn default() -> Self {
        Self {
            share: 1.0,
            interval_s: 0.0,
            interval_frames: 0,
            good_intervals: 0,
            backoff_intervals: MIN_BACKOFF_INTERVALS,
            has_just_risen: false,
        }
    }
}

impl DynamicResolution {
    pub fn note_frame(&mut self, took_s: f64, wanted_s: f64) {
        self.interval_s += took_s.min(wanted_s * STALL_RATIO);
        self.interval_frames += 1;
        if self.interval_s < INTERVAL_S {
            return;
        }
        let mean_s = self.interval_s / f64::from(self.interval_frames);
        self.interval_s = 0.0;
        self.interval_frames = 0;
        if mean_s > wanted_s * LATE_RATIO {
            self.note_late_interval();
        } else {
            self.note_good_interval();
        }
    }

    fn note_late_interval(&mut self) {
        if std::mem::take(&mut self.has_just_risen) {
            self.backoff_intervals = (self.backoff_intervals * 2).min(MAX_BACKOFF_INTERVALS);
        }
        self.good_intervals = 0;
        self.share = (self.share - SHARE_STEP).max(MIN_SHARE);
    }

    fn note_good_interval(&mut self) {
        if std::mem::take(&mut self.has_just_risen) {
            self.backoff_intervals = MIN_BACKOFF_INTERVALS;
        }
        self.good_intervals += 1;
        if self.good_intervals >= self.backoff_intervals && self.share < 1.0 {
            self.share = (self.share + SHARE_STEP + ROUNDING_SLACK).min(1.0);
            self.good_intervals = 0;
            self.has_just_risen = true;
        }
    }
}

//! Lowers the render scale while frames are late, and now and then tries it higher again.

const STEP: f64 = 0.1;
const LEAST: f64 = 0.5;
/// Frames are judged over this long, and are late if they take this many times what they should.
const SPELL_S: f64 = 1.0;
const LATE: f64 = 1.1;
/// The fewest and the most good spells before a step up. A capped frame hides how much time it had to spare.
const PATIENCE: [u32; 2] = [4, 64];

pub struct Governor {
    /// Of the scale that the player has set.
    pub share: f64,
    seconds: f64,
    frames: u32,
    good_spells: u32,
    patience: u32,
    has_just_risen: bool,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            share: 1.0,
            seconds: 0.0,
            frames: 0,
            good_spells: 0,
            patience: PATIENCE[0],
            has_just_risen: false,
        }
    }
}

impl Governor {
    pub fn note_frame(&mut self, took_s: f64, wanted_s: f64) {
        // One stall is no reason to blur the picture.
        (self.seconds, self.frames) = (self.seconds + took_s.min(wanted_s * 3.0), self.frames + 1);
        if self.seconds < SPELL_S {
            return;
        }
        let is_late = std::mem::take(&mut self.seconds)
            / f64::from(std::mem::take(&mut self.frames))
            > wanted_s * LATE;
        if std::mem::take(&mut self.has_just_risen) {
            self.patience = if is_late {
                (self.patience * 2).min(PATIENCE[1])
            } else {
                PATIENCE[0]
            };
        }
        self.good_spells = if is_late { 0 } else { self.good_spells + 1 };
        if is_late {
            self.share = (self.share - STEP).max(LEAST);
        } else if self.good_spells >= self.patience && self.share < 1.0 {
            (self.share, self.good_spells, self.has_just_risen) =
                ((self.share + STEP + 1e-9).min(1.0), 0, true);
        }
    }
}

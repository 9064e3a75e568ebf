//! Noise that is laid over the map.

use crate::dice::Dice;
use glam::DVec2;

/// One octave of value noise.
#[derive(Clone, Copy)]
pub(super) struct NoiseField {
    /// Tells this field from the others that are rolled with the same dice.
    pub key: u64,
    /// The width of a bump.
    pub scale_m: f64,
}

impl NoiseField {
    /// From 0 to 1.
    #[inline]
    pub fn at(self, dice: Dice, at: DVec2) -> f32 {
        dice.key(self.key)
            .smooth(at.x / self.scale_m, at.y / self.scale_m)
    }

    /// From -0.5 to 0.5.
    #[inline]
    pub fn centred(self, dice: Dice, at: DVec2) -> f32 {
        self.at(dice, at) - 0.5
    }
}

/// Leads from one octave of fractal noise to the next. Each is turned against the last, which
/// hides the noise's own grid.
#[derive(Clone, Copy)]
pub(super) struct OctaveStep {
    /// A complex factor: its angle is the turn, and its length the lacunarity.
    pub turn: DVec2,
    /// Keeps the octaves from lining up at the origin.
    pub shift: f64,
}

impl OctaveStep {
    #[inline]
    pub fn next(self, point: DVec2) -> DVec2 {
        let x = point.x * self.turn.x - point.y * self.turn.y;
        let y = point.x * self.turn.y + point.y * self.turn.x;
        DVec2::new(x, y) + self.shift
    }
}

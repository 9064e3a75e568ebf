//! What one walks on over water: a bridge's deck, or a ford's stones.

use super::footpaths::Crossing;
use super::settlement::Pillar;
use super::terrain::Land;
use crate::curve::mix;

impl Crossing {
    /// The height of a bridge's deck, by the share of the way over. It is humped to clear the
    /// water.
    pub fn deck(&self, land: &Land) -> impl Fn(f32) -> f32 + use<> {
        const HUMP_PER_M: f32 = 0.085;
        const HIGHEST_HUMP_M: f32 = 1.7;
        /// A long bridge is level but for a ramp of this length at each end.
        const RAMP_M: f32 = 11.0;

        let [from_m, to_m] = [0.0, 1.0].map(|share| land.spot(self.place(share)).surface());
        let length_m = self.length_m();
        let hump_m = (length_m * HUMP_PER_M).min(HIGHEST_HUMP_M);
        move |share| {
            let up = (share.min(1.0 - share) * length_m / RAMP_M.min(length_m / 2.0)).min(1.0);
            mix(from_m, to_m, share) + hump_m * up * (2.0 - up)
        }
    }

    /// A bridge's deck, or a ford's stones.
    pub fn pillars(&self, land: &Land) -> Vec<Pillar> {
        const DECK_APART_M: f32 = 0.5;
        const STONES_APART_M: f32 = 0.85;
        const STONE_RADIUS_M: f32 = 0.36;
        const STONE_OUT_M: f32 = 0.16;
        const STONES_END_DEPTH_M: f32 = -0.15;

        let deck = self.deck(land);
        let apart_m = if self.is_bridge {
            DECK_APART_M
        } else {
            STONES_APART_M
        };
        let count = (self.length_m() / apart_m).ceil() as u32;
        let pillar = |step: u32| {
            let share = step as f32 / count as f32;
            let at = self.place(share);
            if self.is_bridge {
                return Some(Pillar {
                    at,
                    radius_m: Self::HALF_WIDTH_M,
                    top_m: deck(share),
                });
            }
            let spot = land.spot(at);
            (spot.depth > STONES_END_DEPTH_M).then(|| Pillar {
                at,
                radius_m: STONE_RADIUS_M,
                top_m: spot.surface() + STONE_OUT_M,
            })
        };
        (0..=count).filter_map(pillar).collect()
    }
}

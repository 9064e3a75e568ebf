//! A river at one place, and how it carves its bed and banks.
//!
//! Pools lie in the bends and riffles between them. The water cuts the outer bank of a bend steep,
//! and leaves a bar of gravel on the inner one.

use crate::curve::{between, mix, ramp, smoothstep};
use glam::Vec2;

/// How far from its edge a river shapes the land.
pub(super) const VALLEY_M: f32 = 46.0;
/// Banks end short of that, which leaves room for the edge to be ragged.
pub(super) const WIDEST_BANK_M: f32 = VALLEY_M - 3.0;
const FASTEST_M_PER_S: f32 = 3.0;

pub(super) struct Channel {
    /// To the edge of its bed; negative within that.
    pub edge_m: f32,
    pub half_width: f32,
    pub level: f32,
    /// Metres a second, over pools and riffles together.
    pub mean_flow: Vec2,
    /// From -1 in a pool to 1 on a riffle.
    pub riffle: f32,
    /// From -1 on the inner side of a sharp bend to 1 on the outer.
    pub outward: f32,
}

impl Channel {
    /// Metres a second.
    pub fn flow(&self) -> Vec2 {
        /// The same water passes a riffle this many times as fast as the mean, and a pool as
        /// slowly.
        const ON_A_RIFFLE: f32 = 1.8;

        (self.mean_flow * libm::powf(ON_A_RIFFLE, self.riffle)).clamp_length_max(FASTEST_M_PER_S)
    }

    /// The ground once the river has cut it, or built its banks up.
    pub fn carve(&self, ground: f32) -> f32 {
        if self.edge_m < 0.0 {
            self.bed()
        } else {
            self.bank(ground)
        }
    }

    /// How far a bar stands out of the water where the bed ends.
    fn bar_m(&self) -> f32 {
        const BY_HALF_WIDTH: f32 = 0.05;
        const HIGHEST_M: f32 = 0.3;

        (self.half_width * BY_HALF_WIDTH).min(HIGHEST_M) * (-self.outward).max(0.0)
    }

    /// About a parabola across the river, which is deeper the wider it is.
    fn bed(&self) -> f32 {
        const SHALLOWEST_M: f32 = 0.3;
        const DEPTH_PER_HALF_WIDTH: f32 = 0.13;
        const DEEPEST_M: f32 = 2.4;
        const LOST_ON_A_RIFFLE: f32 = 0.5;
        /// How far toward the middle a full bar reaches.
        const BAR_SHARE: f32 = 0.75;

        let depth = (SHALLOWEST_M + DEPTH_PER_HALF_WIDTH * self.half_width).min(DEEPEST_M);
        let to_middle = (-self.edge_m / self.half_width).min(1.0);
        let bar_share = BAR_SHARE * (-self.outward).max(0.0);
        let past_bar = ((to_middle - bar_share) / (1.0 - bar_share)).max(0.0);
        let on_bar = 1.0 - (to_middle / (bar_share + f32::EPSILON)).min(1.0);
        self.level + self.bar_m() * on_bar
            - depth * (1.0 - LOST_ON_A_RIFFLE * self.riffle) * past_bar * (2.0 - past_bar)
    }

    /// A step of up to a metre out of the water, and a flood plain that blends into `ground`.
    fn bank(&self, ground: f32) -> f32 {
        /// How far from the edge the step has half its height, on a straight and on a cut bank.
        const HALF_STEP_M: [f32; 2] = [3.5, 0.4];
        const CUT_OUTWARD: [f32; 2] = [0.0, 0.6];
        const FLOOD_PLAIN_SLOPE: f32 = 0.015;
        // The blend is wider by a wide river, and where the ground is far above or under the water.
        const NARROWEST_M: f32 = 7.0;
        const WIDTH_PER_HALF_WIDTH: f32 = 1.5;
        const WIDTH_PER_HEIGHT: f32 = 2.0;

        let edge_m = self.edge_m;
        let half_step_m = between(HALF_STEP_M, ramp(CUT_OUTWARD, self.outward));
        let step_m = mix(self.bar_m(), 1.0, edge_m / (edge_m + half_step_m));
        let flood_plain = self.level + step_m + edge_m * FLOOD_PLAIN_SLOPE;
        let height = (ground - self.level).abs();
        let width =
            NARROWEST_M + self.half_width * WIDTH_PER_HALF_WIDTH + height * WIDTH_PER_HEIGHT;
        mix(
            flood_plain,
            ground,
            smoothstep(0.0, width.min(WIDEST_BANK_M), edge_m),
        )
    }
}

//! Fences, as the straight spans between their posts.

use super::footprint::Footprint;
use glam::{DVec2, Vec2};
use std::f64::consts::TAU;

/// From one post to the next.
#[derive(Clone, Copy)]
pub struct Span {
    pub ends: [DVec2; 2],
    /// People pass here.
    pub is_gate: bool,
}

/// A ring of deer fence that the player has put up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fence {
    pub middle: DVec2,
    pub radius_m: f64,
    /// The heading from its middle to its gate.
    pub gate: f64,
}

impl Fence {
    pub const RADII_M: [i32; 2] = [2, 500];

    pub fn encloses(&self, at: DVec2) -> bool {
        self.middle.distance_squared(at) < self.radius_m * self.radius_m
    }

    /// To its rails, from inside or out.
    pub fn distance(&self, at: DVec2) -> f64 {
        (self.middle.distance(at) - self.radius_m).abs()
    }

    pub fn spans(self) -> impl Iterator<Item = Span> {
        const LONGEST_SPAN_M: f64 = 2.2;

        let count = (TAU * self.radius_m / LONGEST_SPAN_M).ceil();
        let post = move |number: u32| {
            self.middle
                + DVec2::from_angle(self.gate + TAU * (f64::from(number) - 0.5) / count)
                    * self.radius_m
        };
        (0..count as u32).map(move |span| Span {
            ends: [post(span), post(span + 1)],
            is_gate: span == 0,
        })
    }
}

/// Round a garden, from the middle of its village. The gate is the second span of the front.
pub fn garden_spans(garden: &Footprint) -> impl Iterator<Item = Span> {
    const LONGEST_SPAN_M: f32 = 1.6;
    const GATE: (usize, u32) = (0, 1);

    let corners = garden.corners();
    (0..corners.len()).flat_map(move |side| {
        let [from, to]: [Vec2; 2] = [corners[side], corners[(side + 1) % corners.len()]];
        let count = (from.distance(to) / LONGEST_SPAN_M).ceil();
        let post = move |number: u32| from.lerp(to, number as f32 / count).as_dvec2();
        (0..count as u32).map(move |span| Span {
            ends: [post(span), post(span + 1)],
            is_gate: (side, span) == GATE,
        })
    })
}

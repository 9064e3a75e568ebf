//! The budget for painting. A species may ask for thousands of leaves on top of one another, of
//! which few can be seen.

use super::canvas::Canvas;
use crate::dice::Dice;

/// What a picture may cost, for each texel of its side.
const BUDGET_NS: f32 = 700_000.0;
/// The cost of all marks is judged from so many.
const SAMPLES: usize = 48;

/// A picture of many marks, such as leaves or florets, that has yet to be painted.
pub(super) struct Painting<F> {
    canvas: Canvas,
    count: usize,
    draw: F,
}

impl<F: Fn(&mut Canvas, usize) + Sync> Painting<F> {
    /// `draw` draws one of the `count` marks, given its index.
    pub(super) fn new(canvas: Canvas, count: usize, draw: F) -> Self {
        Self {
            canvas,
            count,
            draw,
        }
    }

    pub(super) fn is_thinned(&mut self) -> bool {
        self.affordable_share() < 1.0
    }

    /// Paints as many as the budget allows, from all over the picture.
    pub(super) fn paint(mut self, bands: u32) -> Canvas {
        let share = self.affordable_share();
        self.canvas.in_bands(bands, |canvas| {
            for mark in 0..self.count {
                let is_kept = Dice(mark as u64).unit(1) < share;
                if is_kept {
                    (self.draw)(canvas, mark);
                }
            }
        })
    }

    /// How many times the budget holds all of the marks.
    fn affordable_share(&mut self) -> f32 {
        let samples = self.count.min(SAMPLES);
        let sampled_ns = self.canvas.cost_ns_of(|canvas| {
            // A stratified sample: one mark at random from each equal stretch of them.
            for sample in 0..samples {
                let place = (sample as f32 + Dice(sample as u64).unit(0)) / samples as f32;
                let mark = ((place * self.count as f32) as usize).min(self.count - 1);
                (self.draw)(canvas, mark);
            }
        });
        let mean_ns = sampled_ns / samples.max(1) as f32;
        let total_ns = mean_ns * self.count as f32;
        BUDGET_NS * self.canvas.side() as f32 / total_ns.max(1.0)
    }
}

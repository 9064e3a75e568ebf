//! The budget for painting. A species may ask for thousands of leaves on top of one another, of which few can be seen.

use super::canvas::Canvas;
use crate::dice::Dice;
use glam::Vec2;
use tiny_skia::{Path, Transform};

/// What the parts of a shape cost, in about nanoseconds: itself, each corner, each texel of edge and each of area.
const SHAPE_COST: f32 = 2000.0;
const CORNER_COST: f32 = 60.0;
const EDGE_COST: f32 = 170.0;
const AREA_COST: f32 = 4.0;
/// What a picture may cost, for each texel of its side.
const BUDGET: f32 = 700_000.0;
/// The cost of all marks is judged from so many.
const SAMPLES: usize = 48;

/// What it costs to fill a shape on a canvas with this side.
pub fn cost(shape: &Path, placed: Transform, side: u32) -> f32 {
    let mut corners = shape.points().to_vec();
    placed.map_points(&mut corners);
    let corners: Vec<_> = corners
        .iter()
        .map(|at| Vec2::new(at.x, at.y).clamp(Vec2::ZERO, Vec2::splat(side as f32)))
        .collect();
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
    let length: f32 = edges().map(|(from, to)| from.distance(*to)).sum();
    let area = edges()
        .map(|(from, to)| from.perp_dot(*to))
        .sum::<f32>()
        .abs()
        / 2.0;
    SHAPE_COST + CORNER_COST * corners.len() as f32 + EDGE_COST * length + AREA_COST * area
}

/// A picture of many marks, such as leaves or florets, that has yet to be painted.
pub struct Marks<F> {
    pub canvas: Canvas,
    pub count: usize,
    pub draw: F,
}

impl<F: Fn(&mut Canvas, usize)> Marks<F> {
    /// How many times the budget holds all of the marks.
    fn affordable_share(&mut self) -> f32 {
        let samples = self.count.min(SAMPLES);
        let cost = self.canvas.cost_of(|canvas| {
            for sample in 0..samples {
                let place = (sample as f32 + Dice(sample as u64).unit(0)) / samples as f32;
                (self.draw)(
                    canvas,
                    ((place * self.count as f32) as usize).min(self.count - 1),
                );
            }
        });
        let mean_cost = cost / samples.max(1) as f32;
        BUDGET * self.canvas.pixmap.width() as f32 / (mean_cost * self.count as f32).max(1.0)
    }

    pub fn is_thinned(&mut self) -> bool {
        self.affordable_share() < 1.0
    }

    /// Paints as many as the budget allows, from all over the picture.
    pub fn paint(mut self) -> Canvas {
        let share = self.affordable_share();
        for mark in (0..self.count).filter(|&mark| Dice(mark as u64).unit(1) < share) {
            (self.draw)(&mut self.canvas, mark);
        }
        self.canvas
    }
}

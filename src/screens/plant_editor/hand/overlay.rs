//! The lines that are drawn over the plant, so that stems show through its leaves.

use super::stems::{Grip, Stems};
use crate::botany::mesh::anatomy::{StemLine, StemPoint};
use crate::botany::shaping::{Outline, StemName};
use crate::panels::turntable::View;
use crate::ui::theme;
use egui::{Color32, Painter};
use glam::Vec3;

/// More lines than these would slow a frame, so only some of so many are drawn.
const MOST_LINES: usize = 2500;
const WIDTHS_POINTS: [f32; 2] = [1.5, 7.0];
const EDGE_POINTS: f32 = 1.0;
/// No plant has this colour.
const LIT: Color32 = Color32::from_rgb(40, 150, 245);
const DOOMED: Color32 = Color32::from_rgb(226, 62, 30);

fn line<'a>(
    painter: &Painter,
    view: &View,
    points: impl Iterator<Item = &'a StemPoint> + Clone,
    colour: Color32,
) {
    for (from, to) in points.clone().zip(points.skip(1)) {
        let scale = view.points_per_m(from.at).min(view.points_per_m(to.at));
        let width = (from.radius * scale * 2.0).clamp(WIDTHS_POINTS[0], WIDTHS_POINTS[1]);
        if scale > 0.0 {
            let ends = [from.at, to.at].map(|at| view.on_screen(at));
            // Red on green is not plain to every eye.
            if colour == DOOMED {
                painter.line_segment(ends, (width + 2.0 * EDGE_POINTS, theme::PAPER));
            }
            painter.line_segment(ends, (width, colour));
        }
    }
}

fn lines(painter: &Painter, view: &View, stems: &[&StemLine], colour: Color32) {
    for stem in stems
        .iter()
        .step_by(stems.len().div_ceil(MOST_LINES).max(1))
    {
        line(painter, view, stem.points.iter(), colour);
    }
}

/// Faintly, all that can be taken hold of.
pub fn reachable(painter: &Painter, view: &View, stems: &Stems) {
    for (_, stem) in stems.reachable(view) {
        let points = stem.points.iter().map(|point| view.on_screen(point.at));
        painter.line(points.collect(), (1.0, theme::PAPER.gamma_multiply(0.55)));
    }
}

pub fn order(painter: &Painter, view: &View, stems: &Stems, order: usize) {
    let lit: Vec<_> = stems
        .all()
        .iter()
        .filter(|stem| stem.order == order)
        .collect();
    lines(painter, view, &lit, LIT);
}

pub fn bent(painter: &Painter, view: &View, stems: &Stems, name: StemName) {
    let lit: Vec<_> = stems
        .all()
        .iter()
        .filter(|stem| stem.name == name)
        .collect();
    lines(painter, view, &lit, LIT);
}

/// All that a cut would take off, and a ring where it would be.
pub fn doomed(painter: &Painter, view: &View, stems: &Stems, grip: Grip) {
    let all = stems.all();
    let mut is_doomed = vec![false; all.len()];
    for (index, stem) in all.iter().enumerate() {
        is_doomed[index] = stem.parent.is_some_and(|joint| {
            is_doomed[joint.axis] || (joint.axis == grip.stem && joint.along >= grip.place.along)
        });
    }
    let borne = all
        .iter()
        .zip(is_doomed)
        .filter_map(|(stem, is_doomed)| is_doomed.then_some(stem));
    lines(painter, view, &borne.collect::<Vec<_>>(), DOOMED);

    let points = &all[grip.stem].points;
    let first = points.partition_point(|point| point.along <= grip.place.along);
    let cut = StemPoint {
        at: grip.at,
        ..points[first.saturating_sub(1)]
    };
    line(
        painter,
        view,
        [&cut].into_iter().chain(&points[first..]),
        DOOMED,
    );
    painter.circle_stroke(view.on_screen(grip.at), 8.0, (4.0, theme::PAPER));
    painter.circle_stroke(view.on_screen(grip.at), 9.0, (2.0, theme::INK));
}

/// Both sides of it, for a plant of this height.
pub fn outline(painter: &Painter, view: &View, outline: &Outline, height_m: f32) {
    let point = |side: f32| {
        move |height: f32| {
            let aside = view.right() * side * outline.radius_at(height);
            view.on_screen((aside + Vec3::Y * height) * height_m)
        }
    };
    let up = Outline::heights().map(point(1.0));
    let points: Vec<_> = up
        .chain(Outline::heights().rev().map(point(-1.0)))
        .collect();
    painter.line(points.clone(), (5.0, theme::PAPER));
    painter.line(points, (2.5, LIT));
}

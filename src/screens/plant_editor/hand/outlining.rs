//! Drawing the crown's outline. A stroke takes the place of the old one over the heights that it
//! covers.

use crate::botany::shaping::Outline;
use crate::botany::species::Species;
use crate::panels::turntable::View;
use crate::screens::plant_editor::document::Document;
use egui::Pos2;
use glam::{Vec2, Vec3};

/// A stroke that comes down to within this share of its widest from the trunk closes the crown
/// there.
const CLOSING: f32 = 0.3;

pub struct Stroke {
    before: Outline,
    height_m: f32,
    /// Each a radius and a height, against the plant's height.
    points: Vec<Vec2>,
}

impl Stroke {
    pub fn new(before: Outline, height_m: f32, view: &View, first: Pos2) -> Self {
        let mut stroke = Self {
            before,
            height_m,
            points: Vec::new(),
        };
        stroke.add(view, first);
        stroke
    }

    fn add(&mut self, view: &View, pointer: Pos2) {
        let at = view.in_plane(pointer, Vec3::ZERO, view.right().cross(Vec3::Y)) / self.height_m;
        let point = Vec2::new(at.dot(view.right()).abs(), at.y);
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    pub fn follow(&mut self, document: &mut Document, view: &View, pointer: Pos2) {
        self.add(view, pointer);
        let outline = self.outline();
        if outline.widest() > 0.0 {
            let mut species = Species::clone(document.now());
            species.crown.outline = outline.to_string();
            document.history_mut().change(species);
        }
    }

    fn outline(&self) -> Outline {
        let widest = self.points.iter().map(|point| point.x).fold(0.0, f32::max);
        let lowest = self
            .points
            .iter()
            .min_by(|first, second| first.y.total_cmp(&second.y));
        let base = lowest
            .filter(|point| point.x < widest * CLOSING)
            .map_or(0.0, |point| point.y);
        Outline::from_fn(|height| {
            // Where it has passed a height twice, the last time counts.
            let crosses = |[from, to]: &&[Vec2; 2]| (from.y < height) != (to.y < height);
            match self.points.array_windows().rfind(crosses) {
                Some([from, to]) => from.lerp(*to, (height - from.y) / (to.y - from.y)).x,
                None if height < base => 0.0,
                None => self.before.radius_at(height),
            }
        })
    }
}

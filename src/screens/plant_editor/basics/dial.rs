//! A slider of the Basics tab, which moves whichever fields do its job.

use super::row::Row;
use crate::botany::species::Species;
use crate::screens::plant_editor::anchor::Anchor;
use std::ops::RangeInclusive;

/// A drag that comes back to within this share of the slider's length is where it began.
const SNAP: f32 = 0.012;

pub struct Dial {
    pub row: Row,
    /// One that leaves out zero is logarithmic.
    pub range: RangeInclusive<f32>,
    pub get: fn(&Species) -> f32,
    pub set: fn(&mut Species, f32),
}

impl Dial {
    pub fn show(&self, ui: &mut egui::Ui, species: &mut Species, anchor: &mut Anchor) {
        let Some(value) = self.row.slider(ui, (self.get)(species), self.range.clone()) else {
            return;
        };
        let is_dragged = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        anchor.apply(self.row.caption, species, |before| {
            let moved = (self.place_of(value) - self.place_of((self.get)(before))).abs();
            if moved > SNAP * f32::from(is_dragged) {
                (self.set)(before, value);
            }
        });
    }

    /// From 0 to 1 along the slider.
    fn place_of(&self, value: f32) -> f32 {
        let (&least, &most) = (self.range.start(), self.range.end());
        let value = value.clamp(least, most);
        if least > 0.0 {
            (value / least).log(most / least)
        } else {
            (value - least) / (most - least)
        }
    }
}

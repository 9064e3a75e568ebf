//! One row of the Basics tab: a caption with a tooltip, and a control beside it.

use crate::ui::keyboard::Help;
use crate::ui::lists;
use egui::{Slider, SliderClamping};
use std::ops::RangeInclusive;

/// Of a slider or a menu.
pub const CONTROL_WIDTH: f32 = 170.0;

pub struct Row {
    pub caption: &'static str,
    help: &'static str,
    unit: Option<&'static str>,
}

impl Row {
    pub fn new(caption: &'static str, help: &'static str) -> Self {
        Self {
            caption,
            help,
            unit: None,
        }
    }

    /// Only a slider with a unit shows its value.
    pub fn in_metres(self) -> Self {
        Self {
            unit: Some(" m"),
            ..self
        }
    }

    /// `control` is given the id of the caption.
    pub fn show(&self, ui: &mut egui::Ui, control: impl FnOnce(&mut egui::Ui, egui::Id)) {
        let caption = ui.label(self.caption).help(self.help);
        ui.horizontal(|ui| control(ui, caption.id));
        ui.end_row();
    }

    /// Returns the new value, if it has changed. A range that leaves out zero is logarithmic.
    pub fn slider(
        &self,
        ui: &mut egui::Ui,
        before: f32,
        range: RangeInclusive<f32>,
    ) -> Option<f32> {
        let mut value = before;
        let is_logarithmic = *range.start() > 0.0;
        self.show(ui, |ui, caption| {
            let slider = Slider::new(&mut value, range)
                .clamping(SliderClamping::Edits)
                .logarithmic(is_logarithmic)
                .suffix(self.unit.unwrap_or_default())
                .show_value(self.unit.is_some());
            ui.add(slider).labelled_by(caption).help(self.help);
        });
        (value != before).then_some(value)
    }

    /// Returns the index of the option that was clicked. The species may fit none of them.
    pub fn menu(
        &self,
        ui: &mut egui::Ui,
        selected: Option<usize>,
        options: &[&str],
    ) -> Option<usize> {
        let mut picked = None;
        self.show(ui, |ui, caption| {
            let menu = egui::ComboBox::from_id_salt(self.caption)
                .width(CONTROL_WIDTH)
                .selected_text(selected.map_or("its own", |index| options[index]));
            let shown = lists::drop_down(ui, menu, |ui| {
                for (index, &option) in options.iter().enumerate() {
                    if ui
                        .selectable_label(selected == Some(index), option)
                        .clicked()
                    {
                        picked = Some(index);
                    }
                }
            });
            shown.labelled_by(caption).help(self.help);
        });
        picked
    }
}

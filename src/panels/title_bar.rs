//! What the title bars of the herbarium and the editor have in common.

use crate::ui::theme;
use egui::{Align, Label, Layout, RichText};

pub const HEIGHT: f32 = 36.0;
const TITLE_SIZE: f32 = 30.0;

pub fn title(text: &str) -> RichText {
    theme::title(text, TITLE_SIZE)
}

/// Writes both in the room that the buttons on the right have left, cut short if need be.
pub fn title_and_subtitle(ui: &mut egui::Ui, text: &str, subtitle: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(title(text)).truncate());
        ui.add(Label::new(subtitle).truncate());
    });
}

//! Says, at the foot of the plant's picture, what would keep the species from lasting in a world.

use crate::botany::Kind;
use crate::ecology::prospects;
use crate::ui::theme;
use egui::{Align, Layout, Rect, UiBuilder, Vec2, vec2};
use std::sync::{Arc, Weak};

/// It leaves room for the hint under it.
const INSET: Vec2 = vec2(14.0, 34.0);

#[derive(Default)]
pub struct Warnings {
    of: Weak<Kind>,
    lines: Vec<String>,
}

impl Warnings {
    pub fn show(&mut self, ui: &mut egui::Ui, picture: Rect, kind: &Arc<Kind>) {
        if !self.of.ptr_eq(&Arc::downgrade(kind)) {
            self.of = Arc::downgrade(kind);
            self.lines = prospects::warnings(kind);
        }
        let foot = UiBuilder::new()
            .max_rect(picture.shrink2(INSET))
            .layout(Layout::bottom_up(Align::Min));
        let mut ui = ui.new_child(foot);
        for warning in &self.lines {
            theme::slip().show(&mut ui, |ui| {
                ui.colored_label(theme::WARNING, format!("It {warning}."))
            });
        }
    }
}

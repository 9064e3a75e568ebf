//! The card that says what went wrong or was done. It goes once there has been time to read it, or
//! when the player moves on.

use super::{lists, sheet, theme};
use egui::{Align2, Color32};

/// How long a notice stays: so long, and then by its length.
const NEWS_S: f64 = 6.0;
const ERROR_S: f64 = 12.0;
const LETTERS_PER_S: f64 = 14.0;
/// Below a screen's heading or a world's clock, and clear of the tools.
const OFFSET: [f32; 2] = [-12.0, 124.0];
const MAX_WIDTH: f32 = 380.0;
/// Longer words scroll.
const MAX_TEXT_HEIGHT: f32 = 200.0;

struct Notice {
    words: String,
    colour: Color32,
    lasts_s: f64,
    /// By the interface's clock.
    first_shown_at: Option<f64>,
    /// Whether it comes from what is happening in this frame.
    is_new: bool,
}

impl Notice {
    /// Returns whether Close was chosen.
    fn show_card(&self, ui: &mut egui::Ui) -> bool {
        let card = theme::card().inner_margin(egui::Margin::symmetric(18, 14));
        card.show(ui, |ui| {
            ui.set_max_width(MAX_WIDTH);
            let area = egui::ScrollArea::vertical().max_height(MAX_TEXT_HEIGHT);
            lists::scrolled(ui, area, |ui| ui.colored_label(self.colour, &self.words));
            sheet::focus_first(ui.button("Close")).clicked()
        })
        .inner
    }
}

/// Holds one notice at most: a new one replaces the last.
#[derive(Default)]
pub struct Notices(Option<Notice>);

impl Notices {
    fn raise(&mut self, words: String, colour: Color32, least_s: f64) {
        let lasts_s = least_s + words.len() as f64 / LETTERS_PER_S;
        self.0 = Some(Notice {
            words,
            colour,
            lasts_s,
            first_shown_at: None,
            is_new: true,
        });
    }

    pub fn tell(&mut self, news: String) {
        self.raise(news, theme::INK, NEWS_S);
    }

    pub fn warn(&mut self, error: String) {
        self.raise(error, theme::WARNING, ERROR_S);
    }

    pub fn words(&self) -> Option<&str> {
        self.0.as_ref().map(|notice| notice.words.as_str())
    }

    pub fn dismiss(&mut self) {
        self.0 = None;
    }

    pub fn begin_frame(&mut self) {
        if let Some(notice) = &mut self.0 {
            notice.is_new = false;
        }
    }

    /// For a change of screen. A notice that says why the screen changed stays.
    pub fn leave_behind(&mut self) {
        self.0.take_if(|notice| !notice.is_new);
    }

    pub fn show(&mut self, ui: &egui::Ui) {
        let Some(notice) = &mut self.0 else { return };
        let shown = egui::Area::new(egui::Id::unique("notice"))
            .order(egui::Order::Tooltip)
            .anchor(Align2::RIGHT_TOP, OFFSET)
            .show(ui, |ui| notice.show_card(ui));
        let now = ui.input(|input| input.time);
        // It stays under the pointer, since a long one has to be scrolled.
        let is_being_read = shown.response.contains_pointer();
        let shown_s = now - *notice.first_shown_at.get_or_insert(now);
        let is_over = shown_s > notice.lasts_s && !is_being_read;
        if shown.inner || is_over {
            self.dismiss();
        }
    }
}

//! What has just happened, in a few lines that go once there has been time to read them.

use crate::screens::playing::overlay::slip;
use crate::ui::theme;
use egui::{Align2, Color32, Label, RichText};

/// How long a message stays: so long, and then by its length.
const LEAST_S: f64 = 2.5;
const LETTERS_PER_S: f64 = 16.0;
const MOST_SHOWN: usize = 4;
const MAX_WIDTH: f32 = 470.0;
/// Below the compass, or on a narrow screen below the commission and the clock.
const WIDE_INSET: f32 = 48.0;
const NARROW_INSET: f32 = 110.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Remark,
    Warning,
    /// The only kind that the next message does not push out.
    Achievement,
}

impl Tone {
    fn colour(self) -> Color32 {
        match self {
            Self::Remark => theme::INK,
            Self::Warning => theme::WARNING,
            Self::Achievement => theme::ACCENT,
        }
    }
}

struct Message {
    words: String,
    tone: Tone,
    left_s: f64,
}

/// The oldest first.
#[derive(Default)]
pub struct Messages(Vec<Message>);

impl Messages {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// With no words, it only pushes out what was said before.
    pub fn say(&mut self, words: String, tone: Tone) {
        self.0
            .retain(|old| old.words != words && old.tone == Tone::Achievement);
        if !words.is_empty() {
            tracing::info!("{words}");
            let left_s = LEAST_S + words.len() as f64 / LETTERS_PER_S;
            self.0.push(Message {
                words,
                tone,
                left_s,
            });
        }
    }

    pub fn show(&mut self, ui: &egui::Ui, is_wide: bool, dt: f64) {
        self.0.retain_mut(|message| {
            message.left_s -= dt;
            message.left_s > 0.0
        });
        if self.is_empty() {
            return;
        }
        let newest = &self.0[self.0.len().saturating_sub(MOST_SHOWN)..];
        let inset = if is_wide { WIDE_INSET } else { NARROW_INSET };
        slip(ui, "news", Align2::CENTER_TOP, inset, |ui| {
            ui.set_max_width(MAX_WIDTH);
            for message in newest {
                let text = RichText::new(&message.words).color(message.tone.colour());
                ui.add(Label::new(text).wrap());
            }
        });
    }
}

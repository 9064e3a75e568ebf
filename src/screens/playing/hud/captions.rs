//! The animals' calls in words, for a player who cannot hear them.

use crate::fauna::animal::Call;
use crate::game::journal::Journal;
use crate::game::news::Heard;
use crate::screens::playing::overlay::{slip, small_print};
use crate::ui::theme;
use crate::words::capitalised;
use egui::Align2;

const SHOWN_S: f64 = 5.0;
const MOST_SHOWN: usize = 4;
/// A call that is fainter than this is far off.
const NEAR_LOUDNESS: f32 = 0.2;
/// One that is panned less than this is ahead or behind.
const SIDEWAYS_PAN: f32 = 0.5;

struct Caption {
    /// The id of the animal. Each has one line at most.
    animal: String,
    words: String,
    left_s: f64,
}

/// The oldest first.
#[derive(Default)]
pub struct Captions(Vec<Caption>);

impl Captions {
    pub fn hear(&mut self, heard: &Heard, journal: &Journal) {
        self.0.retain(|caption| caption.animal != heard.id);
        self.0.push(Caption {
            animal: heard.id.clone(),
            words: in_words(heard, journal),
            left_s: SHOWN_S,
        });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, ui: &egui::Ui, dt: f64) {
        self.0.retain_mut(|caption| {
            caption.left_s -= dt;
            caption.left_s > 0.0
        });
        if self.0.is_empty() {
            return;
        }
        slip(ui, "captions", Align2::RIGHT_CENTER, 0.0, |ui| {
            for caption in &self.0 {
                ui.label(small_print(&caption.words).color(theme::INK));
            }
        });
    }
}

/// An animal that the player has yet to watch is not named.
fn in_words(heard: &Heard, journal: &Journal) -> String {
    let who = if journal.knows_animal(&heard.id) {
        capitalised(&heard.name)
    } else {
        "Something new".to_owned()
    };
    let way = match heard.pan {
        pan if pan < -SIDEWAYS_PAN => "to the left",
        pan if pan > SIDEWAYS_PAN => "to the right",
        _ if heard.is_behind => "behind you",
        _ => "ahead",
    };
    let distance = if heard.loudness < NEAR_LOUDNESS {
        "far "
    } else {
        ""
    };
    format!("{who} {}, {distance}{way}", verb(&heard.call))
}

/// What a call sounds like. It goes by the sound, so that a player's own animals have captions too.
fn verb(call: &Call) -> &'static str {
    const DRUMMING_NOTES: u32 = 10;
    const CHATTERING_NOTES: u32 = 6;
    const DEEP_HZ: f32 = 250.0;
    const SHRILL_HZ: f32 = 1000.0;
    const LONG_S: f32 = 0.8;
    const PURE_HARSHNESS: f32 = 0.2;
    const HALF: f32 = 0.5;

    let is_harsh = call.harshness >= HALF;
    let is_long = call.length >= LONG_S;
    let is_pure = call.harshness < PURE_HARSHNESS;
    match call.notes {
        DRUMMING_NOTES.. => "drums",
        CHATTERING_NOTES.. => "chatters",
        _ if call.pitch < DEEP_HZ => match (is_harsh, is_long) {
            (false, _) => "booms",
            (true, false) => "grunts",
            (true, true) if call.hiss > 0.0 => "roars",
            (true, true) => "hums",
        },
        _ if is_pure && call.pitch < SHRILL_HZ => "hoots",
        _ if is_pure => "whistles",
        _ if call.hiss >= HALF && is_harsh => "screeches",
        _ if call.hiss >= HALF => "snorts",
        _ if is_long => "trumpets",
        _ if call.trill > 0.0 => "croaks",
        _ => "calls",
    }
}

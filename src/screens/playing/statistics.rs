//! Frame times and counts, for testers.

use crate::game::Game;
use crate::loader::OpenWorld;
use crate::render::{FrameProfile, Renderer};
use crate::ui::theme;
use egui::{Align2, Label, RichText};
use std::fmt::Write;

/// From the top right corner, to clear the clock.
const OFFSET: [f32; 2] = [-12.0, 80.0];

#[derive(Default)]
pub struct Statistics {
    /// The last measured frame, while statistics are shown.
    profile: Option<FrameProfile>,
}

impl Statistics {
    pub fn toggle(&mut self) {
        self.profile = self.profile.is_none().then(FrameProfile::default);
    }

    /// The profiler runs only while there is something to show.
    pub fn show(&mut self, ui: &egui::Ui, open: &mut OpenWorld, renderer: &Renderer, frame_s: f64) {
        open.viewport.profiler.enabled = self.profile.is_some();
        let Some(profile) = &mut self.profile else {
            return;
        };
        if let Some(newer) = open.viewport.profiler.take(&renderer.gpu) {
            *profile = newer;
        }
        let text = RichText::new(describe(profile, &open.game, frame_s)).monospace();
        egui::Area::new(egui::Id::unique("statistics"))
            .anchor(Align2::RIGHT_TOP, OFFSET)
            .interactable(false)
            .show(ui, |ui| {
                theme::slip().show(ui, |ui| ui.add(Label::new(text).extend()))
            });
    }
}

fn describe(profile: &FrameProfile, game: &Game, frame_s: f64) -> String {
    let stream = &game.stream;
    let at = game.camera.at;
    let mut text = format!(
        "{:.1} ms, {:.0} frames a second\n\
         {} plants drawn of {}\n\
         {} triangles\n\
         {} tiles, {:.0}% streamed\n\
         x {:.0}  y {:.0}  z {:.0}\n",
        frame_s * 1e3,
        1.0 / frame_s,
        profile.plants,
        stream.plant_count(),
        profile.triangles,
        stream.tiles().len(),
        stream.progress() * 100.0,
        at.x,
        at.y,
        at.z,
    );
    for (name, _, ms) in &profile.passes {
        let _ = write!(text, "\n{name:<18}{ms:>7.2} ms");
    }
    text
}

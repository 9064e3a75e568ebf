//! Frame times and counts, for testers.

use crate::loader::OpenWorld;
use crate::render::FrameProfile;
use crate::ui::theme;
use egui::Align2;
use std::fmt::Write;

pub fn show(ui: &egui::Ui, reading: &FrameProfile, open: &OpenWorld, frame_s: f64) {
    let (stream, at) = (&open.game.stream, open.game.camera.at);
    let mut text = format!(
        "{:.1} ms, {:.0} frames a second\n{} plants drawn of {}\n{} triangles\n{} tiles, {:.0}% streamed\nx {:.0}  y {:.0}  z {:.0}\n",
        frame_s * 1e3,
        1.0 / frame_s,
        reading.plants,
        stream.plant_count(),
        reading.triangles,
        stream.tiles().len(),
        stream.progress() * 100.0,
        at.x,
        at.y,
        at.z,
    );
    for (name, _, ms) in &reading.passes {
        let _ = write!(text, "\n{name:<18}{ms:>7.2} ms");
    }
    egui::Area::new(egui::Id::unique("statistics"))
        .anchor(Align2::RIGHT_TOP, [-12.0, 80.0])
        .interactable(false)
        .show(ui, |ui| {
            theme::slip().show(ui, |ui| {
                ui.add(egui::Label::new(egui::RichText::new(text).monospace()).extend())
            });
        });
}

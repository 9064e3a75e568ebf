//! Flight through the open world.

use super::herbarium::Herbarium;
use super::start_menu::StartMenu;
use super::{Intents, Kit, Next, Screen, pause, theme};
use crate::game::flight::Controls;
use crate::land::Seed;
use crate::loader::OpenWorld;
use crate::render::gauges::Reading;
use egui::Align2;
use std::fmt::Write;

const RADIANS_PER_COUNT: f64 = 0.0022;
/// Metres a second.
const SPEEDS: std::ops::RangeInclusive<f64> = 1.5..=600.0;
const BOOST: f64 = 8.0;
/// How long the keys are shown at the start, and a new speed after the wheel has turned.
const HINT_S: f64 = 14.0;
const SPEED_HINT_S: f64 = 1.5;

pub struct Playing {
    pub(super) is_paused: bool,
    speed: f64,
    hint: String,
    hint_left_s: f64,
    /// The last year in which the tended plants were counted.
    counted_year: Option<i32>,
    /// Whether the editor is waiting under this screen.
    is_a_try: bool,
    /// The last measured frame, while statistics are shown.
    statistics: Option<Reading>,
}

impl Playing {
    fn hinting(key_h: &str, is_a_try: bool) -> Screen {
        let hint = format!("W A S D fly   ·   Space up   ·   C down   ·   Shift boost   ·   H {key_h}   ·   Esc pause");
        Screen::Playing(Self {
            is_paused: false,
            speed: 12.0,
            hint,
            hint_left_s: HINT_S,
            counted_year: None,
            is_a_try,
            statistics: None,
        })
    }

    pub fn screen() -> Screen {
        Self::hinting("herbarium", false)
    }

    /// For a look at the plant that is being edited.
    pub(super) fn trying() -> Screen {
        Self::hinting("back to the editor", true)
    }

    pub(super) fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents, dt: f64) -> Next {
        kit.keep_saving(if self.is_paused { 0.0 } else { dt });
        let Some(open) = &mut kit.open else { return Next::Go(StartMenu::screen(kit, &Seed::default())) };
        if self.is_paused {
            open.world.follow();
        } else {
            self.fly(ui, open, intents, dt);
        }
        if intents.escape || (intents.lost_focus && !self.is_paused) {
            self.is_paused = !self.is_paused;
            let camera = open.world.camera;
            tracing::info!("camera: {:.1} {:.1} {:.1} {:.3}", camera.at.x, camera.at.y, camera.at.z, camera.yaw);
        }
        if intents.statistics {
            self.statistics = self.statistics.is_none().then(Reading::default);
        }
        open.stage.gauges.enabled = self.statistics.is_some();
        if let Some(reading) = &mut self.statistics {
            *reading = open.stage.gauges.take(&kit.renderer.gpu).unwrap_or(reading.clone());
            show_statistics(ui, reading, open, kit.frame_s);
        }
        let next = match (intents.herbarium, self.is_paused) {
            (true, _) => Next::Visit(Herbarium::screen(kit)),
            (_, true) => pause::show(ui, kit, &mut self.is_paused, if self.is_a_try { "Editor" } else { "Herbarium" }),
            _ => Next::Stay,
        };
        if self.is_a_try && matches!(next, Next::Visit(_)) { Next::Back } else { next }
    }

    fn fly(&mut self, ui: &egui::Ui, open: &mut OpenWorld, intents: &Intents, dt: f64) {
        let wheel = f64::from(ui.input(|input| input.smooth_scroll_delta.y));
        if wheel != 0.0 {
            self.speed = (self.speed * (wheel / 200.0).exp()).clamp(*SPEEDS.start(), *SPEEDS.end());
            (self.hint, self.hint_left_s) = (format!("{:.0} m/s", self.speed), SPEED_HINT_S);
        }
        open.world.camera.turn(intents.look.x * RADIANS_PER_COUNT, -intents.look.y * RADIANS_PER_COUNT);
        open.world.step(
            &Controls {
                thrust: intents.thrust,
                speed: self.speed * if intents.boost { BOOST } else { 1.0 },
                years_a_second: 0.0,
            },
            dt,
        );

        open.world.journal.look_around(&open.world.stream, open.world.camera.at);
        let tended = &open.world.stream.tended;
        if self.counted_year.replace(tended.year) != Some(tended.year) && tended.plant_count() >= tended.cap {
            (self.hint, self.hint_left_s) = (crate::ecology::AT_THE_CAP.to_owned(), HINT_S);
        }
        if let Some(way) = open.world.way_back() {
            (self.hint, self.hint_left_s) =
                (format!("There is only sea out here. The land lies to the {way}."), SPEED_HINT_S);
        }
        self.hint_left_s -= dt;
        if self.hint_left_s > 0.0 {
            egui::Area::new(egui::Id::unique("hint"))
                .anchor(Align2::CENTER_BOTTOM, [0.0, -22.0])
                .interactable(false)
                .show(ui, |ui| {
                    ui.set_opacity(self.hint_left_s.min(0.9) as f32);
                    theme::slip().show(ui, |ui| ui.add(egui::Label::new(&self.hint).extend()));
                });
        }
    }
}

fn show_statistics(ui: &egui::Ui, reading: &Reading, open: &OpenWorld, frame_s: f64) {
    let (stream, at) = (&open.world.stream, open.world.camera.at);
    let mut text = format!(
        "{:.1} ms, {:.0} frames a second\n{} plants drawn of {}\n{} triangles\n{} tiles, {:.0}% streamed\nx {:.0}  y {:.0}  z {:.0}\n",
        frame_s * 1e3,
        1.0 / frame_s,
        reading.plants,
        stream.plant_count(),
        reading.triangles,
        stream.tiles.len(),
        stream.progress() * 100.0,
        at.x,
        at.y,
        at.z,
    );
    for (name, _, ms) in &reading.passes {
        let _ = write!(text, "\n{name:<18}{ms:>7.2} ms");
    }
    egui::Area::new(egui::Id::unique("statistics")).anchor(Align2::LEFT_TOP, [12.0, 12.0]).interactable(false).show(
        ui,
        |ui| {
            theme::slip().show(ui, |ui| ui.add(egui::Label::new(egui::RichText::new(text).monospace()).extend()));
        },
    );
}

//! Photo mode. The camera floats free and the hour can be set; leaving puts both back.

use crate::game::Game;
use crate::game::flight::{Controls, fly};
use crate::intents::Intents;
use crate::screens::playing::controls;
use crate::screens::playing::overlay::{SCREEN_MARGIN, small_print};
use crate::screens::playing::photos;
use crate::screens::playing::request::Request;
use crate::services::Services;
use crate::store::keys::{Action, Keys};
use crate::store::settings::Settings;
use crate::task::Task;
use crate::ui::{sheet, theme};
use anyhow::Result;
use egui::{Align2, Role, Sense, Slider, WidgetInfo};
use std::ops::RangeInclusive;
use std::path::PathBuf;

const SPEED_M_PER_S: f64 = 3.0;
const BOOSTED_SPEED_M_PER_S: f64 = 30.0;
/// Half the height of a frame of 35 mm film, which focal lengths are given for.
const HALF_FILM_HEIGHT_MM: f32 = 12.0;
const FOCAL_LENGTHS_MM: RangeInclusive<f32> = 10.0..=200.0;
const HOURS: RangeInclusive<f64> = 0.0..=23.99;
const MAX_SIDE_PX: u32 = 8192;

const HINT: &str = "Drag to look, and move as in flight.\n\
                    {herbarium} hides this card; then the arrows look, and {use} saves.";

const TRIPOD_PLANTED: &str =
    "The tripod keeps this view and this hour. Leave, and rest ({rest}) to film from it.";

pub struct Photo {
    shows_card: bool,
    /// The player has asked to leave, and will once the photo is on disk.
    is_leaving: bool,
    /// The frames since the shutter was pressed, until the photo is taken.
    developed_frames: Option<u32>,
    saving: Task<Result<PathBuf>>,
    /// What was last done.
    note: Option<String>,
}

impl Photo {
    pub fn begin(game: &mut Game) -> Self {
        game.begin_posing();
        Self {
            shows_card: true,
            is_leaving: false,
            developed_frames: None,
            saving: Task::default(),
            note: None,
        }
    }

    /// Whether the shutter has been pressed, and the picture is settling at its full size.
    pub fn is_developing(&self) -> bool {
        self.developed_frames.is_some()
    }

    fn is_idle(&self) -> bool {
        !self.is_developing() && !self.saving.is_running()
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Request {
        self.finish_saving(services);
        self.develop(ui, services);
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Request::Close;
        };
        let viewfinder = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        viewfinder.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewfinder"));
        if !self.is_developing() {
            let drag = viewfinder.drag_delta();
            self.move_camera(game, &services.settings, drag, intents, dt);
        }
        self.shows_card ^= intents.asks(Action::Herbarium) || viewfinder.double_clicked();
        // Space lifts the camera here, and presses no button.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Space));

        let mut shoots = intents.asks(Action::Use);
        self.is_leaving |= intents.escape || intents.asks(Action::Photo);
        if self.shows_card || self.is_developing() {
            let keys = &services.settings.keys;
            egui::Area::new(egui::Id::unique("photo"))
                .anchor(Align2::CENTER_BOTTOM, [0.0, -SCREEN_MARGIN])
                .show(ui, |ui| {
                    shoots |= theme::slip().show(ui, |ui| self.card(ui, game, keys)).inner;
                });
        }
        if shoots && self.is_idle() {
            self.developed_frames = Some(0);
        }
        let leaves = self.is_leaving && self.is_idle();
        if leaves {
            game.end_posing();
        }
        Request::close_if(leaves)
    }

    fn move_camera(
        &self,
        game: &mut Game,
        settings: &Settings,
        drag: egui::Vec2,
        intents: &Intents,
        dt: f64,
    ) {
        let mouse = glam::Vec2::new(drag.x, drag.y).as_dvec2();
        // The arrows belong to the card while it is shown.
        let arrows = intents.turn * f64::from(!self.shows_card);
        controls::look(&mut game.camera, settings, mouse, arrows, dt);
        let movement = Controls {
            thrust: intents.thrust,
            speed: if intents.boost {
                BOOSTED_SPEED_M_PER_S
            } else {
                SPEED_M_PER_S
            },
            years_a_second: 0.0,
        };
        let land = game.world().land().clone();
        fly(&mut game.camera, &land, &movement, dt);
    }

    /// Returns whether the player has pressed the shutter.
    fn card(&mut self, ui: &mut egui::Ui, game: &mut Game, keys: &Keys) -> bool {
        ui.add_enabled_ui(!self.is_developing(), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().slider_width = 140.0;
                hour_slider(ui, game);
                focal_length_slider(ui, &mut game.camera.field_of_view);
            })
        });
        let mut shoots = false;
        ui.horizontal(|ui| {
            shoots = sheet::focus_first(ui.add(theme::main_button("Save Photo"))).clicked();
            if ui.button("Plant Tripod").clicked() {
                game.plant_tripod();
                self.note = Some(keys.fill(TRIPOD_PLANTED));
            }
            self.is_leaving |= ui.button("Leave").clicked();
            if self.is_developing() {
                ui.label(small_print("Developing…"));
            } else {
                ui.label(small_print(keys.fill(HINT)));
            }
        });
        if let Some(note) = &self.note {
            ui.label(small_print(note));
        }
        shoots
    }

    /// Once the picture has settled, draws it without the interface and starts to save it.
    fn develop(&mut self, ui: &egui::Ui, services: &mut Services) {
        let Some(frames) = &mut self.developed_frames else {
            return;
        };
        *frames += 1;
        let has_settled = *frames > services.renderer.settling_frames();
        let Some(open) = services.open.as_mut().filter(|_| has_settled) else {
            return;
        };
        let size = ui.ctx().viewport_rect().size() * ui.pixels_per_point();
        let size_px = [size.x, size.y].map(|side| (side.round() as u32).clamp(1, MAX_SIDE_PX));
        let canvas = services.renderer.canvas(size_px);
        open.draw(&mut services.renderer, &canvas, 1.0);
        open.game.photograph_animals();
        let fetch = services.renderer.gpu.start_fetching(&canvas);
        let folder = services.data.photos();
        self.saving
            .start_on_thread(move || photos::save(fetch()?, &folder));
        self.developed_frames = None;
    }

    fn finish_saving(&mut self, services: &mut Services) {
        match self.saving.take() {
            Some(Ok(path)) => {
                tracing::info!("photo saved: {}", path.display());
                self.note = Some(format!("Saved as {}", path.display()));
            }
            Some(Err(error)) => services.report(&error.context("the photo was not saved")),
            None => {}
        }
    }
}

fn hour_slider(ui: &mut egui::Ui, game: &mut Game) {
    let label = ui.label("Hour");
    let mut hour = game.calendar().hour;
    let slider = Slider::new(&mut hour, HOURS)
        .clamping(egui::SliderClamping::Edits)
        .custom_formatter(|hour, _| {
            format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32)
        });
    ui.add(slider).labelled_by(label.id);
    game.set_posed_hour(hour);
}

fn focal_length_slider(ui: &mut egui::Ui, field_of_view: &mut f32) {
    let label = ui.label("Lens");
    let mut focal_length_mm = HALF_FILM_HEIGHT_MM / (*field_of_view / 2.0).tan();
    let slider = Slider::new(&mut focal_length_mm, FOCAL_LENGTHS_MM)
        .logarithmic(true)
        .fixed_decimals(0)
        .suffix(" mm");
    if ui.add(slider).labelled_by(label.id).changed() {
        *field_of_view = 2.0 * (HALF_FILM_HEIGHT_MM / focal_length_mm).atan();
    }
}

//! Photo mode. The camera floats free and the moment can be staged; leaving puts both back.

use super::photo_dials::Dials;
use crate::game::Game;
use crate::game::flight::{Controls, fly};
use crate::intents::Intents;
use crate::render::Renderer;
use crate::screens::playing::controls;
use crate::screens::playing::overlay::{SCREEN_MARGIN, small_print};
use crate::screens::playing::photos;
use crate::screens::playing::request::Request;
use crate::services::Services;
use crate::services::exposure::Exposure;
use crate::store::keys::{Action, Keys};
use crate::store::settings::Settings;
use crate::task::Task;
use crate::ui::{sheet, theme};
use anyhow::Result;
use egui::{Align2, Role, Sense, WidgetInfo};
use std::path::PathBuf;

const SPEED_M_PER_S: f64 = 3.0;
const BOOSTED_SPEED_M_PER_S: f64 = 30.0;
/// The longest side that a picture can have.
const MAX_SIDE_PX: f32 = 8192.0;
/// A picture takes some 40 bytes a pixel of the GPU's memory, so it has no more than these.
const MOST_PIXELS: f32 = 5760.0 * 3240.0;
/// A narrower window has its dials in rows of two.
const FOUR_DIALS_WIDE: f32 = 1150.0;
const DIAL_HEIGHT: f32 = 29.0;
/// Against the window.
const ENLARGEMENTS: [f32; 3] = [1.0, 2.0, 3.0];

const HINT: &str = "Drag to look, and move as in flight.\n\
                    {herbarium} hides this card; then the arrows look, and {use} saves.";

const TRIPOD_PLANTED: &str =
    "The tripod keeps this view and this hour. Leave, and rest ({rest}) to film from it.";

pub struct Photo {
    shows_card: bool,
    /// The player has asked to leave, and will once the photo is on disk.
    is_leaving: bool,
    enlargement: f32,
    /// From when the shutter is pressed until the photo is taken.
    developing: Option<Exposure>,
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
            enlargement: 1.0,
            developing: None,
            saving: Task::default(),
            note: None,
        }
    }

    /// Whether the shutter has been pressed, and the picture is settling at its full size.
    pub fn is_developing(&self) -> bool {
        self.developing.is_some()
    }

    pub fn refit(&mut self, renderer: &Renderer) {
        if let Some(exposure) = &mut self.developing {
            exposure.refit(renderer);
        }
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
        self.develop(services);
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
            self.developing = Some(Exposure::begin(
                &services.renderer,
                picture_size(ui, self.enlargement),
            ));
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
            ui.spacing_mut().slider_width = 110.0;
            ui.spacing_mut().interact_size.y = DIAL_HEIGHT;
            let is_wide = ui.ctx().viewport_rect().width() > FOUR_DIALS_WIDE;
            egui::Grid::new("dials").show(ui, |ui| {
                let mut dials = Dials {
                    ui,
                    in_a_row: if is_wide { 4 } else { 2 },
                    shown: 0,
                };
                dials.of_the_moment(game);
                self.size_choice(&mut dials);
                dials.of_the_camera(&mut game.camera);
            });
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

    fn size_choice(&mut self, dials: &mut Dials) {
        let sizes = ENLARGEMENTS.map(|times| {
            let [width, height] = picture_size(dials.ui, times);
            (times, format!("{width} × {height}"))
        });
        dials.choice("Size", &mut self.enlargement, &sizes);
    }

    /// Draws a frame without the interface, and once the picture has settled starts to save it.
    fn develop(&mut self, services: &mut Services) {
        let Some((exposure, open)) = self.developing.as_mut().zip(services.open.as_mut()) else {
            return;
        };
        let Some(fetch) = exposure.develop(open, &mut services.renderer) else {
            return;
        };
        open.game.photograph_animals();
        let folder = services.data.photos();
        self.saving
            .start_on_thread(move || photos::save(fetch()?, &folder));
        self.developing = None;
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

/// So many times the window's, or as near to that as there is room for.
fn picture_size(ui: &egui::Ui, times: f32) -> [u32; 2] {
    let window = (ui.ctx().viewport_rect().size() * ui.pixels_per_point()).round();
    let most = (MOST_PIXELS / (window.x * window.y)).sqrt();
    let size = window * times.min(most).min(MAX_SIDE_PX / window.max_elem());
    [size.x, size.y].map(|side| (side.round() as u32).max(1))
}

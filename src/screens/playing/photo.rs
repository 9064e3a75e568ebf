//! Photo mode. The camera floats free and the hour can be set; leaving puts both back.

use super::Turn;
use crate::game::Game;
use crate::game::flight::{Controls, fly};
use crate::intents::Intents;
use crate::services::Services;
use crate::store::keys::Action;
use crate::task::Task;
use crate::ui::sheet;
use crate::ui::theme;
use anyhow::{Context, Result};
use egui::{Align2, Sense, Slider};
use std::path::{Path, PathBuf};

/// Half the height of the film that focal lengths are given for, in millimetres.
const HALF_FILM: f32 = 12.0;

pub struct Photo {
    shows_card: bool,
    /// The player has asked to leave, and will once the photo is on disk.
    is_leaving: bool,
    /// The shutter has been pressed, and the picture is settling at its full size.
    pub is_developing: bool,
    frames: u32,
    saving: Task<Result<PathBuf>>,
    saved: Option<PathBuf>,
}

fn save(picture: image::RgbaImage, folder: &Path) -> Result<PathBuf> {
    let stamp = jiff::Timestamp::now()
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%Y-%m-%d-%H%M%S")
        .to_string();
    let mut paths = (1..).map(|number| folder.join(format!("wildseed-{stamp}-{number}.png")));
    let (path, mut png) = (
        paths
            .find(|path| !path.exists())
            .context("there is no free name")?,
        std::io::Cursor::new(Vec::new()),
    );
    image::DynamicImage::from(picture)
        .into_rgb8()
        .write_to(&mut png, image::ImageFormat::Png)?;
    crate::output::write(&path, png.get_ref()).map(|()| path)
}

impl Photo {
    pub fn begin(game: &mut Game) -> Self {
        game.begin_posing();
        Self {
            shows_card: true,
            is_leaving: false,
            is_developing: false,
            frames: 0,
            saving: Task::default(),
            saved: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Turn {
        match self.saving.take() {
            Some(Ok(path)) => {
                tracing::info!("photo saved: {}", path.display());
                self.saved = Some(path);
            }
            Some(Err(error)) => services.report(&error.context("the photo was not saved")),
            None => {}
        }
        if self.is_developing {
            self.develop(ui, services);
        }
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Turn::Close;
        };
        let backdrop = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        if !self.is_developing {
            let drag = glam::Vec2::from(<[f32; 2]>::from(backdrop.drag_delta())).as_dvec2();
            super::look(
                game,
                &services.settings,
                drag,
                intents.turn * f64::from(!self.shows_card),
                dt,
            );
            let controls = Controls {
                thrust: intents.thrust,
                speed: if intents.boost { 30.0 } else { 3.0 },
                years_a_second: 0.0,
            };
            let land = game.world().land().clone();
            fly(&mut game.camera, &land, &controls, dt);
        }
        self.shows_card ^= intents.asks(Action::Herbarium) || backdrop.double_clicked();
        // Space lifts the camera here, and presses no button.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Space));
        let mut shoots = intents.asks(Action::Use);
        self.is_leaving |= intents.escape || intents.asks(Action::Photo);
        if self.shows_card || self.is_developing {
            let area = egui::Area::new(egui::Id::unique("photo"))
                .anchor(Align2::CENTER_BOTTOM, [0.0, -12.0]);
            area.show(ui, |ui| {
                theme::slip().show(ui, |ui| {
                    ui.add_enabled_ui(!self.is_developing, |ui| ui.horizontal(|ui| dials(ui, game)));
                    ui.horizontal(|ui| {
                        shoots |= sheet::lead(ui.add(theme::main_button("Save Photo"))).clicked();
                        self.is_leaving |= ui.button("Leave").clicked();
                        let hint = services.settings.keys.fill(
                            "Drag to look, and move as in flight.\n{herbarium} hides this card; then the arrows look, and {use} saves.",
                        );
                        ui.label(super::hud::small(if self.is_developing { "Developing…".to_owned() } else { hint }));
                    });
                    self.saved
                        .iter()
                        .for_each(|path| drop(ui.label(super::hud::small(format!("Saved as {}", path.display())))));
                })
            });
        }
        if shoots && !self.is_developing && !self.saving.is_running() {
            (self.is_developing, self.frames) = (true, 0);
        }
        let leaves = self.is_leaving && !self.is_developing && !self.saving.is_running();
        if leaves {
            game.end_posing();
        }
        Turn::closing_if(leaves)
    }

    fn develop(&mut self, ui: &egui::Ui, services: &mut Services) {
        self.frames += 1;
        let Some(open) = services
            .open
            .as_mut()
            .filter(|_| self.frames > services.renderer.settling_frames())
        else {
            return;
        };
        let size = <[f32; 2]>::from(ui.ctx().viewport_rect().size() * ui.pixels_per_point());
        let canvas = services
            .renderer
            .canvas(size.map(|side| (side.round() as u32).clamp(1, 8192)));
        open.draw(&mut services.renderer, &canvas, 1.0);
        let (fetch, folder) = (
            services.renderer.gpu.start_fetching(&canvas),
            services.data.photos(),
        );
        self.saving.start_apart(move || save(fetch()?, &folder));
        self.is_developing = false;
    }
}

fn dials(ui: &mut egui::Ui, game: &mut Game) {
    ui.spacing_mut().slider_width = 140.0;
    ui.label("Hour");
    let mut hour = game.calendar().hour;
    let slider = Slider::new(&mut hour, 0.0..=23.99).clamping(egui::SliderClamping::Edits);
    ui.add(slider.custom_formatter(|hour, _| {
        format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32)
    }));
    game.set_posed_hour(hour);
    ui.label("Lens");
    let mut focal_length = HALF_FILM / (game.camera.field_of_view / 2.0).tan();
    if ui
        .add(
            Slider::new(&mut focal_length, 10.0..=200.0)
                .logarithmic(true)
                .fixed_decimals(0)
                .suffix(" mm"),
        )
        .changed()
    {
        game.camera.field_of_view = 2.0 * (HALF_FILM / focal_length).atan();
    }
}

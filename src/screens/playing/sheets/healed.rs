//! A scar before and after: one view, of the world as it began and as it is.

use crate::game::Game;
use crate::game::snapshot::Snapshot;
use crate::land::calendar::Calendar;
use crate::render::Renderer;
use crate::screens::playing::photos;
use crate::screens::playing::request::Request;
use crate::services::Services;
use crate::services::world_portrait::WorldPortrait;
use crate::task::Task;
use crate::ui::{sheet, theme};
use crate::words::{capitalised, listed};
use crate::world::World;
use anyhow::Result;
use egui::{ColorImage, TextureHandle, TextureOptions, vec2};
use image::RgbaImage;
use std::path::PathBuf;

const WIDTH: f32 = 1140.0;
const PICTURE_PX: [u32; 2] = [960, 720];
/// So that the shrubs and saplings of the whole scar are in the picture.
const UNDERSTOREY_M: f32 = 320.0;
const CAPTIONS: [&str; 2] = ["Before", "After"];

pub struct Healed {
    scar: usize,
    /// The worlds that have yet to sit, the next last.
    waiting: Vec<Snapshot>,
    sitting: Option<Box<WorldPortrait>>,
    pictures: Vec<(RgbaImage, TextureHandle)>,
    saving: Task<Result<PathBuf>>,
    saved_as: Option<PathBuf>,
}

impl Healed {
    pub fn new(game: &Game, scar: usize) -> Self {
        let camera = game.view_of(&game.scars()[scar]);
        let on_a_summer_morning = |mut world: World| {
            let years = f64::from(world.year()) + Calendar::default().years;
            world.set_calendar(Calendar {
                years,
                ..Calendar::default()
            });
            Snapshot {
                camera,
                ..Snapshot::new(world)
            }
        };
        let now = game.world();
        let at_first = World::new(now.seed().clone(), now.wilds().clone());
        Self {
            scar,
            waiting: [now.clone(), at_first].map(on_a_summer_morning).into(),
            sitting: None,
            pictures: Vec::new(),
            saving: Task::default(),
            saved_as: None,
        }
    }

    pub fn begin_again(&mut self, game: &Game) {
        *self = Self::new(game, self.scar);
    }

    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services) -> Request {
        if let Err(error) = self.work(ui, &mut services.renderer) {
            services.report(&error.context("the picture was not made"));
        }
        ui.painter()
            .rect_filled(ui.max_rect(), 0, theme::SHADED_PAPER);
        let Some(game) = services.open.as_ref().map(|open| &open.game) else {
            return Request::Close;
        };
        let heading = format!(
            "{} has healed",
            capitalised(&game.name_of_scar(&game.scars()[self.scar]))
        );
        let ([goes_on, saves], closes) = sheet::show(ui, &heading, WIDTH, |ui| self.card(ui, game));
        if saves {
            let (pair, folder) = (self.side_by_side(), services.data.photos());
            self.saving
                .start_on_thread(move || photos::save(pair, &folder));
        }
        Request::close_if(closes || goes_on)
    }

    /// Returns whether the player goes on, and whether they save the picture.
    fn card(&self, ui: &mut egui::Ui, game: &Game) -> [bool; 2] {
        ui.columns(CAPTIONS.len(), |columns| {
            for (number, (ui, caption)) in columns.iter_mut().zip(CAPTIONS).enumerate() {
                let size =
                    vec2(1.0, PICTURE_PX[1] as f32 / PICTURE_PX[0] as f32) * ui.available_width();
                match self.pictures.get(number) {
                    Some((_, texture)) => {
                        ui.add(egui::Image::new((texture.id(), size)).alt_text(caption))
                    }
                    None => ui.add_sized(size, egui::Label::new(theme::aside("Developing…"))),
                };
                ui.label(theme::aside(caption));
            }
        });
        let year = game
            .journal
            .scars
            .get(&self.scar)
            .map_or(0, |note| note.year);
        let animals = match game.returned_to(self.scar) {
            none if none.is_empty() => String::new(),
            all => format!(" {} have come back.", capitalised(&listed(&all, "and"))),
        };
        ui.label(format!("Its soil was whole again in year {year}, and the wild can now seed itself there.{animals}"));
        let can_save = self.pictures.len() == CAPTIONS.len() && !self.saving.is_running();
        let buttons = |ui: &mut egui::Ui| {
            let goes_on = sheet::focus_first(ui.add(theme::main_button("Go On"))).clicked();
            let saves = ui
                .add_enabled(can_save, egui::Button::new("Save Photo"))
                .clicked();
            if let Some(path) = &self.saved_as {
                ui.add(
                    egui::Label::new(theme::aside(format!("Saved as {}", path.display())))
                        .truncate(),
                );
            }
            [goes_on, saves]
        };
        ui.horizontal(buttons).inner
    }

    /// Does one frame's share.
    fn work(&mut self, ui: &egui::Ui, renderer: &mut Renderer) -> Result<()> {
        if let Some(path) = self.saving.take() {
            self.saved_as = Some(path?);
        }
        if let Some(picture) = self
            .sitting
            .as_mut()
            .and_then(|sitting| sitting.work(renderer))
        {
            self.sitting = None;
            let picture = picture?;
            let image =
                ColorImage::from_rgba_unmultiplied(PICTURE_PX.map(|side| side as usize), &picture);
            let texture = ui.ctx().load_texture("scar", image, TextureOptions::LINEAR);
            self.pictures.push((picture, texture));
        }
        if self.sitting.is_none() {
            let sit =
                |snapshot| WorldPortrait::new(snapshot, renderer, PICTURE_PX, UNDERSTOREY_M).into();
            self.sitting = self.waiting.pop().map(sit);
        }
        if self.sitting.is_some() || self.saving.is_running() {
            ui.ctx().request_repaint();
        }
        Ok(())
    }

    fn side_by_side(&self) -> RgbaImage {
        let [width, height] = PICTURE_PX;
        let mut pair = RgbaImage::new(width * self.pictures.len() as u32, height);
        for ((picture, _), place) in self.pictures.iter().zip(0..) {
            image::imageops::replace(&mut pair, picture, place * i64::from(width), 0);
        }
        pair
    }
}

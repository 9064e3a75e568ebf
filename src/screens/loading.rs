//! The map forms while the world is made.

use super::playing::Playing;
use super::start_menu::StartMenu;
use super::{Intents, Kit, Next, Screen, theme};
use crate::game::places::Place;
use crate::land::{Seed, chart};
use crate::loader::{Loader, PHASES, Request};
use crate::store::library::Library;
use egui::{Color32, Rect, RichText, Sense, vec2};

const COLUMN: f32 = 300.0;

pub struct Loading {
    seed: Seed,
    loader: Loader,
    map: Option<egui::TextureHandle>,
}

impl Loading {
    /// The new world takes in the species folder as it is now.
    pub fn screen(kit: &mut Kit, seed: Seed) -> Screen {
        (kit.open, kit.library) = (None, Library::open(&kit.data));
        let loader = Loader::new(Request::new(seed.clone(), kit.library.kinds()), |wilds| Place::Spawn.camera(wilds));
        Screen::Loading(Box::new(Self { seed, loader, map: None }))
    }

    pub fn phase(&self) -> usize {
        self.loader.phase()
    }

    pub(super) fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents) -> Next {
        match self.loader.poll(&mut kit.renderer) {
            Ok(None) => {}
            Ok(open) => {
                kit.open = open;
                return Next::Go(Playing::screen());
            }
            Err(error) => {
                kit.report(&error);
                return Next::Go(StartMenu::screen(kit, &self.seed));
            }
        }
        if let Some(heights) = self.loader.map.take() {
            let picture =
                egui::ColorImage::from_rgba_unmultiplied([heights.side; 2], chart::sketch(&heights).as_flattened());
            self.map = Some(ui.load_texture("map", picture, egui::TextureOptions::LINEAR));
        }
        let page = ui.max_rect();
        ui.painter().rect_filled(page, 0, theme::PAPER);
        let side = (page.width() - COLUMN - 100.0).min(page.height() * 0.86).max(0.0);
        let both = Rect::from_center_size(page.center(), vec2(side + 50.0 + COLUMN, side));
        if let Some(map) = &self.map {
            egui::Image::new(map).paint_at(ui, Rect::from_min_size(both.min, vec2(side, side)));
        }
        let column = Rect::from_center_size(both.right_center() - vec2(COLUMN / 2.0, 0.0), vec2(COLUMN, 320.0));
        let cancelled = ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| self.progress(ui)).inner;
        if cancelled || intents.escape { Next::Go(StartMenu::screen(kit, &self.seed)) } else { Next::Stay }
    }

    /// Returns whether the player has cancelled.
    fn progress(&self, ui: &mut egui::Ui) -> bool {
        ui.label(theme::title("A new world", 38.0));
        ui.add(egui::Label::new(theme::aside(format!("from the seed {}", self.seed.text()))).truncate());
        ui.add_space(12.0);
        for (index, (name, _)) in PHASES.iter().enumerate() {
            let colour = [theme::INK, theme::ACCENT, theme::RULE][(index.cmp(&self.phase()) as i8 + 1) as usize];
            ui.label(RichText::new(*name).color(colour).size(20.0));
        }
        ui.add_space(12.0);
        let (bar, _) = ui.allocate_exact_size(vec2(COLUMN, 6.0), Sense::hover());
        let done = bar.with_max_x(bar.left() + bar.width() * self.loader.progress());
        ui.painter().rect_filled(bar, 3, theme::SHADED_PAPER);
        ui.painter().rect_filled(done, 3, theme::ACCENT);
        // A glint runs along what is done, to show life between two steps.
        let glint = egui::lerp(done.x_range(), ui.input(|input| (input.time * 0.7).fract()) as f32);
        ui.painter().rect_filled(
            done.intersect(Rect::everything_right_of(glint - 14.0)).with_max_x(glint),
            3,
            Color32::from_white_alpha(90),
        );
        ui.add_space(12.0);
        ui.button("Cancel").clicked()
    }
}

//! The map forms while the world is made.

use super::autosave::Autosave;
use super::playing::Playing;
use super::start_menu::StartMenu;
use super::{Intents, Kit, Next, Screen, theme};
use crate::game::places::Place;
use crate::land::{Seed, chart};
use crate::loader::{Loader, Origin, PHASES};
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::saves::{Save, Writer};
use egui::{Color32, Rect, RichText, Sense, vec2};

const COLUMN: f32 = 300.0;

pub struct Loading {
    seed: Seed,
    loader: Loader,
    map: Option<egui::TextureHandle>,
    /// Of a world that was saved.
    writer: Option<Writer>,
    /// Whether the editor has sent the player here, and is waiting.
    is_a_try: bool,
}

impl Loading {
    /// A new world, which takes in the species folder as it is now.
    pub fn screen(kit: &mut Kit, seed: Seed) -> Screen {
        kit.library = kit.library.reloaded(&kit.data).unwrap_or_else(|| kit.library.clone());
        let loader = Loader::new(Origin::seed(seed.clone(), kit.library.kinds()), |world| {
            world.camera = Place::Spawn.camera(&world.wilds);
            Ok(())
        });
        Screen::Loading(Box::new(Self { seed, loader, map: None, writer: None, is_a_try: false }))
    }

    /// A world that was saved.
    pub fn saved(save: Save) -> anyhow::Result<Screen> {
        let (seed, writer) = (Seed::new(&save.label.seed), Some(save.clone().claim()?));
        Ok(Screen::Loading(Box::new(Self {
            seed,
            loader: Loader::new(Origin::Save(save), |_| Ok(())),
            map: None,
            writer,
            is_a_try: false,
        })))
    }

    /// Plants a species in the open world, or else in a scratch one that is never saved.
    pub fn showing(kit: &Kit, kind: std::sync::Arc<crate::botany::Kind>) -> Screen {
        let open = kit.open.as_ref().map(|open| open.world.snapshot());
        let (seed, is_scratch) = (open.as_ref().map(|world| world.seed.clone()).unwrap_or_default(), open.is_none());
        let origin = open.map_or_else(
            || Origin::seed(seed.clone(), Library::builtin().kinds()),
            |world| Origin::Made(Box::new(world)),
        );
        let loader = Loader::new(origin, move |world| {
            if is_scratch {
                world.calendar = crate::land::calendar::Calendar::in_month(kind.portrait_month());
            }
            world.show_off(&kind)
        });
        Screen::Loading(Box::new(Self { seed, loader, map: None, writer: None, is_a_try: true }))
    }

    /// Where a failure or Cancel leads.
    fn retreat(&self, kit: &Kit) -> Next {
        if self.is_a_try { Next::Back } else { Next::Go(StartMenu::screen(kit, &self.seed)) }
    }

    /// Where the world is saved from now on. A new one is named after its seed.
    fn writer(&mut self, data: &DataDir) -> anyhow::Result<Writer> {
        let name = || Save::unused_name(data, &format!("World {}", self.seed.text().replace(char::is_control, " ")));
        self.writer.take().map_or_else(|| Save::fresh(data, &name())?.claim(), Ok)
    }

    pub fn phase(&self) -> usize {
        self.loader.phase()
    }

    pub(super) fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents) -> Next {
        match self.loader.poll(&mut kit.renderer) {
            Ok(None) => {}
            Ok(open) if self.is_a_try => {
                kit.open = open;
                return Next::Swap(Playing::trying());
            }
            Ok(open) => {
                kit.open = open;
                match self.writer(&kit.data) {
                    Ok(writer) => kit.autosave = Some(Autosave::new(writer)),
                    Err(error) => kit.report(&error.context("you can play, but this world will not be saved")),
                }
                return Next::Go(Playing::screen());
            }
            Err(error) => {
                kit.report(&error);
                return self.retreat(kit);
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
        if cancelled || intents.escape { self.retreat(kit) } else { Next::Stay }
    }

    /// Returns whether the player has cancelled.
    fn progress(&self, ui: &mut egui::Ui) -> bool {
        let title = self
            .writer
            .as_ref()
            .map_or(if self.is_a_try { "Planting it out" } else { "A new world" }, |writer| &writer.save.label.name);
        ui.add(egui::Label::new(theme::title(title, 38.0)).truncate());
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

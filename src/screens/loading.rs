//! The loading screen, on which the map forms while the world is made.

use crate::botany::Kind;
use crate::game::places::{Place, start_near};
use crate::intents::Intents;
use crate::land::LandKind;
use crate::land::{Seed, chart};
use crate::loader::{Loader, OpenWorld, Origin, PHASES};
use crate::screens::{Next, WorldOptions};
use crate::services::Services;
use crate::services::autosave::Autosave;
use crate::store::DataDir;
use crate::store::bestiary::Bestiary;
use crate::store::library::Library;
use crate::store::saves::{Save, Writer};
use crate::ui::theme;
use crate::words::capitalised;
use egui::{Color32, ColorImage, Label, Rect, RichText, Sense, Vec2, vec2};
use std::cmp::Ordering;
use std::sync::Arc;

/// The column of words, to the right of the map.
const COLUMN_SIZE: Vec2 = vec2(300.0, 320.0);
const COLUMN_GAP: f32 = 50.0;
/// The gap, and the least margins at both sides.
const SPARE_WIDTH: f32 = 100.0;
const MAP_SHARE_OF_HEIGHT: f32 = 0.86;
const PARAGRAPH_GAP: f32 = 12.0;

const BAR_HEIGHT: f32 = 6.0;
const BAR_RADIUS: u8 = 3;
/// A glint runs along what is done, to show life between two steps.
const GLINTS_PER_S: f64 = 0.7;
const GLINT_WIDTH: f32 = 14.0;
const GLINT_ALPHA: u8 = 90;

pub struct Loading {
    seed: Seed,
    loader: Loader,
    map: Option<egui::TextureHandle>,
    title: String,
    purpose: Purpose,
}

enum Purpose {
    /// A world that was saved has its writer.
    Play(Option<Box<Writer>>),
    /// The editor has sent the player here, and is waiting.
    Trial,
    /// To the open world's restore point.
    GoBack,
}

impl Loading {
    fn start(title: &str, seed: Seed, loader: Loader, purpose: Purpose) -> Self {
        Self {
            seed,
            loader,
            map: None,
            title: title.to_owned(),
            purpose,
        }
    }

    /// A new world, which takes in the species folder as it is now.
    pub fn new(services: &mut Services, seed: Seed, options: WorldOptions) -> Self {
        if let Some(library) = services.library.reloaded(&services.data) {
            services.library = library;
        }
        Self::new_world(&services.library, seed, options)
    }

    pub fn new_world(library: &Library, seed: Seed, options: WorldOptions) -> Self {
        let origin = Origin::seed(seed.clone(), library.kinds());
        let loader = Loader::new(origin, move |snapshot| {
            let wilds = snapshot.world.wilds();
            snapshot.camera = (options.start).map_or_else(
                || Place::Spawn.camera(wilds),
                |wish| start_near(wilds, wish),
            );
            snapshot.journal.is_creative = options.is_creative;
            if options.has_steady_climate {
                snapshot.world.hold_climate_steady();
            }
            Ok(())
        });
        Self::start(
            "A new world",
            seed,
            loader.painting(library.kinds()),
            Purpose::Play(None),
        )
    }

    /// A world that was saved.
    pub fn saved(save: Save) -> anyhow::Result<Self> {
        let purpose = Purpose::Play(Some(Box::new(save.clone().claim()?)));
        let title = save.title();
        Ok(Self::from_save(&title, save, purpose))
    }

    /// The open world as it was before its last long rest.
    pub fn going_back(point: Save) -> Self {
        let title = format!("Back to year {}", point.label.year);
        Self::from_save(&title, point, Purpose::GoBack)
    }

    fn from_save(title: &str, save: Save, purpose: Purpose) -> Self {
        let seed = Seed::new(&save.label.seed);
        let loader = Loader::new(Origin::Save(save), |_| Ok(()));
        Self::start(title, seed, loader, purpose)
    }

    /// Plants a species in a scratch world, on the land of the open one or else of the usual seed.
    pub fn trial(services: &Services, kind: Arc<Kind>) -> Self {
        let snapshot = services.open.as_ref().map(|open| open.game.snapshot());
        let seed = snapshot
            .as_ref()
            .map(|snapshot| snapshot.world.seed().clone())
            .unwrap_or_default();
        let origin = match snapshot {
            Some(snapshot) => Origin::Made(Box::new(snapshot)),
            None => Origin::seed(seed.clone(), Library::builtin().kinds()),
        };
        let loader = Loader::new(origin, move |snapshot| {
            *snapshot = snapshot.trial_of(&kind)?;
            Ok(())
        });
        Self::start("Planting it out", seed, loader, Purpose::Trial)
    }

    pub fn phase(&self) -> usize {
        self.loader.phase()
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
    ) -> Next {
        match self.loader.poll(&mut services.renderer) {
            Ok(None) => {}
            Ok(Some(open)) => return self.hand_over(open, services),
            Err(error) => {
                services.report(&error);
                return self.retreat();
            }
        }
        if let Some(heights) = self.loader.map.take() {
            let pixels = chart::sketch(&heights);
            let picture =
                ColorImage::from_rgba_unmultiplied([heights.side; 2], pixels.as_flattened());
            self.map = Some(ui.load_texture("map", picture, egui::TextureOptions::LINEAR));
        }
        let cancels = self.show_page(ui);
        if cancels || intents.escape {
            self.retreat()
        } else {
            Next::Stay
        }
    }

    /// Makes the loaded world the open one.
    pub fn refit(&mut self, services: &Services) {
        self.loader.refit(&services.renderer);
    }

    fn hand_over(&mut self, mut open: OpenWorld, services: &mut Services) -> Next {
        let bestiary = Bestiary::open(&services.data);
        open.game.set_animals(&bestiary.kinds);
        for problem in bestiary.problems {
            services.notices.warn(problem);
        }
        if matches!(self.purpose, Purpose::Trial) {
            services.begin_trial(open);
            return Next::PlayTrial;
        }
        services.open = Some(open);
        if let Purpose::Play(writer) = &mut self.purpose {
            let writer = match writer.take() {
                Some(writer) => Ok(*writer),
                None => fresh_writer(&self.seed, &services.data),
            };
            match writer {
                Ok(writer) => services.autosave = Some(Autosave::new(writer)),
                Err(error) => {
                    let error = error.context("you can play, but this world will not be saved");
                    services.report(&error);
                }
            }
        }
        Next::Play
    }

    /// Where a failure or Cancel leads.
    fn retreat(&self) -> Next {
        match self.purpose {
            Purpose::Play(_) => Next::StartMenu(self.seed.clone()),
            Purpose::Trial | Purpose::GoBack => Next::Back,
        }
    }

    /// Returns whether the player has cancelled.
    fn show_page(&self, ui: &mut egui::Ui) -> bool {
        let page = ui.max_rect();
        ui.painter().rect_filled(page, 0, theme::PAPER);
        let map_side = (page.width() - COLUMN_SIZE.x - SPARE_WIDTH)
            .min(page.height() * MAP_SHARE_OF_HEIGHT)
            .max(0.0);
        let content_size = vec2(map_side + COLUMN_GAP + COLUMN_SIZE.x, map_side);
        let content = Rect::from_center_size(page.center(), content_size);
        if let Some(map) = &self.map {
            let square = Rect::from_min_size(content.min, Vec2::splat(map_side));
            egui::Image::new(map).paint_at(ui, square);
        }
        let column_middle = content.right_center() - vec2(COLUMN_SIZE.x / 2.0, 0.0);
        let column = Rect::from_center_size(column_middle, COLUMN_SIZE);
        let builder = egui::UiBuilder::new().max_rect(column);
        ui.scope_builder(builder, |ui| self.show_column(ui)).inner
    }

    /// Returns whether the player has cancelled.
    fn show_column(&self, ui: &mut egui::Ui) -> bool {
        ui.add(Label::new(theme::title(&self.title, 38.0)).truncate());
        let subtitle = format!("from the seed {}", self.seed.text());
        ui.add(Label::new(theme::aside(subtitle)).truncate());
        ui.add_space(PARAGRAPH_GAP);
        for (index, (name, _)) in PHASES.iter().enumerate() {
            let colour = match index.cmp(&self.phase()) {
                Ordering::Less => theme::INK,
                Ordering::Equal => theme::ACCENT,
                Ordering::Greater => theme::RULE,
            };
            ui.label(RichText::new(*name).color(colour).size(20.0));
        }
        ui.add_space(PARAGRAPH_GAP);
        progress_bar(ui, self.loader.progress());
        ui.add_space(PARAGRAPH_GAP);
        ui.button("Cancel").clicked()
    }
}

/// Where a new world is saved. It is named after its land and its seed.
fn fresh_writer(seed: &Seed, data: &DataDir) -> anyhow::Result<Writer> {
    let kind = match seed.land() {
        LandKind::Continent => "World".to_owned(),
        other => capitalised(other.name()),
    };
    let wanted = format!("{kind} {}", seed.text().replace(char::is_control, " "));
    Save::fresh(data, &Save::unused_name(data, &wanted))?.claim()
}

fn progress_bar(ui: &mut egui::Ui, share: f32) {
    let (bar, _) = ui.allocate_exact_size(vec2(COLUMN_SIZE.x, BAR_HEIGHT), Sense::hover());
    let done = bar.with_max_x(bar.left() + bar.width() * share);
    let glint_share = ui.input(|input| (input.time * GLINTS_PER_S).fract()) as f32;
    let glint_x = egui::lerp(done.x_range(), glint_share);
    let glint = done
        .intersect(Rect::everything_right_of(glint_x - GLINT_WIDTH))
        .with_max_x(glint_x);
    let painter = ui.painter();
    painter.rect_filled(bar, BAR_RADIUS, theme::SHADED_PAPER);
    painter.rect_filled(done, BAR_RADIUS, theme::ACCENT);
    painter.rect_filled(glint, BAR_RADIUS, Color32::from_white_alpha(GLINT_ALPHA));
}

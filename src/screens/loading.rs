//! The map forms while the world is made.

use crate::game::places::Place;
use crate::intents::Intents;
use crate::land::{Seed, chart};
use crate::loader::{Loader, Origin, PHASES};
use crate::screens::Next;
use crate::services::Services;
use crate::services::autosave::Autosave;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::saves::{Save, Writer};
use crate::ui::theme;
use egui::{Color32, Rect, RichText, Sense, vec2};

const COLUMN: f32 = 300.0;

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
    Try,
    /// To the open world's restore point.
    GoBack,
}

impl Loading {
    fn of(title: &str, seed: Seed, loader: Loader, purpose: Purpose) -> Self {
        Self {
            seed,
            loader,
            map: None,
            title: title.to_owned(),
            purpose,
        }
    }

    /// A new world, which takes in the species folder as it is now.
    pub fn new(services: &mut Services, seed: Seed, is_creative: bool) -> Self {
        services.library = services
            .library
            .reloaded(&services.data)
            .unwrap_or_else(|| services.library.clone());
        Self::new_world(&services.library, seed, is_creative)
    }

    pub fn new_world(library: &Library, seed: Seed, is_creative: bool) -> Self {
        let loader = Loader::new(
            Origin::seed(seed.clone(), library.kinds()),
            move |snapshot| {
                (snapshot.camera, snapshot.journal.is_creative) =
                    (Place::Spawn.camera(snapshot.world.wilds()), is_creative);
                Ok(())
            },
        );
        Self::of("A new world", seed, loader, Purpose::Play(None))
    }

    /// A world that was saved.
    pub fn saved(save: Save) -> anyhow::Result<Self> {
        let purpose = Purpose::Play(Some(Box::new(save.clone().claim()?)));
        Ok(Self::of(
            &save.title(),
            Seed::new(&save.label.seed),
            Loader::new(Origin::Save(save), |_| Ok(())),
            purpose,
        ))
    }

    /// The open world as it was before its last long rest.
    pub fn going_back(point: Save) -> Self {
        let (title, seed) = (
            format!("Back to year {}", point.label.year),
            Seed::new(&point.label.seed),
        );
        Self::of(
            &title,
            seed,
            Loader::new(Origin::Save(point), |_| Ok(())),
            Purpose::GoBack,
        )
    }

    /// Plants a species in a scratch world, on the land of the open one or else of the usual seed.
    pub fn trial(services: &Services, kind: std::sync::Arc<crate::botany::Kind>) -> Self {
        let open = services.open.as_ref().map(|open| open.game.snapshot());
        let seed = open
            .as_ref()
            .map(|snapshot| snapshot.world.seed().clone())
            .unwrap_or_default();
        let origin = open.map_or_else(
            || Origin::seed(seed.clone(), Library::builtin().kinds()),
            |snapshot| Origin::Made(Box::new(snapshot)),
        );
        let loader = Loader::new(origin, move |snapshot| {
            *snapshot = snapshot.trial_of(&kind)?;
            Ok(())
        });
        Self::of("Planting it out", seed, loader, Purpose::Try)
    }

    /// Where a failure or Cancel leads.
    fn retreat(&self) -> Next {
        if matches!(self.purpose, Purpose::Play(_)) {
            Next::StartMenu(self.seed.clone())
        } else {
            Next::Back
        }
    }

    /// Where a new world is saved. It is named after its seed.
    fn fresh_writer(&self, data: &DataDir) -> anyhow::Result<Writer> {
        let name = Save::unused_name(
            data,
            &format!("World {}", self.seed.text().replace(char::is_control, " ")),
        );
        Save::fresh(data, &name)?.claim()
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
            Ok(Some(trial)) if matches!(self.purpose, Purpose::Try) => {
                services.begin_trial(trial);
                return Next::PlayTrial;
            }
            Ok(open) => {
                services.open = open;
                let Purpose::Play(writer) = &mut self.purpose else {
                    return Next::Play;
                };
                let writer = writer.take();
                match writer.map_or_else(|| self.fresh_writer(&services.data), |writer| Ok(*writer))
                {
                    Ok(writer) => services.autosave = Some(Autosave::new(writer)),
                    Err(error) => services
                        .report(&error.context("you can play, but this world will not be saved")),
                }
                return Next::Play;
            }
            Err(error) => {
                services.report(&error);
                return self.retreat();
            }
        }
        if let Some(heights) = self.loader.map.take() {
            let picture = egui::ColorImage::from_rgba_unmultiplied(
                [heights.side; 2],
                chart::sketch(&heights).as_flattened(),
            );
            self.map = Some(ui.load_texture("map", picture, egui::TextureOptions::LINEAR));
        }
        let page = ui.max_rect();
        ui.painter().rect_filled(page, 0, theme::PAPER);
        let side = (page.width() - COLUMN - 100.0)
            .min(page.height() * 0.86)
            .max(0.0);
        let both = Rect::from_center_size(page.center(), vec2(side + 50.0 + COLUMN, side));
        if let Some(map) = &self.map {
            egui::Image::new(map).paint_at(ui, Rect::from_min_size(both.min, vec2(side, side)));
        }
        let column = Rect::from_center_size(
            both.right_center() - vec2(COLUMN / 2.0, 0.0),
            vec2(COLUMN, 320.0),
        );
        let cancelled = ui
            .scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                self.progress(ui)
            })
            .inner;
        if cancelled || intents.escape {
            self.retreat()
        } else {
            Next::Stay
        }
    }

    /// Returns whether the player has cancelled.
    fn progress(&self, ui: &mut egui::Ui) -> bool {
        ui.add(egui::Label::new(theme::title(&self.title, 38.0)).truncate());
        ui.add(
            egui::Label::new(theme::aside(format!("from the seed {}", self.seed.text())))
                .truncate(),
        );
        ui.add_space(12.0);
        for (index, (name, _)) in PHASES.iter().enumerate() {
            let colour = [theme::INK, theme::ACCENT, theme::RULE]
                [(index.cmp(&self.phase()) as i8 + 1) as usize];
            ui.label(RichText::new(*name).color(colour).size(20.0));
        }
        ui.add_space(12.0);
        let (bar, _) = ui.allocate_exact_size(vec2(COLUMN, 6.0), Sense::hover());
        let done = bar.with_max_x(bar.left() + bar.width() * self.loader.progress());
        ui.painter().rect_filled(bar, 3, theme::SHADED_PAPER);
        ui.painter().rect_filled(done, 3, theme::ACCENT);
        // A glint runs along what is done, to show life between two steps.
        let glint = egui::lerp(
            done.x_range(),
            ui.input(|input| (input.time * 0.7).fract()) as f32,
        );
        ui.painter().rect_filled(
            done.intersect(Rect::everything_right_of(glint - 14.0))
                .with_max_x(glint),
            3,
            Color32::from_white_alpha(90),
        );
        ui.add_space(12.0);
        ui.button("Cancel").clicked()
    }
}

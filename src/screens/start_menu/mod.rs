//! The start menu, over a living scene.

mod worlds;

use crate::dice::Dice;
use crate::game::places::Place;
use crate::intents::Intents;
use crate::land::Seed;
use crate::land::calendar::Calendar;
use crate::loader::{Loader, OpenWorld, Origin};
use crate::panels::settings::SettingsSheet;
use crate::screens::Next;
use crate::services::Services;
use crate::ui::sheet;
use crate::ui::theme;
use egui::{Align2, Button, vec2};
use std::time::SystemTime;
use worlds::Worlds;

const WIDTH: f32 = 300.0;
const FADE_S: f64 = 1.2;

pub struct StartMenu {
    seed: String,
    is_creative: bool,
    settings: Option<SettingsSheet>,
    worlds: Worlds,
    loader: Option<Loader>,
    pub backdrop: Option<OpenWorld>,
    /// How long the backdrop has been there.
    shown_s: f64,
}

impl StartMenu {
    pub fn new(services: &Services, seed: &Seed) -> Self {
        // A coarse atlas makes gentler land, and is there in a moment.
        let origin = Origin::Seed {
            seed: Seed::default(),
            species: services.library.kinds(),
            atlas_side: 256,
        };
        let loader = Loader::new(origin, |snapshot| {
            snapshot.camera = Place::Spawn.camera(snapshot.world.wilds());
            snapshot.world.set_calendar(Calendar {
                hour: 8.2,
                ..Calendar::default()
            });
            Ok(())
        });
        Self {
            seed: seed.text().to_owned(),
            is_creative: false,
            settings: None,
            worlds: Worlds::new(&services.data),
            loader: Some(loader),
            backdrop: None,
            shown_s: 0.0,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.loader.is_none()
            && self
                .backdrop
                .as_ref()
                .is_none_or(|open| self.shown_s >= FADE_S && open.game.stream.progress() >= 1.0)
    }

    fn tend_backdrop(&mut self, services: &mut Services, dt: f64) {
        match self
            .loader
            .as_mut()
            .map(|loader| loader.poll(&mut services.renderer))
        {
            Some(Ok(Some(open))) => (self.loader, self.backdrop) = (None, Some(open)),
            Some(Err(error)) => {
                self.loader = None;
                services.report(&error);
            }
            _ => {}
        }
        if let Some(OpenWorld { game, .. }) = &mut self.backdrop {
            self.shown_s += dt;
            game.follow();
            // A software adapter draws a still picture, which then costs nothing.
            if !services.renderer.gpu.is_software() && !services.settings.reduced_motion {
                game.stir(dt);
                game.camera
                    .turn(dt * 0.008 * (self.shown_s / 30.0).cos(), 0.0);
            }
        }
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        self.tend_backdrop(services, dt);
        let veil = 1.0 - (self.shown_s / FADE_S).min(1.0);
        ui.painter().rect_filled(
            ui.max_rect(),
            0,
            theme::SHADED_PAPER.gamma_multiply(veil as f32),
        );
        if let Some(settings) = &mut self.settings {
            let (reach, is_closed) = (
                services.renderer.reach(),
                settings.show(ui, services, intents),
            );
            self.backdrop
                .iter_mut()
                .filter(|_| reach != services.renderer.reach())
                .for_each(|open| open.refit(&services.renderer));
            self.settings.take_if(|_| is_closed);
            return Next::Stay;
        }
        let margin = ((ui.max_rect().width() - WIDTH) * 0.07).max(0.0);
        let card = egui::Area::new(egui::Id::unique("start menu"))
            .anchor(Align2::LEFT_CENTER, [margin, 0.0]);
        let page = |ui: &mut egui::Ui| {
            if self.worlds.is_shown {
                return self.worlds.show(ui, services);
            }
            let height = (ui.ctx().content_rect().height() - 70.0).max(40.0);
            let scroll = egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height);
            scroll
                .show(ui, |ui| {
                    sheet::keeping_focus_in_view(ui, |ui| self.choices(ui, services))
                })
                .inner
        };
        card.show(ui, |ui| theme::card().show(ui, page).inner).inner
    }

    fn choices(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        ui.set_width(WIDTH);
        ui.label(theme::title("Wildseed", 62.0));
        ui.label(theme::aside("A wild continent, grown from one seed"));
        ui.add_space(10.0);
        ui.separator();
        ui.add_space(6.0);
        let size = vec2(WIDTH, 40.0);
        let last = self.worlds.last().cloned();
        if let Some(save) = &last {
            if sheet::lead(ui.add_sized(size, theme::main_button("Continue"))).clicked() {
                return Next::SavedWorld(save.clone().into());
            }
            ui.add(
                egui::Label::new(theme::aside(format!(
                    "Year {} in {}",
                    save.label.year,
                    save.title()
                )))
                .truncate(),
            );
            if ui.add_sized(size, Button::new("Load")).clicked() {
                self.worlds.show_anew(&services.data);
            }
            ui.separator();
        }
        let entered = ui.horizontal(|ui| {
            ui.label("Seed");
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.seed)
                    .hint_text("a number or any text")
                    .char_limit(200)
                    .desired_width(148.0),
            );
            if ui.button("Random").clicked() {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
                self.seed =
                    (Dice(now.as_secs()).key(now.subsec_nanos().into()).0 % 1_000_000).to_string();
            }
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
        });
        ui.checkbox(&mut self.is_creative, "Creative: every page and seed");
        let new_world = if last.is_some() {
            Button::new("New World")
        } else {
            theme::main_button("New World")
        };
        let [new_world, herbarium, settings, quit] = [
            new_world,
            Button::new("Herbarium"),
            Button::new("Settings"),
            Button::new("Quit"),
        ]
        .map(|button| sheet::lead(ui.add_sized(size, button)).clicked());
        self.settings = settings.then(SettingsSheet::default);
        if new_world || entered.inner {
            let seed = if self.seed.trim().is_empty() {
                Seed::default()
            } else {
                Seed::new(&self.seed)
            };
            Next::NewWorld {
                seed,
                is_creative: self.is_creative,
            }
        } else if herbarium {
            Next::Herbarium
        } else if quit {
            Next::Quit
        } else {
            Next::Stay
        }
    }
}

//! The start menu, over a living scene.

mod front_page;
mod new_world;
mod preview;
mod worlds;

use crate::game::places::Place;
use crate::intents::Intents;
use crate::land::Seed;
use crate::land::calendar::Calendar;
use crate::loader::{Loader, OpenWorld, Origin};
use crate::panels::settings::SettingsSheet;
use crate::screens::Next;
use crate::services::Services;
use crate::ui::theme;
use egui::Align2;
use front_page::Choice;
use new_world::{NewWorld, Outcome};
use worlds::Worlds;

/// The share of the width beside the card that lies to its left.
const LEFT_MARGIN_SHARE: f32 = 0.07;

/// A coarse atlas makes gentler land, and is there in a moment.
const BACKDROP_ATLAS_SIDE: usize = 256;
const BACKDROP_HOUR: f64 = 8.2;
const FADE_IN_S: f64 = 1.2;
/// The camera pans to and fro: its greatest speed, and the time for a radian of that cycle.
const PAN_RADIANS_PER_S: f64 = 0.008;
const PAN_TIME_SCALE_S: f64 = 30.0;

pub struct StartMenu {
    new_world: NewWorld,
    shows_new_world: bool,
    worlds: Worlds,
    settings: Option<SettingsSheet>,
    /// Of the backdrop, until that is there or has failed.
    loader: Option<Loader>,
    pub backdrop: Option<OpenWorld>,
    backdrop_shown_s: f64,
}

impl StartMenu {
    pub fn new(services: &Services, seed: &Seed) -> Self {
        let origin = Origin::Seed {
            seed: Seed::default(),
            species: services.library.kinds(),
            atlas_side: BACKDROP_ATLAS_SIDE,
        };
        let loader = Loader::new(origin, |snapshot| {
            snapshot.camera = Place::Spawn.camera(snapshot.world.wilds());
            snapshot.world.set_calendar(Calendar {
                hour: BACKDROP_HOUR,
                ..Calendar::default()
            });
            Ok(())
        });
        Self {
            new_world: NewWorld::new(seed),
            shows_new_world: false,
            worlds: Worlds::new(&services.data),
            settings: None,
            loader: Some(loader),
            backdrop: None,
            backdrop_shown_s: 0.0,
        }
    }

    pub fn show_new_world(&mut self) {
        tracing::info!("page: New world");
        self.shows_new_world = true;
    }

    pub fn refit(&mut self, services: &Services) {
        if let Some(loader) = &mut self.loader {
            loader.refit(&services.renderer);
        }
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.refit(&services.renderer);
        }
    }

    pub fn is_ready(&self) -> bool {
        let has_settled = |open: &OpenWorld| {
            self.backdrop_shown_s >= FADE_IN_S && open.game.stream.progress() >= 1.0
        };
        self.loader.is_none()
            && !(self.shows_new_world && self.new_world.is_drawing())
            && self.backdrop.as_ref().is_none_or(has_settled)
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        self.poll_loader(services);
        self.animate_backdrop(services, dt);
        let veil_opacity = 1.0 - (self.backdrop_shown_s / FADE_IN_S).min(1.0);
        let veil = theme::SHADED_PAPER.gamma_multiply(veil_opacity as f32);
        ui.painter().rect_filled(ui.max_rect(), 0, veil);

        if let Some(settings) = &mut self.settings {
            if settings.show(ui, services, intents) {
                self.settings = None;
            }
            return Next::Stay;
        }

        if self.shows_new_world {
            let page =
                |ui: &mut egui::Ui| theme::card().show(ui, |ui| self.new_world.show(ui)).inner;
            let area = egui::Area::new(egui::Id::unique("new world"))
                .anchor(Align2::CENTER_CENTER, [0.0; 2]);
            let is_dismissed = intents.escape && !egui::Popup::is_any_open(ui);
            match area.show(ui, page).inner {
                Outcome::Begin(next) => return next,
                Outcome::Back => self.shows_new_world = false,
                Outcome::Stay => self.shows_new_world = !is_dismissed,
            }
            return Next::Stay;
        }

        let margin = ((ui.max_rect().width() - front_page::WIDTH) * LEFT_MARGIN_SHARE).max(0.0);
        let page = |ui: &mut egui::Ui| self.show_page(ui, services);
        egui::Area::new(egui::Id::unique("start menu"))
            .anchor(Align2::LEFT_CENTER, [margin, 0.0])
            .show(ui, |ui| theme::card().show(ui, page).inner)
            .inner
    }

    fn poll_loader(&mut self, services: &mut Services) {
        let Some(loader) = &mut self.loader else {
            return;
        };
        match loader.poll(&mut services.renderer) {
            Ok(None) => return,
            Ok(Some(open)) => self.backdrop = Some(open),
            Err(error) => services.report(&error),
        }
        self.loader = None;
    }

    fn animate_backdrop(&mut self, services: &Services, dt: f64) {
        let Some(OpenWorld { game, .. }) = &mut self.backdrop else {
            return;
        };
        self.backdrop_shown_s += dt;
        game.follow();
        // A software adapter draws a still picture, which then costs nothing.
        if !services.renderer.gpu.is_software() && !services.settings.reduced_motion {
            game.advance_wind(dt);
            let pan = dt * PAN_RADIANS_PER_S * (self.backdrop_shown_s / PAN_TIME_SCALE_S).cos();
            game.camera.turn(pan, 0.0);
        }
    }

    fn show_page(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        if self.worlds.is_shown() {
            return self.worlds.show(ui, services);
        }
        match front_page::show(ui, self.worlds.last_played()) {
            Some(Choice::Load) => self.worlds.show_anew(&services.data),
            Some(Choice::NewWorld) => self.show_new_world(),
            Some(Choice::Settings) => self.settings = Some(SettingsSheet::default()),
            Some(Choice::Leave(next)) => return next,
            None => {}
        }
        Next::Stay
    }
}

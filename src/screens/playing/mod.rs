//! The open world: the player's keys and mouse, the HUD, and the sheets that lie over it. Time
//! stands still under a sheet.
//!
//! A sheet knows neither the screen nor another sheet. It returns a `Request`, which
//! [`Playing::update`] carries out.

mod checklist;
mod controls;
mod filming;
mod hud;
mod map_image;
mod map_marks;
mod overlay;
mod packet_card;
mod photos;
mod request;
mod resting;
mod sheets;
mod statistics;
mod tiding_rows;

use crate::game::Game;
use crate::game::journal::Journal;
use crate::game::news::News;
use crate::intents::Intents;
use crate::land::Seed;
use crate::screens::Next;
use crate::services::Services;
use crate::store::keys::Action;
use crate::store::settings::Settings;
use controls::HandControls;
use hud::{Hud, Tone};
use request::{Request, SheetKind};
use resting::Resting;
use sheets::{MapLayers, MapView, Sheet};
use statistics::Statistics;

#[derive(Default)]
pub struct Playing {
    sheet: Option<Sheet>,
    hud: Hud,
    hand_controls: HandControls,
    map_layers: MapLayers,
    resting: Resting,
    statistics: Statistics,
    /// Whether the editor is waiting under this screen.
    pub is_a_trial: bool,
    /// A picture keeps the camera that it was given.
    is_still: bool,
    /// Whether paper covers the whole screen.
    pub hides_the_world: bool,
    /// How many of the renderer's shortages the player has heard of.
    shortages_told: usize,
}

impl Playing {
    pub fn new(services: &mut Services) -> Self {
        if let Some(open) = &mut services.open {
            open.game.welcome();
        }
        Self::default()
    }

    /// For a picture of the screen.
    pub fn still(services: &mut Services) -> Self {
        Self {
            is_still: true,
            ..Self::new(services)
        }
    }

    /// For a look at the plant that is being edited.
    pub fn trying(services: &mut Services) -> Self {
        Self {
            is_a_trial: true,
            ..Self::new(services)
        }
    }

    pub fn is_in_the_world(&self) -> bool {
        self.sheet.is_none() && self.resting.map.is_none()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.sheet, None | Some(Sheet::Arriving)) || self.is_developing()
    }

    pub fn is_developing(&self) -> bool {
        matches!(&self.sheet, Some(Sheet::Photo(photo)) if photo.is_developing())
    }

    pub fn refit(&mut self, services: &Services) {
        match (&mut self.sheet, &services.open) {
            (Some(Sheet::Photo(photo)), _) => photo.refit(&services.renderer),
            (Some(Sheet::Healed(healed)), Some(open)) => healed.begin_again(&open.game),
            _ => {}
        }
    }

    pub fn name(&self) -> &'static str {
        self.sheet.as_ref().map_or("Playing", Sheet::name)
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        let Some(open) = &mut services.open else {
            return Next::StartMenu(Seed::default());
        };
        if !open.game.is_posing() {
            open.game.camera.field_of_view = services.settings.field_of_view.to_radians() as f32;
        }
        open.game.begin_frame();

        if intents.asks(Action::Statistics) {
            self.statistics.toggle();
        }
        self.statistics
            .show(ui, open, &services.renderer, services.frame_s);

        let is_on_the_map = self.resting.map.is_some();
        let is_racing = open.game.rest.is_some() && !is_on_the_map && !self.resting.is_filming();
        let is_veiled = is_racing && services.settings.reduced_motion;
        if is_veiled {
            overlay::veil(ui, "Resting…");
        }
        self.resting.finish_film(services);
        self.hides_the_world =
            is_veiled || is_on_the_map || self.sheet.as_ref().is_some_and(Sheet::fills_screen);

        let request = match &mut self.sheet {
            Some(sheet) => sheet.show(
                ui,
                services,
                intents,
                dt,
                &mut self.map_layers,
                self.is_a_trial,
            ),
            None => self.play(ui, services, intents, dt),
        };
        if !matches!(request, Request::Stay) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let window_px = ui.ctx().viewport_rect().size() * ui.pixels_per_point();
        self.carry_out(request, services, window_px)
    }

    fn carry_out(
        &mut self,
        request: Request,
        services: &mut Services,
        window_px: egui::Vec2,
    ) -> Next {
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Next::StartMenu(Seed::default());
        };
        match request {
            Request::Stay => {}
            Request::Close => self.sheet = None,
            Request::Open(kind) => {
                self.map_layers.show_present();
                self.sheet = Some(Sheet::open(kind, game));
            }
            Request::MapOf(tiding) => {
                self.map_layers.show_tiding(&tiding, game);
                self.sheet = Some(Sheet::Map(MapView::of(tiding.area, tiding.at)));
            }
            Request::Rest(plan) => {
                self.sheet = None;
                self.resting
                    .begin(plan, services, &mut self.map_layers, window_px);
            }
            Request::Herbarium => {
                game.journal.deeds.has_opened_herbarium = true;
                return if self.is_a_trial {
                    Next::Back
                } else {
                    Next::Herbarium
                };
            }
            Request::Leave(next) => return next,
        }
        Next::Stay
    }

    /// A frame in the world, with no sheet over it.
    fn play(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Request {
        let was_resting = services
            .open
            .as_ref()
            .is_some_and(|open| open.game.rest.is_some());
        if was_resting {
            // Esc is first for a list that is open beside the map.
            let escapes = intents.escape && !egui::Popup::is_any_open(ui);
            let wakes = escapes || intents.asks(Action::Rest);
            self.resting
                .follow(services, &mut self.map_layers, intents, wakes);
        }
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Request::Stay;
        };
        if self.resting.map.is_none() && !self.resting.is_filming() {
            let settings = &services.settings;
            controls::look(&mut game.camera, settings, intents.look, intents.turn, dt);
        }
        if !was_resting {
            self.hand_controls.update(ui, &mut game.journal, intents);
        }
        if !self.is_still {
            let movement = controls::movement(&game.journal.hands, intents);
            game.play(&movement, dt);
        }
        if !was_resting {
            if intents.asks(Action::Use) && game.board_in_view().is_none() {
                game.use_tool();
            }
            if intents.asks(Action::Undo) {
                game.undo();
            }
            game.look();
        }
        for news in game.news.drain(..) {
            services.speaker.announce(&news);
            // The map has the chronicle beside it.
            if self.resting.map.is_none() || !matches!(news, News::Told(_)) {
                self.tell(news, &services.settings, &game.journal);
            }
        }
        self.tell_new_shortages();
        match &mut self.resting.map {
            Some(view) => {
                if sheets::watch_the_map(ui, game, view, &mut self.map_layers, intents, dt) {
                    game.wake();
                }
            }
            None => self.hud.show(ui, game, &services.settings, dt),
        }
        if game.rest.is_none() && self.resting.map.take().is_some() {
            // The land has changed unseen. The report waits until it is ready.
            return Request::Open(SheetKind::Arriving);
        }
        request_from_the_world(game, intents, was_resting)
    }

    fn tell(&mut self, news: News, settings: &Settings, journal: &Journal) {
        let words = |said: &str| journal.in_own_names(&settings.keys.fill(said));
        match news {
            News::Call(heard) if settings.captions => self.hud.captions.hear(&heard, journal),
            News::Footstep(_) | News::Call(_) => {}
            News::Used(_, said) | News::Told(said) => self.hud.say(words(&said), Tone::Remark),
            News::Refused(said) => self.hud.say(words(&said) + ".", Tone::Warning),
            News::Achieved(said) => self.hud.say(words(&said), Tone::Achievement),
        }
    }

    fn tell_new_shortages(&mut self) {
        let shortages = crate::render::shortages();
        for shortage in shortages.into_iter().skip(self.shortages_told) {
            self.shortages_told += 1;
            self.hud.say(shortage, Tone::Warning);
        }
    }
}

/// What the game or the player's keys ask for while no sheet is open, the most pressing first.
fn request_from_the_world(game: &mut Game, intents: &Intents, was_resting: bool) -> Request {
    if intents.lost_focus || (intents.escape && !was_resting) {
        let camera = game.camera;
        tracing::info!(
            "camera: {:.1} {:.1} {:.1} {:.3}",
            camera.at.x,
            camera.at.y,
            camera.at.z,
            camera.yaw
        );
        return Request::Open(SheetKind::Pause);
    }
    if let Some(report) = game.report.take() {
        return Request::Open(SheetKind::Report(report));
    }
    if was_resting {
        return Request::Stay;
    }
    if let Some(scar) = game.take_healed_scar() {
        return Request::Open(SheetKind::Healed(scar));
    }
    if let Some(village) = game.board_in_view().filter(|_| intents.asks(Action::Use)) {
        return Request::Open(SheetKind::Errands(Some(village)));
    }
    let shortcuts = [
        (Action::Help, Request::Open(SheetKind::Help)),
        (Action::Satchel, Request::Open(SheetKind::Satchel)),
        (Action::Bench, Request::Open(SheetKind::Bench)),
        (Action::Lens, Request::Open(SheetKind::Lens)),
        (Action::Commissions, Request::Open(SheetKind::Errands(None))),
        (Action::Guide, Request::Open(SheetKind::FieldGuide)),
        (Action::Rest, Request::Open(SheetKind::Rest)),
        (Action::Map, Request::Open(SheetKind::Map)),
        (Action::Photo, Request::Open(SheetKind::Photo)),
        (Action::Herbarium, Request::Herbarium),
    ];
    shortcuts
        .into_iter()
        .find(|(action, _)| intents.asks(*action))
        .map_or(Request::Stay, |(_, request)| request)
}

//! The sheets that lie over the world, one at a time. Each returns a [`Request`], and none imports
//! another.

mod arriving;
mod bench;
mod chronicle;
mod errands;
mod field_guide;
mod going_back;
mod healed;
mod help;
mod lens;
mod map;
mod pause;
mod photo;
mod photo_dials;
mod report;
mod rest;
mod satchel;

use super::request::{Request, SheetKind};
use crate::game::Game;
use crate::intents::Intents;
use crate::panels::settings::SettingsSheet;
use crate::panels::varieties::Naming;
use crate::services::Services;
use crate::store::keys::Action;
use crate::ui::keyboard;
use bench::Bench;
use chronicle::Chronicle;
use errands::Errands;
use field_guide::FieldGuide;
use healed::Healed;
pub use map::{MapLayers, MapView, watch as watch_the_map};
use photo::Photo;
use report::ReportSheet;
use rest::RestSheet;
use satchel::Satchel;

/// An open sheet, with its state.
pub enum Sheet {
    Pause,
    Settings(SettingsSheet),
    Help,
    Satchel(Satchel),
    Bench(Bench),
    Lens,
    Errands(Errands),
    Healed(Healed),
    FieldGuide(FieldGuide),
    Rest(RestSheet),
    Report(ReportSheet),
    Chronicle(Chronicle),
    GoingBack,
    Naming(Naming),
    Map(MapView),
    Arriving,
    Photo(Photo),
}

impl Sheet {
    pub fn open(kind: SheetKind, game: &mut Game) -> Self {
        match kind {
            SheetKind::Pause => Self::Pause,
            SheetKind::Settings => Self::Settings(SettingsSheet::default()),
            SheetKind::Help => Self::Help,
            SheetKind::Satchel => Self::Satchel(Satchel::default()),
            SheetKind::Bench => Self::Bench(Bench::new(game)),
            SheetKind::Lens => Self::Lens,
            SheetKind::Errands(board) => Self::Errands(Errands::new(game, board)),
            SheetKind::Healed(scar) => Self::Healed(Healed::new(game, scar)),
            SheetKind::FieldGuide => Self::FieldGuide(FieldGuide::new(game)),
            SheetKind::Rest => Self::Rest(RestSheet::new(game)),
            SheetKind::Chronicle => Self::Chronicle(Chronicle::new(game)),
            SheetKind::Report(report) => Self::Report(ReportSheet::new(report)),
            SheetKind::GoingBack => Self::GoingBack,
            SheetKind::Naming(namesake) => Self::Naming(Naming::new(&game.journal, namesake)),
            SheetKind::Map => Self::Map(MapView::new(game.camera.ground())),
            SheetKind::Arriving => Self::Arriving,
            SheetKind::Photo => Self::Photo(Photo::begin(game)),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Pause | Self::GoingBack => "Paused",
            Self::Settings(_) => "Settings",
            Self::Help => "Help",
            Self::Satchel(_) => "Satchel",
            Self::Bench(_) => "Potting bench",
            Self::Lens => "Lens",
            Self::Errands(_) => "Errands",
            Self::Healed(_) => "Healed",
            Self::FieldGuide(_) => "Field guide",
            Self::Rest(_) => "Rest",
            Self::Chronicle(_) => "Chronicle",
            Self::Report(_) => "Report",
            Self::Naming(_) => "A new variety",
            Self::Map(_) => "Map",
            Self::Arriving => "Travelling",
            Self::Photo(_) => "Photo",
        }
    }

    pub fn fills_screen(&self) -> bool {
        matches!(
            self,
            Self::Map(_) | Self::Bench(_) | Self::Arriving | Self::Healed(_)
        )
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
        map_layers: &mut MapLayers,
        is_a_trial: bool,
    ) -> Request {
        // Asked before the sheet is shown, since Esc is for an open popup and closes that.
        let is_key_taken = ui.text_edit_focused() || ui.input(keyboard::is_navigating);
        let is_dismissed =
            !egui::Popup::is_any_open(ui) && self.is_dismissed_by(intents, is_key_taken);
        let Some(open) = &mut services.open else {
            return Request::Stay;
        };
        let game = &mut open.game;
        let keys = &services.settings.keys;
        let request = match self {
            Self::Pause => pause::show(ui, game, services.autosave.as_ref(), intents, is_a_trial),
            Self::Settings(settings) => {
                let is_closed = settings.show(ui, services, intents);
                if is_closed {
                    Request::Open(SheetKind::Pause)
                } else {
                    Request::Stay
                }
            }
            Self::Help => help::show(ui, keys),
            Self::Satchel(satchel) => satchel.show(ui, services),
            Self::Bench(bench) => bench.show(ui, services),
            Self::Lens => lens::show(ui, game),
            Self::Errands(errands) => errands.show(ui, game, keys),
            Self::Healed(healed) => healed.show(ui, services),
            Self::FieldGuide(guide) => {
                let request = guide.show(ui, game, &mut services.animal_portraits);
                (services.animal_portraits).work(&mut services.renderer, &mut services.interface);
                request
            }
            Self::Rest(sheet) => sheet.show(ui, game, keys),
            Self::Chronicle(chronicle) => chronicle.show(ui, game),
            Self::Report(report) => report.show(ui, game, services.autosave.as_ref()),
            Self::GoingBack => going_back::show(ui, services),
            Self::Naming(naming) => Request::close_if(naming.show(ui, game)),
            Self::Map(view) => map::show(
                ui,
                (game, &mut services.land_export),
                view,
                map_layers,
                intents,
                dt,
            ),
            Self::Arriving => arriving::show(ui, open, &mut services.renderer),
            Self::Photo(photo) => photo.show(ui, services, intents, dt),
        };
        request.or(Request::close_if(is_dismissed))
    }

    /// Esc closes a sheet, and so does the key that opened it, unless the sheet has a use for it.
    fn is_dismissed_by(&self, intents: &Intents, is_key_taken: bool) -> bool {
        let own_key = match self {
            // These read the keys themselves, having more to do than close.
            Self::Settings(_) | Self::Naming(_) | Self::Photo(_) => return false,
            Self::Bench(bench) if bench.has_dialog() => return false,
            Self::Satchel(satchel) if satchel.is_naming() => return false,
            Self::Map(view) if view.reads_keys() => return false,
            Self::Pause
            | Self::Report(_)
            | Self::Chronicle(_)
            | Self::GoingBack
            | Self::Healed(_)
            | Self::Arriving => None,
            Self::Help => Some(Action::Help),
            Self::Satchel(_) => Some(Action::Satchel),
            Self::Bench(_) => Some(Action::Bench),
            Self::Lens => Some(Action::Lens),
            Self::Errands(_) => Some(Action::Commissions),
            Self::FieldGuide(_) => Some(Action::Guide),
            Self::Rest(_) => Some(Action::Rest),
            Self::Map(_) => Some(Action::Map),
        };
        intents.escape || own_key.is_some_and(|key| intents.asks(key) && !is_key_taken)
    }
}

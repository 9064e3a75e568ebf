//! Changes a species while it is watched, and saves it into the player's library.

mod basics;
mod climates;
mod dialogs;
mod document;
mod fields;
mod gallery;
mod history;
mod picker;
mod sidebar;
mod statistics;
mod toolbar;
mod trial;

use crate::botany::Kind;
use crate::intents::Intents;
use crate::panels::turntable::{Options, Turntable};
use crate::screens::Next;
use crate::services::Services;
use crate::store::drafts::{DraftFolder, Edit};
use crate::store::library::Entry;
use crate::ui::theme;
use dialogs::{Dialog, Dialogs};
use document::Document;
use sidebar::Sidebar;
use statistics::Statistics;
use toolbar::Toolbar;

/// A taller plant opens with a person beside it.
const MIN_HEIGHT_FOR_FIGURE_M: f32 = 1.0;
const MARGIN: i8 = 14;
const SIDEBAR_WIDTH: f32 = 400.0;
const VIEW_SLIDER_WIDTH: f32 = 92.0;
const PORTRAIT_SIDE_PX: u32 = 256;

pub struct PlantEditor {
    document: Document,
    sidebar: Sidebar,
    pub turntable: Turntable,
    statistics: Statistics,
    dialogs: Dialogs,
    /// A field gives up its focus to Esc before this screen sees the key.
    was_typing: bool,
}

impl PlantEditor {
    pub fn new(services: &Services, source: Entry) -> Self {
        Self::of(services, Document::open(source))
    }

    /// With an edit that was left unsaved.
    pub fn resumed(services: &Services, slot: &DraftFolder, edit: Edit) -> Self {
        Self::of(services, Document::resume(services, slot, edit))
    }

    fn of(services: &Services, document: Document) -> Self {
        let options = Options {
            figure: document.now().about.height > MIN_HEIGHT_FOR_FIGURE_M,
            ..Options::default()
        };
        Self {
            turntable: Turntable::new(&services.renderer, document.now(), options),
            document,
            sidebar: Sidebar::default(),
            statistics: Statistics::default(),
            dialogs: Dialogs::default(),
            was_typing: false,
        }
    }

    /// The species as it is edited, and as it is on show.
    pub fn edited_and_shown(&self) -> (&Kind, Option<&Kind>) {
        (
            self.document.now(),
            self.turntable.shown().map(|(kind, _)| &**kind),
        )
    }

    /// Asks about the unsaved changes, and then goes on to `next`.
    pub(crate) fn ask_before(&mut self, next: Next) {
        self.dialogs.open(Dialog::Leave(next));
    }

    pub(crate) fn is_changed(&self) -> bool {
        self.document.is_changed()
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        let before = self.document.now().clone();
        let is_typing = ui.text_edit_focused() || egui::Popup::is_any_open(ui);
        services.watch_library(dt);
        self.document.follow_the_file(services);
        if intents.close {
            self.ask_before(Next::Quit);
        } else if intents.escape {
            self.dialogs.escape(self.was_typing);
        }
        self.was_typing = is_typing;

        let mut next = self.control_panels(ui, services, is_typing);
        // Esc is dealt with above, and must not also answer the dialog that it has just opened.
        if !intents.escape || !self.is_changed() {
            next = self
                .dialogs
                .show(ui, services, &mut self.document)
                .unwrap_or(next);
        }
        self.turntable.follow_edit(&before, self.document.now());
        egui::CentralPanel::no_frame()
            .frame(theme::page(0))
            .show(ui, |ui| self.plant(ui, services, dt));
        services.portraits.work(
            &mut services.renderer,
            &mut services.interface,
            PORTRAIT_SIDE_PX,
        );

        // A whole drag, or all that is typed into a field, is one step for Undo.
        if !ui.input(|input| input.pointer.any_down()) {
            if !is_typing {
                self.document.history_mut().settle();
            }
            self.document.keep_draft(services);
        }
        if !matches!(next, Next::Stay) {
            self.turntable.release(services);
        }
        if matches!(next, Next::Back) || next.closes_all() {
            self.document.forget_draft();
        }
        next
    }

    /// The panels above, beside and under the plant.
    fn control_panels(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        is_typing: bool,
    ) -> Next {
        let mut toolbar = Toolbar {
            document: &mut self.document,
            dialogs: &mut self.dialogs,
            turntable: &self.turntable,
            is_typing,
        };
        let next = egui::Panel::top("editor title")
            .frame(theme::page(MARGIN))
            .show(ui, |ui| toolbar.show(ui, services))
            .inner;
        egui::Panel::left("editor fields")
            .frame(theme::page(MARGIN))
            .resizable(false)
            .exact_size(SIDEBAR_WIDTH)
            .show(ui, |ui| self.sidebar.show(ui, services, &mut self.document));
        egui::Panel::bottom("editor view")
            .frame(theme::page(10))
            .show(ui, |ui| self.view_controls(ui));
        next
    }

    fn view_controls(&mut self, ui: &mut egui::Ui) {
        ui.spacing_mut().slider_width = VIEW_SLIDER_WIDTH;
        ui.horizontal_wrapped(|ui| {
            self.turntable.age_and_month(ui, self.document.now());
            self.turntable.sun_and_wind(ui);
        });
        ui.horizontal_wrapped(|ui| self.turntable.view_options(ui));
    }

    fn plant(&mut self, ui: &mut egui::Ui, services: &mut Services, dt: f64) {
        let corner = ui.max_rect().left_top();
        self.turntable.show(ui, services, self.document.now(), dt);
        if let Some((kind, model)) = self.turntable.shown() {
            self.statistics.paint(ui.painter(), corner, kind, model);
        }
    }
}

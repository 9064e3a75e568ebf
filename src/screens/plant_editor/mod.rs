//! Changes a species while it is watched, and saves it into the player's library.

mod anchor;
mod basics;
mod climates;
mod dialogs;
mod document;
mod fields;
mod gallery;
mod hand;
mod history;
mod picker;
mod picture;
mod reference;
mod sidebar;
mod sport;
mod statistics;
mod toolbar;
mod trial;
mod warnings;

use crate::botany::Kind;
use crate::botany::mesh::anatomy::Member;
use crate::intents::Intents;
use crate::panels::turntable::{Handling, Options, Turntable};
use crate::screens::Next;
use crate::services::Services;
use crate::store::drafts::{DraftFolder, Edit};
use crate::store::library::Entry;
use crate::ui::{keyboard, theme};
use dialogs::{Dialog, Dialogs};
use document::Document;
use hand::{Hand, Tool};
use picture::PictureDialog;
use reference::Reference;
use sidebar::Sidebar;
use sport::SportPreview;
use statistics::Statistics;
use std::path::Path;
use std::sync::Arc;
use toolbar::Toolbar;
use warnings::Warnings;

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
    hand: Hand,
    sport: SportPreview,
    reference: Option<Reference>,
    statistics: Statistics,
    warnings: Warnings,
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
            sport: SportPreview::new(document.now()),
            document,
            hand: Hand::default(),
            reference: None,
            warnings: Warnings::default(),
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

    /// The part that has been clicked, while it is lit.
    pub fn lit(&self) -> Option<Member> {
        self.hand.lit
    }

    pub fn is_ready(&self) -> bool {
        self.turntable.is_ready() && self.hand.is_idle()
    }

    /// The species that has been saved here, if any has.
    pub(crate) fn saved(&self) -> Option<&Entry> {
        self.document.saved()
    }

    /// Returns whether the file is a picture, and so is the editor's to deal with.
    pub(crate) fn take_dropped(&mut self, path: &Path) -> bool {
        let is_a_picture = image::ImageFormat::from_path(path).is_ok();
        if is_a_picture {
            self.dialogs.open(Dialog::Picture(PictureDialog::of(path)));
        }
        is_a_picture
    }

    /// For when the game ends with no time to ask about unsaved changes.
    pub(crate) fn keep_draft(&mut self, services: &Services) {
        self.document.keep_draft(services);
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
        } else if intents.escape
            && (self.dialogs.is_open() || self.was_typing || !self.hand.put_down())
        {
            self.dialogs.escape(self.was_typing);
        }
        self.was_typing = is_typing;

        let mut next = self.control_panels(ui, services, is_typing);
        // Esc is dealt with above, and must not also answer the dialog that it has just opened.
        if !intents.escape || !self.is_changed() {
            next = self
                .dialogs
                .show(ui, services, &mut self.document, &mut self.reference)
                .unwrap_or(next);
        }
        if !Arc::ptr_eq(&before, self.document.now()) {
            self.turntable.follow_edit(&before, self.document.now());
            // Its own colours must show, to be judged.
            self.hand.lit = None;
        }
        egui::CentralPanel::no_frame()
            .frame(theme::page(0))
            .show(ui, |ui| self.plant(ui, services, dt));
        services.portraits.work(
            &mut services.renderer,
            &mut services.interface,
            PORTRAIT_SIDE_PX,
        );

        // A whole drag, or all that is typed into a field, is one step for Undo.
        if !ui.input(|input| input.pointer.any_down()) && !self.hand.is_dragging() {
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
            hand: &mut self.hand,
            shown: self.sport.shown(),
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
        ui.horizontal_wrapped(|ui| {
            self.turntable.view_options(ui);
            self.sport.menu(ui, self.document.now());
        });
        self.reference
            .take_if(|reference| ui.horizontal_wrapped(|ui| reference.controls(ui)).inner);
    }

    fn plant(&mut self, ui: &mut egui::Ui, services: &mut Services, dt: f64) {
        let area = ui.max_rect();
        if let Some(part) = self.hand.take_picked() {
            self.sidebar.go_to(part);
        }
        self.sport.follow(self.document.now());
        let handling = Handling {
            holds_still: self.hand.tool != Tool::Pick,
            takes_the_drag: self.hand.takes_the_drag(),
            lit: self.hand.lit,
            has_backdrop: self.reference.is_some(),
        };
        let view = self
            .turntable
            .lay_out(ui, services, self.sport.shown(), handling, dt);
        if let Some(view) = &view {
            if let Some(reference) = &self.reference {
                reference.paint(&ui.painter_at(area), view, self.document.now().about.height);
            }
            self.turntable.paint(ui, view);
            self.hand
                .update(ui, (&self.turntable, view), &mut self.document, services);
        }
        services.renderer.has_worked |= !self.hand.is_idle();
        if let Some((kind, model)) = self.turntable.shown() {
            let is_keyed = view.is_some_and(|view| keyboard::is_on(&view.response));
            let tool = self.hand.tool;
            let hint = if is_keyed {
                tool.hint_for_keys()
            } else {
                tool.hint()
            };
            self.statistics.paint(ui.painter(), area, kind, model, hint);
        }
        self.warnings.show(ui, area, self.document.now());
    }
}

//! One species' page: the plant on a turntable, its notes, and what can be done with it.

use super::listing::{Listing, Source};
use super::notes::Notes;
use super::sports;
use crate::botany::Kind;
use crate::game::journal::Namesake;
use crate::game::news::News;
use crate::genetics::{Genome, Look};
use crate::intents::Intents;
use crate::panels::transfer::Export;
use crate::panels::turntable::{Options, Turntable};
use crate::panels::varieties::Naming;
use crate::panels::{library, title_bar};
use crate::render::Renderer;
use crate::screens::Next;
use crate::services::Services;
use crate::store::library::{Entry, Library};
use crate::ui::{dialog, sheet, theme};
use egui::{Align, Layout};
use std::sync::Arc;

/// The share of the window's width that the notes take.
const NOTES_SHARE: f32 = 0.56;
const MAX_NOTES_WIDTH: f32 = 760.0;
const SLIDER_WIDTH: f32 = 110.0;
const LATIN_NAME_SIZE: f32 = 20.0;
const CLOSE_UP_SIDE_PX: u32 = 256;

pub struct Page {
    listing: Listing,
    is_hidden: bool,
    is_named: bool,
    /// Whether its sports take the place of its notes, and the one that is on the turntable.
    shows_sports: bool,
    look: Look,
    pub turntable: Turntable,
    renaming: Option<Naming>,
    export: Option<Export>,
    is_deleting: bool,
}

impl Page {
    pub fn new(services: &Services, listing: Listing) -> Self {
        let journal = services.open.as_ref().map(|open| &open.game.journal);
        let is_hidden = listing.is_hidden(journal);
        let options = Options {
            silhouette: is_hidden,
            ..Options::default()
        };
        let mut turntable = Turntable::new(&services.renderer, &listing.entry.kind, options);
        if !services.renderer.gpu.is_software() && !services.settings.reduced_motion {
            turntable.start_spinning();
        }
        Self {
            is_hidden,
            is_named: listing.is_named(journal),
            shows_sports: false,
            look: Look::default(),
            listing,
            turntable,
            renaming: None,
            export: None,
            is_deleting: false,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.turntable.is_ready()
    }

    pub fn draw(&mut self, renderer: &mut Renderer) {
        self.turntable.draw(renderer);
    }

    /// For when the player leaves the page.
    pub fn release(&mut self, services: &mut Services) {
        self.turntable.release(services);
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        // Its file may have been changed or removed.
        if self.listing.source == Source::Library {
            let Some(entry) = services.library.get(&self.listing.entry.kind.id) else {
                return Next::Back;
            };
            if !Arc::ptr_eq(&entry.kind, &self.listing.entry.kind) {
                self.turn_to(entry.clone());
            }
        }
        let has_dialog = self.export.is_some() || self.is_deleting || self.renaming.is_some();
        let next = egui::Panel::top("species title")
            .frame(theme::page(16))
            .show(ui, |ui| self.header(ui, services))
            .inner;
        self.notes_panel(ui, services);
        self.plant_panels(ui, services, dt);
        services.portraits.work(
            &mut services.renderer,
            &mut services.interface,
            CLOSE_UP_SIDE_PX,
        );

        self.export.take_if(|export| export.show(ui, services));
        if self.is_deleting {
            self.ask_about_deleting(ui, services);
        }
        self.ask_for_new_name(ui, services);
        hear_rumour(services);
        if intents.escape && !has_dialog {
            Next::Back
        } else {
            next
        }
    }

    /// Shows an entry of the library in place of what was shown.
    fn turn_to(&mut self, entry: Entry) {
        self.listing = Listing::of_library(entry);
    }

    fn header(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let mut next = Next::Stay;
        ui.horizontal(|ui| {
            ui.set_height(title_bar::HEIGHT);
            if ui.button("Back").clicked() {
                next = Next::Back;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.is_hidden {
                    let title = title_bar::title(self.listing.title(self.is_named));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(title));
                    return;
                }
                if ui.add(theme::main_button("Edit")).clicked() {
                    next = Next::Editor(self.listing.entry.clone());
                }
                self.file_buttons(ui, services);
                let about = &self.listing.entry.kind.about;
                let latin = theme::aside(&about.latin).size(LATIN_NAME_SIZE);
                title_bar::title_and_subtitle(ui, &about.name, latin);
            });
        });
        library::problems(ui, &services.library);
        next
    }

    fn file_buttons(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        if ui.button("Duplicate").clicked()
            && let Some(copy) = services
                .change_library(|library, data| library.duplicate(data, &self.listing.entry))
        {
            self.turn_to(copy);
        }
        let entry = &self.listing.entry;
        if ui.button("Export").clicked() {
            let shown = self.shown(services);
            self.export = Some(Export::new(
                services,
                shown,
                self.turntable.individual(),
                self.turntable.month(),
            ));
        }
        if entry.path.is_some() {
            let overrides_builtin = Library::is_builtin(&entry.kind.id);
            let caption = if overrides_builtin {
                "Restore built-in"
            } else {
                "Delete"
            };
            self.is_deleting |= ui.button(caption).clicked();
        } else if let Source::Variety(number) = self.listing.source
            && let Some(open) = &services.open
            && ui.button("Rename").clicked()
        {
            self.renaming = Some(Naming::new(&open.game.journal, Namesake::Variety(number)));
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn notes_panel(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        let clicked = std::cell::Cell::new(None);
        let notes = Notes {
            listing: &self.listing,
            clicked: &clicked,
            is_hidden: self.is_hidden,
        };
        let panel = egui::Panel::right("species notes")
            .frame(theme::page(18))
            .resizable(false)
            .exact_size((ui.available_width() * NOTES_SHARE).min(MAX_NOTES_WIDTH));
        panel.show(ui, |ui| {
            if !self.is_hidden && !matches!(self.listing.source, Source::Variety(_)) {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_sports, false, "Notes");
                    ui.selectable_value(&mut self.shows_sports, true, "Sports and colours");
                });
            }
            let contents = |ui: &mut egui::Ui| {
                if !self.shows_sports {
                    self.look = Look::default();
                    notes.show(ui, services);
                } else if let Some(look) = sports::show(ui, services, &self.listing.entry.kind) {
                    self.look = if look == self.look {
                        Look::default()
                    } else {
                        look
                    };
                }
            };
            let scroll = egui::ScrollArea::vertical().auto_shrink(false);
            scroll.show(ui, |ui| sheet::keeping_focus_in_view(ui, contents));
        });
        if let Some(part) = clicked.get() {
            self.turntable.look_at(Some(part), &self.listing.entry.kind);
        }
    }

    /// What is on the turntable.
    fn shown(&self, services: &mut Services) -> Arc<Kind> {
        let kind = &self.listing.entry.kind;
        if self.look.is_plain() {
            return kind.clone();
        }
        services
            .portraits
            .plant(kind, Genome::with_alleles(self.look.alleles()))
    }

    /// The turntable, and the sliders under it.
    fn plant_panels(&mut self, ui: &mut egui::Ui, services: &mut Services, dt: f64) {
        let kind = &self.shown(services);
        egui::Panel::bottom("species view")
            .frame(theme::page(12))
            .show(ui, |ui| {
                ui.spacing_mut().slider_width = SLIDER_WIDTH;
                ui.horizontal_wrapped(|ui| self.turntable.age_and_month(ui, kind));
            });
        egui::CentralPanel::no_frame()
            .frame(theme::page(0))
            .show(ui, |ui| self.turntable.show(ui, services, kind, dt));
    }

    fn ask_about_deleting(&mut self, ui: &egui::Ui, services: &mut Services) {
        let [deletes, cancels] = dialog::modal(ui, "Remove your file?", |ui| {
            ui.label(
                "It moves to the folder \"deleted\", inside the species folder.\n\
                 Worlds that have this species keep their own copy.",
            );
            dialog::answers(ui, "Remove")
        });
        if deletes {
            services.change_library(|library, data| library.delete(data, &self.listing.entry));
        }
        self.is_deleting = !deletes && !cancels;
    }

    /// Does nothing unless a variety is being renamed.
    fn ask_for_new_name(&mut self, ui: &egui::Ui, services: &mut Services) {
        if let Source::Variety(number) = self.listing.source
            && let Some(naming) = &mut self.renaming
            && let Some(open) = &mut services.open
            && naming.show(ui, &mut open.game)
        {
            self.renaming = None;
            if let Some(renamed) = Listing::of_variety(&open.game, number) {
                self.listing = renamed;
            }
        }
    }
}

/// Good news is on the page itself.
fn hear_rumour(services: &mut Services) {
    let Some(open) = &mut services.open else {
        return;
    };
    open.game.hear_rumour();
    for news in open
        .game
        .news
        .extract_if(.., |news| matches!(news, News::Refused(_)))
    {
        if let News::Refused(why) = news {
            services.notices.tell(why + ".");
        }
    }
}

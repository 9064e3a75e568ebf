//! Changes a species while it is watched, and saves it into the player's library.

mod basics;
mod cards;
mod choosing;
mod document;
mod fields;
mod history;
mod trial;

use crate::botany::Kind;
use crate::botany::mesh::LEVELS;
use crate::botany::paint;
use crate::botany::picture::{Allowance, Picture};
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::intents::Intents;
use crate::panels::species_charts;
use crate::panels::transfer::Export;
use crate::panels::turntable::Turntable;
use crate::screens::Next;
use crate::services::Services;
use crate::store::drafts::{Edit, Slot};
use crate::store::library::Entry;
use crate::ui::charts;
use crate::ui::theme;
use crate::words::counted;
use cards::Card;
use choosing::Choosing;
use document::Document;
use egui::{Align, Button, Key, KeyboardShortcut, Layout, Modifiers, Slider, vec2};
use std::sync::Arc;
use trial::TrialPlot;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Basics,
    Fields,
    Habitat,
    Trial,
}

pub struct PlantEditor {
    document: Document,
    tab: Tab,
    trial: TrialPlot,
    pub turntable: Turntable,
    card: Option<Card>,
    /// The hash of a skin, and whether the budget for painting thins it.
    thinned_skin: (u64, bool),
    /// A field gives up its focus to Esc before this screen sees the key.
    was_typing: bool,
}

impl PlantEditor {
    pub fn new(services: &Services, source: Entry) -> Self {
        Self::of(services, Document::open(source))
    }

    /// With an edit that was left unsaved.
    pub fn resumed(services: &Services, slot: &Slot, edit: Edit) -> Self {
        Self::of(services, Document::resume(services, slot, edit))
    }

    fn of(services: &Services, document: Document) -> Self {
        let mut turntable = Turntable::new(&services.renderer, document.now());
        turntable.options.figure = document.now().about.height > 1.0;
        Self {
            document,
            tab: Tab::Basics,
            trial: TrialPlot::default(),
            turntable,
            card: None,
            thinned_skin: (0, false),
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
        self.card = Some(Card::Leaving(next));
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
        let (before, is_typing) = (
            self.document.now().clone(),
            ui.text_edit_focused() || egui::Popup::is_any_open(ui),
        );
        services.watch_library(dt);
        self.document.follow_the_file(services);
        if intents.close {
            self.card = Some(Card::Leaving(Next::Quit));
        } else if intents.escape && matches!(self.card, Some(Card::SavingAs(_))) {
            // Its field always has the keyboard.
            self.card = None;
        } else if intents.escape && !std::mem::replace(&mut self.was_typing, is_typing) {
            self.card = self.card.is_none().then_some(Card::Leaving(Next::Back));
        }
        self.was_typing = is_typing;
        let mut next = egui::Panel::top("editor title")
            .frame(theme::page(14))
            .show(ui, |ui| self.title(ui, services))
            .inner;
        egui::Panel::left("editor fields")
            .frame(theme::page(14))
            .resizable(false)
            .exact_size(400.0)
            .show(ui, |ui| self.tabs(ui, services));
        egui::Panel::bottom("editor view")
            .frame(theme::page(10))
            .show(ui, |ui| self.view_controls(ui));
        // Esc is dealt with above, and must not also answer the card that it has just opened.
        if !intents.escape || !self.is_changed() {
            next = self.answer_card(ui, services).unwrap_or(next);
        }

        // A full-grown plant stays full-grown when its life is changed.
        if self.turntable.individual.age == before.full_grown() {
            self.turntable.individual.age = self.document.now().full_grown();
        }
        if before.portrait_month() != self.document.now().portrait_month() {
            self.turntable.calendar.years =
                f64::from(self.document.now().portrait_month() - 1.0) / 12.0;
        }
        egui::CentralPanel::no_frame()
            .frame(theme::page(0))
            .show(ui, |ui| self.plant(ui, services, dt));
        services
            .portraits
            .work(&mut services.renderer, &mut services.interface, 256);
        if !ui.input(|input| input.pointer.any_down()) {
            if !is_typing {
                self.document.history.settle();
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

    /// How the species stands against its file.
    fn state(&self) -> String {
        let document = &self.document;
        let file_name = document
            .source
            .path
            .as_ref()
            .and_then(|path| path.file_name());
        match file_name {
            None => "Saving makes a species of your own.".to_owned(),
            Some(_) if document.is_new() => "Saving makes a new species.".to_owned(),
            Some(_) if document.is_changed() => "Not saved yet.".to_owned(),
            Some(_) if document.has_saved => "Saved. It grows wild in new worlds.".to_owned(),
            Some(name) => name.to_string_lossy().into_owned(),
        }
    }

    fn title(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let mut next = Next::Stay;
        let pressed = |ui: &egui::Ui, modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        let is_free = self.card.is_none() && !self.was_typing;
        let redoes = is_free
            && (pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
                || pressed(ui, Modifiers::COMMAND, Key::Y));
        let undoes = is_free && pressed(ui, Modifiers::COMMAND, Key::Z);
        let saves_as =
            self.card.is_none() && pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        ui.horizontal(|ui| {
            ui.set_height(36.0);
            if ui.button("Back").clicked() {
                self.card = Some(Card::Leaving(Next::Back));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui
                    .add(theme::main_button("Save"))
                    .on_hover_text("Ctrl+S")
                    .clicked()
                    | pressed(ui, Modifiers::COMMAND, Key::S)
                {
                    self.save_and(services, Next::Stay);
                }
                if ui
                    .button("Save As")
                    .on_hover_text("Ctrl+Shift+S: a new species")
                    .clicked()
                    || saves_as
                {
                    self.card = Some(Card::SavingAs(format!(
                        "{} 2",
                        self.document.now().about.name
                    )));
                }
                let help =
                    "Plant a stand where it thrives, in a copy of the land that is never saved";
                if ui.button("Try in world").on_hover_text(help).clicked() {
                    let mut species = Species::clone(self.document.now());
                    if self.document.is_new() {
                        species.id = crate::text_file::id_from(&species.about.name);
                    }
                    next = Next::Trial(Kind::new(species));
                }
                if ui.button("Export").clicked() {
                    self.card = Some(Card::Export(Export::new(
                        services,
                        self.document.now().clone(),
                        self.turntable.individual,
                        self.turntable.calendar.month(),
                    )));
                }
                let state = self.state();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(theme::title(&self.document.now().about.name, 30.0))
                            .truncate(),
                    );
                    ui.add(egui::Label::new(theme::aside(state)).truncate());
                });
            });
        });
        ui.horizontal_wrapped(|ui| {
            let [can_undo, can_redo] = self.document.history.can_step();
            for (name, keys, can, is_pressed) in [
                ("Undo", "Ctrl+Z", can_undo, undoes),
                ("Redo", "Ctrl+Y", can_redo, redoes),
            ] {
                if ui
                    .add_enabled(can, Button::new(name))
                    .on_hover_text(keys)
                    .clicked()
                    || is_pressed
                {
                    self.document.history.step(name == "Undo");
                }
            }
            ui.add_space(12.0);
            for (name, help, to_cross) in [
                ("Start from", "Take the shape of any plant", false),
                ("Cross", "Breed it with another species", true),
            ] {
                if ui.button(name).on_hover_text(help).clicked() {
                    self.card = Some(Card::Choosing(Choosing::Plant {
                        to_cross,
                        search: String::new(),
                    }));
                }
            }
            if ui
                .button("Mutate")
                .on_hover_text("Pick from six variations")
                .clicked()
            {
                self.card = Some(Card::Choosing(Choosing::offspring(
                    self.document.now(),
                    None,
                    Dice(ui.input(|input| input.time.to_bits())),
                )));
            }
        });
        crate::panels::library::problems(ui, services);
        next
    }

    fn tabs(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in [
                (Tab::Basics, "Basics"),
                (Tab::Fields, "Every field"),
                (Tab::Habitat, "Habitat"),
                (Tab::Trial, "Trial plot"),
            ] {
                ui.selectable_value(&mut self.tab, tab, name);
            }
        });
        ui.separator();
        let (mut species, is_habitat) = (Species::clone(self.document.now()), |table: &str| {
            ["habitat", "life"].contains(&table)
        });
        if self.tab == Tab::Habitat {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(
                    vec2(150.0, 200.0),
                    Layout::top_down(Align::Min),
                    |ui| {
                        services
                            .surveyor
                            .range(ui, services.open.as_ref(), &species, 150.0)
                    },
                );
                species_charts::niche(
                    ui,
                    &species,
                    services.surveyor.country(services.open.as_ref()).as_deref(),
                    vec2(212.0, 160.0),
                );
            });
        }
        egui::ScrollArea::vertical()
            .id_salt(self.tab as u8)
            .auto_shrink(false)
            .show(ui, |ui| match self.tab {
                Tab::Basics => basics::show(ui, &mut species),
                Tab::Fields => {
                    fields::show(ui, &mut species, &self.document.source.kind, |table| {
                        !is_habitat(table)
                    })
                }
                Tab::Habitat => {
                    fields::show(ui, &mut species, &self.document.source.kind, is_habitat)
                }
                Tab::Trial => self.trial.show(ui, services, self.document.now()),
            });
        if species != ***self.document.now() {
            species.hold_to_ranges();
            self.load_pictures(services, &mut species);
            self.document.history.change(species);
        }
    }

    /// A picture shows as soon as its whole name is typed.
    fn load_pictures(&self, services: &Services, species: &mut Species) {
        let (was, pictures) = (self.document.now(), &mut species.pictures);
        for (name, before, picture) in [
            (&species.leaf.image, &was.leaf.image, &mut pictures.leaf),
            (&species.bark.image, &was.bark.image, &mut pictures.bark),
        ] {
            if name != before {
                *picture = Picture::load(Some(&services.data.species()), name, &mut {
                    Allowance::FULL
                })
                .ok()
                .map(Arc::new);
            }
        }
    }

    fn plant(&mut self, ui: &mut egui::Ui, services: &mut Services, dt: f64) {
        let corner = ui.max_rect().left_top() + vec2(14.0, 8.0);
        self.turntable.show(ui, services, self.document.now(), dt);
        if let Some((kind, model)) = self.turntable.shown() {
            if self.thinned_skin.0 != kind.skin_hash {
                self.thinned_skin = (kind.skin_hash, paint::is_thinned(kind));
            }
            let thinned = if model.thinned || self.thinned_skin.1 {
                ", thinned to the budget"
            } else {
                ""
            };
            let [fine, middle, coarse] = model.levels.map(|level| (level[2] - level[0]) / 3);
            let figures = format!(
                "{:.2} m tall, {}{thinned}\nTriangles: {fine}, {middle}, {coarse}\nDrag to turn, right-drag to pan, scroll to zoom",
                model.bounds.height,
                counted(model.stems, "stem", "stems")
            );
            ui.painter().text(
                corner,
                egui::Align2::LEFT_TOP,
                figures,
                theme::italic(15.0),
                theme::FAINT_INK,
            );
        }
    }

    fn view_controls(&mut self, ui: &mut egui::Ui) {
        let table = &mut self.turntable;
        ui.spacing_mut().slider_width = 92.0;
        ui.horizontal_wrapped(|ui| {
            table.age_and_month(ui, self.document.now());
            ui.label("Sun");
            ui.add(Slider::new(&mut table.calendar.hour, 5.0..=19.0).show_value(false));
            ui.label("Wind");
            ui.add(Slider::new(&mut table.wind, 0.0..=2.5).show_value(false));
        });
        ui.horizontal_wrapped(|ui| {
            let mut level = table.options.level as usize;
            egui::ComboBox::from_id_salt("level").show_index(ui, &mut level, LEVELS + 1, |level| {
                ["Finest mesh", "Middle mesh", "Coarsest mesh", "Impostor"][level]
            });
            let mut in_forest = table.individual.crowding > 0.0;
            ui.checkbox(&mut table.options.wireframe, "Wireframe");
            ui.checkbox(&mut table.options.several, "Several");
            ui.checkbox(&mut table.options.figure, "Figure");
            ui.checkbox(&mut in_forest, "In forest");
            (table.options.level, table.individual.crowding) = (level as u32, in_forest.into());
            table.individual.seed += u64::from(
                ui.button("Another")
                    .on_hover_text("Another plant of the same species")
                    .clicked(),
            );
        });
    }
}

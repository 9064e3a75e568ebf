//! Changes a species while it is watched, and saves it into the player's library.

mod basics;
mod choosing;
mod draft;
mod fields;
mod trial;

use super::loading::Loading;
use super::transfer::Export;
use super::turntable::Turntable;
use super::{Intents, Kit, Next, Screen, charts, herbarium, theme};
use crate::botany::Kind;
use crate::botany::mesh::LEVELS;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::store::library::Entry;
use choosing::{Choice, Choosing};
use draft::Draft;
pub(super) use draft::{blank, forget_draft, left_over};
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

/// What lies over the editor.
enum Card {
    Choosing(Choosing),
    Export(Export),
    /// Where the player wanted to go, while they are asked about unsaved changes.
    Leaving(Next),
}

pub struct PlantEditor {
    /// The species as it was opened or last saved.
    source: Entry,
    draft: Draft,
    /// The draft as it was last written against a crash.
    kept: Arc<Kind>,
    tab: Tab,
    trial: TrialPlot,
    pub(super) turntable: Turntable,
    card: Option<Card>,
    has_saved: bool,
    /// A field gives up its focus to Esc before this screen sees the key.
    was_typing: bool,
}

impl PlantEditor {
    pub fn screen(kit: &Kit, source: Entry) -> Screen {
        let species = Species::clone(&source.kind);
        Self::resumed(kit, source, species)
    }

    /// With changes already made.
    pub(super) fn resumed(kit: &Kit, source: Entry, species: Species) -> Screen {
        let mut draft = Draft::new(source.kind.clone());
        draft.change(species);
        let mut turntable = Turntable::new(&kit.renderer, &draft.now);
        turntable.options.figure = draft.now.about.height > 1.0;
        let (kept, trial) = (draft.now.clone(), TrialPlot::default());
        Screen::PlantEditor(Box::new(Self {
            source,
            draft,
            kept,
            tab: Tab::Basics,
            trial,
            turntable,
            card: None,
            has_saved: false,
            was_typing: false,
        }))
    }

    /// The species as it is edited, and as it is on show.
    pub fn edited_and_shown(&self) -> (&Kind, Option<&Kind>) {
        (&self.draft.now, self.turntable.shown().map(|(kind, _)| &**kind))
    }

    /// Asks about the unsaved changes, and then goes on to `next`.
    pub(crate) fn ask_before(&mut self, next: Next) {
        self.card = Some(Card::Leaving(next));
    }

    pub(crate) fn is_changed(&self) -> bool {
        // The id follows the file, and is no edit.
        Species { id: self.source.kind.id.clone(), ..Species::clone(&self.draft.now) } != **self.source.kind
    }

    /// Returns whether it worked.
    fn save(&mut self, kit: &mut Kit) -> bool {
        let mut species = Species::clone(&self.draft.now);
        if self.source.path.is_none()
            && kit.library.entries.iter().any(|entry| entry.kind.about.name == species.about.name)
        {
            species.about.name += " (mine)";
        }
        let Some(entry) = kit.change_library(|library, data| library.save(data, &self.source, &species)) else {
            return false;
        };
        self.draft.change(Species::clone(&entry.kind));
        (self.source, self.has_saved) = (entry, true);
        forget_draft(kit);
        true
    }

    /// Takes in a change that another program has made to the file, unless there are changes here too.
    fn follow_the_file(&mut self, kit: &mut Kit, dt: f64) {
        kit.watch_library(dt);
        let now = kit
            .library
            .get(&self.source.kind.id)
            .filter(|entry| entry.path.is_some() && entry.path == self.source.path);
        if let Some(entry) = now
            .filter(|entry| entry.text != self.source.text || entry.kind.skin_hash != self.source.kind.skin_hash)
            .cloned()
        {
            if self.is_changed() {
                let mut species = Species::clone(&self.draft.now);
                if (&species.leaf.image, &species.bark.image) == (&entry.kind.leaf.image, &entry.kind.bark.image) {
                    species.pictures = entry.kind.pictures.clone();
                }
                self.draft.change(species);
                if entry.text != self.source.text {
                    kit.tell(format!(
                    "{}.toml has changed outside the editor. Saving now would replace those values with the ones here.",
                    entry.kind.id
                ));
                }
            } else {
                self.draft.change(Species::clone(&entry.kind));
            }
            self.source = entry;
        }
    }

    pub(super) fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents, dt: f64) -> Next {
        let (before, is_typing) = (self.draft.now.clone(), ui.text_edit_focused() || egui::Popup::is_any_open(ui));
        self.follow_the_file(kit, dt);
        if intents.close {
            self.card = Some(Card::Leaving(Next::Quit));
        } else if intents.escape && !std::mem::replace(&mut self.was_typing, is_typing) {
            self.card = self.card.is_none().then_some(Card::Leaving(Next::Back));
        }
        self.was_typing = is_typing;
        let mut next = egui::Panel::top("editor title").frame(theme::page(14)).show(ui, |ui| self.title(ui, kit)).inner;
        egui::Panel::left("editor fields")
            .frame(theme::page(14))
            .resizable(false)
            .exact_size(400.0)
            .show(ui, |ui| self.tabs(ui, kit));
        egui::Panel::bottom("editor view").frame(theme::page(10)).show(ui, |ui| self.view_controls(ui));
        // Esc is dealt with above, and must not also answer the card that it has just opened.
        if !intents.escape || !self.is_changed() {
            next = self.answer_card(ui, kit).unwrap_or(next);
        }

        // A full-grown plant stays full-grown when its life is changed.
        if self.turntable.individual.age == before.full_grown() {
            self.turntable.individual.age = self.draft.now.full_grown();
        }
        if before.portrait_month() != self.draft.now.portrait_month() {
            self.turntable.calendar.years = f64::from(self.draft.now.portrait_month() - 1.0) / 12.0;
        }
        egui::CentralPanel::no_frame().frame(theme::page(0)).show(ui, |ui| self.plant(ui, kit, dt));
        kit.portraits.work(&mut kit.renderer, &mut kit.interface, 256);
        if !ui.input(|input| input.pointer.any_down()) {
            if !is_typing {
                self.draft.settle();
            }
            self.keep_draft(kit);
        }
        if !matches!(next, Next::Stay) {
            self.turntable.release(kit);
        }
        if matches!(next, Next::Back | Next::Go(_) | Next::Quit)
            && (self.has_saved || self.draft.can_step() != [false; 2])
        {
            forget_draft(kit);
        }
        next
    }

    fn keep_draft(&mut self, kit: &mut Kit) {
        if !Arc::ptr_eq(&std::mem::replace(&mut self.kept, self.draft.now.clone()), &self.draft.now) {
            if !self.is_changed() {
                forget_draft(kit);
            } else if let Err(error) = draft::keep(kit, &self.source, &self.draft.now) {
                tracing::warn!("{error:#}");
            }
        }
    }

    fn title(&mut self, ui: &mut egui::Ui, kit: &mut Kit) -> Next {
        let mut next = Next::Stay;
        let pressed = |ui: &egui::Ui, modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        let is_free = self.card.is_none() && !self.was_typing;
        let redoes = is_free
            && (pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(ui, Modifiers::COMMAND, Key::Y));
        let undoes = is_free && pressed(ui, Modifiers::COMMAND, Key::Z);
        ui.horizontal(|ui| {
            ui.set_height(36.0);
            if ui.button("Back").clicked() {
                self.card = Some(Card::Leaving(Next::Back));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(theme::main_button("Save")).on_hover_text("Ctrl+S").clicked()
                    | pressed(ui, Modifiers::COMMAND, Key::S)
                {
                    self.save(kit);
                }
                if ui.button("Try in world").on_hover_text("Plant a stand where it thrives, and go there").clicked() {
                    let id = self.source.path.as_ref().map_or_else(
                        || crate::text_file::id_from(&self.draft.now.about.name),
                        |_| self.source.kind.id.clone(),
                    );
                    next = Next::Visit(Loading::showing(
                        kit,
                        Kind::new(Species { id, ..Species::clone(&self.draft.now) }),
                    ));
                }
                if ui.button("Export").clicked() {
                    self.card = Some(Card::Export(Export::new(
                        kit,
                        self.draft.now.clone(),
                        self.turntable.individual,
                        self.turntable.calendar.month(),
                    )));
                }
                let state = match &self.source.path {
                    None => "Saving makes a species of your own.".to_owned(),
                    Some(_) if self.is_changed() => "Not saved yet.".to_owned(),
                    Some(_) if self.has_saved => "Saved. It grows wild in new worlds.".to_owned(),
                    Some(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::title(&self.draft.now.about.name, 30.0)).truncate());
                    ui.add(egui::Label::new(theme::aside(state)).truncate());
                });
            });
        });
        ui.horizontal_wrapped(|ui| {
            let [can_undo, can_redo] = self.draft.can_step();
            for (name, keys, can, is_pressed) in
                [("Undo", "Ctrl+Z", can_undo, undoes), ("Redo", "Ctrl+Y", can_redo, redoes)]
            {
                if ui.add_enabled(can, Button::new(name)).on_hover_text(keys).clicked() || is_pressed {
                    self.draft.step(name == "Undo");
                }
            }
            ui.add_space(12.0);
            for (name, help, to_cross) in
                [("Start from", "Take the shape of any plant", false), ("Cross", "Breed it with another species", true)]
            {
                if ui.button(name).on_hover_text(help).clicked() {
                    self.card = Some(Card::Choosing(Choosing::Plant { to_cross, search: String::new() }));
                }
            }
            if ui.button("Mutate").on_hover_text("Pick from six variations").clicked() {
                self.card = Some(Card::Choosing(Choosing::offspring(
                    &self.draft.now,
                    None,
                    Dice(ui.input(|input| input.time.to_bits())),
                )));
            }
        });
        herbarium::problems(ui, kit);
        next
    }

    fn tabs(&mut self, ui: &mut egui::Ui, kit: &mut Kit) {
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
        let (mut species, is_habitat) =
            (Species::clone(&self.draft.now), |table: &str| ["habitat", "life"].contains(&table));
        if self.tab == Tab::Habitat {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(vec2(150.0, 200.0), Layout::top_down(Align::Min), |ui| {
                    kit.surveyor.range(ui, kit.open.as_ref(), &species, 150.0)
                });
                charts::niche(ui, &species, kit.surveyor.country(kit.open.as_ref()).as_deref(), vec2(212.0, 160.0));
            });
        }
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Basics => basics::show(ui, &mut species),
            Tab::Fields => fields::show(ui, &mut species, &self.source.kind, |table| !is_habitat(table)),
            Tab::Habitat => fields::show(ui, &mut species, &self.source.kind, is_habitat),
            Tab::Trial => self.trial.show(ui, kit, &self.draft.now),
        });
        if species != **self.draft.now {
            species.hold_to_ranges();
            self.load_pictures(kit, &mut species);
            self.draft.change(species);
        }
    }

    /// A picture shows as soon as its whole name is typed.
    fn load_pictures(&self, kit: &Kit, species: &mut Species) {
        let (was, pictures) = (&self.draft.now, &mut species.pictures);
        for (name, before, picture) in [
            (&species.leaf.image, &was.leaf.image, &mut pictures.leaf),
            (&species.bark.image, &was.bark.image, &mut pictures.bark),
        ] {
            if name != before {
                *picture = crate::botany::file::load_picture(Some(&kit.data.species()), name).ok().map(Arc::new);
            }
        }
    }

    fn plant(&mut self, ui: &mut egui::Ui, kit: &mut Kit, dt: f64) {
        let corner = ui.max_rect().left_top() + vec2(14.0, 8.0);
        self.turntable.show(ui, kit, &self.draft.now, dt);
        if let Some((_, model)) = self.turntable.shown() {
            let thinned = if model.thinned { ", thinned to the budget" } else { "" };
            let [fine, middle, coarse] = model.levels.map(|level| (level[2] - level[0]) / 3);
            let figures = format!(
                "{:.2} m tall, {} stems{thinned}\nTriangles: {fine}, {middle}, {coarse}\nDrag to turn, right-drag to pan, scroll to zoom",
                model.bounds.height, model.stems
            );
            ui.painter().text(corner, egui::Align2::LEFT_TOP, figures, theme::italic(15.0), theme::FAINT_INK);
        }
    }

    fn view_controls(&mut self, ui: &mut egui::Ui) {
        let table = &mut self.turntable;
        ui.spacing_mut().slider_width = 92.0;
        ui.horizontal_wrapped(|ui| {
            table.age_and_month(ui, &self.draft.now);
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
            table.individual.seed +=
                u64::from(ui.button("Another").on_hover_text("Another plant of the same species").clicked());
        });
    }

    /// Shows the card, if there is one, and returns where it sends the player.
    fn answer_card(&mut self, ui: &egui::Ui, kit: &mut Kit) -> Option<Next> {
        match self.card.take()? {
            Card::Export(mut export) => self.card = (!export.show(ui, kit)).then_some(Card::Export(export)),
            Card::Choosing(mut choosing) => match choosing.show(ui, kit, &self.draft.now) {
                Choice::Open => self.card = Some(Card::Choosing(choosing)),
                Choice::Made(species) => self.draft.change(*species),
                Choice::Cancelled => {}
            },
            Card::Leaving(next) if !self.is_changed() => return Some(next),
            Card::Leaving(next) => {
                let buttons =
                    [theme::main_button("Save and leave"), Button::new("Discard"), Button::new("Go on editing")];
                let [save, discard, stay] = theme::modal(ui, "Keep your changes?", |ui| {
                    ui.horizontal(|ui| buttons.map(|button| ui.add(button).clicked())).inner
                });
                if discard || save && self.save(kit) {
                    return Some(next);
                }
                self.card = (!stay && !save).then_some(Card::Leaving(next));
            }
        }
        None
    }
}

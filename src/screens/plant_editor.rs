//! Changes a species while it is watched, and saves it into the player's library.

use super::turntable::Turntable;
use super::{Intents, Kit, Next, Screen, fields, theme};
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::species::Species;
use crate::store::library::Entry;
use egui::{Align, Key, KeyboardShortcut, Layout, Modifiers, Slider};
use std::sync::Arc;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub struct PlantEditor {
    /// The species as it was opened or last saved.
    source: Entry,
    draft: Arc<Kind>,
    individual: Individual,
    pub(super) turntable: Turntable,
    has_saved: bool,
    /// Where the player wanted to go, while they are asked about unsaved changes.
    leaving: Option<Next>,
}

impl PlantEditor {
    pub fn screen(kit: &Kit, source: Entry) -> Screen {
        let draft = source.kind.clone();
        let turntable = Turntable::new(&kit.renderer, draft.portrait_month());
        Screen::PlantEditor(Box::new(Self {
            source,
            individual: draft.prime(),
            draft,
            turntable,
            has_saved: false,
            leaving: None,
        }))
    }

    fn is_changed(&self) -> bool {
        **self.draft != **self.source.kind
    }

    /// Returns whether it worked.
    fn save(&mut self, kit: &mut Kit) -> bool {
        let mut species = Species::clone(&self.draft);
        if self.source.path.is_none() && species.about.name == self.source.kind.about.name {
            species.about.name += " (mine)";
        }
        match kit.library.save(&kit.data, &self.source, &species) {
            Ok(entry) => (self.draft, self.source, self.has_saved) = (entry.kind.clone(), entry, true),
            Err(error) => kit.report(&error),
        }
        !self.is_changed()
    }

    pub(super) fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents, dt: f64) -> Next {
        let is_typing = ui.memory(|memory| memory.focused().is_some()) || ui.any_popup_open();
        if intents.close {
            self.leaving = Some(Next::Quit);
        } else if intents.escape && !is_typing {
            self.leaving = self.leaving.is_none().then_some(Next::Back);
        }
        egui::Panel::top("editor title").frame(theme::page(16)).show(ui, |ui| self.title(ui, kit));
        egui::Panel::left("editor fields").frame(theme::page(14)).resizable(false).exact_size(400.0).show(ui, |ui| {
            let mut species = Species::clone(&self.draft);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| fields::show(ui, &mut species));
            if species != **self.draft {
                // A full-grown plant stays full-grown when its life is changed.
                if self.individual.age == self.draft.full_grown() {
                    self.individual.age = species.full_grown();
                }
                self.draft = Kind::new(species);
            }
        });
        egui::Panel::bottom("editor view").frame(theme::page(12)).show(ui, |ui| self.view_controls(ui));
        egui::CentralPanel::no_frame().frame(theme::page(0)).show(ui, |ui| {
            let corner = ui.max_rect().left_top() + egui::vec2(14.0, 10.0);
            self.turntable.show(ui, kit, &self.draft, self.individual, dt);
            if let Some(model) = self.turntable.model() {
                let thinned = if model.thinned { ", thinned to the budget" } else { "" };
                let triangles = (model.levels[0][2] - model.levels[0][0]) / 3;
                let figures = format!("{:.2} m tall, {} stems{thinned}, {triangles} triangles\nDrag to turn, scroll to zoom, right-drag to look up and down", model.bounds.height, model.stems);
                ui.painter().text(corner, egui::Align2::LEFT_TOP, figures, theme::italic(15.0), theme::FAINT_INK);
            }
        });
        if self.leaving.is_none() || (self.is_changed() && !self.agrees_to_leave(ui, kit)) {
            return Next::Stay;
        }
        self.turntable.release(kit);
        self.leaving.take().unwrap_or(Next::Stay)
    }

    fn title(&mut self, ui: &mut egui::Ui, kit: &mut Kit) {
        ui.horizontal(|ui| {
            ui.set_height(36.0);
            if ui.button("Back").clicked() {
                self.leaving = Some(Next::Back);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let shortcut =
                    ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::S)));
                if ui.add(theme::main_button("Save")).clicked() || shortcut {
                    self.save(kit);
                }
                let state = match &self.source.path {
                    None => "Saving makes a copy of your own.".to_owned(),
                    Some(_) if self.is_changed() => "Not saved yet.".to_owned(),
                    Some(_) if self.has_saved => "Saved. It grows wild in new worlds.".to_owned(),
                    Some(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                };
                ui.label(theme::aside(state));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::title(&self.draft.about.name, 30.0)).truncate())
                });
            });
        });
    }

    fn view_controls(&mut self, ui: &mut egui::Ui) {
        let oldest = self.draft.life.lifespan + self.draft.life.snag_years * 1.5;
        ui.spacing_mut().slider_width = 96.0;
        ui.horizontal_wrapped(|ui| {
            ui.label("Age");
            let age = Slider::new(&mut self.individual.age, self.draft.age_at(0.01)..=oldest)
                .clamping(egui::SliderClamping::Edits);
            ui.add(age.logarithmic(true).max_decimals(1));
            ui.label("Month");
            let month = Slider::new(&mut self.turntable.calendar.years, 0.0..=0.999).step_by(0.001);
            ui.add(month.custom_formatter(|years, _| MONTHS[((years * 12.0) as usize).min(11)].to_owned()));
            ui.label("Wind");
            ui.add(Slider::new(&mut self.turntable.wind, 0.0..=2.5).show_value(false));
            let mut in_forest = self.individual.crowding > 0.0;
            ui.checkbox(&mut in_forest, "In forest");
            self.individual.crowding = in_forest.into();
            self.individual.seed +=
                u64::from(ui.button("Another").on_hover_text("Another plant of the same species").clicked());
        });
    }

    fn agrees_to_leave(&mut self, ui: &egui::Ui, kit: &mut Kit) -> bool {
        let question = egui::Modal::new(egui::Id::unique("unsaved")).frame(theme::card()).show(ui, |ui| {
            ui.label(theme::title("Keep your changes?", 26.0));
            ui.add_space(8.0);
            let buttons =
                [theme::main_button("Save"), egui::Button::new("Discard"), egui::Button::new("Go on editing")];
            ui.horizontal(|ui| buttons.map(|button| ui.add(button).clicked())).inner
        });
        let [save, discard, stay] = question.inner;
        if stay || (save && !self.save(kit)) {
            self.leaving = None;
        }
        self.leaving.is_some() && (save || discard)
    }
}

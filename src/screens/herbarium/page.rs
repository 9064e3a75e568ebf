//! One species' page.

use super::close_ups;
use crate::botany::Kind;
use crate::botany::field::Choice;
use crate::screens::plant_editor::PlantEditor;
use crate::screens::transfer::Export;
use crate::screens::turntable::Turntable;
use crate::screens::{Intents, Kit, Next, charts, theme};
use crate::store::library::{Entry, Library};
use egui::{Align, Layout, Sense, vec2};
use std::sync::Arc;

const CLOSE_UP: f32 = 118.0;

pub struct Page {
    entry: Entry,
    close_ups: Vec<(&'static str, Arc<Kind>)>,
    pub turntable: Turntable,
    export: Option<Export>,
    is_deleting: bool,
}

impl Page {
    pub fn new(kit: &Kit, entry: Entry) -> Self {
        let mut turntable = Turntable::new(&kit.renderer, &entry.kind);
        turntable.spin = if kit.renderer.gpu.is_software() { 0.0 } else { 0.18 };
        Self { close_ups: close_ups::of(&entry.kind), entry, turntable, export: None, is_deleting: false }
    }

    pub fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents, dt: f64) -> Next {
        let Some(entry) = kit.library.get(&self.entry.kind.id) else { return Next::Back };
        if !Arc::ptr_eq(&entry.kind, &self.entry.kind) {
            (self.close_ups, self.entry) = (close_ups::of(&entry.kind), entry.clone());
        }
        let escapes = intents.escape && self.export.is_none() && !self.is_deleting;
        let next = egui::Panel::top("species title").frame(theme::page(16)).show(ui, |ui| self.title(ui, kit)).inner;
        let notes = egui::Panel::right("species notes").frame(theme::page(18)).resizable(false);
        notes.exact_size((ui.available_width() * 0.56).min(760.0)).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.notes(ui, kit));
        });
        egui::Panel::bottom("species view").frame(theme::page(12)).show(ui, |ui| {
            ui.spacing_mut().slider_width = 110.0;
            ui.horizontal_wrapped(|ui| self.turntable.age_and_month(ui, &self.entry.kind));
        });
        egui::CentralPanel::no_frame()
            .frame(theme::page(0))
            .show(ui, |ui| self.turntable.show(ui, kit, &self.entry.kind, dt));
        kit.portraits.work(&mut kit.renderer, &mut kit.interface, 256);
        self.export.take_if(|export| export.show(ui, kit));
        if self.is_deleting {
            self.ask_about_deleting(ui, kit);
        }
        if escapes { Next::Back } else { next }
    }

    fn title(&mut self, ui: &mut egui::Ui, kit: &mut Kit) -> Next {
        let mut next = Next::Stay;
        ui.horizontal(|ui| {
            ui.set_height(36.0);
            if ui.button("Back").clicked() {
                next = Next::Back;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(theme::main_button("Edit")).clicked() {
                    next = Next::Visit(PlantEditor::screen(kit, self.entry.clone()));
                }
                if ui.button("Duplicate").clicked()
                    && let Some(copy) = kit.change_library(|library, data| library.duplicate(data, &self.entry))
                {
                    (self.close_ups, self.entry) = (close_ups::of(&copy.kind), copy);
                }
                if ui.button("Export").clicked() {
                    self.export = Some(Export::new(
                        kit,
                        self.entry.kind.clone(),
                        self.turntable.individual,
                        self.turntable.calendar.month(),
                    ));
                }
                let stands_in = self.entry.path.is_some() && Library::is_builtin(&self.entry.kind.id);
                let delete = ui.add_enabled(
                    self.entry.path.is_some(),
                    egui::Button::new(if stands_in { "Restore built-in" } else { "Delete" }),
                );
                self.is_deleting |= delete.on_disabled_hover_text("A built-in species stays.").clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::title(&self.entry.kind.about.name, 30.0)).truncate());
                    ui.add(egui::Label::new(theme::aside(&self.entry.kind.about.latin).size(20.0)).truncate());
                });
            });
        });
        super::problems(ui, kit);
        next
    }

    fn notes(&self, ui: &mut egui::Ui, kit: &mut Kit) {
        let (kind, width) = (&self.entry.kind, ui.available_width());
        let (about, life) = (&kind.about, &kind.life);
        if !about.notes.is_empty() {
            ui.label(about.notes.replace('\n', " "));
        }
        let light = ["Needs full sun", "Bears some shade", "Lives in deep shade"]
            [(kind.habitat.shade_tolerance * 2.99) as usize];
        let seed = ["carried by the wind", "carried by animals", "falls close by"][life.dispersal.index()];
        ui.label(theme::aside(format!(
            "{} m tall at {} years, and lives to {}. {light}. Seed {seed}.",
            about.height,
            kind.full_grown(),
            life.lifespan
        )));
        let left = |ui: &mut egui::Ui, kit: &mut Kit| {
            let width = ui.available_width();
            ui.horizontal(|ui| {
                for (name, part) in &self.close_ups {
                    let side = CLOSE_UP.min(width / 3.0 - 8.0).max(20.0);
                    let (rect, _) = ui.allocate_exact_size(vec2(side, side + 22.0), Sense::hover());
                    let frame = rect.with_max_y(rect.top() + side);
                    if let Some(picture) = kit.portraits.get(part) {
                        egui::Image::new((picture, frame.size())).paint_at(ui, frame);
                    }
                    ui.painter().rect_stroke(frame, 3, (1.0, theme::SHADED_PAPER), egui::StrokeKind::Inside);
                    ui.painter().text(
                        rect.center_bottom(),
                        egui::Align2::CENTER_BOTTOM,
                        name,
                        theme::italic(16.0),
                        theme::FAINT_INK,
                    );
                }
            });
            ui.label(theme::title("Its year", 19.0));
            charts::calendar(ui, kind, width);
            ui.label(theme::title("Its climate", 19.0));
            charts::niche(ui, kind, kit.surveyor.country(kit.open.as_ref()).as_deref(), vec2(width, 170.0));
        };
        let right = |ui: &mut egui::Ui, kit: &mut Kit| {
            ui.label(theme::title("Its range", 19.0));
            kit.surveyor.range(ui, kit.open.as_ref(), kind, ui.available_width());
        };
        ui.add_space(4.0);
        if width > 520.0 {
            ui.spacing_mut().item_spacing.x = 20.0;
            ui.columns(2, |columns| {
                columns[0].spacing_mut().item_spacing.x = 6.0;
                left(&mut columns[0], kit);
                right(&mut columns[1], kit);
            });
        } else {
            left(ui, kit);
            right(ui, kit);
        }
    }

    fn ask_about_deleting(&mut self, ui: &egui::Ui, kit: &mut Kit) {
        let [delete, cancel] = theme::modal(ui, "Remove your file?", |ui| {
            ui.label("It moves to the folder \"deleted\", inside the species folder.\nWorlds that have this species keep their own copy.");
            theme::answers(ui, "Remove")
        });
        if delete {
            kit.change_library(|library, data| library.delete(data, &self.entry));
        }
        self.is_deleting = !delete && !cancel;
    }
}

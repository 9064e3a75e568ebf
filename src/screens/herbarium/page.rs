//! One species' page.

use super::leaf::{Leaf, Source};
use super::{close_ups, clue, family};
use crate::botany::Kind;
use crate::botany::field::Choice;
use crate::intents::Intents;
use crate::panels::species_charts;
use crate::panels::transfer::Export;
use crate::panels::turntable::Turntable;
use crate::screens::Next;
use crate::services::Services;
use crate::store::library::{Entry, Library};
use crate::ui::charts;
use crate::ui::dialog;
use crate::ui::sheet;
use crate::ui::theme;
use crate::words::counted;
use egui::{Align, Layout, Sense, vec2};
use std::sync::Arc;

const CLOSE_UP: f32 = 118.0;

pub struct Page {
    entry: Entry,
    source: Source,
    is_hidden: bool,
    is_named: bool,
    /// A variety's new name, while it is typed.
    renaming: Option<String>,
    close_ups: Vec<(&'static str, Arc<Kind>)>,
    pub turntable: Turntable,
    export: Option<Export>,
    is_deleting: bool,
}

impl Page {
    pub fn new(services: &Services, leaf: Leaf) -> Self {
        let journal = services.open.as_ref().map(|open| &open.game.journal);
        let (is_hidden, is_named) = (leaf.is_hidden(journal), leaf.is_named(journal));
        let Leaf { entry, source } = leaf;
        let mut turntable = Turntable::new(&services.renderer, &entry.kind);
        turntable.options.silhouette = is_hidden;
        turntable.spin = if services.renderer.gpu.is_software() || services.settings.reduced_motion
        {
            0.0
        } else {
            0.18
        };
        Self {
            close_ups: close_ups::of(&entry.kind),
            entry,
            source,
            is_hidden,
            is_named,
            renaming: None,
            turntable,
            export: None,
            is_deleting: false,
        }
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        let own = self.entry.clone();
        let listed = if self.source == Source::Library {
            services.library.get(&own.kind.id)
        } else {
            Some(&own)
        };
        let Some(entry) = listed else {
            return Next::Back;
        };
        if !Arc::ptr_eq(&entry.kind, &self.entry.kind) {
            (self.close_ups, self.entry) = (close_ups::of(&entry.kind), entry.clone());
        }
        let escapes =
            intents.escape && self.export.is_none() && !self.is_deleting && self.renaming.is_none();
        let next = egui::Panel::top("species title")
            .frame(theme::page(16))
            .show(ui, |ui| self.title(ui, services))
            .inner;
        let notes = egui::Panel::right("species notes")
            .frame(theme::page(18))
            .resizable(false);
        notes
            .exact_size((ui.available_width() * 0.56).min(760.0))
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        sheet::keeping_focus_in_view(ui, |ui| self.notes(ui, services))
                    });
            });
        egui::Panel::bottom("species view")
            .frame(theme::page(12))
            .show(ui, |ui| {
                ui.spacing_mut().slider_width = 110.0;
                ui.horizontal_wrapped(|ui| self.turntable.age_and_month(ui, &self.entry.kind));
            });
        egui::CentralPanel::no_frame()
            .frame(theme::page(0))
            .show(ui, |ui| {
                self.turntable.show(ui, services, &self.entry.kind, dt)
            });
        services
            .portraits
            .work(&mut services.renderer, &mut services.interface, 256);
        self.export.take_if(|export| export.show(ui, services));
        if self.is_deleting {
            self.ask_about_deleting(ui, services);
        }
        if let (Source::Variety(number), Some(name), Some(open)) =
            (self.source, &mut self.renaming, &mut services.open)
            && crate::panels::varieties::naming(ui, &mut open.game, number, name, intents.escape)
        {
            (self.renaming, self.entry) = (
                None,
                Leaf::of_variety(&open.game, number).map_or(own, |leaf| leaf.entry),
            );
        }
        if escapes { Next::Back } else { next }
    }

    fn title(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let mut next = Next::Stay;
        ui.horizontal(|ui| {
            ui.set_height(36.0);
            if ui.button("Back").clicked() {
                next = Next::Back;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.is_hidden {
                    let kind = &self.entry.kind;
                    let name = if self.is_named {
                        &kind.about.name
                    } else {
                        clue::kind_of(kind)
                    };
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(theme::title(name, 30.0))
                    });
                    return;
                }
                if ui.add(theme::main_button("Edit")).clicked() {
                    next = Next::Editor(self.entry.clone());
                }
                if ui.button("Duplicate").clicked()
                    && let Some(copy) = services
                        .change_library(|library, data| library.duplicate(data, &self.entry))
                {
                    (self.close_ups, self.entry, self.source) =
                        (close_ups::of(&copy.kind), copy, Source::Library);
                }
                if ui.button("Export").clicked() {
                    self.export = Some(Export::new(
                        services,
                        self.entry.kind.clone(),
                        self.turntable.individual,
                        self.turntable.calendar.month(),
                    ));
                }
                let stands_in =
                    self.entry.path.is_some() && Library::is_builtin(&self.entry.kind.id);
                if self.entry.path.is_some() {
                    self.is_deleting |= ui
                        .button(if stands_in {
                            "Restore built-in"
                        } else {
                            "Delete"
                        })
                        .clicked();
                } else if matches!(self.source, Source::Variety(_)) && ui.button("Rename").clicked()
                {
                    self.renaming = Some(String::new());
                    ui.memory_mut(|memory| memory.stop_text_input());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(theme::title(&self.entry.kind.about.name, 30.0))
                            .truncate(),
                    );
                    ui.add(
                        egui::Label::new(theme::aside(&self.entry.kind.about.latin).size(20.0))
                            .truncate(),
                    );
                });
            });
        });
        crate::panels::library::problems(ui, services);
        next
    }

    fn notes(&self, ui: &mut egui::Ui, services: &mut Services) {
        let (kind, width) = (&self.entry.kind, ui.available_width());
        let (about, life) = (&kind.about, &kind.life);
        if self.is_hidden {
            ui.label(format!(
                "Not yet found. Where to look: {}. Press a specimen to fill this page.",
                clue::habitat(kind)
            ));
        } else if !about.notes.is_empty() {
            ui.label(about.notes.replace('\n', " "));
        }
        let unseen = self.record(ui, services);
        let light = ["Needs full sun", "Bears some shade", "Lives in deep shade"]
            [(kind.habitat.shade_tolerance * 2.99) as usize];
        let seed = [
            "carried by the wind",
            "carried by animals",
            "falls close by",
        ][life.dispersal.index()];
        ui.label(theme::aside(format!(
            "{} m tall at {}, and lives to {}. {light}. Seed {seed}.",
            about.height,
            counted(kind.full_grown(), "year", "years"),
            life.lifespan
        )));
        let left = |ui: &mut egui::Ui, services: &mut Services| {
            let width = ui.available_width();
            ui.horizontal(|ui| {
                for (name, part) in &self.close_ups {
                    let is_unseen = unseen.contains(name);
                    let side = CLOSE_UP.min(width / 3.0 - 8.0).max(20.0);
                    let (rect, _) = ui.allocate_exact_size(vec2(side, side + 22.0), Sense::hover());
                    let frame = rect.with_max_y(rect.top() + side);
                    if let Some(picture) = services.portraits.get_as(part, is_unseen) {
                        egui::Image::new((picture, frame.size())).paint_at(ui, frame);
                    }
                    ui.painter().rect_stroke(
                        frame,
                        3,
                        (1.0, theme::SHADED_PAPER),
                        egui::StrokeKind::Inside,
                    );
                    ui.painter().text(
                        rect.center_bottom(),
                        egui::Align2::CENTER_BOTTOM,
                        if is_unseen {
                            format!("{name}: unseen")
                        } else {
                            name.to_string()
                        },
                        theme::italic(16.0),
                        theme::FAINT_INK,
                    );
                }
            });
            ui.label(theme::title("Its year", 19.0));
            species_charts::calendar(ui, kind, width);
            ui.label(theme::title("Its climate", 19.0));
            species_charts::niche(
                ui,
                kind,
                services.surveyor.country(services.open.as_ref()).as_deref(),
                vec2(width, 170.0),
            );
        };
        let right = |ui: &mut egui::Ui, services: &mut Services| {
            ui.label(theme::title("Its range", 19.0));
            services
                .surveyor
                .range(ui, services.open.as_ref(), kind, ui.available_width());
        };
        ui.add_space(4.0);
        if width > 520.0 {
            ui.spacing_mut().item_spacing.x = 20.0;
            ui.columns(2, |columns| {
                columns[0].spacing_mut().item_spacing.x = 6.0;
                left(&mut columns[0], services);
                right(&mut columns[1], services);
            });
        } else {
            left(ui, services);
            right(ui, services);
        }
    }

    /// Writes what the player has of it in the open world, and returns the organs that are not shown.
    fn record(&self, ui: &mut egui::Ui, services: &Services) -> Vec<&'static str> {
        let Some(game) = services.open.as_ref().map(|open| &open.game) else {
            return Vec::new();
        };
        let (journal, kind) = (&game.journal, &self.entry.kind);
        if let Source::Variety(number) = self.source {
            let wild = game
                .world()
                .wilds()
                .find(&journal.varieties[number].species);
            ui.label(theme::title("Its family tree", 19.0));
            family::show(
                ui,
                journal,
                number,
                wild.map_or("", |wild| &game.world().wilds().species[wild].about.name),
            );
            return Vec::new();
        }
        let unseen = journal.unseen(kind);
        if let Some(specimen) = journal
            .pages
            .get(&kind.id)
            .and_then(|page| page.specimen.as_ref())
        {
            let state = match unseen.join(" and ").to_lowercase() {
                unseen if unseen.is_empty() => "This page is complete.".to_owned(),
                unseen => format!("To complete this page, look at one in {unseen}."),
            };
            let (year, biome, height) = (specimen.year, &specimen.biome, specimen.height_m);
            ui.colored_label(
                theme::ACCENT,
                format!(
                    "Pressed in year {year}, in {biome}, from a plant of {height:.1} m. {state}"
                ),
            );
        }
        match self.is_hidden {
            true => crate::game::journal::ORGANS.into(),
            false if journal.is_creative || self.entry.path.is_some() => Vec::new(),
            false => unseen,
        }
    }

    fn ask_about_deleting(&mut self, ui: &egui::Ui, services: &mut Services) {
        let [delete, cancel] = dialog::modal(ui, "Remove your file?", |ui| {
            ui.label("It moves to the folder \"deleted\", inside the species folder.\nWorlds that have this species keep their own copy.");
            dialog::answers(ui, "Remove")
        });
        if delete {
            services.change_library(|library, data| library.delete(data, &self.entry));
        }
        self.is_deleting = !delete && !cancel;
    }
}

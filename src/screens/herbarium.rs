//! Every species, as a grid of portraits.

use super::plant_editor::PlantEditor;
use super::portraits::Portraits;
use super::{Intents, Kit, Next, Screen, theme};
use crate::store::library::{Entry, Library};
use egui::{Align, Layout, Rect, Sense, Stroke, vec2};

const SMALLEST_CARD: f32 = 190.0;
const LABELS: f32 = 54.0;
const GAP: f32 = 10.0;

pub struct Herbarium {
    search: String,
}

impl Herbarium {
    pub fn screen(kit: &mut Kit) -> Screen {
        kit.library = Library::open(&kit.data);
        Screen::Herbarium(Self { search: String::new() })
    }

    pub(super) fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents) -> Next {
        let mut next = if intents.escape { Next::Back } else { Next::Stay };
        egui::Panel::top("herbarium").frame(theme::page(16)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_height(36.0);
                if ui.button("Back").clicked() {
                    next = Next::Back;
                }
                ui.label(theme::title("Herbarium", 30.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(200.0));
                    let count = format!("{} species. Choose one to make it your own.", kit.library.entries.len());
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(theme::aside(count)).truncate())
                    });
                });
            });
            if !kit.library.problems.is_empty() {
                let problems = format!("Some files were left out:\n{}", kit.library.problems.join("\n"));
                egui::ScrollArea::vertical().max_height(90.0).show(ui, |ui| ui.colored_label(theme::WARNING, problems));
            }
        });
        let search = self.search.trim().to_lowercase();
        let matches = |entry: &&Entry| {
            [&entry.kind.id, &entry.kind.about.name, &entry.kind.about.latin]
                .iter()
                .any(|name| name.to_lowercase().contains(&search))
        };
        let mut entries: Vec<_> = kit.library.entries.iter().filter(matches).collect();
        // The player's own come first, then like with like.
        entries.sort_by_key(|entry| (entry.path.is_none(), entry.kind.about.form as u8));
        let (mut chosen, mut side) = (None, SMALLEST_CARD);
        egui::CentralPanel::no_frame().frame(theme::page(16)).show(ui, |ui| {
            if entries.is_empty() {
                ui.label(theme::aside("No species has that name."));
            }
            let width = ui.available_width() - 16.0 + GAP;
            let columns = ((width / (SMALLEST_CARD + GAP)) as usize).max(1);
            side = (width / columns as f32 - GAP).max(16.0);
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                side + LABELS,
                entries.len().div_ceil(columns),
                |ui, rows| {
                    for row in entries.chunks(columns).skip(rows.start).take(rows.len()) {
                        ui.horizontal(|ui| {
                            for &entry in row {
                                if card(ui, entry, side, &mut kit.portraits).clicked() {
                                    chosen = Some(entry.clone());
                                }
                            }
                        });
                    }
                },
            );
        });
        kit.portraits.work(
            &mut kit.renderer,
            &mut kit.interface,
            ((side * ui.pixels_per_point()) as u32).clamp(128, 512),
        );
        chosen.map_or(next, |entry| Next::Visit(PlantEditor::screen(kit, entry)))
    }
}

fn card(ui: &mut egui::Ui, entry: &Entry, side: f32, portraits: &mut Portraits) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + LABELS), Sense::click());
    let (about, painter) = (&entry.kind.about, ui.painter().with_clip_rect(rect.intersect(ui.clip_rect())));
    let frame = Rect::from_min_size(rect.min, vec2(side, side));
    if let Some(portrait) = portraits.get(&entry.kind) {
        egui::Image::new((portrait, frame.size())).paint_at(ui, frame);
    }
    theme::caption(&painter, frame, &about.name, &about.latin);
    if entry.path.is_some() {
        painter.text(
            rect.left_top() + vec2(8.0, 6.0),
            egui::Align2::LEFT_TOP,
            "yours",
            theme::italic(15.0),
            theme::ACCENT,
        );
    }
    let edge = if response.hovered() || response.has_focus() {
        Stroke::new(1.5, theme::ACCENT)
    } else {
        Stroke::new(1.0, theme::SHADED_PAPER)
    };
    painter.rect_stroke(rect, 3, edge, egui::StrokeKind::Inside);
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if about.notes.is_empty() { response } else { response.on_hover_text(about.notes.replace('\n', " ")) }
}

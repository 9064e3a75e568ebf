//! The tray of seedlings, each shown full-grown, and a closer look at one of them.

use super::deed::{Context, Deed};
use super::plant::Shown;
use crate::botany::mesh::CloseUp;
use crate::botany::species::Species;
use crate::game::pedigree::Record;
use crate::panels::picture;
use crate::screens::playing::overlay::small_print;
use crate::services::portraits::View;
use crate::ui::keyboard::Help;
use crate::ui::{dialog, theme};
use egui::{Button, Label, RichText, Role, Sense, WidgetInfo, vec2};

const COLUMNS: [usize; 3] = [6, 4, 3];
const LEAST_CELL_WIDTH: f32 = 125.0;
const GAP: f32 = 10.0;
/// Of a cell's width, so that two rows fit a usual window.
const PICTURE_SHARE: f32 = 0.72;
const NOTE_SIZE: f32 = 13.5;
const LARGE_SIDE: f32 = 320.0;
/// The share of the screen's height that it may take.
const LARGE_SHARE: f32 = 0.5;

const VIEWS: [(View, &str); 5] = [
    (View::Whole, "Grown"),
    (View::InFlower, "In flower"),
    (View::Close(CloseUp::Flower), "Flower"),
    (View::Close(CloseUp::Leaf), "Leaf"),
    (View::Close(CloseUp::Fruit), "Fruit"),
];

fn suits(view: View, species: &Species) -> bool {
    match view {
        View::Close(part) => part.suits(species),
        View::InFlower => {
            CloseUp::Flower.suits(species) && species.flowering_month() != species.portrait_month()
        }
        View::Whole | View::Another(_) | View::Silhouette => true,
    }
}

pub fn show(ui: &mut egui::Ui, context: &mut Context, view: &mut View) {
    let tray = &context.game.journal.tray;
    let Some(first) = tray.first().and_then(|record| Shown::of(context, record)) else {
        return;
    };
    if !suits(*view, &first.kind) {
        *view = View::Whole;
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::title(
            &format!("Tray: {}", first.kind.about.name),
            21.0,
        ));
        for (choice, caption) in VIEWS
            .into_iter()
            .filter(|(view, _)| suits(*view, &first.kind))
        {
            ui.selectable_value(view, choice, caption);
        }
    });
    let room = ui.available_width() + GAP;
    let fits = |columns: &usize| room / *columns as f32 - GAP >= LEAST_CELL_WIDTH;
    let columns = COLUMNS.into_iter().find(fits).unwrap_or(2);
    let width = room / columns as f32 - GAP;
    for (row, records) in tray.chunks(columns).enumerate() {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 1.0);
            for (column, record) in records.iter().enumerate() {
                let layout = egui::Layout::top_down(egui::Align::Center);
                ui.allocate_ui_with_layout(vec2(width, 0.0), layout, |ui| {
                    ui.set_width(width);
                    cell(ui, context, row * columns + column, record, *view);
                });
            }
        });
    }
}

fn cell(ui: &mut egui::Ui, context: &mut Context, number: usize, record: &Record, view: View) {
    let Some(shown) = Shown::of(context, record) else {
        return;
    };
    let view = if view == View::Whole {
        View::Another(number as u8)
    } else {
        view
    };
    let side = ui.available_width() * PICTURE_SHARE;
    let picture = picture::show(
        ui,
        context.portraits,
        &shown.kind,
        view,
        side,
        Sense::click(),
    );
    picture.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Seedling {}", number + 1))
    });
    let picture = picture
        .on_hover_cursor(egui::CursorIcon::ZoomIn)
        .help(format!("{}\n{}", shown.figures, shown.carried).trim());
    context.ask_if(picture.clicked(), Deed::Inspect(number));
    keep_button(ui, context, number, record);
    let ink = if record.look().is_plain() {
        theme::FAINT_INK
    } else {
        theme::RANGE
    };
    ui.add(Label::new(RichText::new(&shown.look).size(15.0).color(ink)).wrap());
    let note = if shown.carried.is_empty() {
        &shown.figures
    } else {
        &shown.carried
    };
    ui.add(Label::new(small_print(note).size(NOTE_SIZE)).wrap());
}

fn keep_button(ui: &mut egui::Ui, context: &mut Context, number: usize, record: &Record) {
    let is_kept = context.game.journal.pots.contains(&record.genet());
    let caption = if is_kept { "Kept" } else { "Keep" };
    let button = ui.add(Button::new(caption).small().selected(is_kept));
    button.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("{caption} {}", number + 1))
    });
    context.ask_if(button.clicked(), Deed::Keep(number));
}

/// Returns whether it is over.
pub fn inspect(ui: &egui::Ui, context: &mut Context, number: usize) -> bool {
    let record = &context.game.journal.tray[number];
    let Some(shown) = Shown::of(context, record) else {
        return true;
    };
    let side = LARGE_SIDE.min(ui.ctx().content_rect().height() * LARGE_SHARE);
    dialog::modal(ui, &shown.title, |ui| {
        ui.horizontal_top(|ui| {
            picture::show(
                ui,
                context.portraits,
                &shown.kind,
                View::Another(number as u8),
                side,
                Sense::hover(),
            );
            let others: Vec<_> = VIEWS[1..]
                .iter()
                .filter(|(view, _)| suits(*view, &shown.kind))
                .collect();
            for column in others.chunks(2) {
                ui.vertical(|ui| {
                    for (view, caption) in column {
                        let small_side = (side - ui.spacing().item_spacing.y) / 2.0;
                        picture::show(
                            ui,
                            context.portraits,
                            &shown.kind,
                            *view,
                            small_side,
                            Sense::hover(),
                        )
                        .help(*caption);
                    }
                });
            }
        });
        ui.label(RichText::new(&shown.look).color(theme::RANGE));
        if !shown.carried.is_empty() {
            ui.label(&shown.carried);
        }
        ui.label(small_print(&shown.figures));
        let [keeps, cancels] = dialog::answers(ui, "Keep It");
        context.ask_if(keeps, Deed::Keep(number));
        keeps || cancels
    })
}

//! A control for every field of a species, from the field's own description.

use crate::botany::species::Species;
use crate::fields::{Field, MAX_TEXT, Slot};
use crate::ui::theme;
use egui::{Response, RichText, Slider, SliderClamping, TextEdit};

/// The tables of the orders of stem, from the ground up.
const STEM_TABLES: [&str; 4] = ["trunk", "limb", "branch", "twig"];
/// The fields at the top of a file are in a table with no name.
const TOP_TABLE: &str = "";
const OPEN_AT_FIRST: [&str; 3] = [TOP_TABLE, "crown", "habitat"];

const HEADING_SIZE: f32 = 19.0;
const CAPTION_SIZE: f32 = 16.5;
const CAPTION_WIDTH: f32 = 136.0;
const SLIDER_WIDTH: f32 = 96.0;
/// Of a menu or a text field.
const CONTROL_WIDTH: f32 = 168.0;

/// A slider is logarithmic if it goes beyond this, or if its ends are further apart than the ratio.
const MAX_LINEAR_VALUE: f32 = 50.0;
const MAX_LINEAR_RATIO: f32 = 200.0;
/// On a logarithmic slider from zero, the largest value over the first after zero.
const LOGARITHMIC_SPAN: f64 = 1000.0;

/// The tables for which `is_wanted` holds. A field that differs from `original` can be put back.
pub fn show(
    ui: &mut egui::Ui,
    species: &mut Species,
    original: &Species,
    is_wanted: impl Fn(&str) -> bool,
) {
    let unused = &STEM_TABLES[species.crown.levels as usize..];
    // Tables borrow their species mutably, even to be read.
    let mut original = original.clone();
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    for (table, original_table) in species.tables().into_iter().zip(original.tables()) {
        if unused.contains(&table.name) || !is_wanted(table.name) {
            continue;
        }
        let heading = match table.name {
            TOP_TABLE => "Name and size".to_owned(),
            name => capitalised(name),
        };
        let header = egui::CollapsingHeader::new(theme::title(&heading, HEADING_SIZE))
            .default_open(OPEN_AT_FIRST.contains(&table.name));
        let grid = egui::Grid::new(table.name)
            .num_columns(2)
            .min_col_width(CAPTION_WIDTH)
            .spacing([6.0, 5.0]);
        let rows = table.fields.into_iter().zip(original_table.fields);
        let section = header.show_unindented(ui, |ui| {
            grid.show(ui, |ui| {
                for ((field, mut slot), (_, original_slot)) in rows {
                    row(ui, &field, &mut slot, &original_slot);
                }
            });
        });
        section.header_response.on_hover_text(table.help);
    }
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

fn row(ui: &mut egui::Ui, field: &Field, slot: &mut Slot, original: &Slot) {
    let help = format!("{}\nTakes {}.", field.help, slot.allowed(field));
    let caption = RichText::new(capitalised(field.name)).size(CAPTION_SIZE);
    let caption = ui.label(caption).on_hover_text(&help);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let reset = ui
            .add_visible(!slot.equals(original), egui::Button::new("←").frame(false))
            .on_hover_text(format!("Back to {}", original.value()));
        if reset.clicked() {
            slot.copy_from(original);
        }
        ui.scope(|ui| control(ui, field, slot).labelled_by(caption.id))
            .response
            .on_hover_text(help);
    });
    ui.end_row();
}

fn control(ui: &mut egui::Ui, field: &Field, slot: &mut Slot) -> Response {
    match slot {
        Slot::Number(number) => ui.add(
            Slider::new(*number, field.min..=field.max)
                .clamping(SliderClamping::Edits)
                .logarithmic(is_logarithmic(field))
                .smallest_positive(f64::from(field.max) / LOGARITHMIC_SPAN)
                .suffix(unit_suffix(field)),
        ),
        Slot::Count(count) => {
            let range = field.min as u32..=field.max as u32;
            ui.add(Slider::new(*count, range).logarithmic(is_logarithmic(field)))
        }
        Slot::Choice(choice) => {
            let options = choice.options();
            let mut index = choice.index();
            let menu = egui::ComboBox::from_id_salt(field.name)
                .width(CONTROL_WIDTH)
                .show_index(ui, &mut index, options.len(), |index| options[index]);
            choice.choose(index);
            menu
        }
        Slot::Colour(colour) => ui.color_edit_button_srgb(&mut colour.0),
        Slot::Text(text) => {
            let edit = if field.name == "notes" {
                TextEdit::multiline(*text).font(egui::TextStyle::Small)
            } else {
                TextEdit::singleline(*text)
            };
            ui.add(edit.char_limit(MAX_TEXT).desired_width(CONTROL_WIDTH))
        }
    }
}

/// Wide ranges of sizes and counts need their small end stretched.
fn is_logarithmic(field: &Field) -> bool {
    let is_wide = field.max > MAX_LINEAR_VALUE
        || field.unit == "m"
        || (field.min > 0.0 && field.max > field.min * MAX_LINEAR_RATIO);
    field.min >= 0.0 && field.unit != "degrees" && is_wide
}

fn unit_suffix(field: &Field) -> &'static str {
    match field.unit {
        "m" => " m",
        "degrees" => "°",
        "°C" => " °C",
        "mm a year" => " mm",
        "years" => " yr",
        _ => "",
    }
}

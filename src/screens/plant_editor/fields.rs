//! A control for every field of a species, from the field's own description.

use crate::botany::field::{Field, MAX_TEXT, Slot};
use crate::botany::species::Species;
use crate::ui::theme;
use egui::{Slider, SliderClamping};

/// The tables of the orders of stem, in order.
const ORDERS: [&str; 4] = ["trunk", "limb", "branch", "twig"];

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

/// The tables for which `is_wanted` holds. A field that differs from `opened` can be put back.
pub fn show(
    ui: &mut egui::Ui,
    species: &mut Species,
    opened: &Species,
    is_wanted: impl Fn(&str) -> bool,
) {
    let (unused, mut opened) = (&ORDERS[species.crown.levels as usize..], opened.clone());
    ui.spacing_mut().slider_width = 96.0;
    let tables = species.tables().into_iter().zip(opened.tables());
    for (table, before) in
        tables.filter(|(table, _)| !unused.contains(&table.name) && is_wanted(table.name))
    {
        let title = if table.name.is_empty() {
            "Name and size".to_owned()
        } else {
            capitalised(table.name)
        };
        let header = egui::CollapsingHeader::new(theme::title(&title, 19.0))
            .default_open(["", "crown", "habitat"].contains(&table.name));
        let section = header.show_unindented(ui, |ui| {
            egui::Grid::new(table.name)
                .num_columns(2)
                .min_col_width(136.0)
                .spacing([6.0, 5.0])
                .show(ui, |ui| {
                    for ((field, mut slot), (_, before)) in
                        table.fields.into_iter().zip(before.fields)
                    {
                        let help = format!("{}\nTakes {}.", field.help, slot.allowed(&field));
                        ui.label(egui::RichText::new(capitalised(field.name)).size(16.5))
                            .on_hover_text(&help);
                        ui.horizontal_top(|ui| {
                            ui.spacing_mut().item_spacing.x = 4.0;
                            let reset = ui.add_visible(
                                !slot.equals(&before),
                                egui::Button::new("←").frame(false),
                            );
                            if reset
                                .on_hover_text(format!("Back to {}", before.value()))
                                .clicked()
                            {
                                slot.copy_from(&before);
                            }
                            ui.scope(|ui| control(ui, &field, &mut slot))
                                .response
                                .on_hover_text(help);
                        });
                        ui.end_row();
                    }
                });
        });
        section.header_response.on_hover_text(table.help);
    }
}

fn control(ui: &mut egui::Ui, field: &Field, slot: &mut Slot) {
    // Wide ranges of sizes and counts need their small end stretched.
    let is_wide = field.min >= 0.0
        && field.unit != "degrees"
        && (field.max > 50.0
            || field.unit == "m"
            || (field.min > 0.0 && field.max > field.min * 200.0));
    match slot {
        Slot::Number(number) => {
            let suffix = match field.unit {
                "m" => " m",
                "degrees" => "°",
                "°C" => " °C",
                "mm a year" => " mm",
                "years" => " yr",
                _ => "",
            };
            let slider =
                Slider::new(*number, field.min..=field.max).clamping(SliderClamping::Edits);
            ui.add(
                slider
                    .logarithmic(is_wide)
                    .smallest_positive(f64::from(field.max) / 1000.0)
                    .suffix(suffix),
            );
        }
        Slot::Count(count) => drop(
            ui.add(Slider::new(*count, field.min as u32..=field.max as u32).logarithmic(is_wide)),
        ),
        Slot::Choice(choice) => {
            let (mut index, options) = (choice.index(), choice.options());
            egui::ComboBox::from_id_salt(field.name)
                .width(168.0)
                .show_index(ui, &mut index, options.len(), |index| options[index]);
            choice.choose(index);
        }
        Slot::Colour(colour) => drop(ui.color_edit_button_srgb(&mut colour.0)),
        Slot::Text(text) => {
            let edit = if field.name == "notes" {
                egui::TextEdit::multiline(*text).font(egui::TextStyle::Small)
            } else {
                egui::TextEdit::singleline(*text)
            };
            ui.add(edit.char_limit(MAX_TEXT).desired_width(168.0));
        }
    }
}

//! A control for every field of a species, from the field's own description.

use crate::botany::species::Species;
use crate::fields::{Field, MAX_TEXT, Slot, path_of};
use crate::ui::keyboard::Help;
use crate::ui::{lists, theme};
use egui::{Response, RichText, Slider, SliderClamping, TextEdit};

/// The fields at the top of a file are in a table with no name.
const TOP_TABLE: &str = "";
const OPEN_AT_FIRST: [&str; 3] = [TOP_TABLE, "crown", "habitat"];

const HEADING_SIZE: f32 = 19.0;
const CAPTION_SIZE: f32 = 16.5;
const REASON_SIZE: f32 = 14.0;
/// Of a field that does nothing.
const IDLE_OPACITY: f32 = 0.45;
const CAPTION_WIDTH: f32 = 136.0;
const SLIDER_WIDTH: f32 = 96.0;
/// Of a menu or a text field.
const CONTROL_WIDTH: f32 = 168.0;

/// A slider is logarithmic if it goes beyond this, or if its ends are further apart than the ratio.
const MAX_LINEAR_VALUE: f32 = 50.0;
const MAX_LINEAR_RATIO: f32 = 200.0;
/// On a logarithmic slider from zero, the largest value over the first after zero.
const LOGARITHMIC_SPAN: f64 = 1000.0;

/// Which fields are listed.
pub enum Listed<'a> {
    /// Those of the tables for which this holds, with the usual ones open.
    Usual(&'a dyn Fn(&str) -> bool),
    /// Those of these tables.
    Tables(&'a [&'a str]),
    /// Those whose name or help has every one of these words.
    Matching(&'a str),
}

impl Listed<'_> {
    fn has(&self, table: &str, field: &Field) -> bool {
        match self {
            Self::Usual(is_wanted) => is_wanted(table),
            Self::Tables(tables) => tables.contains(&table),
            Self::Matching(search) => {
                let text = format!("{} {}", path_of(table, field.name), field.help).to_lowercase();
                let search = search.to_lowercase().replace("color", "colour");
                search.split_whitespace().all(|word| text.contains(word))
            }
        }
    }
}

/// A field that differs from `original` can be put back.
pub fn show(ui: &mut egui::Ui, species: &mut Species, original: &Species, listed: &Listed) {
    let before = species.clone();
    // Tables borrow their species mutably, even to be read.
    let mut original = original.clone();
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    let mut is_empty = true;
    for (table, original_table) in species.tables().into_iter().zip(original.tables()) {
        let rows = table.fields.into_iter().zip(original_table.fields);
        let rows: Vec<_> = rows
            .filter(|((field, _), _)| listed.has(table.name, field))
            .collect();
        if rows.is_empty() {
            continue;
        }
        is_empty = false;
        let why_idle = |field: &Field| before.why_idle(table.name, field.name);
        let is_idle = rows.iter().all(|((field, _), _)| why_idle(field).is_some());
        let section = header(table.name, is_idle, listed).show_unindented(ui, |ui| {
            let mut last_reason = None;
            for ((field, mut slot), (_, original_slot)) in rows {
                let reason = why_idle(&field);
                if let Some(reason) = reason.filter(|_| reason != last_reason) {
                    ui.label(theme::aside(reason).size(REASON_SIZE));
                }
                last_reason = reason;
                let shown =
                    |ui: &mut egui::Ui| row(ui, (&field, reason), &mut slot, &original_slot);
                ui.push_id(field.name, |ui| ui.horizontal_top(shown));
            }
        });
        section.header_response.help(table.help);
    }
    if is_empty {
        ui.label(theme::aside("No field has those words."));
    }
}

fn header(table: &str, is_idle: bool, listed: &Listed) -> egui::CollapsingHeader<'static> {
    let heading = match table {
        TOP_TABLE => "Name and size".to_owned(),
        name => capitalised(name),
    };
    let ink = theme::INK.gamma_multiply(if is_idle { IDLE_OPACITY } else { 1.0 });
    let is_usual = matches!(listed, Listed::Usual(_));
    egui::CollapsingHeader::new(theme::title(&heading, HEADING_SIZE).color(ink))
        .id_salt((table, is_usual))
        .default_open(!is_usual || OPEN_AT_FIRST.contains(&table))
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

/// A field that does nothing is dimmed, and can still be set.
fn row(
    ui: &mut egui::Ui,
    (field, why_idle): (&Field, Option<&str>),
    slot: &mut Slot,
    original: &Slot,
) {
    let mut help = format!("{}\nTakes {}.", field.help, slot.allowed(field));
    if let Some(reason) = why_idle {
        help = format!("This does nothing now. {reason}\n\n{help}");
        ui.multiply_opacity(IDLE_OPACITY);
    }
    ui.spacing_mut().item_spacing.x = 4.0;
    let caption = ui.scope(|ui| {
        ui.set_min_width(CAPTION_WIDTH);
        ui.label(RichText::new(capitalised(field.name)).size(CAPTION_SIZE))
    });
    let caption = caption.inner.help(&help);
    let reset = ui
        .add_visible(!slot.equals(original), egui::Button::new("←").frame(false))
        .help(format!("Back to {}", original.value()));
    if reset.clicked() {
        slot.copy_from(original);
    }
    ui.scope(|ui| control(ui, field, slot).labelled_by(caption.id).help(help));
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
            let button = egui::ComboBox::from_id_salt(field.name).width(CONTROL_WIDTH);
            let menu = lists::drop_down_of(ui, button, &mut index, options);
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

//! The first tab: a few plain controls, each of which moves whichever fields do its job in this
//! plant.

mod dial;
mod habit;
mod organs;
mod row;

use super::anchor::Anchor;
use super::climates::CLIMATES;
use crate::botany::species::{Habitat, Species};
use crate::panels::climate_range::ClimateRange;
use crate::ui::theme;
use row::{CONTROL_WIDTH, Row};

const CAPTION_WIDTH: f32 = 104.0;
const NAME_FIELD_WIDTH: f32 = 236.0;
const MAX_NAME_CHARS: usize = 200;

pub fn show(ui: &mut egui::Ui, species: &mut Species, anchor: &mut Anchor) {
    ui.spacing_mut().slider_width = CONTROL_WIDTH;
    egui::Grid::new("basics")
        .num_columns(2)
        .min_col_width(CAPTION_WIDTH)
        .spacing([8.0, 8.0])
        .show(ui, |ui| {
            name_row(ui, &mut species.about.name);
            for dial in habit::dials(species) {
                dial.show(ui, species, anchor);
            }
            organs::rows(ui, species, anchor);
            climate_row(ui, &mut species.habitat);
        });
    ui.add_space(4.0);
    ui.label(theme::aside(
        "For another kind of plant, such as a flower or a palm, use Start from.",
    ));
}

fn name_row(ui: &mut egui::Ui, name: &mut String) {
    Row::new("Name", "What the herbarium calls it.").show(ui, |ui, caption| {
        let field = egui::TextEdit::singleline(name)
            .char_limit(MAX_NAME_CHARS)
            .desired_width(NAME_FIELD_WIDTH);
        ui.add(field).labelled_by(caption);
    });
}

fn climate_row(ui: &mut egui::Ui, habitat: &mut Habitat) {
    let own = ClimateRange::of(habitat);
    let selected = CLIMATES.iter().position(|&(_, range)| range == own);
    let row = Row::new("Climate", "Where it grows wild.");
    if let Some(index) = row.menu(ui, selected, &CLIMATES.map(|(name, _)| name)) {
        let (_, range) = CLIMATES[index];
        range.apply_to(habitat);
    }
}

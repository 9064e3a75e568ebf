//! The search field and the filters over the grid.

use super::clue;
use super::leaf::Leaf;
use crate::botany::field::Choice;
use crate::botany::species::Form;

/// A name, and the warmth and rain that a species must thrive in somewhere.
const CLIMATES: [(&str, [f32; 4]); 6] = [
    ("Any climate", [-99.0, 99.0, 0.0, 9999.0]),
    ("Cold", [-99.0, 2.0, 0.0, 9999.0]),
    ("Temperate", [7.0, 13.0, 650.0, 2000.0]),
    ("Dry", [-99.0, 99.0, 0.0, 350.0]),
    ("Warm", [16.0, 21.0, 400.0, 1400.0]),
    ("Tropical", [24.0, 99.0, 1500.0, 9999.0]),
];
const FINDS: [&str; 3] = ["Found or not", "Found", "Not found"];

/// For each choice, 0 lets all through.
#[derive(Default)]
pub struct Filter {
    search: String,
    form: usize,
    climate: usize,
    found: usize,
    mine: bool,
}

impl Filter {
    pub fn show(&mut self, ui: &mut egui::Ui, has_world: bool) {
        ui.add(
            egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search")
                .desired_width(200.0),
        );
        let forms = Form::Tree.options();
        let form = |index: usize| {
            index
                .checked_sub(1)
                .map_or("Any form", |index| forms[index])
        };
        egui::ComboBox::from_id_salt("form")
            .height(400.0)
            .show_index(ui, &mut self.form, forms.len() + 1, form);
        egui::ComboBox::from_id_salt("climate")
            .height(400.0)
            .show_index(ui, &mut self.climate, CLIMATES.len(), |index| {
                CLIMATES[index].0
            });
        ui.add_enabled_ui(has_world, |ui| {
            let choice = egui::ComboBox::from_id_salt("found").show_index(
                ui,
                &mut self.found,
                FINDS.len(),
                |index| FINDS[index],
            );
            choice.on_disabled_hover_text("Plants are found by pressing them in a world.");
        });
        ui.checkbox(&mut self.mine, "Mine");
    }

    pub fn lets_through(&self, leaf: &Leaf, is_found: bool, is_named: bool) -> bool {
        let (entry, clue) = (&leaf.entry, clue::habitat(&leaf.entry.kind));
        let (about, habitat, search) = (
            &entry.kind.about,
            &entry.kind.habitat,
            self.search.trim().to_lowercase(),
        );
        let [coldest, warmest, driest, wettest] = CLIMATES[self.climate].1;
        let names = [&clue, &entry.kind.id, &about.name, &about.latin];
        names[..if is_named { names.len() } else { 1 }]
            .iter()
            .any(|name| name.to_lowercase().contains(&search))
            && (self.form == 0 || self.form == about.form.index() + 1)
            && habitat.min_temperature <= warmest
            && habitat.max_temperature >= coldest
            && habitat.min_rain <= wettest
            && habitat.max_rain >= driest
            && [true, is_found, !is_found][self.found]
            && (!self.mine || leaf.is_players())
    }
}

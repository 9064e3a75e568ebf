//! The search field and the filters over the grid.

use super::clue;
use super::listing::Listing;
use crate::botany::species::{Form, Species};
use crate::fields::Choice;
use crate::game::journal::Journal;
use crate::panels::climate_range::ClimateRange;
use crate::ui::lists;
use egui::{ComboBox, Key, Modifiers};

/// A caption, and the warmth (°C) and rain (mm) that a species must thrive in somewhere.
const CLIMATES: [(&str, ClimateRange); 6] = [
    ("Any climate", ClimateRange::new(ANY_WARMTH, ANY_RAIN)),
    ("Cold", ClimateRange::new([-99.0, 2.0], ANY_RAIN)),
    ("Temperate", ClimateRange::new([7.0, 13.0], [650.0, 2000.0])),
    ("Dry", ClimateRange::new(ANY_WARMTH, [0.0, 350.0])),
    ("Warm", ClimateRange::new([16.0, 21.0], [400.0, 1400.0])),
    (
        "Tropical",
        ClimateRange::new([24.0, 99.0], [1500.0, 9999.0]),
    ),
];
const ANY_WARMTH: [f32; 2] = [-99.0, 99.0];
const ANY_RAIN: [f32; 2] = [0.0, 9999.0];

/// A caption, and whether a species must have been found, if that matters.
const FINDS: [(&str, Option<bool>); 3] = [
    ("Found or not", None),
    ("Found", Some(true)),
    ("Not found", Some(false)),
];

const SEARCH_WIDTH: f32 = 200.0;

/// Each choice is an index into its menu, where 0 lets all through.
#[derive(Default)]
pub struct Filter {
    search: String,
    form: usize,
    climate: usize,
    found: usize,
    only_players: bool,
    has_been_shown: bool,
}

impl Filter {
    pub fn show(&mut self, ui: &mut egui::Ui, has_world: bool) {
        let search = egui::TextEdit::singleline(&mut self.search)
            .hint_text("Search")
            .desired_width(SEARCH_WIDTH);
        let search = ui.add(search).accessible_name("Search");
        // In a world, the key that opened the herbarium must still close it.
        let is_first = !std::mem::replace(&mut self.has_been_shown, true);
        if (is_first && !has_world)
            || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F))
        {
            search.request_focus();
        }

        let filter = |ui: &mut egui::Ui, name: &str, chosen: &mut usize, names: &[&str]| {
            lists::drop_down_of(ui, ComboBox::from_id_salt(name), chosen, names)
                .accessible_name(name)
        };
        let forms = [&["Any form"], Form::Tree.options()].concat();
        filter(ui, "Filter by form", &mut self.form, &forms);
        let climates = CLIMATES.map(|(name, _)| name);
        filter(ui, "Filter by climate", &mut self.climate, &climates);
        ui.add_enabled_ui(has_world, |ui| {
            filter(
                ui,
                "Filter by finds",
                &mut self.found,
                &FINDS.map(|(name, _)| name),
            )
            .on_disabled_hover_text("Plants are found by pressing them in a world.");
        });
        ui.checkbox(&mut self.only_players, "Mine");
    }

    pub fn lets_through(&self, listing: &Listing, journal: Option<&Journal>) -> bool {
        let kind = &listing.entry.kind;
        let (_, climate) = CLIMATES[self.climate];
        let (_, must_be_found) = FINDS[self.found];
        self.matches_search(kind, listing.is_named(journal))
            && (self.form == 0 || self.form == kind.about.form.index() + 1)
            && ClimateRange::of(&kind.habitat).overlaps(climate)
            && must_be_found.is_none_or(|wanted| wanted == listing.is_found(journal))
            && (!self.only_players || listing.is_players())
    }

    /// A search must not give away a name that the player has yet to learn.
    fn matches_search(&self, species: &Species, is_named: bool) -> bool {
        let search = self.search.trim().to_lowercase();
        let has_search = |text: &str| text.to_lowercase().contains(&search);
        let names = [&species.id, &species.about.name, &species.about.latin];
        has_search(&clue::habitat(species))
            || (is_named && names.iter().any(|name| has_search(name.as_str())))
    }
}

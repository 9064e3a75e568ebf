//! The tabs beside the plant. They edit a copy of the species, which then goes into the history.

use super::anchor::Anchor;
use super::document::Document;
use super::fields::Listed;
use super::trial::TrialPlot;
use super::{basics, fields};
use crate::botany::mesh::anatomy::Member;
use crate::botany::picture::{Allowance, Picture};
use crate::botany::relevance::STEM_TABLES;
use crate::botany::species::Species;
use crate::panels::species_charts;
use crate::services::Services;
use crate::ui::keyboard::COMMAND;
use crate::ui::{lists, sheet};
use egui::{Align, Key, Layout, Modifiers, TextEdit, Vec2, vec2};
use std::path::Path;
use std::sync::Arc;

/// The tables of a species file that are on the Habitat tab, and not under Every field.
const HABITAT_TABLES: [&str; 2] = ["habitat", "life"];
const SEARCH_WIDTH: f32 = 240.0;
/// Of the range map with its legend.
const MAP_SIZE: Vec2 = vec2(150.0, 200.0);
const NICHE_CHART_SIZE: Vec2 = vec2(212.0, 160.0);

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Basics,
    Fields,
    Habitat,
    Trial,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Basics, "Basics"),
    (Tab::Fields, "Every field"),
    (Tab::Habitat, "Habitat"),
    (Tab::Trial, "Trial plot"),
];

#[derive(Default)]
pub struct Sidebar {
    tab: Tab,
    search: String,
    wants_search: bool,
    /// The part whose fields are listed alone.
    part: Option<Member>,
    /// Counts the times that the list has been replaced, each of which takes it back to its top.
    lists: u32,
    anchor: Anchor,
    trial: TrialPlot,
}

impl Sidebar {
    /// Lists the fields of a part, or all again.
    pub fn go_to(&mut self, part: Option<Member>) {
        if part.is_some() {
            self.tab = Tab::Fields;
            self.search.clear();
        }
        self.lists += u32::from(self.part != part);
        self.part = part;
    }

    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, document: &mut Document) {
        self.tabs(ui);
        ui.separator();
        let before: &Species = document.now();
        let mut species = before.clone();
        match self.tab {
            Tab::Habitat => drop(ui.horizontal_top(|ui| habitat_charts(ui, services, &species))),
            Tab::Fields => drop(ui.horizontal(|ui| self.search_row(ui))),
            Tab::Basics | Tab::Trial => {}
        }
        let area = egui::ScrollArea::vertical()
            .id_salt((self.tab as u8, self.lists))
            .auto_shrink(false);
        lists::scrolled(ui, area, |ui| match self.tab {
            Tab::Basics => basics::show(ui, &mut species, &mut self.anchor),
            Tab::Fields | Tab::Habitat => self.fields(ui, &mut species, document.original()),
            Tab::Trial => self.trial.show(ui, services, document.now()),
        });
        if species != *before {
            load_pictures(&mut species, before, &services.data.species());
            document.history_mut().change(species);
        }
    }

    fn tabs(&mut self, ui: &mut egui::Ui) {
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            self.tab = Tab::Fields;
            self.wants_search = true;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in TABS {
                let is_clicked = ui.selectable_value(&mut self.tab, tab, name).clicked();
                self.wants_search |= is_clicked && tab == Tab::Fields;
            }
        });
    }

    fn search_row(&mut self, ui: &mut egui::Ui) {
        let field = TextEdit::singleline(&mut self.search)
            .hint_text(format!("Search ({COMMAND}+F)"))
            .desired_width(SEARCH_WIDTH);
        let field = ui.add(field).accessible_name("Search the fields");
        sheet::take_focus(&field, &mut self.wants_search);
        self.lists += u32::from(field.changed());
        let is_narrowed = self.part.is_some() || !self.search.is_empty();
        if is_narrowed && ui.button("Show All").clicked() {
            self.search.clear();
            self.go_to(None);
        }
    }

    fn fields(&mut self, ui: &mut egui::Ui, species: &mut Species, original: &Species) {
        let is_on_this_tab =
            |table: &str| HABITAT_TABLES.contains(&table) == (self.tab == Tab::Habitat);
        let tables = self.part.map(tables_of);
        let listed = match &tables {
            _ if self.tab == Tab::Habitat => Listed::Usual(&is_on_this_tab),
            _ if !self.search.trim().is_empty() => Listed::Matching(&self.search),
            Some(tables) => Listed::Tables(tables),
            None => Listed::Usual(&is_on_this_tab),
        };
        let mut edited = species.clone();
        fields::show(ui, &mut edited, original, &listed);
        if edited == *species {
            return;
        }
        for difference in edited.differences(species) {
            let take = |before: &mut Species| {
                *before = before.taking(&edited, |field| field == difference.field)
            };
            self.anchor.apply(&difference.field, species, take);
        }
    }
}

fn tables_of(part: Member) -> Vec<&'static str> {
    match part {
        Member::Stem(order) => vec![STEM_TABLES[order], "bark"],
        Member::Leaf => vec!["leaf", "foliage"],
        Member::Flower => vec!["flower", "palette"],
        Member::Fruit => vec!["fruit"],
        Member::Spine => vec!["spines"],
    }
}

fn habitat_charts(ui: &mut egui::Ui, services: &mut Services, species: &Species) {
    let open = services.open.as_ref();
    ui.allocate_ui_with_layout(MAP_SIZE, Layout::top_down(Align::Min), |ui| {
        services.surveyor.range(ui, open, species, MAP_SIZE.x)
    });
    let country = services.surveyor.country(open);
    species_charts::niche(ui, species, country.as_deref(), NICHE_CHART_SIZE);
}

/// A picture shows as soon as its whole name is typed.
fn load_pictures(species: &mut Species, before: &Species, folder: &Path) {
    let pictures = &mut species.pictures;
    for (name, old_name, picture) in [
        (&species.leaf.image, &before.leaf.image, &mut pictures.leaf),
        (&species.bark.image, &before.bark.image, &mut pictures.bark),
    ] {
        if name != old_name {
            let mut allowance = Allowance::FULL;
            *picture = Picture::load(Some(folder), name, &mut allowance)
                .ok()
                .map(Arc::new);
        }
    }
}

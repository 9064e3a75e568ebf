//! The tabs beside the plant. They edit a copy of the species, which then goes into the history.

use super::document::Document;
use super::trial::TrialPlot;
use super::{basics, fields};
use crate::botany::picture::{Allowance, Picture};
use crate::botany::species::Species;
use crate::panels::species_charts;
use crate::services::Services;
use egui::{Align, Layout, Vec2, vec2};
use std::path::Path;
use std::sync::Arc;

/// The tables of a species file that are on the Habitat tab, and not under Every field.
const HABITAT_TABLES: [&str; 2] = ["habitat", "life"];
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
    trial: TrialPlot,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, document: &mut Document) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in TABS {
                ui.selectable_value(&mut self.tab, tab, name);
            }
        });
        ui.separator();
        let before: &Species = document.now();
        let mut species = before.clone();
        if self.tab == Tab::Habitat {
            ui.horizontal_top(|ui| habitat_charts(ui, services, &species));
        }
        let original = document.original();
        let is_habitat = |table: &str| HABITAT_TABLES.contains(&table);
        egui::ScrollArea::vertical()
            .id_salt(self.tab as u8)
            .auto_shrink(false)
            .show(ui, |ui| match self.tab {
                Tab::Basics => basics::show(ui, &mut species),
                Tab::Fields => fields::show(ui, &mut species, original, |table| !is_habitat(table)),
                Tab::Habitat => fields::show(ui, &mut species, original, is_habitat),
                Tab::Trial => self.trial.show(ui, services, document.now()),
            });
        if species != *before {
            species.hold_to_ranges();
            load_pictures(&mut species, before, &services.data.species());
            document.history_mut().change(species);
        }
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

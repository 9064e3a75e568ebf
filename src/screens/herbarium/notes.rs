//! The right half of a species' page: its description, the player's record of it, and its charts.

use super::close_ups;
use super::listing::{Listing, Source};
use super::{clue, family, pedigree};
use crate::botany::mesh::CloseUp;
use crate::botany::species::Species;
use crate::fields::Choice;
use crate::game::Game;
use crate::game::journal::{Journal, ORGANS};
use crate::genetics::hybrid::are_kin;
use crate::panels::species_charts;
use crate::panels::varieties::trueness_in_words;
use crate::services::Services;
use crate::services::portraits::Portraits;
use crate::store::library::{Entry, Library};
use crate::ui::theme;
use crate::words::counted;
use egui::vec2;
use std::cell::Cell;

const HEADING_SIZE: f32 = 19.0;
/// In a narrower panel the map goes under the charts.
const TWO_COLUMN_WIDTH: f32 = 520.0;
const COLUMN_GAP: f32 = 20.0;
const CLOSE_UP_GAP: f32 = 6.0;
const NICHE_CHART_HEIGHT: f32 = 170.0;

/// For each third of the range of shade tolerance.
const LIGHT_NEEDS: [&str; 3] = ["Needs full sun", "Bears some shade", "Lives in deep shade"];
/// Just under three, so that full tolerance is still in the last third.
const TOLERANCE_TO_THIRD: f32 = 2.99;
/// In the order of the species field.
const DISPERSALS: [&str; 3] = [
    "carried by the wind",
    "carried by animals",
    "falls close by",
];

pub struct Notes<'a> {
    pub listing: &'a Listing,
    /// Set to the close-up that the player clicks.
    pub clicked: &'a Cell<Option<CloseUp>>,
    pub is_hidden: bool,
}

impl Notes<'_> {
    pub fn show(&self, ui: &mut egui::Ui, services: &mut Services) {
        let kind = &self.listing.entry.kind;
        let width = ui.available_width();
        if self.is_hidden {
            let game = services
                .open
                .as_ref()
                .map(|open| &open.game)
                .filter(|_| kind.habitat.abundance > 0.0);
            let haunt =
                game.map(|game| game.journal.in_own_names(&game.haunt_in_words(&kind.id)) + " ");
            ui.label(format!(
                "Not yet found. Where to look: {}. {}Press a specimen to fill this page.",
                clue::habitat(kind),
                haunt.unwrap_or_default()
            ));
        } else if !kind.about.notes.is_empty() {
            ui.label(kind.about.notes.replace('\n', " "));
        }
        if let Some(open) = &services.open {
            match self.listing.source {
                Source::Variety(number) => descent(ui, &open.game, &mut services.portraits, number),
                Source::Library | Source::World => pressing(ui, &open.game.journal, kind),
            }
        }
        let kin = if self.is_hidden {
            String::new()
        } else {
            kin_in_words(kind, &services.library)
        };
        ui.label(theme::aside(life_in_words(kind) + &kin));
        ui.add_space(4.0);
        if width > TWO_COLUMN_WIDTH {
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            ui.columns(2, |columns| {
                columns[0].spacing_mut().item_spacing.x = CLOSE_UP_GAP;
                self.close_ups_and_charts(&mut columns[0], services);
                range_map(&mut columns[1], services, kind);
            });
        } else {
            self.close_ups_and_charts(ui, services);
            range_map(ui, services, kind);
        }
    }

    fn close_ups_and_charts(&self, ui: &mut egui::Ui, services: &mut Services) {
        let kind = &self.listing.entry.kind;
        let width = ui.available_width();
        let unseen = match &services.open {
            Some(open) => self.unseen_organs(&open.game.journal),
            None => Vec::new(),
        };
        self.clicked
            .set(close_ups::show(ui, &mut services.portraits, kind, &unseen));
        heading(ui, "Its year");
        species_charts::calendar(ui, kind, width);
        heading(ui, "Its climate");
        let country = services.surveyor.country(services.open.as_ref());
        let size = vec2(width, NICHE_CHART_HEIGHT);
        species_charts::niche(ui, kind, country.as_deref(), size);
    }

    /// Those whose close-ups are silhouettes.
    fn unseen_organs(&self, journal: &Journal) -> Vec<&'static str> {
        let Listing { entry, source } = self.listing;
        match source {
            Source::Variety(_) => Vec::new(),
            _ if self.is_hidden => ORGANS.into(),
            _ if journal.hybrids.contains_key(&entry.kind.id) => Vec::new(),
            _ if journal.is_creative || entry.path.is_some() => Vec::new(),
            _ => journal.unseen(&entry.kind),
        }
    }
}

fn heading(ui: &mut egui::Ui, text: &str) {
    ui.label(theme::title(text, HEADING_SIZE));
}

fn life_in_words(species: &Species) -> String {
    let light = LIGHT_NEEDS[(species.habitat.shade_tolerance * TOLERANCE_TO_THIRD) as usize];
    let seed = DISPERSALS[species.life.dispersal.index()];
    let steps = if species.about.height < 2.0 {
        100.0
    } else {
        10.0
    };
    format!(
        "{} m tall at {}, and lives to {}. {light}. Seed {seed}.",
        (species.about.height * steps).round() / steps,
        counted(species.full_grown(), "year", "years"),
        species.life.lifespan
    )
}

/// It is empty for a species that has no kin.
fn kin_in_words(species: &Species, library: &Library) -> String {
    const MOST_NAMED: usize = 5;

    let is_mate =
        |other: &&Entry| are_kin(species, &other.kind) && other.kind.habitat.abundance > 0.0;
    let kin = library.entries.iter().filter(is_mate).take(MOST_NAMED);
    let names: Vec<_> = kin.map(|other| other.kind.about.name.as_str()).collect();
    if names.is_empty() || species.is_sterile() {
        return String::new();
    }
    format!(" It can cross with {}.", names.join(" and "))
}

fn descent(ui: &mut egui::Ui, game: &Game, portraits: &mut Portraits, number: usize) {
    let wilds = game.world().wilds();
    let journal = &game.journal;
    let variety = &journal.varieties[number];
    let Some(species) = wilds
        .find(&variety.species)
        .map(|index| &wilds.species[index])
    else {
        return;
    };
    if let Some(record) = journal.pedigree.get(&variety.genet()) {
        ui.colored_label(theme::ACCENT, trueness_in_words(journal, record, species));
        heading(ui, "Its pedigree");
        pedigree::show(ui, game, portraits, record);
    }
    if let Some(sowing) = variety.lineage {
        heading(ui, "Its family tree");
        family::show(ui, journal, number, sowing, &species.about.name);
    }
}

/// When and where the player pressed it, if they have, and what the page still lacks.
fn pressing(ui: &mut egui::Ui, journal: &Journal, species: &Species) {
    let page = journal.pages.get(&species.id);
    let Some(specimen) = page.and_then(|page| page.specimen.as_ref()) else {
        return;
    };
    let unseen = journal.unseen(species).join(" and ").to_lowercase();
    let state = if unseen.is_empty() {
        "This page is complete.".to_owned()
    } else {
        format!("To complete this page, look at one in {unseen}.")
    };
    let record = format!(
        "Pressed in year {}, in {}, from a plant of {:.1} m. {state}",
        specimen.year, specimen.biome, specimen.height_m
    );
    ui.colored_label(theme::ACCENT, record);
}

fn range_map(ui: &mut egui::Ui, services: &mut Services, species: &Species) {
    heading(ui, "Its range");
    let side = ui.available_width();
    services
        .surveyor
        .range(ui, services.open.as_ref(), species, side);
}

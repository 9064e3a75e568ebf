//! Every species, as a grid of portraits and as a page each.

mod close_ups;
mod clue;
mod drafts;
mod family;
mod filter;
mod grid;
mod listing;
mod notes;
mod page;
mod pedigree;
mod sports;

use crate::game::Game;
use crate::intents::Intents;
use crate::panels::transfer::Import;
use crate::panels::{library, title_bar};
use crate::render::Renderer;
use crate::screens::Next;
use crate::services::Services;
use crate::store::keys::Action;
use crate::store::library::Entry;
use crate::ui::keyboard::Help;
use crate::ui::theme;
use anyhow::{Context, Result};
use drafts::Drafts;
use egui::{Align, Layout};
use filter::Filter;
use listing::Listing;
use page::Page;
use std::path::Path;

const MARGIN: i8 = 16;
/// With less room beside the title, the player's progress is left out.
const MIN_WIDTH_FOR_PROGRESS: f32 = 620.0;

#[derive(Default)]
pub struct Herbarium {
    filter: Filter,
    /// What the open world has, beside the species of the library.
    world_listings: Vec<Listing>,
    page: Option<Page>,
    import: Option<Import>,
    drafts: Drafts,
}

impl Herbarium {
    pub fn new(services: &Services) -> Self {
        Self {
            world_listings: Listing::of_the_world(services),
            drafts: Drafts::left_over(services),
            ..Self::default()
        }
    }

    pub fn open_at(services: &Services, entry: Entry) -> Self {
        Self {
            page: Some(Page::new(services, Listing::of_library(entry))),
            ..Self::default()
        }
    }

    /// Shows a species that has just been saved, in place of the one that it was made from.
    pub fn turn_to(&mut self, services: &mut Services, entry: Entry) {
        if let Some(page) = &mut self.page {
            page.release(services);
            *page = Page::new(services, Listing::of_library(entry));
        }
    }

    pub fn look_for_drafts(&mut self, services: &Services) {
        self.drafts = Drafts::left_over(services);
    }

    pub fn has_page_open(&self) -> bool {
        self.page.is_some()
    }

    pub fn is_ready(&self) -> bool {
        self.page.as_ref().is_none_or(Page::is_ready)
    }

    pub fn refit(&mut self, services: &mut Services) {
        if let Some(page) = &mut self.page {
            page.turntable.refit(services);
        }
    }

    pub fn draw(&mut self, renderer: &mut Renderer) {
        if let Some(page) = &mut self.page {
            page.draw(renderer);
        }
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        services.watch_library(dt);
        let Some(page) = &mut self.page else {
            return self.overview(ui, services, intents);
        };
        let next = page.update(ui, services, intents, dt);
        if !matches!(next, Next::Stay) {
            page.release(services);
        }
        if matches!(next, Next::Back) {
            self.page = None;
            // A variety may have been renamed.
            self.world_listings = Listing::of_the_world(services);
            return Next::Stay;
        }
        next
    }

    /// The screen while no page is open.
    fn overview(&mut self, ui: &mut egui::Ui, services: &mut Services, intents: &Intents) -> Next {
        let is_toggled =
            services.open.is_some() && intents.asks(Action::Herbarium) && !ui.text_edit_focused();
        let closes = (intents.escape || is_toggled)
            && self.import.is_none()
            && !egui::Popup::is_any_open(ui);
        let next = egui::Panel::top("herbarium")
            .frame(theme::page(MARGIN))
            .show(ui, |ui| self.header(ui, services))
            .inner;
        self.import.take_if(|import| import.show(ui, services));
        let listings = self.filtered_listings(services);
        let chosen = egui::CentralPanel::no_frame()
            .frame(theme::page(MARGIN))
            .show(ui, |ui| grid::show(ui, services, &listings))
            .inner;
        self.page = chosen.map(|listing| Page::new(services, listing));
        if closes { Next::Back } else { next }
    }

    fn header(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let next = ui.horizontal(|ui| self.title_row(ui, services)).inner;
        ui.horizontal_wrapped(|ui| self.filter.show(ui, services.open.is_some()));
        let resumed = self.drafts.offer(ui);
        library::problems(ui, &services.library);
        resumed.unwrap_or(next)
    }

    fn title_row(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let mut next = Next::Stay;
        ui.set_height(title_bar::HEIGHT);
        if ui.button("Back").clicked() {
            next = Next::Back;
        }
        ui.label(title_bar::title("Herbarium"));
        if let Some(open) = &services.open
            && ui.available_width() > MIN_WIDTH_FOR_PROGRESS
        {
            ui.label(theme::aside(progress(&open.game)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let new = ui.add(theme::main_button("New"));
            if new.help("Make a species of your own").clicked() {
                next = Next::Editor(Entry::blank());
            }
            if ui.button("Import").clicked() {
                log::info!("dialog: Import");
                self.import = Some(Import::default());
            }
            if ui.button("Open Species Folder").clicked() {
                let folder = services.data.species();
                let opened = open_folder(&folder)
                    .with_context(|| format!("cannot open {}", folder.display()));
                if let Err(error) = opened {
                    services.report(&error);
                }
            }
        });
        next
    }

    /// The player's own come first, then what they have found, then like with like.
    fn filtered_listings(&self, services: &Services) -> Vec<Listing> {
        let journal = services.open.as_ref().map(|open| &open.game.journal);
        let of_library = services
            .library
            .entries
            .iter()
            .cloned()
            .map(Listing::of_library);
        let mut listings: Vec<_> = self
            .world_listings
            .iter()
            .cloned()
            .chain(of_library)
            .filter(|listing| self.filter.lets_through(listing, journal))
            .collect();
        listings.sort_by_key(|listing| {
            (
                !listing.is_players(),
                !listing.is_found(journal),
                listing.entry.kind.about.form as u8,
            )
        });
        listings
    }
}

fn progress(game: &Game) -> String {
    let species = &game.world().wilds().species;
    let complete = species
        .iter()
        .filter(|kind| game.journal.has_completed(kind))
        .count();
    format!(
        "{} of {} pressed, {complete} complete",
        game.journal.found.len(),
        species.len()
    )
}

/// Shows it in the desktop's file manager.
fn open_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    Ok(opener::open(folder)?)
}

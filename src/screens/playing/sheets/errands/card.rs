//! The parts that every errand is shown with.

use crate::game::Game;
use crate::game::journal::Errand;
use crate::game::requests::Standing;
use crate::genetics::Locus;
use crate::screens::playing::checklist;
use crate::store::keys::Keys;
use crate::ui::keyboard::Help;
use crate::ui::theme;
use egui::{Align, Button, Label, Layout};

const TALLY_TEXT_SIZE: f32 = 18.0;

/// What a button of the sheet asks for.
pub enum Deed {
    Follow(Errand),
    Go(Errand),
    /// Seed of a species, for an errand.
    Fetch(Errand, usize),
    AskAfter(Errand, usize, Locus),
    Visit(usize),
    Decline {
        village: usize,
        serial: u32,
    },
    Picture(usize),
}

/// A title, with `buttons` laid out from the right.
pub fn heading<T>(ui: &mut egui::Ui, title: &str, buttons: impl FnOnce(&mut egui::Ui) -> T) -> T {
    ui.add_space(8.0);
    let row = |ui: &mut egui::Ui| {
        let answer = buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(theme::title(title, 21.0)).truncate())
        });
        answer
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), row)
            .inner
    })
    .inner
}

/// Follow and, for one that has a place, Go There.
pub fn buttons(ui: &mut egui::Ui, game: &Game, errand: &Errand) -> Option<Deed> {
    let is_followed = game.errands().first() == Some(errand);
    let caption = if is_followed { "Following" } else { "Follow" };
    let follows = ui.add(Button::new(caption).selected(is_followed)).clicked();
    let goes = game.plot_of(errand).is_some() && ui.button("Go There").clicked();
    goes.then(|| Deed::Go(errand.clone()))
        .or(follows.then(|| Deed::Follow(errand.clone())))
}

pub fn progress(ui: &mut egui::Ui, standing: &Standing, keys: &Keys) {
    for tally in &standing.tallies {
        checklist::tally(ui, tally, keys, TALLY_TEXT_SIZE);
    }
    if let Some(lack) = &standing.lack {
        ui.colored_label(theme::ACCENT, lack);
    }
}

/// A button for each of some species, which leads to its seed, and then one for each of the
/// `variants` that the first must be given.
pub fn leads(
    ui: &mut egui::Ui,
    game: &Game,
    errand: &Errand,
    species: &[usize],
    variants: &[Locus],
) -> Option<Deed> {
    let (wilds, first) = (game.world().wilds(), *species.first()?);
    let mut deed = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.label(theme::aside("For example, find:"));
        for &species in species {
            let button = ui.small_button(&wilds.species[species].about.name);
            if button.help("Takes you to some that bears seed").clicked() {
                deed = Some(Deed::Fetch(errand.clone(), species));
            }
        }
        for &locus in variants {
            let look = crate::genetics::Look::as_found(locus).in_words(&wilds.species[first]);
            if ui.small_button(format!("Ask after a {look} one")).clicked() {
                deed = Some(Deed::AskAfter(errand.clone(), first, locus));
            }
        }
    });
    if variants.len() > 1 {
        ui.label(theme::aside(
            "Cross the two at your bench, and then cross their seedlings with each other.",
        ));
    }
    deed
}

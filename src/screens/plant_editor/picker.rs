//! The dialogs for picking a plant: any from the library, or one of six offspring.

use super::gallery::Gallery;
use crate::botany::Kind;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::services::Services;
use crate::ui::{dialog, sheet};
use std::sync::Arc;

const OFFSPRING: u64 = 6;
const OFFSPRING_GALLERY: Gallery = Gallery {
    columns: 3,
    rows_in_view: 2.0,
    side: 205.0,
};
/// The top of a fourth row shows that there is more.
const LIBRARY_GALLERY: Gallery = Gallery {
    columns: 6,
    rows_in_view: 3.2,
    side: 140.0,
};

/// What a plant from the library is wanted for.
#[derive(Clone, Copy)]
pub enum Purpose {
    StartFrom,
    Cross,
}

pub enum Picker {
    Library {
        purpose: Purpose,
        search: String,
    },
    Offspring {
        /// Without one they are mutants.
        mate: Option<Arc<Kind>>,
        dice: Dice,
        offspring: Vec<Arc<Kind>>,
    },
}

pub enum Outcome {
    Undecided,
    Cancelled,
    Mutant(Box<Species>),
    /// A cross or a fresh start, which must not take the place of the species that was opened.
    NewSpecies(Box<Species>),
}

impl Picker {
    pub fn library(purpose: Purpose) -> Self {
        Self::Library {
            purpose,
            search: String::new(),
        }
    }

    pub fn offspring(parent: &Species, mate: Option<Arc<Kind>>, dice: Dice) -> Self {
        let child = |index: u64| match &mate {
            Some(mate) => parent.crossed(mate, dice.key(index)),
            None => parent.mutated(dice.key(index)),
        };
        let offspring = (0..OFFSPRING).map(child).map(Kind::new).collect();
        Self::Offspring {
            mate,
            dice,
            offspring,
        }
    }

    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services, parent: &Kind) -> Outcome {
        match self {
            Self::Library { purpose, search } => {
                let purpose = *purpose;
                let (chosen, cancels) = ask_which_species(ui, services, purpose, search);
                match (chosen, purpose) {
                    (Some(mate), Purpose::Cross) => {
                        *self = Self::offspring(parent, Some(mate), Dice(parent.shape_hash));
                        Outcome::Undecided
                    }
                    (Some(start), Purpose::StartFrom) => {
                        Outcome::NewSpecies(with_names_of(parent, &start))
                    }
                    (None, _) if cancels => Outcome::Cancelled,
                    (None, _) => Outcome::Undecided,
                }
            }
            Self::Offspring {
                mate,
                dice,
                offspring,
            } => {
                let (chosen, [wants_more, cancels]) = dialog::modal(ui, "Pick one", |ui| {
                    let caption = |index: usize| format!("Number {}", index + 1);
                    let chosen =
                        OFFSPRING_GALLERY.show(ui, &mut services.portraits, offspring, caption);
                    (chosen, dialog::answers(ui, "Six more"))
                });
                if wants_more {
                    *self = Self::offspring(parent, mate.take(), dice.key(OFFSPRING));
                    return Outcome::Undecided;
                }
                match chosen {
                    Some(child) if mate.is_some() => {
                        Outcome::NewSpecies(with_id_of(parent, &child))
                    }
                    Some(child) => Outcome::Mutant(with_id_of(parent, &child)),
                    None if cancels => Outcome::Cancelled,
                    None => Outcome::Undecided,
                }
            }
        }
    }
}

/// Returns the one that was clicked, and whether the player has given up.
fn ask_which_species(
    ui: &egui::Ui,
    services: &mut Services,
    purpose: Purpose,
    search: &mut String,
) -> (Option<Arc<Kind>>, bool) {
    let heading = match purpose {
        Purpose::StartFrom => "Start from",
        Purpose::Cross => "Cross it with",
    };
    dialog::modal(ui, heading, |ui| {
        let field = egui::TextEdit::singleline(search).hint_text("Search");
        sheet::focus_first(ui.add(field).accessible_name("Search"));
        let wanted = search.trim().to_lowercase();
        let mut kinds = known_kinds(services);
        kinds.retain(|kind| kind.about.name.to_lowercase().contains(&wanted));
        let caption = |index: usize| kinds[index].about.name.clone();
        let chosen = LIBRARY_GALLERY.show(ui, &mut services.portraits, &kinds, caption);
        (chosen, ui.button("Cancel").clicked())
    })
}

/// The library, without the species that are still silhouettes in the open world.
fn known_kinds(services: &Services) -> Vec<Arc<Kind>> {
    let journal = services.open.as_ref().map(|open| &open.game.journal);
    services
        .library
        .entries
        .iter()
        .filter(|entry| {
            entry.path.is_some() || journal.is_none_or(|journal| journal.knows(&entry.kind.id))
        })
        .map(|entry| entry.kind.clone())
        .collect()
}

fn with_id_of(parent: &Species, picked: &Species) -> Box<Species> {
    Box::new(Species {
        id: parent.id.clone(),
        ..picked.clone()
    })
}

fn with_names_of(parent: &Species, picked: &Species) -> Box<Species> {
    let mut species = with_id_of(parent, picked);
    species.about.name.clone_from(&parent.about.name);
    species.about.latin.clone_from(&parent.about.latin);
    species.about.notes.clone_from(&parent.about.notes);
    species
}

//! What a plant shows and carries, in words, and the dialog that names a variety.

use crate::botany::species::Species;
use crate::game::Game;
use crate::game::journal::{Journal, Namesake};
use crate::game::lineages::MAX_NAME_CHARS;
use crate::game::pedigree::Record;
use crate::genetics::belief::Chances;
use crate::genetics::genes::Genes;
use crate::genetics::{Loci, Locus, Look, Palette};
use crate::ui::{dialog, sheet, theme};

const MAX_GENES_LISTED: usize = 3;
/// How far a gene must be from the wild species' to be worth a word.
const NOTABLE_DEPARTURE: f32 = 0.1;
/// A chance from which a thing is simply said to be so.
const SURE: f32 = 0.95;
const TRUE_BREEDING: f32 = 0.98;
const DIALOG_WIDTH: f32 = 440.0;

/// The genes that stand out most, each out of 100.
pub fn genes_in_words(genes: Genes) -> String {
    let words: Vec<_> = genes
        .departures(Genes::default())
        .into_iter()
        .take(MAX_GENES_LISTED)
        .filter(|(_, departure)| departure.abs() >= NOTABLE_DEPARTURE)
        .map(|(gene, departure)| {
            let extreme = gene.extremes()[usize::from(departure > 0.0)];
            format!("{extreme} {:.0}", departure.abs() * 100.0)
        })
        .collect();
    if words.is_empty() {
        "ordinary".to_owned()
    } else {
        words.join(", ")
    }
}

/// What a plant shows, or that it shows nothing.
pub fn look_in_words(look: Look, species: &Species) -> String {
    match look.is_plain() {
        true => "plain".to_owned(),
        false => look.in_words(species),
    }
}

/// What a plant is known to have beyond what it shows. It is empty if that is nothing.
pub fn carried_in_words(record: &Record, species: &Species) -> String {
    let look = record.look();
    let unseen = |(locus, [_, one, two]): (Locus, Chances)| {
        let name = variant_name(locus, species);
        let is_shown = look.alleles().copies(locus) > 0;
        match (is_shown, one + two) {
            (false, SURE..) => Some(format!("carries {name}")),
            (false, chance) => Some(format!("may carry {name} ({})", percent(chance))),
            // Only a dominant hides how many copies there are.
            _ if !look.allows(locus, 1) || !look.allows(locus, 2) => None,
            _ if two >= SURE => Some(format!("pure for {name}")),
            _ if one >= SURE => Some(format!("one copy of {name}")),
            _ => Some(format!("may be pure for {name} ({})", percent(two))),
        }
    };
    record
        .belief
        .noted()
        .filter_map(unseen)
        .collect::<Vec<_>>()
        .join(", ")
}

/// A pigment goes by the colour that two copies give.
fn variant_name(locus: Locus, species: &Species) -> String {
    match locus.is_pigment() {
        true => Palette::of(species)
            .name(Look::only(locus).hue())
            .to_owned(),
        false => locus.name().replace('-', " "),
    }
}

pub fn percent(chance: f32) -> String {
    match chance * 100.0 {
        ..0.5 => "under 1%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// Whether a plant's own seed would look like it, as far as is known.
pub fn trueness_in_words(journal: &Journal, record: &Record, species: &Species) -> String {
    if species.is_sterile() {
        return "It is sterile: only cuttings carry it on.".to_owned();
    }
    let odds = journal.mating(&[record.genet()], |mating| mating.odds(Loci::ALL));
    let own = odds.iter().find(|(look, _)| *look == record.look());
    match own.map_or(0.0, |(_, chance)| *chance) {
        TRUE_BREEDING.. => "It breeds true, as far as its seedlings have shown.".to_owned(),
        chance => format!(
            "It does not breed true: about {} of its own seed will look like it. Saplings all will.",
            percent(chance)
        ),
    }
}

/// The dialog that names a variety, or renames one.
pub struct Naming {
    namesake: Namesake,
    typed: String,
    has_had_focus: bool,
}

impl Naming {
    pub fn new(journal: &Journal, namesake: Namesake) -> Self {
        let variety = journal.variety_named_by(namesake);
        let typed = variety.map(|number| journal.varieties[number].name.clone());
        Self {
            namesake,
            typed: typed.unwrap_or_default(),
            has_had_focus: false,
        }
    }

    /// Returns whether it is over.
    pub fn show(&mut self, ui: &egui::Ui, game: &mut Game) -> bool {
        let year = game.world().year();
        let wilds = game.world().wilds().clone();
        let record = game.journal.record_for(self.namesake, year);
        let Some((record, species)) = record.and_then(|record| {
            wilds
                .find(&record.species)
                .map(|index| (record, &wilds.species[index]))
        }) else {
            return true;
        };
        let [is_named, cancels] = dialog::modal(ui, "Its name", |ui| {
            ui.set_max_width(DIALOG_WIDTH);
            ui.label(format!(
                "{}: {}; {}.",
                species.about.name,
                look_in_words(record.look(), species),
                genes_in_words(record.genes)
            ));
            let question = ui.label(theme::aside(
                "A variety has a page in your herbarium. What will you call it?",
            ));
            let field = egui::TextEdit::singleline(&mut self.typed)
                .char_limit(MAX_NAME_CHARS)
                .desired_width(DIALOG_WIDTH);
            let field = ui.add(field).labelled_by(question.id);
            let is_entered = (field.has_focus() || field.lost_focus())
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // A dialog takes no focus until it has been laid out.
            self.has_had_focus |= field.has_focus();
            if !self.has_had_focus {
                field.request_focus();
            }
            sheet::focus_first(field);
            let [is_clicked, cancels] = dialog::answers(ui, "Name It");
            [is_clicked || is_entered, cancels]
        });
        cancels
            || (is_named
                && game
                    .journal
                    .name(self.namesake, &self.typed, year)
                    .is_some())
    }
}

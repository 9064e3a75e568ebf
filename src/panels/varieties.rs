//! Genes in words, and the sheet that names a new variety.

use crate::ecology::genes::Genes;
use crate::game::Game;
use crate::game::lineages::MAX_NAME_CHARS;
use crate::ui::{sheet, theme};

const MAX_GENES_LISTED: usize = 3;
/// How far a gene must be from the wild species' to be worth a word.
const NOTABLE_DEPARTURE: f32 = 0.1;
const SHEET_WIDTH: f32 = 440.0;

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

/// Returns whether the variety has been given its name, or left with the one that it had.
pub fn ask_for_name(
    ui: &egui::Ui,
    game: &mut Game,
    number: usize,
    name: &mut String,
    escapes: bool,
) -> bool {
    let variety = &game.journal.varieties[number];
    let wilds = game.world().wilds();
    let species = wilds
        .find(&variety.species)
        .map_or(&variety.species, |index| &wilds.species[index].about.name);
    let heading = if variety.is_named {
        "Its name"
    } else {
        "A new variety"
    };
    let (is_named, closes) = sheet::show(ui, heading, SHEET_WIDTH, |ui| {
        ui.label(format!(
            "Your {species} has become something of its own: {}.",
            genes_in_words(variety.genes)
        ));
        name_field(ui, name, &variety.name)
    });
    let is_over = is_named || closes || escapes;
    if is_over {
        game.journal
            .name_variety(number, if is_named { name } else { "" });
    }
    is_over
}

/// Returns whether the player has confirmed the name.
fn name_field(ui: &mut egui::Ui, name: &mut String, suggestion: &str) -> bool {
    let question = ui.label(theme::aside(
        "It has a page in your herbarium. What will you call it?",
    ));
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(name)
            .hint_text(suggestion)
            .char_limit(MAX_NAME_CHARS);
        let field = sheet::focus_first(ui.add(field).labelled_by(question.id));
        let is_entered = (field.has_focus() || field.lost_focus())
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        ui.add(theme::main_button("Name It")).clicked() || is_entered
    })
    .inner
}

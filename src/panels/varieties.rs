//! Genes in words, and the card that names a new variety.

use crate::ecology::genes::Genes;
use crate::game::Game;
use crate::game::lineages::MAX_NAME;
use crate::ui::{sheet, theme};

/// The three genes that stand out most, each out of 100.
pub fn genes_in_words(genes: Genes) -> String {
    let notable = genes
        .departures(Genes::default())
        .into_iter()
        .take(3)
        .filter(|(_, by)| by.abs() >= 0.1);
    let words: Vec<_> = notable
        .map(|(gene, by)| {
            format!(
                "{} {:.0}",
                gene.extremes()[usize::from(by > 0.0)],
                by.abs() * 100.0
            )
        })
        .collect();
    if words.is_empty() {
        "ordinary".to_owned()
    } else {
        words.join(", ")
    }
}

/// Returns whether the variety has been given its name, or left with the one that it had.
pub fn naming(
    ui: &egui::Ui,
    game: &mut Game,
    number: usize,
    name: &mut String,
    escapes: bool,
) -> bool {
    let (variety, wilds) = (&game.journal.varieties[number], game.world().wilds());
    let species = wilds
        .find(&variety.species)
        .map_or(&variety.species, |index| &wilds.species[index].about.name);
    let (is_named, closes) = sheet::show(
        ui,
        if variety.is_named {
            "Its name"
        } else {
            "A new variety"
        },
        440.0,
        |ui| {
            ui.label(format!(
                "Your {species} has become something of its own: {}.",
                genes_in_words(variety.genes)
            ));
            ui.label(theme::aside(
                "It has a page in your herbarium. What will you call it?",
            ));
            ui.horizontal(|ui| {
                let field = sheet::lead(
                    ui.add(
                        egui::TextEdit::singleline(name)
                            .hint_text(&variety.name)
                            .char_limit(MAX_NAME),
                    ),
                );
                let is_entered = (field.has_focus() || field.lost_focus())
                    && ui.input(|input| input.key_pressed(egui::Key::Enter));
                ui.add(theme::main_button("Name It")).clicked() || is_entered
            })
            .inner
        },
    );
    if is_named || closes || escapes {
        game.journal
            .name_variety(number, if is_named { name } else { "" });
    }
    is_named || closes || escapes
}

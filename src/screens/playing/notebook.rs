//! The small sheets: help, satchel, lens, commissions, and the naming of a variety.

use super::Turn;
use crate::ecology::genes::Genes;
use crate::game::Game;
use crate::game::commissions::{self, Step};
use crate::game::lineages::MAX_NAME;
use crate::game::tools::Tool;
use crate::panels::varieties::genes_in_words;
use crate::store::keys::Keys;
use crate::store::library::Library;
use crate::stream::lens::Lens;
use crate::ui::sheet;
use crate::ui::theme;
use crate::words::counted;
use egui::{Align, Button, Label, Layout, RichText, Sense, vec2};

const HELP: [(&str, &str); 18] = [
    ("Mouse, or {look_left} and the like", "look"),
    ("{forward} {left} {back} {right}", "walk, swim or fly"),
    ("{run}", "run, or fly fast"),
    ("{jump}, {down}", "jump and dive; rise and sink in flight"),
    ("{fly}", "fly, or land. The wheel sets the speed"),
    ("Click, or {use}", "use the tool in your hand"),
    ("{press} Press", "put a plant in your herbarium"),
    ("{gather} Gather", "take seed from a grown plant"),
    (
        "{sow} Sow",
        "sow a seed. {next_packet} takes the next packet",
    ),
    (
        "{cross} Cross",
        "mate two plants of a kind. {next_packet} drops the pollen",
    ),
    ("{fell} Fell", "let light in, or weed out your own"),
    ("{rest}", "rest, for a night or a century"),
    ("{lens}", "tint plants by health, age, lineage or a gene"),
    (
        "{satchel}, {herbarium}",
        "satchel; herbarium and plant editor",
    ),
    ("{map}, {commissions}", "map and travel; commissions"),
    ("{photo}, {fullscreen}", "photo mode; fullscreen"),
    ("Esc", "pause and settings, or close a sheet"),
    ("Tab, arrows, Enter", "move about a sheet, and choose"),
];

/// A box, ticked or not.
pub fn tick(ui: &mut egui::Ui, is_ticked: bool) {
    let square = ui
        .allocate_exact_size(vec2(12.0, 19.0), Sense::hover())
        .0
        .shrink2(vec2(0.0, 3.5));
    ui.painter()
        .rect_stroke(square, 2, (1.0, theme::FAINT_INK), egui::StrokeKind::Inside);
    if is_ticked {
        ui.painter().line(
            [[0.15, 0.45], [0.45, 0.85], [1.15, -0.1]]
                .map(|at| square.lerp_inside(egui::Vec2::from(at)))
                .into(),
            (2.0, theme::ACCENT),
        );
    }
}

pub fn step(ui: &mut egui::Ui, game: &Game, step: &Step, keys: &Keys, size: f32) {
    let (reached, is_done) = (step.reached(game), step.is_done(game));
    let count = if is_done || reached == 0 {
        String::new()
    } else {
        format!("  ({reached} of {})", step.1)
    };
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 7.0;
        tick(ui, is_done);
        let colour = if is_done {
            theme::FAINT_INK
        } else {
            theme::INK
        };
        ui.add(
            Label::new(
                RichText::new(keys.fill(step.0) + &count)
                    .size(size)
                    .color(colour),
            )
            .wrap(),
        );
    });
}

pub(super) fn help(ui: &egui::Ui, keys: &Keys) -> Turn {
    let (_, closes) = sheet::show(ui, "Keys", 600.0, |ui| {
        egui::Grid::new("help").spacing([22.0, 1.0]).show(ui, |ui| {
            for (key, meaning) in HELP {
                ui.label(
                    keys.fill(key)
                        .replace("Left arrow and the like", "the arrows"),
                );
                ui.label(theme::aside(keys.fill(meaning)));
                ui.end_row();
            }
        });
        ui.label("There is no way to lose, and the world is saved as you go.");
    });
    Turn::closing_if(closes)
}

pub(super) fn satchel(ui: &egui::Ui, game: &mut Game, library: &Library) -> Turn {
    let (mut chosen, mut discarded, mut conjured) = (None, None, None);
    let (_, closes) = sheet::show(ui, "Satchel", 780.0, |ui| {
        let (journal, wilds) = (&game.journal, game.world().wilds());
        if journal.satchel.is_empty() {
            ui.label(theme::aside("It is empty. Any grown plant gives seed."));
        }
        for (place, packet) in journal.satchel.iter().enumerate() {
            let Some(species) = wilds
                .find(&packet.species)
                .map(|index| &wilds.species[index])
            else {
                continue;
            };
            let name = journal.title(
                species,
                packet.parents.first().and_then(|parent| parent.lineage),
            );
            let source = ["", "gathered: ", "crossed: "][packet.parents.len().min(2)];
            let count = if journal.is_creative {
                String::new()
            } else {
                counted(packet.seeds, "seed", "seeds") + ", "
            };
            let is_held = place == journal.hands.packet;
            ui.horizontal(|ui| {
                let button = ui.add_sized(
                    vec2(210.0, 30.0),
                    Button::new(name).selected(is_held).truncate(),
                );
                let button = if is_held { sheet::lead(button) } else { button };
                chosen = chosen.or(button.clicked().then_some(place));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    discarded = discarded.or(ui.small_button("Discard").clicked().then_some(place));
                    let note =
                        theme::aside(format!("{count}{source}{}", genes_in_words(packet.genes())))
                            .size(16.0);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(note).truncate())
                    });
                });
            });
        }
        if journal.is_creative {
            ui.label(theme::title("Every species", 20.0));
            ui.horizontal_wrapped(|ui| {
                conjured = library
                    .entries
                    .iter()
                    .filter(|entry| ui.button(&entry.kind.about.name).clicked())
                    .last();
            });
        }
    });
    discarded
        .into_iter()
        .for_each(|place| game.journal.discard(place));
    conjured
        .into_iter()
        .for_each(|entry| game.conjure(&entry.kind));
    let (hands, has_chosen) = (
        &mut game.journal.hands,
        chosen.is_some() || conjured.is_some(),
    );
    if has_chosen {
        (hands.packet, hands.tool) = (chosen.unwrap_or(hands.packet), Tool::Sow);
    }
    Turn::closing_if(closes || has_chosen)
}

pub(super) fn lens(ui: &egui::Ui, game: &mut Game) -> Turn {
    let (chosen, closes) = sheet::show(ui, "Lens", 400.0, |ui| {
        ui.label(theme::aside("Tints every plant by one thing about it."));
        let mut chosen = None;
        ui.columns(2, |columns| {
            for (number, lens) in Lens::all().enumerate() {
                let (ui, is_on) = (
                    &mut columns[usize::from(number >= 6)],
                    lens == game.stream.lens(),
                );
                let button = ui.add_sized(
                    vec2(ui.available_width(), 32.0),
                    Button::new(lens.title()).selected(is_on),
                );
                let button = if is_on { sheet::lead(button) } else { button };
                chosen = chosen.or(button.clicked().then_some(lens));
            }
        });
        chosen
    });
    chosen.into_iter().for_each(|lens| game.set_lens(lens));
    Turn::closing_if(closes || chosen.is_some())
}

pub(super) fn commissions(ui: &egui::Ui, game: &mut Game, keys: &Keys) -> Turn {
    let (chosen, closes) = sheet::show(ui, "Commissions", 640.0, |ui| {
        let (done, followed) = (
            &game.journal.done,
            game.commission().map(|commission| commission.id),
        );
        ui.label(theme::aside(format!(
            "Done: {} of {}. Take them in any order.",
            done.len(),
            commissions::ALL.len()
        )));
        let (mut all, mut chosen) = (commissions::ALL.iter().collect::<Vec<_>>(), None);
        all.sort_by_key(|commission| done.contains_key(commission.id));
        ui.spacing_mut().item_spacing.y = 3.0;
        for commission in all {
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                ui.label(theme::title(commission.title, 21.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    match done.get(commission.id) {
                        Some(year) => drop(ui.label(theme::aside(format!("done in year {year}")))),
                        None if followed == Some(commission.id) => {
                            drop(sheet::lead(ui.add(Button::new("Following").selected(true))))
                        }
                        None => {
                            chosen =
                                chosen.or(ui.button("Follow").clicked().then_some(commission.id))
                        }
                    }
                });
            });
            if !done.contains_key(commission.id) {
                commission
                    .steps
                    .iter()
                    .for_each(|own| step(ui, game, own, keys, 18.0));
                ui.label(theme::aside(keys.fill(commission.hint)));
            }
        }
        chosen
    });
    game.journal.followed = chosen.map(str::to_owned).or(game.journal.followed.take());
    Turn::closing_if(closes || chosen.is_some())
}

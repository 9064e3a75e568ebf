//! The plants that are chosen, the odds of their cross, and what can be done with them.

use super::deed::{Context, Deed};
use super::plant::Shown;
use crate::game::bench::{Job, Odds};
use crate::game::pedigree::Genet;
use crate::panels::picture;
use crate::panels::varieties::{look_in_words, percent};
use crate::screens::playing::overlay::small_print;
use crate::ui::keyboard::Help;
use crate::ui::{sheet, theme};
use egui::{Button, Label, Response, RichText, Sense};

const INTRODUCTION: &str = "Choose two of your plants to cross, or one to cross with itself. A tray \
    of seedlings is grafted onto rootstocks, so you see each one grown at once. Keep the best, and \
    cross again.";
const FIGURES_HELP: &str = "Its full height, and the genes in which it differs most from its species. Each \
    goes up to 100.";
const PICTURE_SIDE: f32 = 112.0;
const TEXT_SIZE: f32 = 17.0;
const ODDS_LISTED: usize = 6;
/// In less room, the parents lie one above the other.
const TWO_COLUMN_WIDTH: f32 = 700.0;

pub fn show(ui: &mut egui::Ui, context: &mut Context, chosen: &[Genet]) {
    let (Some(&mother), Some(&father)) = (chosen.first(), chosen.last()) else {
        ui.label(theme::aside(INTRODUCTION));
        return;
    };
    let second = |ui: &mut egui::Ui, context: &mut Context| {
        if father == mother {
            ui.vertical(|ui| {
                ui.label(theme::aside(
                    "× itself. Choose a second plant on the left to cross it with that instead.",
                ))
            });
        } else {
            card(ui, context, father);
        }
    };
    // Room for the pictures' frames.
    ui.add_space(2.0);
    if ui.available_width() > TWO_COLUMN_WIDTH {
        ui.columns(2, |columns| {
            card(&mut columns[0], context, mother);
            second(&mut columns[1], context);
        });
    } else {
        card(ui, context, mother);
        second(ui, context);
    }
    match context.game.odds([mother, father]) {
        Ok(odds) => cross(ui, context, [mother, father], &odds),
        Err(why) => drop(ui.colored_label(theme::WARNING, why + ".")),
    }
}

fn card(ui: &mut egui::Ui, context: &mut Context, genet: Genet) {
    let record = context.game.journal.pedigree.get(&genet);
    let Some(shown) = record.and_then(|record| Shown::of(context, record)) else {
        return;
    };
    ui.horizontal_top(|ui| {
        picture::show(
            ui,
            context.portraits,
            &shown.kind,
            shown.view,
            PICTURE_SIDE,
            Sense::hover(),
        );
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 1.0);
            ui.label(theme::title(&shown.title, 19.0));
            ui.label(
                RichText::new(&shown.look)
                    .size(TEXT_SIZE)
                    .color(theme::RANGE),
            );
            if !shown.carried.is_empty() {
                ui.label(RichText::new(&shown.carried).size(TEXT_SIZE));
            }
            ui.add(
                Label::new(small_print(&shown.figures))
                    .truncate()
                    .sense(Sense::focusable_noninteractive()),
            )
            .help(FIGURES_HELP);
            ui.add_space(3.0);
            ui.horizontal_wrapped(|ui| {
                context.ask_if(ui.small_button("Name").clicked(), Deed::Name(genet));
                let saplings = Button::new("Strike Saplings").small();
                job_button(
                    ui,
                    context,
                    saplings,
                    Job::Saplings(genet),
                    "A dozen exact copies, to plant out.",
                );
                context.ask_if(ui.small_button("Compost").clicked(), Deed::Compost(genet));
            });
        });
    });
}

fn cross(ui: &mut egui::Ui, context: &mut Context, pair: [Genet; 2], odds: &Odds) {
    let chance =
        |&(look, chance): &_| format!("{} {}", percent(chance), look_in_words(look, &odds.species));
    let mut listed: Vec<_> = odds.looks.iter().take(ODDS_LISTED).map(chance).collect();
    if odds.looks.len() > ODDS_LISTED {
        let rest = odds.looks[ODDS_LISTED..]
            .iter()
            .map(|(_, chance)| chance)
            .sum();
        listed.push(format!("{} others", percent(rest)));
    }
    let is_hybrid = context
        .game
        .journal
        .pedigree
        .get(&pair[0])
        .is_some_and(|mother| mother.species != odds.species.id);
    let opening = match is_hybrid {
        true => format!("A hybrid, {}. As far as you know", odds.species.about.name),
        false => "As far as you know".to_owned(),
    };
    let all: Vec<_> = odds.looks.iter().map(chance).collect();
    let words = RichText::new(format!("{opening}:  {}", listed.join("  ·  "))).size(TEXT_SIZE);
    ui.add(Label::new(words).sense(Sense::focusable_noninteractive()))
        .help(all.join("\n"));
    ui.horizontal_wrapped(|ui| {
        let tray = job_button(
            ui,
            context,
            theme::main_button("Raise a Tray"),
            Job::Tray(pair),
            "A dozen seedlings, to choose from.",
        );
        sheet::focus_first(tray);
        job_button(
            ui,
            context,
            Button::new("Packet of Seed"),
            Job::Seed(pair),
            "A dozen seeds of this cross, to sow.",
        );
        ui.label(match cost_in_words(context, Job::Tray(pair)) {
            Ok(cost) => small_print(cost),
            Err(why) => small_print(why + ".").color(theme::WARNING),
        });
    });
}

/// One that cannot be done says why when it is clicked.
fn job_button(
    ui: &mut egui::Ui,
    context: &mut Context,
    button: Button,
    job: Job,
    help: &str,
) -> Response {
    let mut button = ui.add(button);
    if button.hovered() || button.has_focus() {
        let cost = cost_in_words(context, job).unwrap_or_else(|why| why + ".");
        button = button.help(format!("{help} {cost}"));
    }
    context.ask_if(button.clicked(), Deed::Do(job));
    button
}

fn cost_in_words(context: &Context, job: Job) -> Result<String, String> {
    let game = context.game;
    let wilds = game.world().wilds();
    let first = game
        .rootstock_for(job)?
        .first()
        .map(|&index| &game.journal.satchel[index]);
    let Some((packet, species)) =
        first.and_then(|packet| Some((packet, wilds.find(&packet.species)?)))
    else {
        return Ok(String::new());
    };
    let title = game.journal.packet_title(&wilds.species[species], packet);
    let is_plain = packet
        .all_parents()
        .all(|parent| parent.genome().look().is_plain());
    let advice = if is_plain {
        ""
    } else {
        " These are a sport’s: gather plain seed to spare them."
    };
    Ok(format!(
        "It takes {} seeds of {title} as rootstock.{advice}",
        game.cost_of(job)
    ))
}

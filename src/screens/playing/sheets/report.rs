//! What a rest has done to the player's sowings, and to the wild plants around them.

use crate::game::rest::{AROUND_M, Report, Series};
use crate::screens::playing::request::{Request, SheetKind};
use crate::services::autosave::Autosave;
use crate::ui::{charts, sheet, theme};
use crate::words::counted;
use egui::vec2;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const WIDTH: f32 = 640.0;
const CHART_HEIGHT: f32 = 210.0;
const CHART_LINES: usize = 5;
/// How many sowings and wild species the words name.
const SOWINGS_TOLD: usize = 8;
const WILD_SPECIES_TOLD: usize = 3;
/// A lineage's reach is mentioned once it has grown by more than this.
const NOTABLE_SPREAD_M: f32 = 5.0;

pub fn show(ui: &egui::Ui, report: &Report, autosave: Option<&Autosave>) -> Request {
    let own = most_changed_first(&report.own);
    let wild = most_changed_first(&report.wild);
    // The report also counts the year in which the rest began.
    let heading = match report.years - 1 {
        1 => "A year has passed".to_owned(),
        years => format!("{years} years have passed"),
    };
    let restore_year = autosave
        .and_then(|autosave| autosave.restore_year)
        .filter(|&year| report.is_long && year == report.first_year);
    let (request, closes) = sheet::show(ui, &heading, WIDTH, |ui| {
        if !own.is_empty() {
            chart(ui, "Your living plants", report.first_year, &own);
        } else if !wild.is_empty() {
            chart(
                ui,
                "Wild trees and shrubs around you",
                report.first_year,
                &wild,
            );
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        tell_of_sowings(ui, &own);
        if !wild.is_empty() {
            tell_of_the_wild(ui, &wild);
        }
        ui.add_space(10.0);
        ui.horizontal(|ui| buttons(ui, restore_year)).inner
    });
    if closes { Request::Close } else { request }
}

/// Leaves out those that had no plants at either end of the rest.
fn most_changed_first(all: &BTreeMap<usize, Series>) -> Vec<&Series> {
    let mut present: Vec<_> = all
        .values()
        .filter(|series| series.first_and_last() != (0, 0))
        .collect();
    present.sort_by_key(|series| {
        let (first, last) = series.first_and_last();
        Reverse(first.abs_diff(last))
    });
    present
}

fn chart(ui: &mut egui::Ui, title: &str, first_year: i32, all: &[&Series]) {
    let lines: Vec<_> = all
        .iter()
        .take(CHART_LINES)
        .map(|series| (series.name.as_str(), &series.counts[..]))
        .collect();
    let size = vec2(ui.available_width(), CHART_HEIGHT);
    charts::counts(ui, title, first_year, &lines, size);
}

fn tell_of_sowings(ui: &mut egui::Ui, own: &[&Series]) {
    for series in own.iter().take(SOWINGS_TOLD) {
        ui.label(fate(series));
    }
    if own.is_empty() {
        ui.label("Nothing of yours was growing. Sow something, and rest again.");
    } else if own.len() > SOWINGS_TOLD {
        let others = counted(own.len() - SOWINGS_TOLD, "other sowing", "other sowings");
        ui.label(theme::aside(format!("The map has {others}.")));
    }
}

fn tell_of_the_wild(ui: &mut egui::Ui, wild: &[&Series]) {
    let told = wild.iter().take(WILD_SPECIES_TOLD);
    let fates: Vec<_> = told.map(|series| fate(series)).collect();
    ui.add_space(6.0);
    ui.label(theme::aside(format!(
        "Wild, within {AROUND_M} m of you: {}",
        fates.join(" ")
    )));
}

fn fate(series: &Series) -> String {
    let name = &series.name;
    let (first, last) = series.first_and_last();
    let reach = match series.ends {
        Some([before, after]) if after.reach_m > before.reach_m + NOTABLE_SPREAD_M => {
            format!(", as far as {} m from the sowing", after.reach_m)
        }
        _ => String::new(),
    };
    match last {
        0 => format!("{name} died out."),
        1 if first == 0 => format!("{name} came in: there is one."),
        _ if first == 0 => format!("{name} came in: there are {last}."),
        _ if last > first => format!("{name} spread from {first} to {last}{reach}."),
        _ if last < first => format!("{name} fell from {first} to {last}."),
        _ => format!("{name} held at {last}."),
    }
}

/// `restore_year` is given if this rest can be undone.
fn buttons(ui: &mut egui::Ui, restore_year: Option<i32>) -> Request {
    let goes_on = sheet::focus_first(ui.add(theme::main_button("Go On"))).clicked();
    let goes_back =
        restore_year.is_some_and(|year| ui.button(format!("Go Back to Year {year}")).clicked());
    if goes_back {
        Request::Open(SheetKind::GoingBack)
    } else {
        Request::close_if(goes_on)
    }
}

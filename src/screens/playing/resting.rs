//! Choosing a rest, the report after it, and going back to before it.

use super::{Sheet, Turn};
use crate::game::rest::{AROUND_M, Report, Series, Span};
use crate::screens::Next;
use crate::services::Services;
use crate::ui::charts;
use crate::ui::dialog;
use crate::ui::sheet;
use crate::ui::theme;
use crate::words::counted;
use egui::{Button, Key, vec2};

/// How many lines the chart has, and how many lineages the words name.
const CHARTED: usize = 5;
const TOLD: usize = 8;

pub(super) fn choose(ui: &egui::Ui, services: &mut Services) -> Turn {
    let (chosen, closes) = sheet::show(ui, "Rest", 300.0, |ui| {
        let mut chosen = None;
        for (span, key) in
            Span::ALL
                .into_iter()
                .zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5])
        {
            let button = ui.add_sized(
                vec2(ui.available_width(), 36.0),
                Button::new(span.name()).shortcut_text(key.name()),
            );
            let is_chosen =
                sheet::lead(button).clicked() || ui.input(|input| input.key_pressed(key));
            chosen = chosen.or(is_chosen.then_some(span));
        }
        ui.label(theme::aside(
            "You can wake at any time. After ten years or more, you can also go back.",
        ));
        chosen
    });
    if let Some((span, open)) = chosen.zip(services.open.as_mut()) {
        services
            .autosave
            .iter_mut()
            .filter(|_| span.is_long())
            .for_each(|autosave| autosave.keep_restore_point(open));
        open.game.begin_rest(span);
    }
    Turn::closing_if(closes || chosen.is_some())
}

fn fate(series: &Series) -> String {
    let (name, (first, last)) = (&series.name, series.first_and_last());
    let reach = series
        .ends
        .filter(|[first, last]| last.reach_m > first.reach_m + 5.0);
    let reach = reach.map_or(String::new(), |[_, last]| {
        format!(", as far as {} m from the sowing", last.reach_m)
    });
    match last {
        0 => format!("{name} died out."),
        1 if first == 0 => format!("{name} came in: there is one."),
        _ if first == 0 => format!("{name} came in: there are {last}."),
        _ if last > first => format!("{name} spread from {first} to {last}{reach}."),
        _ if last < first => format!("{name} fell from {first} to {last}."),
        _ => format!("{name} held at {last}."),
    }
}

pub(super) fn report(ui: &egui::Ui, report: &Report, services: &Services) -> Turn {
    let change = |series: &&Series| {
        std::cmp::Reverse(
            series
                .first_and_last()
                .0
                .abs_diff(series.first_and_last().1),
        )
    };
    let [own, wild] = [&report.own, &report.wild].map(|all| {
        let mut all: Vec<_> = all
            .values()
            .filter(|series| series.first_and_last() != (0, 0))
            .collect();
        all.sort_by_key(change);
        all
    });
    let heading = if report.years == 2 {
        "A year has passed".to_owned()
    } else {
        format!("{} years have passed", report.years - 1)
    };
    let can_go_back = report.is_long
        && services
            .autosave
            .as_ref()
            .is_some_and(|autosave| autosave.restore_year == Some(report.first_year));
    let (turn, closes) = sheet::show(ui, &heading, 640.0, |ui| {
        let (title, charted) = if own.is_empty() {
            ("Wild trees and shrubs around you", &wild)
        } else {
            ("Your living plants", &own)
        };
        if !charted.is_empty() {
            let lines: Vec<_> = charted
                .iter()
                .take(CHARTED)
                .map(|series| (series.name.as_str(), &series.counts[..]))
                .collect();
            charts::counts(
                ui,
                title,
                report.first_year,
                &lines,
                vec2(ui.available_width(), 210.0),
            );
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        own.iter()
            .take(TOLD)
            .for_each(|series| drop(ui.label(fate(series))));
        if own.is_empty() {
            ui.label("Nothing of yours was growing. Sow something, and rest again.");
        } else if own.len() > TOLD {
            ui.label(theme::aside(format!(
                "The map has {}.",
                counted(own.len() - TOLD, "other sowing", "other sowings")
            )));
        }
        if !wild.is_empty() {
            let fates: Vec<_> = wild.iter().take(3).map(|series| fate(series)).collect();
            ui.add_space(6.0);
            ui.label(theme::aside(format!(
                "Wild, within {AROUND_M} m of you: {}",
                fates.join(" ")
            )));
        }
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            let goes_on = sheet::lead(ui.add(theme::main_button("Go On"))).clicked();
            let goes_back = can_go_back
                && ui
                    .button(format!("Go Back to Year {}", report.first_year))
                    .clicked();
            if goes_back {
                Turn::To(Sheet::GoingBack)
            } else {
                Turn::closing_if(goes_on)
            }
        })
        .inner
    });
    if closes { Turn::Close } else { turn }
}

pub(super) fn going_back(ui: &egui::Ui, services: &mut Services) -> Turn {
    let Some(autosave) = &mut services.autosave else {
        return Turn::Close;
    };
    let [goes, stays] = dialog::modal(
        ui,
        &format!("Go back to year {}?", autosave.restore_year.unwrap_or(0)),
        |ui| {
            ui.label(
            "The world and your notebook will be as they were\nbefore that rest. What has happened since is undone.",
        );
            dialog::answers(ui, "Go Back")
        },
    );
    match goes.then(|| autosave.restore_point()) {
        Some(Ok(point)) => Turn::Leave(Next::RestorePoint(point.into())),
        Some(Err(error)) => {
            services.report(&error);
            Turn::Close
        }
        None => Turn::closing_if(stays),
    }
}

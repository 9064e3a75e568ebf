//! The errand that the player is following, what else is worth doing, and the pegs round a plot.

use super::projection::Projection;
use crate::game::Game;
use crate::game::requests::{Goal, Plot};
use crate::screens::playing::checklist;
use crate::screens::playing::overlay::{slip_title, small_print};
use crate::store::keys::Keys;
use crate::ui::theme;
use crate::words::distance;
use egui::{Label, Shape, Stroke, vec2};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

const WIDE_WIDTH: f32 = 330.0;
const NARROW_WIDTH: f32 = 280.0;
const STEP_TEXT_SIZE: f32 = 16.0;

/// A narrow screen has room only for the next step.
pub fn show(ui: &mut egui::Ui, game: &Game, keys: &Keys, is_wide: bool) {
    ui.set_max_width(if is_wide { WIDE_WIDTH } else { NARROW_WIDTH });
    if game.journal.is_trial {
        ui.label(slip_title("A trial"));
        ui.label(small_print("Nothing that you do here is kept."));
        ui.label(small_print(
            keys.fill("{herbarium} goes back to the editor."),
        ));
        return;
    }
    let errands = game.errands();
    let mut briefs = errands.iter().filter_map(|errand| game.brief(errand));
    if let Some(brief) = briefs.next() {
        ui.add(Label::new(slip_title(&brief.title)).wrap());
        let tallies = &brief.standing.tallies;
        let next = tallies.iter().position(|tally| !tally.is_met());
        for (index, tally) in tallies.iter().enumerate() {
            if is_wide || Some(index) == next {
                checklist::tally(ui, tally, keys, STEP_TEXT_SIZE);
            }
        }
        let away_m = brief
            .plot
            .map(|plot| plot.middle().distance(game.camera.ground()) - plot.radius_m());
        let way = away_m.filter(|away_m| *away_m > PEGS_SEEN_M).map(|away_m| {
            keys.fill(&format!(
                "It is {} off. Go There is in {{commissions}}.",
                distance(away_m)
            ))
        });
        if let Some(words) = way.or(brief.standing.lack) {
            ui.add(Label::new(small_print(words).color(theme::ACCENT)).wrap());
        }
    }
    ui.add_space(3.0);
    for other in briefs.filter(|_| is_wide) {
        ui.add(Label::new(small_print(format!("Or: {}", other.title))).truncate());
    }
    ui.label(small_print(
        keys.fill("{commissions} errands  ·  {help} help"),
    ));
}

/// A plot's pegs are drawn from this far outside it.
const PEGS_SEEN_M: f64 = 70.0;

/// Round the plot of the request that is followed, and of any other that the player stands in.
pub fn paint_pegs(ui: &egui::Ui, game: &Game) {
    let followed = game
        .journal
        .pursued
        .as_ref()
        .and_then(|errand| game.plot_of(errand));
    for (_, request) in game.open_requests() {
        let plot = request.plot;
        let away_m = plot.middle().distance(game.camera.ground()) - plot.radius_m();
        let is_shown = away_m
            < if followed == Some(plot) {
                PEGS_SEEN_M
            } else {
                0.0
            };
        if is_shown && !matches!(request.goal, Goal::Scar { .. }) {
            paint_ring(ui, game, plot);
        }
    }
}

/// Each peg has a pennant.
fn paint_ring(ui: &egui::Ui, game: &Game, plot: Plot) {
    const APART_M: f64 = 5.0;
    const PEG_M: f64 = 1.1;
    /// Against the peg's length on the screen, up to a limit in points.
    const PENNANT: f32 = 0.3;
    const LARGEST_PENNANT: f32 = 22.0;

    let projection = Projection::new(ui, &game.camera);
    let count = (TAU * plot.radius_m() / APART_M) as u32;
    for peg in 0..count {
        let at = plot.middle()
            + DVec2::from_angle(TAU * f64::from(peg) / f64::from(count)) * plot.radius_m();
        let foot = DVec3::new(at.x, game.world().land().spot(at).surface().into(), at.y);
        let top = projection.on_screen(foot + DVec3::Y * PEG_M);
        if let Some(((foot, _), (top, _))) = projection.on_screen(foot).zip(top) {
            let size = (foot.distance(top) * PENNANT).min(LARGEST_PENNANT);
            let pennant = vec![
                top,
                top + vec2(size * 1.4, size / 2.0),
                top + vec2(0.0, size),
            ];
            ui.painter()
                .line_segment([foot, top], Stroke::new(1.5, theme::PAPER));
            ui.painter().add(Shape::convex_polygon(
                pennant,
                theme::ERRAND,
                Stroke::new(1.0, theme::PAPER),
            ));
        }
    }
}

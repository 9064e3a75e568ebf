//! The commission that the player is following.

use crate::game::Game;
use crate::screens::playing::checklist;
use crate::screens::playing::overlay::{slip_title, small_print};
use crate::store::keys::Keys;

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
    if let Some(commission) = game.commission() {
        ui.label(slip_title(commission.title));
        let next = commission.steps.iter().position(|step| !step.is_done(game));
        for (index, step) in commission.steps.iter().enumerate() {
            if is_wide || Some(index) == next {
                checklist::step(ui, game, step, keys, STEP_TEXT_SIZE);
            }
        }
    }
    ui.label(small_print(
        keys.fill("{commissions} commissions  ·  {help} help"),
    ));
}

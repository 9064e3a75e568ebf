//! The list of keys.

use crate::screens::playing::request::Request;
use crate::store::keys::Keys;
use crate::ui::{sheet, theme};

const WIDTH: f32 = 600.0;

/// Keys, and what they do. `{name}` stands for the key that is bound to that action.
const HELP: [(&str, &str); 21] = [
    ("Mouse, or {look_left} and the like", "look"),
    (
        "{forward} {left} {back} {right}, {run}",
        "walk, swim or fly; go faster",
    ),
    (
        "{jump}, {down}",
        "jump; creep or dive. In flight, rise and sink",
    ),
    ("{fly}", "fly, or land. The wheel, + and - set the speed"),
    ("Click, or {use}", "use the tool in your hand"),
    ("{press} Press", "put a plant in your herbarium"),
    ("{gather} Gather", "take seed from a grown plant"),
    (
        "{sow} Sow",
        "sow a seed. {next_packet} takes the next packet",
    ),
    (
        "{pattern}, {undo}",
        "sow in rows, avenues or drifts; undo a sowing",
    ),
    (
        "{cross} Cross",
        "mate two plants of a kin. {next_packet} drops the pollen",
    ),
    ("{fell} Fell", "let light in, or weed out your own"),
    (
        "{cutting} Cutting",
        "take an exact copy of a plant to your bench",
    ),
    ("{fence} Fence", "keep deer off your saplings"),
    ("{bench}", "potting bench: breed, name and copy plants"),
    ("{rest}", "rest, for a night or for centuries"),
    ("{lens}", "tint plants by health, age, sports or a gene"),
    (
        "{satchel}, {herbarium}, {guide}",
        "satchel; herbarium and editor; field guide",
    ),
    ("{map}, {commissions}", "map and travel; errands"),
    (
        "{photo}, {fullscreen}",
        "photo mode and the tripod; fullscreen",
    ),
    ("Esc", "pause, chronicle and settings, or close a sheet"),
    (
        "Tab, arrows, Enter",
        "move about a sheet, and choose. Page Down scrolls",
    ),
];

pub fn show(ui: &egui::Ui, keys: &Keys) -> Request {
    let (_, closes) = sheet::show(ui, "Keys", WIDTH, |ui| {
        egui::Grid::new("help").spacing([22.0, 1.0]).show(ui, |ui| {
            for (key, meaning) in HELP {
                // The usual keys for looking have a shorter name.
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
    Request::close_if(closes)
}

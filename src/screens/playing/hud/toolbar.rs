//! The tools with their keys, and a line on what the player holds.

use crate::botany::species::Species;
use crate::game::Game;
use crate::game::journal::Hands;
use crate::game::tools::Tool;
use crate::screens::playing::controls::action_for;
use crate::screens::playing::overlay::small_print;
use crate::store::keys::Keys;
use crate::ui::theme;
use egui::{RichText, Role, WidgetInfo};

/// The inset at which another slip lies above this one.
pub const CLEARANCE: f32 = 62.0;

pub fn show(ui: &mut egui::Ui, game: &Game, keys: &Keys) {
    let hands = &game.journal.hands;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        for tool in Tool::ALL {
            slot(ui, tool, tool == hands.tool, keys);
        }
        ui.label(theme::aside(keys.fill("{bench} Bench")));
    });
    let tool_note = match hands.tool {
        Tool::Sow => packet_note(game, keys),
        Tool::Cross => pollen_note(game, keys),
        Tool::Cutting => Some(keys.fill("Cuttings go to your potting bench: {bench}")),
        Tool::Fence => Some(keys.fill(&format!(
            "A ring {} m across, round where you stand  ·  {{pattern}} another size",
            hands.ring.radius_m() * 2.0
        ))),
        Tool::Press | Tool::Gather | Tool::Fell => None,
    };
    if let Some(note) = tool_note.or_else(|| flight_note(hands, keys)) {
        ui.add_space(2.0);
        ui.label(small_print(note));
    }
}

fn slot(ui: &mut egui::Ui, tool: Tool, is_held: bool, keys: &Keys) {
    let words = format!("{} {}", keys.label(action_for(tool)), tool.name());
    let colour = if is_held {
        theme::ACCENT
    } else {
        theme::FAINT_INK
    };
    let response = ui.label(RichText::new(&words).color(colour));
    response.widget_info(|| WidgetInfo::selected(Role::Label, true, is_held, &words));
    if is_held {
        let rect = response.rect;
        ui.painter()
            .hline(rect.x_range(), rect.bottom(), (2.0, theme::ACCENT));
    }
}

fn species<'a>(game: &'a Game, id: &str) -> Option<&'a Species> {
    let wilds = game.world().wilds();
    Some(&wilds.species[wilds.find(id)?])
}

fn packet_note(game: &Game, keys: &Keys) -> Option<String> {
    let journal = &game.journal;
    let packet = journal.packet()?;
    let name = journal.packet_title(species(game, &packet.species)?, packet);
    let saplings = if packet.are_saplings {
        ", saplings"
    } else {
        ""
    };
    let count = if journal.is_creative {
        String::new()
    } else {
        format!(" × {}", packet.seeds)
    };
    let undo = if game.can_undo() {
        "  ·  {undo} undo"
    } else {
        ""
    };
    let hint = keys.fill(&format!(
        "{} ({{pattern}})  ·  {{next_packet}} next packet  ·  {{satchel}} satchel{undo}",
        journal.hands.pattern.name()
    ));
    Some(format!("{name}{saplings}{count}  ·  {hint}"))
}

fn pollen_note(game: &Game, keys: &Keys) -> Option<String> {
    let journal = &game.journal;
    let pollen = journal.hands.pollen.as_ref()?;
    let name = journal.title(
        species(game, &pollen.species)?,
        journal.variety_of([pollen]),
    );
    let hint = keys.fill("{next_packet} puts it away");
    Some(format!("Holding pollen of {name}  ·  {hint}"))
}

fn flight_note(hands: &Hands, keys: &Keys) -> Option<String> {
    hands.is_flying.then(|| {
        let hint = keys.fill("{jump} up  ·  {down} down  ·  {fly} land");
        format!("Flying at {:.0} m/s (wheel)  ·  {hint}", hands.flight_speed)
    })
}

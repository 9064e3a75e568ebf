//! The list of the player's plants, and of the packets that a tray can be raised from.

use super::deed::{Context, Deed};
use super::plant::Shown;
use crate::game::pedigree::{Genet, Record};
use crate::panels::picture;
use crate::screens::playing::overlay::small_print;
use crate::screens::playing::packet_card::{PICTURE_SIDE, PacketCard};
use crate::ui::keyboard::Help;
use crate::ui::theme;
use egui::{Label, RichText, Role, Sense, UiBuilder, WidgetInfo};

const HEADING_SIZE: f32 = 21.0;
const TEXT_SIZE: f32 = 16.0;
const NO_PLANTS: &str = "None yet. Take a cutting ({cutting}) from any plant, or raise a packet below and keep a seedling.";

pub fn show(ui: &mut egui::Ui, context: &mut Context, chosen: &[Genet]) {
    let game = context.game;
    ui.label(theme::title("Your plants", HEADING_SIZE));
    if game.journal.pots.is_empty() {
        ui.label(theme::aside(context.keys.fill(NO_PLANTS)));
    }
    for record in game.journal.potted().rev() {
        plant_row(ui, context, record, chosen.contains(&record.genet()));
    }
    ui.add_space(6.0);
    ui.label(theme::title("Your seed", HEADING_SIZE));
    for card in PacketCard::all(game)
        .iter()
        .rev()
        .filter(|card| !card.packet.are_saplings)
    {
        ui.horizontal_top(|ui| {
            card.show_picture(ui, context.portraits);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(&card.title).size(TEXT_SIZE));
                ui.add(Label::new(small_print(&card.note)).truncate());
                let raise = ui
                    .small_button("Raise")
                    .help("A tray from this packet's own seed");
                raise.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Raise {}", card.title))
                });
                context.ask_if(raise.clicked(), Deed::Raise(card.index));
            });
        });
    }
}

fn plant_row(ui: &mut egui::Ui, context: &mut Context, record: &Record, is_chosen: bool) {
    let Some(shown) = Shown::of(context, record) else {
        return;
    };
    let contents = |ui: &mut egui::Ui| {
        ui.set_width(ui.available_width());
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
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(&shown.title).size(TEXT_SIZE));
                ui.label(
                    RichText::new(&shown.look)
                        .size(TEXT_SIZE)
                        .color(theme::RANGE),
                );
                ui.add(Label::new(small_print(&shown.carried)).truncate());
            });
        });
    };
    let row = ui.scope_builder(
        UiBuilder::new()
            .id_salt(record.genet())
            .sense(Sense::click()),
        |ui| {
            let fill = match is_chosen {
                true => ui.visuals().widgets.active.weak_bg_fill,
                false if ui.response().hovered() => theme::SHADED_PAPER,
                false => theme::PAPER,
            };
            egui::Frame::new()
                .fill(fill)
                .corner_radius(3)
                .inner_margin(4)
                .show(ui, contents);
        },
    );
    let name = format!("{}, {}", shown.title, shown.look);
    row.response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
    context.ask_if(row.response.clicked(), Deed::Choose(record.genet()));
}

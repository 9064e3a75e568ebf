//! The card that lies over a paused world, with the keys and the settings.

use super::herbarium::Herbarium;
use super::start_menu::StartMenu;
use super::{Kit, Next, theme};
use crate::render::quality::Quality;
use crate::store::settings::{FRAME_CAPS, RENDER_SCALES};
use egui::{Align2, Button, Slider, vec2};

const KEYS: [(&str, &str); 6] = [
    ("Mouse", "look"),
    ("W A S D, or arrows", "fly"),
    ("Space, C", "up, down"),
    ("Shift, wheel", "boost, set speed"),
    ("H", "herbarium"),
    ("F3", "frame statistics"),
];

pub fn show(ui: &egui::Ui, kit: &mut Kit, is_paused: &mut bool, plants: &str) -> Next {
    let seed = kit.open.as_ref().map(|open| open.world.seed.clone()).unwrap_or_default();
    let name = kit.autosave.as_ref().map_or("a world that is not saved".to_owned(), |autosave| autosave.name.clone());
    let year = kit.open.as_ref().map_or(0, |open| open.world.calendar.year());
    let mut clicked = [false; 4];
    egui::Area::new(egui::Id::unique("pause")).anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ui, |ui| {
        theme::card().show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(200.0);
                    ui.label(theme::title("Paused", 38.0));
                    ui.add(egui::Label::new(theme::aside(format!("Year {year} in {name}"))).truncate());
                    ui.add_space(10.0);
                    let buttons = [
                        theme::main_button("Resume"),
                        Button::new(plants),
                        Button::new("Start Menu"),
                        Button::new("Quit"),
                    ];
                    clicked = buttons.map(|button| ui.add_sized(vec2(200.0, 40.0), button).clicked());
                });
                ui.add_space(20.0);
                ui.vertical(|ui| settings_and_keys(ui, kit));
            });
        });
    });
    let [resume, herbarium, start_menu, quit] = clicked;
    *is_paused &= !resume;
    if herbarium {
        Next::Visit(Herbarium::screen(kit))
    } else if start_menu && kit.may_leave() {
        Next::Go(StartMenu::screen(kit, &seed))
    } else if quit {
        Next::Quit
    } else {
        Next::Stay
    }
}

fn settings_and_keys(ui: &mut egui::Ui, kit: &mut Kit) {
    let (settings, mut is_settled) = (&mut kit.settings, false);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (quality, name) in Quality::ALL.into_iter().zip(["Low", "Medium", "High", "Ultra"]) {
            is_settled |= ui.selectable_value(&mut settings.quality, quality, name).changed();
        }
    });
    egui::Grid::new("settings").show(ui, |ui| {
        let scale = Slider::new(&mut settings.render_scale, RENDER_SCALES).step_by(0.05).fixed_decimals(2);
        let cap = Slider::new(&mut settings.frame_cap, FRAME_CAPS).logarithmic(true).integer();
        for (name, slider) in [("Render scale", scale), ("Frame cap", cap)] {
            ui.label(name);
            let slider = ui.add(slider);
            is_settled |= slider.drag_stopped() || (slider.changed() && !slider.dragged());
            ui.end_row();
        }
    });
    ui.add_space(6.0);
    egui::Grid::new("keys").spacing([18.0, 0.0]).show(ui, |ui| {
        for (keys, action) in KEYS {
            ui.label(keys);
            ui.label(theme::aside(action));
            ui.end_row();
        }
    });
    if is_settled {
        kit.apply_settings();
    }
}

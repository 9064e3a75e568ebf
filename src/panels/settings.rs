//! The sheet of settings. Each takes effect, and is kept, as soon as it is changed.

use crate::intents::Intents;
use crate::quality::Quality;
use crate::render::Preset;
use crate::services::Services;
use crate::store::keys::{Action, Keys};
use crate::store::settings::{Group, SettingValue, Settings};
use crate::ui::{sheet, theme};
use egui::{Button, Slider, SliderClamping, Vec2, vec2};

const SHEET_WIDTH: f32 = 560.0;
/// Keeps the sheet from shrinking around a short tab.
const MIN_SHEET_HEIGHT: f32 = 300.0;
/// Of the captions, and of the sliders beside them.
const COLUMN_WIDTH: f32 = 190.0;
/// A narrower screen has its keys in one column.
const WIDTH_FOR_TWO_COLUMNS: f32 = 730.0;
const KEY_BUTTON_SIZE: Vec2 = vec2(118.0, 24.0);

#[derive(Default)]
pub struct SettingsSheet {
    group: Group,
    /// The action that the next key is for.
    rebinding: Option<Action>,
}

impl SettingsSheet {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services, intents: &Intents) -> bool {
        // While a key is awaited, Esc only ends the wait.
        let escapes = intents.escape && self.rebinding.take().is_none();
        self.rebinding.take_if(|_| self.group != Group::Keys);
        let mut has_changed = false;
        if let Some((action, key)) = self.rebinding.zip(intents.key) {
            services.settings.keys.bind(action, key);
            self.rebinding = None;
            has_changed = true;
            // The key is spent, and must not also press a button.
            ui.ctx().input_mut(|input| input.events.clear());
        }
        let (_, closes) = sheet::show(ui, "Settings", SHEET_WIDTH, |ui| {
            ui.set_min_height(MIN_SHEET_HEIGHT);
            ui.horizontal(|ui| self.tabs(ui));
            ui.add_space(4.0);
            has_changed |= match self.group {
                Group::Keys => self.key_bindings(ui, &mut services.settings.keys),
                group => fields(ui, &mut services.settings, group),
            };
        });
        if has_changed {
            services.apply_settings();
        }
        closes || escapes
    }

    fn tabs(&mut self, ui: &mut egui::Ui) {
        for group in [Group::Picture, Group::Comfort, Group::Sound, Group::Keys] {
            let tab = ui.selectable_value(&mut self.group, group, tab_name(group));
            if group == self.group {
                sheet::focus_first(tab);
            }
        }
    }

    /// Returns whether the keys have been reset.
    fn key_bindings(&mut self, ui: &mut egui::Ui, keys: &mut Keys) -> bool {
        let actions: Vec<_> = Action::all().collect();
        let is_wide = ui.ctx().content_rect().width() >= WIDTH_FOR_TWO_COLUMNS;
        let rows = actions.len().div_ceil(if is_wide { 2 } else { 1 });
        egui::Grid::new("keys").spacing([14.0, 3.0]).show(ui, |ui| {
            for row in 0..rows {
                for &action in actions.iter().skip(row).step_by(rows) {
                    self.key_binding(ui, keys, action);
                }
                ui.end_row();
            }
        });
        let footer = ui.horizontal(|ui| {
            let resets = ui.button("Usual keys").clicked();
            ui.label(theme::aside("A key that is taken is swapped."));
            resets
        });
        let resets = footer.inner;
        if resets {
            keys.reset();
        }
        resets
    }

    fn key_binding(&mut self, ui: &mut egui::Ui, keys: &Keys, action: Action) {
        ui.label(action.title());
        let is_rebinding = self.rebinding == Some(action);
        let text = if is_rebinding {
            "press a key".to_owned()
        } else {
            keys.label(action)
        };
        let button = Button::new(text).selected(is_rebinding);
        if ui.add_sized(KEY_BUTTON_SIZE, button).clicked() {
            self.rebinding = Some(action);
        }
    }
}

fn tab_name(group: Group) -> &'static str {
    match group {
        Group::Picture => "Picture",
        Group::Comfort => "Comfort",
        Group::Sound => "Sound",
        Group::Keys => "Keys",
    }
}

/// Returns whether a change is finished, which it is not while a slider is held.
fn fields(ui: &mut egui::Ui, settings: &mut Settings, group: Group) -> bool {
    let canopy_reach_m = f64::from(Preset::of(settings.quality).reach.canopy_m);
    let mut has_changed = false;
    ui.spacing_mut().slider_width = COLUMN_WIDTH;
    let grid = egui::Grid::new(tab_name(group))
        .min_col_width(COLUMN_WIDTH)
        .spacing([10.0, 10.0]);
    grid.show(ui, |ui| {
        for (field_group, name, title, slot) in settings.fields() {
            if field_group != group {
                continue;
            }
            let caption = ui.label(title).id;
            has_changed |= match slot {
                SettingValue::Quality(quality) => {
                    ui.horizontal(|ui| quality_buttons(ui, quality)).inner
                }
                SettingValue::Flag(flag) => ui.checkbox(flag, "").labelled_by(caption).changed(),
                SettingValue::Number(number, range, step) => {
                    let slider = Slider::new(number, range)
                        .step_by(step)
                        .clamping(SliderClamping::Edits);
                    let slider = match name {
                        "view_distance" => in_metres(slider, canopy_reach_m),
                        _ => slider
                            .fixed_decimals(if step < 1.0 { 2 } else { 0 })
                            .logarithmic(name == "frame_cap"),
                    };
                    let response = ui.add(slider).labelled_by(caption);
                    response.drag_stopped() || (response.changed() && !response.dragged())
                }
            };
            ui.end_row();
        }
    });
    has_changed
}

/// Returns whether another has been chosen.
fn quality_buttons(ui: &mut egui::Ui, quality: &mut Quality) -> bool {
    ui.spacing_mut().item_spacing.x = 2.0;
    let names = ["Low", "Medium", "High", "Ultra"];
    let mut has_changed = false;
    for (choice, name) in Quality::ALL.into_iter().zip(names) {
        has_changed |= ui.selectable_value(quality, choice, name).changed();
    }
    has_changed
}

/// Makes a slider over multiples of `unit_m` show metres, and take them when they are typed.
fn in_metres(slider: Slider<'_>, unit_m: f64) -> Slider<'_> {
    slider
        .custom_formatter(move |multiple, _| format!("{:.0} m", multiple * unit_m))
        .custom_parser(move |text| {
            let metres: f64 = text.trim_end_matches(['m', ' ']).parse().ok()?;
            Some(metres / unit_m)
        })
}

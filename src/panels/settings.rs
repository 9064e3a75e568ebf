//! The sheet of settings. Each takes effect, and is kept, as soon as it is changed.

use crate::intents::Intents;
use crate::quality::Quality;
use crate::render::Preset;
use crate::services::Services;
use crate::store::keys::{Action, Keys};
use crate::store::settings::{Group, Slot};
use crate::ui::sheet;
use crate::ui::theme;
use egui::{Button, Slider, vec2};

#[derive(Default)]
pub struct SettingsSheet {
    group: Group,
    /// The action that the next key is for.
    listening: Option<Action>,
}

impl SettingsSheet {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services, intents: &Intents) -> bool {
        let (escapes, mut is_settled) = (intents.escape && self.listening.take().is_none(), false);
        self.listening.take_if(|_| self.group != Group::Keys);
        if let Some((action, key)) = self.listening.zip(intents.key) {
            services.settings.keys.bind(action, key);
            (self.listening, is_settled) = (None, true);
            // The key is spent, and must not also press a button.
            ui.ctx().input_mut(|input| input.events.clear());
        }
        let (_, closes) = sheet::show(ui, "Settings", 560.0, |ui| {
            ui.set_min_height(300.0);
            ui.horizontal(|ui| {
                for group in [Group::Picture, Group::Comfort, Group::Sound, Group::Keys] {
                    let tab = ui.selectable_value(&mut self.group, group, format!("{group:?}"));
                    if group == self.group {
                        sheet::lead(tab);
                    }
                }
            });
            ui.add_space(4.0);
            is_settled |= if self.group == Group::Keys {
                self.keys(ui, &mut services.settings.keys)
            } else {
                self.fields(ui, services)
            };
        });
        if is_settled {
            services.apply_settings();
        }
        closes || escapes
    }

    /// Each of these returns whether a change is finished.
    fn fields(&self, ui: &mut egui::Ui, services: &mut Services) -> bool {
        let (mut is_settled, trees_m) =
            (false, Preset::of(services.settings.quality).reach.canopy_m);
        ui.spacing_mut().slider_width = 190.0;
        egui::Grid::new(format!("{:?}", self.group))
            .min_col_width(190.0)
            .spacing([10.0, 10.0])
            .show(ui, |ui| {
                for (_, name, title, slot) in services
                    .settings
                    .fields()
                    .into_iter()
                    .filter(|field| field.0 == self.group)
                {
                    let label = ui.label(title);
                    is_settled |= match slot {
                        Slot::Quality(quality) => {
                            ui.horizontal(|ui| {
                                ui.spacing_mut().item_spacing.x = 2.0;
                                let choices = Quality::ALL
                                    .into_iter()
                                    .zip(["Low", "Medium", "High", "Ultra"]);
                                choices
                                    .filter(|&(choice, name)| {
                                        ui.selectable_value(quality, choice, name).changed()
                                    })
                                    .count()
                                    > 0
                            })
                            .inner
                        }
                        Slot::Flag(flag) => ui.checkbox(flag, "").labelled_by(label.id).changed(),
                        Slot::Number(number, range, step) => {
                            let slider = Slider::new(number, range)
                                .step_by(step)
                                .clamping(egui::SliderClamping::Edits);
                            let slider = ui
                                .add(match name {
                                    "view_distance" => slider
                                        .custom_formatter(move |times, _| {
                                            format!("{:.0} m", times * f64::from(trees_m))
                                        })
                                        .custom_parser(move |text| {
                                            Some(
                                                text.trim_end_matches(['m', ' '])
                                                    .parse::<f64>()
                                                    .ok()?
                                                    / f64::from(trees_m),
                                            )
                                        }),
                                    _ => slider
                                        .fixed_decimals(if step < 1.0 { 2 } else { 0 })
                                        .logarithmic(name == "frame_cap"),
                                })
                                .labelled_by(label.id);
                            slider.drag_stopped() || (slider.changed() && !slider.dragged())
                        }
                    };
                    ui.end_row();
                }
            });
        is_settled
    }

    fn keys(&mut self, ui: &mut egui::Ui, keys: &mut Keys) -> bool {
        let actions: Vec<_> = Action::all().collect();
        let rows = actions.len().div_ceil(2);
        egui::Grid::new("keys").spacing([14.0, 3.0]).show(ui, |ui| {
            for row in 0..rows {
                for &action in actions.iter().skip(row).step_by(rows) {
                    ui.label(action.title());
                    let is_listening = self.listening == Some(action);
                    let text = if is_listening {
                        "press a key".to_owned()
                    } else {
                        keys.of(action).label()
                    };
                    if ui
                        .add_sized(vec2(118.0, 24.0), Button::new(text).selected(is_listening))
                        .clicked()
                    {
                        self.listening = Some(action);
                    }
                }
                ui.end_row();
            }
        });
        let resets = ui
            .horizontal(|ui| {
                (
                    ui.button("Usual keys").clicked(),
                    ui.label(theme::aside("A key that is taken is swapped.")),
                )
            })
            .inner
            .0;
        if resets {
            *keys = Keys::default();
        }
        resets
    }
}

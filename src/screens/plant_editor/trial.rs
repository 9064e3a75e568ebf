//! The trial plot's tab. It runs again whenever the climate or the species changes.

use super::climates::CLIMATES;
use crate::botany::Kind;
use crate::ecology::proving::{self, Fate, Trial, YEARS};
use crate::panels::climate_range::ClimateRange;
use crate::services::Services;
use crate::task::Task;
use crate::ui::{charts, theme};
use egui::{Slider, vec2};
use std::ops::RangeInclusive;
use std::sync::Arc;

const TEMPERATURES_C: RangeInclusive<f32> = -10.0..=32.0;
const MIN_RAIN_MM: f32 = 50.0;
const MAX_RAIN_MM: f32 = 4000.0;
const SLIDER_WIDTH: f32 = 190.0;
const VERDICT_SIZE: f32 = 24.0;
const CHART_HEIGHT: f32 = 180.0;

#[derive(Clone, Copy, PartialEq)]
struct Climate {
    temperature_c: f32,
    rain_mm: f32,
}

impl Climate {
    /// For rain it is the geometric mean, which is the middle on the slider's logarithmic scale.
    fn middle_of(range: ClimateRange) -> Self {
        Self {
            temperature_c: (range.coldest + range.warmest) / 2.0,
            rain_mm: (range.driest.max(MIN_RAIN_MM) * range.wettest)
                .sqrt()
                .round(),
        }
    }

    fn controls(&mut self, ui: &mut egui::Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (name, range) in CLIMATES {
                ui.selectable_value(self, Self::middle_of(range), name);
            }
        });
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        ui.add(
            Slider::new(&mut self.temperature_c, TEMPERATURES_C)
                .suffix(" °C")
                .max_decimals(1)
                .text("warmth"),
        );
        ui.add(
            Slider::new(&mut self.rain_mm, MIN_RAIN_MM..=MAX_RAIN_MM)
                .logarithmic(true)
                .suffix(" mm")
                .max_decimals(0)
                .text("rain"),
        );
    }
}

#[derive(Default)]
pub struct TrialPlot {
    /// Until one is chosen, the middle of the species' range is used.
    climate: Option<Climate>,
    /// What the last run was given.
    last_input: Option<(Arc<Kind>, Climate)>,
    running: Task<Trial>,
    result: Option<Trial>,
}

impl TrialPlot {
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, kind: &Arc<Kind>) {
        ui.label(format!(
            "It is sown on cleared land, and left for {YEARS} years against whatever is native \
             there."
        ));
        let native = Climate::middle_of(ClimateRange::of(&kind.habitat));
        let before = self.climate.unwrap_or(native);
        let mut climate = before;
        climate.controls(ui);
        if climate != before {
            self.climate = Some(climate);
        }
        self.keep_up_to_date(services, kind, climate);
        ui.separator();
        if let Some(trial) = &self.result {
            show_result(ui, trial);
        } else {
            ui.label(theme::aside("Sowing…"));
        }
    }

    fn keep_up_to_date(&mut self, services: &mut Services, kind: &Arc<Kind>, climate: Climate) {
        if let Some(trial) = self.running.take() {
            self.result = Some(trial);
        }
        let is_stale = self
            .last_input
            .as_ref()
            .is_none_or(|(last_kind, last_climate)| {
                !Arc::ptr_eq(last_kind, kind) || *last_climate != climate
            });
        if let Some(country) = services.surveyor.country(services.open.as_ref())
            && is_stale
            && !self.running.is_running()
        {
            self.last_input = Some((kind.clone(), climate));
            let kind = kind.clone();
            self.running.start(move || {
                proving::run(
                    country.world.wilds(),
                    kind,
                    climate.temperature_c,
                    climate.rain_mm,
                )
            });
        }
    }
}

fn show_result(ui: &mut egui::Ui, trial: &Trial) {
    let (verdict, colour) = match trial.fate {
        Fate::Thrives => ("It thrives", theme::ACCENT),
        Fate::HoldsOn => ("It holds on", theme::INK),
        Fate::DiesOut => ("It dies out", theme::WARNING),
    };
    ui.label(theme::title(verdict, VERDICT_SIZE).color(colour));
    ui.label(&trial.why);
    let yours = trial.counts.iter().map(|&[yours, _]| yours).collect();
    let natives = trial.counts.iter().map(|&[_, natives]| natives).collect();
    let size = vec2(ui.available_width(), CHART_HEIGHT);
    charts::populations(ui, [("yours", yours), ("natives", natives)], size);
}

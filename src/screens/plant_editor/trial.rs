//! The trial plot's tab. It runs again whenever the climate or the species changes.

use super::basics::CLIMATES;
use crate::botany::Kind;
use crate::ecology::proving::{self, Fate, Trial, YEARS};
use crate::services::Services;
use crate::task::Task;
use crate::ui::charts;
use crate::ui::theme;
use egui::{Slider, vec2};
use std::sync::Arc;

#[derive(Default)]
pub struct TrialPlot {
    /// Warmth and rain; until they are chosen, those of the middle of the species' range.
    climate: Option<[f32; 2]>,
    /// What the last run was given.
    asked: Option<(Arc<Kind>, [f32; 2])>,
    running: Task<Trial>,
    result: Option<Trial>,
}

fn middle([coldest, warmest, driest, wettest]: [f32; 4]) -> [f32; 2] {
    [
        (coldest + warmest) / 2.0,
        (driest.max(50.0) * wettest).sqrt().round(),
    ]
}

impl TrialPlot {
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, kind: &Arc<Kind>) {
        let habitat = &kind.habitat;
        let before = self.climate.unwrap_or(middle([
            habitat.min_temperature,
            habitat.max_temperature,
            habitat.min_rain,
            habitat.max_rain,
        ]));
        let mut climate = before;
        ui.label(format!("It is sown on cleared land, and left for {YEARS} years against whatever is native there."));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (name, ranges) in CLIMATES {
                ui.selectable_value(&mut climate, middle(ranges), name);
            }
        });
        ui.spacing_mut().slider_width = 190.0;
        ui.add(
            Slider::new(&mut climate[0], -10.0..=32.0)
                .suffix(" °C")
                .max_decimals(1)
                .text("warmth"),
        );
        ui.add(
            Slider::new(&mut climate[1], 50.0..=4000.0)
                .logarithmic(true)
                .suffix(" mm")
                .max_decimals(0)
                .text("rain"),
        );
        if climate != before {
            self.climate = Some(climate);
        }

        self.result = self.running.take().or(self.result.take());
        let is_stale = self
            .asked
            .as_ref()
            .is_none_or(|(asked, there)| !Arc::ptr_eq(asked, kind) || *there != climate);
        if let Some(country) = services
            .surveyor
            .country(services.open.as_ref())
            .filter(|_| is_stale && !self.running.is_running())
        {
            let (kind, _) = self.asked.insert((kind.clone(), climate)).clone();
            self.running
                .start(move || proving::run(country.world.wilds(), kind, climate[0], climate[1]));
        }
        ui.separator();
        let Some(trial) = &self.result else {
            ui.label(theme::aside("Sowing…"));
            return;
        };
        let (verdict, colour) = match trial.fate {
            Fate::Thrives => ("It thrives", theme::ACCENT),
            Fate::HoldsOn => ("It holds on", theme::INK),
            Fate::DiesOut => ("It dies out", theme::WARNING),
        };
        ui.label(theme::title(verdict, 24.0).color(colour));
        ui.label(&trial.why);
        let line = |which: usize| trial.counts.iter().map(|counts| counts[which]).collect();
        charts::populations(
            ui,
            [("yours", line(0)), ("natives", line(1))],
            vec2(ui.available_width(), 180.0),
        );
    }
}

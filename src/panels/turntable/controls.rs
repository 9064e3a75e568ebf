//! The sliders and switches that screens put under the turntable.

use super::Turntable;
use crate::botany::Kind;
use crate::botany::mesh::{CloseUp, LEVELS};
use crate::ui::charts::MONTHS;
use crate::ui::keyboard::Help;
use crate::ui::lists;
use egui::{Slider, SliderClamping};
use std::ops::RangeInclusive;

/// The age slider starts at this share of full growth.
const SEEDLING_GROWTH: f32 = 0.01;
/// It ends this long after death, against the years that the snag stands.
const AFTER_DEATH: f32 = 1.5;
/// The month slider is in years, and stops short of the next January.
const ONE_YEAR: RangeInclusive<f64> = 0.0..=0.999;
const YEAR_STEP: f64 = 0.001;
const DAYLIGHT_HOURS: RangeInclusive<f64> = 5.0..=19.0;
const WIND_STRENGTHS: RangeInclusive<f32> = 0.0..=2.5;
const LEVEL_NAMES: [&str; LEVELS + 1] = ["Finest mesh", "Middle mesh", "Coarsest mesh", "Impostor"];

impl Turntable {
    pub fn age_and_month(&mut self, ui: &mut egui::Ui, kind: &Kind) {
        let youngest = kind.age_at(SEEDLING_GROWTH);
        let oldest = kind.life.lifespan + kind.life.snag_years * AFTER_DEATH;
        let age = Slider::new(&mut self.individual.age, youngest..=oldest)
            .clamping(SliderClamping::Edits)
            .logarithmic(true)
            .max_decimals(1);
        captioned(ui, "Age", age, true);
        let month = Slider::new(&mut self.calendar.years, ONE_YEAR)
            .step_by(YEAR_STEP)
            .custom_formatter(|years, _| MONTHS[((years * 12.0) as usize).min(11)].to_owned());
        captioned(ui, "Month", month, true);
        self.part_picker(ui, kind);
    }

    /// The whole plant, or one part of it close up.
    fn part_picker(&mut self, ui: &mut egui::Ui, kind: &Kind) {
        let caption = |part: Option<CloseUp>| {
            part.map_or("Whole plant".to_owned(), |part| {
                format!("Its {}", part.name())
            })
        };
        let parts = CloseUp::ALL.into_iter().filter(|part| part.suits(kind));
        let mut picked = self.looking.part;
        let button = egui::ComboBox::from_id_salt("part").selected_text(caption(picked));
        lists::drop_down(ui, button, |ui| {
            for part in std::iter::once(None).chain(parts.map(Some)) {
                ui.selectable_value(&mut picked, part, caption(part));
            }
        })
        .accessible_name("Look at");
        if picked != self.looking.part {
            self.look_at(picked, kind);
        }
    }

    pub fn sun_and_wind(&mut self, ui: &mut egui::Ui) {
        let hour = Slider::new(&mut self.calendar.hour, DAYLIGHT_HOURS);
        captioned(ui, "Sun", hour, false);
        let wind = Slider::new(&mut self.wind, WIND_STRENGTHS);
        captioned(ui, "Wind", wind, false);
    }

    /// How the plant is drawn, and which individual it is.
    pub fn view_options(&mut self, ui: &mut egui::Ui) {
        let mut level = self.options.level as usize;
        let button = egui::ComboBox::from_id_salt("level");
        lists::drop_down_of(ui, button, &mut level, &LEVEL_NAMES)
            .accessible_name("Level of detail");
        self.options.level = level as u32;

        ui.checkbox(&mut self.options.wireframe, "Wireframe");
        ui.checkbox(&mut self.options.several, "Several");
        ui.checkbox(&mut self.options.figure, "Figure");

        let mut in_forest = self.individual.crowding > 0.0;
        ui.checkbox(&mut in_forest, "In forest");
        self.individual.crowding = in_forest.into();

        let another = ui
            .button("Another")
            .help("Another plant of the same species");
        if another.clicked() {
            self.individual.seed += 1;
        }
    }
}

/// egui wraps a row only between simple widgets, so this begins a new one if it lacks the room.
fn captioned(ui: &mut egui::Ui, caption: &str, slider: Slider<'_>, shows_value: bool) {
    const CAPTION_WIDTH: f32 = 56.0;
    const VALUE_WIDTH: f32 = 64.0;

    let width = CAPTION_WIDTH + ui.spacing().slider_width + VALUE_WIDTH * f32::from(shows_value);
    if ui.available_size_before_wrap().x < width {
        ui.end_row();
    }
    let caption = ui.label(caption);
    ui.add(slider.show_value(shows_value))
        .labelled_by(caption.id);
}

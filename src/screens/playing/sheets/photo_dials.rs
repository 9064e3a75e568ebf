//! The dials of photo mode: those for the moment, and those of the camera.

use crate::game::Game;
use crate::land::weather::Outlook;
use crate::scene::Camera;
use crate::ui::lists;
use egui::{ComboBox, Response, Slider, SliderClamping, Ui};
use std::ops::RangeInclusive;

const HOURS: RangeInclusive<f64> = 0.0..=23.99;
const MONTHS: RangeInclusive<f32> = 1.0..=12.99;
const MONTH_NAMES: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
const OUTLOOKS: [(Option<Outlook>, &str); 6] = [
    (None, "As it is"),
    (Some(Outlook::Clear), "Clear"),
    (Some(Outlook::Cloudy), "Cloudy"),
    (Some(Outlook::Rain), "Rain"),
    (Some(Outlook::Fog), "Fog"),
    (Some(Outlook::Snow), "Snow"),
];
const FOCAL_LENGTHS_MM: RangeInclusive<f32> = 10.0..=200.0;
const EXPOSURE_STOPS: RangeInclusive<f32> = -3.0..=3.0;
/// At the end of its range, all is sharp.
const F_NUMBERS: RangeInclusive<f32> = 0.7..=22.0;
/// At the start of its range, the camera focuses by itself.
const FOCUS_M: RangeInclusive<f32> = 0.1..=200.0;

/// Lays dials out in the rows of a grid.
pub struct Dials<'a> {
    pub ui: &'a mut Ui,
    pub in_a_row: usize,
    pub shown: usize,
}

impl Dials<'_> {
    /// Returns whether it was moved.
    fn add(&mut self, name: &str, dial: impl FnOnce(&mut Ui) -> Response) -> bool {
        let label = self.ui.label(name);
        let is_moved = dial(self.ui).labelled_by(label.id).changed();
        self.shown += 1;
        if self.shown.is_multiple_of(self.in_a_row) {
            self.ui.end_row();
        }
        is_moved
    }

    fn slider(&mut self, name: &str, slider: Slider) -> bool {
        self.add(name, |ui| ui.add(slider.clamping(SliderClamping::Edits)))
    }

    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        name: &str,
        value: &mut T,
        choices: &[(T, impl AsRef<str>)],
    ) {
        let chosen = choices.iter().find(|(choice, _)| choice == value);
        let list = ComboBox::from_id_salt(name)
            .selected_text(chosen.map_or("", |(_, words)| words.as_ref()));
        let offer = |ui: &mut Ui| {
            for (choice, words) in choices {
                ui.selectable_value(value, *choice, words.as_ref());
            }
        };
        self.add(name, |ui| lists::drop_down(ui, list, offer));
    }

    pub fn of_the_moment(&mut self, game: &mut Game) {
        const DAYS_IN_A_MONTH: f64 = 28.0;

        let mut staging = game.staging();
        let mut hour = game.calendar().hour;
        let clock =
            |hour: f64, _| format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32);
        if self.slider(
            "Hour",
            Slider::new(&mut hour, HOURS).custom_formatter(clock),
        ) {
            staging.hour = Some(hour);
        }
        let mut month = game.calendar().month();
        let date = |month: f64, _| {
            let day = (month.fract() * DAYS_IN_A_MONTH) as u32 + 1;
            format!("{day:2} {}", MONTH_NAMES[(month as usize).clamp(1, 12) - 1])
        };
        if self.slider(
            "Season",
            Slider::new(&mut month, MONTHS).custom_formatter(date),
        ) {
            staging.month = Some(month);
        }
        self.choice("Weather", &mut staging.outlook, &OUTLOOKS);
        game.stage(staging);
    }

    pub fn of_the_camera(&mut self, camera: &mut Camera) {
        let mut length_mm = camera.focal_length_mm();
        let lens = Slider::new(&mut length_mm, FOCAL_LENGTHS_MM).logarithmic(true);
        if self.slider("Lens", lens.custom_formatter(|mm, _| format!("{mm:.0} mm"))) {
            camera.set_focal_length(length_mm);
        }
        let optics = &mut camera.optics;
        let exposure = Slider::new(&mut optics.exposure_stops, EXPOSURE_STOPS).step_by(0.1);
        self.slider(
            "Exposure",
            exposure.custom_formatter(|stops, _| format!("{stops:+.1}")),
        );

        let sharp = *F_NUMBERS.end();
        let mut f_number = optics.f_number.unwrap_or(sharp);
        let named = move |number: f64, _| match number as f32 >= sharp {
            true => "Sharp".to_owned(),
            false => format!("f/{number:.1}"),
        };
        let aperture = Slider::new(&mut f_number, F_NUMBERS).logarithmic(true);
        if self.slider("Aperture", aperture.custom_formatter(named)) {
            optics.f_number = (f_number < sharp).then_some(f_number);
        }

        let automatic = *FOCUS_M.start();
        let mut focus_m = optics.focus_m.unwrap_or(automatic);
        let named = move |metres: f64, _| match metres as f32 <= automatic {
            true => "Middle".to_owned(),
            false => format!("{metres:.1} m"),
        };
        let focus = Slider::new(&mut focus_m, FOCUS_M).logarithmic(true);
        if self.slider("Focus", focus.custom_formatter(named)) {
            optics.focus_m = (focus_m > automatic).then_some(focus_m);
        }
    }
}

//! The dials of photo mode: those for the moment, and those of the camera.

use crate::game::Game;
use crate::land::weather::Outlook;
use crate::scene::Camera;
use egui::{ComboBox, Slider, SliderClamping, Ui};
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

/// Returns whether it was moved.
fn dial(ui: &mut Ui, name: &str, slider: Slider) -> bool {
    let label = ui.label(name);
    let slider = slider.clamping(SliderClamping::Edits);
    ui.add(slider).labelled_by(label.id).changed()
}

pub fn moment_dials(ui: &mut Ui, game: &mut Game) {
    const DAYS_IN_A_MONTH: f64 = 28.0;

    let mut staging = game.staging();
    let mut hour = game.calendar().hour;
    let clock = |hour: f64, _| format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32);
    if dial(
        ui,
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
    if dial(
        ui,
        "Season",
        Slider::new(&mut month, MONTHS).custom_formatter(date),
    ) {
        staging.month = Some(month);
    }
    let label = ui.label("Weather");
    let chosen = OUTLOOKS
        .iter()
        .find(|(outlook, _)| *outlook == staging.outlook);
    ComboBox::from_id_salt("photo weather")
        .selected_text(chosen.map_or("", |(_, name)| name))
        .show_ui(ui, |ui| {
            for (outlook, name) in OUTLOOKS {
                ui.selectable_value(&mut staging.outlook, outlook, name);
            }
        })
        .response
        .labelled_by(label.id);
    game.stage(staging);
}

pub fn camera_dials(ui: &mut Ui, camera: &mut Camera) {
    let mut length_mm = camera.focal_length_mm();
    let lens = Slider::new(&mut length_mm, FOCAL_LENGTHS_MM).logarithmic(true);
    if dial(
        ui,
        "Lens",
        lens.custom_formatter(|mm, _| format!("{mm:.0} mm")),
    ) {
        camera.set_focal_length(length_mm);
    }
    let optics = &mut camera.optics;
    let exposure = Slider::new(&mut optics.exposure_stops, EXPOSURE_STOPS).step_by(0.1);
    dial(
        ui,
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
    if dial(ui, "Aperture", aperture.custom_formatter(named)) {
        optics.f_number = (f_number < sharp).then_some(f_number);
    }

    let automatic = *FOCUS_M.start();
    let mut focus_m = optics.focus_m.unwrap_or(automatic);
    let named = move |metres: f64, _| match metres as f32 <= automatic {
        true => "Middle".to_owned(),
        false => format!("{metres:.1} m"),
    };
    let focus = Slider::new(&mut focus_m, FOCUS_M).logarithmic(true);
    if dial(ui, "Focus", focus.custom_formatter(named)) {
        optics.focus_m = (focus_m > automatic).then_some(focus_m);
    }
}

//! Charts of a species: its year, and the climates that it can live in.

use crate::botany::species::{FruitKind, Inflorescence, LeafKind, Species};
use crate::curve::byte;
use crate::services::country::Country;
use crate::ui::charts::{MONTHS, note};
use crate::ui::theme;
use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Vec2, pos2, vec2};

const CALENDAR_HEIGHT: f32 = 84.0;
/// Room for the organs' names on the left, and for the months' initials above.
const CALENDAR_MARGIN: Vec2 = vec2(48.0, 20.0);
const BAR_HEIGHT: f32 = 16.0;
/// From the top of one bar to the top of the next.
const BAR_SPACING: f32 = 21.0;
const SLICES_A_YEAR: usize = 72;

/// A row of the calendar.
#[derive(Clone, Copy)]
enum Organ {
    Leaf,
    Flower,
    Fruit,
}

impl Organ {
    const ALL: [(Self, &'static str); 3] = [
        (Self::Leaf, "Leaf"),
        (Self::Flower, "Flower"),
        (Self::Fruit, "Fruit"),
    ];

    /// Its colour in a month, and the share of it that is out.
    fn in_month(self, species: &Species, month: f32) -> (Color32, f32) {
        let phenology = species.phenology(month);
        let Species {
            leaf,
            flower,
            fruit,
            ..
        } = species;
        let (colour, share) = match self {
            Self::Leaf => (
                leaf.colour
                    .encoded()
                    .lerp(leaf.spring_colour.encoded(), phenology.fresh)
                    .lerp(leaf.autumn_colour.encoded(), phenology.autumn),
                phenology.leaves * f32::from(leaf.kind != LeafKind::None),
            ),
            Self::Flower => (
                flower.colour.encoded(),
                phenology.flowers * f32::from(flower.kind != Inflorescence::None),
            ),
            Self::Fruit => (
                fruit.colour.encoded(),
                phenology.fruit * f32::from(fruit.kind != FruitKind::None),
            ),
        };
        let [red, green, blue] = colour.to_array().map(byte);
        (Color32::from_rgb(red, green, blue), share)
    }
}

/// When it is in leaf, in flower and in fruit.
pub fn calendar(ui: &mut egui::Ui, species: &Species, width: f32) {
    let (chart, _) = ui.allocate_exact_size(vec2(width, CALENDAR_HEIGHT), Sense::hover());
    let bars = Rect::from_min_max(chart.min + CALENDAR_MARGIN, chart.max);
    for (month, name) in MONTHS.iter().enumerate() {
        let x = bars.left() + bars.width() * (month as f32 + 0.5) / 12.0;
        note(ui, pos2(x, chart.top()), Align2::CENTER_TOP, &name[..1]);
    }
    for (row, (organ, name)) in Organ::ALL.into_iter().enumerate() {
        let bar = Rect::from_min_size(
            bars.min + vec2(0.0, row as f32 * BAR_SPACING),
            vec2(bars.width(), BAR_HEIGHT),
        );
        note(
            ui,
            pos2(chart.left(), bar.center().y),
            Align2::LEFT_CENTER,
            name,
        );
        paint_bar(ui.painter(), bar, species, organ);
    }
}

/// A band that is as thick as the organ is plentiful.
fn paint_bar(painter: &egui::Painter, bar: Rect, species: &Species, organ: Organ) {
    painter.rect_filled(bar, 2, theme::SHADED_PAPER);
    let middle = bar.center().y;
    let left_of = |slice: usize| bar.left() + bar.width() * slice as f32 / SLICES_A_YEAR as f32;
    for slice in 0..SLICES_A_YEAR {
        let month = 1.0 + (slice as f32 + 0.5) * 12.0 / SLICES_A_YEAR as f32;
        let (colour, share) = organ.in_month(species, month);
        if share > 0.0 {
            let half_height = BAR_HEIGHT / 2.0 * share;
            let band = Rect::from_x_y_ranges(
                left_of(slice)..=left_of(slice + 1),
                middle - half_height..=middle + half_height,
            );
            // An underline, since white petals would not show on paper.
            painter.hline(
                band.x_range(),
                band.bottom(),
                Stroke::new(1.0, theme::FAINT_INK),
            );
            painter.rect_filled(band, 0, colour);
        }
    }
}

const COLDEST_C: f32 = -15.0;
const TEMPERATURE_SPAN_C: f32 = 50.0;
const WETTEST_MM: f32 = 5000.0;
const TEMPERATURE_TICKS_C: [f32; 5] = [-10.0, 0.0, 10.0, 20.0, 30.0];
const RAIN_TICKS_MM: [f32; 4] = [250.0, 1000.0, 2500.0, WETTEST_MM];
/// Room for the ticks' labels.
const TOP_LEFT_MARGIN: Vec2 = vec2(58.0, 8.0);
const BOTTOM_RIGHT_MARGIN: Vec2 = vec2(14.0, 20.0);
/// On narrower axes the temperatures' labels have no room for the "C".
const MIN_WIDTH_FOR_UNIT: f32 = 220.0;
/// One of this many sites is a dot in the scatter.
const SITE_STRIDE: usize = 53;
const DOT_SIZE: Vec2 = vec2(2.0, 2.0);
const RANGE_OPACITY: f32 = 0.25;

/// Warmth across, and rain upwards on a scale of square roots, which spreads out dry climates.
struct ClimateAxes(Rect);

impl ClimateAxes {
    fn at(&self, temperature: f32, rain_mm: f32) -> Pos2 {
        self.0.lerp_inside(vec2(
            (temperature - COLDEST_C) / TEMPERATURE_SPAN_C,
            1.0 - (rain_mm / WETTEST_MM).clamp(0.0, 1.0).sqrt(),
        ))
    }

    fn paint_grid(&self, ui: &egui::Ui) {
        let Self(area) = self;
        let rule = Stroke::new(1.0, theme::SHADED_PAPER);
        let unit = if area.width() > MIN_WIDTH_FOR_UNIT {
            "C"
        } else {
            ""
        };
        for temperature in TEMPERATURE_TICKS_C {
            let tick = self.at(temperature, 0.0);
            ui.painter().vline(tick.x, area.y_range(), rule);
            let label = format!("{temperature}°{unit}");
            note(ui, tick + vec2(0.0, 3.0), Align2::CENTER_TOP, label);
        }
        for rain in RAIN_TICKS_MM {
            let tick = self.at(COLDEST_C, rain);
            ui.painter().hline(area.x_range(), tick.y, rule);
            let label = format!("{rain} mm");
            note(ui, tick - vec2(4.0, 0.0), Align2::RIGHT_CENTER, label);
        }
    }
}

/// Its range of warmth and rain, over a scatter of the climates that the country has.
pub fn niche(ui: &mut egui::Ui, species: &Species, country: Option<&Country>, size: Vec2) {
    let (chart, _) = ui.allocate_exact_size(size, Sense::hover());
    let axes = ClimateAxes(Rect::from_min_max(
        chart.min + TOP_LEFT_MARGIN,
        chart.max - BOTTOM_RIGHT_MARGIN,
    ));
    axes.paint_grid(ui);
    let sites_on_land = country
        .iter()
        .flat_map(|country| country.sites.iter().step_by(SITE_STRIDE))
        .filter(|site| site.depth < 0.0);
    for site in sites_on_land {
        let dot = Rect::from_center_size(axes.at(site.temperature, site.rain_mm), DOT_SIZE);
        ui.painter().rect_filled(dot, 0, theme::RULE);
    }
    let habitat = &species.habitat;
    let range = Rect::from_two_pos(
        axes.at(habitat.min_temperature, habitat.min_rain),
        axes.at(habitat.max_temperature, habitat.max_rain),
    );
    ui.painter().rect(
        range,
        4,
        theme::RANGE.gamma_multiply(RANGE_OPACITY),
        Stroke::new(1.5, theme::RANGE),
        egui::StrokeKind::Middle,
    );
}

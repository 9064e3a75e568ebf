//! Charts of a species: its year, and the climates that it can live in.

use crate::botany::species::{FruitKind, Inflorescence, LeafKind, Species};
use crate::curve::byte;
use crate::services::country::Country;
use crate::ui::charts::{MONTHS, note};
use crate::ui::theme;
use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, pos2, vec2};

/// When it is in leaf, in flower and in fruit.
pub fn calendar(ui: &mut egui::Ui, species: &Species, width: f32) {
    const STEPS: usize = 72;
    let (all, _) = ui.allocate_exact_size(vec2(width, 84.0), Sense::hover());
    let bars = all
        .with_min_x(all.left() + 48.0)
        .with_min_y(all.top() + 20.0);
    for (month, name) in MONTHS.iter().enumerate() {
        note(
            ui,
            pos2(
                bars.left() + bars.width() * (month as f32 + 0.5) / 12.0,
                all.top(),
            ),
            Align2::CENTER_TOP,
            &name[..1],
        );
    }
    for (row, name) in ["Leaf", "Flower", "Fruit"].into_iter().enumerate() {
        let bar = Rect::from_min_size(
            bars.min + vec2(0.0, row as f32 * 21.0),
            vec2(bars.width(), 16.0),
        );
        note(
            ui,
            pos2(all.left(), bar.center().y),
            Align2::LEFT_CENTER,
            name,
        );
        ui.painter().rect_filled(bar, 2, theme::SHADED_PAPER);
        for step in 0..STEPS {
            let (now, leaf) = (
                species.phenology(1.0 + (step as f32 + 0.5) * 12.0 / STEPS as f32),
                &species.leaf,
            );
            let foliage = leaf
                .colour
                .encoded()
                .lerp(leaf.spring_colour.encoded(), now.fresh)
                .lerp(leaf.autumn_colour.encoded(), now.autumn);
            let (colour, share) = [
                (foliage, now.leaves * f32::from(leaf.kind != LeafKind::None)),
                (
                    species.flower.colour.encoded(),
                    now.flowers * f32::from(species.flower.kind != Inflorescence::None),
                ),
                (
                    species.fruit.colour.encoded(),
                    now.fruit * f32::from(species.fruit.kind != FruitKind::None),
                ),
            ][row];
            let [red, green, blue] = colour.to_array().map(byte);
            let [left, right] =
                [step, step + 1].map(|step| bar.left() + bar.width() * step as f32 / STEPS as f32);
            let slice = Rect::from_x_y_ranges(
                left..=right,
                bar.center().y - 8.0 * share..=bar.center().y + 8.0 * share,
            );
            if share > 0.0 {
                // An underline, since white petals would not show on paper.
                ui.painter().hline(
                    left..=right,
                    slice.bottom(),
                    Stroke::new(1.0, theme::FAINT_INK),
                );
                ui.painter()
                    .rect_filled(slice, 0, Color32::from_rgb(red, green, blue));
            }
        }
    }
}

/// Its range of warmth and rain, over a scatter of the climates that the country has.
pub fn niche(ui: &mut egui::Ui, species: &Species, country: Option<&Country>, size: egui::Vec2) {
    let (all, _) = ui.allocate_exact_size(size, Sense::hover());
    let plot = Rect::from_min_max(all.min + vec2(58.0, 8.0), all.max - vec2(14.0, 20.0));
    let at = |warmth: f32, rain: f32| {
        plot.lerp_inside(vec2(
            (warmth + 15.0) / 50.0,
            1.0 - (rain / 5000.0).clamp(0.0, 1.0).sqrt(),
        ))
    };
    let rule = Stroke::new(1.0, theme::SHADED_PAPER);
    for warmth in [-10.0, 0.0, 10.0, 20.0, 30.0] {
        ui.painter().vline(at(warmth, 0.0).x, plot.y_range(), rule);
        note(
            ui,
            at(warmth, 0.0) + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            format!("{warmth}°{}", if plot.width() > 220.0 { "C" } else { "" }),
        );
    }
    for rain in [250.0, 1000.0, 2500.0, 5000.0] {
        ui.painter().hline(plot.x_range(), at(0.0, rain).y, rule);
        note(
            ui,
            at(-15.0, rain) - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("{rain} mm"),
        );
    }
    for site in country
        .iter()
        .flat_map(|country| country.sites.iter().step_by(53))
        .filter(|site| site.depth < 0.0)
    {
        ui.painter().rect_filled(
            Rect::from_center_size(at(site.temperature, site.rain_mm), vec2(2.0, 2.0)),
            0,
            theme::RULE,
        );
    }
    let habitat = &species.habitat;
    let range = Rect::from_two_pos(
        at(habitat.min_temperature, habitat.min_rain),
        at(habitat.max_temperature, habitat.max_rain),
    );
    ui.painter().rect(
        range,
        4,
        theme::RANGE.gamma_multiply(0.25),
        Stroke::new(1.5, theme::RANGE),
        egui::StrokeKind::Middle,
    );
}

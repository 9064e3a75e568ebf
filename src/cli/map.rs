//! `wildseed world map`.

use super::{draw_page, save_picture};
use crate::botany::species::Species;
use crate::curve::byte;
use crate::ecology::Wilds;
use crate::game::map::{Layer, range_legend};
use crate::land::{Seed, WORLD_M};
use crate::render::Interface;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::ui::theme;
use anyhow::Result;
use egui::{Align2, Color32, Rect, Sense, Stroke, pos2, vec2};
use std::path::Path;

const SIDE: usize = 1200;
const LEGEND_PX: u32 = 280;
const SCALE_KM: f32 = 10.0;

pub fn write(
    wilds: &Wilds,
    seed: &Seed,
    layer: Layer,
    range_of: Option<&Species>,
    out: &Path,
) -> Result<()> {
    let gpu = Gpu::headless()?;
    let picture = egui::ColorImage::from_rgba_unmultiplied(
        [SIDE; 2],
        layer.draw(wilds, range_of, SIDE).as_flattened(),
    );
    let (mut texture, side) = (None, SIDE as f32);
    let page = draw_page(
        &gpu,
        &mut Interface::new(&gpu, CANVAS_FORMAT),
        [SIDE as u32 + LEGEND_PX, SIDE as u32],
        |ui| {
            let texture = texture.get_or_insert_with(|| {
                ui.load_texture("map", picture.clone(), egui::TextureOptions::NEAREST)
            });
            egui::Image::new(&*texture)
                .paint_at(ui, Rect::from_min_size(pos2(0.0, 0.0), vec2(side, side)));
            let village = |ui: &egui::Ui, at| {
                ui.painter()
                    .circle(at, 4.0, theme::PAPER, Stroke::new(2.0, theme::INK))
            };
            for at in wilds
                .land
                .atlas
                .villages
                .iter()
                .map(|village| (village.middle / WORLD_M).as_vec2() * side)
            {
                village(ui, pos2(at.y, side - at.x));
            }
            let column =
                Rect::from_min_size(pos2(side, 0.0), vec2(LEGEND_PX as f32, side)).shrink(30.0);
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.label(theme::title("Wildseed", 38.0));
                ui.add(egui::Label::new(theme::aside(format!("Seed {}", seed.text()))).truncate());
                let range = range_of.map(|species| (species.about.name.as_str(), range_legend()));
                for (heading, entries) in [layer.legend()].into_iter().chain(range) {
                    ui.add_space(14.0);
                    ui.add(egui::Label::new(theme::title(heading, 22.0)).truncate());
                    for (label, colour) in entries {
                        ui.horizontal(|ui| {
                            let [red, green, blue] = colour.to_array().map(byte);
                            let (swatch, _) =
                                ui.allocate_exact_size(vec2(30.0, 20.0), Sense::hover());
                            let edge = Stroke::new(1.0, theme::RULE);
                            ui.painter().rect(
                                swatch,
                                2,
                                Color32::from_rgb(red, green, blue),
                                edge,
                                egui::StrokeKind::Inside,
                            );
                            ui.label(label);
                        });
                    }
                }
                ui.add_space(14.0);
                ui.horizontal(|ui| {
                    let (mark, _) = ui.allocate_exact_size(vec2(30.0, 20.0), Sense::hover());
                    village(ui, mark.center());
                    ui.label("village");
                });
            });
            let (left, painter) = (column.left_bottom() - vec2(0.0, 24.0), ui.painter());
            let length = vec2(SCALE_KM * 1000.0 / WORLD_M as f32 * side, 0.0);
            painter.line_segment([left, left + length], Stroke::new(3.0, theme::INK));
            painter.text(
                left + length / 2.0 + vec2(0.0, 6.0),
                Align2::CENTER_TOP,
                format!("{SCALE_KM} km"),
                theme::italic(17.0),
                theme::INK,
            );
            painter.arrow(
                left + vec2(10.0, -40.0),
                vec2(0.0, -44.0),
                Stroke::new(1.5, theme::INK),
            );
            painter.text(
                left + vec2(10.0, -88.0),
                Align2::CENTER_BOTTOM,
                "N",
                theme::semibold(20.0),
                theme::INK,
            );
        },
    )?;
    save_picture(page, out)
}

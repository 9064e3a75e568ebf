//! `wildseed world map`: a square map with north at the top, and a legend to its right.

use crate::cli::picture::{draw_page, save_picture};
use crate::cli::progress::Progress;
use crate::curve::byte;
use crate::ecology::Wilds;
use crate::game::journal::Journal;
use crate::game::map::{Area, Layer, Legend};
use crate::game::snapshot::Snapshot;
use crate::land::WORLD_M;
use crate::panels::lettering::Letterer;
use crate::panels::map_symbols;
use crate::panels::projection::Projection;
use crate::render::Interface;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::ui::theme;
use crate::world::World;
use anyhow::Result;
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use std::path::Path;

const MAP_SIDE_PX: u32 = 1200;
const LEGEND_WIDTH_PX: u32 = 280;
const LEGEND_MARGIN_PX: f32 = 30.0;
/// From the foot of the legend up to the scale bar.
const SCALE_BAR_RISE_PX: f32 = 24.0;
/// From the left end of the scale bar to the tail of the north arrow.
const NORTH_ARROW_OFFSET: Vec2 = vec2(10.0, -40.0);

/// `overlay` draws what lies over the layer, if anything does, at a given side.
pub fn write(
    Snapshot { world, journal, .. }: &Snapshot,
    layer: Layer,
    overlay: impl FnOnce(usize) -> Option<(Vec<[u8; 4]>, Legend)>,
    out: &Path,
) -> Result<()> {
    let _spinner = Progress::spinner("Drawing the map");
    let gpu = Gpu::headless()?;
    let pixels = layer.draw(
        world.wilds(),
        world.year(),
        Area::WORLD,
        MAP_SIDE_PX as usize,
    );
    let (layers, legends): (Vec<_>, Vec<_>) = [(pixels, layer.legend(world.land().atlas.kind))]
        .into_iter()
        .chain(overlay(MAP_SIDE_PX as usize))
        .unzip();
    let side = MAP_SIDE_PX as f32;
    let map_area = Rect::from_min_size(Pos2::ZERO, vec2(side, side));
    let legend_area = Rect::from_min_size(pos2(side, 0.0), vec2(LEGEND_WIDTH_PX as f32, side))
        .shrink(LEGEND_MARGIN_PX);
    let scale_bar_start = legend_area.left_bottom() - vec2(0.0, SCALE_BAR_RISE_PX);

    let mut interface = Interface::new(&gpu, CANVAS_FORMAT);
    let size = [MAP_SIDE_PX + LEGEND_WIDTH_PX, MAP_SIDE_PX];
    // egui frees a texture when its handle is dropped, so the handle outlives the drawing.
    let mut textures = None;
    let page = draw_page(&gpu, &mut interface, size, |ui| {
        let load = |pixels: &Vec<[u8; 4]>| {
            let size = [MAP_SIDE_PX as usize; 2];
            let picture = egui::ColorImage::from_rgba_unmultiplied(size, pixels.as_flattened());
            ui.load_texture("map", picture, egui::TextureOptions::NEAREST)
        };
        for texture in &*textures.get_or_insert_with(|| layers.iter().map(load).collect::<Vec<_>>())
        {
            egui::Image::new(texture).paint_at(ui, map_area);
        }
        if layer == Layer::Relief && layers.len() == 1 {
            paint_survey(ui, world, journal, map_area);
        }
        paint_villages(ui.painter(), world.wilds());
        ui.scope_builder(egui::UiBuilder::new().max_rect(legend_area), |ui| {
            legend(ui, world, &legends);
        });
        paint_scale_bar(ui.painter(), scale_bar_start);
        paint_north_arrow(ui.painter(), scale_bar_start + NORTH_ARROW_OFFSET);
    })?;
    save_picture(page, out)
}

/// Footpaths, landmarks and names, on all of the land, whatever the player has seen of it.
fn paint_survey(ui: &Ui, world: &World, journal: &Journal, rect: Rect) {
    let projection = Projection {
        rect,
        middle: Area::WORLD.middle,
        metres_per_point: WORLD_M / f64::from(MAP_SIDE_PX),
    };
    let journal = Journal {
        place_names: journal.place_names.clone(),
        ..Journal::default()
    };
    map_symbols::works(ui.painter(), world.land(), &journal, &projection);
    let mut letterer = Letterer::new(ui, &projection);
    letterer.spare(world.land().atlas.landmarks.iter());
    letterer.name_the_land(world.land(), &journal);
    for landmark in &world.land().atlas.landmarks {
        map_symbols::landmark(
            ui.painter(),
            projection.on_screen(landmark.middle),
            landmark.kind,
            false,
        );
    }
}

fn paint_villages(painter: &Painter, wilds: &Wilds) {
    let side = MAP_SIDE_PX as f32;
    for village in &wilds.land.atlas.villages {
        let [north, east] = ((village.middle / WORLD_M).as_vec2() * side).to_array();
        paint_village_mark(painter, pos2(east, side - north));
    }
}

fn paint_village_mark(painter: &Painter, at: Pos2) {
    const RADIUS_PX: f32 = 4.0;
    const OUTLINE_PX: f32 = 2.0;
    painter.circle(
        at,
        RADIUS_PX,
        theme::PAPER,
        Stroke::new(OUTLINE_PX, theme::INK),
    );
}

fn legend(ui: &mut Ui, world: &World, legends: &[Legend]) {
    const TITLE_FONT_PX: f32 = 38.0;
    const HEADING_FONT_PX: f32 = 22.0;
    const SECTION_GAP_PX: f32 = 14.0;

    ui.label(theme::title("Wildseed", TITLE_FONT_PX));
    ui.add(egui::Label::new(theme::aside(format!("Seed {}", world.seed().text()))).truncate());
    let land = crate::words::capitalised(world.land().atlas.kind.name());
    ui.label(theme::aside(format!("{land}, year {}", world.year())));
    for Legend { heading, entries } in legends {
        ui.add_space(SECTION_GAP_PX);
        ui.add(egui::Label::new(theme::title(heading, HEADING_FONT_PX)).truncate());
        for (label, colour) in entries {
            legend_row(ui, label, |painter, area| {
                paint_swatch(painter, area, *colour)
            });
        }
    }
    ui.add_space(SECTION_GAP_PX);
    legend_row(ui, "village", |painter, area| {
        paint_village_mark(painter, area.center())
    });
}

fn legend_row(ui: &mut Ui, label: &str, paint_symbol: impl FnOnce(&Painter, Rect)) {
    const SYMBOL_SIZE: Vec2 = vec2(30.0, 20.0);
    ui.horizontal(|ui| {
        let (area, _) = ui.allocate_exact_size(SYMBOL_SIZE, Sense::hover());
        paint_symbol(ui.painter(), area);
        ui.label(label);
    });
}

fn paint_swatch(painter: &Painter, area: Rect, colour: glam::Vec3) {
    const CORNER_RADIUS_PX: u8 = 2;
    let [red, green, blue] = colour.to_array().map(byte);
    let fill = Color32::from_rgb(red, green, blue);
    let edge = Stroke::new(1.0, theme::RULE);
    painter.rect(area, CORNER_RADIUS_PX, fill, edge, egui::StrokeKind::Inside);
}

fn paint_scale_bar(painter: &Painter, start: Pos2) {
    const SCALE_KM: f32 = 10.0;
    const THICKNESS_PX: f32 = 3.0;
    const LABEL_GAP_PX: f32 = 6.0;
    const FONT_PX: f32 = 17.0;

    let length = vec2(SCALE_KM * 1000.0 / WORLD_M as f32 * MAP_SIDE_PX as f32, 0.0);
    painter.line_segment(
        [start, start + length],
        Stroke::new(THICKNESS_PX, theme::INK),
    );
    painter.text(
        start + length / 2.0 + vec2(0.0, LABEL_GAP_PX),
        Align2::CENTER_TOP,
        format!("{SCALE_KM} km"),
        theme::italic(FONT_PX),
        theme::INK,
    );
}

fn paint_north_arrow(painter: &Painter, tail: Pos2) {
    const LENGTH_PX: f32 = 44.0;
    const THICKNESS_PX: f32 = 1.5;
    const LABEL_GAP_PX: f32 = 4.0;
    const FONT_PX: f32 = 20.0;

    painter.arrow(
        tail,
        vec2(0.0, -LENGTH_PX),
        Stroke::new(THICKNESS_PX, theme::INK),
    );
    painter.text(
        tail - vec2(0.0, LENGTH_PX + LABEL_GAP_PX),
        Align2::CENTER_BOTTOM,
        "N",
        theme::semibold(FONT_PX),
        theme::INK,
    );
}

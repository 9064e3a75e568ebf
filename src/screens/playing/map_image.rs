//! A picture of a piece of the map, drawn on a worker.

use super::map_projection::Projection;
use crate::game::Game;
use crate::game::map::{Area, Layer};
use crate::task::Task;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Vec2, vec2};

/// What a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub struct MapContent {
    pub area: Area,
    pub layer: Layer,
    /// An index into the world's species.
    pub range_of: Option<usize>,
    pub side_px: usize,
}

impl MapContent {
    /// The whole world always can, so that the map is never blank.
    fn can_stand_in_for(&self, wanted: &Self) -> bool {
        (self.layer == wanted.layer && self.range_of == wanted.range_of) || self.area == Area::WORLD
    }
}

#[derive(Default)]
pub struct MapImage {
    drawing: Task<(MapContent, Vec<[u8; 4]>)>,
    drawn: Option<(MapContent, TextureHandle)>,
}

impl MapImage {
    /// Until what is `wanted` has been drawn, the last picture of that layer stands in.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        game: &Game,
        projection: &Projection,
        wanted: MapContent,
    ) {
        if let Some((content, pixels)) = self.drawing.take() {
            let picture =
                ColorImage::from_rgba_unmultiplied([content.side_px; 2], pixels.as_flattened());
            let texture = ui.load_texture("map", picture, TextureOptions::LINEAR);
            self.drawn = Some((content, texture));
        }
        let is_stale = self
            .drawn
            .as_ref()
            .is_none_or(|(drawn, _)| *drawn != wanted);
        if is_stale && !self.drawing.is_running() {
            self.start_drawing(game, wanted);
        }
        let usable = self
            .drawn
            .as_ref()
            .filter(|(drawn, _)| drawn.can_stand_in_for(&wanted));
        if let Some((MapContent { area, .. }, texture)) = usable {
            let side = (area.size_m / projection.metres_per_point) as f32;
            let rect = Rect::from_center_size(projection.on_screen(area.middle), Vec2::splat(side));
            let whole_uv = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
            ui.painter_at(projection.rect)
                .image(texture.id(), rect, whole_uv, Color32::WHITE);
        }
    }

    fn start_drawing(&mut self, game: &Game, content: MapContent) {
        let wilds = game.world().wilds().clone();
        self.drawing.start(move || {
            let range_of = content.range_of.map(|species| &**wilds.species[species]);
            let pixels = content
                .layer
                .draw_area(&wilds, range_of, content.area, content.side_px);
            (content, pixels)
        });
    }
}

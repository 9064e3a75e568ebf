//! A picture of a piece of the map, drawn on a worker.

use crate::ecology::ranges::STEP_YEARS;
use crate::game::Game;
use crate::game::journal::Survey;
use crate::game::map::{Area, Layer, Overlay, WIDEST_PLAN_M, draw_plants};
use crate::panels::projection::Projection;
use crate::task::Task;
use crate::world::World;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Vec2, vec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Layer(Layer),
    Overlay(Overlay),
}

/// What a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub struct MapContent {
    pub area: Area,
    pub subject: Subject,
    pub year: i32,
    pub side_px: usize,
    /// Whether what has not been surveyed is left blank.
    pub is_veiled: bool,
}

impl MapContent {
    /// A layer of the whole world always can, so that the map is never blank.
    fn can_stand_in_for(&self, wanted: &Self) -> bool {
        self.subject == wanted.subject
            || (self.area == Area::WORLD && matches!(self.subject, Subject::Layer(_)))
    }

    fn is_relief(&self) -> bool {
        self.subject == Subject::Layer(Layer::Relief)
    }

    fn is_a_plan(&self) -> bool {
        self.is_relief() && self.area.size_m <= WIDEST_PLAN_M
    }

    /// It changes with whatever else the picture depends on: the survey, and on a plan the plants.
    fn edition(&self, game: &Game) -> (u32, u64) {
        let survey = game
            .journal
            .survey
            .as_ref()
            .filter(|_| self.is_veiled && self.is_relief());
        (
            survey.map_or(0, Survey::cells),
            game.world().revision() * u64::from(self.is_a_plan()),
        )
    }

    /// With the earliest year that gives much the same picture.
    fn settled(self, world: &World) -> Self {
        let year = match self.subject {
            Subject::Layer(layer) if layer.is_timeless(self.area, self.side_px) => 0,
            Subject::Layer(Layer::Forest) => self.year,
            Subject::Layer(_) => self.year - self.year % STEP_YEARS,
            Subject::Overlay(_) if self.year >= world.year() => world.year(),
            Subject::Overlay(_) => self.year,
        };
        Self { year, ..self }
    }
}

#[derive(Default)]
pub struct MapImage {
    drawing: Task<(MapContent, Vec<[u8; 4]>)>,
    drawn: Option<(MapContent, TextureHandle)>,
    /// Of the picture that was last begun.
    edition: (u32, u64),
}

impl MapImage {
    /// Whether it has yet to catch up with what was wanted when it was last shown.
    pub fn is_drawing(&self) -> bool {
        self.drawing.is_running()
    }

    /// Until what is `wanted` has been drawn, the last picture of that layer stands in.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        game: &Game,
        projection: &Projection,
        wanted: MapContent,
    ) {
        let wanted = wanted.settled(game.world());
        if let Some((content, pixels)) = self.drawing.take() {
            let picture =
                ColorImage::from_rgba_unmultiplied([content.side_px; 2], pixels.as_flattened());
            let texture = ui.load_texture("map", picture, TextureOptions::LINEAR);
            self.drawn = Some((content, texture));
        }
        let is_stale = self
            .drawn
            .as_ref()
            .is_none_or(|(drawn, _)| *drawn != wanted)
            || self.edition != wanted.edition(game);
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
        self.edition = content.edition(game);
        let world = game.world().clone();
        let survey = game.journal.survey.clone().filter(|_| content.is_veiled);
        self.drawing.start(move || {
            let MapContent {
                area,
                year,
                side_px,
                ..
            } = content;
            let mut pixels = match content.subject {
                Subject::Layer(layer) => {
                    layer.draw_surveyed(world.wilds(), year, (area, side_px), survey.as_ref())
                }
                Subject::Overlay(overlay) => overlay.draw(&world, year, area, side_px),
            };
            if content.is_a_plan() && survey.is_none_or(|survey| survey.holds(area.middle)) {
                draw_plants(&world, area, side_px, &mut pixels);
            }
            (content, pixels)
        });
    }
}

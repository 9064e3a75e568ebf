//! The land around the player, with north up.

use crate::game::map::Layer;
use crate::game::{Game, flight};
use crate::panels::projection::Projection;
use crate::screens::playing::map_image::{MapContent, MapImage, Subject};
use crate::screens::playing::map_marks;
use egui::{Sense, vec2};

const WIDE_SIDE: f32 = 160.0;
const NARROW_SIDE: f32 = 100.0;
const IMAGE_SIDE_PX: usize = 256;
/// How much land it shows from side to side, and how much more for each metre that the eye rises.
const SPAN_M: f64 = 700.0;
const SPAN_PER_ALTITUDE: f64 = 4.0;

#[derive(Default)]
pub struct Minimap(MapImage);

impl Minimap {
    pub fn show(&mut self, ui: &mut egui::Ui, game: &Game, is_wide: bool) {
        let side = if is_wide { WIDE_SIDE } else { NARROW_SIDE };
        let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
        let middle = game.camera.ground();
        let altitude_m = game.camera.at.y - flight::surface(game.world().land(), middle);
        let span_m = SPAN_M + altitude_m.max(0.0) * SPAN_PER_ALTITUDE;
        let projection = Projection {
            rect,
            middle,
            metres_per_point: span_m / f64::from(side),
        };
        let content = MapContent {
            area: projection.covering_area(),
            subject: Subject::Layer(Layer::Relief),
            year: game.world().year(),
            side_px: IMAGE_SIDE_PX,
            is_veiled: false,
        };
        self.0.show(ui, game, &projection, content);
        map_marks::paint_works(ui, game, &projection);
        map_marks::paint(ui, game, &projection);
    }
}

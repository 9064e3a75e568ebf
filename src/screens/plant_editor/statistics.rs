//! The figures in the corner of the plant's picture: its height, stems and triangles.

use crate::botany::{Kind, paint};
use crate::render::PooledModel;
use crate::ui::theme;
use crate::words::counted;
use egui::{Align2, Pos2, Vec2, vec2};

const INSET: Vec2 = vec2(14.0, 8.0);

#[derive(Default)]
pub struct Statistics {
    /// The skin that was last looked at, and whether the budget for painting thins it.
    skin_hash: u64,
    is_skin_thinned: bool,
}

impl Statistics {
    pub fn paint(
        &mut self,
        painter: &egui::Painter,
        corner: Pos2,
        kind: &Kind,
        model: &PooledModel,
    ) {
        if self.skin_hash != kind.skin_hash {
            self.skin_hash = kind.skin_hash;
            self.is_skin_thinned = paint::is_thinned(kind);
        }
        let thinned = if model.thinned || self.is_skin_thinned {
            ", thinned to the budget"
        } else {
            ""
        };
        let [fine, middle, coarse] = model.triangles();
        let text = format!(
            "{:.2} m tall, {}{thinned}\n\
             Triangles: {fine}, {middle}, {coarse}\n\
             Drag to turn, right-drag to pan, scroll to zoom",
            model.bounds.height,
            counted(model.stems, "stem", "stems")
        );
        painter.text(
            corner + INSET,
            Align2::LEFT_TOP,
            text,
            theme::italic(15.0),
            theme::FAINT_INK,
        );
    }
}

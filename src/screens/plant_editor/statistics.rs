//! The words in the corners of the plant's picture: its height, stems and triangles, and a hint.

use crate::botany::{Kind, paint};
use crate::render::PooledModel;
use crate::ui::theme;
use crate::words::counted;
use egui::{Align2, Rect, Vec2, vec2};

const INSET: Vec2 = vec2(14.0, 8.0);
/// The words have paper this far around them, since leaves may be behind.
const MARGIN: f32 = 3.0;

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
        picture: Rect,
        kind: &Kind,
        model: &PooledModel,
        hint: &str,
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
             Triangles: {fine}, {middle}, {coarse}",
            model.bounds.height,
            counted(model.stems, "stem", "stems")
        );
        for (corner, text) in [(Align2::LEFT_TOP, &*text), (Align2::LEFT_BOTTOM, hint)] {
            let place = corner.pos_in_rect(&picture.shrink2(INSET));
            let words =
                painter.layout_no_wrap(text.to_owned(), theme::italic(15.0), theme::FAINT_INK);
            let rect = corner.anchor_size(place, words.size());
            painter.rect_filled(rect.expand(MARGIN), MARGIN, theme::PAPER);
            painter.galley(rect.min, words, theme::FAINT_INK);
        }
    }
}

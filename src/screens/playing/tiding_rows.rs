//! Events of the chronicle as rows, each with a small map, its words, and the way there.

use super::map_image::{MapContent, MapImage, Subject};
use super::request::{Request, SheetKind};
use crate::game::Game;
use crate::game::tidings::Tiding;
use crate::panels::projection::Projection;
use crate::ui::theme;
use egui::{Sense, Vec2};
use std::collections::HashMap;

const PICTURE_SIDE: f32 = 84.0;
const PICTURE_SIDE_PX: usize = 160;

/// The pictures of the rows that have come into view, by each row's number: a layer, and what lies
/// over it.
#[derive(Default)]
pub struct TidingRows(HashMap<usize, [MapImage; 2]>);

impl TidingRows {
    pub fn show<'a>(
        &mut self,
        ui: &mut egui::Ui,
        game: &mut Game,
        tidings: impl Iterator<Item = &'a Tiding>,
    ) -> Request {
        let mut request = Request::Stay;
        for (number, tiding) in tidings.enumerate() {
            ui.horizontal(|ui| {
                let (rect, picture) =
                    ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::CLICK);
                if ui.is_rect_visible(rect) {
                    self.paint(ui, game, number, tiding, rect);
                }
                let (goes, maps) = ui.vertical(|ui| words_and_buttons(ui, game, tiding)).inner;
                if goes {
                    game.visit(tiding);
                    request = Request::Open(SheetKind::Arriving);
                } else if maps || picture.clicked() {
                    request = Request::MapOf(tiding.clone());
                }
            });
            ui.add_space(4.0);
        }
        request
    }

    fn paint(
        &mut self,
        ui: &egui::Ui,
        game: &Game,
        number: usize,
        tiding: &Tiding,
        rect: egui::Rect,
    ) {
        let projection = Projection {
            rect,
            middle: tiding.area.middle,
            metres_per_point: tiding.area.size_m / f64::from(PICTURE_SIDE),
        };
        let subjects = [
            Some(Subject::Layer(tiding.layer)),
            tiding.overlay.map(Subject::Overlay),
        ];
        let painter = ui.painter().with_clip_rect(rect);
        painter.rect_filled(rect, 0, theme::SHADED_PAPER);
        for (image, subject) in self.0.entry(number).or_default().iter_mut().zip(subjects) {
            if let Some(subject) = subject {
                let content = MapContent {
                    area: tiding.area,
                    subject,
                    year: tiding.year_seen(game.world()),
                    side_px: PICTURE_SIDE_PX,
                    is_veiled: false,
                };
                image.show(ui, game, &projection, content);
            }
        }
        if let Some(lineage) = tiding
            .lineage
            .and_then(|number| game.journal.lineages.get(number))
        {
            painter.circle(
                projection.on_screen(lineage.place()),
                3.0,
                theme::ACCENT,
                (1.0, theme::PAPER),
            );
            painter.circle_stroke(projection.on_screen(tiding.at), 5.0, (3.0, theme::PAPER));
            painter.circle_stroke(projection.on_screen(tiding.at), 5.5, (1.5, theme::INK));
        }
        painter.rect_stroke(rect, 0, (1.0, theme::RULE), egui::StrokeKind::Inside);
    }
}

/// Returns whether the player wants to go there, and to see it on the map.
fn words_and_buttons(ui: &mut egui::Ui, game: &Game, tiding: &Tiding) -> (bool, bool) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let text = game.journal.in_own_names(&tiding.text);
    let words = ui.add(egui::Label::new(text).wrap().sense(Sense::CLICK));
    let buttons = ui.horizontal(|ui| {
        ui.label(theme::aside(format!("Year {}", tiding.year)));
        let goes = ui.small_button("Go There").clicked();
        (
            goes || words.clicked(),
            ui.small_button("On the Map").clicked(),
        )
    });
    buttons.inner
}

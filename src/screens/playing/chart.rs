//! A piece of map on the screen, drawn on a worker, and the marks on it.

use crate::game::Game;
use crate::game::map::{Area, Layer};
use crate::task::Task;
use crate::ui::theme;
use egui::{Pos2, Rect, vec2};
use glam::DVec2;

#[derive(Clone, Copy, PartialEq)]
pub struct Request {
    pub area: Area,
    pub layer: Layer,
    /// An index into the world's species.
    pub range_of: Option<usize>,
    pub side: usize,
}

#[derive(Default)]
pub struct Chart {
    task: Task<(Request, Vec<[u8; 4]>)>,
    drawn: Option<(Request, egui::TextureHandle)>,
}

/// Where the world lies on the screen, with north up.
pub struct Frame {
    pub rect: Rect,
    pub middle: DVec2,
    /// To a point.
    pub metres: f64,
}

impl Frame {
    pub fn on_screen(&self, at: DVec2) -> Pos2 {
        let offset = ((at - self.middle) / self.metres).as_vec2();
        self.rect.center() + vec2(offset.y, -offset.x)
    }

    pub fn in_world(&self, point: Pos2) -> DVec2 {
        let offset = point - self.rect.center();
        self.middle + DVec2::new((-offset.y).into(), offset.x.into()) * self.metres
    }

    /// A square that covers it, and stays the same through small moves.
    pub fn area(&self) -> Area {
        let size_m = ((f64::from(self.rect.size().max_elem()) * self.metres * 1.2).log2() * 2.0)
            .ceil()
            .exp2()
            .sqrt();
        Area {
            middle: (self.middle / size_m * 8.0).round() * size_m / 8.0,
            size_m,
        }
    }

    /// Villages, sowings, pins and the player.
    pub fn mark(&self, ui: &egui::Ui, game: &Game) {
        let (painter, edge) = (
            ui.painter_at(self.rect),
            egui::Stroke::new(1.2, theme::PAPER),
        );
        let shape = |at: DVec2, corners: &[(f32, f32)], turn: f32, fill| {
            let corners = corners.iter().map(|&corner| {
                self.on_screen(at) + egui::emath::Rot2::from_angle(turn) * egui::Vec2::from(corner)
            });
            painter.add(egui::Shape::convex_polygon(corners.collect(), fill, edge));
        };
        for village in &game.world().land().atlas.villages {
            shape(
                village.middle,
                &[
                    (0.0, -5.0),
                    (4.0, -1.0),
                    (4.0, 4.0),
                    (-4.0, 4.0),
                    (-4.0, -1.0),
                ],
                0.0,
                theme::FAINT_INK,
            );
        }
        for lineage in &game.journal.lineages {
            let (at, is_alive) = (self.on_screen(lineage.place()), lineage.count.living > 0);
            painter.circle(
                at,
                (f64::from(lineage.count.reach_m) / self.metres) as f32,
                theme::ACCENT.gamma_multiply(0.12),
                (1.0, theme::ACCENT),
            );
            painter.circle(
                at,
                5.0,
                if is_alive {
                    theme::ACCENT
                } else {
                    theme::PAPER
                },
                if is_alive {
                    edge
                } else {
                    (1.2, theme::FAINT_INK).into()
                },
            );
        }
        for &pin in &game.journal.pins {
            shape(
                glam::Vec2::from(pin).as_dvec2(),
                &[(0.0, 0.0), (-6.0, -10.0), (0.0, -16.0), (6.0, -10.0)],
                0.0,
                theme::WARNING,
            );
        }
        shape(
            game.camera.ground(),
            &[(0.0, -10.0), (6.0, 7.0), (-6.0, 7.0)],
            game.camera.yaw as f32,
            theme::INK,
        );
    }
}

impl Chart {
    /// Until what is `wanted` has been drawn, the last picture of that layer stands in.
    pub fn show(&mut self, ui: &egui::Ui, game: &Game, frame: &Frame, wanted: Request) {
        if let Some((request, pixels)) = self.task.take() {
            let picture =
                egui::ColorImage::from_rgba_unmultiplied([request.side; 2], pixels.as_flattened());
            self.drawn = Some((
                request,
                ui.load_texture("map", picture, egui::TextureOptions::LINEAR),
            ));
        }
        if !self.task.is_running()
            && self
                .drawn
                .as_ref()
                .is_none_or(|(drawn, _)| *drawn != wanted)
        {
            let wilds = game.world().wilds().clone();
            self.task.start(move || {
                let range_of = wanted.range_of.map(|species| &**wilds.species[species]);
                (
                    wanted,
                    wanted
                        .layer
                        .draw_area(&wilds, range_of, wanted.area, wanted.side),
                )
            });
        }
        let is_like = |drawn: &Request| {
            (drawn.layer, drawn.range_of) == (wanted.layer, wanted.range_of)
                || drawn.area == Area::WORLD
        };
        if let Some((Request { area, .. }, picture)) =
            self.drawn.as_ref().filter(|(drawn, _)| is_like(drawn))
        {
            let rect = Rect::from_center_size(
                frame.on_screen(area.middle),
                egui::Vec2::splat((area.size_m / frame.metres) as f32),
            );
            let whole = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
            ui.painter_at(frame.rect)
                .image(picture.id(), rect, whole, egui::Color32::WHITE);
        }
    }
}

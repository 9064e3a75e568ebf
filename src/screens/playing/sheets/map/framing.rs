//! The frame that is dragged over the land to be exported, and its form beside the map.

use crate::exchange::engine::Engine;
use crate::exchange::landscape::{Options, SIDES_M, Square};
use crate::panels::projection::Projection;
use crate::panels::transfer::{PathField, Purpose, engines};
use crate::screens::playing::overlay::small_print;
use crate::services::land_export::LandExport;
use crate::ui::theme;
use crate::world::World;
use crate::{output, words};
use egui::{Align2, Painter, PointerButton, ProgressBar, Rect, Response, Slider, StrokeKind};
use glam::DVec2;

const FIRST_SIDE_M: f64 = 300.0;
const FIRST_FOLDER: &str = "land";
const HINT: &str = "Drag on the map to draw the square, or inside it to move it. \
                    The right button moves the map, and the walking keys the square.";

/// What a drag that has begun does.
#[derive(Clone, Copy)]
enum Grip {
    /// With the way from the pointer to the square's middle.
    Moving(DVec2),
    /// From this corner.
    Drawing(DVec2),
}

pub struct Framing {
    square: Square,
    grip: Option<Grip>,
    engine: Engine,
    folder: PathField,
    problem: Option<String>,
}

impl Framing {
    pub fn new(middle: DVec2, export: &LandExport) -> Self {
        let numbered = |number| export.exports.join(format!("{FIRST_FOLDER}-{number}"));
        let free = (1..).map(numbered).find(|folder| !folder.exists());
        Self {
            square: Square::nearest(middle.round(), FIRST_SIDE_M),
            grip: None,
            engine: Engine::default(),
            folder: PathField::new(&free.expect("the numbers do not run out")),
            problem: None,
        }
    }

    pub fn square(&self) -> Square {
        self.square
    }

    pub fn move_to(&mut self, middle: DVec2) {
        self.square = Square::nearest(middle, self.square.side_m());
    }

    /// Returns whether it has taken the drag.
    pub fn follow_drag(
        &mut self,
        ui: &egui::Ui,
        response: &Response,
        projection: &Projection,
    ) -> bool {
        let pointer = response.interact_pointer_pos();
        let Some(pointer) = pointer.filter(|_| response.dragged_by(PointerButton::Primary)) else {
            self.grip = None;
            return false;
        };
        let pressed = ui.input(|input| input.pointer.press_origin());
        let from = projection.in_world(pressed.unwrap_or(pointer));
        let at = projection.in_world(pointer);
        let first_grip = match self.square.holds(from) {
            true => Grip::Moving(self.square.middle() - from),
            false => Grip::Drawing(from),
        };
        match *self.grip.get_or_insert(first_grip) {
            Grip::Moving(to_middle) => self.move_to(at + to_middle),
            Grip::Drawing(corner) => {
                let way = at - corner;
                let side_m = Square::nearest(at, way.abs().max_element().round()).side_m();
                self.square =
                    Square::nearest((corner + way.signum() * side_m / 2.0).round(), side_m);
            }
        }
        true
    }

    pub fn paint(&self, painter: &Painter, projection: &Projection) {
        let corner = self.square.corner();
        let corners = [corner, corner + self.square.side_m()].map(|at| projection.on_screen(at));
        let rect = Rect::from_points(&corners);
        painter.rect_filled(rect, 0, theme::PAPER.gamma_multiply(0.2));
        painter.rect_stroke(rect, 0, (5.0, theme::PAPER), StrokeKind::Middle);
        painter.rect_stroke(rect, 0, (2.0, theme::INK), StrokeKind::Middle);
        let side = words::distance(self.square.side_m());
        let above = rect.center_top() - egui::vec2(0.0, 5.0);
        painter.text(
            above,
            Align2::CENTER_BOTTOM,
            side,
            theme::semibold(17.0),
            theme::INK,
        );
    }

    /// Returns whether the player is done with it.
    pub fn form(&mut self, ui: &mut egui::Ui, world: &World, export: &mut LandExport) -> bool {
        let heading = |ui: &mut egui::Ui| {
            let is_done = ui.button("Back").clicked();
            ui.label(theme::title("Export land", 30.0));
            is_done
        };
        let is_done = ui.horizontal(heading).inner;
        ui.label(small_print(HINT));
        let mut side_m = self.square.side_m();
        let slider = Slider::new(&mut side_m, SIDES_M)
            .logarithmic(true)
            .integer();
        ui.add(slider.suffix(" m").text("Side"));
        self.square = Square::nearest(self.square.middle(), side_m);
        let middle = self.square.middle();
        ui.label(small_print(format!(
            "Its ground, water and plants as they are now, about {:.0},{:.0}.",
            middle.x, middle.y
        )));
        ui.horizontal_wrapped(|ui| engines(ui, &mut self.engine));
        ui.label("Into a new folder");
        let is_entered = self.folder.show(ui, Purpose::Folder);
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::WARNING, problem);
        }
        if let Some(share) = export.progress() {
            ui.add(ProgressBar::new(share).text("Writing…"));
        } else if ui.add(theme::main_button("Write the Land")).clicked() || is_entered {
            self.start(world, export);
        }
        if let Some(written) = &export.written {
            ui.label(small_print(written));
        }
        is_done
    }

    fn start(&mut self, world: &World, export: &mut LandExport) {
        let folder = export.exports.join(self.folder.path());
        self.problem = output::check_folder(&folder)
            .err()
            .map(|error| format!("{error:#}"));
        let options = Options {
            engine: self.engine,
            month: world.calendar().month(),
            texture_side: Options::TEXTURE_SIDE,
            triangles: Options::TRIANGLES,
        };
        if self.problem.is_none() {
            export.start(world.clone(), self.square, options, folder);
        }
    }
}

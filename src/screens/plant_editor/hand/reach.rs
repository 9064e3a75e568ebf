//! Where the hand is on the plant, by the pointer or by a crosshair that the arrows move. For the
//! crosshair, Enter is the button.

use crate::ui::{keyboard, theme};
use egui::{Key, PointerButton, Pos2, Response, Ui, Vec2};

/// It starts slowly, so that a tap can choose between two twigs.
const SLOWEST_POINTS_PER_S: f32 = 40.0;
const FASTEST_POINTS_PER_S: f32 = 300.0;
const SPEEDING_UP_S: f32 = 0.8;
const ARM_POINTS: f32 = 12.0;

/// What the hand does in one frame.
pub struct Reach {
    pub at: Option<Pos2>,
    /// Where a drag has just begun.
    pub pressed: Option<Pos2>,
    pub clicked: Option<Pos2>,
    pub is_down: bool,
}

impl Reach {
    pub fn of_the_pointer(ui: &Ui, view: &Response) -> Self {
        let at = view.interact_pointer_pos().or(view.hover_pos());
        let begins = view.drag_started_by(PointerButton::Primary);
        let clicked = at.filter(|_| view.clicked());
        ui.input(|input| Self {
            at,
            pressed: (input.pointer.press_origin()).filter(|_| begins && !input.modifiers.shift),
            clicked,
            is_down: input.pointer.primary_down(),
        })
    }
}

#[derive(Default)]
pub struct Crosshair {
    /// From the middle of the view.
    offset: Vec2,
    moving_s: f32,
    was_down: bool,
}

impl Crosshair {
    /// Nothing, unless the keys are on the view.
    pub fn follow(&mut self, ui: &Ui, view: &Response) -> Option<Reach> {
        if !keyboard::is_on(view) {
            return None;
        }
        let way = ui.input(keyboard::arrows);
        let dt = ui.input(|input| input.stable_dt);
        self.moving_s = if way == Vec2::ZERO {
            0.0
        } else {
            self.moving_s + dt
        };
        let speeds = SLOWEST_POINTS_PER_S..=FASTEST_POINTS_PER_S;
        let speed = egui::lerp(speeds, (self.moving_s / SPEEDING_UP_S).min(1.0));
        let middle = view.rect.center();
        let at = view.rect.clamp(middle + self.offset + way * speed * dt);
        self.offset = at - middle;
        paint(&ui.painter_at(view.rect), at);

        let is_down = ui.input(|input| input.key_down(Key::Enter) || input.key_pressed(Key::Enter));
        let pressed = (!std::mem::replace(&mut self.was_down, is_down) && is_down).then_some(at);
        Some(Reach {
            at: Some(at),
            pressed,
            clicked: pressed,
            is_down,
        })
    }
}

fn paint(painter: &egui::Painter, at: Pos2) {
    for stroke in [(4.0, theme::PAPER), (1.5, theme::INK)] {
        painter.hline(at.x - ARM_POINTS..=at.x + ARM_POINTS, at.y, stroke);
        painter.vline(at.x, at.y - ARM_POINTS..=at.y + ARM_POINTS, stroke);
    }
}

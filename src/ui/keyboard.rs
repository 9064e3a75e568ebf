//! Shows a player who uses the keys what a pointer would: where they are, and each widget's help.

use super::theme;
use egui::{Event, Key, Response, StrokeKind, WidgetText};

const NAVIGATION_KEYS: [Key; 5] = [
    Key::Tab,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
];

/// Marks the widget that has the focus, from when the player moves it by key until they click.
#[derive(Default)]
pub struct FocusRing {
    is_visible: bool,
}

impl FocusRing {
    pub fn show(&mut self, ui: &egui::Ui) {
        ui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Key { key, .. } if NAVIGATION_KEYS.contains(key) => {
                        self.is_visible = true
                    }
                    Event::PointerButton { .. } => self.is_visible = false,
                    _ => {}
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(egui::Id::NULL, IsInUse(self.is_visible)));
        let focused = ui
            .memory(|memory| memory.focused())
            .and_then(|id| ui.ctx().read_response(id))
            .filter(|widget| self.is_visible && widget.interact_rect.is_positive());
        if let Some(widget) = focused {
            let ring = widget.interact_rect.expand(2.0);
            let painter = ui.ctx().layer_painter(widget.layer_id);
            painter.rect_stroke(ring, 5, (2.0, theme::INK), StrokeKind::Outside);
        }
    }
}

#[derive(Clone, Copy)]
struct IsInUse(bool);

/// Whether this widget has been reached by the keys.
pub fn is_on(widget: &Response) -> bool {
    let is_in_use = widget.ctx.data(|data| data.get_temp(egui::Id::NULL));
    widget.has_focus() && matches!(is_in_use, Some(IsInUse(true)))
}

/// Whether a key has been pressed that moves the focus, or chooses.
pub fn is_navigating(input: &egui::InputState) -> bool {
    let mut keys = NAVIGATION_KEYS.into_iter().chain([Key::Enter]);
    keys.any(|key| input.key_pressed(key))
}

/// Keeps the arrows from moving the focus away from a widget that has a use for them.
pub fn hold_arrows(widget: &Response) {
    let arrows = egui::EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        ..Default::default()
    };
    (widget.ctx).memory_mut(|memory| memory.set_focus_lock_filter(widget.id, arrows));
}

/// Right and down, each from -1 to 1.
pub fn arrows(input: &egui::InputState) -> egui::Vec2 {
    let axis = |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
    egui::vec2(
        axis(Key::ArrowRight, Key::ArrowLeft),
        axis(Key::ArrowDown, Key::ArrowUp),
    )
}

/// 1 for a press of +, with or without Shift, and -1 for one of -.
pub fn plus_or_minus(input: &egui::InputState) -> f32 {
    f32::from(input.key_pressed(Key::Plus) || input.key_pressed(Key::Equals))
        - f32::from(input.key_pressed(Key::Minus))
}

/// The key that is held for a shortcut.
pub const COMMAND: &str = if cfg!(target_os = "macos") {
    "Cmd"
} else {
    "Ctrl"
};

pub trait Help {
    /// A tooltip, under the pointer or on the keyboard's focus.
    fn help(self, text: impl Into<WidgetText>) -> Self;
}

impl Help for Response {
    fn help(self, text: impl Into<WidgetText>) -> Self {
        if !is_on(&self) || self.ctx.any_popup_open() {
            return self.on_hover_text(text);
        }
        self.show_tooltip_ui(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(text);
        });
        self
    }
}

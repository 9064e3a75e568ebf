//! The orbit camera, and how the pointer and the keys move it.

use crate::botany::mesh::Focus;
use crate::scene::{Bounds, Camera, close_up_camera};
use crate::ui::{keyboard, sheet};
use egui::{Key, PointerButton, Response};
use glam::{DVec2, DVec3};

/// A plant under this height is first seen from further above.
const LOW_PLANT_M: f32 = 2.0;
const LOW_PLANT_PITCH_RAD: f64 = -0.3;
const TALL_PLANT_PITCH_RAD: f64 = -0.14;
const MIN_PITCH_RAD: f64 = -1.5;
const MAX_PITCH_RAD: f64 = 0.1;
const MIN_ZOOM: f32 = 0.6;
const MAX_ZOOM: f32 = 30.0;
const MIN_PAN: DVec2 = DVec2::new(-2.0, -0.45);
const MAX_PAN: DVec2 = DVec2::new(2.0, 0.5);

const DRAG_YAW_RAD_PER_POINT: f64 = 0.008;
const DRAG_PITCH_RAD_PER_POINT: f64 = 0.006;
const KEY_YAW_RAD_PER_S: f64 = 1.5;
const SPIN_RAD_PER_S: f64 = 0.18;
/// How far the wheel turns to zoom by a factor of e.
const WHEEL_ZOOM_POINTS: f32 = 250.0;

pub struct Orbit {
    yaw: f64,
    pitch: f64,
    max_pitch: f64,
    zoom: f32,
    /// How far right of and above the plant's middle the camera looks, against its height.
    pan: DVec2,
    is_spinning: bool,
}

impl Orbit {
    pub fn new(plant_height_m: f32) -> Self {
        Self {
            yaw: 0.0,
            pitch: if plant_height_m < LOW_PLANT_M {
                LOW_PLANT_PITCH_RAD
            } else {
                TALL_PLANT_PITCH_RAD
            },
            max_pitch: MAX_PITCH_RAD,
            zoom: 1.0,
            pan: DVec2::ZERO,
            is_spinning: false,
        }
    }

    /// For a close-up, whose angles are from its best side.
    pub fn close() -> Self {
        Self {
            pitch: 0.0,
            max_pitch: -MIN_PITCH_RAD,
            ..Self::new(0.0)
        }
    }

    pub fn start_spinning(&mut self) {
        self.is_spinning = true;
    }

    /// A tool may have the drag or the arrows for itself.
    pub fn update(
        &mut self,
        ui: &egui::Ui,
        response: &Response,
        [may_drag, may_key]: [bool; 2],
        dt: f64,
    ) {
        if response.has_focus() {
            keyboard::hold_arrows(response);
            self.follow_keys(ui, may_key, dt);
        }
        self.is_spinning &= !response.dragged();
        if self.is_spinning {
            self.yaw += SPIN_RAD_PER_S * dt;
        }
        self.follow_pointer(ui, response, may_drag);
    }

    /// A drag turns the plant, or with Shift or another button pans. The wheel zooms.
    fn follow_pointer(&mut self, ui: &egui::Ui, response: &Response, may_turn: bool) {
        let drag = response.drag_delta();
        let drag = DVec2::new(drag.x.into(), drag.y.into());
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            let drag = drag * f64::from(may_turn);
            self.yaw += drag.x * DRAG_YAW_RAD_PER_POINT;
            self.tilt(-drag.y * DRAG_PITCH_RAD_PER_POINT);
        } else {
            let plant_height_points = f64::from(response.rect.height().max(1.0) * self.zoom);
            let shift = drag * DVec2::new(-1.0, 1.0) / plant_height_points;
            self.pan = (self.pan + shift).clamp(MIN_PAN, MAX_PAN);
        }
        if response.hovered() {
            self.zoom_by((sheet::wheel(ui) / WHEEL_ZOOM_POINTS).exp());
        }
        if response.double_clicked()
            || (response.has_focus() && ui.input(|input| input.key_pressed(Key::Home)))
        {
            self.zoom = 1.0;
            self.pan = DVec2::ZERO;
        }
    }

    /// The arrows turn the plant, or with Shift pan. + and - zoom, and Home goes back.
    fn follow_keys(&mut self, ui: &egui::Ui, may_turn: bool, dt: f64) {
        let arrows = ui.input(keyboard::arrows) * f32::from(may_turn);
        let way = DVec2::new(arrows.x.into(), (-arrows.y).into()) * dt;
        if ui.input(|input| input.modifiers.shift) {
            self.pan = (self.pan + way / f64::from(self.zoom)).clamp(MIN_PAN, MAX_PAN);
        } else {
            self.yaw += way.x * KEY_YAW_RAD_PER_S;
            self.tilt(way.y);
        }
        let axis = |more, less| {
            ui.input(|input| f64::from(input.key_down(more)) - f64::from(input.key_down(less))) * dt
        };
        let closer = axis(Key::Plus, Key::Minus).max(axis(Key::Equals, Key::Minus));
        self.zoom_by(closer.exp() as f32);
    }

    fn tilt(&mut self, radians: f64) {
        self.pitch = (self.pitch + radians).clamp(MIN_PITCH_RAD, self.max_pitch);
    }

    fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
    }

    /// The pan is then against the close-up's width.
    pub fn camera_close_to(&self, focus: Focus, size: [u32; 2]) -> Camera {
        let mut camera = close_up_camera(focus, size, self.yaw, self.pitch, self.zoom);
        let aside = camera.heading().perp();
        let right = DVec3::new(aside.x, 0.0, aside.y);
        let shift = right * self.pan.x + right.cross(camera.forward()) * self.pan.y;
        camera.at += shift * f64::from(focus.radius * 2.0);
        camera
    }

    /// For a picture of `size` pixels.
    pub fn camera(&self, bounds: Bounds, size: [u32; 2]) -> Camera {
        let mut camera = bounds.framing(size, self.yaw, self.pitch, self.zoom, self.pan.y);
        let aside = camera.heading().perp() * self.pan.x * f64::from(bounds.height);
        camera.at += DVec3::new(aside.x, 0.0, aside.y);
        camera
    }
}

//! One plant on paper, to turn and to zoom into. It is grown on a worker, and the last wish wins.

use super::Kit;
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::land::calendar::Calendar;
use crate::render::Renderer;
use crate::render::nursery::Planted;
use crate::render::scene::{Scene, Specimen, Subject};
use crate::render::stage::Stage;
use egui::{PointerButton, Sense};
use std::sync::Arc;

pub struct Turntable {
    pub calendar: Calendar,
    pub wind: f32,
    shown: Option<(Specimen, Planted)>,
    growing: Option<Specimen>,
    stage: Stage,
    canvas: Option<(wgpu::TextureView, egui::TextureId)>,
    yaw: f64,
    pitch: f64,
    zoom: f32,
    /// How far above the plant's middle the camera looks, against its height.
    lift: f64,
}

impl Turntable {
    pub fn new(renderer: &Renderer, month: f32) -> Self {
        Self {
            calendar: Calendar::in_month(month),
            wind: if renderer.gpu.is_software() { 0.0 } else { 0.5 },
            shown: None,
            growing: None,
            stage: renderer.specimen_stage(),
            canvas: None,
            yaw: 0.0,
            pitch: -0.14,
            zoom: 1.0,
            lift: 0.0,
        }
    }

    pub fn model(&self) -> Option<&Planted> {
        self.shown.as_ref().map(|(_, model)| model)
    }

    pub fn is_ready(&self) -> bool {
        self.shown.is_some() && self.growing.is_none()
    }

    /// Fills what is left of `ui` with the plant.
    pub fn show(&mut self, ui: &mut egui::Ui, kit: &mut Kit, kind: &Arc<Kind>, individual: Individual, dt: f64) {
        let is_shown = self.shown.as_ref().is_some_and(|(shown, _)| {
            shown.shape.kind.shape_hash == kind.shape_hash && shown.shape.individual == individual
        });
        if self.growing.is_none() && !is_shown {
            self.growing = Some(Specimen::new(kind.clone(), individual));
        }
        if let Some(model) = self.growing.as_ref().and_then(|specimen| kit.renderer.grown(&specimen.shape)) {
            self.shown = self.growing.take().zip(Some(model));
            self.stage.cut();
        }
        if let Some((specimen, _)) = &mut self.shown {
            // A change of wind must not be taken for a still picture.
            self.calendar.seconds += if self.wind > 0.0 || specimen.wind > 0.0 { dt } else { 0.0 };
            specimen.wind = self.wind;
        }

        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        let drag = response.drag_delta();
        if response.dragged_by(PointerButton::Primary) {
            self.yaw += f64::from(drag.x) * 0.008;
            self.pitch = (self.pitch - f64::from(drag.y) * 0.006).clamp(-1.5, 0.1);
        } else {
            self.lift = (self.lift + f64::from(drag.y / rect.height().max(1.0) / self.zoom)).clamp(-0.45, 0.5);
        }
        if response.hovered() {
            self.zoom = (self.zoom
                * ui.input(|input| (input.smooth_scroll_delta.y / 250.0).exp() * input.zoom_delta()))
            .clamp(0.6, 30.0);
        }

        let size =
            <[f32; 2]>::from(rect.size() * ui.pixels_per_point()).map(|side| (side.round() as u32).clamp(1, 4096));
        if self.size() != Some(size) {
            self.release(kit);
            let canvas = kit.renderer.canvas(size);
            self.canvas = Some((canvas.clone(), kit.interface.adopt(&kit.renderer.gpu, &canvas)));
        }
        if let Some((_, picture)) = self.canvas {
            egui::Image::new((picture, rect.size())).paint_at(ui, rect);
        }
    }

    fn size(&self) -> Option<[u32; 2]> {
        self.canvas.as_ref().map(|(canvas, _)| [canvas.texture().width(), canvas.texture().height()])
    }

    /// Gives the picture back to the interface.
    pub fn release(&mut self, kit: &mut Kit) {
        if let Some((_, picture)) = self.canvas.take() {
            kit.interface.release(picture);
        }
    }

    pub fn draw(&mut self, renderer: &mut Renderer) {
        let (Some(size), Some((specimen, model)), Some((canvas, _))) = (self.size(), &self.shown, &self.canvas) else {
            return;
        };
        let camera = model.bounds.framing(size, self.yaw, self.pitch, self.zoom, self.lift);
        renderer.draw(
            &mut self.stage,
            &Scene { camera, calendar: self.calendar, subject: Subject::Specimen(specimen, model.bounds) },
            canvas,
            1.0,
        );
    }
}

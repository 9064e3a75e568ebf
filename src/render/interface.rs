//! Draws what egui laid out.

use super::gpu::{Attachments, Gpu, Load, begin_raster_pass};
use egui::epaint::ImageDelta;
use std::collections::HashMap;
use std::sync::Arc;

/// One frame of interface.
#[derive(Default)]
pub struct Overlay {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub pixels_per_point: f32,
}

pub struct Interface {
    renderer: egui_wgpu::Renderer,
    /// Textures that the last frame was the last to use.
    spent: Vec<egui::TextureId>,
    /// Each of egui's own textures, whole. It sends them once, and a new GPU needs them again.
    images: HashMap<egui::TextureId, ImageDelta>,
}

impl Interface {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            renderer: egui_wgpu::Renderer::new(
                &gpu.device,
                format,
                egui_wgpu::RendererOptions::default(),
            ),
            spent: Vec::new(),
            images: HashMap::new(),
        }
    }

    /// For when the GPU has been replaced. What was adopted is forgotten.
    pub fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) {
        let old = std::mem::replace(self, Self::new(gpu, format));
        self.images = old.images;
        self.images.retain(|id, _| !old.spent.contains(id));
        for (id, image) in &self.images {
            self.renderer
                .update_texture(&gpu.device, &gpu.queue, *id, image);
        }
    }

    fn remember(&mut self, id: egui::TextureId, delta: &ImageDelta) {
        let Some([left, top]) = delta.pos else {
            self.images.insert(id, delta.clone());
            return;
        };
        let Some(whole) = self.images.get_mut(&id) else {
            return;
        };
        let egui::ImageData::Color(whole) = &mut whole.image;
        let egui::ImageData::Color(patch) = &delta.image;
        let whole = Arc::make_mut(whole);
        let width = whole.width();
        let rows = whole.pixels_mut().chunks_mut(width).skip(top);
        for (row, new) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
            row[left..left + new.len()].copy_from_slice(new);
        }
    }

    /// Takes over a frame's output. Its textures are uploaded even if the frame is then not drawn.
    pub fn accept(
        &mut self,
        gpu: &Gpu,
        context: &egui::Context,
        mut output: egui::FullOutput,
    ) -> Overlay {
        for id in self.spent.drain(..) {
            self.renderer.free_texture(&id);
            self.images.remove(&id);
        }
        for (id, deltas) in output.textures_delta.set.iter() {
            for delta in deltas {
                self.remember(*id, delta);
                if gpu.check().is_ok() {
                    self.renderer
                        .update_texture(&gpu.device, &gpu.queue, *id, delta);
                }
            }
        }
        self.spent.extend(&output.textures_delta.free);
        output.textures_delta.clear();
        Overlay {
            primitives: context.tessellate(output.shapes, output.pixels_per_point),
            pixels_per_point: output.pixels_per_point,
        }
    }

    /// Lets the interface show a texture, until [`Self::release`].
    pub fn adopt(&mut self, gpu: &Gpu, view: &wgpu::TextureView) -> egui::TextureId {
        self.renderer
            .register_native_texture(&gpu.device, view, wgpu::FilterMode::Linear)
    }

    pub fn release(&mut self, id: egui::TextureId) {
        self.spent.push(id);
    }

    /// Draws over the target, or with `keep` false onto a cleared one.
    pub fn draw(&mut self, gpu: &Gpu, overlay: &Overlay, target: &wgpu::TextureView, keep: bool) {
        // egui panics if a buffer cannot be written.
        if gpu.check().is_err() {
            return;
        }
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels,
            pixels_per_point: overlay.pixels_per_point,
        };
        let mut encoder = gpu.encoder();
        let uploads = self.renderer.update_buffers(
            &gpu.device,
            &gpu.queue,
            &mut encoder,
            &overlay.primitives,
            &screen,
        );
        let load = if keep { Load::Keep } else { Load::Clear };
        let attachments = Attachments::colour(target, load);
        let mut pass = begin_raster_pass(&mut encoder, "interface", attachments).forget_lifetime();
        self.renderer
            .render(&mut pass, &overlay.primitives, &screen);
        drop(pass);
        gpu.queue
            .submit(uploads.into_iter().chain([encoder.finish()]));
    }
}

//! Draws what egui laid out.

use super::gpu::{Attachments, Gpu, Load, begin_raster_pass};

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
        }
        for (id, deltas) in output.textures_delta.set.iter() {
            for delta in deltas.iter().filter(|_| gpu.check().is_ok()) {
                self.renderer
                    .update_texture(&gpu.device, &gpu.queue, *id, delta);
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

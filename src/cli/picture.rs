//! Pictures that commands make: pages laid out with egui, and the files that they go to.

use crate::render::Interface;
use crate::render::gpu::Gpu;
use crate::ui::theme;
use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use std::path::Path;

const JPEG_QUALITY: u8 = 90;

/// A sheet of paper with whatever `draw` puts on it.
pub fn draw_page(
    gpu: &Gpu,
    interface: &mut Interface,
    size: [u32; 2],
    mut draw: impl FnMut(&mut egui::Ui),
) -> Result<image::RgbaImage> {
    let context = theme::context();
    let page = egui::Rect::from_min_size(egui::Pos2::ZERO, size.map(|side| side as f32).into());
    let input = egui::RawInput {
        screen_rect: Some(page),
        ..Default::default()
    };
    let output = context.run_ui(input, |ui| {
        ui.painter().rect_filled(page, 0, theme::PAPER);
        draw(ui);
    });
    let overlay = interface.accept(gpu, &context, output);
    let canvas = gpu.canvas(size);
    interface.draw(gpu, &overlay, &canvas, false);
    gpu.picture(&canvas)
}

/// As JPEG or PNG, by the path's ending.
pub fn save_picture(picture: image::RgbaImage, path: &Path) -> Result<()> {
    let picture = image::DynamicImage::from(picture).into_rgb8();
    let mut bytes = Vec::new();
    match image::ImageFormat::from_path(path)? {
        image::ImageFormat::Jpeg => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?
        }
        _ => picture.write_with_encoder(PngEncoder::new(&mut bytes))?,
    }
    crate::output::write(path, bytes)
}

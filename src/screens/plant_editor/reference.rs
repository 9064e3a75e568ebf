//! A picture that stands behind the plant, to shape it by. It is no part of the species.

use crate::panels::turntable::View;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, Slider, TextureHandle, vec2};
use glam::Vec3;
use image::RgbaImage;

pub struct Reference {
    texture: TextureHandle,
    /// Against the plant's height: its own, and how far it is to the right and above the ground.
    size: f32,
    right: f32,
    up: f32,
    opacity: f32,
}

impl Reference {
    pub fn new(context: &egui::Context, picture: &RgbaImage) -> Self {
        let size = [picture.width() as usize, picture.height() as usize];
        let image = ColorImage::from_rgba_unmultiplied(size, picture);
        Self {
            texture: context.load_texture("reference", image, egui::TextureOptions::LINEAR),
            size: 1.1,
            right: 0.0,
            up: 0.0,
            opacity: 0.7,
        }
    }

    /// Returns whether the player has taken it away.
    pub fn controls(&mut self, ui: &mut egui::Ui) -> bool {
        for (caption, value, range) in [
            ("Picture size", &mut self.size, 0.3..=3.0),
            ("Across", &mut self.right, -1.0..=1.0),
            ("Up", &mut self.up, -1.0..=1.0),
            ("Fade", &mut self.opacity, 1.0..=0.1),
        ] {
            let caption = ui.label(caption);
            ui.add(Slider::new(value, range).show_value(false))
                .labelled_by(caption.id);
        }
        ui.button("Take Away").clicked()
    }

    /// It faces the camera, and keeps its place by the plant as that is panned and zoomed.
    pub fn paint(&self, painter: &Painter, view: &View, plant_height_m: f32) {
        let foot = (view.right() * self.right + Vec3::Y * self.up) * plant_height_m;
        let bottom = view.on_screen(foot);
        let height = bottom.y
            - view
                .on_screen(foot + Vec3::Y * self.size * plant_height_m)
                .y;
        let size = vec2(self.texture.aspect_ratio(), 1.0) * height;
        let rect = Rect::from_center_size(bottom - vec2(0.0, height / 2.0), size);
        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        painter.image(
            self.texture.id(),
            rect,
            whole,
            Color32::WHITE.gamma_multiply(self.opacity),
        );
    }
}

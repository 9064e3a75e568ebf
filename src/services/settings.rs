//! Applies the player's settings to the interface, the sound and the renderer.

use super::Services;
use crate::audio::{Ambience, Volumes};
use crate::intents::Intents;
use crate::render::Renderer;
use crate::store::keys::Action;

/// The zoom that fits a small window is rounded down to this many steps in each whole.
const ZOOM_STEPS: f32 = 20.0;
const ROUNDING_SLACK: f32 = 0.01;
const MIN_ZOOM: f32 = 0.5;
/// How long the interface's fades and slides take.
const ANIMATION_S: f32 = 0.1;

impl Services {
    /// For a target of `size`.
    pub fn render_scale(&self, size: [u32; 2]) -> f64 {
        let mut scale = self.settings.render_scale;
        if self.settings.fit_scale {
            scale = scale.min(self.renderer.gpu.class().fitting_scale(size));
        }
        if self.settings.auto_scale {
            scale *= self.scale_share;
        }
        scale
    }

    /// What the settings ask for in every frame, on every screen. `min_size` is the least room that
    /// the screen fits in, in points.
    pub fn follow_settings(
        &mut self,
        context: &egui::Context,
        intents: &Intents,
        min_size: egui::Vec2,
        is_world_heard: bool,
    ) {
        if intents.asks(Action::Fullscreen) && !context.text_edit_focused() {
            self.settings.fullscreen = !self.settings.fullscreen;
            self.apply_settings();
        }
        set_zoom(context, self.applied.interface_scale as f32, min_size);
        set_animation_time(context, self.settings.reduced_motion);
        self.update_sound(is_world_heard);
    }

    /// Puts changed settings to work, and saves them.
    pub fn apply_settings(&mut self) {
        let now = self.settings;
        let before = std::mem::replace(&mut self.applied, now);
        let has_new_quality = before.quality != now.quality;
        if has_new_quality {
            self.renderer = Renderer::new(&self.renderer.gpu, now.quality, self.renderer.format);
            self.portraits.forget_viewport();
            self.animal_portraits.forget_viewport();
        }
        if has_new_quality || before.view_distance != now.view_distance {
            self.refit_worlds();
        }
        if let Err(error) = self.settings.save(&self.data) {
            self.report(&error.context("the settings hold until you quit, but were not kept"));
        }
    }

    fn update_sound(&mut self, is_world_heard: bool) {
        let volumes = Volumes {
            nature: (self.settings.nature_volume * self.settings.volume) as f32,
            effects: (self.settings.effects_volume * self.settings.volume) as f32,
        };
        let ambience = match &self.open {
            Some(open) if is_world_heard => Ambience::of(&open.game),
            _ => Ambience::default(),
        };
        self.speaker.follow(ambience, volumes);
    }
}

/// Zooms as far as `wanted`, or as far as leaves `min_size` points in the window.
fn set_zoom(context: &egui::Context, wanted: f32, min_size: egui::Vec2) {
    let unzoomed_size = context.viewport_rect().size() * context.zoom_factor();
    let fitting = (unzoomed_size / min_size).min_elem();
    let fitting = (fitting * ZOOM_STEPS + ROUNDING_SLACK).floor() / ZOOM_STEPS;
    context.set_zoom_factor(wanted.min(fitting).max(MIN_ZOOM));
}

fn set_animation_time(context: &egui::Context, is_motion_reduced: bool) {
    let animation_s = if is_motion_reduced { 0.0 } else { ANIMATION_S };
    if context.global_style().animation_time != animation_s {
        context.all_styles_mut(|style| style.animation_time = animation_s);
    }
}

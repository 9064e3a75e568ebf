//! The player's settings. Each is described once, in [`Settings::fields`], for the file and for the
//! screen.

mod document;
mod file;

use super::keys::Keys;
use crate::quality::{GpuClass, Quality};
use std::ops::RangeInclusive;

pub const RENDER_SCALES: RangeInclusive<f64> = 0.25..=1.0;
pub const VIEW_DISTANCES: RangeInclusive<f64> = 0.4..=2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub quality: Quality,
    pub render_scale: f64,
    /// Whether the scale drops below that on a screen that is large for the GPU.
    pub fit_scale: bool,
    /// Whether the scale drops below that to hold the frame cap.
    pub auto_scale: bool,
    /// How far single trees are drawn, against the quality's own distance.
    pub view_distance: f64,
    pub vsync: bool,
    /// Frames a second.
    pub frame_cap: f64,
    pub fullscreen: bool,
    /// Degrees, from the bottom of the picture to its top.
    pub field_of_view: f64,
    pub interface_scale: f64,
    pub minimap: bool,
    pub reduced_motion: bool,
    pub sensitivity: f64,
    pub invert_y: bool,
    pub volume: f64,
    pub nature_volume: f64,
    pub effects_volume: f64,
    /// Whether the animals' calls are also told in words.
    pub captions: bool,
    pub keys: Keys,
}

/// Where a setting's value is kept, and what it may be.
pub enum SettingValue<'a> {
    Quality(&'a mut Quality),
    /// With its range, and its step on a slider.
    Number(&'a mut f64, RangeInclusive<f64>, f64),
    Flag(&'a mut bool),
}

/// A tab of the settings screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Group {
    #[default]
    Picture,
    Comfort,
    Sound,
    Keys,
}

impl Settings {
    /// What suits an adapter at the first start.
    pub fn for_adapter(class: GpuClass) -> Self {
        Self {
            quality: class.starting_quality(),
            render_scale: class.starting_render_scale(),
            fit_scale: true,
            auto_scale: false,
            view_distance: 1.0,
            vsync: true,
            frame_cap: 144.0,
            fullscreen: false,
            field_of_view: 60.0,
            interface_scale: 1.0,
            minimap: false,
            reduced_motion: false,
            sensitivity: 1.0,
            invert_y: false,
            volume: 0.8,
            nature_volume: 1.0,
            effects_volume: 1.0,
            captions: false,
            keys: Keys::default(),
        }
    }

    /// Each with its group, its name in the file and its name on screen.
    pub fn fields(&mut self) -> [(Group, &'static str, &'static str, SettingValue<'_>); 18] {
        use {Group::*, SettingValue::*};
        [
            (Picture, "quality", "Quality", Quality(&mut self.quality)),
            (
                Picture,
                "render_scale",
                "Render scale",
                Number(&mut self.render_scale, RENDER_SCALES, 0.05),
            ),
            (
                Picture,
                "fit_scale",
                "Lower it on a large screen",
                Flag(&mut self.fit_scale),
            ),
            (
                Picture,
                "auto_scale",
                "Lower it to hold the cap",
                Flag(&mut self.auto_scale),
            ),
            (
                Picture,
                "frame_cap",
                "Frame cap",
                Number(&mut self.frame_cap, 10.0..=500.0, 1.0),
            ),
            (Picture, "vsync", "Vsync", Flag(&mut self.vsync)),
            (
                Picture,
                "view_distance",
                "View distance",
                Number(&mut self.view_distance, VIEW_DISTANCES, 0.1),
            ),
            (
                Picture,
                "fullscreen",
                "Fullscreen",
                Flag(&mut self.fullscreen),
            ),
            (
                Comfort,
                "field_of_view",
                "Field of view",
                Number(&mut self.field_of_view, 40.0..=100.0, 1.0),
            ),
            (
                Comfort,
                "sensitivity",
                "Mouse sensitivity",
                Number(&mut self.sensitivity, 0.1..=5.0, 0.05),
            ),
            (Comfort, "invert_y", "Invert Y", Flag(&mut self.invert_y)),
            (
                Comfort,
                "interface_scale",
                "Interface scale",
                Number(&mut self.interface_scale, 0.75..=2.0, 0.05),
            ),
            (Comfort, "minimap", "Minimap", Flag(&mut self.minimap)),
            (
                Comfort,
                "reduced_motion",
                "Reduced motion",
                Flag(&mut self.reduced_motion),
            ),
            (
                Sound,
                "volume",
                "Volume",
                Number(&mut self.volume, 0.0..=1.0, 0.05),
            ),
            (
                Sound,
                "nature_volume",
                "Wind, water and creatures",
                Number(&mut self.nature_volume, 0.0..=1.0, 0.05),
            ),
            (
                Sound,
                "effects_volume",
                "Footsteps and cues",
                Number(&mut self.effects_volume, 0.0..=1.0, 0.05),
            ),
            (
                Sound,
                "captions",
                "Captions for calls",
                Flag(&mut self.captions),
            ),
        ]
    }
}

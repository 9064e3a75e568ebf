//! What all passes of a frame share: its views, its uniforms and the screen's textures.
//!
//! "World" space on the GPU has its origin at the camera, so nothing jitters far from the world's
//! corner. Depth is reversed everywhere, and infinite in the main view.

mod bindings;
mod history;
mod shaders;
mod targets;
mod uniform;
mod view;

use super::gpu::{BindGroup, Gpu};
use super::preset::Preset;
use crate::scene::Scene;
pub use bindings::{FrameBindings, FrameBuffers, SharedTextures};
pub use history::{History, Moment, STILL_FRAMES, ShadowWork};
pub use shaders::{COMMON, LUMA, SCREEN_TRIANGLE, workgroups_over};
pub use targets::{GBUFFER_FORMATS, LIGHT_FORMAT, MOTION_FORMAT, Targets};
pub use uniform::{CAMERA_WRAP_M, FrameUniform, SEASON_ALTITUDES_M, ShadowMatrices};
pub use view::{Frustum, ShadowView, VIEWS, View, Views};

/// The frame that is being drawn.
pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub scene: &'a Scene<'a>,
    pub preset: &'a Preset,
    /// Frames since the last cut.
    pub index: u32,
    pub views: &'a Views,
    pub buffers: &'a FrameBuffers,
    pub targets: &'a Targets,
}

impl Frame<'_> {
    /// Group 0, for the main view.
    pub fn group(&self) -> &BindGroup<FrameBindings> {
        self.buffers.main_group()
    }

    pub fn group_in(&self, view: &View) -> &BindGroup<FrameBindings> {
        self.buffers.group_in(view)
    }
}

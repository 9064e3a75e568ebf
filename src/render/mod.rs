//! Draws a [`Scene`](crate::scene::Scene) into a texture view. The window, pictures, thumbnails,
//! tests and the benchmark all come through [`Renderer::draw`].
//!
//! `passes.rs` is the frame, from top to bottom. Each feature has a folder here, and one of the
//! same name in `shaders/`. A [`Renderer`] owns the pipelines and what all pictures share, and a
//! [`Viewport`] owns what belongs to one running picture.

mod animals;
mod compression;
mod frame;
pub mod gpu;
mod ground;
mod interface;
mod lighting;
mod motes;
mod occlusion;
mod passes;
mod plants;
mod post;
mod preset;
mod props;
mod renderer;
#[cfg(test)]
mod shader_tests;
mod shadows;
mod sky;
mod textures;
mod vicinity;
mod viewport;
mod water;

pub use gpu::{FrameProfile, PassKind, shortages};
pub use ground::SoilSurvey;
pub use interface::{Interface, Overlay};
pub use plants::{Painter, PooledModel, Wireframe};
pub use preset::Preset;
pub use renderer::{LOADING_BUDGET, Renderer, scaled};
pub use viewport::Viewport;

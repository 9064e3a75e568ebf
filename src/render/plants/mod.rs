//! Plants, from a scene's shapes and stands to indirect draws.
//!
//! The renderer has one [`PlantAssets`]: the models, textures and impostors of the shapes in use.
//! Each viewport has a [`Population`] of instances, which [`CullingPass`] sorts into its
//! [`DrawLists`] for [`MeshPass`] and [`ImpostorPass`]. The CPU's work grows with the number of
//! stands and models, never of plants, but for the few that [`NearPlants`] finds by the eye.

mod assets;
mod culling;
mod draw_lists;
mod extents;
mod geometry;
mod impostor_atlas;
mod impostor_baker;
mod impostors;
mod mesh_pool;
mod meshes;
mod model_store;
mod near;
mod near_pool;
mod needs;
mod painted_layers;
mod painter;
mod pooled_model;
mod population;
mod records;
mod shaders;
mod wireframe;

pub use assets::PlantAssets;
pub use culling::{Choice, CullingPass};
pub use draw_lists::DrawLists;
pub use impostors::ImpostorPass;
pub use meshes::MeshPass;
pub use near::{NearPass, NearPlants};
pub use painter::Painter;
pub use pooled_model::PooledModel;
pub use population::Population;
pub use records::ShapeRecord;
pub use wireframe::Wireframe;
#[cfg(test)]
pub use {near::PlacedRecord, records::*, shaders::*};

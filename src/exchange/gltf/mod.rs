//! Writes binary glTF 2.0, in metres with Y up. It knows nothing of plants.

mod buffer;
mod document;
mod geometry;
mod material;

pub use document::{Document, Instance, image_files};
pub use geometry::{Geometry, Mesh, Primitive};
pub use material::{Alpha, Image, Material};

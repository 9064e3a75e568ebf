//! The ground and its grass. Rivers and lakes are part of its surface.
//!
//! Each outdoor viewport has a [`Terrain`]. [`TilePass`] turns the tiles that arrive there into
//! textures, and [`GroundPass`] draws squares of them.

mod canopy_cover;
mod scatter;
mod scatter_lists;
mod selection;
mod shaders;
mod surface;
mod survey;
mod terrain;
mod tile_cache;
mod tiles;

pub use shaders::ROCK;
pub use surface::GroundPass;
pub use survey::SoilSurvey;
pub use terrain::Terrain;
pub use tiles::TilePass;
#[cfg(test)]
pub use {
    scatter_lists::Listing,
    shaders::{GRASS, LEDGES, LITTER, STONES, SURVEY, TERRAIN, TILES},
    tile_cache::ARRIVAL_BYTES,
};

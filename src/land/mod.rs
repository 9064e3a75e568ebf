//! The ground: a pure function of the seed and a place. X is north and Z is east, in metres.
//!
//! `generation` makes a world's [`atlas::Atlas`] once, and it is stored with the world. [`Land`]
//! adds the detail between its cells, for any place that is asked about.

pub mod ages;
pub mod atlas;
pub mod biome;
pub mod boulders;
pub mod buildings;
pub mod calendar;
mod channel;
mod channels;
pub mod chart;
pub mod climate;
mod crossings;
mod earthworks;
mod erosion;
mod extent;
mod farmland;
pub mod fence;
pub mod field;
pub mod folk;
pub mod footpaths;
pub mod footprint;
mod generation;
pub mod grid;
mod hummocks;
pub mod islands;
mod kind;
pub mod lakes;
mod landforms;
mod landmark_models;
mod landmark_siting;
pub mod landmarks;
mod names;
mod near_index;
mod neighbours;
mod noise_field;
mod openness;
mod path_laying;
mod raising;
mod relief;
mod river_course;
mod river_levels;
mod river_network;
pub mod rivers;
pub mod scar;
mod scar_siting;
mod seed;
pub mod settlement;
mod site;
mod talus;
mod terrain;
pub mod toponym;
pub mod village;
mod village_layout;
mod village_siting;
pub mod weather;
mod works;

pub use extent::WORLD_M;
pub use kind::{Bedrock, LandKind};
pub use seed::Seed;
pub use site::{Site, Spot};
pub use terrain::{COAST_HEIGHT_M, Land, MICROCLIMATE_RANGE_C, WATERSIDE_RAIN_MM};

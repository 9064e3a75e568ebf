//! The parts of the interface that know the game and that several screens show.

pub mod library;
pub mod settings;
pub mod species_charts;
pub mod transfer;
pub mod turntable;
pub mod varieties;

//! The parts of the interface that know the game and that several screens show. They import no
//! screen.

pub mod climate_range;
pub mod lettering;
pub mod library;
pub mod map_symbols;
pub mod picture;
pub mod projection;
pub mod settings;
pub mod species_charts;
pub mod title_bar;
pub mod transfer;
pub mod turntable;
pub mod varieties;

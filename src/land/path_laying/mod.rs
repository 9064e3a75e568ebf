//! Lays the paths that join villages and landmarks. `network` decides which joins which, `routing`
//! finds each one's way across the country, `treading` fits that to the ground, and `fording` takes
//! it over water.

mod fording;
mod network;
mod routing;
mod treading;

pub(super) use network::lay_footpaths;

//! The climates that the editor offers by name.

use crate::panels::climate_range::ClimateRange;

/// A name, and the ranges of warmth (°C) and rain (mm).
#[rustfmt::skip]
pub const CLIMATES: [(&str, ClimateRange); 7] = [
    ("tundra",          ClimateRange::new([-7.0,  1.0], [ 250.0, 2500.0])),
    ("northern forest", ClimateRange::new([ 0.0,  7.0], [ 500.0, 2500.0])),
    ("temperate",       ClimateRange::new([ 6.0, 15.0], [ 600.0, 2000.0])),
    ("grassland",       ClimateRange::new([ 6.0, 19.0], [ 320.0,  850.0])),
    ("desert",          ClimateRange::new([15.0, 29.0], [  80.0,  400.0])),
    ("savanna",         ClimateRange::new([19.0, 30.0], [ 350.0, 1100.0])),
    ("rainforest",      ClimateRange::new([22.0, 33.0], [1400.0, 4500.0])),
];

//! The whole world at low resolution: all of the land that is stored.

use super::footpaths::{Crossing, Footpath};
use super::grid::Grid;
use super::kind::LandKind;
use super::lakes::Lakes;
use super::landmarks::Landmark;
use super::rivers::River;
use super::scar::Scar;
use super::village::Village;

pub use super::grid::{HEIGHT_STEP_M, SHARE_STEP};

/// The side of a world's atlas.
pub const SIDE: usize = 1024;

/// The default has nothing on it, and grids of no cells, which must be replaced.
#[derive(Default)]
pub struct Atlas {
    pub kind: LandKind,
    /// Metres above the sea.
    pub height: Grid,
    /// From 0 on gentle ground to 1 on crags.
    pub ruggedness: Grid,
    /// Millimetres a year.
    pub rain: Grid,
    /// From 0 on ridges to nearly 1 on the floors of great valleys.
    pub wetness: Grid,
    /// 1 on the shore, and 0 inland.
    pub coast: Grid,
    pub lakes: Lakes,
    /// Each after the one that it runs into.
    pub rivers: Vec<River>,
    pub villages: Vec<Village>,
    /// A world of version 0.1 has none.
    pub scars: Vec<Scar>,
    /// Nor has it these, which are numbered on from the rivers.
    pub brooks: Vec<River>,
    /// Nor humps in its soil, nor pools, bars and cut banks in its rivers.
    pub has_small_forms: bool,
    /// Nor any of these three, nor fields round its villages.
    pub landmarks: Vec<Landmark>,
    pub footpaths: Vec<Footpath>,
    pub crossings: Vec<Crossing>,
}

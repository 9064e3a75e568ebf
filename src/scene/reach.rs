//! How far each thing is drawn.

use crate::botany::storey::Storey;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub canopy_m: f32,
    pub understorey_m: f32,
    pub ground_layer_m: f32,
    /// For the ground, and what is built on it. At 0 there is neither.
    pub terrain_m: f32,
    /// How many of its own widths away a tile gives way to the next coarser.
    pub ring_tiles: f32,
}

impl Reach {
    pub fn of(&self, storey: Storey) -> f32 {
        match storey {
            Storey::Canopy => self.canopy_m,
            Storey::Under => self.understorey_m,
            Storey::Ground => self.ground_layer_m,
        }
    }
}

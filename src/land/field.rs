//! A field, and what it grows. `farmland` lays them out round a village.

use super::footprint::Footprint;
use glam::Vec2;

/// No field reaches farther from the middle of its village.
pub(super) const REACH_M: f64 = 400.0;
pub const FIELD_WALL_M: f32 = 1.1;

/// A save holds these by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crop {
    Pasture,
    Orchard,
    Grain,
    Fallow,
    /// Of a herb that the climate suits.
    Rows,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its gate is in the middle of its front.
    pub bounds: Footprint,
    pub crop: Crop,
}

impl Crop {
    pub const ALL: [Self; 5] = [
        Self::Pasture,
        Self::Orchard,
        Self::Grain,
        Self::Fallow,
        Self::Rows,
    ];

    pub fn is_arable(self) -> bool {
        matches!(self, Self::Grain | Self::Fallow | Self::Rows)
    }
}

impl Field {
    /// Places on a grid within its headland, `apart_m` along its front and back from that.
    pub fn rows(&self, apart_m: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        const HEADLAND_M: f32 = 4.0;

        let bounds = self.bounds;
        let [columns, rows] = ((bounds.half - HEADLAND_M) / apart_m).as_ivec2().to_array();
        let cells = (-rows..=rows)
            .flat_map(move |row| (-columns..=columns).map(move |column| (column, row)));
        cells.map(move |(column, row)| {
            let share = Vec2::new(column as f32, row as f32) * apart_m / bounds.half;
            bounds.point(share.x, share.y)
        })
    }
}

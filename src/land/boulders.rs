//! Boulders and stones.

use super::Land;
use crate::curve::{mix, smoothstep};
use glam::{DVec2, DVec3, IVec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boulder {
    /// On the ground.
    pub at: DVec3,
    pub radius: f32,
    /// Picks its shape and its shade.
    pub roll: u32,
    /// The share of the sky that reaches it.
    pub sky: f32,
}

/// The side of the cell that may hold one, and the largest radius.
pub type Grade = (f64, f32);
pub const BOULDERS: Grade = (8.0, 2.8);
pub const STONES: Grade = (2.0, 0.3);

impl Land {
    /// Those of one grade in a square. They lie in fields: under crags, on cold or dry ground, and in swift streams.
    pub fn boulders(&self, corner: DVec2, size: f64, (cell_m, largest): Grade) -> Vec<Boulder> {
        let (first, side, dice) = (
            (corner / cell_m).as_ivec2(),
            (size / cell_m) as i32,
            self.dice.key(40 + cell_m as u64),
        );
        let cells = (0..side * side).map(|index| first + IVec2::new(index % side, index / side));
        let boulder = |cell: IVec2| {
            let dice = dice.cell(cell.x, cell.y);
            let at = (cell.as_dvec2() + 0.5 + dice.offset(0).truncate().as_dvec2() * 0.5) * cell_m;
            let field = smoothstep(
                0.45,
                0.85,
                self.dice.key(41).smooth(at.x / 47.0, at.y / 47.0),
            );
            let spot = self.spot(at);
            let site = self.site_with(at, &spot, 0.0);
            let bare = smoothstep(2.0, -4.0, site.temperature)
                .max(0.6 * smoothstep(0.6, 0.25, site.moisture()));
            let strewn =
                (0.045 + 0.6 * bare.max(self.atlas.ruggedness.linear(at))) * (0.12 + field);
            let washed = smoothstep(1.2, 0.3, spot.depth.abs())
                * smoothstep(0.3, 1.6, spot.flow.length())
                * 0.7;
            let lies = dice.unit(1) < strewn.max(washed)
                && spot.depth < 1.5
                && self.settlement(at).clearing < 0.5
                && self.gradient(at).length() < 0.85;
            let size = mix(0.16, 1.0, dice.unit(2).powi(3)) * mix(0.55, 1.0, field.max(bare));
            lies.then(|| Boulder {
                at: DVec3::new(at.x, spot.ground.into(), at.y),
                radius: largest * size,
                roll: dice.0 as u32,
                sky: 1.0,
            })
        };
        cells.filter_map(boulder).collect()
    }
}

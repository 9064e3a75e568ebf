//! Finds the stretches of river or of path that may be near a place.

use super::extent::WORLD_M;
use super::settlement::segment_distance;
use glam::{UVec2, Vec2};

const CELL_M: f32 = 64.0;
const SIDE: u32 = (WORLD_M as f32 / CELL_M) as u32;
/// A little over half a cell's diagonal.
const CELL_RADIUS_M: f32 = CELL_M * 0.71;

pub(super) struct NearIndex {
    /// Where each cell's part of `nearby` starts.
    starts: Vec<u32>,
    /// Cell by cell, the numbers of the stretches that bear on it.
    nearby: Vec<u32>,
}

/// The cell that holds a place, or the nearest.
fn cell_of(at: Vec2) -> UVec2 {
    (at / CELL_M).as_uvec2().min(UVec2::splat(SIDE - 1))
}

fn cell_number(cell: UVec2) -> u32 {
    cell.y * SIDE + cell.x
}

impl NearIndex {
    /// Each stretch has its two ends, and the distance to which it bears.
    pub fn new(stretches: impl Iterator<Item = ([Vec2; 2], f32)>) -> Self {
        let mut entries = Vec::new();
        for (number, ([from, to], radius)) in (0u32..).zip(stretches) {
            let low = cell_of(from.min(to) - radius);
            let high = cell_of(from.max(to) + radius);
            let cells =
                (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| UVec2::new(x, z)));
            let is_near = |cell: &UVec2| {
                segment_distance([from, to], (cell.as_vec2() + 0.5) * CELL_M)
                    < radius + CELL_RADIUS_M
            };
            entries.extend(
                cells
                    .filter(is_near)
                    .map(|cell| (cell_number(cell), number)),
            );
        }

        // A counting sort. Each cell's count is summed with those before it, which gives where its
        // part ends, and filling that part backward brings it to where it starts.
        let mut starts = vec![0; (SIDE * SIDE + 1) as usize];
        for &(cell, _) in &entries {
            starts[cell as usize] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut nearby = vec![0; entries.len()];
        for (cell, number) in entries.into_iter().rev() {
            starts[cell as usize] -= 1;
            nearby[starts[cell as usize] as usize] = number;
        }
        Self { starts, nearby }
    }

    #[inline]
    pub fn near(&self, at: Vec2) -> &[u32] {
        let cell = cell_number(cell_of(at)) as usize;
        &self.nearby[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}

//! Lakes. Basins are scooped out of valley floors, as ice would, and fill until they spill.

use super::atlas::SHARE_STEP;
use super::erosion::{Drainage, neighbours};
use super::grid::{Grid, middle};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::DVec2;

const BASINS: usize = 34;
const APART_M: f64 = 3600.0;
/// A smaller hollow silts up.
const LEAST_M2: f32 = 60_000.0;
/// How many cells out from a lake its nearness falls to 0.
const MARGIN: usize = 4;
/// A lake's water stays where its nearness is above this.
pub const RIM: f32 = 0.5;

pub struct Lakes {
    /// 1 in open water, and 0 a few cells from it.
    pub nearness: Grid,
    /// The height of the nearest lake's surface, wherever the nearness is above 0.
    pub level: Grid,
}

pub(super) fn scoop(
    height: &mut Grid,
    drainage: &Drainage,
    (rain, coast): (&Grid, &Grid),
    dice: Dice,
) {
    let (area, side) = (drainage.gathered(|_| 1.0), height.side);
    let suits = |&cell: &usize| {
        let at = middle(cell, side);
        (2.5..160.0).contains(&area.values[cell])
            && height.values[cell] > 9.0
            && rain.linear(at) > 520.0
            && coast.linear(at) == 0.0
    };
    let mut cells: Vec<_> = drainage
        .order
        .iter()
        .map(|&cell| cell as usize)
        .filter(suits)
        .collect();
    cells.sort_by_cached_key(|&cell| dice.key(cell as u64).0);
    let mut basins: Vec<DVec2> = Vec::new();
    for cell in cells {
        let (at, dice) = (middle(cell, side), dice.key(cell as u64));
        if basins.len() == BASINS || basins.iter().any(|basin| basin.distance(at) < APART_M) {
            continue;
        }
        basins.push(at);
        let radius = mix(650.0, 1500.0, dice.unit(0));
        let downstream = (0..(radius / height.cell_m()) as usize)
            .fold(cell, |cell, _| drainage.receiver[cell] as usize);
        let (floor, outlet) = (height.values[cell], height.values[downstream]);
        // The shallowest become marshes.
        let depth = (floor - outlet) * 1.3 + mix(2.5, 14.0 + floor * 0.05, dice.unit(1));
        let reach = (radius / height.cell_m()) as isize;
        for (dx, dz) in (-reach..=reach).flat_map(|dz| (-reach..=reach).map(move |dx| (dx, dz))) {
            let here = cell.wrapping_add_signed(dz * side as isize + dx);
            if let Some(ground) = height.values.get_mut(here).filter(|ground| **ground > 2.0) {
                let out = middle(here, side).distance(at) as f32;
                *ground = (*ground - depth * smoothstep(radius, radius * 0.15, out)).max(2.0);
            }
        }
    }
}

impl Lakes {
    /// Turns the hollows that `filled` shows into lakes, the largest first, and silts up the rest.
    pub(super) fn fill(height: &mut Grid, filled: &[f32]) -> Self {
        let side = height.side;
        let mut unseen: Vec<bool> = filled
            .iter()
            .zip(&height.values)
            .map(|(filled, ground)| filled > ground)
            .collect();
        let mut hollows = Vec::new();
        for start in 0..unseen.len() {
            let (mut cells, mut next) = (
                Vec::from_iter(std::mem::take(&mut unseen[start]).then_some(start)),
                0,
            );
            while let Some(&cell) = cells.get(next) {
                cells.extend(
                    neighbours(cell, side)
                        .into_iter()
                        .filter(|&beside| std::mem::take(&mut unseen[beside])),
                );
                next += 1;
            }
            hollows.extend((next > 0).then_some(cells));
        }
        hollows.sort_by_key(|cells| std::cmp::Reverse(cells.len()));

        let mut nearness = Grid {
            side,
            values: vec![0.0; filled.len()],
        };
        let mut level = nearness.clone();
        let square = |cell: usize, reach: isize| {
            let steps =
                (-reach..=reach).flat_map(move |dz| (-reach..=reach).map(move |dx| (dx, dz)));
            steps
                .map(move |(dx, dz)| {
                    (
                        cell.wrapping_add_signed(dz * side as isize + dx),
                        ((dx * dx + dz * dz) as f32).sqrt(),
                    )
                })
                .filter(|&(cell, _)| cell < side * side)
        };
        for cells in hollows {
            let surface = (filled[cells[0]] * 16.0).floor() / 16.0;
            let is_lake = cells.len() as f32 * height.cell_m() * height.cell_m() > LEAST_M2
                && surface > 4.0
                && cells
                    .iter()
                    .any(|&cell| height.values[cell] < surface - 1.5)
                && cells.iter().all(|&cell| {
                    square(cell, MARGIN as isize + 2).all(|(cell, _)| level.values[cell] == 0.0)
                });
            for &cell in &cells {
                if is_lake {
                    for (beside, distance) in square(cell, MARGIN as isize + 2) {
                        nearness.values[beside] =
                            nearness.values[beside].max(1.0 - distance / MARGIN as f32);
                        level.values[beside] = surface;
                    }
                } else {
                    height.values[cell] = filled[cell];
                }
            }
        }
        Self {
            nearness: nearness.blurred(1).rounded(SHARE_STEP),
            level,
        }
    }

    /// The level of the lake that is near a place in the atlas, and how near it is.
    pub fn near(&self, at: DVec2) -> Option<(f32, f32)> {
        let level = self.level.values[self.level.cell(at)];
        (level > 0.0).then(|| (level, self.nearness.linear(at)))
    }
}

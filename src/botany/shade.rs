//! How much sky each part of a crown sees, from a coarse grid of leaf area.
//!
//! Light is swept through the grid from above and from four sides, and dimmed cell by cell.

use glam::{UVec3, Vec3, Vec4};

/// Cells along each side of the grid. The outermost are a margin around the plant.
const SIDE: usize = 14;
const CELLS: usize = SIDE * SIDE * SIDE;
/// However flat the plant is, its longest side is no more than so many of a cell's shortest.
const MAX_CELLS_PER_LENGTH: f32 = 60.0;
const MIN_CELL_M: f32 = 1e-5;
/// Places stay this far short of [`SIDE`], so that there is always a next cell to blend with.
const LAST_CELL_INSET: f32 = 1.001;
/// How much of the light that meets a leaf is stopped, after what it scatters onward.
const EXTINCTION: f32 = 0.62;
/// The share of the sky's light that comes from above, and from each of the four sides.
const ZENITH_SHARE: f32 = 0.36;
const SIDE_SHARE: f32 = 0.16;
/// Light from opposite sides cancels out, so what is left of it counts for more in the direction.
const SIDEWAYS_GAIN: f32 = 2.5;

/// The light at one point of a crown.
pub struct Light {
    /// The share of the sky that is seen.
    pub sky: f32,
    /// The way that most of the light comes from. It is not of unit length.
    pub direction: Vec3,
}

pub struct Shade {
    /// The grid's lowest corner.
    origin: Vec3,
    cell_size: Vec3,
    /// Per cell, the way that most light comes from in XYZ, and the light that arrives in W.
    cells: Vec<Vec4>,
}

impl Shade {
    /// `leaves` gives the middle and the area of every leaf; `low` and `high` bound the plant.
    pub fn new(low: Vec3, high: Vec3, leaves: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let extent = high - low;
        let shortest_side = extent.max_element() / MAX_CELLS_PER_LENGTH + MIN_CELL_M;
        let cell_size = (extent / (SIDE - 2) as f32).max(Vec3::splat(shortest_side));
        let mut shade = Self {
            origin: low - cell_size,
            cell_size,
            cells: vec![Vec4::ZERO; CELLS],
        };
        let mut leaf_areas = vec![0.0; CELLS];
        for (at, area) in leaves {
            leaf_areas[index(shade.in_cells(at).round().as_uvec3())] += area;
        }
        shade.sweep(&leaf_areas, Vec3::Y, ZENITH_SHARE);
        for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            shade.sweep(&leaf_areas, side, SIDE_SHARE);
        }
        shade
    }

    /// Adds the `share` of the sky's light that comes from `source`, which lies along an axis.
    fn sweep(&mut self, leaf_areas: &[f32], source: Vec3, share: f32) {
        let axis = source.abs().max_position();
        let extinction_per_area =
            EXTINCTION * self.cell_size[axis] / self.cell_size.element_product();
        for column in 0..SIDE * SIDE {
            let mut cell = UVec3::ZERO;
            cell[(axis + 1) % 3] = (column % SIDE) as u32;
            cell[(axis + 2) % 3] = (column / SIDE) as u32;
            let mut light: f32 = 1.0;
            for depth in 0..SIDE as u32 {
                cell[axis] = if source[axis] > 0.0 {
                    SIDE as u32 - 1 - depth
                } else {
                    depth
                };
                // What passes through half of the cell, and so reaches its middle.
                let passed = 1.0 / (1.0 + 0.5 * leaf_areas[index(cell)] * extinction_per_area);
                self.cells[index(cell)] += source.extend(1.0) * (light * passed * share);
                light *= passed * passed;
            }
        }
    }

    /// A point in cells, with whole numbers at their middles.
    fn in_cells(&self, at: Vec3) -> Vec3 {
        let last = Vec3::splat(SIDE as f32 - LAST_CELL_INSET);
        ((at - self.origin) / self.cell_size - 0.5).clamp(Vec3::ZERO, last)
    }

    /// The light at a point, blended from the eight cells around it.
    #[inline]
    pub fn light_at(&self, at: Vec3) -> Light {
        let place = self.in_cells(at);
        let corner = place.as_uvec3();
        let blend = place - corner.as_vec3();
        let row = |first: usize| self.cells[first].lerp(self.cells[first + 1], blend.x);
        let layer = |first: usize| row(first).lerp(row(first + SIDE), blend.y);
        let first = index(corner);
        let light = layer(first).lerp(layer(first + SIDE * SIDE), blend.z);
        Light {
            sky: light.w,
            direction: light.truncate() * Vec3::new(SIDEWAYS_GAIN, 1.0, SIDEWAYS_GAIN),
        }
    }
}

fn index(cell: UVec3) -> usize {
    (cell.z as usize * SIDE + cell.y as usize) * SIDE + cell.x as usize
}

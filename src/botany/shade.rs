//! How much sky each part of a crown sees, from a coarse grid of leaf area.

use glam::{UVec3, Vec3};

const SIDE: usize = 14;
/// How much of the light that meets a leaf is stopped, after what it scatters onward.
const EXTINCTION: f32 = 0.62;

pub struct Shade {
    low: Vec3,
    cell: Vec3,
    /// Per cell, the light that arrives and the way that most of it comes from.
    cells: Vec<glam::Vec4>,
}

impl Shade {
    /// `leaves` gives the middle and the area of every leaf; `low` and `high` bound the plant.
    pub fn new(low: Vec3, high: Vec3, leaves: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let cell = ((high - low) / (SIDE - 2) as f32)
            .max(Vec3::splat((high - low).max_element() / 60.0 + 1e-5));
        let mut shade = Self {
            low: low - cell,
            cell,
            cells: vec![glam::Vec4::ZERO; SIDE * SIDE * SIDE],
        };
        let mut area = vec![0.0; SIDE * SIDE * SIDE];
        for (at, leaf_area) in leaves {
            area[index(shade.grid(at).round().as_uvec3())] += leaf_area;
        }
        let skies = [
            (Vec3::Y, 0.36),
            (Vec3::X, 0.16),
            (Vec3::NEG_X, 0.16),
            (Vec3::Z, 0.16),
            (Vec3::NEG_Z, 0.16),
        ];
        for (toward, weight) in skies {
            let axis = toward.abs().max_position();
            let per_area = EXTINCTION * cell[axis] / cell.element_product();
            for column in 0..SIDE * SIDE {
                let mut light = 1.0;
                for depth in 0..SIDE {
                    let mut at = UVec3::ZERO;
                    at[axis] = if toward[axis] > 0.0 {
                        SIDE - 1 - depth
                    } else {
                        depth
                    } as u32;
                    (at[(axis + 1) % 3], at[(axis + 2) % 3]) =
                        ((column % SIDE) as u32, (column / SIDE) as u32);
                    let half = 1.0 / (1.0 + 0.5 * area[index(at)] * per_area);
                    shade.cells[index(at)] += toward.extend(1.0) * (light * half * weight);
                    light *= half * half;
                }
            }
        }
        shade
    }

    fn grid(&self, at: Vec3) -> Vec3 {
        ((at - self.low) / self.cell - 0.5).clamp(Vec3::ZERO, Vec3::splat(SIDE as f32 - 1.001))
    }

    /// The share of the sky seen from a point, and the way that most of the light comes from.
    #[inline]
    pub fn at(&self, at: Vec3) -> (f32, Vec3) {
        let grid = self.grid(at);
        let (first, t) = (index(grid.as_uvec3()), grid - grid.as_uvec3().as_vec3());
        let row =
            |offset: usize| self.cells[first + offset].lerp(self.cells[first + offset + 1], t.x);
        let sheet = |offset: usize| row(offset).lerp(row(offset + SIDE), t.y);
        let light = sheet(0).lerp(sheet(SIDE * SIDE), t.z);
        (light.w, light.truncate() * Vec3::new(2.5, 1.0, 2.5))
    }
}

fn index(at: UVec3) -> usize {
    (at.z as usize * SIDE + at.y as usize) * SIDE + at.x as usize
}

//! An animal's meshes, at four levels of detail.

use super::flesh::Flesh;
use super::marks::{MOST_MARKS, Mark};
use super::sculpture::Sculpture;
use super::trim::Trim;
use super::vertex::Vertex;
use glam::Vec3;
use meshopt_rs::simplify::simplify;
use meshopt_rs::vertex::cache::optimize_vertex_cache;
use std::collections::HashMap;
use std::ops::Range;

pub const LEVELS: usize = 4;
const FLESH_TRIANGLES: [usize; LEVELS] = [7000, 1300, 420, 160];
/// A trim's steps are divided by this.
const TRIM_COARSENESS: [u32; LEVELS] = [1, 2, 4, 8];
/// Only so many levels have the fine trims.
const FINE_LEVELS: usize = 2;

pub struct Model {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The indices of each level, the finest first.
    pub levels: [Range<u32>; LEVELS],
    pub marks: Vec<Mark>,
}

impl Model {
    pub fn of(sculpture: &Sculpture) -> Self {
        /// As a share of the body's size. The count of triangles is what stops the thinning.
        const MOST_ERROR: f32 = 0.1;

        let mut model = Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            levels: Default::default(),
            marks: sculpture.marks.iter().take(MOST_MARKS).copied().collect(),
        };
        let flesh = Flesh::of(&sculpture.lumps);
        let mut numbers = HashMap::new();
        let mut kept = flesh.indices.clone();
        for level in 0..LEVELS {
            let wanted = (FLESH_TRIANGLES[level] * 3).min(kept.len());
            let mut thinned = vec![0; kept.len()];
            let count = simplify(&mut thinned, &kept, &flesh.points, wanted, MOST_ERROR);
            kept.truncate(count);
            optimize_vertex_cache(&mut kept, &thinned[..count], flesh.points.len());

            let start = model.indices.len() as u32;
            for &point in &kept {
                let number = *numbers.entry(point).or_insert_with(|| {
                    model.vertices.push(flesh.vertex(point, sculpture.colour));
                    model.vertices.len() as u32 - 1
                });
                model.indices.push(number);
            }
            let is_kept = |trim: &&Trim| !trim.is_fine || level < FINE_LEVELS;
            for trim in sculpture.trims.iter().filter(is_kept) {
                for &facing in trim.facings() {
                    model.add_trim(trim, TRIM_COARSENESS[level], facing);
                }
            }
            model.levels[level] = start..model.indices.len() as u32;
        }
        model
    }

    /// One side of it: `facing` is 1 or -1.
    fn add_trim(&mut self, trim: &Trim, coarseness: u32, facing: f32) {
        const NUDGE: f32 = 0.02;

        let [rows, columns] =
            [0, 1].map(|axis| (trim.steps[axis] / coarseness).max(trim.fewest_steps[axis]));
        let first = self.vertices.len() as u32;
        let point = &trim.point;
        for row in 0..=rows {
            for column in 0..=columns {
                let (along, across) = (row as f32 / rows as f32, column as f32 / columns as f32);
                // An edge may come to a point, where there is no normal, so it is taken from within.
                let [down, over] =
                    [along, across].map(|share| share.clamp(2.0 * NUDGE, 1.0 - 2.0 * NUDGE));
                let lengthways = point(down + NUDGE, over) - point(down - NUDGE, over);
                let sideways = point(down, over + NUDGE) - point(down, over - NUDGE);
                let normal = lengthways.cross(sideways).normalize_or(Vec3::Y) * facing;
                let colour = (trim.colour)(along, across);
                self.vertices.push(Vertex::new(
                    point(along, across),
                    normal,
                    1.0,
                    colour,
                    trim.layer,
                    trim.bone,
                ));
            }
        }
        for row in 0..rows {
            for column in 0..columns {
                let corner = first + row * (columns + 1) + column;
                let below = corner + columns + 1;
                let mut corners = [corner, below, below + 1, corner, below + 1, corner + 1];
                if facing < 0.0 {
                    corners.reverse();
                }
                self.indices.extend(corners);
            }
        }
    }
}

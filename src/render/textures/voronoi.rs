//! Tiling Voronoi cells, with one site in each square of a grid. Distances are in squares.

use crate::dice::Dice;
use glam::{IVec2, Vec2};

/// Farther than any site among the nine squares that are searched.
pub const FAR: f32 = 9.0;
/// How far a site may lie from the middle of its square, along each axis.
const JITTER: f32 = 0.48;
/// More than any grid has rows, so that each square has a number of its own.
const MOST_ROWS: i32 = 256;

/// The square that holds `point`, and the eight around it.
pub fn squares_around(point: Vec2) -> impl Iterator<Item = IVec2> {
    (0..9).map(move |index| point.as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1))
}

pub struct Voronoi {
    pub key: u64,
    /// Squares across the texture, along U and V.
    pub cells: [i32; 2],
}

/// Where a point lies in its cell.
pub struct Cell {
    pub from_site: Vec2,
    /// How much farther the second nearest site is (Worley's F2 - F1), which is 0 on a border.
    pub to_border: f32,
    /// The same all over the cell. Roll 0 placed the site.
    pub dice: Dice,
}

impl Voronoi {
    #[inline]
    pub fn cell_at(&self, at: Vec2) -> Cell {
        let [columns, rows] = self.cells;
        // One whole repeat along, so that the squares around a warped point are never negative.
        let point = (at + 1.0) * IVec2::from(self.cells).as_vec2();
        let mut from_nearest = Vec2::splat(FAR);
        let mut nearest_dice = Dice(0);
        let mut to_second_squared = FAR * FAR;
        for square in squares_around(point) {
            let number = square.x % columns * MOST_ROWS + square.y % rows;
            let dice = Dice(self.key << 32 | number as u64);
            let from_site = point - square.as_vec2() - 0.5 - dice.offset(0).truncate() * JITTER;
            let farther_squared = from_site
                .length_squared()
                .max(from_nearest.length_squared());
            to_second_squared = to_second_squared.min(farther_squared);
            if from_site.length_squared() < from_nearest.length_squared() {
                from_nearest = from_site;
                nearest_dice = dice;
            }
        }
        Cell {
            from_site: from_nearest,
            to_border: to_second_squared.sqrt() - from_nearest.length(),
            dice: nearest_dice,
        }
    }
}

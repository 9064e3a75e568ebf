//! A small solid block of noise that tiles, for the patterns of coats and the billows of clouds.
//! Reading it costs far less than working the cells out for each pixel.

use crate::curve::byte;
use crate::dice::Dice;
use glam::{IVec3, Vec3};

pub const CELLS_SIDE: u32 = 48;
pub const CELLS_ACROSS: i32 = 5;

/// In cells: the distance to the nearest of some scattered points, and how much farther the second
/// nearest is. The third channel is a roll for each texel.
pub fn paint() -> Vec<[u8; 4]> {
    const SCATTER: f32 = 0.35;

    let in_cube = |index: i32, side: i32| {
        IVec3::new(index % side, index / side % side, index / (side * side))
    };
    let scatter: Vec<_> = (0..CELLS_ACROSS.pow(3))
        .map(|cell| Dice(0).offset(cell as u64) * SCATTER)
        .collect();
    let point_of = |cell: IVec3| {
        let wrapped = cell.rem_euclid(IVec3::splat(CELLS_ACROSS));
        cell.as_vec3()
            + 0.5
            + scatter[wrapped.dot(IVec3::new(1, CELLS_ACROSS, CELLS_ACROSS.pow(2))) as usize]
    };
    let around: Vec<[Vec3; 27]> = (0..CELLS_ACROSS.pow(3))
        .map(|cell| {
            std::array::from_fn(|step| {
                point_of(in_cube(cell, CELLS_ACROSS) + in_cube(step as i32, 3) - 1)
            })
        })
        .collect();
    let texel = |index: i32| {
        let at = (in_cube(index, CELLS_SIDE as i32).as_vec3() + 0.5) * CELLS_ACROSS as f32
            / CELLS_SIDE as f32;
        let points = &around[at
            .as_ivec3()
            .dot(IVec3::new(1, CELLS_ACROSS, CELLS_ACROSS.pow(2)))
            as usize];
        let two_least = |[first, second]: [f32; 2], square: f32| {
            [first.min(square), second.min(square.max(first))]
        };
        let squares = points.iter().map(|point| point.distance_squared(at));
        let [nearest, next] = squares.fold([f32::MAX; 2], two_least).map(f32::sqrt);
        [
            nearest.min(1.0),
            (next - nearest).min(1.0),
            Dice(1).unit(index as u64),
            0.0,
        ]
        .map(byte)
    };
    (0..CELLS_SIDE.pow(3) as i32).map(texel).collect()
}

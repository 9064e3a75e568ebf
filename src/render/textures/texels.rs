//! Turns a function of texture coordinates, each from 0 up to 1, into texels and mip levels.

use crate::botany::paint::mip_chain;
use crate::curve::byte;
use glam::{IVec2, Vec2};
use rayon::prelude::*;

/// The width and height of every texture, in texels.
pub const SIDE: usize = 512;

/// A texture's mip levels, largest first, each row by row.
pub type Mips = Vec<Vec<[u8; 4]>>;

/// A point of a bumpy surface.
pub struct Relief {
    pub brightness: f32,
    pub height: f32,
    /// Whatever else the texture carries in its last channel.
    pub alpha: f32,
}

/// Of a texel, which may lie in another repeat.
pub fn texel_index(at: IVec2) -> usize {
    let at = at.rem_euclid(IVec2::splat(SIDE as i32));
    at.y as usize * SIDE + at.x as usize
}

fn sample<T: Send>(value_at: impl Fn(Vec2) -> T + Sync) -> Vec<T> {
    (0..SIDE * SIDE)
        .into_par_iter()
        .map(|index| {
            value_at(Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32)
        })
        .collect()
}

/// The largest mip level, from four channels that each run from 0 to 1.
pub fn texels(channels_at: impl Fn(Vec2) -> [f32; 4] + Sync) -> Vec<[u8; 4]> {
    sample(|at| channels_at(at).map(byte))
}

pub fn with_mips(texels: Vec<[u8; 4]>) -> Mips {
    mip_chain(texels, SIDE)
}

/// Brightness, the slopes along U and V, and alpha. A slope is the difference in height between
/// the texels on either side, times `steepness`.
pub fn bump_map(steepness: f32, relief_at: impl Fn(Vec2) -> Relief + Sync) -> Mips {
    /// One texel back, since positions wrap.
    const BACK: usize = SIDE - 1;

    let samples = sample(relief_at);
    let texel = |index: usize| {
        let height = |dx: usize, dy: usize| {
            samples[(index / SIDE + dy) % SIDE * SIDE + (index + dx) % SIDE].height
        };
        let rise = Vec2::new(
            height(1, 0) - height(BACK, 0),
            height(0, 1) - height(0, BACK),
        );
        let slope = rise * steepness;
        let here = &samples[index];
        [here.brightness, 0.5 + slope.x, 0.5 + slope.y, here.alpha].map(byte)
    };
    with_mips((0..SIDE * SIDE).map(texel).collect())
}

//! Cut-outs that neither thin out nor clot with distance, whoever makes their mip levels.
//!
//! glTF has none, so an engine makes its own by averaging. From afar a whole card has its picture's
//! mean alpha, and vanishes unless that is above the cutoff. But so low a cutoff would close a
//! spray up into one blade long before. So the cutoff is the one that suits middle distances, and
//! the empty parts of the picture get some alpha, less than that, which raises the mean above it.

use image::RgbaImage;

/// The cutoff suits the mip level that has this side.
const BLOCKS_A_SIDE: u32 = 32;
/// What passes there, against what the picture covers. Filtering takes some of it back.
const SPARE_COVERAGE: f32 = 1.15;
// Out of 255.
const HIGHEST_CUTOFF: u8 = 128;
const LOWEST_CUTOFF: u8 = 4;
/// Empty parts stay this far under the cutoff, and the mean this far over, for rounding.
const MARGIN: f32 = 3.0;

/// Changes a square picture's alpha, and returns the cutoff for it.
pub fn make_lasting(picture: &mut RgbaImage) -> f32 {
    let block_side = (picture.width() / BLOCKS_A_SIDE).max(1);
    let across = picture.width() / block_side;
    let block_of = |x: u32, y: u32| (y / block_side * across + x / block_side) as usize;
    let mut blocks = vec![0.0; (across * across) as usize];
    for (x, y, texel) in picture.enumerate_pixels() {
        blocks[block_of(x, y)] += f32::from(texel[3]) / block_side.pow(2) as f32;
    }
    let mean_of = |value: &dyn Fn(f32) -> f32| {
        blocks.iter().map(|&block| value(block)).sum::<f32>() / blocks.len() as f32
    };
    let mean = mean_of(&|block| block);
    // How much alpha a block can take and still be cut away. Only its clear texels take any.
    let room = |block: f32, cutoff: f32| (cutoff - MARGIN - block).max(0.0);
    let most_gain = |cutoff| mean_of(&|block| room(block, cutoff) * (1.0 - block / cutoff));
    let suits = |&cutoff: &f32| {
        let passing = mean_of(&|block| f32::from(block >= cutoff));
        passing >= (mean / 255.0 * SPARE_COVERAGE).min(1.0)
            && mean + most_gain(cutoff) >= cutoff + MARGIN
    };
    let mut cutoffs = (LOWEST_CUTOFF..=HIGHEST_CUTOFF).rev().map(f32::from);
    let cutoff = cutoffs.find(suits).unwrap_or(LOWEST_CUTOFF.into());

    let share = ((cutoff + MARGIN - mean) / most_gain(cutoff).max(f32::EPSILON)).clamp(0.0, 1.0);
    for (x, y, texel) in picture.enumerate_pixels_mut() {
        let floor = room(blocks[block_of(x, y)], cutoff) * share;
        texel[3] = texel[3].max(floor.ceil() as u8);
    }
    cutoff / 255.0
}

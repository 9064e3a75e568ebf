//! Mip chains: plain ones, and ones for cut-outs, which must not thin out with distance.

use crate::dice::Dice;
use glam::{Vec2, Vec4};

/// Mip levels, down to where the smallest picture of the sheet is two texels wide.
pub const MIPS: u32 = 7;
/// The sheet's mips are scaled to keep their coverage under a test at this alpha.
pub const ALPHA_CUTOFF: f32 = 0.5;

/// The index of alpha in a texel.
const ALPHA: usize = 3;
/// A texel with less alpha has too few bits left of its premultiplied colour.
const MIN_COLOURED_ALPHA: u32 = 12;
/// A picture with this coverage is no cut-out.
const OPAQUE_COVERAGE: f32 = 0.999;

/// A square picture and its halvings by a box filter, [`MIPS`] in all.
pub fn mip_chain(top: Vec<[u8; 4]>, side: usize) -> Vec<Vec<[u8; 4]>> {
    let mut levels = vec![top];
    for mip in 1..MIPS as usize {
        let above = &levels[mip - 1];
        let side = side >> mip;
        let pitch_above = 2 * side;
        let halved = (0..side * side).map(|index| {
            let x = index % side;
            let y = index / side;
            let upper = 2 * y * pitch_above + 2 * x;
            let lower = upper + pitch_above;
            rounded_mean([
                above[upper],
                above[upper + 1],
                above[lower],
                above[lower + 1],
            ])
        });
        levels.push(halved.collect());
    }
    levels
}

fn rounded_mean(four: [[u8; 4]; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let sum: u32 = four.iter().map(|texel| u32::from(texel[channel])).sum();
        ((sum + 2) / 4) as u8
    })
}

/// The mip levels of a square picture with premultiplied alpha. They have straight alpha. With
/// `keeps_coverage`, all cover the same area under an alpha test.
pub(super) fn cutout_mip_chain(
    texels: &[[u8; 4]],
    side: usize,
    keeps_coverage: bool,
) -> Vec<Vec<[u8; 4]>> {
    let mut sums = [0_u64; 4];
    for texel in texels {
        sums = std::array::from_fn(|channel| sums[channel] + u64::from(texel[channel]));
    }
    let mean_colour = sums.map(|sum| (sum * 255 / sums[ALPHA].max(1)) as u8);
    let coverage = sums[ALPHA] as f32 / (255 * texels.len()) as f32;
    let is_cutout = keeps_coverage && coverage > 0.0 && coverage < OPAQUE_COVERAGE;
    let mut levels = mip_chain(texels.to_vec(), side);
    for (mip, level) in levels.iter_mut().enumerate() {
        for texel in level.iter_mut() {
            unpremultiply(texel, mean_colour);
        }
        if mip > 0 && is_cutout {
            keep_coverage(level, side >> mip, coverage);
        }
    }
    levels
}

/// A clear texel takes the picture's mean colour, so that edges have no dark fringe.
fn unpremultiply(texel: &mut [u8; 4], mean_colour: [u8; 4]) {
    if texel[ALPHA] == u8::MAX {
        return;
    }
    let alpha = u32::from(texel[ALPHA]);
    for (channel, mean) in texel[..ALPHA].iter_mut().zip(mean_colour) {
        *channel = if alpha < MIN_COLOURED_ALPHA {
            mean
        } else {
            (u32::from(*channel) * 255 / alpha).min(255) as u8
        };
    }
}

/// Scales alpha until the share of filtered samples above one half is `coverage` (Castaño 2010).
fn keep_coverage(level: &mut [[u8; 4]], side: usize, coverage: f32) {
    const SAMPLES: u64 = 2048;
    /// The gain is found between these by bisecting its logarithm.
    const GAIN_BOUNDS: [f32; 2] = [0.5, 16.0];
    const BISECTIONS: u32 = 10;

    let samples: Vec<_> = (0..SAMPLES)
        .map(|index| BilinearSample::random(level, side, Dice(index)))
        .collect();
    let [mut low, mut high] = GAIN_BOUNDS;
    for _ in 0..BISECTIONS {
        let gain = (low * high).sqrt();
        let passing = samples.iter().filter(|sample| sample.passes(gain)).count();
        if (passing as f32) < coverage * samples.len() as f32 {
            low = gain;
        } else {
            high = gain;
        }
    }
    for texel in level {
        texel[ALPHA] = (f32::from(texel[ALPHA]) * high) as u8;
    }
}

/// The alphas of the four texels around a point, and the weights that a GPU would give them.
struct BilinearSample {
    alphas: Vec4,
    weights: Vec4,
}

impl BilinearSample {
    fn random(level: &[[u8; 4]], side: usize, dice: Dice) -> Self {
        let last = side - 1;
        let alpha = |x: usize, y: usize| f32::from(level[y.min(last) * side + x.min(last)][ALPHA]);
        let uv = dice.offset(0).truncate() * 0.5 + 0.5;
        let at = (uv * side as f32 - 0.5).max(Vec2::ZERO);
        let x = at.x as usize;
        let y = at.y as usize;
        let fraction = at - Vec2::new(x as f32, y as f32);
        Self {
            alphas: Vec4::new(
                alpha(x, y),
                alpha(x + 1, y),
                alpha(x, y + 1),
                alpha(x + 1, y + 1),
            ),
            weights: Vec4::new(
                (1.0 - fraction.x) * (1.0 - fraction.y),
                fraction.x * (1.0 - fraction.y),
                (1.0 - fraction.x) * fraction.y,
                fraction.x * fraction.y,
            ),
        }
    }

    /// Whether it would pass the alpha test if the texels were scaled by `gain`.
    fn passes(&self, gain: f32) -> bool {
        let scaled = (self.alphas * gain).min(Vec4::splat(255.0));
        scaled.dot(self.weights) > ALPHA_CUTOFF * 255.0
    }
}

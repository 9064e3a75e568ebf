//! Draws a species' textures from its parameters.

mod bark;
mod blooms;
mod budget;
mod canvas;
mod leaves;

use super::sketch::Sketch;
use super::species::Species;
use canvas::Canvas;
use glam::Vec2;

/// The size of the sheet that holds everything but bark.
pub const SHEET: [u32; 2] = [1280, 512];
pub const BARK_SIDE: u32 = 256;
/// Mip levels, down to where the smallest picture of the sheet is two texels wide.
pub const MIPS: u32 = 7;

/// One picture on the sheet: its corner and side in texels.
#[derive(Clone, Copy)]
pub struct Region(u32, u32, u32);

impl Region {
    pub const LEAF: Self = Self(0, 0, 512);
    /// The same spray without its leaves. `plants.wgsl` finds it from the leaf's coordinates.
    pub const TWIG: Self = Self(512, 0, 256);
    /// What a young plant bears instead of sprays.
    pub const SPRIG: Self = Self(1024, 0, 256);
    pub const FLORET: Self = Self(768, 0, 256);
    pub const CLUSTER: Self = Self(512, 256, 256);
    pub const FRUIT: Self = Self(768, 256, 128);
    pub const STALK: Self = Self(896, 256, 128);
    pub const SPINE: Self = Self(768, 384, 128);

    /// The sheet's coordinates for a point of the picture, whose Y runs from base (0) to tip (1).
    #[inline]
    pub fn uv(self, x: f32, y: f32) -> Vec2 {
        let inset = |t: f32| 1.0 + t.clamp(0.0, 1.0) * (self.2 - 2) as f32;
        Vec2::new(
            (self.0 as f32 + inset(x)) / SHEET[0] as f32,
            (self.1 as f32 + inset(1.0 - y)) / SHEET[1] as f32,
        )
    }
}

/// Both textures, each as sRGB mip levels, largest first.
#[derive(PartialEq)]
pub struct Skin {
    /// Alpha is coverage, scaled per level so that a test at one half keeps the same area.
    pub sheet: Vec<Vec<[u8; 4]>>,
    /// Alpha is height.
    pub bark: Vec<Vec<[u8; 4]>>,
}

/// Whether the budget for painting leaves out some leaves or florets.
pub fn is_thinned(species: &Species) -> bool {
    leaves::in_leaf(species, &Sketch::of(species, false), Region::LEAF.2).is_thinned()
        || leaves::in_leaf(species, &Sketch::of(species, true), Region::SPRIG.2).is_thinned()
        || blooms::cluster(species, Region::CLUSTER.2).is_thinned()
}

pub fn skin(species: &Species) -> Skin {
    let sketch = Sketch::of(species, false);
    let plain = |region: Region, colour| Canvas::filled(region.2, colour);
    let pictures = [
        (
            Region::LEAF,
            leaves::in_leaf(species, &sketch, Region::LEAF.2).paint(),
        ),
        (Region::TWIG, leaves::bare(species, &sketch, Region::TWIG.2)),
        (
            Region::SPRIG,
            leaves::in_leaf(species, &Sketch::of(species, true), Region::SPRIG.2).paint(),
        ),
        (
            Region::FLORET,
            blooms::floret(&species.flower, Region::FLORET.2),
        ),
        (
            Region::CLUSTER,
            blooms::cluster(species, Region::CLUSTER.2).paint(),
        ),
        (
            Region::FRUIT,
            blooms::fruit(&species.fruit, Region::FRUIT.2),
        ),
        (
            Region::STALK,
            plain(Region::STALK, species.bark.young_colour.encoded()),
        ),
        (
            Region::SPINE,
            plain(Region::SPINE, species.spines.colour.encoded()),
        ),
    ];
    let mut sheet: Vec<_> = (0..MIPS)
        .map(|mip| vec![[0; 4]; ((SHEET[0] * SHEET[1]) >> (2 * mip)) as usize])
        .collect();
    for (region, canvas) in pictures {
        for (mip, (level, texels)) in sheet.iter_mut().zip(canvas.mips()).enumerate() {
            let [x, y, side, pitch] =
                [region.0, region.1, region.2, SHEET[0]].map(|n| (n >> mip) as usize);
            for (row, texels) in texels.chunks(side).enumerate() {
                level[(y + row) * pitch + x..][..side].copy_from_slice(texels);
            }
        }
    }
    Skin {
        sheet,
        bark: mip_chain(bark::texels(species), BARK_SIDE as usize),
    }
}

/// A square picture and its halvings, [`MIPS`] in all.
pub fn mip_chain(top: Vec<[u8; 4]>, side: usize) -> Vec<Vec<[u8; 4]>> {
    let mut levels = vec![top];
    for mip in 1..MIPS as usize {
        let (above, side) = (&levels[mip - 1], side >> mip);
        let halved = (0..side * side).map(|index| {
            let first = (index / side * 2 * side + index % side) * 2;
            let four =
                [first, first + 1, first + 2 * side, first + 2 * side + 1].map(|at| above[at]);
            std::array::from_fn(|channel| {
                ((four
                    .iter()
                    .map(|texel| u32::from(texel[channel]))
                    .sum::<u32>()
                    + 2)
                    / 4) as u8
            })
        });
        levels.push(halved.collect());
    }
    levels
}

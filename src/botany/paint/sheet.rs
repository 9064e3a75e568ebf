//! The sheet: a species' texture atlas, with a square region for each kind of organ.

use super::canvas::{BORDER_TEXELS, Canvas};
use super::mips::MIPS;
use crate::botany::piece::{Swatch, Tissue};
use glam::Vec2;

const WIDTH: u32 = 1792;
const HEIGHT: u32 = 512;
/// The size of the sheet that holds everything but bark.
pub const SHEET: [u32; 2] = [WIDTH, HEIGHT];

/// One picture on the sheet: its top left corner and its side, in texels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region {
    x: u32,
    y: u32,
    side: u32,
}

impl Region {
    /// One leaf, or a spray of them.
    pub const LEAF: Self = Self::at(0, 0, 512);
    /// The same spray without its leaves. It is found from the leaf's coordinates.
    pub const TWIG: Self = Self::at(512, 0, 256);
    /// What a young plant bears instead of sprays.
    pub const SPRIG: Self = Self::at(1024, 0, 256);
    /// A flower or a whole cluster, from the side and from above.
    pub const FLOWER_SIDE: Self = Self::at(512, 256, 256);
    pub const FLOWER_FACE: Self = Self::at(768, 256, 128);
    // The tissues of pieces.
    pub const BLADE: Self = Self::at(1280, 0, 512);
    pub const PETAL: Self = Self::at(1024, 256, 256);
    pub const LIP: Self = Self::at(768, 0, 256);
    pub const DISC: Self = Self::at(768, 384, 128);
    pub const FRUIT: Self = Self::at(896, 256, 128);
    /// An upright stripe for each swatch.
    pub const PALETTE: Self = Self::at(896, 384, 128);

    pub const ALL: [Self; 11] = [
        Self::LEAF,
        Self::TWIG,
        Self::SPRIG,
        Self::FLOWER_SIDE,
        Self::FLOWER_FACE,
        Self::BLADE,
        Self::PETAL,
        Self::LIP,
        Self::DISC,
        Self::FRUIT,
        Self::PALETTE,
    ];

    const fn at(x: u32, y: u32, side: u32) -> Self {
        Self { x, y, side }
    }

    /// The sheet's coordinates for a place in a tissue's picture.
    #[inline]
    pub(in crate::botany) fn uv_of(tissue: Tissue, place: Vec2) -> Vec2 {
        let region = match tissue {
            Tissue::Blade => Self::BLADE,
            Tissue::Petal => Self::PETAL,
            Tissue::Lip => Self::LIP,
            Tissue::Disc => Self::DISC,
            Tissue::Fruit => Self::FRUIT,
            Tissue::Plain(swatch) => {
                let stripe = (swatch as usize as f32 + 0.5) / Swatch::ALL.len() as f32;
                return Self::PALETTE.uv(stripe, place.y);
            }
        };
        region.uv(place.x, place.y)
    }

    /// With [`Self::offset_from`], takes a point of another region to the same point of this.
    pub fn scale_from(self, other: Self) -> f32 {
        self.side as f32 / other.side as f32
    }

    pub fn offset_from(self, other: Self) -> Vec2 {
        self.corner() - other.corner() * self.scale_from(other)
    }

    fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32 / WIDTH as f32, self.y as f32 / HEIGHT as f32)
    }

    pub fn side(self) -> u32 {
        self.side
    }

    /// The region that holds a point of the sheet.
    pub fn around(uv: Vec2) -> Option<Self> {
        Self::ALL.into_iter().find(|region| {
            let texel = region.texel_of(uv);
            texel.min_element() >= 0.0 && texel.max_element() < region.side as f32
        })
    }

    /// Where a point of the sheet is in this region's [`picture`](super::picture) of `side` texels.
    pub fn uv_alone(self, uv: Vec2, side: u32) -> Vec2 {
        let border = BORDER_TEXELS as f32;
        let painted_side = side.max(self.side) as f32;
        let share = (self.texel_of(uv) - border) / (self.side as f32 - 2.0 * border);
        (border + share * (painted_side - 2.0 * border)) / painted_side
    }

    /// The mip levels of a canvas of its side.
    pub(super) fn mips_of(self, canvas: &Canvas) -> Vec<Vec<[u8; 4]>> {
        // Bare twigs are drawn by dither, which needs their true coverage.
        canvas.mips(self != Self::TWIG)
    }

    fn texel_of(self, uv: Vec2) -> Vec2 {
        (uv - self.corner()) * Vec2::new(WIDTH as f32, HEIGHT as f32)
    }

    /// The sheet's coordinates for a point of the picture, whose Y runs from base (0) to tip (1).
    #[inline]
    pub fn uv(self, x: f32, y: f32) -> Vec2 {
        let inner_side = (self.side - 2 * BORDER_TEXELS) as f32;
        let inset = |share: f32| BORDER_TEXELS as f32 + share.clamp(0.0, 1.0) * inner_side;
        Vec2::new(
            (self.x as f32 + inset(x)) / WIDTH as f32,
            (self.y as f32 + inset(1.0 - y)) / HEIGHT as f32,
        )
    }
}

/// The mip levels of a sheet. Each region is reduced by itself, so that none bleeds into another.
pub(super) struct Sheet {
    levels: Vec<Vec<[u8; 4]>>,
}

impl Sheet {
    pub(super) fn clear() -> Self {
        let levels = (0..MIPS)
            .map(|mip| vec![[0; 4]; ((WIDTH * HEIGHT) >> (2 * mip)) as usize])
            .collect();
        Self { levels }
    }

    /// Fills a region with its [`Region::mips_of`] a canvas.
    pub(super) fn draw(&mut self, region: Region, mips: Vec<Vec<[u8; 4]>>) {
        for (mip, (level, texels)) in self.levels.iter_mut().zip(mips).enumerate() {
            let left = (region.x >> mip) as usize;
            let top = (region.y >> mip) as usize;
            let side = (region.side >> mip) as usize;
            let pitch = (WIDTH >> mip) as usize;
            for (row, texels) in texels.chunks(side).enumerate() {
                level[(top + row) * pitch + left..][..side].copy_from_slice(texels);
            }
        }
    }

    /// The texel at these coordinates, in the largest level.
    pub(super) fn texel(&self, uv: Vec2) -> [u8; 4] {
        let at = (uv * Vec2::new(WIDTH as f32, HEIGHT as f32)).as_uvec2();
        self.levels[0][(at.y * WIDTH + at.x) as usize]
    }

    pub(super) fn into_levels(self) -> Vec<Vec<[u8; 4]>> {
        self.levels
    }
}

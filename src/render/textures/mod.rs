//! The tiling textures that every scene shares, painted on the CPU at start-up.
//!
//! **Source.** Sums of octaves of value noise, and the cellular noise of Worley, "A Cellular
//! Texture Basis Function" (1996), both on lattices that wrap. The numbers are tuned by eye.
//!
//! **Cost.** Painted once, on all cores. Each has 512 x 512 texels of four bytes, so they
//! take 9 MB with their mip levels, here and again on the GPU.
//!
//! **Gaps.** Mip levels are plain means, so bumps flatten with distance and add no roughness.
//! Slopes have eight bits, and steep ones clip. Hiding the repeats is left to the shaders.

mod cells;
mod fractal;
mod ground;
mod litter;
mod noise;
mod ripples;
mod rock;
mod stones;
mod texels;
mod voronoi;

pub use cells::{CELLS_ACROSS, CELLS_SIDE};
use std::sync::LazyLock;
pub use texels::{Mips, SIDE};

/// Each by its name in the shaders. All channels are linear, and a slope of zero is stored as 0.5.
pub struct Textures {
    /// Coarse fractal noise, finer fractal noise, the height of rounded cells that pass for distant
    /// tree crowns, and a random value for each of those cells.
    pub noise: Mips,
    /// About 2 m of open ground: the brightness of turf, the soil's slope along U and along V, and
    /// its brightness.
    pub ground_detail: Mips,
    /// As much forest floor: the brightness of fallen leaves, their hue, and the brightness of
    /// needles and of moss.
    pub litter_detail: Mips,
    /// Jointed rock: its brightness, its slope along U, its slope along V, and patches for lichen.
    pub rock_detail: Mips,
    /// About 4 m of loose stones: their brightness, their slope along U, their slope along V, and
    /// ripples of sand.
    pub stones: Mips,
    /// Water: the caustics on its bed, the waves' slope along U, their slope along V, and foam.
    pub ripples: Mips,
    /// A solid block, with no mips. See `cells.rs`.
    pub cells: Vec<[u8; 4]>,
}

/// The first call paints them, and any other waits for it.
pub fn painted() -> &'static Textures {
    static PAINTED: LazyLock<Textures> = LazyLock::new(|| Textures {
        noise: noise::paint(),
        ground_detail: ground::paint(),
        litter_detail: litter::paint(),
        rock_detail: rock::paint(),
        stones: stones::paint(),
        ripples: ripples::paint(),
        cells: cells::paint(),
    });
    &PAINTED
}

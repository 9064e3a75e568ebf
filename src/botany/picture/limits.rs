//! How large one picture may be, and all of a library's or a world's pictures together.

use anyhow::{Result, ensure};

pub(in crate::botany) const MAX_SIDE_PX: u32 = 4096;
/// Sixteen of the largest pictures.
const MAX_TOTAL_PIXELS: u64 = 16 * (MAX_SIDE_PX as u64).pow(2);
const MAX_TOTAL_BYTES: u64 = 256 * MIB;
const MIB: u64 = 1 << 20;

/// What is left of the limits for pictures in all.
#[derive(Clone, Copy)]
pub struct Allowance {
    pixels: u64,
    bytes: u64,
}

impl Allowance {
    pub const FULL: Self = Self {
        pixels: MAX_TOTAL_PIXELS,
        bytes: MAX_TOTAL_BYTES,
    };
    pub const NONE: Self = Self {
        pixels: 0,
        bytes: 0,
    };

    /// Takes nothing if there is not enough left.
    pub(in crate::botany) fn spend(&mut self, pixels: u64, bytes: u64) -> Result<()> {
        ensure!(
            pixels <= self.pixels && bytes <= self.bytes,
            "this would pass the limit for all species' pictures together, which is {} million \
             pixels and {} MiB of files; make some of them smaller",
            MAX_TOTAL_PIXELS / 1_000_000,
            MAX_TOTAL_BYTES / MIB
        );
        self.pixels -= pixels;
        self.bytes -= bytes;
        Ok(())
    }
}

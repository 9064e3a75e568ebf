//! Keyed randomness. A roll depends only on the path of keys that led to it, never on order.

use crate::curve::{mix, smoothstep};
use glam::Vec3;

/// A position in a tree of random numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice(pub u64);

impl Dice {
    /// The dice for one key below these (SplitMix64's finaliser).
    #[must_use]
    #[inline]
    pub fn key(self, key: u64) -> Self {
        let mut x = (self.0.rotate_left(23) ^ key).wrapping_add(0x9E37_79B9_7F4A_7C15);
        x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(x ^ (x >> 31))
    }

    /// The dice for a cell of a grid.
    #[must_use]
    #[inline]
    pub fn cell(self, x: i32, z: i32) -> Self {
        self.key(u64::from(x as u32) << 32 | u64::from(z as u32))
    }

    /// The dice for some bytes; also serves as their hash.
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        bytes
            .chunks(8)
            .fold(self.key(bytes.len() as u64), |dice, chunk| {
                let mut word = [0; 8];
                word[..chunk.len()].copy_from_slice(chunk);
                dice.key(u64::from_le_bytes(word))
            })
    }

    /// Roll number `roll`, from 0 up to 1.
    #[inline]
    pub fn unit(self, roll: u64) -> f32 {
        self.key(roll).fraction()
    }

    /// Roll number `roll`, from -1 up to 1.
    #[inline]
    pub fn signed(self, roll: u64) -> f32 {
        self.unit(roll) * 2.0 - 1.0
    }

    /// Roll number `roll`, as a point in the cube from -1 to 1.
    #[inline]
    pub fn offset(self, roll: u64) -> Vec3 {
        const AXIS_BITS: u32 = 20;
        const AXIS_MASK: u64 = (1 << AXIS_BITS) - 1;
        const AXIS_MIDDLE: u64 = 1 << (AXIS_BITS - 1);

        let bits = self.key(roll).0;
        let along = |axis: u32| {
            let value = (bits >> (axis * AXIS_BITS)) & AXIS_MASK;
            value as f32 / AXIS_MIDDLE as f32 - 1.0
        };
        Vec3::new(along(0), along(1), along(2))
    }

    /// As many of the top bits as an `f32` holds exactly, from 0 up to 1.
    #[inline]
    fn fraction(self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.0 >> (u64::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// Smooth noise from 0 to 1 with one bump per unit.
    #[inline]
    pub fn smooth(self, x: f64, z: f64) -> f32 {
        self.value_noise(x, z, |x, z| (x, z))
    }

    /// Smooth noise that repeats every `period` units.
    #[inline(always)]
    pub fn tiling(self, x: f32, y: f32, period: [i32; 2]) -> f32 {
        // Nearly every cell is inside the period already, and a division is slow.
        let wrap = |cell: i32, period: i32| {
            if (0..period).contains(&cell) {
                cell
            } else {
                cell.rem_euclid(period)
            }
        };
        self.value_noise(x.into(), y.into(), |x, y| {
            (wrap(x, period[0]), wrap(y, period[1]))
        })
    }

    /// Rolls each corner of the unit square around a point, and blends them. `wrap` says which cell
    /// stands for a corner.
    #[inline(always)]
    fn value_noise(self, x: f64, z: f64, wrap: impl Fn(i32, i32) -> (i32, i32)) -> f32 {
        let cell_x = floor(x);
        let cell_z = floor(z);
        let blend_x = smoothstep(0.0, 1.0, (x - f64::from(cell_x)) as f32);
        let blend_z = smoothstep(0.0, 1.0, (z - f64::from(cell_z)) as f32);
        let (left, near) = wrap(cell_x, cell_z);
        let (right, far) = wrap(cell_x + 1, cell_z + 1);
        let corner = |x, z| self.cell(x, z).fraction();
        let near_edge = mix(corner(left, near), corner(right, near), blend_x);
        let far_edge = mix(corner(left, far), corner(right, far), blend_x);
        mix(near_edge, far_edge, blend_z)
    }
}

/// Rounds down without `f64::floor`, which is a library call on processors without SSE4.1.
#[inline]
fn floor(x: f64) -> i32 {
    let truncated = x as i32;
    truncated - i32::from(x < f64::from(truncated))
}

//! Keyed randomness. A roll depends only on the path of keys that led to it, never on order.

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

    /// Roll number `n`, from 0 up to 1.
    #[inline]
    pub fn unit(self, n: u64) -> f32 {
        (self.key(n).0 >> 40) as f32 / (1 << 24) as f32
    }

    /// Roll number `n`, from -1 up to 1.
    #[inline]
    pub fn signed(self, n: u64) -> f32 {
        self.unit(n) * 2.0 - 1.0
    }

    /// Roll number `n`, as a point in the cube from -1 to 1.
    #[inline]
    pub fn offset(self, n: u64) -> Vec3 {
        let bits = self.key(n).0;
        let part = |shift: u32| ((bits >> shift) & 0xF_FFFF) as f32 / 0x8_0000 as f32 - 1.0;
        Vec3::new(part(0), part(20), part(40))
    }

    /// Smooth noise from 0 to 1 with one bump per unit.
    pub fn smooth(self, x: f64, z: f64) -> f32 {
        self.lattice(x, z, |x, z| (x, z))
    }

    /// Smooth noise that repeats every `period` units.
    pub fn tiling(self, x: f32, y: f32, period: [i32; 2]) -> f32 {
        self.lattice(x.into(), y.into(), |x, y| {
            (x.rem_euclid(period[0]), y.rem_euclid(period[1]))
        })
    }

    fn lattice(self, x: f64, z: f64, wrap: impl Fn(i32, i32) -> (i32, i32)) -> f32 {
        use crate::curve::{mix, smoothstep};
        let floor = |v: f64| v as i32 - i32::from(v < f64::from(v as i32));
        let (ix, iz) = (floor(x), floor(z));
        let fx = smoothstep(0.0, 1.0, (x - f64::from(ix)) as f32);
        let fz = smoothstep(0.0, 1.0, (z - f64::from(iz)) as f32);
        let at = |dx, dz| {
            let (x, z) = wrap(ix + dx, iz + dz);
            (self.cell(x, z).0 >> 40) as f32 / (1 << 24) as f32
        };
        mix(mix(at(0, 0), at(1, 0), fx), mix(at(0, 1), at(1, 1), fx), fz)
    }
}

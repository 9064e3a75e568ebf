//! Which pieces a camera wants, and how soon.

use super::distance_to;
use super::queue::Key;
use super::stand::StandKey;
use super::tile::{TOP_LEVEL, TileKey};
use crate::ecology::Storey;
use crate::land::WORLD_M;
use glam::DVec2;

/// The window is worked out again each time that the camera has moved this far.
pub const STRIDE_M: f64 = 8.0;
/// For each [`Storey`], what counts as near.
pub const NEAR_M: [f64; 3] = [450.0, 110.0, 75.0];
/// The same for ground, in a tile's own widths.
const NEAR_TILES: f64 = 0.5;

/// How far each thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    /// For each [`Storey`].
    pub plants_m: [f32; 3],
    pub terrain_m: f32,
    /// How many of its own widths away a tile gives way to the next coarser.
    pub ring_tiles: f32,
}

/// Whether a piece must be there before play begins. The rest comes in the first moments, with coarser ground standing in.
pub fn is_near(key: &Key, at: DVec2) -> bool {
    match key {
        Key::Tile(tile) => {
            tile.level == TOP_LEVEL
                || distance_to(at, tile.corner(), tile.size_m()) < tile.size_m() * NEAR_TILES
        }
        Key::Stand(stand, _) => {
            distance_to(at, stand.corner(), stand.size_m()) < NEAR_M[stand.storey as usize]
        }
    }
}

impl Reach {
    /// No more than must be there before play begins.
    pub const NEAR: Self = Self {
        plants_m: [NEAR_M[0] as f32, NEAR_M[1] as f32, 30.0],
        terrain_m: 40_000.0,
        ring_tiles: NEAR_TILES as f32,
    };

    /// Each wanted piece, with whether it is due and how long it can wait. The most urgent comes first.
    pub(super) fn window(
        &self,
        at: DVec2,
        facing: DVec2,
        key_of: impl Fn(StandKey) -> Key,
    ) -> Vec<(Key, bool, f64)> {
        let mut window = Vec::new();
        let mut cover = |size: f64, reach: f64, haste: f64, key: &dyn Fn(i32, i32) -> Key| {
            let (reach, last) = (reach + STRIDE_M, (WORLD_M / size) as i32 - 1);
            let margin = (size * 0.25).clamp(24.0, 200.0) + reach.min(2500.0) * 0.04;
            let [low, high] =
                [-1.0, 1.0].map(|sign| ((at + sign * (reach + margin)) / size).floor().as_ivec2());
            for (x, z) in (low.y.max(0)..=high.y.min(last))
                .flat_map(|z| (low.x.max(0)..=high.x.min(last)).map(move |x| (x, z)))
            {
                let corner = DVec2::new(x.into(), z.into()) * size;
                let distance = distance_to(at, corner, size);
                let ahead = (corner + size / 2.0 - at).normalize_or_zero().dot(facing);
                if distance <= reach + margin {
                    let haste = haste + 2.0 * f64::from(is_near(&key(x, z), at));
                    window.push((
                        key(x, z),
                        distance <= reach,
                        distance / reach * (1.0 - 0.3 * ahead) - haste,
                    ));
                }
            }
        };
        for level in 0..=TOP_LEVEL {
            let size = TileKey { level, x: 0, z: 0 }.size_m();
            let ring = if level == TOP_LEVEL {
                f64::MAX
            } else {
                size * f64::from(self.ring_tiles)
            };
            // Coarse ground comes first, since it stands in for all finer ground.
            cover(
                size,
                ring.min(self.terrain_m.into()),
                f64::from(level) * 0.2,
                &|x, z| Key::Tile(TileKey { level, x, z }),
            );
        }
        for storey in Storey::ALL {
            let size = StandKey { storey, x: 0, z: 0 }.size_m();
            cover(size, self.plants_m[storey as usize].into(), 0.0, &|x, z| {
                key_of(StandKey { storey, x, z })
            });
        }

        window.sort_by(|a, b| b.1.cmp(&a.1).then(a.2.total_cmp(&b.2)));
        window
    }
}

//! Squares of ground. Level 0 is the 256 m chunk; each level above is twice as wide with as many
//! samples, and those make the rings that reach the horizon.

use crate::curve::byte;
use crate::ecology::Wilds;
use crate::land::Spot;
use glam::{DVec2, IVec2, Vec2};

pub const CHUNK_M: f64 = 256.0;
pub const TOP_LEVEL: u32 = 6;
/// A tile has this many spans a side, so one more heights.
pub const SPANS: usize = 128;
/// With one more height all round, for normals.
pub const HEIGHTS_SIDE: usize = SPANS + 3;
/// Cover is sampled at every other height.
pub const COVER_SIDE: usize = SPANS / 2 + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub level: u32,
    pub x: i32,
    pub z: i32,
}

impl TileKey {
    pub fn size_m(self) -> f64 {
        CHUNK_M * f64::from(1 << self.level)
    }

    pub fn corner(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() * self.size_m()
    }
}

pub struct Tile {
    pub key: TileKey,
    /// Of the ground, or of a river or lake over it. Row by row along Z, starting one span before the corner.
    pub heights: Vec<f32>,
    /// For each height: the depth of fresh water in 256ths of a metre, and how trodden and tilled the ground is.
    pub marks: Vec<[u8; 4]>,
    /// Temperature, rain, wetness and canopy cover; the canopy's colour and deciduous share; the
    /// current, and how coastal and how cleared the land is. `tiles.wgsl` unpacks them.
    pub cover: Vec<[u8; 12]>,
    pub lowest: f32,
    pub highest: f32,
}

/// Depths are kept down to this far under dry land.
const DRY_M: f32 = -6.0;

/// The depth of fresh water as it is drawn. A river that would slip between the samples is widened.
fn drawn_depth(spot: &Spot, span: f32) -> f32 {
    let widened = spot
        .river
        .filter(|&(half_width, _)| span > 2.0 && half_width > span * 0.15);
    match widened {
        _ if spot.is_salt() => spot.depth.clamp(DRY_M, -0.01),
        Some((_, edge_m)) => spot.depth.max((span * 0.4 - edge_m) * 0.15),
        None => spot.depth.max(DRY_M),
    }
}

impl Tile {
    /// `year` is that of the forest which the far ground stands in for.
    pub fn new(wilds: &Wilds, key: TileKey, year: i32) -> Self {
        let (land, span) = (&wilds.land, key.size_m() / SPANS as f64);
        let place = |index: usize| {
            key.corner()
                + (DVec2::new((index % HEIGHTS_SIDE) as f64, (index / HEIGHTS_SIDE) as f64) - 1.0)
                    * span
        };
        let spots: Vec<_> = (0..HEIGHTS_SIDE * HEIGHTS_SIDE)
            .map(|index| land.spot(place(index)))
            .collect();
        let is_settled = land
            .village_near(key.corner() + key.size_m() / 2.0, key.size_m())
            .is_some();
        let settlement = |index| {
            if is_settled {
                land.settlement(place(index))
            } else {
                Default::default()
            }
        };
        let marks = spots.iter().enumerate().map(|(index, spot)| {
            let ([low, high], settled) = (
                ((drawn_depth(spot, span as f32) * 256.0) as i16).to_le_bytes(),
                settlement(index),
            );
            [low, high, byte(settled.trodden), byte(settled.tilled)]
        });
        let cover = (0..COVER_SIDE * COVER_SIDE).map(|index| {
            let here = (index / COVER_SIDE * 2 + 1) * HEIGHTS_SIDE + index % COVER_SIDE * 2 + 1;
            let rise = |step: usize| spots[here + step].ground - spots[here - step].ground;
            let slope = Vec2::new(rise(1), rise(HEIGHTS_SIDE)).length() / (2.0 * span as f32);
            let site = land.site_with(place(here), &spots[here], slope);
            let canopy = wilds.canopy(place(here), &site, year);
            let [red, green, blue] = canopy.colour.to_array().map(f32::sqrt);
            let current = (spots[here].flow / 3.0 * 127.0 + 128.0) / 255.0;
            [
                (site.temperature + 20.0) / 55.0,
                (site.rain_mm / 4000.0).sqrt(),
                site.wetness,
                canopy.cover,
                red,
                green,
                blue,
                canopy.deciduous,
                current.x,
                current.y,
                site.coast,
                settlement(here).clearing,
            ]
            .map(byte)
        });
        let heights: Vec<_> = spots
            .iter()
            .map(|spot| {
                if spot.is_salt() {
                    spot.ground
                } else {
                    spot.surface()
                }
            })
            .collect();
        let (lowest, highest) = spots
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), spot| {
                (low.min(spot.ground), high.max(spot.surface()))
            });
        Self {
            key,
            cover: cover.collect(),
            marks: marks.collect(),
            heights,
            lowest,
            highest,
        }
    }

    /// The height at sample `x`, `z`, each from 0 to [`SPANS`].
    pub fn height(&self, x: usize, z: usize) -> f32 {
        self.heights[(z + 1) * HEIGHTS_SIDE + x + 1]
    }
}

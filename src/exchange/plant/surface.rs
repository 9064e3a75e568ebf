//! The surfaces of a plant. Each has a material of its own, since an engine's mip levels would run
//! the pictures of one sheet together.

use crate::botany::life::Phenology;
use crate::botany::mesh::{Part, Vertex};
use crate::botany::paint::Region;
use glam::Vec2;

/// Bark whose youth, out of 255, is above this has the plain colour of young wood.
const YOUNG_WOOD_ABOVE: u8 = 140;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    Bark,
    YoungWood,
    DeadWood,
    Foliage,
    Sprigs,
    Leaves,
    BareTwigs,
    Clusters,
    Flowers,
    Petals,
    Lips,
    Discs,
    Fruit,
    /// All that has a plain colour, which its vertices hold.
    Stalks,
}

/// The name of each one's material, and its picture on the sheet.
#[rustfmt::skip]
const TABLE: [(Surface, &str, Option<Region>); Surface::COUNT] = [
    (Surface::Bark,      "bark",       None),
    (Surface::YoungWood, "young wood", None),
    (Surface::DeadWood,  "dead wood",  None),
    (Surface::Foliage,   "foliage",    Some(Region::LEAF)),
    (Surface::Sprigs,    "sprigs",     Some(Region::SPRIG)),
    (Surface::Leaves,    "leaves",     Some(Region::BLADE)),
    (Surface::BareTwigs, "bare twigs", Some(Region::TWIG)),
    (Surface::Clusters,  "clusters",   Some(Region::FLOWER_SIDE)),
    (Surface::Flowers,   "flowers",    Some(Region::FLOWER_FACE)),
    (Surface::Petals,    "petals",     Some(Region::PETAL)),
    (Surface::Lips,      "lips",       Some(Region::LIP)),
    (Surface::Discs,     "discs",      Some(Region::DISC)),
    (Surface::Fruit,     "fruit",      Some(Region::FRUIT)),
    (Surface::Stalks,    "stalks",     Some(Region::PALETTE)),
];

impl Surface {
    pub const COUNT: usize = Self::Stalks as usize + 1;

    pub fn of(triangle: &[Vertex; 3], season: Phenology) -> Self {
        let [first, ..] = triangle;
        if first.is(Part::Bark) && first.tip > YOUNG_WOOD_ABOVE {
            return Self::YoungWood;
        } else if first.is(Part::Bark) {
            return Self::Bark;
        } else if first.is(Part::DeadWood) {
            return Self::DeadWood;
        }
        let middle = triangle.iter().map(|corner| sheet_uv(corner, season));
        let region = Region::around(middle.sum::<Vec2>() / 3.0);
        let row = TABLE
            .iter()
            .rfind(|(.., own)| own.is_some() && *own == region);
        row.map_or(Self::Stalks, |(surface, ..)| *surface)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// Wood has none.
    pub fn region(self) -> Option<Region> {
        TABLE[self as usize].2
    }

    pub fn is_leaf(self) -> bool {
        matches!(self, Self::Foliage | Self::Sprigs | Self::Leaves)
    }

    pub fn is_petal(self) -> bool {
        matches!(
            self,
            Self::Clusters | Self::Flowers | Self::Petals | Self::Lips
        )
    }

    /// Whether it is cut out of a card, and has no inside.
    pub fn is_thin(self) -> bool {
        self.is_leaf() || self.is_petal() || self == Self::BareTwigs
    }
}

/// From 0 to 1, as the vertex holds it.
pub fn stored_uv(vertex: &Vertex) -> Vec2 {
    Vec2::from(vertex.uv.map(f32::from)) / f32::from(u16::MAX)
}

/// Where an organ is on the sheet. A spray that has lost its leaves shows its twigs.
pub fn sheet_uv(vertex: &Vertex, season: Phenology) -> Vec2 {
    let uv = stored_uv(vertex);
    if vertex.is_out(season) {
        uv
    } else {
        uv * Region::TWIG.scale_from(Region::LEAF) + Region::TWIG.offset_from(Region::LEAF)
    }
}

//! What the faces of a building or a landmark are made of.

use glam::Vec3;

/// `props/materials.wgsl` draws each.
#[derive(Clone, Copy, PartialEq)]
pub enum Material {
    Stone,
    Plaster,
    Timber,
    Thatch,
    Tiles,
    /// It is dark by day. By night it glows as brightly as its colour.
    Glass,
    /// Laid level, one on another.
    Logs,
    Turf,
    /// Masonry that moss and lichen have taken.
    OldStone,
    /// The land's own. See [`Finish::rock`].
    Rock,
    /// What a hot spring lays down.
    Sinter,
    /// Its colour is that of its bed.
    HotWater,
    /// Falling water. Its colour is the share of it that is not air.
    Cascade,
}

#[derive(Clone, Copy)]
pub(in crate::land) struct Finish {
    pub material: Material,
    /// Encoded as sRGB.
    pub colour: Vec3,
}

pub(super) const STONE: Finish = Finish::new(Material::Stone, Vec3::new(0.6, 0.57, 0.51));
pub(super) const DARK_TIMBER: Finish = Finish::new(Material::Timber, Vec3::new(0.27, 0.2, 0.14));
pub(super) const WEATHERED_TIMBER: Finish =
    Finish::new(Material::Timber, Vec3::new(0.5, 0.43, 0.34));
pub(super) const NEW_THATCH: Finish = Finish::new(Material::Thatch, Vec3::new(0.58, 0.49, 0.33));
pub(super) const OLD_THATCH: Finish = Finish::new(Material::Thatch, Vec3::new(0.48, 0.42, 0.32));
pub(super) const CLAY_TILES: Finish = Finish::new(Material::Tiles, Vec3::new(0.58, 0.33, 0.23));
pub(super) const SLATES: Finish = Finish::new(Material::Tiles, Vec3::new(0.36, 0.37, 0.39));

impl Finish {
    pub const fn new(material: Material, colour: Vec3) -> Self {
        Self { material, colour }
    }

    /// `brightness` is about 1, and `greenery` is how readily moss and turf take to it, from 0 to
    /// 1.
    pub fn rock(brightness: f32, greenery: f32) -> Self {
        Self::new(Material::Rock, Vec3::new(brightness / 2.0, greenery, 0.0))
    }

    /// The same material, with its colour times `brightness`.
    pub fn shaded(self, brightness: f32) -> Self {
        Self::new(self.material, self.colour * brightness)
    }
}

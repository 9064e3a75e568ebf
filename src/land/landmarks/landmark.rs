//! A landmark as the atlas holds it.

use super::plans::TERRACES_RADIUS_M;
use crate::curve::ramp;
use crate::dice::Dice;
use crate::land::settlement::{Settlement, segment_distance};
use glam::{DVec2, Vec2};

/// A save holds these by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LandmarkKind {
    Waterfall,
    Gorge,
    SeaStacks,
    SeaArch,
    Tor,
    HotSpring,
    Oasis,
    CraterLake,
    StandingStones,
    AncientTree,
    RuinedGarden,
}

/// What a landmark rewards a visit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// A species that lives in its shelter, and not in the country around.
    Relict,
    Sport,
    Animal,
    /// It fills in the map.
    View,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmark {
    /// Its place in the atlas's list.
    pub number: usize,
    pub kind: LandmarkKind,
    /// For a waterfall, its lip.
    pub middle: DVec2,
    /// Downstream, downhill, out to sea, or out of its gate.
    pub facing: Vec2,
    /// Of its water, or else of its ground.
    pub level_m: f32,
    /// How tall it stands. For a crater it is the radius, or 0 for one that the atlas has already.
    pub size_m: f32,
    /// How far a waterfall has cut back from where its stream leaves it.
    pub length_m: f32,
    /// Where its path ends, and it is best seen from.
    pub viewpoint: DVec2,
}

impl LandmarkKind {
    pub const ALL: [Self; 11] = [
        Self::Waterfall,
        Self::Gorge,
        Self::SeaStacks,
        Self::SeaArch,
        Self::Tor,
        Self::HotSpring,
        Self::Oasis,
        Self::CraterLake,
        Self::StandingStones,
        Self::AncientTree,
        Self::RuinedGarden,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Waterfall => "waterfall",
            Self::Gorge => "gorge",
            Self::SeaStacks => "sea stacks",
            Self::SeaArch => "sea arch",
            Self::Tor => "tor",
            Self::HotSpring => "hot spring",
            Self::Oasis => "oasis",
            Self::CraterLake => "crater lake",
            Self::StandingStones => "standing stones",
            Self::AncientTree => "ancient tree",
            Self::RuinedGarden => "ruined garden",
        }
    }

    pub fn holding(self) -> Holding {
        match self {
            Self::Waterfall | Self::Gorge | Self::HotSpring => Holding::Relict,
            Self::SeaArch | Self::StandingStones | Self::RuinedGarden => Holding::Sport,
            Self::Oasis | Self::AncientTree => Holding::Animal,
            Self::SeaStacks | Self::Tor | Self::CraterLake => Holding::View,
        }
    }
}

impl Landmark {
    /// Nothing of any landmark lies farther from its middle.
    pub const FARTHEST_M: f64 = 380.0;

    /// Nor anything of this one.
    pub fn reach_m(&self) -> f64 {
        match self.kind {
            LandmarkKind::Waterfall => f64::from(self.length_m) + 70.0,
            LandmarkKind::Gorge | LandmarkKind::CraterLake => Self::FARTHEST_M,
            LandmarkKind::SeaStacks | LandmarkKind::SeaArch => 200.0,
            _ => 150.0,
        }
    }

    pub fn dice(&self) -> Dice {
        Dice(self.middle.x.to_bits()).key(self.middle.y.to_bits())
    }

    /// From its middle: the way that it faces, and to the side.
    pub fn local(&self, at: DVec2) -> Vec2 {
        let offset = (at - self.middle).as_vec2();
        Vec2::new(offset.dot(self.facing), offset.dot(self.facing.perp()))
    }

    /// The inverse of [`Self::local`].
    pub fn place(&self, local: Vec2) -> DVec2 {
        self.middle + local.rotate(self.facing).as_dvec2()
    }

    /// The height above the sea that a visitor looks at, over its middle.
    pub fn focus_m(&self) -> f32 {
        const SHARE_OF_HEIGHT: f32 = 0.4;

        match self.kind {
            LandmarkKind::CraterLake | LandmarkKind::HotSpring => self.level_m,
            LandmarkKind::SeaStacks | LandmarkKind::SeaArch => self.size_m * SHARE_OF_HEIGHT / 2.0,
            _ => self.level_m + self.size_m * SHARE_OF_HEIGHT,
        }
    }

    /// It keeps trees from its own ground, and from the view of it.
    pub(in crate::land) fn settlement(&self, at: DVec2) -> Settlement {
        const GLADE_EDGE_M: [f32; 2] = [14.0, 0.0];
        const GLADE_WANDER_M: f32 = 12.0;
        const VIEW_HALF_WIDTH_M: f32 = 9.0;
        const SINTER_EDGE_M: [f32; 2] = [9.0, 1.0];
        /// Of a crater's radius.
        const OPEN_BOWL: f32 = 0.9;

        let glade_m = match self.kind {
            LandmarkKind::Tor => 65.0,
            LandmarkKind::AncientTree => 60.0,
            LandmarkKind::StandingStones => 52.0,
            LandmarkKind::CraterLake => self.size_m * OPEN_BOWL,
            LandmarkKind::RuinedGarden | LandmarkKind::HotSpring => 44.0,
            _ => 0.0,
        };
        let local = self.local(at);
        let wander = self.wander(at, GLADE_WANDER_M.into());
        let out_of_glade_m = local.length() - glade_m + wander * GLADE_WANDER_M / 2.0;
        let out_of_view_m = match self.kind {
            LandmarkKind::Gorge => at.distance(self.viewpoint) as f32 - 2.0 * VIEW_HALF_WIDTH_M,
            _ => {
                segment_distance([self.local(self.viewpoint), Vec2::ZERO], local)
                    - VIEW_HALF_WIDTH_M
            }
        };
        let out_of_terraces_m =
            local.length() - TERRACES_RADIUS_M + wander * SINTER_EDGE_M[0] / 2.0;
        Settlement {
            glade: ramp(GLADE_EDGE_M, out_of_glade_m.min(out_of_view_m)),
            sinter: ramp(SINTER_EDGE_M, out_of_terraces_m)
                * f32::from(self.kind == LandmarkKind::HotSpring),
            ..Settlement::default()
        }
    }

    /// From -1 to 1, in bumps of some width.
    pub(in crate::land) fn wander(&self, at: DVec2, width_m: f64) -> f32 {
        let dice = self.dice().key(width_m as u64);
        dice.smooth(at.x / width_m, at.y / width_m) * 2.0 - 1.0
    }
}

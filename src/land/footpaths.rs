//! The paths that join villages and landmarks, as the atlas holds them. `path_laying` makes them.

use super::near_index::NearIndex;
use super::settlement::segment_distance;
use glam::{DVec2, Vec2};

/// [`Stretches::nearest_m`] measures no farther.
const NOTICED_M: f32 = 20.0;

/// From a village or a landmark to another path, a village or a landing on the shore.
#[derive(Clone, Debug, PartialEq)]
pub struct Footpath {
    pub points: Vec<Vec2>,
}

/// The stretches of all footpaths, indexed by place.
pub(super) struct Stretches {
    ends: Vec<[Vec2; 2]>,
    index: NearIndex,
}

impl Stretches {
    pub fn new(footpaths: &[Footpath]) -> Self {
        let pairs = footpaths
            .iter()
            .flat_map(|path| path.points.array_windows());
        let ends: Vec<_> = pairs.copied().collect();
        Self {
            index: NearIndex::new(ends.iter().map(|&ends| (ends, NOTICED_M))),
            ends,
        }
    }

    /// To the middle of the nearest, or 20 m if none is nearer than that.
    #[inline]
    pub fn nearest_m(&self, at: Vec2) -> f32 {
        let near = self.index.near(at).iter();
        near.map(|&number| segment_distance(self.ends[number as usize], at))
            .fold(NOTICED_M, f32::min)
    }
}

/// Where a path meets water: a ford with stepping stones, or a bridge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Both are on dry ground.
    pub ends: [Vec2; 2],
    pub is_bridge: bool,
}

impl Crossing {
    /// Of a bridge's deck.
    pub const HALF_WIDTH_M: f32 = 0.95;

    pub fn middle(&self) -> DVec2 {
        self.place(0.5)
    }

    pub fn length_m(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// Some share of the way over.
    pub fn place(&self, share: f32) -> DVec2 {
        self.ends[0]
            .as_dvec2()
            .lerp(self.ends[1].as_dvec2(), share.into())
    }

    pub fn distance_m(&self, at: DVec2) -> f64 {
        segment_distance(self.ends, at.as_vec2()).into()
    }
}

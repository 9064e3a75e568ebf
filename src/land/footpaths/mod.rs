//! The paths that join villages and landmarks. `network` decides which joins which, `routing` finds
//! each one's way across the country, `treading` fits that to the ground, and `crossing` takes it
//! over water.

mod crossing;
mod network;
mod routing;
mod treading;

use super::near_index::NearIndex;
use super::ramp::ramp;
use super::settlement::{Settlement, segment_distance};
use super::terrain::Land;
pub use crossing::Crossing;
use glam::{DVec2, Vec2};
pub(super) use network::lay_footpaths;

/// [`Land::to_footpath_m`] measures no farther.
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
}

impl Land {
    /// To the middle of the nearest, or 20 m if none is nearer than that.
    #[inline]
    pub fn to_footpath_m(&self, at: DVec2) -> f32 {
        let (Stretches { ends, index }, at) = (&self.stretches, at.as_vec2());
        let near = index.near(at).iter();
        near.map(|&number| segment_distance(ends[number as usize], at))
            .fold(NOTICED_M, f32::min)
    }

    pub(super) fn footpath_settlement(&self, at: DVec2) -> Settlement {
        const TRODDEN_M: [f32; 2] = [1.7, -0.3];
        const VERGE_M: [f32; 2] = [4.0, 2.0];

        let to_path_m = self.to_footpath_m(at);
        Settlement {
            trodden: ramp(TRODDEN_M, to_path_m),
            verge: ramp(VERGE_M, to_path_m),
            ..Settlement::default()
        }
    }
}

//! The flat cards that stand for a flower or a cluster from afar. The mesher and the painter both
//! go by these measures.

use super::cluster::cluster;
use super::floret::Phase;
use crate::botany::piece::{Grain, Piece};
use crate::botany::species::{Flower, Inflorescence};
use glam::{Vec2, Vec3Swizzles};

/// Leaves room for what a finer piece has more.
const PADDING: f32 = 1.06;
const MIN_EXTENT_M: f32 = 1e-4;
/// A single flower that is deeper than this, against its width, is seen from the side.
const SHALLOW: f32 = 0.75;

pub struct FlowerCards<'a> {
    pub flower: &'a Flower,
    /// An open flower or a whole cluster.
    pub coarse: Piece,
    /// The corners of the view from the side, along Z.
    pub low: Vec2,
    pub high: Vec2,
    /// Half the side of the view from above.
    pub radius: f32,
}

impl<'a> FlowerCards<'a> {
    pub fn of(flower: &'a Flower) -> Self {
        let coarse = cluster(flower, Phase::Open, Grain::Coarse);
        let (low, high) = coarse.bounds();
        Self {
            flower,
            low: low.truncate() * PADDING - MIN_EXTENT_M,
            high: high.truncate() * PADDING + MIN_EXTENT_M,
            radius: high.xz().max(-low.xz()).max_element() * PADDING + MIN_EXTENT_M,
            coarse,
        }
    }

    /// The height at which the view from above stands, for those that are better known by it than
    /// by a second view from the side.
    pub fn face_height(&self) -> Option<f32> {
        let size = self.high - self.low;
        match self.flower.kind {
            Inflorescence::Single if size.y < size.x * SHALLOW => Some(self.high.y * 0.5),
            Inflorescence::Umbel if self.flower.nod <= 0.0 => Some(self.high.y * 0.8),
            _ => None,
        }
    }
}

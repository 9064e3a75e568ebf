//! What each kind of land must say of itself, and the geometry that they share.

use crate::dice::Dice;
use crate::land::erosion::Drainage;
use crate::land::extent::WORLD_M;
use crate::land::grid::Grid;
use glam::{DVec2, Vec2};

/// [`Landform::inland`] grows by 1 over about this distance from the shore.
pub(super) const INLAND_M: f32 = 25_000.0;

pub(in crate::land) trait Landform: Sync {
    /// Positive on land, and negative at sea.
    fn inland(&self, at: DVec2) -> f32;

    /// How fast the land rises, which is about 1 in high mountains. Streams cut less deep into
    /// land that rises faster.
    fn uplift(&self, at: DVec2) -> f32;

    /// The height of the old surface that streams have cut into, where some of that is left: a
    /// tableland, or the flank of a cone. `inland` is [`Self::inland`] there.
    fn old_surface(&self, at: DVec2, inland: f32) -> Option<f32>;

    /// What ice, faults or eruptions have done since the streams.
    fn finish(&self, height: &mut Grid, drainage: &Drainage);

    /// How many of its valleys hold a lake or a marsh, at the most.
    fn basins(&self) -> usize;

    /// The yearly rain, before the wind's meeting with the hills adds to it or takes from it.
    fn rain_mm(&self, at: DVec2, height_m: f32, dice: Dice) -> f32;
}

/// Metres from the middle of the world.
pub(super) fn from_middle(at: DVec2) -> Vec2 {
    (at - WORLD_M / 2.0).as_vec2()
}

/// The way of an angle that is given in whole turns.
pub(super) fn way_of(turns: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::new(cosine, sine)
}

/// [`Landform::inland`] from the distance to the shore, with sea kept all round the world.
pub(super) fn inland_from(to_shore_m: f32, at: DVec2) -> f32 {
    const OPEN_SEA_M: f32 = 1500.0;
    const STEEPENING: f32 = 2.0;
    const ROUNDING_M: f32 = 3000.0;

    let to_edge_m = WORLD_M as f32 / 2.0 - OPEN_SEA_M - from_middle(at).abs().max_element();
    smooth_min(to_shore_m, to_edge_m * STEEPENING, ROUNDING_M) / INLAND_M
}

/// The lesser of two, with the corner rounded where they are within `width` of each other.
pub(super) fn smooth_min(one: f32, other: f32, width: f32) -> f32 {
    let nearness = (width - (one - other).abs()).max(0.0) / width;
    one.min(other) - nearness * nearness * width / 4.0
}

pub(super) fn smooth_max(one: f32, other: f32, width: f32) -> f32 {
    -smooth_min(-one, -other, width)
}

/// An oval on the map, in metres from the middle of the world.
#[derive(Clone, Copy)]
pub(super) struct Oval {
    pub middle: Vec2,
    pub along: Vec2,
    /// Along it, and across.
    pub radii_m: Vec2,
}

impl Oval {
    pub fn round(middle: Vec2, radius_m: f32) -> Self {
        Self {
            middle,
            along: Vec2::X,
            radii_m: Vec2::splat(radius_m),
        }
    }

    /// 0 in its middle, and 1 on its edge.
    pub fn outwardness(&self, at: Vec2) -> f32 {
        let offset = at - self.middle;
        (Vec2::new(offset.dot(self.along), offset.perp_dot(self.along)) / self.radii_m).length()
    }

    /// Roughly how far inside it a place is.
    pub fn inside_m(&self, at: Vec2) -> f32 {
        (1.0 - self.outwardness(at)) * self.radii_m.min_element()
    }

    /// From its middle to its edge, in one direction.
    pub fn radius_toward(&self, way: Vec2) -> f32 {
        1.0 / self.outwardness(self.middle + way)
    }
}

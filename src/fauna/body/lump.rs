//! Flesh as a distance field: rounded cones that melt into one another.

use crate::curve::mix;
use glam::Vec3;

/// A cone with a ball at each end.
#[derive(Clone, Copy)]
pub struct Lump {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    /// From side to side, against its depth.
    pub width: f32,
    /// Over what distance it melts into the lumps before it.
    pub melt: f32,
    pub bone: u8,
    /// How far each end is along the body, for stripes.
    pub along: [f32; 2],
}

impl Lump {
    pub fn new(bone: u8, ends: [Vec3; 2], radii: [f32; 2]) -> Self {
        Self {
            ends,
            radii,
            width: 1.0,
            melt: 0.0,
            bone,
            along: ends.map(|end| end.x),
        }
    }

    pub fn ball(bone: u8, middle: Vec3, radius: f32) -> Self {
        Self::new(bone, [middle; 2], [radius; 2])
    }

    #[must_use]
    pub fn wide(self, width: f32) -> Self {
        Self { width, ..self }
    }

    #[must_use]
    pub fn melting(self, melt: f32) -> Self {
        Self { melt, ..self }
    }

    /// How far from the first end to the second the axis is nearest a point.
    pub fn share_at(&self, point: Vec3) -> f32 {
        let axis = self.ends[1] - self.ends[0];
        ((point - self.ends[0]).dot(axis) / axis.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// How far a point is along the body. That goes on past the ends, so a ball has stripes too.
    pub fn along_at(&self, point: Vec3) -> f32 {
        let axis = self.ends[1] - self.ends[0];
        let gradient = match axis == Vec3::ZERO {
            true => Vec3::X,
            false => axis * (self.along[1] - self.along[0]) / axis.length_squared(),
        };
        self.along[0] + (point - self.ends[0]).dot(gradient)
    }

    pub fn radius_at(&self, share: f32) -> f32 {
        mix(self.radii[0], self.radii[1], share)
    }

    /// Negative inside. It is exact on the surface, and near enough elsewhere.
    pub fn distance(&self, point: Vec3) -> f32 {
        let share = self.share_at(point);
        let radius = self.radius_at(share);
        let narrowing = Vec3::new(1.0, 1.0, 1.0 / self.width);
        let offset = (point - self.ends[0].lerp(self.ends[1], share)) * narrowing;
        let steepness = (offset * narrowing).length();
        if steepness < f32::EPSILON {
            return -radius;
        }
        let reach = offset.length();
        (reach - radius) * reach / steepness
    }

    /// The corners of a box round it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let [first, second] = self
            .radii
            .map(|radius| Vec3::new(1.0, 1.0, self.width) * radius);
        [
            (self.ends[0] - first).min(self.ends[1] - second),
            (self.ends[0] + first).max(self.ends[1] + second),
        ]
    }
}

/// From a point to the surface of some lumps, each joined to those before by a smooth minimum.
pub fn distance(lumps: &[Lump], point: Vec3) -> f32 {
    lumps.iter().fold(f32::MAX, |before, lump| {
        let own = lump.distance(point);
        let overlap = (lump.melt - (before - own).abs()).max(0.0);
        before.min(own) - overlap * overlap / (4.0 * lump.melt).max(f32::EPSILON)
    })
}

/// Where a ray from inside comes out.
pub fn surface_from(lumps: &[Lump], inside: Vec3, way: Vec3) -> Vec3 {
    const STEPS: usize = 16;

    let way = way.normalize_or(Vec3::Y);
    (0..STEPS).fold(inside, |point, _| point - way * distance(lumps, point))
}

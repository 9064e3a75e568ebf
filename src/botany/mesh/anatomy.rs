//! What a hand can point at: the stems of a plant as lines, and the part that a ray meets.

use super::detail::FINEST_LEVEL;
use super::levels::Fitted;
use super::model::Model;
use super::vertex::{Part, Vertex};
use crate::botany::life::Individual;
use crate::botany::paint::{self, Region, SHEET};
use crate::botany::shaping::{Outline, StemName};
use crate::botany::skeleton::{Axis, Joint, Role};
use crate::botany::species::Species;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// What a player takes for one part of a plant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    /// Of an order: 0 for the trunk.
    Stem(usize),
    Leaf,
    Flower,
    Fruit,
    Spine,
}

impl Member {
    /// Those of its vertices. A stem's order is not among what they hold.
    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Stem(_) => &[],
            Self::Leaf => &[Part::Leaf, Part::Spray],
            Self::Flower => &[Part::Flower, Part::Calyx],
            Self::Fruit => &[Part::Fruit],
            Self::Spine => &[Part::Spine],
        }
    }
}

#[derive(Clone, Copy)]
pub struct StemPoint {
    pub at: Vec3,
    pub along: f32,
    pub radius: f32,
}

/// A stem, or one fork of it.
pub struct StemLine {
    pub name: StemName,
    pub order: usize,
    /// An index into the plant's stems, and how far along that it leaves.
    pub parent: Option<Joint>,
    pub points: Vec<StemPoint>,
}

/// In the metres of the plant's model. A parent comes before what it bears.
pub struct Anatomy {
    pub stems: Vec<StemLine>,
}

impl Anatomy {
    /// `stature` is below 1 for a plant that has died back.
    pub fn of(species: &Species, individual: Individual, stature: f32) -> Self {
        let fitted = Fitted::on(species, individual, None);
        let scale = fitted.measured_scale() * stature;
        let skeleton = &fitted.plant.skeleton;
        // What is no stem keeps its place, so that the indices hold.
        let line = |axis: &Axis| StemLine {
            name: StemName::of(axis.dice),
            order: axis.order,
            parent: axis.parent,
            points: (skeleton.nodes_of(axis).iter())
                .filter(|_| axis.role == Role::Stem)
                .map(|node| StemPoint {
                    at: node.at * scale,
                    along: node.along,
                    radius: axis.radius_at(species, node) * scale,
                })
                .collect(),
        };
        Self {
            stems: skeleton.axes.iter().map(line).collect(),
        }
    }

    /// That of its stems, for a plant of this height.
    pub fn outline(&self, height_m: f32) -> Outline {
        let points = self.stems.iter().flat_map(|stem| &stem.points);
        Outline::around(
            points.map(|point| (point.at.xz().length() / height_m, point.at.y / height_m)),
        )
    }

    /// That of the stem whose surface is nearest.
    fn order_at(&self, at: Vec3) -> usize {
        let gap = |ends: &[StemPoint]| {
            let way = ends[1].at - ends[0].at;
            let share = (at - ends[0].at).dot(way) / way.length_squared().max(f32::MIN_POSITIVE);
            at.distance(ends[0].at + way * share.clamp(0.0, 1.0)) - ends[0].radius
        };
        let gaps = self
            .stems
            .iter()
            .flat_map(|stem| stem.points.windows(2).map(|ends| (gap(ends), stem.order)));
        gaps.min_by(|(first, _), (second, _)| first.total_cmp(second))
            .map_or(0, |(_, order)| order)
    }
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vec3,
    pub way: Vec3,
}

impl Ray {
    /// How far along it meets a triangle, and the corners' weights there (Möller and Trumbore).
    fn meets(self, [a, b, c]: [Vec3; 3]) -> Option<(f32, Vec3)> {
        let across = self.way.cross(c - a);
        let determinant = (b - a).dot(across);
        let up = (self.from - a).cross(b - a);
        let toward_b = (self.from - a).dot(across) / determinant;
        let toward_c = self.way.dot(up) / determinant;
        let weights = Vec3::new(1.0 - toward_b - toward_c, toward_b, toward_c);
        let distance = (c - a).dot(up) / determinant;
        (weights.cmpge(Vec3::ZERO).all() && distance > 0.0).then_some((distance, weights))
    }
}

/// What the first of the rays that meets anything meets. They pass through the gaps in leaves.
pub fn member_along(
    species: &Species,
    individual: Individual,
    month: f32,
    rays: &[Ray],
) -> Option<Member> {
    let season = species.phenology(month);
    let model = Model::grow(species, individual);
    let sheet = paint::skin(species).sheet.swap_remove(0);
    let is_solid = |corners: &[Vertex; 3], weights: Vec3| {
        let [a, b, c] = corners.map(|corner| Vec2::from(corner.uv.map(f32::from)));
        let uv = (a * weights.x + b * weights.y + c * weights.z) / f32::from(u16::MAX);
        let at = (uv * glam::UVec2::from(SHEET).as_vec2()).as_uvec2();
        let is_covered = || {
            Region::around(uv).is_some()
                && sheet[(at.y * SHEET[0] + at.x) as usize][3] > u8::MAX / 2
        };
        corners[0].is_wood() || (corners[0].is_out(season) && is_covered())
    };
    let first_met = |ray: &Ray| {
        let met = model.shown(FINEST_LEVEL, season).filter_map(|corners| {
            let (distance, weights) =
                ray.meets(corners.map(|corner| Vec3::from(corner.position) * season.stature))?;
            is_solid(&corners, weights).then_some((distance, corners[0]))
        });
        let (distance, vertex) = met.min_by(|(first, _), (second, _)| first.total_cmp(second))?;
        Some((ray.from + ray.way * distance, vertex))
    };
    let (at, vertex) = rays.iter().find_map(first_met)?;
    let organs = [Member::Leaf, Member::Flower, Member::Fruit, Member::Spine];
    let organ = organs
        .into_iter()
        .find(|organ| organ.parts().iter().any(|&part| vertex.is(part)));
    Some(organ.unwrap_or_else(|| {
        Member::Stem(Anatomy::of(species, individual, season.stature).order_at(at))
    }))
}

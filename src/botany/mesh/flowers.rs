//! Flowers. Florets are cups of their own while they are few and near; otherwise a cluster is two
//! crossed cards.

use super::builder::{Attributes, MeshBuilder};
use super::detail::{LEVELS, pick_evenly};
use super::lathe::{add_stalk, frame_along, frame_of};
use super::plant::GrownPlant;
use super::vertex::Part;
use crate::botany::cluster::{self, Floret};
use crate::botany::paint::Region;
use crate::botany::species::{Flower, Inflorescence};
use glam::{Mat3, Vec2, Vec3};
use libm::{cosf, powf};
use std::f32::consts::TAU;

/// About the most triangles that are spent on florets of their own.
const FLORET_BUDGET: [usize; LEVELS] = [3600, 500, 180];
/// The most flowers or clusters in each level.
const CLUSTER_BUDGET: [f32; LEVELS] = [1500.0, 300.0, 110.0];
/// Cards are enlarged by this power of the share that is kept, which nearly keeps their area.
const ENLARGEMENT_EXPONENT: f32 = -0.42;
/// A stalk's radius is the greater of these shares: of its own length, and of a floret's width.
const STALK_RADIUS_OF_LENGTH: f32 = 0.012;
const STALK_RADIUS_OF_FLORET: f32 = 0.03;
/// A floret that is deeper than this is seen from the side and the outside, as a bell.
const BELL_DEPTH: f32 = 0.6;
/// How far the normals of petals lean toward the sky.
const SKYWARD_LEAN: f32 = 0.5;

pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant, level: usize) {
    let flower = &plant.species.flower;
    let organs = &plant.organs.flowers;
    let tolerance = plant.tolerance(level);
    let florets = cluster::florets(flower);
    let bounds = cluster::bounds(flower, &florets);
    let cup = Cup::new(flower, tolerance);
    let has_cups = organs.len() * florets.len() * cup.triangles() <= FLORET_BUDGET[level];
    let share = (CLUSTER_BUDGET[level] / organs.len().max(1) as f32).min(1.0);
    let stalk_radius =
        (flower.stalk * STALK_RADIUS_OF_LENGTH).max(flower.size * STALK_RADIUS_OF_FLORET);

    for organ in pick_evenly(organs, share) {
        let base = organ.at + organ.heading * flower.stalk * organ.size;
        let (mut attributes, toward_light) = plant.lit_organ(organ, Part::Flower, base);
        // Flowers are shaded less than the leaves around them.
        attributes.sky = attributes.sky.sqrt();
        add_stalk(mesh, attributes, organ.at, base, stalk_radius, tolerance);
        let placed = PlacedCluster {
            flower,
            base,
            frame: frame_of(organ) * organ.size,
            size: organ.size,
            attributes,
        };
        if has_cups {
            placed.add_rachis(mesh, &florets, tolerance);
            placed.add_florets(mesh, &florets, &cup, tolerance);
        } else {
            let scale = powf(share, ENLARGEMENT_EXPONENT);
            placed.add_cards(mesh, bounds, scale, toward_light);
        }
    }
}

/// One flower or cluster, at the end of its stalk.
struct PlacedCluster<'a> {
    flower: &'a Flower,
    base: Vec3,
    /// From the cluster's own space, with its size included.
    frame: Mat3,
    /// Against the size in the species file.
    size: f32,
    attributes: Attributes,
}

impl PlacedCluster<'_> {
    /// The main stalk, through the roots of the florets.
    fn add_rachis(&self, mesh: &mut MeshBuilder, florets: &[Floret], tolerance: f32) {
        const ARCHED_PIECES: usize = 3;
        /// Against the cluster's size.
        const RADIUS: f32 = 0.011;

        let is_arched = self.flower.arch > 0.0;
        let pieces = if is_arched { ARCHED_PIECES } else { 1 };
        let radius = self.flower.cluster_size * RADIUS;
        let mut from = self.base;
        for piece in 1..=pieces {
            let floret = &florets[(florets.len() - 1) * piece / pieces];
            let to = self.base + self.frame * floret.root;
            add_stalk(mesh, self.attributes, from, to, radius, tolerance);
            from = to;
        }
    }

    fn add_florets(&self, mesh: &mut MeshBuilder, florets: &[Floret], cup: &Cup, tolerance: f32) {
        /// The radius of an umbel's rays, against its width.
        const RAY_RADIUS: f32 = 0.006;

        let flower = self.flower;
        for floret in florets {
            let at = self.base + self.frame * floret.at;
            if flower.kind == Inflorescence::Umbel {
                let radius = flower.cluster_size * RAY_RADIUS;
                add_stalk(mesh, self.attributes, self.base, at, radius, tolerance);
            }
            let facing = (self.frame * floret.facing).normalize();
            let width = flower.size * floret.size * self.size;
            cup.add(mesh, self.attributes, at, facing, width);
        }
    }

    /// Two crossed cards with the picture of the whole cluster, whose corners are `bounds`. For a
    /// single shallow flower, the second shows its face instead.
    fn add_cards(
        &self,
        mesh: &mut MeshBuilder,
        bounds: (Vec2, Vec2),
        scale: f32,
        toward_light: Vec3,
    ) {
        const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

        let (low, high) = bounds;
        let side_view = CORNERS.map(|corner| low + (high - low) * corner);
        let face_view = CORNERS.map(|corner| (corner - 0.5) * self.flower.size);
        let normal = toward_light + Vec3::Y * SKYWARD_LEAN;
        let mut add_card = |across: Vec3, up: Vec3, points: [Vec2; 4], region: Region| {
            for (corner, point) in CORNERS.into_iter().zip(points) {
                let at = self.base + across * point.x + up * point.y;
                mesh.push_vertex(self.attributes, at, normal, region.uv(corner.x, corner.y));
            }
            mesh.triangulate_grid(2, 2);
        };

        let frame = self.frame * scale;
        add_card(frame.x_axis, frame.y_axis, side_view, Region::CLUSTER);
        if self.flower.kind == Inflorescence::Single && self.flower.cup < BELL_DEPTH {
            add_card(frame.x_axis, frame.z_axis, face_view, Region::FLORET);
        } else {
            add_card(frame.z_axis, frame.y_axis, side_view, Region::CLUSTER);
        }
    }
}

/// One ring of a floret's cup. Radii are against the floret's, and the height against its depth.
struct CupRing {
    /// How far from the middle of the floret's picture the ring lies.
    picture_radius: f32,
    radius: f32,
    height: f32,
}

/// The shape of every floret in a level: a cup with the floret's face laid over it.
struct Cup {
    rings: Vec<CupRing>,
    sides: u32,
    /// Against the floret's width.
    depth: f32,
}

impl Cup {
    fn new(flower: &Flower, tolerance: f32) -> Self {
        /// A floret that is wider than so many tolerances is modelled more finely.
        const LARGE_WIDTH: f32 = 25.0;
        const SIDES: u32 = 5;
        const LARGE_SIDES: u32 = 9;
        /// A floret that is deeper than this has a curved wall, and not a cone's.
        const CURVED_DEPTH: f32 = 0.3;
        const CENTRE: CupRing = CupRing {
            picture_radius: 0.0,
            radius: 0.0,
            height: 0.0,
        };
        const BELLY: CupRing = CupRing {
            picture_radius: 0.45,
            radius: 0.58,
            height: 0.3,
        };
        const THROAT: CupRing = CupRing {
            picture_radius: 0.72,
            radius: 0.76,
            height: 0.82,
        };

        let is_large = flower.size > tolerance * LARGE_WIDTH;
        let sides = if is_large { LARGE_SIDES } else { SIDES };
        let mut rings = vec![CENTRE];
        if flower.cup > CURVED_DEPTH {
            rings.push(BELLY);
            if is_large {
                rings.push(THROAT);
            }
        }
        // The rim is a polygon around the picture's circle, so that no petal is cut off.
        let rim = 1.0 / cosf(TAU / 2.0 / sides as f32);
        rings.push(CupRing {
            picture_radius: rim,
            radius: rim,
            height: 1.0,
        });
        Self {
            rings,
            sides,
            depth: flower.cup,
        }
    }

    fn triangles(&self) -> usize {
        (self.rings.len() - 1) * self.sides as usize * 2
    }

    fn add(
        &self,
        mesh: &mut MeshBuilder,
        attributes: Attributes,
        at: Vec3,
        facing: Vec3,
        width: f32,
    ) {
        /// How far normals lean outward: a bell is lit on its outside, and a bowl on its inside.
        const BELL_LEAN: f32 = 1.5;
        const BOWL_LEAN: f32 = -0.6;

        let frame = frame_along(facing);
        let lean = if self.depth > BELL_DEPTH {
            BELL_LEAN
        } else {
            BOWL_LEAN
        };
        for ring in &self.rings {
            for side in 0..=self.sides {
                let around = Vec2::from_angle(TAU * side as f32 / self.sides as f32);
                let out = frame * Vec3::new(around.x, 0.0, around.y);
                let offset = out * ring.radius * 0.5 + facing * ring.height * self.depth;
                let outward_lean = out * self.depth.min(1.0) * ring.radius * lean;
                let normal = facing + outward_lean + Vec3::Y * SKYWARD_LEAN;
                let in_picture = around * ring.picture_radius * 0.5 + 0.5;
                let uv = Region::FLORET.uv(in_picture.x, in_picture.y);
                mesh.push_vertex(attributes, at + offset * width, normal, uv);
            }
        }
        mesh.triangulate_grid(self.rings.len() as u32, self.sides + 1);
    }
}

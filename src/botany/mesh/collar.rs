//! The fillet by which a stem flows out of its parent.
//!
//! A point of the stem at distance `d` from the parent's surface, within the fillet's width `k` of
//! it either way, moves by `k t²` along the sum of the two normals, where `t = (k - d) / 2k`. That
//! lays it on the parabola that touches both surfaces, as a quadratic smooth minimum would.

use super::cross_section::relief;
use super::plant::GrownPlant;
use crate::botany::skeleton::{Axis, Role};
use crate::curve::mix;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// The fillet's width, against the stem's radius.
const STEM_WIDTH: f32 = 0.7;
const FORK_WIDTH: f32 = 0.5;
const ROOT_WIDTH: f32 = 0.5;
const STUB_WIDTH: f32 = 1.4;
/// A narrower one, in tolerances, is left out.
const VISIBLE_WIDTH: f32 = 3.0;
/// A stem that leaves at a sharper angle than this sine's is taken to leave at it.
const MIN_SINE: f32 = 0.3;

pub(super) struct Collar<'a> {
    plant: &'a GrownPlant<'a>,
    parent: &'a Axis,
    parent_sides: usize,
    /// Where the stem leaves it.
    joint: f32,
    pub parent_radius: f32,
    width: f32,
    /// The part of the stem that it shapes.
    extent: Range<f32>,
}

/// A point that has been drawn into a collar.
pub(super) struct Flow {
    pub at: Vec3,
    pub normal: Vec3,
    /// From 0 where the stem is its own to 1 where it lies on its parent.
    pub share: f32,
    /// The share of the sky that the crotch leaves.
    pub sky: f32,
}

impl<'a> Collar<'a> {
    /// None if the axis has no parent, or its collar would be too small to see.
    pub fn of(plant: &'a GrownPlant<'a>, axis: &Axis, tolerance: f32) -> Option<Self> {
        let joint = axis.parent?;
        let skeleton = &plant.skeleton;
        let nodes = skeleton.nodes_of(axis);
        let is_fork = nodes[0].along > 0.0;
        let radius = axis.core_radius(plant.species, &nodes[usize::from(is_fork)]);
        let width = radius
            * match axis.role {
                Role::Stub => STUB_WIDTH,
                Role::Root => ROOT_WIDTH,
                _ if is_fork => FORK_WIDTH,
                _ => STEM_WIDTH,
            };
        if width < tolerance * VISIBLE_WIDTH || plant.species.bole.ribs > 0 {
            return None;
        }

        let parent = &skeleton.axes[joint.axis];
        let node = skeleton.node_at(parent, joint.along);
        let parent_radius = parent.radius_at(plant.species, &node);
        let way = (nodes[0].tangent + (nodes[1].at - nodes[0].at).normalize_or_zero())
            .normalize_or_zero();
        let sine = way.cross(node.tangent).length().max(MIN_SINE);
        let cosine = (1.0 - sine * sine).max(0.0).sqrt();
        let leaving = radius * cosine + width * 1.3;
        let along = |depth: f32| nodes[0].along + depth.max(0.0) / sine / axis.length;
        Some(Self {
            plant,
            parent,
            parent_sides: super::cross_section::sides(plant, parent, tolerance),
            joint: joint.along,
            parent_radius,
            width,
            extent: along(parent_radius - leaving)..along(parent_radius + leaving),
        })
    }

    /// Places along the stem for the rings that shape it.
    pub fn places(&self, tolerance: f32) -> impl Iterator<Item = f32> {
        const RINGS_PER_ROOT_TOLERANCE: f32 = 2.2;
        const MAX_RINGS: f32 = 16.0;

        let count =
            ((self.width / tolerance).sqrt() * RINGS_PER_ROOT_TOLERANCE).min(MAX_RINGS) as u32;
        let Range { start, end } = self.extent;
        (0..=count).map(move |ring| mix(start, end, ring as f32 / count as f32))
    }

    pub fn reaches(&self, along: f32) -> bool {
        along <= self.extent.end
    }

    pub fn flow(&self, at: Vec3, normal: Vec3) -> Flow {
        /// Keeps the web in a narrow crotch from climbing without end.
        const MIN_OPENING: f32 = 0.4;
        const CROTCH_SKY: f32 = 0.7;

        let (distance, parent_normal) = self.to_parent(at);
        let cosine = normal.dot(parent_normal);
        // Where the two surfaces already run together, there is nothing to fill.
        let width = self.width * (1.0 - cosine.max(0.0) * 0.85);
        let share = ((width - distance) / (2.0 * width)).clamp(0.0, 1.0);
        let between = (normal + parent_normal) / (1.0 + cosine).max(MIN_OPENING);
        let crease = 4.0 * share * (1.0 - share) * (-cosine).max(0.0);
        Flow {
            at: at + between * width * share * share,
            normal: normal.lerp(parent_normal, share).normalize_or(between),
            share,
            sky: mix(1.0, CROTCH_SKY, crease),
        }
    }

    /// The distance from the parent's surface, which is negative inside, and its normal there.
    fn to_parent(&self, at: Vec3) -> (f32, Vec3) {
        const STEPS: u32 = 2;

        let skeleton = &self.plant.skeleton;
        let mut node = skeleton.node_at(self.parent, self.joint);
        for _ in 0..STEPS {
            let along = node.along + (at - node.at).dot(node.tangent) / self.parent.length;
            node = skeleton.node_at(self.parent, along);
        }
        let mut offset = at - node.at;
        // Below a trunk's foot, its surface runs on into the ground.
        if offset.dot(node.tangent) < 0.0 {
            offset = offset.reject_from_normalized(node.tangent);
        }
        let first = skeleton.first_node(self.parent);
        let across = Quat::from_rotation_arc(first.heading(), node.tangent) * first.frame * Vec3::X;
        let turn = libm::atan2f(offset.dot(node.tangent.cross(across)), offset.dot(across)) / TAU;
        let radius = self.parent.radius_at(self.plant.species, &node)
            * relief(
                self.plant,
                self.parent,
                node.along,
                turn.rem_euclid(1.0),
                self.parent_sides,
            );
        (offset.length() - radius, offset.normalize_or(Vec3::Y))
    }
}

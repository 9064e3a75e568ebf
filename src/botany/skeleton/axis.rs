//! A grown skeleton: its axes, and the nodes along each.

use crate::botany::profile::{tapered, widening};
use crate::botany::species::Species;
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3};
use std::ops::Range;

/// The order of a stem that rises from the ground.
pub const TRUNK: usize = 0;
/// The order of a stem on a trunk. Branches and twigs follow.
pub const LIMB: usize = 1;

const PROP_ROOT_TAPER: f32 = 0.2;
/// Guards a division by the distance between two nodes.
const MIN_SPAN: f32 = 1e-6;

/// A joint of a stem.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: Vec3,
    /// Y runs along the stem, and -Z is its upper side where it leaves its parent.
    pub frame: Quat,
    /// From 0 at the stem's base to 1 at its tip. A fork starts where it leaves its stem.
    pub along: f32,
    /// Multiplies the stem's radius. It falls with each fork below.
    pub radius_scale: f32,
    /// This fork's share of the stem's side stems.
    pub fork_share: f32,
}

impl Node {
    /// The first node of a stem.
    pub(super) fn base(at: Vec3, frame: Quat) -> Self {
        Self {
            at,
            frame,
            along: 0.0,
            radius_scale: 1.0,
            fork_share: 1.0,
        }
    }

    /// The way that the stem runs.
    pub(crate) fn heading(&self) -> Vec3 {
        self.frame * Vec3::Y
    }
}

/// A stem, or one fork of it.
#[derive(Clone, Debug)]
pub struct Axis {
    pub order: usize,
    /// Indices into the skeleton's nodes.
    pub nodes: Range<usize>,
    /// Of the whole stem, in metres.
    pub length: f32,
    /// At the base of the whole stem, in metres.
    pub radius: f32,
    pub dice: Dice,
    /// The length of limb between the trunk and this stem's base, which sets how far it sways.
    pub lever_arm: f32,
    /// Shared by a limb and all on it, so that they sway together.
    pub sway_phase: f32,
    /// The share of the full count of side stems or leaves that it bears.
    pub vigour: f32,
    pub is_dead: bool,
    /// Where the stem has broken off; 1 if it is whole.
    pub broken_at: f32,
    pub has_side_stems: bool,
    pub is_prop_root: bool,
    /// Whether it is a trunk that stands on its roots, and so flares.
    pub has_foot: bool,
}

impl Axis {
    /// The radius at a node, without flare, lobes or ribs.
    pub(crate) fn core_radius(&self, species: &Species, node: &Node) -> f32 {
        let taper = if self.is_prop_root {
            PROP_ROOT_TAPER
        } else {
            species.stems[self.order].taper
        };
        tapered(taper, self.radius, self.length, node.along) * node.radius_scale
    }

    /// The radius at a node, without lobes or ribs.
    pub(crate) fn radius_at(&self, species: &Species, node: &Node) -> f32 {
        let core = self.core_radius(species, node);
        if self.has_foot {
            core * widening(&species.bole, node.along)
        } else {
            core
        }
    }

    /// The length of limb between the trunk and a place on this stem.
    pub(crate) fn lever_arm_at(&self, along: f32) -> f32 {
        if self.order == TRUNK || self.is_prop_root {
            0.0
        } else {
            self.lever_arm + along * self.length
        }
    }
}

pub struct Skeleton {
    pub nodes: Vec<Node>,
    /// Order by order, and then the prop roots.
    pub axes: Vec<Axis>,
    /// The size against a full-grown plant's.
    pub growth: f32,
    /// Whether the budget left stems out.
    pub thinned: bool,
}

impl Skeleton {
    pub fn nodes_of(&self, axis: &Axis) -> &[Node] {
        &self.nodes[axis.nodes.clone()]
    }

    pub(crate) fn first_node(&self, axis: &Axis) -> &Node {
        &self.nodes[axis.nodes.start]
    }

    /// Whether the axis is a trunk from the ground up, and not a fork of one.
    pub(crate) fn rises_from_ground(&self, axis: &Axis) -> bool {
        axis.order == TRUNK && self.first_node(axis).along == 0.0
    }

    /// The point at `along`, held to the part of the stem that this axis covers.
    #[inline]
    pub(crate) fn node_at(&self, axis: &Axis, along: f32) -> Node {
        let nodes = self.nodes_of(axis);
        let next = nodes
            .partition_point(|node| node.along < along)
            .clamp(1, nodes.len() - 1);
        let before = &nodes[next - 1];
        let after = &nodes[next];
        let span = (after.along - before.along).max(MIN_SPAN);
        let blend = ((along - before.along) / span).clamp(0.0, 1.0);
        Node {
            at: before.at.lerp(after.at, blend),
            along: mix(before.along, after.along, blend),
            radius_scale: mix(before.radius_scale, after.radius_scale, blend),
            ..*after
        }
    }

    /// The axes that can bear leaves, flowers and fruit.
    pub(crate) fn living_stems(&self) -> impl Iterator<Item = &Axis> {
        self.axes
            .iter()
            .filter(|axis| !axis.is_dead && !axis.is_prop_root)
    }

    /// How many orders of stem the plant has.
    pub(crate) fn orders(&self) -> usize {
        self.axes
            .iter()
            .filter(|axis| !axis.is_prop_root)
            .map(|axis| axis.order + 1)
            .max()
            .unwrap_or(0)
    }
}

/// A stem that is about to grow.
pub(super) struct Bud {
    /// The stem to be, whose range of nodes is yet to be set.
    pub axis: Axis,
    pub start: Node,
    /// The share of its lifelong path that the stem has grown.
    pub grown: f32,
}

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

/// Guards a division by the distance between two nodes.
const MIN_SPAN: f32 = 1e-6;

/// A joint of a stem.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: Vec3,
    /// Y runs along the stem, and -Z is its upper side where it leaves its parent.
    pub frame: Quat,
    /// The way that the smooth curve through the joints runs here.
    pub tangent: Vec3,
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
            tangent: frame * Vec3::Y,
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

/// What an axis is to its plant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A trunk, limb, branch or twig.
    Stem,
    /// It holds the plant up from above the ground.
    PropRoot,
    /// It runs out from the foot of a trunk, and into the ground.
    Root,
    /// What is left of a shed limb.
    Stub,
    /// No part of the plant, but what it climbs where it has no host.
    Stake,
    /// The body of a cushion.
    Mound,
}

/// Where an axis leaves another.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// An index into the skeleton's axes.
    pub axis: usize,
    pub along: f32,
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
    pub role: Role,
    pub parent: Option<Joint>,
    /// Below 1 while it, or a stem that bears it, is growing in or being shed.
    pub emergence: f32,
    /// Whether it is a trunk that stands on its roots, and so flares.
    pub has_foot: bool,
    /// Whether its plant sits on another, and so sways as one with the place where it does.
    pub is_mounted: bool,
}

impl Axis {
    /// The radius at a node, without flare, lobes or ribs.
    pub(crate) fn core_radius(&self, species: &Species, node: &Node) -> f32 {
        const PROP_ROOT_TAPER: f32 = 0.2;
        const ROOT_TAPER: f32 = 0.8;
        const STUB_TAPER: f32 = 0.25;

        let taper = match self.role {
            Role::Stem => species.stems[self.order].taper,
            Role::PropRoot => PROP_ROOT_TAPER,
            Role::Root => ROOT_TAPER,
            Role::Stub => STUB_TAPER,
            Role::Stake | Role::Mound => 0.0,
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
        if self.order == TRUNK || self.role != Role::Stem || self.is_mounted {
            self.lever_arm
        } else {
            self.lever_arm + along * self.length
        }
    }
}

pub struct Skeleton {
    pub nodes: Vec<Node>,
    /// Order by order, and then roots and stubs. A parent comes before what it bears.
    pub axes: Vec<Axis>,
    /// The size against a full-grown plant's.
    pub growth: f32,
    /// The height that this plant should have at its age, in metres.
    pub height: f32,
    /// 0 until the plant is full-grown, and 1 from the end of its life.
    pub senescence: f32,
    /// 0 when open-grown, 1 in closed forest.
    pub crowding: f32,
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

    /// The point at `along` on the smooth curve through the joints, held to
    /// the part of the stem that this axis covers.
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
        let (at, tangent) = hermite(before, after, blend);
        Node {
            at,
            tangent,
            along: mix(before.along, after.along, blend),
            radius_scale: mix(before.radius_scale, after.radius_scale, blend),
            ..*after
        }
    }

    /// The axes that can bear leaves, flowers and fruit.
    pub(crate) fn living_stems(&self) -> impl Iterator<Item = (usize, &Axis)> {
        let is_living = |(_, axis): &(usize, &Axis)| !axis.is_dead && axis.role == Role::Stem;
        self.axes.iter().enumerate().filter(is_living)
    }

    /// Stems and prop roots.
    pub(crate) fn stem_count(&self) -> usize {
        let is_counted = |axis: &&Axis| matches!(axis.role, Role::Stem | Role::PropRoot);
        self.axes.iter().filter(is_counted).count()
    }

    /// Adds an axis through `nodes`, which leaves its parent toward the first one's tangent.
    pub(super) fn push_axis(&mut self, axis: Axis, nodes: impl IntoIterator<Item = Node>) {
        let start = self.nodes.len();
        self.nodes.extend(nodes);
        set_tangents(&mut self.nodes[start..]);
        self.axes.push(Axis {
            nodes: start..self.nodes.len(),
            ..axis
        });
    }

    /// Makes every stem so many times as long and as thick.
    pub(crate) fn scale(&mut self, factor: f32) {
        for node in &mut self.nodes {
            node.at *= factor;
        }
        for axis in &mut self.axes {
            axis.length *= factor;
            axis.radius *= factor;
            axis.lever_arm *= factor;
        }
    }

    /// Turns it and sets it down at `foot`, where its host has this lever arm and phase.
    pub(crate) fn mount(&mut self, turn: Quat, foot: Vec3, (lever_arm, sway_phase): (f32, f32)) {
        for node in &mut self.nodes {
            node.at = foot + turn * node.at;
            node.frame = turn * node.frame;
            node.tangent = turn * node.tangent;
        }
        for axis in &mut self.axes {
            axis.lever_arm = lever_arm;
            axis.sway_phase = sway_phase;
            axis.is_mounted = true;
        }
    }

    /// Adds another plant's axes after its own.
    pub(crate) fn append(&mut self, other: Self) {
        let (first_node, first_axis) = (self.nodes.len(), self.axes.len());
        self.nodes.extend(other.nodes);
        self.axes.extend(other.axes.into_iter().map(|axis| Axis {
            nodes: axis.nodes.start + first_node..axis.nodes.end + first_node,
            parent: axis.parent.map(|joint| Joint {
                axis: joint.axis + first_axis,
                ..joint
            }),
            ..axis
        }));
        self.thinned |= other.thinned;
    }

    /// How many orders of stem the plant has.
    pub(crate) fn orders(&self) -> usize {
        self.axes
            .iter()
            .filter(|axis| axis.role == Role::Stem)
            .map(|axis| axis.order + 1)
            .max()
            .unwrap_or(0)
    }
}

/// The point and the direction at `blend` of the cubic Hermite curve between two joints.
#[inline]
fn hermite(before: &Node, after: &Node, blend: f32) -> (Vec3, Vec3) {
    let chord = after.at - before.at;
    let length = chord.length();
    let leaving = before.tangent * length - chord;
    let arriving = after.tangent * length - chord;
    let rest = 1.0 - blend;
    let bow = leaving * rest - arriving * blend;
    let at = before.at + chord * blend + bow * blend * rest;
    let slope = chord + bow * (rest - blend) - (leaving + arriving) * blend * rest;
    (at, slope.normalize_or(after.tangent))
}

/// Gives each joint but the first the mean direction of its two segments, and lets the last run
/// out straight. At a fork the stem keeps the way that it came, so that both sides curve apart.
fn set_tangents(nodes: &mut [Node]) {
    for index in 1..nodes.len() {
        let before = nodes[index - 1];
        let here = nodes[index];
        let arriving = (here.at - before.at).normalize_or(here.heading());
        let tangent = match nodes.get(index + 1) {
            Some(after) if after.fork_share < here.fork_share => arriving,
            Some(after) => arriving + (after.at - here.at).normalize_or_zero(),
            None => arriving * 3.0 - before.tangent,
        };
        nodes[index].tangent = tangent.normalize_or(arriving);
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

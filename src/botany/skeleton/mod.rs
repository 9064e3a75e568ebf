//! Grows a plant's stems, one order at a time (Weber and Penn 1995).
//!
//! The trunk follows one path for life, and a young plant is the first part of that path. Limbs
//! have fixed seats on it: each is born when the leader passes its seat, and shed when the crown's
//! base passes or its neighbours crowd it out. Every roll is keyed by the stem's path from the root.

mod branching;
mod path;

use super::life::{Individual, Stage};
use super::profile::{tapered, widening};
use super::species::Species;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Quat, Vec3};
use libm::powf;
use std::f32::consts::PI;
use std::ops::Range;

/// The most stems that one plant has. Beyond it, stems are left out evenly.
pub const STEM_BUDGET: usize = 12_000;
/// The share of the budget that each order may have used up.
const ORDER_SHARE: [f32; 4] = [0.05, 0.3, 0.7, 1.0];
pub const GOLDEN_ANGLE: f32 = 2.399_963;

/// A joint of a stem.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: Vec3,
    /// Y runs along the stem, and -Z is its upper side where it leaves its parent.
    pub frame: Quat,
    /// From 0 at the stem's base to 1 at its tip. A fork starts where it leaves its stem.
    pub along: f32,
    /// How much forks below have thinned the stem.
    pub slimming: f32,
    /// This fork's share of the stem's side stems.
    pub share: f32,
}

/// A stem, or one fork of it.
#[derive(Clone, Debug)]
pub struct Axis {
    pub order: usize,
    pub nodes: Range<usize>,
    pub length: f32,
    pub radius: f32,
    pub dice: Dice,
    /// The length of limb between the trunk and this stem's base, which sets how far it sways.
    pub reach: f32,
    /// Shared by a limb and all on it, so that they sway together.
    pub phase: f32,
    /// The share of the full count of side stems or leaves that it bears.
    pub vigour: f32,
    pub dead: bool,
    /// Where the stem has broken off; 1 if it is whole.
    pub broken_at: f32,
    pub has_children: bool,
    pub is_root: bool,
    /// Whether it is a trunk that stands on its roots, and so flares.
    pub has_foot: bool,
}

pub struct Skeleton {
    pub nodes: Vec<Node>,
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

    /// The point at `along`, held to the part of the stem that this axis covers.
    #[inline]
    pub fn node_at(&self, axis: &Axis, along: f32) -> Node {
        let nodes = self.nodes_of(axis);
        let next = nodes
            .partition_point(|node| node.along < along)
            .clamp(1, nodes.len() - 1);
        let (a, b) = (&nodes[next - 1], &nodes[next]);
        let t = ((along - a.along) / (b.along - a.along).max(1e-6)).clamp(0.0, 1.0);
        Node {
            at: a.at.lerp(b.at, t),
            along: mix(a.along, b.along, t),
            slimming: mix(a.slimming, b.slimming, t),
            ..*b
        }
    }

    /// How many orders of stem the plant has.
    pub fn orders(&self) -> usize {
        self.axes
            .iter()
            .filter(|axis| !axis.is_root)
            .map(|axis| axis.order + 1)
            .max()
            .unwrap_or(0)
    }
}

impl Axis {
    /// The radius at a node, without flare, lobes or ribs.
    pub fn core_radius(&self, species: &Species, node: &Node) -> f32 {
        let taper = if self.is_root {
            0.2
        } else {
            species.stems[self.order].taper
        };
        tapered(taper, self.radius, self.length, node.along) * node.slimming
    }

    /// The radius at a node, without lobes or ribs.
    pub fn radius_at(&self, species: &Species, node: &Node) -> f32 {
        self.core_radius(species, node)
            * if self.has_foot {
                widening(&species.bole, node.along)
            } else {
                1.0
            }
    }

    pub fn reach_at(&self, along: f32) -> f32 {
        if self.order == 0 || self.is_root {
            0.0
        } else {
            self.reach + along * self.length
        }
    }
}

/// A stem that is about to grow.
struct Bud {
    axis: Axis,
    start: Node,
    /// The share of its lifelong path that the stem has grown.
    grown: f32,
}

struct Grower<'a> {
    species: &'a Species,
    individual: Individual,
    stage: Stage,
    senescence: f32,
    /// The plant's nominal height now.
    height: f32,
    /// Where the crown begins, as a share of the trunk.
    crown_base: f32,
    skeleton: Skeleton,
}

pub fn grow(species: &Species, individual: Individual) -> Skeleton {
    let dice = Dice(individual.seed).key(0);
    let growth = species.growth(individual.age);
    let adult_base = species.branching[0].start;
    let open_base = adult_base * mix(1.0, mix(0.55, 1.0, growth), species.crown.juvenile_limbs);
    let lift = species.crown.forest_lift * individual.crowding * smoothstep(0.1, 0.8, growth);
    let mut grower = Grower {
        species,
        individual,
        stage: species.stage(individual.age),
        senescence: species.senescence(individual.age),
        height: species.about.height
            * growth
            * (1.0 + species.about.height_variation * dice.signed(0)),
        crown_base: mix(open_base, 1.0, lift)
            .max((1.0 - species.crown.juvenile_limbs) * adult_base / growth),
        skeleton: Skeleton {
            nodes: Vec::new(),
            axes: Vec::new(),
            growth,
            thinned: false,
        },
    };
    let orders = (species.crown.levels as usize).min(match grower.stage {
        Stage::Living => 4,
        Stage::Snag => 3,
        Stage::Log => 2,
    });
    let mut buds = grower.trunks(dice);
    for order in 0..orders {
        let first = grower.skeleton.axes.len();
        let forks_each = grower.allowance(order, orders) / buds.len().max(1);
        buds.iter()
            .for_each(|bud| grower.extend(bud, forks_each.clamp(1, 256)));
        if order + 1 < orders {
            buds = grower.side_buds(first, order + 1, grower.allowance(order + 1, orders));
        }
    }
    grower.prop_roots(dice.key(1));
    if grower.stage == Stage::Log {
        grower.fell();
    }
    grower.skeleton
}

impl Grower<'_> {
    fn allowance(&self, order: usize, orders: usize) -> usize {
        let share = if order + 1 == orders {
            1.0
        } else {
            ORDER_SHARE[order]
        };
        let budget = STEM_BUDGET - self.species.bole.prop_roots as usize;
        ((budget as f32 * share) as usize).saturating_sub(self.skeleton.axes.len())
    }

    fn trunks(&self, dice: Dice) -> Vec<Bud> {
        let (bole, stem) = (&self.species.bole, &self.species.stems[0]);
        let growth = self.skeleton.growth;
        let count = if self.stage == Stage::Log {
            1
        } else {
            (bole.clump as f32 * growth.sqrt()).ceil() as u32
        };
        // Wood thickens all through life. A cactus's round-ended stem and a palm's unbranched one are stout from the start.
        let is_a_palm = self.species.crown.levels == 1 && self.species.about.height > 3.0;
        let stout = if stem.taper > 1.0 || is_a_palm {
            powf(growth, -0.55)
        } else {
            mix(0.55, 1.0, growth * growth)
        };
        let girth = stout
            * (1.0 + 0.7 * self.senescence / (count as f32).sqrt())
            * (1.0 - 0.42 * self.individual.crowding);
        (0..count)
            .map(|index| {
                let dice = dice.key(100 + u64::from(index));
                let out = if bole.clump == 1 {
                    1.0
                } else {
                    ((index as f32 + 0.3) / bole.clump as f32).sqrt()
                };
                let around = Quat::from_rotation_y(
                    index as f32 * GOLDEN_ANGLE
                        + dice.signed(1) * if index == 0 { PI } else { 0.5 },
                );
                let spread = if bole.clump == 1 {
                    0.0
                } else {
                    bole.clump_radius * self.height * out
                };
                let lean = bole.lean.to_radians() * out * mix(0.75, 1.0, dice.unit(2));
                let length = self.height
                    * (stem.length + stem.length_variation * dice.signed(3)).max(stem.length * 0.1);
                let broken_at = if self.stage == Stage::Living {
                    1.0
                } else {
                    mix(0.5, 0.75, dice.unit(4))
                };
                Bud {
                    axis: Axis {
                        order: 0,
                        nodes: 0..0,
                        length,
                        radius: length * bole.thickness * girth,
                        dice,
                        reach: 0.0,
                        phase: dice.unit(5),
                        vigour: 1.0,
                        dead: self.stage != Stage::Living,
                        broken_at,
                        has_children: false,
                        is_root: false,
                        has_foot: self.stage != Stage::Log,
                    },
                    start: Node {
                        at: around * Vec3::Z * spread,
                        frame: around * Quat::from_rotation_x(lean),
                        along: 0.0,
                        slimming: 1.0,
                        share: 1.0,
                    },
                    grown: growth,
                }
            })
            .collect()
    }

    fn prop_roots(&mut self, dice: Dice) {
        let limbs: Vec<_> = self
            .skeleton
            .axes
            .iter()
            .filter(|axis| axis.order == 1 && !axis.dead)
            .cloned()
            .collect();
        let count =
            self.species.bole.prop_roots as f32 * smoothstep(0.4, 1.0, self.skeleton.growth);
        for index in 0..if limbs.is_empty() { 0 } else { count as u64 } {
            let dice = dice.key(index);
            let limb = &limbs[(dice.unit(0) * dice.unit(1) * limbs.len() as f32) as usize];
            let top = self
                .skeleton
                .node_at(limb, 0.6 * dice.unit(2) * dice.unit(2));
            let start = self.skeleton.nodes.len();
            self.skeleton.nodes.extend((0..=6).map(|joint| {
                let along = joint as f32 / 6.0;
                let wander = dice.offset(10 + joint) * 0.02 * f32::from(joint > 0)
                    + dice.offset(3) * 0.12 * along * along;
                let at = (top.at + wander * top.at.y).with_y(top.at.y * (1.0 - 1.05 * along));
                Node {
                    at,
                    frame: Quat::from_rotation_x(PI),
                    along,
                    slimming: 1.0 + along * along,
                    share: 1.0,
                }
            }));
            self.skeleton.axes.push(Axis {
                nodes: start..self.skeleton.nodes.len(),
                length: top.at.y.max(1e-3),
                radius: limb.core_radius(self.species, &top) * mix(0.2, 0.7, dice.unit(4)),
                dice,
                is_root: true,
                ..limb.clone()
            });
        }
    }

    /// Lays the plant on the ground with its middle over the origin.
    fn fell(&mut self) {
        let trunk = self.skeleton.axes[0].clone();
        let nodes = self.skeleton.nodes_of(&trunk);
        let (base, top) = (nodes[0].at, nodes[nodes.len() - 1].at);
        let tipped = Quat::from_rotation_arc((top - base).normalize_or(Vec3::Y), Vec3::Z);
        for node in &mut self.skeleton.nodes {
            node.at = tipped * (node.at - (base + top) / 2.0) + Vec3::Y * trunk.radius * 0.45;
            node.frame = tipped * node.frame;
        }
    }
}

/// The frame rolled about its stem until X is level and -Z faces the sky.
pub fn levelled(frame: Quat) -> Quat {
    let along = frame * Vec3::Y;
    Vec3::Y.cross(along).try_normalize().map_or(frame, |level| {
        Quat::from_mat3(&glam::Mat3::from_cols(level, along, level.cross(along))).normalize()
    })
}

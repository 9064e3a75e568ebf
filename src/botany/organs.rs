//! Seats leaves, flowers and fruit on a skeleton.

use super::life::{Individual, Stage};
use super::skeleton::{Axis, GOLDEN_ANGLE, Node, Skeleton, levelled};
use super::sketch::sprig_share;
use super::species::{FruitKind, Inflorescence, LeafKind, Phyllotaxis, Seat, Species};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3};
use libm::{powf, sincosf};
use std::f32::consts::{PI, TAU};

/// The most leaves or sprays on one plant. Beyond it, fewer and larger ones are drawn.
pub const LEAF_BUDGET: usize = 8000;
/// The most flowers or bunches of fruit on one plant.
const BLOOM_BUDGET: f32 = 1500.0;

/// A leaf, a spray, a flower or cluster, or a bunch of fruit.
#[derive(Clone, Copy, Debug)]
pub struct Organ {
    pub at: Vec3,
    pub heading: Vec3,
    /// The way its upper side faces, square to the heading.
    pub face: Vec3,
    /// Against the size in the species file.
    pub size: f32,
    pub reach: f32,
    pub phase: f32,
    pub dice: Dice,
}

#[derive(Default)]
pub struct Organs {
    pub leaves: Vec<Organ>,
    pub flowers: Vec<Organ>,
    pub fruit: Vec<Organ>,
    /// Whether the plant is too small for sprays, and bears sprigs.
    pub sprigs: bool,
    /// Whether the budget left leaves out.
    pub thinned: bool,
}

pub fn seat(species: &Species, individual: Individual, skeleton: &Skeleton) -> Organs {
    let mut organs = Organs::default();
    if species.stage(individual.age) != Stage::Living {
        return organs;
    }
    let seating = Seating::new(species, skeleton);
    if species.leaf.kind != LeafKind::None {
        let wanted: f32 = seating
            .living()
            .map(|axis| seating.leafy_part(axis).1)
            .sum();
        let room = (LEAF_BUDGET - species.foliage.basal_count as usize) as f32;
        let kept = (room * 0.95 / wanted.max(1.0)).min(1.0);
        organs.thinned = kept < 1.0;
        seating.basal_leaves(&mut organs.leaves);
        seating
            .living()
            .for_each(|axis| seating.leaves(axis, kept, &mut organs.leaves));
        organs.leaves.truncate(LEAF_BUDGET);
    }
    let share = sprig_share(species);
    organs.sprigs = species.foliage.spray > 0.0 && seating.leaf_size < (share * 1.35).min(0.58);
    if organs.sprigs {
        organs.leaves.iter_mut().for_each(|leaf| leaf.size /= share);
    }
    let (flower, fruit) = (&species.flower, &species.fruit);
    if individual.age >= species.life.seed_age.min(species.full_grown()) {
        if flower.kind != Inflorescence::None {
            organs.flowers = seating.blooms(flower.seat, flower.count, flower.hang, 600);
        }
        if fruit.kind != FruitKind::None {
            organs.fruit = seating.blooms(fruit.seat, fruit.count, fruit.hang, 700);
        }
    }
    organs
}

struct Seating<'a> {
    species: &'a Species,
    skeleton: &'a Skeleton,
    last_order: usize,
    /// The length of a full-sized stem of the last order.
    shoot_length: f32,
    /// Young plants have smaller leaves and sprays.
    leaf_size: f32,
}

impl<'a> Seating<'a> {
    fn new(species: &'a Species, skeleton: &'a Skeleton) -> Self {
        let last_order = species.crown.levels as usize - 1;
        let ratios: f32 = species.stems[..=last_order]
            .iter()
            .map(|stem| stem.length)
            .product();
        let height = species.about.height;
        let leaf = if species.foliage.spray > 0.0 {
            species.foliage.spray
        } else {
            species.leaf.length
        };
        // No leaf outgrows its plant by more than it does when the plant is full-grown.
        let largest =
            (leaf / height * powf(skeleton.growth, -0.4)).max(0.2) * height * skeleton.growth;
        Self {
            species,
            skeleton,
            last_order,
            shoot_length: height * ratios * powf(0.75, last_order as f32),
            leaf_size: (largest / leaf).min(mix(0.6, 1.0, skeleton.growth.sqrt())),
        }
    }

    fn living(&self) -> impl Iterator<Item = &'a Axis> {
        self.skeleton
            .axes
            .iter()
            .filter(|axis| !axis.dead && !axis.is_root)
    }

    fn at_tip(&self) -> bool {
        matches!(
            self.species.foliage.arrangement,
            Phyllotaxis::Rosette | Phyllotaxis::Fan
        )
    }

    /// Where the leaves of an axis begin, and how many there are.
    fn leafy_part(&self, axis: &Axis) -> (f32, f32) {
        let (foliage, count) = (&self.species.foliage, self.species.foliage.count as f32);
        if self.at_tip() {
            return (foliage.start, count * powf(self.skeleton.growth, 0.3));
        }
        let shoot = self.shoot_length * self.leaf_size;
        // A stem with side stems is in leaf only near its tip.
        let tip = if axis.has_children {
            shoot * 0.6
        } else {
            f32::MAX
        };
        let from = foliage
            .start
            .max(1.0 - tip / axis.length)
            .max(self.skeleton.nodes_of(axis)[0].along);
        let share = (1.0 - from + 1e-3) / (1.0 - foliage.start + 1e-3);
        let length = axis.length / shoot;
        (
            from,
            (count * share * length.min(length.sqrt() * 1.5)).max(count.min(2.0)),
        )
    }

    fn leaves(&self, axis: &Axis, kept: f32, leaves: &mut Vec<Organ>) {
        let foliage = &self.species.foliage;
        let (from, wanted) = self.leafy_part(axis);
        let count = (wanted * kept
            + if self.at_tip() && kept == 1.0 {
                0.99
            } else {
                axis.dice.unit(10)
            }) as u32;
        let per_node = match foliage.arrangement {
            Phyllotaxis::Opposite => 2,
            Phyllotaxis::Whorled => 5,
            _ => 1,
        };
        // The short limbs of a pointed top bear small sprays.
        let stub = if axis.order == 1 && foliage.spray > 0.0 {
            (1.6 * axis.length / (foliage.spray * self.leaf_size)).clamp(0.45, 1.0)
        } else {
            1.0
        };
        let twist = axis.dice.unit(11) * TAU;
        for index in 0..count {
            let dice = axis.dice.key(500).key(index.into());
            // Counted from the tip, so that the tip always has a leaf.
            let (node_index, member) = ((index / per_node) as f32, (index % per_node) as f32);
            let back = (node_index + 0.4 * dice.unit(0) * f32::from(per_node == 1 && index > 0))
                / count.div_ceil(per_node) as f32;
            let along = mix(1.0, from, back);
            let mut node = self.skeleton.node_at(axis, along);
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            let (turn, opening) = match foliage.arrangement {
                Phyllotaxis::Rosette => (
                    twist + node_index * GOLDEN_ANGLE,
                    powf((node_index + 0.7) / count as f32, 0.7),
                ),
                Phyllotaxis::Fan => (side * PI / 2.0, (node_index + 0.5) / count as f32),
                Phyllotaxis::TwoRanked => (side * PI / 2.0, 1.0),
                Phyllotaxis::Spiral => (twist + node_index * GOLDEN_ANGLE, 1.0),
                _ => (
                    twist + (member + node_index * 0.5) * TAU / per_node as f32,
                    1.0,
                ),
            };
            let flat = matches!(
                foliage.arrangement,
                Phyllotaxis::TwoRanked | Phyllotaxis::Fan
            );
            if flat {
                node.frame = levelled(node.frame);
            }
            // A spray at the tip carries the stem on.
            let opening = if index == 0 && foliage.spray > 0.0 && !self.at_tip() {
                0.15
            } else {
                opening
            };
            let size = self.leaf_size * (1.0 - foliage.dwindle * (1.0 - back)) * stub
                / kept.sqrt().max(0.4);
            let mut leaf = self.leaf(&node, turn, foliage.angle * opening, flat, size, dice);
            (leaf.reach, leaf.phase) = (axis.reach_at(along), axis.phase);
            leaves.push(leaf);
        }
    }

    fn basal_leaves(&self, leaves: &mut Vec<Organ>) {
        let foliage = &self.species.foliage;
        let trunks: Vec<_> = self
            .living()
            .filter(|axis| axis.order == 0 && self.skeleton.nodes_of(axis)[0].along == 0.0)
            .collect();
        let count = (foliage.basal_count as f32 * powf(self.skeleton.growth, 0.4)).ceil() as usize;
        for (index, trunk) in trunks.iter().cycle().take(count).enumerate() {
            let dice = trunk.dice.key(550).key(index as u64);
            let node = Node {
                frame: Quat::IDENTITY,
                ..self.skeleton.nodes_of(trunk)[0]
            };
            let opening = powf((index as f32 + 0.7) / count as f32, 0.6);
            let size = self.leaf_size * foliage.basal_size;
            // Beyond 80 degrees the rosette flattens, so that at 90 all of it lies on the ground or the water.
            let opening = mix(
                opening,
                1.0,
                crate::curve::smoothstep(80.0, 90.0, foliage.basal_angle),
            );
            let mut leaf = self.leaf(
                &node,
                (index / trunks.len()) as f32 * GOLDEN_ANGLE
                    + trunk.phase * TAU
                    + dice.signed(0) * 0.4,
                foliage.basal_angle * opening,
                false,
                size,
                dice,
            );
            leaf.at.y += self.species.leaf.length * size * 0.04 * (0.5 + dice.unit(5));
            leaves.push(leaf);
        }
    }

    fn leaf(&self, node: &Node, turn: f32, angle: f32, flat: bool, size: f32, dice: Dice) -> Organ {
        let foliage = &self.species.foliage;
        let (sin_turn, cos_turn) = sincosf(turn);
        let (sin, cos) = sincosf((angle + foliage.angle_variation * dice.signed(1)).to_radians());
        let (along, out) = (
            node.frame * Vec3::Y,
            node.frame * Vec3::new(sin_turn, 0.0, cos_turn),
        );
        let heading = (along * cos + out * sin)
            .lerp(Vec3::NEG_Y, foliage.hang)
            .normalize_or(Vec3::NEG_Y);
        let natural = if flat {
            node.frame * Vec3::NEG_Z
        } else {
            along * sin - out * cos
        };
        let outward = (node.at + heading * 0.01).with_y(0.0).normalize_or_zero();
        let light = Vec3::Y + outward * if foliage.spray > 0.0 { 0.8 } else { 0.1 };
        let natural = if natural.dot(light) < 0.0 && foliage.spray > 0.0 {
            -natural
        } else {
            natural
        };
        let face = natural
            .lerp(light, foliage.face_light)
            .reject_from_normalized(heading);
        let face = if face.length_squared() > 1e-6 {
            face.normalize()
        } else {
            heading.any_orthonormal_vector()
        };
        let (sin_roll, cos_roll) = sincosf(foliage.roll.to_radians() * dice.signed(2));
        Organ {
            at: node.at,
            heading,
            face: face * cos_roll + heading.cross(face) * sin_roll,
            size: size * mix(0.8, 1.15, dice.unit(3)),
            reach: 0.0,
            phase: dice.unit(4),
            dice,
        }
    }

    fn blooms(&self, seat: Seat, each: f32, hang: f32, key: u64) -> Vec<Organ> {
        let bears = |axis: &&Axis| match seat {
            Seat::Top => axis.order == 0,
            _ => {
                axis.order == self.last_order
                    || !axis.has_children
                    || self.species.stems[axis.order].taper > 1.0
            }
        };
        let places = self.living().filter(bears).count().max(1);
        let each = each.min(BLOOM_BUDGET / places as f32);
        let mut blooms = Vec::new();
        for axis in self.living().filter(bears) {
            // A round end bears its flowers in a ring.
            let tip = if self.species.stems[axis.order].taper > 1.0 {
                1.0 - 0.3 * axis.radius / axis.length
            } else {
                1.0
            };
            let count = (each + axis.dice.unit(key)) as u64;
            for index in 0..count {
                let dice = axis.dice.key(key).key(index);
                let along = if seat == Seat::Shoots {
                    mix(0.3, 1.0, dice.unit(0))
                } else {
                    tip
                };
                let node = self.skeleton.node_at(axis, along);
                let spread = if count == 1 && seat != Seat::Shoots {
                    0.15
                } else {
                    1.0
                };
                let out =
                    Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE + axis.dice.unit(12) * TAU)
                        * Vec3::Z;
                let natural = (node.frame * (Vec3::Y * 0.6 + out * spread)).normalize();
                let heading = natural
                    .lerp(Vec3::NEG_Y * hang.signum(), hang.abs() * 0.95)
                    .normalize_or(Vec3::Y);
                blooms.push(Organ {
                    at: node.at + node.frame * out * axis.core_radius(self.species, &node),
                    heading,
                    face: Quat::from_axis_angle(heading, dice.unit(1) * TAU)
                        * heading.any_orthonormal_vector(),
                    size: mix(0.8, 1.12, dice.unit(2)),
                    reach: axis.reach_at(along),
                    phase: axis.phase,
                    dice,
                });
            }
        }
        blooms
    }
}

//! Where flowers and bunches of fruit are borne. Both follow the same rule, and are "blooms" here.

use super::organ::Organ;
use crate::botany::profile::has_round_end;
use crate::botany::skeleton::{Axis, GOLDEN_ANGLE, Skeleton, TRUNK};
use crate::botany::species::{FruitKind, Inflorescence, Seat, Species};
use crate::curve::mix;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// The most flowers or bunches of fruit on one plant.
const BLOOM_BUDGET: f32 = 1500.0;
/// How far along a shoot its blooms begin.
const FIRST_ALONG_SHOOT: f32 = 0.3;
const ALONG_TRUNK: Range<f32> = 0.1..0.8;
/// A round end bears its blooms in a ring, this many of its radii below the tip.
const RING_BELOW_TIP: f32 = 0.3;
/// How far a bloom points along its stem, where it points out from it by 1.
const FORWARD_LEAN: f32 = 0.6;
/// How far a lone bloom at a tip points out instead.
const LONE_SPREAD: f32 = 0.15;
/// Even at the greatest hang, a bloom keeps a little of its own direction.
const MAX_HANG: f32 = 0.95;
/// How much the size differs from bloom to bloom.
const SIZE_VARIATION: Range<f32> = 0.8..1.12;

const FLOWERS_KEY: u64 = 600;
const FRUIT_KEY: u64 = 700;

/// What the species file says of how flowers or fruit are borne.
struct Bearing {
    seat: Seat,
    /// The mean number on each stem that bears any.
    count: f32,
    hang: f32,
    dice_key: u64,
}

pub(super) fn flowers(species: &Species, skeleton: &Skeleton) -> Vec<Organ> {
    let flower = &species.flower;
    if flower.kind == Inflorescence::None {
        return Vec::new();
    }
    let bearing = Bearing {
        seat: flower.seat,
        count: flower.count,
        hang: flower.hang,
        dice_key: FLOWERS_KEY,
    };
    bearing.place(species, skeleton)
}

pub(super) fn fruit(species: &Species, skeleton: &Skeleton) -> Vec<Organ> {
    let fruit = &species.fruit;
    if fruit.kind == FruitKind::None {
        return Vec::new();
    }
    let bearing = Bearing {
        seat: fruit.seat,
        count: fruit.count,
        hang: fruit.hang,
        dice_key: FRUIT_KEY,
    };
    bearing.place(species, skeleton)
}

impl Bearing {
    fn place(&self, species: &Species, skeleton: &Skeleton) -> Vec<Organ> {
        let bearers = || {
            skeleton
                .living_stems()
                .filter(|(_, axis)| self.is_borne_on(species, axis))
        };
        let mean_count = self
            .count
            .min(BLOOM_BUDGET / bearers().count().max(1) as f32);
        let mut blooms = Vec::new();
        for (axis_index, axis) in bearers() {
            let rounding = axis.dice.unit(self.dice_key);
            let count = (mean_count + rounding) as u64;
            for index in 0..count {
                blooms.extend(self.bloom(species, skeleton, axis_index, index, count));
            }
        }
        blooms
    }

    fn is_borne_on(&self, species: &Species, axis: &Axis) -> bool {
        match self.seat {
            Seat::Top | Seat::Trunk => axis.order == TRUNK,
            Seat::Shoots | Seat::Tips => {
                let is_last_order = axis.order + 1 == species.crown.levels as usize;
                is_last_order || !axis.has_side_stems || has_round_end(&species.stems[axis.order])
            }
        }
    }

    /// Bloom number `index` of the `count` on an axis, unless its place has been cut off.
    fn bloom(
        &self,
        species: &Species,
        skeleton: &Skeleton,
        axis_index: usize,
        index: u64,
        count: u64,
    ) -> Option<Organ> {
        let axis = &skeleton.axes[axis_index];
        let dice = axis.dice.key(self.dice_key).key(index);
        let along = if self.seat == Seat::Shoots {
            mix(FIRST_ALONG_SHOOT, 1.0, dice.unit(0))
        } else if self.seat == Seat::Trunk {
            mix(ALONG_TRUNK.start, ALONG_TRUNK.end, dice.unit(0))
        } else if has_round_end(&species.stems[axis.order]) {
            1.0 - RING_BELOW_TIP * axis.radius / axis.length
        } else {
            1.0
        };
        let node = skeleton.node_at(axis, along);

        let is_lone = count == 1 && matches!(self.seat, Seat::Tips | Seat::Top);
        let spread = if is_lone { LONE_SPREAD } else { 1.0 };
        let first_turn = axis.dice.unit(12) * TAU;
        let out = Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE + first_turn) * Vec3::Z;
        let weightless = (node.frame * (Vec3::Y * FORWARD_LEAN + out * spread)).normalize();
        let heading = weightless
            .lerp(Vec3::NEG_Y * self.hang.signum(), self.hang.abs() * MAX_HANG)
            .normalize_or(Vec3::Y);
        let spin = Quat::from_axis_angle(heading, dice.unit(1) * TAU);
        // A lone stalk carries its stem on.
        let leaving = if is_lone { node.tangent } else { weightless };
        let from_middle = if is_lone {
            0.0
        } else {
            axis.core_radius(species, &node)
        };
        (along <= axis.broken_at).then(|| Organ {
            at: node.at + node.frame * out * from_middle,
            axis: axis_index,
            leaving,
            heading,
            face: spin * heading.any_orthonormal_vector(),
            size: mix(SIZE_VARIATION.start, SIZE_VARIATION.end, dice.unit(2)) * axis.emergence,
            lever_arm: axis.lever_arm_at(along),
            sway_phase: axis.sway_phase,
            dice,
        })
    }
}

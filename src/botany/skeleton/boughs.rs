//! How a trunk dissolves into boughs. They leave it one or two at a joint, from the base of its
//! crown up. In the open that is low, and they spread; in forest it is high, and they stay close.

use super::apex::Apex;
use super::axis::{Axis, TRUNK};
use super::frames::GOLDEN_ANGLE;
use super::state::PlantState;
use crate::botany::ramp::Ramp;
use crate::dice::Dice;
use std::f32::consts::{PI, TAU};

/// Against the trunk's split angle: from the lowest bough to the highest, and from the open to
/// closed forest.
const OPENING_BY_RANK: Ramp = Ramp::new(1.35, 0.65);
const OPENING_BY_CROWDING: Ramp = Ramp::new(1.0, 0.55);
/// How far the leader gives way to a bough that takes all of it, against the bough's angle.
const LEADER_YIELD: f32 = 0.6;
/// The share of its angle that a bough has taken back at its tip.
const RECOVERY: f32 = 0.35;
/// Against an even share of what is left of the trunk.
const SHARE_SCATTER: Ramp = Ramp::new(0.75, 1.25);
const BEARING_SCATTER_RAD: f32 = 0.3;
/// The chance that another bough leaves at the same joint.
const PAIRED_CHANCE: f32 = 0.45;
const BOUGHS_KEY: u64 = 900;

pub(super) struct Boughs<'a> {
    plant: &'a PlantState<'a>,
    dice: Dice,
    count: u32,
    gone: u32,
}

impl<'a> Boughs<'a> {
    pub fn of(plant: &'a PlantState<'a>, stem: &Axis) -> Self {
        Self {
            plant,
            dice: stem.dice.key(BOUGHS_KEY),
            count: if stem.order == TRUNK {
                plant.species.bole.boughs
            } else {
                0
            },
            gone: 0,
        }
    }

    /// Whether any has yet to leave. Until then the trunk does not fork in any other way.
    pub fn are_due(&self) -> bool {
        self.gone < self.count
    }

    /// Those that leave the leader at its joint, of the `segments` in its lifelong path.
    pub fn leave(&mut self, leader: &mut Apex, segments: u32, room: usize) -> Vec<Apex> {
        let mut leaving = Vec::new();
        // Half a segment on, so that the first leaves at the joint nearest to the crown's base.
        let reached = (leader.segment as f32 + 0.5) / segments as f32;
        if reached < self.plant.adult_crown_base {
            return leaving;
        }
        let segments_left = segments.saturating_sub(leader.segment).max(1) as f32;
        let stem = &self.plant.species.stems[TRUNK];
        while self.are_due() && leaving.len() < room {
            let dice = self.dice.key(self.gone.into());
            let rank = self.gone as f32 / self.count as f32;
            let share = SHARE_SCATTER.mix(dice.unit(0)) / (self.count - self.gone + 1) as f32;
            let opening = (stem.split_angle + stem.split_angle_variation * dice.signed(1))
                .to_radians()
                * OPENING_BY_RANK.mix(rank)
                * OPENING_BY_CROWDING.mix(self.plant.crowding);
            let bearing = self.dice.unit(u64::MAX) * TAU
                + self.gone as f32 * GOLDEN_ANGLE
                + BEARING_SCATTER_RAD * dice.signed(2);

            let recovery = opening * RECOVERY / segments_left;
            let mut bough = leader.turned_aside(share, bearing, opening, recovery);
            bough.dice = dice;
            leaving.push(bough);
            let yielding = opening * share * LEADER_YIELD;
            *leader = leader.turned_aside(1.0 - share, bearing + PI, yielding, 0.0);
            self.gone += 1;
            if dice.unit(3) > PAIRED_CHANCE {
                break;
            }
        }
        leaving
    }
}

//! What shed limbs leave on the clear part of a trunk: dead stubs and, where bark has closed over
//! them, knots.

use super::axis::{Axis, Joint, LIMB, Node, Role, Skeleton};
use super::frames::GOLDEN_ANGLE;
use super::state::PlantState;
use crate::botany::ramp::Ramp;
use glam::{Quat, Vec3};

const MIN_TRUNK_RADIUS_M: f32 = 0.06;
/// A plant with fewer orders of stem, such as a palm or a cactus, sheds no limbs.
const MIN_LEVELS: u32 = 3;
/// Against the crown's base. The lowest were shed first, and are the first to heal.
const PLACE: Ramp = Ramp::new(0.25, 1.05);
const HEALED_CHANCE: Ramp = Ramp::new(0.95, 0.3);
/// Against the trunk's radius there.
const RADIUS: Ramp = Ramp::new(0.09, 0.22);
/// How far it stands out of the trunk, in its own radii.
const KNOT_HEIGHT: f32 = 0.55;
const STUB_LENGTH: Ramp = Ramp::new(2.0, 11.0);
const ANGLE_RAD: Ramp = Ramp::new(1.1, 1.5);
/// Where a stub counts as broken off, which gives it splinters.
const BROKEN_AT: f32 = 0.999;
const STUBS_KEY: u64 = 930;

pub(super) fn grow(skeleton: &mut Skeleton, plant: &PlantState) {
    let species = plant.species;
    let trunk = skeleton.axes[0].clone();
    if trunk.radius < MIN_TRUNK_RADIUS_M || species.crown.levels < MIN_LEVELS {
        return;
    }
    let count = species.bole.knots as f32 * (plant.growth + plant.senescence);
    for index in 0..count as u64 {
        let dice = trunk.dice.key(STUBS_KEY).key(index);
        let place = dice.unit(0);
        let along = plant.crown_base * PLACE.mix(place);
        if along >= trunk.broken_at {
            continue;
        }
        let node = skeleton.node_at(&trunk, along);
        let trunk_radius = trunk.radius_at(species, &node);
        let radius = trunk_radius * RADIUS.mix(dice.unit(1));
        let is_healed = dice.unit(2) < HEALED_CHANCE.mix(place);
        let proud = if is_healed {
            KNOT_HEIGHT
        } else {
            STUB_LENGTH.mix(dice.unit(3).powi(2))
        };
        let angle = ANGLE_RAD.mix(dice.unit(4));
        let length = trunk_radius / libm::sinf(angle) + radius * proud;
        let frame = Quat::from_rotation_arc(Vec3::Y, node.tangent)
            * Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE)
            * Quat::from_rotation_x(angle);

        let base = Node::base(node.at, frame);
        let tip = Node {
            at: base.at + base.tangent * length,
            along: 1.0,
            ..base
        };
        let axis = Axis {
            order: LIMB,
            length,
            radius,
            dice,
            role: Role::Stub,
            parent: Some(Joint { axis: 0, along }),
            is_dead: trunk.is_dead || !is_healed,
            broken_at: if is_healed { 1.0 } else { BROKEN_AT },
            has_side_stems: false,
            has_foot: false,
            ..trunk.clone()
        };
        skeleton.push_axis(axis, [base, tip]);
    }
}

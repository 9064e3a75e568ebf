//! Which side stems grow: how forks share them out, and how they are thinned to the budget.

use super::axis::{Axis, Bud, Node, Skeleton, TRUNK};
use super::insertions::{insertions_on, stems_per_insertion};
use super::laterals::Lateral;
use super::state::PlantState;
use crate::botany::ramp::Ramp;
use crate::botany::species::ForkSides;
use glam::Vec3Swizzles;
use libm::atan2f;
use std::f32::consts::PI;
use std::ops::Range;

/// Thinning aims at this share of the room, since the number of buds is only estimated.
const TARGET_FILL: f32 = 0.9;

/// The buds on the axes in `parents`, thinned evenly so that there are no more than `room`.
pub(super) fn side_buds(
    skeleton: &mut Skeleton,
    plant: &PlantState,
    parents: Range<usize>,
    room: usize,
) -> Vec<Bud> {
    let wanted: f32 = skeleton.axes[parents.clone()]
        .iter()
        .map(|parent| expected_buds(skeleton, plant, parent))
        .sum();
    let kept = (room as f32 * TARGET_FILL / wanted.max(1.0)).min(1.0);
    let mut buds = Vec::new();
    for index in parents {
        let before = buds.len();
        push_buds(&mut buds, skeleton, plant, index, kept);
        skeleton.axes[index].has_side_stems = buds.len() > before;
    }
    skeleton.thinned |= kept < 1.0 || buds.len() > room;
    buds.truncate(room);
    buds
}

/// About how many side stems an axis would bear without a budget.
fn expected_buds(skeleton: &Skeleton, plant: &PlantState, parent: &Axis) -> f32 {
    let share_of_stem: f32 = skeleton
        .nodes_of(parent)
        .windows(2)
        .map(|pair| (pair[1].along - pair[0].along) * pair[1].fork_share)
        .sum();
    plant.species.branching[parent.order].count as f32 * parent.vigour * share_of_stem
}

/// How the forks of one stem share its side stems out.
#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    /// Each draws lots for every side stem, since every second or third may well face one way.
    ByLot,
    /// Each keeps those on its own outer side.
    BySide,
    /// Each keeps every second or third, as its share says.
    InTurn,
}

/// Adds the share `kept` of one axis's buds.
fn push_buds(
    buds: &mut Vec<Bud>,
    skeleton: &Skeleton,
    plant: &PlantState,
    parent_index: usize,
    kept: f32,
) {
    let parent = &skeleton.axes[parent_index];
    let is_bough = parent.order == TRUNK && plant.species.bole.boughs > 0;
    let sharing = match plant.species.crown.fork_sides {
        _ if is_bough => Sharing::ByLot,
        ForkSides::All => Sharing::ByLot,
        ForkSides::Outer if parent.order == TRUNK => Sharing::BySide,
        ForkSides::Outer => Sharing::InTurn,
    };
    let members = stems_per_insertion(&plant.species.branching[parent.order]);
    let extent = skeleton.first_node(parent).along..parent.broken_at;
    // Error diffusion: each candidate adds a fraction, and a bud grows whenever that makes a whole.
    let mut due = parent.dice.unit(7);
    for insertion in &insertions_on(plant, parent) {
        if !extent.contains(&insertion.along) {
            continue;
        }
        let node = skeleton.node_at(parent, insertion.along);
        for member in 0..members {
            let dice = insertion.dice.key(u64::from(member));
            let chance = node.fork_share
                * if is_bough {
                    on_bough(plant, &node)
                } else {
                    1.0
                };
            let has_lost_lot = sharing == Sharing::ByLot && dice.unit(13) >= chance;
            if has_lost_lot {
                continue;
            }
            due += match sharing {
                Sharing::InTurn => kept * node.fork_share,
                Sharing::ByLot | Sharing::BySide => kept,
            };
            if due >= 1.0 {
                due -= 1.0;
                let lateral = Lateral {
                    plant,
                    parent,
                    parent_index,
                    node: &node,
                    insertion,
                    member,
                    dice,
                };
                if let Some(bud) = lateral.bud()
                    && (sharing != Sharing::BySide || faces_outward(&bud, &node, plant.height))
                {
                    buds.push(bud);
                }
            }
        }
    }
}

/// How readily a bough bears a limb at a node. It is nearly bare in the shade at its foot, and
/// carries its limbs out toward the light.
fn on_bough(plant: &PlantState, node: &Node) -> f32 {
    const FOOT_TO_TIP: Ramp = Ramp::new(0.25, 1.7);

    let place = (node.along - plant.crown_base) / (1.0 - plant.crown_base).max(f32::EPSILON);
    // A young trunk that has yet to part keeps them all.
    if node.fork_share == 1.0 {
        1.0
    } else {
        FOOT_TO_TIP.mix(place)
    }
}

/// Whether a limb points into the sector that belongs to its fork of the trunk, seen from above.
fn faces_outward(bud: &Bud, node: &Node, plant_height: f32) -> bool {
    if node.fork_share == 1.0 {
        return true;
    }
    let outward = (node.heading() + node.at / plant_height).xz();
    let heading = bud
        .start
        .heading()
        .reject_from_normalized(node.heading())
        .xz();
    let angle = atan2f(outward.perp_dot(heading), outward.dot(heading));
    angle.abs() < PI * node.fork_share
}

//! The steps of growing a skeleton, and how its budget of stems is shared among the orders.

use super::axis::{Skeleton, TRUNK};
use super::climbing::{self, Stake};
use super::scaffold::Scaffold;
use super::state::PlantState;
use super::{branching, mound, outlining, path, prop_roots, roots, stubs, training, trunks};
use crate::botany::life::{Individual, Stage};
use crate::botany::species::{Form, Species};
use crate::dice::Dice;
use glam::{Quat, Vec3};

/// The most stems that one plant has. Beyond it, stems are left out evenly.
pub const STEM_BUDGET: usize = 12_000;
/// The share of the budget that each order may have used up.
const ORDER_SHARE: [f32; 4] = [0.05, 0.3, 0.7, 1.0];
/// The most axes that one stem forks into.
const MAX_AXES_PER_STEM: usize = 256;
/// How high a log's middle lies, against its radius. The rest has sunk into the ground.
const LOG_AXIS_HEIGHT: f32 = 0.45;

const SKELETON_KEY: u64 = 0;
const PROP_ROOTS_KEY: u64 = 1;

/// A plant that stands by itself. A climber gets a stake.
pub fn grow(species: &Species, individual: Individual) -> Skeleton {
    let dice = Dice(individual.seed).key(SKELETON_KEY);
    let plant = PlantState::new(species, individual, dice);
    if species.about.form == Form::Climber && plant.stage != Stage::Log {
        let stake = Stake::for_plant(&plant);
        let mut skeleton = grow_stems(&plant, dice, Some(&stake.scaffold()));
        stake.add_to(&mut skeleton);
        return skeleton;
    }

    let mut skeleton = grow_stems(&plant, dice, None);
    if let Some(outline) = plant.outline.as_ref().filter(|_| plant.stage != Stage::Log) {
        outlining::apply(&mut skeleton, &plant, outline);
    }
    if species.shaping.applies_to(individual.seed) && plant.stage != Stage::Log {
        training::apply(&mut skeleton, &species.shaping);
    }
    prop_roots::grow(&mut skeleton, species, dice.key(PROP_ROOTS_KEY));
    stubs::grow(&mut skeleton, &plant);
    if plant.stage == Stage::Log {
        fell(&mut skeleton);
    } else {
        roots::grow(&mut skeleton, species);
        mound::grow(&mut skeleton, species);
    }
    skeleton
}

/// A climber on something else.
pub fn climb(species: &Species, individual: Individual, scaffold: &Scaffold) -> Skeleton {
    let dice = Dice(individual.seed).key(SKELETON_KEY);
    grow_stems(
        &PlantState::new(species, individual, dice),
        dice,
        Some(scaffold),
    )
}

fn grow_stems(plant: &PlantState, dice: Dice, scaffold: Option<&Scaffold>) -> Skeleton {
    let species = plant.species;
    let orders = (species.crown.levels as usize).min(most_orders(plant.stage));
    let mut skeleton = Skeleton {
        nodes: Vec::new(),
        axes: Vec::new(),
        growth: plant.growth,
        height: plant.height,
        senescence: plant.senescence,
        crowding: plant.crowding,
        thinned: false,
    };

    let mut buds = trunks::buds(plant, dice);
    for order in 0..orders {
        let first = skeleton.axes.len();
        let room = budget_through(species, order, orders).saturating_sub(first);
        let axes_each = (room / buds.len().max(1)).clamp(1, MAX_AXES_PER_STEM);
        for (index, bud) in buds.iter_mut().enumerate() {
            if let Some(scaffold) = scaffold {
                if order == TRUNK {
                    climbing::grow_stem(&mut skeleton, plant, scaffold, bud, index);
                    continue;
                }
                climbing::turn_outward(bud, scaffold);
            }
            path::grow_stem(&mut skeleton, plant, bud, axes_each);
        }
        let next_order = order + 1;
        if next_order < orders {
            let parents = first..skeleton.axes.len();
            let room = budget_through(species, next_order, orders).saturating_sub(parents.end);
            buds = branching::side_buds(&mut skeleton, plant, parents, room);
        }
    }
    skeleton
}

/// A snag has lost its twigs, and a log its branches too.
fn most_orders(stage: Stage) -> usize {
    match stage {
        Stage::Living => 4,
        Stage::Snag => 3,
        Stage::Log => 2,
    }
}

/// How many axes there may be once `order` has grown, in a plant of so many `orders`.
fn budget_through(species: &Species, order: usize, orders: usize) -> usize {
    let is_last = order + 1 == orders;
    let share = if is_last { 1.0 } else { ORDER_SHARE[order] };
    let budget = STEM_BUDGET - (species.bole.prop_roots + species.bole.stilt_roots) as usize;
    (budget as f32 * share) as usize
}

/// Lays the plant on the ground with its middle over the origin.
fn fell(skeleton: &mut Skeleton) {
    let trunk = &skeleton.axes[0];
    let nodes = skeleton.nodes_of(trunk);
    let base = nodes[0].at;
    let top = nodes[nodes.len() - 1].at;
    let middle = (base + top) / 2.0;
    let lift = Vec3::Y * trunk.radius * LOG_AXIS_HEIGHT;
    let tipped = Quat::from_rotation_arc((top - base).normalize_or(Vec3::Y), Vec3::Z);
    for node in &mut skeleton.nodes {
        node.at = tipped * (node.at - middle) + lift;
        node.frame = tipped * node.frame;
        node.tangent = tipped * node.tangent;
    }
}

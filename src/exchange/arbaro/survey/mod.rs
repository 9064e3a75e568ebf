//! How large Arbaro grows a plant. A sample of its stems is traced as bare lines, by Weber and
//! Penn's rules as Arbaro reads them, so the work is bounded whatever the file asks for.

mod bounds;
mod order;
mod shoot;

pub use bounds::Size;

use super::params::{Params, TINY};
use crate::dice::Dice;
use bounds::Bounds;
use glam::{Quat, Vec3};
use order::{Order, STEM_SAMPLE};
use shoot::{Bud, Insertion, Shoot, about_x, about_y, next_turn};
use std::f32::consts::TAU;

/// How many plants are averaged.
const PLANTS: u64 = 12;
/// About the most forks that are traced on one level of one plant.
const FORK_SAMPLE: usize = 3000;
/// The most that our trunks have. Limbs should not be stretched to make up for more.
const MAX_FLARE: f32 = 5.0;

/// The size of a middling plant.
pub fn size(params: &Params) -> Size {
    let mut mean = Size::default();
    for seed in 0..PLANTS {
        let limb_roll = (2 * seed + 1) as f32 / PLANTS as f32 - 1.0;
        let size = trace(params, Dice(0).key(seed), limb_roll).size();
        mean.height_m += size.height_m / PLANTS as f32;
        mean.width_m += size.width_m / PLANTS as f32;
        mean.depth_m += size.depth_m / PLANTS as f32;
    }
    mean
}

/// One roll sets the length of all the limbs on a trunk. For a single trunk it is `limb_roll`, from
/// -1 to 1, so that a few plants can cover its range evenly.
fn trace(params: &Params, dice: Dice, limb_roll: f32) -> Bounds {
    let mut bounds = Bounds::default();
    let mut buds = trunks(params, dice);
    let flare = params.get("flare").clamp(0.0, MAX_FLARE);
    let foot_radius = params.get("ratio") * params.get("0scale") * (1.0 + flare);
    for trunk in &buds {
        let corner = Vec3::new(1.0, 0.0, 1.0) * trunk.length * foot_radius;
        bounds.include(trunk.insertion.at + corner);
        bounds.include(trunk.insertion.at - corner);
    }
    for depth in 0..params.levels() {
        let order = Order::new(params, depth, limb_roll);
        let forks_each = FORK_SAMPLE / buds.len().max(1);
        let shoots: Vec<Shoot> = buds
            .into_iter()
            .filter(|bud| bud.length > TINY)
            .map(|bud| order.grow(bud, forks_each))
            .collect();
        for shoot in &shoots {
            order.include_wood(shoot, &mut bounds);
        }
        if depth + 1 == params.levels() {
            for shoot in &shoots {
                order.include_leaves(shoot, &mut bounds);
            }
            break;
        }
        let wanted: f32 = shoots.iter().map(|shoot| shoot.side_stems).sum();
        let kept = (STEM_SAMPLE as f32 / wanted.max(1.0)).min(1.0);
        buds = shoots
            .iter()
            .flat_map(|shoot| order.buds(shoot, kept))
            .collect();
    }
    bounds
}

fn trunks(params: &Params, dice: Dice) -> Vec<Bud> {
    let level = params.level(0);
    let count = (level.branches as u32).clamp(1, STEM_SAMPLE);
    // A single trunk keeps its middle length, so that a few plants give a steady mean.
    let length_variation = if count == 1 {
        0.0
    } else {
        level.length_variation
    };
    let mut turn = 0.0;
    let mut trunks = Vec::new();
    for index in 0..count {
        let dice = dice.key(u64::from(index));
        turn = next_turn(&level, turn, dice);
        let bearing = TAU * dice.unit(1);
        let from_middle = dice.unit(2);
        let lean = level.down + level.down_variation * dice.signed(3);
        let length = params.scale() * (level.length + length_variation * dice.signed(4));
        trunks.push(Bud {
            insertion: Insertion {
                at: Quat::from_rotation_y(bearing) * Vec3::Z * level.spacing * from_middle,
                frame: about_y(turn) * about_x(lean),
                along: 0.0,
                dice,
            },
            full_length: length,
            length,
        });
    }
    trunks
}

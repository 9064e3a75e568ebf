//! The places along a parent at which side stems are inserted.

use super::axis::{Axis, LIMB, TRUNK};
use super::frames::GOLDEN_ANGLE;
use super::state::PlantState;
use crate::botany::species::{Arrangement, Branching};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use libm::{log2f, powf};
use std::f32::consts::TAU;
use std::ops::Range;

const INSERTIONS_KEY: u64 = 400;

/// A place that bears one side stem, a pair or a whorl.
pub(super) struct Insertion {
    pub along: f32,
    /// The angle around the parent, in radians.
    pub turn: f32,
    /// Two-ranked stems stand on one side at the odd places, and on the other at the even ones.
    pub is_odd: bool,
    /// Below 1 for a limb that is growing in or being shed.
    pub emergence: f32,
    pub dice: Dice,
}

/// How many side stems stand at one insertion.
pub(super) fn stems_per_insertion(branching: &Branching) -> u32 {
    match branching.arrangement {
        Arrangement::Spiral | Arrangement::TwoRanked => 1,
        Arrangement::Opposite => 2,
        Arrangement::Whorled => branching.whorl,
    }
}

/// The insertions along the whole stem that `parent` is a part of, from its base up.
pub(super) fn insertions_on(plant: &PlantState, parent: &Axis) -> Vec<Insertion> {
    let branching = &plant.species.branching[parent.order];
    if parent.order == TRUNK {
        on_trunk(plant, branching, parent.dice.key(INSERTIONS_KEY))
    } else {
        on_side_stem(branching, parent, plant.growth)
    }
}

/// The limbs alive at this age. They lie on a grid along the lifelong trunk, which is halved again
/// and again for younger plants: the limbs on the finer grids are the ones that are crowded out.
fn on_trunk(plant: &PlantState, branching: &Branching, dice: Dice) -> Vec<Insertion> {
    /// How many times the grid is halved for each halving of the plant's size.
    const HALVING_RATE: f32 = 0.7;
    /// Dice are keyed by the place on a grid halved this often, so that a limb keeps them for life.
    const KEY_HALVINGS: u32 = 16;
    /// The part of the trunk that limbs are held to.
    const ALONG: Range<f32> = 0.01..0.995;
    /// A limb dwindles while this share of its grid is crowded out, or while the crown's base
    /// rises by this share of the trunk.
    const CROWDING_OUT_SPAN: f32 = 0.3;
    const SHEDDING_SPAN: f32 = 0.1;

    let adult_count = branching.count.div_ceil(stems_per_insertion(branching));
    if adult_count == 0 {
        return Vec::new();
    }
    let growth = plant.grown;
    let halvings = -log2f(growth) * HALVING_RATE * plant.species.crown.juvenile_limbs;
    let finest_grid = halvings.ceil() as u32;
    // Between two whole halvings, the finest grid empties by degrees.
    let crowded_out_share = finest_grid as f32 - halvings;
    let places_per_adult = (1 << finest_grid) as f32;
    let adult_spacing = (1.0 - branching.start) / adult_count as f32;
    let spacing = adult_spacing / places_per_adult;
    let origin = branching.start + adult_spacing * 0.5;
    let index_above = |along: f32| ((along * growth - origin) / spacing).ceil() as i64;

    let mut insertions = Vec::new();
    for index in index_above(plant.crown_base)..index_above(1.0) {
        // The coarsest grid that has this place; 0 for an adult limb.
        let grid = finest_grid.saturating_sub(index.trailing_zeros());
        let dice = dice.key((index << (KEY_HALVINGS - finest_grid)) as u64);
        let hardiness = if grid == finest_grid {
            dice.unit(0)
        } else {
            1.0 + CROWDING_OUT_SPAN
        };
        if hardiness <= crowded_out_share {
            continue;
        }
        let place = origin + index as f32 * spacing;
        let shedding_span = if index < 0 {
            SHEDDING_SPAN
        } else {
            adult_spacing * 0.5
        };
        let emergence = growing_in(plant, place)
            * smoothstep(
                0.0,
                CROWDING_OUT_SPAN.min(hardiness),
                hardiness - crowded_out_share,
            )
            * smoothstep(0.0, shedding_span, place / growth - plant.crown_base);
        let scatter = branching.scatter * 0.5 * dice.signed(1) * spacing;
        let lifelong_along = place + scatter;
        let adult_index = index as f32 / places_per_adult;
        insertions.push(Insertion {
            along: (lifelong_along / growth).clamp(ALONG.start, ALONG.end),
            turn: branching.turn.to_radians() * adult_index + grid as f32 * GOLDEN_ANGLE,
            is_odd: index & 1 == 1,
            emergence,
            dice,
        });
    }
    insertions
}

/// How far a limb has grown in since the leader passed its `place` on the lifelong trunk. The
/// longer limbs are, the longer they take, but all are whole when the plant is full-grown.
fn growing_in(plant: &PlantState, place: f32) -> f32 {
    /// How much more the plant grows meanwhile, against its size at the limb's birth: for the
    /// shortest limbs, and for each trunk's length of limb.
    const LEAST_SPAN: f32 = 0.1;
    const SPAN_PER_LENGTH: f32 = 0.35;
    const MIN_SPAN: f32 = 1e-6;

    let born = place * plant.maturity;
    let span = born * (LEAST_SPAN + SPAN_PER_LENGTH * plant.species.stems[LIMB].length);
    ((plant.growth - born) / span.min(1.0 - born).max(MIN_SPAN)).clamp(0.0, 1.0)
}

/// Branches and twigs are spread evenly, and a young or weak parent bears fewer.
fn on_side_stem(branching: &Branching, parent: &Axis, growth: f32) -> Vec<Insertion> {
    /// The power of the plant's growth that their number follows.
    const COUNT_EXPONENT: f32 = 0.45;
    const LAST_ALONG: f32 = 0.99;

    let stems = branching.count as f32 * parent.vigour * powf(growth, COUNT_EXPONENT);
    let rounding = parent.dice.unit(8);
    let count = (stems / stems_per_insertion(branching) as f32 + rounding) as u64;
    let first_turn = parent.dice.unit(9) * TAU;
    (0..count)
        .map(|index| {
            let dice = parent.dice.key(INSERTIONS_KEY).key(index);
            let scatter = branching.scatter * 0.5 * dice.signed(1);
            let place = (index as f32 + 0.5 + scatter) / count as f32;
            Insertion {
                along: mix(branching.start, LAST_ALONG, place),
                turn: branching.turn.to_radians() * index as f32 + first_turn,
                is_odd: index & 1 == 1,
                emergence: 1.0,
                dice,
            }
        })
        .collect()
}

//! Turns plants into the instances that are drawn.

use super::lens::Lens;
use super::shape::{LOG_SCALE, shape_of, turn_and_roll};
use super::stand::{FULL_SCALE, Instance, STEPS_PER_M};
use crate::botany::life::Stage;
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::ecology::genes::Gene;
use crate::ecology::{Patch, Plant, Storey, Wilds};
use glam::Vec2;

/// A tree is seen from afar if it is among this many tallest of its patch, this tall, and has this much light.
const CANOPY_TREES: usize = 7;
const CANOPY_M: f32 = 2.5;
const CANOPY_LIGHT: f32 = 0.36;

/// What the plants of one stand are packed with.
pub struct Packer<'a> {
    pub wilds: &'a Wilds,
    pub lens: Lens,
    /// Heights of the ground that are known, in order of X and Z.
    pub feet: &'a [([i32; 2], f32)],
}

impl Packer<'_> {
    /// `heights_m` are those at the start of the year and at its end.
    pub fn instance(
        &self,
        plant: &Plant,
        heights_m: [f32; 2],
        storey: Storey,
        year: i32,
    ) -> Instance {
        let Self { wilds, lens, feet } = self;
        let species = &wilds.species[plant.species];
        let (shape, shape_m) = shape_of(species, plant);
        let ([x, z], floats) = (
            (plant.at * STEPS_PER_M).as_ivec2().to_array(),
            species.floats(),
        );
        let known = feet
            .binary_search_by_key(&[x, z], |foot| foot.0)
            .map(|place| feet[place].1);
        let lies = plant.stage == Stage::Log || Storey::of(species) == Storey::Ground;
        let slope = if lies && !floats {
            wilds.land.gradient(plant.at)
        } else {
            Vec2::ZERO
        };
        let (turn, roll) = turn_and_roll(plant);
        let scale = f32::from(FULL_SCALE) / shape_m
            * if plant.stage == Stage::Log {
                LOG_SCALE
            } else {
                1.0
            };
        let [width, leaf, flower] = [Gene::CrownWidth, Gene::LeafColour, Gene::FlowerColour]
            .map(|gene| plant.genes.0[gene as usize]);
        // Light bounces between the leaves, so the eye finds more than a seedling does.
        let seen = |light: f32| byte(mix(0.2, 1.0, light));
        Instance {
            x,
            z,
            y: if floats {
                wilds.land.spot(plant.at).surface() + 0.02
            } else {
                known.unwrap_or_else(|_| wilds.land.height(plant.at))
            },
            scale: heights_m.map(|height| ((height * scale) as u16).max(1)),
            shape,
            light: if storey == Storey::Ground {
                plant.light.map(byte)
            } else {
                [seen(plant.light[0]), seen(plant.light[1].sqrt())]
            },
            turn,
            roll,
            slope: (slope * 127.0).to_array().map(|rise| rise as i8),
            shown: [0, 255],
            year: year as u8,
            storey: storey as u8,
            genes: [width, leaf, flower, lens.reading(plant, species)],
        }
    }

    /// Adds the plants of one storey as they change from one year to the `next`. A plant that changes its
    /// shape, dies or falls does so at a moment of its own, and the one look fades into the other.
    pub fn through_the_year(
        &self,
        [now, next]: [&Patch; 2],
        storey: Storey,
        instances: &mut Vec<Instance>,
    ) {
        let wilds = self.wilds;
        let dead = now.snags_and_logs().filter(|_| storey == Storey::Under);
        for (rank, plant) in
            now.plants()
                .chain(dead)
                .enumerate()
                .take(if storey == Storey::Canopy {
                    CANOPY_TREES
                } else {
                    usize::MAX
                })
        {
            let species = &wilds.species[plant.species];
            let is_canopy = plant.stage == Stage::Living
                && Storey::of(species) == Storey::Canopy
                && rank < CANOPY_TREES
                && plant.height_m > CANOPY_M
                && plant.light[1] > CANOPY_LIGHT;
            if is_canopy != (storey == Storey::Canopy) {
                continue;
            }
            let (dice, then) = (Dice(plant.id), next.find(plant.id));
            let has_just_come_up = plant.age == 0.0 && plant.generation != 1;
            let heights_m = [
                plant.height_m * f32::from(!has_just_come_up),
                then.map_or(plant.height_m, |then| then.height_m),
            ];
            let moment = 64 + (dice.key(now.year as u64).0 & 127) as u8;
            let mut add = |plant: &Plant, storey, shown| {
                instances.push(Instance {
                    shown,
                    ..self.instance(plant, heights_m, storey, now.year)
                });
            };
            if Storey::of(species) == Storey::Ground {
                // What the player has sown is there to the year's end, however late they sowed it.
                let lasts = then.is_some() || plant.generation == 1;
                wilds.drift(plant).for_each(|herb| {
                    add(
                        &herb,
                        Storey::Ground,
                        [0, if lasts { 255 } else { moment.max(224) }],
                    )
                });
            } else if (plant.generation == 1 && plant.age == 0.0)
                || then
                    .is_some_and(|then| shape_of(species, &then).0 == shape_of(species, &plant).0)
            {
                add(&plant, storey, [0, 255]);
            } else {
                add(&plant, storey, [0, moment]);
                if let Some(then) = then {
                    add(
                        &then,
                        if then.stage == Stage::Living {
                            storey
                        } else {
                            Storey::Under
                        },
                        [moment, 255],
                    );
                }
            }
        }
    }
}

//! Wild saplings and shrubs are drawn as the thickets that they stand for. The gap model keeps one
//! plant to a microsite, where a real gap comes up with dozens, of which that one will be left.

use crate::botany::life::Stage;
use crate::botany::species::{Form, Species};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::ecology::Plant;

const THICKET_DICE: u64 = 51;

/// The smaller plants around one, each with its height against that one's. They are the same in
/// every year, and die off as it grows.
pub fn companions(species: &Species, plant: &Plant) -> impl Iterator<Item = (Plant, f32)> {
    const MOST: f32 = 5.0;
    const HEIGHT_M: [f32; 2] = [6.5, 3.0];
    const TOP_LIGHT: [f32; 2] = [0.03, 0.35];
    /// A lone bush in a meadow has this share. The margin of a wood, which is its mantle, has all.
    const IN_THE_OPEN: f32 = 0.15;
    const MARGIN_CROWDING: f32 = 0.1;
    const SIZES: [f32; 2] = [0.4, 0.9];
    const REACH_M: [f32; 2] = [0.7, 3.0];

    let is_woody = matches!(species.about.form, Form::Tree | Form::Conifer | Form::Shrub);
    let is_wild = plant.is_native() && plant.stage == Stage::Living && plant.look().is_plain();
    let count = MOST
        * f32::from(is_woody && is_wild)
        * smoothstep(HEIGHT_M[0], HEIGHT_M[1], plant.height_m)
        * smoothstep(TOP_LIGHT[0], TOP_LIGHT[1], plant.light[1])
        * mix(
            IN_THE_OPEN,
            1.0,
            smoothstep(0.0, MARGIN_CROWDING, plant.crowding),
        );
    let plant = *plant;
    let dice = Dice(plant.id).key(THICKET_DICE);
    (0..(count + dice.unit(0)) as u64).map(move |number| {
        let dice = dice.key(number);
        let way = dice.offset(0).truncate().normalize_or_zero();
        let companion = Plant {
            id: dice.0,
            at: plant.at + (way * mix(REACH_M[0], REACH_M[1], dice.unit(1))).as_dvec2(),
            ..plant
        };
        (companion, mix(SIZES[0], SIZES[1], dice.unit(2)))
    })
}

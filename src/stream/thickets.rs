//! Wild saplings and shrubs are drawn as the thickets that they stand for. The gap model keeps one
//! plant to a microsite, where a real gap comes up with dozens, of which that one will be left.

use crate::botany::life::Stage;
use crate::botany::species::{Form, Species};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::ecology::Plant;

const THICKET_DICE: u64 = 51;

/// The smaller plants around one, which are the same in every year.
pub fn companions(species: &Species, plant: &Plant) -> impl Iterator<Item = Plant> + use<> {
    /// A thicket is a dome, with the oldest in its middle and seedlings at its rim.
    const SIZES_OUTWARD: [f32; 2] = [0.75, 0.2];
    const OWN_SIZE: [f32; 2] = [0.7, 1.2];
    const TALLEST_M: f32 = 4.0;
    const NEAREST_M: f32 = 0.7;
    const THICKET_M: f32 = 3.0;
    /// Palms and tree ferns that bear shade stand among their young all their lives.
    const BEARS_SHADE: f32 = 0.8;
    const YOUNG: f32 = 4.0;
    const YOUNG_M: f32 = 8.0;
    const TALLEST_YOUNG_M: f32 = 10.0;

    let is_wild = plant.is_native() && plant.stage == Stage::Living && plant.look().is_plain();
    let (count, reach_m, tallest_m) = match species.about.form {
        _ if !is_wild => (0.0, 0.0, 0.0),
        Form::Tree | Form::Conifer | Form::Shrub => (saplings_around(plant), THICKET_M, TALLEST_M),
        Form::Palm | Form::Fern if species.habitat.shade_tolerance > BEARS_SHADE => {
            (YOUNG, YOUNG_M, TALLEST_YOUNG_M)
        }
        _ => (0.0, 0.0, 0.0),
    };
    let plant = *plant;
    let dice = Dice(plant.id).key(THICKET_DICE);
    (0..(count + dice.unit(0)) as u64).map(move |number| {
        let dice = dice.key(number);
        let way = dice.offset(0).truncate().normalize_or_zero();
        let outward = dice.unit(1);
        let size = mix(SIZES_OUTWARD[0], SIZES_OUTWARD[1], outward.sqrt())
            * mix(OWN_SIZE[0], OWN_SIZE[1], dice.unit(2));
        Plant {
            id: dice.0,
            at: plant.at + (way * mix(NEAREST_M, reach_m, outward)).as_dvec2(),
            height_m: plant.height_m.min(tallest_m) * size,
            ..plant
        }
    })
}

/// They come up where the light falls, and die off as the one among them grows.
fn saplings_around(plant: &Plant) -> f32 {
    const MOST: f32 = 5.0;
    const HEIGHT_M: [f32; 2] = [6.5, 3.0];
    const TOP_LIGHT: [f32; 2] = [0.03, 0.35];
    /// A lone bush in a meadow has this share. The margin of a wood, which is its mantle, has all.
    const IN_THE_OPEN: f32 = 0.15;
    const MARGIN_CROWDING: f32 = 0.1;

    let in_a_margin = smoothstep(0.0, MARGIN_CROWDING, plant.crowding);
    MOST * smoothstep(HEIGHT_M[0], HEIGHT_M[1], plant.height_m)
        * smoothstep(TOP_LIGHT[0], TOP_LIGHT[1], plant.light[1])
        * mix(IN_THE_OPEN, 1.0, in_a_margin)
}

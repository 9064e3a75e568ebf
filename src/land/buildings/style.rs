//! The choices that make one house differ from the next.

use super::finish::{
    CLAY_TILES, Finish, Material, NEW_THATCH, OLD_THATCH, SLATES, STONE, WEATHERED_TIMBER,
};
use crate::dice::Dice;
use crate::land::ramp::between;
use glam::Vec3;

/// The colours of plaster: cream, ochre, white and pink.
const LIMEWASHES: [Vec3; 4] = [
    Vec3::new(0.85, 0.82, 0.74),
    Vec3::new(0.84, 0.74, 0.55),
    Vec3::new(0.86, 0.84, 0.8),
    Vec3::new(0.8, 0.67, 0.58),
];
/// The colours of doors and shutters: green, blue, red and brown.
const PAINTS: [Vec3; 4] = [
    Vec3::new(0.22, 0.34, 0.26),
    Vec3::new(0.25, 0.34, 0.45),
    Vec3::new(0.48, 0.2, 0.15),
    Vec3::new(0.4, 0.3, 0.2),
];
const ROOFS: [Finish; 4] = [NEW_THATCH, CLAY_TILES, OLD_THATCH, SLATES];
const STONE_BRIGHTNESS: [f32; 2] = [0.85, 1.1];
const PITCH: [f32; 2] = [0.85, 1.2];
const UPPER_STOREY_CHANCE: f32 = 0.5;

pub(super) struct Style {
    pub storeys: usize,
    /// Of the chimney, and of the lower walls if they are stone.
    pub stone: Finish,
    pub lower_walls: Finish,
    /// Also of the gables.
    pub upper_walls: Finish,
    pub roof: Finish,
    pub paint: Finish,
    /// The roof's rise over its run.
    pub pitch: f32,
    /// The end of the house that has the chimney: -1 or 1 along X.
    pub chimney_end: f32,
    /// How far the plinth reaches under the floor, to meet the slope.
    pub footing: f32,
    /// For the choices that each bay of a wall makes.
    pub dice: Dice,
}

impl Style {
    pub fn roll(dice: Dice, footing: f32) -> Self {
        let plaster = Finish::new(Material::Plaster, pick(&LIMEWASHES, dice.unit(0)));
        let stone = STONE.shaded(between(STONE_BRIGHTNESS, dice.unit(1)));
        Self {
            stone,
            lower_walls: pick(&[stone, stone, plaster], dice.unit(2)),
            upper_walls: pick(&[plaster, plaster, WEATHERED_TIMBER], dice.unit(3)),
            roof: pick(&ROOFS, dice.unit(4)),
            paint: Finish::new(Material::Timber, pick(&PAINTS, dice.unit(5))),
            pitch: between(PITCH, dice.unit(6)),
            storeys: if dice.unit(7) < UPPER_STOREY_CHANCE {
                2
            } else {
                1
            },
            chimney_end: dice.signed(8).signum(),
            footing,
            dice,
        }
    }
}

fn pick<T: Copy>(choices: &[T], roll: f32) -> T {
    choices[(roll * choices.len() as f32) as usize]
}

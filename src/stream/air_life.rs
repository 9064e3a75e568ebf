//! What flies near the camera. Each creature keeps to a home, which is a real flower, tree or place;
//! `motes.wgsl` moves it about that home.

use super::{Stream, distance_to};
use crate::botany::life::Stage;
use crate::botany::species::{Habit, Inflorescence};
use crate::curve::{byte, smoothstep};
use crate::dice::Dice;
use crate::ecology::Storey;
use crate::land::calendar::Calendar;
use crate::land::climate;
use glam::{DVec2, DVec3, IVec2, Vec3};

/// `motes.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Creature {
    Bird,
    Butterfly,
    Firefly,
    Leaf,
}

#[derive(Clone, Copy, Debug)]
pub struct Mote {
    pub creature: Creature,
    pub home: DVec3,
    /// How far it strays, or for a leaf how far it falls.
    pub range_m: f32,
    /// Encoded as sRGB, and how far it has come into sight.
    pub colour: [u8; 4],
    pub roll: u32,
}

const SIGHT_M: f64 = 36.0;
const FLOCK_CELL_M: f64 = 420.0;
const WINGS: [Vec3; 4] = [
    Vec3::new(0.95, 0.5, 0.1),
    Vec3::new(0.96, 0.95, 0.88),
    Vec3::new(0.95, 0.86, 0.25),
    Vec3::new(0.4, 0.55, 0.95),
];

impl Stream {
    pub fn air_life(&self, camera: DVec3, calendar: &Calendar) -> Vec<Mote> {
        let (at, weather, month) = (
            DVec2::new(camera.x, camera.z),
            calendar.weather,
            calendar.month(),
        );
        let warmth = climate::temperature_in(month, at.x, camera.y as f32);
        let fair = smoothstep(0.4, 0.0, weather.rain + weather.snow);
        let day = smoothstep(-0.05, 0.1, calendar.sun().y);
        let (butterflies, fireflies) = (
            fair * day * smoothstep(9.0, 13.0, warmth),
            fair * (1.0 - day) * smoothstep(13.0, 17.0, warmth),
        );
        let mut motes = Vec::new();
        self.birds(at, day * fair, &mut motes);
        for stand in self
            .stands
            .values()
            .filter(|stand| distance_to(at, stand.key.corner(), stand.key.size_m()) < SIGHT_M)
        {
            let stride = if stand.key.storey == Storey::Ground {
                11
            } else {
                1
            };
            for plant in stand
                .instances
                .iter()
                .step_by(stride)
                .filter(|plant| plant.at().distance(at) < SIGHT_M)
            {
                let (shape, dice) = (
                    &self.shapes[usize::from(plant.shape)],
                    Dice(0).cell(plant.x, plant.z),
                );
                let (species, now) = (
                    &shape.kind,
                    shape
                        .kind
                        .phenology_at(month, climate::temperature(at.x, 0.0)),
                );
                let height = species.about.height
                    * species.growth(shape.individual.age)
                    * f32::from(plant.scale[0])
                    / f32::from(super::stand::FULL_SCALE);
                let seen = smoothstep(
                    SIGHT_M as f32,
                    SIGHT_M as f32 * 0.7,
                    plant.at().distance(at) as f32,
                );
                let mut add = |creature, number, up: f32, range_m, colour: Vec3, share: f32| {
                    let home = DVec3::new(plant.at().x, f64::from(plant.y + up), plant.at().y);
                    let (colour, roll) = (
                        colour.extend(share * seen).to_array().map(byte),
                        dice.key(number).0 as u32,
                    );
                    motes.extend((colour[3] > 0).then_some(Mote {
                        creature,
                        home,
                        range_m,
                        colour,
                        roll,
                    }));
                };
                if stand.key.storey == Storey::Ground {
                    let blooms =
                        f32::from(species.flower.kind != Inflorescence::None) * now.flowers;
                    if dice.unit(0) < 0.2 * blooms {
                        add(
                            Creature::Butterfly,
                            0,
                            height + 0.35,
                            1.6,
                            WINGS[(dice.0 % 4) as usize],
                            butterflies,
                        );
                    }
                    if dice.unit(1) < 0.7 && species.habitat.max_rain > 1200.0 {
                        add(
                            Creature::Firefly,
                            0,
                            1.1,
                            1.5,
                            Vec3::new(0.8, 1.0, 0.3),
                            fireflies,
                        );
                    }
                } else if species.foliage.habit == Habit::Deciduous
                    && species.stage(shape.individual.age) == Stage::Living
                {
                    let shedding =
                        smoothstep(0.1, 0.8, now.autumn) * smoothstep(0.0, 0.2, now.leaves);
                    for number in 0..(height * 0.4 * shedding) as u64 {
                        add(
                            Creature::Leaf,
                            number,
                            0.0,
                            height * 0.65,
                            species.leaf.autumn_colour.encoded(),
                            1.0,
                        );
                    }
                }
            }
        }
        motes
    }

    /// Flocks wheel over the land, and gulls along the shore.
    fn birds(&self, at: DVec2, share: f32, motes: &mut Vec<Mote>) {
        let land = &self.wilds.land;
        for cell in (0..25).map(|index| {
            (at / FLOCK_CELL_M).floor().as_ivec2() + IVec2::new(index % 5 - 2, index / 5 - 2)
        }) {
            let dice = land.dice.key(50).cell(cell.x, cell.y);
            let home =
                (cell.as_dvec2() + 0.5 + dice.offset(0).truncate().as_dvec2() * 0.5) * FLOCK_CELL_M;
            let (ground, seen) = (
                land.atlas.height.linear(home),
                share * smoothstep(800.0, 550.0, home.distance(at) as f32),
            );
            if seen == 0.0 || ground < -30.0 {
                continue;
            }
            let above = 52.0 + 50.0 * dice.unit(1) + 90.0 * land.atlas.ruggedness.linear(home);
            let colour = Vec3::splat(if ground < 8.0 { 0.92 } else { 0.16 })
                .extend(seen)
                .to_array()
                .map(byte);
            motes.extend(
                (0..1 + (dice.unit(2).powi(2) * 16.0) as u32).map(|number| Mote {
                    creature: Creature::Bird,
                    home: DVec3::new(home.x, f64::from(ground.max(0.0) + above), home.y),
                    range_m: 45.0 + 60.0 * dice.unit(3),
                    colour,
                    // A flock shares the high half of its roll.
                    roll: (dice.0 as u32) << 16 | number,
                }),
            );
        }
    }
}

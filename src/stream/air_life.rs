//! Finds what flies near the camera. Each creature's home is a real flower, tree or place.

use super::plumes::add_plumes;
use crate::botany::Kind;
use crate::botany::life::{Phenology, Stage};
use crate::botany::species::Habit;
use crate::curve::{byte, ramp, smoothstep};
use crate::dice::Dice;
use crate::ecology::{Storey, Wilds};
use crate::land::Land;
use crate::land::calendar::Calendar;
use crate::scene::plants::{FULL_SCALE, Instance, Shape, Stand};
use crate::scene::{Creature, Mote};
use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};

/// Fireflies and leaves come into sight at this distance, and are whole from this share of it.
const SIGHT_M: f64 = 36.0;
const FULL_SIGHT_SHARE: f32 = 0.7;
/// One herb in this many may be a home.
const HERB_STRIDE: usize = 11;

/// How much of each kind is about, from 0 to 1.
struct Activity {
    birds: f32,
    fireflies: f32,
}

impl Activity {
    fn at(wilds: &Wilds, camera: DVec3, calendar: &Calendar) -> Self {
        /// This much rain or snow grounds everything.
        const FOUL_WEATHER: f32 = 0.4;
        /// The sun's height at the two ends of twilight.
        const TWILIGHT: [f32; 2] = [-0.05, 0.1];
        /// From the first that flies to all of them.
        const FIREFLIES_C: [f32; 2] = [13.0, 17.0];

        let weather = calendar.weather;
        let warmth = wilds.temperature_in(calendar, camera.xz(), camera.y as f32);
        let fair = smoothstep(FOUL_WEATHER, 0.0, weather.rain + weather.snow);
        let day = ramp(TWILIGHT, calendar.sun().y);
        Self {
            birds: day * fair,
            fireflies: fair * (1.0 - day) * ramp(FIREFLIES_C, warmth),
        }
    }
}

pub(super) fn motes(
    wilds: &Wilds,
    shapes: &[Shape],
    stands: &[&Stand],
    camera: DVec3,
    calendar: &Calendar,
) -> Vec<Mote> {
    let (land, at) = (&wilds.land, camera.xz());
    let activity = Activity::at(wilds, camera, calendar);
    let mean_c = land.climate.temperature(at.x, 0.0);
    let mut seasons = vec![None; shapes.len()];
    let mut motes = Vec::new();
    add_birds(land, at, activity.birds, &mut motes);
    add_plumes(land, camera, activity.birds, &mut motes);
    for stand in stands {
        if stand.key.distance_from(at) >= SIGHT_M {
            continue;
        }
        let is_herbs = stand.key.storey == Storey::Ground;
        let stride = if is_herbs { HERB_STRIDE } else { 1 };
        for plant in stand.instances().iter().step_by(stride) {
            let distance = plant.at().distance(at);
            if distance >= SIGHT_M {
                continue;
            }
            let shape = &shapes[usize::from(plant.shape)];
            let now = *seasons[usize::from(plant.shape)]
                .get_or_insert_with(|| shape.kind.phenology_at(calendar.month(), mean_c, plant.y));
            let host = Host::new(plant, shape, now, distance as f32);
            if is_herbs {
                host.add_firefly(&activity, &mut motes);
            } else if shape.kind.stage(shape.individual.age) == Stage::Living
                && shape.support.is_none()
            {
                host.add_falling_leaves(&mut motes);
            }
        }
    }
    motes.retain(|mote| mote.colour[3] > 0);
    motes
}

/// A plant that may be a home.
struct Host<'a> {
    plant: &'a Instance,
    species: &'a Kind,
    now: Phenology,
    dice: Dice,
    height_m: f32,
    /// How far it has come into sight.
    seen: f32,
}

impl<'a> Host<'a> {
    fn new(plant: &'a Instance, shape: &'a Shape, now: Phenology, distance_m: f32) -> Self {
        let species = &*shape.kind;
        let model_m = species.about.height * species.growth(shape.individual.age);
        let sight_m = SIGHT_M as f32;
        Self {
            plant,
            species,
            now,
            dice: Dice(0).cell(plant.x, plant.z),
            height_m: model_m * f32::from(plant.scale[0]) / f32::from(FULL_SCALE),
            seen: smoothstep(sight_m, sight_m * FULL_SIGHT_SHARE, distance_m),
        }
    }

    fn home(&self, up_m: f32) -> DVec3 {
        let at = self.plant.at();
        DVec3::new(at.x, f64::from(self.plant.y + up_m), at.y)
    }

    fn colour(&self, colour: Vec3, activity: f32) -> [u8; 4] {
        colour.extend(activity * self.seen).to_array().map(byte)
    }

    fn add_firefly(&self, activity: &Activity, motes: &mut Vec<Mote>) {
        /// Of a herb that can live in this much rain.
        const FIREFLY_CHANCE: f32 = 0.7;
        const FIREFLY_RAIN_MM: f32 = 1200.0;
        const FIREFLY_HEIGHT_M: f32 = 1.1;
        const FIREFLY_RANGE_M: f32 = 1.5;
        const GLOW: Vec3 = Vec3::new(0.8, 1.0, 0.3);

        let roll = self.dice.key(0).0 as u32;
        if self.dice.unit(1) < FIREFLY_CHANCE && self.species.habitat.max_rain > FIREFLY_RAIN_MM {
            motes.push(Mote {
                creature: Creature::Firefly,
                home: self.home(FIREFLY_HEIGHT_M),
                range_m: FIREFLY_RANGE_M,
                colour: self.colour(GLOW, activity.fireflies),
                roll,
            });
        }
    }

    fn add_falling_leaves(&self, motes: &mut Vec<Mote>) {
        const LEAVES_PER_M: f32 = 0.4;
        /// The share of the tree's height that they fall from.
        const CROWN_HEIGHT: f32 = 0.65;
        /// How far the crown has turned when the first leaves fall, and when most do.
        const FIRST_FALL: f32 = 0.1;
        const FULL_FALL: f32 = 0.8;
        /// The fall dies away with this last share of the leaves.
        const LAST_LEAVES: f32 = 0.2;

        if self.species.foliage.habit != Habit::Deciduous {
            return;
        }
        let shedding = smoothstep(FIRST_FALL, FULL_FALL, self.now.autumn)
            * smoothstep(0.0, LAST_LEAVES, self.now.leaves);
        let count = (self.height_m * LEAVES_PER_M * shedding) as u64;
        motes.extend((0..count).map(|number| Mote {
            creature: Creature::Leaf,
            home: self.home(0.0),
            range_m: self.height_m * CROWN_HEIGHT,
            colour: self.colour(self.species.leaf.autumn_colour.encoded(), 1.0),
            roll: self.dice.key(number).0 as u32,
        }));
    }
}

/// Flocks wheel over the land, and gulls along the shore.
fn add_birds(land: &Land, at: DVec2, activity: f32, motes: &mut Vec<Mote>) {
    const FLOCK_DICE: u64 = 50;
    /// There is one flock to a cell, and the cells this many away from the camera's are looked at.
    const CELL_M: f64 = 420.0;
    const CELLS: i32 = 2;
    const FIRST_SIGHT_M: f32 = 800.0;
    const FULL_SIGHT_M: f32 = 550.0;
    /// Birds keep to where the ground is above this, and are gulls where it is below the next.
    const DEEPEST_SEA_M: f32 = -30.0;
    const SHORE_M: f32 = 8.0;
    const GULL_GREY: f32 = 0.92;
    const CROW_GREY: f32 = 0.16;
    /// The height above the ground: the least, what chance adds, and what rugged land does.
    const LOWEST_M: f32 = 52.0;
    const HEIGHT_SPREAD_M: f32 = 50.0;
    const RUGGED_LIFT_M: f32 = 90.0;
    const MOST_BIRDS: f32 = 16.0;
    const TIGHTEST_WHEEL_M: f32 = 45.0;
    const WHEEL_SPREAD_M: f32 = 60.0;

    let own_cell = (at / CELL_M).floor().as_ivec2();
    let steps = (-CELLS..=CELLS).flat_map(|z| (-CELLS..=CELLS).map(move |x| IVec2::new(x, z)));
    for cell in steps.map(|step| own_cell + step) {
        let dice = land.dice.key(FLOCK_DICE).cell(cell.x, cell.y);
        let home = (cell.as_dvec2() + 0.5 + dice.offset(0).truncate().as_dvec2() * 0.5) * CELL_M;
        let ground = land.atlas.height.linear(home);
        let seen = activity * smoothstep(FIRST_SIGHT_M, FULL_SIGHT_M, home.distance(at) as f32);
        if seen == 0.0 || ground < DEEPEST_SEA_M {
            continue;
        }
        let ruggedness = land.atlas.ruggedness.linear(home);
        let above = LOWEST_M + HEIGHT_SPREAD_M * dice.unit(1) + RUGGED_LIFT_M * ruggedness;
        let grey = if ground < SHORE_M {
            GULL_GREY
        } else {
            CROW_GREY
        };
        let count = 1 + (dice.unit(2).powi(2) * MOST_BIRDS) as u32;
        motes.extend((0..count).map(|number| Mote {
            creature: Creature::Bird,
            home: DVec3::new(home.x, f64::from(ground.max(0.0) + above), home.y),
            range_m: TIGHTEST_WHEEL_M + WHEEL_SPREAD_M * dice.unit(3),
            colour: Vec3::splat(grey).extend(seen).to_array().map(byte),
            // A flock shares the high half of its roll.
            roll: (dice.0 as u32) << 16 | number,
        }));
    }
}

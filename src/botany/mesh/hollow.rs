//! The hollow that rot opens low in the trunk of a veteran.

use super::plant::GrownPlant;
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::Axis;
use crate::curve::smoothstep;
use glam::Vec2;

/// The senescence over which it opens, and the share of trees in which it does.
const OPENING: Ramp = Ramp::new(0.35, 0.8);
const CHANCE: f32 = 0.75;
const MIN_RADIUS_M: f32 = 0.18;
/// In radii of the trunk.
const HEIGHT: Ramp = Ramp::new(1.7, 2.8);
const HALF_HEIGHT: f32 = 1.0;
/// In turns.
const HALF_WIDTH: f32 = 0.075;
/// These are distances from its middle, where its rim is at 1.
const WALL: Ramp = Ramp::new(1.0, 0.7);
const CALLUS_AT: f32 = 1.2;
const CALLUS_HALF_WIDTH: f32 = 0.45;
/// Against the trunk's radius.
const DEPTH: f32 = 0.7;
const CALLUS_HEIGHT: f32 = 0.13;
const HOLLOW_KEY: u64 = 940;

#[derive(Clone, Copy)]
pub(super) struct Hollow {
    /// As a turn around the trunk (X) and a share of its length (Y).
    middle: Vec2,
    radii: Vec2,
}

/// What a hollow does to a point of the trunk. Both multiply.
pub(super) struct Cut {
    pub radius: f32,
    pub sky: f32,
}

impl Hollow {
    /// The least sides that show it.
    pub const SIDES: usize = 28;

    pub fn of(plant: &GrownPlant, axis: &Axis, tolerance: f32) -> Option<Self> {
        /// In tolerances.
        const VISIBLE_RADIUS: f32 = 6.0;

        let dice = axis.dice.key(HOLLOW_KEY);
        let size = OPENING.smoothstep(plant.skeleton.senescence);
        let is_hollow = axis.has_foot
            && plant.skeleton.rises_from_ground(axis)
            && plant.species.crown.levels > 2
            && axis.radius > MIN_RADIUS_M
            && axis.radius * size > tolerance * VISIBLE_RADIUS
            && dice.unit(0) < CHANCE;
        let per_radius = axis.radius / axis.length;
        is_hollow.then(|| Self {
            middle: Vec2::new(dice.unit(1), HEIGHT.mix(dice.unit(2)) * per_radius),
            radii: Vec2::new(HALF_WIDTH, HALF_HEIGHT * per_radius) * size,
        })
    }

    /// Places along the trunk for the rings that shape it, if it has so many sides.
    pub fn places(&self, sides: usize) -> impl Iterator<Item = f32> {
        let each_way = sides as i32 / 3;
        let step = self.radii.y * (CALLUS_AT + CALLUS_HALF_WIDTH) / each_way as f32;
        (-each_way..=each_way).map(move |ring| self.middle.y + ring as f32 * step)
    }

    pub fn cut(&self, along: f32, turn: f32) -> Cut {
        /// It comes to a point above, as a wound does.
        const POINTING: f32 = 0.3;

        let up = (along - self.middle.y) / self.radii.y;
        let aside = ((turn - self.middle.x + 0.5).rem_euclid(1.0) - 0.5) / self.radii.x;
        let from_middle = Vec2::new(aside * (1.0 + POINTING * up.clamp(-1.0, 2.0)), up).length();
        let inside = WALL.smoothstep(from_middle);
        let callus = smoothstep(CALLUS_HALF_WIDTH, 0.0, (from_middle - CALLUS_AT).abs());
        Cut {
            radius: 1.0 - DEPTH * inside + CALLUS_HEIGHT * callus,
            sky: (1.0 - inside).powi(3),
        }
    }
}

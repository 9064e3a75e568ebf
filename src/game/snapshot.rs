//! All that makes one world at one moment. It is what a save holds, and it is cheap to take.

use super::camera::Camera;
use super::journal::Journal;
use crate::dice::Dice;
use crate::ecology::{Tended, Wilds};
use crate::land::calendar::Calendar;
use crate::land::{Seed, WORLD_M};
use glam::DVec3;
use std::sync::Arc;

#[derive(Clone)]
pub struct Snapshot {
    pub seed: Seed,
    pub wilds: Arc<Wilds>,
    pub tended: Arc<Tended>,
    pub calendar: Calendar,
    pub camera: Camera,
    pub journal: Journal,
}

impl Snapshot {
    /// An untouched world, with the camera high over its middle.
    pub fn new(seed: Seed, wilds: Arc<Wilds>) -> Self {
        let camera = Camera::new(DVec3::new(WORLD_M / 2.0, 4000.0, WORLD_M / 2.0), 0.0, 0.0);
        Self {
            seed,
            wilds,
            tended: Arc::new(Tended::new(0)),
            calendar: Calendar::default(),
            camera,
            journal: Journal::default(),
        }
    }

    /// Lets whole years pass until `year`, which must not be over.
    pub fn grow_to(&mut self, year: i32) {
        // The time of year is rounded, so that it is the same however many steps the years are taken in.
        let part = (self.calendar.years.fract() * 4_194_304.0).floor() / 4_194_304.0;
        Arc::make_mut(&mut self.tended).grow_to(&self.wilds, year);
        self.calendar.years = f64::from(self.tended.year) + part;
    }

    /// A hash of the clock, the player and the tended plants.
    pub fn state_hash(&self) -> u64 {
        let (camera, calendar) = (&self.camera, &self.calendar);
        let numbers = [
            camera.at.x,
            camera.at.y,
            camera.at.z,
            camera.yaw,
            camera.pitch,
            calendar.hour,
            calendar.years,
        ];
        let mut dice = numbers
            .map(f64::to_bits)
            .into_iter()
            .fold(Dice(0), Dice::key);
        for plant in self
            .tended
            .patches()
            .flat_map(|patch| patch.plants().chain(patch.snags_and_logs()))
        {
            let size =
                u64::from(plant.height_m.to_bits()) << 32 | u64::from(plant.diameter_m.to_bits());
            let words = [
                plant.id,
                size,
                plant.parent.unwrap_or(0),
                u64::from_le_bytes(plant.genes.0.map(|gene| gene as u8)),
            ];
            dice = words
                .into_iter()
                .fold(dice, Dice::key)
                .bytes(self.wilds.species[plant.species].id.as_bytes());
        }
        dice.0
    }
}

//! The open world and the player in it.

pub mod camera;
pub mod flight;
pub mod places;

use crate::dice::Dice;
use crate::ecology::Wilds;
use crate::land::Seed;
use crate::land::calendar::Calendar;
use crate::stream::{Reach, Stream};
use camera::Camera;
use flight::Controls;
use std::sync::Arc;

pub struct World {
    pub seed: Seed,
    pub stream: Stream,
    pub calendar: Calendar,
    pub camera: Camera,
}

impl World {
    pub fn new(seed: Seed, wilds: Arc<Wilds>, reach: Reach, camera: Camera) -> Self {
        let mut world = Self { seed, stream: Stream::new(wilds, reach), calendar: Calendar::default(), camera };
        world.follow();
        world
    }

    pub fn step(&mut self, controls: &Controls, dt: f64) {
        flight::fly(&mut self.camera, &self.stream.wilds.land, controls, dt);
        self.calendar.advance(dt);
        self.follow();
    }

    /// Keeps the streamed window around the camera.
    pub fn follow(&mut self) {
        self.stream.follow(self.camera.ground(), self.camera.heading());
    }

    /// A hash of the camera, the clock and the resident plants.
    pub fn hash(&self) -> u64 {
        let (camera, calendar) = (&self.camera, &self.calendar);
        let numbers = [
            camera.at.x,
            camera.at.y,
            camera.at.z,
            camera.yaw,
            camera.pitch,
            calendar.seconds,
            calendar.hour,
            calendar.month.into(),
        ];
        let words = numbers.map(f64::to_bits).into_iter().chain(self.stream.stands.values().map(|stand| stand.hash));
        words.fold(Dice(0), Dice::key).0
    }
}

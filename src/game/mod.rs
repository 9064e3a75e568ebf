//! The open world and the player in it.

pub mod camera;
pub mod flight;
pub mod journal;
pub mod map;
pub mod places;
mod showing;
pub mod snapshot;

use crate::dice::Dice;
use crate::ecology::LAST_YEAR;
use crate::land::calendar::Calendar;
use crate::land::weather::Outlook;
use crate::land::{Seed, climate};
use crate::stream::{Reach, Stream};
use camera::Camera;
use flight::Controls;
use snapshot::Snapshot;

/// Work on next year begins this long before it, at the pace that time is passing.
const FORESIGHT_S: f64 = 40.0;

pub struct World {
    pub seed: Seed,
    pub stream: Stream,
    pub calendar: Calendar,
    pub camera: Camera,
    pub journal: journal::Journal,
}

impl World {
    pub fn new(Snapshot { seed, wilds, tended, calendar, camera, journal }: Snapshot, reach: Reach) -> Self {
        let mut world = Self { seed, stream: Stream::new(wilds, tended, reach), calendar, camera, journal };
        world.follow();
        world
    }

    pub fn snapshot(&self) -> Snapshot {
        let (wilds, tended) = (self.stream.wilds.clone(), self.stream.tended.clone());
        Snapshot {
            seed: self.seed.clone(),
            wilds,
            tended,
            calendar: self.calendar,
            camera: self.camera,
            journal: self.journal.clone(),
        }
    }

    /// Keeps the plants up with the calendar. If next year is not ready, the calendar waits, and the frame does not.
    fn keep_up(&mut self, years_a_second: f64) {
        let next = f64::from(self.stream.tended.year + 1);
        if self.calendar.years + years_a_second * FORESIGHT_S >= next && self.stream.tended.year < LAST_YEAR {
            self.stream.expect_new_year();
        }
        if self.calendar.years >= next {
            self.stream.turn_year();
            self.calendar.years = self.calendar.years.min(f64::from(self.stream.tended.year + 1) - 1e-6);
        }
    }

    pub fn step(&mut self, controls: &Controls, dt: f64) {
        flight::fly(&mut self.camera, &self.stream.wilds.land, controls, dt);
        let before = self.calendar.years;
        if controls.years_a_second > 0.0 {
            self.calendar.lapse(dt, controls.years_a_second * dt);
        } else {
            self.calendar.advance(dt);
        }
        self.keep_up((self.calendar.years - before) / dt.max(1e-6));
        let (land, at) = (&self.stream.wilds.land, self.camera.ground());
        let warmth = climate::temperature_in(self.calendar.month(), at.x, land.atlas.height.linear(at));
        let outlook = Outlook::at(land.dice.key(60), self.calendar.seconds, land.atlas.rain.linear(at), warmth);
        self.calendar.weather.advance(outlook, dt as f32);
        self.follow();
    }

    /// The point of the compass at which the land lies, once the camera has left the world.
    pub fn way_back(&self) -> Option<&'static str> {
        let to_middle = crate::land::WORLD_M / 2.0 - self.camera.ground();
        let points = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
        let point = (to_middle.to_angle() / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
        (to_middle.abs().max_element() > crate::land::WORLD_M / 2.0).then_some(points[point as usize])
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
            calendar.years,
        ];
        let words = numbers.map(f64::to_bits).into_iter().chain(self.stream.stands.values().map(|stand| stand.hash));
        words.fold(Dice(0), Dice::key).0
    }
}

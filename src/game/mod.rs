//! The open world and the player in it.

pub mod camera;
pub mod census;
pub mod commissions;
pub mod flight;
pub mod journal;
pub mod lineages;
pub mod map;
pub mod nearby;
pub mod news;
pub mod places;
mod play;
pub mod rest;
pub mod satchel;
mod showing;
pub mod snapshot;
pub mod tools;
pub mod walking;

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
    pub body: walking::Body,
    pub nearby: nearby::Nearby,
    pub aim: nearby::Aim,
    pub rest: Option<rest::Rest>,
    /// These two wait for the screen to take them.
    pub report: Option<rest::Report>,
    pub news: Vec<news::News>,
    /// The real camera and calendar, while a photograph is being posed with others.
    pub set_aside: Option<(Camera, Calendar)>,
    census: census::Census,
    counted_year: i32,
}

impl World {
    pub fn new(
        Snapshot {
            seed,
            wilds,
            tended,
            calendar,
            camera,
            journal,
        }: Snapshot,
        reach: Reach,
    ) -> Self {
        let mut world = Self {
            seed,
            counted_year: tended.year,
            stream: Stream::new(wilds, tended, reach),
            calendar,
            camera,
            journal,
            body: Default::default(),
            nearby: Default::default(),
            aim: Default::default(),
            rest: None,
            report: None,
            news: Vec::new(),
            set_aside: None,
            census: Default::default(),
        };
        world.follow();
        world
    }

    pub fn snapshot(&self) -> Snapshot {
        let (wilds, tended) = (self.stream.wilds.clone(), self.stream.tended.clone());
        let (camera, calendar) = self.set_aside.unwrap_or((self.camera, self.calendar));
        Snapshot {
            seed: self.seed.clone(),
            wilds,
            tended,
            calendar,
            camera,
            journal: self.journal.clone(),
        }
    }

    /// Keeps the plants up with the calendar. If next year is not ready, the calendar waits, and the frame does not.
    fn keep_up(&mut self, years_a_second: f64) {
        let next = f64::from(self.stream.tended.year + 1);
        if self.calendar.years + years_a_second * FORESIGHT_S >= next
            && self.stream.tended.year < LAST_YEAR
        {
            self.stream.expect_new_year();
        }
        if self.calendar.years >= next {
            self.stream.turn_year();
            self.calendar.years = self
                .calendar
                .years
                .min(f64::from(self.stream.tended.year + 1) - 1e-6);
        }
    }

    pub fn step(&mut self, controls: &Controls, dt: f64) {
        if controls.speed > 0.0 {
            flight::fly(&mut self.camera, &self.stream.wilds.land, controls, dt);
        }
        let before = self.calendar.years;
        if controls.years_a_second > 0.0 {
            self.calendar.lapse(dt, controls.years_a_second * dt);
        } else {
            self.calendar.advance(dt);
        }
        self.settle_time((self.calendar.years - before) / dt.max(1e-6), dt);
    }

    /// Brings the plants, the weather and the streamed window up to the calendar and the camera.
    fn settle_time(&mut self, years_a_second: f64, dt: f64) {
        self.keep_up(years_a_second);
        let (land, at) = (&self.stream.wilds.land, self.camera.ground());
        let warmth =
            climate::temperature_in(self.calendar.month(), at.x, land.atlas.height.linear(at));
        let outlook = Outlook::at(
            land.dice.key(60),
            self.calendar.seconds,
            land.atlas.rain.linear(at),
            warmth,
        );
        self.calendar.weather.advance(outlook, dt as f32);
        self.follow();
    }

    /// The point of the compass at which the land lies, once the camera has left the world.
    pub fn way_back(&self) -> Option<&'static str> {
        let to_middle = crate::land::WORLD_M / 2.0 - self.camera.ground();

        (to_middle.abs().max_element() > crate::land::WORLD_M / 2.0)
            .then_some(camera::compass_point(to_middle))
    }

    /// Keeps the streamed window around the camera.
    pub fn follow(&mut self) {
        self.stream
            .follow(self.camera.ground(), self.camera.heading());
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
        let words = numbers
            .map(f64::to_bits)
            .into_iter()
            .chain(self.stream.stands.values().map(|stand| stand.hash));
        words.fold(Dice(0), Dice::key).0
    }
}

//! The animals near the camera, one by one. They are placed by hash from how many the land can
//! feed, live while they are in sight, and are never stored.
//!
//! `surveys` has the land's offers, `roster` says which bands there are, a `band` keeps some
//! animals together, and each is a `beast`. `sites` finds them places among the `surroundings`.

mod band;
mod bearing;
mod beast;
mod flight;
mod perches;
mod roster;
mod sites;
mod station;
mod surroundings;
mod surveys;

use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::needs::Offer;
use crate::scene::{Camera, Figure};
use crate::world::{Touched, World};
use band::Band;
pub use band::{Cry, Watcher};
use glam::DVec2;
use perches::PerchCache;
use roster::Roster;
use sites::{Search, Sites};
use std::sync::Arc;
pub(super) use surroundings::Surroundings;
use surveys::Surveys;

/// From higher above the ground than this, no animal would be made out.
const HIGHEST_EYE_M: f64 = 150.0;

#[derive(Default)]
pub struct Wildlife {
    surveys: Surveys,
    roster: Roster,
    /// Those that a script has asked for.
    herd: Vec<Band>,
    perches: PerchCache,
    /// Counts the steps, for their rolls.
    steps: u64,
    cries: Vec<Cry>,
}

impl Wildlife {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.roster
            .bands()
            .chain(&self.herd)
            .flat_map(Band::figures)
    }

    /// What an animal finds in its range round a place, once that has been surveyed.
    pub fn offer_to(&self, kind: &AnimalKind, at: DVec2) -> Option<Offer> {
        self.surveys.around(at, kind)
    }

    /// Each of these animals, by id, has a band at its place for as long as any can live there.
    pub fn set_residents(&mut self, homes: Vec<(String, DVec2)>) {
        self.roster.residents = homes;
    }

    /// The calls since this was last asked.
    pub fn take_cries(&mut self) -> Vec<Cry> {
        std::mem::take(&mut self.cries)
    }

    pub(super) fn invalidate(&mut self, touched: &Touched) {
        self.surveys.invalidate(touched);
    }

    /// Begins a frame. Unless a step follows, nothing has moved, and a picture can settle.
    pub fn hold_still(&mut self) {
        let bands = self.roster.bands_mut().chain(&mut self.herd);
        bands.for_each(Band::hold_still);
    }

    /// For while time races, when animals would only flicker.
    pub fn disperse(&mut self) {
        self.roster.clear();
    }

    /// Lets `dt` seconds pass.
    pub(super) fn step(
        &mut self,
        world: &World,
        around: &Surroundings,
        camera: &Camera,
        watcher: Option<Watcher>,
        dt: f32,
    ) {
        /// The tracts whose bands are counted in each step.
        const TRACTS_A_STEP: usize = 2;

        if is_too_high(around, camera) {
            return self.disperse();
        }
        self.surveys.follow(world, camera.ground());
        self.perches.follow();
        let mut sites = Sites {
            around,
            perches: &mut self.perches,
        };
        self.roster
            .call(world, &self.surveys, &mut sites, camera, TRACTS_A_STEP);
        self.steps += 1;
        self.cries.clear();
        for band in self.roster.bands_mut().chain(&mut self.herd) {
            band.step(&mut sites, watcher, Dice(self.steps), dt, &mut self.cries);
        }
    }

    /// Spreads bands of each kind in turn over a fan in front of the camera, until they come to
    /// `count` animals or there is no more room.
    pub(super) fn gather_herd(
        &mut self,
        around: &Surroundings,
        camera: &Camera,
        kinds: &[Arc<AnimalKind>],
        count: usize,
    ) {
        const DISTANCES_M: [f32; 2] = [18.0, 90.0];
        const WIDEST_ANGLE: f32 = 0.5;
        const SEARCH_M: f32 = 10.0;
        const TRIES_AN_ANIMAL: usize = 4;

        let mut sites = Sites {
            around,
            perches: &mut self.perches,
        };
        let mut left = count;
        for (number, kind) in (0..).zip(kinds.iter().cycle().take(count * TRIES_AN_ANIMAL)) {
            let dice = Dice(number);
            let way = DVec2::from_angle(camera.yaw + f64::from(WIDEST_ANGLE * dice.signed(0)));
            let middle = camera.ground()
                + way
                    * f64::from(crate::curve::mix(
                        DISTANCES_M[0],
                        DISTANCES_M[1],
                        dice.unit(1),
                    ));
            let search = Search {
                middle,
                radius_m: SEARCH_M,
                dice,
            };
            if let Some(mut band) = Band::new(kind, search, left, &mut sites) {
                band.appear_at_once();
                left -= band.figures().count();
                self.herd.push(band);
            }
        }
    }

    /// Waits for all that is needed, so that a first picture has its animals, each in the midst of
    /// something.
    pub(super) fn settle(&mut self, world: &World, around: &Surroundings, camera: &Camera) {
        const STEPS: usize = 60;
        const STEP_S: f32 = 0.1;

        if is_too_high(around, camera) {
            return;
        }
        self.surveys.wait(world, camera.ground());
        self.perches.waits = true;
        let mut sites = Sites {
            around,
            perches: &mut self.perches,
        };
        self.roster
            .call(world, &self.surveys, &mut sites, camera, usize::MAX);
        for _ in 0..STEPS {
            self.step(world, around, camera, None, STEP_S);
        }
        self.step(world, around, camera, None, 0.0);
        self.perches.waits = false;
    }
}

fn is_too_high(around: &Surroundings, camera: &Camera) -> bool {
    camera.at.y - f64::from(around.footing(camera.ground()).surface) > HIGHEST_EYE_M
}

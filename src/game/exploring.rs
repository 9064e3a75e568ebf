//! The map fills in as the player goes, and each landmark tells what it holds.

use super::Game;
use super::flight::surface;
use super::journal::Visit;
use super::news::News;
use super::places::view_of;
use super::residents::Surroundings;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::land::landmarks::{Holding, Landmark, LandmarkKind};
use crate::words::{capitalised, distance};
use crate::world::World;
use glam::DVec2;
use std::collections::BTreeSet;

/// The map is filled in this far round a walker, and farther round a flier for each metre of
/// height.
const ON_FOOT_M: f64 = 1800.0;
const PER_HEIGHT: f64 = 5.0;
const FROM_THE_AIR_M: f64 = 5000.0;
const FROM_A_VIEWPOINT_M: f64 = 12_000.0;
/// A landmark is reached within this distance of its viewpoint or its middle, and no higher.
const REACHED_M: f64 = 55.0;
/// One that is this near to what is filled in is heard of.
const HEARSAY_M: f64 = 2500.0;

impl Game {
    pub fn landmarks(&self) -> &[Landmark] {
        &self.world.land().atlas.landmarks
    }

    /// A frame's share, while the player is awake.
    pub(super) fn explore(&mut self) {
        const STRIDE_M: f64 = 200.0;

        let at = self.camera.ground();
        let height_m = (self.camera.at.y - surface(self.world.land(), at)).max(0.0);
        let radius_m = (ON_FOOT_M + height_m * PER_HEIGHT).min(FROM_THE_AIR_M);
        let is_new =
            |(from, before_m): (DVec2, f64)| from.distance(at) + radius_m - before_m > STRIDE_M;
        if self.exploring.surveyed.is_none_or(is_new) {
            self.exploring.surveyed = Some((at, radius_m));
            self.fill_in(at, radius_m);
        }
        if let Some((number, animal)) = self.exploring.seeking.take() {
            self.announce(number, animal);
        }
        let is_reached = |landmark: &&Landmark| {
            landmark
                .viewpoint
                .distance(at)
                .min(landmark.middle.distance(at))
                .max(height_m)
                < REACHED_M
                && !self.journal.visits.contains_key(&landmark.number)
        };
        let is_free = !self.journal.is_trial && !self.exploring.seeking.is_running();
        if let Some(&landmark) = self.landmarks().iter().find(is_reached).filter(|_| is_free) {
            self.reach(landmark);
        }
    }

    fn fill_in(&mut self, at: DVec2, radius_m: f64) {
        if let Some(survey) = &mut self.journal.survey {
            survey.add(at, radius_m);
        }
    }

    fn reach(&mut self, landmark: Landmark) {
        match landmark.kind.holding() {
            Holding::Animal => {
                let animals = self.journal.animals.iter();
                let seen = animals
                    .filter(|(_, entry)| entry.seen.is_some())
                    .map(|(id, _)| id.clone());
                let (world, seen) = (self.world.clone(), seen.collect());
                (self.exploring.seeking)
                    .start(move || (landmark.number, animal_at(&world, &landmark, &seen)));
            }
            Holding::View => {
                self.fill_in(landmark.middle, FROM_A_VIEWPOINT_M);
                self.announce(landmark.number, None);
            }
            Holding::Relict | Holding::Sport => self.announce(landmark.number, None),
        }
    }

    fn announce(&mut self, number: usize, animal: Option<String>) {
        let year = self.world.year();
        self.journal.visits.insert(number, Visit { year, animal });
        self.keep_arrivals();
        let landmark = &self.landmarks()[number];
        let name = self.world.land().name_of_landmark(landmark);
        self.news.push(News::Achieved(format!(
            "{name}. {}",
            self.landmark_in_words(landmark)
        )));
    }

    /// What it is, and once it has been reached, what it holds.
    pub fn landmark_in_words(&self, landmark: &Landmark) -> String {
        let what = self.story_of(landmark);
        let Some(visit) = self.journal.visits.get(&landmark.number) else {
            return format!("{what} You have yet to go there.");
        };
        let wilds = self.world.wilds();
        let plant = wilds.prize_of(landmark.number).map(|plant| {
            let species = &wilds.species[plant.species];
            (species.about.name.as_str(), plant.look().in_words(species))
        });
        let animal = self
            .world
            .animals()
            .iter()
            .find(|kind| Some(&kind.id) == visit.animal.as_ref());
        let holds = match (landmark.kind.holding(), plant, animal) {
            (Holding::View, ..) => format!(
                "From here you have mapped all within {}.",
                distance(FROM_A_VIEWPOINT_M)
            ),
            (Holding::Relict, Some((name, _)), _) => {
                format!("{name} hangs on in its shelter, and nowhere in the country round.")
            }
            (Holding::Sport, Some((name, look)), _) => {
                format!("A rare form of {name} grows here: {look}.")
            }
            (Holding::Animal, _, Some(kind)) => {
                format!("{} live here.", capitalised(&kind.plural()))
            }
            _ => return what,
        };
        format!("{what} {holds}")
    }

    fn story_of(&self, landmark: &Landmark) -> String {
        let size_m = landmark.size_m;
        match landmark.kind {
            LandmarkKind::Waterfall => format!("A waterfall of {size_m:.0} m."),
            LandmarkKind::Gorge => format!("A gorge, {size_m:.0} m deep."),
            LandmarkKind::SeaStacks => "Stacks that the sea has cut from the cliff.".to_owned(),
            LandmarkKind::SeaArch => "An arch that the sea has broken through.".to_owned(),
            LandmarkKind::Tor => "A tor, which is all that is left of a higher hill.".to_owned(),
            LandmarkKind::HotSpring => "A hot spring, on steps of its own making.".to_owned(),
            LandmarkKind::Oasis => "An oasis.".to_owned(),
            LandmarkKind::CraterLake => "A lake in a crater.".to_owned(),
            LandmarkKind::StandingStones => {
                "Standing stones, raised by nobody knows whom.".to_owned()
            }
            LandmarkKind::AncientTree => "A tree that is older than any village.".to_owned(),
            LandmarkKind::RuinedGarden => "A walled garden, gone wild.".to_owned(),
        }
    }

    /// Whether it is on the map, if only as a question.
    pub fn has_heard_of(&self, landmark: &Landmark) -> bool {
        let ways = (-1..=1).flat_map(|x| (-1..=1).map(move |z| DVec2::new(x.into(), z.into())));
        ways.map(|way| landmark.middle + way * HEARSAY_M)
            .any(|at| self.journal.has_surveyed(at))
    }

    /// The nearest that has not been reached, if it is within a walk.
    pub fn beckoning(&self) -> Option<&Landmark> {
        let away_m =
            |landmark: &&Landmark| landmark.viewpoint.distance(self.camera.ground()) as u32;
        let unvisited = (self.landmarks().iter())
            .filter(|landmark| !self.journal.visits.contains_key(&landmark.number));
        unvisited
            .min_by_key(away_m)
            .filter(|landmark| f64::from(away_m(landmark)) < HEARSAY_M)
    }

    /// Sets the player down at its viewpoint, facing it.
    pub fn travel_to_landmark(&mut self, number: usize) {
        let view = view_of(self.world.land(), &self.landmarks()[number]);
        self.travel(view.ground());
        (self.camera.at, self.camera.yaw, self.camera.pitch) = (view.at, view.yaw, view.pitch);
    }
}

/// The largest that could live there, and if it can be, one that the player has yet to see.
fn animal_at(world: &World, landmark: &Landmark, seen: &BTreeSet<String>) -> Option<String> {
    const WIDEST_RANGE_M: f32 = 170.0;
    const LEAST_SHARE: f32 = 0.03;

    let around = Surroundings::survey(world, landmark.middle, WIDEST_RANGE_M);
    let could_live = |kind: &AnimalKind| {
        kind.about.plan != Plan::Fish
            && around
                .offer_to(kind)
                .is_some_and(|offer| kind.judge(&offer).share > LEAST_SHARE)
    };
    let kinds = world.animals().iter().filter(|kind| could_live(kind));
    let best = kinds.max_by_key(|kind| (!seen.contains(&kind.id), kind.size_m().to_bits()));
    best.map(|kind| kind.id.clone())
}

//! The player among animals: being minded by them, hearing them, watching them into the field
//! guide, and being told when one has come to a planting.

use super::journal::Occasion;
use super::news::{Heard, News};
use super::walking::WALK_M_S;
use super::watching::WATCH_S;
use super::{Game, arrivals};
use crate::fauna::AnimalKind;
use crate::scene::Figure;
use crate::stream::wildlife::Watcher;
use crate::words::capitalised;
use glam::{DVec3, Vec3Swizzles};
use std::sync::Arc;

/// How far off the naked eye can make it out.
fn sight_m(kind: &AnimalKind) -> f64 {
    const SIZES: f32 = 45.0;
    const LIMITS_M: [f32; 2] = [5.0, 60.0];

    (kind.size_m() * SIZES)
        .max(kind.habits.shyness)
        .clamp(LIMITS_M[0], LIMITS_M[1])
        .into()
}

impl Game {
    /// In place of the built-in ones.
    pub fn set_animals(&mut self, kinds: &[Arc<AnimalKind>]) {
        self.world.set_animals(kinds);
        self.stream.wildlife = Default::default();
        self.keep_arrivals();
    }

    /// Blocks until all that is near has come, for a picture that will not wait.
    pub fn wait_for_view(&mut self) {
        self.stream.wait_for_animals(&self.world, &self.camera);
    }

    /// Puts `count` animals of some kinds in front of the camera, whatever the land would feed.
    pub fn gather_herd(&mut self, kinds: &[Arc<AnimalKind>], count: usize) {
        self.stream
            .gather_herd(&self.world, &self.camera, kinds, count);
    }

    /// The player, who was at `before` a frame ago.
    pub(super) fn watcher(&self, before: DVec3, dt: f64) -> Watcher {
        /// A slower drift than this is standing still.
        const STILL_M_S: f64 = 0.1;

        let speed = before.xz().distance(self.camera.ground()) / dt.max(f64::EPSILON);
        Watcher {
            at: self.camera.at,
            haste: (speed / WALK_M_S) as f32 * f32::from(speed > STILL_M_S),
        }
    }

    pub(super) fn heed_animals(&mut self, dt: f64) {
        self.hear_calls();
        self.watch(dt as f32);
        self.hear_of_arrivals();
    }

    /// Where the animal is that is soonest made out, until the player has watched one.
    pub fn first_animal(&self) -> Option<DVec3> {
        let has_seen_one = self
            .journal
            .animals
            .values()
            .any(|entry| entry.seen.is_some());
        let figures = self
            .stream
            .wildlife
            .figures()
            .filter(|_| !has_seen_one && !self.journal.is_creative);
        let effort = |figure: &&Figure| {
            let is_another = |watched: &Arc<AnimalKind>| watched.id != figure.kind.id;
            let distance_m = figure.pose.placing.at.distance(self.camera.at);
            (
                self.watching.kind.as_ref().is_some_and(is_another),
                (distance_m - sight_m(&figure.kind)) as i32,
            )
        };
        figures
            .min_by_key(effort)
            .map(|figure| figure.pose.placing.at)
    }

    fn hear_calls(&mut self) {
        const WIDEST_PAN: f64 = 0.85;

        for cry in self.stream.wildlife.take_cries() {
            let (way, distance) = (cry.at - self.camera.at).normalize_and_length();
            let nearness = 1.0 - distance as f32 / cry.kind.call.carries;
            if nearness > 0.0 {
                self.news.push(News::Call(Heard {
                    id: cry.kind.id.clone(),
                    name: cry.kind.about.name.clone(),
                    call: cry.kind.call.clone(),
                    is_behind: way.xz().dot(self.camera.heading()) < 0.0,
                    loudness: nearness.powi(3),
                    pan: (way.xz().dot(self.camera.heading().perp()) * WIDEST_PAN) as f32,
                }));
            }
        }
    }

    /// The angle from the middle of the view to an animal's outline, if it is near enough to be
    /// made out through a lens of some `power`, and no ground is in the way.
    fn angle_to(&self, figure: &Figure, power: f64) -> Option<f64> {
        const GROUND_SAMPLES: u32 = 6;
        /// A small animal needs no exact aim, and neither does one that flies past.
        const SLACK: f64 = 0.25;

        let (kind, placing) = (&figure.kind, figure.pose.placing);
        let size_m = f64::from(kind.size_m());
        let middle = placing.to_world(kind.rig.middle);
        let (way, distance) = (middle - self.camera.at).normalize_and_length();
        let reach_m = sight_m(kind) * power;
        let is_clear = |sample: u32| {
            let point = self
                .camera
                .at
                .lerp(middle, f64::from(sample) / f64::from(GROUND_SAMPLES));
            point.y + SLACK > self.world.land().height(point.xz()).into()
        };
        let angle = way.angle_between(self.camera.forward()) - (size_m / 2.0 + SLACK) / distance;
        (distance < reach_m && angle < 1.0 && (1..GROUND_SAMPLES).all(is_clear)).then_some(angle)
    }

    fn watch(&mut self, dt: f32) {
        const WIDEST_ANGLE: f64 = 0.07;
        /// It may be lost for this long without harm.
        const GRACE_S: f32 = 1.0;

        let ahead = self.camera.forward();
        let figures = self.stream.wildlife.figures();
        let roughly_ahead = figures.filter(|figure| {
            (figure.pose.placing.at - self.camera.at)
                .normalize_or_zero()
                .dot(ahead)
                > 0.85
        });
        let aimed = roughly_ahead
            .filter_map(|figure| {
                Some((
                    figure,
                    self.angle_to(figure, 1.0)
                        .filter(|angle| *angle < WIDEST_ANGLE)?,
                ))
            })
            // One that is new comes before one that is known.
            .min_by_key(|(figure, angle)| {
                (
                    self.journal.knows_animal(&figure.kind.id),
                    (angle * 1000.0) as i32,
                )
            })
            .map(|(figure, _)| figure.kind.clone());
        let watching = &mut self.watching;
        let Some(kind) = aimed else {
            watching.lost_s += dt;
            watching.kind.take_if(|_| watching.lost_s > GRACE_S);
            return;
        };
        if watching
            .kind
            .as_ref()
            .is_none_or(|watched| watched.id != kind.id)
        {
            watching.watched_s = 0.0;
        }
        watching.watched_s += dt;
        (watching.kind, watching.lost_s) = (Some(kind.clone()), 0.0);
        if watching.watched_s >= WATCH_S {
            self.enter_in_guide(&kind);
        }
    }

    fn enter_in_guide(&mut self, kind: &AnimalKind) {
        let entry = self.journal.animals.entry(kind.id.clone()).or_default();
        if entry.seen.is_none() {
            entry.seen = Some(Occasion::new(self.world.year(), self.camera.ground()));
            self.news.push(News::Achieved(format!(
                "{}: new in your field guide ({{guide}})",
                kind.about.name
            )));
        }
    }

    /// Enters the animals that a photograph from here would show.
    pub fn photograph_animals(&mut self) {
        const NAKED_EYE_DEG: f64 = 60.0;

        let view = f64::from(self.camera.field_of_view);
        let power = (NAKED_EYE_DEG.to_radians() / view).max(1.0);
        let is_framed = |figure: &&Figure| {
            self.angle_to(figure, power)
                .is_some_and(|angle| angle < view / 2.0)
        };
        let mut kinds: Vec<_> = self
            .stream
            .wildlife
            .figures()
            .filter(is_framed)
            .map(|figure| figure.kind.clone())
            .collect();
        kinds.sort_by(|one, other| one.id.cmp(&other.id));
        kinds.dedup_by(|one, other| one.id == other.id);
        for kind in &kinds {
            self.enter_in_guide(kind);
            self.journal
                .animals
                .entry(kind.id.clone())
                .or_default()
                .is_photographed = true;
        }
    }

    /// Once in each year that the player is awake in, a worker looks at the plantings nearest them.
    fn hear_of_arrivals(&mut self) {
        const PLANTINGS_A_YEAR: usize = 8;
        /// Sowings that are nearer each other than this are one planting.
        const APART_M: f64 = 30.0;

        for (kind, lineage) in self.watching.arrivals.take().into_iter().flatten() {
            let planting = self
                .journal
                .lineage_title(self.world.wilds(), lineage)
                .unwrap_or_default();
            let arrived = Occasion::new(self.world.year(), self.journal.lineages[lineage].place());
            self.news.push(News::Achieved(format!(
                "{} have come to your planting of {planting}.",
                capitalised(&kind.plural())
            )));
            let entry = self.journal.animals.entry(kind.id.clone()).or_default();
            (entry.arrived, entry.came_to) = (Some(arrived), planting);
            self.keep_arrivals();
        }
        if self.watching.arrivals.is_running()
            || self.watching.arrivals_year == Some(self.world.year())
        {
            return;
        }
        self.watching.arrivals_year = Some(self.world.year());
        let living = self
            .journal
            .lineages
            .iter()
            .enumerate()
            .filter(|(_, lineage)| lineage.count.living > 0);
        let mut sowings: Vec<_> = living
            .map(|(number, lineage)| (number, lineage.place()))
            .collect();
        sowings.sort_by_key(|(_, at)| at.distance(self.camera.ground()) as u32);
        let mut plantings: Vec<(usize, glam::DVec2)> = Vec::new();
        for (number, at) in sowings {
            if plantings.len() < PLANTINGS_A_YEAR
                && plantings
                    .iter()
                    .all(|(_, other)| other.distance(at) > APART_M)
            {
                plantings.push((number, at));
            }
        }
        let is_awaited = |kind: &&Arc<AnimalKind>| {
            self.journal
                .animals
                .get(&kind.id)
                .is_none_or(|entry| entry.arrived.is_none())
        };
        let kinds: Vec<_> = self
            .world
            .animals()
            .iter()
            .filter(is_awaited)
            .cloned()
            .collect();
        if !plantings.is_empty() {
            let world = self.world.clone();
            self.watching
                .arrivals
                .start(move || arrivals::find(&world, kinds, &plantings));
        }
    }

    /// An animal that has been announced is there to be seen, however its lots fall.
    pub(super) fn keep_arrivals(&mut self) {
        let homes = self
            .journal
            .animals
            .iter()
            .filter_map(|(id, entry)| Some((id.clone(), entry.arrived?.place())));
        let of_scars = self.journal.scars.iter().flat_map(|(&number, note)| {
            let home = self.scars().get(number).map(|scar| scar.middle);
            note.animals
                .iter()
                .filter_map(move |id| Some((id.clone(), home?)))
        });
        let of_landmarks = self.journal.visits.iter().filter_map(|(&number, visit)| {
            Some((visit.animal.clone()?, self.landmarks().get(number)?.middle))
        });
        let homes = homes.chain(of_scars).chain(of_landmarks).collect();
        self.stream.wildlife.set_residents(homes);
    }
}

//! Decides which pieces a stream wants, and makes the workers' jobs for those that it lacks.

use super::Stream;
use super::piece::{Job, Key, MadeStand};
use super::window::{Outlook, Wanted, is_near, wanted_around};
use crate::world::World;

impl Stream {
    /// Works the window out again, and hands the workers what it lacks.
    pub(super) fn replan(&mut self, world: &World, outlook: Outlook) {
        let centre = outlook.at;
        self.versions.follow(world);
        let window = self.window(world.year(), outlook);
        let due = || window.iter().filter(|wanted| wanted.is_due);
        self.due = due().count();
        self.due_near = due().filter(|wanted| is_near(&wanted.key, centre)).count();
        self.centre = Some(centre);
        self.is_stale = false;

        self.residency
            .keep_only(&window, &self.versions, world.year());
        let mut jobs = Vec::new();
        for wanted in &window {
            if self.residency.require(wanted) {
                jobs.push(self.job(world, wanted.key));
            }
        }
        self.queue.replace(jobs);
        self.residency.free_spent();
    }

    /// This year's pieces, and then next year's if its tended land is ready.
    fn window(&self, year: i32, outlook: Outlook) -> Vec<Wanted> {
        let mut window = wanted_around(outlook, &self.reach, &self.versions, year);
        if self.coming_year.ready().is_some() {
            let renewed = |now: &Wanted| {
                let key = match now.key {
                    Key::Stand(stand, _) => Key::Stand(stand, self.versions.of(stand, year + 1)),
                    Key::Tile(tile, _) => Key::Tile(tile, self.versions.of_tile(tile, year + 1)),
                };
                (key != now.key).then_some(Wanted {
                    key,
                    is_due: false,
                    ..*now
                })
            };
            let next_year: Vec<_> = window.iter().filter_map(renewed).collect();
            window.extend(next_year);
        }
        window
    }

    fn job(&self, world: &World, key: Key) -> Job {
        let mut job = Job {
            key,
            wilds: world.wilds().clone(),
            shapes: self.shapes.clone(),
            tended: world.tended().clone(),
            before: None,
            last_stand: None,
            is_time_racing: self.is_time_racing,
            last_tile: None,
        };
        let mut is_for_next_year = false;
        if let Key::Tile(tile, year) = key {
            job.last_tile = self.tiles().get(&tile).cloned();
            is_for_next_year = year > world.year();
        }
        if let Key::Stand(stand, version) = key {
            let this_year = Key::Stand(stand, self.versions.of(stand, world.year()));
            let last = self.residency.last_version(&stand, &this_year);
            job.before = last.map(|made| made.carried.clone());
            let is_alike = |made: &&MadeStand| {
                (made.version.year, made.version.lens) == (version.year, version.lens)
            };
            job.last_stand = last.filter(is_alike).map(|made| made.stand.clone());
            is_for_next_year = key != this_year;
        }
        if let Some(next) = self.coming_year.ready().filter(|_| is_for_next_year) {
            job.tended = next.tended().clone();
        }
        job
    }
}

//! Plays a world with nothing but what a player can do: walk, look, click, rest and travel. It reads the land as a
//! player reads the map and the lens.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::sync::Arc;
use wildseed::ecology::condition::Prospect;
use wildseed::ecology::{Plant, Wilds, patches_within};
use wildseed::game::Game;
use wildseed::game::flight::Controls;
use wildseed::game::map::{Area, survey};
use wildseed::game::places::Place;
use wildseed::game::rest::Span;
use wildseed::game::snapshot::Snapshot;
use wildseed::game::tools::{Offer, Tool};
use wildseed::land::{Seed, Site};
use wildseed::scene::Reach;
use wildseed::world::World;

/// Nothing is drawn, so little is streamed.
const AT_HAND: Reach = Reach {
    canopy_m: 10.0,
    understorey_m: 20.0,
    ground_layer_m: 5.0,
    terrain_m: 1.0,
    ring_tiles: 0.01,
};

pub struct Gardener {
    pub game: Game,
    map: Vec<(DVec2, Site)>,
}

impl Gardener {
    pub fn arrive(wilds: &Arc<Wilds>) -> Self {
        let start = Snapshot {
            camera: Place::Spawn.camera(wilds),
            ..Snapshot::new(World::new(Seed::default(), wilds.clone()))
        };
        let map = survey(wilds, Area::WORLD, 400)
            .map(|(at, _, site)| (at, site))
            .collect();
        let mut gardener = Self {
            game: Game::new(start, AT_HAND),
            map,
        };
        gardener.game.welcome();
        gardener.go(DVec3::ZERO, 0.0, 0.1);
        gardener
    }

    pub fn wilds(&self) -> Arc<Wilds> {
        self.game.world().wilds().clone()
    }

    pub fn go(&mut self, thrust: DVec3, speed: f64, seconds: f64) {
        for _ in 0..(seconds * 10.0).round() as u32 {
            self.game.stream.wait();
            self.game.play(
                &Controls {
                    thrust,
                    speed,
                    years_a_second: 0.0,
                },
                0.1,
            );
        }
    }

    pub fn rest(&mut self, span: Span) {
        self.game.begin_rest(span);
        while self.game.rest.is_some() {
            self.go(DVec3::ZERO, 0.0, 0.1);
        }
    }

    /// The places on the map with a score above 0, the best first.
    pub fn places(&self, score: impl Fn(DVec2, &Site) -> f32 + Sync) -> Vec<DVec2> {
        let mut scored: Vec<_> = self
            .map
            .par_iter()
            .map(|(at, site)| (score(*at, site), *at))
            .filter(|place| place.0 > 0.0)
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|place| place.1).collect()
    }

    /// Every living plant in a circle.
    pub fn plants(&self, at: DVec2, radius: f64) -> Vec<Plant> {
        let world = self.game.world();
        let year = wildseed::ecology::Storey::Ground.year_for(world.year());
        let herbs =
            patches_within(at, radius.min(24.0)).flat_map(|patch| world.wilds().herbs(patch, year));
        world
            .tended()
            .census(world.wilds(), at, radius)
            .into_iter()
            .chain(herbs)
            .collect()
    }

    pub fn look_at(&mut self, at: DVec2, up: f64) {
        let way = DVec3::new(
            at.x,
            f64::from(self.game.world().land().spot(at).surface()) + up,
            at.y,
        ) - self.game.camera.at;
        let camera = &mut self.game.camera;
        camera.turn(
            way.z.atan2(way.x) - camera.yaw,
            way.normalize().y.asin() - camera.pitch,
        );
        self.game.look();
    }

    /// Goes round a plant until it is under the cursor, and clicks. Returns whether the tool could be used.
    pub fn use_on(&mut self, tool: Tool, plant: &Plant) -> bool {
        self.game.journal.hands.tool = tool;
        (0..12).any(|_| {
            self.game.camera.turn(0.55, 0.0);
            self.game
                .travel(plant.at + self.game.camera.heading() * 2.0);
            self.look_at(plant.at, f64::from(plant.height_m * 0.6).min(1.5));
            let can = self
                .game
                .aim
                .plant
                .is_some_and(|(seen, _)| seen.id == plant.id)
                && self.game.offer().is_ok();
            if can {
                self.game.use_tool();
            }
            can
        })
    }

    pub fn take_packet(&mut self, species: &str) {
        (0..99)
            .take_while(|_| {
                let is_other = self.game.journal.packet().unwrap().species != species;
                is_other.then(|| self.game.journal.next_packet()).is_some()
            })
            .for_each(drop);
        assert_eq!(self.game.journal.packet().unwrap().species, species);
    }

    /// Sows the packet in hand in a spiral around a place, wherever the seed has a hope. Returns how many were sown.
    pub fn sow(&mut self, around: DVec2, apart: f64) -> u32 {
        let (seeds, before) = (
            self.game.journal.packet().unwrap().seeds,
            self.game.journal.deeds.sown,
        );
        self.game.journal.hands.tool = Tool::Sow;
        for turn in (0..60).map(f64::from) {
            let at = around + DVec2::from_angle(turn * 2.4) * turn.sqrt() * apart;
            self.game.travel(at);
            self.look_at(at, 0.0);
            let has_hope = matches!(
                self.game.offer(),
                Ok(Offer::Sow {
                    prospect: Prospect::Good | Prospect::Poor(_),
                    ..
                })
            );
            if has_hope && self.game.journal.deeds.sown - before < seeds {
                self.game.use_tool();
            }
        }
        self.game.journal.deeds.sown - before
    }
}

//! Plays a world with nothing but what a player can do: walk, look, click, rest and travel. It
//! reads the land as a player reads the map and the lens.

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
use wildseed::game::tools::{Offer, Ring, Tool};
use wildseed::land::{Seed, Site};
use wildseed::scene::Reach;
use wildseed::world::World;

/// Nothing is drawn, so little is streamed.
pub const AT_HAND: Reach = Reach {
    canopy_m: 10.0,
    understorey_m: 20.0,
    ground_layer_m: 5.0,
    terrain_m: 0.0,
    ring_tiles: 0.01,
};

const MAP_SIDE: usize = 400;
const FRAME_S: f64 = 0.1;
/// Herbs are so many that they are looked for no farther than this.
const HERB_RADIUS_M: f64 = 24.0;

pub struct Gardener {
    pub game: Game,
    map: Vec<(DVec2, Site)>,
}

impl Gardener {
    pub fn arrive(wilds: &Arc<Wilds>) -> Self {
        Self::resume(Snapshot {
            camera: Place::Spawn.camera(wilds),
            ..Snapshot::new(World::new(Seed::default(), wilds.clone()))
        })
    }

    /// With as much around them as there is when play begins.
    pub fn arrive_seeing(wilds: &Arc<Wilds>) -> Self {
        let mut gardener = Self::arrive(wilds);
        gardener.game.stream.set_reach(Reach {
            terrain_m: 0.0,
            ..wildseed::stream::LOADING_REACH
        });
        gardener.game.follow();
        gardener
    }

    pub fn resume(start: Snapshot) -> Self {
        let map = survey(start.world.wilds(), Area::WORLD, MAP_SIDE)
            .map(|(at, _, site)| (at, site))
            .collect();
        let mut gardener = Self {
            game: Game::new(start, AT_HAND),
            map,
        };
        gardener.game.welcome();
        gardener.go(DVec3::ZERO, 0.0, FRAME_S);
        gardener
    }

    pub fn wilds(&self) -> Arc<Wilds> {
        self.game.world().wilds().clone()
    }

    pub fn go(&mut self, thrust: DVec3, speed: f64, seconds: f64) {
        let controls = Controls {
            thrust,
            speed,
            years_a_second: 0.0,
        };
        for _ in 0..(seconds / FRAME_S).round() as u32 {
            self.game.stream.wait();
            self.game.play(&controls, FRAME_S);
        }
    }

    pub fn rest(&mut self, span: Span) {
        self.game.begin_rest(span);
        while self.game.rest.is_some() {
            self.go(DVec3::ZERO, 0.0, FRAME_S);
        }
    }

    /// The places on the map with a score above 0, the best first.
    pub fn places(&self, score: impl Fn(DVec2, &Site) -> f32 + Sync) -> Vec<DVec2> {
        let mut scored: Vec<_> = self
            .map
            .par_iter()
            .map(|(at, site)| (score(*at, site), *at))
            .filter(|&(score, _)| score > 0.0)
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, at)| at).collect()
    }

    /// Every living plant in a circle.
    pub fn plants(&self, at: DVec2, radius: f64) -> Vec<Plant> {
        let world = self.game.world();

        let herbs = patches_within(at, radius.min(HERB_RADIUS_M))
            .flat_map(|patch| world.tended().herbs(world.wilds(), patch));
        let mut plants = world.tended().census(world.wilds(), at, radius);
        plants.extend(herbs);
        plants
    }

    /// Looks at the point `up_m` above the ground or water.
    pub fn look_at(&mut self, at: DVec2, up_m: f64) {
        let surface_m = f64::from(self.game.world().land().spot(at).surface());
        let way = DVec3::new(at.x, surface_m + up_m, at.y) - self.game.camera.at;
        let camera = &mut self.game.camera;
        camera.turn(
            way.z.atan2(way.x) - camera.yaw,
            way.normalize().y.asin() - camera.pitch,
        );
        self.game.look();
    }

    /// Goes round a plant until it is under the cursor, and clicks. Returns whether the tool could
    /// be used.
    pub fn use_on(&mut self, tool: Tool, plant: &Plant) -> bool {
        const BEARINGS: u32 = 12;
        const TURN_RAD: f64 = 0.55;

        self.game.journal.hands.tool = tool;
        for _ in 0..BEARINGS {
            self.game.camera.turn(TURN_RAD, 0.0);
            // Travelling stops a few steps short, so this comes nearer than that.
            let beyond = plant.at + self.game.camera.heading() * 2.0;
            self.game.travel(beyond);
            self.look_at(plant.at, f64::from(plant.height_m * 0.6).min(1.5));
            let aimed_at = self.game.aim.plant.map(|(seen, _)| seen.id);
            if aimed_at == Some(plant.id) && self.game.offer().is_ok() {
                self.game.use_tool();
                return true;
            }
        }
        false
    }

    /// With the largest ring.
    pub fn fence(&mut self, at: DVec2) {
        self.fence_with(Ring::Large, at);
    }

    /// Unless it would bar a path, or is there already.
    pub fn fence_with(&mut self, ring: Ring, at: DVec2) {
        self.game.travel(at);
        self.game.look();
        self.game.journal.hands.tool = Tool::Fence;
        self.game.journal.hands.ring = ring;
        if matches!(self.game.offer(), Ok(Offer::Fence(_))) {
            self.game.use_tool();
        }
    }

    pub fn take_packet(&mut self, species: &str) {
        let journal = &mut self.game.journal;
        for _ in 0..journal.satchel.len() {
            if journal.packet().unwrap().species == species {
                break;
            }
            journal.next_packet();
        }
        assert_eq!(journal.packet().unwrap().species, species);
    }

    /// Sows the packet in hand in a spiral around a place, wherever the seed has a hope. Returns
    /// how many were sown.
    pub fn sow(&mut self, around: DVec2, apart_m: f64) -> u32 {
        const SPOTS: u32 = 60;
        const GOLDEN_ANGLE: f64 = 2.4;

        let turns = (0..SPOTS).map(f64::from);
        let places = turns
            .map(|turn| around + DVec2::from_angle(turn * GOLDEN_ANGLE) * turn.sqrt() * apart_m);
        self.sow_at(places, self.game.journal.packet().unwrap().seeds)
    }

    /// Sows up to so many `seeds` of the packet in hand and its like, one at each of some places
    /// where it has a hope. Returns how many were sown.
    pub fn sow_at(&mut self, places: impl IntoIterator<Item = DVec2>, seeds: u32) -> u32 {
        let before = self.game.journal.deeds.sown;
        self.game.journal.hands.tool = Tool::Sow;
        for at in places {
            if self.game.journal.deeds.sown - before == seeds {
                break;
            }
            self.game.travel(at);
            self.look_at(at, 0.0);
            if let Ok(Offer::Sow {
                prospect: Prospect::Good | Prospect::Poor(_),
                ..
            }) = self.game.offer()
            {
                self.game.use_tool();
            }
        }
        self.game.journal.deeds.sown - before
    }
}

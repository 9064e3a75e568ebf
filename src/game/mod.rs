//! The player in a world: their body, tools, notebook and errands.
//!
//! [`Game`] owns the [`World`], and changes it only by the world's named actions. Its parts
//! (`journal`, `nearby`, `walking`, `rest`, `census`, `requests`) know nothing of it. What joins
//! them is in `play`, `clock`, `resting`, `visiting`, `tools`, `bench`, `hybrids`, `finds`,
//! `animals`, `commissions`, `villages`, `thanks`, `healing`, `errands`, `exploring` and `haunts`,
//! which each add methods to [`Game`]. To follow a frame, start at [`Game::play`].

mod animals;
pub mod arrivals;
pub mod bench;
pub mod boons;
pub mod census;
mod clock;
pub mod commissions;
mod dealings;
pub mod errands;
mod exploration;
mod exploring;
mod finds;
pub mod flight;
mod hands;
mod haunts;
mod healing;
mod hybrids;
pub mod journal;
mod judging;
pub mod lineages;
pub mod map;
pub mod nearby;
pub mod news;
pub mod overview;
pub mod pedigree;
pub mod places;
mod play;
pub mod requests;
mod residents;
pub mod rest;
mod resting;
pub mod satchel;
pub mod snapshot;
pub mod staging;
pub mod stroke;
mod thanks;
pub mod tidings;
pub mod tools;
mod trial;
pub mod tripod;
mod vantage;
mod villages;
mod visiting;
pub mod walking;
mod watching;

use crate::land::WORLD_M;
use crate::land::calendar::Calendar;
use crate::scene::{Camera, Reach, Scene, compass_point};
use crate::stream::Stream;
use crate::task::Task;
use crate::world::{Touched, World};
use snapshot::{Snapshot, hash_camera};
use staging::Staging;
use std::sync::OnceLock;

/// A world that is being played, with the caches around its player.
pub struct Game {
    /// Every action on it goes through [`Self::invalidate`].
    world: World,
    pub camera: Camera,
    pub journal: journal::Journal,
    pub stream: Stream,
    pub body: walking::Body,
    pub nearby: nearby::Nearby,
    pub aim: nearby::Aim,
    pub watching: watching::Watching,
    pub rest: Option<rest::Rest>,
    /// These two wait for the screen to take them.
    pub report: Option<rest::Report>,
    pub news: Vec<news::News>,
    /// The search for the plant that a rumour will tell of.
    asking: Task<Result<journal::Rumour, String>>,
    /// This year's sowings that can be undone, the latest last.
    strokes: Vec<stroke::Stroke>,
    pose: Option<Pose>,
    dealings: dealings::Dealings,
    exploring: exploration::Exploring,
    /// The numbers of those that its land allows, from when they are first asked for.
    commissions: OnceLock<Vec<usize>>,
    census: census::Census,
    /// The year in which the census was taken.
    census_year: i32,
    /// The year up to which the player has heard the chronicle.
    chronicled: i32,
}

/// While a photograph is posed or a rest is watched from afar, the camera floats free.
struct Pose {
    player: Camera,
    staging: Staging,
    /// How long the camera has been rising.
    seconds: f32,
}

impl Game {
    pub fn new(snapshot: Snapshot, reach: Reach) -> Self {
        let mut game = Self {
            census_year: snapshot.world.year(),
            chronicled: snapshot.world.wilds().ranges.now.year,
            stream: Stream::new(&snapshot.world, reach),
            world: snapshot.world,
            camera: snapshot.camera,
            journal: snapshot.journal,
            body: Default::default(),
            nearby: Default::default(),
            aim: Default::default(),
            watching: Default::default(),
            rest: None,
            report: None,
            news: Vec::new(),
            asking: Task::default(),
            strokes: Vec::new(),
            pose: None,
            dealings: Default::default(),
            exploring: Default::default(),
            commissions: OnceLock::new(),
            census: Default::default(),
        };
        game.follow();
        game
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            world: self.world.clone(),
            camera: self.player_camera(),
            journal: self.journal.clone(),
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        self.stream.scene(&self.world, self.camera, self.calendar())
    }

    /// The moment that is shown: the world's, but for what a photographer has set.
    pub fn calendar(&self) -> Calendar {
        self.staging().of(*self.world.calendar())
    }

    pub fn staging(&self) -> Staging {
        self.pose
            .as_ref()
            .map(|pose| pose.staging)
            .unwrap_or_default()
    }

    /// Where the player is, wherever a photograph or a rest has taken the camera.
    pub fn player_camera(&self) -> Camera {
        self.pose.as_ref().map_or(self.camera, |pose| pose.player)
    }

    pub fn begin_posing(&mut self) {
        self.float_free(Some(self.world.calendar().hour));
    }

    fn float_free(&mut self, hour: Option<f64>) {
        self.pose = Some(Pose {
            player: self.camera,
            staging: Staging {
                hour,
                ..Staging::default()
            },
            seconds: 0.0,
        });
    }

    /// Leaves a tripod where the camera is, for filming a rest.
    pub fn plant_tripod(&mut self) {
        self.journal.tripod = Some(tripod::Tripod::of(&self.camera, self.calendar().hour));
        self.journal.hands.vantage = rest::Vantage::Tripod;
    }

    /// Whether the camera floats free.
    pub fn is_posing(&self) -> bool {
        self.pose.is_some()
    }

    pub fn stage(&mut self, staging: Staging) {
        if let Some(pose) = &mut self.pose {
            pose.staging = staging;
        }
    }

    pub fn end_posing(&mut self) {
        self.camera = self.player_camera();
        self.pose = None;
    }

    /// Tells the caches what an action on the world has touched.
    fn invalidate(&mut self, touched: &Touched) {
        self.stream.invalidate(&self.world, touched);
        self.nearby.invalidate(touched);
        if touched.is_new_year {
            self.strokes.clear();
        }
    }

    /// Whether any of a lineage lives, on tended land or in the wild.
    pub fn is_alive(&self, lineage: usize) -> bool {
        let is_tended = self
            .journal
            .lineages
            .get(lineage)
            .is_some_and(|own| own.count.living > 0);
        is_tended || self.world.wild_range_of(lineage).is_some()
    }

    /// Keeps the streamed window around the camera, unless a rest is watched on the map.
    pub fn follow(&mut self) {
        if self
            .rest
            .as_ref()
            .is_none_or(|rest| rest.vantage() != rest::Vantage::Map)
        {
            self.stream.follow(&self.world, &self.camera);
        }
    }

    /// The point of the compass at which the land lies, once the camera has left the world.
    pub fn way_back(&self) -> Option<&'static str> {
        let to_middle = WORLD_M / 2.0 - self.camera.ground();
        (to_middle.abs().max_element() > WORLD_M / 2.0).then_some(compass_point(to_middle))
    }

    /// A hash of the camera, the clock and the resident plants.
    pub fn hash(&self) -> u64 {
        let calendar = self.calendar();
        let hash = hash_camera(&self.camera)
            .key(calendar.seconds.to_bits())
            .key(calendar.hour.to_bits())
            .key(calendar.years.to_bits());
        let stands = self.stream.stands();
        stands.fold(hash, |hash, stand| hash.key(stand.workload)).0
    }
}

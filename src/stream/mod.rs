//! The caches around the camera, which turn a world into a scene.
//!
//! A [`Stream`] only reads its world, and owns nothing that is saved: dropping it loses only time.
//! It learns of changes from what each action has [`Touched`].

mod air_life;
mod blooms;
mod catalogue;
mod falling;
mod fences;
mod guests;
pub mod lens;
mod next_year;
mod packer;
mod piece;
pub mod placed;
mod planning;
mod plumes;
mod posture;
mod queue;
mod residency;
pub mod shape;
mod sports;
pub mod stand;
mod structures;
mod thickets;
pub mod tile;
mod version;
pub mod wildlife;
mod window;

use crate::ecology::{PATCH_M, Plant, Storey};
use crate::fauna::AnimalKind;
use crate::land::Land;
use crate::land::calendar::Calendar;
use crate::scene::ground::{Relief, Tile, TileKey};
use crate::scene::plants::{Shape, Stand};
use crate::scene::{Camera, Outdoors, Reach, Scene, Setting};
use crate::world::{NextYear, Touched, World};
use falling::FallingTrees;
use fences::NearFences;
use glam::DVec2;
use lens::Lens;
use next_year::ComingYear;
use piece::Key;
use queue::Queue;
use residency::Residency;
use shape::Shapes;
pub use sports::{Sighting, Sports};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use structures::Structures;
use version::Versions;
use wildlife::{Surroundings, Watcher, Wildlife};
pub use window::LOADING_REACH;
use window::{NEAR, Outlook, STRIDE_M, is_near};

pub struct Stream {
    pub wildlife: Wildlife,
    reach: Reach,
    shapes: Arc<Shapes>,
    /// A copy of them all for the scene, and the revision of the catalogue that it has.
    drawn: (Vec<Shape>, u64),
    residency: Residency,
    versions: Versions,
    coming_year: ComingYear,
    structures: Structures,
    fences: NearFences,
    falling: FallingTrees,
    relief: OnceLock<Arc<Relief>>,
    queue: Queue,
    /// Where the window was last worked out, unless that was for another reach.
    centre: Option<DVec2>,
    /// Where the camera was in the last frame.
    last_at: Option<DVec2>,
    /// How many pieces are due, and how many of those are near.
    due: usize,
    due_near: usize,
    /// Whether something other than the camera has changed what is wanted.
    is_stale: bool,
    is_time_racing: bool,
}

impl Stream {
    pub fn new(world: &World, reach: Reach) -> Self {
        Self {
            wildlife: Wildlife::default(),
            reach,
            shapes: Shapes::new(&world.wilds().species).into(),
            drawn: Default::default(),
            residency: Residency::default(),
            versions: Versions::default(),
            coming_year: ComingYear::default(),
            structures: Structures::default(),
            fences: NearFences::default(),
            falling: FallingTrees::default(),
            relief: OnceLock::new(),
            queue: Queue::new(),
            centre: None,
            last_at: None,
            due: 0,
            due_near: 0,
            is_stale: false,
            is_time_racing: false,
        }
    }

    /// What `camera` sees of the pieces that are resident.
    pub fn scene(&self, world: &World, camera: Camera, calendar: Calendar) -> Scene<'_> {
        let land = world.land();
        let stands: Vec<_> = self
            .stands()
            .map(|stand| self.falling.shown(stand))
            .collect();
        let surface_m = land.spot(camera.ground()).surface();
        let (shapes, _) = &self.drawn;
        let outdoors = Outdoors {
            land: land.atlas.kind,
            tiles: self.tiles(),
            relief: self.relief(land),
            reach: self.reach,
            trees_m: self.trees_m(),
            surface_m,
            dampness: dampness(&world.site(camera.ground())),
            warming_c: world.warming_c(),
            has_lens: self.lens() != Lens::Off,
            motes: air_life::motes(world.wilds(), shapes, &stands, camera.at, &calendar),
            blooms: blooms::blooms(
                land,
                &world.wilds().species,
                camera.at.with_y(surface_m.into()),
                calendar.month(),
            ),
        };
        Scene {
            camera,
            calendar,
            shapes,
            stands,
            objects: self
                .structures
                .objects()
                .chain(self.fences.objects())
                .collect(),
            animals: self.wildlife.figures().collect(),
            setting: Setting::Outdoors(outdoors),
        }
    }

    /// The whole land's heights and valley floors, which are sampled at the first call.
    pub fn relief(&self, land: &Land) -> &Arc<Relief> {
        self.relief.get_or_init(|| tile::sample_relief(land).into())
    }

    pub fn reach(&self) -> Reach {
        self.reach
    }

    pub fn set_reach(&mut self, reach: Reach) {
        self.reach = reach;
        self.centre = None;
    }

    pub fn lens(&self) -> Lens {
        self.versions.lens
    }

    pub fn set_lens(&mut self, lens: Lens) {
        self.versions.lens = lens;
        self.is_stale = true;
    }

    /// Asks again for all that an action on `world` has put out of date.
    pub fn invalidate(&mut self, world: &World, touched: &Touched) {
        self.wildlife.invalidate(touched);
        if touched.has_new_species {
            Arc::make_mut(&mut self.shapes).add_new(&world.wilds().species);
        }
        if touched.has_changed_village {
            self.versions.note_new_gardens();
        }
        for patch in &touched.patches {
            let middle = (patch.as_dvec2() + 0.5) * PATCH_M;
            self.versions.note_change(middle, world.year());
        }
        if touched.has_changed_plants() || touched.has_changed_fences {
            self.coming_year = ComingYear::Unwanted;
            self.is_stale = true;
        }
    }

    /// Shows a tree fall. It has just been felled, and its stand does not know yet.
    pub fn let_fall(&mut self, world: &World, tree: &Plant) {
        let species = &world.wilds().species[tree.species];
        self.falling.begin(
            species,
            tree,
            self.residency.stands(),
            world.calendar().seconds,
        );
    }

    pub fn set_pace(&mut self, years_a_second: f64) {
        const RACING_YEARS_A_SECOND: f64 = 0.05;
        self.is_time_racing = years_a_second > RACING_YEARS_A_SECOND;
    }

    /// Starts on next year's tended land. Its stands are then wanted, and due when the year turns.
    pub fn expect_new_year(&mut self, world: &World) {
        self.coming_year.begin(world);
        self.is_stale |= self.coming_year.collect(false);
    }

    /// For [`World::pass_year`], once it is ready.
    pub fn take_next_year(&mut self) -> Option<NextYear> {
        self.coming_year.take()
    }

    /// Moves the window to the camera, and takes in finished pieces.
    pub fn follow(&mut self, world: &World, camera: &Camera) {
        // With a new reach, what has come is left to be judged by the new window.
        while self.centre.is_some()
            && let Some((key, piece)) = self.queue.collect(false)
        {
            self.residency.receive(key, piece);
        }
        let at = camera.ground();
        let kept = self.centre.filter(|centre| centre.distance(at) <= STRIDE_M);
        let step = at - self.last_at.replace(at).unwrap_or(at);
        if self.is_stale || kept.is_none() {
            let (at, facing) = (kept.unwrap_or(at), camera.heading());
            self.replan(world, Outlook { at, facing, step });
        }
        (self.structures).follow(world, at, self.reach.terrain_m.into());
        self.fences.follow(world, at);
        self.falling
            .follow(self.residency.stands(), world.calendar().seconds);
        self.copy_new_shapes();
    }

    /// Lets the animals live for `dt` seconds.
    pub fn move_animals(
        &mut self,
        world: &World,
        camera: &Camera,
        watcher: Option<Watcher>,
        dt: f64,
    ) {
        self.among_animals(world, |wildlife, around| {
            wildlife.step(world, around, camera, watcher, dt as f32)
        });
    }

    /// Blocks until the animals have come too, for a picture that will not wait for them.
    pub fn wait_for_animals(&mut self, world: &World, camera: &Camera) {
        self.wait();
        self.among_animals(world, |wildlife, around| {
            wildlife.settle(world, around, camera)
        });
    }

    pub fn gather_herd(
        &mut self,
        world: &World,
        camera: &Camera,
        kinds: &[Arc<AnimalKind>],
        count: usize,
    ) {
        self.among_animals(world, |wildlife, around| {
            wildlife.gather_herd(around, camera, kinds, count)
        });
    }

    fn among_animals(&mut self, world: &World, act: impl FnOnce(&mut Wildlife, &Surroundings)) {
        let around = Surroundings {
            land: world.land(),
            fences: &world.tended().fences,
            calendar: *world.calendar(),
            warming_c: world.warming_c(),
            residency: &self.residency,
            shapes: &self.drawn.0,
        };
        act(&mut self.wildlife, &around);
    }

    /// For after a stand has come, which may use shapes that are new.
    fn copy_new_shapes(&mut self) {
        let revision = self.shapes.catalogue.revision();
        if self.drawn.1 != revision {
            self.drawn = (self.shapes.all(), revision);
        }
    }

    /// Blocks until all that is due has come.
    pub fn wait(&mut self) {
        self.is_stale |= self.coming_year.collect(true);
        self.structures.wait();
        while !self.residency.late().is_empty()
            && let Some((key, piece)) = self.queue.collect(true)
        {
            self.residency.receive(key, piece);
        }
        self.copy_new_shapes();
    }

    /// The share of what is due that has come.
    pub fn progress(&self) -> f32 {
        let late = self.residency.late().len() + self.structures.late();
        1.0 - late as f32 / self.due.max(late).max(1) as f32
    }

    /// The same for what must be there before play begins.
    pub fn near_progress(&self) -> f32 {
        let is_near = |key: &&Key| self.centre.is_some_and(|at| is_near(key, at));
        let late = self.residency.late().iter().filter(is_near).count();
        1.0 - late as f32 / self.due_near.max(1) as f32
    }

    /// How far out there are single trees all round.
    pub fn trees_m(&self) -> f32 {
        let gap_m = |key: &Key| match key {
            Key::Stand(stand, _)
                if stand.storey == Storey::Canopy && !self.residency.has_stand(stand) =>
            {
                Some((stand.distance_from(self.centre?) as f32).max(NEAR.canopy_m))
            }
            _ => None,
        };
        let gaps_m = self.residency.late().iter().filter_map(gap_m);
        gaps_m.fold(self.reach.canopy_m, f32::min)
    }

    pub fn tiles(&self) -> &BTreeMap<TileKey, Tile> {
        self.residency.tiles()
    }

    /// In the order of their keys.
    pub fn stands(&self) -> impl Iterator<Item = &Stand> {
        self.residency.stands()
    }

    /// The wild sports within a distance of a place.
    pub fn sports_near(&self, at: DVec2, reach_m: f64) -> Vec<Sighting> {
        let all = self.residency.sightings(at, reach_m).copied();
        all.filter(|sighting| sighting.distance_from(at) < reach_m)
            .collect()
    }

    pub fn plant_count(&self) -> usize {
        self.stands().map(|stand| stand.instances().len()).sum()
    }
}

/// How well a site's climate suits moss.
fn dampness(site: &crate::land::Site) -> f32 {
    /// From steppe to rainforest.
    const MOISTURE: [f32; 2] = [0.4, 2.4];
    crate::curve::smoothstep(MOISTURE[0], MOISTURE[1], site.moisture())
}

//! The instances of one viewport's stands, in one buffer.

use super::records::RUN;
use crate::render::frame::View;
use crate::render::gpu::{Gpu, RangeAllocator, UploadBudget, report_full};
use crate::scene::Scene;
use crate::scene::plants::{FULL_SCALE, Instance, Stand, StandKey};
use glam::DVec3;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// A stand gets one spare place for this many plants, so that next year's most often fits there.
const PLANTS_PER_SPARE: usize = 12;

/// The first of some plants that follow one another in the buffer, and how many they are.
pub(super) type Run = [u32; 2];

pub struct Population {
    instances: wgpu::Buffer,
    capacity: usize,
    allocator: RangeAllocator,
    stands: BTreeMap<StandKey, ResidentStand>,
}

struct ResidentStand {
    hash: u64,
    places: Range<usize>,
    /// How many of those are filled.
    count: usize,
    /// The corners of the box that its plants' feet are in.
    low: DVec3,
    high: DVec3,
    largest_scale: f32,
}

impl Population {
    pub fn new(gpu: &Gpu, capacity: usize) -> Self {
        Self {
            instances: gpu.buffer_for::<Instance>("plants", capacity, wgpu::BufferUsages::STORAGE),
            capacity,
            allocator: RangeAllocator::new(capacity),
            stands: BTreeMap::new(),
        }
    }

    pub(super) fn instances(&self) -> &wgpu::Buffer {
        &self.instances
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Of the stands that may touch a view, if no shape is higher or wider than `largest_m`.
    pub(super) fn runs_in(&self, view: &View, camera: DVec3, largest_m: f32) -> Vec<Run> {
        /// Culling takes a plant for a ball, which reaches this many of its sizes from its foot.
        const BOUNDS: f32 = 1.8;

        let frustum = view.frustum();
        let touches_view = |stand: &&ResidentStand| {
            let margin_m = largest_m * stand.largest_scale * BOUNDS;
            let [low, high] = [stand.low, stand.high].map(|corner| (corner - camera).as_vec3());
            frustum.touches_box(low - margin_m, high + margin_m)
        };
        let runs_of = |stand: &ResidentStand| {
            let (start, end) = (
                stand.places.start as u32,
                (stand.places.start + stand.count) as u32,
            );
            let firsts = (start..end).step_by(RUN as usize);
            firsts.map(move |first| [first, RUN.min(end - first)])
        };
        self.stands
            .values()
            .filter(touches_view)
            .flat_map(runs_of)
            .collect()
    }

    /// Drops the stands that have left the scene, and uploads new ones, nearest first. A stand that
    /// has changed stays as it was until its turn comes.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, budget: &mut UploadBudget) {
        let in_scene: HashSet<_> = scene.stands.iter().map(|stand| stand.key).collect();
        for (_, gone) in self.stands.extract_if(.., |key, _| !in_scene.contains(key)) {
            self.allocator.free(gone.places);
        }

        let mut new = scene.stands.clone();
        new.retain(|stand| !self.holds(stand));
        new.sort_by_key(|stand| stand.key.distance_from(scene.camera.ground()) as u32);
        for stand in new {
            let is_allowed = budget.spend(size_of_val(stand.instances()));
            budget.count_wanted(is_allowed);
            if is_allowed {
                let resident = ResidentStand::new(stand, self.find_places(stand));
                let instances = &stand.instances()[..resident.count];
                gpu.write(&self.instances, resident.places.start, instances);
                self.stands.insert(stand.key, resident);
            }
        }
    }

    fn holds(&self, stand: &Stand) -> bool {
        let resident = self.stands.get(&stand.key);
        resident.is_some_and(|resident| resident.hash == stand.hash())
    }

    /// Its old places if it fits there.
    fn find_places(&mut self, stand: &Stand) -> Range<usize> {
        let count = stand.instances().len();
        match self.stands.remove(&stand.key) {
            Some(old) if old.places.len() >= count => return old.places,
            Some(old) => self.allocator.free(old.places),
            None => {}
        }
        let places = self.allocator.allocate(count + count / PLANTS_PER_SPARE);
        places.unwrap_or_else(|| {
            report_full("plants");
            0..0
        })
    }
}

impl ResidentStand {
    fn new(stand: &Stand, places: Range<usize>) -> Self {
        let mut resident = Self {
            hash: stand.hash(),
            count: stand.instances().len().min(places.len()),
            places,
            low: DVec3::MAX,
            high: DVec3::MIN,
            largest_scale: 0.0,
        };
        for plant in stand.instances() {
            let foot = DVec3::new(plant.at().x, plant.y.into(), plant.at().y);
            let scale = f32::from(plant.scale[0].max(plant.scale[1])) / f32::from(FULL_SCALE);
            resident.low = resident.low.min(foot);
            resident.high = resident.high.max(foot);
            resident.largest_scale = resident.largest_scale.max(scale);
        }
        resident
    }
}

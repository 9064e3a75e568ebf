//! The instances of one viewport's stands, in one buffer.

use crate::render::gpu::{Gpu, RangeAllocator, UploadBudget, report_full};
use crate::scene::Scene;
use crate::scene::plants::{Instance, Stand, StandKey};
use bytemuck::Zeroable;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// A stand gets one spare place for this many plants, so that next year's most often fits there.
const PLANTS_PER_SPARE: usize = 12;

pub struct Population {
    instances: wgpu::Buffer,
    capacity: usize,
    allocator: RangeAllocator,
    stands: BTreeMap<StandKey, ResidentStand>,
}

struct ResidentStand {
    hash: u64,
    places: Range<usize>,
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

    /// The end of the last stand in the buffer.
    pub(super) fn end(&self) -> u32 {
        let ends = self.stands.values().map(|stand| stand.places.end);
        ends.max().unwrap_or(0) as u32
    }

    /// Drops the stands that have left the scene, and uploads new ones, nearest first. A stand that
    /// has changed stays as it was until its turn comes.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, budget: &mut UploadBudget) {
        let in_scene: HashSet<_> = scene.stands.iter().map(|stand| stand.key).collect();
        let gone = self.stands.extract_if(.., |key, _| !in_scene.contains(key));
        let mut freed: Vec<_> = gone.map(|(_, stand)| stand.places).collect();

        let mut new = scene.stands.clone();
        new.retain(|stand| !self.holds(stand));
        new.sort_by_key(|stand| stand.key.distance_from(scene.camera.ground()) as u32);
        let mut padded = Vec::new();
        for stand in new {
            let is_allowed = budget.spend(size_of_val(stand.instances()));
            budget.count_wanted(is_allowed);
            if !is_allowed {
                continue;
            }
            let places = self.find_places(stand, &mut freed);
            padded.clear();
            padded.extend_from_slice(stand.instances());
            padded.resize(places.len(), Instance::zeroed());
            gpu.write(&self.instances, places.start, &padded);
            let hash = stand.hash();
            self.stands
                .insert(stand.key, ResidentStand { hash, places });
        }
        for places in freed {
            let empty = vec![Instance::zeroed(); places.len()];
            gpu.write(&self.instances, places.start, &empty);
            self.allocator.free(places);
        }
    }

    fn holds(&self, stand: &Stand) -> bool {
        let resident = self.stands.get(&stand.key);
        resident.is_some_and(|resident| resident.hash == stand.hash())
    }

    /// Its old places if it fits there. Otherwise those are added to `freed`.
    fn find_places(&mut self, stand: &Stand, freed: &mut Vec<Range<usize>>) -> Range<usize> {
        let count = stand.instances().len();
        match self.stands.remove(&stand.key) {
            Some(old) if old.places.len() >= count => return old.places,
            old => freed.extend(old.map(|old| old.places)),
        }
        let places = self.allocator.allocate(count + count / PLANTS_PER_SPARE);
        places.unwrap_or_else(|| {
            report_full("plants");
            0..0
        })
    }
}

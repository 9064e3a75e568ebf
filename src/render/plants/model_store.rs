//! Keeps models on the GPU, level by level, until their room is needed.

use super::geometry::{Geometry, Place, Room};
use super::pooled_model::{GrownModel, LevelMesh, ModelKey, PooledModel};
use super::records::{MODELS, MeshRecord};
use crate::botany::mesh::LEVELS;
use crate::render::gpu::{BindGroup, Gpu, LruSlots, bindings};
use bytemuck::Zeroable;

const INDICES_PER_VERTEX: f32 = 2.6;
const MOST_VERTICES: usize = 11_000_000;

bindings! {
    pub struct MeshTableBindings in COMPUTE {
        0 => meshes: Storage,
    }
}

pub struct ModelStore {
    geometry: Geometry,
    models: LruSlots<ModelKey, PooledModel>,
    /// The levels of each model.
    table: wgpu::Buffer,
    pub table_group: BindGroup<MeshTableBindings>,
}

impl ModelStore {
    /// It starts with room for so many vertices.
    pub fn new(gpu: &Gpu, vertices: usize) -> Self {
        let indices = (vertices as f32 * INDICES_PER_VERTEX) as usize;
        let levels = MODELS as usize * LEVELS;
        let table = gpu.buffer_for::<MeshRecord>("meshes", levels, wgpu::BufferUsages::STORAGE);
        let meshes = table.clone();
        Self {
            geometry: Geometry::new(gpu, Room { vertices, indices }),
            models: LruSlots::new(MODELS),
            table,
            table_group: BindGroup::new(gpu, MeshTableBindings { meshes }),
        }
    }

    /// A model and its number. Its levels from `finest` on are kept for now, if it has them.
    pub fn get(&mut self, key: &ModelKey, finest: usize, now: u64) -> Option<(u32, &PooledModel)> {
        let (number, model) = self.models.get_mut(key, now)?;
        model.keep_from(finest, now);
        Some((number, model))
    }

    /// Adds the levels that are missing. Some may be stored though there is no room for all.
    pub fn store(&mut self, gpu: &Gpu, key: ModelKey, grown: &GrownModel, now: u64) -> Option<()> {
        if self.get(&key, grown.finest(), now).is_none() {
            while self.models.is_full() {
                self.evict(now)?;
            }
        }
        for (level, mesh) in grown.coarsest_first() {
            let held = self.models.get(&key, now);
            if held.is_some_and(|(_, model)| model.has(level)) {
                continue;
            }
            let place = self.store_mesh(gpu, mesh, now)?;
            if level == LEVELS - 1 {
                self.models.insert(key, grown.without_levels(), now)?;
            }
            let (number, model) = self.models.get_mut(&key, now)?;
            model.add_finer(mesh, place, now);
            gpu.write(&self.table, number as usize, &[model.meshes()]);
        }
        Some(())
    }

    /// For when all that it holds is in use: closes its gaps, and grows if need be. Returns whether
    /// there is now room.
    pub fn repack_for(&mut self, gpu: &Gpu, grown: &GrownModel) -> bool {
        if self.models.is_full() {
            return false;
        }
        let places = (self.models.values_mut()).flat_map(|(_, model)| model.places_mut());
        let has_room = (self.geometry).repack(gpu, places, grown.room(), MOST_VERTICES);
        self.write_table(gpu);
        has_room
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        self.geometry.set_buffers(pass);
    }

    fn store_mesh(&mut self, gpu: &Gpu, mesh: &LevelMesh, now: u64) -> Option<Place> {
        loop {
            if let Some(place) = self.geometry.store(gpu, &mesh.vertices, &mesh.indices) {
                return Some(place);
            }
            if self.evict(now).is_none() && !self.drop_unused_levels(gpu, now) {
                return None;
            }
        }
    }

    /// The model that has been unused longest, if any is unused.
    fn evict(&mut self, now: u64) -> Option<()> {
        for place in self.models.evict(now - 1)?.places_mut() {
            self.geometry.free(place.clone());
        }
        Some(())
    }

    /// Returns whether there were any.
    fn drop_unused_levels(&mut self, gpu: &Gpu, now: u64) -> bool {
        let mut has_dropped = false;
        for (_, model) in self.models.values_mut() {
            while let Some(place) = model.drop_finest_unused_since(now - 1) {
                self.geometry.free(place);
                has_dropped = true;
            }
        }
        if has_dropped {
            self.write_table(gpu);
        }
        has_dropped
    }

    fn write_table(&mut self, gpu: &Gpu) {
        let mut table = vec![[MeshRecord::zeroed(); LEVELS]; MODELS as usize];
        for (number, model) in self.models.values_mut() {
            table[number as usize] = model.meshes();
        }
        gpu.write(&self.table, 0, &table);
    }
}

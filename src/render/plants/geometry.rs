//! The vertices and indices of many models, in one pair of buffers.

use crate::botany::mesh::Vertex;
use crate::render::gpu::{Gpu, RangeAllocator};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::Range;
use wgpu::{Buffer, BufferUsages, CommandEncoder};

/// What one buffer holds within wgpu's default limits.
const MOST_BYTES: usize = 256 << 20;

/// Where one model is.
#[derive(Clone)]
pub struct Place {
    pub vertices: Range<usize>,
    pub indices: Range<usize>,
}

/// So many vertices and indices.
#[derive(Clone, Copy)]
pub struct Room {
    pub vertices: usize,
    pub indices: usize,
}

impl Room {
    pub fn of(vertices: &[Vertex], indices: &[u32]) -> Self {
        Self {
            vertices: vertices.len(),
            indices: indices.len(),
        }
    }

    pub fn bytes(self) -> usize {
        self.vertices * size_of::<Vertex>() + self.indices * size_of::<u32>()
    }
}

pub struct Geometry {
    vertices: Heap<Vertex>,
    indices: Heap<u32>,
}

impl Geometry {
    pub fn new(gpu: &Gpu, room: Room) -> Self {
        Self {
            vertices: Heap::new(gpu, room.vertices, BufferUsages::VERTEX),
            indices: Heap::new(gpu, room.indices, BufferUsages::INDEX),
        }
    }

    /// Unless there is no gap for it.
    pub fn store(&mut self, gpu: &Gpu, vertices: &[Vertex], indices: &[u32]) -> Option<Place> {
        if !self.vertices.gaps.has_room_for(vertices.len())
            || !self.indices.gaps.has_room_for(indices.len())
        {
            return None;
        }
        Some(Place {
            vertices: self.vertices.store(gpu, vertices)?,
            indices: self.indices.store(gpu, indices)?,
        })
    }

    pub fn free(&mut self, place: Place) {
        self.vertices.gaps.free(place.vertices);
        self.indices.gaps.free(place.indices);
    }

    /// Moves all that it holds, which is at `places`, end to end into new buffers that have room
    /// for `more`. Returns false, and does nothing, if that would come to over `most_vertices`.
    pub fn repack<'a>(
        &mut self,
        gpu: &Gpu,
        places: impl Iterator<Item = &'a mut Place>,
        more: Room,
        most_vertices: usize,
    ) -> bool {
        let vertices = self.vertices.length_for(more.vertices, most_vertices);
        let indices = self.indices.length_for(more.indices, usize::MAX);
        let Some((vertices, indices)) = vertices.zip(indices) else {
            return false;
        };
        let old = std::mem::replace(self, Self::new(gpu, Room { vertices, indices }));
        let mut encoder = gpu.encoder();
        for place in places {
            self.vertices
                .take_over(&mut encoder, &old.vertices, &mut place.vertices);
            self.indices
                .take_over(&mut encoder, &old.indices, &mut place.indices);
        }
        gpu.queue.submit([encoder.finish()]);
        true
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.buffer.slice(..));
        pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
    }
}

/// A buffer, and the gaps in it.
struct Heap<T> {
    buffer: Buffer,
    gaps: RangeAllocator,
    items: PhantomData<T>,
}

impl<T: Pod> Heap<T> {
    fn new(gpu: &Gpu, length: usize, usage: BufferUsages) -> Self {
        Self {
            buffer: gpu.buffer_for::<T>("plant geometry", length, usage | BufferUsages::COPY_SRC),
            gaps: RangeAllocator::new(length),
            items: PhantomData,
        }
    }

    fn store(&mut self, gpu: &Gpu, items: &[T]) -> Option<Range<usize>> {
        let range = self.gaps.allocate(items.len())?;
        gpu.write(&self.buffer, range.start, items);
        Some(range)
    }

    /// One that is no less than its own, and takes what it holds, `more`, and some to spare.
    fn length_for(&self, more: usize, most: usize) -> Option<usize> {
        /// With less, it would be repacked for every few models.
        const SPARE_SHARE: f32 = 0.08;

        let length = self.buffer.size() as usize / size_of::<T>();
        let needed = length - self.gaps.room() + more;
        let ample = needed + (needed as f32 * SPARE_SHARE) as usize;
        let most = most.min(MOST_BYTES / size_of::<T>());
        (ample <= most).then_some(ample.max(length))
    }

    fn take_over(&mut self, encoder: &mut CommandEncoder, old: &Self, range: &mut Range<usize>) {
        let bytes = |items: usize| (items * size_of::<T>()) as u64;
        let new = self.gaps.allocate(range.len());
        let new = new.expect("a new buffer is no shorter than the old");
        encoder.copy_buffer_to_buffer(
            &old.buffer,
            bytes(range.start),
            &self.buffer,
            bytes(new.start),
            bytes(range.len()),
        );
        *range = new;
    }
}

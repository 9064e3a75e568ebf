//! Measures frames on the GPU: the time of each pass, and what culling counted. Results are
//! fetched without waiting, so a frame is skipped while the last is still on its way.

use super::gpu::Gpu;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::BufferUsages;

const MAX_PASSES: u32 = 16;
const TIME_BYTES: u64 = MAX_PASSES as u64 * 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PassKind {
    Raster,
    Compute,
}

#[derive(Clone, Debug, Default)]
pub struct FrameProfile {
    /// Empty where the adapter has no timestamps.
    pub passes: Vec<(&'static str, PassKind, f64)>,
    /// Past culling in the main view.
    pub plants: u32,
    pub triangles: u32,
}

pub struct Profiler {
    queries: Option<wgpu::QuerySet>,
    resolved: wgpu::Buffer,
    fetched: wgpu::Buffer,
    /// The frame being recorded, if it is measured.
    recording: Option<FrameProfile>,
    /// The frame being fetched, and whether it has come.
    fetching: Option<(FrameProfile, Arc<AtomicBool>)>,
    pub enabled: bool,
}

impl Profiler {
    pub fn new(gpu: &Gpu) -> Self {
        let queries = gpu
            .device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
            .then(|| {
                gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                    label: None,
                    ty: wgpu::QueryType::Timestamp,
                    count: MAX_PASSES * 2,
                })
            });
        Self {
            queries,
            resolved: gpu.buffer(
                "timestamps",
                TIME_BYTES as usize,
                BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            ),
            fetched: gpu.buffer("gauges", TIME_BYTES as usize + 16, BufferUsages::MAP_READ),
            recording: None,
            fetching: None,
            enabled: false,
        }
    }

    pub(super) fn begin(&mut self) {
        self.recording = (self.enabled && self.fetching.is_none()).then(FrameProfile::default);
    }

    fn next(&mut self, name: &'static str, kind: PassKind) -> Option<(&wgpu::QuerySet, u32)> {
        let (queries, reading) = self.queries.as_ref().zip(self.recording.as_mut())?;
        reading.passes.push((name, kind, 0.0));
        Some((queries, reading.passes.len() as u32 * 2 - 2))
    }

    pub(super) fn raster(
        &mut self,
        name: &'static str,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (query_set, first) = self.next(name, PassKind::Raster)?;
        Some(wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    pub(super) fn compute<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        name: &'static str,
    ) -> wgpu::ComputePass<'a> {
        let timestamp_writes = self
            .next(name, PassKind::Compute)
            .map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(name),
            timestamp_writes,
        })
    }

    /// Adds triangles that culling does not count.
    pub(super) fn count(&mut self, triangles: u32) {
        self.recording
            .iter_mut()
            .for_each(|reading| reading.triangles += triangles);
    }

    pub(super) fn end(&mut self, encoder: &mut wgpu::CommandEncoder, counters: &wgpu::Buffer) {
        let Some(reading) = self.recording.take() else {
            return;
        };
        if let Some(queries) = &self.queries {
            encoder.resolve_query_set(
                queries,
                0..reading.passes.len() as u32 * 2,
                &self.resolved,
                0,
            );
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.fetched, 0, TIME_BYTES);
        }
        encoder.copy_buffer_to_buffer(counters, 0, &self.fetched, TIME_BYTES, 16);
        let arrived = Arc::new(AtomicBool::new(false));
        self.fetching = Some((reading, arrived.clone()));
        encoder.map_buffer_on_submit(&self.fetched, wgpu::MapMode::Read, .., move |_| {
            arrived.store(true, Ordering::Release)
        });
    }

    /// The last measured frame, once it has come.
    pub fn take(&mut self, gpu: &Gpu) -> Option<FrameProfile> {
        let (mut reading, _) = self
            .fetching
            .take_if(|(_, arrived)| arrived.load(Ordering::Acquire))?;
        let bytes = self.fetched.get_mapped_range(..).ok()?.to_vec();
        self.fetched.unmap();
        let ms_per_tick = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        for (pass, ticks) in reading.passes.iter_mut().zip(bytes.chunks(16)) {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(ticks);
            pass.2 = end.saturating_sub(start) as f64 * ms_per_tick;
        }
        let [_, _, plants, triangles]: [u32; 4] =
            bytemuck::pod_read_unaligned(&bytes[TIME_BYTES as usize..]);
        Some(FrameProfile {
            plants,
            triangles: reading.triangles + triangles,
            ..reading
        })
    }
}

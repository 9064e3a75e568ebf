//! Measures frames on the GPU: the time of each pass, and what culling counted. Results are
//! fetched without waiting, so a frame is skipped while the last is still on its way.

use super::device::Gpu;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::BufferUsages;

const MAX_PASSES: usize = 64;
const NS_PER_MS: f64 = 1e6;

/// When a pass started and ended, in the GPU's ticks.
type Timestamps = [u64; 2];
/// The plants and the triangles that are drawn, and the plants in view.
pub type Counts = [u32; 3];
const TIMESTAMP_BYTES: usize = MAX_PASSES * size_of::<Timestamps>();

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PassKind {
    Raster,
    Compute,
}

#[derive(Clone, Debug, Default)]
pub struct FrameProfile {
    /// Each with its name and its milliseconds. Empty where the adapter has no timestamps.
    pub passes: Vec<(&'static str, PassKind, f64)>,
    /// In the main view's frustum, and those of them that nothing hides.
    pub plants_in_view: u32,
    pub plants: u32,
    pub triangles: u32,
}

/// Measures the frame that is being recorded.
pub struct FrameTimer {
    queries: Option<wgpu::QuerySet>,
    profile: FrameProfile,
}

impl FrameTimer {
    /// The first of the two queries for one more pass, if the adapter has timestamps.
    pub(super) fn time_pass(
        &mut self,
        name: &'static str,
        kind: PassKind,
    ) -> Option<(&wgpu::QuerySet, u32)> {
        let queries = self.queries.as_ref()?;
        let first = self.profile.passes.len() as u32 * 2;
        self.profile.passes.push((name, kind, 0.0));
        Some((queries, first))
    }

    pub(super) fn count_triangles(&mut self, triangles: u32) {
        self.profile.triangles += triangles;
    }
}

pub struct Profiler {
    pub enabled: bool,
    queries: Option<wgpu::QuerySet>,
    resolved: wgpu::Buffer,
    /// The timestamps, and then the counts.
    readback: wgpu::Buffer,

    /// The frame being fetched, and whether it has come.
    fetching: Option<(FrameProfile, Arc<AtomicBool>)>,
}

impl Profiler {
    pub(in crate::render) fn new(gpu: &Gpu) -> Self {
        let features = gpu.device.features();
        let queries = features.contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: MAX_PASSES as u32 * 2,
            })
        });
        let resolved_usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let readback_bytes = TIMESTAMP_BYTES + size_of::<Counts>();
        Self {
            enabled: false,
            queries,
            resolved: gpu.buffer("timestamps", TIMESTAMP_BYTES, resolved_usage),
            readback: gpu.buffer("profile", readback_bytes, BufferUsages::MAP_READ),

            fetching: None,
        }
    }

    /// Returns a timer if this frame is to be measured.
    pub(in crate::render) fn begin_frame(&self) -> Option<FrameTimer> {
        (self.enabled && self.fetching.is_none()).then(|| FrameTimer {
            queries: self.queries.clone(),
            profile: FrameProfile::default(),
        })
    }

    pub(super) fn end_frame(
        &mut self,
        timer: FrameTimer,
        encoder: &mut wgpu::CommandEncoder,
        counts: &wgpu::Buffer,
    ) {
        let profile = timer.profile;
        let timestamp_bytes = TIMESTAMP_BYTES as u64;
        if let Some(queries) = &self.queries {
            let used = 0..profile.passes.len() as u32 * 2;
            encoder.resolve_query_set(queries, used, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, timestamp_bytes);
        }
        let count_bytes = size_of::<Counts>() as u64;
        encoder.copy_buffer_to_buffer(counts, 0, &self.readback, timestamp_bytes, count_bytes);
        let has_arrived = Arc::new(AtomicBool::new(false));
        self.fetching = Some((profile, has_arrived.clone()));
        encoder.map_buffer_on_submit(&self.readback, wgpu::MapMode::Read, .., move |_| {
            has_arrived.store(true, Ordering::Release)
        });
    }

    /// The last measured frame, once it has come.
    pub fn take(&mut self, gpu: &Gpu) -> Option<FrameProfile> {
        let (mut profile, _) = self
            .fetching
            .take_if(|(_, has_arrived)| has_arrived.load(Ordering::Acquire))?;
        let bytes = self.readback.get_mapped_range(..).ok()?.to_vec();
        self.readback.unmap();
        let (timestamps, counts) = bytes.split_at(TIMESTAMP_BYTES);
        let ms_per_tick = f64::from(gpu.queue.get_timestamp_period()) / NS_PER_MS;
        let timestamps = timestamps.chunks(size_of::<Timestamps>());
        for ((_, _, ms), ticks) in profile.passes.iter_mut().zip(timestamps) {
            let [start, end]: Timestamps = bytemuck::pod_read_unaligned(ticks);
            *ms = end.saturating_sub(start) as f64 * ms_per_tick;
        }
        let [plants, triangles, in_view]: Counts = bytemuck::pod_read_unaligned(counts);
        profile.plants = plants;
        profile.plants_in_view = in_view;
        profile.triangles += triangles;
        Some(profile)
    }
}

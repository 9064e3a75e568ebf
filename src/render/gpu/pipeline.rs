//! Pipelines that know the types of their bind groups.
//!
//! `G` is a tuple of [`Bindings`] structs, from group 0 up.

use super::bindings::{BindGroup, Bindings, Slot};
use super::device::Gpu;
use super::shader::Shader;
use std::marker::PhantomData;
use std::thread::ScopedJoinHandle;
use wgpu::{ComputePass, RenderPass, TextureFormat};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// Of a pass that has no colour. A shadow map's depths are even, so these few bits are enough.
pub const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

/// The bindings of all a pipeline's groups.
pub trait Groups {
    /// A [`BindGroup`] for each.
    type Bound<'a>: Copy;
    const SLOTS: &'static [&'static [Slot]];

    fn layouts(gpu: &Gpu) -> Vec<wgpu::BindGroupLayout>;
    fn for_each(groups: Self::Bound<'_>, set: impl FnMut(u32, &wgpu::BindGroup));
}

macro_rules! groups {
    ($($index:tt: $bindings:ident),+) => {
        impl<$($bindings: Bindings + 'static),+> Groups for ($($bindings,)+) {
            type Bound<'a> = ($(&'a BindGroup<$bindings>,)+);
            const SLOTS: &'static [&'static [Slot]] = &[$($bindings::SLOTS),+];

            fn layouts(gpu: &Gpu) -> Vec<wgpu::BindGroupLayout> {
                vec![$($bindings::layout(gpu)),+]
            }

            fn for_each(groups: Self::Bound<'_>, mut set: impl FnMut(u32, &wgpu::BindGroup)) {
                $(set($index, groups.$index.raw());)+
            }
        }
    };
}
groups!(0: A);
groups!(0: A, 1: B);
groups!(0: A, 1: B, 2: C);
groups!(0: A, 1: B, 2: C, 3: D);

fn pipeline_layout<G: Groups>(gpu: &Gpu, label: &str) -> wgpu::PipelineLayout {
    let layouts = G::layouts(gpu);
    gpu.device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
            ..Default::default()
        })
}

pub struct ComputePipeline<G> {
    raw: wgpu::ComputePipeline,
    groups: PhantomData<G>,
}

impl<G: Groups> ComputePipeline<G> {
    pub fn new(shader: &Shader, entry_point: &str) -> Self {
        shader.assert_names_agree(entry_point, G::SLOTS);
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: Some(&pipeline_layout::<G>(shader.gpu, entry_point)),
            module: &shader.module,
            entry_point: Some(entry_point),
            compilation_options: shader.options(),
            cache: None,
        };
        Self {
            raw: shader.gpu.device.create_compute_pipeline(&descriptor),
            groups: PhantomData,
        }
    }

    pub fn dispatch(&self, pass: &mut ComputePass, groups: G::Bound<'_>, workgroups: [u32; 3]) {
        let [x, y, z] = workgroups;
        self.set(pass, groups);
        pass.dispatch_workgroups(x, y, z);
    }

    pub fn set(&self, pass: &mut ComputePass, groups: G::Bound<'_>) {
        pass.set_pipeline(&self.raw);
        G::for_each(groups, |index, group| {
            pass.set_bind_group(index, group, &[])
        });
    }
}

/// Depth is reversed, so what is nearer is greater.
#[derive(Clone, Copy, Default)]
pub enum DepthTest {
    #[default]
    None,
    /// Keeps what is nearer, and writes its depth.
    Nearer,
    /// Keeps what an earlier pass left visible.
    AlreadyDrawn,
}

/// How a render pipeline draws.
#[derive(Clone, Copy, Default)]
pub struct Raster<'a> {
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub vertex_layout: Option<&'a wgpu::VertexBufferLayout<'a>>,
    pub targets: &'a [TextureFormat],
    pub depth: DepthTest,
    pub cull_mode: Option<wgpu::Face>,
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,
}

pub struct RenderPipeline<G> {
    raw: wgpu::RenderPipeline,
    groups: PhantomData<G>,
}

impl<G: Groups> RenderPipeline<G> {
    pub fn new(shader: &Shader, raster: Raster) -> Self {
        for entry_point in [Some(raster.vertex), raster.fragment].into_iter().flatten() {
            shader.assert_names_agree(entry_point, G::SLOTS);
        }
        let target = |&format: &TextureFormat| wgpu::ColorTargetState {
            blend: raster.blend,
            ..format.into()
        };
        let targets: Vec<_> = raster.targets.iter().map(target).map(Some).collect();
        let buffers: Vec<_> = raster
            .vertex_layout
            .into_iter()
            .cloned()
            .map(Some)
            .collect();
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(raster.vertex),
            layout: Some(&pipeline_layout::<G>(shader.gpu, raster.vertex)),
            vertex: wgpu::VertexState {
                module: &shader.module,
                entry_point: Some(raster.vertex),
                compilation_options: shader.options(),
                buffers: &buffers,
            },
            fragment: raster.fragment.map(|entry_point| wgpu::FragmentState {
                module: &shader.module,
                entry_point: Some(entry_point),
                compilation_options: shader.options(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: raster.topology,
                cull_mode: raster.cull_mode,
                ..Default::default()
            },
            depth_stencil: raster.depth.state(if targets.is_empty() {
                SHADOW_FORMAT
            } else {
                DEPTH_FORMAT
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        };
        Self {
            raw: shader.gpu.device.create_render_pipeline(&descriptor),
            groups: PhantomData,
        }
    }

    pub fn set(&self, pass: &mut RenderPass, groups: G::Bound<'_>) {
        pass.set_pipeline(&self.raw);
        G::for_each(groups, |index, group| {
            pass.set_bind_group(index, group, &[])
        });
    }
}

impl DepthTest {
    fn state(self, format: TextureFormat) -> Option<wgpu::DepthStencilState> {
        let compare = match self {
            Self::None => return None,
            Self::Nearer => wgpu::CompareFunction::Greater,
            Self::AlreadyDrawn => wgpu::CompareFunction::Equal,
        };
        Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(matches!(self, Self::Nearer)),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }
}

/// Does the work for each item on a thread of its own. Drivers are slow to compile pipelines, and
/// the pool of workers is busy with the land.
pub fn in_parallel<T: Send, R: Send, const N: usize>(
    items: [T; N],
    work: impl Fn(T) -> R + Sync,
) -> [R; N] {
    std::thread::scope(|scope| items.map(|item| scope.spawn(|| work(item))).map(joined))
}

pub fn joined<R>(thread: ScopedJoinHandle<R>) -> R {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

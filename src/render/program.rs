//! Shaders and their pipelines. A pipeline finds its resources by the names that its shader gives them.

use super::gpu::Gpu;
use wgpu::naga;
use wgpu::{BindingResource, TextureFormat};

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
/// `Surface` in `common.wgsl`.
pub const SURFACE: [TextureFormat; 2] = [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm];

/// Shaders share code by being joined end to end, after `common.wgsl`.
macro_rules! source {
    ($($file:literal),*) => {
        concat!(include_str!("../../shaders/common.wgsl") $(, include_str!(concat!("../../shaders/", $file, ".wgsl")))*)
    };
}

pub const CULL: &str = source!("plant_types", "cull");
pub const PLANTS: &str = source!("plant_types", "plants");
pub const IMPOSTORS: &str = source!("plant_types", "impostors");
pub const WIRE: &str = source!("wire");
pub const HALVE: &str = source!("halve");
pub const TILES: &str = source!("tiles");
pub const TERRAIN: &str = source!("rock", "terrain", "grass");
pub const PROPS: &str = source!("rock", "props");
pub const MOTES: &str = source!("air", "motes");
pub const SKY: &str = source!("air", "sky");
pub const LIGHTING: &str = source!("air", "heavens", "shade", "water", "lighting");
pub const FINISH: &str = source!("finish");

/// Resources by name.
pub type Named<'a> = [(&'static str, BindingResource<'a>)];

pub fn texture(view: &wgpu::TextureView) -> BindingResource<'_> {
    BindingResource::TextureView(view)
}

/// Does the work for each item on a thread of its own. Drivers are slow to compile, and the pool is busy with the land.
pub fn side_by_side<T: Send, R: Send, const N: usize>(
    items: [T; N],
    work: impl Fn(T) -> R + Sync,
) -> [R; N] {
    std::thread::scope(|scope| items.map(|item| scope.spawn(|| work(item))).map(joined))
}

pub fn joined<R>(thread: std::thread::ScopedJoinHandle<R>) -> R {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Parses and validates a shader, with no GPU.
pub fn parse(source: &str) -> (naga::Module, naga::valid::ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::default(),
    );
    let info = validator
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

#[derive(Clone)]
pub struct Shader<'a> {
    gpu: &'a Gpu,
    module: wgpu::ShaderModule,
    parsed: std::sync::Arc<(naga::Module, naga::valid::ModuleInfo)>,
    constants: Vec<(&'static str, f64)>,
}

/// How a raster pipeline draws.
#[derive(Default)]
pub struct Raster<'a> {
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub buffer: Option<wgpu::VertexBufferLayout<'a>>,
    pub targets: &'a [TextureFormat],
    pub depth: bool,
    pub one_sided: bool,
    /// Whether it is laid over what is there, with its colours multiplied by its alpha.
    pub blended: bool,
    pub lines: bool,
}

pub struct Pipeline<P> {
    pipeline: P,
    layout: wgpu::BindGroupLayout,
    bindings: Vec<(String, u32)>,
}

pub type Compute = Pipeline<wgpu::ComputePipeline>;
pub type Render = Pipeline<wgpu::RenderPipeline>;

impl<'a> Shader<'a> {
    /// `constants` sets the shader's overrides.
    pub fn new(gpu: &'a Gpu, source: &'static str, constants: &[(&'static str, f64)]) -> Self {
        let module = gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            });
        Self {
            gpu,
            module,
            parsed: parse(source).into(),
            constants: constants.to_vec(),
        }
    }

    /// With one more override set.
    pub fn with(&self, name: &'static str, value: f64) -> Self {
        let mut shader = self.clone();
        shader.constants.push((name, value));
        shader
    }

    fn bindings(&self, entries: &[Option<&str>]) -> Vec<(String, u32)> {
        let (module, info) = &*self.parsed;
        let wanted = || {
            module
                .entry_points
                .iter()
                .enumerate()
                .filter(|(_, entry)| entries.contains(&Some(&entry.name)))
        };
        let used = module.global_variables.iter().filter(|(handle, _)| {
            wanted().any(|(index, _)| !info.get_entry_point(index)[*handle].is_empty())
        });
        used.filter_map(|(_, global)| Some((global.name.clone()?, global.binding?.binding)))
            .collect()
    }

    fn options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions {
            constants: &self.constants,
            zero_initialize_workgroup_memory: false,
        }
    }

    pub fn compute(&self, entry: &str) -> Compute {
        let pipeline = self
            .gpu
            .device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: None,
                module: &self.module,
                entry_point: Some(entry),
                compilation_options: self.options(),
                cache: None,
            });
        Pipeline {
            layout: pipeline.get_bind_group_layout(0),
            pipeline,
            bindings: self.bindings(&[Some(entry)]),
        }
    }

    pub fn render(&self, raster: Raster) -> Render {
        let blend = raster
            .blended
            .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets: Vec<_> = raster
            .targets
            .iter()
            .map(|&format| {
                Some(wgpu::ColorTargetState {
                    blend,
                    ..format.into()
                })
            })
            .collect();
        let buffers: Vec<_> = raster.buffer.into_iter().map(Some).collect();
        let pipeline = self
            .gpu
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(raster.vertex),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(raster.vertex),
                    compilation_options: self.options(),
                    buffers: &buffers,
                },
                fragment: raster.fragment.map(|entry| wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(entry),
                    compilation_options: self.options(),
                    targets: &targets,
                }),
                primitive: wgpu::PrimitiveState {
                    topology: if raster.lines {
                        wgpu::PrimitiveTopology::LineList
                    } else {
                        wgpu::PrimitiveTopology::TriangleList
                    },
                    cull_mode: raster.one_sided.then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: raster.depth.then(|| wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Greater),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
        Pipeline {
            layout: pipeline.get_bind_group_layout(0),
            pipeline,
            bindings: self.bindings(&[Some(raster.vertex), raster.fragment]),
        }
    }
}

impl<P> Pipeline<P> {
    /// Where two lists have the same name, the earlier wins.
    fn group(&self, gpu: &Gpu, lists: &[&Named]) -> wgpu::BindGroup {
        let entry = |(name, binding): &(String, u32)| {
            let found = lists
                .iter()
                .copied()
                .flatten()
                .find(|(offered, _)| offered == name);
            let (_, resource) = found.unwrap_or_else(|| {
                panic!("every resource of a shader is offered, but `{name}` is not")
            });
            wgpu::BindGroupEntry {
                binding: *binding,
                resource: resource.clone(),
            }
        };
        let entries: Vec<_> = self.bindings.iter().map(entry).collect();
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}

impl Compute {
    /// With as many workgroups as a buffer says at `offset`.
    pub fn dispatch_from(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        lists: &[&Named],
        sizes: &wgpu::Buffer,
        offset: u64,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group(gpu, lists), &[]);
        pass.dispatch_workgroups_indirect(sizes, offset);
    }

    pub fn dispatch(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        lists: &[&Named],
        [x, y, z]: [u32; 3],
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group(gpu, lists), &[]);
        pass.dispatch_workgroups(x, y, z);
    }
}

impl Render {
    pub fn set(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, lists: &[&Named]) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group(gpu, lists), &[]);
    }
}

/// Begins a pass that clears its targets to zero, or with `keep` draws over them.
pub fn raster_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colours: &[&wgpu::TextureView],
    depth: Option<&wgpu::TextureView>,
    keep: bool,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    fn operations<V: Default>(keep: bool) -> wgpu::Operations<V> {
        wgpu::Operations {
            load: if keep {
                wgpu::LoadOp::Load
            } else {
                wgpu::LoadOp::Clear(V::default())
            },
            store: wgpu::StoreOp::Store,
        }
    }
    let attachment = |view| {
        Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: operations(keep),
        })
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colours.iter().copied().map(attachment).collect::<Vec<_>>(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(keep)),
            stencil_ops: None,
        }),
        timestamp_writes,
        ..Default::default()
    })
}

//! Everything that belongs to one running picture: its targets, its history and its resident scene.
//! The world, the editor's plant and a thumbnail each have a stage of their own.

use super::cascades::{CASCADES, Cascades};
use super::frame::{Frame, Past, VIEWS, View};
use super::gpu::Gpu;
use super::ground::{Ground, RELIEF_SIDE};
use super::plants::Population;
use super::profiler::Profiler;
use super::program::{DEPTH, SURFACE, texture};
use super::props::Scenery;
use super::quality::Preset;
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

pub const SKY_SIZE: [u32; 2] = [96, 48];
/// Light scattered more than once, by the sun's height and the altitude.
pub const RESCATTERED_SIZE: [u32; 2] = [32, 16];
/// The screen's cells in the table of aerial perspective, and its slices, which lie side by side. As in `air.wgsl`.
pub const AERIAL_SIZE: [u32; 2] = [24, 16];
const AERIAL_SLICES: u32 = 16;
/// `Daylight` in `air.wgsl`.
pub const DAYLIGHT_BYTES: usize = 48;
/// A few plants in every view, between two levels.
const SPECIMEN_CAPACITY: usize = 64;

fn light_texture(gpu: &Gpu, label: &str, [width, height]: [u32; 2]) -> TextureView {
    gpu.texture(
        label,
        [width, height, 1, 1],
        TextureFormat::Rgba16Float,
        TextureUsages::STORAGE_BINDING,
    )
}

pub(super) struct Targets {
    pub size: [u32; 2],
    pub surface: [TextureView; 2],
    pub depth: TextureView,
    lit: TextureView,
    histories: [TextureView; 2],
    picture: TextureView,
    /// The lists of tiles that are lit, and their lengths.
    tiles: wgpu::Buffer,
    pub dispatches: wgpu::Buffer,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let target = |format| {
            gpu.texture(
                "surface",
                [size[0], size[1], 1, 1],
                format,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            )
        };
        let [lit, even, odd] =
            ["lit", "history", "history"].map(|label| light_texture(gpu, label, size));
        Self {
            size,
            surface: SURFACE.map(target),
            depth: target(DEPTH),
            lit,
            histories: [even, odd],
            picture: gpu.texture(
                "picture",
                [size[0], size[1], 1, 1],
                TextureFormat::Rgba8Unorm,
                TextureUsages::STORAGE_BINDING,
            ),
            tiles: gpu.buffer(
                "tiles",
                (size[0].div_ceil(8) * size[1].div_ceil(8)) as usize * 20,
                BufferUsages::STORAGE,
            ),
            dispatches: gpu.buffer(
                "dispatches",
                80,
                BufferUsages::STORAGE | BufferUsages::INDIRECT,
            ),
        }
    }
}

pub struct Viewport {
    pub(super) targets: Targets,
    pub(super) past: Past,
    pub(super) cascades: Cascades,
    pub(super) population: Population,
    /// Only a world has ground.
    pub(super) ground: Option<Ground>,
    pub(super) frame: wgpu::Buffer,
    pub(super) views: [wgpu::Buffer; VIEWS],
    pub(super) shadow_maps: TextureView,
    /// A hash of the shape table, and whether anything has changed since the last frame.
    pub(super) shapes_hash: u64,
    pub(super) changed: bool,
    pub(super) scenery: Option<Scenery>,
    sky: TextureView,
    rescattered: TextureView,
    aerial: TextureView,
    mountain_shadow: TextureView,
    daylight: wgpu::Buffer,
    pub profiler: Profiler,
}

impl Viewport {
    pub(super) fn new(gpu: &Gpu, preset: &Preset, for_world: bool) -> Self {
        let shadow_layers = if for_world { CASCADES as u32 } else { 2 };
        Self {
            targets: Targets::new(gpu, [1, 1]),
            past: Past::default(),
            cascades: Cascades::default(),
            population: Population::new(
                gpu,
                if for_world {
                    preset.plants
                } else {
                    SPECIMEN_CAPACITY
                },
            ),
            ground: for_world.then(|| Ground::new(gpu, preset)),
            frame: gpu.buffer("frame", size_of::<Frame>(), BufferUsages::UNIFORM),
            views: std::array::from_fn(|_| {
                gpu.buffer("view", size_of::<View>(), BufferUsages::UNIFORM)
            }),
            shadow_maps: gpu.texture(
                "shadow maps",
                [preset.shadow_px, preset.shadow_px, shadow_layers, 1],
                DEPTH,
                TextureUsages::RENDER_ATTACHMENT,
            ),
            shapes_hash: 0,
            changed: true,
            scenery: for_world.then(|| Scenery::new(gpu)),
            sky: light_texture(gpu, "sky", SKY_SIZE),
            rescattered: light_texture(gpu, "rescattered light", RESCATTERED_SIZE),
            aerial: light_texture(
                gpu,
                "aerial perspective",
                [AERIAL_SIZE[0] * AERIAL_SLICES, AERIAL_SIZE[1]],
            ),
            mountain_shadow: light_texture(
                gpu,
                "mountain shadow",
                [if for_world { RELIEF_SIDE } else { 1 }; 2],
            ),
            daylight: gpu.buffer("daylight", DAYLIGHT_BYTES, BufferUsages::STORAGE),
            profiler: Profiler::new(gpu),
        }
    }

    /// Forgets the frames so far, for a jump to another view.
    pub fn cut(&mut self) {
        self.past = Past::default();
    }

    /// How many frames in a row have shown the same moment.
    pub fn still_frames(&self) -> u32 {
        self.past.still_frames
    }

    /// The normals of the last frame. Where nothing was drawn, they are all zero.
    pub fn normals(&self) -> &TextureView {
        &self.targets.surface[1]
    }
}

/// A stage's resources by name. They are handles of their own, so that the stage stays free to borrow.
pub(super) struct Shared {
    textures: Vec<(&'static str, TextureView)>,
    buffers: [(&'static str, wgpu::Buffer); 5],
}

impl Shared {
    pub fn of(viewport: &Viewport) -> Self {
        let targets = &viewport.targets;
        let newer = viewport.past.frames as usize % 2;
        let textures = [
            ("albedos", &targets.surface[0]),
            ("normals", &targets.surface[1]),
            ("depths", &targets.depth),
            ("lit", &targets.lit),
            ("new_lit", &targets.lit),
            ("history", &targets.histories[1 - newer]),
            ("new_history", &targets.histories[newer]),
            ("resolved", &targets.histories[newer]),
            ("picture", &targets.picture),
            ("new_picture", &targets.picture),
            ("shadow_maps", &viewport.shadow_maps),
            ("sky", &viewport.sky),
            ("new_sky", &viewport.sky),
            ("rescattered", &viewport.rescattered),
            ("new_rescattered", &viewport.rescattered),
            ("aerial", &viewport.aerial),
            ("new_aerial", &viewport.aerial),
            // A stage with ground offers its own relief first.
            ("relief", &viewport.mountain_shadow),
            ("mountain_shadow", &viewport.mountain_shadow),
            ("new_mountain_shadow", &viewport.mountain_shadow),
        ];
        Self {
            textures: textures
                .into_iter()
                .map(|(name, view)| (name, view.clone()))
                .collect(),
            buffers: [
                ("frame", &viewport.frame),
                ("daylight", &viewport.daylight),
                ("tiles", &targets.tiles),
                ("dispatches", &targets.dispatches),
                ("new_dispatches", &targets.dispatches),
            ]
            .map(|(name, buffer)| (name, buffer.clone())),
        }
    }

    pub fn resources(&self) -> impl Iterator<Item = (&'static str, wgpu::BindingResource<'_>)> {
        let textures = self
            .textures
            .iter()
            .map(|(name, view)| (*name, texture(view)));
        textures.chain(
            self.buffers
                .iter()
                .map(|(name, buffer)| (*name, buffer.as_entire_binding())),
        )
    }
}

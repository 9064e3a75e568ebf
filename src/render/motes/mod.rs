//! Birds, insects, falling leaves, rain and snow. They are too small and quick for temporal
//! anti-aliasing, so they are laid over the finished picture, with soft edges of their own.
//! `motes/motes.wgsl` gives the source, cost and gaps.

use super::frame::{FrameBindings, Targets};
use super::gpu::{
    BindGroup, Gpu, Raster, RenderPipeline, Shader, ShaderFile, bindings, shader_file,
};
use super::sky::{AIR, SkyTables};
use crate::scene::{Creature, Mote, Scene};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

const MAX_MOTES: usize = 4096;
/// In the heaviest rain or snow.
const MOST_DROPS: f32 = 9000.0;
const QUAD_VERTICES: u32 = 6;
const CREATURE_QUADS: u32 = 2;

static PATHS: ShaderFile = shader_file!("motes/paths.wgsl");

pub static MOTES: ShaderFile = shader_file!(
    "motes/motes.wgsl",
    imports: [AIR, PATHS],
    constants: {
        BIRD: Creature::Bird as u32,
        FIREFLY: Creature::Firefly as u32,
        VAPOUR: Creature::Vapour as u32,
        LEAF: Creature::Leaf as u32,
        QUAD_VERTICES: QUAD_VERTICES,
    },
);

bindings! {
    pub struct MoteBindings in VERTEX | FRAGMENT {
        0 => depths: DepthTexture,
        1 => daylight: Storage,
    }
}

impl MoteBindings {
    pub fn group(gpu: &Gpu, sky: &SkyTables, targets: &Targets) -> BindGroup<Self> {
        let bindings = Self {
            depths: targets.depths.clone(),
            daylight: sky.daylight.clone(),
        };
        BindGroup::new(gpu, bindings)
    }
}

/// `Mote` in `motes/paths.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    home: Vec3,
    range_m: f32,
    colour: [u8; 4],
    creature: u32,
    roll: u32,
}

const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Uint32x2],
};

type Pipeline = RenderPipeline<(FrameBindings, MoteBindings)>;

pub struct MotePass {
    creatures: Pipeline,
    drops: Pipeline,
    instances: wgpu::Buffer,
}

impl MotePass {
    pub fn new(gpu: &Gpu, target: wgpu::TextureFormat) -> Self {
        let shader = Shader::new(gpu, &MOTES);
        let pipeline = |vertex, vertex_layout| {
            let raster = Raster {
                vertex,
                fragment: Some("fragment"),
                vertex_layout,
                targets: &[target],
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..Raster::default()
            };
            Pipeline::new(&shader, raster)
        };
        Self {
            creatures: pipeline("creature_vertex", Some(&LAYOUT)),
            drops: pipeline("drop_vertex", None),
            instances: gpu.buffer_for::<Instance>("motes", MAX_MOTES, wgpu::BufferUsages::VERTEX),
        }
    }

    pub fn prepare(&self, gpu: &Gpu, scene: &Scene) {
        let instance = |mote: &Mote| Instance {
            home: (mote.home - scene.camera.at).as_vec3(),
            range_m: mote.range_m,
            colour: mote.colour,
            creature: mote.creature as u32,
            roll: mote.roll,
        };
        let instances: Vec<_> = in_the_air(scene)
            .into_iter()
            .flatten()
            .map(instance)
            .collect();
        gpu.write(&self.instances, 0, &instances);
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        scene: &Scene,
        frame: &BindGroup<FrameBindings>,
        inputs: &BindGroup<MoteBindings>,
    ) {
        let Some(motes) = in_the_air(scene) else {
            return;
        };
        self.creatures.set(pass, (frame, inputs));
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..CREATURE_QUADS * QUAD_VERTICES, 0..motes.len() as u32);

        let weather = scene.calendar.weather;
        let drops = (MOST_DROPS * weather.rain.max(weather.snow)) as u32;
        self.drops.set(pass, (frame, inputs));
        pass.draw(0..drops * QUAD_VERTICES, 0..1);
    }
}

/// The motes to draw, unless the camera is in a studio or under water.
fn in_the_air<'a>(scene: &'a Scene) -> Option<&'a [Mote]> {
    let outdoors = scene.outdoors()?;
    let is_above_surface = scene.camera.at.y >= outdoors.surface_m.into();
    is_above_surface.then(|| &outdoors.motes[..outdoors.motes.len().min(MAX_MOTES)])
}

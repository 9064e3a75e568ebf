//! A scene's objects: their meshes, and where each is now and was in the last frame.

use crate::land::buildings::{Material, Vertex};
use crate::render::frame::{COMMON, Frame, View};
use crate::render::gpu::{BindGroup, Gpu, ShaderFile, bindings, report_full, shader_file};
use crate::render::ground::ROCK;
use crate::scene::Object;
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, DVec3, Mat4, Vec3};
use std::collections::HashMap;
use std::sync::Arc;
use wgpu::BufferUsages;

const MAX_OBJECTS: usize = 1024;

static MATERIALS: ShaderFile = shader_file!(
    "props/materials.wgsl",
    imports: [COMMON],
    constants: {
        STONE: Material::Stone as u32,
        TIMBER: Material::Timber as u32,
        THATCH: Material::Thatch as u32,
        ROOF_TILES: Material::Tiles as u32,
        LOGS: Material::Logs as u32,
        SODS: Material::Turf as u32,
        OLD_STONE: Material::OldStone as u32,
        BEDROCK: Material::Rock as u32,
        SINTER: Material::Sinter as u32,
        HOT_WATER: Material::HotWater as u32,
        CASCADE: Material::Cascade as u32,
        GLASS: Material::Glass as u32,
    },
);

static NATURE: ShaderFile = shader_file!("props/nature.wgsl", imports: [ROCK]);

pub static OBJECTS: ShaderFile = shader_file!("props/objects.wgsl", imports: [MATERIALS, NATURE]);

pub const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x2, 2 => Snorm8x4, 3 => Uint8x4
    ],
};

bindings! {
    pub struct ObjectBindings in VERTEX {
        0 => placements: Storage,
    }
}

/// `Placement` in `props/objects.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    pub world_from_model: Mat4,
    pub last_world_from_model: Mat4,
}

pub struct Objects {
    /// As the scene last gave them. Holding a mesh keeps its address from being used again.
    objects: Vec<Object>,
    /// By their addresses.
    meshes: HashMap<usize, UploadedMesh>,
    placements: wgpu::Buffer,
    group: BindGroup<ObjectBindings>,
}

struct UploadedMesh {
    vertices: wgpu::Buffer,
    /// Of a ball that holds it.
    middle: Vec3,
    radius: f32,
}

impl UploadedMesh {
    fn new(gpu: &Gpu, mesh: &[Vertex]) -> Self {
        let (low, high) = mesh
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), vertex| {
                (low.min(vertex.position), high.max(vertex.position))
            });
        Self {
            vertices: gpu.buffer_of("object", mesh, BufferUsages::VERTEX),
            middle: low.midpoint(high),
            radius: low.distance(high) / 2.0,
        }
    }
}

impl Objects {
    pub fn new(gpu: &Gpu) -> Self {
        let placements = gpu.buffer_for::<Placement>("objects", MAX_OBJECTS, BufferUsages::STORAGE);
        Self {
            objects: Vec::new(),
            meshes: HashMap::new(),
            placements: placements.clone(),
            group: BindGroup::new(gpu, ObjectBindings { placements }),
        }
    }

    pub fn group(&self) -> &BindGroup<ObjectBindings> {
        &self.group
    }

    /// Returns whether any has come, gone or moved.
    pub fn follow(&mut self, gpu: &Gpu, in_scene: &[Object]) -> bool {
        if in_scene.len() > MAX_OBJECTS {
            report_full("objects");
        }
        let drawn = in_scene.iter().filter(|object| !object.mesh.is_empty());
        let objects: Vec<_> = drawn.take(MAX_OBJECTS).cloned().collect();
        let mut known = std::mem::take(&mut self.meshes);
        for object in &objects {
            let upload = || UploadedMesh::new(gpu, &object.mesh);
            let key = mesh_key(object);
            self.meshes
                .entry(key)
                .or_insert_with(|| known.remove(&key).unwrap_or_else(upload));
        }
        let look = |object: &Object| (mesh_key(object), object.transform);
        let are_the_same = objects.iter().map(look).eq(self.objects.iter().map(look));
        self.objects = objects;
        !are_the_same
    }

    pub fn place(&self, gpu: &Gpu, camera: DVec3) {
        let from_camera = |transform: DAffine3| {
            DMat4::from(DAffine3::from_translation(-camera) * transform).as_mat4()
        };
        let placement = |object: &Object| Placement {
            world_from_model: from_camera(object.transform),
            last_world_from_model: from_camera(object.last_transform),
        };
        let placements: Vec<_> = self.objects.iter().map(placement).collect();
        gpu.write(&self.placements, 0, &placements);
    }

    /// Returns the number of triangles.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        frame: &Frame,
        view: &View,
        is_wanted: impl Fn(&Object) -> bool,
    ) -> u32 {
        let frustum = view.frustum();
        let mut corners = 0;
        for (number, object) in (0..).zip(&self.objects) {
            let mesh = &self.meshes[&mesh_key(object)];
            let middle =
                object.transform.transform_point3(mesh.middle.into()) - frame.scene.camera.at;
            let radius = mesh.radius * object.transform.x_axis.length() as f32;
            if is_wanted(object) && frustum.touches_ball(middle.as_vec3(), radius) {
                let count = object.mesh.len() as u32;
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.draw(0..count, number..number + 1);
                corners += count;
            }
        }
        corners / 3
    }
}

fn mesh_key(object: &Object) -> usize {
    Arc::as_ptr(&object.mesh).addr()
}

//! Draws boulders, and the scene's objects: houses, and whatever else has a mesh of its own.
//! `props/boulders.wgsl` and `props/objects.wgsl` give their sources, costs and gaps.

mod boulders;
mod objects;

use super::frame::{Frame, FrameBindings, GBUFFER_FORMATS, MOTION_FORMAT, View};
use super::gpu::{
    BindGroup, DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader, bindings,
};
use super::textures;
use crate::scene::{Object, Scene};
pub use boulders::BOULDERS;
use boulders::{BoulderMesh, Boulders};
pub use objects::OBJECTS;
#[cfg(test)]
pub use objects::Placement;
use objects::{ObjectBindings, Objects};
use wgpu::RenderPass;

bindings! {
    struct RockBindings in FRAGMENT {
        0 => rock_detail: Texture,
    }
}

type Pipeline = RenderPipeline<(FrameBindings, ObjectBindings, RockBindings)>;

/// One viewport's boulders and objects.
pub struct Props {
    boulders: Boulders,
    objects: Objects,
}

impl Props {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            boulders: Boulders::new(gpu),
            objects: Objects::new(gpu),
        }
    }

    /// Uploads the meshes that are new. Returns whether any object has come, gone or moved.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene) -> bool {
        self.objects.follow(gpu, &scene.objects)
    }
}

pub struct PropPass {
    boulders: Pipeline,
    boulder_shadows: Pipeline,
    objects: Pipeline,
    object_shadows: Pipeline,
    object_motion: Pipeline,
    boulder_mesh: BoulderMesh,
    rock: BindGroup<RockBindings>,
}

impl PropPass {
    pub fn new(gpu: &Gpu) -> Self {
        let surfaces = |vertex, fragment, layout| Raster {
            vertex,
            fragment: Some(fragment),
            vertex_layout: Some(layout),
            targets: &GBUFFER_FORMATS,
            depth: DepthTest::Nearer,
            cull_mode: Some(wgpu::Face::Back),
            ..Raster::default()
        };
        let depth_only = |surfaces| Raster {
            fragment: None,
            targets: &[],
            ..surfaces
        };
        let boulder_shader = Shader::new(gpu, &BOULDERS);
        let boulders = surfaces("boulder_vertex", "boulder_fragment", &boulders::LAYOUT);
        let object_shader = Shader::new(gpu, &OBJECTS);
        let objects = surfaces("object_vertex", "object_fragment", &objects::LAYOUT);
        let motion = Raster {
            targets: &[MOTION_FORMAT],
            depth: DepthTest::AlreadyDrawn,
            ..surfaces("motion_vertex", "motion_fragment", &objects::LAYOUT)
        };
        Self {
            boulders: Pipeline::new(&boulder_shader, boulders),
            boulder_shadows: Pipeline::new(&boulder_shader, depth_only(boulders)),
            objects: Pipeline::new(&object_shader, objects),
            object_shadows: Pipeline::new(&object_shader, depth_only(objects)),
            object_motion: Pipeline::new(&object_shader, motion),
            boulder_mesh: BoulderMesh::new(gpu),
            rock: {
                let rock_detail =
                    gpu.tiling_texture("rock detail", &textures::painted().rock_detail);
                BindGroup::new(gpu, RockBindings { rock_detail })
            },
        }
    }

    pub fn prepare(&self, frame: &Frame, props: &mut Props) {
        props
            .boulders
            .place(frame.gpu, frame.scene, frame.views.whole());
        props.objects.place(frame.gpu, frame.scene.camera.at);
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, props: &Props) {
        if frame.scene.outdoors().is_none() && frame.scene.objects.is_empty() {
            return;
        }
        let attachments = frame.targets.surfaces(Load::Keep);
        let mut pass = recorder.raster_pass("boulders and houses", attachments);
        let triangles = self.draw(&mut pass, frame, &frame.views.main, props);
        drop(pass);
        recorder.count_triangles(triangles);
    }

    /// Draws into the G-buffer or a shadow map, and returns the number of triangles.
    pub fn draw(&self, pass: &mut RenderPass, frame: &Frame, view: &View, props: &Props) -> u32 {
        let (boulders, objects) = match view.cascade() {
            None => (&self.boulders, &self.objects),
            Some(_) => (&self.boulder_shadows, &self.object_shadows),
        };
        let groups = (frame.group_in(view), props.objects.group(), &self.rock);
        boulders.set(pass, groups);
        let of_boulders = props.boulders.draw(pass, &self.boulder_mesh, view);
        objects.set(pass, groups);
        of_boulders + props.objects.draw(pass, frame, view, |_| true)
    }

    /// Draws how far each visible point of an object has moved.
    pub fn draw_motion(&self, pass: &mut RenderPass, frame: &Frame, props: &Props) {
        let groups = (frame.group(), props.objects.group(), &self.rock);
        self.object_motion.set(pass, groups);
        props
            .objects
            .draw(pass, frame, &frame.views.main, Object::is_moving);
    }
}

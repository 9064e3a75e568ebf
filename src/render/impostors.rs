//! Bakes a model from a few sides and heights into one layer of an evicting pool. The views hold
//! colour, normals, occlusion and a leaf mask, so that they are lit and turn like the meshes.
//! They hold no depth, so a plant's own shade is only the baked occlusion.

use super::gpu::{Gpu, slice};
use super::nursery::{ModelKey, Nursery, PooledModel};
use super::pool::{Budget, Slots, report_full};
use super::program::{self, DEPTH, Named, Raster, Render, SURFACE, Shader, raster_pass, texture};
use super::quality::Preset;
use super::shapes::ShapeRecord;
use crate::botany::mesh::Model;
use glam::Vec3;
use wgpu::{BufferUsages, TextureUsages};

/// As in `plant_types.wgsl`.
pub const ELEVATIONS: usize = 3;
const ELEVATION_STEP: f32 = 0.62;
const LAYERS: u32 = 126;
/// The mesh level that is baked.
const LEVEL: usize = 1;
/// What one bake counts as in a frame's upload budget.
const BAKE_COST: usize = 2 << 20;

/// What is known of a baked model, which need not stay on the GPU itself.
#[derive(Clone, Copy)]
pub struct Baked {
    pub bounds: crate::scene::Bounds,
    pub extents: [[f32; 4]; ELEVATIONS],
    /// The shares of leaves, flowers and fruit that it shows, in thirds.
    pub thirds: [u8; 3],
}

/// The half width, bottom and top of a model as seen from each elevation, from any side that is baked.
pub fn extents(model: &Model) -> [[f32; 4]; ELEVATIONS] {
    let level = &model.levels[LEVEL];
    let corners = &model.indices[level.wood.start as usize..level.organs.end as usize];
    let tilts: [_; ELEVATIONS] = std::array::from_fn(|row| (row as f32 * ELEVATION_STEP).sin_cos());
    let mut extents = [[1e-4f32, 0.0, 1e-4, 0.0]; ELEVATIONS];
    for at in corners
        .iter()
        .map(|&index| Vec3::from(model.vertices[index as usize].position))
    {
        let out = at.with_y(0.0).length();
        for (extent, (sin, cos)) in extents.iter_mut().zip(tilts) {
            *extent = [
                extent[0].max(out),
                extent[1].min(at.y * cos - out * sin),
                extent[2].max(at.y * cos + out * sin),
                0.0,
            ];
        }
    }
    extents
}

pub struct Impostors {
    pub colours: wgpu::TextureView,
    pub normals: wgpu::TextureView,
    layers: Slots<ModelKey, Baked>,
    views: u32,
    /// Twice the size of a layer, for smooth edges: colours, normals and depth.
    scratch: [wgpu::TextureView; 3],
    wood: Render,
    organs: Render,
    halve: Render,
}

impl Impostors {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let [width, height] =
            [preset.impostor_azimuths, ELEVATIONS as u32].map(|cells| cells * preset.impostor_px);
        let target =
            |size, format| gpu.texture("impostors", size, format, TextureUsages::RENDER_ATTACHMENT);
        let [colours, normals] = SURFACE.map(|format| {
            target(
                [width, height, LAYERS, preset.impostor_px.ilog2() - 1],
                format,
            )
        });
        let shader = Shader::new(
            gpu,
            program::PLANTS,
            &[("AZIMUTHS", preset.impostor_azimuths.into())],
        );
        let baker = |vertex, fragment| {
            shader.render(Raster {
                vertex,
                fragment: Some(fragment),
                buffer: Some(Nursery::vertex_layout()),
                targets: &SURFACE,
                depth: true,
                ..Raster::default()
            })
        };
        Self {
            colours,
            normals,
            layers: Slots::new(LAYERS),
            views: preset.impostor_azimuths * ELEVATIONS as u32,
            scratch: [SURFACE[0], SURFACE[1], DEPTH]
                .map(|format| target([width * 2, height * 2, 1, 1], format)),
            wood: baker("bake_wood_vertex", "bake_wood_fragment"),
            organs: baker("bake_organ_vertex", "bake_organ_fragment"),
            halve: Shader::new(gpu, program::HALVE, &[]).render(Raster {
                vertex: "vertex",
                fragment: Some("fragment"),
                targets: &SURFACE,
                ..Raster::default()
            }),
        }
    }

    /// The layer of a baked impostor.
    pub fn layer(&mut self, key: &ModelKey, now: u64) -> Option<(u32, Baked)> {
        self.layers
            .get(key, now)
            .map(|(layer, baked)| (layer, *baked))
    }

    /// Bakes `model` as `record` shows it, over any earlier bake. Returns false if that must wait for another frame.
    pub fn bake(
        &mut self,
        gpu: &Gpu,
        nursery: &Nursery,
        samplers: &Named,
        budget: &mut Budget,
        key: ModelKey,
        (model, record): (&PooledModel, &ShapeRecord),
    ) -> bool {
        if !budget.has_room() {
            return false;
        }
        let baked = Baked {
            bounds: model.bounds,
            extents: model.extents,
            thirds: record.thirds(),
        };
        let Some(layer) = self.layers.insert(key, baked, nursery.now) else {
            report_full("impostors");
            return true;
        };
        budget.spend(BAKE_COST);
        let shape = gpu.buffer_of("baked shape", &[*record], BufferUsages::STORAGE);
        let resources = [
            ("shapes", shape.as_entire_binding()),
            ("sheets", texture(&nursery.sheets)),
            ("barks", texture(&nursery.barks)),
        ];
        let [colours, normals, depth] = &self.scratch;
        let [wood, organs, end, base] = model.levels[LEVEL];
        let mut encoder = gpu.encoder();
        let mut pass = raster_pass(&mut encoder, &[colours, normals], Some(depth), false, None);
        nursery.set_buffers(&mut pass);
        for (pipeline, indices) in [(&self.wood, wood..organs), (&self.organs, organs..end)] {
            pipeline.set(gpu, &mut pass, &[&resources, samplers]);
            pass.draw_indexed(indices, base as i32, 0..self.views);
        }
        drop(pass);
        let mut larger = [colours.clone(), normals.clone()];
        for mip in 0..self.colours.texture().mip_level_count() {
            let smaller = [
                slice(&self.colours, layer, mip),
                slice(&self.normals, layer, mip),
            ];
            let mut pass = raster_pass(&mut encoder, &smaller.each_ref(), None, false, None);
            self.halve.set(
                gpu,
                &mut pass,
                &[
                    &[
                        ("larger_colours", texture(&larger[0])),
                        ("larger_normals", texture(&larger[1])),
                    ],
                    samplers,
                ],
            );
            pass.draw(0..3, 0..1);
            drop(pass);
            larger = smaller;
        }
        gpu.queue.submit([encoder.finish()]);
        true
    }
}

//! Draws a read-only [`Scene`] into a texture view. The window, pictures, thumbnails, tests and
//! the benchmark all come through [`Renderer::draw`].

mod basics;
mod cascades;
pub mod frame;
pub mod gauges;
pub mod gpu;
mod ground;
mod impostors;
pub mod interface;
#[cfg(test)]
mod layout_tests;
mod light;
mod motes;
pub mod nursery;
mod plants;
mod pool;
mod program;
mod props;
pub mod quality;
pub mod scene;
mod shapes;
pub mod stage;
mod swatches;
mod terrain;
pub mod wire;

use crate::dice::Dice;
use crate::stream::shape::Shape;
use anyhow::Result;
use basics::Basics;
use gpu::{Gpu, slice};
use impostors::Impostors;
use light::Light;
use motes::Motes;
use nursery::{Nursery, Planted};
use plants::Plants;
use pool::Budget;
pub use pool::shortages;
use program::{joined, raster_pass, texture};
use props::Props;
use quality::{Preset, Quality};
use scene::{Scene, Subject};
use stage::{Shared, Stage, Targets};
use std::time::Duration;
use terrain::Terrain;

/// What a frame of play may upload.
pub const FRAME_BUDGET: usize = 3 << 20;
/// What one lap of a loading screen may upload.
pub const LOADING_BUDGET: usize = 12 << 20;

pub struct Renderer {
    pub gpu: Gpu,
    pub quality: Quality,
    /// Of the targets that it draws into.
    pub format: wgpu::TextureFormat,
    /// Whether anything has been drawn anew or waited for, since this was last cleared.
    pub has_worked: bool,
    preset: Preset,
    basics: Basics,
    nursery: Nursery,
    impostors: Impostors,
    plants: Plants,
    terrain: Terrain,
    props: Props,
    motes: Motes,
    light: Light,
}

impl Renderer {
    pub fn new(gpu: &Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        let preset = quality.preset();
        // Drivers are slow to compile shaders, and can do several at once.
        std::thread::scope(|scope| {
            let (impostors, plants) = (
                scope.spawn(|| Impostors::new(gpu, &preset)),
                scope.spawn(|| Plants::new(gpu, &preset)),
            );
            let (terrain, light) = (
                scope.spawn(|| Terrain::new(gpu, &preset)),
                scope.spawn(|| Light::new(gpu, &preset, format)),
            );
            let (props, motes) = (
                scope.spawn(|| Props::new(gpu)),
                scope.spawn(|| Motes::new(gpu, format)),
            );
            Self {
                gpu: gpu.clone(),
                quality,
                format,
                has_worked: false,
                preset: quality.preset(),
                nursery: Nursery::new(gpu),
                basics: Basics::new(gpu),
                impostors: joined(impostors),
                plants: joined(plants),
                terrain: joined(terrain),
                props: joined(props),
                motes: joined(motes),
                light: joined(light),
            }
        })
    }

    /// Draws single trees to this many times the preset's distance. A stage that is there already lacks the room.
    pub fn set_view_distance(&mut self, times: f32) {
        self.preset = self.quality.preset().seeing(times);
    }

    pub fn reach(&self) -> crate::stream::Reach {
        self.preset.reach
    }

    /// A texture that this renderer can draw into and the interface can show.
    pub fn canvas(&self, [width, height]: [u32; 2]) -> wgpu::TextureView {
        self.gpu.texture(
            "canvas",
            [width, height, 1, 1],
            self.format,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        )
    }

    pub fn world_stage(&self) -> Stage {
        Stage::new(&self.gpu, &self.preset, true)
    }

    pub fn specimen_stage(&self) -> Stage {
        Stage::new(&self.gpu, &self.preset, false)
    }

    /// Orders a shape's model and textures, and describes the model once both are there.
    pub fn grown(&mut self, shape: &Shape) -> Option<Planted> {
        self.nursery
            .receive(&self.gpu, &mut Budget::new(FRAME_BUDGET));
        let skin = self.nursery.skin(shape);
        let grown = self
            .nursery
            .model(shape, 0)
            .zip(skin)
            .map(|((_, model), _)| model.clone());
        self.has_worked |= grown.is_none();
        grown
    }

    /// Like [`Self::grown`], but waits.
    pub fn grow(&mut self, shape: &Shape) -> Planted {
        loop {
            if let Some(model) = self.grown(shape) {
                return model;
            }
            self.nursery.now += 1;
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Uploads about `bytes` of what the scene needs, and returns the share of it that is there.
    pub fn supply(&mut self, stage: &mut Stage, scene: &Scene, bytes: usize) -> f32 {
        let mut encoder = self.gpu.encoder();
        let progress = self.upload(stage, scene, bytes, &mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        progress
    }

    fn upload(
        &mut self,
        stage: &mut Stage,
        scene: &Scene,
        bytes: usize,
        encoder: &mut wgpu::CommandEncoder,
    ) -> f32 {
        let (gpu, basics, mut budget) = (&self.gpu, self.basics.resources(), Budget::new(bytes));
        if let (Subject::World(stream), Some(ground)) = (scene.subject, &mut stage.ground) {
            let arrivals = ground.follow(gpu, stream, &mut budget);
            if arrivals > 0 {
                self.terrain.build(
                    gpu,
                    &mut stage.gauges.compute(encoder, "tiles"),
                    arrivals,
                    &[&ground.resources(), &basics],
                );
            }
        }
        stage.population.follow(gpu, scene, &mut budget);
        self.nursery.now += 1;
        self.nursery.receive(gpu, &mut budget);
        let (nursery, impostors) = (&mut self.nursery, &mut self.impostors);
        let table = shapes::Supplier {
            gpu,
            nursery,
            impostors,
            samplers: &basics,
            budget: &mut budget,
            preset: &self.preset,
        }
        .table(scene);
        stage.population.set_shapes(gpu, &table);
        let hash = Dice(0).bytes(bytemuck::cast_slice(&table.records)).0;
        stage.changed |=
            std::mem::replace(&mut stage.shapes_hash, hash) != hash || budget.is_touched();
        self.has_worked |= budget.progress() < 1.0;
        budget.progress()
    }

    /// Draws one frame. The scene is rendered at `scale` times the target's size.
    pub fn draw(
        &mut self,
        stage: &mut Stage,
        scene: &Scene,
        target: &wgpu::TextureView,
        scale: f32,
    ) {
        let size = scaled([target.texture().width(), target.texture().height()], scale);
        if stage.targets.size != size {
            stage.targets = Targets::new(&self.gpu, size);
            stage.cut();
        }
        let mut encoder = self.gpu.encoder();
        stage.gauges.begin();
        self.upload(stage, scene, FRAME_BUDGET, &mut encoder);
        if stage.changed || !stage.past.has_finished(scene) {
            self.record(stage, scene, &mut encoder);
            self.has_worked = true;
        }
        let shared = Shared::of(stage);
        let main_view = [("view", stage.views[0].as_entire_binding())];
        let resources: Vec<_> = shared
            .resources()
            .chain(self.basics.resources())
            .chain(main_view)
            .collect();
        let mut pass = raster_pass(
            &mut encoder,
            &[target],
            None,
            false,
            stage.gauges.raster("display"),
        );
        self.light.show(&self.gpu, &mut pass, &resources);
        self.motes.record(&self.gpu, &mut pass, scene, &resources);
        drop(pass);
        stage.gauges.end(&mut encoder, &stage.population.counters);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// The last frame again, at another size, unless there has been none.
    pub fn copy_of(&self, stage: &Stage, size: [u32; 2]) -> Option<wgpu::TextureView> {
        (stage.past.frames > 0).then(|| {
            let (shared, canvas, mut encoder) =
                (Shared::of(stage), self.canvas(size), self.gpu.encoder());
            let resources: Vec<_> = shared.resources().chain(self.basics.resources()).collect();
            self.light.show(
                &self.gpu,
                &mut raster_pass(&mut encoder, &[&canvas], None, false, None),
                &resources,
            );
            self.gpu.queue.submit([encoder.finish()]);
            canvas
        })
    }

    /// Every pass but the one that puts the picture on the target.
    fn record(&self, stage: &mut Stage, scene: &Scene, encoder: &mut wgpu::CommandEncoder) {
        let size = stage.targets.size;
        let (gpu, preset, first_frame) = (&self.gpu, &self.preset, stage.past.frames == 0);
        let (frame, views) = stage.past.advance(
            scene,
            preset,
            size,
            &mut stage.cascades,
            std::mem::take(&mut stage.changed),
        );
        gpu.write(&stage.frame, 0, &[frame]);
        // Sharper pictures keep their meshes farther out, though not in full proportion: triangles cost the same at any size.
        let sharpness =
            (size[1] as f32 / 1080.0 * 0.577 / (scene.camera.field_of_view / 2.0).tan()).powf(0.7);
        stage.population.aim(
            gpu,
            encoder,
            scene,
            &views,
            preset.level_ends_m.map(|end| end * sharpness),
        );

        let shared = Shared::of(stage);
        let Stage {
            gauges,
            population,
            targets,
            ground,
            scenery,
            ..
        } = stage;
        if let (Subject::World(stream), Some(scenery)) = (scene.subject, scenery.as_mut()) {
            scenery.follow(gpu, stream, &scene.camera);
        }
        let mut all = self.basics.resources();
        all.extend(
            ground
                .iter()
                .flat_map(ground::Ground::resources)
                .chain(shared.resources())
                .chain(population.resources()),
        );
        all.extend([
            ("view", stage.views[0].as_entire_binding()),
            ("meshes", self.nursery.meshes.as_entire_binding()),
            ("sheets", texture(&self.nursery.sheets)),
            ("barks", texture(&self.nursery.barks)),
            ("impostor_colours", texture(&self.impostors.colours)),
            ("impostor_normals", texture(&self.impostors.normals)),
        ]);
        let in_view = |index: usize| [("view", stage.views[index].as_entire_binding())];
        let (plants, main) = ((&*population, &self.nursery), [&all[..]]);
        let (surface, depth) = (targets.surface.each_ref(), Some(&targets.depth));

        self.plants
            .cull(gpu, &mut gauges.compute(encoder, "cull"), population, &all);
        for (index, view) in views
            .0
            .iter()
            .enumerate()
            .filter_map(|(index, view)| Some((index, (*view)?)))
        {
            gpu.write(&stage.views[index], 0, &[view]);
            if let Some(cascade) = index.checked_sub(1) {
                let map = slice(&stage.shadow_maps, cascade as u32, 0);
                let name = if cascade == 0 {
                    "near shadows"
                } else {
                    "far shadows"
                };
                let mut pass = raster_pass(encoder, &[], Some(&map), false, gauges.raster(name));
                self.plants
                    .meshes(gpu, &mut pass, plants, index, &[&in_view(index), &all]);
                self.plants
                    .impostors(gpu, &mut pass, population, index, &[&in_view(index), &all]);
                if let Some(scenery) = scenery {
                    self.props
                        .record(gpu, &mut pass, scenery, index, &[&in_view(index), &all]);
                }
                drop(pass);
                gpu.flush(encoder);
            }
        }
        self.plants.meshes(
            gpu,
            &mut raster_pass(
                encoder,
                &surface,
                depth,
                false,
                gauges.raster("plant meshes"),
            ),
            plants,
            0,
            &main,
        );
        self.plants.impostors(
            gpu,
            &mut raster_pass(encoder, &surface, depth, true, gauges.raster("impostors")),
            population,
            0,
            &main,
        );
        gpu.flush(encoder);
        if let Some(scenery) = scenery {
            let mut pass = raster_pass(
                encoder,
                &surface,
                depth,
                true,
                gauges.raster("boulders and houses"),
            );
            let triangles = self.props.record(gpu, &mut pass, scenery, 0, &main);
            gauges.count(triangles);
        }
        if let (Subject::World(stream), Some(ground), Some(view)) =
            (scene.subject, &ground, &views.0[0])
        {
            ground.shade_floors(gpu, stream, scene.calendar.years);
            let selection = ground.select(gpu, stream, &scene.camera, view, preset.grass_m);
            let mut pass = raster_pass(
                encoder,
                &surface,
                depth,
                true,
                gauges.raster("ground and grass"),
            );
            let triangles = self
                .terrain
                .record(gpu, &mut pass, ground, &selection, &main);
            gauges.count(triangles);
        }
        self.light.sky(
            gpu,
            &mut gauges.compute(encoder, "sky"),
            &all,
            ground.is_some(),
            first_frame,
        );
        self.light.lighting(
            gpu,
            &mut gauges.compute(encoder, "lighting"),
            &all,
            targets,
            &frame,
        );
        self.light.resolve(
            gpu,
            &mut gauges.compute(encoder, "anti-aliasing"),
            &all,
            size,
        );
    }

    /// How many frames make a still picture.
    pub fn settling_frames(&self) -> u32 {
        if self.gpu.is_software() { 9 } else { 26 }
    }

    /// Waits until all that the scene needs is on the GPU. The next frame starts afresh.
    pub fn supply_all(&mut self, stage: &mut Stage, scene: &Scene) -> Result<()> {
        while self.supply(stage, scene, LOADING_BUDGET) < 1.0 {
            self.gpu.finish()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        stage.cut();
        Ok(())
    }

    /// Draws the whole scene until the picture is smooth.
    pub fn draw_settled(
        &mut self,
        stage: &mut Stage,
        scene: &Scene,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        self.supply_all(stage, scene)?;
        for _ in 0..self.settling_frames() {
            self.draw(stage, scene, target, 1.0);
            self.gpu.finish()?;
        }
        Ok(())
    }
}

/// The size at which a picture of `size` is rendered.
pub fn scaled(size: [u32; 2], scale: f32) -> [u32; 2] {
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}

//! Draws a read-only [`Scene`] into a texture view. The window, pictures, thumbnails, tests and
//! the benchmark all come through [`Renderer::draw`].

mod basics;
mod cascades;
pub mod frame;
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
pub mod profiler;
mod program;
mod props;
pub mod quality;
pub use {
    interface::{Interface, Overlay},
    nursery::PooledModel,
    profiler::{FrameProfile, PassKind},
    quality::Preset,
    viewport::Viewport,
    wire::Wireframe,
};
mod shapes;
mod swatches;
mod terrain;
pub mod viewport;
pub mod wire;

use crate::dice::Dice;
use crate::quality::Quality;
use crate::scene::plants::Shape;
use crate::scene::{Scene, Setting};
use anyhow::Result;
use basics::Basics;
use gpu::{Gpu, slice};
use impostors::Impostors;
use light::Light;
use motes::Motes;
use nursery::Nursery;
use plants::Plants;
use pool::Budget;
pub use pool::shortages;
use program::{joined, raster_pass, texture};
use props::Props;
use std::time::Duration;
use terrain::Terrain;
use viewport::{Shared, Targets};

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
        let preset = Preset::of(quality);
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
                preset: Preset::of(quality),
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
        self.preset = Preset::of(self.quality).seeing(times);
    }

    pub fn reach(&self) -> crate::scene::Reach {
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

    pub fn world_viewport(&self) -> Viewport {
        Viewport::new(&self.gpu, &self.preset, true)
    }

    pub fn specimen_viewport(&self) -> Viewport {
        Viewport::new(&self.gpu, &self.preset, false)
    }

    /// Orders a shape's model and textures, and describes the model once both are there.
    pub fn grown(&mut self, shape: &Shape) -> Option<PooledModel> {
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
    pub fn grow(&mut self, shape: &Shape) -> PooledModel {
        loop {
            if let Some(model) = self.grown(shape) {
                return model;
            }
            self.nursery.now += 1;
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Uploads about `bytes` of what the scene needs, and returns the share of it that is there.
    pub fn supply(&mut self, viewport: &mut Viewport, scene: &Scene, bytes: usize) -> f32 {
        let mut encoder = self.gpu.encoder();
        let progress = self.upload(viewport, scene, bytes, &mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        progress
    }

    fn upload(
        &mut self,
        viewport: &mut Viewport,
        scene: &Scene,
        bytes: usize,
        encoder: &mut wgpu::CommandEncoder,
    ) -> f32 {
        let (gpu, basics, mut budget) = (&self.gpu, self.basics.resources(), Budget::new(bytes));
        if let (Setting::Outdoors(stream), Some(ground)) = (&scene.setting, &mut viewport.ground) {
            let arrivals = ground.follow(gpu, stream, &mut budget);
            if arrivals > 0 {
                self.terrain.build(
                    gpu,
                    &mut viewport.profiler.compute(encoder, "tiles"),
                    arrivals,
                    &[&ground.resources(), &basics],
                );
            }
        }
        viewport.population.follow(gpu, scene, &mut budget);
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
        viewport.population.set_shapes(gpu, &table);
        let hash = Dice(0).bytes(bytemuck::cast_slice(&table.records)).0;
        viewport.changed |=
            std::mem::replace(&mut viewport.shapes_hash, hash) != hash || budget.is_touched();
        self.has_worked |= budget.progress() < 1.0;
        budget.progress()
    }

    /// Draws one frame. The scene is rendered at `scale` times the target's size.
    pub fn draw(
        &mut self,
        viewport: &mut Viewport,
        scene: &Scene,
        target: &wgpu::TextureView,
        scale: f32,
    ) {
        let size = scaled([target.texture().width(), target.texture().height()], scale);
        if viewport.targets.size != size {
            viewport.targets = Targets::new(&self.gpu, size);
            viewport.cut();
        }
        let mut encoder = self.gpu.encoder();
        viewport.profiler.begin();
        self.upload(viewport, scene, FRAME_BUDGET, &mut encoder);
        if viewport.changed || !viewport.past.has_finished(scene) {
            self.record(viewport, scene, &mut encoder);
            self.has_worked = true;
        }
        let shared = Shared::of(viewport);
        let main_view = [("view", viewport.views[0].as_entire_binding())];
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
            viewport.profiler.raster("display"),
        );
        self.light.show(&self.gpu, &mut pass, &resources);
        self.motes.record(&self.gpu, &mut pass, scene, &resources);
        drop(pass);
        viewport
            .profiler
            .end(&mut encoder, &viewport.population.counters);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// The last frame again, at another size, unless there has been none.
    pub fn copy_of(&self, viewport: &Viewport, size: [u32; 2]) -> Option<wgpu::TextureView> {
        (viewport.past.frames > 0).then(|| {
            let (shared, canvas, mut encoder) =
                (Shared::of(viewport), self.canvas(size), self.gpu.encoder());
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
    fn record(&self, viewport: &mut Viewport, scene: &Scene, encoder: &mut wgpu::CommandEncoder) {
        let size = viewport.targets.size;
        let (gpu, preset, first_frame) = (&self.gpu, &self.preset, viewport.past.frames == 0);
        let (frame, views) = viewport.past.advance(
            scene,
            preset,
            size,
            &mut viewport.cascades,
            std::mem::take(&mut viewport.changed),
        );
        gpu.write(&viewport.frame, 0, &[frame]);
        // Sharper pictures keep their meshes farther out, though not in full proportion: triangles cost the same at any size.
        let sharpness =
            (size[1] as f32 / 1080.0 * 0.577 / (scene.camera.field_of_view / 2.0).tan()).powf(0.7);
        viewport.population.aim(
            gpu,
            encoder,
            scene,
            &views,
            preset.level_ends_m.map(|end| end * sharpness),
        );

        let shared = Shared::of(viewport);
        let Viewport {
            profiler,
            population,
            targets,
            ground,
            scenery,
            ..
        } = viewport;
        if let (Setting::Outdoors(stream), Some(scenery)) = (&scene.setting, scenery.as_mut()) {
            scenery.follow(gpu, stream, scene);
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
            ("view", viewport.views[0].as_entire_binding()),
            ("meshes", self.nursery.meshes.as_entire_binding()),
            ("sheets", texture(&self.nursery.sheets)),
            ("barks", texture(&self.nursery.barks)),
            ("impostor_colours", texture(&self.impostors.colours)),
            ("impostor_normals", texture(&self.impostors.normals)),
        ]);
        let in_view = |index: usize| [("view", viewport.views[index].as_entire_binding())];
        let (plants, main) = ((&*population, &self.nursery), [&all[..]]);
        let (surface, depth) = (targets.surface.each_ref(), Some(&targets.depth));

        self.plants.cull(
            gpu,
            &mut profiler.compute(encoder, "cull"),
            population,
            &all,
        );
        for (index, view) in views
            .0
            .iter()
            .enumerate()
            .filter_map(|(index, view)| Some((index, (*view)?)))
        {
            gpu.write(&viewport.views[index], 0, &[view]);
            if let Some(cascade) = index.checked_sub(1) {
                let map = slice(&viewport.shadow_maps, cascade as u32, 0);
                let name = if cascade == 0 {
                    "near shadows"
                } else {
                    "far shadows"
                };
                let mut pass = raster_pass(encoder, &[], Some(&map), false, profiler.raster(name));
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
                profiler.raster("plant meshes"),
            ),
            plants,
            0,
            &main,
        );
        self.plants.impostors(
            gpu,
            &mut raster_pass(encoder, &surface, depth, true, profiler.raster("impostors")),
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
                profiler.raster("boulders and houses"),
            );
            let triangles = self.props.record(gpu, &mut pass, scenery, 0, &main);
            profiler.count(triangles);
        }
        if let (Setting::Outdoors(stream), Some(ground), Some(view)) =
            (&scene.setting, &ground, &views.0[0])
        {
            ground.shade_floors(gpu, &scene.stands, scene.calendar.years);
            let selection = ground.select(gpu, stream, &scene.camera, view, preset.grass_m);
            let mut pass = raster_pass(
                encoder,
                &surface,
                depth,
                true,
                profiler.raster("ground and grass"),
            );
            let triangles = self
                .terrain
                .record(gpu, &mut pass, ground, &selection, &main);
            profiler.count(triangles);
        }
        self.light.sky(
            gpu,
            &mut profiler.compute(encoder, "sky"),
            &all,
            ground.is_some(),
            first_frame,
        );
        self.light.lighting(
            gpu,
            &mut profiler.compute(encoder, "lighting"),
            &all,
            targets,
            &frame,
        );
        self.light.resolve(
            gpu,
            &mut profiler.compute(encoder, "anti-aliasing"),
            &all,
            size,
        );
    }

    /// How many frames make a still picture.
    pub fn settling_frames(&self) -> u32 {
        if self.gpu.is_software() { 9 } else { 26 }
    }

    /// Waits until all that the scene needs is on the GPU. The next frame starts afresh.
    pub fn supply_all(&mut self, viewport: &mut Viewport, scene: &Scene) -> Result<()> {
        while self.supply(viewport, scene, LOADING_BUDGET) < 1.0 {
            self.gpu.finish()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        viewport.cut();
        Ok(())
    }

    /// Draws the whole scene until the picture is smooth.
    pub fn draw_settled(
        &mut self,
        viewport: &mut Viewport,
        scene: &Scene,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        self.supply_all(viewport, scene)?;
        for _ in 0..self.settling_frames() {
            self.draw(viewport, scene, target, 1.0);
            self.gpu.finish()?;
        }
        Ok(())
    }
}

/// The size at which a picture of `size` is rendered.
pub fn scaled(size: [u32; 2], scale: f32) -> [u32; 2] {
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}

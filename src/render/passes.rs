//! The frame, from top to bottom.
//!
//! A pass is a type. `new` makes its pipelines, `prepare` writes what it needs for this frame, if
//! anything, and `record` records it. What it keeps for one viewport is in `viewport.rs`.

use super::animals::AnimalPass;
use super::frame::{Frame, FrameBindings};
use super::gpu::{Attachments, BindGroup, Gpu, Load, Recorder, UploadBudget, joined};
use super::ground::{GroundPass, TilePass};
use super::lighting::LightingPass;
use super::motes::MotePass;
use super::occlusion::PyramidPass;
use super::plants::{Choice, CullingPass, ImpostorPass, MeshPass, NearPass, PlantAssets};
use super::post::{AntiAliasingPass, DevelopPass, DisplayPass, GlarePass};
use super::preset::Preset;
use super::props::PropPass;
use super::sky::SkyPass;
use super::vicinity::VicinityPass;
use super::viewport::{SceneData, ScreenData};
use crate::scene::{Object, Scene};
use wgpu::{TextureFormat, TextureView};

pub struct Passes {
    tiles: TilePass,
    vicinity: VicinityPass,
    culling: CullingPass,
    pyramid: PyramidPass,
    near_plants: NearPass,
    meshes: MeshPass,
    impostors: ImpostorPass,
    props: PropPass,
    animals: AnimalPass,
    ground: GroundPass,
    sky: SkyPass,
    lighting: LightingPass,
    anti_aliasing: AntiAliasingPass,
    glare: GlarePass,
    develop: DevelopPass,
    display: DisplayPass,
    motes: MotePass,
}

impl Passes {
    pub fn new(gpu: &Gpu, preset: &Preset, target: TextureFormat) -> Self {
        // Drivers are slow to compile shaders, and can do several at once.
        std::thread::scope(|scope| {
            let meshes = scope.spawn(|| MeshPass::new(gpu, preset));
            let culling = scope.spawn(|| CullingPass::new(gpu));
            let near_plants = scope.spawn(|| NearPass::new(gpu, preset));
            let impostors = scope.spawn(|| ImpostorPass::new(gpu, preset));
            let props = scope.spawn(|| PropPass::new(gpu));
            let animals = scope.spawn(|| AnimalPass::new(gpu));
            let ground = scope.spawn(|| GroundPass::new(gpu, preset));
            let sky = scope.spawn(|| SkyPass::new(gpu));
            let lighting = scope.spawn(|| LightingPass::new(gpu, preset));
            let anti_aliasing = scope.spawn(|| AntiAliasingPass::new(gpu));
            let vicinity = scope.spawn(|| VicinityPass::new(gpu, preset));
            let motes = scope.spawn(|| MotePass::new(gpu, target));
            Self {
                tiles: TilePass::new(gpu),
                pyramid: PyramidPass::new(gpu),
                culling: joined(culling),
                anti_aliasing: joined(anti_aliasing),
                glare: GlarePass::new(gpu),
                vicinity: joined(vicinity),
                develop: DevelopPass::new(gpu),
                display: DisplayPass::new(gpu, target),
                near_plants: joined(near_plants),
                meshes: joined(meshes),
                impostors: joined(impostors),
                props: joined(props),
                animals: joined(animals),
                ground: joined(ground),
                sky: joined(sky),
                lighting: joined(lighting),
                motes: joined(motes),
            }
        })
    }

    /// Uploads and builds the ground that has come. This also runs while a world is loading.
    pub fn upload_ground(
        &self,
        recorder: &mut Recorder,
        scene: &Scene,
        frame: &BindGroup<FrameBindings>,
        data: &mut SceneData,
        budget: &mut UploadBudget,
    ) {
        if let Some((outdoors, terrain)) = scene.outdoors().zip(data.terrain.as_mut()) {
            let gpu = recorder.gpu();
            data.land_shadow.follow(gpu, outdoors.relief);
            self.tiles.prepare(gpu, outdoors, terrain, budget);
            self.tiles.record(recorder, frame, terrain);
        }
    }

    /// Begins the picture. Outdoors this has no need of the nearest level, so the GPU is busy with
    /// it while that is chosen.
    pub fn record_plant_shadows(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        assets: &PlantAssets,
        data: &SceneData,
        screen: &ScreenData,
    ) {
        let lists = &data.draw_lists;
        for view in frame.views.renewed_shadows() {
            let plants = self.culling.prepare(frame, view, &data.population, lists);
            self.culling.record(
                recorder,
                frame,
                plants,
                Choice::All,
                &screen.pyramid,
                assets,
            );
            let mut pass = data.shadow_maps.pass(recorder, view, Load::Clear);
            // Under a low sun, far trees hide most of the near ones.
            self.impostors.draw(&mut pass, frame, view, lists, assets);
            self.meshes.draw(&mut pass, frame, view, lists, assets);
            self.near_plants
                .draw(&mut pass, frame, view, &data.near_plants, assets);
            drop(pass);
            recorder.flush();
        }
    }

    /// Makes the rest of the picture. A scene that has stood still for a while skips all of this.
    ///
    /// Each pass is prepared as late as it can be, so that the GPU is busy meanwhile with what has
    /// been flushed.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        assets: &PlantAssets,
        data: &mut SceneData,
        screen: &mut ScreenData,
    ) {
        // Surfaces write colour, normal and occlusion into the G-buffer. Plants come first, since
        // they hide much of what is dearer.
        let is_outdoors = frame.scene.outdoors().is_some();
        let lists = &data.draw_lists;
        let plants = self
            .culling
            .prepare(frame, &frame.views.main, &data.population, lists);
        let record_plants = |recorder: &mut Recorder, choice| {
            self.culling
                .record(recorder, frame, plants, choice, &screen.pyramid, assets);
            self.meshes.record(recorder, frame, lists, assets);
            self.impostors.record(recorder, frame, lists, assets);
        };
        self.near_plants
            .record(recorder, frame, &data.near_plants, assets);
        record_plants(
            recorder,
            if is_outdoors {
                Choice::SeenBefore
            } else {
                Choice::All
            },
        );
        recorder.flush();

        data.vicinity
            .follow(frame.gpu, frame.scene, lists.shapes(), frame.index);
        self.vicinity.record(recorder, frame, &data.vicinity);
        self.props.prepare(frame, &mut data.props);
        self.props.record(recorder, frame, &data.props);
        self.animals.prepare(frame, &mut data.figures);
        self.animals.record(recorder, frame, &data.figures);
        self.ground.prepare(frame, data.terrain.as_mut());
        self.ground.record(recorder, frame, data.terrain.as_ref());
        if is_outdoors {
            self.pyramid.record(recorder, frame, &screen.pyramid);
            record_plants(recorder, Choice::NewlySeen);
        }
        recorder.flush();

        self.record_other_shadows(recorder, frame, data);
        self.sky
            .record(recorder, frame, &data.sky, &data.land_shadow, &screen.meter);
        self.lighting.prepare(frame, &screen.lighting);
        self.lighting.record(recorder, frame, &screen.lighting);

        let have_objects_moved = frame.scene.objects.iter().any(Object::is_moving);
        screen
            .motion
            .prepare(have_objects_moved || data.figures.has_motion());
        screen.motion.record(recorder, frame, |pass| {
            self.props.draw_motion(pass, frame, &data.props);
            self.animals.draw_motion(pass, frame, &data.figures);
        });
        self.anti_aliasing
            .record(recorder, frame, &screen.anti_aliasing, &screen.motion);
        self.glare.record(recorder, frame, &screen.glare);
        self.develop.record(recorder, frame, &screen.develop);
    }

    fn record_other_shadows(&self, recorder: &mut Recorder, frame: &Frame, data: &mut SceneData) {
        let maps = &mut data.shadow_maps;
        for shadow in &frame.views.shadows {
            let view = &shadow.view;
            if shadow.is_renewed {
                self.props.draw(
                    &mut maps.pass(recorder, view, Load::Keep),
                    frame,
                    view,
                    &data.props,
                );
            }
            let has_animals = self.animals.have_shadows(frame, view, &data.figures);
            maps.make_room_for_animals(recorder, shadow, has_animals);
            if has_animals {
                let pass = &mut maps.pass(recorder, view, Load::Keep);
                self.animals.draw_shadows(pass, frame, view, &data.figures);
            }
        }
    }

    /// Puts the last picture on a target, with the motes of `scene` over it.
    pub fn present(
        &self,
        recorder: &mut Recorder,
        scene: &Scene,
        frame: &BindGroup<FrameBindings>,
        screen: &ScreenData,
        target: &TextureView,
    ) {
        self.motes.prepare(recorder.gpu(), scene);
        // The picture covers it all.
        let pass = &mut recorder.raster_pass("display", Attachments::colour(target, Load::Keep));
        self.display.draw(pass, frame, &screen.picture);
        self.motes.draw(pass, scene, frame, &screen.motes);
    }

    pub fn display(&self) -> &DisplayPass {
        &self.display
    }
}

//! What the renderer draws, judged by its pixels. All of these need a graphics adapter.

use crate::botany::{SHADER_FIELDS, nudged};
use crate::support::{BUILT_IN, WILDS, game, game_when, kind};
use image::RgbImage;
use std::path::Path;
use wildseed::botany::Kind;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::Species;
use wildseed::ecology::Storey;
use wildseed::game::places::Place;
use wildseed::land::calendar::{Calendar, Season};
use wildseed::quality::Quality;
use wildseed::render::Viewport;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::render::{LOADING_BUDGET, Renderer};
use wildseed::scene::{Scene, Specimen};

/// What a pixel of the depths holds where nothing was drawn.
const NOTHING: [u8; 4] = [0; 4];

struct Studio {
    gpu: Gpu,
    renderer: Renderer,
    viewport: Viewport,
}

impl Studio {
    fn new(quality: Quality) -> Self {
        let gpu = Gpu::headless().unwrap();
        let renderer = Renderer::new(&gpu, quality, CANVAS_FORMAT);
        Self {
            viewport: renderer.specimen_viewport(),
            gpu,
            renderer,
        }
    }

    /// The share of a portrait's pixels that the plant covers.
    fn coverage(&mut self, specimen: &Specimen, side: u32, frames: u32) -> f32 {
        let size = [side; 2];
        let bounds = self.renderer.grow(&specimen.shape).bounds;
        let canvas = self.gpu.canvas(size);
        let month = specimen.shape.kind.portrait_month();
        let scene = Scene::portrait(specimen, bounds, month, size);
        while self
            .renderer
            .supply(&mut self.viewport, &scene, LOADING_BUDGET)
            < 1.0
        {}
        self.viewport.cut();
        let mut covered = 0;
        for _ in 0..frames {
            self.renderer.draw(&mut self.viewport, &scene, &canvas, 1.0);
            let depths = self.gpu.picture(self.viewport.depths()).unwrap();
            covered += depths.pixels().filter(|pixel| pixel.0 != NOTHING).count();
        }
        covered as f32 / (side * side * frames) as f32
    }

    fn picture(&mut self, species: Species, month: f32, seconds: f64) -> image::RgbaImage {
        const SIZE: [u32; 2] = [96; 2];

        let mut specimen = Specimen::full_grown(Kind::new(species));
        specimen.wind = 1.0;
        let bounds = self.renderer.grow(&specimen.shape).bounds;
        let mut scene = Scene::portrait(&specimen, bounds, month, SIZE);
        scene.calendar.seconds = seconds;
        let canvas = self.gpu.canvas(SIZE);
        self.renderer
            .draw_settled(&mut self.viewport, &scene, &canvas)
            .unwrap();
        self.gpu.picture(&canvas).unwrap()
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn crowns_cover_as_much_at_every_level_and_mip() {
    let mut studio = Studio::new(Quality::Medium);
    let mut faults = Vec::new();
    for kind in BUILT_IN
        .kinds()
        .into_iter()
        .filter(|kind| Storey::of(kind) != Storey::Ground)
    {
        let mut specimen = Specimen::full_grown(kind.clone());
        let finest = studio.coverage(&specimen, 384, 1);
        assert!(finest > 0.01, "{}", kind.id);
        // Each halving of the picture takes the textures one mip down.
        for (level, side, frames) in [
            (0, 96, 2),
            (1, 192, 1),
            (2, 96, 2),
            (2, 48, 4),
            (3, 96, 2),
            (3, 24, 8),
        ] {
            specimen.level = level;
            let change = studio.coverage(&specimen, side, frames) / finest - 1.0;
            if change.abs() > 0.15 {
                let percent = change * 100.0;
                faults.push(format!(
                    "{} at level {level} in {side} px: {percent:+.0}%",
                    kind.id
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn wind_season_and_the_fields_that_only_shaders_read_change_the_picture() {
    let mut studio = Studio::new(Quality::Low);
    let birch = Species::clone(&kind("silver-birch"));
    let autumn = Season::Autumn.month();
    let plain = studio.picture(birch.clone(), autumn, 1.0);
    assert!(studio.picture(birch.clone(), autumn, 1.0) == plain);
    assert!(studio.picture(birch.clone(), autumn, 1.5) != plain);
    assert!(studio.picture(birch.clone(), Season::Winter.month(), 1.0) != plain);
    for path in SHADER_FIELDS {
        assert!(
            studio.picture(nudged(&birch, path), autumn, 1.0) != plain,
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn rendering_leaves_the_game_as_it_was_and_the_ground_has_no_cracks() {
    let Studio {
        gpu, mut renderer, ..
    } = Studio::new(Quality::Low);
    let mut camera = Place::Mountain.camera(&WILDS);
    camera.at.y += 900.0;
    camera.pitch = -0.85;
    let mut game = game(camera);
    let mut viewport = renderer.world_viewport();
    let canvas = gpu.canvas([480, 270]);
    game.stream.wait();
    let facts = || {
        let tiles = game.stream.tiles().len();
        (game.hash(), game.camera, game.calendar(), tiles)
    };
    let before = facts();
    renderer
        .draw_settled(&mut viewport, &game.scene(), &canvas)
        .unwrap();
    assert_eq!(facts(), before);
    // Looking down across several rings, every pixel is ground or a plant.
    let depths = gpu.picture(viewport.depths()).unwrap();
    assert!(depths.pixels().all(|pixel| pixel.0 != NOTHING));
}

const LOOK_SIZE: [u32; 2] = [256, 144];

/// The root mean square, in levels of 255. Drivers differ in single pixels, so blocks of sixteen
/// are compared.
fn difference(before: &RgbImage, now: &RgbImage) -> f32 {
    let [width, height] = LOOK_SIZE.map(|side| side / 4);
    let [before, now] =
        [before, now].map(|picture| image::imageops::thumbnail(picture, width, height));
    let squares = before
        .iter()
        .zip(now.iter())
        .map(|(&before, &now)| f32::from(before.abs_diff(now)).powi(2));
    (squares.sum::<f32>() / now.len() as f32).sqrt()
}

/// To accept a new look, copy the picture that the failure names over its reference.
#[test]
#[ignore = "needs a graphics adapter"]
fn the_world_looks_as_it_did() {
    let Studio {
        gpu, mut renderer, ..
    } = Studio::new(Quality::Low);
    let views = [
        ("forest", Place::Forest, 9.5, Season::Autumn),
        ("lake", Place::Lake, 18.5, Season::Summer),
        ("village", Place::Village, 11.0, Season::Spring),
        ("vista", Place::Vista, 23.0, Season::Winter),
    ];
    let mut faults = Vec::new();
    for (name, place, hour, season) in views {
        let calendar = Calendar {
            hour,
            ..Calendar::in_month(season.month())
        };
        let mut game = game_when(place.camera(&WILDS), calendar);
        let canvas = gpu.canvas(LOOK_SIZE);
        game.stream.wait();
        let mut viewport = renderer.world_viewport();
        renderer
            .draw_settled(&mut viewport, &game.scene(), &canvas)
            .unwrap();
        let picture = image::DynamicImage::from(gpu.picture(&canvas).unwrap()).into_rgb8();
        let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        picture.save(&drawn).unwrap();
        let reference =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/looks/{name}.png"));
        let levels = image::open(&reference)
            .map_or(f32::MAX, |before| difference(&before.into_rgb8(), &picture));
        if levels > 5.0 {
            faults.push(format!(
                "{} is {levels:.1} levels from {}",
                drawn.display(),
                reference.display()
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wireframe_is_inked_where_its_plant_stands() {
    const SIZE: [u32; 2] = [256; 2];

    let mut studio = Studio::new(Quality::Low);
    let birch = kind("silver-birch");
    let model = Model::grow(&birch, birch.prime());
    let bounds = studio
        .renderer
        .grow(&Specimen::full_grown(birch).shape)
        .bounds;
    let triangles = &model.indices[..model.levels[0].organs.end as usize];
    let first_edges = triangles.chunks(3).flat_map(|corners| &corners[..2]);
    let ends: Vec<_> = first_edges
        .map(|&end| model.vertices[end as usize])
        .collect();
    let mut wireframe = studio.renderer.wireframe();
    wireframe.set(&ends);
    let canvas = studio.gpu.canvas(SIZE);
    wireframe.draw(&bounds.portrait(SIZE), &canvas);

    let picture = studio.gpu.picture(&canvas).unwrap();
    let [red, green, _, alpha] = picture[(128, 100)].0;
    assert!(green > red && alpha > 0, "the crown is not green");
    let is_brown = |x| picture[(x, 235)][0] > picture[(x, 235)][1];
    assert!((120..136).any(is_brown), "the trunk is not brown");
    assert_eq!(picture[(5, 5)].0, NOTHING);
}

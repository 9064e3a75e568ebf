use crate::botany::{SHADER_FIELDS, nudged};
use crate::support::{BUILT_IN, WILDS, game, game_when, kind};
use std::path::Path;
use wildseed::botany::Kind;
use wildseed::botany::species::Species;
use wildseed::ecology::Storey;
use wildseed::game::places::Place;
use wildseed::land::calendar::{Calendar, Season};
use wildseed::quality::Quality;
use wildseed::render::Viewport;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::render::{LOADING_BUDGET, Renderer};
use wildseed::scene::{Scene, Specimen};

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
        let (bounds, canvas) = (
            self.renderer.grow(&specimen.shape).bounds,
            self.gpu.canvas([side; 2]),
        );
        let scene = Scene::portrait(
            specimen,
            bounds,
            specimen.shape.kind.portrait_month(),
            [side; 2],
        );
        while self
            .renderer
            .supply(&mut self.viewport, &scene, LOADING_BUDGET)
            < 1.0
        {}
        self.viewport.cut();
        let covered = (0..frames).map(|_| {
            self.renderer.draw(&mut self.viewport, &scene, &canvas, 1.0);
            self.gpu
                .picture(self.viewport.normals())
                .unwrap()
                .pixels()
                .filter(|pixel| pixel.0 != [0; 4])
                .count()
        });
        covered.sum::<usize>() as f32 / (side * side * frames) as f32
    }

    fn picture(&mut self, species: Species, month: f32, seconds: f64) -> image::RgbaImage {
        let mut specimen = Specimen::full_grown(Kind::new(species));
        specimen.wind = 1.0;
        let mut scene = Scene::portrait(
            &specimen,
            self.renderer.grow(&specimen.shape).bounds,
            month,
            [96; 2],
        );
        scene.calendar.seconds = seconds;
        let canvas = self.gpu.canvas([96; 2]);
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
            faults.extend((change.abs() > 0.15).then(|| {
                format!(
                    "{} at level {level} in {side} px: {:+.0}%",
                    kind.id,
                    change * 100.0
                )
            }));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn wind_season_and_the_fields_that_only_shaders_read_change_the_picture() {
    let (mut studio, birch, autumn) = (
        Studio::new(Quality::Low),
        Species::clone(&kind("silver-birch")),
        Season::Autumn.month(),
    );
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
    (camera.at.y, camera.pitch) = (camera.at.y + 900.0, -0.85);
    let (mut game, mut viewport, canvas) = (
        game(camera),
        renderer.world_viewport(),
        gpu.canvas([480, 270]),
    );
    game.stream.wait();
    let before = (
        game.hash(),
        game.camera,
        game.calendar(),
        game.stream.tiles().len(),
    );
    renderer
        .draw_settled(&mut viewport, &game.scene(), &canvas)
        .unwrap();
    assert_eq!(
        (
            game.hash(),
            game.camera,
            game.calendar(),
            game.stream.tiles().len()
        ),
        before
    );
    // Looking down across several rings, every pixel is ground or a plant.
    assert!(
        gpu.picture(viewport.normals())
            .unwrap()
            .pixels()
            .all(|pixel| pixel.0 != [0; 4])
    );
}

/// To accept a new look, copy the picture that the failure names over its reference.
#[test]
#[ignore = "needs a graphics adapter"]
fn the_world_looks_as_it_did() {
    const SIZE: [u32; 2] = [256, 144];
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
        let canvas = gpu.canvas(SIZE);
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
        // Drivers differ in single pixels, so blocks of sixteen are compared.
        let blocks = |picture: &image::RgbImage| {
            image::imageops::thumbnail(picture, SIZE[0] / 4, SIZE[1] / 4)
        };
        let off = image::open(&reference).map_or(f32::MAX, |reference| {
            let (before, now) = (blocks(&reference.into_rgb8()), blocks(&picture));
            let squares = before
                .iter()
                .zip(now.iter())
                .map(|(&before, &now)| f32::from(before.abs_diff(now)).powi(2));
            (squares.sum::<f32>() / now.len() as f32).sqrt()
        });
        faults.extend((off > 5.0).then(|| {
            format!(
                "{} is {off:.1} levels from {}",
                drawn.display(),
                reference.display()
            )
        }));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

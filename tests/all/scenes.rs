//! A scene that is written by hand, with no world behind it. These need a graphics adapter.

use crate::support::kind;
use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};
use image::RgbaImage;
use std::collections::BTreeMap;
use std::sync::Arc;
use wildseed::botany::storey::Storey;
use wildseed::land::buildings::{Material, Vertex};
use wildseed::land::calendar::Calendar;
use wildseed::land::grid::Grid;
use wildseed::quality::Quality;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::render::{Preset, Renderer, Viewport};
use wildseed::scene::ground::{
    COVER_SIDE, Cover, HEIGHTS_SIDE, Mark, RELIEF_SIDE, Relief, TOP_LEVEL, Tile, TileKey,
};
use wildseed::scene::plants::{Instance, STANDS, STEPS_PER_M, Shape, Stand, StandKey};
use wildseed::scene::{Camera, Object, Optics, Outdoors, Scene, Setting};

const SIZE: [u32; 2] = [320, 180];
const GROUND_M: f32 = 10.0;
/// The camera stands here, in a mild latitude, and faces along X.
const HERE: DVec3 = DVec3::new(30_000.0, GROUND_M as f64, 30_000.0);
const WALL_AHEAD_M: f64 = 6.0;
const WALL_SIDE_M: f32 = 3.0;

/// A level meadow with one oak far to the left, and a red stone wall that can be put anywhere.
struct Meadow {
    tiles: BTreeMap<TileKey, Tile>,
    relief: Arc<Relief>,
    oak: Shape,
    stand: Stand,
    wall: Arc<[Vertex]>,
}

impl Meadow {
    fn new() -> Self {
        let dry = Mark {
            depth: i16::MIN,
            ..Mark::default()
        };
        let mild_and_wet = Cover {
            temperature: 150,
            rain: 170,
            wetness: 160,
            current: [128; 2],
            ..Cover::default()
        };
        let tile = |level| Tile {
            key: TileKey::around(DVec2::new(HERE.x, HERE.z), level),
            year: 0,
            heights: vec![GROUND_M; HEIGHTS_SIDE.pow(2)].into(),
            marks: vec![dry; HEIGHTS_SIDE.pow(2)].into(),
            cover: vec![mild_and_wet; COVER_SIDE.pow(2)].into(),
            lowest: GROUND_M,
            highest: GROUND_M,
        };
        let level = Grid::new(RELIEF_SIDE, |_| GROUND_M);
        let oak = kind("english-oak");
        let tree = Instance {
            x: ((HERE.x + 60.0) * STEPS_PER_M) as i32,
            z: ((HERE.z - 40.0) * STEPS_PER_M) as i32,
            y: GROUND_M,
            ..Instance::plain(0)
        };
        Self {
            tiles: (0..=TOP_LEVEL)
                .map(tile)
                .map(|tile| (tile.key, tile))
                .collect(),
            relief: Arc::new(Relief {
                heights: level.clone(),
                valley_floors: level,
            }),
            oak: Shape::standing(oak.clone(), oak.prime(), 1),
            stand: Stand::new(StandKey::around(tree.at(), Storey::Canopy), vec![tree]),
            wall: wall(),
        }
    }

    /// Puts oaks so far ahead and to the right, in place of the one.
    fn plant(&mut self, places: impl IntoIterator<Item = [f64; 2]>) {
        let tree = |[ahead_m, right_m]: [f64; 2]| Instance {
            x: ((HERE.x + ahead_m) * STEPS_PER_M) as i32,
            z: ((HERE.z + right_m) * STEPS_PER_M) as i32,
            y: GROUND_M,
            ..Instance::plain(0)
        };
        self.stand = Stand::new(self.stand.key, places.into_iter().map(tree).collect());
    }

    /// With the wall's middle this far to the right, now and in the last frame.
    fn scene(&self, right_m: f64, last_right_m: f64) -> Scene<'_> {
        let put =
            |right_m| DAffine3::from_translation(HERE + DVec3::new(WALL_AHEAD_M, 0.0, right_m));
        let reach = Preset::of(Quality::Low).reach;
        Scene {
            camera: Camera::new(HERE + DVec3::Y * f64::from(WALL_SIDE_M / 2.0), 0.0, 0.0),
            calendar: Calendar::default(),
            shapes: std::slice::from_ref(&self.oak),
            stands: vec![&self.stand],
            animals: Vec::new(),
            objects: vec![Object {
                mesh: self.wall.clone(),
                transform: put(right_m),
                last_transform: put(last_right_m),
            }],
            setting: Setting::Outdoors(Outdoors {
                land: Default::default(),
                tiles: &self.tiles,
                relief: &self.relief,
                reach,
                trees_m: reach.canopy_m,
                surface_m: GROUND_M,
                dampness: 0.5,
                warming_c: 0.0,
                has_lens: false,
                motes: Vec::new(),
                blooms: Vec::new(),
            }),
        }
    }
}

/// A square that stands on the origin and faces the camera.
fn wall() -> Arc<[Vertex]> {
    let corners = [
        [0.0, 0.0],
        [1.0, 0.0],
        [0.0, 1.0],
        [1.0, 0.0],
        [1.0, 1.0],
        [0.0, 1.0],
    ];
    let vertex = |corner| {
        let uv = Vec2::from(corner) * WALL_SIDE_M;
        Vertex {
            position: Vec3::new(0.0, uv.y, uv.x - WALL_SIDE_M / 2.0),
            uv,
            normal: [-127, 0, 0, 127],
            finish: [230, 60, 50, Material::Stone as u8],
        }
    };
    corners.map(vertex).into()
}

struct Screen {
    renderer: Renderer,
    viewport: Viewport,
    canvas: wgpu::TextureView,
}

impl Screen {
    fn new() -> Self {
        Self::of(Renderer::new(
            &Gpu::headless().unwrap(),
            Quality::Low,
            CANVAS_FORMAT,
        ))
    }

    fn with(preset: Preset) -> Self {
        let gpu = Gpu::headless().unwrap();
        Self::of(Renderer::with_preset(
            &gpu,
            Quality::Low,
            preset,
            CANVAS_FORMAT,
        ))
    }

    fn of(renderer: Renderer) -> Self {
        Self {
            viewport: renderer.world_viewport(),
            canvas: renderer.canvas(SIZE),
            renderer,
        }
    }

    fn settled(&mut self, scene: &Scene) -> RgbaImage {
        self.renderer
            .draw_settled(&mut self.viewport, scene, &self.canvas)
            .unwrap();
        self.renderer.gpu.picture(&self.canvas).unwrap()
    }

    fn next_frame(&mut self, scene: &Scene) -> RgbaImage {
        self.renderer
            .draw(&mut self.viewport, scene, &self.canvas, 1.0);
        self.renderer.gpu.picture(&self.canvas).unwrap()
    }
}

/// The mean column of the pixels that are red.
fn wall_column(picture: &RgbaImage) -> f32 {
    let is_red = |[red, green, _, _]: [u8; 4]| u32::from(red) > 2 * u32::from(green);
    let red = picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| is_red(pixel.0));
    let columns: Vec<_> = red.map(|(x, _, _)| x as f32 + 0.5).collect();
    assert!(
        columns.len() > 2000,
        "only {} pixels are red",
        columns.len()
    );
    columns.iter().sum::<f32>() / columns.len() as f32
}

/// Where the wall should be seen.
fn column_of(right_m: f64) -> f32 {
    let half_height = Camera::new(HERE, 0.0, 0.0).field_of_view / 2.0;
    let pixels_per_m = SIZE[1] as f32 / 2.0 / half_height.tan() / WALL_AHEAD_M as f32;
    SIZE[0] as f32 / 2.0 + right_m as f32 * pixels_per_m
}

/// The mean difference in red, over the middle of a wall that is straight ahead.
fn difference_on_wall(a: &RgbaImage, b: &RgbaImage) -> f32 {
    const SIDE: u32 = 50;
    let [left, top] = SIZE.map(|side| (side - SIDE) / 2);
    let pixels = (0..SIDE * SIDE).map(|index| (left + index % SIDE, top + index / SIDE));
    let differences = pixels.map(|at| f32::from(a[at][0].abs_diff(b[at][0])));
    differences.sum::<f32>() / (SIDE * SIDE) as f32
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_scene_written_by_hand_shows_its_ground_its_tree_and_its_object() {
    let meadow = Meadow::new();
    let mut screen = Screen::new();
    let picture = screen.settled(&meadow.scene(2.0, 2.0));
    assert!((wall_column(&picture) - column_of(2.0)).abs() < 2.0);
    let [red, green, blue] = mean_colour(&picture, [45, 135], 30);
    assert!(
        green > red && green > blue,
        "the meadow is {red}, {green}, {blue}"
    );

    let depths = screen
        .renderer
        .gpu
        .picture(screen.viewport.depths())
        .unwrap();
    let is_up_on_the_left = |x, y| x < SIZE[0] / 3 && y < SIZE[1] / 2 - 5;
    let crown = depths
        .enumerate_pixels()
        .filter(|&(x, y, depth)| is_up_on_the_left(x, y) && depth.0 != [0; 4]);
    assert!(crown.count() > 500);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_object_that_moves_under_a_still_camera_is_followed_and_stays_sharp() {
    const FRAMES: i32 = 12;
    const STEP_M: f64 = 0.1;

    let meadow = Meadow::new();
    let mut screen = Screen::new();
    let at_rest = screen.settled(&meadow.scene(0.0, 0.0));
    // It slides to the middle, while the scene says that each step is `told_m` long.
    let mut slide = |told_m: f64| {
        let start_m = -f64::from(FRAMES) * STEP_M;
        let at_start = meadow.scene(start_m, start_m);
        let mut picture = screen.settled(&at_start);
        // Until the renderer has stopped drawing it anew.
        while std::mem::take(&mut screen.renderer.has_worked) {
            screen.next_frame(&at_start);
        }
        let mut worst_off_px = 0.0f32;
        for frame in 1..=FRAMES {
            let right_m = start_m + f64::from(frame) * STEP_M;
            picture = screen.next_frame(&meadow.scene(right_m, right_m - told_m));
            worst_off_px = worst_off_px.max((wall_column(&picture) - column_of(right_m)).abs());
        }
        (worst_off_px, difference_on_wall(&picture, &at_rest))
    };
    let (off_px, with_motion) = slide(STEP_M);
    assert!(off_px < 2.0, "it was {off_px} pixels from its place");
    let (_, without_motion) = slide(0.0);
    assert!(
        with_motion < 0.6 * without_motion,
        "it is off by {with_motion} with motion vectors, and by {without_motion} without"
    );
}

/// Of a square of the picture.
fn mean_colour(picture: &RgbaImage, [left, top]: [u32; 2], side: u32) -> [f32; 3] {
    let pixels = (0..side * side).map(|index| (left + index % side, top + index / side));
    let sum = |channel: usize| {
        pixels
            .clone()
            .map(|at| f32::from(picture[at][channel]))
            .sum::<f32>()
    };
    [0, 1, 2].map(|channel| sum(channel) / (side * side) as f32)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wall_is_lit_from_the_side_on_which_the_sky_is_open() {
    let mut screen = Screen::new();
    // A grove stands before the wall or behind it, out of sight. No sun casts a shadow.
    let [open_before, open_behind] = [1.0, -1.0].map(|side| {
        let mut meadow = Meadow::new();
        let tree = |number: i32| Instance {
            x: ((HERE.x + WALL_AHEAD_M + side * f64::from(13 + number / 5 * 8)) * STEPS_PER_M)
                as i32,
            z: ((HERE.z + f64::from(number % 5 * 8 - 16)) * STEPS_PER_M) as i32,
            y: GROUND_M,
            storey: STANDS,
            ..Instance::plain(0)
        };
        meadow.stand = Stand::new(meadow.stand.key, (0..10).map(tree).collect());
        let mut scene = meadow.scene(0.0, 0.0);
        scene.calendar.weather.cloud = 1.0;
        scene.camera.field_of_view = 0.2;
        // Only the wall is in view, so the meter would make up for any shade. It does so only in
        // part.
        mean_colour(&screen.settled(&scene), [120, 50], 80)[0]
    });
    assert!(
        open_before > open_behind * 1.08,
        "{open_before} and {open_behind}"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lens_blurs_what_is_out_of_focus_and_exposure_brightens() {
    let meadow = Meadow::new();
    let mut screen = Screen::new();
    let mut taken_with = |optics| {
        let mut scene = meadow.scene(0.0, 0.0);
        scene.camera.optics = optics;
        screen.settled(&scene)
    };
    let sharp = taken_with(Optics::default());
    let mut lost_with = |focus_m| {
        let wide_open = Optics {
            f_number: Some(0.7),
            focus_m,
            ..Optics::default()
        };
        difference_on_wall(&taken_with(wide_open), &sharp)
    };
    let [by_itself, on_wall, too_near] =
        [None, Some(WALL_AHEAD_M as f32), Some(0.4)].map(&mut lost_with);
    assert!(
        too_near > 3.0 * on_wall.max(by_itself),
        "{by_itself}, {on_wall} and {too_near}"
    );

    let brighter = taken_with(Optics {
        exposure_stops: 1.0,
        ..Optics::default()
    });
    let red = |picture| mean_colour(picture, [140, 70], 40)[0];
    assert!(red(&brighter) > 1.15 * red(&sharp));
}

/// The root mean square, in levels of 255.
fn difference(one: &RgbaImage, other: &RgbaImage) -> f32 {
    let squares = one
        .iter()
        .zip(other.iter())
        .map(|(&one, &other)| f32::from(one.abs_diff(other)).powi(2));
    (squares.sum::<f32>() / one.len() as f32).sqrt()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_tree_behind_a_wall_is_not_drawn_until_the_very_frame_in_which_it_shows() {
    let mut meadow = Meadow::new();
    meadow.plant([[190.0, 0.0], [190.0, -110.0]]);
    let mut screen = Screen::new();
    screen.settled(&meadow.scene(0.0, 0.0));
    screen.viewport.profiler.enabled = true;
    let mut counts = |right_m: f64, seconds: f64| {
        let mut scene = meadow.scene(right_m, right_m);
        scene.calendar.seconds += seconds;
        screen.next_frame(&scene);
        screen.renderer.gpu.finish().unwrap();
        let profile = screen.viewport.profiler.take(&screen.renderer.gpu).unwrap();
        (profile.plants_in_view, profile.plants)
    };
    assert_eq!(counts(0.0, 0.1), (2, 1));
    assert_eq!(counts(4.0, 0.2), (2, 2));
    assert_eq!(counts(4.0, 0.3), (2, 2));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_upscaled_picture_is_nearer_to_a_whole_one_than_a_stretched_picture_is() {
    const FRAMES: u32 = 24;

    let mut meadow = Meadow::new();
    meadow.plant([[30.0, -12.0]]);
    let mut screen = Screen::new();
    let scene = meadow.scene(2.0, 2.0);
    screen.settled(&scene);
    let [whole, upscaled, stretched] =
        [(1.0, true), (0.5, true), (0.5, false)].map(|(scale, upscales)| {
            screen.renderer.upscales = upscales;
            screen.viewport.cut();
            for _ in 0..FRAMES {
                screen
                    .renderer
                    .draw(&mut screen.viewport, &scene, &screen.canvas, scale);
            }
            screen.renderer.gpu.picture(&screen.canvas).unwrap()
        });
    let [upscaled, stretched] = [upscaled, stretched].map(|picture| difference(&picture, &whole));
    assert!(upscaled < 0.9 * stretched, "{upscaled} and {stretched}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn compressed_leaves_and_impostors_take_less_room_and_look_the_same() {
    let mut meadow = Meadow::new();
    meadow.plant([[16.0, -8.0], [60.0, 20.0]]);
    let [(plain, plain_mb), (compressed, compressed_mb)] = [false, true].map(|is_compressed| {
        let preset = Preset {
            compresses_skins: is_compressed,
            compresses_impostors: is_compressed,
            skipped_sheet_mips: 0,
            ..Preset::of(Quality::Low)
        };
        let mut screen = Screen::with(preset);
        let picture = screen.settled(&meadow.scene(50.0, 50.0));
        (picture, screen.renderer.gpu.memory_mb())
    });
    assert!(
        compressed_mb < plain_mb - 150.0,
        "{compressed_mb} and {plain_mb} MB"
    );
    // A leaf's edge may move by a pixel, so blocks of sixteen are compared.
    let [plain, compressed] = [plain, compressed]
        .map(|picture| image::imageops::thumbnail(&picture, SIZE[0] / 4, SIZE[1] / 4));
    let difference = difference(&plain, &compressed);
    assert!(difference > 0.0 && difference < 2.0, "{difference}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pools_that_start_too_small_come_to_draw_the_same_picture() {
    /// The oak takes one more level at each, gives them up, and takes them again with its nearest.
    const DISTANCES_M: [f64; 5] = [70.0, 40.0, 15.0, 70.0, 3.0];

    let mut meadow = Meadow::new();
    let cramped = Preset {
        plant_vertices: 100,
        near_vertices: 300_000,
        ..Preset::of(Quality::Low)
    };
    let mut screens = [cramped, Preset::of(Quality::Low)].map(Screen::with);
    for ahead_m in DISTANCES_M {
        meadow.plant([[ahead_m, -ahead_m / 3.0]]);
        let [cramped, ample] = screens
            .each_mut()
            .map(|screen| screen.settled(&meadow.scene(50.0, 50.0)));
        let difference = difference(&cramped, &ample);
        assert!(difference < 1.0, "{difference} at {ahead_m} m");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn leaves_at_half_the_side_take_less_room_and_look_the_same_from_a_few_paces() {
    let mut meadow = Meadow::new();
    meadow.plant([[16.0, -8.0]]);
    let [(whole, whole_mb), (halved, halved_mb)] = [0, 1].map(|skipped_sheet_mips| {
        let mut screen = Screen::with(Preset {
            skipped_sheet_mips,
            ..Preset::of(Quality::Low)
        });
        let picture = screen.settled(&meadow.scene(50.0, 50.0));
        (picture, screen.renderer.gpu.memory_mb())
    });
    assert!(halved_mb < whole_mb - 40.0, "{halved_mb} and {whole_mb} MB");
    let difference = difference(&whole, &halved);
    assert!(difference < 1.0, "{difference}");
}

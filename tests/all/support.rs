//! What several tests need.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, LazyLock};
use wildseed::botany::Kind;
use wildseed::ecology::Wilds;
use wildseed::game::Game;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::calendar::Calendar;
use wildseed::land::{Land, Seed, atlas};
use wildseed::quality::Quality;
use wildseed::render::Preset;
use wildseed::scene::Camera;
use wildseed::store::DataDir;
use wildseed::store::library::Library;
use wildseed::world::World;

/// An atlas of this side is quick to generate.
pub const COARSE_SIDE: usize = 256;

pub static BUILT_IN: LazyLock<Library> = LazyLock::new(Library::builtin);
/// The default world on a coarse atlas.
pub static WILDS: LazyLock<Arc<Wilds>> =
    LazyLock::new(|| wilds(&Seed::default(), COARSE_SIDE, BUILT_IN.kinds()));

/// The default world, as it is played.
pub static FULL: LazyLock<Arc<Wilds>> =
    LazyLock::new(|| wilds(&Seed::default(), atlas::SIDE, BUILT_IN.kinds()));

pub fn kind(id: &str) -> Arc<Kind> {
    BUILT_IN.resolve(Path::new(id)).unwrap().kind
}

pub fn wilds(seed: &Seed, atlas_side: usize, species: Vec<Arc<Kind>>) -> Arc<Wilds> {
    let land = Land::generate(seed, atlas_side, |_, _| true).unwrap();
    Arc::new(Wilds::new(land, species))
}

/// A new game in [`WILDS`], with the reach of the lowest quality.
pub fn game(camera: Camera) -> Game {
    game_when(camera, Calendar::default())
}

/// The same at another moment of the first year.
pub fn game_when(camera: Camera, calendar: Calendar) -> Game {
    let mut world = World::new(Seed::default(), WILDS.clone());
    world.set_calendar(calendar);
    let snapshot = Snapshot {
        camera,
        ..Snapshot::new(world)
    };
    Game::new(snapshot, Preset::of(Quality::Low).reach)
}

/// The binary, run in an empty folder that is also its data folder, with no display.
pub struct Sandbox(pub tempfile::TempDir);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().expect("no signal"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn data(&self) -> DataDir {
        DataDir(self.0.path().to_owned())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wildseed"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("WILDSEED_DATA_DIR", self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    /// What a run that must succeed prints.
    pub fn ok(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, 0, "{arguments}: {}", outcome.err);
        outcome.out
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(arguments)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Of this whole process.
pub fn resident_mb() -> f64 {
    memory_stats::memory_stats().unwrap().physical_mem as f64 / (1024.0 * 1024.0)
}

/// A PNG file of one colour.
pub fn png([width, height]: [u32; 2], [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let picture = image::RgbaImage::from_pixel(width, height, [red, green, blue, 255].into());
    picture
        .write_with_encoder(image::codecs::png::PngEncoder::new(&mut bytes))
        .unwrap();
    bytes
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in: {text}");
    }
}

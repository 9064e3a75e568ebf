//! Times the game from the start of its process to its first playable frame, on four threads at
//! 1080p and `high`: for a new world of each kind, and then for a continent and for Continue, with
//! few species and with many. Each start is a process of its own.

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wildseed::app::{App, Screen};
use wildseed::botany::{Kind, file};
use wildseed::dice::Dice;
use wildseed::intents::Intents;
use wildseed::land::{LandKind, Seed};
use wildseed::quality::GpuClass;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::screens::loading::Loading;
use wildseed::services::Services;
use wildseed::store::DataDir;
use wildseed::store::library::Library;
use wildseed::store::saves::Save;
use wildseed::store::settings::Settings;

/// The game's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const THREADS: usize = 4;
const SIZE: [u32; 2] = [1920, 1080];
/// As on a 60 Hz display.
const FRAME_TIME: Duration = Duration::from_micros(16_667);
const FEW_SPECIES: usize = 40;
const MANY_SPECIES: usize = 400;
/// In one data folder. The first start makes a new world, and the others continue it.
const STARTS: usize = 3;
const SEEDS: [&str; 3] = ["42", "7", "3"];
/// Tells a child process to time one start. The data folder, the count of species, the land and the
/// seed follow it.
const START_FLAG: &str = "--start";

/// As `wildseed --play` does, without the window.
fn time_start(data: DataDir, species: usize, seed: &Seed, began: Instant) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(THREADS)
        .build_global()?;
    let (label, screen) = match Save::all(&data).pop() {
        Some(save) => ("Continue", Loading::saved(save)?),
        None => {
            let mut library = Library::open(&data);
            library.entries.truncate(species);
            let screen = Loading::new_world(&library, seed.clone(), Default::default());
            ("a new world", screen)
        }
    };
    let gpu = Gpu::headless()?;
    let settings = Settings::for_adapter(GpuClass::Discrete);
    let services = Services::new(&gpu, CANVAS_FORMAT, data, settings);
    let gpu_s = began.elapsed().as_secs_f64();
    let mut app = App::new(services, screen);
    let phases = run_until_playable(&mut app, &gpu, began)?;
    let playable_s = began.elapsed().as_secs_f64();
    println!(
        "{:<11} {:>2}, {species:>3} species, {label:<12}{playable_s:>6.2} s; the GPU was ready at \
         {gpu_s:.2} s, and the phases ended at {phases:.2?}",
        seed.land().name(),
        seed.text()
    );
    app.services.close_world()
}

/// Returns when each phase of loading but the last ended, in seconds.
fn run_until_playable(app: &mut App, gpu: &Gpu, began: Instant) -> Result<Vec<f64>> {
    let mut phases = Vec::new();
    let canvas = gpu.canvas(SIZE);
    let size = egui::Vec2::from(SIZE.map(|side| side as f32));
    while app.screen().name() != "Playing" {
        let frame_began = Instant::now();
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            ..Default::default()
        };
        app.update(input, &Intents::default(), 0.0);
        app.render(&canvas);
        gpu.finish()?;
        if let Screen::Loading(loading) = app.screen() {
            phases.resize(loading.phase(), began.elapsed().as_secs_f64());
        }
        let has_failed = matches!(app.screen(), Screen::StartMenu(_));
        ensure!(!has_failed, "the world did not open");
        std::thread::sleep(FRAME_TIME.saturating_sub(frame_began.elapsed()));
    }
    Ok(phases)
}

/// Writes mutants of the built-in species, until there are `count` species in all.
fn add_species(data: &DataDir, built_in: &[Arc<Kind>], count: usize) -> Result<()> {
    let folder = data.species();
    std::fs::create_dir(&folder)?;
    for (number, kind) in (built_in.len()..count).zip(built_in.iter().cycle()) {
        let text = file::commented(&kind.mutated(Dice(number as u64)));
        std::fs::write(folder.join(format!("relative-{number}.toml")), text)?;
    }
    Ok(())
}

fn start_in_a_child(folder: &Path, species: usize, land: LandKind, seed: &str) -> Result<()> {
    let status = Command::new(std::env::current_exe()?)
        .arg(START_FLAG)
        .arg(folder)
        .args([&species.to_string(), land.name(), seed])
        .status()?;
    ensure!(status.success(), "a start failed");
    Ok(())
}

fn main() -> Result<()> {
    let began = Instant::now();
    let arguments: Vec<_> = std::env::args().collect();
    if let [_, flag, folder, species, land, seed] = &arguments[..]
        && flag == START_FLAG
    {
        let land = LandKind::from_str(land, false).map_err(|problem| anyhow!(problem))?;
        let seed = Seed::new(seed).with_land(land);
        return time_start(DataDir(folder.into()), species.parse()?, &seed, began);
    }
    let built_in = Library::builtin().kinds();
    for land in LandKind::ALL {
        for seed in SEEDS {
            start_in_a_child(tempfile::tempdir()?.path(), built_in.len(), land, seed)?;
        }
    }
    for count in [FEW_SPECIES, built_in.len(), MANY_SPECIES] {
        let folder = tempfile::tempdir()?;
        add_species(&DataDir(folder.path().to_owned()), &built_in, count)?;
        for _ in 0..STARTS {
            start_in_a_child(folder.path(), count, LandKind::Continent, SEEDS[0])?;
        }
    }
    Ok(())
}

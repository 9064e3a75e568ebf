//! Times the game from the start of its process to its first playable frame, on four threads at 1080p and `high`,
//! for a new world and for Continue, with 40 species and with 400. Each start is a process of its own.

use std::time::{Duration, Instant};
use wildseed::app::App;
use wildseed::botany::file;
use wildseed::dice::Dice;
use wildseed::intents::Intents;
use wildseed::land::Seed;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::screens::loading::Loading;
use wildseed::services::Services;
use wildseed::store::DataDir;
use wildseed::store::library::Library;
use wildseed::store::saves::Save;
use wildseed::store::settings::Settings;

/// As `wildseed --play` does, without the window.
fn start(data: DataDir, species: usize, began: Instant) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(4)
        .build_global()?;
    let (what, screen) = match Save::all(&data).pop() {
        Some(save) => ("Continue", Loading::saved(save)?),
        None => {
            let mut library = Library::open(&data);
            library.entries.truncate(species);
            (
                "a new world",
                Loading::new_world(&library, Seed::default(), false),
            )
        }
    };
    let gpu = Gpu::headless()?;
    let services = Services::new(
        &gpu,
        CANVAS_FORMAT,
        data,
        Settings::for_adapter(GpuClass::Discrete),
    );
    let (opened, mut app, canvas) = (
        began.elapsed(),
        App::new(services, screen),
        gpu.canvas([1920, 1080]),
    );
    let screen_rect = Some(egui::Rect::from_min_size(
        egui::Pos2::ZERO,
        egui::vec2(1920.0, 1080.0),
    ));
    while app.screen().name() != "Playing" {
        let lap = Instant::now();
        app.update(
            egui::RawInput {
                screen_rect,
                ..Default::default()
            },
            &Intents::default(),
            0.0,
        );
        app.render(&canvas);
        gpu.finish()?;
        anyhow::ensure!(
            app.screen().name() != "Start menu",
            "the world did not open"
        );
        std::thread::sleep(Duration::from_micros(16_667).saturating_sub(lap.elapsed()));
    }
    let [playable, opened] = [began.elapsed(), opened].map(|time| time.as_secs_f64());
    println!(
        "{species:>4} species, {what:<12}{playable:>6.2} s; the GPU was ready at {opened:.2} s"
    );
    app.services.close_world()
}

fn main() -> anyhow::Result<()> {
    let (began, arguments) = (Instant::now(), std::env::args().collect::<Vec<_>>());
    if let [_, flag, folder, species] = &arguments[..]
        && flag == "--start"
    {
        return start(DataDir(folder.into()), species.parse()?, began);
    }
    let built_in = Library::builtin().kinds();
    for count in [40, built_in.len(), 400] {
        let folder = tempfile::tempdir()?;
        let species = DataDir(folder.path().to_owned()).species();
        std::fs::create_dir(&species)?;
        for (number, kind) in (built_in.len()..count).zip(built_in.iter().cycle()) {
            std::fs::write(
                species.join(format!("relative-{number}.toml")),
                file::commented(&kind.mutated(Dice(number as u64))),
            )?;
        }
        for _ in 0..3 {
            let mut child = std::process::Command::new(std::env::current_exe()?);
            anyhow::ensure!(
                child
                    .arg("--start")
                    .arg(folder.path())
                    .arg(count.to_string())
                    .status()?
                    .success(),
                "a start failed"
            );
        }
    }
    Ok(())
}

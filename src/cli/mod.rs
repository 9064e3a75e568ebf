//! The command line: arguments in, exit code out.

mod benchmark;
mod census;
mod grow;
mod map;
mod plant;
mod play;
mod portrait;
mod sheet;
mod shot;
mod values;
mod which;
mod world;

use crate::land::Seed;
use crate::render::Interface;
use crate::render::gpu::Gpu;
use crate::store::DataDir;
use crate::ui::theme;
use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

const JPEG_QUALITY: u8 = 90;

/// A wild continent grown from one seed. With no arguments, opens the start menu.
#[derive(Parser)]
#[command(name = "wildseed", version)]
struct Arguments {
    /// The folder for settings, species and saves [default: the platform's folder for user data]
    #[arg(long, global = true, env = "WILDSEED_DATA_DIR", value_name = "DIR", value_parser = values::path())]
    data_dir: Option<PathBuf>,
    /// How many worker threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Say more on standard error
    #[arg(long, global = true)]
    verbose: bool,
    /// Go straight into a new world
    #[arg(long, conflicts_with = "benchmark")]
    play: bool,
    /// The world's seed: a number or any text [default: 42]
    #[arg(long, value_parser = values::seed, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// Go straight into a saved world
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "benchmark"], allow_hyphen_values = true)]
    save: Option<String>,
    /// Measure the game along a path: flythrough, sprint, timelapse, smoke, tour, or a script
    #[arg(long, value_name = "NAME|SCRIPT.json", num_args = 0..=1, default_missing_value = "flythrough", help_heading = "Benchmark")]
    benchmark: Option<PathBuf>,
    #[command(flatten)]
    options: benchmark::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one settled frame of a world or a screen
    Shot(shot::Shot),
    /// List, check, measure, draw, import and export species
    #[command(subcommand)]
    Plant(plant::Command),
    /// Describe, map, count and grow worlds
    #[command(subcommand)]
    World(world::Command),
}

pub fn main() -> ExitCode {
    let (began, arguments) = (Instant::now(), Arguments::parse());
    if arguments.command.is_some()
        && (arguments.play
            || arguments.seed.is_some()
            || arguments.save.is_some()
            || arguments.benchmark.is_some())
    {
        let message = "--play and --benchmark take no subcommand, and a subcommand's --seed or --save goes after it";
        Arguments::command()
            .error(clap::error::ErrorKind::ArgumentConflict, message)
            .exit();
    }
    crate::logging::start(arguments.verbose);
    // The panic has been reported by then.
    let Ok(outcome) = std::panic::catch_unwind(|| run(arguments, began)) else {
        return ExitCode::FAILURE;
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments, began: Instant) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .context("cannot start the worker threads")?;
    let data = DataDir::find(arguments.data_dir)?;
    crate::crash::log_panics(data.clone());
    match arguments.command {
        Some(Command::Shot(shot)) => shot.run(&data),
        Some(Command::Plant(command)) => command.run(&data),
        Some(Command::World(command)) => command.run(&data),
        None => match arguments.benchmark {
            Some(name) => arguments.options.run(&name, arguments.seed, began),
            None => play::run(
                data,
                arguments.seed.unwrap_or_default(),
                arguments.save,
                arguments.play,
            ),
        },
    }
}

/// Writes a line of results.
fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// A sheet of paper with whatever `draw` puts on it.
fn draw_page(
    gpu: &Gpu,
    interface: &mut Interface,
    size: [u32; 2],
    mut draw: impl FnMut(&mut egui::Ui),
) -> Result<image::RgbaImage> {
    let (context, page) = (
        theme::context(),
        egui::Rect::from_min_size(egui::Pos2::ZERO, size.map(|side| side as f32).into()),
    );
    let output = context.run_ui(
        egui::RawInput {
            screen_rect: Some(page),
            ..Default::default()
        },
        |ui| {
            ui.painter().rect_filled(page, 0, theme::PAPER);
            draw(ui);
        },
    );
    let (overlay, canvas) = (interface.accept(gpu, &context, output), gpu.canvas(size));
    interface.draw(gpu, &overlay, &canvas, false);
    gpu.picture(&canvas)
}

fn save_picture(picture: image::RgbaImage, path: &Path) -> Result<()> {
    let picture = image::DynamicImage::from(picture).into_rgb8();
    let mut bytes = Vec::new();
    match image::ImageFormat::from_path(path)? {
        image::ImageFormat::Jpeg => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?
        }
        _ => picture.write_with_encoder(PngEncoder::new(&mut bytes))?,
    }
    crate::output::write(path, bytes)
}

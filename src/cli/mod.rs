//! The command line: arguments in, exit code out.
//!
//! Each command has a file, which holds its flags and a `run`. The doc comments on clap's types are
//! the help text. Results go to standard output; warnings and progress go to standard error.

mod animal;
mod benchmark;
mod check;
mod contact_sheet;
mod parent;
mod picture;
mod plant;
mod play;
mod print;
mod progress;
mod run_chart;
mod shot;
mod table;
mod time_of_year;
mod values;
mod world;
mod world_choice;

use crate::app::system;
use crate::land::{LandKind, Seed};
use crate::store::DataDir;
use crate::words::capitalised;
use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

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
    /// The kind of land that the seed grows [default: continent]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    land: Option<LandKind>,
    /// Go straight into a saved world
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "land", "benchmark"], allow_hyphen_values = true)]
    save: Option<String>,
    /// Measure the game along a path: flythrough, scenes, sprint, timelapse, smoke, tour,
    /// variety, varieties, herd, or a script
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
    /// Film a world as the years pass, or along a path
    Film(shot::Film),
    /// List, check, measure, draw, import and export species
    #[command(subcommand)]
    Plant(plant::Command),
    /// List, check and draw animals
    #[command(subcommand)]
    Animal(animal::Command),
    /// Describe, map, count and grow worlds
    #[command(subcommand)]
    World(world::Command),
}

impl Arguments {
    /// clap's own check for this would also refuse the global flags.
    fn exit_if_conflicting(&self) {
        let starts_the_game = self.play
            || self.seed.is_some()
            || self.land.is_some()
            || self.save.is_some()
            || self.benchmark.is_some();
        if starts_the_game && self.command.is_some() {
            let message = "--play and --benchmark take no subcommand, \
                and a subcommand's --seed, --land or --save goes after it";
            Self::command()
                .error(clap::error::ErrorKind::ArgumentConflict, message)
                .exit();
        }
    }
}

pub fn main() -> ExitCode {
    let began = Instant::now();
    system::attach_terminal();
    let arguments = Arguments::parse();
    arguments.exit_if_conflicting();
    crate::logging::start(arguments.verbose);
    let is_played = arguments.command.is_none() && arguments.benchmark.is_none();
    let show_unseen = |message: &str| {
        if is_played && system::has_no_terminal() {
            show_in_a_box(message);
        }
    };
    // The panic has been printed by then.
    let Ok(outcome) = std::panic::catch_unwind(|| run(arguments, began)) else {
        show_unseen("Wildseed met a fault, and has to stop. Your last save is safe.");
        return ExitCode::FAILURE;
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            show_unseen(&capitalised(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn show_in_a_box(message: &str) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Wildseed")
        .set_description(message)
        .show();
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
}

fn run(arguments: Arguments, began: Instant) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .context("cannot start the worker threads")?;
    let data = DataDir::find(arguments.data_dir)?;
    crate::crash::log_panics(data.clone(), crate::render::gpu::has_lost_a_device);
    match arguments.command {
        Some(Command::Shot(shot)) => shot.run(&data),
        Some(Command::Film(film)) => film.run(&data),
        Some(Command::Plant(command)) => command.run(&data),
        Some(Command::Animal(command)) => command.run(&data),
        Some(Command::World(command)) => command.run(&data),
        None => match arguments.benchmark {
            Some(name) => arguments
                .options
                .run(&name, arguments.seed, arguments.land, began),
            None => play::run(
                data,
                arguments
                    .seed
                    .unwrap_or_default()
                    .with_land(arguments.land.unwrap_or_default()),
                arguments.save,
                arguments.play,
            ),
        },
    }
}

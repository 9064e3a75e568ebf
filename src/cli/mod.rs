//! The command line: arguments in, exit code out.

mod plant;
mod portrait;
mod sheet;
mod shot;
mod values;

use crate::store::DataDir;
use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A wild continent grown from one seed. With no arguments, opens the start menu.
#[derive(Parser)]
#[command(name = "wildseed", version)]
struct Arguments {
    /// The folder for settings and species [default: the platform's folder for user data]
    #[arg(long, global = true, env = "WILDSEED_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// How many worker threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one settled frame of a world or a screen
    Shot(shot::Shot),
    /// List, check, measure and draw species
    #[command(subcommand)]
    Plant(plant::Command),
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .without_time()
        .with_target(false)
        .with_max_level(tracing::Level::WARN)
        .init();
    match run(arguments) {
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

fn run(arguments: Arguments) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().context("cannot start the worker threads")?;
    let data = DataDir::find(arguments.data_dir)?;
    match arguments.command {
        Some(Command::Shot(shot)) => shot.run(&data),
        Some(Command::Plant(command)) => command.run(&data),
        None => Ok(()),
    }
}

/// Writes a line of results.
fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn save_picture(picture: image::RgbaImage, path: &Path) -> Result<()> {
    let picture = image::DynamicImage::from(picture).into_rgb8();
    let attempt = || -> Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        match image::ImageFormat::from_path(path)? {
            image::ImageFormat::Jpeg => picture.write_with_encoder(
                image::codecs::jpeg::JpegEncoder::new_with_quality(std::fs::File::create(path)?, 90),
            )?,
            _ => picture.save(path)?,
        }
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

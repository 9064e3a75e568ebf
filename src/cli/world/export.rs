//! `wildseed world export`.

use crate::cli::print::say;
use crate::cli::progress::Progress;
use crate::cli::time_of_year::TimeOfYear;
use crate::cli::values;
use crate::cli::world_choice::WorldChoice;
use crate::exchange::engine::Engine;
use crate::exchange::landscape::{Options, SIDES_M, STEPS, Square};
use crate::output;
use crate::render::gpu::Gpu;
use crate::services::land_export::export_land;
use crate::store::DataDir;
use crate::store::library::Library;
use anyhow::Result;
use glam::DVec2;
use std::path::PathBuf;

const LEAST_SIDE_M: i32 = *SIDES_M.start() as i32;
const MOST_SIDE_M: i32 = *SIDES_M.end() as i32;
const SEASON_HELP: &str = "[default: summer, or a save's present]";

#[derive(clap::Args)]
#[command(mut_arg("season", |flag| flag.help(SEASON_HELP)))]
pub struct Export {
    /// The folder to fill; it must be new or empty
    #[arg(value_parser = values::path())]
    out_dir: PathBuf,
    #[command(flatten)]
    choice: WorldChoice,
    /// The square's middle: metres north and east of the world's corner
    #[arg(long, value_name = "X,Z", value_parser = values::in_the_world, allow_hyphen_values = true)]
    at: DVec2,
    /// Its side in metres, from 10 to 2,000
    #[arg(long, value_name = "M", value_parser = values::within::<LEAST_SIDE_M, MOST_SIDE_M>, allow_hyphen_values = true)]
    size: f64,
    /// Lay the models out as this engine expects them, and add its scripts
    #[arg(
        long = "for",
        value_name = "ENGINE",
        default_value = "gltf",
        ignore_case = true
    )]
    engine: Engine,
    #[command(flatten)]
    time: TimeOfYear,
    /// The side of the plants' largest textures: a power of two from 64 to 4096
    #[arg(long, value_name = "PIXELS", default_value_t = Options::TEXTURE_SIDE, value_parser = values::texture_side)]
    texture_size: u32,
    /// The most triangles that the plants of scene.glb draw; each has a billboard at least
    #[arg(long, value_name = "N", default_value_t = Options::TRIANGLES)]
    triangles: usize,
}

impl Export {
    pub fn run(self, data: &DataDir, library: &Library) -> Result<()> {
        let square = Square::new(self.at, self.size)?;
        output::check_folder(&self.out_dir)?;
        let gpu = Gpu::headless()?;
        let world = self.choice.open(data, library)?.world;
        let options = Options {
            engine: self.engine,
            month: self.time.month().unwrap_or(world.calendar().month()),
            texture_side: self.texture_size,
            triangles: self.triangles,
        };
        let progress = Progress::bar("Exporting the land", STEPS);
        let step_done = || progress.advance(1);
        let news = export_land(&gpu, (&world, square), &options, &self.out_dir, step_done)?;
        drop(progress);
        say(news)
    }
}

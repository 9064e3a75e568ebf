//! `wildseed shot`.

use super::{save_picture, values};
use crate::ecology::Wilds;
use crate::game::camera::Camera;
use crate::game::flight::{EYE_M, surface};
use crate::game::places::Place;
use crate::land::Seed;
use crate::land::calendar::{Calendar, Season};
use crate::loader::{Loader, Request};
use crate::render::Renderer;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::render::quality::Quality;
use crate::render::scene::Scene;
use crate::store::DataDir;
use crate::store::library::Library;
use anyhow::Result;
use glam::{DVec2, DVec3};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Shot {
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    /// The world's seed: a number or any text
    #[arg(long, default_value = "42", value_parser = values::seed, allow_hyphen_values = true)]
    seed: Seed,
    #[command(flatten)]
    view: View,
    /// The time of day
    #[arg(long, default_value = "9.5", value_name = "H", value_parser = values::within::<0, 24>)]
    hour: f64,
    /// The time of year
    #[arg(long, default_value = "summer", ignore_case = true)]
    season: Season,
    /// The picture's size
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = values::size)]
    size: [u32; 2],
    /// How much is drawn
    #[arg(long, default_value = "high", ignore_case = true)]
    quality: Quality,
}

#[derive(Clone, Copy, clap::Args)]
struct View {
    /// A kind of country, found in any world
    #[arg(long, default_value = "spawn", value_name = "NAME", ignore_case = true)]
    place: Place,
    /// Instead of a place: metres north and east of the world's corner
    #[arg(long, conflicts_with = "place", value_name = "X,Z", value_parser = values::position, allow_hyphen_values = true)]
    at: Option<DVec2>,
    /// Metres above the ground
    #[arg(long, value_name = "M", value_parser = values::within::<0, 12_000>, allow_hyphen_values = true)]
    height: Option<f64>,
    /// 0 faces north and 90 east
    #[arg(long, value_name = "DEG", value_parser = values::within::<-3600, 3600>, allow_hyphen_values = true)]
    yaw: Option<f64>,
    /// 0 is level, and negative looks down
    #[arg(long, value_name = "DEG", value_parser = values::within::<-90, 90>, allow_hyphen_values = true)]
    pitch: Option<f64>,
}

impl View {
    fn camera(self, wilds: &Wilds) -> Camera {
        let above = |at: DVec2, height: f64| DVec3::new(at.x, surface(&wilds.land, at) + height.max(0.15), at.y);
        let found = self.at.map_or_else(|| self.place.camera(wilds), |at| Camera::new(above(at, EYE_M), 0.0, 0.0));
        Camera::new(
            self.height.map_or(found.at, |height| above(found.ground(), height)),
            self.yaw.map_or(found.yaw, f64::to_radians),
            self.pitch.map_or(found.pitch, f64::to_radians),
        )
    }
}

impl Shot {
    pub fn run(self, data: &DataDir) -> Result<()> {
        let gpu = Gpu::headless()?;
        let canvas = gpu.canvas(self.size);
        let calendar = Calendar { hour: self.hour, month: self.season.month(), ..Calendar::default() };
        let request = Request { calendar, ..Request::new(self.seed, Library::open(data).kinds()) };
        let mut loader = Loader::new(request, move |wilds| self.view.camera(wilds));
        let mut renderer = Renderer::new(&gpu, self.quality, CANVAS_FORMAT);
        let mut open = loader.wait(&mut renderer)?;
        renderer.draw_settled(&mut open.stage, &Scene::of(&open.world), &canvas)?;
        save_picture(gpu.picture(&canvas)?, &self.out)
    }
}

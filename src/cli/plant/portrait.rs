//! `wildseed plant shot`.

use super::choice::PlantChoice;
use super::thinning::warn_if_thinned;
use crate::botany::mesh::CloseUp;
use crate::botany::species::Species;
use crate::cli::picture::save_picture;
use crate::cli::progress::Progress;
use crate::cli::values;
use crate::quality::Quality;
use crate::render::Renderer;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::scene::{Scene, Specimen, close_up_camera};
use crate::store::library::Library;
use anyhow::{Context, Result};
use std::path::PathBuf;

/// The share of a plant's height that the camera aims at when it is not lifted.
const USUAL_LOOK_AT: f64 = 0.49;

#[derive(clap::Args)]
pub struct Portrait {
    /// A species id, or the path of a species file
    plant: PathBuf,
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    #[command(flatten)]
    choice: PlantChoice,
    /// The picture's size
    #[arg(long, default_value = "1024x1024", value_name = "WxH", value_parser = values::size)]
    size: [u32; 2],
    /// Walks round the plant
    #[arg(long, default_value = "0", value_name = "DEG", value_parser = values::within::<-3600, 3600>, allow_hyphen_values = true)]
    yaw: f64,
    /// Enlarges the picture, for a close look
    #[arg(long, default_value = "1", value_name = "TIMES", value_parser = values::within::<1, 100>)]
    zoom: f64,
    /// What to look at, from 0 at the plant's foot to 1 at its top
    #[arg(long, default_value = "0.49", value_name = "SHARE", value_parser = values::within::<0, 1>)]
    look_at: f64,
    /// A close-up of one part, in its best month unless another is given
    #[arg(
        long,
        value_name = "PART",
        ignore_case = true,
        conflicts_with = "look_at"
    )]
    close: Option<CloseUp>,
}

impl Portrait {
    pub fn run(self, library: &Library) -> Result<()> {
        let kind = self
            .choice
            .sports
            .given_to(library.resolve(&self.plant)?.kind)?;
        crate::output::check(&self.out)?;
        let individual = self.choice.individual(&kind);
        let find = |part: CloseUp| {
            part.find(&kind, individual)
                .with_context(|| format!("{} has no {} to show", self.describe(&kind), part.name()))
        };
        let focus = self.close.map(find).transpose()?;
        let month = match self.close {
            Some(part) => self.choice.given_month().unwrap_or(part.month(&kind)),
            None => self.choice.month(&kind),
        };
        let _spinner = Progress::spinner("Drawing the plant");
        let gpu = Gpu::headless()?;
        let mut renderer = Renderer::new(&gpu, Quality::High, CANVAS_FORMAT);
        let mut specimen = Specimen::new(kind.clone(), individual);
        specimen.focus = focus;
        specimen.level = self.choice.lod;
        let model = renderer.grow(&specimen.shape);
        warn_if_thinned(&kind, model.thinned);

        let mut scene = Scene::portrait(&specimen, model.bounds, month, self.size);
        let yaw = self.yaw.to_radians();
        let zoom = self.zoom as f32;
        scene.camera = match focus {
            Some(focus) => close_up_camera(focus, self.size, yaw, 0.0, zoom),
            None => model.bounds.framing(
                self.size,
                yaw,
                scene.camera.pitch,
                zoom,
                self.look_at - USUAL_LOOK_AT,
            ),
        };
        let mut viewport = renderer.specimen_viewport();
        let canvas = gpu.canvas(self.size);
        renderer.draw_settled(&mut viewport, &scene, &canvas)?;
        save_picture(gpu.picture(&canvas)?, &self.out)
    }

    fn describe(&self, species: &Species) -> String {
        let individual = self.choice.individual(species);
        if individual.age == species.full_grown() {
            species.id.clone()
        } else {
            format!("at {} years, {}", individual.age, species.id)
        }
    }
}

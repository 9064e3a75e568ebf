//! `wildseed plant shot`.

use super::plant::{Which, warn_if_thinned};
use super::{save_picture, values};
use crate::quality::Quality;
use crate::render::Renderer;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::scene::{Scene, Specimen};
use crate::store::library::Library;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Portrait {
    /// A species id, or the path of a species file
    plant: PathBuf,
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    #[command(flatten)]
    which: Which,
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
}

impl Portrait {
    pub fn run(self, library: &Library) -> Result<()> {
        let kind = library.resolve(&self.plant)?.kind;
        crate::output::check(&self.out)?;
        let gpu = Gpu::headless()?;
        let mut renderer = Renderer::new(&gpu, Quality::High, CANVAS_FORMAT);
        let mut specimen = Specimen::new(kind.clone(), self.which.individual(&kind));
        specimen.level = self.which.lod;
        let model = renderer.grow(&specimen.shape);
        warn_if_thinned(&kind, model.thinned);

        let mut scene =
            Scene::portrait(&specimen, model.bounds, self.which.month(&kind), self.size);
        scene.camera = model.bounds.framing(
            self.size,
            self.yaw.to_radians(),
            scene.camera.pitch,
            self.zoom as f32,
            self.look_at - 0.49,
        );
        let (mut viewport, canvas) = (renderer.specimen_viewport(), gpu.canvas(self.size));
        renderer.draw_settled(&mut viewport, &scene, &canvas)?;
        save_picture(gpu.picture(&canvas)?, &self.out)
    }
}

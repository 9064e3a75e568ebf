//! `wildseed shot`: one settled frame.

use super::subject::Subject;
use crate::app::App;
use crate::cli::picture::save_picture;
use crate::cli::progress::{Progress, with_spinner};
use crate::cli::values;
use crate::store::DataDir;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Shot {
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    #[command(flatten)]
    subject: Subject,
    /// The picture's size
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = values::size)]
    size: [u32; 2],
}

impl Shot {
    pub fn run(self, data: &DataDir) -> Result<()> {
        crate::output::check(&self.out)?;
        let mut services = self.subject.open(data, None)?;
        let gpu = services.renderer.gpu.clone();
        let canvas = gpu.canvas(self.size);
        if let Some(open) = &mut services.open {
            let _spinner = Progress::spinner("Drawing the world");
            (services.renderer).draw_settled(&mut open.viewport, &open.game.scene(), &canvas)?;
        }
        if let Some(page) = self.subject.screen {
            let screen = page.open(
                &mut services,
                self.subject.choice.whole_seed(),
                self.subject.plant.as_deref(),
            )?;
            let mut app = App::new(services, screen);
            with_spinner("Drawing the screen", || page.draw(&mut app, &canvas))?;
        }
        save_picture(gpu.picture(&canvas)?, &self.out)
    }
}

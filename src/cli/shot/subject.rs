//! The flags that a shot and a film share, and opening what they show.

use super::screen::Page;
use super::viewpoint::{Moment, View};
use crate::benchmark::script::Script;
use crate::cli::progress::with_spinner;
use crate::cli::world_choice::WorldChoice;
use crate::land::Seed;
use crate::loader::Loader;
use crate::quality::Quality;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::services::Services;
use crate::store::DataDir;
use crate::store::bestiary::Bestiary;
use crate::store::settings::Settings;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Subject {
    #[command(flatten)]
    pub choice: WorldChoice,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    moment: Moment,
    /// How much is drawn
    #[arg(long, default_value = "high", ignore_case = true)]
    quality: Quality,
    /// Draw a screen, with its interface
    #[arg(long, ignore_case = true)]
    pub screen: Option<Page>,
    /// The species that the editor shows, or whose page the herbarium does
    #[arg(long, requires = "screen")]
    pub plant: Option<PathBuf>,
}

impl Subject {
    /// With the world open, unless a screen is drawn that has none. A `script` gives what the flags
    /// leave out.
    pub fn open(&self, data: &DataDir, script: Option<&Script>) -> Result<Services> {
        let gpu = Gpu::headless()?;
        let settings = Settings {
            quality: self.quality,
            render_scale: 1.0,
            fit_scale: false,
            ..Settings::for_adapter(gpu.class())
        };
        let mut services = Services::new(&gpu, CANVAS_FORMAT, data.clone(), settings);
        if matches!(self.screen, None | Some(Page::Playing)) {
            let mut loader = self.begin_loading(&services, script.cloned())?;
            let mut loaded =
                with_spinner("Loading the world", || loader.wait(&mut services.renderer))?;
            with_spinner("Loading the distance", || loaded.game.wait_for_view());
            if let Some(script) = script {
                script.opening.herd.gather(&mut loaded.game)?;
            }
            services.open = Some(loaded);
        }
        Ok(services)
    }

    /// The world opens at the chosen year, moment and view.
    fn begin_loading(&self, services: &Services, script: Option<Script>) -> Result<Loader> {
        let (moment, view) = (self.moment, self.view.clone());
        let mut choice = self.choice.clone();
        if let Some(script) = script.as_ref().filter(|_| choice.seed == Seed::default()) {
            choice.seed = script.seed.clone();
        }
        let origin = choice.origin(&services.data, &services.library)?;
        let bestiary = Bestiary::open(&services.data);
        Ok(Loader::new(origin, move |snapshot| {
            snapshot.world.set_animals(&bestiary.kinds);
            choice.go_to_year(&mut snapshot.world);
            let mut calendar = *snapshot.world.calendar();
            let mut start = choice.save.is_some().then_some(snapshot.camera);
            if let Some(script) = &script {
                calendar = script.opening.calendar_in(&calendar);
                start = Some(script.opening.start.camera(snapshot.world.wilds())?);
            }
            moment.set(&mut calendar);
            snapshot.world.set_calendar(calendar);
            snapshot.camera = view.camera(snapshot.world.wilds(), start)?;
            script.map_or(Ok(()), |script| script.opening.garden.plant(snapshot))
        }))
    }
}

//! `wildseed film`: the world as time passes, or along a script's path.

use super::screen::draw_on;
use super::subject::Subject;
use crate::app::App;
use crate::benchmark::script::{Script, Segment};
use crate::cli::progress::Progress;
use crate::cli::values;
use crate::cli::world_choice::MAX_YEARS;
use crate::exchange::film::{Format, Reel};
use crate::game::Game;
use crate::game::flight::Controls;
use crate::loader::OpenWorld;
use crate::render::Renderer;
use crate::services::Services;
use crate::store::DataDir;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

const USUAL_SECONDS: f64 = 5.0;
const MAX_SECONDS: i32 = 600;
const GIF_SIZE: [u32; 2] = [640, 360];
const USUAL_SIZE: [u32; 2] = [1280, 720];
/// When more years than this pass in a second, the season is held, so that nothing strobes.
const SEASONS_SHOWN_YEARS_A_SECOND: f64 = 1.0;

#[derive(clap::Args)]
pub struct Film {
    /// A .gif, an .mp4 (which needs ffmpeg on the path), or a folder for numbered PNGs
    #[arg(value_parser = values::path())]
    out: PathBuf,
    /// How long the film is [default: 5, or as long as the script]
    #[arg(long, value_name = "S", value_parser = values::within::<0, MAX_SECONDS>, allow_hyphen_values = true)]
    seconds: Option<f64>,
    /// How many years pass in it
    #[arg(long, value_name = "N", value_parser = values::within::<0, MAX_YEARS>, allow_hyphen_values = true)]
    years: Option<f64>,
    /// The camera's path: a benchmark's name or script. Other flags come before what it says
    #[arg(long, value_name = "SCRIPT.json", value_parser = values::path())]
    script: Option<PathBuf>,
    /// Frames a second [default: 20 for a GIF, and else 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=60))]
    fps: Option<u32>,
    #[command(flatten)]
    subject: Subject,
    /// The size of its frames [default: 640x360 for a GIF, and else 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
}

/// What happens from one frame to the next.
struct Action<'a> {
    dt: f64,
    /// The years that pass in each, if time races.
    years: Option<f64>,
    /// A script's steps that are still to be taken, how long each is, and how far they are behind.
    steps: Box<dyn Iterator<Item = (&'a Segment, u32)> + 'a>,
    step_s: f64,
    owed_s: f64,
}

impl Film {
    pub fn run(self, data: &DataDir) -> Result<()> {
        let format = Format::of(&self.out).with_context(|| self.out.display().to_string())?;
        let script = self.script.as_deref().map(Script::find).transpose()?;
        let fps = self.fps.unwrap_or(format.frames_a_second());
        let frames = self.frames(script.as_ref(), fps)?;
        let size = self.size.unwrap_or(if format == Format::Gif {
            GIF_SIZE
        } else {
            USUAL_SIZE
        });
        let mut reel = Reel::new(&self.out, format, size, fps)?;
        let services = self.subject.open(data, script.as_ref())?;
        let gpu = services.renderer.gpu.clone();
        let canvas = gpu.canvas(size);
        let mut action = Action::new(script.as_ref(), self.years, frames, fps);

        let progress = Progress::bar("Filming", frames as usize);
        let mut stage = Stage::set(&self.subject, services, &canvas)?;
        for frame in 0..frames {
            if frame > 0 {
                stage.play_on(&mut action, f64::from(frame), &canvas)?;
            }
            reel.add(gpu.picture(&canvas)?)?;
            progress.advance(1);
        }
        reel.finish()
    }

    fn frames(&self, script: Option<&Script>, fps: u32) -> Result<u32> {
        let of_script = |script: &Script| {
            let steps: f64 = script
                .segments
                .iter()
                .map(|segment| f64::from(segment.frames))
                .sum();
            steps * script.fixed_dt
        };
        let seconds = self
            .seconds
            .or(script.map(of_script))
            .unwrap_or(USUAL_SECONDS);
        ensure!(seconds > 0.0, "a film must be longer than 0 seconds");
        ensure!(
            seconds <= MAX_SECONDS.into(),
            "the script lasts {seconds:.1} s, and a film up to {MAX_SECONDS}; give --seconds"
        );
        Ok(((seconds * f64::from(fps)).round() as u32).max(1))
    }
}

impl<'a> Action<'a> {
    fn new(script: Option<&'a Script>, years: Option<f64>, frames: u32, fps: u32) -> Self {
        let segments = script.into_iter().flat_map(|script| &script.segments);
        let steps = segments.flat_map(|segment| std::iter::repeat(segment).zip(0..segment.frames));
        let dt = 1.0 / f64::from(fps);
        Self {
            dt,
            years: years
                .filter(|&years| years > 0.0)
                .map(|years| years / f64::from((frames - 1).max(1))),
            steps: Box::new(steps),
            step_s: script.map_or(dt, |script| script.fixed_dt),
            owed_s: 0.0,
        }
    }

    /// Once a script is over, the camera stands still.
    fn take(&mut self, game: &mut Game) -> Result<()> {
        self.owed_s += self.dt;
        while self.owed_s > self.step_s / 2.0 {
            self.owed_s -= self.step_s;
            let step = self.steps.next();
            if let Some((Segment { cut: Some(cut), .. }, 0)) = step {
                cut.cut_to(game)?;
            }
            match (step, self.years) {
                (Some((segment, frame)), None) => segment.step(game, frame, self.step_s),
                (Some((segment, _)), Some(_)) => segment.fly(game, self.step_s),
                (None, None) => game.step(&Controls::default(), self.step_s),
                (None, Some(_)) => {}
            }
            game.stream.wait();
        }
        if let Some(years) = self.years {
            game.leap(
                self.dt,
                years,
                years / self.dt > SEASONS_SHOWN_YEARS_A_SECOND,
            );
        }
        Ok(())
    }
}

/// What is filmed: the world alone, or a screen that may show it.
enum Stage {
    World(Box<Services>),
    Screen(Box<App>),
}

impl Stage {
    /// Draws the first frame.
    fn set(subject: &Subject, mut services: Services, canvas: &wgpu::TextureView) -> Result<Self> {
        if let Some(open) = &mut services.open {
            draw(&mut services.renderer, open, canvas, true)?;
        }
        let Some(page) = subject.screen else {
            return Ok(Self::World(services.into()));
        };
        let screen = page.open(
            &mut services,
            subject.choice.whole_seed(),
            subject.plant.as_deref(),
        )?;
        let mut app = App::new(services, screen);
        page.draw(&mut app, canvas)?;
        Ok(Self::Screen(app.into()))
    }

    fn play_on(
        &mut self,
        action: &mut Action,
        frame: f64,
        canvas: &wgpu::TextureView,
    ) -> Result<()> {
        /// When more years than this pass in a frame, the last one is no help in smoothing it.
        const SMOOTH_YEARS: f64 = 0.25;

        let services = match self {
            Self::World(services) => &mut **services,
            Self::Screen(app) => &mut app.services,
        };
        if let Some(open) = &mut services.open {
            action.take(&mut open.game)?;
            let is_cut = action.years.is_some_and(|years| years > SMOOTH_YEARS);
            draw(&mut services.renderer, open, canvas, is_cut)?;
        }
        if let Self::Screen(app) = self {
            draw_on(app, canvas, frame * action.dt, action.dt);
        }
        Ok(())
    }
}

/// With all that it shows. After a cut, until it is smooth.
fn draw(
    renderer: &mut Renderer,
    open: &mut OpenWorld,
    canvas: &wgpu::TextureView,
    is_cut: bool,
) -> Result<()> {
    open.game.stream.wait();
    let scene = open.game.scene();
    if is_cut {
        return renderer.draw_settled(&mut open.viewport, &scene, canvas);
    }
    renderer.wait_for_supplies(&mut open.viewport, &scene)?;
    renderer.draw(&mut open.viewport, &scene, canvas, 1.0);
    Ok(())
}

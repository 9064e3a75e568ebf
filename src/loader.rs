//! Opens a world in named phases. Each lap polls a worker or does a bounded slice of GPU work, so
//! that a screen can keep moving. Dropping the loader cancels it.

use crate::botany::Kind;
use crate::ecology::Wilds;
use crate::game::World;
use crate::game::camera::Camera;
use crate::land::atlas;
use crate::land::calendar::Calendar;
use crate::land::grid::Grid;
use crate::land::{Land, Seed};
use crate::render::scene::Scene;
use crate::render::stage::Stage;
use crate::render::{LOADING_BUDGET, Renderer};
use anyhow::{Result, bail};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

/// Each phase's name, and about its share of the time.
pub const PHASES: [(&str, f32); 4] =
    [("Raising the land", 0.35), ("Finding a place", 0.05), ("Sowing the forests", 0.3), ("Growing the plants", 0.3)];
/// The side of the map that shows the land as it forms.
const MAP_SIDE: usize = 384;

/// A world, and what the renderer holds of it.
pub struct OpenWorld {
    pub world: World,
    pub stage: Stage,
}

impl OpenWorld {
    pub fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView, scale: f64) {
        renderer.draw(&mut self.stage, &Scene::of(&self.world), target, scale as f32);
    }
}

pub struct Request {
    pub seed: Seed,
    pub species: Vec<Arc<Kind>>,
    pub calendar: Calendar,
    pub atlas_side: usize,
}

impl Request {
    pub fn new(seed: Seed, species: Vec<Arc<Kind>>) -> Self {
        Self { seed, species, calendar: Calendar::default(), atlas_side: atlas::SIDE }
    }
}

enum News {
    Eroded(f32, Grid),
    Raised,
    Found(Arc<Wilds>, Camera),
}

pub struct Loader {
    seed: Seed,
    calendar: Calendar,
    news: Receiver<News>,
    open: Option<OpenWorld>,
    phase_began: Instant,
    /// The share of the current phase that is done.
    share: f32,
    /// How long each finished phase took.
    pub times: Vec<Duration>,
    /// The heights so far, until someone takes them.
    pub map: Option<Grid>,
}

impl Loader {
    /// `view` chooses where the player starts.
    pub fn new(request: Request, view: impl FnOnce(&Wilds) -> Camera + Send + 'static) -> Self {
        let (sender, news) = channel();
        let Request { seed, species, calendar, atlas_side } = request;
        let world_seed = seed.clone();
        rayon::spawn(move || {
            // Once nobody listens, sending fails, and that stops the work.
            let report = |share, heights: &Grid| {
                sender.send(News::Eroded(share, Grid::new(MAP_SIDE, |at| heights.linear(at)))).is_ok()
            };
            let Some(land) = Land::generate(&seed, atlas_side, report) else { return };
            let _ = sender.send(News::Raised);
            let wilds = Arc::new(Wilds::new(land, species));
            let camera = view(&wilds);
            let _ = sender.send(News::Found(wilds, camera));
        });
        Self {
            seed: world_seed,
            calendar,
            news,
            open: None,
            phase_began: Instant::now(),
            share: 0.0,
            times: Vec::new(),
            map: None,
        }
    }

    /// The number of the current phase.
    pub fn phase(&self) -> usize {
        self.times.len().min(PHASES.len() - 1)
    }

    /// From 0 to 1. It never goes back.
    pub fn progress(&self) -> f32 {
        let done: f32 = PHASES[..self.times.len()].iter().map(|phase| phase.1).sum();
        done + PHASES[self.phase()].1 * self.share
    }

    fn next_phase(&mut self) {
        self.times.push(std::mem::replace(&mut self.phase_began, Instant::now()).elapsed());
        self.share = 0.0;
    }

    /// Does one lap, and hands the world over when it is ready to draw.
    pub fn poll(&mut self, renderer: &mut Renderer) -> Result<Option<OpenWorld>> {
        while self.open.is_none() {
            match self.news.try_recv() {
                Ok(News::Eroded(share, map)) => (self.share, self.map) = (share, Some(map)),
                Ok(News::Raised) => self.next_phase(),
                Ok(News::Found(wilds, camera)) => {
                    let mut world = World::new(self.seed.clone(), wilds, renderer.quality.preset().reach, camera);
                    world.calendar = self.calendar;
                    self.open = Some(OpenWorld { world, stage: renderer.world_stage() });
                    self.next_phase();
                }
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => bail!("the world could not be made"),
            }
        }
        let Some(OpenWorld { world, stage }) = &mut self.open else { return Ok(None) };
        world.follow();
        let supplied = renderer.supply(stage, &Scene::of(world), LOADING_BUDGET);
        let share = if self.times.len() == 2 { world.stream.progress() } else { supplied };
        self.share = self.share.max(share);
        if share >= 1.0 {
            self.next_phase();
        }
        let done = self.times.len() == PHASES.len();
        Ok(self.open.take_if(|_| done))
    }

    /// Laps until the world is ready.
    pub fn wait(&mut self, renderer: &mut Renderer) -> Result<OpenWorld> {
        loop {
            let open = self.poll(renderer)?;
            renderer.gpu.finish()?;
            match open {
                Some(open) => return Ok(open),
                None => std::thread::sleep(Duration::from_millis(4)),
            }
        }
    }
}

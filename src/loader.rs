//! Opens a world in named phases. Each lap polls a worker or does a bounded slice of GPU work, so
//! that a screen can keep moving. Dropping the loader cancels it.

use crate::botany::Kind;
use crate::ecology::Wilds;
use crate::game::Game;
use crate::game::snapshot::Snapshot;
use crate::land::atlas;
use crate::land::grid::Grid;
use crate::land::{Land, Seed};
use crate::world::World;

use crate::render::Viewport;
use crate::render::{LOADING_BUDGET, Renderer};
use crate::store::saves::Save;
use crate::stream::LOADING_REACH;
use anyhow::{Context, Result, bail};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

/// Each phase's name, and about its share of the time.
pub const PHASES: [(&str, f32); 4] = [
    ("Raising the land", 0.35),
    ("Finding a place", 0.05),
    ("Sowing the forests", 0.3),
    ("Growing the plants", 0.3),
];
/// The side of the map that shows the land as it forms.
const MAP_SIDE: usize = 384;

/// A world, and what the renderer holds of it.
pub struct OpenWorld {
    pub game: Game,
    pub viewport: Viewport,
}

impl OpenWorld {
    /// For when the renderer has been replaced, or sees another distance.
    pub fn refit(&mut self, renderer: &Renderer) {
        self.viewport = renderer.world_viewport();
        self.game.stream.set_reach(renderer.reach());
    }

    pub fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView, scale: f64) {
        renderer.draw(&mut self.viewport, &self.game.scene(), target, scale as f32);
    }
}

/// Where a world comes from.
pub enum Origin {
    Seed {
        seed: Seed,
        species: Vec<Arc<Kind>>,
        atlas_side: usize,
    },
    Save(Save),
    /// A world that is already made.
    Made(Box<Snapshot>),
}

impl Origin {
    pub fn seed(seed: Seed, species: Vec<Arc<Kind>>) -> Self {
        Self::Seed {
            seed,
            species,
            atlas_side: atlas::SIDE,
        }
    }

    /// `progress` hears of the share that is done and the heights so far, and stops the work by returning false.
    pub fn open(self, mut progress: impl FnMut(f32, &Grid) -> bool) -> Result<Snapshot> {
        match self {
            Self::Seed {
                seed,
                species,
                atlas_side,
            } => {
                let land = Land::generate(&seed, atlas_side, progress)
                    .context("the world was not wanted after all")?;
                Ok(Snapshot::new(World::new(
                    seed,
                    Arc::new(Wilds::new(land, species)),
                )))
            }
            Self::Made(snapshot) => {
                progress(1.0, &snapshot.world.land().atlas.height);
                Ok(*snapshot)
            }
            Self::Save(save) => save.read().inspect(|snapshot| {
                progress(1.0, &snapshot.world.land().atlas.height);
            }),
        }
    }
}

enum News {
    Eroded(f32, Grid),
    Raised,
    Found(Result<Box<Game>>),
}

pub struct Loader {
    news: Receiver<News>,
    open: Option<OpenWorld>,
    pub phase_began: Instant,
    /// The share of the current phase that is done.
    share: f32,
    /// How long each finished phase took.
    pub times: Vec<Duration>,
    /// The heights so far, until someone takes them.
    pub map: Option<Grid>,
}

impl Loader {
    /// `arrange` may choose where and when the player starts.
    pub fn new(
        origin: Origin,
        arrange: impl FnOnce(&mut Snapshot) -> Result<()> + Send + 'static,
    ) -> Self {
        let (sender, news) = channel();
        rayon::spawn(move || {
            // Once nobody listens, sending fails, and that stops the work.
            let report = |share, heights: &Grid| {
                sender
                    .send(News::Eroded(
                        share,
                        Grid::new(MAP_SIDE, |at| heights.linear(at)),
                    ))
                    .is_ok()
            };
            let found = origin.open(report).and_then(|mut snapshot| {
                let _ = sender.send(News::Raised);
                // Streaming begins at once, though the GPU may not be open yet.
                arrange(&mut snapshot).map(|()| Box::new(Game::new(snapshot, LOADING_REACH)))
            });
            let _ = sender.send(News::Found(found));
        });
        Self {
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
        self.times
            .push(std::mem::replace(&mut self.phase_began, Instant::now()).elapsed());
        self.share = 0.0;
    }

    /// Does one lap, and hands the world over when it is ready to draw.
    pub fn poll(&mut self, renderer: &mut Renderer) -> Result<Option<OpenWorld>> {
        while self.open.is_none() {
            match self.news.try_recv() {
                Ok(News::Eroded(share, map)) => (self.share, self.map) = (share, Some(map)),
                Ok(News::Raised) => self.next_phase(),
                Ok(News::Found(found)) => {
                    self.open = Some(OpenWorld {
                        game: *found?,
                        viewport: renderer.world_viewport(),
                    });
                    self.next_phase();
                }
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => bail!("the world could not be made"),
            }
        }
        let Some(OpenWorld { game, viewport }) = &mut self.open else {
            return Ok(None);
        };
        game.follow();
        let supplied = renderer.supply(viewport, &game.scene(), LOADING_BUDGET);
        let share = if self.times.len() == 2 {
            game.stream.near_progress()
        } else {
            supplied
        };
        self.share = self.share.max(share);
        if share >= 1.0 {
            self.next_phase();
        }
        let done = self.times.len() == PHASES.len();
        Ok(self.open.take_if(|_| done).map(|mut open| {
            open.game.stream.set_reach(renderer.reach());
            open.game.follow();
            open
        }))
    }

    /// Laps until the world can be played.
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

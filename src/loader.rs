//! Opens a world in named phases. Each poll hears from a worker or does a bounded slice of GPU
//! work, so that a screen can keep moving. Dropping the loader cancels it.

use crate::botany::Kind;
use crate::ecology::Wilds;
use crate::game::Game;
use crate::game::places::{likely_around, likely_at_spawn};
use crate::game::snapshot::Snapshot;
use crate::land::grid::Grid;
use crate::land::{Land, Seed, atlas};
use crate::render::{Painter, Renderer, Viewport};
use crate::store::saves::Save;
use crate::stream::LOADING_REACH;
use crate::world::World;
use anyhow::{Context, Result, bail};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

/// Each phase's name, and about its share of the time.
pub const PHASES: [(&str, f32); 4] = [
    ("Raising the land", 0.35),
    ("Finding a place", 0.05),
    ("Sowing the forests", 0.3),
    ("Growing the plants", 0.3),
];
/// The index of the phase that streams in what is near the camera. The land is whole by then.
pub const SOWING_PHASE: usize = 2;
/// The side of the map that shows the land as it forms.
const MAP_SIDE: usize = 384;
/// How long [`Loader::wait`] sleeps between polls.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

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

    /// `progress` hears of the share that is done and the heights so far, and stops the work by
    /// returning false.
    pub fn open(self, mut progress: impl FnMut(f32, &Grid) -> bool) -> Result<Snapshot> {
        match self {
            Self::Seed {
                seed,
                species,
                atlas_side,
            } => {
                let land = Land::generate(&seed, atlas_side, progress)
                    .context("the world was not wanted after all")?;
                let wilds = Arc::new(Wilds::new(land, species));
                Ok(Snapshot::new(World::new(seed, wilds)))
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

/// What the worker tells the loader, in this order.
enum Message {
    Eroded {
        share: f32,
        map: Grid,
    },
    LandRaised,
    /// For a saved world, whose place is known at once.
    Painting(Painter),
    Finished(Result<Box<Game>>),
}

/// The worker's part: the phases that need no GPU.
fn make_game(
    origin: Origin,
    arrange: impl FnOnce(&mut Snapshot) -> Result<()>,
    sender: &Sender<Message>,
) -> Result<Box<Game>> {
    let is_saved = matches!(origin, Origin::Save(_));
    let mut snapshot = origin.open(|share, heights| {
        let map = Grid::new(MAP_SIDE, |at| heights.linear(at));
        // Once nobody listens, sending fails, and that stops the work.
        sender.send(Message::Eroded { share, map }).is_ok()
    })?;
    let _ = sender.send(Message::LandRaised);
    arrange(&mut snapshot)?;
    if is_saved {
        let likely = likely_around(&snapshot.world, snapshot.camera.ground());
        let _ = sender.send(Message::Painting(Painter::new(likely).with_workers()));
    }
    // Streaming begins at once, though the GPU may not be open yet.
    let game = Game::new(snapshot, LOADING_REACH);
    // Left to the first frame, this would wait behind all that is being streamed.
    game.stream.relief(game.world().land());
    Ok(Box::new(game))
}

pub struct Loader {
    messages: Receiver<Message>,
    /// From when the worker has finished until the world is handed over.
    open: Option<OpenWorld>,
    phase_began: Instant,
    /// The share of the current phase that is done.
    phase_share: f32,
    phase_times: Vec<Duration>,
    painter: Option<Painter>,
    /// The heights so far, until someone takes them.
    pub map: Option<Grid>,
}

impl Loader {
    /// `arrange` may choose where and when the player starts.
    pub fn new(
        origin: Origin,
        arrange: impl FnOnce(&mut Snapshot) -> Result<()> + Send + 'static,
    ) -> Self {
        let (sender, messages) = channel();
        rayon::spawn(move || {
            let game = make_game(origin, arrange, &sender);
            let _ = sender.send(Message::Finished(game));
        });
        Self {
            messages,
            open: None,
            phase_began: Instant::now(),
            phase_share: 0.0,
            phase_times: Vec::new(),
            painter: None,
            map: None,
        }
    }

    /// Paints the textures of the likeliest of some species while a new land is being made.
    #[must_use]
    pub fn painting(self, species: Vec<Arc<Kind>>) -> Self {
        Self {
            painter: Some(Painter::new(likely_at_spawn(&species))),
            ..self
        }
    }

    /// For when the renderer has been replaced, or sees another distance.
    pub fn refit(&mut self, renderer: &Renderer) {
        if let Some(open) = &mut self.open {
            open.viewport = renderer.world_viewport();
        }
    }

    /// The index of the current phase in [`PHASES`].
    pub fn phase(&self) -> usize {
        self.phase_times.len().min(PHASES.len() - 1)
    }

    pub fn phase_began(&self) -> Instant {
        self.phase_began
    }

    /// How long each finished phase took.
    pub fn phase_times(&self) -> &[Duration] {
        &self.phase_times
    }

    /// From 0 to 1. It never goes back.
    pub fn progress(&self) -> f32 {
        let finished = &PHASES[..self.phase_times.len()];
        let done: f32 = finished.iter().map(|&(_, weight)| weight).sum();
        let (_, weight) = PHASES[self.phase()];
        done + weight * self.phase_share
    }

    /// Does a frame's share of the work, and hands the world over when it is ready to draw.
    pub fn poll(&mut self, renderer: &mut Renderer) -> Result<Option<OpenWorld>> {
        self.receive_messages(renderer)?;
        if let Some(painter) = &self.painter {
            renderer.take_painted(painter);
        }
        if self.phase() >= SOWING_PHASE {
            self.painter = None;
        }
        let is_sowing = self.phase() == SOWING_PHASE;
        let Some(OpenWorld { game, viewport }) = &mut self.open else {
            return Ok(None);
        };
        game.follow();
        let supplied = renderer.supply_first_view(viewport, &game.scene());
        let share = if is_sowing {
            game.stream.near_progress()
        } else {
            supplied
        };
        self.phase_share = self.phase_share.max(share);
        if share >= 1.0 {
            self.next_phase();
        }
        if self.phase_times.len() < PHASES.len() {
            return Ok(None);
        }
        Ok(self.open.take().map(|mut open| {
            open.game.stream.set_reach(renderer.reach());
            open.game.follow();
            open
        }))
    }

    /// Polls until the world can be played.
    pub fn wait(&mut self, renderer: &mut Renderer) -> Result<OpenWorld> {
        loop {
            let open = self.poll(renderer)?;
            renderer.gpu.finish()?;
            match open {
                Some(open) => return Ok(open),
                None => std::thread::sleep(POLL_INTERVAL),
            }
        }
    }

    fn receive_messages(&mut self, renderer: &Renderer) -> Result<()> {
        while self.open.is_none() {
            match self.messages.try_recv() {
                Ok(Message::Eroded { share, map }) => {
                    self.phase_share = share;
                    self.map = Some(map);
                }
                Ok(Message::Painting(painter)) => self.painter = Some(painter),
                Ok(Message::LandRaised) => self.next_phase(),
                Ok(Message::Finished(game)) => {
                    self.open = Some(OpenWorld {
                        game: *game?,
                        viewport: renderer.world_viewport(),
                    });
                    self.next_phase();
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => bail!("the world could not be made"),
            }
        }
        Ok(())
    }

    fn next_phase(&mut self) {
        let began = std::mem::replace(&mut self.phase_began, Instant::now());
        log::info!(
            "{}: {} ms",
            PHASES[self.phase()].0,
            began.elapsed().as_millis()
        );
        self.phase_times.push(began.elapsed());
        self.phase_share = 0.0;
    }
}

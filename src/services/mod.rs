//! What outlives a screen: the renderer, the settings, the library and the open world.
//!
//! Every screen is lent the one [`Services`]. Its methods are grouped by subject in `library`,
//! `open_world` and `settings`.

pub mod animal_portraits;
pub mod autosave;
pub mod country;
pub mod exposure;
pub mod land_export;
mod library;
mod open_world;
pub mod portraits;
mod settings;
pub mod world_portrait;

use crate::audio::Speaker;
use crate::exchange::Imported;
use crate::loader::OpenWorld;
use crate::render::gpu::Gpu;
use crate::render::{Interface, Renderer};
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::settings::Settings;
use crate::task::Task;
use crate::ui::notices::Notices;
use animal_portraits::AnimalPortraits;
use anyhow::Result;
use autosave::Autosave;
use country::Surveyor;
use land_export::LandExport;
use portraits::Portraits;
use std::collections::VecDeque;

/// The player's own world, if they have one open, while a plant is tried in another.
struct Parked {
    open: Option<OpenWorld>,
    autosave: Option<Autosave>,
}

pub struct Services {
    pub renderer: Renderer,
    pub interface: Interface,
    pub data: DataDir,
    pub settings: Settings,
    /// The settings as they were last applied. A slider changes `settings` while it is dragged.
    applied: Settings,
    pub speaker: Speaker,
    pub library: Library,
    pub open: Option<OpenWorld>,
    /// The moving average of the time from frame to frame.
    pub frame_s: f64,
    /// The share of the render scale that is used, to hold the frame cap.
    pub scale_share: f64,
    /// Of the open world, unless it is only being looked at.
    pub autosave: Option<Autosave>,
    pub portraits: Portraits,
    pub animal_portraits: AnimalPortraits,
    pub surveyor: Surveyor,
    pub land_export: LandExport,
    /// Gives the library as the folder is now, if that has changed.
    reloading: Task<Option<Library>>,
    reload_in_s: f64,
    /// The files that are being read, in the order that they were given.
    imports: VecDeque<Task<Result<Vec<Imported>>>>,
    pub notices: Notices,
    /// Whether a file can be dropped on the window.
    pub takes_drops: bool,
    /// While a trial is the open world.
    parked: Option<Parked>,
}

impl Services {
    /// `format` is that of the targets.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, data: DataDir, settings: Settings) -> Self {
        let mut renderer = Renderer::new(gpu, settings.quality, format);
        renderer.set_view_distance(settings.view_distance as f32);
        Self {
            renderer,
            applied: settings,
            speaker: Speaker::default(),
            interface: Interface::new(gpu, format),
            library: Library::open(&data),
            land_export: LandExport::new(gpu, data.exports()),
            data,
            settings,
            open: None,
            frame_s: 0.0,
            scale_share: 1.0,
            autosave: None,
            portraits: Portraits::default(),
            animal_portraits: AnimalPortraits::default(),
            surveyor: Surveyor::default(),
            reloading: Task::default(),
            reload_in_s: 0.0,
            imports: VecDeque::new(),
            notices: Notices::default(),
            takes_drops: true,
            parked: None,
        }
    }

    /// For when the GPU has been lost. The interface is moved apart, once the screens have given
    /// back what they had of it.
    pub fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) {
        self.renderer = Renderer::new(gpu, self.applied.quality, format);
        self.portraits = Portraits::default();
        self.animal_portraits = AnimalPortraits::default();
        self.land_export.gpu = gpu.clone();
        self.refit_worlds();
    }

    /// For when the renderer has been replaced, or must see another distance.
    fn refit_worlds(&mut self) {
        self.renderer
            .set_view_distance(self.applied.view_distance as f32);
        let parked = self.parked.iter_mut().flat_map(|parked| &mut parked.open);
        for open in self.open.iter_mut().chain(parked) {
            open.refit(&self.renderer);
        }
    }

    /// Tells the player how an export of land has ended.
    pub fn finish_land_export(&mut self) {
        match self.land_export.take_outcome() {
            Some(Ok(news)) => self.tell(news),
            Some(Err(error)) => self.report(&error),
            None => {}
        }
    }

    /// Shows an error to the player, and logs it.
    pub fn report(&mut self, error: &anyhow::Error) {
        tracing::warn!("{error:#}");
        self.notices.warn(format!("{error:#}"));
    }

    /// Shows news to the player, and logs it.
    pub fn tell(&mut self, news: String) {
        tracing::info!("{news}");
        self.notices.tell(news);
    }
}

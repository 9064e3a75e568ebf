//! What outlives a screen.

pub mod autosave;
pub mod country;
pub mod portraits;

use crate::audio::{Ambience, Speaker, Volumes};
use crate::exchange::Imported;
use crate::intents::Intents;
use crate::loader::OpenWorld;
use crate::render::Interface;
use crate::render::Renderer;
use crate::render::gpu::Gpu;
use crate::services::autosave::Autosave;
use crate::services::country::Surveyor;
use crate::services::portraits::Portraits;
use crate::store::DataDir;
use crate::store::keys::Action;
use crate::store::library::Library;
use crate::store::settings::Settings;
use crate::task::Task;
use crate::ui::notices::Notices;
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::path::PathBuf;

const RELOAD_S: f64 = 0.6;
const LEAVE_ANYWAY: &str = "To leave without saving, ask again while this is shown.";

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
    /// As they were last put to work. A slider changes the others while it is dragged.
    applied: Settings,
    pub speaker: Speaker,
    pub library: Library,
    pub open: Option<OpenWorld>,
    /// The running average of the time from frame to frame.
    pub frame_s: f64,
    /// The share of the render scale that is used, to hold the frame cap.
    pub scale_share: f64,
    /// Of the open world, unless it is only being looked at.
    pub autosave: Option<Autosave>,
    pub portraits: Portraits,
    pub surveyor: Surveyor,
    /// The library as the folder is now, and how long until it is looked at again.
    reloading: Task<Option<Library>>,
    reload_in_s: f64,
    imports: VecDeque<Task<Result<Vec<Imported>>>>,
    pub notices: Notices,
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
            data,
            settings,
            open: None,
            frame_s: 0.0,
            scale_share: 1.0,
            autosave: None,
            portraits: Portraits::default(),
            surveyor: Surveyor::default(),
            reloading: Task::default(),
            reload_in_s: 0.0,
            imports: VecDeque::new(),
            notices: Notices::default(),
            parked: None,
        }
    }

    pub fn report(&mut self, error: &anyhow::Error) {
        tracing::warn!("{error:#}");
        self.notices.warn(format!("{error:#}"));
    }

    pub fn tell(&mut self, news: String) {
        tracing::info!("{news}");
        self.notices.tell(news);
    }

    /// Takes in changes to the species folder, a moment after they are made.
    pub fn watch_library(&mut self, dt: f64) {
        if let Some(library) = self.reloading.take().flatten() {
            self.library = library;
        }
        self.reload_in_s -= dt;
        if self.reload_in_s <= 0.0 && !self.reloading.is_running() {
            let (library, data) = (self.library.clone(), self.data.clone());
            self.reloading.start(move || library.reloaded(&data));
            self.reload_in_s = RELOAD_S;
        }
    }

    /// Changes the library and its folder, and reports a failure.
    pub fn change_library<T>(
        &mut self,
        change: impl FnOnce(&mut Library, &DataDir) -> Result<T>,
    ) -> Option<T> {
        // A look at the folder that began before this would undo it.
        self.reloading = Task::default();
        change(&mut self.library, &self.data)
            .inspect_err(|error| self.report(error))
            .ok()
    }

    /// Starts to read the plants in a file.
    pub fn import(&mut self, path: PathBuf) {
        let mut task = Task::default();
        task.start(move || crate::exchange::read(&path));
        self.imports.push_back(task);
    }

    /// Adds the plants that have been read to the library.
    pub fn finish_imports(&mut self) {
        if let Some(plants) = self.imports.front_mut().and_then(Task::take)
            && let Some(account) =
                self.change_library(|library, data| library.import(data, plants?))
        {
            self.tell(account);
        }
        self.imports.retain(Task::is_running);
    }

    pub fn is_saving(&self) -> bool {
        self.autosave.is_some()
            || self
                .parked
                .as_ref()
                .is_some_and(|parked| parked.autosave.is_some())
    }

    pub fn begin_trial(&mut self, trial: OpenWorld) {
        self.parked = Some(Parked {
            open: self.open.replace(trial),
            autosave: self.autosave.take(),
        });
    }

    /// Drops the trial, if there is one, and brings the player's own world back as it was.
    pub fn end_trial(&mut self) {
        if let Some(Parked { open, autosave }) = self.parked.take() {
            (self.open, self.autosave) = (open, autosave);
        }
    }

    /// Does something with the world that is being saved, if there is one. That is never a trial.
    fn with_saved_world(
        &mut self,
        act: impl FnOnce(&mut Autosave, &OpenWorld, &Renderer) -> Result<()>,
    ) -> Result<()> {
        let (open, autosave) = match &mut self.parked {
            Some(parked) => (&parked.open, &mut parked.autosave),
            None => (&self.open, &mut self.autosave),
        };
        autosave
            .as_mut()
            .zip(open.as_ref())
            .map_or(Ok(()), |(autosave, open)| {
                act(autosave, open, &self.renderer)
            })
    }

    /// Saves the open world when that is due. `now_s` is by the wall clock.
    pub fn keep_saving(&mut self, now_s: f64) {
        if let Err(error) =
            self.with_saved_world(|autosave, open, renderer| autosave.update(open, renderer, now_s))
        {
            self.report(
                &error.context("the world was not saved, and Wildseed will try again in a minute"),
            );
        }
    }

    fn drop_world(&mut self) {
        (self.open, self.autosave, self.parked) = (None, None, None);
    }

    /// Saves the open world and closes it. If it cannot be saved, it stays open.
    pub fn close_world(&mut self) -> Result<()> {
        self.with_saved_world(Autosave::save_now)
            .context("the world was not saved")?;
        self.drop_world();
        Ok(())
    }

    /// Whether the player may leave the world: it is saved, or they have been told that it cannot be, and ask again.
    pub fn may_leave(&mut self) -> bool {
        let Err(error) = self.close_world() else {
            return true;
        };
        let was_warned = self
            .notices
            .words()
            .is_some_and(|words| words.ends_with(LEAVE_ANYWAY));
        self.report(&anyhow::anyhow!("{error:#}. {LEAVE_ANYWAY}"));
        if was_warned {
            self.drop_world();
            self.notices.dismiss();
        }
        was_warned
    }

    pub fn render_scale(&self) -> f64 {
        self.settings.render_scale
            * if self.settings.auto_scale {
                self.scale_share
            } else {
                1.0
            }
    }

    /// What the settings ask for in every frame, on every screen.
    pub fn follow_settings(
        &mut self,
        context: &egui::Context,
        intents: &Intents,
        smallest: egui::Vec2,
        is_heard: bool,
    ) {
        if intents.asks(Action::Fullscreen) && !context.text_edit_focused() {
            self.settings.fullscreen ^= true;
            self.apply_settings();
        }
        // A small window cannot hold a large interface.
        let room = context.viewport_rect().size() * context.zoom_factor() / smallest;
        context.set_zoom_factor(
            (self.applied.interface_scale as f32)
                .min((room.min_elem() * 20.0).round() / 20.0)
                .max(0.5),
        );
        let animation_s = if self.settings.reduced_motion {
            0.0
        } else {
            0.1
        };
        if context.global_style().animation_time != animation_s {
            context.all_styles_mut(|style| style.animation_time = animation_s);
        }
        let [nature, effects] = [self.settings.nature_volume, self.settings.effects_volume]
            .map(|own| (own * self.settings.volume) as f32);
        let ambience = self
            .open
            .as_ref()
            .filter(|_| is_heard)
            .map(|open| Ambience::of(&open.game));
        self.speaker
            .follow(ambience.unwrap_or_default(), Volumes { nature, effects });
    }

    /// Puts changed settings to work, and keeps them.
    pub fn apply_settings(&mut self) {
        let (before, now) = (
            std::mem::replace(&mut self.applied, self.settings),
            self.settings,
        );
        if before.quality != now.quality {
            self.renderer = Renderer::new(&self.renderer.gpu, now.quality, self.renderer.format);
            self.portraits.forget_viewport();
        }
        if (before.quality, before.view_distance) != (now.quality, now.view_distance) {
            self.renderer.set_view_distance(now.view_distance as f32);
            let parked = self.parked.iter_mut().flat_map(|parked| &mut parked.open);
            self.open
                .iter_mut()
                .chain(parked)
                .for_each(|open| open.refit(&self.renderer));
        }
        if let Err(error) = self.settings.save(&self.data) {
            self.report(&error.context("the settings hold until you quit, but were not kept"));
        }
    }
}

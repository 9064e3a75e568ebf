//! What outlives a screen.

use super::autosave::Autosave;
use super::country::Surveyor;
use super::portraits::Portraits;
use super::task::Task;
use super::theme;
use crate::exchange::Imported;
use crate::loader::OpenWorld;
use crate::render::Renderer;
use crate::render::gpu::Gpu;
use crate::render::interface::Interface;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::settings::Settings;
use std::collections::VecDeque;
use std::path::PathBuf;

const RELOAD_S: f64 = 0.6;
const LEAVE_ANYWAY: &str = "To leave without saving, ask again while this is shown.";

pub struct Kit {
    pub renderer: Renderer,
    pub interface: Interface,
    pub data: DataDir,
    pub settings: Settings,
    pub library: Library,
    pub open: Option<OpenWorld>,
    /// The running average of the time from frame to frame.
    pub frame_s: f64,
    /// Of the open world, unless it is only being looked at.
    pub(super) autosave: Option<Autosave>,
    pub(super) portraits: Portraits,
    pub(super) surveyor: Surveyor,
    /// The library as the folder is now, and how long until it is looked at again.
    reloading: Task<Option<Library>>,
    reload_in_s: f64,
    imports: VecDeque<Task<anyhow::Result<Vec<Imported>>>>,
    /// What went wrong or was done, and its colour. It is shown until the player puts it away.
    notice: Option<(String, egui::Color32)>,
}

impl Kit {
    /// `format` is that of the targets.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, data: DataDir, settings: Settings) -> Self {
        Self {
            renderer: Renderer::new(gpu, settings.quality, format),
            interface: Interface::new(gpu, format),
            library: Library::open(&data),
            data,
            settings,
            open: None,
            frame_s: 0.0,
            autosave: None,
            portraits: Portraits::default(),
            surveyor: Surveyor::default(),
            reloading: Task::default(),
            reload_in_s: 0.0,
            imports: VecDeque::new(),
            notice: None,
        }
    }

    pub fn report(&mut self, error: &anyhow::Error) {
        tracing::warn!("{error:#}");
        self.notice = Some((format!("{error:#}"), theme::WARNING));
    }

    pub fn tell(&mut self, news: String) {
        tracing::info!("{news}");
        self.notice = Some((news, theme::INK));
    }

    /// Takes in changes to the species folder, a moment after they are made.
    pub(super) fn watch_library(&mut self, dt: f64) {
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
    pub(super) fn change_library<T>(
        &mut self,
        change: impl FnOnce(&mut Library, &DataDir) -> anyhow::Result<T>,
    ) -> Option<T> {
        // A look at the folder that began before this would undo it.
        self.reloading = Task::default();
        change(&mut self.library, &self.data).inspect_err(|error| self.report(error)).ok()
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
            && let Some(account) = self.change_library(|library, data| library.import(data, plants?))
        {
            self.tell(account);
        }
        self.imports.retain(Task::is_running);
    }

    /// Saves the open world when that is due.
    pub(super) fn keep_saving(&mut self, dt: f64) {
        if let (Some(open), Some(autosave)) = (&self.open, &mut self.autosave)
            && let Err(error) = autosave.update(open, &self.renderer, dt)
        {
            self.report(&error.context("the world was not saved, and Wildseed will try again in a minute"));
        }
    }

    /// Saves the open world and closes it. If it cannot be saved, it stays open.
    pub fn close_world(&mut self) -> anyhow::Result<()> {
        if let (Some(open), Some(autosave)) = (&self.open, &mut self.autosave) {
            autosave.save_now(open, &self.renderer).map_err(|error| error.context("the world was not saved"))?;
        }
        (self.open, self.autosave) = (None, None);
        Ok(())
    }

    /// Whether the player may leave the world: it is saved, or they have been told that it cannot be, and ask again.
    pub fn may_leave(&mut self) -> bool {
        let Err(error) = self.close_world() else { return true };
        let was_warned = self.notice.as_ref().is_some_and(|(notice, _)| notice.ends_with(LEAVE_ANYWAY));
        self.report(&anyhow::anyhow!("{error:#}. {LEAVE_ANYWAY}"));
        if was_warned {
            (self.open, self.autosave, self.notice) = (None, None, None);
        }
        was_warned
    }

    /// Puts changed settings to work, and keeps them.
    pub(super) fn apply_settings(&mut self) {
        if self.renderer.quality != self.settings.quality {
            self.renderer = Renderer::new(&self.renderer.gpu, self.settings.quality, self.renderer.format);
            self.portraits.forget_stage();
            if let Some(open) = &mut self.open {
                open.stage = self.renderer.world_stage();
                open.world.stream.set_reach(self.settings.quality.preset().reach);
            }
        }
        if let Err(error) = self.settings.save(&self.data) {
            self.report(&error.context("the settings hold until you quit, but were not kept"));
        }
    }

    pub fn show_notice(&mut self, ui: &egui::Ui) {
        let Some((notice, colour)) = self.notice.clone() else { return };
        egui::Area::new(egui::Id::unique("notice"))
            .order(egui::Order::Tooltip)
            .anchor(egui::Align2::CENTER_BOTTOM, [0.0, -24.0])
            .show(ui, |ui| {
                theme::card().show(ui, |ui| {
                    ui.set_max_width(560.0);
                    egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| ui.colored_label(colour, notice));
                    if ui.button("Close").clicked() {
                        self.notice = None;
                    }
                });
            });
    }
}

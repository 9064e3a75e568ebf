//! Saves the open world every minute by the wall clock, on a thread of its own. A frame only hands
//! over a snapshot.

use crate::game::Game;
use crate::game::journal::Journal;
use crate::land::calendar::Calendar;
use crate::loader::OpenWorld;
use crate::render::Renderer;
use crate::scene::Camera;
use crate::store::saves::{Save, Writer};
use anyhow::{Result, anyhow};
use std::thread::JoinHandle;

const INTERVAL_S: f64 = 60.0;
/// A new world is first saved once its picture has settled.
const FIRST_DELAY_S: f64 = 2.0;
/// The size in pixels of the picture in a save.
pub const THUMBNAIL_SIZE: [u32; 2] = [320, 180];
/// The picture is taken this many times as wide and high, and averaged down.
const THUMBNAIL_SUPERSAMPLING: u32 = 3;

/// Enough of a save to tell whether the game has changed since. Plants change only as time passes,
/// or by a deed that the journal counts.
struct SavedState {
    calendar: Calendar,
    camera: Camera,
    journal: Journal,
}

impl SavedState {
    fn matches(&self, game: &Game) -> bool {
        self.calendar == *game.world().calendar()
            && self.camera == game.player_camera()
            && self.journal == game.journal
    }
}

pub struct Autosave {
    pub save: Save,
    /// The year of the restore point, if there is one or one is being written.
    pub restore_year: Option<i32>,
    restore_point_thread: Option<JoinHandle<Result<()>>>,
    /// The writer is either here or with `save_thread`.
    writer: Option<Writer>,
    save_thread: Option<JoinHandle<(Writer, Result<()>)>>,
    /// By the wall clock, once the world has been shown.
    due_at_s: Option<f64>,
    /// What was last handed over, unless that failed. A paused world is not saved again, which
    /// would push out the save before it.
    saved: Option<SavedState>,
}

fn has_finished<T>(thread: Option<&JoinHandle<T>>) -> bool {
    thread.is_some_and(JoinHandle::is_finished)
}

impl Autosave {
    pub fn new(writer: Writer) -> Self {
        let restore_year = writer.save.restore_point().map(|point| point.label.year);
        Self {
            save: writer.save.clone(),
            restore_year,
            restore_point_thread: None,
            writer: Some(writer),
            save_thread: None,
            due_at_s: None,
            saved: None,
        }
    }

    /// Starts a save if one is due. Fails if the last one has failed.
    pub fn update(&mut self, open: &OpenWorld, renderer: &Renderer, now_s: f64) -> Result<()> {
        if has_finished(self.save_thread.as_ref()) {
            self.wait_for_save()?;
        }
        if has_finished(self.restore_point_thread.as_ref()) {
            self.wait_for_restore_point()?;
        }
        let is_due = now_s >= *self.due_at_s.get_or_insert(now_s + FIRST_DELAY_S);
        if is_due && self.writer.is_some() && !self.is_saved(&open.game) {
            self.due_at_s = Some(now_s + INTERVAL_S);
            self.start_save(open, renderer);
        }
        Ok(())
    }

    fn is_saved(&self, game: &Game) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.matches(game))
    }

    /// Saves, and waits until that is done.
    pub fn save_now(&mut self, open: &OpenWorld, renderer: &Renderer) -> Result<()> {
        // Only this last attempt matters.
        let _ = self.wait_for_save();
        let _ = self.wait_for_restore_point();
        self.start_save(open, renderer);
        self.wait_for_save()
    }

    pub fn keep_restore_point(&mut self, open: &OpenWorld) {
        // The new one takes its place, whatever became of the last.
        let _ = self.wait_for_restore_point();
        let save = self.save.clone();
        let snapshot = open.game.snapshot();
        self.restore_year = Some(snapshot.world.year());
        self.restore_point_thread = Some(std::thread::spawn(move || {
            save.keep_restore_point(&snapshot)
        }));
    }

    /// The world as it was before its last long rest.
    pub fn restore_point(&mut self) -> Result<Save> {
        self.wait_for_restore_point()?;
        self.save
            .restore_point()
            .ok_or_else(|| anyhow!("the restore point is gone"))
    }

    fn wait_for_restore_point(&mut self) -> Result<()> {
        let Some(thread) = self.restore_point_thread.take() else {
            return Ok(());
        };
        let outcome = thread
            .join()
            .unwrap_or_else(|_| Err(anyhow!("saving has stopped working")));
        self.restore_year = self.save.restore_point().map(|point| point.label.year);
        outcome
    }

    fn start_save(&mut self, open: &OpenWorld, renderer: &Renderer) {
        let Some(mut writer) = self.writer.take() else {
            return;
        };
        let snapshot = open.game.snapshot();
        let picture_size = THUMBNAIL_SIZE.map(|side| side * THUMBNAIL_SUPERSAMPLING);
        let picture = renderer
            .gpu
            .check()
            .ok()
            .and_then(|()| renderer.copy_of(&open.viewport, picture_size));
        let fetch = picture.map(|picture| renderer.gpu.start_fetching(&picture));
        self.saved = Some(SavedState {
            calendar: *snapshot.world.calendar(),
            camera: snapshot.camera,
            journal: snapshot.journal.clone(),
        });
        self.save_thread = Some(std::thread::spawn(move || {
            let [width, height] = THUMBNAIL_SIZE;
            // A world is worth saving even if the GPU has failed.
            let thumbnail = fetch
                .and_then(|fetch| fetch().ok())
                .map(|picture| image::imageops::thumbnail(&picture, width, height));
            let outcome = writer.write(&snapshot, thumbnail);
            (writer, outcome)
        }));
    }

    fn wait_for_save(&mut self) -> Result<()> {
        let Some(thread) = self.save_thread.take() else {
            return Ok(());
        };
        let (writer, outcome) = thread
            .join()
            .map_err(|_| anyhow!("saving has stopped working"))?;
        self.writer = Some(writer);
        if outcome.is_err() {
            self.saved = None;
        }
        outcome
    }
}

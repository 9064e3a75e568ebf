//! Saves the open world every minute by the wall clock, on a thread of its own. A frame only hands over a snapshot.

use crate::game::Game;
use crate::game::journal::Journal;
use crate::land::calendar::Calendar;
use crate::loader::OpenWorld;
use crate::render::Renderer;
use crate::scene::Camera;
use crate::store::saves::{Save, Writer};
use anyhow::{Result, anyhow};
use std::thread::JoinHandle;

const EVERY_S: f64 = 60.0;
/// A new world is first saved once its picture has settled.
const FIRST_S: f64 = 2.0;
pub const THUMBNAIL: [u32; 2] = [320, 180];

pub struct Autosave {
    pub save: Save,
    /// The year of the restore point, and the thread that is writing it.
    pub restore_year: Option<i32>,
    restoring: Option<JoinHandle<Result<()>>>,
    /// The writer is either here or with the thread.
    writer: Option<Writer>,
    thread: Option<JoinHandle<(Writer, Result<()>)>>,
    /// By the wall clock, once the world has been shown.
    due_at_s: Option<f64>,
    /// What was last handed over, unless that failed. A paused world is not saved again, which would push out the save
    /// before it.
    saved: Option<(Calendar, Camera, Journal)>,
}

impl Autosave {
    pub fn new(writer: Writer) -> Self {
        let restore_year = writer.save.restore_point().map(|point| point.label.year);
        Self {
            save: writer.save.clone(),
            restore_year,
            restoring: None,
            writer: Some(writer),
            thread: None,
            due_at_s: None,
            saved: None,
        }
    }

    /// Fails if the last save has.
    pub fn update(&mut self, open: &OpenWorld, renderer: &Renderer, now_s: f64) -> Result<()> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait()?;
        }
        if self.restoring.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_restore_point()?;
        }
        let is_due = now_s >= *self.due_at_s.get_or_insert(now_s + FIRST_S);
        if is_due && self.writer.is_some() && !self.is_saved(&open.game) {
            self.due_at_s = Some(now_s + EVERY_S);
            self.start(open, renderer);
        }
        Ok(())
    }

    /// Plants change only as time passes, or by a deed that the journal counts.
    fn is_saved(&self, game: &Game) -> bool {
        let camera = game.player_camera();
        let calendar = *game.world().calendar();
        self.saved.as_ref().is_some_and(|saved| {
            saved.0 == calendar && saved.1 == camera && saved.2 == game.journal
        })
    }

    /// Saves, and waits until that is done.
    pub fn save_now(&mut self, open: &OpenWorld, renderer: &Renderer) -> Result<()> {
        // Only this last attempt matters.
        let _ = (self.wait(), self.wait_for_restore_point());
        self.start(open, renderer);
        self.wait()
    }

    pub fn keep_restore_point(&mut self, open: &OpenWorld) {
        // The new one takes its place, whatever became of the last.
        let _ = self.wait_for_restore_point();
        let save = self.save.clone();
        let snapshot = open.game.snapshot();
        self.restore_year = Some(snapshot.world.year());
        self.restoring = Some(std::thread::spawn(move || {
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
        let Some(thread) = self.restoring.take() else {
            return Ok(());
        };
        let outcome = thread
            .join()
            .unwrap_or_else(|_| Err(anyhow!("saving has stopped working")));
        self.restore_year = self.save.restore_point().map(|point| point.label.year);
        outcome
    }

    fn start(&mut self, open: &OpenWorld, renderer: &Renderer) {
        let Some(mut writer) = self.writer.take() else {
            return;
        };
        let snapshot = open.game.snapshot();
        let picture = renderer
            .gpu
            .check()
            .ok()
            .and_then(|()| renderer.copy_of(&open.viewport, THUMBNAIL.map(|side| side * 3)));
        let fetch = picture.map(|picture| renderer.gpu.start_fetching(&picture));
        self.saved = Some((
            *snapshot.world.calendar(),
            snapshot.camera,
            snapshot.journal.clone(),
        ));
        self.thread = Some(std::thread::spawn(move || {
            // A world is worth saving even if the GPU has failed.
            let picture = fetch.and_then(|fetch| fetch().ok());
            let outcome = writer.write(
                &snapshot,
                picture.map(|picture| {
                    image::imageops::thumbnail(&picture, THUMBNAIL[0], THUMBNAIL[1])
                }),
            );
            (writer, outcome)
        }));
    }

    fn wait(&mut self) -> Result<()> {
        let Some(thread) = self.thread.take() else {
            return Ok(());
        };
        let (writer, outcome) = thread
            .join()
            .map_err(|_| anyhow!("saving has stopped working"))?;
        self.writer = Some(writer);
        self.saved.take_if(|_| outcome.is_err());
        outcome
    }
}

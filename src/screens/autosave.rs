//! Saves the open world every minute, on a thread of its own. A frame only hands over a snapshot.

use crate::loader::OpenWorld;
use crate::render::Renderer;
use crate::store::saves::Writer;
use anyhow::{Result, anyhow};
use std::thread::JoinHandle;

const EVERY_S: f64 = 60.0;
/// A new world is first saved once its picture has settled.
const FIRST_S: f64 = 2.0;
pub const THUMBNAIL: [u32; 2] = [320, 180];

pub struct Autosave {
    pub name: String,
    /// The writer is either here or with the thread.
    writer: Option<Writer>,
    thread: Option<JoinHandle<(Writer, Result<()>)>>,
    due_in_s: f64,
}

impl Autosave {
    pub fn new(writer: Writer) -> Self {
        Self { name: writer.save.label.name.clone(), writer: Some(writer), thread: None, due_in_s: FIRST_S }
    }

    /// Fails if the last save has.
    pub fn update(&mut self, open: &OpenWorld, renderer: &Renderer, dt: f64) -> Result<()> {
        self.due_in_s -= dt;
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait()?;
        }
        if self.due_in_s <= 0.0 {
            self.start(open, renderer);
        }
        Ok(())
    }

    /// Saves, and waits until that is done.
    pub fn save_now(&mut self, open: &OpenWorld, renderer: &Renderer) -> Result<()> {
        // Only this last attempt matters.
        let _ = self.wait();
        self.start(open, renderer);
        self.wait()
    }

    fn start(&mut self, open: &OpenWorld, renderer: &Renderer) {
        let Some(mut writer) = self.writer.take() else { return };
        let world = open.world.snapshot();
        let fetch = renderer
            .copy_of(&open.stage, THUMBNAIL.map(|side| side * 3))
            .map(|picture| renderer.gpu.start_fetching(&picture));
        self.due_in_s = EVERY_S;
        self.thread = Some(std::thread::spawn(move || {
            // A world is worth saving even if the GPU has failed.
            let picture = fetch.and_then(|fetch| fetch().ok());
            let outcome = writer
                .write(&world, picture.map(|picture| image::imageops::thumbnail(&picture, THUMBNAIL[0], THUMBNAIL[1])));
            (writer, outcome)
        }));
    }

    fn wait(&mut self) -> Result<()> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        let (writer, outcome) = thread.join().map_err(|_| anyhow!("saving has stopped working"))?;
        self.writer = Some(writer);
        outcome
    }
}

//! Writing a world, which only the copy of the game that has claimed it may do.

use super::files::{
    FORMAT_1_EXTENSION, RESTORE_EXTENSION, WORLD_EXTENSIONS, read_with, staged, staged_copy,
};
use super::save::Save;
use crate::game::snapshot::Snapshot;
use crate::land::Land;
use crate::output::cannot_write;
use crate::store::format::{self, Label};
use crate::store::paths::children;
use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use image::codecs::jpeg::JpegEncoder;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Weak};

const THUMBNAIL_JPEG_QUALITY: u8 = 85;

/// Saves one world again and again.
pub struct Writer {
    pub save: Save,
    /// The atlas and the species are slow to encode and seldom change, so their sections are kept.
    wilds_sections: [Vec<u8>; 3],
    /// The land that those were made from, and how many species it had. None is ever changed.
    encoded: (Weak<Land>, usize),
    _lock: File,
}

impl Save {
    /// Takes the world for writing.
    pub fn claim(self) -> Result<Writer> {
        let lock = self.lock()?;
        self.remove_unfinished_files();
        Ok(Writer {
            save: self,
            wilds_sections: Default::default(),
            encoded: (Weak::new(), 0),
            _lock: lock,
        })
    }

    /// A write that was cut off leaves a hidden file, whose name begins like that of the one it was
    /// to replace.
    fn remove_unfinished_files(&self) {
        let stem = self.file_stem();
        let prefixes = WORLD_EXTENSIONS.map(|extension| format!(".{stem}.{extension}."));
        for path in self.path.parent().into_iter().flat_map(children) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
                let _ = std::fs::remove_file(&path);
            }
        }
    }

    /// The world must have been claimed.
    pub fn keep_restore_point(&self, snapshot: &Snapshot) -> Result<()> {
        let path = self.path.with_extension(RESTORE_EXTENSION);
        let label = renewed(&self.label, snapshot);
        let wilds_sections = format::encode_wilds(snapshot.world.wilds())?;
        staged_world(&path, &label, &wilds_sections, snapshot)?
            .commit()
            .with_context(|| cannot_write(&path))
    }
}

impl Writer {
    /// Without a new thumbnail, the old one stays. At every moment the file is a whole save, the
    /// old or the new, and a failure leaves it and the save before it as they were.
    pub fn write(
        &mut self,
        snapshot: &Snapshot,
        thumbnail: Option<image::RgbaImage>,
    ) -> Result<()> {
        self.save.label = renewed(&self.save.label, snapshot);
        if let Some(picture) = thumbnail {
            self.save.label.thumbnail = encode_thumbnail(picture)?;
        }
        let wilds = snapshot.world.wilds();
        let (land, species) = (Arc::downgrade(&wilds.land), wilds.species.len());
        if !self.encoded.0.ptr_eq(&land) || self.encoded.1 != species {
            self.wilds_sections = format::encode_wilds(wilds)?;
            self.encoded = (land, species);
        }

        let Save { path, label, .. } = &self.save;
        let previous = self.save.previous();
        let new = staged_world(path, label, &self.wilds_sections, snapshot)?;
        keep_if_of_format_1(path)?;
        let old = path
            .exists()
            .then(|| staged_copy(path, &previous))
            .transpose()?;
        new.commit().with_context(|| cannot_write(path))?;
        // The world is saved by now, and what is there is still an earlier save of it.
        if let Some(Err(error)) = old.map(AtomicWriteFile::commit) {
            tracing::warn!("{}: {error}", cannot_write(&previous));
        }
        tracing::info!("world saved: {}", label.name);
        Ok(())
    }
}

/// New rules grow an old world's wild anew, so its file is kept for the version that wrote it.
fn keep_if_of_format_1(path: &Path) -> Result<()> {
    let kept = path.with_extension(FORMAT_1_EXTENSION);
    if !kept.exists() && matches!(read_with(path, format::read_head), Ok((_, 1))) {
        staged_copy(path, &kept)?
            .commit()
            .with_context(|| cannot_write(&kept))?;
    }
    Ok(())
}

/// The label of a world that is saved now.
fn renewed(label: &Label, snapshot: &Snapshot) -> Label {
    Label {
        seed: snapshot.world.seed().text().to_owned(),
        year: snapshot.world.year(),
        saved_at: jiff::Timestamp::now().as_second(),
        ..label.clone()
    }
}

fn encode_thumbnail(picture: image::RgbaImage) -> Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut jpeg, THUMBNAIL_JPEG_QUALITY);
    image::DynamicImage::from(picture)
        .into_rgb8()
        .write_with_encoder(encoder)?;
    Ok(jpeg)
}

fn staged_world(
    path: &Path,
    label: &Label,
    [atlas, scars, species]: &[Vec<u8>; 3],
    snapshot: &Snapshot,
) -> Result<AtomicWriteFile> {
    let head = format::encode_head(label, format::FORMAT)?;
    let [ranges, state] = format::encode_state(snapshot)?;
    staged(
        path,
        &[&head, atlas, scars, species, &ranges, &state],
        std::io::empty(),
    )
}

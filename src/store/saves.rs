//! The folder of saved worlds. A world is one file; beside it lies the save before it.

use super::DataDir;
pub use super::format::Label;
use super::format::{self, Newer};
use crate::ecology::Wilds;
use crate::game::snapshot::Snapshot;
use crate::text_file::id_from;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

const ENDING: &str = "wildseed";
const RESTORE: &str = "restore";
pub const MAX_NAME: usize = 80;

/// One world on disk.
#[derive(Clone, Debug)]
pub struct Save {
    pub path: PathBuf,
    pub label: Label,
    /// Why not even its label can be read.
    pub problem: Option<String>,
}

fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn read_with<T>(path: &Path, read: impl FnOnce(&mut BufReader<File>) -> Result<T>) -> Result<T> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    read(&mut BufReader::new(file)).map_err(|error| {
        let verdict = if error.is::<Newer>() { "cannot be opened" } else { "is damaged" };
        error.context(format!("{} {verdict}", path.display()))
    })
}

/// Replaces a file in one step.
fn replace(path: &Path, parts: &[&[u8]]) -> std::io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.commit()
}

impl Label {
    fn renewed(&self, world: &Snapshot) -> Self {
        let (seed, saved_at) = (world.seed.text().to_owned(), jiff::Timestamp::now().as_second());
        Self { seed, year: world.tended.year, saved_at, ..self.clone() }
    }
}

impl Save {
    fn at(path: PathBuf) -> Self {
        match read_with(&path, format::read_label) {
            Ok(label) => Self { path, label, problem: None },
            Err(error) => {
                let named = || Label {
                    name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                    ..Label::default()
                };
                let label = read_with(&path.with_extension("previous"), format::read_label).unwrap_or_else(|_| named());
                Self { path, label, problem: Some(format!("{error:#}")) }
            }
        }
    }

    /// Every world, the last saved first.
    pub fn all(data: &DataDir) -> Vec<Self> {
        let paths = std::fs::read_dir(data.saves()).into_iter().flatten().flatten().map(|file| file.path());
        let is_save = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING))
                && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let mut saves: Vec<_> = paths.filter(is_save).map(Self::at).collect();
        saves.sort_by(|a, b| b.label.saved_at.cmp(&a.label.saved_at).then(a.path.cmp(&b.path)));
        saves
    }

    /// The world of that name, in any letter case.
    pub fn find(data: &DataDir, name: &str) -> Option<Self> {
        // A file whose label is damaged is known only by its file name.
        let is_it = |save: &Self| {
            same_name(&save.label.name, name) || save.problem.is_some() && save.label.name == id_from(name)
        };
        Self::all(data).into_iter().find(is_it)
    }

    /// Like [`Self::find`], but says what there is instead.
    pub fn named(data: &DataDir, name: &str) -> Result<Self> {
        Self::find(data, name).ok_or_else(|| {
            let names: Vec<_> = Self::all(data).iter().take(20).map(|save| format!("`{}`", save.label.name)).collect();
            let others = if names.is_empty() {
                "there are none yet".to_owned()
            } else {
                format!("there are {}", names.join(", "))
            };
            anyhow!("there is no save called `{name}` in {}; {others}", data.saves().display())
        })
    }

    /// A name that no world has: `wanted`, with a number if need be.
    pub fn unused_name(data: &DataDir, wanted: &str) -> String {
        let (saves, wanted) = (Self::all(data), wanted.chars().take(MAX_NAME - 8).collect::<String>());
        let mut names = (1..).map(|number| if number == 1 { wanted.clone() } else { format!("{wanted} ({number})") });
        names
            .find(|name| !saves.iter().any(|save| same_name(&save.label.name, name)))
            .expect("the numbers do not run out")
    }

    fn checked_name(name: &str) -> Result<String> {
        let name = name.trim();
        let is_fit = (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
        ensure!(is_fit, "a world's name is one line of 1 to {MAX_NAME} characters");
        Ok(name.to_owned())
    }

    /// A place for a world that is not yet written. The name is kept in the file, so it can be any text.
    pub fn fresh(data: &DataDir, name: &str) -> Result<Self> {
        let (name, stem) = (Self::checked_name(name)?, id_from(name));
        let mut paths = (1..).map(|number| {
            data.saves().join(if number == 1 {
                format!("{stem}.{ENDING}")
            } else {
                format!("{stem}-{number}.{ENDING}")
            })
        });
        let path = paths
            .find(|path| [ENDING, "previous", RESTORE].iter().all(|ending| !path.with_extension(ending).exists()))
            .expect("the numbers do not run out");
        Ok(Self { path, label: Label { name, ..Label::default() }, problem: None })
    }

    pub fn previous(&self) -> PathBuf {
        self.path.with_extension("previous")
    }

    /// The world as it was before its last long rest, if it has had one.
    pub fn restore_point(&self) -> Option<Self> {
        Some(Self::at(self.path.with_extension(RESTORE))).filter(|point| point.problem.is_none())
    }

    /// The world must have been claimed.
    pub fn keep_restore_point(&self, world: &Snapshot) -> Result<()> {
        let (path, label) = (self.path.with_extension(RESTORE), self.label.renewed(world));
        let parts = [format::head(&label)?, format::fixed_part(&world.wilds)?, format::changing_part(world)?];
        replace(&path, &parts.each_ref().map(Vec::as_slice)).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn read(&self) -> Result<Snapshot> {
        read_with(&self.path, format::read).map_err(|error| {
            if !error.is::<Newer>() && self.previous().exists() {
                return anyhow!(
                    "{error:#}. The save before it is still there: choose Load in the start menu, and Go Back"
                );
            }
            error
        })
    }

    /// Holds the world against other copies of the game, until the file is dropped.
    fn lock(&self) -> Result<File> {
        let path = self.path.with_extension("lock");
        let attempt =
            || std::fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).and_then(|()| File::create(&path));
        let file = attempt().with_context(|| format!("cannot write {}", path.display()))?;
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => {
                bail!("`{}` is open in another copy of Wildseed", self.label.name)
            }
            // Some file systems have no locks.
            _ => Ok(file),
        }
    }

    pub fn rename(&self, data: &DataDir, name: &str) -> Result<()> {
        let (name, _lock) = (Self::checked_name(name)?, self.lock()?);
        ensure!(
            Self::find(data, &name).is_none_or(|other| other.path == self.path),
            "there is already a world called `{name}`"
        );
        let mut rest = Vec::new();
        let label = read_with(&self.path, |file| Ok((format::read_label(file)?, file.read_to_end(&mut rest)?).0))?;
        replace(&self.path, &[&format::head(&Label { name, ..label })?, &rest])
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn delete(&self) -> Result<()> {
        drop(self.lock()?);
        for path in
            [self.previous(), self.path.with_extension(RESTORE), self.path.clone(), self.path.with_extension("lock")]
                .iter()
                .filter(|path| path.exists())
        {
            std::fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
        Ok(())
    }

    /// Returns to the save before this one. The file that it replaces is kept under another name.
    pub fn go_back(&self) -> Result<()> {
        let _lock = self.lock()?;
        read_with(&self.previous(), format::read)?;
        let mut kept = (1..).map(|number| self.path.with_extension(format!("replaced-{number}")));
        let attempt = |kept| {
            std::fs::copy(&self.path, kept).and_then(|_| replace(&self.path, &[&std::fs::read(self.previous())?]))
        };
        attempt(kept.find(|path| !path.exists()).expect("the numbers do not run out"))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Takes the world for writing.
    pub fn claim(self) -> Result<Writer> {
        let lock = self.lock()?;
        // A write that was cut off leaves a hidden file, whose name begins like that of the one it was to replace.
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_left_over = |name: &str| {
            [ENDING, "previous", RESTORE].iter().any(|ending| name.starts_with(&format!(".{stem}.{ending}.")))
        };
        let files = self.path.parent().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        files
            .filter(|file| is_left_over(&file.file_name().to_string_lossy()))
            .for_each(|file| drop(std::fs::remove_file(file.path())));
        Ok(Writer { _lock: lock, save: self, fixed_part: Default::default() })
    }
}

/// Saves one world again and again.
pub struct Writer {
    pub save: Save,
    /// With what it was made from.
    fixed_part: (Weak<Wilds>, Vec<u8>),
    _lock: File,
}

impl Writer {
    /// Without a new thumbnail, the old one stays. At every moment the file is a whole save, the old or the new.
    pub fn write(&mut self, world: &Snapshot, thumbnail: Option<image::RgbaImage>) -> Result<()> {
        let (previous, Save { path, label, .. }) = (self.save.previous(), &mut self.save);
        *label = label.renewed(world);
        if let Some(picture) = thumbnail {
            label.thumbnail.clear();
            let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut label.thumbnail, 85);
            image::DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder)?;
        }
        if !self.fixed_part.0.ptr_eq(&Arc::downgrade(&world.wilds)) {
            self.fixed_part = (Arc::downgrade(&world.wilds), format::fixed_part(&world.wilds)?);
        }
        let (head, changing_part) = (format::head(label)?, format::changing_part(world)?);
        let attempt = || {
            if path.exists() {
                replace(&previous, &[&std::fs::read(&*path)?])?;
            }
            replace(path, &[&head, &self.fixed_part.1, &changing_part])
        };
        attempt().with_context(|| format!("cannot write {}", path.display()))?;
        tracing::info!("world saved: {}", label.name);
        Ok(())
    }
}

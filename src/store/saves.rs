//! The folder of saved worlds. A world is one file; beside it lies the save before it.

use super::DataDir;
pub use super::format::Label;
use super::format::{self, Newer};
use crate::ecology::Wilds;
use crate::game::snapshot::Snapshot;
use crate::output::{self, cannot_write};
use crate::text_file::id_from;
use anyhow::{Context, Result, anyhow, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use std::collections::HashMap;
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
    /// Whether another file holds a world of the same name, as a copy does.
    pub shares_name: bool,
}

/// Names are the same in any letter case.
fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

fn same_name(a: &str, b: &str) -> bool {
    folded(a) == folded(b)
}

fn read_with<T>(path: &Path, read: impl FnOnce(BufReader<File>) -> Result<T>) -> Result<T> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    read(BufReader::new(file)).map_err(|error| {
        let verdict = if error.is::<Newer>() {
            "cannot be opened"
        } else {
            "is damaged"
        };
        error.context(format!("{} {verdict}", path.display()))
    })
}

/// A file that is whole and on the disk, and takes the place of `path` when it is committed.
fn staged(path: &Path, parts: &[&[u8]], rest: impl Read) -> Result<AtomicWriteFile> {
    let attempt = |mut rest| -> std::io::Result<_> {
        let mut file = output::stage(path)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        std::io::copy(&mut rest, &mut file)?;
        file.sync_all()?;
        Ok(file)
    };
    attempt(rest).with_context(|| cannot_write(path))
}

fn staged_copy(from: &Path, to: &Path) -> Result<AtomicWriteFile> {
    staged(
        to,
        &[],
        File::open(from).with_context(|| format!("cannot read {}", from.display()))?,
    )
}

impl Label {
    fn renewed(&self, snapshot: &Snapshot) -> Self {
        let (seed, saved_at) = (
            snapshot.world.seed().text().to_owned(),
            jiff::Timestamp::now().as_second(),
        );
        Self {
            seed,
            year: snapshot.world.year(),
            saved_at,
            ..self.clone()
        }
    }
}

impl Save {
    fn at(path: PathBuf) -> Self {
        match read_with(&path, format::read_label) {
            Ok(label) => Self {
                path,
                label,
                problem: None,
                shares_name: false,
            },
            Err(error) => {
                let named = || Label {
                    name: path
                        .file_stem()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned(),
                    ..Label::default()
                };
                let label = read_with(&path.with_extension("previous"), format::read_label)
                    .unwrap_or_else(|_| named());
                Self {
                    path,
                    label,
                    problem: Some(format!("{error:#}")),
                    shares_name: false,
                }
            }
        }
    }

    /// Every world, the last saved first.
    pub fn all(data: &DataDir) -> Vec<Self> {
        let paths = std::fs::read_dir(data.saves())
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path());
        let is_save = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING))
                && !path
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let mut saves: Vec<_> = paths.filter(is_save).map(Self::at).collect();
        let mut uses: HashMap<String, usize> = HashMap::new();
        for save in &saves {
            *uses.entry(folded(&save.label.name)).or_default() += 1;
        }
        for save in &mut saves {
            save.shares_name = uses[&folded(&save.label.name)] > 1;
        }
        // A copy was saved at the same moment as its original, which comes first.
        saves.sort_by_cached_key(|save| {
            (
                std::cmp::Reverse(save.label.saved_at),
                !save.has_file_for(&save.label.name),
                save.path.clone(),
            )
        });
        saves
    }

    pub fn file_name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// Whether its file is called `name`, or what a world of that name is first given.
    fn has_file_for(&self, name: &str) -> bool {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        same_name(&stem, name) || same_name(&stem, &id_from(name))
    }

    /// Its name, with that of its file if the name alone does not tell it apart.
    pub fn title(&self) -> String {
        if self.shares_name {
            format!("{} ({})", self.label.name, self.file_name())
        } else {
            self.label.name.clone()
        }
    }

    /// The world of that name, in any letter case, or else the one in the file of that name.
    pub fn find(data: &DataDir, name: &str) -> Result<Option<Self>> {
        let saves = Self::all(data);
        let mut fitting: Vec<_> = saves
            .iter()
            .filter(|save| same_name(&save.label.name, name))
            .collect();
        if fitting.is_empty() {
            // A world keeps its file when it is renamed, and its old name must be free for another.
            let goes_by_its_file = |save: &Self| save.shares_name || save.problem.is_some();
            fitting.extend(saves.iter().filter(|save| {
                same_name(&save.file_name(), name)
                    || same_name(&save.title(), name)
                    || goes_by_its_file(save) && save.has_file_for(name)
            }));
        }
        if fitting.iter().any(|save| save.has_file_for(name)) {
            fitting.retain(|save| save.has_file_for(name));
        }
        let files: Vec<_> = fitting.iter().map(|save| save.file_name()).collect();
        ensure!(
            files.len() < 2,
            "`{name}` fits more than one world in {}: {}. Give the name of the file, or rename one in the start menu",
            data.saves().display(),
            files.join(" and ")
        );
        Ok(fitting.pop().cloned())
    }

    /// The world in the file of that name, whatever it is called itself.
    pub fn filed_as(data: &DataDir, name: &str) -> Option<Self> {
        Self::all(data)
            .into_iter()
            .find(|save| save.has_file_for(name))
    }

    /// Like [`Self::find`], for a world that must be there already. It says what there is instead.
    pub fn named(data: &DataDir, name: &str) -> Result<Self> {
        Self::find(data, name)?
            .or_else(|| Self::filed_as(data, name))
            .ok_or_else(|| {
                let names: Vec<_> = Self::all(data)
                    .iter()
                    .take(20)
                    .map(|save| format!("`{}`", save.title()))
                    .collect();
                let others = match &names[..] {
                    [] => "there are none yet".to_owned(),
                    [only] => format!("there is only {only}"),
                    _ => format!("there are {}", names.join(", ")),
                };
                anyhow!(
                    "there is no save called `{name}` in {}; {others}",
                    data.saves().display()
                )
            })
    }

    /// A name that no world has: `wanted`, with a number if need be.
    pub fn unused_name(data: &DataDir, wanted: &str) -> String {
        let (saves, wanted) = (
            Self::all(data),
            wanted.chars().take(MAX_NAME - 8).collect::<String>(),
        );
        let mut names = (1..).map(|number| {
            if number == 1 {
                wanted.clone()
            } else {
                format!("{wanted} ({number})")
            }
        });
        names
            .find(|name| !saves.iter().any(|save| same_name(&save.label.name, name)))
            .expect("the numbers do not run out")
    }

    fn checked_name(name: &str) -> Result<String> {
        let name = name.trim();
        let is_fit =
            (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
        ensure!(
            is_fit,
            "a world's name is one line of 1 to {MAX_NAME} characters"
        );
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
            .find(|path| {
                [ENDING, "previous", RESTORE]
                    .iter()
                    .all(|ending| !path.with_extension(ending).exists())
            })
            .expect("the numbers do not run out");
        Ok(Self {
            path,
            label: Label {
                name,
                ..Label::default()
            },
            problem: None,
            shares_name: false,
        })
    }

    pub fn previous(&self) -> PathBuf {
        self.path.with_extension("previous")
    }

    /// The world as it was before its last long rest, if it has had one.
    pub fn restore_point(&self) -> Option<Self> {
        Some(Self::at(self.path.with_extension(RESTORE))).filter(|point| point.problem.is_none())
    }

    /// The world must have been claimed.
    pub fn keep_restore_point(&self, snapshot: &Snapshot) -> Result<()> {
        let (path, label) = (
            self.path.with_extension(RESTORE),
            self.label.renewed(snapshot),
        );
        let [land, flora] = format::fixed_part(snapshot.world.wilds())?;
        let parts = [
            &format::head(&label)?[..],
            &land,
            &flora,
            &format::changing_part(snapshot)?,
        ];
        staged(&path, &parts, std::io::empty())?
            .commit()
            .with_context(|| cannot_write(&path))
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
        let attempt = || {
            std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
                .and_then(|()| File::create(&path))
        };
        let file = attempt().with_context(|| format!("cannot write {}", path.display()))?;
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => {
                bail!("`{}` is open in another copy of Wildseed", self.title())
            }
            // Some file systems have no locks.
            _ => Ok(file),
        }
    }

    pub fn rename(&self, data: &DataDir, name: &str) -> Result<()> {
        let (name, _lock) = (Self::checked_name(name)?, self.lock()?);
        ensure!(
            Self::all(data)
                .iter()
                .all(|other| other.path == self.path || !same_name(&other.label.name, &name)),
            "there is already a world called `{name}`"
        );
        let (label, rest) = read_with(&self.path, |mut file| {
            Ok((format::read_label(&mut file)?, file))
        })?;
        let head = format::head(&Label { name, ..label })?;
        staged(&self.path, &[&head], rest)?
            .commit()
            .with_context(|| cannot_write(&self.path))
    }

    pub fn delete(&self) -> Result<()> {
        drop(self.lock()?);
        for path in [
            self.previous(),
            self.path.with_extension(RESTORE),
            self.path.clone(),
            self.path.with_extension("lock"),
        ]
        .iter()
        .filter(|path| path.exists())
        {
            std::fs::remove_file(path)
                .with_context(|| format!("cannot delete {}", path.display()))?;
        }
        Ok(())
    }

    /// Returns to the save before this one. The file that it replaces is kept under another name.
    pub fn go_back(&self) -> Result<()> {
        let _lock = self.lock()?;
        read_with(&self.previous(), format::read)?;
        let mut kept = (1..).map(|number| self.path.with_extension(format!("replaced-{number}")));
        let kept = kept
            .find(|path| !path.exists())
            .expect("the numbers do not run out");
        let copies = [
            staged_copy(&self.path, &kept)?,
            staged_copy(&self.previous(), &self.path)?,
        ];
        copies
            .into_iter()
            .try_for_each(AtomicWriteFile::commit)
            .with_context(|| cannot_write(&self.path))
    }

    /// Takes the world for writing.
    pub fn claim(self) -> Result<Writer> {
        let lock = self.lock()?;
        // A write that was cut off leaves a hidden file, whose name begins like that of the one it was to replace.
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_left_over = |name: &str| {
            [ENDING, "previous", RESTORE]
                .iter()
                .any(|ending| name.starts_with(&format!(".{stem}.{ending}.")))
        };
        let files = self
            .path
            .parent()
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        files
            .filter(|file| is_left_over(&file.file_name().to_string_lossy()))
            .for_each(|file| drop(std::fs::remove_file(file.path())));
        Ok(Writer {
            _lock: lock,
            save: self,
            fixed_part: Default::default(),
        })
    }
}

/// Saves one world again and again.
pub struct Writer {
    pub save: Save,
    /// With what it was made from.
    fixed_part: (Weak<Wilds>, [Vec<u8>; 2]),
    _lock: File,
}

impl Writer {
    /// Without a new thumbnail, the old one stays. At every moment the file is a whole save, the old or the new,
    /// and a failure leaves it and the save before it as they were.
    pub fn write(
        &mut self,
        snapshot: &Snapshot,
        thumbnail: Option<image::RgbaImage>,
    ) -> Result<()> {
        let (previous, Save { path, label, .. }) = (self.save.previous(), &mut self.save);
        *label = label.renewed(snapshot);
        if let Some(picture) = thumbnail {
            label.thumbnail.clear();
            let encoder =
                image::codecs::jpeg::JpegEncoder::new_with_quality(&mut label.thumbnail, 85);
            image::DynamicImage::from(picture)
                .into_rgb8()
                .write_with_encoder(encoder)?;
        }
        if !self
            .fixed_part
            .0
            .ptr_eq(&Arc::downgrade(snapshot.world.wilds()))
        {
            self.fixed_part = (
                Arc::downgrade(snapshot.world.wilds()),
                format::fixed_part(snapshot.world.wilds())?,
            );
        }
        let (head, changing_part) = (format::head(label)?, format::changing_part(snapshot)?);
        let [land, flora] = &self.fixed_part.1;
        let new = staged(
            path,
            &[&head, land, flora, &changing_part],
            std::io::empty(),
        )?;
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

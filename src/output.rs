//! Writing files: in one step, through links, and straight to what is not a plain file.

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use std::fs::{Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A longer chain of links is taken for a circle.
const MAX_LINKS: usize = 40;

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A typed path, with a leading `~` read as a shell reads it.
pub fn with_home(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

/// Where a chain of links ends, whether or not there is a file there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = target.read_link() else {
            return Ok(target);
        };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("its links run in a circle"))
}

/// An empty, hidden file that takes the place of `path` when it is committed, and goes away if it
/// is dropped.
pub fn stage(path: &Path) -> io::Result<AtomicWriteFile> {
    let target = link_target(path)?;
    if target.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    if let Some(folder) = target.parent() {
        std::fs::create_dir_all(folder)?;
    }
    AtomicWriteFile::open(target)
}

#[cfg(unix)]
fn is_hard_linked(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn is_hard_linked(_: &Metadata) -> bool {
    false
}

/// Replacing a pipe or a device would destroy it, and replacing a hard-linked file would make it a
/// copy.
fn is_written_in_place(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| !file.is_dir() && (!file.is_file() || is_hard_linked(&file)))
}

fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    file.write_all(bytes)?;
    if file.metadata()?.is_file() {
        file.set_len(bytes.len() as u64)?;
    }
    Ok(())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = stage(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Fails now if [`write`] would fail later for the path's sake. It makes the folder, and leaves the
/// file alone.
pub fn check(path: &Path) -> Result<()> {
    if !is_written_in_place(path) {
        stage(path)
            .and_then(AtomicWriteFile::discard)
            .with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Fails if there is something at `path` already.
pub fn check_unused(path: &Path) -> Result<()> {
    ensure!(
        !path.exists(),
        "{} already exists; choose another name",
        path.display()
    );
    Ok(())
}

/// A file in a folder that is named after the local time, and is not there yet.
pub fn stamped_path(folder: &Path, ending: &str) -> PathBuf {
    let stamp = jiff::Timestamp::now()
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%Y-%m-%d-%H%M%S")
        .to_string();
    (1..)
        .map(|number| folder.join(format!("wildseed-{stamp}-{number}.{ending}")))
        .find(|path| !path.exists())
        .expect("the numbers do not run out")
}

/// A plain file is replaced in one step, so that a crash leaves the old bytes or the new.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written = if is_written_in_place(path) {
        write_in_place(path, bytes.as_ref())
    } else {
        replace(path, bytes.as_ref())
    };
    written.with_context(|| cannot_write(path))
}

/// One of several files that are written together.
pub struct File {
    /// From the folder that they all go into.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
        }
    }
}

/// Fails now if [`write_folder`] would fail later for the path's sake, and leaves nothing behind.
pub fn check_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        let mut entries = folder.read_dir().with_context(|| cannot_write(folder))?;
        ensure!(
            entries.next().is_none(),
            "{} is not empty; choose a new folder, or empty this one",
            folder.display()
        );
    }
    let staged = stage_folder(folder).with_context(|| cannot_write(folder));
    staged.map(drop)
}

/// A hidden folder on the same disk as `folder`, which goes away when it is dropped.
fn stage_folder(folder: &Path) -> io::Result<TempDir> {
    let whole = std::path::absolute(folder)?;
    let nearest = whole.ancestors().find(|above| above.exists());
    TempDir::with_prefix_in(".wildseed-", nearest.unwrap_or(&whole))
}

/// Fills a new or empty folder with all of the files, or with none.
pub fn write_folder(folder: &Path, files: &[File]) -> Result<()> {
    check_folder(folder)?;
    let fill = || -> io::Result<()> {
        let staged = stage_folder(folder)?;
        for file in files {
            let path = staged.path().join(&file.path);
            std::fs::create_dir_all(path.parent().unwrap_or(staged.path()))?;
            std::fs::write(path, &file.bytes)?;
        }
        std::fs::create_dir_all(folder)?;
        staged.path().read_dir()?.try_for_each(|entry| {
            let entry = entry?;
            std::fs::rename(entry.path(), folder.join(entry.file_name()))
        })
    };
    fill().with_context(|| cannot_write(folder))
}

/// Writes `path`, and `others` beside it. Those appear only once all is on the disk.
pub fn write_with(path: &Path, bytes: &[u8], others: &[File]) -> Result<()> {
    let staged = |file: &File| -> Result<_> {
        let path = path.with_file_name(&file.path);
        let mut staged = stage(&path).with_context(|| cannot_write(&path))?;
        staged
            .write_all(&file.bytes)
            .with_context(|| cannot_write(&path))?;
        Ok((staged, path))
    };
    let others: Vec<_> = others.iter().map(staged).collect::<Result<_>>()?;
    write(path, bytes)?;
    others
        .into_iter()
        .try_for_each(|(staged, path)| staged.commit().with_context(|| cannot_write(&path)))
}

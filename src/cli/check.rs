//! What `plant check` and `animal check` share.

use super::print::say;
use super::progress::Progress;
use crate::words::counted;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// Says of each file that it is ok, or what `check` finds wrong with it or warns of. Warnings alone
/// are no failure.
pub fn files(files: &[PathBuf], check: impl Fn(&Path) -> Result<Vec<String>>) -> Result<()> {
    let progress = Progress::bar("Checking the files", files.len());
    let mut bad = 0;
    for path in files {
        let verdict = match check(path) {
            Ok(warnings) if warnings.is_empty() => format!("{}: ok", path.display()),
            Ok(warnings) => {
                let line = |warning| format!("{}: warning: it {warning}", path.display());
                warnings.iter().map(line).collect::<Vec<_>>().join("\n")
            }
            Err(error) => {
                bad += 1;
                format!("{error:#}")
            }
        };
        progress.suspend(|| say(verdict))?;
        progress.advance(1);
    }
    ensure!(
        bad == 0,
        "problems in {bad} of {}",
        counted(files.len(), "file", "files")
    );
    Ok(())
}

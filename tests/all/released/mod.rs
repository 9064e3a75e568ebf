//! What each release promised: its files open whole, and its commands still work.
//!
//! All in `tests/fixtures/release-*` was written by that release, and is never made again.

mod contents;
mod files;
mod generators;
mod interface;
mod second;

use crate::support::Sandbox;
use std::path::{Path, PathBuf};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1")
}

fn expected(name: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(fixtures().join("expected").join(name)).unwrap()).unwrap()
}

/// The data folder of someone who played the first release.
pub fn data_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["", "saves", "species"] {
        for file in std::fs::read_dir(fixtures().join("data").join(folder)).unwrap() {
            let file = file.unwrap();
            if file.path().is_file() {
                let name = Path::new(folder).join(file.file_name());
                sandbox.write(name.to_str().unwrap(), std::fs::read(file.path()).unwrap());
            }
        }
    }
    sandbox
}

//! Finding files, and free names for new ones.

use std::path::{Path, PathBuf};

/// What a folder holds, in no order. One that cannot be read holds nothing.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// In any letter case. Some systems put a hidden companion beside each file, which does not count.
pub fn is_visible_with_extension(path: &Path, extension: &str) -> bool {
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && path
            .extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The first of `candidate(1)`, `candidate(2)` and so on that is free.
pub fn first_free<T>(candidate: impl Fn(u32) -> T, is_free: impl Fn(&T) -> bool) -> T {
    (1..)
        .map(candidate)
        .find(is_free)
        .expect("the numbers do not run out")
}

/// `oak`, `oak-2`, `oak-3` and so on.
pub fn numbered_stem(stem: &str, number: u32) -> String {
    if number == 1 {
        stem.to_owned()
    } else {
        format!("{stem}-{number}")
    }
}

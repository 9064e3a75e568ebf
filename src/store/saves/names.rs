//! The rules for a world's name.

use anyhow::{Result, ensure};

/// In characters.
pub const MAX_NAME_CHARS: usize = 80;

/// Names are the same in any letter case.
pub fn case_folded(name: &str) -> String {
    name.trim().to_lowercase()
}

pub fn same_name(one: &str, other: &str) -> bool {
    case_folded(one) == case_folded(other)
}

/// The name without the space around it, if a world may have it.
pub fn checked_name(name: &str) -> Result<String> {
    let name = name.trim();
    let is_valid =
        (1..=MAX_NAME_CHARS).contains(&name.chars().count()) && !name.contains(char::is_control);
    ensure!(
        is_valid,
        "a world's name is one line of 1 to {MAX_NAME_CHARS} characters"
    );
    Ok(name.to_owned())
}

//! Numbers in sentences.

use std::fmt::Display;

/// "1 stem", or "2 stems".
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    let noun = if count == "1" { one } else { many };
    format!("{count} {noun}")
}

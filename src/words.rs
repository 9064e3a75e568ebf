//! Numbers in sentences.

use std::fmt::Display;

/// "1 stem", or "2 stems".
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    let noun = if count == "1" { one } else { many };
    format!("{count} {noun}")
}

/// "350 m", or "2.4 km".
pub fn distance(metres: f64) -> String {
    if metres < 1000.0 {
        format!("{metres:.0} m")
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}

/// As in "a, b or c".
pub fn listed(parts: &[impl AsRef<str>], last_joint: &str) -> String {
    let parts: Vec<_> = parts.iter().map(AsRef::as_ref).collect();
    match &parts[..] {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [rest @ .., last] => format!("{} {last_joint} {last}", rest.join(", ")),
    }
}

/// For the start of a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// The first few ids that contain `wanted`, or else the one that is spelt most like it.
pub fn nearest_ids<'a>(ids: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Vec<&'a str> {
    const MOST_SUGGESTED: usize = 4;

    let containing = ids.clone().filter(|id| id.contains(wanted));
    let containing: Vec<&str> = containing.take(MOST_SUGGESTED).collect();
    if !containing.is_empty() {
        return containing;
    }
    let likeness = |id: &str| strsim::jaro_winkler(id, wanted);
    ids.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
        .into_iter()
        .collect()
}

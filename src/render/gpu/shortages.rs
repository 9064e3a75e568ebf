//! Tells the player what there has been no room for on the GPU.

use std::sync::Mutex;

static SHORTAGES: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// Says once per run that a pool is full.
pub fn report_full(what: &'static str) {
    if let Ok(mut reported) = SHORTAGES.lock()
        && !reported.contains(&what)
    {
        reported.push(what);
        tracing::warn!("{}", in_words(what));
    }
}

/// Each shortage so far.
pub fn shortages() -> Vec<String> {
    let reported = SHORTAGES.lock();
    let subjects = reported.iter().flat_map(|reported| reported.iter());
    subjects.copied().map(in_words).collect()
}

fn in_words(what: &str) -> String {
    format!(
        "There is no room on the GPU for more {what}, so some are drawn more coarsely or left out."
    )
}

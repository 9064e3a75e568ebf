//! Progress of slow commands: a bar for counted work, and a spinner for the rest.
//!
//! It is drawn on standard error, only if that is a terminal, and cleared when it is dropped. While
//! one is alive, write to standard output only inside [`Progress::suspend`].

use crate::logging::BARS;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

const BAR_TEMPLATE: &str = "{spinner} {msg} {bar:30} {percent}% {elapsed}";
const SPINNER_TEMPLATE: &str = "{spinner} {msg} {elapsed}";
const TICK_INTERVAL: Duration = Duration::from_millis(100);

#[must_use = "it is cleared when it is dropped"]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn bar(message: impl Into<String>, total: usize) -> Self {
        Self::start(ProgressBar::new(total as u64), BAR_TEMPLATE, message.into())
    }

    pub fn spinner(message: impl Into<String>) -> Self {
        Self::start(ProgressBar::new_spinner(), SPINNER_TEMPLATE, message.into())
    }

    fn start(bar: ProgressBar, template: &str, message: String) -> Self {
        if BARS.is_hidden() {
            return Self(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        let bar = BARS.add(bar).with_style(style).with_message(message);
        bar.enable_steady_tick(TICK_INTERVAL);
        Self(bar)
    }

    pub fn advance(&self, count: usize) {
        self.0.inc(count as u64);
    }

    pub fn set_done(&self, count: usize) {
        self.0.set_position(count as u64);
    }

    /// Takes the line off the terminal while `print` runs, which must not log.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.disable_steady_tick();
        self.0.finish_and_clear();
        BARS.remove(&self.0);
    }
}

/// Shows a spinner while `work` runs.
pub fn with_spinner<T>(message: &str, work: impl FnOnce() -> T) -> T {
    let _spinner = Progress::spinner(message);
    work()
}

//! What goes to standard error: our own warnings and, with `--verbose`, our news and that of the
//! libraries.

use indicatif::MultiProgress;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex};

/// The progress bars, which make way for each message.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// The last error of the file dialog, which it reports in no other way.
static DIALOG_ERROR: Mutex<Option<String>> = Mutex::new(None);

/// Passes on to `tracing` what wgpu, rfd and the others report through `log`.
struct LibraryLogger;

impl log::Log for LibraryLogger {
    fn enabled(&self, message: &log::Metadata) -> bool {
        match message.target() {
            // It says which adapters it found, and why a backend is missing, only at the level for
            // debugging.
            "wgpu_core::instance" => true,
            // It warns of each shape that is too thin to paint.
            "tiny_skia::painter" => false,
            _ => message.level() <= log::Level::Info,
        }
    }

    fn log(&self, record: &log::Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        tracing::info!(
            "{} ({}): {}",
            record.target(),
            record.level(),
            record.args()
        );
        if record.level() == log::Level::Error
            && record.target().starts_with("rfd")
            && let Ok(mut error) = DIALOG_ERROR.lock()
        {
            *error = Some(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

struct AboveBars;

impl Write for AboveBars {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BARS.suspend(|| io::stderr().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

pub fn start(is_verbose: bool) {
    let level = if is_verbose {
        tracing::Level::INFO
    } else {
        tracing::Level::WARN
    };
    tracing_subscriber::fmt()
        .with_writer(|| AboveBars)
        // It would panic if the terminal has been closed.
        .log_internal_errors(false)
        .without_time()
        .with_target(false)
        .with_max_level(level)
        .init();
    log::set_logger(&LibraryLogger).expect("logging starts once");
    let library_level = if is_verbose {
        log::LevelFilter::Debug
    } else {
        log::LevelFilter::Error
    };
    log::set_max_level(library_level);
}

/// Why the last file dialog gave no answer, unless it was cancelled.
pub fn take_dialog_error() -> Option<String> {
    DIALOG_ERROR.lock().ok()?.take()
}

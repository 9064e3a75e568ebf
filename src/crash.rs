//! What is left behind when the game stops short: a log, and a word for the next start.

use crate::store::DataDir;
use std::io::Write;

/// From now on, a panic adds to the log and ends the process, so that no thread goes on to save a world that is half
/// changed. The thread that calls this is left to unwind, so that it can close the window.
pub fn log_panics(data: DataDir) {
    let main = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        let (path, trace) = (data.crash_log(), std::backtrace::Backtrace::force_capture());
        let entry = format!(
            "{} Wildseed {} {panic}\n{trace}\n",
            jiff::Timestamp::now(),
            env!("CARGO_PKG_VERSION")
        );
        let log = std::fs::create_dir_all(&data.0).and_then(|()| {
            std::fs::File::options()
                .create(true)
                .append(true)
                .open(&path)
        });
        let words = match log.and_then(|mut log| log.write_all(entry.as_bytes())) {
            Ok(()) => {
                format!(
                    "Wildseed met a fault of its own. Your last save is safe. {} has the details.",
                    path.display()
                )
            }
            Err(_) => entry,
        };
        let _ = writeln!(
            std::io::stderr(),
            "error: {}\n{words}",
            panic.payload_as_str().unwrap_or_default()
        );
        leave_word(&data, &words);
        if std::thread::current().id() != main {
            std::process::exit(1);
        }
    }));
}

/// A player who started from a desktop sees no standard error, so they are told at the next start.
pub fn leave_word(data: &DataDir, words: &str) {
    let _ = crate::output::write(&data.last_words(), words);
}

pub fn take_word(data: &DataDir) -> Option<String> {
    crate::text_file::read(&data.last_words())
        .ok()
        .filter(|_| std::fs::remove_file(data.last_words()).is_ok())
}

//! What is left behind when the game stops short: a log, and a message for the next start.

use crate::store::DataDir;
use std::backtrace::Backtrace;
use std::io::Write;
use std::panic::PanicHookInfo;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_AT_FAULT: AtomicBool = AtomicBool::new(false);

/// Whether there has been a panic that may have left a world half changed.
pub fn is_at_fault() -> bool {
    IS_AT_FAULT.load(Ordering::Relaxed)
}

/// Whether a panic comes from a crate whose folder's name begins with `prefix`.
fn comes_from(panic: &PanicHookInfo, prefix: &str) -> bool {
    let file = Path::new(panic.location().map_or("", |place| place.file()));
    file.iter()
        .any(|folder| folder.to_string_lossy().starts_with(prefix))
}

/// wgpu panics here and there once its device is lost, and winit once its display is. No change to
/// a world calls either, so the world is whole.
fn is_the_systems_doing(panic: &PanicHookInfo, is_gpu_lost: bool) -> bool {
    let is_drawing = comes_from(panic, "wgpu-") || comes_from(panic, "egui-wgpu-");
    (is_drawing && is_gpu_lost) || comes_from(panic, "winit-")
}

/// From now on, a panic adds to the log and ends the process, so that no thread goes on to save a
/// world that is half changed. The thread that calls this is left to unwind, so that it can close
/// the window.
pub fn log_panics(data: DataDir, has_lost_a_gpu: fn() -> bool) {
    let main_thread = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        if is_the_systems_doing(panic, has_lost_a_gpu()) {
            return tracing::warn!("the GPU or the display has failed: {panic}");
        }
        IS_AT_FAULT.store(true, Ordering::Relaxed);
        let trace = Backtrace::force_capture();
        let entry = format!(
            "{} Wildseed {} {panic}\n{trace}\n",
            jiff::Timestamp::now(),
            env!("CARGO_PKG_VERSION")
        );
        let message = match append_to_log(&data, &entry) {
            Ok(()) => format!(
                "Wildseed met a fault of its own. Your last save is safe. {} has the details.",
                data.crash_log().display()
            ),
            Err(_) => entry,
        };
        let _ = writeln!(
            std::io::stderr(),
            "error: {}\n{message}",
            panic.payload_as_str().unwrap_or_default()
        );
        leave_notice(&data, &message);
        if std::thread::current().id() != main_thread {
            std::process::exit(1);
        }
    }));
}

fn append_to_log(data: &DataDir, entry: &str) -> std::io::Result<()> {
    std::fs::create_dir_all(&data.0)?;
    let mut log = std::fs::File::options()
        .create(true)
        .append(true)
        .open(data.crash_log())?;
    log.write_all(entry.as_bytes())
}

/// A player who started from a desktop sees no standard error, so they are told at the next start.
pub fn leave_notice(data: &DataDir, message: &str) {
    let _ = crate::output::write(&data.crash_notice(), message);
}

/// The message that the last run left, once. One that cannot be removed is not given, or it would
/// come back at every start.
pub fn take_notice(data: &DataDir) -> Option<String> {
    let message = crate::text_file::read(&data.crash_notice()).ok()?;
    std::fs::remove_file(data.crash_notice()).ok()?;
    Some(message)
}

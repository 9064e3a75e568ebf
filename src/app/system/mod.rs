//! What winit leaves to each operating system. Every system's file has the same functions:
//!
//! - `attach_terminal` lets the game print to the terminal that started it.
//! - `has_no_terminal` says whether it was started from the desktop, so that errors need a box.
//! - `typed_letters` gives what each key types on the player's layout, as far as the system tells.
//! - `call_before_the_end` makes [`last_call`] when the system is about to end the process, as it
//!   does when the player logs out.
//! - `on_request_to_stop` runs a closure, on any thread, at Ctrl+C and its like.

mod last_call;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use last_call::set_last_call;
#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(all(unix, not(target_os = "linux")))]
pub use macos::*;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

//! What Linux and macOS share.

use anyhow::Result;

/// A process has its parent's terminal already.
pub fn attach_terminal() {}

/// At SIGINT, SIGTERM and SIGHUP.
pub fn on_request_to_stop(stop: impl Fn() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(stop)?)
}

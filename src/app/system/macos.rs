//! macOS.

use winit::keyboard::KeyCode;
use winit::window::Window;

/// The parent of whatever the Finder and the Dock open.
const LAUNCHD: u32 = 1;

pub fn has_no_terminal() -> bool {
    std::os::unix::process::parent_id() == LAUNCHD
}

/// They are learnt as they are pressed.
pub fn typed_letters() -> Vec<(KeyCode, char)> {
    Vec::new()
}

/// Logging out quits as Cmd+Q does, through the event loop.
pub fn call_before_the_end(_: &Window) {}

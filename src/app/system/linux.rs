//! Linux, under X11 or Wayland.

use super::last_call::make_last_call;
use anyhow::Result;
use std::ffi::c_int;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::window::Window;
use x11_dl::xlib::{Display, Xlib};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

/// X numbers keys from this, where the kernel numbers them from zero.
const FIRST_KEYCODE: u8 = 8;
/// A keysym below this is the Latin-1 character of the same number.
const LATIN_1_END: u32 = 0x100;

/// A desktop keeps what its programs print in its log, and has no box that all of them share.
pub fn has_no_terminal() -> bool {
    false
}

/// Under Wayland it is Xwayland that answers, if there is one.
pub fn typed_letters() -> Vec<(KeyCode, char)> {
    ask_the_x_server()
        .inspect_err(|error| tracing::info!("the keyboard's layout is not known yet: {error}"))
        .unwrap_or_default()
}

fn ask_the_x_server() -> Result<Vec<(KeyCode, char)>> {
    let (connection, _) = x11rb::connect(None)?;
    let count = connection.setup().max_keycode - FIRST_KEYCODE + 1;
    let mapping = connection
        .get_keyboard_mapping(FIRST_KEYCODE, count)?
        .reply()?;
    let keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.into());
    let letters = keys.zip(0..).filter_map(|(keysyms, scancode)| {
        let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode) else {
            return None;
        };
        let unshifted = Some(keysyms[0]).filter(|&keysym| keysym < LATIN_1_END)?;
        Some((code, char::from_u32(unshifted)?))
    });
    Ok(letters.collect())
}

/// When the X server goes, Xlib calls a handler and then ends the process. A Wayland compositor
/// that goes only ends the event loop.
pub fn call_before_the_end(_: &Window) {
    extern "C" fn on_lost_server(_: *mut Display) -> c_int {
        tracing::warn!("the connection to the display was lost");
        make_last_call();
        0
    }

    if let Ok(xlib) = Xlib::open() {
        // SAFETY: the handler has the type that Xlib expects, and leaves the display alone.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_lost_server)) };
    }
}

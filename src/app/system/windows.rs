//! Windows.

use super::last_call::make_last_call;
use anyhow::{Result, ensure};
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, SetConsoleCtrlHandler,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
use windows_sys::core::BOOL;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

/// The keys that type have scancodes up to this.
const LAST_SCANCODE: u32 = 0x56;
/// Set beside the character of a key that puts an accent on the next.
const DEAD_KEY: u32 = 1 << 31;

/// The game is built as a windowed program, which is given no console unless it asks.
pub fn attach_terminal() {
    // SAFETY: it takes no pointer. With no console to attach to, it changes nothing.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

pub fn has_no_terminal() -> bool {
    std::io::stderr().as_raw_handle().is_null()
}

pub fn typed_letters() -> Vec<(KeyCode, char)> {
    let letters = (1..=LAST_SCANCODE).filter_map(|scancode| {
        let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode) else {
            return None;
        };
        // SAFETY: it takes no pointer, and gives zero for what it does not know.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        Some((code, char::from_u32(typed & !DEAD_KEY)?))
    });
    letters.collect()
}

/// The process may be ended as soon as it has answered `WM_ENDSESSION`, which winit ignores.
pub fn call_before_the_end(window: &Window) {
    extern "system" fn on_message(
        window: HWND,
        message: u32,
        is_ending: WPARAM,
        details: LPARAM,
        _: usize,
        _: usize,
    ) -> LRESULT {
        if message == WM_ENDSESSION && is_ending != 0 {
            make_last_call();
        }
        // SAFETY: the message is passed on as it came.
        unsafe { DefSubclassProc(window, message, is_ending, details) }
    }

    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(Into::into) {
        // SAFETY: the window is open and belongs to this thread, and no data goes with the hook.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_message), 0, 0) };
    }
}

/// At Ctrl+C, and when the terminal is closed.
pub fn on_request_to_stop(stop: impl Fn() + Send + Sync + 'static) -> Result<()> {
    static STOP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    extern "system" fn on_request(_: u32) -> BOOL {
        STOP.wait()();
        // To return would end the process before the world is saved.
        loop {
            std::thread::park();
        }
    }

    STOP.get_or_init(|| Box::new(stop));
    // SAFETY: the handler has the type that Windows expects.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(on_request), TRUE) } != 0;
    ensure!(is_set, std::io::Error::last_os_error());
    Ok(())
}

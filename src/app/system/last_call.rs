//! The closure that saves the game when the system gives no time for the event loop to end.

use std::cell::Cell;

thread_local! {
    static LAST_CALL: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// On the event loop's thread, which is where the system calls back.
pub fn set_last_call(call: impl FnOnce() + 'static) {
    LAST_CALL.set(Some(Box::new(call)));
}

#[cfg(any(windows, target_os = "linux"))]
pub(super) fn make_last_call() {
    if let Some(call) = LAST_CALL.take() {
        call();
    }
}

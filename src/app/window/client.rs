//! What the event loop asks of whatever runs in the window.

use anyhow::Result;
use winit::event::WindowEvent;
use winit::window::Window;

/// Each frame calls `update`, then `render` if there is a target, and then `end_frame`.
pub trait WindowClient {
    fn event(&mut self, _window: &Window, _event: &WindowEvent) {}
    fn mouse_moved(&mut self, _by: (f64, f64)) {}
    /// Returns whether to go on.
    fn update(&mut self, window: &Window) -> Result<bool>;
    fn render(&mut self, target: &wgpu::TextureView);
    fn wants_vsync(&self) -> bool {
        false
    }
    /// Whether the next frame can wait for an event.
    fn is_idle(&self) -> bool {
        false
    }
    /// The loop is about to end with this error. Returns the one to report in its place.
    fn abandon(&mut self, error: anyhow::Error) -> anyhow::Error {
        error
    }
    /// After the frame has been presented or skipped.
    fn end_frame(&mut self) -> Result<()>;
}

/// What a window is opened for.
#[derive(Clone, Copy, PartialEq)]
pub enum WindowMode {
    /// Idle while it cannot be seen. The client decides when to close.
    Played,
    /// At this size in pixels, as fast as it goes.
    Measured([u32; 2]),
}

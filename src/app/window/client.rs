//! What the event loop asks of whatever runs in the window.

use super::display::Display;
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
    /// The GPU has been lost, and the display has a new one.
    fn move_to_new_gpu(&mut self, _display: &Display) {}
    /// The window is closing, and nothing can be asked of the player. It may be called twice.
    fn close(&mut self) {}
    /// After the frame has been presented or skipped.
    fn end_frame(&mut self) -> Result<()>;
}

//! The window, its swapchain and the event loop. They set the pace of frames, and know no rule of
//! the game: what runs in the window is a [`WindowClient`].

mod client;
mod display;
mod event_loop;
mod placing;
mod running;

pub use client::WindowClient;
pub use display::{Display, WindowMode};
pub use event_loop::{connect, run, stop_on_signals};
pub use placing::follow_placement;

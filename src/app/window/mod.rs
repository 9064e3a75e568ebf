//! The window, its swapchain and the event loop. They set the pace of frames, and know no rule of
//! the game: what runs in the window is a [`WindowClient`].

mod client;
mod display;
mod event_loop;

pub use client::{WindowClient, WindowMode};
pub use display::Display;
pub use event_loop::{connect, run};

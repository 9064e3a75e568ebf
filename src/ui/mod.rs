//! The theme, widgets and charts that every screen is made of. Nothing here knows of the game.

pub mod charts;
pub mod dialog;
pub mod keyboard;
pub mod lists;
pub mod markers;
pub mod notices;
pub mod sheet;
pub mod theme;

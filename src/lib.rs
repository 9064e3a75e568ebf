//! Wildseed, the game. This library is the inside of the `wildseed` binary, open only so that the
//! tests and benches can reach it. It is not an interface, and any of it may change.

#![doc(hidden)]

pub mod app;
pub mod audio;
pub mod benchmark;
pub mod botany;
pub mod cli;
pub mod crash;
mod curve;
pub mod dice;
pub mod ecology;
pub mod exchange;
pub mod fauna;
pub mod fields;
pub mod game;
pub mod genetics;
pub mod intents;
pub mod land;
pub mod loader;
mod logging;
mod output;
mod panels;
pub mod quality;
pub mod render;
pub mod scene;
pub mod screens;
pub mod services;
pub mod store;
pub mod stream;
mod task;
mod text_file;
pub mod ui;
mod words;
pub mod world;

//! Every integration test, in one binary. Those that need a graphics adapter or a display are
//! ignored by `cargo test`; `scripts/test` runs them too.

mod benchmark;
mod botany;
mod command_line;
mod ecology;
mod editor;
mod exchange;
mod game_loop;
mod land;
mod rendering;
mod saves;
mod species_files;
mod store;
mod streaming;
mod support;
mod window;

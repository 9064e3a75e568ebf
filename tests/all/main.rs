//! Every integration test, in one binary. Those that need a graphics adapter or a display are
//! ignored by `cargo test`; `scripts/test` runs them too.

mod benchmark;
mod botany;
mod command_line;
mod commissions;
mod ecology;
mod editor;
mod editor_files;
mod exchange;
mod game;
mod game_loop;
mod gardener;
mod import_arbaro;
mod import_json;
mod land;
mod layers;
mod limits;
mod mishaps;
mod outputs;
mod player;
mod playing;
mod readers;
mod released;
mod rendering;
mod saves;
mod screens;
mod shader_domains;
mod sound;
mod species_files;
mod store;
mod streaming;
mod support;
mod tools;
mod trials;
mod window;
mod world;

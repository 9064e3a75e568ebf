//! Imports point one way.

use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 20] = [
    "curve",
    "dice",
    "words",
    "logging",
    "output",
    "text_file",
    "botany",
    "land",
    "ecology",
    "stream",
    "game",
    "audio",
    "render",
    "exchange",
    "store",
    "crash",
    "loader",
    "benchmark",
    "screens",
    "app",
];

fn source(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(files) => files.map(|file| source(&file.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn no_module_uses_one_above_it_and_the_world_knows_nothing_of_the_screen() {
    for (height, layer) in LAYERS.iter().enumerate() {
        let source = source(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(layer),
        );
        let above = LAYERS[height + 1..]
            .iter()
            .chain(&["cli"])
            .map(|above| format!("crate::{above}"));
        let libraries = ["wgpu::", "winit::", "egui::"]
            .into_iter()
            .filter(|_| LAYERS[height..].contains(&"audio"));
        let wrong: Vec<_> = above
            .chain(libraries.map(str::to_owned))
            .filter(|name| source.contains(name))
            .collect();
        assert!(wrong.is_empty(), "{layer} uses {wrong:?}");
    }
}

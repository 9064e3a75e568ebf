//! A player's files from the second release.

use super::contents::{self, assert_keeps};
use serde_json::{Value, json};
use std::path::Path;
use wildseed::botany::file;
use wildseed::fauna;
use wildseed::store::DataDir;
use wildseed::store::placement::Placement;
use wildseed::store::saves::Save;

#[test]
fn its_files_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.2");
    let data = DataDir(fixtures.join("data"));
    let save = Save::named(&data, "Played").unwrap();
    let snapshot = save.read().unwrap();
    let (species, _) = file::load(&data.species().join("my-hazel.toml")).unwrap();
    let animal = fauna::file::load(&data.animals().join("my-fox.toml")).unwrap();
    let animal: toml_edit::DocumentMut = fauna::file::commented(&animal).parse().unwrap();
    let animal: Value = toml_edit::de::from_document(animal).unwrap();
    let now = json!({
        "save": contents::of_save(&save.label, &snapshot),
        "ranges": format!("{:016x}", snapshot.world.ranges_hash()),
        "species": contents::of_species(&species),
        "animal": animal,
        "window": Placement::load(&data),
    });
    let expected = std::fs::read(fixtures.join("expected/files.json")).unwrap();
    assert_keeps(
        &now,
        &serde_json::from_slice::<Value>(&expected).unwrap(),
        "0.2",
    );
}

//! The editor loses no work: not a parent, a draft, an edit by hand, or the version that a save
//! replaces.

use crate::player::Player;
use crate::support::{Sandbox, assert_mentions};
use egui::{Key, Role};
use egui_kittest::kittest::by;
use wildseed::botany::file;
use wildseed::botany::species::Species;
use winit::keyboard::KeyCode::Escape;

const ELM_FILE: &str = "species/mine.toml";
const ELM_TEXT: &str = "format = 1\nname = \"My elm\" # tall\nheight = 12\n";

fn editing_my_elm(sandbox: &Sandbox) -> Player {
    sandbox.write(ELM_FILE, ELM_TEXT);
    let mut player = Player::in_herbarium(sandbox);
    player.click("My elm");
    player.click("Edit");
    player
}

fn species_in(sandbox: &Sandbox, name: &str) -> Species {
    file::load(&sandbox.path(name)).unwrap().0
}

impl Player {
    /// Replaces the text of a field, which must have `old` in it.
    fn retype(&mut self, label: &str, old: &str, new: &str) {
        let field = by()
            .role(Role::TextInput)
            .label(label)
            .predicate(|node| node.value().is_some_and(|text| text.contains(old)));
        self.click_widget(field);
        self.ctrl(Key::A);
        self.type_text(new);
    }

    fn click_each(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cross_or_a_fresh_start_is_a_new_species() {
    for (clicks, child_file) in [
        (
            &["Cross", "Baobab", "Number 2"][..],
            "species/my-elm-baobab.toml",
        ),
        (&["Start from", "Baobab"], "species/my-elm-mine.toml"),
    ] {
        let sandbox = Sandbox::new();
        let mut player = editing_my_elm(&sandbox);
        player.slide("Gnarl", [0.7]);
        player.click_each(clicks);
        player.click("Save");
        player.slide("Height", [0.3]);
        player.click("Save");
        assert_eq!(sandbox.read(ELM_FILE), ELM_TEXT);
        assert_eq!(species_in(&sandbox, child_file), player.edited());
        Player::in_herbarium(&sandbox).find("Your changes to My elm were");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn save_keeps_the_version_that_it_replaces_and_save_as_leaves_the_file() {
    let sandbox = Sandbox::new();
    let mut player = editing_my_elm(&sandbox);
    // A cross that is undone is the species that was opened again.
    player.click_each(&["Cross", "Baobab", "Number 2", "Undo"]);
    player.slide("Height", [0.3]);
    let failure = anyhow::anyhow!("An earlier save failed");
    player.app.services.report(&failure);
    player.click("Save");
    assert!(player.sees("Saved. It grows wild"));
    assert!(!player.sees("An earlier save failed"));
    assert_eq!(sandbox.read("species/replaced/mine.1.toml"), ELM_TEXT);

    let saved = sandbox.read(ELM_FILE);
    player.slide("Height", [0.7]);
    player.click("Save As");
    player.tap(Escape);
    assert!(!player.sees_label("Save it"));
    assert!(!player.sees_label("Discard"));
    player.click("Save As");
    player.retype("New name", "My elm 2", "Taller elm");
    player.click("Save it");
    assert_ne!(saved, ELM_TEXT);
    assert_eq!(sandbox.read(ELM_FILE), saved);
    assert_mentions(
        &sandbox.read("species/taller-elm.toml"),
        &["\"Taller elm\" # tall"],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn edits_by_hand_are_merged_or_asked_about() {
    let sandbox = Sandbox::new();
    let mut player = editing_my_elm(&sandbox);
    let saved = || species_in(&sandbox, ELM_FILE);
    player.slide("Height", [0.3]);
    let height = player.edited().about.height;
    // The save comes before the game has looked at the folder again.
    sandbox.write(ELM_FILE, format!("{ELM_TEXT}latin = \"Ulmus\"\n"));
    player.ctrl(Key::S);
    assert_eq!(saved().about.height, height);
    assert_eq!(saved().about.latin, "Ulmus");
    player.click("Undo");
    assert_eq!(player.edited().about.height, 12.0);
    assert_eq!(player.edited().about.latin, "Ulmus");

    for (by_hand, share, answer, file_wins) in [
        (31.0, 0.4, "Keep the file's", true),
        (32.0, 0.5, "Save the editor's", false),
    ] {
        player.slide("Height", [share]);
        let in_the_editor = player.edited().about.height;
        sandbox.write(ELM_FILE, ELM_TEXT.replace("12", &by_hand.to_string()));
        player.ctrl(Key::S);
        assert_eq!(saved().about.height, by_hand);
        player.click(answer);
        let expected = if file_wins { by_hand } else { in_the_editor };
        assert_eq!(saved().about.height, expected);
    }

    // What was saved before a change by hand is not in dispute with it.
    sandbox.write(ELM_FILE, ELM_TEXT.replace("12", "33"));
    player.until(|player| player.edited().about.height == 33.0);
    player.slide("Height", [0.2]);
    player.ctrl(Key::S);
    assert_eq!(saved().about.height, player.edited().about.height);

    player.slide("Height", [0.6]);
    sandbox.write(ELM_FILE, "height = 3000");
    player.ctrl(Key::S);
    player.find("Mend the file, or use Save As");
    assert_eq!(sandbox.read(ELM_FILE), "height = 3000");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_crash_leaves_a_draft_of_its_own() {
    let sandbox = Sandbox::new();
    let mut player = editing_my_elm(&sandbox);
    player.slide("Height", [0.3]);
    let height = player.edited().about.height;

    let mut player = Player::in_herbarium(&sandbox);
    player.edit_baobab();
    player.slide("Height", [0.5]);
    player.click("Save");
    player.slide("Height", [0.6]);
    sandbox.write(ELM_FILE, format!("{ELM_TEXT}latin = \"Ulmus\"\n"));

    let mut player = Player::in_herbarium(&sandbox);
    player.find("Your changes to Baobab (mine)");
    let elm_draft = player.find("Your changes to My elm");
    let button = player.beside(elm_draft, by().label("Go on with them"));
    player.drag(&[button.center()]);
    player.click("Save");
    assert_mentions(
        &sandbox.read(ELM_FILE),
        &[&format!("height = {height}"), "Ulmus", "# tall"],
    );
    player.click("Back");
    player.find("Your changes to Baobab (mine)");
    assert!(!player.sees("Your changes to My elm"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_export_makes_no_folder_that_was_not_asked_for() {
    let sandbox = Sandbox::new();
    let mut player = editing_my_elm(&sandbox);
    player.click("Export");
    let folder = "a folder that no home has";
    let path = format!("~/{folder}/plant.glb");
    player.retype("Path", "exports/my-elm.glb", &path);
    player.click("Write the file");
    let missing = std::env::home_dir().unwrap().join(folder);
    player.find(&format!("there is no folder {}", missing.display()));
    player.retype("Path", folder, "plain.glb");
    player.click("Write the file");
    player.until(|_| sandbox.path("exports/plain.glb").exists());
}

//! The editor loses no work: not a parent, a draft, an edit by hand, or the version that a save replaces.

use crate::player::Player;
use crate::support::{Sandbox, assert_mentions};
use egui::{Event, Key, Modifiers};

const FILE: &str = "species/mine.toml";
const TEXT: &str = "format = 1\nname = \"My elm\" # tall\nheight = 12\n";

fn editing_my_elm(sandbox: &Sandbox) -> Player {
    sandbox.write(FILE, TEXT);
    let mut player = Player::in_herbarium(sandbox);
    player.click("My elm");
    player.click("Edit");
    player
}

impl Player {
    /// Replaces the text of the field that shows `old`.
    fn retype(&mut self, old: &str, new: &str) {
        self.click(old);
        let all = Event::Key {
            key: Key::A,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        };
        self.frame(vec![all, Event::Text(new.to_owned())]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cross_or_a_fresh_start_is_a_new_species() {
    for (clicks, child) in [
        (
            &["Cross", "Baobab", "Number 2"][..],
            "species/my-elm-baobab.toml",
        ),
        (&["Start from", "Baobab"], "species/my-elm-mine.toml"),
    ] {
        let sandbox = Sandbox::new();
        let mut player = editing_my_elm(&sandbox);
        player.slide("Gnarl", [0.7]);
        clicks.iter().for_each(|button| player.click(button));
        player.click("Save");
        player.slide("Height", [0.3]);
        player.click("Save");
        assert_eq!(sandbox.read(FILE), TEXT);
        assert_eq!(
            wildseed::botany::file::load(&sandbox.path(child))
                .unwrap()
                .0,
            player.edited()
        );
        Player::in_herbarium(&sandbox).find("Your changes to My elm were");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn save_keeps_the_version_that_it_replaces_and_save_as_leaves_the_file() {
    let sandbox = Sandbox::new();
    let mut player = editing_my_elm(&sandbox);
    // A cross that is undone is the species that was opened again.
    ["Cross", "Baobab", "Number 2", "Undo"]
        .iter()
        .for_each(|button| player.click(button));
    player.slide("Height", [0.3]);
    player
        .app
        .services
        .report(&anyhow::anyhow!("An earlier save failed"));
    player.click("Save");
    assert!(
        player.sees("Saved. It grows wild").is_some()
            && player.sees("An earlier save failed").is_none()
    );
    assert_eq!(sandbox.read("species/replaced/mine.1.toml"), TEXT);

    let saved = sandbox.read(FILE);
    player.slide("Height", [0.7]);
    player.click("Save As");
    player.tap(winit::keyboard::KeyCode::Escape);
    assert!(player.sees("Save it").is_none() && player.sees("Discard").is_none());
    player.click("Save As");
    player.retype("My elm 2", "Taller elm");
    player.click("Save it");
    assert!(saved != TEXT && sandbox.read(FILE) == saved);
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
    let saved = || wildseed::botany::file::load(&sandbox.path(FILE)).unwrap().0;
    player.slide("Height", [0.3]);
    let height = player.edited().about.height;
    // The save comes before the game has looked at the folder again.
    sandbox.write(FILE, format!("{TEXT}latin = \"Ulmus\"\n"));
    player.ctrl(Key::S);
    assert_eq!(
        (saved().about.height, saved().about.latin.as_str()),
        (height, "Ulmus")
    );
    player.click("Undo");
    assert_eq!(
        (
            player.edited().about.height,
            player.edited().about.latin.as_str()
        ),
        (12.0, "Ulmus")
    );

    for (by_hand, share, answer) in [
        (31.0, 0.4, "Keep the file's"),
        (32.0, 0.5, "Save the editor's"),
    ] {
        player.slide("Height", [share]);
        let in_the_editor = player.edited().about.height;
        sandbox.write(FILE, TEXT.replace("12", &by_hand.to_string()));
        player.ctrl(Key::S);
        assert_eq!(saved().about.height, by_hand);
        player.click(answer);
        assert_eq!(
            saved().about.height,
            if answer.starts_with("Keep") {
                by_hand
            } else {
                in_the_editor
            }
        );
    }

    // What was saved before a change by hand is not in dispute with it.
    sandbox.write(FILE, TEXT.replace("12", "33"));
    player.until(|player| player.edited().about.height == 33.0);
    player.slide("Height", [0.2]);
    player.ctrl(Key::S);
    assert_eq!(saved().about.height, player.edited().about.height);

    player.slide("Height", [0.6]);
    sandbox.write(FILE, "height = 3000");
    player.ctrl(Key::S);
    player.find("Mend the file, or use Save As");
    assert_eq!(sandbox.read(FILE), "height = 3000");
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
    sandbox.write(FILE, format!("{TEXT}latin = \"Ulmus\"\n"));

    let mut player = Player::in_herbarium(&sandbox);
    player.find("Your changes to Baobab (mine)");
    let elm = player.find("Your changes to My elm");
    player.drag(&[egui::pos2(60.0, elm.center().y)]);
    player.click("Save");
    assert_mentions(
        &sandbox.read(FILE),
        &[&format!("height = {height}"), "Ulmus", "# tall"],
    );
    player.click("Back");
    player.find("Your changes to Baobab (mine)");
    assert!(player.sees("Your changes to My elm").is_none());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_export_makes_no_folder_that_was_not_asked_for() {
    let sandbox = Sandbox::new();
    let mut player = editing_my_elm(&sandbox);
    player.click("Export");
    let folder = "a folder that no home has";
    player.retype("exports/my-elm.glb", &format!("~/{folder}/plant.glb"));
    player.click("Write the file");
    player.find(&format!(
        "there is no folder {}",
        std::env::home_dir().unwrap().join(folder).display()
    ));
    player.retype(folder, "plain.glb");
    player.click("Write the file");
    player.until(|_| sandbox.path("exports/plain.glb").exists());
}

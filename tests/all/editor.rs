//! Drives the herbarium and the editor with pointer and key events, and finds their widgets by what they say.

use crate::player::Player;
use crate::support::{Sandbox, WILDS, assert_mentions, kind};
use egui::{Event, Key, Modifiers, pos2};
use wildseed::app::Screen;
use wildseed::botany::Kind;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::Species;
use wildseed::dice::Dice;
use wildseed::ecology::proving::{self, Fate};
use wildseed::store::library::Library;

impl Player {
    /// Drags the slider of one of the basics through these shares of its length.
    pub fn slide(&mut self, name: &str, shares: impl IntoIterator<Item = f32>) {
        let label = self.find(name);
        self.drag(
            &shares
                .into_iter()
                .map(|share| pos2(label.left() + 120.0 + 150.0 * share, label.center().y))
                .collect::<Vec<_>>(),
        );
    }

    pub fn ctrl(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        };
        self.frame(vec![event(true), event(false)]);
        self.until(|_| true);
    }

    pub fn edited(&self) -> Species {
        let Screen::PlantEditor(editor) = self.app.screen() else {
            panic!("this is {}", self.app.screen().name())
        };
        Species::clone(editor.edited_and_shown().0)
    }

    pub fn edit_baobab(&mut self) {
        self.click("Baobab");
        self.click("Edit");
    }
}

fn mesh_hash(species: &Species) -> u64 {
    Model::grow(species, species.prime()).hash(0, species.phenology(7.0))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn duplicate_edit_undo_save_and_restart_give_the_same_mesh() {
    let sandbox = Sandbox::new();
    let mut player = Player::in_herbarium(&sandbox);
    player.click("Baobab");
    player.click("Duplicate");
    player.click("Edit");
    let opened = player.edited();
    player.slide("Gnarl", [0.2, 0.5, 0.8]);
    let gnarled = player.edited();
    player.slide("Height", [0.5, 0.6, 0.55]);
    let shorter = player.edited();
    assert!(gnarled != opened && shorter.about.height < gnarled.about.height);
    for (key, expected) in [
        (Key::Z, &gnarled),
        (Key::Z, &opened),
        (Key::Y, &gnarled),
        (Key::Y, &shorter),
        (Key::Z, &gnarled),
    ] {
        player.ctrl(key);
        assert!(player.edited() == *expected);
    }
    player.ctrl(Key::S);

    let mut player = Player::in_herbarium(&sandbox);
    player.click("Baobab (copy)");
    player.click("Edit");
    assert_eq!(mesh_hash(&player.edited()), mesh_hash(&gnarled));
    assert_ne!(mesh_hash(&gnarled), mesh_hash(&kind("baobab")));
    assert!(**player.app.services.library.get("baobab").unwrap().kind == **kind("baobab"));

    // A change from outside shows at once; a broken file shows its error, and the last good version stays.
    sandbox.write("species/baobab-copy.toml", "name = \"Outside\"\nheight = 3");
    player.until(|player| player.edited().about.name == "Outside");
    sandbox.write(
        "species/baobab-copy.toml",
        "name = \"Outside\"\nheight = 3000",
    );
    player.find("baobab-copy.toml:2");
    assert_eq!(player.edited().about.height, 3.0);
    player.click("Back");
    player.click("Delete");
    player.click("Remove");
    assert_mentions(
        &sandbox.read("species/deleted/baobab-copy.1.toml"),
        &["Outside"],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn of_200_rapid_edits_the_last_is_shown_and_one_undo_takes_all_back() {
    let sandbox = Sandbox::new();
    let mut player = Player::in_herbarium(&sandbox);
    player.edit_baobab();
    player.slide(
        "Spread",
        (0..200).map(|step| 0.3 + (step * 37 % 100) as f32 / 250.0),
    );
    player.until(|player| {
        let Screen::PlantEditor(editor) = player.app.screen() else { return false };
        matches!(editor.edited_and_shown(), (edited, Some(shown)) if edited.shape_hash == shown.shape_hash)
    });
    assert!(player.edited() != **kind("baobab"));
    player.click("Undo");
    assert!(player.edited() == **kind("baobab"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn leaving_with_unsaved_changes_asks_and_a_draft_survives_a_crash() {
    let sandbox = Sandbox::new();
    let mut player = Player::in_herbarium(&sandbox);
    player.edit_baobab();
    player.click("Mutate");
    player.click("Number 4");
    let mutant = player.edited();
    assert!(mutant != **kind("baobab"));
    player.input.close();
    player.click("Go on editing");

    let mut player = Player::in_herbarium(&sandbox);
    player.click("Go on with them");
    assert!(player.edited() == mutant);
    player.tap(winit::keyboard::KeyCode::Escape);
    player.click("Discard");
    assert_eq!(player.app.screen().name(), "Herbarium");
    assert!(
        sandbox.path("drafts").read_dir().unwrap().count() == 0
            && !sandbox.path("species").exists()
    );

    player.edit_baobab();
    player.slide("Droop", [0.5]);
    player.click("Back");
    player.click("Save and leave");
    assert_mentions(
        &sandbox.read("species/baobab-mine.toml"),
        &["Baobab (mine)", "droop"],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_plant_is_exported_and_tried_in_a_scratch_world() {
    let sandbox = Sandbox::new();
    let mut player = Player::in_herbarium(&sandbox);
    player.edit_baobab();
    player.slide("Height", [0.6]);
    player.click("Export");
    player.click("Write the file");
    player.click("Close");
    assert!(sandbox.0.path().join("exports/baobab.glb").exists());
    let edited = player.edited();
    player.click("Try in world");
    player.until(|player| player.app.screen().name() == "Playing");
    let game = player.app.services.open.as_ref().unwrap().game.snapshot();
    let own = game.wilds.find("baobab-2").unwrap();
    let ages: std::collections::HashSet<_> = game
        .tended
        .census(&game.wilds, game.camera.ground(), 60.0)
        .iter()
        .filter(|plant| plant.species == own)
        .map(|plant| plant.age as u32)
        .collect();
    assert!(ages.len() >= 4 && game.wilds.species[own].about.height == edited.about.height);
    player.tap(winit::keyboard::KeyCode::KeyH);
    assert!(player.edited() == edited && !sandbox.0.path().join("saves").exists());
}

#[test]
fn the_trial_plot_says_why() {
    for (id, warmth, rain, fate, why) in [
        ("european-beech", 10.0, 1200.0, Fate::Thrives, "generations"),
        ("common-poppy", 12.0, 700.0, Fate::Thrives, "generations"),
        ("coconut-palm", 0.0, 1200.0, Fate::DiesOut, "too cold"),
        ("european-beech", 10.0, 200.0, Fate::DiesOut, "too dry"),
    ] {
        let trial = proving::run(&WILDS, kind(id), warmth, rain);
        assert_eq!(trial.fate, fate, "{id}: {}", trial.why);
        assert_mentions(&trial.why, &[why]);
    }
    let mut dwarf = Species::clone(&kind("wild-cherry"));
    (dwarf.about.height, dwarf.habitat.shade_tolerance) = (6.0, 0.0);
    let trial = proving::run(&WILDS, Kind::new(dwarf), 10.0, 1200.0);
    assert!(
        trial.fate != Fate::Thrives && trial.why.contains("light"),
        "{}",
        trial.why
    );
}

#[test]
fn mutants_and_hybrids_are_valid_species_that_differ() {
    let kinds = Library::builtin().kinds();
    for (index, kind) in kinds.iter().enumerate() {
        let mate = &kinds[(index * 7 + 3) % kinds.len()];
        for child in [
            kind.mutated(Dice(index as u64)),
            kind.crossed(mate, Dice(index as u64)),
        ] {
            wildseed::botany::file::parse(
                &wildseed::botany::file::rewritten("", &child).unwrap(),
                "child",
                None,
            )
            .unwrap();
            assert!(Kind::new(child).shape_hash != kind.shape_hash || mate.id == kind.id);
        }
    }
}

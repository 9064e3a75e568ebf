//! Drives the herbarium and the plant editor, and tries the trial plot and the breeding behind it.

use crate::player::Player;
use crate::support::{Sandbox, WILDS, assert_mentions, kind};
use egui::{Key, Role, vec2};
use egui_kittest::kittest::by;
use std::collections::HashSet;
use wildseed::app::Screen;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::Species;
use wildseed::botany::{Kind, file};
use wildseed::dice::Dice;
use wildseed::ecology::proving::{self, Fate};
use wildseed::screens::plant_editor::PlantEditor;
use wildseed::store::library::Library;
use winit::keyboard::KeyCode::{Escape, KeyH};

impl Player {
    /// Drags the slider of one of the basics through these shares of its length.
    pub fn slide(&mut self, name: &str, shares: impl IntoIterator<Item = f32>) {
        let slider = self.find_widget(by().role(Role::Slider).label(name));
        let point_at = |share| slider.lerp_inside(vec2(share, 0.5));
        let path: Vec<_> = shares.into_iter().map(point_at).collect();
        self.drag(&path);
    }

    pub fn editor(&self) -> &PlantEditor {
        match self.app.screen() {
            Screen::PlantEditor(editor) => editor,
            other => panic!("this is {}", other.name()),
        }
    }

    pub fn edited(&self) -> Species {
        Species::clone(self.editor().edited_and_shown().0)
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
    assert!(gnarled != opened);
    assert!(shorter.about.height < gnarled.about.height);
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

    // A change from outside shows at once. A broken file shows its error, and the last good
    // version stays.
    let copy = "species/baobab-copy.toml";
    sandbox.write(copy, "name = \"Outside\"\nheight = 3");
    player.until(|player| player.edited().about.name == "Outside");
    sandbox.write(copy, "name = \"Outside\"\nheight = 3000");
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
    let to_and_fro = (0..200).map(|step| 0.3 + (step * 37 % 100) as f32 / 250.0);
    player.slide("Spread", to_and_fro);
    player.until(|player| {
        let (edited, shown) = player.editor().edited_and_shown();
        shown.is_some_and(|shown| shown.shape_hash == edited.shape_hash)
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
    player.tap(Escape);
    player.click("Discard");
    assert_eq!(player.app.screen().name(), "Herbarium");
    assert_eq!(sandbox.path("drafts").read_dir().unwrap().count(), 0);
    assert!(!sandbox.path("species").exists());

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
    assert!(sandbox.path("exports/baobab.glb").exists());
    let edited = player.edited();
    player.click("Try in world");
    player.until_screen("Playing");

    let trial = player.game().snapshot();
    let wilds = trial.world.wilds();
    let tried = wilds.find("baobab-2").unwrap();
    let nearby = trial
        .world
        .tended()
        .census(wilds, trial.camera.ground(), 60.0);
    let stand = nearby.iter().filter(|plant| plant.species == tried);
    let ages: HashSet<_> = stand.map(|plant| plant.age as u32).collect();
    assert!(ages.len() >= 4);
    assert_eq!(wilds.species[tried].about.height, edited.about.height);

    player.tap(KeyH);
    assert!(player.edited() == edited);
    assert!(!sandbox.path("saves").exists());
}

#[test]
fn the_trial_plot_says_why() {
    for (id, temperature, rain_mm, fate, why) in [
        ("european-beech", 10.0, 1200.0, Fate::Thrives, "generations"),
        ("common-poppy", 12.0, 700.0, Fate::Thrives, "generations"),
        ("coconut-palm", 0.0, 1200.0, Fate::DiesOut, "too cold"),
        ("european-beech", 10.0, 200.0, Fate::DiesOut, "too dry"),
    ] {
        let trial = proving::run(&WILDS, kind(id), temperature, rain_mm);
        assert_eq!(trial.fate, fate, "{id}: {}", trial.why);
        assert_mentions(&trial.why, &[why]);
    }
    let mut dwarf = Species::clone(&kind("wild-cherry"));
    dwarf.about.height = 6.0;
    dwarf.habitat.shade_tolerance = 0.0;
    let trial = proving::run(&WILDS, Kind::new(dwarf), 10.0, 1200.0);
    assert_ne!(trial.fate, Fate::Thrives, "{}", trial.why);
    assert_mentions(&trial.why, &["light"]);
}

#[test]
fn mutants_and_hybrids_are_valid_species_that_differ() {
    let kinds = Library::builtin().kinds();
    for (index, kind) in kinds.iter().enumerate() {
        let mate = &kinds[(index * 7 + 3) % kinds.len()];
        let dice = Dice(index as u64);
        for child in [kind.mutated(dice), kind.crossed(mate, dice)] {
            let text = file::rewritten("", &child).unwrap();
            file::parse(&text, "child", None).unwrap();
            assert!(Kind::new(child).shape_hash != kind.shape_hash || mate.id == kind.id);
        }
    }
}

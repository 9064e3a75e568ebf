//! The editor under the hand: clicking, pruning, bending and drawing on the plant; pictures.

use crate::player::Player;
use crate::support::{Sandbox, assert_mentions, kind};
use egui::{Key, Pos2, Role, vec2};
use egui_kittest::kittest::by;
use image::RgbImage;
use wildseed::botany::mesh::anatomy::Member;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::screens::plant_editor::PlantEditor;
use winit::keyboard::KeyCode::Escape;

impl Player {
    fn editing(sandbox: &Sandbox, id: &str) -> Self {
        let mut player = Self::start(sandbox, |services| {
            PlantEditor::new(services, services.library.get(id).unwrap().clone())
        });
        player.until_shown();
        player
    }

    fn until_shown(&mut self) {
        self.settle();
        self.until(|player| player.editor().is_ready());
        self.settle();
    }

    /// A place in the plant's picture: right of and below its middle, against its height.
    fn on_the_plant(&mut self, right: f32, down: f32) -> Pos2 {
        let picture = self.find_label("Turntable");
        picture.center() + vec2(right, down) * picture.height()
    }

    fn drag_on_the_plant(&mut self, path: &[(f32, f32)]) {
        let path: Vec<_> = path
            .iter()
            .map(|&(right, down)| self.on_the_plant(right, down))
            .collect();
        self.drag(&path);
        self.until_shown();
    }

    fn take_tool(&mut self, name: &str) {
        self.click(name);
        self.until_shown();
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_click_on_a_part_reaches_its_fields_and_a_search_finds_others() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "italian-cypress");
    player.drag_on_the_plant(&[(0.0, 0.0)]);
    assert_eq!(player.editor().lit(), Some(Member::Leaf));
    assert!(player.sees_label("Leaf") && !player.sees_label("Crown"));
    player.find("Needles and scales have no blade.");

    let mut player = Player::editing(&sandbox, "baobab");
    player.drag_on_the_plant(&[(0.0, 0.3)]);
    assert_eq!(player.editor().lit(), Some(Member::Stem(0)));
    player.slide("Flare", [0.5]);
    assert_eq!(player.editor().lit(), None);

    player.ctrl(Key::F);
    player.type_text("THORNS color");
    player.find("No field has those words.");
    player.click("Show All");
    player.click("Every field");
    player.type_text("spines color");
    player.find("It has no spines.");
    assert!(player.sees_label("Colour") && !player.sees_label("Density"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pruning_and_bending_are_undone_and_saved_apart_from_the_species() {
    let sandbox = Sandbox::new();
    sandbox.ok("plant new scots-pine species/mine.toml");
    let written = sandbox.read("species/mine.toml");
    let mut player = Player::editing(&sandbox, "mine");
    let stems = |player: &Player| player.editor().turntable.shown().unwrap().1.stems;
    let (opened, whole) = (player.edited(), stems(&player));

    player.take_tool("Prune");
    player.drag_on_the_plant(&[(0.0, -0.1)]);
    let pruned = player.edited();
    assert!(stems(&player) < whole && pruned.shaping.all_cuts().count() == 1);
    player.take_tool("Bend");
    player.drag_on_the_plant(&[(0.0, 0.2), (0.05, 0.2), (0.1, 0.22)]);
    let bent = player.edited();
    assert_eq!(bent.shaping.all_bends().count(), 1);
    for (key, expected) in [
        (Key::Z, &pruned),
        (Key::Z, &opened),
        (Key::Y, &pruned),
        (Key::Y, &bent),
    ] {
        player.ctrl(key);
        assert!(player.edited() == *expected);
    }
    player.tap(Escape);
    player.ctrl(Key::S);
    player.find("Plant it from your satchel");
    assert_eq!(sandbox.read("species/mine.toml"), written);
    assert_mentions(
        &sandbox.read("species/scots-pine-shaped.toml"),
        &["[shaping]", "abundance = 0"],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_stem_is_cut_and_bent_by_keys_alone() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "scots-pine");
    let key = |key, pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    player.choose("Prune");
    player.tab_to("Turntable");
    player.until_shown();
    player.press(Key::Enter);
    assert_eq!(player.edited().shaping.all_cuts().count(), 1);
    player.ctrl(Key::Z);

    player.choose("Bend");
    player.tab_to("Turntable");
    player.until_shown();
    player.frame(vec![key(Key::Enter, true)]);
    player.frame(vec![key(Key::ArrowRight, true)]);
    player.wait(25);
    player.frame(vec![key(Key::ArrowRight, false), key(Key::Enter, false)]);
    player.until_shown();
    assert_eq!(player.edited().shaping.all_bends().count(), 1);
    player.ctrl(Key::Z);
    assert!(player.edited() == **kind("scots-pine"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_game_that_is_stopped_in_the_middle_of_a_stroke_keeps_it_as_a_draft() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "scots-pine");
    player.take_tool("Bend");
    let pos = player.on_the_plant(0.0, 0.2);
    let press = egui::Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed: true,
        modifiers: egui::Modifiers::NONE,
    };
    player.frame(vec![egui::Event::PointerMoved(pos)]);
    player.frame(vec![press]);
    for right in [30.0, 60.0] {
        player.frame(vec![egui::Event::PointerMoved(pos + vec2(right, 0.0))]);
    }
    assert!(!sandbox.path("drafts").exists());
    player.app.shut_down().unwrap();
    assert_mentions(&sandbox.read("drafts/1/draft.toml"), &["bends"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_editor_looks_the_same_on_a_new_gpu() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "common-poppy");
    player.window_size = vec2(640.0, 360.0);
    let look = |player: &mut Player| {
        player.until_shown();
        let canvas = player.app.services.renderer.canvas([640, 360]);
        for _ in 0..player.app.services.renderer.settling_frames() {
            player.wait(1);
            player.app.render(&canvas);
        }
        player.app.services.renderer.gpu.picture(&canvas).unwrap()
    };
    let before = look(&mut player);
    player.app.services.renderer.gpu.device.destroy();
    player.app.move_to(&Gpu::headless().unwrap(), CANVAS_FORMAT);
    player.app.services.notices.dismiss();
    let after = look(&mut player);
    let changed = (before.iter().zip(&*after)).filter(|(one, other)| one.abs_diff(**other) > 40);
    assert!(changed.count() < before.len() / 1000);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_outline_is_drawn_in_one_step_and_belongs_to_the_species() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "norway-spruce");
    let radius_m = |player: &Player| player.editor().turntable.shown().unwrap().1.bounds.radius;
    let narrow_m = radius_m(&player);
    player.take_tool("Outline");
    player.drag_on_the_plant(&[
        (0.02, -0.33),
        (0.2, -0.3),
        (0.35, -0.2),
        (0.2, -0.05),
        (0.02, 0.05),
    ]);
    let drawn = player.edited();
    assert!(drawn.shaping.is_empty() && drawn.outline().unwrap().base() > 0.4);
    assert!(radius_m(&player) > narrow_m * 1.5);
    player.ctrl(Key::Z);
    assert!(player.edited() == **kind("norway-spruce"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_slider_that_comes_back_leaves_no_trace() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "coconut-palm");
    let opened = player.edited();
    // Its fronds reach their limit on the way. The slider is logarithmic, from 0.05 to 100 m.
    player.slide("Height", [1.0]);
    let near = (opened.about.height / 0.05).log(2000.0);
    let mut steps = (-8..=8).map(|step| near + step as f32 * 0.01);
    assert!(steps.any(|share| {
        player.slide("Height", [share]);
        player.edited() == opened
    }));

    player.click("Habitat");
    player.slide("Min temperature", [0.8, 1.0, 0.1]);
    assert_eq!(
        player.edited().habitat.max_temperature,
        opened.habitat.max_temperature
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_preview_turns_to_what_is_edited_and_shows_a_sport_without_changing_it() {
    let sandbox = Sandbox::new();
    let mut player = Player::editing(&sandbox, "wild-cherry");
    let now = |player: &Player| player.edited().phenology(player.editor().turntable.month());
    assert_eq!(now(&player).flowers, 0.0);
    player.slide("Flower size", [0.6]);
    assert_eq!(now(&player).flowers, 1.0);
    player.ctrl(Key::F);
    player.type_text("fruit.bunch");
    player.slide("Bunch", [0.6]);
    assert_eq!(now(&player).fruit, 1.0);

    let edited = player.edited();
    player.click("Sport");
    player.click("weeping");
    player.until(|player| {
        let (edited, shown) = player.editor().edited_and_shown();
        shown.unwrap().stems != edited.stems
    });
    assert!(player.edited() == edited);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_photograph_becomes_a_leaf_or_stands_behind_the_plant() {
    let sandbox = Sandbox::new();
    let on_paper = |x: u32, y: u32| match (40..80).contains(&x) && (20..100).contains(&y) {
        true => [150, 30, 30].into(),
        false => [245; 3].into(),
    };
    RgbImage::from_fn(120, 120, on_paper)
        .save(sandbox.path("My Leaf.JPG"))
        .unwrap();
    sandbox.write("broken.png", "no picture");
    let mut player = Player::editing(&sandbox, "hazel");
    let mut give = |file: &str, purpose: &str| {
        player.click("Picture");
        player.type_text(sandbox.path(file).to_str().unwrap());
        player.click(purpose);
        player.until(|player| !player.sees("Use a picture") || player.sees("is not a PNG"));
    };
    give("My Leaf.JPG", "As Its Leaf");
    give("My Leaf.JPG", "Behind the Plant");
    give("broken.png", "As Its Bark");
    player.click("Cancel");
    player.click("Take Away");
    assert!(player.edited().pictures.bark.is_none());

    player.ctrl(Key::S);
    assert_mentions(&sandbox.read("species/hazel-mine.toml"), &["my-leaf.png"]);
    let leaf = image::open(sandbox.path("species/my-leaf.png")).unwrap();
    assert!(leaf.width().abs_diff(40) <= 2 && leaf.height().abs_diff(80) <= 2);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn back_shows_the_saved_copy_and_a_plant_with_no_home_is_not_promised_one() {
    let sandbox = Sandbox::new();
    let mut player = Player::in_herbarium(&sandbox);
    player.type_text("baobab");
    player.edit_baobab();
    player.click("Habitat");
    player.slide("Min rain", [1.0]);
    player.slide("Min temperature", [1.0]);
    player.find("It can live nowhere");
    player.ctrl(Key::S);
    player.find("will not last in the wild");
    player.click("Back");
    player.find("Baobab (mine)");
    player.click("Edit");
    player.click("Cross");
    player.type_text("oak");
    assert!(player.sees_widget(by().role(Role::TextInput).value("oak")));
    player.tap(Escape);
    player.ctrl(Key::S);
    let files = sandbox.path("species").read_dir().unwrap();
    assert_eq!(
        files
            .filter(|file| file.as_ref().unwrap().path().is_file())
            .count(),
        1
    );
}

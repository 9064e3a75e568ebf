//! Plays through the interface, knowing of the world only what can be seen in it.

use crate::player::Player;
use crate::support::{Sandbox, WILDS, assert_mentions};
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};
use wildseed::game::commissions;
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::screens::start_menu::StartMenu;
use wildseed::store::DataDir;
use wildseed::store::saves::Save;
use winit::event::MouseButton;
use winit::keyboard::KeyCode::*;

impl Player {
    fn at_the_menu(sandbox: &Sandbox) -> Self {
        let mut player = Self::start(sandbox, |services| {
            StartMenu::new(services, &Seed::default())
        });
        player.find("New World");
        player
    }

    /// Moves the mouse until the cursor is on a point.
    fn look_at(&mut self, point: DVec3) {
        let (camera, way) = (self.game().camera, point - self.game().camera.at);
        let yaw = (way.z.atan2(way.x) - camera.yaw + PI).rem_euclid(TAU) - PI;
        self.input
            .mouse_moved(DVec2::new(yaw, camera.pitch - way.normalize().y.asin()) / 0.0022);
        self.frame(Vec::new());
        self.frame(Vec::new());
    }

    /// Turns about, looking down, until the screen says `words`, and clicks.
    #[track_caller]
    fn click_when_it_says(&mut self, words: &str) {
        for turn in 0..200 {
            let way = DVec2::from_angle(self.game().camera.yaw + 0.4) * (3.0 + f64::from(turn % 4));
            self.look_at(self.game().camera.at + DVec3::new(way.x, -1.5, way.y));
            if self.sees(words).is_some() {
                self.input.click(MouseButton::Left);
                return self.until(|_| true);
            }
        }
        panic!("the screen never said `{words}`");
    }

    fn quit(mut self) -> Snapshot {
        let game = self.game().snapshot();
        self.input.close();
        assert!(!self.frame(Vec::new()));
        game
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_first_four_commissions_are_played_and_outlast_a_restart() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    player.find("A first page");
    player.click_when_it_says("press it. It is new to you");
    player.hold(KeyW, 30);
    player.hold(KeyS, 35);
    player.tap(KeyH);
    player.find("A broadleaved tree");
    player.find("1 of 47 pressed");
    player.tap(KeyH);

    player.find("Seed in the ground");
    player.tap(Digit2);
    player.click_when_it_says("gather its seed");
    player.tap(KeyB);
    player.click("Silver birch");
    (0..6).for_each(|_| player.click_when_it_says("It suits them here"));
    player.find("Silver birch × 6");

    player.find("Light and time");
    player.tap(Digit5);
    let (trees, eye) = (
        player
            .game()
            .nearby
            .plants()
            .filter(|tree| tree.plant.height_m > 8.0),
        player.game().camera.at,
    );
    let tree = *trees
        .min_by_key(|tree| tree.foot.distance(eye) as u32)
        .unwrap();
    while player.sees("Click or E: fell it").is_none() {
        player.look_at(tree.foot + DVec3::Y);
        player.hold(KeyW, 2);
    }
    player.tap(KeyE);
    let before_resting = player.game().snapshot();
    player.tap(KeyR);
    player.tap(Digit4);
    player.find("10 years have passed");
    assert!(
        player
            .widgets
            .iter()
            .any(|(said, _)| said.starts_with("Silver birch ")),
        "{:?}",
        player.widgets
    );
    player.tap(Enter);

    player.find("The lie of the land");
    player.tap(KeyF);
    player.hold(Space, 30);
    player.tap(KeyM);
    player.hold(KeyS, 2);
    player.click("Pin");
    player.click("Travel Here");
    player.until_screen("Playing");
    player.tap(Escape);
    let left = player.quit();
    assert!(
        left.journal
            .done
            .keys()
            .eq(["first-page", "rest", "sow", "travel"]),
        "{:?}",
        left.journal.done
    );
    assert!(
        commissions::ALL[..4]
            .iter()
            .all(|lesson| left.journal.done.contains_key(lesson.id))
    );
    assert!(left.calendar.seconds < 600.0 && left.camera.at.distance(eye) > 1000.0);
    assert_eq!(
        (
            left.journal.lineages.len(),
            left.journal.pins.len(),
            left.calendar.year()
        ),
        (1, 1, 10)
    );

    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    while player.app.screen().name() != "Playing" {
        player.frame(Vec::new());
    }
    let found = player.game().snapshot();
    assert_eq!(
        (found.state_hash(), &found.journal),
        (left.state_hash(), &left.journal)
    );

    // The restore point has outlasted it too.
    player.tap(Escape);
    player.click("Go Back to Year 0");
    player.click("Go Back");
    player.until_screen("Playing");
    let back = player.game().snapshot();
    assert_eq!(
        (back.calendar.year(), &back.journal.satchel),
        (0, &before_resting.journal.satchel)
    );
    assert_eq!(
        back.tended.plant_count(),
        before_resting.tended.plant_count()
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn settings_apply_at_once_and_every_sheet_fits_the_largest_interface() {
    let sandbox = Sandbox::new();
    let mut game = Snapshot::new(World::new(Seed::default(), WILDS.clone()));
    (game.camera, game.journal.is_creative) = (Place::Meadow.camera(&WILDS), true);
    Save::fresh(&DataDir(sandbox.0.path().to_owned()), "Here")
        .unwrap()
        .claim()
        .unwrap()
        .write(&game, None)
        .unwrap();
    let mut player = Player::at_the_menu(&sandbox);
    player.click("Settings");
    player.click("Keys");
    player.click("W");
    player.tap(KeyS);
    player.tap(Escape);
    assert_mentions(
        &sandbox.read("settings.toml"),
        &["forward = \"S\"", "back = \"W\""],
    );
    drop(player);

    let settings = sandbox
        .read("settings.toml")
        .replace("invert_y = false", "invert_y = true");
    sandbox.write(
        "settings.toml",
        settings
            .replace("interface_scale = 1.0", "interface_scale = 2")
            .replace("view = 60", "view = 90"),
    );
    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    player.until_screen("Playing");
    let start = player.game().camera;
    player.input.mouse_moved(DVec2::Y * 100.0);
    player.hold(KeyS, 10);
    let end = player.game().camera;
    assert!(
        (end.ground() - start.ground()).dot(start.heading()) > 2.0 && end.pitch > start.pitch + 0.2
    );
    assert_eq!(
        (end.field_of_view, player.app.context.zoom_factor()),
        (90f32.to_radians(), 2.0)
    );

    for (key, name) in [
        (F1, "Help"),
        (KeyB, "Satchel"),
        (KeyL, "Lens"),
        (KeyJ, "Commissions"),
        (KeyR, "Rest"),
        (KeyM, "Map"),
        (KeyP, "Photo"),
        (Escape, "Paused"),
    ] {
        player.tap(key);
        assert_eq!(player.app.screen().name(), name);
        // What is too tall scrolls, but nothing may be too wide.
        assert!(
            player
                .widgets
                .iter()
                .all(|(_, rect)| rect.left() >= 0.0 && rect.right() <= 640.0),
            "{name}: {:?}",
            player.widgets
        );
        player.tap(Escape);
        assert_eq!(player.app.screen().name(), "Playing");
    }

    player.tap(KeyB);
    player.click("Agave");
    player.find("Agave  ·  Q next packet");
    player.tap(KeyP);
    let real = player.game().snapshot();
    player.hold(Space, 10);
    assert!(player.game().camera.at.y > real.camera.at.y + 2.0);
    assert_eq!(player.game().snapshot().state_hash(), real.state_hash());
    player.tap(KeyE);
    player.until(|player| {
        player
            .widgets
            .iter()
            .any(|(said, _)| said.starts_with("Saved as"))
    });
    let photo = std::fs::read_dir(sandbox.0.path().join("photos"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(image::image_dimensions(photo.path()).unwrap(), (1280, 720));
}

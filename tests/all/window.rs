//! Plays in the real window.
//!
//! The game is another process, whose widgets cannot be asked for by label, so these tests alone
//! click at pixel positions.

#![cfg(target_os = "linux")]

use crate::desktop::{Desktop, FAST_SETTINGS, LoggedCamera, Pixel, start_xvfb};
use crate::support::{Sandbox, assert_mentions};
use std::f64::consts::TAU;
use wildseed::store::saves::Save;

const MENU_CONTINUE: Pixel = (248, 308);
const MENU_NEW_WORLD: Pixel = (248, 356);
const MENU_HERBARIUM: Pixel = (248, 404);
const NEW_WORLD_BEGIN: Pixel = (355, 461);
const PAUSE_QUIT: Pixel = (640, 600);
const HERBARIUM_FIRST_CARD: Pixel = (120, 220);
const HERBARIUM_IMPORT: Pixel = (1160, 34);
const IMPORT_BROWSE: Pixel = (835, 394);
const SPECIES_EDIT: Pixel = (1235, 34);
const EDITOR_NAME_FIELD: Pixel = (300, 183);

/// Ends paused, and returns the camera.
fn press_a_plant_and_fly(desktop: &Desktop) -> LoggedCamera {
    let start = desktop.pause();
    desktop.resume();
    desktop.xdotool("mousemove_relative 0 200 sleep 1 click 1");
    desktop.wait_for("is in your herbarium");
    desktop.xdotool(
        "mousemove_relative -- 0 -200 key f sleep 1 key F3 keydown w keydown space sleep 2 \
         mousemove_relative 150 0 sleep 1 keyup w keyup space",
    );
    let end = desktop.pause();
    let moved = end.at - start.at;
    let ahead_m = moved.x * start.yaw.cos() + moved.z * start.yaw.sin();
    let turned = (end.yaw - start.yaw).rem_euclid(TAU);
    assert!(ahead_m > 0.5, "from {start:?} to {end:?}");
    assert!(end.at.y > start.at.y + 0.5, "from {start:?} to {end:?}");
    assert!((0.1..1.0).contains(&turned), "from {start:?} to {end:?}");
    end
}

/// Goes from the pause sheet to the editor and back.
fn save_a_species_under_a_new_name(desktop: &Desktop, sandbox: &Sandbox) {
    desktop.press("h", "screen: Herbarium");
    desktop.click(HERBARIUM_FIRST_CARD, "screen: Species");
    desktop.click(SPECIES_EDIT, "screen: Plant editor");
    desktop.click_slowly(EDITOR_NAME_FIELD);
    desktop.xdotool("key ctrl+a sleep 1 type Testwood");
    desktop.xdotool(
        "sleep 2 key Return sleep 1 mousemove 800 300 mousedown 1 mousemove 900 320 mouseup 1",
    );
    desktop.press("ctrl+s", "testwood.toml");
    assert_mentions(
        &sandbox.read("species/testwood.toml"),
        &["name = \"Testwood\""],
    );
    desktop.press("Escape", "screen: Species");
    desktop.press("Escape", "screen: Herbarium");
    desktop.press("Escape", "screen: Paused");
}

/// The key's release never comes, and the player must stop all the same.
fn lose_focus_with_a_key_held(desktop: &Desktop) {
    desktop.xdotool("keydown w sleep 1 search --name Wildseed windowunmap --sync");
    desktop.xdotool("keyup w sleep 1 search --name Wildseed windowmap --sync windowfocus --sync");
    let left_at = desktop.wait_for("camera: ");
    desktop.wait_for("screen: Paused");
    desktop.resume();
    desktop.xdotool("sleep 2");
    assert_eq!(desktop.press("Escape", "camera: "), left_at);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_player_goes_through_every_screen_and_quits() {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", FAST_SETTINGS);
    let mut desktop = Desktop::at_the_menu(&sandbox);
    desktop.click(MENU_NEW_WORLD, "page: New world");
    desktop.click(NEW_WORLD_BEGIN, "screen: Loading");
    desktop.press("Escape", "screen: Start menu");
    desktop.click(MENU_NEW_WORLD, "page: New world");
    desktop.click(NEW_WORLD_BEGIN, "screen: Loading");
    desktop.wait_for("screen: Playing");
    let camera = press_a_plant_and_fly(&desktop);
    save_a_species_under_a_new_name(&desktop, &sandbox);

    // The world has outlived the visit.
    desktop.resume();
    assert_eq!(desktop.pause().at, camera.at);
    desktop.click(PAUSE_QUIT, "quitting");
    assert_eq!(desktop.exit_code(), Some(0));

    // Quitting has saved it, with a picture.
    let save = Save::named(&sandbox.data(), "World 42").unwrap();
    assert!(!save.label.thumbnail.is_empty());
    let desktop = Desktop::at_the_menu(&sandbox);
    desktop.click(MENU_CONTINUE, "screen: Loading");
    desktop.wait_for("screen: Playing");
    assert_eq!(desktop.pause(), camera);

    desktop.resume();
    lose_focus_with_a_key_held(&desktop);
}

#[test]
#[ignore = "needs Xvfb and a graphics adapter"]
fn the_benchmark_runs_in_a_window() {
    let sandbox = Sandbox::new();
    let mut desktop = Desktop::open(
        &sandbox,
        "--benchmark smoke --quality low --size 320x180 --frames 3 --report out.json",
    );
    desktop.wait_for("window: 320x180");
    assert_eq!(desktop.exit_code(), Some(0));
    assert_mentions(&sandbox.read("out.json"), &["\"frames\": 3", "320"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn the_window_bears_any_size_and_scale_and_newer_settings() {
    let sandbox = Sandbox::new();
    for factor in [1.25, 1.5, 2.0] {
        let scale = [("WINIT_X11_SCALE_FACTOR", &*factor.to_string())];
        let desktop = Desktop::on(start_xvfb(), &sandbox, "", &scale);
        assert_eq!(
            desktop.wait_for("window: "),
            format!("{}x{}", 1280.0 * factor, 720.0 * factor)
        );
        for size in ["1 1", "333 777", "1279 3"] {
            desktop.xdotool(&format!("search --sync --name Wildseed windowsize {size}"));
            desktop.wait_for(&format!("window: {}", size.replace(' ', "x")));
        }
    }
    sandbox.write("settings.toml", "format = 2");
    let desktop = Desktop::open(&sandbox, "");
    desktop.wait_for("the usual settings are used");
    desktop.focus();
    for _ in 0..2 {
        desktop.press("F11", "were not kept");
    }
    desktop.xdotool("search --name Wildseed windowsize 640 361");
    desktop.wait_for("window: 640x361");
    assert_eq!(sandbox.read("settings.toml"), "format = 2");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn browse_says_so_when_the_desktop_has_no_file_dialog() {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", FAST_SETTINGS);
    let desktop = Desktop::at_the_menu(&sandbox);
    desktop.click(MENU_HERBARIUM, "screen: Herbarium");
    desktop.click(HERBARIUM_IMPORT, "dialog: Import");
    // The log tells of the dialog before it is drawn, and until then a card lies under its button.
    desktop.xdotool("sleep 8");
    desktop.click(IMPORT_BROWSE, "has no file dialog");
}

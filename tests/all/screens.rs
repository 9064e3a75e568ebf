//! What the screens say and show as a player moves among them.

use crate::mishaps::in_a_meadow;
use crate::support::Sandbox;
use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, Role, TouchPhase, vec2};
use egui_kittest::kittest::by;
use std::time::Duration;
use wildseed::game::tools::Tool;
use wildseed::store::saves::Save;
use winit::keyboard::KeyCode::{Escape, KeyB, KeyH, KeyR};

/// A little over a minute by the wall clock, which is the time between autosaves.
const AUTOSAVE_FRAMES: u32 = 125;

/// Waits for the thread that saves, for up to a minute, while the game's clock stands still.
#[track_caller]
fn wait_for_the_disk(condition: impl Fn() -> bool) {
    for _ in 0..1200 {
        std::thread::sleep(Duration::from_millis(50));
        if condition() {
            return;
        }
    }
    panic!("it never happened");
}

fn seconds_played(save: &Save) -> f64 {
    save.read().unwrap().world.calendar().seconds
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_slow_machine_saves_each_minute_and_a_paused_world_is_saved_once() {
    let sandbox = Sandbox::new();
    let (mut player, save) = in_a_meadow(&sandbox);
    player.wait(10);
    wait_for_the_disk(|| seconds_played(&save) > 0.0);
    let first = seconds_played(&save);
    player.wait(AUTOSAVE_FRAMES);
    wait_for_the_disk(|| seconds_played(&save) > first);

    player.tap(Escape);
    let paused = player.game().calendar().seconds;
    player.wait(AUTOSAVE_FRAMES);
    wait_for_the_disk(|| seconds_played(&save) == paused);
    player.wait(400);
    let previous = Save {
        path: save.previous(),
        ..save.clone()
    };
    assert!(seconds_played(&previous) < paused);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_start_menu_shows_a_world_as_it_was_left() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    player.tap(KeyR);
    player.click("10 years 4");
    player.click("Go On");
    player.tap(Escape);
    player.click("Start Menu");
    player.find_label("Continue");
    assert!(player.sees("Year 10 in Here"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_notice_keeps_clear_of_the_tools_and_goes_with_time_or_with_its_screen() {
    const WORDS: &str = "Something was done.";
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    player.app.services.tell(WORDS.to_owned());
    assert!(player.find(WORDS).bottom() + 100.0 < player.find_label("3 Sow").top());
    player.wait(30);
    assert!(!player.sees(WORDS));

    player.app.services.tell(WORDS.to_owned());
    player.find(WORDS);
    player.tap(KeyH);
    assert!(!player.sees(WORDS));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_wheel_changes_the_tool_whatever_key_is_held() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    for (modifiers, tool) in [
        (Modifiers::NONE, Tool::Gather),
        (Modifiers::SHIFT, Tool::Sow),
        (Modifiers::COMMAND, Tool::Cross),
    ] {
        player.frame(vec![Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(0.0, -1.0),
            phase: TouchPhase::Move,
            modifiers,
            source: MouseWheelSource::Wheel,
        }]);
        player.wait(10);
        assert_eq!(player.game().journal.hands.tool, tool);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn seed_in_the_satchel_names_a_silhouette_and_nothing_else_gives_one_away() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    player.tap(KeyH);
    player.click("A broadleaved tree");
    player.find("Not yet found");
    assert!(!player.sees_label("Edit"));
    player.click("Back");
    player.click("New");
    player.click("Start from");
    player.find_label("Cancel");
    assert!(!player.sees_label("Baobab"));
    player.click("Cancel");
    player.click("Back");

    player.click_widget(by().role(Role::TextInput).label("Search"));
    player.type_text("birch");
    player.find_label("Silver birch");
    assert!(!player.sees_label("Dwarf birch"));
    assert!(!player.sees("A broadleaved tree"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn one_of_a_thing_is_singular() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    player.game_mut().journal.satchel[0].seeds = 1;
    player.tap(KeyB);
    player.find("1 seed, ordinary");

    let no_such_save = sandbox.run("world info --save none");
    assert!(no_such_save.err.contains("there is only `Here`"));
    let no_such_file = sandbox.run("plant check none.toml");
    assert!(no_such_file.err.ends_with("1 of 1 file\n"));
}

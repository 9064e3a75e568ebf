//! What the screens say and show as a player moves among them.

use crate::mishaps::in_a_meadow;
use crate::support::Sandbox;
use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use wildseed::game::tools::Tool;
use wildseed::store::saves::Save;
use winit::keyboard::KeyCode::{Escape, KeyB, KeyH, KeyR};

#[test]
#[ignore = "needs a graphics adapter"]
fn a_slow_machine_saves_each_minute_and_a_paused_world_is_saved_once() {
    let sandbox = Sandbox::new();
    let (mut player, save) = in_a_meadow(&sandbox);
    let saved_seconds = || save.read().unwrap().calendar.seconds;
    player.wait(10);
    wait_for_the_disk(|| saved_seconds() > 0.0);
    let first = saved_seconds();
    player.wait(125);
    wait_for_the_disk(|| saved_seconds() > first);

    player.tap(Escape);
    let paused = player.game().calendar().seconds;
    player.wait(125);
    wait_for_the_disk(|| saved_seconds() == paused);
    player.wait(400);
    let before = Save {
        path: save.previous(),
        ..save.clone()
    };
    assert!(before.read().unwrap().calendar.seconds < paused);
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
    player.find("Continue");
    assert!(player.sees("Year 10 in Here").is_some());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_notice_keeps_clear_of_the_tools_and_goes_with_time_or_with_its_screen() {
    const WORDS: &str = "Something was done.";
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    player.app.services.tell(WORDS.to_owned());
    assert!(player.find(WORDS).bottom() + 100.0 < player.find("3 Sow").top());
    player.wait(30);
    assert!(player.sees(WORDS).is_none());

    player.app.services.tell(WORDS.to_owned());
    player.find(WORDS);
    player.tap(KeyH);
    assert!(player.sees(WORDS).is_none());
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
        let delta = vec2(0.0, -1.0);
        player.frame(vec![Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta,
            phase: TouchPhase::Move,
            modifiers,
            source: egui::MouseWheelSource::Wheel,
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
    assert!(player.sees("Edit").is_none());
    player.click("Back");
    player.click("New");
    player.click("Start from");
    player.find("Cancel");
    assert!(player.sees("Baobab").is_none());
    player.click("Cancel");
    player.click("Back");

    let search = player.find("Mine").center();
    player.drag(&[egui::pos2(100.0, search.y)]);
    player.frame(vec![Event::Text("birch".to_owned())]);
    player.find("Silver birch");
    assert!(player.sees("Dwarf birch").is_none() && player.sees("A broadleaved tree").is_none());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn one_of_a_thing_is_singular() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    player
        .app
        .services
        .open
        .as_mut()
        .unwrap()
        .game
        .journal
        .satchel[0]
        .seeds = 1;
    player.tap(KeyB);
    player.find("1 seed, ordinary");
    assert!(
        sandbox
            .run("world info --save none")
            .err
            .contains("there is only `Here`")
    );
    assert!(
        sandbox
            .run("plant check none.toml")
            .err
            .ends_with("1 of 1 file\n")
    );
}

/// Waits for the thread that saves, while the game's clock stands still.
#[track_caller]
fn wait_for_the_disk(is_so: impl Fn() -> bool) {
    let nap = || std::thread::sleep(std::time::Duration::from_millis(50));
    assert!(
        (0..1200).inspect(|_| nap()).any(|_| is_so()),
        "it never happened"
    );
}

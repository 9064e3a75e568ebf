//! What desktops differ in: how they end a program, their keyboards and pointers, and Wayland.

#![cfg(target_os = "linux")]

use crate::desktop::{Desktop, IN_THE_WORLD, Process, start_xvfb, with_a_small_world};
use crate::support::{Sandbox, assert_mentions};
use std::f64::consts::{PI, TAU};
use std::process::{Command, Stdio};
use std::time::Duration;
use wildseed::store::saves::Save;

fn start_playing(desktop: &Desktop) {
    desktop.wait_for("screen: Playing");
    desktop.focus();
}

/// Turns a little, pauses, and returns the yaw.
fn turn_and_pause(desktop: &Desktop) -> f64 {
    desktop.xdotool("keydown Left sleep 1 keyup Left");
    desktop.pause().yaw
}

#[track_caller]
fn assert_saved_at(sandbox: &Sandbox, yaw: f64) {
    let save = Save::named(&sandbox.data(), "Here").unwrap();
    let saved = save.read().unwrap().camera.yaw;
    assert!((saved - yaw).abs() < 1e-3, "{saved} against {yaw}");
    assert!(!sandbox.path("crash.log").exists());
}

/// Waits out the first save, so that only a last one can have what comes next.
fn wait_for_the_first_save(sandbox: &Sandbox) {
    let is_saved = || Save::all(&sandbox.data())[0].previous().exists();
    while !is_saved() {
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn signals_end_the_game_in_good_order_and_its_window_comes_back_as_it_was() {
    let sandbox = with_a_small_world();
    let mut geometry = "X=0\nY=0\nWIDTH=640\nHEIGHT=360".to_owned();
    for (signal, side) in [("INT", 400), ("HUP", 500), ("TERM", 600)] {
        let mut desktop = Desktop::at_the_menu(&sandbox);
        let found = desktop.xdotool("search --name Wildseed getwindowgeometry --shell");
        assert_mentions(&found, &[&geometry]);
        desktop.xdotool(&format!(
            "search --name Wildseed windowmove --sync {side} 70 windowsize {side} 333"
        ));
        desktop.wait_for(&format!("window: {side}x333"));
        geometry = format!("X={side}\nY=70\nWIDTH={side}\nHEIGHT=333");
        desktop.signal(signal);
        assert_eq!(desktop.exit_code(), Some(0), "{signal}");
    }
    // Its monitor has gone.
    sandbox.write("window.json", r#"{"position": [3000, 70]}"#);
    let found = Desktop::at_the_menu(&sandbox).xdotool("search --name Wildseed getwindowgeometry");
    assert_mentions(&found, &["Position: 0,0"]);
}

/// As a pen or a virtual machine does it.
fn look_around_by_places(desktop: &Desktop) {
    let before = desktop.pause().yaw;
    desktop.xdotool("mousemove 300 180");
    desktop.resume();
    for x in (300..=400).step_by(10) {
        desktop.xdotool(&format!("mousemove {x} 180 sleep 0.05"));
    }
    desktop.xdotool("sleep 1");
    let turned = (desktop.pause().yaw - before + PI).rem_euclid(TAU) - PI;
    assert!((0.1..0.4).contains(&turned), "{turned}");
    desktop.resume();
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and a graphics adapter"]
fn a_player_with_a_french_keyboard_and_a_pen_logs_out() {
    let sandbox = with_a_small_world();
    let (server, display) = start_xvfb();
    let layout = Command::new("setxkbmap")
        .args(["-display", &display, "fr"])
        .status();
    assert!(layout.expect("setxkbmap").success());
    let mut desktop = Desktop::on((server, display), &sandbox, IN_THE_WORLD, &[]);
    assert_eq!(desktop.wait_for("walking keys: "), "Z Q S D");
    start_playing(&desktop);
    wait_for_the_first_save(&sandbox);
    look_around_by_places(&desktop);
    let yaw = turn_and_pause(&desktop);
    desktop.server.0.kill().unwrap();
    desktop.exit_code();
    assert_saved_at(&sandbox, yaw);
}

#[test]
#[ignore = "needs Xvfb, xdotool, Weston and a graphics adapter"]
fn under_wayland_the_game_plays_and_ends_cleanly() {
    let sandbox = with_a_small_world();
    let (server, display) = start_xvfb();
    let folder = sandbox.0.path().to_str().unwrap();
    let weston = Command::new("weston")
        .args("--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman".split(' '))
        .args("--width=640 --height=360 --socket=wayland-test --no-config".split(' '))
        .envs([("DISPLAY", &*display), ("XDG_RUNTIME_DIR", folder)])
        .stderr(Stdio::null())
        .spawn();
    let mut weston = Process(weston.expect("Weston"));
    while !sandbox.path("wayland-test").exists() {
        assert_eq!(weston.0.try_wait().unwrap(), None, "Weston has ended");
        std::thread::sleep(Duration::from_millis(50));
    }
    let variables = [
        ("WAYLAND_DISPLAY", "wayland-test"),
        ("XDG_RUNTIME_DIR", folder),
        ("DISPLAY", ""),
    ];
    let mut desktop = Desktop::on((server, display), &sandbox, IN_THE_WORLD, &variables);
    desktop.wait_for("screen: Playing");
    // With no window manager, the keys go where the pointer is.
    desktop.xdotool("mousemove 320 180");
    wait_for_the_first_save(&sandbox);
    let yaw = turn_and_pause(&desktop);
    desktop.signal("TERM");
    assert_eq!(desktop.exit_code(), Some(0));
    assert_saved_at(&sandbox, yaw);
}

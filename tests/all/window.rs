//! Drives the real window under Xvfb with real key and mouse events. The game's own log says where it is.

#![cfg(target_os = "linux")]

use crate::support::{Sandbox, assert_mentions};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::Duration;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(240);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn lines(output: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        BufReader::new(output)
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    receiver
}

struct Desk {
    game: Process,
    _server: Process,
    display: String,
    log: Receiver<String>,
}

impl Desk {
    fn open(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::scaled(sandbox, arguments, 1.0)
    }

    fn scaled(sandbox: &Sandbox, arguments: &str, factor: f64) -> Self {
        let mut server = Command::new("Xvfb");
        let mut server = Process(
            server
                .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp".split(' '))
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb"),
        );
        let display = format!(
            ":{}",
            lines(server.0.stdout.take().unwrap())
                .recv_timeout(PATIENCE)
                .unwrap()
        );
        let mut game = sandbox.command(arguments);
        let mut game = Process(
            game.arg("--verbose")
                .env("DISPLAY", &display)
                // With no bus and no zenity to be found, there is no file dialog, whatever this machine has.
                .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
                .env("PATH", sandbox.0.path())
                .env("WINIT_X11_SCALE_FACTOR", factor.to_string())
                .stdout(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        Self {
            log: lines(game.0.stderr.take().unwrap()),
            game,
            _server: server,
            display,
        }
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .expect("xdotool")
                .success(),
            "{arguments}"
        );
    }

    /// The rest of the next line of the log that has `marker`.
    #[track_caller]
    fn wait_for(&self, marker: &str) -> String {
        loop {
            let Ok(line) = self.log.recv_timeout(PATIENCE) else {
                panic!("the game never said `{marker}`")
            };
            eprintln!("{line}");
            if let Some((_, rest)) = line.split_once(marker) {
                return rest.to_owned();
            }
        }
    }

    /// Clicks, and again if the game was still laying the screen out, until it says `marker`.
    #[track_caller]
    fn click(&self, (x, y): (u32, u32), marker: &str) {
        for _ in 0..20 {
            self.xdotool(&format!("mousemove {x} {y} sleep 0.4 click 1"));
            while let Ok(line) = self.log.recv_timeout(Duration::from_secs(10)) {
                eprintln!("{line}");
                if line.contains(marker) {
                    return;
                }
            }
        }
        panic!("clicking at {x}, {y} never led to `{marker}`");
    }

    #[track_caller]
    fn press(&self, key: &str, marker: &str) -> String {
        self.xdotool(&format!("key {key}"));
        self.wait_for(marker)
    }

    /// Pauses, and returns the camera's X, Y, Z and yaw.
    fn pause(&self) -> Vec<f64> {
        let camera = self
            .press("Escape", "camera: ")
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        self.wait_for("screen: Paused");
        camera
    }

    fn exit_code(&mut self) -> Option<i32> {
        while self.log.recv_timeout(PATIENCE).is_ok() {}
        sleep(Duration::from_millis(100));
        self.game.0.wait().unwrap().code()
    }
}

const NEW_WORLD: (u32, u32) = (248, 392);
const PAUSE_QUIT: (u32, u32) = (640, 556);
const FIRST_CARD: (u32, u32) = (120, 220);
const EDIT: (u32, u32) = (1235, 34);
const NAME_FIELD: (u32, u32) = (300, 183);
const HERBARIUM: (u32, u32) = (248, 440);
const IMPORT: (u32, u32) = (1160, 34);
const BROWSE: (u32, u32) = (835, 394);
const CONTINUE: (u32, u32) = (248, 250);

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_player_goes_through_every_screen_and_quits() {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", "quality = \"low\"\nrender_scale = 0.25");
    let mut desk = Desk::open(&sandbox, "");
    desk.wait_for("screen: Start menu");
    desk.xdotool("search --sync --name Wildseed windowfocus --sync");
    desk.click(NEW_WORLD, "screen: Loading");
    desk.press("Escape", "screen: Start menu");
    desk.click(NEW_WORLD, "screen: Loading");
    desk.wait_for("screen: Playing");

    let start = desk.pause();
    desk.press("Escape", "screen: Playing");
    desk.xdotool("mousemove_relative 0 200 sleep 1 click 1");
    desk.wait_for("is in your herbarium");
    desk.xdotool("mousemove_relative -- 0 -200 key f sleep 1 key F3 keydown w keydown space sleep 2 mousemove_relative 150 0 sleep 1 keyup w keyup space");
    let end = desk.pause();
    let ahead = (end[0] - start[0]) * start[3].cos() + (end[2] - start[2]) * start[3].sin();
    assert!(
        ahead > 0.5 && end[1] > start[1] + 0.5,
        "from {start:?} to {end:?}"
    );
    assert!(
        (0.1..1.0).contains(&(end[3] - start[3]).rem_euclid(std::f64::consts::TAU)),
        "from {start:?} to {end:?}"
    );

    desk.press("h", "screen: Herbarium");
    desk.click(FIRST_CARD, "screen: Species");
    desk.click(EDIT, "screen: Plant editor");
    desk.xdotool(&format!(
        "sleep 2 mousemove {} {} sleep 1 click 1 sleep 2 key ctrl+a sleep 1 type Testwood",
        NAME_FIELD.0, NAME_FIELD.1
    ));
    desk.xdotool(
        "sleep 2 key Return sleep 1 mousemove 800 300 mousedown 1 mousemove 900 320 mouseup 1",
    );
    desk.press("ctrl+s", "testwood.toml");
    assert_mentions(
        &sandbox.read("species/testwood.toml"),
        &["name = \"Testwood\""],
    );
    desk.press("Escape", "screen: Species");
    desk.press("Escape", "screen: Herbarium");
    desk.press("Escape", "screen: Paused");

    // The world has outlived the visit.
    desk.press("Escape", "screen: Playing");
    assert_eq!(desk.pause()[..3], end[..3]);
    desk.click(PAUSE_QUIT, "quitting");
    assert_eq!(desk.exit_code(), Some(0));

    // Quitting has saved it, with a picture.
    let data = wildseed::store::DataDir(sandbox.0.path().to_owned());
    assert!(
        !wildseed::store::saves::Save::named(&data, "World 42")
            .unwrap()
            .label
            .thumbnail
            .is_empty()
    );
    let desk = Desk::open(&sandbox, "");
    desk.wait_for("screen: Start menu");
    desk.xdotool("search --sync --name Wildseed windowfocus --sync");
    desk.click(CONTINUE, "screen: Loading");
    desk.wait_for("screen: Playing");
    assert_eq!(desk.pause(), end);

    // Focus is lost with a key held, whose release never comes.
    desk.press("Escape", "screen: Playing");
    desk.xdotool("keydown w sleep 1 search --name Wildseed windowunmap --sync");
    desk.xdotool("keyup w sleep 1 search --name Wildseed windowmap --sync windowfocus --sync");
    let left_at = desk.wait_for("camera: ");
    desk.wait_for("screen: Paused");
    desk.press("Escape", "screen: Playing");
    desk.xdotool("sleep 2");
    assert_eq!(desk.press("Escape", "camera: "), left_at);
}

#[test]
#[ignore = "needs Xvfb and a graphics adapter"]
fn the_benchmark_runs_in_a_window() {
    let sandbox = Sandbox::new();
    let mut desk = Desk::open(
        &sandbox,
        "--benchmark smoke --quality low --size 320x180 --frames 3 --report out.json",
    );
    desk.wait_for("window: 320x180");
    assert_eq!(desk.exit_code(), Some(0));
    assert_mentions(&sandbox.read("out.json"), &["\"frames\": 3", "320"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn the_window_bears_any_size_and_scale_and_broken_settings() {
    let sandbox = Sandbox::new();
    for factor in [1.25, 1.5, 2.0] {
        let desk = Desk::scaled(&sandbox, "", factor);
        assert_eq!(
            desk.wait_for("window: "),
            format!("{}x{}", 1280.0 * factor, 720.0 * factor)
        );
        for size in ["1 1", "333 777", "1279 3"] {
            desk.xdotool(&format!("search --sync --name Wildseed windowsize {size}"));
            desk.wait_for(&format!("window: {}", size.replace(' ', "x")));
        }
    }
    sandbox.write("settings.toml", "quality = ultra");
    let desk = Desk::open(&sandbox, "");
    desk.wait_for("the usual settings are used");
    desk.xdotool("search --sync --name Wildseed windowfocus --sync");
    for _ in 0..2 {
        desk.press("F11", "were not kept");
    }
    desk.xdotool("search --name Wildseed windowsize 640 361");
    desk.wait_for("window: 640x361");
    assert_eq!(sandbox.read("settings.toml"), "quality = ultra");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn browse_says_so_when_the_desktop_has_no_file_dialog() {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", "quality = \"low\"\nrender_scale = 0.25");
    let desk = Desk::open(&sandbox, "");
    desk.wait_for("screen: Start menu");
    desk.xdotool("search --sync --name Wildseed windowfocus --sync");
    desk.click(HERBARIUM, "screen: Herbarium");
    desk.xdotool(&format!(
        "sleep 2 mousemove {} {} sleep 1 click 1 sleep 2",
        IMPORT.0, IMPORT.1
    ));
    desk.click(BROWSE, "has no file dialog");
}

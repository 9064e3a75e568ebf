//! Drives the real window under Xvfb with real key and mouse events. The game's own log says where
//! it is.

#![cfg(target_os = "linux")]

use crate::player::{snapshot_at, write_save};
use crate::support::Sandbox;
use glam::DVec3;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::Duration;
use wildseed::game::places::Place;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(240);

/// Settings at which a software adapter keeps up.
pub const FAST_SETTINGS: &str = "quality = \"low\"\nrender_scale = 0.25";

/// A place in a window of 1280 by 720.
pub type Pixel = (u32, u32);

/// Starts the game in the world that [`with_a_small_world`] has.
pub const IN_THE_WORLD: &str = "--save Here";

/// A data folder with a saved world called `Here`, and settings and a window that draw quickly.
pub fn with_a_small_world() -> Sandbox {
    let sandbox = Sandbox::new();
    let settings = format!("{FAST_SETTINGS}\nview_distance = 0.4");
    sandbox.write("settings.toml", settings);
    sandbox.write("window.json", r#"{"size": [640, 360]}"#);
    write_save(&sandbox, "Here", &snapshot_at(Place::Meadow));
    sandbox
}

/// The camera, as the log gives it when the game pauses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoggedCamera {
    pub at: DVec3,
    pub yaw: f64,
}

/// A child process that is killed when it is dropped.
pub struct Process(pub Child);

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

/// Starts an X server on a free display, and returns it with the display's name.
pub fn start_xvfb() -> (Process, String) {
    let child = Command::new("Xvfb")
        .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Process(child.expect("Xvfb"));
    let output = lines(server.0.stdout.take().unwrap());
    let number = output.recv_timeout(PATIENCE).unwrap();
    (server, format!(":{number}"))
}

/// The game, on an X server of its own.
pub struct Desktop {
    game: Process,
    pub server: Process,
    pub display: String,
    log: Receiver<String>,
}

impl Desktop {
    pub fn open(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::on(start_xvfb(), sandbox, arguments, &[])
    }

    /// `variables` go into the game's environment, last.
    pub fn on(
        (server, display): (Process, String),
        sandbox: &Sandbox,
        arguments: &str,
        variables: &[(&str, &str)],
    ) -> Self {
        let child = sandbox
            .command(arguments)
            .arg("--verbose")
            .env("DISPLAY", &display)
            // With no bus and no zenity to be found, there is no file dialog, whatever this machine
            // has.
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("PATH", sandbox.0.path())
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .envs(variables.iter().copied())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn();
        let mut game = Process(child.unwrap());
        Self {
            log: lines(game.0.stderr.take().unwrap()),
            game,
            server,
            display,
        }
    }

    /// By its name without the SIG.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.game.0.id());
        let status = Command::new("sh").args(["-c", &script]).status();
        assert!(status.unwrap().success());
    }

    pub fn at_the_menu(sandbox: &Sandbox) -> Self {
        let desktop = Self::open(sandbox, "");
        desktop.wait_for("screen: Start menu");
        desktop.focus();
        desktop
    }

    /// There is no window manager to give the window the keyboard.
    pub fn focus(&self) {
        self.xdotool("search --sync --name Wildseed windowfocus --sync");
    }

    /// Returns what it prints.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool");
        assert!(output.status.success(), "{arguments}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The rest of the next line of the log that has `marker`.
    #[track_caller]
    pub fn wait_for(&self, marker: &str) -> String {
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
    pub fn click(&self, (x, y): Pixel, marker: &str) {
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

    /// For a click that the log says nothing of, so that there is nothing to wait for but time.
    pub fn click_slowly(&self, (x, y): Pixel) {
        self.xdotool(&format!(
            "sleep 2 mousemove {x} {y} sleep 1 click 1 sleep 2"
        ));
    }

    #[track_caller]
    pub fn press(&self, key: &str, marker: &str) -> String {
        self.xdotool(&format!("key {key}"));
        self.wait_for(marker)
    }

    pub fn pause(&self) -> LoggedCamera {
        let line = self.press("Escape", "camera: ");
        self.wait_for("screen: Paused");
        let numbers = line.split(' ').map(|number| number.parse().unwrap());
        let [x, y, z, yaw] = numbers.collect::<Vec<f64>>()[..] else {
            panic!("`{line}` is not a position and a yaw")
        };
        LoggedCamera {
            at: DVec3::new(x, y, z),
            yaw,
        }
    }

    pub fn resume(&self) {
        self.press("Escape", "screen: Playing");
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        while let Ok(line) = self.log.recv_timeout(PATIENCE) {
            eprintln!("{line}");
        }
        sleep(Duration::from_millis(100));
        self.game.0.wait().unwrap().code()
    }
}

//! Plays at random, with keys, clicks, rests and reloads. Nothing may panic, and memory may not
//! grow. The test is short unless `scripts/soak` runs it.

use crate::heap;
use crate::player::{Player, snapshot_at, write_save};
use crate::support::{Sandbox, resident_mb};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::dvec2;
use std::time::Duration;
use wildseed::dice::Dice;
use wildseed::game::places::Place;
use wildseed::game::rest::{Span, Vantage};
use wildseed::store::saves::Save;
use winit::keyboard::KeyCode::{self, *};

/// Holds a seed, for the whole length.
const IN_FULL: &str = "WILDSEED_SOAK_SEED";
/// A sitting is some rests, so many actions, and a reload.
const ACTIONS_IN_A_SITTING: u64 = 4000;
const SITTINGS: u64 = 25;
const RESTS_IN_A_SITTING: usize = 2;
const ACTIONS_IN_THE_SHORT_RUN: u64 = 400;
/// Workers may hold the world that was left until they finish, so the least reading counts.
const HEAP_READINGS: u32 = 20;
const BETWEEN_READINGS: Duration = Duration::from_millis(100);
/// The last fifth of the sittings may take this much more than the second.
const MOST_GROWTH: f64 = 1.1;

const WORLD_KEYS: [KeyCode; 30] = [
    KeyE, KeyE, KeyE, KeyE, KeyE, KeyE, Digit1, Digit2, Digit2, Digit3, Digit3, Digit4, Digit5,
    Digit6, Digit7, KeyQ, KeyG, KeyZ, KeyF, Space, KeyT, KeyB, KeyL, KeyM, KeyH, KeyN, KeyJ, KeyR,
    KeyP, Escape,
];
const SHEET_KEYS: [Key; 7] = [
    Key::Tab,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::PageDown,
    Key::Plus,
];
const GIVE_UP_AN_EDIT: &str = "Discard";
const TYPED: [&str; 5] = ["oak", "桜の木", "=1+1", "{use} %s\\", " "];
/// The beginnings of labels that leave the game or the world, call on the desktop, or take minutes.
const AVOIDED: [&str; 14] = [
    "Quit",
    "Start Menu",
    "Settings",
    "Browse",
    "Open",
    "Show Folder",
    "Export",
    "Import",
    "Save Photo",
    "Go Back",
    "100 years",
    "500 years",
    "The tripod",
    "Before and After",
];

fn pick<T: Clone>(all: &[T], dice: Dice) -> T {
    all[(dice.0 % all.len() as u64) as usize].clone()
}

impl Player {
    /// In one frame, unlike a tap.
    fn strike(&mut self, code: KeyCode) {
        self.input.key(code, true);
        self.input.key(code, false);
        let events = if code == Escape {
            key_events(Key::Escape)
        } else {
            Vec::new()
        };
        assert!(self.frame(events));
    }

    fn click_at(&mut self, pos: Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        assert!(self.frame(vec![Event::PointerMoved(pos)]));
        let is_avoided = |(label, rect): &(String, egui::Rect)| {
            rect.expand(8.0).contains(pos) && AVOIDED.iter().any(|words| label.starts_with(words))
        };
        if !self.texts().iter().any(is_avoided) {
            assert!(self.frame(vec![button(true), button(false)]));
        }
    }

    /// From wherever they are, to a start menu that has finished loading.
    fn leave_the_world(&mut self) {
        while !self.sees_label("Start Menu") {
            self.strike(Escape);
            self.settle();
            if self.sees_label(GIVE_UP_AN_EDIT) && self.app.screen().name() == "Plant editor" {
                self.click(GIVE_UP_AN_EDIT);
            }
            // A trial has a pause sheet too, which leads back to the editor.
            if self.sees_label("Editor") {
                self.click("Editor");
            }
        }
        self.click("Start Menu");
        self.until(|player| player.app.screen().is_ready(&player.app.services));
    }

    fn act_in_the_world(&mut self, dice: Dice) {
        match dice.0 % 10 {
            0 | 1 => self.hold(pick(&[KeyW, KeyW, KeyA, KeyS], dice.key(0)), 3),
            2 | 3 => {
                // Mostly at the ground ahead, where the tools work.
                let to_pitch = (self.game().camera.pitch + 0.4) * 450.0;
                let by = dvec2(dice.signed(0).into(), dice.signed(1).into()) * 200.0;
                self.input.mouse_moved(by + dvec2(0.0, to_pitch));
                self.wait(1);
            }
            _ => self.strike(pick(&WORLD_KEYS, dice.key(0))),
        }
    }

    fn act_on_a_sheet(&mut self, dice: Dice) {
        let targets: Vec<_> = self
            .controls()
            .iter()
            .map(|(_, rect)| rect.center())
            .collect();
        let anywhere = egui::vec2(dice.unit(0), dice.unit(1)) * self.window_size;
        match dice.0 % 20 {
            0..4 => self.strike(Escape),
            4..7 => assert!(self.frame(key_events(pick(&SHEET_KEYS, dice.key(2))))),
            7 => self.type_text(pick(&TYPED, dice.key(2))),
            8 => self.hold(KeyW, 2),
            11.. if !targets.is_empty() => self.click_at(pick(&targets, dice.key(2))),
            _ => self.click_at(anywhere.to_pos2()),
        }
    }
}

fn key_events(key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    vec![event(true), event(false)]
}

/// Rests, acts, goes to the start menu and comes back. Returns the year, and the memory in use in
/// the menu, where it does not depend on how much has been sown.
fn sit(player: &mut Player, rests: &[(Span, Vantage)], actions: u64, dice: Dice) -> (i32, f64) {
    for &(span, vantage) in rests {
        player.game_mut().begin_rest(span);
        player.game_mut().watch_from(vantage);
        while player.game().rest.is_some() {
            player.wait(1);
            if !player.app.screen().wants_cursor() {
                player.strike(Escape);
            }
        }
    }
    for action in 0..actions {
        if player.app.screen().wants_cursor() {
            player.act_in_the_world(dice.key(action));
        } else {
            player.act_on_a_sheet(dice.key(action));
        }
    }
    let playing_mb = resident_mb();
    player.leave_the_world();
    let read_heap = |_| {
        std::thread::sleep(BETWEEN_READINGS);
        player.wait(1);
        heap::in_use_mb()
    };
    let heap_mb = (0..HEAP_READINGS).map(read_heap).fold(f64::MAX, f64::min);
    let gpu_mb = player.app.services.renderer.gpu.memory_mb();
    player.click("Continue");
    player.until_screen("Playing");
    let world = player.game().world();
    let (year, tended) = (world.year(), world.tended().plant_count());
    println!(
        "year {year}, {tended} tended plants: a process of {playing_mb:.0} MB; \
         in the menu, {heap_mb:.0} on the heap and {gpu_mb:.0} on the GPU"
    );
    (year, heap_mb + gpu_mb)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn play_at_random_finds_no_panic_and_no_leak() {
    let seed = std::env::var(IN_FULL).map(|seed| seed.parse::<u64>().expect(IN_FULL));
    let dice = Dice(*seed.as_ref().unwrap_or(&1));
    if seed.is_ok() {
        heap::start_counting();
    }
    let sandbox = Sandbox::new();
    let mut start = snapshot_at(Place::Meadow);
    start.journal.is_creative = dice.0.is_multiple_of(2);
    write_save(&sandbox, "Here", &start);
    let mut player = Player::opening(&sandbox, &Save::named(&sandbox.data(), "Here").unwrap());
    if seed.is_err() {
        let rest = (Span::Year, Vantage::Ground);
        let (year, _) = sit(&mut player, &[rest], ACTIONS_IN_THE_SHORT_RUN, dice);
        return assert!(year >= 1);
    }
    let sitting = |number: u64| {
        let mut rests = [(Span::Century, Vantage::Map); RESTS_IN_A_SITTING];
        // From the ground, each year is also streamed, which takes many times as long.
        if number.is_multiple_of(SITTINGS / 5) {
            rests[0].1 = Vantage::Ground;
        }
        sit(&mut player, &rests, ACTIONS_IN_A_SITTING, dice.key(number))
    };
    let (years, memory_mb): (Vec<_>, Vec<_>) = (0..SITTINGS).map(sitting).unzip();
    assert!(years[years.len() - 1] >= 5000);
    let mean = |fifth: &[f64]| fifth.iter().sum::<f64>() / fifth.len() as f64;
    let fifths: Vec<_> = memory_mb.chunks(memory_mb.len() / 5).map(mean).collect();
    println!("memory by fifths of the run: {fifths:.0?} MB");
    assert!(fifths[4] < fifths[1] * MOST_GROWTH);
}

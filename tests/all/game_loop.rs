//! The parts of the game loop that need no window: the clock, input, flight and the resolution.

use crate::support::game;
use glam::{DVec2, DVec3};
use std::time::{Duration, Instant};
use wildseed::app::clock::Clock;
use wildseed::app::input::Input;
use wildseed::app::resolution::DynamicResolution;
use wildseed::game::flight::Controls;
use wildseed::scene::Camera;
use wildseed::store::keys::{Action, Keys};
use winit::keyboard::KeyCode;

const START: DVec3 = DVec3::new(30_000.0, 4000.0, 31_000.0);
const FORWARD: Controls = Controls {
    thrust: DVec3::X,
    speed: 50.0,
    years_a_second: 0.0,
};

/// How far the player flies over frames of these lengths, and how much time passes in the world.
fn flown(frames: impl Iterator<Item = Duration>) -> (f64, f64) {
    let mut game = game(Camera::new(START, 0.7, 0.1));
    let mut clock = Clock::default();
    let mut now = Instant::now();
    clock.tick(now);
    for frame in frames {
        now += frame;
        game.step(&FORWARD, clock.tick(now));
    }
    (game.camera.at.distance(START), game.calendar().seconds)
}

#[test]
fn a_second_of_flight_is_as_far_at_any_frame_rate() {
    for rate in [30, 240] {
        let (metres, seconds) = flown((0..rate).map(|_| Duration::from_secs(1) / rate));
        assert!((metres - 50.0).abs() < 1e-3, "{metres} m at {rate}");
        assert!((seconds - 1.0).abs() < 1e-5, "{seconds} s at {rate}");
    }
}

#[test]
fn a_stall_is_clamped() {
    let (metres, seconds) = flown([Duration::from_secs(5)].into_iter());
    assert!((metres - 12.5).abs() < 1e-6, "{metres}");
    assert_eq!(seconds, 0.25);
}

#[test]
fn the_read_out_is_a_running_average() {
    let mut clock = Clock::default();
    let start = Instant::now();
    for ms in [0, 10, 30] {
        clock.tick(start + Duration::from_millis(ms));
    }
    assert!((clock.frame_s - (0.010 * 0.94 + 0.020 * 0.06)).abs() < 1e-9);
}

/// The processor time that this thread has used, in ticks of a hundredth of a second.
#[cfg(target_os = "linux")]
fn cpu_ticks() -> u32 {
    /// Where `utime` is among the fields after the command's name. `stime` is next. See proc(5).
    const UTIME_FIELD: usize = 11;
    let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
    let (_, fields) = stat.rsplit_once(')').unwrap();
    let times = fields.split_whitespace().skip(UTIME_FIELD).take(2);
    times.map(|ticks| ticks.parse::<u32>().unwrap()).sum()
}

/// A busy machine only makes the frames longer, so this does not depend on its speed.
#[cfg(target_os = "linux")]
#[test]
fn the_frame_cap_waits_and_does_not_spin() {
    let mut clock = Clock::default();
    let began = Instant::now();
    let ticks_before = cpu_ticks();
    for _ in 0..20 {
        clock.tick(Instant::now());
        clock.sleep_to_cap(20.0);
    }
    assert!(began.elapsed() >= Duration::from_secs(1));
    assert!(
        cpu_ticks() - ticks_before < 15,
        "of the 100 ticks in a second"
    );
}

#[test]
fn a_tap_shorter_than_a_frame_counts_once() {
    let mut input = Input::default();
    for key in [KeyCode::KeyW, KeyCode::Escape] {
        input.key(key, true);
        input.key(key, false);
    }
    let first = input.take(&Keys::default());
    assert_eq!(first.thrust, DVec3::X);
    assert!(first.escape);
    let second = input.take(&Keys::default());
    assert_eq!(second.thrust, DVec3::ZERO);
    assert!(!second.escape);
}

#[test]
fn held_keys_last_until_focus_is_lost_and_do_not_repeat() {
    let mut input = Input::default();
    input.key(KeyCode::KeyA, true);
    input.key(KeyCode::F3, true);
    input.mouse_moved(DVec2::X);
    input.mouse_moved(DVec2::ONE);
    assert_eq!(input.take(&Keys::default()).look, DVec2::new(2.0, 1.0));
    input.key(KeyCode::F3, true);
    let held = input.take(&Keys::default());
    assert_eq!(held.thrust, DVec3::NEG_Z);
    assert!(!held.asks(Action::Statistics));
    assert_eq!(held.look, DVec2::ZERO);
    input.lose_focus();
    assert_eq!(input.take(&Keys::default()).thrust, DVec3::ZERO);
}

#[test]
fn the_camera_never_goes_below_ground() {
    let mut game = game(Camera::new(START.with_y(0.0), 2.0, -0.8));
    let dive = Controls {
        speed: 600.0,
        ..FORWARD
    };
    for _ in 0..60 {
        game.step(&dive, 0.25);
        let ground_m = game.world().land().height(game.camera.ground());
        assert!(game.camera.at.y >= f64::from(ground_m) + 0.49);
    }
}

/// Runs frames that would take `full_scale_s` at full scale, and counts those that miss the cap.
fn count_late_frames(resolution: &mut DynamicResolution, full_scale_s: f64, frames: u32) -> u32 {
    const FRAME_CAP: f64 = 60.0;
    let mut late = 0;
    for _ in 0..frames {
        let took_s = (full_scale_s * resolution.share.powi(2)).max(1.0 / FRAME_CAP);
        resolution.note_frame(took_s, 1.0 / FRAME_CAP);
        late += u32::from(took_s > 1.1 / FRAME_CAP);
    }
    late
}

#[test]
fn the_automatic_scale_settles_where_the_cap_is_held_and_comes_back() {
    let mut resolution = DynamicResolution::default();
    assert_eq!(count_late_frames(&mut resolution, 0.01, 600), 0);
    assert_eq!(resolution.share, 1.0);

    let late = count_late_frames(&mut resolution, 0.033, 18_000);
    assert!(late < 900, "{late} late");
    assert!(
        (0.65..0.85).contains(&resolution.share),
        "{}",
        resolution.share
    );

    count_late_frames(&mut resolution, 0.01, 6000);
    assert_eq!(resolution.share, 1.0);
}

//! Kills, panics, full disks and failing GPUs. None may lose a world.

use crate::player::{Player, snapshot_at, write_save};
use crate::support::{Outcome, Sandbox, assert_mentions};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wildseed::crash;
use wildseed::dice::Dice;
use wildseed::game::Game;
use wildseed::game::places::Place;
use wildseed::quality::Quality;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu, TextureShape};
use wildseed::render::{Renderer, shortages};
use wildseed::scene::Reach;
use wildseed::store::DataDir;
use wildseed::store::saves::Save;
use winit::keyboard::KeyCode::*;

/// The environment variable that gives a victim its data folder.
const VICTIM: &str = "WILDSEED_TEST_VICTIM";
const OLD_FILE: &[u8] = include_bytes!("../fixtures/format-1.wildseed");
/// Where that is kept, once it has been migrated.
const KEPT_FILE: &str = "saves/old.format-1";

/// Runs one of these tests again in a process of its own, in which [`as_victim`] gives the data
/// folder.
fn victim(test: &str, sandbox: &Sandbox) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", &format!("mishaps::{test}"), "--nocapture"])
        .env(VICTIM, sandbox.0.path());
    command
}

fn as_victim() -> Option<DataDir> {
    std::env::var_os(VICTIM).map(|folder| DataDir(folder.into()))
}

fn with_the_fixture() -> (Sandbox, Save) {
    let sandbox = Sandbox::new();
    sandbox.write("saves/old.wildseed", OLD_FILE);
    let save = Save::all(&sandbox.data()).remove(0);
    (sandbox, save)
}

/// Numbers each save by its count of seeds sown, and prints the number as it begins.
fn save_until_killed(data: &DataDir) -> ! {
    let mut writer = Save::all(data).remove(0).claim().unwrap();
    let mut snapshot = writer.save.read().unwrap();
    loop {
        snapshot.journal.deeds.sown += 1;
        println!("\nsaving {}", snapshot.journal.deeds.sown);
        writer.write(&snapshot, None).unwrap();
    }
}

#[test]
fn a_world_outlives_200_kills_in_the_middle_of_saving() {
    const TEST: &str = "a_world_outlives_200_kills_in_the_middle_of_saving";
    if let Some(data) = as_victim() {
        save_until_killed(&data);
    }
    let (sandbox, save) = with_the_fixture();
    let previous = Save {
        path: save.previous(),
        ..save.clone()
    };
    let state_hash = save.read().unwrap().state_hash();
    let mut kills_by_saves_lost = [0; 2];
    let mut write_s = 0.0;
    for kill in 0..200 {
        let mut command = victim(TEST, &sandbox);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut begun = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok)
            .filter_map(|line| line.strip_prefix("saving ")?.parse::<u32>().ok());
        let mut last_begun = begun.nth(1).expect("the victim saves");
        // A write is timed now and then, since the load on the machine changes.
        if kill % 20 == 0 {
            let began = Instant::now();
            last_begun = begun.next().unwrap();
            write_s = began.elapsed().as_secs_f32();
        }
        std::thread::sleep(Duration::from_secs_f32(write_s * 1.5 * Dice(3).unit(kill)));
        process.kill().unwrap();
        process.wait().unwrap();

        let last_begun = begun.last().unwrap_or(last_begun);
        let survivor = save.read().unwrap();
        assert_eq!(survivor.state_hash(), state_hash);
        kills_by_saves_lost[(last_begun - survivor.journal.deeds.sown) as usize] += 1;
        assert!(previous.read().is_ok());
    }
    assert!(
        kills_by_saves_lost[1] > 50,
        "most kills must come before the new save is in place: {kills_by_saves_lost:?}"
    );
    // Another test may be starting a process, which holds a copy of the lock for a moment.
    while save.clone().claim().is_err() {}
    // The save, the one before it, the file of format 1 and the lock. Opening the world has cleared
    // away what the last kill left.
    assert_eq!(sandbox.path("saves").read_dir().unwrap().count(), 4);
}

/// The old file is either still the world, or is kept beside it, and the world has all it had.
#[track_caller]
fn assert_migrated_or_not(sandbox: &Sandbox, save: &Save, state_hash: u64) -> bool {
    let is_old = |name| std::fs::read(sandbox.path(name)).is_ok_and(|bytes| bytes == OLD_FILE);
    let is_migrated = !is_old("saves/old.wildseed");
    assert!(!is_migrated || is_old(KEPT_FILE));
    assert_eq!(save.read().unwrap().state_hash(), state_hash);
    is_migrated
}

#[test]
fn an_old_world_outlives_50_kills_in_the_middle_of_its_migration() {
    const TEST: &str = "an_old_world_outlives_50_kills_in_the_middle_of_its_migration";
    if let Some(data) = as_victim() {
        save_until_killed(&data);
    }
    let state_hash = with_the_fixture().1.read().unwrap().state_hash();
    let mut kills_by_outcome = [0; 2];
    // Each kill comes sooner or later than the last, to close in on the moment of the change.
    let mut wait_s: f32 = 0.005;
    for kill in 0..50 {
        let (sandbox, save) = with_the_fixture();
        let mut command = victim(TEST, &sandbox);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("saving")));
        std::thread::sleep(Duration::from_secs_f32(wait_s * (0.5 + Dice(4).unit(kill))));
        process.kill().unwrap();
        process.wait().unwrap();
        let is_migrated = assert_migrated_or_not(&sandbox, &save, state_hash);
        kills_by_outcome[usize::from(is_migrated)] += 1;
        wait_s *= if is_migrated { 0.7 } else { 1.3 };
    }
    assert!(!kills_by_outcome.contains(&0), "{kills_by_outcome:?}");
}

#[test]
fn a_panic_on_a_worker_leaves_a_log_and_the_last_save() {
    const TEST: &str = "a_panic_on_a_worker_leaves_a_log_and_the_last_save";
    if let Some(data) = as_victim() {
        let _writer = Save::all(&data).remove(0).claim().unwrap();
        crash::log_panics(data, || false);
        rayon::spawn(|| panic!("the sky has fallen"));
        loop {
            std::thread::park();
        }
    }
    let (sandbox, save) = with_the_fixture();
    let outcome = Outcome::from(victim(TEST, &sandbox).output().unwrap());
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["last save is safe", "crash.log"]);
    assert_mentions(
        &sandbox.read("crash.log"),
        &["the sky has fallen", "mishaps.rs"],
    );
    // The next start is told of it, and only the next.
    assert!(crash::take_notice(&sandbox.data()).is_some());
    assert!(crash::take_notice(&sandbox.data()).is_none());
    assert_eq!(save.read().unwrap().world.year(), 60);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_in_the_middle_of_a_migration_or_a_save_leaves_the_old_one() {
    const BLOCK_BYTES: u64 = 512;

    let (sandbox, save) = with_the_fixture();
    for year in [60, 61] {
        let before = std::fs::read(&save.path).unwrap();
        for share in [0.0, 0.01, 0.5, 0.9] {
            // A limit on the size of files stands in for the full disk.
            let blocks = (before.len() as f64 * share) as u64 / BLOCK_BYTES;
            let script = format!(
                "trap '' XFSZ; ulimit -f {blocks}; \
                 exec \"$0\" --data-dir . world grow --save 'Format 1' --years 1"
            );
            let output = Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_wildseed")])
                .current_dir(&sandbox.0)
                .output();
            let outcome = Outcome::from(output.unwrap());
            assert_eq!(outcome.code, 1);
            assert_mentions(&outcome.err, &["cannot write", "old.wildseed"]);
            assert!(std::fs::read(&save.path).unwrap() == before);
        }
        assert_eq!(save.read().unwrap().world.year(), year);
        sandbox.ok("world grow --save old.wildseed --years 1");
    }
    assert!(std::fs::read(sandbox.path(KEPT_FILE)).unwrap() == OLD_FILE);
}

/// Playing, in a saved world called `Here`.
pub fn in_a_meadow(sandbox: &Sandbox) -> (Player, Save) {
    write_save(sandbox, "Here", &snapshot_at(Place::Meadow));
    let save = Save::named(&sandbox.data(), "Here").unwrap();
    (Player::opening(sandbox, &save), save)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_folder_that_cannot_be_written_is_said_and_play_goes_on() {
    let sandbox = Sandbox::new();
    let (mut player, save) = in_a_meadow(&sandbox);
    let saves = sandbox.path("saves");
    let away = sandbox.path("away");
    assert_mentions(
        &sandbox.run("world grow --save Here --years 1").err,
        &["another copy"],
    );
    // Permissions do not stop the superuser, but a file in the folder's place does.
    std::fs::rename(&saves, &away).unwrap();
    sandbox.write("saves", "");
    player.find("the world was not saved");
    let before = player.game().camera.at;
    player.hold(KeyW, 10);
    player.input.close();
    player.find("To leave without saving");
    assert!(player.game().camera.at.distance(before) > 1.0);

    std::fs::remove_file(&saves).unwrap();
    std::fs::rename(away, saves).unwrap();
    let camera = player.game().camera;
    player.input.close();
    assert!(!player.frame(Vec::new()));
    assert_eq!(save.read().unwrap().camera, camera);
}

fn exhaust_memory(gpu: &Gpu) {
    let shape = TextureShape {
        size: [8192, 8192],
        layers: 256,
        mips: 1,
    };
    let format = wgpu::TextureFormat::Rgba32Float;
    drop(gpu.texture("vast", shape, format, wgpu::TextureUsages::COPY_DST));
}

fn lose_device(gpu: &Gpu) {
    gpu.device.destroy();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gpu_that_is_exhausted_or_lost_for_good_saves_the_world_and_says_so() {
    for (mishap, cause, remedy) in [
        (
            exhaust_memory as fn(&Gpu),
            "out of memory",
            "quality is now low",
        ),
        (lose_device, "GPU was lost", "driver"),
    ] {
        let sandbox = Sandbox::new();
        let (mut player, save) = in_a_meadow(&sandbox);
        player.hold(KeyW, 5);
        let app = &mut player.app;
        app.services.settings.quality = Quality::Medium;
        let gpu = app.services.renderer.gpu.clone();
        let canvas = app.services.renderer.canvas([64, 36]);
        mishap(&gpu);
        let error = gpu.finish().unwrap_err();
        // The frame in which it happens still runs to its end.
        app.update(Default::default(), &Default::default(), 0.1);
        app.render(&canvas);

        let camera = player.game().camera;
        let message = player.app.abandon(&error).to_string();
        assert_mentions(&message, &[cause, remedy, "world was saved"]);
        assert_eq!(save.read().unwrap().camera, camera);
        assert_eq!(sandbox.read("stopped.txt"), message);
    }
}

/// Lays the screen out and draws it in absurd windows, and ends in the usual one.
#[track_caller]
fn assert_bears_any_size(player: &mut Player, screen: &str) {
    for [width, height] in [[0, 0], [1, 1], [3, 501], [333, 7], [1280, 720]] {
        player.window_size = egui::vec2(width as f32, height as f32);
        player.wait(2);
        if width > 0 && width < 1280 {
            let canvas = player.app.services.renderer.canvas([width, height]);
            player.app.render(&canvas);
        }
    }
    assert_eq!(player.app.screen().name(), screen);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_screen_bears_a_window_of_any_size_and_then_idles() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    assert_bears_any_size(&mut player, "Playing");
    assert!(!player.app.is_idle());
    for (key, screen) in [
        (KeyB, "Satchel"),
        (KeyL, "Lens"),
        (KeyJ, "Errands"),
        (KeyM, "Map"),
        (KeyP, "Photo"),
        (Escape, "Paused"),
    ] {
        player.tap(key);
        assert_bears_any_size(&mut player, screen);
        player.until(|player| player.app.is_idle());
        player.tap(Escape);
    }

    player.game_mut().journal.found.insert("hazel".to_owned());
    player.tap(KeyH);
    assert_bears_any_size(&mut player, "Herbarium");
    for (button, screen) in [
        ("A broadleaved tree", "Species"),
        ("Back", "Herbarium"),
        ("Hazel", "Species"),
        ("Edit", "Plant editor"),
    ] {
        player.click(button);
        assert_bears_any_size(&mut player, screen);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn more_plants_than_there_is_room_for_are_left_out_and_said() {
    let gpu = Gpu::headless().unwrap();
    let mut renderer = Renderer::new(&gpu, Quality::Low, CANVAS_FORMAT);
    renderer.set_view_distance(0.4);
    let too_far = Reach {
        canopy_m: 1500.0,
        understorey_m: 200.0,
        ground_layer_m: 30.0,
        ..renderer.reach()
    };
    let mut game = Game::new(snapshot_at(Place::Rainforest), too_far);
    game.stream.wait();

    let mut viewport = renderer.world_viewport();
    let canvas = gpu.canvas([96, 54]);
    renderer.supply_all(&mut viewport, &game.scene()).unwrap();
    renderer.draw(&mut viewport, &game.scene(), &canvas, 1.0);
    let picture = gpu.picture(&canvas).unwrap();
    assert!(picture.pixels().any(|pixel| pixel[1] > 60));
    assert_mentions(
        &shortages().join(" "),
        &["no room on the GPU for more plants"],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_lowest_quality_has_room_for_a_new_worlds_first_view() {
    let outcome = Sandbox::new().run("shot first.png --quality low --size 96x54");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert!(!outcome.err.contains("no room"), "{}", outcome.err);
}

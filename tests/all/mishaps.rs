//! Kills, panics, full disks and failing GPUs. None may lose a world.

use crate::player::Player;
use crate::support::{Sandbox, WILDS, assert_mentions};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use wildseed::dice::Dice;
use wildseed::game::World;
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::quality::Quality;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::scene::Scene;
use wildseed::screens::loading::Loading;
use wildseed::store::DataDir;
use wildseed::store::saves::Save;
use winit::keyboard::KeyCode::*;

const VICTIM: &str = "WILDSEED_TEST_VICTIM";

/// Runs one of these tests again in a process of its own, in which [`as_victim`] gives the data folder.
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
    sandbox.write(
        "saves/old.wildseed",
        include_bytes!("../fixtures/format-1.wildseed"),
    );
    let save = Save::all(&DataDir(sandbox.0.path().to_owned())).remove(0);
    (sandbox, save)
}

#[test]
fn a_world_outlives_200_kills_in_the_middle_of_saving() {
    if let Some(data) = as_victim() {
        let mut writer = Save::all(&data).remove(0).claim().unwrap();
        let mut world = writer.save.read().unwrap();
        loop {
            world.journal.deeds.sown += 1;
            println!("\nsaving {}", world.journal.deeds.sown);
            writer.write(&world, None).unwrap();
        }
    }
    let ((sandbox, save), mut outcomes) = (with_the_fixture(), [0; 2]);
    let (plants, mut write_s) = (save.read().unwrap().state_hash(), 0.0);
    for kill in 0..200 {
        let mut process = victim(
            "a_world_outlives_200_kills_in_the_middle_of_saving",
            &sandbox,
        )
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut begun = lines.filter_map(|line| line.strip_prefix("saving ")?.parse::<u32>().ok());
        let (mut last, began) = (
            begun.nth(1).expect("the victim saves"),
            std::time::Instant::now(),
        );
        if kill % 20 == 0 {
            last = begun.next().unwrap();
            write_s = began.elapsed().as_secs_f32();
        }
        std::thread::sleep(std::time::Duration::from_secs_f32(
            write_s * 1.5 * Dice(3).unit(kill),
        ));
        process.kill().unwrap();
        process.wait().unwrap();
        let (last, world) = (begun.last().unwrap_or(last), save.read().unwrap());
        assert_eq!(world.state_hash(), plants);
        outcomes[(last - world.journal.deeds.sown) as usize] += 1;
        assert!(
            Save {
                path: save.previous(),
                ..save.clone()
            }
            .read()
            .is_ok()
        );
    }
    assert!(
        outcomes[1] > 50,
        "most kills must come before the new save is in place: {outcomes:?}"
    );
    // Another test may be starting a process just now, which holds a copy of the lock for a moment.
    while save.clone().claim().is_err() {}
    // The save, the one before it and the lock. Opening the world has cleared away what the last kill left.
    assert_eq!(
        std::fs::read_dir(sandbox.0.path().join("saves"))
            .unwrap()
            .count(),
        3
    );
}

#[test]
fn a_panic_on_a_worker_leaves_a_log_and_the_last_save() {
    if let Some(data) = as_victim() {
        let _writer = Save::all(&data).remove(0).claim().unwrap();
        wildseed::crash::log_panics(data);
        rayon::spawn(|| panic!("the sky has fallen"));
        loop {
            std::thread::park();
        }
    }
    let (sandbox, save) = with_the_fixture();
    let outcome: crate::support::Outcome = victim(
        "a_panic_on_a_worker_leaves_a_log_and_the_last_save",
        &sandbox,
    )
    .output()
    .unwrap()
    .into();
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["last save is safe", "crash.log"]);
    assert_mentions(
        &sandbox.read("crash.log"),
        &["the sky has fallen", "mishaps.rs"],
    );
    let data = DataDir(sandbox.0.path().to_owned());
    assert!(
        wildseed::crash::take_word(&data).is_some() && wildseed::crash::take_word(&data).is_none()
    );
    assert_eq!(save.read().unwrap().tended.year, 60);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_in_the_middle_of_a_save_leaves_the_old_one() {
    let (sandbox, save) = with_the_fixture();
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" --data-dir . world grow --save 'Format 1' --years 1";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_wildseed")])
        .current_dir(&sandbox.0)
        .output();
    let outcome: crate::support::Outcome = output.unwrap().into();
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["cannot write", "old.wildseed"]);
    assert_eq!(save.read().unwrap().tended.year, 60);
}

pub fn in_a_meadow(sandbox: &Sandbox) -> (Player, Save) {
    let data = DataDir(sandbox.0.path().to_owned());
    let world = Snapshot {
        camera: Place::Meadow.camera(&WILDS),
        ..Snapshot::new(World::new(Seed::default(), WILDS.clone()))
    };
    Save::fresh(&data, "Here")
        .unwrap()
        .claim()
        .unwrap()
        .write(&world, None)
        .unwrap();
    let save = Save::named(&data, "Here").unwrap();
    // Another test may be starting a process just now, which holds a copy of the lock for a moment.
    let mut player = Player::start(sandbox, |_| {
        std::iter::repeat_with(|| Loading::saved(save.clone()))
            .find_map(Result::ok)
            .unwrap()
    });
    player.until_screen("Playing");
    (player, save)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_folder_that_cannot_be_written_is_said_and_play_goes_on() {
    let sandbox = Sandbox::new();
    let (mut player, save) = in_a_meadow(&sandbox);
    let (saves, away) = (
        sandbox.0.path().join("saves"),
        sandbox.0.path().join("away"),
    );
    assert_mentions(
        &sandbox.run("world grow --save Here --years 1").err,
        &["another copy"],
    );
    // Permissions do not stop the superuser, but a file in the folder's place does.
    std::fs::rename(&saves, &away).unwrap();
    sandbox.write("saves", "");
    player.find("the world was not saved");
    let before = player.world().camera.at;
    player.hold(KeyW, 10);
    player.input.close();
    player.find("To leave without saving");
    assert!(player.world().camera.at.distance(before) > 1.0);

    std::fs::remove_file(&saves).unwrap();
    std::fs::rename(away, saves).unwrap();
    let camera = player.world().camera;
    player.input.close();
    assert!(!player.frame(Vec::new()));
    assert_eq!(save.read().unwrap().camera, camera);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lost_or_exhausted_gpu_saves_the_world_and_says_so() {
    type Mishap = fn(&Gpu);
    let exhaust: Mishap = |gpu| {
        drop(gpu.texture(
            "vast",
            [8192, 8192, 256, 1],
            wgpu::TextureFormat::Rgba32Float,
            wgpu::TextureUsages::COPY_DST,
        ))
    };
    for (mishap, words) in [
        (exhaust, ["out of memory", "quality is now low"]),
        (|gpu| gpu.device.destroy(), ["GPU was lost", "driver"]),
    ] {
        let sandbox = Sandbox::new();
        let (mut player, save) = in_a_meadow(&sandbox);
        player.hold(KeyW, 5);
        player.app.services.settings.quality = Quality::Medium;
        let (gpu, canvas) = (
            player.app.services.renderer.gpu.clone(),
            player.app.services.renderer.canvas([64, 36]),
        );
        mishap(&gpu);
        let error = gpu.finish().unwrap_err();
        // The frame in which it happens still runs to its end.
        player
            .app
            .update(Default::default(), &Default::default(), 0.1);
        player.app.render(&canvas);
        let camera = player.world().camera;
        let said = player.app.abandon(&error).to_string();
        assert_mentions(&said, &[words[0], words[1], "world was saved"]);
        assert_eq!(
            (save.read().unwrap().camera, sandbox.read("stopped.txt")),
            (camera, said)
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_screen_bears_a_window_of_any_size_and_then_idles() {
    let sandbox = Sandbox::new();
    let (mut player, _) = in_a_meadow(&sandbox);
    let bear = |player: &mut Player, name: &str| {
        for [width, height] in [[0, 0], [1, 1], [3, 501], [333, 7], [1280, 720]] {
            player.window = egui::vec2(width as f32, height as f32);
            (0..2).for_each(|_| assert!(player.frame(Vec::new())));
            if width > 0 && width < 1280 {
                player
                    .app
                    .render(&player.app.services.renderer.canvas([width, height]));
            }
        }
        assert_eq!(player.app.screen().name(), name);
    };
    bear(&mut player, "Playing");
    assert!(!player.app.is_idle());
    for (key, name) in [
        (KeyB, "Satchel"),
        (KeyL, "Lens"),
        (KeyJ, "Commissions"),
        (KeyM, "Map"),
        (KeyP, "Photo"),
        (Escape, "Paused"),
    ] {
        player.tap(key);
        bear(&mut player, name);
        player.until(|player| player.app.is_idle());
        player.tap(Escape);
    }
    player
        .app
        .services
        .open
        .as_mut()
        .unwrap()
        .world
        .journal
        .found
        .insert("hazel".to_owned());
    player.tap(KeyH);
    bear(&mut player, "Herbarium");
    for (button, name) in [
        ("A broadleaved tree", "Species"),
        ("Back", "Herbarium"),
        ("Hazel", "Species"),
        ("Edit", "Plant editor"),
    ] {
        player.click(button);
        bear(&mut player, name);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn more_plants_than_there_is_room_for_are_left_out_and_said() {
    let gpu = Gpu::headless().unwrap();
    let mut renderer = wildseed::render::Renderer::new(&gpu, Quality::Low, CANVAS_FORMAT);
    renderer.set_view_distance(0.4);
    let reach = wildseed::scene::Reach {
        plants_m: [1500.0, 200.0, 30.0],
        ..renderer.reach()
    };
    let mut world = World::new(
        Snapshot {
            camera: Place::Rainforest.camera(&WILDS),
            ..Snapshot::new(World::new(Seed::default(), WILDS.clone()))
        },
        reach,
    );
    world.stream.wait();
    let (mut viewport, canvas) = (renderer.world_viewport(), gpu.canvas([96, 54]));
    renderer.supply_all(&mut viewport, &world.scene()).unwrap();
    renderer.draw(&mut viewport, &world.scene(), &canvas, 1.0);
    assert!(
        gpu.picture(&canvas)
            .unwrap()
            .pixels()
            .any(|pixel| pixel[1] > 60)
    );
    assert_mentions(
        &wildseed::render::shortages().join(" "),
        &["no room on the GPU for more plants"],
    );
}

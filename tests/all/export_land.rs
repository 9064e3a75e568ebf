//! `world export`, and the frame on the map: a square of land with its plants where they grow.

use crate::glb::Glb;
use crate::player::{Player, snapshot_at, write_save};
use crate::support::{Sandbox, assert_mentions};
use egui::vec2;
use glam::{DVec2, Vec3};
use serde_json::Value;
use std::collections::HashMap;
use wildseed::game::places::Place;
use winit::keyboard::KeyCode::{Escape, KeyM};

type Row = HashMap<String, String>;

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn figures(sandbox: &Sandbox, folder: &str) -> Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/scene.json"))).unwrap()
}

/// The height of the ground at a place in the scene, read as the note says.
fn heights(sandbox: &Sandbox) -> impl Fn(Vec3) -> f32 {
    let figures = figures(sandbox, "land");
    let figure = |value: &Value| value.as_f64().unwrap() as f32;
    let picture = image::open(sandbox.path("land/height.png")).unwrap();
    let picture = picture.as_luma16().unwrap().clone();
    assert_eq!(figures["heights"]["side"], picture.width());
    assert!((picture.width() - 1).is_power_of_two());
    let raw: Vec<u8> = picture
        .iter()
        .flat_map(|height| height.to_le_bytes())
        .collect();
    assert!(raw == std::fs::read(sandbox.path("land/height.raw")).unwrap());

    let half_m = figure(&figures["size_m"]) / 2.0;
    let [spacing_m, range_m] = ["spacing_m", "range_m"].map(|key| figure(&figures["heights"][key]));
    move |at| {
        let sample = ((at + half_m) / spacing_m).round().as_uvec3();
        f32::from(picture[(sample.x, sample.z)][0]) / 65535.0 * range_m
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_square_has_every_plant_of_the_census_on_its_own_ground() {
    for (world, place) in [
        ("--seed 42", "river"),
        ("--seed 7 --year 30", "forest"),
        ("--seed 3 --land rift", "spawn"),
    ] {
        let sandbox = Sandbox::new();
        let place = &sandbox.json(&format!("world info {world} --json"))["places"][place];
        let middle = DVec2::new(place[0].as_f64().unwrap(), place[1].as_f64().unwrap());
        let at = format!("{world} --at {},{}", middle.x, middle.y);
        sandbox.ok(&format!("world export land {at} --size 90"));

        let plants = rows(&sandbox.read("land/plants.csv"));
        let by_id: HashMap<_, _> = plants.iter().map(|plant| (&plant["id"], plant)).collect();
        let census = rows(&sandbox.ok(&format!("world census {at} --radius 44")));
        assert!(!census.is_empty() && plants.len() > census.len());
        for counted in &census {
            let plant = by_id[&counted["id"]];
            for column in ["species", "height_m", "age"] {
                assert_eq!(plant[column], counted[column]);
            }
            assert!((number(plant, "x") - number(counted, "x")).abs() < 0.02);
            assert!((number(plant, "scene_z") + middle.y - number(counted, "z")).abs() < 0.02);
        }

        let scene = Glb::read(&sandbox.path("land/scene.glb"));
        let height_at = heights(&sandbox);
        assert!(
            scene
                .positions("ground")
                .iter()
                .all(|&at| (height_at(at) - at.y).abs() < 0.01)
        );
        let mut instances = 0;
        for node in scene
            .all("nodes")
            .iter()
            .filter(|node| node["extras"]["model"].is_string())
        {
            let path = node["extras"]["model"].as_str().unwrap();
            assert_eq!(Glb::read(&sandbox.path("land").join(path)).roots().len(), 1);
            let feet = scene.vectors(
                &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"],
            );
            if path.ends_with("sapling.glb") {
                assert!(
                    feet.iter()
                        .all(|&foot| (height_at(foot) - foot.y).abs() < 0.6),
                    "{path}"
                );
            }
            instances += feet.len();
        }
        assert_eq!(
            instances,
            plants.len() + rows(&sandbox.read("land/rocks.csv")).len()
        );

        let mask = |name: &Value| {
            image::open(sandbox.path(&format!("land/masks/{}.png", name.as_str().unwrap())))
        };
        let layers = figures(&sandbox, "land")["layers"]
            .as_array()
            .unwrap()
            .clone();
        let masks: Vec<_> = layers
            .iter()
            .map(|name| mask(name).unwrap().into_luma8())
            .collect();
        for index in 0..masks[0].len() {
            let sum: i32 = masks
                .iter()
                .map(|mask| i32::from(mask.as_raw()[index]))
                .sum();
            assert!((sum - 255).abs() <= 4);
        }
        let has_water = mask(&"water".into()).unwrap().into_luma8().contains(&255);
        assert_eq!(scene.roots().contains(&"water"), has_water);
        assert!(has_water || world != "--seed 42");
    }
}

#[test]
fn a_square_that_cannot_be_written_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("taken/notes.txt", "mine");
    for (arguments, causes) in [
        ("land --at 30000,30000 --size 2001", &["2000"][..]),
        ("land --at 30000,30000 --size 0", &["10"]),
        ("land --at 70000,100 --size 100", &["65536"]),
        (
            "land --at 100,65500 --size 300",
            &["off the world", "150,65386"],
        ),
        ("taken --at 30000,30000 --size 100", &["not empty"]),
        (
            "taken/notes.txt/land --at 30000,30000 --size 100",
            &["cannot write"],
        ),
        ("land/deep --at 30000,30000 --size 100 --save none", &[]),
    ] {
        let outcome = sandbox.run(&format!("world export {arguments}"));
        assert_ne!(outcome.code, 0, "{arguments}");
        assert_mentions(&outcome.err, causes);
    }
    assert_eq!(sandbox.read("taken/notes.txt"), "mine");
    assert_eq!(sandbox.path("taken").read_dir().unwrap().count(), 1);
    let entries = sandbox
        .path("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert!(
        entries
            .into_iter()
            .all(|name| name != "land" && !name.to_string_lossy().starts_with('.'))
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_species_name_stays_text_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "species/=sum(a,b)..#.toml",
        "name = \"Odd\"\n[habitat]\nabundance = 5\nshade_tolerance = 1",
    );
    for threads in [1, 3] {
        sandbox.ok(&format!(
            "--threads {threads} world export land{threads} --at 34547,5901 --size 60 --for godot"
        ));
    }
    let plants = rows(&sandbox.read("land1/plants.csv"));
    let odd = plants
        .iter()
        .find(|plant| plant["species"].contains("sum"))
        .unwrap();
    assert_eq!(odd["species"], "'=sum(a,b)..#");
    assert!(
        odd["model"].starts_with("models/sum-a-b_")
            && sandbox.path("land1").join(&odd["model"]).is_file()
    );
    for file in ["scene.glb", "plants.csv", "ground.tscn"] {
        let [one, three] = ["land1", "land3"]
            .map(|folder| std::fs::read(sandbox.path(folder).join(file)).unwrap());
        assert!(one == three, "{file}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_that_is_dragged_on_the_map_is_exported() {
    let sandbox = Sandbox::new();
    let snapshot = snapshot_at(Place::Meadow);
    let here = snapshot.camera.ground();
    write_save(&sandbox, "Meadow", &snapshot);
    let mut player = Player::at_the_menu(&sandbox);
    player.click("Continue");
    player.until_screen("Playing");
    player.tap(KeyM);
    player.click("Export");
    // The map has 4 m to a point, and north is up.
    let middle = player.find_label("World map").center();
    player
        .drag(&[vec2(60.0, -60.0), vec2(70.0, -65.0), vec2(80.0, -70.0)].map(|step| middle + step));
    player.click("three.js");
    player.click("Write the Land");
    player.tap(Escape);
    assert_eq!(player.app.screen().name(), "Map");
    player.find("Wrote");

    let figures = figures(&sandbox, "exports/land-1");
    assert_eq!(figures["size_m"], 80.0);
    let origin = ["x", "z"].map(|axis| figures["origin"][axis].as_f64().unwrap());
    assert!(
        DVec2::from(origin).distance(here + 280.0) < 6.0,
        "{origin:?}"
    );
    assert!(sandbox.path("exports/land-1/scene.html").is_file());
}

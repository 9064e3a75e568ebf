//! A benchmark's scripts, and its report.

use crate::support::{Sandbox, WILDS, assert_mentions, game};
use glam::DVec3;
use serde_json::Value;
use std::path::Path;
use wildseed::benchmark::script::Script;
use wildseed::game::Game;
use wildseed::game::flight::surface;
use wildseed::quality::GpuClass;
use wildseed::scene::Camera;

const RIDGE: &str = r#"{
  "name": "ridge", "fixed_dt": 0.0166667, "warmup_frames": 90,
  "start": { "x": -900, "y": 420, "z": -700, "yaw": 0.5, "pitch": 0 },
  "segments": [
    { "keys": ["W"], "frames": 60.0 },
    { "keys": ["w", "Up"], "yaw_rate": 0.4, "frames": 30 }
  ]
}"#;

/// Fast enough for chunks to come and go.
const DASH: &str = r#"{
  "start": { "place": "forest" },
  "segments": [
    { "keys": ["w"], "frames": 5, "speed": 4000, "above_ground": 40 },
    { "name": "lakeside", "frames": 9, "cut": { "start": { "place": "lake" }, "hour": 17 } }
  ]
}"#;

/// Of a report.
const POSITIVE_FIELDS: &str = "format threads seed frames fixed_dt load_ms avg_fps \
    one_percent_low_fps mean_frame_ms p50_frame_ms p95_frame_ms p99_frame_ms max_frame_ms \
    update_p99_ms plants_resident_max plants_in_view_max plants_drawn_max triangles_drawn_max \
    plant_distance_m terrain_distance_m peak_rss_mb gpu_memory_mb";
const OTHER_FIELDS: &str =
    "name adapter backend size render_size quality load_phases stream_wait_ms passes";

fn play_segment(game: &mut Game, script: &Script, index: usize) {
    let segment = &script.segments[index];
    for frame in 0..segment.frames {
        segment.step(game, frame, script.fixed_dt);
        // As a run does, for the ranges are stepped on a worker.
        if game.world().calendar().held_month.is_some() {
            game.stream.wait();
        }
    }
}

#[test]
fn a_script_flies_at_180_metres_a_second_even_beyond_the_edge() {
    let script = Script::parse(RIDGE, "file").unwrap();
    let mut game = game(script.opening.start.camera(&WILDS).unwrap());
    let start = game.camera.at;
    assert_eq!(script.name, "ridge");
    assert_eq!(start.to_array(), [-900.0, 420.0, -700.0]);
    play_segment(&mut game, &script, 0);
    assert!((game.camera.at.distance(start) - 180.0).abs() < 0.01);
    play_segment(&mut game, &script, 1);
    assert!((game.camera.yaw - 0.7).abs() < 1e-4 && game.camera.at.y > 480.0);
}

#[test]
fn the_flythrough_starts_in_closed_forest_and_stays_over_land() {
    let script = Script::find(Path::new("flythrough")).unwrap();
    let mut game = game(script.opening.start.camera(&WILDS).unwrap());
    let start = game.camera.ground();
    assert!(WILDS.canopy(start, &WILDS.land.site(start), 0).cover > 0.9);
    let final_heights_m = [1.6..1.9, 35.0..50.0, 400.0..650.0];
    for (index, heights_m) in final_heights_m.into_iter().enumerate() {
        assert_eq!(script.segments[index].frames, 600);
        play_segment(&mut game, &script, index);
        let ground_m = surface(&WILDS.land, game.camera.ground());
        assert!(ground_m > 0.0);
        assert!(heights_m.contains(&(game.camera.at.y - ground_m)));
    }
}

#[test]
fn the_timelapse_takes_a_hundred_years_and_holds_the_season() {
    let script = Script::find(Path::new("timelapse")).unwrap();
    let mut game = game(Camera::new(DVec3::splat(-9000.0), 0.0, 0.0));
    let before = game.calendar();
    play_segment(&mut game, &script, 0);
    let after = game.calendar();
    assert!((after.years - before.years - 100.0).abs() < 0.01);
    assert_eq!(game.world().year(), 100);
    assert_eq!(after.month(), before.month());
    assert_eq!(after.hour, before.hour);
}

#[test]
fn the_scenes_are_walked_at_eye_height_and_end_in_an_old_planting_that_is_worked_in() {
    let script = Script::find(Path::new("scenes")).unwrap();
    let frames: Vec<_> = script
        .segments
        .iter()
        .map(|segment| segment.frames)
        .collect();
    assert_eq!(frames, [300; 8]);
    let mut game = game(script.opening.start.camera(&WILDS).unwrap());
    let cut_to = |game: &mut Game, index: usize| {
        script.segments[index]
            .cut
            .as_ref()
            .unwrap()
            .cut_to(game)
            .unwrap();
    };
    cut_to(&mut game, 1);
    assert!((0.0..0.15).contains(&game.calendar().sun().y), "it is dusk");

    cut_to(&mut game, 7);
    assert_eq!(game.world().year(), 100);
    let start = game.camera.ground();
    play_segment(&mut game, &script, 7);
    assert!(game.camera.ground().distance(start) > 10.0);
    assert!(game.camera.at.y - surface(&WILDS.land, game.camera.ground()) < 2.0);
    assert!(game.journal.deeds.felled > 0);
}

#[test]
fn the_scale_that_fits_a_screen_renders_about_as_many_pixels_at_any_size() {
    let scale = |size| GpuClass::Discrete.fitting_scale(size);
    assert_eq!(
        [[1280, 720], [1920, 1200], [2560, 1440], [3840, 2160]].map(scale),
        [1.0, 1.0, 0.75, 0.5]
    );
    assert!(GpuClass::Integrated.fitting_scale([3840, 2160]) < 0.5);
}

#[test]
fn a_bad_script_is_refused_with_its_field() {
    for (text, parts) in [
        (
            r#"{"segments": [{"keys": ["q"], "frames": 1}]}"#,
            &["segments[0].keys", "forward"][..],
        ),
        (
            r#"{"segments": [{"frames": 1}, {"frames": 1e12}]}"#,
            &["segments[1].frames", "1000000"],
        ),
        (
            r#"{"segments": [{"frames": 1}], "fixed_dt": 0}"#,
            &["fixed_dt", "0.25"],
        ),
        (
            r#"{"segments": [{"frames": 1}], "start": {"place": "moon"}}"#,
            &["start.place", "vista"],
        ),
        (
            r#"{"segments": [{"frames": 1, "cut": {"hour": 25}}]}"#,
            &["segments[0].cut.hour", "24"],
        ),
        (r#"{"segments": []}"#, &["segments", "found 0"]),
        (r#"{"fixed_dt": 0,5}"#, &["decimal points", "line 1"]),
    ] {
        let error = Script::parse(text, "bad").unwrap_err();
        assert_mentions(&format!("{error:#}"), parts);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_workload_depends_on_the_seed_and_not_on_the_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("dash.json", DASH);
    let run = |flags: &str| {
        let usual = "--benchmark dash.json --quality low --size 192x108 --frames 7";
        let outcome = sandbox.run(&format!("{usual} --report out.json {flags}"));
        let report: Value = serde_json::from_str(&sandbox.read("out.json")).unwrap();
        (outcome, report)
    };
    let (outcome, report) = run("--threads 3 --chart chart.png");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert_mentions(&outcome.err, &["no display"]);
    for field in POSITIVE_FIELDS.split_whitespace() {
        assert!(report[field].as_f64().unwrap() > 0.0, "{field}");
    }
    for field in OTHER_FIELDS.split_whitespace() {
        assert!(!report[field].is_null(), "{field}");
    }
    assert_eq!(report["frames"], 7);
    assert_eq!(report["segments"][0]["frames"], 5);
    assert_eq!(report["segments"][1]["frames"], 2);
    assert_eq!(report["segments"][0]["name"], "segment 1");
    assert_eq!(report["segments"][1]["name"], "lakeside");
    assert!(report["plants_in_view_max"].as_u64() < report["plants_resident_max"].as_u64());
    let chart = image::open(sandbox.0.path().join("chart.png"))
        .unwrap()
        .into_rgb8();
    let is_filled = |pixel: &&image::Rgb<u8>| pixel[0] < 200;
    assert!(chart.pixels().filter(is_filled).count() > chart.pixels().len() / 20);

    let mut slow = report.clone();
    slow["p50_frame_ms"] = 1e9.into();
    slow["segments"][1]["p99_frame_ms"] = 123_456.into();
    sandbox.write("slow.json", slow.to_string());
    let (outcome, alone) = run("--threads 1 --headless --compare slow.json");
    assert_eq!(outcome.code, 0);
    assert_eq!(alone["threads"], 1);
    assert_eq!(alone["workload_hash"], report["workload_hash"]);
    assert_mentions(
        &outcome.out,
        &["p50_frame_ms", "-100.0%", "\nlakeside", "123456.00"],
    );
    assert!(!outcome.err.contains("workload_hash"), "{}", outcome.err);

    sandbox.write(
        "fast.json",
        r#"{"p50_frame_ms": 1e-9, "workload_hash": "0"}"#,
    );
    let (outcome, other) = run("--seed fern --compare fast.json");
    assert_ne!(other["workload_hash"], report["workload_hash"]);
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["slower", "differ in workload_hash"]);
}

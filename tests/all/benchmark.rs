use crate::support::{Sandbox, WILDS, assert_mentions, game};
use serde_json::Value;
use std::path::Path;
use wildseed::benchmark::script::Script;
use wildseed::game::flight::surface;

const RIDGE: &str = r#"{ "name": "ridge", "fixed_dt": 0.0166667, "warmup_frames": 90,
  "start": { "x": -900, "y": 420, "z": -700, "yaw": 0.5, "pitch": 0 },
  "segments": [ { "keys": ["W"], "frames": 60.0 }, { "keys": ["w", "Up"], "yaw_rate": 0.4, "frames": 30 } ] }"#;

#[test]
fn a_script_flies_at_180_metres_a_second_even_beyond_the_edge() {
    let script = Script::parse(RIDGE, "file").unwrap();
    let mut game = game(script.start.camera(&WILDS));
    let start = game.camera.at;
    assert_eq!(
        (script.name.as_str(), start.to_array()),
        ("ridge", [-900.0, 420.0, -700.0])
    );
    (0..60).for_each(|_| script.segments[0].step(&mut game, script.fixed_dt));
    assert!((game.camera.at.distance(start) - 180.0).abs() < 0.01);
    (0..30).for_each(|_| script.segments[1].step(&mut game, script.fixed_dt));
    assert!((game.camera.yaw - 0.7).abs() < 1e-4 && game.camera.at.y > 480.0);
}

#[test]
fn the_flythrough_starts_in_closed_forest_and_stays_over_land() {
    let script = Script::find(Path::new("flythrough")).unwrap();
    let (mut game, land) = (game(script.start.camera(&WILDS)), &WILDS.land);
    assert!(
        WILDS
            .canopy(game.camera.ground(), &land.site(game.camera.ground()), 0)
            .cover
            > 0.9
    );
    for (segment, heights) in script
        .segments
        .iter()
        .zip([1.6..1.9, 35.0..50.0, 400.0..650.0])
    {
        assert_eq!(segment.frames, 600);
        (0..segment.frames).for_each(|_| segment.step(&mut game, script.fixed_dt));
        let ground = surface(land, game.camera.ground());
        assert!(ground > 0.0 && heights.contains(&(game.camera.at.y - ground)));
    }
}

#[test]
fn the_timelapse_takes_a_hundred_years_and_holds_the_season() {
    let script = Script::find(Path::new("timelapse")).unwrap();
    let mut game = game(wildseed::scene::Camera::new(
        glam::DVec3::splat(-9000.0),
        0.0,
        0.0,
    ));
    let before = game.calendar();
    (0..script.segments[0].frames)
        .for_each(|_| script.segments[0].step(&mut game, script.fixed_dt));
    assert!(
        (game.calendar().years - before.years - 100.0).abs() < 0.01 && game.world().year() == 100
    );
    assert_eq!(
        (game.calendar().month(), game.calendar().hour),
        (before.month(), before.hour)
    );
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
        (r#"{"segments": []}"#, &["segments", "found 0"]),
        (r#"{"fixed_dt": 0,5}"#, &["decimal points", "line 1"]),
    ] {
        assert_mentions(
            &format!("{:#}", Script::parse(text, "bad").unwrap_err()),
            parts,
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_workload_depends_on_the_seed_and_not_on_the_threads() {
    let sandbox = Sandbox::new();
    // Fast enough for chunks to come and go.
    sandbox.write("dash.json", r#"{"start": {"place": "forest"}, "segments": [{"keys": ["w"], "frames": 5, "speed": 4000, "above_ground": 40}, {"frames": 9}]}"#);
    let run = |flags: &str| {
        let outcome = sandbox
            .run(&format!("--benchmark dash.json --quality low --size 192x108 --frames 7 --report out.json {flags}"));
        (
            outcome,
            serde_json::from_str::<Value>(&sandbox.read("out.json")).unwrap(),
        )
    };
    let (outcome, report) = run("--threads 3");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert_mentions(&outcome.err, &["no display"]);
    let positive = "format threads seed frames fixed_dt load_ms avg_fps one_percent_low_fps mean_frame_ms p50_frame_ms p95_frame_ms p99_frame_ms \
        max_frame_ms update_p99_ms plants_resident_max plants_drawn_max triangles_drawn_max plant_distance_m terrain_distance_m peak_rss_mb gpu_memory_mb";
    positive
        .split_whitespace()
        .for_each(|field| assert!(report[field].as_f64().unwrap() > 0.0, "{field}"));
    "name adapter backend size render_size quality load_phases stream_wait_ms passes"
        .split(' ')
        .for_each(|field| assert!(!report[field].is_null(), "{field}"));
    assert_eq!(
        [
            &report["frames"],
            &report["segments"][0]["frames"],
            &report["segments"][1]["frames"]
        ],
        [7, 5, 2]
    );
    assert!(report["plants_drawn_max"].as_u64() < report["plants_resident_max"].as_u64());

    sandbox.write("slow.json", r#"{"p50_frame_ms": 1e9}"#);
    let (outcome, alone) = run("--threads 1 --headless --compare slow.json");
    assert_eq!(
        (outcome.code, &alone["threads"], &alone["workload_hash"]),
        (0, &1.into(), &report["workload_hash"])
    );
    assert_mentions(&outcome.out, &["p50_frame_ms", "-100.0%"]);

    sandbox.write("fast.json", r#"{"p50_frame_ms": 1e-9}"#);
    let (outcome, other) = run("--seed fern --compare fast.json");
    assert_ne!(other["workload_hash"], report["workload_hash"]);
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["slower"]);
}

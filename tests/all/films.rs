//! Films from the command line, and the maps of ranges.

use crate::support::{Sandbox, assert_mentions};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use std::io::BufReader;
use std::process::Command;

const SMALL: &str = "--size 96x54 --quality low --place forest";

/// The share of the pixels that differ clearly.
fn difference(one: &RgbaImage, other: &RgbaImage) -> f32 {
    let differ = |(one, other): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..3).any(|channel| one[channel].abs_diff(other[channel]) > 24)
    };
    one.pixels().zip(other.pixels()).filter(differ).count() as f32 / one.pixels().len() as f32
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gif_shows_the_years_passing() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "film years.gif --seconds 1 --fps 4 --years 90 {SMALL}"
    ));
    let file = BufReader::new(std::fs::File::open(sandbox.path("years.gif")).unwrap());
    let frames = GifDecoder::new(file)
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert_eq!(frames.len(), 4);
    assert_eq!(frames[0].delay().numer_denom_ms(), (250, 1));
    assert_eq!(frames[0].buffer().dimensions(), (96, 54));
    assert!(difference(frames[0].buffer(), frames[3].buffer()) > 0.2);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_script_is_filmed_into_a_folder_that_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "turn.json",
        r#"{"fixed_dt": 0.1, "segments": [{"frames": 10, "yaw_rate": 2}]}"#,
    );
    let command = format!("film frames --script turn.json --fps 3 {SMALL}");
    sandbox.ok(&command);
    assert_eq!(
        std::fs::read_dir(sandbox.path("frames")).unwrap().count(),
        3
    );
    let frame = |number| {
        image::open(sandbox.path(&format!("frames/0000{number}.png")))
            .unwrap()
            .into_rgba8()
    };
    assert!(difference(&frame(1), &frame(3)) > 0.2);
    assert_mentions(&sandbox.run(&command).err, &["frames holds a film already"]);
}

#[test]
#[ignore = "needs a graphics adapter, and ffmpeg"]
fn a_video_of_an_odd_size_is_read_by_ffprobe() {
    let sandbox = Sandbox::new();
    sandbox.ok("film ./-odd.mp4 --seconds 0.1 --size 95x53 --quality low");
    let probe = Command::new("ffprobe")
        .args("-v error -show_entries stream=width,height,nb_frames -of csv=p=0".split(' '))
        .arg(sandbox.path("-odd.mp4"))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(probe.stdout).unwrap().trim(), "96,54,3");
}

#[test]
fn a_film_that_cannot_be_made_is_refused_at_once() {
    let sandbox = Sandbox::new();
    let without_ffmpeg = sandbox
        .command("film out.mp4")
        .env("PATH", "")
        .output()
        .unwrap();
    assert_eq!(without_ffmpeg.status.code(), Some(1));
    assert_mentions(
        &String::from_utf8(without_ffmpeg.stderr).unwrap(),
        &["ffmpeg", "GIF"],
    );
    assert_mentions(
        &sandbox.run("film out.avi").err,
        &["out.avi", ".gif", ".mp4", "folder"],
    );
    assert_mentions(
        &sandbox.run("film out.gif --seconds 0").err,
        &["longer than 0"],
    );
    assert_mentions(&sandbox.run("film out.gif --fps 30").err, &["25 or 50"]);
    assert_eq!(sandbox.run("film out.gif --years 10001").code, 2);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_map_follows_the_year_and_shows_a_lineage_and_each_new_layer() {
    let sandbox = Sandbox::new();
    let map = |flags: &str| {
        sandbox.ok(&format!("world map map.png {flags}"));
        let page = image::open(sandbox.path("map.png")).unwrap();
        page.crop_imm(0, 0, page.height(), page.height())
            .into_rgba8()
    };
    let plain = map("");
    // A saved land need not be raised again for each map.
    sandbox.ok("world grow --save w --years 0");
    let beech = map("--save w --species european-beech");
    assert!(difference(&beech, &plain) > 0.1);
    assert!(difference(&beech, &map("--species european-beech --year 400")) > 0.03);
    assert!(
        difference(
            &beech,
            &map("--save w --species european-beech --gene cold_tolerance")
        ) > 0.1
    );
    for layer in ["forest", "diversity", "soil"] {
        assert!(
            difference(&plain, &map(&format!("--save w --layer {layer}"))) > 0.2,
            "{layer}"
        );
    }
    let forest = &sandbox.json("world info --save w --json")["places"]["forest"];
    let at = format!("{},{}", forest[0], forest[1]);
    sandbox.ok(&format!(
        "world grow --save w --clear {at},60 --sow silver-birch@{at},200 --years 130"
    ));
    let share = difference(&plain, &map("--save w --lineage 1"));
    assert!((0.005..0.15).contains(&share), "{share}");
    assert_mentions(
        &sandbox.run("world map map.png --save w --lineage 2").err,
        &["no lineage 2"],
    );
}

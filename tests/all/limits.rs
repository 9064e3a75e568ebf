//! Legal input that asks for too much is bounded, or refused.

#![cfg(target_os = "linux")]

use crate::player::write_save;
use crate::support::{BUILT_IN, COARSE_SIDE, Outcome, Sandbox, assert_mentions, kind, png, wilds};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::fs::File;
use wildseed::botany::{file, paint};
use wildseed::dice::Dice;
use wildseed::game::journal::Journal;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::store::saves::Save;
use wildseed::world::World;

/// The most memory that a running process has held so far.
fn peak_resident_kb(process_id: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Runs a command, and also gives the most memory that it held, in MB. What it prints goes to
/// files, since a pipe that nobody reads would fill and stall it.
fn run_watched(sandbox: &Sandbox, arguments: &str) -> (Outcome, u64) {
    let mut command = sandbox.command(&format!("--threads 2 {arguments}"));
    command
        .stdout(File::create(sandbox.path("out.txt")).unwrap())
        .stderr(File::create(sandbox.path("err.txt")).unwrap());
    let mut process = command.spawn().unwrap();
    let mut peak_kb = 0;
    while process.try_wait().unwrap().is_none() {
        peak_kb = peak_resident_kb(process.id()).unwrap_or(peak_kb);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let code = process.wait().unwrap().code().expect("no signal");
    assert!(peak_kb > 0);
    let outcome = Outcome {
        code,
        out: sandbox.read("out.txt"),
        err: sandbox.read("err.txt"),
    };
    (outcome, peak_kb / 1024)
}

#[test]
fn a_weed_that_grows_anywhere_is_held_at_the_cap() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "species/weed.toml",
        include_str!("../fixtures/faults/weed.toml"),
    );
    let (outcome, peak_mb) = run_watched(
        &sandbox,
        "world grow --save w --sow weed@34573,5881,60 --years 30",
    );
    assert_mentions(&outcome.err, &["new ground only by going wild"]);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert!(peak_mb < 700, "{peak_mb} MB");
}

#[test]
fn a_census_takes_no_more_memory_for_a_larger_circle() {
    let sandbox = Sandbox::new();
    let (_, small_mb) = run_watched(&sandbox, "world census --at 34573,5881 --radius 10");
    let (outcome, large_mb) = run_watched(&sandbox, "world census --at 34573,5881 --radius 2200");
    assert!(outcome.out.lines().count() > 500_000);
    assert!(
        large_mb < small_mb + 40,
        "{small_mb} MB, and then {large_mb}"
    );
}

#[test]
fn painting_is_thinned_with_a_warning_and_no_built_in_species_is() {
    let sandbox = Sandbox::new();
    let text = include_str!("../fixtures/faults/slow-paint.toml");
    sandbox.write("slow.toml", text);
    for command in [
        "plant export slow.toml slow.glb",
        "plant check slow.toml",
        "plant info slow.toml",
    ] {
        let outcome = sandbox.run(command);
        assert_eq!(outcome.code, 0);
        assert_mentions(&outcome.err, &["thinned to the budget for painting"]);
    }

    // The leaf is painted in the square at the left of the sheet.
    let leaf_side = 512;
    let skin = paint::skin(&file::parse(text, "slow", None).unwrap());
    let opaque_texels = skin.sheet[0]
        .chunks(paint::SHEET[0] as usize)
        .flat_map(|row| &row[..leaf_side])
        .filter(|texel| texel[3] > 128)
        .count();
    assert!(
        opaque_texels > leaf_side * leaf_side / 4,
        "it is still in leaf"
    );
    assert!(!BUILT_IN.kinds().iter().any(|kind| paint::is_thinned(kind)));
}

#[test]
fn pictures_have_a_limit_in_all_and_a_world_that_is_full_of_them_opens() {
    let sandbox = Sandbox::new();
    let largest = png([4096; 2], [10, 200, 30]);
    for number in 10..30 {
        sandbox.write(&format!("species/{number}.png"), &largest);
        sandbox.write(
            &format!("species/big-{number}.toml"),
            format!("name = \"Big\"\n[leaf]\nimage = \"{number}.png\""),
        );
    }
    let (outcome, peak_mb) = run_watched(&sandbox, "world grow --save w --years 1");
    assert_mentions(
        &outcome.err,
        &["big-26.toml", "big-29.toml", "268 million pixels"],
    );
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert!(!outcome.err.contains("big-25"), "{}", outcome.err);
    assert!(peak_mb < 400, "{peak_mb} MB");

    let (outcome, peak_mb) = run_watched(&sandbox, "world info --save w");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert!(peak_mb < 400, "{peak_mb} MB");
    let save = Save::named(&sandbox.data(), "w").unwrap();
    let snapshot = save.read().unwrap();
    let species = &snapshot.world.wilds().species;
    let pictures = species.iter().flat_map(|kind| kind.pictures.all());
    assert_eq!(pictures.count(), 16);

    let one_more =
        sandbox.run("world grow --save w --years 0 --sow species/big-29.toml@34573,5881,5");
    assert_eq!(one_more.code, 1);
    assert_mentions(&one_more.err, &["no room for Big"]);
    std::fs::rename(
        sandbox.path("species/big-29.toml"),
        sandbox.path("another.toml"),
    )
    .unwrap();
    sandbox.write("29.png", &largest);
    assert_mentions(
        &sandbox.run("plant import another.toml species").err,
        &["Big was not imported", "limit"],
    );
}

#[test]
fn a_world_with_the_most_bytes_of_pictures_opens_and_is_saved_again_in_two_gigabytes() {
    let sandbox = Sandbox::new();
    let noise = image::RgbaImage::from_fn(4096, 4090, |x, y| {
        let bits = Dice(0).cell(x as i32, y as i32).0 as u32;
        image::Rgba(bits.to_le_bytes())
    });
    std::fs::create_dir(sandbox.path("species")).unwrap();
    let file = std::io::BufWriter::new(File::create(sandbox.path("species/noise.png")).unwrap());
    let encoder =
        PngEncoder::new_with_quality(file, CompressionType::Uncompressed, FilterType::NoFilter);
    noise.write_with_encoder(encoder).unwrap();
    for number in 0..4 {
        sandbox.write(
            &format!("species/{number}.toml"),
            "[bark]\nimage = \"noise.png\"",
        );
    }
    // The first run makes the world, and the second opens it.
    for _ in 0..2 {
        let script =
            "ulimit -v 2000000; exec \"$0\" --data-dir . --threads 4 world grow --save w --years 1";
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", script, env!("CARGO_BIN_EXE_wildseed")])
            .current_dir(&sandbox.0)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        assert!(output.stderr.is_empty(), "{output:?}");
    }
    assert!(sandbox.path("saves/w.wildseed").metadata().unwrap().len() > 255 << 20);
}

#[test]
fn xml_entities_are_bounded_and_ordinary_ones_are_read() {
    let sandbox = Sandbox::new();
    let tree = |entities: &str, name: &str| {
        format!(
            "<!DOCTYPE arbaro [{entities}]><arbaro><species name='{name}'>\
             <param name='Levels' value='2'/></species></arbaro>"
        )
    };
    sandbox.write(
        "plain.xml",
        tree(
            "<!ELEMENT arbaro ANY><!ENTITY kind 'elm'><!ENTITY all 'Wych &kind;'>",
            "&all;",
        ),
    );
    assert_mentions(&sandbox.ok("plant import plain.xml out"), &["Wych elm"]);
    let long = format!("<!ENTITY a '{}'>", "x".repeat(200_000));
    let nested = format!(
        "<!ENTITY a '{}'><!ENTITY b '{}'>",
        "x".repeat(2000),
        "&a;".repeat(250)
    );
    for bomb in [
        tree(&long, &"&a;".repeat(5000)),
        tree(&nested, &"&b;".repeat(2000)),
    ] {
        sandbox.write("bomb.xml", bomb);
        let outcome = sandbox.run("plant import bomb.xml out");
        assert_eq!(outcome.code, 1);
        assert_mentions(&outcome.err, &["bomb.xml", "entities", "limit"]);
    }
}

#[test]
fn a_places_name_holds_forty_characters_of_any_script() {
    let mut journal = Journal::default();
    for length in [40, 41] {
        journal.rename_place("Ashby", &"森".repeat(length));
        assert_eq!(journal.place_name("Ashby"), "森".repeat(40));
    }
}

#[test]
fn a_world_grows_to_its_last_year_and_no_further() {
    let sandbox = Sandbox::new();
    let wilds = wilds(&Seed::default(), COARSE_SIDE, vec![kind("hazel")]);
    let mut world = World::new(Seed::default(), wilds);
    let _ = world.leap_toward(999_999);
    let _ = world.grow_to(999_999);
    write_save(&sandbox, "Old", &Snapshot::new(world));
    sandbox.ok("world grow --save Old --years 1");
    let refused = sandbox.run("world grow --save Old --years 1");
    assert_mentions(&refused.err, &["ends in year 1000000"]);
}

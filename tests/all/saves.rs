//! Saves come back exactly, whatever happens to their files.

use crate::ecology::FOREST;
use crate::support::{BUILT_IN, Sandbox, WILDS, assert_mentions, wilds};
use glam::DVec2;
use std::collections::HashSet;
use wildseed::dice::Dice;
use wildseed::ecology::{Wilds, niche, trial};
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::genetics::genes::Gene;
use wildseed::land::calendar::Calendar;
use wildseed::land::{Seed, WORLD_M, atlas};
use wildseed::store::saves::Save;
use wildseed::world::World;

/// Nothing is cached from these worlds, so what is touched does not matter.
fn grow_to(snapshot: &mut Snapshot, year: i32) {
    let _ = snapshot.world.grow_to(year);
}

fn untouched() -> Snapshot {
    Snapshot::new(World::new(Seed::default(), WILDS.clone()))
}

/// Birches, forty years after they were sown in a clearing.
fn grove() -> Snapshot {
    let camera = Place::Forest.camera(&WILDS);
    let tended = trial::grove(&WILDS, WILDS.find("silver-birch").unwrap(), camera.ground());
    let world = World::from_parts(Seed::default(), WILDS.clone(), tended, Calendar::default());
    let mut snapshot = Snapshot {
        camera,
        ..Snapshot::new(world)
    };
    grow_to(&mut snapshot, 40);
    snapshot
}

#[track_caller]
fn named(sandbox: &Sandbox, name: &str) -> Save {
    Save::named(&sandbox.data(), name).unwrap()
}

fn write(sandbox: &Sandbox, name: &str, snapshot: &Snapshot) -> Save {
    let found = Save::find(&sandbox.data(), name)
        .unwrap()
        .unwrap_or_else(|| Save::fresh(&sandbox.data(), name).unwrap());
    found.claim().unwrap().write(snapshot, None).unwrap();
    named(sandbox, name)
}

fn failure<T>(outcome: anyhow::Result<T>) -> String {
    format!("{:#}", outcome.err().expect("it fails"))
}

#[test]
fn a_world_comes_back_exactly() {
    let sandbox = Sandbox::new();
    let mut snapshot = grove();
    let mut back = write(&sandbox, "Birches", &snapshot).read().unwrap();
    assert_eq!(back.state_hash(), snapshot.state_hash());
    assert_eq!(back.camera, snapshot.camera);
    assert_eq!(back.world.calendar(), snapshot.world.calendar());
    for step in 0..2000 {
        let at = DVec2::new(f64::from(step) * 31.7, f64::from(step * 977 % 65_000));
        assert_eq!(
            format!("{:?}", back.world.land().site(at)),
            format!("{:?}", WILDS.land.site(at))
        );
    }
    for (read, kind) in back.world.wilds().species.iter().zip(&WILDS.species) {
        assert!(***read == ***kind, "{}", kind.id);
    }
    grow_to(&mut snapshot, 90);
    grow_to(&mut back, 90);
    assert_eq!(back.state_hash(), snapshot.state_hash());
    assert!(back.world.wilds().ranges.history == snapshot.world.wilds().ranges.history);
}

#[test]
fn a_hundred_years_are_the_same_however_they_are_taken() {
    let sandbox = Sandbox::new();
    let at = FOREST.at.round();
    let start = format!(
        "--clear {0},{1},50 --sow silver-birch@{0},{1},40 --sow foxglove@{0},{1},9",
        at.x, at.y
    );
    sandbox.ok(&format!("world grow --save one {start} --years 100"));
    sandbox.ok(&format!(
        "world grow --save alone {start} --years 100 --threads 1"
    ));
    sandbox.ok(&format!("world grow --save ten {start} --years 10"));
    let ahead = sandbox.json("world info --save ten --year 100 --json");
    for _ in 1..10 {
        sandbox.ok("world grow --save TEN --years 10");
    }
    assert_eq!(ahead["year"], 100);
    assert!(ahead["tended_patches"].as_u64() > Some(20));
    assert!(ahead["places"]["village"][0].is_number());
    for name in ["one", "alone", "ten"] {
        let snapshot = named(&sandbox, name).read().unwrap();
        assert_eq!(
            format!("{:016x}", snapshot.state_hash()),
            ahead["state_hash"],
            "{name}"
        );
    }
    let bytes = named(&sandbox, "one").path.metadata().unwrap().len();
    assert!(bytes < 8_000_000);

    let census = sandbox.ok(&format!(
        "world census --save one --at {},{} --radius 80",
        at.x, at.y
    ));
    assert_lists_each_plant_with_its_lineage(&census);
    assert_bad_commands_are_refused(&sandbox);
    assert_eq!(named(&sandbox, "one").label.year, 100);
}

fn assert_lists_each_plant_with_its_lineage(census: &str) {
    const ID: usize = 0;
    const GENERATION: usize = 7;
    const PARENT: usize = 8;
    const LINEAGE: usize = 19;

    let columns = "id,species,x,z,age,height_m,diameter_cm,generation,parent,gene_height,";
    assert!(census.starts_with(columns));
    let rows: Vec<Vec<_>> = census
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    let ids: HashSet<_> = rows.iter().map(|row| row[ID]).collect();
    assert_eq!(ids.len(), rows.len());
    for row in &rows {
        assert_eq!(row.len(), 20);
        assert!(!row[LINEAGE].is_empty() || row[GENERATION] == "0");
        let is_wild_or_sown = ["0", "1"].contains(&row[GENERATION]);
        assert_eq!(row[PARENT].is_empty(), is_wild_or_sown);
    }
    assert!(rows.iter().any(|row| row[GENERATION] == "2"));
    assert!(rows.iter().any(|row| row[LINEAGE].is_empty()));
}

/// The sandbox must hold the saves `one` and `ten`, in their year 100.
fn assert_bad_commands_are_refused(sandbox: &Sandbox) {
    for (arguments, code, parts) in [
        (
            "world census --save one --year 99 --at 1,1 --radius 5",
            1,
            &["year 100", "99"][..],
        ),
        ("world info --save none", 1, &["`none`", "`ten`"]),
        ("world grow --save one --seed 7 --years 1", 1, &["seed 42"]),
        (
            "world grow --save one --sow oak@1,1,1 --years 1",
            1,
            &["english-oak"],
        ),
        (
            "world grow --save one --sow english-oak@1,1,1 --years 1",
            1,
            &["no ground"],
        ),
        (
            "world grow --save one --clear 1,5,2,5,10 --years 1",
            2,
            &["X,Z,RADIUS"],
        ),
        ("world grow --save one --years 10001", 2, &["10000"]),
        ("world census --at 1,1 --radius 1e9", 2, &["5000"]),
    ] {
        let outcome = sandbox.run(arguments);
        assert_eq!(outcome.code, code, "{arguments}");
        assert_mentions(&outcome.err, parts);
    }
}

#[test]
fn a_world_keeps_its_own_copy_of_a_species_and_its_name_stays_text() {
    let sandbox = Sandbox::new();
    let snapshot = grove();
    write(&sandbox, "home", &snapshot);
    let at = snapshot.camera.ground().round();
    sandbox.write(
        "species/=SUM(1).toml",
        "name = \"Mine\"\n[leaf]\nimage = \"leaf.png\"",
    );
    let leaf = image::RgbaImage::from_pixel(4, 8, [10, 200, 30, 255].into());
    leaf.save(sandbox.path("species/leaf.png")).unwrap();
    sandbox.ok(&format!(
        "world grow --save home --sow =SUM(1)@{},{},3 --years 0",
        at.x, at.y
    ));
    std::fs::remove_dir_all(sandbox.data().species()).unwrap();
    let census = sandbox.ok(&format!(
        "world census --save home --at {},{} --radius 9",
        at.x, at.y
    ));
    assert_eq!(census.matches(",'=SUM(1),").count(), 3);
    let back = named(&sandbox, "home").read().unwrap();
    let wilds = back.world.wilds();
    assert_eq!(wilds.natives, BUILT_IN.entries.len());
    let mine = &wilds.species[wilds.natives];
    assert_eq!(mine.pictures.leaf.as_ref().unwrap().decoded(), leaf);
}

#[test]
fn any_name_is_kept_and_stays_in_the_folder() {
    let sandbox = Sandbox::new();
    let snapshot = untouched();
    let names = ["../outside", "CON", "森の家", "\"a\" / b", "a b"];
    for name in names {
        let save = write(&sandbox, name, &snapshot);
        assert_eq!(save.label.name, name);
        assert_eq!(save.path.parent(), Some(&*sandbox.data().saves()));
    }
    assert_eq!(Save::unused_name(&sandbox.data(), "con"), "con (2)");
    let save = named(&sandbox, "CON");
    assert_mentions(&failure(save.rename(&sandbox.data(), "A B")), &["already"]);
    save.rename(&sandbox.data(), " Élan ").unwrap();
    let renamed = named(&sandbox, "élan").read().unwrap();
    assert_eq!(renamed.state_hash(), snapshot.state_hash());
    let writer = save.clone().claim().unwrap();
    assert_mentions(&failure(save.delete()), &["another copy"]);
    drop(writer);
    // Another test may be starting a process just now, which briefly holds a copy of the lock.
    while save.delete().is_err() {}
    assert_eq!(Save::all(&sandbox.data()).len(), names.len() - 1);
}

#[test]
fn damage_is_named_and_the_save_before_is_offered() {
    let sandbox = Sandbox::new();
    let mut snapshot = grove();
    let save = write(&sandbox, "w", &snapshot);
    let before = snapshot.state_hash();
    grow_to(&mut snapshot, 41);
    write(&sandbox, "w", &snapshot);
    let good = std::fs::read(&save.path).unwrap();
    for place in (0..24).chain((1..20).map(|step| good.len() * step / 20)) {
        let mut flipped = good.clone();
        flipped[place] ^= 4;
        for bytes in [&flipped[..], &good[..place]] {
            std::fs::write(&save.path, bytes).unwrap();
            assert_mentions(
                &failure(named(&sandbox, "w").read()),
                &["is damaged", "Go Back"],
            );
        }
    }
    save.go_back().unwrap();
    assert_eq!(save.read().unwrap().state_hash(), before);
    assert!(save.path.with_extension("replaced-1").exists());

    // The ninth byte is the number of the format.
    let newer = [&good[..8], &[4], &good[9..]].concat();
    std::fs::write(&save.path, &newer).unwrap();
    assert_mentions(
        &sandbox.run("world grow --save w --years 1").err,
        &["newer Wildseed"],
    );
    assert!(std::fs::read(&save.path).unwrap() == newer);
}

#[test]
fn a_copy_of_a_save_is_a_world_of_its_own() {
    let sandbox = Sandbox::new();
    write(&sandbox, "oak", &untouched());
    std::fs::copy(
        sandbox.path("saves/oak.wildseed"),
        sandbox.path("saves/aaa.wildseed"),
    )
    .unwrap();
    let listed = || {
        Save::all(&sandbox.data())
            .iter()
            .map(|save| (save.title(), save.label.year))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        listed(),
        [
            ("oak (oak.wildseed)".to_owned(), 0),
            ("oak (aaa.wildseed)".to_owned(), 0)
        ]
    );

    let copy = std::fs::read(sandbox.path("saves/aaa.wildseed")).unwrap();
    sandbox.ok("world grow --save oak --years 5");
    assert!(std::fs::read(sandbox.path("saves/aaa.wildseed")).unwrap() == copy);
    sandbox.ok("world grow --save aaa --years 2");
    let year = |name| named(&sandbox, name).label.year;
    assert_eq!(
        ["oak", "aaa", "aaa.wildseed", "oak (aaa.wildseed)"].map(year),
        [5, 2, 2, 2]
    );

    std::fs::rename(
        sandbox.path("saves/oak.wildseed"),
        sandbox.path("saves/bbb.wildseed"),
    )
    .unwrap();
    let refused = sandbox.run("world grow --save oak --years 1");
    assert_eq!(refused.code, 1);
    assert_eq!(listed().len(), 2);
    assert_mentions(&refused.err, &["aaa.wildseed", "bbb.wildseed"]);

    std::fs::remove_file(sandbox.path("saves/bbb.wildseed")).unwrap();
    assert_eq!(["oak", "aaa", "AAA.wildseed"].map(year), [2, 2, 2]);
    assert_mentions(
        &sandbox.run("world grow --save aaa --years 0").err,
        &["aaa.wildseed holds `oak`"],
    );
}

/// A limit on the size of files stands in for a disk that has room for the old save, and not for
/// the new one.
#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_both_files_as_they_were() {
    const BLOCK_BYTES: u64 = 512;
    let sandbox = Sandbox::new();
    let mut snapshot = grove();
    write(&sandbox, "w", &snapshot);
    grow_to(&mut snapshot, 41);
    let save = write(&sandbox, "w", &snapshot);
    let both = || [save.path.clone(), save.previous()].map(|path| std::fs::read(path).unwrap());
    let before = both();
    let at = snapshot.camera.ground().round();
    let blocks = save.path.metadata().unwrap().len() / BLOCK_BYTES + 4;
    let grow = format!(
        "world grow --save w --years 1 --sow hazel@{},{},20000",
        at.x, at.y
    );
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; \"$0\" --data-dir \"$1\" {grow}");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_wildseed")])
        .arg(sandbox.0.path())
        .output()
        .unwrap();
    assert_mentions(
        &String::from_utf8_lossy(&output.stderr),
        &["cannot write", "w.wildseed"],
    );
    assert!(both() == before);
    assert_eq!(
        std::fs::read_dir(sandbox.data().saves()).unwrap().count(),
        3,
        "those two, and the lock"
    );
}

/// Grows a world in one go, and in steps with a save and a reload after each.
#[track_caller]
/// Returns the world after the last step.
fn assert_reloading_changes_nothing(start: &Snapshot, steps: &[i32], case: &str) -> Snapshot {
    let sandbox = Sandbox::new();
    let mut at_once = start.clone();
    let mut in_steps = start.clone();
    grow_to(&mut at_once, steps.iter().sum());
    for years in steps {
        let year = in_steps.world.year() + years;
        grow_to(&mut in_steps, year);
        in_steps = write(&sandbox, "w", &in_steps).read().unwrap();
    }
    let lights = |snapshot: &Snapshot| -> Vec<_> {
        let patches = snapshot.world.tended().patches();
        patches.map(|patch| patch.floor_light).collect()
    };
    assert_eq!(
        in_steps.state_hash(),
        at_once.state_hash(),
        "{case} in steps of {steps:?}"
    );
    assert!(
        lights(&in_steps) == lights(&at_once),
        "{case} in steps of {steps:?}"
    );
    at_once
}

#[test]
fn reloading_changes_nothing_for_birches_on_seed_31() {
    let seed = Seed::new("31");
    let wilds = wilds(&seed, atlas::SIDE, BUILT_IN.kinds());
    let mut snapshot = Snapshot::new(World::new(seed, wilds.clone()));
    let birch = wilds.find("silver-birch").unwrap();
    let at = DVec2::new(29956.0, 28403.0);
    let _ = snapshot.world.sow_around(birch, at, 60);
    assert_reloading_changes_nothing(&snapshot, &[7, 1, 30, 23, 11, 19], "birches");
}

/// A place that suits a species, if chance finds one.
fn random_home(wilds: &Wilds, species: usize, dice: Dice) -> Option<DVec2> {
    let dice = dice.key(species as u64);
    (0..3000)
        .map(|turn| (dice.offset(turn).truncate() * 0.5 + 0.5).as_dvec2() * WORLD_M)
        .find(|&at| niche::fit(&wilds.species[species], &wilds.land.site(at)) > 0.5)
}

#[test]
fn reloading_changes_nothing_for_any_seed_species_or_steps() {
    let mut lineages_that_spread = 0;
    for number in 0..4 {
        let seed = Seed::new(&number.to_string());
        let wilds = wilds(&seed, 128, BUILT_IN.kinds());
        for case in 0..3 {
            let dice = Dice(number).key(case);
            let mut snapshot = Snapshot::new(World::new(seed.clone(), wilds.clone()));
            // The twelve cases share out the whole flora.
            for species in ((number * 3 + case) as usize..wilds.species.len()).step_by(12) {
                if let Some(at) = random_home(&wilds, species, dice) {
                    let _ = snapshot.world.clear(at, f64::from(dice.unit(0)) * 30.0);
                    let _ = snapshot.world.sow_around(species, at, 60);
                }
            }
            let steps: Vec<_> = (1..6)
                .map(|step| 1 + (dice.unit(step) * 35.0) as i32)
                .collect();
            let grown = assert_reloading_changes_nothing(
                &snapshot,
                &steps,
                &format!("seed {number}, case {case}"),
            );
            let (_, descendants) = trial::lineage_mean(grown.world.tended(), Gene::Height);
            lineages_that_spread += usize::from(descendants > 50);
        }
    }
    assert!(lineages_that_spread >= 10, "{lineages_that_spread}");
}

/// The fixture is never made again: every later version must open it as it is.
#[test]
fn a_save_of_format_1_opens() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "saves/old.wildseed",
        include_bytes!("../fixtures/format-1.wildseed"),
    );
    let mut snapshot = named(&sandbox, "Format 1").read().unwrap();
    let world = &snapshot.world;
    assert_eq!(world.seed().text(), "fixture");
    assert_eq!(world.year(), 60);
    assert_eq!(world.wilds().natives, 2);
    let species = world.wilds().species.iter();
    let ids: Vec<_> = species.map(|kind| kind.id.as_str()).collect();
    assert_eq!(ids, ["european-beech", "silver-birch", "my-hazel"]);
    assert_eq!(world.tended().patches().count(), 55);
    assert_eq!(world.tended().plant_count(), 811);
    assert_eq!(snapshot.state_hash(), 0x3919_1eeb_8ed1_1c76);
    assert!(snapshot.journal.found.contains("silver-birch"));
    for plant in world.tended().patches().flat_map(|patch| patch.plants()) {
        let lineage = plant
            .lineage
            .map(|number| &snapshot.journal.lineages[number].species);
        assert_eq!(
            lineage,
            (plant.generation > 0).then_some(&world.wilds().species[plant.species].id)
        );
        assert!(plant.alleles.is_plain());
    }
    assert_eq!(world.wilds().species[1].about.kin, "birch");

    // Renaming leaves the rest of the file in its own format.
    named(&sandbox, "Format 1")
        .rename(&sandbox.data(), "Renamed")
        .unwrap();
    assert_eq!(
        named(&sandbox, "Renamed").read().unwrap().state_hash(),
        snapshot.state_hash()
    );

    // Its ranges and its climate set out from the year of the save, and the player is told once.
    let wilds = snapshot.world.wilds();
    assert_eq!(
        (wilds.ranges.now.year, wilds.ages.turning_since),
        (60, Some(60))
    );
    assert!(wildseed::ecology::calamities::during(&wilds.land, wilds.ages, -500..61).is_empty());
    assert!(snapshot.journal.has_regrown);
    // It has requests, and no scars.
    assert_eq!(wilds.land.atlas.scars, []);
    let requests = sandbox.json("world requests --save Renamed --json");
    let requests = requests.as_array().unwrap();
    assert!(
        requests.len() >= wilds.land.atlas.villages.len()
            && requests.iter().all(|row| row["kind"] != "scar")
    );
    let old = std::fs::read(sandbox.path("saves/old.wildseed")).unwrap();
    for _ in 0..2 {
        let saved = write(&sandbox, "Renamed", &snapshot).read().unwrap();
        assert_eq!(saved.state_hash(), snapshot.state_hash());
        assert!(std::fs::read(sandbox.path("saves/old.format-1")).unwrap() == old);
    }

    grow_to(&mut snapshot, 70);
    let patches = snapshot.world.tended().patches();
    let mut living = patches.flat_map(|patch| &patch.living);
    assert!(living.any(|member| member.generation > 1));
}

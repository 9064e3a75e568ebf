//! Gives each reader changed copies of good files, and uses what it accepts. Nothing may panic, and
//! no case may take long or much memory.
//!
//! The tests run a few seeded cases. `scripts/fuzz` runs them for as long as it is told, through
//! the variables below.

mod mutations;
mod saves;

use crate::exchange::{ARBARO, EZ_TREE, HERBARIUM};
use crate::support::{Sandbox, resident_mb};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use wildseed::benchmark::script::Script;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::Species;
use wildseed::botany::{Kind, file};
use wildseed::dice::Dice;
use wildseed::fauna::AnimalKind;
use wildseed::quality::GpuClass;
use wildseed::store::DataDir;
use wildseed::store::settings::Settings;

/// How many seconds to run for, from which seed, and the folder in which the case that fails stays.
const SECONDS: &str = "WILDSEED_FUZZ_SECONDS";
const SEED: &str = "WILDSEED_FUZZ_SEED";
const FOLDER: &str = "WILDSEED_FUZZ_FOLDER";
const MAX_CASE_TIME: Duration = Duration::from_secs(30);
const MAX_MEMORY_MB: f64 = 2000.0;

fn number_in(variable: &str) -> Option<u64> {
    Some(std::env::var(variable).ok()?.parse().expect(variable))
}

/// Ends the process if a case goes past a cap. It is told when each case begins.
fn start_watchdog() -> Arc<Mutex<Instant>> {
    let began = Arc::new(Mutex::new(Instant::now()));
    let watched = Arc::downgrade(&began);
    std::thread::spawn(move || {
        while let Some(began) = watched.upgrade() {
            let (time, memory_mb) = (began.lock().unwrap().elapsed(), resident_mb());
            if time > MAX_CASE_TIME || memory_mb > MAX_MEMORY_MB {
                eprintln!("past a cap: {time:.0?} and {memory_mb:.0} MB");
                std::process::exit(1);
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    });
    began
}

/// `make` gives a case, which is written as `name`. `read` says whether it was accepted.
fn fuzz(
    name: &str,
    usual_cases: u64,
    make: impl Fn(Dice) -> Vec<u8>,
    read: impl Fn(&Path) -> bool,
) {
    let sandbox = Sandbox::new();
    let path = std::env::var_os(FOLDER).map_or(sandbox.path(name), |folder| {
        PathBuf::from(folder).join(name)
    });
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let end = number_in(SECONDS).map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let watchdog = end.map(|_| start_watchdog());
    let dice = Dice(number_in(SEED).unwrap_or(1));
    let mut cases = 0;
    let mut accepted = 0;
    while end.map_or(cases < usual_cases, |end| Instant::now() < end) {
        std::fs::write(&path, make(dice.key(cases))).unwrap();
        if let Some(began) = &watchdog {
            *began.lock().unwrap() = Instant::now();
        }
        accepted += u64::from(read(&path));
        cases += 1;
    }
    std::fs::remove_file(path).unwrap();
    println!("{name}: {cases} cases, of which {accepted} were accepted");
    let has_both = (1..cases).contains(&accepted);
    assert!(has_both || end.is_some(), "{accepted} of {cases}");
}

/// The files in some of the project's folders that have one of these endings, in order.
fn texts_in(folders: &[&str], endings: &[&str]) -> Vec<String> {
    let entries = folders
        .iter()
        .flat_map(|folder| Path::new(folder).read_dir().unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        endings
            .iter()
            .any(|ending| path.extension() == Some(ending.as_ref()))
    });
    paths.sort();
    paths
        .iter()
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .collect()
}

fn grow(species: Species) {
    let kind = Kind::new(species);
    Model::grow(&kind, kind.featured());
}

#[test]
fn species() {
    let folders = ["assets/species", "tests/fixtures/release-0.1/data/species"];
    let mut texts = texts_in(&folders, &["toml"]);
    // In full, so that every field is there to be changed.
    let parsed = texts
        .iter()
        .filter_map(|text| file::parse(text, "good", None).ok());
    texts.extend(
        parsed
            .map(|species| file::rewritten_in_full(&species))
            .collect::<Vec<_>>(),
    );
    let read = |path: &Path| file::load(path).map(|(species, _)| grow(species)).is_ok();
    fuzz(
        "plant.toml",
        40,
        |dice| mutations::of_text(&texts, dice),
        read,
    );
}

#[test]
fn animals() {
    let texts = texts_in(&["assets/animals"], &["toml"]);
    let read = |path: &Path| {
        let animal = wildseed::fauna::file::load(path);
        animal
            .map(|animal| _ = AnimalKind::new(animal).model())
            .is_ok()
    };
    fuzz(
        "animal.toml",
        20,
        |dice| mutations::of_text(&texts, dice),
        read,
    );
}

#[test]
fn imports() {
    let mut texts = texts_in(&["tests/fixtures/faults"], &["xml", "json"]);
    texts.extend([ARBARO, EZ_TREE, HERBARIUM].map(str::to_owned));
    let read = |path: &Path| {
        let Ok(plants) = wildseed::exchange::read(path) else {
            return false;
        };
        for plant in plants {
            let text = file::rewritten_in_full(&plant.species);
            grow(file::parse(&text, "imported", None).unwrap());
        }
        true
    };
    fuzz(
        "import.txt",
        30,
        |dice| mutations::of_text(&texts, dice),
        read,
    );
}

#[test]
fn scripts() {
    let texts = texts_in(&["assets/benchmarks"], &["json"]);
    let read = |path: &Path| Script::find(path).is_ok();
    fuzz(
        "script.json",
        200,
        |dice| mutations::of_text(&texts, dice),
        read,
    );
}

#[test]
fn settings() {
    let texts = [include_str!("../../fixtures/release-0.1/data/settings.toml").to_owned()];
    let read = |path: &Path| {
        let data = DataDir(path.parent().unwrap().into());
        let usual = Settings::for_adapter(GpuClass::Software);
        let (settings, problem) = usual.load(&data);
        if settings.save(&data).is_ok() {
            assert_eq!(usual.load(&data).0.keys, settings.keys);
        }
        problem.is_none()
    };
    fuzz(
        "settings.toml",
        60,
        |dice| mutations::of_text(&texts, dice),
        read,
    );
}

//! A plant has its species' height, and comes to it without a jump.

use crate::botany::random_species;
use crate::support::{BUILT_IN, Sandbox, kind};
use std::collections::HashMap;
use wildseed::botany::file;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::Species;

fn parsed(text: &str) -> Species {
    file::parse(text, "typed", None).unwrap()
}

#[track_caller]
fn assert_has_its_height(species: &Species, seed: u64, what: &str) {
    let height_m = Model::grow(
        species,
        Individual {
            seed,
            ..species.prime()
        },
    )
    .height();
    let ratio = height_m / species.about.height;
    assert!(
        (0.9..=1.1).contains(&ratio),
        "{what} is {ratio} of its height"
    );
}

#[test]
fn any_legal_species_grows_to_its_height() {
    for case in 0..120 {
        let mut species = random_species(case);
        assert_has_its_height(&species, species.prime().seed, &format!("case {case}"));
        species.about.height_variation = 0.08;
        assert_has_its_height(&species, case, &format!("another of case {case}"));
    }
    let oversize = parsed(include_str!("../fixtures/faults/oversize.toml"));
    assert_has_its_height(&oversize, 1, "oversize.toml");
}

#[test]
fn growth_has_no_jump() {
    const STEPS: u32 = 100;
    /// Against the full-grown plant, in a step of a hundredth of its growth.
    const MOST_HEIGHT_STEP: f32 = 0.05;
    const MOST_WIDTH_STEP: f32 = 0.12;

    let short_trunk = "[trunk]\nlength = 0.15\n[limb]\nlength = 3\nangle = 30\ncount = 8\n";
    let no_juvenile_limbs =
        "[crown]\njuvenile_limbs = 0\nshape = \"cylindrical\"\n[limb]\nstart = 0.8\n";
    let mut cases = vec![
        ("a short trunk", parsed(short_trunk)),
        ("no juvenile limbs", parsed(no_juvenile_limbs)),
    ];
    cases.extend(
        ["saguaro", "hazel", "foxglove", "english-oak"].map(|id| (id, Species::clone(&kind(id)))),
    );
    for (name, species) in cases {
        for seed in [1, 42] {
            let size_at = |step: u32| {
                let age = species
                    .age_at(step as f32 / STEPS as f32)
                    .min(species.full_grown());
                let model = Model::grow(
                    &species,
                    Individual {
                        age,
                        crowding: 0.0,
                        seed,
                    },
                );
                [model.height(), model.width()]
            };
            let sizes: Vec<_> = (1..=STEPS).map(size_at).collect();
            let [height, width] = sizes[sizes.len() - 1];
            for (step, pair) in sizes.windows(2).enumerate() {
                let taller = (pair[1][0] - pair[0][0]).abs() / height;
                let wider = (pair[1][1] - pair[0][1]).abs() / width;
                assert!(
                    taller < MOST_HEIGHT_STEP && wider < MOST_WIDTH_STEP,
                    "{name}, seed {seed}, step {step}: {taller} taller and {wider} wider"
                );
            }
        }
    }
}

#[test]
fn a_file_of_format_1_keeps_its_size_and_outline() {
    let fields = "height = 10\n[trunk]\nlength = 1.4\n";
    let typed = parsed(fields);
    let before = Model::unscaled(&typed, typed.prime());
    let old = parsed(&format!("format = 1\n{fields}"));
    let now = Model::grow(&old, old.prime());
    assert!(before.height() > 14.0);
    assert!((now.height() / before.height() - 1.0).abs() < 0.02);
    assert!((now.width() / before.width() - 1.0).abs() < 0.05);
    assert_has_its_height(&old, 42, "the old file");
    assert_has_its_height(&typed, 42, "the typed file");

    // Saved again, it is the same plant.
    let saved = file::rewritten(&format!("format = 1\n{fields}"), &old).unwrap();
    assert!(saved.starts_with("format = 2\n"), "{saved}");
    assert_eq!(parsed(&saved), old);
}

#[test]
fn twelve_groups_of_kin_could_hybridise() {
    let list = Sandbox::new().json("plant list --json");
    let rows = list.as_array().unwrap();
    assert_eq!(rows.len(), BUILT_IN.entries.len());
    assert!(rows.iter().any(|row| row["kin"].is_null()));
    let mut groups: HashMap<&str, u32> = HashMap::new();
    for kin in rows.iter().filter_map(|row| row["kin"].as_str()) {
        *groups.entry(kin).or_default() += 1;
    }
    assert!(
        groups.values().filter(|&&species| species >= 2).count() >= 12,
        "{groups:?}"
    );
}

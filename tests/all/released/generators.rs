//! Golden hashes of what is generated, so that a change to a generator is always deliberate. A save
//! holds neither fine relief nor wild plants, so a change to those shows in every world that
//! players have.
//!
//! After a deliberate change, run this test with `WILDSEED_BLESS=1` to write
//! `tests/fixtures/golden.json` again.

use super::contents::{self, assert_keeps, hash};
use crate::support::{Sandbox, kind};
use glam::DVec2;
use serde_json::{Map, Value, json};
use std::path::Path;
use wildseed::botany::paint;
use wildseed::land::{Land, Seed, WORLD_M, atlas};
use wildseed::store::saves::Save;

const SEEDS: [&str; 3] = ["42", "31", "fern"];
const SPECIES: [&str; 6] = [
    "english-oak",
    "norway-spruce",
    "coconut-palm",
    "weeping-willow",
    "foxglove",
    "water-lily",
];
const RELIEF_SAMPLES: u32 = 4000;
/// The step of the R2 low-discrepancy sequence, which covers a square evenly.
const R2_STEP: DVec2 = DVec2::new(0.754_877, 0.569_840);

fn fine_relief(land: &Land) -> String {
    let scattered = |sample: u32| R2_STEP * f64::from(sample) % 1.0 * WORLD_M;
    let heights: Vec<f32> = (0..RELIEF_SAMPLES)
        .map(|sample| land.height(scattered(sample)))
        .collect();
    hash(bytemuck::cast_slice(&heights))
}

/// That of a land with no small forms and no landmarks, as in format 1. It must never change.
fn plain_relief(seed: &str) -> String {
    let seed = Seed::new(seed);
    let mut atlas = Land::generate(&seed, atlas::SIDE, |_, _| true)
        .unwrap()
        .atlas;
    atlas.brooks.clear();
    atlas.landmarks.clear();
    atlas.has_small_forms = false;
    fine_relief(&Land::new(&seed, atlas))
}

fn of_seed(seed: &str) -> Value {
    let sandbox = Sandbox::new();
    let places = sandbox.json(&format!("world info --seed {seed} --json"))["places"].take();
    let forest = format!("{},{}", places["forest"][0], places["forest"][1]);
    let work = format!("--clear {forest},40 --sow silver-birch@{forest},40");
    sandbox.ok(&format!(
        "world grow --save w --seed {seed} {work} --years 60"
    ));
    let world = Save::named(&sandbox.data(), "w")
        .unwrap()
        .read()
        .unwrap()
        .world;
    let census = |which: &str| {
        let command = format!("world census {which} --at {forest} --radius 150");
        hash(sandbox.ok(&command).as_bytes())
    };
    let mut meshes = Map::new();
    for id in SPECIES {
        let mesh = |level| {
            let command = format!("plant info {id} --seed {seed} --lod {level} --json");
            sandbox.json(&command)["mesh_hash"].take()
        };
        meshes.insert(id.to_owned(), json!([mesh(0), mesh(2)]));
    }
    json!({
        "atlas": contents::of_atlas(&world.land().atlas),
        "fine_relief": fine_relief(world.land()),
        "plain_relief": plain_relief(seed),
        "places": places,
        "wild_census": census(&format!("--seed {seed} --year 25")),
        "sown_census": census("--save w"),
        "meshes": meshes,
    })
}

fn textures(id: &str) -> Value {
    let skin = paint::skin(&kind(id));
    json!([
        hash(skin.sheet[0].as_flattened()),
        hash(skin.bark[0].as_flattened())
    ])
}

#[test]
fn land_plants_and_meshes_are_as_recorded() {
    let now = json!({
        "seeds": Map::from_iter(SEEDS.map(|seed| (seed.to_owned(), of_seed(seed)))),
        "textures": Map::from_iter(SPECIES.map(|id| (id.to_owned(), textures(id)))),
    });
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/golden.json");
    if std::env::var_os("WILDSEED_BLESS").is_some() {
        std::fs::write(&path, format!("{now:#}\n")).unwrap();
    }
    let golden: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert_keeps(&now, &golden, "golden");
}

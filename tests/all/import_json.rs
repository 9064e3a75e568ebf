//! EZ-Tree and FloraForge imports. The expected sizes are those that each tool's own rules grow.

use crate::support::{Sandbox, assert_mentions};
use serde_json::{Value, json};
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::{Form, FruitKind, LeafKind, Species};
use wildseed::exchange::{self, Imported};

const HEX_TINT: &str = include_str!("../fixtures/faults/ez-hex-tint.json");
const OLD_FORMAT: &str = include_str!("../fixtures/faults/ez-old-format.json");
const REED: &str = include_str!("../fixtures/faults/floraforge-reed.json");

/// So gnarled that its seed and its version decide its size.
const EZ_TREE: &str = r#"{
  "seed": 3, "type": "deciduous",
  "bark": {"type": "oak", "tint": 16777215, "textured": true, "flatShading": false, "textureScale": {"x": 1, "y": 2}},
  "branch": {"levels": 2, "angle": {"1": 50, "2": 45}, "children": {"0": 6, "1": 4}, "segments": {"0": 8},
    "length": {"0": 30, "1": 14, "2": 8}, "radius": {"0": 1}, "gnarliness": {"0": 0.3},
    "force": {"direction": {"x": 0, "y": 1, "z": 0}, "strength": -0.02}},
  "leaves": {"type": "oak", "billboard": "double", "count": 10, "size": 2, "alphaTest": 0.5},
  "trellis": {"enabled": false, "width": 10}
}"#;

const FLORAFORGE: &str = r#"{
  "name": "Lime",
  "body_plan": {"kind": "tree", "stem_count": 1, "max_height": [18, 22]},
  "trunk": {"taper": 0.6, "base_flare": 0.2, "straightness": 0.9, "thickness_ratio": 0.03},
  "branching": {"apical_dominance": 0.6, "max_depth": 3,
    "arrangement": {"type": "spiral", "angle": 137.5, "count": null},
    "branches_per_node": [2, 3], "insertion_angle": {"base": [60, 70], "tip": [30, 40]}, "length_profile": "dome",
    "child_length_ratio": 0.7, "child_thickness_ratio": 0.6, "gravity_response": 0.3, "randomness": 0.3},
  "crown": {"shape": "oval", "crown_base": 0.2, "aspect_ratio": 1.0, "density": 0.6, "asymmetry": 0},
  "foliage": {"leaf_type": "broadleaf", "leaf_size": [0.03, 0.06], "cluster_strategy": {"type": "clusters", "count": 3},
    "droop": 0.2, "coverage": 0.5},
  "color": {"bark": {"h": 30, "s": 0.2, "l": 0.3}, "leaf": {"h": 120, "s": 1, "l": 0.25}, "leaf_variance": null}
}"#;

/// The file with new values at paths such as `branch.length.0`.
fn edited(text: &str, changes: &[(&str, Value)]) -> String {
    let mut root: Value = serde_json::from_str(text).unwrap();
    for (path, value) in changes {
        let mut place = &mut root;
        for key in path.split('.') {
            place = &mut place[key];
        }
        *place = value.clone();
    }
    root.to_string()
}

fn try_import(text: &str) -> Result<Imported, String> {
    let sandbox = Sandbox::new();
    sandbox.write("plant.json", text);
    match exchange::read(&sandbox.path("plant.json")) {
        Ok(mut plants) => Ok(plants.remove(0)),
        Err(error) => Err(format!("{error:#}")),
    }
}

fn import(text: &str) -> Imported {
    try_import(text).unwrap()
}

/// What the import says that it lost.
fn losses(text: &str) -> String {
    import(text).lost.join("\n")
}

/// The median height and width of a few plants of the species' middle height.
fn median_size(species: &Species) -> [f32; 2] {
    let mut species = species.clone();
    species.about.height_variation = 0.0;
    let prime = species.prime();
    let models = [1, 2, 3, 4, 5].map(|seed| Model::grow(&species, Individual { seed, ..prime }));
    let median = |mut values: [f32; 5]| {
        values.sort_by(f32::total_cmp);
        values[2]
    };
    [
        median(models.each_ref().map(Model::height)),
        median(models.each_ref().map(Model::width)),
    ]
}

#[track_caller]
fn assert_size(text: &str, height_m: f32, width_m: f32) {
    let [height, width] = median_size(&import(text).species);
    assert!(
        (height / height_m - 1.0).abs() < 0.08,
        "{height} m tall, not {height_m}"
    );
    assert!(
        (width / width_m - 1.0).abs() < 0.2,
        "{width} m wide, not {width_m}"
    );
}

/// The same file with every number and boolean in quotes.
fn quoted(value: &Value) -> Value {
    match value {
        Value::Number(_) | Value::Bool(_) => Value::String(value.to_string()),
        Value::Array(items) => Value::Array(items.iter().map(quoted).collect()),
        Value::Object(members) => Value::Object(
            members
                .iter()
                .map(|(key, member)| (key.clone(), quoted(member)))
                .collect(),
        ),
        other => other.clone(),
    }
}

#[test]
fn an_ez_tree_has_the_size_that_its_seed_and_version_give_it() {
    assert_size(EZ_TREE, 7.9, 7.7);
    assert_size(&edited(EZ_TREE, &[("seed", json!(5))]), 9.2, 7.8);
    assert_size(
        &edited(EZ_TREE, &[("bark.type", json!("Bark001"))]),
        9.25,
        7.75,
    );
}

#[test]
fn the_old_ez_tree_format_is_understood() {
    assert_size(OLD_FORMAT, 20.4, 9.3);
    let imported = import(OLD_FORMAT);
    assert_eq!(imported.species.about.form, Form::Conifer);
    assert_eq!(imported.species.crown.levels, 2);
    assert!(
        !imported.lost.join("\n").contains("not understood"),
        "{:?}",
        imported.lost
    );
}

#[test]
fn a_tint_reads_the_same_however_it_is_written() {
    assert_size(HEX_TINT, 10.5, 12.4);
    let colour = |tint: Value| {
        import(&edited(HEX_TINT, &[("leaves.tint", tint)]))
            .species
            .leaf
            .colour
    };
    let from_number = colour(json!(0xe0f0a0));
    for spelling in ["0xe0f0a0", "0XE0F0A0", "#e0f0a0", "14741664"] {
        assert_eq!(colour(json!(spelling)), from_number, "{spelling}");
    }
    assert_ne!(colour(json!(0xffffff)), from_number);
}

#[test]
fn a_plant_without_leaves_there_has_none_here() {
    let bare_tree = edited(EZ_TREE, &[("leaves.size", json!(0))]);
    let bare_pole = edited(
        FLORAFORGE,
        &[("branching.branches_per_node", json!([0, 0]))],
    );
    for text in [bare_tree, bare_pole] {
        assert_eq!(import(&text).species.leaf.kind, LeafKind::None);
    }
}

#[test]
fn a_floraforge_crown_has_the_size_that_its_shape_gives_it() {
    let shaped = |shape: &str| edited(FLORAFORGE, &[("crown.shape", json!(shape))]);
    assert_size(FLORAFORGE, 22.2, 17.4);
    assert_size(&shaped("weeping"), 24.7, 21.2);
    // The crown is 16 m deep, and its aspect ratio is 1.
    assert_size(&shaped("columnar"), 22.4, 0.35 * 16.0);
    assert_eq!(import(&shaped("fan_top")).species.about.form, Form::Palm);
}

#[test]
fn a_floraforge_trunk_keeps_its_taper() {
    for taper in [0.25_f32, 1.0] {
        let species = import(&edited(FLORAFORGE, &[("trunk.taper", json!(taper))])).species;
        assert_eq!(species.stems[0].taper, taper);
    }
}

#[test]
fn a_reed_is_a_clump_of_stalks_and_coverage_is_the_share_with_a_brown_head() {
    assert_size(REED, 2.14, 0.62);
    let reed = import(REED).species;
    assert_eq!(reed.bole.clump, 12);
    assert_eq!(reed.fruit.count, 1.0);
    assert_ne!(reed.fruit.kind, FruitKind::None);
    let [red, green, blue] = reed.fruit.colour.0;
    assert!(
        red > green && green > blue,
        "the heads are {}",
        reed.fruit.colour
    );
    let [red, green, _] = reed.bark.colour.0;
    assert!(green > red, "the stalks are {}", reed.bark.colour);

    let fruit = |coverage: f32| {
        import(&edited(REED, &[("foliage.coverage", json!(coverage))]))
            .species
            .fruit
    };
    assert_eq!(fruit(0.5).count, 0.5);
    assert_eq!(fruit(0.0).kind, FruitKind::None);
}

#[test]
fn numbers_and_booleans_read_the_same_in_quotes() {
    let on_a_trellis = edited(EZ_TREE, &[("trellis.enabled", json!(true))]);
    let in_water = edited(
        FLORAFORGE,
        &[
            ("placement.aquatic", json!(true)),
            ("body_plan.max_height", json!(12.5)),
        ],
    );
    for text in [on_a_trellis, in_water, OLD_FORMAT.to_owned()] {
        let plain = import(&text);
        let in_quotes = import(&quoted(&serde_json::from_str(&text).unwrap()).to_string());
        assert_eq!(plain.species, in_quotes.species);
        assert_eq!(plain.lost, in_quotes.lost);
    }
}

#[test]
fn a_file_that_is_fully_understood_gets_no_complaint() {
    for text in [EZ_TREE, FLORAFORGE] {
        let lost = losses(text);
        for complaint in ["not understood", " = ", "guessed", "its size"] {
            assert!(!lost.contains(complaint), "{lost}");
        }
    }
}

#[test]
fn what_is_not_understood_is_named() {
    for (text, path, value) in [
        (EZ_TREE, "branch.lenght", json!({"0": 60})),
        (EZ_TREE, "branch.length.4", json!(3)),
        (EZ_TREE, "branch.levels", json!(5)),
        (EZ_TREE, "type", json!("palm")),
        (EZ_TREE, "leaves.type", json!("ginkgo")),
        (EZ_TREE, "leaves.tint", json!("green")),
        (OLD_FORMAT, "maturity", json!(0.5)),
        (FLORAFORGE, "crown.shape", json!("pyramid")),
        (FLORAFORGE, "crown.lean", json!(0.4)),
        (FLORAFORGE, "body_plan.kind", json!(7)),
        (FLORAFORGE, "body_plan.stem_count", json!(-4)),
        (FLORAFORGE, "placement.biomes", json!(["Forest", "Tundra"])),
    ] {
        assert_mentions(&losses(&edited(text, &[(path, value)])), &[path]);
    }
    assert_mentions(&losses(REED), &["guessed", "trunk"]);
}

#[test]
fn a_size_that_cannot_be_reached_is_reported() {
    let giant = edited(FLORAFORGE, &[("body_plan.max_height", json!([300, 300]))]);
    assert_mentions(&losses(&giant), &["its size"]);
}

#[test]
fn a_value_of_the_wrong_type_is_refused_by_name() {
    for (text, path, value) in [
        (EZ_TREE, "branch.length", json!(40)),
        (EZ_TREE, "leaves", json!("oak")),
        (EZ_TREE, "leaves.size", json!(true)),
        (EZ_TREE, "trellis.enabled", json!("perhaps")),
        (
            FLORAFORGE,
            "body_plan.max_height",
            json!({"min": 3, "max": 4}),
        ),
        (FLORAFORGE, "body_plan.max_height", json!([3])),
        (FLORAFORGE, "color.leaf", json!("#336633")),
        (FLORAFORGE, "trunk.taper", json!("steep")),
    ] {
        let Err(message) = try_import(&edited(text, &[(path, value)])) else {
            panic!("{path} was accepted")
        };
        assert_mentions(&message, &[path, "expected"]);
    }
}

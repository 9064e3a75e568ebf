//! `plant import`: other tools' files come in.

use crate::support::{Sandbox, assert_mentions};

pub const ARBARO: &str = r#"<?xml version="1.0"?>
<arbaro><species name="../test_fir">
  <param name="Levels" value="5"/><param name="Scale" value="9"/><param name="Ratio" value="0.02"/><param name="Shape" value="0"/>
  <param name="1Branches" value="30"/><param name="1Length" value="0.3"/><param name="1DownAngle" value="80"/><param name="Flare" value="99"/>
  <param name="Leaves" value="20"/><param name="LeafShape" value="disc3"/>
</species></arbaro>"#;
pub const EZ_TREE: &str = r#"{"type": "evergreen", "branch": {"levels": 1, "length": {"0": 40, "1": 12}, "children": {"0": 50}, "angle": {"1": 95},
  "gnarliness": {"0": 0.01, "1": 0.02}, "start": {"1": 0.2}}, "leaves": {"type": "pine", "count": 20, "size": 1.5}, "trellis": {"enabled": true}}"#;
pub const HERBARIUM: &str = r#"{"plants": [
  {"name": "CON", "species": {"body_plan": {"kind": "shrub", "stem_count": 4, "max_height": [2, 3]}, "crown": {"aspect_ratio": 1.4, "crown_base": 0.1}, "foliage": {"leaf_type": "broadleaf", "droop": null}},
   "placement": {"biomes": ["Desert"], "max_moisture": 0.3}},
  {"name": "葦 \"tall\"", "species": {"body_plan": {"kind": "reed", "max_height": [1.5, 2.5]}}, "placement": null}]}"#;

#[test]
fn each_tools_file_imports_at_its_size_and_says_what_was_lost() {
    let sandbox = Sandbox::new();
    for (text, id, heights_m, lost) in [
        (
            ARBARO,
            "test-fir",
            8.5..10.5,
            &["last 1 of its 5 levels", "trunk.flare = 99"][..],
        ),
        (EZ_TREE, "source", 9.0..11.5, &["trellis"]),
        (
            HERBARIUM,
            "plant-con",
            2.4..3.2,
            &["biomes", "葦-tall.toml"],
        ),
    ] {
        // The ending says nothing of the kind.
        sandbox.write("source.txt", text);
        assert_mentions(&sandbox.ok("plant import source.txt out"), lost);
        let info = sandbox.json(&format!("plant info out/{id}.toml --json"));
        let height_m = info["height_m"].as_f64().unwrap();
        assert!(heights_m.contains(&height_m), "{info}");
        assert!(info["leaves"].as_u64() > Some(100), "{info}");
    }
    assert_mentions(
        &sandbox.read("out/plant-con.toml"),
        &["name = \"CON\"", "min_temperature = 15"],
    );
    assert_mentions(
        &sandbox.read("out/葦-tall.toml"),
        &["葦 \"tall\"", "water_depth"],
    );
}

#[test]
fn an_import_replaces_no_file_and_keeps_our_own_as_it_is() {
    let sandbox = Sandbox::new();
    let text = "# My notes\nname = \"Rowan\"\n";
    sandbox.write("rowan.toml", text);
    sandbox.write("out/rowan.toml", "precious");
    assert_mentions(
        &sandbox.ok("plant import rowan.toml out"),
        &["rowan-2.toml", "taken"],
    );
    assert_eq!(sandbox.read("out/rowan.toml"), "precious");
    assert_eq!(sandbox.read("out/rowan-2.toml"), text);
}

#[test]
fn a_bad_import_names_its_cause_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (text, parts) in [
        (
            ARBARO.replace("0.02", "0,02"),
            &["line 3", "Ratio", "decimal point"][..],
        ),
        (ARBARO[..90].to_owned(), &["not valid XML"]),
        ("<svg/>".to_owned(), &["not from Arbaro"]),
        (
            EZ_TREE.replace("40", "\"long\""),
            &["branch.length.0", "long"],
        ),
        (
            HERBARIUM.replace(
                "\"body_plan\": {\"kind\": \"reed\"",
                "\"plan\": {\"kind\": \"reed\"",
            ),
            &["plants[1]", "body_plan"],
        ),
        ("{}".to_owned(), &["EZ-Tree", "FloraForge"]),
    ] {
        sandbox.write("bad", text);
        let outcome = sandbox.run("plant import bad out");
        assert_eq!(outcome.code, 1);
        assert_mentions(&outcome.err, parts);
    }
    assert!(!sandbox.path("out").exists());
}

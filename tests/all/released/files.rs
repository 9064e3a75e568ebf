//! A player's files from the first release.

use super::contents::{self, assert_keeps};
use super::interface::assert_has_the_fields_of;
use super::{data_folder, expected, fixtures};
use crate::support::assert_mentions;
use wildseed::benchmark::report::Baseline;
use wildseed::ecology::PATCH_M;
use wildseed::game::snapshot::Snapshot;
use wildseed::quality::GpuClass;
use wildseed::store::drafts;
use wildseed::store::library::Library;
use wildseed::store::saves::Save;
use wildseed::store::settings::Settings;

const NAME: &str = "Élan’s valley";

#[test]
fn a_played_save_opens_whole() {
    let sandbox = data_folder();
    let save = Save::named(&sandbox.data(), NAME).unwrap();
    assert_keeps(
        &contents::of_save(&save.label, &save.read().unwrap()),
        &expected("save.json"),
        "save",
    );
}

#[test]
fn a_played_save_loses_nothing_when_it_is_saved_again_and_grows_on_for_a_century() {
    let sandbox = data_folder();
    let old = Save::named(&sandbox.data(), NAME).unwrap();
    old.clone()
        .claim()
        .unwrap()
        .write(&old.read().unwrap(), None)
        .unwrap();
    let mut new = Save::named(&sandbox.data(), NAME).unwrap();
    new.label.saved_at = old.label.saved_at;
    let mut snapshot = new.read().unwrap();
    assert_keeps(
        &contents::of_save(&new.label, &snapshot),
        &expected("save.json"),
        "save",
    );

    let _ = snapshot.world.grow_to(snapshot.world.year() + 100);
    let mut plants = snapshot
        .world
        .tended()
        .patches()
        .flat_map(|patch| patch.plants());
    assert!(plants.any(|plant| plant.generation > 1 && plant.age < 10.0));
}

#[test]
fn a_played_save_keeps_its_plants_sowings_and_its_varieties_names() {
    let sandbox = data_folder();
    let Snapshot { world, journal, .. } =
        Save::named(&sandbox.data(), NAME).unwrap().read().unwrap();
    // Version 0.1 counted a plant toward the sowing of its species that was nearest to its patch.
    for patch in world.tended().patches() {
        let middle = (patch.index().as_dvec2() + 0.5) * PATCH_M;
        for plant in patch.plants().filter(|plant| plant.generation > 0) {
            let own = &journal.lineages[plant.lineage.unwrap()];
            assert_eq!(own.species, world.wilds().species[plant.species].id);
            let mut rivals = journal
                .lineages
                .iter()
                .filter(|other| other.species == own.species);
            assert!(
                rivals.all(
                    |other| other.place().distance(middle) + 0.1 > own.place().distance(middle)
                )
            );
        }
    }

    let poppy = &world.wilds().species[world.wilds().find("common-poppy").unwrap()];
    let variety = &journal.varieties[journal.lineages[10].variety.unwrap()];
    assert_eq!(
        journal.packet_title(poppy, journal.satchel.last().unwrap()),
        variety.title(poppy)
    );
    assert!(journal.pedigree.contains_key(&variety.genet()));
}

#[test]
fn species_files_open_with_every_field_and_picture() {
    let sandbox = data_folder();
    let library = Library::open(&sandbox.data());
    assert_eq!(library.problems, [""; 0]);
    for (id, released) in expected("species.json").as_object_mut().unwrap() {
        let kind = &library.get(id).unwrap().kind;
        // One that grew well past or short of its `height` now states the height that it had. The
        // next test holds it to that.
        if ["ez-old-format", "pond-reed", "helix-forks", "garden-rowan"].contains(&id.as_str()) {
            released["fields"].as_object_mut().unwrap().remove("height");
        }
        assert_keeps(&contents::of_species(kind), released, id);
    }
}

#[test]
fn stored_species_keep_their_size_and_their_stems() {
    let sandbox = data_folder();
    for (id, released) in expected("shapes.json").as_object().unwrap() {
        let now = sandbox.json(&format!("plant info {id} --json"));
        assert_eq!(now["orders"], released["orders"], "{id}");
        assert_eq!(now["stems"], released["stems"], "{id}");
        let ratio =
            |figure: &str| now[figure].as_f64().unwrap() / released[figure].as_f64().unwrap();
        let outline = ratio("width_m") / ratio("height_m");
        assert!((outline - 1.0).abs() < 0.06, "{id}: {outline}");
        if id == "typed" {
            // It names no format, and so has the height that it asks for.
            assert_eq!(now["height_m"], 3.237);
        } else {
            assert!((ratio("height_m") - 1.0).abs() < 0.06, "{id}");
        }
    }
}

#[test]
fn settings_open_whole_and_are_saved_whole() {
    let sandbox = data_folder();
    let load = || {
        let (settings, problem) = Settings::for_adapter(GpuClass::Software).load(&sandbox.data());
        assert!(problem.is_none(), "{problem:?}");
        settings
    };
    assert_keeps(
        &contents::of_settings(load()),
        &expected("settings.json"),
        "settings",
    );
    load().save(&sandbox.data()).unwrap();
    assert_keeps(
        &contents::of_settings(load()),
        &expected("settings.json"),
        "settings",
    );
}

#[test]
fn an_unsaved_draft_is_offered_whole() {
    let sandbox = data_folder();
    let drafts = drafts::left_over(&sandbox.data(), &Library::open(&sandbox.data()));
    let [(_, edit)] = &drafts[..] else {
        panic!("there are {} drafts", drafts.len())
    };
    let mut released = expected("species.json")["garden-rowan"].take();
    released["fields"]["height"] = "7.5".into();
    assert_keeps(&contents::of_species(&edit.species), &released, "draft");
    assert_eq!(
        edit.source.path,
        Some(sandbox.data().species().join("garden-rowan.toml"))
    );
}

#[test]
fn a_report_opens() {
    let median_ms = Baseline::read(&fixtures().join("data/report.json"))
        .unwrap()
        .median_ms;
    let report: serde_json::Value =
        serde_json::from_str(&data_folder().read("report.json")).unwrap();
    assert_eq!(Some(median_ms), report["p50_frame_ms"].as_f64());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_new_report_has_every_field_of_an_old_one_and_is_compared_with_it() {
    let sandbox = data_folder();
    let benchmark = "--benchmark smoke --headless --size 160x90 --frames 3";
    let outcome = sandbox.run(&format!(
        "{benchmark} --report new.json --compare report.json"
    ));
    let [new, old] =
        ["new.json", "report.json"].map(|name| serde_json::from_str(&sandbox.read(name)).unwrap());
    assert_has_the_fields_of(&new, &old, "report");
    let (_, changes) = outcome
        .out
        .split_once("before")
        .expect("a table of changes");
    let figures = old
        .as_object()
        .unwrap()
        .keys()
        .filter(|name| name.ends_with("_ms") || name.ends_with("_mb"));
    assert_mentions(changes, &figures.map(String::as_str).collect::<Vec<_>>());
}

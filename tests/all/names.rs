//! The names of places, the player's own names for them, and the map that fills in.

use crate::lands::{begin, every_world};
use crate::player::{Player, snapshot_at, write_save};
use crate::support::{FULL, Sandbox};
use egui::Role;
use egui_kittest::kittest::by;
use glam::DVec2;
use std::collections::BTreeSet;
use wildseed::ecology::ranges::chronicle::{Event, Happening};
use wildseed::game::flight::Controls;
use wildseed::game::journal::Journal;
use wildseed::game::map::{Area, Layer};
use wildseed::game::places::Place;
use wildseed::game::requests::{Board, Kind, Poster};
use wildseed::game::tidings::Tiding;
use wildseed::land::toponym::Feature;
use wildseed::land::{LandKind, Seed};
use wildseed::world::World;
use winit::keyboard::KeyCode;

#[test]
fn rivers_peaks_lakes_woods_and_islands_each_have_a_name_of_their_own() {
    for land in every_world().map(|wilds| &wilds.land) {
        let (toponyms, kind) = (land.toponyms(), land.atlas.kind);
        let names: BTreeSet<_> = toponyms.iter().map(|toponym| &toponym.name).collect();
        assert_eq!(names.len(), toponyms.len());
        assert!(
            names
                .iter()
                .all(|name| !name.contains(['{', '<', '|']) && !name.ends_with(char::is_numeric)),
            "{names:?}"
        );
        let islands = if kind == LandKind::Archipelago { 8 } else { 0 };
        for (feature, least) in [
            (Feature::River, 15),
            (Feature::Peak, 2),
            (Feature::Lake, 2),
            (Feature::Wood, 10),
            (Feature::Island, islands),
        ] {
            let count = toponyms
                .iter()
                .filter(|toponym| toponym.feature == feature)
                .count();
            assert!(count >= least, "{kind:?}: {count} of {feature:?}");
        }
    }
}

#[test]
fn the_north_and_the_south_name_things_differently() {
    let rivers = FULL
        .land
        .toponyms()
        .iter()
        .filter(|toponym| toponym.feature == Feature::River);
    let (northern, southern): (Vec<_>, Vec<_>) =
        rivers.partition(|river| river.name.ends_with("elva"));
    assert!(northern.len() >= 3 && northern.iter().all(|river| river.at.x > 40_000.0));
    assert!(southern.iter().all(|river| river.at.x < 53_000.0));
}

#[test]
fn the_chronicle_and_requests_use_the_names() {
    let land = &FULL.land;
    let wood = land
        .toponyms()
        .iter()
        .find(|toponym| toponym.feature == Feature::Wood)
        .unwrap();
    let fire = Event {
        year: 10,
        at: wood.at,
        what: Happening::Fire { hectares: 40.0 },
    };
    let tiding = Tiding::of(&FULL, &Journal::default(), &fire);
    assert!(
        tiding.text.contains(&format!("in {}", wood.name)),
        "{}",
        tiding.text
    );

    let world = World::new(Seed::default(), FULL.clone());
    let names_a_place = |village| {
        let poster = Poster {
            world: &world,
            village,
            player: &Default::default(),
        };
        let request = poster.request(&Board::default(), Kind::Pond, 0);
        request.is_some_and(|request| {
            land.toponyms()
                .iter()
                .any(|toponym| request.text.contains(&toponym.name))
        })
    };
    assert!(land.atlas.villages.iter().any(names_a_place));
}

#[test]
fn a_new_name_takes_the_place_of_the_whole_old_one_and_stays_text() {
    let mut journal = Journal::default();
    journal.rename_place("Ben Mor", "  Ben Mor of {map}\n");
    journal.rename_place("Ben Morish", "森");
    let words = "On Ben Morish, Ben Mor and Ben Morvane.";
    assert_eq!(
        journal.in_own_names(words),
        "On 森, Ben Mor of {map} and Ben Morvane."
    );
    journal.rename_place("Ben Mor", " ");
    journal.rename_place("Ben Morish", "Ben Morish");
    assert!(journal.place_names.is_empty());
}

#[test]
fn the_map_fills_in_as_the_player_goes() {
    let start = Place::Spawn.camera(&FULL);
    let far_off = FULL
        .land
        .atlas
        .villages
        .iter()
        .map(|village| village.middle)
        .find(|at| at.distance(start.ground()) > 8000.0)
        .unwrap();
    let mut game = begin(&FULL, start);
    game.play(&Controls::default(), 0.02);
    assert!(
        game.journal
            .has_surveyed(start.ground() + DVec2::splat(700.0))
    );
    assert!(!game.journal.has_surveyed(far_off));

    let area = Area {
        middle: far_off,
        size_m: 1000.0,
    };
    let picture = |journal: &Journal| {
        Layer::Relief.draw_surveyed(&FULL, 0, (area, 32), journal.survey.as_ref())
    };
    let whole = Layer::Relief.draw(&FULL, 0, area, 32);
    assert_ne!(picture(&game.journal), whole);
    game.travel(far_off);
    game.play(&Controls::default(), 0.02);
    assert_eq!(picture(&game.journal), whole);
    assert!(game.journal.has_surveyed(start.ground()));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_player_renames_a_village_and_names_a_pin_on_the_map() {
    let sandbox = Sandbox::new();
    let snapshot = snapshot_at(Place::Village);
    let land = snapshot.world.land().clone();
    let given = land.name_of(land.nearest_village(snapshot.camera.ground()).unwrap());
    write_save(&sandbox, "home", &snapshot);
    let mut player = Player::at_the_menu(&sandbox);
    player.click("Continue");
    player.until_screen("Playing");
    player.tap(KeyCode::KeyM);
    player.find_label(given);
    for name in ["Much Wending", "my oaks"] {
        player.click("Rename");
        player.type_text(name);
        player.tap(KeyCode::Enter);
        player.find_label(name);
        player.click(if name == "my oaks" { "Unpin" } else { "Pin" });
    }
    player.find_label("Much Wending");
    let journal = &player.game().journal;
    assert_eq!(journal.place_name(given), "Much Wending");
    assert!(journal.pins.is_empty() && journal.pin_names.is_empty());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn new_world_shows_the_land_and_begins_where_it_is_clicked() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_the_menu(&sandbox);
    player.click("New World");
    player.click("Volcano");
    player.until(|player| player.app.screen().is_ready(&player.app.services));
    player.click_widget(by().role(Role::Canvas));
    player.find("mm of rain");
    player.click("Begin");
    player.until_screen("Playing");
    let game = player.game();
    assert_eq!(game.world().land().atlas.kind, LandKind::Volcano);
    assert!(game.camera.ground().distance(DVec2::splat(32_768.0)) < 2000.0);
}

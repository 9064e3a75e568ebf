//! The tiles and stands around the camera, as it moves and as years pass.

use crate::support::{BUILT_IN, COARSE_SIDE, WILDS, game, kind, wilds};
use glam::{DVec2, DVec3};
use std::collections::{HashMap, HashSet};
use wildseed::botany::Kind;
use wildseed::botany::species::Species;
use wildseed::ecology::{Plant, Storey, Tended, Wilds};
use wildseed::game::Game;
use wildseed::game::flight::Controls;
use wildseed::game::places::{Place, likely_around};
use wildseed::land::Seed;
use wildseed::scene::distance_to;
use wildseed::scene::ground::{COVER_SIDE, SPANS, Tile, TileKey};
use wildseed::scene::plants::ALL_YEAR;
use wildseed::stream::LOADING_REACH;
use wildseed::stream::tile::{renew_tile, sample_tile};

fn tile(level: u32, x: i32, z: i32) -> Tile {
    sample_tile(&WILDS, &Tended::new(0), TileKey { level, x, z }, 0)
}

/// One frame of a tenth of a second, in which time races.
fn time_lapse(game: &mut Game, years_a_second: f64) {
    let controls = Controls {
        years_a_second,
        ..Controls::default()
    };
    game.step(&controls, 0.1);
}

fn plants_around(wilds: &Wilds, at: DVec2) -> Vec<Plant> {
    Tended::new(0).census(wilds, at, 250.0)
}

#[test]
fn neighbouring_chunks_agree_along_their_edges() {
    for (level, x, z) in [(0, 120, 131), (0, 70, 50), (2, 30, 33), (5, 3, 4)] {
        let here = tile(level, x, z);
        let north = tile(level, x + 1, z);
        let east = tile(level, x, z + 1);
        assert!(here.highest > here.lowest);
        for step in 0..=SPANS {
            assert_eq!(here.height(SPANS, step), north.height(0, step));
            assert_eq!(here.height(step, SPANS), east.height(step, 0));
        }
        for step in 0..COVER_SIDE {
            assert_eq!(
                here.cover[step * COVER_SIDE + COVER_SIDE - 1],
                north.cover[step * COVER_SIDE]
            );
            assert_eq!(
                here.cover[(COVER_SIDE - 1) * COVER_SIDE + step],
                east.cover[step]
            );
        }
    }
}

#[test]
fn a_renewed_tile_is_as_one_that_is_sampled_afresh() {
    const LATER_YEAR: i32 = 300;

    let key = TileKey::around(Place::River.camera(&WILDS).ground(), 1);
    let first = sample_tile(&WILDS, &Tended::new(0), key, 0);
    let renewed = renew_tile(&WILDS, &Tended::new(0), first.clone(), LATER_YEAR);
    assert!(renewed.cover != first.cover);
    assert!(renewed.cover == sample_tile(&WILDS, &Tended::new(0), key, LATER_YEAR).cover);
}

#[test]
fn a_ring_shares_its_heights_with_the_finer_one_inside_it() {
    let fine = tile(0, 120, 130);
    let coarse = tile(1, 60, 65);
    for x in 0..=SPANS / 2 {
        for z in 0..=SPANS / 2 {
            assert_eq!(fine.height(x * 2, z * 2), coarse.height(x, z));
        }
    }
}

#[test]
fn the_window_follows_the_camera_and_lets_go_of_what_is_behind() {
    let mut game = game(Place::Forest.camera(&WILDS));
    game.stream.wait();
    let before: HashSet<_> = game.stream.stands().map(|stand| stand.key).collect();
    assert!(game.stream.plant_count() > 10_000);
    let sideways = Controls {
        thrust: DVec3::Z,
        speed: 3000.0,
        years_a_second: 0.0,
    };
    game.step(&sideways, 1.0);
    game.stream.wait();
    assert_eq!(game.stream.progress(), 1.0);
    assert!(
        game.stream
            .stands()
            .all(|stand| !before.contains(&stand.key))
    );
    let underfoot = |key: &TileKey| {
        key.level == 0 && distance_to(game.camera.ground(), key.corner(), key.size_m()) == 0.0
    };
    assert!(game.stream.tiles().keys().any(underfoot));
}

#[test]
fn plants_follow_the_site() {
    let ids = |place: Place| -> HashSet<_> {
        let plants = plants_around(&WILDS, place.camera(&WILDS).ground());
        plants
            .iter()
            .map(|plant| WILDS.species[plant.species].id.as_str())
            .collect()
    };
    let forest = ids(Place::Forest);
    let conifers = ids(Place::Conifers);
    let rainforest = ids(Place::Rainforest);
    assert!(
        forest.contains("european-beech") && forest.contains("english-oak"),
        "{forest:?}"
    );
    assert!(
        conifers.contains("norway-spruce") && !conifers.contains("english-oak"),
        "{conifers:?}"
    );
    assert!(
        !rainforest.is_empty() && rainforest.is_disjoint(&forest),
        "{rainforest:?}"
    );
}

#[test]
fn a_new_species_grows_wild_only_where_it_can_live() {
    let mine = Kind::new(Species {
        id: "mine".to_owned(),
        ..Species::clone(&kind("english-oak"))
    });
    let species = BUILT_IN.kinds().into_iter().chain([mine]).collect();
    let with_mine = wilds(&Seed::default(), COARSE_SIDE, species);
    let [forest, rainforest] =
        [Place::Forest, Place::Rainforest].map(|place| place.camera(&WILDS).ground());
    assert!(
        plants_around(&with_mine, forest)
            .iter()
            .any(|plant| with_mine.species[plant.species].id == "mine")
    );
    assert_eq!(
        plants_around(&with_mine, rainforest),
        plants_around(&WILDS, rainforest)
    );
}

const YEAR_START: usize = 0;
const YEAR_END: usize = 1;

/// The scale of each plant of the canopy by its place, at the start or the end of the year.
fn canopy_scales(game: &Game, moment: usize) -> HashMap<(i32, i32, u16), u16> {
    let stands = game
        .stream
        .stands()
        .filter(|stand| stand.key.storey == Storey::Canopy);
    let shown = stands
        .flat_map(|stand| stand.instances())
        .filter(|plant| plant.shown[moment] == ALL_YEAR[moment]);
    shown
        .map(|plant| ((plant.x, plant.z, plant.shape), plant.scale[moment]))
        .collect()
}

#[test]
fn plants_grow_through_the_year_and_do_not_jump_at_its_turn() {
    let mut game = game(Place::Forest.camera(&WILDS));
    game.stream.wait();
    let start = canopy_scales(&game, YEAR_START);
    let end = canopy_scales(&game, YEAR_END);
    let grown = end
        .iter()
        .filter(|(plant, scale)| start.get(plant).is_some_and(|before| before < scale));
    assert!(grown.count() > end.len() / 2);
    while game.calendar().year() == 0 {
        time_lapse(&mut game, 1.0);
        game.stream.wait();
    }
    let next = canopy_scales(&game, YEAR_START);
    let kept: Vec<_> = next
        .iter()
        .filter_map(|(plant, scale)| Some((end.get(plant)?, scale)))
        .collect();
    assert!(kept.len() > next.len() * 9 / 10);
    assert!(kept.iter().all(|(before, after)| before == after));
    assert!(
        game.stream
            .stands()
            .all(|stand| stand.key.storey == Storey::Ground || stand.year == 1)
    );
}

#[test]
fn a_stand_that_is_stepped_on_is_the_one_that_would_be_made_afresh() {
    let mut game = game(Place::Forest.camera(&WILDS));
    game.stream.wait();
    assert_eq!(game.stream.near_progress(), 1.0);
    assert_eq!(game.stream.trees_m(), game.stream.reach().canopy_m);
    while game.calendar().year() < 9 {
        time_lapse(&mut game, 5.0);
    }
    game.stream.wait();
    let mut afresh = Game::new(game.snapshot(), game.stream.reach());
    assert!(
        afresh.stream.trees_m() < game.stream.trees_m(),
        "the ground's canopy stands in for trees that have not come"
    );
    afresh.stream.wait();
    assert_eq!(afresh.hash(), game.hash());
}

#[test]
fn a_stand_that_is_mended_after_the_players_work_is_the_one_that_would_be_made_afresh() {
    let mut game = game(Place::Forest.camera(&WILDS));
    game.stream.wait();
    let mut hashes = HashSet::from([game.hash()]);
    for (name, work) in [
        ("felling", Game::fell_ahead as fn(&mut Game)),
        ("sowing", Game::sow_ahead),
        ("felling again", Game::fell_ahead),
    ] {
        work(&mut game);
        game.follow();
        game.stream.wait();
        assert!(hashes.insert(game.hash()), "{name} changed nothing");
    }
    let mut afresh = Game::new(game.snapshot(), game.stream.reach());
    afresh.stream.wait();
    assert_eq!(afresh.hash(), game.hash());
    for (mended, afresh) in game.stream.stands().zip(afresh.stream.stands()) {
        assert_eq!(mended.cover, afresh.cover);
        assert_eq!(mended.root_plates.len(), afresh.root_plates.len());
    }
}

#[test]
fn the_ground_follows_a_fire_and_never_goes_back_in_time() {
    use wildseed::ecology::calamities::{self, Cause};

    let calamities = calamities::during(&WILDS.land, WILDS.ages, 10..20);
    let fire = calamities
        .iter()
        .find(|calamity| calamity.cause == Cause::Fire)
        .unwrap();
    let above = glam::DVec3::new(fire.middle.x, 2000.0, fire.middle.y);
    let mut game = crate::support::game(wildseed::scene::Camera::new(above, 0.0, 0.0));
    game.stream.set_reach(wildseed::scene::Reach {
        canopy_m: 1.0,
        understorey_m: 1.0,
        ground_layer_m: 1.0,
        terrain_m: 1.0,
        ring_tiles: 0.01,
    });
    let mut years = Vec::new();
    for _ in 0..70 {
        game.leap(0.0, 1.0, true);
        game.stream.wait();
        let tile = &game.stream.tiles()[&TileKey::around(fire.middle, 0)];
        let is_burnt = tile.cover.iter().any(|cover| cover.burnt > 0);
        let age = game.world().year() - fire.year;
        assert!(is_burnt || age != 0);
        assert!(!is_burnt || (0..20).contains(&age), "{age}");
        years.push(tile.year);
    }
    assert!(years.is_sorted() && years[69] > 50, "{years:?}");
}

#[test]
fn what_is_painted_ahead_for_a_saved_world_is_most_of_what_it_shows() {
    for place in [Place::Forest, Place::Meadow, Place::Savanna] {
        let mut game = game(place.camera(&WILDS));
        game.stream.set_reach(LOADING_REACH);
        game.follow();
        game.stream.wait();
        let scene = game.scene();
        let shapes = scene.stands.iter().flat_map(|stand| stand.shapes());
        let shown: HashSet<_> = shapes
            .map(|&(shape, _)| &scene.shapes[usize::from(shape)].kind.id)
            .collect();
        let likely = likely_around(game.world(), game.camera.ground());
        let hits = likely
            .iter()
            .filter(|kind| shown.contains(&kind.id))
            .count();
        let counts = [hits, shown.len(), likely.len()];
        assert!(3 * hits > 2 * shown.len().max(likely.len()), "{counts:?}");
    }
}

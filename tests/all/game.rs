//! The rules of play: feet, tools and rest.

use crate::gardener::Gardener;
use crate::support::FULL;
use glam::{DVec2, DVec3, Vec3Swizzles};
use wildseed::ecology::condition::Prospect;
use wildseed::ecology::{Patch, Plant};
use wildseed::game::flight::{EYE_M, surface};
use wildseed::game::nearby::trunk_radius_m;
use wildseed::game::places::Place;
use wildseed::game::rest::Span;
use wildseed::game::tools::{Offer, Tool};
use wildseed::game::walking::{RUN_M_S, WALK_M_S};
use wildseed::genetics::genes::Gene;
use wildseed::land::boulders::BOULDERS;
use wildseed::scene::plants::ALL_YEAR;
use wildseed::stream::lens::Lens;

fn standing_at(place: Place) -> Gardener {
    let mut gardener = Gardener::arrive(&FULL);
    gardener.game.camera = place.camera(&FULL);
    gardener.game.follow();
    gardener.go(DVec3::ZERO, 0.0, 2.0);
    gardener
}

fn above_ground(gardener: &Gardener) -> f64 {
    gardener.game.camera.at.y - surface(&FULL.land, gardener.game.camera.ground())
}

/// Runs at a place from `from_m` off, and returns the least that `distance` has been on the way.
fn run_at(
    gardener: &mut Gardener,
    place: DVec2,
    from_m: f64,
    distance: impl Fn(DVec2) -> f64,
) -> f64 {
    // Travelling itself stops 4 m short.
    let short_of_it = place - gardener.game.camera.heading() * (from_m - 4.0);
    gardener.game.travel(short_of_it);
    let nearest = (0..30).map(|_| {
        gardener.look_at(place, 1.0);
        gardener.go(DVec3::X, RUN_M_S, 0.1);
        distance(gardener.game.camera.ground())
    });
    nearest.fold(f64::MAX, f64::min)
}

#[test]
fn a_new_world_starts_among_flowers_by_a_wood_and_water() {
    let gardener = Gardener::arrive(&FULL);
    let game = &gardener.game;
    let here = game.camera.ground();
    let month = game.calendar().month();
    let plants = gardener.plants(here, 45.0);
    let is_in_flower = |plant: &Plant| FULL.species[plant.species].phenology(month).flowers > 0.5;
    let flowers = plants
        .iter()
        .filter(|plant| plant.height_m < 2.0 && is_in_flower(plant));
    assert!(flowers.count() > 100);
    assert!(plants.iter().filter(|tree| tree.height_m > 8.0).count() > 5);
    let mut ahead = (5..50).map(|metres| here + game.camera.heading() * f64::from(metres));
    assert!(ahead.any(|at| FULL.land.spot(at).depth > 0.0));
    assert_eq!(game.journal.satchel.len(), 3);
    assert_eq!(game.calendar().weather.cloud, 0.0);
}

#[test]
fn the_player_walks_runs_jumps_and_falls_from_flight() {
    let mut gardener = standing_at(Place::Meadow);
    for speed in [WALK_M_S, RUN_M_S] {
        let start = gardener.game.camera.ground();
        gardener.go(DVec3::X, speed, 2.0);
        let share = gardener.game.camera.ground().distance(start) / (speed * 2.0);
        assert!((0.85..=1.0).contains(&share), "{share}");
        assert!((above_ground(&gardener) - EYE_M).abs() < 0.01);
    }
    gardener.go(DVec3::Y, WALK_M_S, 0.4);
    assert!(above_ground(&gardener) > EYE_M + 0.8);
    gardener.game.journal.hands.is_flying = true;
    gardener.go(DVec3::Y, 100.0, 2.0);
    assert!(above_ground(&gardener) > 200.0);
    gardener.game.journal.hands.is_flying = false;
    gardener.go(DVec3::ZERO, WALK_M_S, 8.0);
    assert!((above_ground(&gardener) - EYE_M).abs() < 0.01);
}

#[test]
fn a_swimmer_floats_and_can_dive() {
    let mut gardener = standing_at(Place::Lake);
    let deep = gardener.places(|_, site| f32::from(!site.is_salt) * (site.depth - 5.0))[0];
    gardener.game.travel(deep);
    gardener.go(DVec3::X, WALK_M_S, 4.0);
    let afloat_m = above_ground(&gardener);
    assert!((0.2..0.5).contains(&afloat_m), "{afloat_m}");
    gardener.go(DVec3::NEG_Y, WALK_M_S, 2.0);
    assert!(above_ground(&gardener) < -2.0);
    gardener.go(DVec3::ZERO, WALK_M_S, 5.0);
    assert!(above_ground(&gardener) > 0.2);
}

#[test]
fn trunks_boulders_and_houses_are_solid() {
    let mut gardener = standing_at(Place::Forest);
    let trees = gardener.plants(gardener.game.camera.ground(), 30.0);
    let tree = trees
        .iter()
        .max_by_key(|tree| tree.height_m as u32)
        .unwrap();
    let nearest = run_at(&mut gardener, tree.at, 3.0, |at| at.distance(tree.at));
    let radius = trunk_radius_m(&FULL.species[tree.species], tree);
    assert!(
        radius > 0.1 && (radius + 0.25..radius + 0.4).contains(&nearest),
        "{nearest} from a trunk of {radius}"
    );

    let mountain = Place::Mountain.camera(&FULL).ground();
    let boulders = FULL.land.boulders(mountain, 2048.0, BOULDERS);
    let is_on_the_level = |at: DVec3| FULL.land.gradient(at.xz()).length() < 0.2;
    let boulder = boulders
        .iter()
        .find(|boulder| boulder.radius > 2.0 && is_on_the_level(boulder.at))
        .unwrap();
    let nearest = run_at(&mut gardener, boulder.at.xz(), 5.0, |at| {
        at.distance(boulder.at.xz())
    });
    assert!(
        (0.8..1.1).contains(&(nearest / f64::from(boulder.radius))),
        "{nearest}"
    );

    let village = &FULL.land.atlas.villages[0];
    let house = village.houses[0];
    let from_its_walls = |at: DVec2| house.distance((at - village.middle).as_vec2()).into();
    let middle = village.middle + house.middle.as_dvec2();
    let nearest = run_at(&mut gardener, middle, 10.0, from_its_walls);
    assert!((0.5..1.0).contains(&nearest), "{nearest}");
}

#[test]
fn the_cursor_says_why_a_spot_is_bad_and_felling_mends_shade() {
    let prospect = |gardener: &mut Gardener, place: DVec2| {
        gardener.game.journal.hands.tool = Tool::Sow;
        gardener.game.travel(place);
        gardener.look_at(place, 0.0);
        gardener.game.offer().map(|offer| match offer {
            Offer::Sow { prospect, .. } => prospect,
            _ => panic!("the tool for sowing offers something else"),
        })
    };
    let mut gardener = standing_at(Place::Forest);
    let wood = gardener.game.camera.ground();
    gardener.take_packet("silver-birch");
    assert_eq!(
        prospect(&mut gardener, wood),
        Ok(Prospect::Hopeless("too shaded"))
    );
    let plants = gardener.plants(wood, 23.0);
    for tree in plants.iter().filter(|tree| tree.height_m > 2.0) {
        gardener.use_on(Tool::Fell, tree);
    }
    assert_eq!(prospect(&mut gardener, wood), Ok(Prospect::Good));
    let driest = gardener.places(|_, site| {
        let is_mild = (8.0..19.0).contains(&site.temperature);
        f32::from(is_mild && site.depth < -5.0 && site.slope < 0.1) / site.rain_mm
    })[0];
    gardener.take_packet("common-poppy");
    assert_eq!(
        prospect(&mut gardener, driest),
        Ok(Prospect::Hopeless("too dry"))
    );
    assert_eq!(
        prospect(&mut gardener, DVec2::splat(100.0)),
        Err("Not here: it cannot grow in water".to_owned())
    );
}

#[test]
fn a_sprout_shows_at_once_and_carries_its_parents_genes() {
    let mut gardener = standing_at(Place::Meadow);
    let here = gardener.game.camera.ground();
    let birch = FULL.find("silver-birch").unwrap();
    let trees = gardener
        .plants(here, 400.0)
        .into_iter()
        .filter(|tree| tree.species == birch && tree.age > 10.0);
    let mother = trees
        .max_by_key(|tree| tree.genes.0[Gene::LeafColour as usize])
        .unwrap();
    assert!(gardener.use_on(Tool::Gather, &mother));
    assert!(mother.genes.get(Gene::LeafColour) > 0.2);
    assert_eq!(gardener.sow(here, 1.0), 12);
    gardener.game.set_lens(Lens::Lineage);
    gardener.go(DVec3::ZERO, 0.0, 0.3);
    let mut sprouts = gardener.plants(here, 12.0);
    sprouts.retain(|plant| plant.generation == 1);
    let mean = sprouts
        .iter()
        .map(|sprout| sprout.genes.get(Gene::LeafColour))
        .sum::<f32>()
        / 12.0;
    assert!(
        sprouts.len() == 12 && (mean - mother.genes.get(Gene::LeafColour)).abs() < 0.1,
        "{mean}"
    );
    let marked_by_the_lens = gardener
        .game
        .stream
        .stands()
        .flat_map(|stand| stand.instances())
        .filter(|plant| plant.genes[3] > 0 && plant.shown == ALL_YEAR && plant.scale[0] > 1);
    assert_eq!(marked_by_the_lens.count(), 12);
    assert!(
        !gardener.use_on(Tool::Gather, &sprouts[0]),
        "a sprout has no seed"
    );
}

#[test]
fn a_long_rest_holds_sun_and_season_and_can_be_stopped() {
    let mut gardener = standing_at(Place::Meadow);
    gardener.sow(gardener.game.camera.ground(), 3.0);
    let before = gardener.game.calendar();
    gardener.game.begin_rest(Span::Century);
    while gardener.game.rest.is_some() {
        let now = gardener.game.calendar();
        assert_eq!(now.sun(), before.sun());
        assert_eq!(now.month(), before.month());
        gardener.go(DVec3::ZERO, 0.0, 0.1);
        if gardener.game.calendar().year() == 40 {
            gardener.game.wake();
        }
    }
    let after = gardener.game.calendar();
    assert!((40..42).contains(&after.year()));
    assert!((after.month() - before.month()).abs() < 0.01);

    let report = gardener.game.report.take().unwrap();
    let lineage = &report.own[&0];
    let (first, last) = lineage.first_and_last();
    let tended = gardener.game.world().tended();
    let plants = tended.patches().flat_map(Patch::plants);
    let alive = plants.filter(|plant| plant.generation > 0).count();
    assert_eq!(first, 12);
    assert_eq!(last as usize, alive);
    assert_eq!(lineage.counts.len(), after.year() as usize + 1);

    gardener.rest(Span::Dawn);
    let dawn = gardener.game.calendar();
    assert!((0.0..0.1).contains(&dawn.sun().y) && dawn.hour < 8.0);
    assert!(gardener.game.report.is_none());
    gardener.rest(Span::Season);
    assert!((gardener.game.calendar().month() - dawn.month() - 3.0).abs() < 0.01);
}

//! A world's actions say what they have touched, and nothing but the world holds what is true.

use crate::support::{FULL, WILDS, kind};
use glam::{DVec2, IVec2};
use std::sync::LazyLock;
use wildseed::botany::life::Stage;
use wildseed::botany::species::Species;
use wildseed::dice::Dice;
use wildseed::ecology::{PATCH_M, Patch, Plant};
use wildseed::game::places::Place;
use wildseed::land::Seed;
use wildseed::scene::plants::StandKey;
use wildseed::stream::{LOADING_REACH, Stream};
use wildseed::world::{Touched, World};

const AT_SEA: DVec2 = DVec2::splat(100.0);
const PAST_THE_EDGE: DVec2 = DVec2::splat(-100.0);

/// Wholly wild worlds, each with a tall tree of its forest.
fn forests() -> [(World, Plant); 2] {
    static FORESTS: LazyLock<[(World, Plant); 2]> = LazyLock::new(|| {
        [WILDS.clone(), FULL.clone()].map(|wilds| {
            let world = World::new(Seed::default(), wilds.clone());
            let forest = Place::Forest.camera(&wilds).ground();
            let plants = world.tended().census(&wilds, forest, 40.0);
            let tree = plants.into_iter().find(|plant| plant.height_m > 15.0);
            (world, tree.unwrap())
        })
    });
    FORESTS.clone()
}

fn new_species() -> Species {
    Species {
        id: "mine".to_owned(),
        ..Species::clone(&kind("hazel"))
    }
}

fn in_one_patch(at: DVec2, plants: usize) -> Touched {
    Touched {
        patches: vec![(at / PATCH_M).as_ivec2()],
        plants,
        ..Touched::default()
    }
}

/// For the first action on a wild world, which has touched just the patches that are now tended.
#[track_caller]
fn assert_touched_what_is_tended(world: &World, mut touched: Touched, plants: usize) {
    let mut patches: Vec<_> = world.tended().patches().map(Patch::index).collect();
    patches.sort_by_key(IVec2::to_array);
    touched.patches.sort_by_key(IVec2::to_array);
    assert!(patches.len() > 1 && plants > 0 && touched.has_changed_plants());
    assert_eq!(
        touched,
        Touched {
            patches,
            plants,
            ..Touched::default()
        }
    );
}

fn sown_count(world: &World) -> usize {
    let plants = world.tended().patches().flat_map(Patch::plants);
    plants.filter(|plant| plant.generation == 1).count()
}

#[test]
fn sowing_touches_where_the_seed_finds_ground() {
    for (wild, tree) in forests() {
        let (_, touched) = wild.clone().sow(tree.species, tree.at);
        assert_eq!(touched, in_one_patch(tree.at, 1));

        let mut world = wild.clone();
        let touched = world.sow_around(tree.species, tree.at, 100);
        assert_touched_what_is_tended(&world, touched, sown_count(&world));

        let mut world = wild.clone();
        let touched = world.plant_stand(tree.species, tree.at, 20.0);
        assert_touched_what_is_tended(&world, touched, sown_count(&world));
    }
}

#[test]
fn where_there_is_no_ground_nothing_is_touched() {
    for (mut world, _) in forests() {
        let birch = world.wilds().find("silver-birch").unwrap();
        for at in [AT_SEA, PAST_THE_EDGE] {
            let outcomes = [
                world.sow(birch, at).1,
                world.sow_around(birch, at, 10),
                world.plant_stand(birch, at, 10.0),
                world.clear(at, 10.0),
            ];
            for touched in outcomes {
                assert_eq!(touched, Touched::default(), "at {at}");
                assert!(!touched.has_changed_plants());
            }
        }
        assert_eq!(world.tended().patches().count(), 0);
    }
}

#[test]
fn felling_counts_the_living_and_touches_nothing_that_is_gone() {
    for (wild, tree) in forests() {
        let mut world = wild.clone();
        let log = Plant {
            stage: Stage::Log,
            ..tree
        };
        assert_eq!(world.fell(&tree), in_one_patch(tree.at, 1));
        assert_eq!(world.fell(&tree), Touched::default());
        assert_eq!(world.fell(&log), in_one_patch(tree.at, 0));
        assert_eq!(world.fell(&log), Touched::default());

        let mut world = wild.clone();
        let living = wild.tended().census(wild.wilds(), tree.at, 30.0).len();
        let touched = world.clear(tree.at, 30.0);
        assert_touched_what_is_tended(&world, touched, living);
        assert_eq!(world.clear(tree.at, 30.0), Touched::default());
    }
}

#[test]
fn a_species_is_new_only_once() {
    let mut world = World::new(Seed::default(), WILDS.clone());
    let added = Touched {
        has_new_species: true,
        ..Touched::default()
    };
    let hazel = WILDS.find("hazel").unwrap();
    let mine = WILDS.species.len();
    assert_eq!(
        world.introduce(&kind("hazel")).unwrap(),
        (hazel, Touched::default())
    );
    assert_eq!(world.introduce(&new_species()).unwrap(), (mine, added));
    assert_eq!(
        world.introduce(&new_species()).unwrap(),
        (mine, Touched::default())
    );
}

#[test]
fn a_new_year_is_the_same_grown_ahead_or_at_once() {
    let new_year = Touched {
        is_new_year: true,
        ..Touched::default()
    };
    assert!(new_year.has_changed_plants());
    for (mut ahead, tree) in forests() {
        let _ = ahead.sow_around(tree.species, tree.at, 20);
        let mut at_once = ahead.clone();
        let next = ahead.next_year();
        assert_eq!(ahead.year(), 0);
        assert_eq!(ahead.pass_year(next), new_year);
        assert_eq!(at_once.grow_to(1), new_year);
        assert_eq!([ahead.year(), at_once.year()], [1, 1]);
        assert_eq!(ahead.hash_plants(Dice(0)).0, at_once.hash_plants(Dice(0)).0);
    }
}

#[test]
fn a_clone_is_unaffected_by_actions_on_the_original() {
    let facts = |world: &World| {
        let plants = world.hash_plants(Dice(0)).0;
        (
            plants,
            world.year(),
            *world.calendar(),
            world.wilds().species.len(),
        )
    };
    for (mut world, tree) in forests() {
        // So that the two share tended patches.
        let _ = world.sow_around(tree.species, tree.at, 20);
        let clone = world.clone();
        let before = facts(&clone);

        let _ = world.fell(&tree);
        let _ = world.clear(tree.at, 10.0);
        let (mine, _) = world.introduce(&new_species()).unwrap();
        let _ = world.sow_around(mine, tree.at, 20);
        let _ = world.grow_to(3);
        world.advance(60.0);
        assert_ne!(facts(&world), before);
        assert_eq!(facts(&clone), before);
    }
}

#[test]
fn a_new_stream_makes_the_same_stands_as_one_that_was_dropped() {
    for (mut world, tree) in forests() {
        let camera = Place::Forest.camera(world.wilds());
        let stands = |stream: &mut Stream, world: &World| -> Vec<(StandKey, i32, u64)> {
            stream.follow(world, &camera);
            stream.wait();
            stream
                .stands()
                .map(|stand| (stand.key, stand.year, stand.workload))
                .collect()
        };
        let mut stream = Stream::new(&world, LOADING_REACH);
        let mut before = stands(&mut stream, &world);
        let actions: [fn(&mut World, &Plant) -> Touched; 3] = [
            |world, tree| world.clear(tree.at, 20.0),
            |world, tree| world.sow_around(tree.species, tree.at, 20),
            |world, _| world.grow_to(3),
        ];
        for action in actions {
            let touched = action(&mut world, &tree);
            stream.invalidate(&world, &touched);
            let kept_up = stands(&mut stream, &world);
            assert!(kept_up != before, "{touched:?} does not show");

            stream = Stream::new(&world, LOADING_REACH);
            assert!(stands(&mut stream, &world) == kept_up, "after {touched:?}");
            before = kept_up;
        }
    }
}

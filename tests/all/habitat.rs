//! Where animals live, and what they do to the player's plants, on three seeds.

use crate::animals::animal;
use crate::land::WORLDS;
use crate::support::{Sandbox, assert_mentions, kind};
use glam::DVec2;
use rayon::prelude::*;
use std::sync::Arc;
use wildseed::botany::species::{Dispersal, FruitKind, Species};
use wildseed::dice::Dice;
use wildseed::ecology::{Plant, Stock, Tract, Wilds, offer_around, on_spiral};
use wildseed::fauna::file::BUILT_IN;
use wildseed::fauna::needs::{Lack, Offer, Resource};
use wildseed::game::arrivals;
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::genetics::{Alleles, Genome, Hue, Palette};
use wildseed::land::fence::Fence;
use wildseed::land::{Seed, WORLD_M};
use wildseed::store::saves::Save;
use wildseed::world::World;

fn on_three_seeds(test: impl Fn(World) + Sync) {
    let world =
        |wilds: &Arc<Wilds>| World::new(Seed::default(), Arc::new(Wilds::clone(wilds).steady()));
    WORLDS[..3].par_iter().map(world).for_each(&test);
}

fn places(world: &World) -> impl Iterator<Item = DVec2> {
    let anywhere = (0..40_000).map(|number| {
        DVec2::new(Dice(number).unit(0).into(), Dice(number).unit(1).into()) * WORLD_M
    });
    anywhere.filter(|&at| world.land().spot(at).ground > 2.0)
}

pub fn offer(world: &World, at: DVec2, range_m: f32) -> Offer {
    offer_around(at, range_m, |tract| {
        Some(world.tended().survey(world.wilds(), tract))
    })
    .unwrap()
}

/// Mild, level and dry land that oaks would like, the first of it that passes a test.
pub fn lowland(world: &World, suits: impl Fn(&Offer) -> bool) -> DVec2 {
    let is_mild = |at: &DVec2| {
        let site = world.site(*at);
        (9.0..13.0).contains(&site.temperature)
            && (750.0..1500.0).contains(&site.rain_mm)
            && site.slope < 0.15
            && site.wetness < 0.6
    };
    let middles = places(world).map(|at| Tract::at(at).middle());
    let mut mild = middles
        .filter(is_mild)
        .filter(|&at| world.land().village_near(at, 200.0).is_none());
    let is_suited = |offer: Offer| offer[Resource::Water] == 0.0 && suits(&offer);
    mild.find(|&at| is_suited(offer(world, at, 70.0)))
        .expect("there is such land")
}

fn density(world: &World, id: &str, at: DVec2) -> f32 {
    let kind = world
        .animals()
        .iter()
        .position(|kind| kind.id == id)
        .unwrap();
    world.animal_densities(at, 0.0)[kind]
}

fn without(world: &World, ids: &[&str]) -> World {
    let mut world = world.clone();
    let others: Vec<_> = BUILT_IN
        .iter()
        .filter(|kind| !ids.contains(&&*kind.id))
        .cloned()
        .collect();
    world.set_animals(&others);
    world
}

fn stock(world: &World, id: &str) -> Stock {
    Stock {
        lineage: Some(0),
        ..world.wilds().find(id).unwrap().into()
    }
}

pub fn sow_evenly(world: &mut World, stock: Stock, at: DVec2, count: u32, radius_m: f64) {
    for number in 0..count {
        let _ = world.sow(
            stock,
            at + on_spiral(number) * radius_m / f64::from(count).sqrt(),
        );
    }
}

fn grow(world: &mut World, years: i32) {
    let _ = world.grow_to(world.year() + years);
}

fn own_plants(world: &World) -> Vec<Plant> {
    let plants = world.tended().patches().flat_map(|patch| patch.plants());
    plants.filter(|plant| plant.lineage.is_some()).collect()
}

#[test]
fn every_animal_lives_somewhere_and_none_everywhere() {
    on_three_seeds(|world| {
        let watersides =
            [Place::Lake, Place::River].map(|place| place.camera(world.wilds()).ground());
        let sampled: Vec<_> = places(&world)
            .take(150)
            .chain(watersides)
            .map(|at| world.animal_densities(at, 0.0))
            .collect();
        for (number, kind) in world.animals().iter().enumerate() {
            let homes = sampled
                .iter()
                .filter(|all| all[number] > kind.habits.density / 10.0)
                .count();
            assert!(
                (1..sampled.len() * 4 / 5).contains(&homes),
                "{}: {homes}",
                kind.id
            );
        }
    });
}

#[test]
fn jays_come_to_a_planted_nut_wood_and_leave_when_it_is_felled() {
    on_three_seeds(|mut world| {
        let at = lowland(&world, |offer| offer[Resource::OpenGround] > 0.97);
        let jay = animal("eurasian-jay");
        assert_eq!(density(&world, &jay.id, at), 0.0);
        for (id, count) in [("hazel", 400), ("english-oak", 250)] {
            let stock = stock(&world, id);
            sow_evenly(&mut world, stock, at, count, 60.0);
        }
        let _ = world
            .put_up_fence(Fence {
                middle: at,
                radius_m: 62.0,
                gate: 0.0,
            })
            .unwrap();
        grow(&mut world, 2);
        assert_eq!(density(&world, &jay.id, at), 0.0);
        grow(&mut world, 28);
        assert!(density(&world, &jay.id, at) > jay.habits.density / 2.0);
        let come = arrivals::find(&world, vec![jay.clone(), animal("mallard")], &[(0, at)]);
        assert_eq!(
            come.iter().map(|(kind, _)| &kind.id).collect::<Vec<_>>(),
            [&jay.id]
        );

        let _ = world.clear(at, 200.0);
        assert_eq!(density(&world, &jay.id, at), 0.0);
    });
}

#[test]
fn woodpeckers_leave_a_wood_that_is_cleared_of_dead_wood() {
    on_three_seeds(|mut world| {
        let at = lowland(&world, |offer| {
            offer[Resource::DeadWood] > 0.35 && offer[Resource::Trees] > 0.9
        });
        let woodpecker = animal("spotted-woodpecker");
        assert!(density(&world, &woodpecker.id, at) > woodpecker.habits.density / 2.0);
        for patch in wildseed::ecology::patches_within(at, 170.0) {
            let patch = wildseed::ecology::Patch::wild(world.wilds(), patch, 0, true);
            for dead in patch.snags_and_logs() {
                let _ = world.fell(&dead);
            }
        }
        let verdict = woodpecker.judge(&offer(&world, at, woodpecker.habits.range));
        assert_eq!(
            (verdict.per_km2, verdict.lack),
            (0.0, Some(Lack::Of(Resource::DeadWood)))
        );
        assert_eq!(
            verdict.in_words("woodpeckers"),
            "For woodpeckers, this place lacks dead wood."
        );
    });
}

#[test]
fn a_modder_s_plant_feeds_animals_by_its_traits() {
    on_three_seeds(|world| {
        let at = lowland(&world, |offer| offer[Resource::OpenGround] > 0.97);
        let mast_of = |fruit| {
            let mut species = Species {
                id: "mine".to_owned(),
                ..Species::clone(&kind("silver-birch"))
            };
            (species.fruit.kind, species.fruit.count) = (fruit, 1.0);
            let mut world = world.clone();
            let (species, _) = world.introduce(&species).unwrap();
            sow_evenly(&mut world, species.into(), at, 400, 50.0);
            grow(&mut world, 40);
            offer(&world, at, 30.0)[Resource::Mast]
        };
        let [of_nuts, of_berries] = [FruitKind::Nut, FruitKind::Berry].map(mast_of);
        assert!(
            of_nuts > 0.3 && of_berries < 0.05,
            "{of_nuts} against {of_berries}"
        );
    });
}

#[test]
fn bees_need_flowers_in_every_season() {
    let bee = animal("bumblebee");
    let mut meadow = Offer::default();
    (meadow.temperature, meadow.rain_mm) = (10.0, 900.0);
    meadow[Resource::SpringNectar] = 1.0;
    meadow[Resource::SummerNectar] = 1.0;
    let verdict = bee.judge(&meadow);
    assert_eq!(
        (verdict.share, verdict.lack),
        (0.0, Some(Lack::Of(Resource::LateNectar)))
    );
    meadow[Resource::LateNectar] = 0.2;
    assert_eq!(bee.judge(&meadow).per_km2, bee.habits.density);
    meadow.temperature = 30.0;
    assert_eq!(bee.judge(&meadow).lack, Some(Lack::Climate));
}

#[test]
fn oaks_spread_faster_with_jays() {
    on_three_seeds(|mut world| {
        let at = lowland(&world, |offer| offer[Resource::OpenGround] > 0.97);
        assert_eq!(kind("english-oak").life.dispersal, Dispersal::Animals);
        let oaks = stock(&world, "english-oak");
        sow_evenly(&mut world, oaks, at, 500, 70.0);
        // Until just before they bear acorns.
        grow(&mut world, 34);
        let [with_jays, without_jays] =
            [world.clone(), without(&world, &["eurasian-jay"])].map(|mut world| {
                grow(&mut world, 66);
                let beyond = own_plants(&world)
                    .into_iter()
                    .filter(|oak| oak.at.distance(at) > 110.0);
                beyond.count()
            });
        assert!(
            with_jays > 10 && with_jays * 2 > without_jays * 3,
            "{with_jays} against {without_jays}"
        );
    });
}

#[test]
fn a_fenced_plot_outgrows_an_open_one_and_thorns_need_no_fence() {
    on_three_seeds(|world| {
        let deer = animal("red-deer");
        let at = lowland(&world, |offer| {
            deer.judge(offer).share > 0.9 && offer[Resource::OpenGround] > 0.3
        });
        let mean_height_m = |mut world: World, id: &str, is_fenced: bool| {
            let _ = world.clear(at, 24.0);
            if is_fenced {
                let _ = world
                    .put_up_fence(Fence {
                        middle: at,
                        radius_m: 16.0,
                        gate: 0.0,
                    })
                    .unwrap();
            }
            let stock = stock(&world, id);
            sow_evenly(&mut world, stock, at, 40, 15.0);
            grow(&mut world, 12);
            let sown: Vec<_> = own_plants(&world)
                .into_iter()
                .filter(|plant| plant.generation == 1)
                .collect();
            sown.iter().map(|plant| plant.height_m).sum::<f32>() / sown.len() as f32
        };
        let [open, fenced] =
            [false, true].map(|is_fenced| mean_height_m(world.clone(), "english-oak", is_fenced));
        assert!(fenced > open * 1.3, "{fenced} m against {open}");
        let with_no_browsers = mean_height_m(
            without(&world, &["red-deer", "brown-hare"]),
            "english-oak",
            false,
        );
        assert!(
            (with_no_browsers / fenced - 1.0).abs() < 0.05,
            "{with_no_browsers} m against {fenced}"
        );
        let [open, fenced] =
            [false, true].map(|is_fenced| mean_height_m(world.clone(), "hawthorn", is_fenced));
        assert!(
            (open / fenced - 1.0).abs() < 0.05,
            "{fenced} m against {open}"
        );
    });
}

#[test]
fn pollinators_raise_seed_set_and_favour_a_colour() {
    on_three_seeds(|world| {
        let at = lowland(&world, |offer| offer[Resource::OpenGround] > 0.97);
        let clary = kind("meadow-clary");
        let bee_that_likes = |hue: Hue| {
            let mut bee = wildseed::fauna::animal::Animal::clone(&animal("bumblebee"));
            bee.food.nectar = 0.0;
            bee.effects.favourite_colour = Palette::of(&clary).colour(hue);
            vec![wildseed::fauna::AnimalKind::new(bee)]
        };
        let seedlings = |animals: &[_], hue: Hue| {
            let mut world = world.clone();
            world.set_animals(animals);
            let genome = Genome::with_alleles(hue.given_to(Alleles::default()));
            let stock = Stock {
                genome,
                ..stock(&world, &clary.id)
            };
            sow_evenly(&mut world, stock, at, 150, 120.0);
            grow(&mut world, 5);
            own_plants(&world)
                .iter()
                .filter(|plant| plant.generation > 1)
                .count() as f32
        };
        let unvisited = seedlings(&[], Hue::White);
        let [disliked, liked] =
            [Hue::Own, Hue::White].map(|hue| seedlings(&bee_that_likes(hue), Hue::White));
        assert!(
            unvisited > 20.0 && disliked > unvisited * 1.1 && liked > disliked * 1.1,
            "{unvisited}, {disliked}, {liked}"
        );
    });
}

#[test]
fn fences_and_visitors_come_back_from_a_save_and_change_nothing_by_it() {
    let mut world = World::new(Seed::default(), WORLDS[0].clone());
    let at = lowland(&world, |offer| animal("red-deer").judge(offer).share > 0.9);
    let _ = world.clear(at, 50.0);
    let stock = stock(&world, "rowan");
    sow_evenly(&mut world, stock, at, 100, 45.0);
    let _ = world
        .put_up_fence(Fence {
            middle: at,
            radius_m: 20.0,
            gate: 1.0,
        })
        .unwrap();
    grow(&mut world, 3);
    let sandbox = Sandbox::new();
    let save = Save::fresh(&sandbox.data(), "Rowans").unwrap();
    save.claim()
        .unwrap()
        .write(&Snapshot::new(world.clone()), None)
        .unwrap();
    let mut back = Save::named(&sandbox.data(), "Rowans")
        .unwrap()
        .read()
        .unwrap()
        .world;
    assert_eq!(back.tended().fences, world.tended().fences);
    assert!(back.tended().visits == world.tended().visits && !world.tended().visits.0.is_empty());
    grow(&mut world, 70);
    for years in [1, 8, 61] {
        grow(&mut back, years);
    }
    assert_eq!(back.hash_plants(Dice(0)), world.hash_plants(Dice(0)));
}

#[test]
fn the_command_line_lists_animals_and_puts_up_fences() {
    let sandbox = Sandbox::new();
    let at = Place::Forest.camera(&WORLDS[0]).ground().round();
    let (x, z) = (at.x, at.y);
    let animals = |world: &str| {
        sandbox.json(&format!(
            "world animals {world} --at {x},{z} --radius 50 --json"
        ))
    };
    let has_squirrels = |listed: &serde_json::Value| {
        let is_one = |row: &serde_json::Value| {
            row["id"] == "red-squirrel"
                && row["name"] == "Red squirrel"
                && row["per_km2"].as_f64().unwrap() > 100.0
        };
        listed.as_array().unwrap().iter().any(is_one)
    };
    assert!(has_squirrels(&animals("")));
    sandbox.ok(&format!(
        "world grow --save Bare --clear {x},{z},250 --fence {x},{z},30 --years 1"
    ));
    assert!(!has_squirrels(&animals("--save Bare")));
    let saved = Save::named(&sandbox.data(), "Bare")
        .unwrap()
        .read()
        .unwrap();
    assert_eq!(
        saved.world.tended().fences,
        [Fence {
            middle: at,
            radius_m: 30.0,
            gate: 0.0
        }]
    );
    let refused = sandbox.run(&format!(
        "world grow --save Bare --fence {x},{z},900 --years 1"
    ));
    assert_mentions(&refused.err, &["the radius", "500"]);
}

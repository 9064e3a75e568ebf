//! The five kinds of land: what must hold of them all, and how each differs.

use crate::land::WORLDS;
use crate::support::{BUILT_IN, Sandbox, assert_mentions, wilds};
use glam::DVec2;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use wildseed::ecology::ranges::Range;
use wildseed::ecology::{Wilds, niche};
use wildseed::game::Game;
use wildseed::game::map::shares;
use wildseed::game::places::{Place, start_near};
use wildseed::game::snapshot::Snapshot;
use wildseed::land::biome::Biome;
use wildseed::land::grid::middle;
use wildseed::land::{Land, LandKind, Seed, atlas};
use wildseed::quality::Quality;
use wildseed::render::Preset;
use wildseed::scene::Camera;
use wildseed::world::World;

const SEEDS: [&str; 3] = ["42", "7", "fern"];

/// Each new kind on each seed.
static LANDS: LazyLock<Vec<Arc<Wilds>>> = LazyLock::new(|| {
    let seeds = LandKind::ALL[1..]
        .iter()
        .flat_map(|&kind| SEEDS.map(|seed| Seed::new(seed).with_land(kind)));
    seeds
        .map(|seed| wilds(&seed, atlas::SIDE, BUILT_IN.kinds()))
        .collect()
});

pub fn every_world() -> impl Iterator<Item = &'static Arc<Wilds>> {
    WORLDS.iter().chain(&*LANDS)
}

pub fn of_kind(kind: LandKind) -> impl Iterator<Item = &'static Arc<Wilds>> {
    every_world().filter(move |wilds| wilds.land.atlas.kind == kind)
}

/// A new game, with its player welcomed.
pub fn begin(wilds: &Arc<Wilds>, camera: Camera) -> Game {
    let snapshot = Snapshot {
        camera,
        ..Snapshot::new(World::new(Seed::default(), wilds.clone()))
    };
    let mut game = Game::new(snapshot, Preset::of(Quality::Low).reach);
    game.welcome();
    game
}

fn grid(side: usize) -> impl Iterator<Item = DVec2> {
    (0..side * side).map(move |cell| middle(cell, side))
}

fn dry_places(land: &Land, side: usize) -> impl Iterator<Item = DVec2> {
    grid(side).filter(|&at| land.spot(at).depth < 0.0)
}

#[test]
fn every_land_has_a_good_start_and_villages_and_no_number_is_lost() {
    for wilds in every_world() {
        let (land, kind) = (&wilds.land, wilds.land.atlas.kind);
        assert!(land.atlas.villages.len() >= 8, "{kind:?}");
        assert_eq!(land.atlas.scars.len(), 6, "{kind:?}");
        let near_landmarks = (land.atlas.landmarks.iter())
            .flat_map(|landmark| grid(16).map(|at| landmark.middle + (at - 32_768.0) / 200.0));
        for at in grid(90).chain(near_landmarks) {
            let (spot, site) = (land.spot(at), land.site(at));
            let numbers = [
                spot.floor(),
                spot.depth,
                spot.flow.length(),
                site.slope,
                site.temperature,
                site.moisture(),
                site.coast,
            ];
            assert!(
                numbers.iter().all(|number| number.is_finite()),
                "{kind:?} at {at}: {site:?}"
            );
        }

        let start = Place::Spawn.camera(wilds).ground();
        let site = land.site(start);
        assert!(site.depth < -0.3 && site.slope < 0.25, "{kind:?}: {site:?}");
        assert!(
            (7.0..15.0).contains(&site.temperature),
            "{kind:?}: {site:?}"
        );
        assert!(wilds.canopy(start, &site, 0).cover < 0.3, "{kind:?}");
        let birch = &wilds.species[wilds.find("silver-birch").unwrap()];
        assert!(niche::fit(birch, &site) > 0.3, "{kind:?}: {site:?}");
    }
}

/// `tests/all/land.rs` has the continent's.
#[test]
fn no_river_climbs() {
    for land in LANDS.iter().map(|wilds| &wilds.land) {
        assert!(land.atlas.rivers.len() > 50);
        let mut rises_m = Vec::new();
        for river in land.atlas.rivers.iter().chain(&land.atlas.brooks) {
            assert!(
                river
                    .nodes
                    .is_sorted_by(|upper, lower| lower.level <= upper.level)
            );
            let nodes = river.nodes.iter().filter(|node| node.half_width > 1.0);
            let spots: Vec<_> = nodes.map(|node| land.spot(node.at.as_dvec2())).collect();
            for [upper, lower] in spots.array_windows() {
                assert!(upper.depth > 0.0, "{upper:?}");
                rises_m.push(lower.surface() - upper.surface());
            }
        }
        // The water is drawn to within a ripple, but for the odd place where two streams brush.
        rises_m.retain(|&rise_m| rise_m > 0.05);
        assert!(
            rises_m.len() <= 2 && rises_m.iter().all(|&rise_m| rise_m < 0.5),
            "{rises_m:?}"
        );
    }
}

#[test]
fn no_two_lands_of_a_new_kind_share_a_layout() {
    for kind in LandKind::ALL.into_iter().skip(1) {
        // The sea, the lowland and the upland.
        let zones = |wilds: &Arc<Wilds>| -> Vec<_> {
            let zone = |at| {
                [0.0, 500.0]
                    .iter()
                    .filter(|&&height_m| wilds.land.atlas.height.linear(at) > height_m)
                    .count()
            };
            grid(64).map(zone).collect()
        };
        let maps: Vec<_> = of_kind(kind).map(zones).collect();
        for (one, other) in [(0, 1), (0, 2), (1, 2)] {
            let pairs = || maps[one].iter().zip(&maps[other]);
            let land = pairs().filter(|(one, other)| **one + **other > 0).count();
            let different = pairs().filter(|(one, other)| one != other).count();
            assert!(different * 3 > land, "{kind:?}: {different} of {land}");
        }
    }
}

#[test]
fn a_volcano_stacks_the_climates_and_a_rift_has_a_hot_floor_between_cool_rims() {
    let biomes = |wilds: &Wilds| {
        let (_, shares) = shares(wilds, 0);
        let all = Biome::ALL.into_iter().zip(shares);
        all.filter(|(_, share)| *share > 0.0003)
            .map(|(biome, _)| biome)
            .collect::<BTreeSet<_>>()
    };
    for wilds in of_kind(LandKind::Volcano) {
        let found = biomes(wilds);
        for biome in [
            Biome::Tundra,
            Biome::BorealForest,
            Biome::TemperateForest,
            Biome::Desert,
            Biome::Savanna,
            Biome::Rainforest,
        ] {
            assert!(found.contains(&biome), "{biome:?} is not among {found:?}");
        }
    }
    for wilds in of_kind(LandKind::Rift) {
        let land = &wilds.land;
        let is_on_the_floor = |&at: &DVec2| {
            let walled = |way: DVec2| {
                [9000.0, -9000.0]
                    .iter()
                    .all(|&out_m| land.height(at + way * out_m) > land.height(at) + 800.0)
            };
            (0..8).any(|turn| walled(DVec2::from_angle(f64::from(turn) * 0.4)))
        };
        let floor: Vec<_> = dry_places(land, 64)
            .filter(is_on_the_floor)
            .map(|at| land.site(at))
            .collect();
        assert!(floor.len() > 60, "{}", floor.len());
        let parched = floor
            .iter()
            .filter(|site| site.temperature > 16.0 && site.moisture() < 1.0)
            .count();
        assert!(parched * 2 > floor.len(), "{parched} of {}", floor.len());
        assert!(biomes(wilds).contains(&Biome::TemperateForest));
    }
}

#[test]
fn highlands_have_fjords_and_open_moors() {
    for wilds in of_kind(LandKind::Highlands) {
        let land = &wilds.land;
        let is_a_fjord = |&at: &DVec2| {
            let is_walled = |way: DVec2| {
                [1300.0, -1300.0]
                    .iter()
                    .all(|&out_m| land.height(at + way * out_m) > 300.0)
            };
            land.height(at) < 0.0
                && (0..4).any(|turn| is_walled(DVec2::from_angle(f64::from(turn) * 0.8)))
        };
        assert!(grid(128).filter(is_a_fjord).count() > 20);

        let sites: Vec<_> = dry_places(land, 80).map(|at| (at, land.site(at))).collect();
        let moors: Vec<_> = sites
            .iter()
            .filter(|(at, site)| land.moor(*at, site) > 0.99)
            .collect();
        assert!(
            moors.len() * 6 > sites.len(),
            "{} of {}",
            moors.len(),
            sites.len()
        );
        assert!(
            moors
                .iter()
                .all(|(at, site)| wilds.canopy(*at, site, 0).cover < 0.05)
        );
    }
}

#[test]
fn islands_hold_endemics_which_stay_on_them() {
    for wilds in of_kind(LandKind::Archipelago) {
        let islands = wilds.land.islands();
        assert!(
            islands
                .all
                .iter()
                .filter(|island| island.area_km2 > 5.0)
                .count()
                >= 6
        );
        let homes = |range: &Range| {
            range
                .stocked_cells()
                .filter_map(|(at, _)| islands.at(at))
                .collect::<BTreeSet<_>>()
        };
        let mut world = World::new(Seed::default(), wilds.clone());
        let _ = world.grow_to(300);
        let mut endemics = 0;
        for (first, later) in wilds
            .ranges
            .now
            .ranges
            .iter()
            .zip(&world.wilds().ranges.now.ranges)
        {
            let species = &wilds.species[usize::from(first.population.species)];
            let could_live_on = |at: DVec2| {
                islands
                    .at(at)
                    .filter(|_| niche::fit(species, &wilds.land.site(at)) > 0.5)
            };
            let at_first = homes(first);
            if at_first.len() == 1
                && grid(64)
                    .filter_map(could_live_on)
                    .any(|island| !at_first.contains(&island))
            {
                endemics += usize::from(homes(later) == at_first);
            }
        }
        assert!(endemics >= 10, "{endemics}");
    }
}

#[test]
fn commissions_and_clues_suit_the_land() {
    let game = |kind| {
        begin(
            of_kind(kind).next().unwrap(),
            Camera::new(Default::default(), 0.0, 0.0),
        )
    };
    let ids = |game: &Game| {
        game.commissions()
            .iter()
            .map(|commission| commission.id)
            .collect::<Vec<_>>()
    };
    for (kind, has, lacks) in [
        (
            LandKind::Continent,
            ["desert", "tree-line"],
            ["islands", "moor"],
        ),
        (
            LandKind::Archipelago,
            ["islands", "landmarks"],
            ["desert", "stair"],
        ),
        (
            LandKind::Highlands,
            ["moor", "tree-line"],
            ["desert", "countries"],
        ),
        (LandKind::Rift, ["desert", "stair"], ["tree-line", "moor"]),
        (
            LandKind::Volcano,
            ["countries", "stair"],
            ["islands", "moor"],
        ),
    ] {
        let ids = ids(&game(kind));
        assert!(has.iter().all(|id| ids.contains(id)), "{kind:?}: {ids:?}");
        assert!(
            !lacks.iter().any(|id| ids.contains(id)),
            "{kind:?}: {ids:?}"
        );
    }

    let highlands = game(LandKind::Highlands);
    assert!(!highlands.grows_wild("kapok"));
    assert_eq!(
        highlands.haunt_in_words("kapok"),
        "It does not grow wild in this land."
    );
    let clue = highlands.haunt_in_words("heather");
    assert!(
        highlands
            .world()
            .land()
            .toponyms()
            .iter()
            .any(|toponym| clue.contains(&toponym.name)),
        "{clue}"
    );
    let islands = game(LandKind::Archipelago);
    let mut clues = islands
        .world()
        .wilds()
        .species
        .iter()
        .map(|kind| islands.haunt_in_words(&kind.id));
    assert!(clues.any(|clue| clue.ends_with("and on no other island.")));
}

#[test]
fn a_player_begins_where_they_choose_with_seed_that_grows_there() {
    for wilds in of_kind(LandKind::Volcano) {
        let land = &wilds.land;
        for biome in [Biome::Rainforest, Biome::Savanna, Biome::BorealForest] {
            let all: Vec<_> = dry_places(land, 64)
                .filter(|&at| Biome::of(&land.site(at)) == biome)
                .collect();
            let wish = all[all.len() / 2];
            let camera = start_near(wilds, wish);
            let site = land.site(camera.ground());
            assert!(
                camera.ground().distance(wish) < 1500.0 && site.depth < 0.0 && site.slope < 0.6,
                "{biome:?}"
            );
            let game = begin(wilds, camera);
            assert_eq!(game.journal.satchel.len(), 3);
            let in_hand = &wilds.species[wilds.find(&game.journal.satchel[0].species).unwrap()];
            assert!(
                niche::fit(in_hand, &site) > 0.1,
                "{biome:?}: {} at {site:?}",
                in_hand.id
            );
        }
    }
}

#[test]
fn a_land_is_chosen_by_flag_and_kept_in_its_save() {
    let sandbox = Sandbox::new();
    let unknown = sandbox.run("world info --land atoll");
    assert_eq!(unknown.code, 2);
    assert_mentions(&unknown.err, &LandKind::ALL.map(LandKind::name));

    let made = sandbox.json("world info --json --land highlands --seed 7");
    assert_eq!(made["land"], "highlands");
    assert!(made["places"].get("lake").is_some() && made["places"].get("desert").is_none());
    sandbox.ok("world grow --save glen --land Highlands --seed 7 --years 0");
    let saved = sandbox.json("world info --json --save glen");
    for field in ["land", "seed", "villages", "landmarks", "places"] {
        assert_eq!(saved[field], made[field], "{field}");
    }
    for field in ["name", "kind", "x", "z"] {
        assert!(!made["landmarks"][0][field].is_null(), "{field}");
    }
    let other = sandbox.run("world grow --save glen --land rift --years 1");
    assert_eq!(other.code, 1);
    assert_mentions(&other.err, &["highlands", "--land"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_place_that_a_land_lacks_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        ("--place desert", ["`desert`", "highlands"]),
        ("--landmark oasis", ["`oasis`", "waterfall"]),
    ] {
        let outcome = sandbox.run(&format!("shot a.png --land highlands {flags}"));
        assert_eq!(outcome.code, 1);
        assert_mentions(&outcome.err, &words);
        assert!(!sandbox.path("a.png").exists());
    }
}

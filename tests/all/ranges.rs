//! The continent over centuries: ranges, climate, calamities, and lineages that go wild.

use crate::ecology::FOREST;
use crate::gardener::Gardener;
use crate::land::WORLDS;
use crate::support::{FULL, Sandbox, assert_mentions, kind};
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use std::collections::HashSet;
use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};
use wildseed::ecology::calamities::{self, Cause};
use wildseed::ecology::ranges::chronicle::{Feat, Happening};
use wildseed::ecology::ranges::{CELL_M, Extent, Population};
use wildseed::ecology::{PATCH_M, Patch, Plant, Stock, Storey, Tended, Wilds};
use wildseed::game::map::{Area, Layer, shares, survey};
use wildseed::game::places::Place;
use wildseed::game::rest::Span;
use wildseed::game::tidings::Tiding;
use wildseed::genetics::genes::Gene;
use wildseed::genetics::{Alleles, Genome, Locus};
use wildseed::land::biome::Biome;
use wildseed::land::calendar::Calendar;
use wildseed::land::{Seed, WORLD_M};
use wildseed::world::World;

fn purple() -> Locus {
    Locus::named("purple-leaf").unwrap()
}

fn grow_to(world: &mut World, year: i32) {
    let _ = world.grow_to(year);
}

/// Two hundred seeds of lineage 0, in a clearing.
fn sow(world: &mut World, species: usize, alleles: Alleles, at: DVec2) {
    let stock = Stock {
        genome: Genome::with_alleles(alleles),
        lineage: Some(0),
        ..species.into()
    };
    let _ = world.clear(at, 60.0);
    assert!(world.sow_around(stock, at, 200).plants > 150);
}

fn with_purple_birches(wilds: &Arc<Wilds>) -> (World, DVec2) {
    let mut world = World::new(Seed::default(), wilds.clone());
    let at = Place::Forest.camera(wilds).ground();
    sow(
        &mut world,
        wilds.find("silver-birch").unwrap(),
        Alleles::default().with(purple(), 2),
        at,
    );
    (world, at)
}

/// The default world, in year 0 and in each century to year 600.
static CENTURIES: LazyLock<Vec<World>> = LazyLock::new(|| {
    let (mut world, _) = with_purple_birches(&FULL);
    let century = |number| {
        grow_to(&mut world, number * 100);
        world.clone()
    };
    (0..=6).map(century).collect()
});

fn extents(world: &World) -> Vec<Extent> {
    world.wilds().extents(&world.wilds().ranges.now)
}

fn extent_of(world: &World, id: &str) -> Extent {
    let native = Population::native(world.wilds().find(id).unwrap());
    extents(world)
        .into_iter()
        .find(|extent| extent.population == native)
        .unwrap()
}

fn plants(world: &World, at: DVec2, radius: f64) -> Vec<Plant> {
    world.tended().census(world.wilds(), at, radius)
}

fn spread(values: impl IntoIterator<Item = f32>) -> f32 {
    let (least, most) = (values.into_iter()).fold((f32::MAX, f32::MIN), |(least, most), value| {
        (least.min(value), most.max(value))
    });
    most - least
}

#[test]
fn on_five_seeds_a_birch_goes_wild_the_tree_line_moves_and_the_flora_lasts() {
    for wilds in WORLDS.iter() {
        let (mut world, at) = with_purple_birches(wilds);
        let at_first = extents(&world).len();
        let mut tree_lines_m = Vec::new();
        for year in (0..=500).step_by(100) {
            grow_to(&mut world, year);
            tree_lines_m.push(world.wilds().tree_line(&world.wilds().ranges.now).height_m);
        }
        assert!(
            spread(tree_lines_m.iter().copied()) >= 150.0,
            "{tree_lines_m:?}"
        );
        assert!(world.wild_area_km2(0) >= 20.0);
        let is_a_descendant = |tree: &&Plant| {
            tree.is_naturalised() && tree.height_m > 5.0 && tree.look().shows().contains(purple())
        };
        let groves = (0..8).map(|way| at + DVec2::from_angle(f64::from(way) * TAU / 8.0) * 3200.0);
        let with_descendants = groves.filter(|&at| {
            plants(&world, at, 150.0)
                .iter()
                .filter(is_a_descendant)
                .count()
                >= 10
        });
        assert!(with_descendants.count() >= 2);

        grow_to(&mut world, 3000);
        let left = extents(&world);
        let natives = left.iter().filter(|extent| extent.population.lineage == 0);
        assert!(natives.count() * 10 >= at_first * 9);
        let land_km2 = shares(wilds, 0).0 * (WORLD_M * WORLD_M / 1e6) as f32;
        let cover_km2: f32 = left.iter().map(|extent| extent.cover_km2).sum();
        for extent in &left {
            let id = &wilds.species[usize::from(extent.population.species)].id;
            assert!(
                extent.area_km2 < 0.7 * land_km2 && extent.cover_km2 < 0.1 * cover_km2,
                "{id}: {} of {land_km2} km²",
                extent.area_km2
            );
        }
    }
}

#[test]
fn real_trees_climb_with_the_warmth_and_species_move_north() {
    let (first, warm) = (&CENTURIES[0], &CENTURIES[5]);
    let line = FULL.tree_line(&FULL.ranges.now);
    let highest_m = |world: &World| {
        let trees = plants(world, line.at, 900.0).into_iter();
        let grown = trees.filter(|tree| {
            Storey::of(&FULL.species[tree.species]) == Storey::Canopy && tree.height_m > 3.0
        });
        let mut heights_m: Vec<_> = grown.map(|tree| FULL.land.height(tree.at)).collect();
        heights_m.sort_by(|one, other| other.total_cmp(one));
        heights_m[100]
    };
    let climb_m = highest_m(warm) - highest_m(first);
    assert!(climb_m >= 150.0, "{climb_m}");
    for id in ["european-beech", "norway-spruce", "olive"] {
        let moved_m = extent_of(&CENTURIES[4], id).middle.x - extent_of(first, id).middle.x;
        assert!(moved_m > 500.0, "{id}: {moved_m}");
    }
}

#[test]
fn a_wet_age_greens_the_desert_and_a_steady_climate_never_turns() {
    let wetting = |year: &i32| (FULL.climate(*year).wetting * 1e4) as i32;
    let desert = |year| shares(&FULL, year).1[Biome::Desert as usize];
    let (dry, wet) = (
        (0..1000).min_by_key(wetting).unwrap(),
        (0..1000).max_by_key(wetting).unwrap(),
    );
    assert!(desert(wet) < 0.8 * desert(dry));

    let mut world = World::new(Seed::default(), FULL.clone());
    world.hold_climate_steady();
    grow_to(&mut world, 400);
    assert_eq!(world.warming_c(), 0.0);
    let tree_line_m = |world: &World| world.wilds().tree_line(&world.wilds().ranges.now).height_m;
    assert!((tree_line_m(&world) - tree_line_m(&CENTURIES[0])).abs() < 60.0);
}

#[test]
fn a_patch_is_the_same_stepped_or_replayed_while_the_ranges_move_and_forget() {
    let (mut world, at) = with_purple_birches(&FULL);
    let mountain = FULL.tree_line(&FULL.ranges.now).at;
    let savanna = Place::Savanna.camera(&FULL).ground();
    let row = |at: DVec2| {
        (0..12).map(move |step| (at / PATCH_M).as_ivec2() + IVec2::new(step * 7, step * 3))
    };
    let indices = [at + 1500.0, mountain, savanna].into_iter().flat_map(row);
    let mut patches: Vec<_> = indices
        .map(|index| Patch::wild(&FULL, index, 0, true))
        .collect();
    let mut has_seen_the_lineage = false;
    for year in 1..=1300 {
        // A stand is made up to two years before the world gets there.
        grow_to(&mut world, (year - 2).max(0));
        let wilds = world.wilds().clone();
        for patch in &mut patches {
            patch.step(&wilds);
            has_seen_the_lineage |= patch.plants().any(|plant| plant.is_naturalised());
        }
        if year % 37 == 0 {
            let mut later = world.clone();
            grow_to(&mut later, year);
            for patch in &patches {
                let replayed = Patch::wild(later.wilds(), patch.index(), year, true);
                assert_eq!(
                    patch.living,
                    replayed.living,
                    "{} in year {year}",
                    patch.index()
                );
                assert!(patch.snags_and_logs().eq(replayed.snags_and_logs()));
            }
        }
    }
    assert!(has_seen_the_lineage);
    assert!(world.wilds().ranges.first_known_year() > 300);
}

#[test]
fn the_front_of_a_lineage_shows_no_cell() {
    let world = &CENTURIES[1];
    let (wilds, range) = (world.wilds(), world.wild_range_of(0).unwrap());
    let stocking = |at: DVec2| {
        let local = wilds.ranges.reading(&wilds.land, at).local(range);
        f64::from(local.map_or(0.0, |local| local.stocking))
    };
    let around = Area {
        middle: FOREST.at,
        size_m: 12_000.0,
    };
    let on_land = survey(wilds, around, 400).filter(|(_, spot, _)| spot.ground > 20.0);
    let places: Vec<_> = on_land.map(|(at, ..)| at).collect();
    for way in [DVec2::X, DVec2::Y] {
        let step = |at: DVec2| (stocking(at + way * PATCH_M) - stocking(at)).abs();
        assert!(places.iter().all(|&at| step(at) < 0.12));
        // How far its bends line up with the grid, from 0 to 1.
        let bend = |at: DVec2| {
            (stocking(at + way * 30.0) + stocking(at - way * 30.0) - 2.0 * stocking(at)).abs()
        };
        let phase = |at: DVec2| DVec2::from_angle(TAU * at.dot(way) / CELL_M);
        let sum: DVec2 = places.iter().map(|&at| phase(at) * bend(at)).sum();
        let alignment = sum.length() / places.iter().map(|&at| bend(at)).sum::<f64>();
        assert!(alignment < 0.1, "{alignment}");
    }
}

#[test]
fn a_lineage_passes_its_sport_to_its_wild_kin_and_its_story_is_kept() {
    let world = &CENTURIES[5];
    assert_eq!(
        extent_of(&CENTURIES[0], "silver-birch")
            .heritage
            .frequency(purple()),
        0.0
    );
    assert!(
        extent_of(world, "silver-birch")
            .heritage
            .frequency(purple())
            > 0.01
    );
    let birch = FULL.find("silver-birch").unwrap();
    let mut natives = plants(world, FOREST.at + 2000.0, 400.0);
    natives.retain(|plant| plant.species == birch && plant.is_native());
    let showing = natives
        .iter()
        .filter(|plant| plant.look().shows().contains(purple()));
    assert!((natives.len() / 50..natives.len() / 2).contains(&showing.count()));

    let feats: Vec<_> = (world.wilds().ranges.chronicle.iter())
        .filter_map(|event| match event.what {
            Happening::Feat(_, feat) => Some(feat),
            _ => None,
        })
        .collect();
    assert_eq!(feats[0], Feat::WentWild);
    for feat in [
        Feat::CrossedRiver,
        Feat::Holds(20),
        Feat::Leaked(purple()),
        Feat::CrossedSea,
    ] {
        assert_eq!(
            feats.iter().filter(|&&told| told == feat).count(),
            1,
            "{feat:?}"
        );
    }
}

#[test]
fn a_modders_herb_goes_wild_at_the_cap_and_the_sea_stops_seed_that_only_falls() {
    let mut own = wildseed::botany::species::Species::clone(&kind("oxeye-daisy"));
    own.id = "my-daisy".to_owned();
    own.habitat.abundance = 0.0;
    let mut full = Tended::new(0);
    full.cap = 1;
    let mut world = World::from_parts(Seed::default(), FULL.clone(), full, Calendar::default());
    let (species, _) = world.introduce(&own).unwrap();
    let meadow = Place::Meadow.camera(&FULL).ground();
    sow(&mut world, species, Alleles::default(), meadow);
    let tended_at_first = world.tended().patches().count();
    grow_to(&mut world, 600);
    assert!(world.tended().patches().count() <= tended_at_first);
    assert!(world.wild_area_km2(0) > 100.0);

    let wilds = world.wilds();
    let far_meadow = Place::Spawn.camera(&FULL).ground();
    let herbs =
        |at| wildseed::ecology::patches_within(at, 60.0).flat_map(|patch| wilds.herbs(patch, 600));
    let own =
        |herb: &Plant| herb.species == species && herb.lineage == Some(0) && herb.generation == 0;
    assert!(
        herbs(meadow + 100.0)
            .chain(herbs(far_meadow))
            .filter(own)
            .count()
            > 20
    );
    let feats = &wilds.ranges.stories.values().next().unwrap().feats;
    assert!(
        feats.contains(&Feat::ReachedSea) && !feats.contains(&Feat::CrossedSea),
        "{feats:?}"
    );
}

#[test]
fn a_lineage_that_has_gone_wild_leaves_far_land_to_the_ranges() {
    let mut world = World::new(Seed::default(), FULL.clone());
    let savanna = Place::Savanna.camera(&FULL).ground();
    sow(
        &mut world,
        FULL.find("umbrella-acacia").unwrap(),
        Alleles::default(),
        savanna,
    );
    grow_to(&mut world, 900);
    let reach_m = |patch: &Patch| {
        ((patch.index().as_dvec2() + 0.5) * PATCH_M - savanna)
            .abs()
            .max_element()
    };
    let farthest_m = world.tended().patches().map(reach_m).fold(0.0, f64::max);
    assert!((250.0..800.0).contains(&farthest_m), "{farthest_m}");
    assert!(world.wild_area_km2(0) > 100.0);
}

#[test]
fn wild_genes_follow_the_climate_as_it_moves() {
    let hardiness = |world: &World, at: DVec2| {
        let birch = FULL.find("silver-birch").unwrap();
        let reading = FULL.ranges.reading(&FULL.land, at);
        let range = world.wilds().ranges.now.native(birch).unwrap();
        reading.local(range).unwrap().genes[Gene::ColdTolerance as usize]
    };
    let north = Place::Conifers.camera(&FULL).ground();
    assert!(hardiness(&CENTURIES[0], north) > hardiness(&CENTURIES[0], FOREST.at) + 0.1);
    assert!(hardiness(&CENTURIES[5], north) < hardiness(&CENTURIES[0], north) - 0.02);
}

#[test]
fn a_great_fire_leaves_charred_snags_and_ground_that_greens_again() {
    let is_wooded = |at: DVec2, year| FULL.canopy(at, &FULL.land.site(at), year).cover > 0.9;
    let fire = calamities::during(&FULL.land, FULL.ages, 1..100)
        .into_iter()
        .find(|calamity| {
            calamity.cause == Cause::Fire && is_wooded(calamity.middle, calamity.year - 1)
        })
        .unwrap();
    let canopy =
        |years: i32| FULL.canopy(fire.middle, &FULL.land.site(fire.middle), fire.year + years);
    assert!(canopy(1).cover < 0.1 && canopy(1).burnt > 0.9);
    assert!(canopy(40).cover > 0.9 && canopy(40).burnt == 0.0);
    let in_words = |years| Layer::Forest.in_words(&FULL, fire.year + years, fire.middle);
    assert_eq!(in_words(1).unwrap(), "burnt forest");
    assert_ne!(in_words(40), in_words(1));
    let patches = wildseed::ecology::patches_within(fire.middle, 60.0);
    let patches: Vec<_> = patches
        .map(|index| Patch::wild(&FULL, index, fire.year + 1, true))
        .collect();
    let trees = patches
        .iter()
        .flat_map(Patch::plants)
        .filter(|tree| tree.height_m > 7.0);
    let dead: Vec<_> = patches.iter().flat_map(Patch::snags_and_logs).collect();
    assert!(dead.len() > 20 * trees.count().max(5) && dead.iter().all(|wood| wood.is_charred));
}

#[test]
fn the_ranges_are_the_same_however_the_years_are_taken() {
    let sandbox = Sandbox::new();
    let at = FOREST.at.round();
    let start = format!(
        "--clear {0},{1},60 --sow silver-birch:purple-leaf@{0},{1},200",
        at.x, at.y
    );
    sandbox.ok(&format!(
        "world grow --save one {start} --years 260 --threads 1"
    ));
    sandbox.ok(&format!(
        "world grow --save split {start} --years 33 --threads 5"
    ));
    for years in [47, 101, 79] {
        sandbox.ok(&format!("world grow --save split --years {years}"));
    }
    let far = format!("--at {},{} --radius 100", at.x + 2000.0, at.y);
    for command in [
        "info --json".to_owned(),
        "ranges --json".to_owned(),
        format!("census {far}"),
    ] {
        let of = |save: &str| sandbox.ok(&format!("world {command} --save {save}"));
        assert!(of("one") == of("split"), "{command}");
    }

    let census = sandbox.ok(&format!("world census {far} --save one"));
    let mut rows = census.lines().map(|row| row.split(',').collect::<Vec<_>>());
    assert!(rows.any(|cells| (cells[7], cells[cells.len() - 1]) == ("0", "1")));
    let ranges = sandbox.json("world ranges --save one --json");
    for field in ["year", "warming_c", "tree_line_m", "biomass_t", "shannon"] {
        assert!(ranges[field].as_f64() > Some(0.0), "{field}");
    }
    let populations = ranges["populations"].as_array().unwrap();
    let lineages: HashSet<_> = populations
        .iter()
        .map(|population| population["lineage"].as_u64())
        .collect();
    assert_eq!(lineages, HashSet::from([None, Some(1)]));
    let own = populations.last().unwrap();
    assert_eq!(own["species"], "silver-birch");
    for field in ["area_km2", "mean_x", "mean_altitude_m"] {
        assert!(own[field].as_f64() > Some(20.0), "{field}");
    }
    assert!(own["genes"]["cold_tolerance"].is_number());
    assert_mentions(
        &sandbox.ok("world ranges --save one"),
        &["Your purple-leaved Silver birch went wild by River "],
    );
}

#[test]
fn a_far_year_of_a_seed_is_spun_up_from_a_thousand_years_before() {
    let mut world = World::new(Seed::default(), FULL.clone());
    let _ = world.leap_toward(900_250);
    assert_eq!(world.year(), 899_000);
    grow_to(&mut world, 900_250);
    assert!(extents(&world).len() * 10 > FULL.natives * 9);
    assert!(plants(&world, FOREST.at, 150.0).len() > 1000);
}

#[test]
fn the_report_says_why_a_plant_failed_and_takes_the_player_to_one_that_went_wild() {
    let sandbox = Sandbox::new();
    let at = FOREST.at.round();
    let work = format!(
        "--clear {0},{1},60 --sow silver-birch@{0},{1},200 --sow coconut-palm@{0},{1},30",
        at.x, at.y
    );
    sandbox.ok(&format!("world grow --save w {work} --years 0"));
    let save = wildseed::store::saves::Save::named(&sandbox.data(), "w").unwrap();
    let mut gardener = Gardener::resume(save.read().unwrap());
    gardener.rest(Span::FiveCenturies);
    let report = gardener.game.report.take().unwrap();
    assert_eq!(report.years, 501);
    assert_eq!(report.own[&0].trouble, None);
    assert_mentions(
        report.own[&1].trouble.as_ref().unwrap(),
        &["too cold", "22 °C"],
    );
    assert_mentions(
        &report.headlines(4)[0].text,
        &["Your Silver birch went wild"],
    );

    let is_a_crossing = |tiding: &&Tiding| tiding.text.contains("birch crossed ");
    gardener
        .game
        .visit(report.tidings.iter().find(is_a_crossing).unwrap());
    let here = gardener.game.camera.ground();
    assert!(here.distance(at) > 1000.0);
    assert!(
        gardener
            .plants(here, 15.0)
            .iter()
            .any(Plant::is_naturalised)
    );

    let told = sandbox
        .run(&format!("world grow --save other {work} --years 20"))
        .err;
    assert_mentions(&told, &["Coconut palm died out", "too cold"]);
    assert!(!told.contains("birch died"));
}

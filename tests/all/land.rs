//! What must hold of any world, tried on five.

use crate::support::{BUILT_IN, FULL, Sandbox, WILDS, game, kind, wilds};
use clap::ValueEnum;
use glam::{DVec2, DVec3, IVec2};
use std::sync::{Arc, LazyLock};
use wildseed::botany::Kind;
use wildseed::botany::life::Stage;
use wildseed::ecology::trial::power_law;
use wildseed::ecology::{PATCH_M, Storey, Tended, Wilds};
use wildseed::game::flight::Controls;
use wildseed::game::map::shares;
use wildseed::game::places::Place;
use wildseed::land::biome::Biome;
use wildseed::land::calendar::{Calendar, Season};
use wildseed::land::village::Village;
use wildseed::land::weather::{Outlook, Weather};
use wildseed::land::{Seed, WORLD_M, atlas};
use wildseed::scene::plants::{Instance, StandKey};
use wildseed::scene::{Camera, Creature};
use wildseed::stream::lens::Lens;
use wildseed::stream::shape;
use wildseed::stream::stand::{Carried, make_stand};

pub static WORLDS: LazyLock<Vec<Arc<Wilds>>> = LazyLock::new(|| {
    let others = ["1", "7", "2026", "mossy hollow"]
        .map(|seed| wilds(&Seed::new(seed), atlas::SIDE, BUILT_IN.kinds()));
    [FULL.clone()].into_iter().chain(others).collect()
});

/// The steps from the middle of a square grid to each of its cells.
fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |cell| IVec2::new(cell % side, cell / side) - side / 2)
}

#[test]
fn water_never_runs_uphill_and_lies_in_its_bed() {
    for land in WORLDS.iter().map(|wilds| &wilds.land) {
        assert!(land.atlas.rivers.len() > 100);
        assert!(land.atlas.brooks.len() > land.atlas.rivers.len());
        for river in land.atlas.rivers.iter().chain(&land.atlas.brooks) {
            for pair in river.nodes.windows(2) {
                assert!(pair[1].level <= pair[0].level);
            }
            // The water as it is drawn, to within a ripple, from where the stream is wide enough
            // to hold some.
            let nodes = river.nodes.iter().filter(|node| node.half_width > 1.0);
            let spots: Vec<_> = nodes
                .map(|node| (node.at, land.spot(node.at.as_dvec2())))
                .collect();
            for pair in spots.windows(2) {
                let [upper, lower] = [pair[0].1, pair[1].1];
                assert!(upper.depth > 0.0, "{pair:?}");
                assert!(lower.surface() < upper.surface() + 0.05, "{pair:?}");
            }
        }
    }
}

#[test]
fn every_river_widens_and_reaches_the_sea_through_any_lakes_on_its_way() {
    for land in WORLDS.iter().map(|wilds| &wilds.land) {
        let rivers = &land.atlas.rivers;
        for (index, river) in rivers.iter().enumerate() {
            let source = river.nodes[0];
            let mouth = river.nodes[river.nodes.len() - 1];
            assert!(mouth.half_width > source.half_width);
            match river.into {
                Some((next, node)) => {
                    let confluence = rivers[next].nodes[node];
                    assert!(next < index);
                    assert_eq!((confluence.at, confluence.level), (mouth.at, mouth.level));
                }
                None => {
                    let around = square(9).map(|step| mouth.at.as_dvec2() + step.as_dvec2() * 20.0);
                    let is_at_sea = around
                        .map(|at| land.atlas.height.values[land.atlas.height.cell(at)])
                        .any(|height| height <= 0.0);
                    assert!(mouth.level == 0.0 && is_at_sea, "{mouth:?}");
                }
            }
        }
    }
}

#[test]
fn streams_follow_hacks_law() {
    for wilds in WORLDS.iter() {
        let points: Vec<_> = wilds
            .land
            .atlas
            .rivers
            .iter()
            .map(|river| [river.basin_km2, river.length_km()])
            .collect();
        let exponent = power_law(&points);
        assert!((0.5..=0.65).contains(&exponent), "{exponent}");
    }
}

#[test]
fn the_lee_of_a_range_is_drier_and_heights_are_colder() {
    for atlas in WORLDS.iter().map(|wilds| &wilds.land.atlas) {
        let mut windward = 0.0;
        let mut lee = 0.0;
        for x in (20..52).map(|km| f64::from(km) * 1000.0) {
            let along = (0..256).map(|step| DVec2::new(x, f64::from(step) * 256.0));
            let crest = along
                .max_by_key(|&at| atlas.height.linear(at) as i32)
                .filter(|&at| atlas.height.linear(at) > 1200.0);
            windward += crest.map_or(0.0, |at| atlas.rain.linear(at - DVec2::Y * 5000.0));
            lee += crest.map_or(0.0, |at| atlas.rain.linear(at + DVec2::Y * 5000.0));
        }
        assert!(lee < windward * 0.7, "{lee} against {windward}");
        let summit_m = atlas.height.values.iter().copied().fold(0.0, f32::max);
        assert!((2300.0..2700.0).contains(&summit_m));
    }
    let [low_c, high_c] =
        [500.0, 1500.0].map(|height_m| FULL.land.climate.temperature(30_000.0, height_m));
    assert!((low_c - high_c - 6.5).abs() < 1e-3);
}

#[test]
fn every_biome_and_every_place_exists() {
    for wilds in WORLDS.iter() {
        let (_, biomes) = shares(wilds, 0);
        assert!(biomes.iter().all(|&share| share > 0.002), "{biomes:?}");
        for &place in Place::value_variants() {
            let at = place.camera(wilds).ground();
            let site = wilds.land.site(at);
            let spot = wilds.land.spot(at);
            let canopy = wilds.canopy(at, &site, 0);
            let is_right = match place {
                Place::Spawn | Place::Meadow => site.depth < 0.0 && canopy.cover < 0.4,
                Place::Forest => Biome::of(&site) == Biome::TemperateForest && canopy.cover > 0.8,
                Place::Conifers => canopy.deciduous < 0.4 && site.temperature < 7.0,
                Place::Desert => Biome::of(&site) == Biome::Desert,
                Place::Savanna => Biome::of(&site) == Biome::Savanna,
                Place::Rainforest => Biome::of(&site) == Biome::Rainforest,
                Place::River => spot.depth > 0.0 && spot.flow.length() > 0.1,
                Place::Lake => spot.depth > 0.0 && !spot.is_salt() && spot.flow.length() == 0.0,
                Place::Coast => spot.is_salt() && site.height_m < 2.0,
                Place::Village => wilds.land.village_near(at, 0.0).is_some(),
                Place::Mountain => site.height_m > 700.0,
                Place::Vista => site.height_m > 250.0,
            };
            assert!(is_right, "{place:?}: {site:?}");
        }
    }
}

/// The rooted plants of each storey, in the stand that holds a place and in the next to the north.
/// Each with the species whose footing it has: for a guest, that of its host.
fn drawn_near(wilds: &Wilds, at: DVec2) -> Vec<(Instance, Arc<Kind>)> {
    let wild = Tended::new(0);
    let shapes = shape::Shapes::new(&wilds.species);
    let mut plants = Vec::new();
    for storey in Storey::ALL {
        let here = StandKey::around(at, storey);
        let north = StandKey {
            x: here.x + 1,
            ..here
        };
        for key in [here, north] {
            let (stand, ..) = make_stand(wilds, &shapes, &wild, key, Carried::default(), Lens::Off);
            let all = shapes.all();
            let is_rooted = |plant: &&Instance| {
                let shape = &all[usize::from(plant.shape)];
                let host = shape.host.map_or(shape, |host| &all[usize::from(host)]);
                host.kind.stage(host.individual.age) != Stage::Log
            };
            plants.extend(stand.instances().iter().filter(is_rooted).map(|&plant| {
                let host = all[usize::from(plant.shape)].host;
                (
                    plant,
                    all[usize::from(host.unwrap_or(plant.shape))].kind.clone(),
                )
            }));
        }
    }
    plants
}

fn assert_nothing_grows_indoors(wilds: &Wilds, village: &Village) {
    let middle = (village.middle / PATCH_M).as_ivec2();
    let mut plants = Tended::new(0).census(wilds, village.middle, 130.0);
    plants.extend(square(12).flat_map(|step| wilds.herbs(middle + step, 0)));
    for plant in plants {
        let at = (plant.at - village.middle).as_vec2();
        assert!(village.houses.iter().all(|house| house.distance(at) > 0.0));
    }
}

#[test]
fn no_land_plant_stands_in_water_or_floats_or_grows_through_a_house() {
    /// How far past its depth a water plant thins out.
    const DEEP_MARGIN_M: f32 = 0.1;

    for wilds in WORLDS.iter() {
        let mut aquatics = 0;
        for place in [
            Place::River,
            Place::Lake,
            Place::Coast,
            Place::Village,
            Place::Mountain,
        ] {
            for (plant, species) in drawn_near(wilds, place.camera(wilds).ground()) {
                let id = &species.id;
                let spot = wilds.land.spot(plant.at());
                let foot_m = if species.floats() {
                    spot.surface()
                } else {
                    spot.floor()
                };
                let gap_m = plant.y - foot_m;
                let deepest_m = species.habitat.water_depth;
                assert!(gap_m.abs() < 0.05, "{id} is {gap_m} m off the ground");
                assert!(
                    spot.depth < deepest_m + DEEP_MARGIN_M * f32::from(deepest_m > 0.0),
                    "{id} in {} m of water",
                    spot.depth
                );
                aquatics += usize::from(spot.depth > 0.0);
            }
        }
        assert!(aquatics > 0);
        assert!(wilds.land.atlas.villages.len() >= 5);
        for village in &wilds.land.atlas.villages {
            assert_nothing_grows_indoors(wilds, village);
        }
    }
}

#[test]
fn a_day_takes_twelve_minutes_and_the_season_turns_within_half_an_hour() {
    let mut calendar = Calendar::default();
    calendar.advance(720.0);
    assert!((calendar.hour - Calendar::default().hour).abs() < 1e-6);
    calendar.advance(1080.0);
    let birch = kind("silver-birch");
    assert_eq!(birch.phenology(Calendar::default().month()).autumn, 0.0);
    assert!(birch.phenology(calendar.month()).autumn > 0.3);
    // The cold end of a species' range turns first, and the tropics have no winter.
    let turned = |temperature, altitude_m| birch.phenology_at(9.8, temperature, altitude_m).autumn;
    assert!(turned(1.0, 0.0) > turned(12.0, 0.0));
    assert!(turned(12.0, 1200.0) > turned(12.0, 0.0) + 0.3);
    let swing = |x| {
        FULL.land.climate.temperature_in(7.5, x, 0.0)
            - FULL.land.climate.temperature_in(1.5, x, 0.0)
    };
    assert!(swing(50_000.0) > 20.0 && swing(8000.0) < 5.0);
}

#[test]
fn weather_comes_and_goes_and_suits_the_climate() {
    let count = |rain_mm, temperature, outlook| {
        (0..400)
            .map(|spell| f64::from(spell) * 210.0)
            .filter(|&seconds| {
                Outlook::at(WILDS.land.dice, seconds, rain_mm, temperature) == outlook
            })
            .count()
    };
    for outlook in [Outlook::Clear, Outlook::Cloudy, Outlook::Rain, Outlook::Fog] {
        assert!(count(1200.0, 15.0, outlook) > 5, "{outlook:?}");
    }
    assert_eq!(count(1200.0, 15.0, Outlook::Snow), 0);
    assert!(count(1200.0, -5.0, Outlook::Snow) > 5);
    assert!(count(150.0, 15.0, Outlook::Rain) * 3 < count(1200.0, 15.0, Outlook::Rain));
    let mut weather = Weather::default();
    weather.advance(Outlook::Rain, 1.0);
    assert!(weather.rain == 0.0 && weather.cloud > 0.0 && weather.cloud < 0.1);
    for _ in 0..200 {
        weather.advance(Outlook::Rain, 1.0);
    }
    assert!(weather.rain > 0.9 && weather.soaked > 0.8 && weather.wind > Weather::default().wind);
}

#[test]
fn each_creature_has_its_hour_and_season() {
    use Creature::{Bird, Firefly, Leaf};

    let seen = |place: Place, season: Season, hour: f64| {
        let mut game = game(place.camera(&WILDS));
        game.stream.wait();
        let calendar = Calendar {
            hour,
            ..Calendar::in_month(season.month())
        };
        let scene = game.stream.scene(game.world(), game.camera, calendar);
        let motes = &scene.outdoors().unwrap().motes;
        let mut creatures = vec![Bird, Firefly, Leaf];
        creatures.retain(|&creature| motes.iter().any(|mote| mote.creature == creature));
        creatures
    };
    assert_eq!(seen(Place::Meadow, Season::Summer, 12.0), [Bird]);
    assert_eq!(seen(Place::Meadow, Season::Summer, 23.0), [Firefly]);
    assert!(seen(Place::Forest, Season::Autumn, 12.0).contains(&Leaf));
    assert_eq!(seen(Place::Forest, Season::Winter, 12.0), [Bird]);
}

#[test]
fn past_the_edge_there_is_open_sea_and_a_way_back() {
    let near_the_edge = DVec3::new(WORLD_M - 500.0, 50.0, WORLD_M / 2.0);
    let mut game = game(Camera::new(near_the_edge, 0.0, 0.0));
    assert_eq!(game.way_back(), None);
    let ahead = Controls {
        thrust: DVec3::X,
        speed: 4800.0,
        years_a_second: 0.0,
    };
    for _ in 0..20 {
        game.step(&ahead, 0.25);
    }
    game.stream.wait();
    assert!(game.camera.at.x > WORLD_M + 20_000.0);
    assert!(game.world().land().spot(game.camera.ground()).depth > 50.0);
    assert_eq!(game.way_back(), Some("south"));
    assert_eq!(game.stream.plant_count(), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_map_is_drawn_with_the_range_of_a_species() {
    let sandbox = Sandbox::new();
    sandbox.ok("world map range.png --layer Rain --species saguaro");
    let map = image::open(sandbox.path("range.png")).unwrap().into_rgb8();
    let is_purple = |&(x, y): &(u32, u32)| {
        let [red, green, blue] = map[(x, y)].0;
        red.min(blue) > green.saturating_add(40)
    };
    let purple_in = |rows: std::ops::Range<u32>| {
        let pixels = rows.flat_map(|y| (0..1200).map(move |x| (x, y)));
        pixels.filter(is_purple).count()
    };
    assert_eq!(purple_in(0..400), 0);
    assert!(purple_in(600..1200) > 5000);
}

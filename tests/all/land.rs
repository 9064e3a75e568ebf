//! What must hold of any world, tried on five.

use crate::support::{BUILT_IN, FULL, Sandbox, WILDS, game, wilds};
use clap::ValueEnum;
use glam::{DVec2, DVec3};
use std::sync::{Arc, LazyLock};
use wildseed::ecology::trial::power_law;
use wildseed::ecology::{PATCH_M, Storey, Tended, Wilds};
use wildseed::game::flight::Controls;
use wildseed::game::map::shares;
use wildseed::game::places::Place;
use wildseed::land::biome::Biome;
use wildseed::land::calendar::{Calendar, Season};
use wildseed::land::weather::{Outlook, Weather};
use wildseed::land::{Seed, WORLD_M, atlas, climate};
use wildseed::scene::plants::StandKey;
use wildseed::scene::{Camera, Creature};
use wildseed::stream::stand::make_stand;

static WORLDS: LazyLock<Vec<Arc<Wilds>>> = LazyLock::new(|| {
    let others = ["1", "7", "2026", "mossy hollow"]
        .map(|seed| wilds(&Seed::new(seed), atlas::SIDE, BUILT_IN.kinds()));
    [FULL.clone()].into_iter().chain(others).collect()
});

#[test]
fn water_never_runs_uphill_and_lies_in_its_bed() {
    for land in WORLDS.iter().map(|wilds| &wilds.land) {
        assert!(land.atlas.rivers.len() > 100);
        for river in &land.atlas.rivers {
            assert!(
                river
                    .nodes
                    .windows(2)
                    .all(|pair| pair[1].level <= pair[0].level)
            );
            // The water as it is drawn, to within a ripple, from where the stream is wide enough to hold some.
            let nodes = river.nodes.iter().filter(|node| node.half_width > 1.0);
            let spots: Vec<_> = nodes
                .map(|node| (node.at, land.spot(node.at.as_dvec2())))
                .collect();
            for pair in spots.windows(2) {
                assert!(
                    pair[0].1.depth > 0.0 && pair[1].1.surface() < pair[0].1.surface() + 0.05,
                    "{pair:?}"
                );
            }
        }
    }
}

#[test]
fn every_river_widens_and_reaches_the_sea_through_any_lakes_on_its_way() {
    for land in WORLDS.iter().map(|wilds| &wilds.land) {
        let rivers = &land.atlas.rivers;
        for (index, river) in rivers.iter().enumerate() {
            let (source, mouth) = (river.nodes[0], river.nodes[river.nodes.len() - 1]);
            assert!(mouth.half_width > source.half_width);
            match river.into {
                Some((next, node)) => assert!(
                    next < index
                        && (rivers[next].nodes[node].at, rivers[next].nodes[node].level)
                            == (mouth.at, mouth.level)
                ),
                None => {
                    let around = (0..81).map(|index| {
                        mouth.at.as_dvec2()
                            + DVec2::new(f64::from(index % 9 - 4), f64::from(index / 9 - 4)) * 20.0
                    });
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
        assert!(
            (0.5..=0.65).contains(&power_law(&points)),
            "{}",
            power_law(&points)
        );
    }
}

#[test]
fn the_lee_of_a_range_is_drier_and_heights_are_colder() {
    for atlas in WORLDS.iter().map(|wilds| &wilds.land.atlas) {
        let (mut windward, mut lee) = (0.0, 0.0);
        for x in (20..52).map(|km| f64::from(km) * 1000.0) {
            let along = (0..256).map(|step| DVec2::new(x, f64::from(step) * 256.0));
            let crest = along
                .max_by_key(|&at| atlas.height.linear(at) as i32)
                .filter(|&at| atlas.height.linear(at) > 1200.0);
            windward += crest.map_or(0.0, |at| atlas.rain.linear(at - DVec2::Y * 5000.0));
            lee += crest.map_or(0.0, |at| atlas.rain.linear(at + DVec2::Y * 5000.0));
        }
        assert!(lee < windward * 0.7, "{lee} against {windward}");
        assert!(
            (2300.0..2700.0).contains(&atlas.height.values.iter().copied().fold(0.0, f32::max))
        );
    }
    assert!(
        (climate::temperature(30_000.0, 500.0) - climate::temperature(30_000.0, 1500.0) - 6.5)
            .abs()
            < 1e-3
    );
}

#[test]
fn every_biome_and_every_place_exists() {
    for wilds in WORLDS.iter() {
        assert!(
            shares(wilds).1.iter().all(|&share| share > 0.002),
            "{:?}",
            shares(wilds)
        );
        for &place in Place::value_variants() {
            let at = place.camera(wilds).ground();
            let (site, spot) = (wilds.land.site(at), wilds.land.spot(at));
            let is_right = match place {
                Place::Spawn | Place::Meadow => {
                    site.depth < 0.0 && wilds.canopy(at, &site, 0).cover < 0.4
                }
                Place::Forest => {
                    Biome::of(&site) == Biome::TemperateForest
                        && wilds.canopy(at, &site, 0).cover > 0.8
                }
                Place::Conifers => {
                    wilds.canopy(at, &site, 0).deciduous < 0.4 && site.temperature < 7.0
                }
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

#[test]
fn no_land_plant_stands_in_water_or_floats_or_grows_through_a_house() {
    for wilds in WORLDS.iter() {
        let (shapes, mut aquatics) = (wildseed::stream::shape::shapes(&wilds.species), 0);
        for place in [
            Place::River,
            Place::Lake,
            Place::Coast,
            Place::Village,
            Place::Mountain,
        ] {
            let at = place.camera(wilds).ground();
            for (storey, step) in Storey::ALL
                .into_iter()
                .flat_map(|storey| [0, 1].map(|step| (storey, step)))
            {
                let index = (at / StandKey { storey, x: 0, z: 0 }.size_m()).as_ivec2();
                for plant in make_stand(
                    wilds,
                    &Tended::new(0),
                    StandKey {
                        storey,
                        x: index.x + step,
                        z: index.y,
                    },
                    Default::default(),
                    Default::default(),
                )
                .0
                .instances()
                {
                    let (species, spot) = (
                        &shapes[usize::from(plant.shape)].kind,
                        wilds.land.spot(plant.at()),
                    );
                    let foot = if species.floats() {
                        spot.surface()
                    } else {
                        spot.ground
                    };
                    assert!(
                        (plant.y - foot).abs() < 0.05,
                        "{} is {} m off the ground",
                        species.id,
                        plant.y - foot
                    );
                    assert!(
                        spot.depth < species.habitat.water_depth * 1.2,
                        "{} in {} m of water",
                        species.id,
                        spot.depth
                    );
                    aquatics += usize::from(spot.depth > 0.0);
                }
            }
        }
        assert!(aquatics > 0 && wilds.land.atlas.villages.len() >= 5);
        for village in &wilds.land.atlas.villages {
            let herbs = (0..144).flat_map(|index| {
                wilds.herbs(
                    (village.middle / PATCH_M).as_ivec2()
                        + glam::IVec2::new(index % 12, index / 12)
                        - 6,
                    0,
                )
            });
            for plant in Tended::new(0)
                .census(wilds, village.middle, 130.0)
                .into_iter()
                .chain(herbs)
            {
                assert!(
                    village
                        .houses
                        .iter()
                        .all(|house| house.distance((plant.at - village.middle).as_vec2()) > 0.0)
                );
            }
        }
    }
}

#[test]
fn a_day_takes_twelve_minutes_and_the_season_turns_within_half_an_hour() {
    let mut calendar = Calendar::default();
    calendar.advance(720.0);
    assert!((calendar.hour - Calendar::default().hour).abs() < 1e-6);
    calendar.advance(1080.0);
    let birch = crate::support::kind("silver-birch");
    assert!(
        birch.phenology(Calendar::default().month()).autumn == 0.0
            && birch.phenology(calendar.month()).autumn > 0.3
    );
    // The cold end of a species' range turns first, and the tropics have no winter.
    assert!(birch.phenology_at(9.8, 1.0).autumn > birch.phenology_at(9.8, 12.0).autumn);
    let swing = |x| climate::temperature_in(7.5, x, 0.0) - climate::temperature_in(1.5, x, 0.0);
    assert!(swing(50_000.0) > 20.0 && swing(8000.0) < 5.0);
}

#[test]
fn weather_comes_and_goes_and_suits_the_climate() {
    let spells = |rain_mm, temperature| {
        (0..400).map(move |spell| {
            Outlook::at(
                WILDS.land.dice,
                f64::from(spell) * 210.0,
                rain_mm,
                temperature,
            )
        })
    };
    let count = |rain_mm, temperature, outlook| {
        spells(rain_mm, temperature)
            .filter(|&found| found == outlook)
            .count()
    };
    assert!(
        [Outlook::Clear, Outlook::Cloudy, Outlook::Rain, Outlook::Fog]
            .iter()
            .all(|&outlook| count(1200.0, 15.0, outlook) > 5)
    );
    assert!(count(1200.0, 15.0, Outlook::Snow) == 0 && count(1200.0, -5.0, Outlook::Snow) > 5);
    assert!(count(150.0, 15.0, Outlook::Rain) * 3 < count(1200.0, 15.0, Outlook::Rain));
    let mut weather = Weather::default();
    weather.advance(Outlook::Rain, 1.0);
    assert!(weather.rain == 0.0 && weather.cloud > 0.0 && weather.cloud < 0.1);
    (0..200).for_each(|_| weather.advance(Outlook::Rain, 1.0));
    assert!(weather.rain > 0.9 && weather.soaked > 0.8 && weather.wind > Weather::default().wind);
}

#[test]
fn each_creature_has_its_hour_and_season() {
    let seen = |place: Place, season: Season, hour: f64| {
        let mut game = game(place.camera(&WILDS));
        game.stream.wait();
        let calendar = Calendar {
            hour,
            ..Calendar::in_month(season.month())
        };
        let scene = game.stream.scene(game.world(), game.camera, calendar);
        let motes = &scene.outdoors().unwrap().motes;
        [
            Creature::Bird,
            Creature::Butterfly,
            Creature::Firefly,
            Creature::Leaf,
        ]
        .map(|creature| motes.iter().any(|mote| mote.creature == creature))
    };
    assert_eq!(
        seen(Place::Meadow, Season::Summer, 12.0),
        [true, true, false, false]
    );
    assert_eq!(
        seen(Place::Meadow, Season::Summer, 23.0),
        [false, false, true, false]
    );
    assert_eq!(
        seen(Place::Forest, Season::Autumn, 12.0),
        [true, false, false, true]
    );
}

#[test]
fn past_the_edge_there_is_open_sea_and_a_way_back() {
    let mut game = game(Camera::new(
        DVec3::new(WORLD_M - 500.0, 50.0, WORLD_M / 2.0),
        0.0,
        0.0,
    ));
    assert_eq!(game.way_back(), None);
    for _ in 0..20 {
        game.step(
            &Controls {
                thrust: DVec3::X,
                speed: 4800.0,
                years_a_second: 0.0,
            },
            0.25,
        );
    }
    game.stream.wait();
    assert!(
        game.camera.at.x > WORLD_M + 20_000.0
            && game.world().land().spot(game.camera.ground()).depth > 50.0
    );
    assert_eq!(
        (game.way_back(), game.stream.plant_count()),
        (Some("south"), 0)
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_map_is_drawn_with_the_range_of_a_species() {
    let sandbox = Sandbox::new();
    sandbox.ok("world map range.png --layer Rain --species saguaro");
    let map = image::open(sandbox.0.path().join("range.png"))
        .unwrap()
        .into_rgb8();
    let purple = |rows: std::ops::Range<u32>| {
        rows.flat_map(|y| (0..1200).map(move |x| (x, y)))
            .filter(|&(x, y)| {
                map[(x, y)][0].min(map[(x, y)][2]) > map[(x, y)][1].saturating_add(40)
            })
            .count()
    };
    assert!(purple(0..400) == 0 && purple(600..1200) > 5000);
}

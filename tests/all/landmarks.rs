//! Landmarks, the footpaths that lead to them, and the fields of villages.

use crate::lands::{begin, every_world, of_kind};
use crate::support::FULL;
use glam::{DVec2, DVec3};
use std::collections::BTreeSet;
use wildseed::ecology::{Tended, niche, patch_at};
use wildseed::game::Game;
use wildseed::game::flight::{Controls, EYE_M, surface};
use wildseed::game::news::News;
use wildseed::game::places::view_of;
use wildseed::land::buildings::Detail;
use wildseed::land::field::Crop;
use wildseed::land::footpaths::Footpath;
use wildseed::land::landmarks::{Holding, LandmarkKind};
use wildseed::land::{Land, LandKind};
use wildseed::scene::Camera;

const FRAME_S: f64 = 1.0 / 30.0;

#[test]
fn a_world_has_thirty_landmarks_of_many_kinds_each_with_what_it_should_hold() {
    let mut all_kinds = BTreeSet::new();
    for wilds in every_world() {
        let (land, landmarks) = (&wilds.land, &wilds.land.atlas.landmarks);
        let kinds: BTreeSet<_> = landmarks.iter().map(|landmark| landmark.kind).collect();
        assert!(landmarks.len() >= 30 && kinds.len() >= 6, "{kinds:?}");
        all_kinds.extend(kinds);
        for landmark in landmarks {
            let prize = wilds.prize_of(landmark.number);
            let species = || {
                &wilds.species[prize
                    .unwrap_or_else(|| panic!("{landmark:?} is bare"))
                    .species]
            };
            match (landmark.kind, landmark.kind.holding()) {
                (_, Holding::Sport) => assert!(
                    prize.is_some_and(|plant| !plant.look().is_plain()),
                    "{landmark:?}"
                ),
                (_, Holding::Relict) => {
                    let outside = land.site(landmark.middle + DVec2::splat(200.0));
                    let usual = wildseed::land::Site {
                        temperature: land.site(landmark.viewpoint).temperature,
                        rain_mm: land.atlas.rain.linear(landmark.middle),
                        wetness: 0.4,
                        ..outside
                    };
                    assert!(niche::fit(species(), &usual) < 0.1, "{landmark:?}");
                }
                (LandmarkKind::AncientTree, _) => assert!(
                    prize.unwrap().height_m > species().about.height.max(30.0),
                    "{landmark:?}"
                ),
                (LandmarkKind::Oasis, _) => assert_eq!(species().id, "date-palm"),
                _ => {}
            }
            if let Some(plant) = prize {
                assert!(land.spot(plant.at).depth < 0.0, "{landmark:?}");
                assert!(wilds.set_plants(patch_at(plant.at)).any(|set| set == plant));
            }
        }
    }
    assert_eq!(all_kinds.len(), LandmarkKind::ALL.len());
}

#[test]
fn landmarks_stand_where_the_land_would_make_them() {
    for land in every_world().map(|wilds| &wilds.land) {
        for landmark in &land.atlas.landmarks {
            let spot = |x, y| land.spot(landmark.place(glam::Vec2::new(x, y)));
            let middle = spot(0.0, 0.0);
            let is_right = match landmark.kind {
                LandmarkKind::Waterfall => {
                    middle.depth > 0.0
                        && spot(13.0, 0.0).depth > 1.0
                        && middle.surface() > spot(13.0, 0.0).surface() + 20.0
                }
                LandmarkKind::Gorge => {
                    middle.depth > 0.0
                        && [-1.0, 1.0].iter().all(|side| {
                            (3..9).any(|step| {
                                spot(0.0, side * step as f32 * 10.0).ground > middle.ground + 28.0
                            })
                        })
                }
                LandmarkKind::SeaStacks | LandmarkKind::SeaArch => {
                    middle.depth > 0.0 && middle.is_salt()
                }
                LandmarkKind::Oasis => {
                    middle.depth > 0.5 && land.atlas.rain.linear(landmark.middle) < 650.0
                }
                LandmarkKind::CraterLake => {
                    middle.depth > 3.0 && land.height(landmark.viewpoint) > middle.surface() + 15.0
                }
                _ => middle.depth < -1.0,
            };
            assert!(is_right, "{:?}: {landmark:?}: {middle:?}", land.atlas.kind);
        }
    }
}

#[test]
fn every_kind_has_a_sound_mesh_that_is_lighter_from_afar() {
    let land = &FULL.land;
    for kind in [
        LandmarkKind::Waterfall,
        LandmarkKind::Gorge,
        LandmarkKind::SeaStacks,
        LandmarkKind::SeaArch,
        LandmarkKind::Tor,
        LandmarkKind::HotSpring,
        LandmarkKind::StandingStones,
    ] {
        let landmark = land
            .atlas
            .landmarks
            .iter()
            .find(|landmark| landmark.kind == kind)
            .unwrap();
        let [near, far] = [Detail::Near, Detail::Far].map(|detail| landmark.mesh(land, detail));
        assert!(
            (3000..900_000).contains(&near.len()),
            "{kind:?}: {}",
            near.len()
        );
        assert!(
            !far.is_empty() && far.len() * 3 < near.len(),
            "{kind:?}: {}",
            far.len()
        );
        assert!(
            near.iter()
                .chain(&far)
                .all(|vertex| vertex.position.is_finite()),
            "{kind:?}"
        );
    }
}

/// The paths that touch a place, those that touch them, and so on.
fn paths_joined_to(land: &Land, at: DVec2) -> Vec<&Footpath> {
    let touches =
        |path: &Footpath, at: glam::Vec2| path.points.iter().any(|point| point.distance(at) < 1.0);
    let ends = |path: &Footpath| [path.points[0], path.points[path.points.len() - 1]];
    let mut rest: Vec<_> = land.atlas.footpaths.iter().collect();
    let mut joined: Vec<_> = rest
        .extract_if(.., |path| touches(path, at.as_vec2()))
        .collect();
    let mut next = 0;
    while let Some(&path) = joined.get(next) {
        let meets = |other: &mut &Footpath| {
            ends(other).iter().any(|&end| touches(path, end))
                || ends(path).iter().any(|&end| touches(other, end))
        };
        joined.extend(rest.extract_if(.., meets));
        next += 1;
    }
    joined
}

#[test]
fn a_path_leads_to_every_landmark_from_a_village_or_a_landing() {
    for land in every_world().map(|wilds| &wilds.land) {
        for landmark in &land.atlas.landmarks {
            assert!(land.spot(landmark.viewpoint).depth < 0.0, "{landmark:?}");
            let paths = paths_joined_to(land, landmark.viewpoint);
            let ends = paths
                .iter()
                .flat_map(|path| [path.points[0], path.points[path.points.len() - 1]]);
            let is_by_the_sea = |at: DVec2| {
                (0..8).any(|turn| {
                    land.height(at + DVec2::from_angle(f64::from(turn) * 0.8) * 60.0) < 0.0
                })
            };
            let is_a_start = |at: DVec2| land.village_near(at, 0.0).is_some() || is_by_the_sea(at);
            assert!(
                ends.map(|end| end.as_dvec2()).any(is_a_start),
                "{:?}: {landmark:?}",
                land.atlas.kind
            );
        }
    }
}

#[test]
fn paths_are_walkable_and_cross_water_only_by_fords_and_bridges() {
    for wilds in every_world() {
        let (land, kind) = (&wilds.land, wilds.land.atlas.kind);
        let crossings = &land.atlas.crossings;
        assert!(
            crossings.iter().any(|crossing| crossing.is_bridge),
            "{kind:?}"
        );
        assert!(
            crossings.iter().any(|crossing| !crossing.is_bridge),
            "{kind:?}"
        );
        let longest_m = crossings
            .iter()
            .map(|crossing| crossing.length_m())
            .fold(0.0, f32::max);
        let (mut length_m, mut steep_m) = (0.0, 0.0);
        for &[from, to] in land
            .atlas
            .footpaths
            .iter()
            .flat_map(|path| path.points.array_windows())
        {
            let [spot, next] = [from, to].map(|at| land.smooth_spot(at.as_dvec2()));
            length_m += from.distance(to);
            steep_m += from.distance(to)
                * f32::from((next.surface() - spot.surface()).abs() > from.distance(to) * 0.7);
            if spot.depth > 0.2 {
                let is_crossed = crossings
                    .iter()
                    .any(|crossing| crossing.distance_m(from.as_dvec2()) < 1.5);
                assert!(is_crossed, "{kind:?} at {from}");
            }
        }
        assert!(
            length_m > 50_000.0 && steep_m < length_m * 0.02,
            "{kind:?}: {steep_m} of {length_m}"
        );
        assert!(longest_m < 400.0, "{kind:?}: {longest_m}");

        let path = land
            .atlas
            .footpaths
            .iter()
            .max_by_key(|path| path.points.len())
            .unwrap();
        for at in path.points.iter().step_by(12).map(|at| at.as_dvec2()) {
            assert!(
                Tended::new(0).census(wilds, at, 1.5).is_empty(),
                "{kind:?} at {at}"
            );
        }
    }
}

fn walk_to(game: &mut Game, goal: DVec2, mut each_frame: impl FnMut(&Game)) {
    let forward = Controls {
        thrust: DVec3::X,
        speed: 3.0,
        ..Controls::default()
    };
    for _ in 0..900 {
        let way = goal - game.camera.ground();
        if way.length() < 0.4 {
            return;
        }
        game.camera.yaw = way.to_angle();
        game.play(&forward, FRAME_S);
        each_frame(game);
    }
}

fn standing_at(land: &Land, at: DVec2) -> Camera {
    Camera::new(DVec3::new(at.x, surface(land, at) + EYE_M, at.y), 0.0, 0.0)
}

#[test]
fn a_walker_crosses_a_bridge_dry_shod_and_cannot_walk_through_a_tor() {
    let land = &FULL.land;
    let is_deep = |crossing: &&wildseed::land::footpaths::Crossing| {
        land.spot(crossing.middle()).depth > 0.7 && crossing.length_m() < 40.0
    };
    let bridges: Vec<_> = land
        .atlas
        .crossings
        .iter()
        .filter(is_deep)
        .take(3)
        .collect();
    assert_eq!(bridges.len(), 3);
    for bridge in bridges {
        let mut game = begin(&FULL, standing_at(land, bridge.place(0.0)));
        walk_to(&mut game, bridge.place(1.0), |game| {
            let spot = land.spot(game.camera.ground());
            assert!(
                spot.depth < 0.0 || game.camera.at.y - EYE_M > f64::from(spot.surface()),
                "{bridge:?}"
            );
        });
        assert!(
            game.camera.ground().distance(bridge.place(1.0)) < 0.5,
            "{bridge:?}"
        );
    }

    let tor = land
        .atlas
        .landmarks
        .iter()
        .find(|landmark| landmark.kind == LandmarkKind::Tor)
        .unwrap();
    let mut game = begin(&FULL, standing_at(land, tor.place(glam::Vec2::X * 14.0)));
    walk_to(&mut game, tor.middle, |_| {});
    assert!((3.0..13.0).contains(&game.camera.ground().distance(tor.middle)));
}

#[test]
fn reaching_a_landmark_tells_what_it_holds() {
    let land = &FULL.land;
    let mut game = begin(&FULL, standing_at(land, land.atlas.villages[0].middle));
    for (kind, words) in [
        (LandmarkKind::Waterfall, "hangs on"),
        (LandmarkKind::RuinedGarden, "A rare form"),
        (LandmarkKind::Oasis, "live here"),
        (LandmarkKind::AncientTree, "live here"),
        (LandmarkKind::Tor, "mapped"),
    ] {
        let landmark = land
            .atlas
            .landmarks
            .iter()
            .find(|landmark| landmark.kind == kind)
            .unwrap();
        let far_off =
            landmark.middle + (DVec2::splat(32_768.0) - landmark.middle).normalize() * 10_000.0;
        let was_surveyed = game.journal.has_surveyed(far_off);
        game.travel_to_landmark(landmark.number);
        assert_eq!(game.camera.at, view_of(land, landmark).at);
        while !game.journal.visits.contains_key(&landmark.number) {
            game.play(&Controls::default(), FRAME_S);
        }
        let name = land.name_of_landmark(landmark);
        let is_told = |news: &News| matches!(news, News::Achieved(said) if said.starts_with(name) && said.contains(words));
        assert!(game.news.iter().any(is_told), "{:?}", game.news);
        assert!(game.journal.has_surveyed(landmark.middle));
        assert_eq!(
            game.journal.has_surveyed(far_off),
            was_surveyed || kind == LandmarkKind::Tor
        );
    }
    assert!(game.journal.done.contains_key("landmarks"));
}

#[test]
fn villages_build_by_their_climate_and_have_fields_hedges_and_orchards() {
    let mut manners = BTreeSet::new();
    for wilds in every_world() {
        let land = &wilds.land;
        let villages = &land.atlas.villages;
        manners.extend(villages.iter().map(|village| land.manner_of(village) as u8));
        assert!(
            villages
                .iter()
                .filter(|village| village.fields.len() >= 4)
                .count()
                * 2
                > villages.len(),
            "{:?}",
            land.atlas.kind
        );
        for village in villages {
            let is_planted = |at: glam::Vec2| {
                let at = village.middle + at.as_dvec2();
                wilds
                    .set_plants(patch_at(at))
                    .any(|plant| plant.at.distance(at) < 0.1)
            };
            for field in village
                .fields
                .iter()
                .filter(|field| field.crop == Crop::Orchard)
            {
                assert!(is_planted(field.bounds.middle), "{village:?}");
            }
            if let Some([from, to]) = village.boundaries(1.9).next() {
                assert_eq!(
                    is_planted(from.midpoint(to)),
                    land.manner_of(village).has_hedges()
                );
            }
        }
    }
    assert_eq!(manners.len(), 5);
}

#[test]
fn every_village_in_sight_is_drawn() {
    let wilds = of_kind(LandKind::Continent).next().unwrap();
    let villages = &wilds.land.atlas.villages;
    let in_sight = |at: DVec2| {
        villages
            .iter()
            .filter(move |village| village.middle.distance(at) < 11_000.0)
    };
    let at = villages
        .iter()
        .map(|village| village.middle)
        .max_by_key(|&at| in_sight(at).count())
        .unwrap();
    assert!(in_sight(at).count() >= 3);
    let mut game = begin(wilds, standing_at(&wilds.land, at));
    game.stream.wait();
    let objects = game.scene().objects;
    for village in in_sight(at) {
        let is_there = |object: &&wildseed::scene::Object| {
            object.transform.translation == DVec3::new(village.middle.x, 0.0, village.middle.y)
        };
        assert!(
            objects
                .iter()
                .find(is_there)
                .is_some_and(|object| object.mesh.len() > 500)
        );
    }
}

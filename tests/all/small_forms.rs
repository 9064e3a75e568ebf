//! What a new land has that shows only from close by, and what grows and lies on it.

use crate::gardener::Gardener;
use crate::land::WORLDS;
use crate::support::{FULL, Sandbox};
use glam::{DVec2, DVec3, IVec2, Vec2};
use wildseed::botany::life::Stage;
use wildseed::ecology::{PATCH_M, Storey, Tended};
use wildseed::game::places::Place;
use wildseed::game::tools::Tool;
use wildseed::land::Land;
use wildseed::scene::ground::{COVER_SIDE, TileKey};
use wildseed::scene::plants::{Instance, StandKey};
use wildseed::store::saves::Save;
use wildseed::stream::lens::Lens;
use wildseed::stream::shape::{Shapes, half_log};
use wildseed::stream::stand::{Carried, make_stand};
use wildseed::stream::tile::sample_tile;

const VILLAGE_RADIUS_M: f32 = 130.0;

/// The places of a square lattice from a corner.
fn lattice(corner: DVec2, side: i32, apart_m: f64) -> impl Iterator<Item = DVec2> {
    let step = move |cell| IVec2::new(cell % side, cell / side).as_dvec2();
    (0..side * side).map(move |cell| corner + step(cell) * apart_m)
}

fn spread(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[low, high], value| {
        [low.min(value), high.max(value)]
    })
}

/// The nodes of the rivers of about 10 m wide, outside lakes, each with the way across it.
fn middling_reaches(land: &Land) -> impl Iterator<Item = (DVec2, DVec2)> {
    let pairs = land
        .atlas
        .rivers
        .iter()
        .flat_map(|river| river.nodes.windows(2));
    let is_middling = |pair: &&[wildseed::land::rivers::Node]| {
        (4.5..5.5).contains(&pair[0].half_width)
            && pair[0].level - pair[1].level > 0.01
            && pair[1].level > 3.0
    };
    pairs.filter(is_middling).map(|pair| {
        let across = (pair[1].at - pair[0].at).normalize().perp() * pair[0].half_width;
        (pair[0].at.as_dvec2(), across.as_dvec2())
    })
}

#[test]
fn a_forest_floor_has_humps_that_do_not_count_for_its_slope() {
    for wilds in &WORLDS[..3] {
        let (land, at) = (&wilds.land, Place::Forest.camera(wilds).ground());
        let [low, high] =
            spread(lattice(at, 20, 2.0).map(|at| land.height(at) - land.smooth_spot(at).ground));
        assert!(
            high - low > 0.5 && high < 0.9 && low > -0.9,
            "{low} to {high}"
        );
        let [_, roughest] =
            spread(lattice(at, 20, 2.0).map(|at| land.footing(at).1.distance(land.gradient(at))));
        assert!(roughest > 0.1, "{roughest}");
    }
}

#[test]
fn rivers_have_slow_pools_swift_riffles_and_bars() {
    for land in WORLDS[..3].iter().map(|wilds| &wilds.land) {
        let spots: Vec<_> = middling_reaches(land)
            .map(|(at, _)| land.spot(at))
            .collect();
        let mean_speed = |depths_m: std::ops::Range<f32>| {
            let within = spots.iter().filter(|spot| depths_m.contains(&spot.depth));
            let speeds: Vec<_> = within.map(|spot| spot.flow.length()).collect();
            assert!(
                speeds.len() > spots.len() / 20,
                "{} in {depths_m:?}",
                speeds.len()
            );
            speeds.iter().sum::<f32>() / speeds.len() as f32
        };
        assert!(mean_speed(0.0..0.7) > 2.0 * mean_speed(1.3..3.0));

        let is_dry = |at: DVec2| land.spot(at).depth < 0.0;
        let has_bar =
            |&(at, across): &(DVec2, DVec2)| is_dry(at + across * 0.5) || is_dry(at - across * 0.5);
        let bars = middling_reaches(land).filter(has_bar).count();
        assert!(
            (spots.len() / 10..spots.len() * 3 / 4).contains(&bars),
            "{bars} of {}",
            spots.len()
        );
    }
}

#[test]
fn brooks_feed_rivers_and_keep_out_of_villages() {
    for atlas in WORLDS.iter().map(|wilds| &wilds.land.atlas) {
        let streams: Vec<_> = atlas.rivers.iter().chain(&atlas.brooks).collect();
        for brook in &atlas.brooks {
            let mouth = brook.nodes[brook.nodes.len() - 1];
            match brook.into {
                Some((stream, node)) => {
                    let met = streams[stream].nodes[node];
                    assert_eq!((met.at, met.level), (mouth.at, mouth.level));
                }
                None => assert_eq!(mouth.level, 0.0),
            }
            for (node, village) in brook
                .nodes
                .iter()
                .flat_map(|node| atlas.villages.iter().map(move |village| (node, village)))
            {
                assert!(node.at.distance(village.middle.as_vec2()) > VILLAGE_RADIUS_M);
            }
        }
    }
}

#[test]
fn a_world_of_format_1_has_no_brooks_and_no_humps() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "saves/old.wildseed",
        include_bytes!("../fixtures/format-1.wildseed"),
    );
    let world = Save::named(&sandbox.data(), "Format 1")
        .unwrap()
        .read()
        .unwrap()
        .world;
    let land = world.land();
    assert!(land.atlas.brooks.is_empty());
    assert!(lattice(DVec2::splat(20_000.0), 50, 501.0).all(|at| land.spot(at).hump == 0.0));
}

#[test]
fn crags_stand_on_steep_ground_alone() {
    for wilds in &WORLDS[..3] {
        let near = |place: Place| {
            wilds
                .land
                .crags(place.camera(wilds).ground() - 1024.0, 2048.0)
        };
        let crags = near(Place::Mountain);
        assert!(crags.len() > 100 && crags.len() > 10 * near(Place::Meadow).len());
        let slope = |at: DVec3| wilds.land.gradient(DVec2::new(at.x, at.z)).length();
        assert!(crags.iter().all(|crag| slope(crag.at) > 0.6));
    }
}

#[test]
fn scree_fans_out_down_cold_mountains_and_no_crag_stands_in_it() {
    const STEP_M: f64 = 20.0;

    for wilds in &WORLDS[..3] {
        let land = &wilds.land;
        let talus = |at: DVec2| land.talus(at, &land.site_with(at, &land.spot(at), 0.0));
        let corner = |place: Place| place.camera(wilds).ground() - 1024.0;
        let buried = |place| -> Vec<_> {
            let around = lattice(corner(place), 100, STEP_M);
            around.filter(|&at| talus(at) > 0.5).collect()
        };
        assert!(buried(Place::Desert).is_empty());
        let fans = buried(Place::Mountain);
        assert!((100..4000).contains(&fans.len()), "{}", fans.len());

        // They run farther down the slope than across it.
        let goes_on = |turn: DVec2| {
            let way = |at| {
                land.atlas
                    .height
                    .gradient(at)
                    .normalize()
                    .as_dvec2()
                    .rotate(turn)
            };
            let on = |at: &&DVec2| talus(**at + way(**at) * 2.0 * STEP_M) > 0.5;
            fans.iter().filter(on).count()
        };
        assert!(goes_on(DVec2::X) > goes_on(DVec2::Y));
        let crags = land.crags(corner(Place::Mountain), 2048.0);
        assert!(
            crags
                .iter()
                .all(|crag| talus(DVec2::new(crag.at.x, crag.at.z)) == 0.0)
        );
    }
}

#[test]
fn a_drift_that_is_seen_from_afar_is_there_when_one_comes() {
    for wilds in &WORLDS[..3] {
        let key = TileKey::around(Place::Meadow.camera(wilds).ground(), 0);
        let tile = sample_tile(wilds, &Tended::new(0), key, 0);
        let apart_m = key.size_m() / (COVER_SIDE - 1) as f64;
        let (mut promised, mut found) = (0, 0);
        for (at, cover) in lattice(key.corner(), COVER_SIDE as i32, apart_m)
            .zip(tile.cover.iter())
            .step_by(7)
        {
            let [species, density] = cover.drifts[1];
            if density > 128 {
                let herbs = wilds.herbs((at / PATCH_M).as_ivec2(), 0);
                promised += 1;
                found += i32::from(herbs.iter().any(|herb| {
                    herb.species == usize::from(species) && herb.at.distance(at) < 3.0
                }));
            }
        }
        assert!(
            promised > 20 && found * 10 > promised * 8,
            "{found} of {promised}"
        );
    }
}

#[test]
fn saplings_come_up_in_thickets_and_logs_rot_by_stages() {
    let at = Place::Forest.camera(&FULL).ground();
    let (wild, shapes) = (Tended::new(0), Shapes::new(&FULL.species));
    let key = StandKey::around(at, Storey::Under);
    let (stand, ..) = make_stand(&FULL, &shapes, &wild, key, Carried::default(), Lens::Off);
    let real = wild.census(&FULL, key.corner() + key.size_m() / 2.0, key.size_m());
    let nearest_m = |drawn: &Instance| {
        real.iter()
            .map(|plant| plant.at.distance(drawn.at()))
            .fold(f64::MAX, f64::min)
    };
    let standing = stand.instances().iter().filter(|drawn| drawn.is_standing());
    let apart_m: Vec<_> = standing
        .map(nearest_m)
        .filter(|&apart_m| apart_m > 0.1)
        .collect();
    assert!(apart_m.len() > 100, "{}", apart_m.len());

    let all = shapes.all();
    let is_log = |drawn: &&Instance| {
        let shape = &all[usize::from(drawn.shape)];
        shape.kind.stage(shape.individual.age) == Stage::Log
    };
    let rots = stand
        .instances()
        .iter()
        .filter(is_log)
        .map(|log| f32::from(log.genes[1]) / 127.0);
    let [soundest, softest] = spread(rots);
    assert!(soundest < 0.2 && softest > 0.8, "{soundest} to {softest}");
    assert!(!stand.root_plates.is_empty());
}

#[test]
fn a_felled_tree_falls_the_way_that_its_log_lies() {
    let mut gardener = Gardener::arrive(&FULL);
    let near = gardener.plants(Place::Forest.camera(&FULL).ground(), 60.0);
    let mut tall = near.into_iter().filter(|plant| plant.height_m > 20.0);
    let fell = |tree: &wildseed::ecology::Plant| {
        gardener.game.travel(tree.at);
        gardener.go(DVec3::ZERO, 0.0, 0.1);
        gardener.game.stream.wait();
        gardener.use_on(Tool::Fell, tree)
    };
    let tree = tall.find(fell).unwrap();
    let half = half_log(&FULL.species[tree.species], &tree);
    let mut leans = Vec::new();
    for _ in 0..30 {
        gardener.go(DVec3::ZERO, 0.0, 0.2);
        gardener.game.stream.wait();
        let scene = gardener.game.scene();
        let drawn = || scene.stands.iter().flat_map(|stand| stand.instances());
        let standing =
            drawn().find(|drawn| drawn.is_standing() && drawn.at().distance(tree.at) < 0.01);
        let lean = standing.map(|drawn| {
            Vec2::from(drawn.slope.map(f32::from)).dot(half.normalize().as_vec2()) / 127.0
        });
        let has_log = drawn().any(|drawn| drawn.at().distance(tree.at + half) < 0.01);
        assert_eq!(
            has_log,
            lean.is_none_or(|lean| lean > 0.95),
            "after {leans:?}"
        );
        leans.extend(lean);
    }
    assert!(
        (15..28).contains(&leans.len()) && leans.is_sorted(),
        "{leans:?}"
    );
    assert!(leans[0] < 0.1 && leans[leans.len() - 1] > 0.9, "{leans:?}");
}

//! The animals round the player: how they live, how they take to being watched, and the field guide.

use crate::animals::animal;
use crate::habitat::{lowland, sow_evenly};
use crate::land::WORLDS;
use crate::player::{Player, snapshot_at, write_save};
use crate::support::Sandbox;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::collections::BTreeSet;
use std::sync::Arc;
use wildseed::ecology::{Stock, Wilds};
use wildseed::fauna::animal::Plan;
use wildseed::fauna::needs::Resource;
use wildseed::game::Game;
use wildseed::game::flight::{Controls, EYE_M};
use wildseed::game::news::News;
use wildseed::game::places::Place;
use wildseed::game::satchel::Packet;
use wildseed::game::snapshot::Snapshot;
use wildseed::game::tools::Tool;
use wildseed::game::walking::{CREEP_M_S, RUN_M_S, WALK_M_S};
use wildseed::land::Seed;
use wildseed::land::calendar::{Calendar, Season};
use wildseed::scene::{Camera, Figure, Reach};
use wildseed::world::World;
use winit::keyboard::KeyCode::*;

const FRAME_S: f64 = 1.0 / 30.0;
const NEAR: Reach = Reach {
    canopy_m: 260.0,
    understorey_m: 130.0,
    ground_layer_m: 40.0,
    terrain_m: 600.0,
    ring_tiles: 1.0,
};

fn game_in(world: World, camera: Camera) -> Game {
    let mut game = Game::new(
        Snapshot {
            camera,
            ..Snapshot::new(world)
        },
        NEAR,
    );
    game.wait_for_view();
    game
}

fn game_at(wilds: &Arc<Wilds>, place: Place, calendar: Calendar) -> Game {
    let mut world = World::new(Seed::default(), wilds.clone());
    world.set_calendar(calendar);
    game_in(world, place.camera(wilds))
}

fn figures<'a>(game: &'a Game, id: &'a str) -> impl Iterator<Item = &'a Figure> {
    game.stream
        .wildlife
        .figures()
        .filter(move |figure| figure.kind.id == id)
}

fn nearest(game: &Game, id: &str) -> DVec3 {
    let places = figures(game, id).map(|figure| figure.pose.placing.at);
    places
        .min_by_key(|at| at.distance(game.camera.at) as u32)
        .unwrap()
}

fn face(game: &mut Game, at: DVec3) {
    let way = (at - game.camera.at).normalize();
    (game.camera.yaw, game.camera.pitch) = (way.xz().to_angle(), way.y.asin());
}

fn go(game: &mut Game, speed: f64) {
    game.play(
        &Controls {
            thrust: DVec3::X * speed.min(1.0).ceil(),
            speed,
            years_a_second: 0.0,
        },
        FRAME_S,
    );
}

/// A player on open land with no animals but one band of deer, some way ahead.
fn before_deer(wilds: &Arc<Wilds>) -> Game {
    let mut world = World::new(Seed::default(), wilds.clone());
    let at = lowland(&world, |offer| offer[Resource::OpenGround] > 0.97);
    world.set_animals(&[]);
    let eye = DVec3::new(at.x, f64::from(wilds.land.height(at)) + EYE_M, at.y);
    let mut game = game_in(world, Camera::new(eye, 0.0, 0.0));
    game.gather_herd(&[animal("red-deer")], 3);
    let back = nearest(&game, "red-deer").xz() - DVec2::X * 70.0;
    game.camera.at = DVec3::new(back.x, f64::from(wilds.land.height(back)) + EYE_M, back.y);
    game
}

#[test]
fn animals_move_about_in_their_own_element_and_never_jump() {
    let places = [Place::Spawn, Place::River, Place::Savanna];
    for (wilds, place) in WORLDS.iter().zip(places) {
        let mut game = game_at(wilds, place, Calendar::default());
        let mut kinds = BTreeSet::new();
        let mut moving = BTreeSet::new();
        let mut calls = 0;
        for _ in 0..(120.0 / FRAME_S) as u32 {
            go(&mut game, 0.0);
            calls += game
                .news
                .drain(..)
                .filter(|news| matches!(news, News::Call(_)))
                .count();
            for figure in game.stream.wildlife.figures() {
                let (kind, placing) = (&figure.kind, figure.pose.placing);
                let step_m = placing.at.distance(figure.last_pose.placing.at);
                let fastest = f64::from(kind.gaits.fast_speed.max(kind.gaits.flight_speed));
                assert!(
                    step_m < 4.0 * fastest * FRAME_S + 0.3,
                    "{} jumped {step_m} m",
                    kind.id
                );
                assert!(
                    placing.turn.is_normalized()
                        && figure.pose.posture.feet.iter().all(|foot| foot.is_finite()),
                    "{}",
                    kind.id
                );
                let spot = wilds.land.spot(placing.at.xz());
                let above_m = placing.at.y as f32 - spot.ground;
                assert!(
                    above_m > -0.8,
                    "{} is {above_m} m under the ground",
                    kind.id
                );
                match kind.about.plan {
                    Plan::Fish => assert!(
                        spot.depth > -0.15,
                        "{} is ashore by {}",
                        kind.id,
                        spot.depth
                    ),
                    Plan::Quadruped => assert!(
                        spot.depth < 1.3,
                        "{} is in {} m of water",
                        kind.id,
                        spot.depth
                    ),
                    _ => {}
                }
                kinds.insert(kind.id.clone());
                moving.extend((step_m > 0.003).then(|| kind.id.clone()));
            }
        }
        assert!(
            kinds.len() >= 3 && moving.len() + 2 >= kinds.len(),
            "{place:?}: {moving:?} of {kinds:?}"
        );
        assert!(calls > 0, "{place:?}");
    }
}

#[test]
fn insects_keep_to_summer_days() {
    let insects = |season: Season, hour: f64| {
        let game = game_at(
            &WORLDS[0],
            Place::Meadow,
            Calendar {
                hour,
                ..Calendar::in_month(season.month())
            },
        );
        let all: Vec<_> = game
            .stream
            .wildlife
            .figures()
            .map(|figure| figure.kind.about.plan)
            .collect();
        assert!(all.contains(&Plan::Quadruped));
        all.into_iter().filter(|plan| *plan == Plan::Insect).count()
    };
    assert!(insects(Season::Summer, 12.0) > 5);
    assert_eq!(
        [insects(Season::Summer, 23.0), insects(Season::Winter, 12.0)],
        [0, 0]
    );
}

#[test]
fn one_who_creeps_gets_closer_than_one_who_walks_or_runs() {
    for wilds in &WORLDS[..3] {
        let flight_m = [CREEP_M_S, WALK_M_S, RUN_M_S].map(|speed| {
            let mut game = before_deer(wilds);
            for _ in 0..(240.0 / FRAME_S) as u32 {
                let deer = nearest(&game, "red-deer");
                face(&mut game, deer);
                go(&mut game, speed);
                let speed_of = |figure: &Figure| {
                    figure.pose.placing.at.distance(figure.last_pose.placing.at) / FRAME_S
                };
                if figures(&game, "red-deer").any(|figure| speed_of(figure) > 3.0) {
                    return deer.distance(game.camera.at);
                }
            }
            panic!("the deer never fled");
        });
        assert!(
            flight_m[0] + 8.0 < flight_m[1] && flight_m[1] + 8.0 < flight_m[2],
            "{flight_m:?}"
        );
    }
}

#[test]
fn the_field_guide_fills_by_watching_from_near_or_by_a_long_lens() {
    let mut game = before_deer(&WORLDS[0]);
    let watch = |game: &mut Game, speed: f64, seconds: f64| {
        for _ in 0..(seconds / FRAME_S) as u32 {
            let deer = nearest(game, "red-deer");
            face(game, deer + DVec3::Y);
            go(game, speed);
        }
        game.journal.knows_animal("red-deer")
    };
    assert!(!watch(&mut game, 0.0, 3.0));
    game.photograph_animals();
    assert!(game.journal.animals.is_empty());
    game.camera.field_of_view /= 3.0;
    game.photograph_animals();
    assert!(
        game.journal
            .animals
            .remove("red-deer")
            .unwrap()
            .is_photographed
    );
    game.camera.field_of_view *= 3.0;
    assert!(watch(&mut game, CREEP_M_S, 45.0));
    assert!(!game.journal.animals["red-deer"].is_photographed);
}

#[test]
fn a_first_arrival_is_announced_once_and_the_animal_is_there() {
    let mut world = World::new(Seed::default(), WORLDS[0].clone());
    let at = lowland(&world, |offer| offer[Resource::OpenGround] > 0.97);
    let mut snapshot = Snapshot::new(world.clone());
    let packet = Packet::new("english-oak", Vec::new());
    let lineage = snapshot.journal.lineage_for(&packet, &[], at, 0.0);
    let oaks = Stock {
        lineage,
        ..world.wilds().find("english-oak").unwrap().into()
    };
    sow_evenly(&mut world, oaks, at, 300, 60.0);
    let _ = world.grow_to(80);
    snapshot.world = world;
    snapshot.camera = Camera::new(
        DVec3::new(
            at.x,
            f64::from(snapshot.world.land().height(at)) + EYE_M,
            at.y,
        ),
        0.0,
        0.0,
    );
    let mut game = Game::new(snapshot, NEAR);
    game.welcome();
    let announced = News::Achieved("Jays have come to your planting of English oak.".to_owned());
    let has_arrived = |game: &Game| {
        game.journal
            .animals
            .get("eurasian-jay")
            .is_some_and(|entry| entry.arrived.is_some())
    };
    for _ in 0..20_000 {
        if has_arrived(&game) {
            break;
        }
        game.play(&Controls::default(), 0.001);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    game.wait_for_view();
    assert!(nearest(&game, "eurasian-jay").xz().distance(at) < 80.0);
    go(&mut game, 0.0);
    assert_eq!(
        game.news.iter().filter(|news| **news == announced).count(),
        1,
        "{:?}",
        game.news
    );
}

#[test]
fn a_fence_is_solid_but_for_its_gate_and_can_be_taken_down() {
    let mut game = before_deer(&WORLDS[0]);
    game.journal.hands.tool = Tool::Fence;
    game.use_tool();
    let fence = game.world().tended().fences[0];
    assert_eq!(
        game.scene()
            .objects
            .iter()
            .filter(|object| object.transform.translation.xz() == fence.middle)
            .count(),
        1
    );
    let walk_out = |game: &mut Game, yaw: f64| {
        game.camera.at = DVec3::new(
            fence.middle.x,
            f64::from(game.world().land().height(fence.middle)) + EYE_M,
            fence.middle.y,
        );
        game.camera.yaw = yaw;
        (0..100).for_each(|_| go(game, RUN_M_S));
        !fence.encloses(game.camera.ground())
    };
    assert!(walk_out(&mut game, fence.gate));
    assert!(!walk_out(&mut game, fence.gate + 2.0));
    game.use_tool();
    assert!(game.world().tended().fences.is_empty());
    assert!(walk_out(&mut game, fence.gate + 2.0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_guide_gives_clues_and_the_cursor_says_what_a_place_lacks() {
    let sandbox = Sandbox::new();
    let mut snapshot = snapshot_at(Place::Desert);
    snapshot
        .journal
        .animals
        .entry("mallard".to_owned())
        .or_default()
        .seen = Some(Default::default());
    write_save(&sandbox, "Dunes", &snapshot);
    let mut player = Player::at_the_menu(&sandbox);
    player.click("Continue");
    player.until_screen("Playing");
    player.tap(KeyN);
    player.until_screen("Field guide");
    assert!(player.sees("Anas platyrhynchos") && player.sees("Seen: 1 of"));
    assert!(player.sees("Look at rivers and lakes in temperate country"));
    assert!(!player.sees("Red deer") && player.sees_label("Not yet seen"));
    player.click("Look for it");
    player.until(|player| player.sees("Looking for mallards"));
    assert!(
        player.sees("For mallards, this place lacks")
            || player.sees("The climate here does not suit mallards")
    );
}

#[test]
fn a_gathered_herd_has_its_full_size_from_the_first_step() {
    let mut game = before_deer(&WORLDS[0]);
    let sizes = |game: &Game| -> Vec<_> {
        let figures = game.stream.wildlife.figures();
        figures.map(|figure| figure.pose.placing.scale).collect()
    };
    let gathered = sizes(&game);
    go(&mut game, 0.0);
    assert!(!gathered.is_empty());
    assert_eq!(sizes(&game), gathered);
}

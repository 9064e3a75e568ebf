//! What a click does to the one thing that is aimed at, and to the satchel.

use crate::gardener::Gardener;
use crate::support::{FULL, assert_mentions};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;
use wildseed::botany::life::Stage;
use wildseed::botany::mesh::Model;
use wildseed::ecology::{Plant, Storey, Tended};
use wildseed::game::commissions;
use wildseed::game::places::Place;
use wildseed::game::rest::Span;
use wildseed::game::tools::{Offer, Tool};
use wildseed::stream::shape;

fn forest() -> DVec2 {
    Place::Forest.camera(&FULL).ground()
}

fn tall_trees(gardener: &Gardener) -> Vec<Plant> {
    gardener
        .plants(forest(), 60.0)
        .into_iter()
        .filter(|plant| plant.height_m > 20.0)
        .collect()
}

#[test]
fn felling_takes_one_thing_and_leaves_what_shares_its_spot() {
    let mut tended = Tended::new(0);
    let tree = tended
        .census(&FULL, forest(), 40.0)
        .into_iter()
        .find(|plant| plant.height_m > 20.0)
        .unwrap();
    let on_the_spot = |tended: &Tended| -> Vec<Plant> {
        let patch = tended.patches().next().unwrap();
        patch
            .plants()
            .chain(patch.snags_and_logs())
            .filter(|plant| plant.at == tree.at)
            .collect()
    };
    for _ in 0..2 {
        assert!(
            tended
                .sow_one(&FULL, tree.species.into(), tree.at)
                .is_some()
        );
    }
    let before = on_the_spot(&tended).len();
    assert!(tended.fell(&FULL, &tree));
    assert_eq!(
        on_the_spot(&tended).len(),
        before,
        "the tree has become a log"
    );
    let log = on_the_spot(&tended)
        .into_iter()
        .find(|plant| plant.id == tree.id)
        .unwrap();
    assert!(log.stage == Stage::Log);
    assert!(tended.fell(&FULL, &log));
    assert!(!tended.fell(&FULL, &log));
    let seedling = on_the_spot(&tended)[0];
    assert!(tended.fell(&FULL, &seedling));
    let left = on_the_spot(&tended);
    assert_eq!(left.len(), before - 2);
    assert_eq!(left[0].generation, 1);
}

#[test]
fn a_log_can_be_aimed_at_where_it_is_drawn() {
    let mut gardener = Gardener::arrive(&FULL);
    let tree = tall_trees(&gardener)
        .into_iter()
        .find(|tree| gardener.use_on(Tool::Fell, tree))
        .unwrap();
    let log = Plant {
        stage: Stage::Log,
        ..tree
    };
    let species = &FULL.species[tree.species];
    // The end of the model, scaled and turned as the shaders do it.
    let shapes = shape::Shapes::new(&FULL.species);
    let (number, shape_m) = shapes.of(species, &log);
    let individual = shapes.all()[usize::from(number)].individual;
    let model = Model::grow(species, individual);
    let end_m = f64::from(model.high.z * log.height_m / shape_m * shape::LOG_SCALE);
    let (turn_256ths, _) = log.turn_and_roll();
    let turn = DVec2::from_angle(f64::from(turn_256ths) / 256.0 * TAU);
    let half_m = shape::half_log(species, &log).length();
    assert!(
        end_m > 3.0 && (end_m / half_m - 1.0).abs() < 0.1,
        "{end_m} and {half_m}"
    );
    // It lies from where the tree stood, so its middle is at 1.
    for (share, is_on_it) in [(-1.0, false), (0.3, true), (1.7, true), (3.0, false)] {
        let at = log.at + turn.rotate(DVec2::Y * end_m * share);
        let camera = &mut gardener.game.camera;
        camera.turn(turn.to_angle() - camera.yaw, 0.0);
        gardener.game.travel(at + turn * 2.0);
        gardener.look_at(at, 0.2);
        let is_offered =
            matches!(gardener.game.offer(), Ok(Offer::Fell(aimed)) if aimed.id == log.id);
        assert_eq!(is_offered, is_on_it, "at {share} of the way to its end");
    }
}

#[test]
fn pollen_is_kept_when_another_species_is_clicked() {
    let mut gardener = Gardener::arrive(&FULL);
    let father = tall_trees(&gardener)
        .into_iter()
        .find(|tree| gardener.use_on(Tool::Cross, tree))
        .unwrap();
    let mut herbs = gardener.plants(forest(), 20.0);
    herbs.retain(|plant| Storey::of(&FULL.species[plant.species]) == Storey::Ground);
    assert!(herbs.iter().any(|herb| gardener.use_on(Tool::Press, herb)));
    gardener.game.journal.hands.tool = Tool::Cross;
    assert_mentions(
        &gardener.game.offer().unwrap_err(),
        &["not kin", "another of its kind"],
    );
    gardener.game.use_tool();
    let pollen = gardener.game.journal.hands.pollen.as_ref().unwrap();
    assert_eq!(pollen.plant, father.id);
}

#[test]
fn each_gathering_gives_a_packet() {
    let mut gardener = Gardener::arrive(&FULL);
    let before = gardener.game.journal.satchel.len();
    let trees = tall_trees(&gardener);
    assert!(trees.iter().any(|tree| gardener.use_on(Tool::Gather, tree)));
    gardener.game.use_tool();
    assert_eq!(gardener.game.journal.satchel.len(), before + 2);
}

#[test]
fn a_plant_is_alive_after_the_rest_only_after_the_rest() {
    let mut gardener = Gardener::arrive(&FULL);
    let alive_after = &commissions::ALL
        .iter()
        .find(|commission| commission.id == "rest")
        .unwrap()
        .steps[2];
    gardener.take_packet("silver-birch");
    assert!(gardener.sow(Place::Meadow.camera(&FULL).ground(), 4.0) > 0);
    gardener.rest(Span::Year);
    gardener.go(DVec3::ZERO, 0.0, 0.1);
    assert!(gardener.game.journal.lineages[0].count.living > 0);
    assert!(!alive_after.is_done(&gardener.game));
    gardener.rest(Span::Decade);
    assert!(alive_after.is_done(&gardener.game));
}

//! "Try in world" never touches a real world.

use crate::mishaps::in_a_meadow;
use crate::support::{BUILT_IN, COARSE_SIDE, Sandbox, wilds};
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::world::World;
use winit::keyboard::KeyCode::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trial_leaves_the_open_world_and_its_save_as_they_were() {
    let sandbox = Sandbox::new();
    let (mut player, save) = in_a_meadow(&sandbox);
    let game = &mut player.app.services.open.as_mut().unwrap().game;
    game.journal.found.insert("coast-redwood".to_owned());
    player.tap(KeyH);
    let facts = |snapshot: &Snapshot| {
        (
            snapshot.state_hash(),
            snapshot.world.wilds().species.len(),
            snapshot.journal.clone(),
        )
    };
    let before = facts(&player.game().snapshot());
    player.click("Coast redwood");
    player.click("Edit");
    player.slide("Gnarl", [0.6]);
    player.click("Try in world");
    player.until_screen("Playing");
    player.find("Nothing that you do here is kept");
    // Long enough for an autosave.
    player.wait(130);
    let trial = player.game();
    assert!(trial.journal.done.is_empty());
    let plants = trial
        .world()
        .tended()
        .patches()
        .flat_map(|patch| patch.plants());
    let tallest_m = plants.map(|plant| plant.height_m).fold(0.0, f32::max);
    assert!(
        tallest_m > 50.0,
        "{tallest_m} m would not have won `A giant`"
    );
    player.tap(KeyH);
    assert_eq!(player.app.screen().name(), "Plant editor");
    assert!(facts(&player.game().snapshot()) == before);

    player.click("Undo");
    player.click("Try in world");
    player.until_screen("Playing");
    player.input.close();
    assert!(!player.frame(Vec::new()));
    assert!(facts(&save.read().unwrap()) == before);
}

#[test]
fn a_trial_of_any_plant_of_shore_or_water_begins_on_dry_ground() {
    for seed in ["42", "31", "fern"].map(Seed::new) {
        let wilds = wilds(&seed, COARSE_SIDE, BUILT_IN.kinds());
        let snapshot = Snapshot::new(World::new(seed.clone(), wilds));
        for kind in BUILT_IN.kinds() {
            let habitat = &kind.habitat;
            if habitat.coastal > 0.0 || habitat.min_wetness > 0.3 || habitat.water_depth > 0.0 {
                let trial = snapshot.trial_of(&kind).unwrap();
                let spot = trial.world.land().spot(trial.camera.ground());
                assert!(
                    spot.depth < 0.0,
                    "{} on seed {}: {} m deep",
                    kind.id,
                    seed.text(),
                    spot.depth
                );
            }
        }
    }
}

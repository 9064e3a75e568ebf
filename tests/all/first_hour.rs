//! What a new player meets, and how soon.

use crate::gardener::Gardener;
use crate::land::WORLDS;
use glam::{DVec3, Vec3Swizzles};
use wildseed::game::boons::Boon;
use wildseed::game::journal::Errand;
use wildseed::game::walking::{CREEP_M_S, WALK_M_S};

impl Gardener {
    pub fn seconds(&self) -> f64 {
        self.game.world().calendar().seconds
    }

    /// Follows the ring to the nearest animal, and creeps the last of the way.
    #[track_caller]
    pub fn watch_an_animal(&mut self) {
        const LONGEST_S: f64 = 120.0;
        const CREEPING_M: f64 = 25.0;

        let began = self.seconds();
        while !self.game.journal.done.contains_key("watch") {
            assert!(self.seconds() - began < LONGEST_S, "no animal was seen");
            self.game.wait_for_view();
            let Some(at) = self.game.first_animal() else {
                self.go(DVec3::ZERO, 0.0, 0.5);
                continue;
            };
            let surface_m = f64::from(self.game.world().land().spot(at.xz()).surface());
            self.look_at(at.xz(), at.y - surface_m);
            let is_near = at.distance(self.game.camera.at) < CREEPING_M;
            let is_seen = self.game.watching.kind.is_some();
            self.go(
                DVec3::X * f64::from(!is_seen),
                if is_near { CREEP_M_S } else { WALK_M_S },
                0.2,
            );
        }
    }
}

#[test]
fn an_animal_is_seen_within_two_minutes_and_a_village_writes_within_ten() {
    for wilds in WORLDS.iter() {
        let mut gardener = Gardener::arrive_seeing(wilds);
        assert_eq!(gardener.game.errands().len(), 3);
        gardener.watch_an_animal();
        println!(
            "{:.0} s: {:?}",
            gardener.seconds(),
            gardener.game.journal.animals.keys()
        );

        // A player who does nothing else hears from one too.
        while gardener.game.journal.boards.is_empty() {
            gardener.game.play(&Default::default(), 5.0);
        }
        gardener.hear_the_villages();
        assert!(gardener.seconds() < 600.0);
        let errands = gardener.game.errands();
        assert!(
            matches!(
                errands[..],
                [
                    Errand::Commission(_),
                    Errand::Request { .. },
                    Errand::Scar(_)
                ]
            ),
            "{errands:?}"
        );
    }
}

#[test]
fn a_creative_world_has_every_board_and_every_boon() {
    let mut gardener = Gardener::arrive(&WORLDS[0]);
    assert!(
        Boon::ALL
            .iter()
            .all(|(boon, _)| !gardener.game.journal.has(*boon))
    );
    gardener.game.journal.is_creative = true;
    gardener.hear_the_villages();
    let journal = &gardener.game.journal;
    assert_eq!(journal.boards.len(), gardener.game.villages().len());
    assert!(journal.boards.values().all(|board| !board.open.is_empty()));
    assert!(Boon::ALL.iter().all(|(boon, _)| journal.has(*boon)));
}

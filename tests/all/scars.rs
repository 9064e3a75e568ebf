//! Scars: where they lie, and that only a sequence of plantings heals them.

use crate::gardener::Gardener;
use crate::land::WORLDS;
use crate::player::{Player, write_save};
use crate::sheets::at_the_largest_scale;
use crate::support::{FULL, Sandbox, WILDS};
use glam::DVec3;
use std::collections::BTreeSet;
use std::sync::Arc;
use wildseed::botany::life::Stage;
use wildseed::ecology::condition::Prospect;
use wildseed::ecology::soil::Builder;
use wildseed::ecology::{Patch, Wilds, on_spiral, patch_at, patches_within};
use wildseed::game::journal::Errand;
use wildseed::game::requests::builders_for;
use wildseed::game::rest::Span;
use wildseed::land::Seed;
use wildseed::land::scar::{Scar, ScarKind};
use wildseed::store::saves::Save;
use wildseed::world::World;

impl Gardener {
    /// Sows some packets of what a scar needs next, each where Go There leads.
    pub fn sow_a_scar(&mut self, number: usize) {
        const PACKETS: usize = 4;

        let scar = self.game.scars()[number];
        let builder = Builder::ALL[self.game.stage_of(number)];
        let species = builders_for(self.game.world(), &scar, builder)[0];
        self.fetch(species, PACKETS);
        for _ in 0..PACKETS {
            self.game.go_to_errand(Errand::Scar(number));
            let here = self.game.camera.ground();
            self.sow_at((0..40).map(|step| here + on_spiral(step) * 9.0), 12);
            if scar.kind == ScarKind::Hill {
                self.fence(here);
            }
        }
        self.tidy_the_satchel();
    }

    /// Returns the year in which each stage was reached.
    pub fn heal(&mut self, number: usize) -> Vec<i32> {
        const MOST_RESTS: usize = 8;

        let began = self.game.world().year();
        let mut years = Vec::new();
        for stage in 0..Builder::ALL.len() {
            for rest in 0.. {
                if self.game.stage_of(number) > stage {
                    break;
                }
                assert!(
                    rest < MOST_RESTS,
                    "{:?}",
                    self.game
                        .brief(&Errand::Scar(number))
                        .map(|brief| (brief.title, brief.standing))
                );
                if rest % 2 == 0 {
                    self.sow_a_scar(number);
                }
                self.rest(Span::Decade);
            }
            years.push(self.game.journal.scars[&number].year - began);
        }
        years
    }
}

fn new_world(wilds: &Arc<Wilds>) -> World {
    World::new(Seed::default(), wilds.clone())
}

/// The living plants of its raw ground, herbs and all.
fn plants_on(world: &World, scar: &Scar) -> usize {
    let (wilds, tended) = (world.wilds(), world.tended());
    let herbs =
        patches_within(scar.middle, scar.reach_m()).flat_map(|patch| tended.herbs(wilds, patch));
    let plants = herbs.chain(tended.census(wilds, scar.middle, scar.reach_m()));
    plants
        .filter(|plant| scar.outwardness(plant.at) < 0.6)
        .count()
}

/// All over a scar, in its dry places.
fn sow_all_over(world: &mut World, scar: &Scar, builder: Builder) {
    let species = builders_for(world, scar, builder)[0];
    for seed in 0..80 {
        let _ = world.sow(species, scar.middle + on_spiral(seed) * 12.0);
    }
}

#[test]
fn every_world_has_one_of_each_kind_and_waiting_leaves_them_barren() {
    for wilds in WORLDS.iter() {
        let scars = &wilds.land.atlas.scars;
        assert!(scars.iter().map(|scar| scar.kind).eq(ScarKind::ALL));
        let mut world = new_world(wilds);
        for year in [0, 300] {
            let _ = world.grow_to(year);
            for scar in scars {
                assert_eq!(plants_on(&world, scar), 0, "{scar:?} in year {year}");
                assert_eq!(world.tended().recovery(scar).shares, [0.0; 3]);
            }
        }
        for scar in scars {
            let raw = patches_within(scar.middle, scar.reach_m())
                .filter(|patch| scar.severity((patch.as_dvec2() + 0.5) * 16.0) > 0.5);
            let across_m = 2.0 * (raw.count() as f64 * 256.0 / std::f64::consts::PI).sqrt();
            assert!(
                (170.0..400.0).contains(&across_m),
                "{scar:?} is {across_m} m across"
            );
            assert!(
                wilds
                    .land
                    .village_near(scar.middle, scar.reach_m())
                    .is_none()
            );
        }
        let burn =
            patches_within(scars[0].middle, 60.0).map(|patch| Patch::wild(wilds, patch, 0, true));
        let snags: usize = burn
            .map(|patch| {
                patch
                    .snags_and_logs()
                    .filter(|dead| dead.is_charred && dead.stage == Stage::Snag)
                    .count()
            })
            .sum();
        assert!(snags > 20, "{snags}");
    }
}

#[test]
fn no_one_planting_heals_a_scar_and_nor_do_all_at_once() {
    for wilds in &WORLDS[..3] {
        let scar = &wilds.land.atlas.scars[ScarKind::Quarry as usize];
        let stage_after = |builders: &[Builder]| {
            let mut world = new_world(wilds);
            for &builder in builders {
                sow_all_over(&mut world, scar, builder);
            }
            let _ = world.grow_to(60);
            world.tended().recovery(scar).stage()
        };
        assert_eq!(stage_after(&[Builder::Pioneer]), 1);
        assert_eq!(stage_after(&[Builder::Fixer, Builder::Woody]), 0);
        assert!(stage_after(&Builder::ALL) < 3);

        let world = new_world(wilds);
        let at = scar.middle + scar.along.as_dvec2() * 25.0;
        let tree = builders_for(&world, scar, Builder::Woody)[0];
        let prospect =
            world
                .tended()
                .patch(wilds, patch_at(at))
                .prospect(wilds, tree, Default::default(), at);
        assert!(
            matches!(prospect, Prospect::Hopeless(why) if why.contains("pioneers")),
            "{prospect:?}"
        );
    }
}

#[test]
fn an_overgrazed_hill_mends_sooner_behind_a_fence() {
    let scar = &FULL.land.atlas.scars[ScarKind::Hill as usize];
    let [open, fenced] = [false, true].map(|is_fenced| {
        let mut world = new_world(&FULL);
        sow_all_over(&mut world, scar, Builder::Pioneer);
        if is_fenced {
            let fence = wildseed::land::fence::Fence {
                middle: scar.middle,
                radius_m: 80.0,
                gate: 0.0,
            };
            let _ = world.put_up_fence(fence).unwrap();
        }
        let _ = world.grow_to(5);
        world.tended().healing_of(patch_at(scar.middle))
    });
    assert!(fenced > 2.0 * open && open > 0.0, "{open} and {fenced}");
}

/// Returns the ids of the animals that came back.
fn heal(world: usize, kind: ScarKind) -> BTreeSet<String> {
    let (mut gardener, number) = (Gardener::arrive(&WORLDS[world]), kind as usize);
    let years = gardener.heal(number);
    assert!(years.is_sorted() && years[2] < 100, "{kind:?}: {years:?}");
    assert!(plants_on(gardener.game.world(), &gardener.game.scars()[number]) > 100);
    while gardener.game.take_healed_scar() != Some(number) {
        gardener.go(DVec3::ZERO, 0.0, 0.1);
    }
    let animals = gardener.game.journal.scars[&number].animals.clone();
    println!("{kind:?}: {years:?} {animals:?}");
    assert!(!animals.is_empty(), "{kind:?}");
    animals
}

#[test]
fn a_player_heals_a_quarry_and_an_overgrazed_hill() {
    assert_ne!(heal(0, ScarKind::Quarry), heal(0, ScarKind::Hill));
}

#[test]
fn a_player_heals_a_burn_and_holds_the_dunes_on_a_second_seed() {
    assert_ne!(heal(1, ScarKind::Burn), heal(1, ScarKind::Dunes));
}

#[test]
fn a_player_heals_a_salt_flat_and_brings_frogs_to_a_marsh_on_a_third() {
    let frogs =
        [ScarKind::SaltFlat, ScarKind::Marsh].map(|kind| heal(2, kind).contains("common-frog"));
    assert_eq!(frogs, [false, true]);
}

#[test]
fn a_half_healed_scar_is_saved_and_grows_on_the_same() {
    let mut gardener = Gardener::arrive(&FULL);
    gardener.sow_a_scar(0);
    gardener.rest(Span::Decade);
    let (sandbox, mut snapshot) = (Sandbox::new(), gardener.game.snapshot());
    write_save(&sandbox, "w", &snapshot);
    let mut back = Save::named(&sandbox.data(), "w").unwrap().read().unwrap();
    assert_eq!(back.world.land().atlas.scars, FULL.land.atlas.scars);
    let scar = &FULL.land.atlas.scars[0];
    let [kept, read] = [&mut snapshot, &mut back].map(|snapshot| {
        sow_all_over(&mut snapshot.world, scar, Builder::Fixer);
        let _ = snapshot.world.grow_to(40);
        (
            snapshot.state_hash(),
            snapshot.world.tended().recovery(scar),
        )
    });
    assert_eq!(kept, read);
    assert!(kept.1.shares[1] > 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_healed_scar_ends_with_a_picture_of_before_and_after() {
    let mut gardener = Gardener::arrive(&WILDS);
    gardener.heal(ScarKind::Quarry as usize);
    let sandbox = at_the_largest_scale();
    write_save(&sandbox, "Healed", &gardener.game.snapshot());
    let mut player = Player::at_the_menu(&sandbox);
    player.tap(winit::keyboard::KeyCode::Enter);
    player.find("has healed");
    player.find_label("After");
    player.until(|player| !player.sees("Developing"));
    assert_eq!(player.faults(), [""; 0]);
    player.choose("Save Photo");
    player.find("Saved as");

    let photo = std::fs::read_dir(sandbox.data().photos())
        .unwrap()
        .next()
        .unwrap();
    let picture = image::open(photo.unwrap().path()).unwrap().into_rgb8();
    let (width, height) = (picture.width() / 2, picture.height());
    let [before, after] = [0, width].map(|left| {
        let pit = image::imageops::crop_imm(
            &picture,
            left + width / 3,
            height / 2,
            width / 3,
            height / 4,
        )
        .to_image();
        let is_green =
            |pixel: &&image::Rgb<u8>| pixel[1] > pixel[0] && pixel[1] > pixel[2].saturating_add(10);
        pit.pixels().filter(is_green).count() as f32 / pit.pixels().len() as f32
    });
    assert!(before < 0.1 && after > 0.4, "{before} and {after}");
}

//! Villages and their requests, met by a player's actions alone.

use crate::gardener::Gardener;
use crate::land::WORLDS;
use crate::player::write_save;
use crate::support::{FULL, Sandbox};
use glam::{DVec2, DVec3};
use std::collections::BTreeSet;
use wildseed::ecology::{Plant, Storey, patches_within};
use wildseed::game::bench::Job;
use wildseed::game::boons::Boon;
use wildseed::game::journal::{Errand, Namesake};
use wildseed::game::pedigree::{Genet, Record};
use wildseed::game::requests::{
    Board, Gift, Goal, Kind, Plot, Poster, Repute, Request, Sort, Want,
};
use wildseed::game::rest::Span;
use wildseed::game::satchel::Packet;
use wildseed::game::tools::{Pattern, Ring, Tool};
use wildseed::land::Seed;
use wildseed::land::buildings::Detail;
use wildseed::store::saves::Save;
use wildseed::world::World;

impl Gardener {
    /// Stands about until the villages have had their say.
    pub fn hear_the_villages(&mut self) {
        self.go(DVec3::ZERO, 0.0, 0.2);
        while self.game.is_dealing()
            || self
                .game
                .open_requests()
                .any(|(_, request)| request.met.is_some())
        {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.go(DVec3::ZERO, 0.0, 0.1);
        }
    }

    pub fn thanks(&self) -> u32 {
        self.game.world().tended().favours.thanks()
    }

    /// Goes where a species grows wild, and gathers some packets of it.
    #[track_caller]
    pub fn fetch(&mut self, species: usize, packets: usize) {
        let name = self.wilds().species[species].id.clone();
        let is_plain = |plant: &Plant| plant.species == species && plant.look().is_plain();
        // One that is lost in a thicket is left for another.
        let plant = (0..4).find_map(|tries| {
            self.game
                .travel(self.game.camera.ground() + DVec2::X * 300.0 * f64::from(tries));
            assert!(self.game.fetch_seed(species), "{name}");
            let around = self.plants(self.game.camera.ground(), 24.0);
            around
                .into_iter()
                .filter(is_plain)
                .find(|plant| self.use_on(Tool::Gather, plant))
        });
        let plant = plant.expect(&name);
        for _ in 1..packets {
            self.game.use_tool();
        }
        assert_eq!(
            self.game.journal.packet().unwrap().parents[0].plant,
            plant.id
        );
    }

    /// Finds each variant in the wild, and breeds until one plant is as the village wants it.
    fn breed_for(&mut self, request: &Request, want: &Want) -> Genet {
        let (wilds, id) = (self.wilds(), &request.examples[0]);
        let species = wilds.find(id).unwrap();
        let found: Vec<_> = request
            .variants
            .loci()
            .iter()
            .map(|locus| self.follow_rumour(id, locus.name()))
            .collect();
        let mut parents = [found[0], found[found.len() - 1]];
        let is_it = |record: &Record| want.takes(&wilds, species, record.look());
        let nearness = |record: &Record| {
            let copies = request
                .variants
                .loci()
                .iter()
                .map(|locus| record.alleles.copies(locus));
            let misses = request.variants.loci().iter().map(|locus| {
                record
                    .alleles
                    .copies(locus)
                    .abs_diff(request.variants.copies(locus))
            });
            (
                is_it(record),
                copies.min() > Some(0),
                std::cmp::Reverse(misses.sum::<u8>()),
            )
        };
        for _ in 0..20 {
            if is_it(&self.game.journal.pedigree[&parents[0]]) {
                return parents[0];
            }
            self.fetch(species, 1);
            self.game.do_job(Job::Tray(parents)).unwrap();
            let tray = self.game.journal.tray.iter().enumerate();
            let (best, _) = tray.max_by_key(|(_, seedling)| nearness(seedling)).unwrap();
            parents = [self.game.keep(best).unwrap(); 2];
        }
        panic!("it was never bred: {request:?}");
    }

    /// One round of planting each of a request's examples in its plot.
    fn plant_for(&mut self, request: &Request, bred: Option<Genet>, round: u32) {
        let (wilds, plot) = (self.wilds(), request.plot);
        for (id, number) in request.examples.iter().zip(0..) {
            let species = wilds.find(id).unwrap();
            let packets = if matches!(request.goal, Goal::Animal(_)) {
                3
            } else {
                1
            };
            self.fetch(species, packets);
            if let Some(plant) = bred {
                self.game.do_job(Job::Saplings(plant)).unwrap();
            }
            let turn = DVec2::from_angle(f64::from(round * 3 + number));
            let places: Vec<_> = match &request.goal {
                Goal::Plants(wants) if matches!(wants[0].sort, Sort::Shelter { .. }) => (0..12)
                    .map(|step| {
                        plot.middle()
                            + DVec2::new(
                                f64::from(step) * 3.8 - 21.0,
                                f64::from(number + round % 3) * 2.5 - 5.0,
                            )
                    })
                    .collect(),
                _ => [12 * packets as u32, 200]
                    .into_iter()
                    .flat_map(|count| plot.samples(count))
                    .map(|at| plot.middle() + turn.rotate(at - plot.middle()) * 0.92)
                    .collect(),
            };
            self.sow_at(places, 12 * packets as u32);
        }
        self.fence(plot.middle());
        self.fence_with(Ring::Middling, plot.middle());
    }

    fn fell_for(&mut self, request: &Request, species: &str) {
        let species = self.wilds().find(species).unwrap();
        let (world, plot) = (self.game.world(), request.plot);
        let plants = world
            .tended()
            .census(world.wilds(), plot.middle(), plot.radius_m());
        for plant in plants.iter().filter(|plant| plant.species == species) {
            self.use_on(Tool::Fell, plant);
        }
    }

    /// Returns the years that it took.
    #[track_caller]
    pub fn meet(&mut self, village: usize, serial: u32) -> i32 {
        const MOST_RESTS: u32 = 12;

        let request = self.game.request(village, serial).unwrap().clone();
        let (errand, began) = (
            Errand::Request { village, serial },
            self.game.world().year(),
        );
        let bred = match &request.goal {
            Goal::Plants(wants) if !request.variants.is_plain() => {
                Some(self.breed_for(&request, &wants[0]))
            }
            _ => None,
        };
        for round in 0..MOST_RESTS {
            match &request.goal {
                Goal::Scar { number, .. } => self.sow_a_scar(*number),
                Goal::Fewer { species, .. } => self.fell_for(&request, species),
                _ if round % 3 == 0 => self.plant_for(&request, bred, round),
                _ => {}
            }
            self.hear_the_villages();
            if self.game.request(village, serial).is_some() {
                self.rest(Span::Decade);
                self.hear_the_villages();
            }
            self.tidy_the_satchel();
            if self.game.request(village, serial).is_none() {
                let thanked = &self.game.journal.boards[&village].thanked;
                assert!(
                    thanked
                        .iter()
                        .any(|met| met.serial == serial && met.met.is_some())
                );
                return self.game.world().year() - began;
            }
        }
        panic!(
            "{request:?} stands at {:?}",
            self.game.brief(&errand).unwrap().standing
        );
    }

    /// Throws away what is left of gathered seed, and keeps the gifts.
    pub fn tidy_the_satchel(&mut self) {
        let is_gathered = |packet: &Packet| {
            packet.parents.iter().any(|parent| parent.plant != 0) || packet.are_saplings
        };
        while let Some(index) = self.game.journal.satchel.iter().position(is_gathered) {
            self.game.journal.discard(index);
        }
    }

    /// Calls on each village in turn, and declines what they ask until a request passes the test.
    #[track_caller]
    fn ask_around(&mut self, is_wanted: impl Fn(&Request) -> bool) -> Option<(usize, u32)> {
        const ROUNDS: usize = 6;

        let villages = self.game.villages().len();
        (0..villages * ROUNDS).find_map(|turn| {
            let village = turn % villages;
            self.game.visit_village(village);
            self.hear_the_villages();
            let open = self.game.journal.boards[&village].open.clone();
            for request in &open {
                assert!(!request.standing(self.game.world()).is_met(), "{request:?}");
            }
            let wanted = open.iter().find(|request| is_wanted(request));
            for request in open.iter().filter(|_| wanted.is_none()) {
                self.game.decline(village, request.serial);
            }
            wanted.map(|request| (village, request.serial))
        })
    }
}

fn meet_every_kind(world: usize) {
    let mut gardener = Gardener::arrive(&WORLDS[world]);
    for kind in Kind::ALL {
        let (village, serial) = gardener
            .ask_around(|request| request.kind == kind)
            .unwrap_or_else(|| panic!("nobody asks for {kind:?}"));
        let (before, title) = (
            gardener.thanks(),
            gardener
                .game
                .request(village, serial)
                .unwrap()
                .title
                .clone(),
        );
        let years = gardener.meet(village, serial);
        println!("{title}: {years} years");
        assert!(gardener.thanks() > before);
    }
    assert!(gardener.game.journal.has(Boon::ColdFrame) && !gardener.game.journal.is_creative);
}

#[test]
fn a_player_meets_every_kind_of_request_on_the_default_seed() {
    meet_every_kind(0);
}

#[test]
fn a_player_meets_every_kind_of_request_on_a_second_seed() {
    meet_every_kind(1);
}

#[test]
fn a_player_meets_every_kind_of_request_on_a_third_seed() {
    meet_every_kind(2);
}

#[test]
fn requests_never_run_out_and_come_to_need_two_variants_in_one_plant() {
    let (mut gardener, village, _) = with_the_first_letter();
    let mut variants = Vec::new();
    while variants.iter().filter(|count| **count == 2).count() < 2 {
        assert!(variants.len() < 24, "{variants:?}");
        gardener.hear_the_villages();
        let open = &gardener.game.journal.boards[&village].open;
        assert_eq!(open.len(), Board::NOTICES);
        let oldest = open[0].clone();
        variants.push(oldest.variants.loci().count());
        let years = gardener.meet(village, oldest.serial);
        println!("{}: {years} years", oldest.text);
    }
    assert!(variants[..3].iter().all(|count| *count < 2), "{variants:?}");
    assert!(gardener.game.journal.boards.len() > 3, "word spreads");
}

#[test]
fn every_village_has_its_own_name_and_a_full_board_with_nothing_met() {
    let mut characters = BTreeSet::new();
    for wilds in WORLDS.iter() {
        let (land, world) = (&wilds.land, World::new(Seed::default(), wilds.clone()));
        let names: BTreeSet<_> = land
            .atlas
            .villages
            .iter()
            .map(|village| land.name_of(village))
            .collect();
        assert_eq!(names.len(), land.atlas.villages.len());
        for village in &land.atlas.villages {
            characters.insert(land.character_of(village).name());
            let requests = Poster {
                world: &world,
                village,
                player: &Repute::default(),
            }
            .fill(&Board::default());
            let kinds: BTreeSet<_> = requests.iter().map(|request| request.kind).collect();
            assert_eq!(kinds.len(), Board::NOTICES, "{}", land.name_of(village));
            for standing in requests.iter().map(|request| request.standing(&world)) {
                assert!(
                    !standing.is_met() && standing.lack.is_some(),
                    "{standing:?}"
                );
            }
        }
    }
    assert!(characters.len() >= 5, "{characters:?}");
}

/// A player who has read the first village's letter, with the number of that and its first request.
fn with_the_first_letter() -> (Gardener, usize, Request) {
    let mut gardener = Gardener::arrive(&FULL);
    let village = FULL
        .land
        .nearest_village(gardener.game.camera.ground())
        .unwrap()
        .number;
    gardener.game.visit_village(village);
    assert_eq!(gardener.game.board_in_view(), Some(village));
    gardener.hear_the_villages();
    let request = gardener.game.journal.boards[&village].open[0].clone();
    (gardener, village, request)
}

fn garden_plants(world: &World, village: usize) -> Vec<Plant> {
    let patches = patches_within(world.land().atlas.villages[village].middle, 130.0);
    let plants = patches.flat_map(|patch| {
        let trees = world.tended().favours.set_trees(world.wilds(), patch);
        world
            .tended()
            .herbs(world.wilds(), patch)
            .into_iter()
            .chain(trees)
    });
    plants.filter(|plant| plant.lineage.is_some()).collect()
}

#[test]
fn the_first_request_is_met_from_the_satchel_and_its_thanks_can_be_seen_used_and_saved() {
    let (mut gardener, village, request) = with_the_first_letter();
    let errand = Errand::Request {
        village,
        serial: request.serial,
    };
    let lack = |gardener: &Gardener| gardener.game.brief(&errand).unwrap().standing.lack.unwrap();
    assert!(lack(&gardener).contains("Nothing of yours"));
    gardener.take_packet(&request.examples[0]);
    gardener.sow_pattern(Pattern::One, request.plot.middle());
    assert_eq!(lack(&gardener), "It wants more of them.");

    gardener
        .game
        .journal
        .name(Namesake::Sowing(0), "Neighbour", 0);
    assert_eq!(garden_plants(gardener.game.world(), village), []);

    let land = &FULL.land;
    let mesh = |thanks| {
        land.atlas.villages[village]
            .mesh(land, thanks, Detail::Near)
            .len()
    };
    gardener.sow_pattern(Pattern::Packet, request.plot.middle());
    gardener.hear_the_villages();
    assert_eq!(gardener.thanks(), 1);
    assert!(!gardener.game.can_undo());
    assert!(mesh(0) < mesh(1) && mesh(2) < mesh(3));
    let adopted = garden_plants(gardener.game.world(), village);
    let variety = gardener.game.journal.varieties[0].genome();
    assert!(adopted.len() > 50 && adopted.iter().all(|plant| plant.genome() == variety));
    let journal = &gardener.game.journal;
    assert!(match request.gift.unwrap() {
        Gift::Seed { species, .. } => journal
            .satchel
            .iter()
            .any(|packet| packet.species == species && !packet.usual_genome().look().is_plain()),
        Gift::Rumour { species, .. } => journal
            .rumours
            .iter()
            .any(|rumour| rumour.species == species),
    });

    // The fiddle flings a packet far wider than a hand.
    gardener.take_packet("wild-cherry");
    gardener.game.journal.next_pattern();
    assert_eq!(gardener.game.journal.hands.pattern, Pattern::Broadcast);
    gardener.sow_pattern(Pattern::Broadcast, gardener.open_ground("wild-cherry")[0]);
    let flung = gardener.game.journal.lineages.last().unwrap();
    assert!(flung.count.reach_m > 30.0, "{flung:?}");
    gardener.game.journal.hands.pattern = Pattern::One;

    let next = gardener.game.journal.boards[&village].open[0].serial;
    gardener.meet(village, next);
    let is_tree = |plant: &&Plant| Storey::of(&FULL.species[plant.species]) != Storey::Ground;
    let adopted = garden_plants(gardener.game.world(), village);
    assert!(adopted.iter().filter(is_tree).count() >= 5);

    let (sandbox, snapshot) = (Sandbox::new(), gardener.game.snapshot());
    write_save(&sandbox, "w", &snapshot);
    let back = Save::named(&sandbox.data(), "w").unwrap().read().unwrap();
    assert_eq!(back.journal, snapshot.journal);
    assert_eq!(garden_plants(&back.world, village), adopted);
    let rows = sandbox.json("world requests --save w --json");
    let done: Vec<_> = rows
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["done"] == true)
        .collect();
    assert_eq!(done.len(), gardener.thanks() as usize);
    assert_eq!(done[0]["text"], request.text);
    assert_eq!(
        done[0]["village"],
        land.name_of(&land.atlas.villages[village])
    );
}

#[test]
fn a_request_that_can_no_longer_be_met_gives_way_to_another() {
    let (mut gardener, village, request) = with_the_first_letter();
    let at_sea = Request {
        serial: 100,
        plot: Plot::new(DVec2::splat(100.0), 11.0),
        ..request.clone()
    };
    gardener
        .game
        .journal
        .boards
        .get_mut(&village)
        .unwrap()
        .open
        .pop();
    gardener.game.post(village, vec![at_sea]);
    gardener.hear_the_villages();
    let open = &gardener.game.journal.boards[&village].open;
    assert_eq!((open.len(), &open[0]), (Board::NOTICES, &request));
    assert!(gardener.game.request(village, 100).is_none() && gardener.thanks() == 0);
}

#[test]
fn a_save_that_tells_of_a_village_the_land_has_not_got_is_refused() {
    let (sandbox, mut snapshot) = (Sandbox::new(), Gardener::arrive(&FULL).game.snapshot());
    snapshot
        .journal
        .boards
        .insert(FULL.land.atlas.villages.len(), Board::default());
    write_save(&sandbox, "w", &snapshot);
    let error = Save::named(&sandbox.data(), "w")
        .unwrap()
        .read()
        .err()
        .unwrap();
    assert!(format!("{error:#}").contains("has not got"), "{error:#}");
}

#[test]
fn a_village_complains_of_the_players_own_invader() {
    let (mut gardener, village, request) = with_the_first_letter();
    gardener.take_packet("common-poppy");
    gardener.sow(request.plot.middle(), 3.0);
    gardener.rest(Span::Decade);
    let poster = Poster {
        world: gardener.game.world(),
        village: &FULL.land.atlas.villages[village],
        player: &Repute::default(),
    };
    let complaint = poster.request(&Board::default(), Kind::Invader, 0).unwrap();
    assert!(
        complaint.text.contains("your Common poppy"),
        "{complaint:?}"
    );
}

#[test]
fn the_command_line_lists_villages_scars_and_requests() {
    let sandbox = Sandbox::new();
    let info = sandbox.json("world info --seed 7 --json");
    let villages = info["villages"].as_array().unwrap();
    assert!(
        info["scars"]
            .as_array()
            .unwrap()
            .iter()
            .all(|scar| scar["stage"] == "barren")
    );
    let rows = sandbox.json("world requests --seed 7 --json");
    assert_eq!(
        rows,
        sandbox.json("world requests --seed 7 --json --threads 1")
    );
    assert_eq!(
        rows.as_array().unwrap().len(),
        villages.len() * Board::NOTICES
    );
    for row in rows.as_array().unwrap() {
        let village = villages
            .iter()
            .find(|village| village["name"] == row["village"])
            .unwrap();
        let place = |row: &serde_json::Value| {
            DVec2::new(row["x"].as_f64().unwrap(), row["z"].as_f64().unwrap())
        };
        assert!(
            place(row).distance(place(village))
                < if row["kind"] == "scar" { 7000.0 } else { 300.0 }
        );
        assert!(row["done"] == false && row["text"].is_string());
    }
}

//! Saves that have been changed inside, and whose checksums have been mended.

use super::fuzz;
use super::mutations::{below, change_a_number, change_bytes, pick};
use crate::gardener::AT_HAND;
use crate::player::write_save;
use crate::support::{COARSE_SIDE, Sandbox, kind, wilds};
use glam::DVec3;
use std::path::Path;
use wildseed::dice::Dice;
use wildseed::game::Game;
use wildseed::game::flight::Controls;
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::store::DataDir;
use wildseed::store::saves::Save;
use wildseed::world::World;

/// The mark and the format number.
const HEAD_BYTES: usize = 12;
/// A section's length and checksum.
const HEADER_BYTES: usize = 8;

#[derive(Clone)]
struct Unpacked {
    head: Vec<u8>,
    sections: Vec<Vec<u8>>,
}

impl Unpacked {
    fn of(file: &[u8]) -> Self {
        let (head, mut rest) = file.split_at(HEAD_BYTES);
        let mut sections = Vec::new();
        while let Some(length) = rest.first_chunk().copied().map(u32::from_le_bytes) {
            let (packed, after) = rest[HEADER_BYTES..].split_at(length as usize);
            sections.push(lz4_flex::decompress_size_prepended(packed).unwrap());
            rest = after;
        }
        let head = head.to_vec();
        Self { head, sections }
    }

    fn packed(&self) -> Vec<u8> {
        let mut file = self.head.clone();
        for section in &self.sections {
            let packed = lz4_flex::compress_prepend_size(section);
            file.extend((packed.len() as u32).to_le_bytes());
            file.extend(crc32fast::hash(&packed).to_le_bytes());
            file.extend(packed);
        }
        file
    }

    /// The journal is JSON, stored as a string in the last section. The old fixture has none.
    fn change_the_journal(&mut self, dice: Dice) -> Option<()> {
        let state = self.sections.last_mut().unwrap();
        let as_a_journal = |start: usize| {
            let (text, rest) = postcard::take_from_bytes::<&str>(&state[start..]).ok()?;
            let is_journal = text.starts_with("{\"") && text.ends_with('}');
            is_journal.then(|| (text.as_bytes().to_vec(), start..state.len() - rest.len()))
        };
        let openings = (2..state.len()).filter(|&at| state[at..].starts_with(b"{\""));
        let mut starts = openings.flat_map(|at| [at.saturating_sub(3), at - 2]);
        let (mut journal, place) = starts.find_map(as_a_journal)?;
        for step in 0..=below(3, dice) as u64 {
            change_a_number(&mut journal, dice.key(step));
        }
        state.splice(place, postcard::to_stdvec(&journal).unwrap());
        Some(())
    }

    fn changed(mut self, dice: Dice) -> Vec<u8> {
        if dice.unit(0) < 0.25 && self.change_the_journal(dice.key(1)).is_some() {
            return self.packed();
        }
        // The later sections have more kinds of field.
        let count = self.sections.len();
        let index = below(count, dice.key(2)).max(below(count, dice.key(3)));
        for step in 0..=below(2, dice.key(4)) as u64 {
            change_bytes(&mut self.sections[index], dice.key(5).key(step));
        }
        self.packed()
    }
}

/// A small world in today's format, in which something of everything has been done.
fn played_save() -> Vec<u8> {
    let ids = ["silver-birch", "scots-pine", "hazel", "common-poppy"];
    let wilds = wilds(&Seed::default(), COARSE_SIDE, ids.map(kind).into());
    let camera = Place::Meadow.camera(&wilds);
    let mut world = World::new(Seed::default(), wilds);
    let _ = world.clear(camera.ground(), 20.0);
    let mut game = Game::new(
        Snapshot {
            camera,
            ..Snapshot::new(world)
        },
        AT_HAND,
    );
    game.welcome();
    game.plant_tripod();
    game.sow_ahead();
    game.fell_ahead();
    game.deal_with_villages();
    let mut snapshot = game.snapshot();
    let _ = snapshot.world.sow_around(0, camera.ground(), 10);
    let _ = snapshot.world.grow_to(21);
    let sandbox = Sandbox::new();
    write_save(&sandbox, "Played", &snapshot);
    std::fs::read(sandbox.path("saves/played.wildseed")).unwrap()
}

/// Asks what the screens ask, walks, and lets a decade turn.
fn play(snapshot: Snapshot) {
    let mut game = Game::new(snapshot, AT_HAND);
    game.welcome();
    let walking = Controls {
        thrust: DVec3::X,
        speed: 3.0,
        years_a_second: 0.0,
    };
    game.stream.wait();
    game.play(&walking, 0.1);
    game.look();
    game.use_tool();
    for errand in game.errands() {
        game.brief(&errand);
        game.plot_of(&errand);
    }
    for rumour in &game.journal.rumours {
        game.rumour_in_words(rumour);
    }
    game.glints();
    let mut world = game.snapshot().world;
    let _ = world.grow_to(world.year() + 10);
}

#[test]
fn saves() {
    let files = [
        Unpacked::of(include_bytes!("../../fixtures/format-1.wildseed")),
        Unpacked::of(&played_save()),
    ];
    let read = |path: &Path| {
        let data = DataDir(path.ancestors().nth(2).unwrap().into());
        Save::all(&data)[0].read().map(play).is_ok()
    };
    let make = |dice: Dice| pick(&files, dice).clone().changed(dice.key(0));
    fuzz("saves/changed.wildseed", 8, make, read);
}

//! Saves that have been changed inside, and whose checksums have been mended.

use super::fuzz;
use super::mutations::{below, change_a_number, change_bytes, pick};
use crate::gardener::{AT_HAND, Gardener};
use crate::player::write_save;
use crate::support::{COARSE_SIDE, Sandbox, assert_mentions, kind, wilds};
use glam::DVec3;
use std::path::Path;
use wildseed::dice::Dice;
use wildseed::game::Game;
use wildseed::game::bench::Job;
use wildseed::game::flight::Controls;
use wildseed::game::journal::Namesake;
use wildseed::game::rest::Span;
use wildseed::game::snapshot::Snapshot;
use wildseed::game::tools::Tool;
use wildseed::land::Seed;
use wildseed::store::DataDir;
use wildseed::store::saves::Save;

const OLD_SAVE: &[u8] = include_bytes!("../../fixtures/format-1.wildseed");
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

    fn open(&self) -> anyhow::Result<Snapshot> {
        let sandbox = Sandbox::new();
        sandbox.write("saves/changed.wildseed", self.packed());
        Save::all(&sandbox.data())[0].read()
    }

    fn refusal(&self) -> String {
        format!("{:#}", self.open().err().expect("it is refused"))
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
        if dice.unit(0) < 0.4 && self.change_the_journal(dice.key(1)).is_some() {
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
    let mut gardener = Gardener::arrive(&wilds);
    let home = gardener.game.camera.ground();
    let plants = gardener.plants(home, 60.0);
    for tool in [Tool::Press, Tool::Gather, Tool::Cutting] {
        assert!(plants.iter().any(|plant| gardener.use_on(tool, plant)));
    }
    gardener.sow_at((0..6).map(|step| home + 3.0 * f64::from(step)), 4);
    gardener.fence(home);
    gardener.rest(Span::Decade);
    let game = &mut gardener.game;
    game.journal.is_creative = true;
    game.raise_packet(0).unwrap();
    let kept = game.keep(0).unwrap();
    game.journal
        .name(Namesake::Plant(kept), "Kept", 10)
        .unwrap();
    game.journal.pins.push(home.as_vec2().into());
    game.plant_tripod();
    game.deal_with_villages();
    let snapshot = game.snapshot();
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
    for tool in Tool::ALL {
        game.journal.hands.tool = tool;
        game.use_tool();
    }
    for errand in game.errands() {
        game.brief(&errand);
        game.plot_of(&errand);
    }
    for rumour in &game.journal.rumours {
        game.rumour_in_words(rumour);
    }
    game.glints();
    let wilds = game.world().wilds().clone();
    for number in 0..game.journal.lineages.len() {
        game.journal.lineage_title(&wilds, number);
    }
    for packet in &game.journal.satchel {
        game.journal.packet_title(&wilds.species[0], packet);
    }
    for genet in game.journal.pots.clone() {
        let _ = game.do_job(Job::Tray([genet; 2]));
    }
    let _ = game.raise_packet(0);
    let _ = game.keep(0);
    let mut world = game.snapshot().world;
    let _ = world.grow_to(world.year() + 10);
}

#[test]
fn changed_inside() {
    let files = [Unpacked::of(OLD_SAVE), Unpacked::of(&played_save())];
    let read = |path: &Path| {
        let data = DataDir(path.ancestors().nth(2).unwrap().into());
        Save::all(&data)[0].read().map(play).is_ok()
    };
    let make = |dice: Dice| pick(&files, dice).clone().changed(dice.key(0));
    fuzz("saves/changed.wildseed", 8, make, read);
}

/// Heights are stored as differences, so one that is changed moves all the land after it. Such a
/// world took minutes and gigabytes to open.
#[test]
fn land_that_is_absurdly_high_or_deep_is_refused() {
    /// Past the first grid's step and its length.
    const FIRST_HEIGHT_AT: usize = 7;

    for change in [i32::MAX / 2, i32::MIN / 2] {
        let mut file = Unpacked::of(OLD_SAVE);
        let atlas = &mut file.sections[1];
        let (_, rest) = postcard::take_from_bytes::<i32>(&atlas[FIRST_HEIGHT_AT..]).unwrap();
        let place = FIRST_HEIGHT_AT..atlas.len() - rest.len();
        atlas.splice(place, postcard::to_stdvec(&change).unwrap());
        assert_mentions(&file.refusal(), &["its atlas is out of range"]);
    }
}

/// That took gigabytes.
#[test]
fn a_river_that_is_absurdly_wide_is_refused() {
    let mut file = Unpacked::of(OLD_SAVE);
    let world = file.open().unwrap().world;
    let node = &world.land().atlas.rivers[0].nodes[1];
    let stored = |half_width: f32| [node.level, half_width].map(f32::to_le_bytes).concat();
    let (usual, absurd) = (stored(node.half_width), stored(1e9));
    let atlas = &mut file.sections[1];
    let at = atlas
        .windows(usual.len())
        .position(|bytes| bytes == usual)
        .unwrap();
    atlas[at..at + usual.len()].copy_from_slice(&absurd);
    assert_mentions(&file.refusal(), &["one of its rivers is out of range"]);
}

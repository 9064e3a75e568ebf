//! A square of 16 by 16 patches: the unit in which tended land is shared, copied and given to
//! workers.
//!
//! Beside its tended patches, a chunk keeps a *fringe* of wild ones that seed has lately fallen on.
//! That spares replaying them for the next seed, and changes no result.

use super::grid::{PATCH_M, middle_of};
use super::patch::Patch;
use super::ranges::Population;
use super::room::without_room;
use super::seeds::Seed;
use super::visits::Visits;
use super::wilds::Wilds;
use crate::land::fence::Fence;
use glam::IVec2;

/// A chunk's side is 2 to this power, in patches.
const SIDE_BITS: i32 = 4;
const SIDE_MASK: i32 = (1 << SIDE_BITS) - 1;
const SLOTS: usize = 1 << (2 * SIDE_BITS);
/// How long a patch stays on the fringe after seed has fallen on it.
const FRINGE_YEARS: i32 = 15;
/// How many patches are fetched from memory together: as many as the nearest cache holds.
const PREFETCHED: usize = 16;

/// Chunks are in order of row, and then of column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ChunkKey {
    row: i32,
    column: i32,
}

impl ChunkKey {
    /// The patch in its middle.
    pub fn middle(self) -> IVec2 {
        (IVec2::new(self.column, self.row) << SIDE_BITS) + (1 << SIDE_BITS) / 2
    }

    /// Those of some fences that may reach into it.
    pub fn fences_among(self, fences: &[Fence]) -> Vec<Fence> {
        let side_m = PATCH_M * f64::from(1 << SIDE_BITS);
        let reaches = |fence: &&Fence| {
            fence.middle.distance(middle_of(self.middle())) < fence.radius_m + side_m
        };
        fences.iter().filter(reaches).copied().collect()
    }

    /// Itself and the eight that touch it.
    pub fn with_neighbours(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |step| Self {
            row: self.row + step / 3 - 1,
            column: self.column + step % 3 - 1,
        })
    }

    /// Of the chunk that holds a patch.
    #[inline]
    pub fn of(patch: IVec2) -> Self {
        Self {
            row: patch.y >> SIDE_BITS,
            column: patch.x >> SIDE_BITS,
        }
    }
}

/// A patch's number within its chunk.
#[inline]
fn slot(patch: IVec2) -> i32 {
    (patch.y & SIDE_MASK) << SIDE_BITS | patch.x & SIDE_MASK
}

#[derive(Clone)]
struct Entry {
    slot: i32,
    patch: Patch,
    /// For a patch on the fringe, the last year in which it is kept.
    fringe_until: Option<i32>,
}

impl Entry {
    #[inline]
    fn is_tended(&self) -> bool {
        self.fringe_until.is_none()
    }

    #[inline]
    fn tended(&self) -> Option<&Patch> {
        self.is_tended().then_some(&self.patch)
    }
}

#[derive(Clone, Default)]
pub(super) struct Chunk {
    /// In order of slot.
    entries: Vec<Entry>,
}

impl Chunk {
    /// How many patches it keeps, tended or on the fringe.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The tended patches.
    #[inline]
    pub fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.entries.iter().filter_map(Entry::tended)
    }

    /// A patch, if it is tended.
    #[inline]
    pub fn get(&self, patch: IVec2) -> Option<&Patch> {
        self.entries[self.search(patch).ok()?].tended()
    }

    #[inline]
    fn search(&self, patch: IVec2) -> Result<usize, usize> {
        self.entries
            .binary_search_by_key(&slot(patch), |entry| entry.slot)
    }

    /// Adds a tended patch, unless its place is taken.
    pub fn insert(&mut self, patch: Patch) {
        if let Err(place) = self.search(patch.index()) {
            let entry = Entry {
                slot: slot(patch.index()),
                patch,
                fringe_until: None,
            };
            self.entries.insert(place, entry);
        }
    }

    /// The patch's entry, which begins on the fringe if there is none.
    fn entry(&mut self, wilds: &Wilds, patch: IVec2, year: i32) -> &mut Entry {
        let place = self.search(patch).unwrap_or_else(|place| {
            let entry = Entry {
                slot: slot(patch),
                patch: Patch::wild(wilds, patch, year, true),
                fringe_until: Some(year),
            };
            self.entries.insert(place, entry);
            place
        });
        &mut self.entries[place]
    }

    /// Does something to a patch, which becomes tended if `change` says that it changed.
    pub fn touch(
        &mut self,
        wilds: &Wilds,
        patch: IVec2,
        year: i32,
        change: impl FnOnce(&mut Patch) -> bool,
    ) -> bool {
        let entry = self.entry(wilds, patch, year);
        let has_changed = change(&mut entry.patch);
        if has_changed {
            entry.fringe_until = None;
        }
        has_changed
    }

    /// This year's seed. `tended` finds a patch in any chunk, for a mate.
    pub fn shed<'a>(
        &self,
        wilds: &Wilds,
        tended: impl Fn(IVec2) -> Option<&'a Patch>,
        visits: &Visits,
        most_a_patch: f32,
    ) -> Vec<Seed> {
        let mut seeds = Vec::new();
        for entries in self.entries.chunks(PREFETCHED) {
            for patch in entries.iter().filter_map(Entry::tended) {
                patch.prefetch_for_shedding();
            }
            for patch in entries.iter().filter_map(Entry::tended) {
                patch.shed(
                    wilds,
                    &tended,
                    &visits.to(patch.index()),
                    most_a_patch,
                    &mut seeds,
                );
            }
        }
        without_room(&seeds)
    }

    /// Forgets the part of the fringe that is not to be kept until `year`.
    pub fn expire_fringe(&mut self, year: i32) {
        self.entries
            .retain(|entry| entry.fringe_until.is_none_or(|until| year <= until));
    }

    pub fn forget_fringe(&mut self) {
        self.entries.retain(Entry::is_tended);
    }

    /// Steps every patch, and lets go of those that have turned wild. `most_dead` limits the snags
    /// and logs of each tended one, and `is_kept` picks the lineages that outlast a disturbance.
    pub fn step(
        &mut self,
        wilds: &Wilds,
        most_dead: Option<usize>,
        is_kept: impl Fn(Population) -> bool,
    ) {
        for entries in self.entries.chunks_mut(PREFETCHED) {
            for entry in entries.iter() {
                entry.patch.prefetch_for_step();
            }
            for entry in entries {
                entry
                    .patch
                    .step_keeping(wilds, |member| is_kept(member.population()));
                if let Some(most) = most_dead
                    && entry.is_tended()
                {
                    entry.patch.rot_down_to(most);
                }
            }
        }
        self.entries.retain(|entry| !entry.patch.has_turned_wild());
    }

    pub fn browse(&mut self, wilds: &Wilds, visits: &Visits, fences: &[Fence]) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_tended()) {
            let browsers = visits.to(entry.patch.index()).browsers;
            if browsers > 0.0 {
                entry.patch.browse(wilds, browsers, fences);
            }
        }
    }

    /// Frees the room that thickets needed, which is several times that of the woods they become.
    pub fn give_back_room(&mut self) {
        // A copy of a patch has none either.
        self.entries = without_room(&self.entries);
    }

    /// Gives a seed its chance. A wild patch becomes tended if it takes root there.
    #[inline]
    pub fn receive(&mut self, wilds: &Wilds, seed: &Seed, year: i32, fences: &[Fence]) {
        let entry = self.entry(wilds, seed.patch, year);
        if entry.patch.receive(wilds, seed, fences) {
            entry.fringe_until = None;
        } else if !entry.is_tended() {
            entry.fringe_until = Some(year + FRINGE_YEARS);
        }
    }
}

/// On how many wild patches of one chunk some runs of seed fall. Without a `chunk`, all are wild.
pub(super) fn wild_patches_hit(chunk: Option<&Chunk>, runs: &[&[Seed]]) -> usize {
    let mut is_hit = [false; SLOTS];
    for seed in runs.iter().copied().flatten() {
        is_hit[slot(seed.patch) as usize] = true;
    }
    if let Some(chunk) = chunk {
        for entry in &chunk.entries {
            is_hit[entry.slot as usize] &= !entry.is_tended();
        }
    }
    is_hit.into_iter().filter(|&is_hit| is_hit).count()
}

//! The patches that the player has touched, or that their lineages have reached.
//!
//! They are shared by the chunk, and copied when one changes. So a worker can grow next year's, and
//! another can save this year's, while the game goes on reading them.

use super::chunk::{Chunk, ChunkKey, wild_patches_hit};
use super::favours::Favours;
use super::grid::{middle_of, patches_within};
use super::herbs::Care;
use super::member::Member;
use super::offers::Tract;
use super::patch::Patch;
use super::plant::{Plant, SOWN_GENERATION};
use super::seeds::Seed;
use super::visits::{VISIT_YEARS, Visits};
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::fauna::needs::Offer;
use crate::land::fence::Fence;
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// With this many plants or patches, tended land grows no larger. Sowing still works, and so does
/// naturalising.
pub const TENDED_CAP: usize = 2_000_000;
const PATCH_CAP: usize = 125_000;
pub const AT_THE_CAP: &str = "Your land has reached its limit of two million plants or 32 square \
    kilometres. Your lineages now take new ground only by going wild. You can still sow.";
/// The most seeds that are followed in a year, and the most wild patches that they are tried on.
/// Each of those has to be replayed. So a year's time and memory are bounded, however fertile a
/// species is and however far its seed flies.
const SEEDS_A_YEAR: f32 = 1_200_000.0;
const WILD_PATCHES_A_YEAR: usize = 12_000;
/// The key of the lots that pick those wild patches.
const LOTTERY_DICE: u64 = 38;
/// The most snags and logs on tended land. From half of this on, each patch keeps only its share.
const DEAD_CAP: usize = 1_000_000;
/// Up to this many patches keep a fringe, and spare room for plants. Both trade memory for time.
const ROOMY_PATCHES: usize = PATCH_CAP / 4;
/// A fringe of more patches than this is forgotten.
const MAX_FRINGE: usize = 16_000;
/// A lineage is followed plant by plant for good, at least this far from where anything was sown.
const HOME_M: f64 = 64.0;

/// The runs of seed that fall on each chunk.
type Seedfall<'a> = BTreeMap<ChunkKey, Vec<&'a [Seed]>>;

#[derive(Clone)]
pub struct Tended {
    pub year: i32,
    /// The number of plants at which lineages take no new ground.
    pub cap: usize,
    pub fences: Vec<Fence>,
    pub visits: Arc<Visits>,
    pub favours: Arc<Favours>,
    chunks: BTreeMap<ChunkKey, Arc<Chunk>>,
    /// Those in or beside which something was sown. Elsewhere, a lineage that has gone wild is left
    /// to the ranges, and its land is given back at the next disturbance.
    homes: BTreeSet<ChunkKey>,
    /// The patches that were changed by hand since [`Self::take_touched`].
    touched: Vec<IVec2>,
}

impl Tended {
    /// Wholly wild land.
    pub fn new(year: i32) -> Self {
        Self {
            year,
            cap: TENDED_CAP,
            fences: Vec::new(),
            visits: Arc::default(),
            favours: Arc::default(),
            chunks: BTreeMap::new(),
            homes: BTreeSet::new(),
            touched: Vec::new(),
        }
    }

    pub fn of(year: i32, patches: Vec<Patch>) -> Self {
        let mut tended = Self::new(year);
        for patch in patches {
            tended.chunk_mut(patch.index()).insert(patch);
        }
        tended
    }

    /// Notes that something was sown in a patch.
    pub fn add_home(&mut self, patch: IVec2) {
        let around = patches_within(middle_of(patch), HOME_M);
        self.homes.extend(around.map(ChunkKey::of));
    }

    /// Makes a home of each patch that holds a plant that was sown.
    pub fn add_homes_of_the_sown(&mut self) {
        let is_sown = |member: &Member| member.generation == SOWN_GENERATION;
        let sown = self
            .patches()
            .filter(|patch| patch.living.iter().any(is_sown));
        for patch in sown.map(Patch::index).collect::<Vec<_>>() {
            self.add_home(patch);
        }
    }

    /// A patch near each place where something was sown, if there is still tended land around it.
    pub fn homes(&self) -> impl Iterator<Item = IVec2> {
        self.homes.iter().map(|home| home.middle())
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Always in the same order.
    pub fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.chunks.values().flat_map(|chunk| chunk.patches())
    }

    pub fn plant_count(&self) -> usize {
        self.patches().map(|patch| patch.living.len()).sum()
    }

    /// Whether lineages have stopped taking new ground.
    pub fn is_full(&self) -> bool {
        self.patches().count() >= PATCH_CAP || self.plant_count() >= self.cap
    }

    /// A patch, if it is tended.
    pub fn get(&self, patch: IVec2) -> Option<&Patch> {
        self.chunks.get(&ChunkKey::of(patch))?.get(patch)
    }

    /// Any patch, tended or wild, with its living plants.
    pub fn patch(&self, wilds: &Wilds, patch: IVec2) -> Cow<'_, Patch> {
        match self.get(patch) {
            Some(tended) => Cow::Borrowed(tended),
            None => Cow::Owned(Patch::wild(wilds, patch, self.year, false)),
        }
    }

    /// Every living tree, shrub and sown plant in a circle.
    pub fn census(&self, wilds: &Wilds, at: DVec2, radius: f64) -> Vec<Plant> {
        let patches: Vec<_> = patches_within(at, radius).collect();
        let within = |patch| {
            self.patch(wilds, patch)
                .plants()
                .filter(|plant| plant.at.distance(at) <= radius)
                .collect::<Vec<_>>()
        };
        patches.into_par_iter().flat_map_iter(within).collect()
    }

    /// What a tract offers animals this year.
    pub fn survey(&self, wilds: &Wilds, tract: Tract) -> Offer {
        tract.survey(
            wilds,
            self.year,
            |patch| self.get(patch),
            |patch| self.herbs(wilds, patch),
        )
    }

    /// The chunk that holds a patch: a new one if there is none, and a copy if it is shared.
    fn chunk_mut(&mut self, patch: IVec2) -> &mut Chunk {
        Arc::make_mut(self.chunks.entry(ChunkKey::of(patch)).or_default())
    }

    /// Does something to a patch, which becomes tended if `change` says that it changed.
    pub(super) fn touch(
        &mut self,
        wilds: &Wilds,
        patch: IVec2,
        change: impl FnOnce(&mut Patch) -> bool,
    ) -> bool {
        let year = self.year;
        let has_changed = self.chunk_mut(patch).touch(wilds, patch, year, change);
        if has_changed {
            self.touched.push(patch);
        }
        has_changed
    }

    /// Of a patch in a scar, which becomes tended.
    pub fn set_healing(&mut self, wilds: &Wilds, patch: IVec2, healing: f32) {
        let year = self.year;
        self.chunk_mut(patch).touch(wilds, patch, year, |patch| {
            patch.set_healing(wilds, healing);
            true
        });
    }

    /// A patch's wild herbs and garden flowers, as far as its soil and its villagers have them.
    pub fn herbs(&self, wilds: &Wilds, patch: IVec2) -> Vec<Plant> {
        let care = Care {
            healing: self.healing_of(patch),
            favours: &self.favours,
        };
        wilds.herbs_with(patch, Storey::Ground.year_for(self.year), care)
    }

    /// The patches that were sown or felled in since this was last asked, each once.
    pub fn take_touched(&mut self) -> Vec<IVec2> {
        let mut touched = std::mem::take(&mut self.touched);
        touched.sort_unstable_by_key(|patch| patch.to_array());
        touched.dedup();
        touched
    }

    /// Steps until `year`, and leaves the ranges as they are. With nothing tended, that takes no
    /// time.
    pub fn grow_to(&mut self, wilds: &Wilds, year: i32) {
        while self.year < year && !self.is_empty() {
            self.step(wilds);
        }
        if self.year < year {
            self.year = year;
            self.homes.clear();
            self.visits = Arc::default();
        }
    }

    /// One year. Last year's plants shed their seed, every patch takes its step and is browsed, the
    /// seed comes up, and scars heal.
    pub fn step(&mut self, wilds: &Wilds) {
        let patches = self.patches().count();
        let fringe = self.chunks.values().map(|chunk| chunk.len()).sum::<usize>() - patches;
        let dead: usize = self.patches().map(|patch| patch.dead.len()).sum();
        let most_dead = (dead > DEAD_CAP / 2).then(|| DEAD_CAP / patches);

        if self.year % VISIT_YEARS == 0 {
            self.visits = Arc::new(self.visits.renewed(wilds, self.patches(), self.year));
        }
        let seeds = self.shed(wilds, SEEDS_A_YEAR / patches.max(1) as f32);
        let seedfall = by_landing_chunk(&seeds);
        let open_share = self.open_share(&seedfall);
        if open_share > 0.0 {
            for key in seedfall.keys() {
                self.chunks.entry(*key).or_default();
            }
        }

        self.year += 1;
        let year = self.year;
        let lottery = wilds.land.dice.key(LOTTERY_DICE).key(year as u64);
        let is_open =
            |patch: IVec2| open_share == 1.0 || lottery.cell(patch.x, patch.y).unit(0) < open_share;
        let homes = &self.homes;
        self.chunks.par_iter_mut().for_each(|(key, chunk)| {
            let is_home = homes.contains(key);
            let is_kept = |population| {
                is_home
                    || !wilds
                        .ranges
                        .has_gone_wild(population, middle_of(key.middle()), year)
            };
            let chunk = Arc::make_mut(chunk);
            if fringe > MAX_FRINGE || patches > ROOMY_PATCHES {
                chunk.forget_fringe();
            } else {
                chunk.expire_fringe(year);
            }
            chunk.step(wilds, most_dead, is_kept);
            let fences = key.fences_among(&self.fences);
            chunk.browse(wilds, &self.visits, &fences);
            for seed in seedfall.get(key).into_iter().flatten().copied().flatten() {
                if (is_open(seed.patch) || chunk.get(seed.patch).is_some())
                    && is_kept(seed.population())
                {
                    chunk.receive(wilds, seed, year, &fences);
                }
            }
            if patches > ROOMY_PATCHES {
                chunk.give_back_room();
            }
        });
        self.build_soil(wilds);
        self.chunks.retain(|_, chunk| !chunk.is_empty());
        let is_tended = |key| {
            self.chunks
                .get(&key)
                .is_some_and(|chunk| chunk.patches().next().is_some())
        };
        self.homes
            .retain(|home| home.with_neighbours().any(is_tended));
        if self.is_empty() {
            self.visits = Arc::default();
        }
    }

    /// This year's seed, from each chunk.
    fn shed(&self, wilds: &Wilds, most_a_patch: f32) -> Vec<Vec<Seed>> {
        let chunks: Vec<_> = self.chunks.values().collect();
        chunks
            .into_par_iter()
            .map(|chunk| chunk.shed(wilds, |patch| self.get(patch), &self.visits, most_a_patch))
            .collect()
    }

    /// The share of the wild patches under this year's seed that it is tried on.
    fn open_share(&self, seedfall: &Seedfall) -> f32 {
        if self.is_full() {
            return 0.0;
        }
        let hit: usize = seedfall
            .par_iter()
            .map(|(key, runs)| wild_patches_hit(self.chunks.get(key).map(Arc::as_ref), runs))
            .sum();
        WILD_PATCHES_A_YEAR as f32 / hit.max(WILD_PATCHES_A_YEAR) as f32
    }
}

/// Keeps the order in which the seed was shed, and copies none of it.
fn by_landing_chunk(shed: &[Vec<Seed>]) -> Seedfall<'_> {
    let mut seedfall = Seedfall::new();
    for seeds in shed {
        for run in seeds.chunk_by(|a, b| ChunkKey::of(a.patch) == ChunkKey::of(b.patch)) {
            seedfall
                .entry(ChunkKey::of(run[0].patch))
                .or_default()
                .push(run);
        }
    }
    seedfall
}

//! The patches that the player has touched, or that their lineages have reached.
//!
//! They are shared by the chunk, and copied when one changes. So a worker can grow next year's, and
//! another can save this year's, while the game goes on reading them.

use super::genes::Genes;
use super::seeds::Seed;
use super::{PATCH_M, Patch, Plant, Storey, Wilds};
use crate::land::WORLD_M;
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// With this many plants or patches of tended land, lineages take no new ground. Sowing still works.
pub const TENDED_CAP: usize = 2_000_000;
const PATCH_CAP: usize = 125_000;
pub const AT_THE_CAP: &str = "Your land has reached its limit of two million plants or 32 square kilometres, and your lineages will spread no farther. You can still sow.";
/// The most seeds that are followed in a year, and the most wild patches that they are tried on. Each of those has to be
/// replayed. So a year's time and memory are bounded, however fertile a species is and however far its seed flies.
const SEEDS_A_YEAR: f32 = 1_200_000.0;
const WILD_PATCHES_A_YEAR: usize = 12_000;
/// The most snags and logs on tended land. From half of this on, each patch keeps only its share of it.
const DEAD_CAP: usize = 1_000_000;
/// A fringe that has grown larger than this is forgotten.
const MAX_FRINGE: usize = 16_000;
/// How long a wild patch that seed has fallen on is kept, which spares replaying it for the next seed.
const FRINGE_YEARS: i32 = 15;

/// How many patches are fetched from memory together: as many as the nearest cache holds.
const FETCHED: usize = 16;

const GOLDEN_ANGLE: f64 = 2.399_963;

const LOTTERY_DICE: u64 = 38;
const CHUNK_PATCHES: usize = 16 * 16;

type ChunkKey = (i32, i32);
/// The seed that falls on each chunk.
type Rain<'a> = BTreeMap<ChunkKey, Vec<&'a [Seed]>>;

#[derive(Clone)]
struct Entry {
    slot: i32,
    patch: Patch,
    /// A patch on the fringe is still wild, and is kept until this year. That changes no result.
    fringe_until: Option<i32>,
}

/// In order of [`slot`].
type Chunk = Vec<Entry>;

#[derive(Clone)]
pub struct Tended {
    pub year: i32,
    pub cap: usize,
    chunks: BTreeMap<ChunkKey, Arc<Chunk>>,
    /// The patches that were changed by hand since [`Self::take_touched`].
    touched: Vec<IVec2>,
}

fn chunk_of(patch: IVec2) -> ChunkKey {
    (patch.y >> 4, patch.x >> 4)
}

fn slot(patch: IVec2) -> i32 {
    (patch.y & 15) << 4 | patch.x & 15
}

fn search(chunk: &Chunk, patch: IVec2) -> Result<usize, usize> {
    chunk.binary_search_by_key(&slot(patch), |entry| entry.slot)
}

/// The patch's entry, which begins on the fringe if there is none.
fn entry<'a>(chunk: &'a mut Chunk, wilds: &Wilds, patch: IVec2, year: i32) -> &'a mut Entry {
    let place = search(chunk, patch).unwrap_or_else(|place| {
        chunk.insert(
            place,
            Entry {
                slot: slot(patch),
                patch: Patch::wild(wilds, patch, year, true),
                fringe_until: Some(year),
            },
        );
        place
    });
    &mut chunk[place]
}

/// The patches that a circle touches, within the world.
pub fn patches_within(at: DVec2, radius: f64) -> impl Iterator<Item = IVec2> {
    let last = IVec2::splat((WORLD_M / PATCH_M) as i32 - 1);
    let [low, high] = [-radius, radius].map(|step| ((at + step) / PATCH_M).floor().as_ivec2());
    let (low, high) = (low.max(IVec2::ZERO), high.min(last));
    let patches =
        (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
    patches.filter(move |patch| {
        at.distance(at.clamp(patch.as_dvec2() * PATCH_M, (patch + 1).as_dvec2() * PATCH_M))
            <= radius
    })
}

impl Tended {
    /// Wholly wild land.
    pub fn new(year: i32) -> Self {
        Self {
            year,
            cap: TENDED_CAP,
            chunks: BTreeMap::new(),
            touched: Vec::new(),
        }
    }

    pub fn of(year: i32, patches: Vec<Patch>) -> Self {
        let mut tended = Self::new(year);
        for patch in patches {
            let chunk = Arc::make_mut(tended.chunks.entry(chunk_of(patch.index())).or_default());
            if let Err(place) = search(chunk, patch.index()) {
                chunk.insert(
                    place,
                    Entry {
                        slot: slot(patch.index()),
                        patch,
                        fringe_until: None,
                    },
                );
            }
        }
        tended
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Always in the same order.
    pub fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.chunks
            .values()
            .flat_map(|chunk| chunk.iter())
            .filter(|entry| entry.fringe_until.is_none())
            .map(|entry| &entry.patch)
    }

    pub fn plant_count(&self) -> usize {
        self.patches().map(|patch| patch.living.len()).sum()
    }

    /// Whether lineages have stopped taking new ground.
    pub fn is_full(&self) -> bool {
        self.patches().count() >= PATCH_CAP || self.plant_count() >= self.cap
    }

    pub fn get(&self, patch: IVec2) -> Option<&Patch> {
        let chunk = self.chunks.get(&chunk_of(patch))?;
        let entry = &chunk[search(chunk, patch).ok()?];
        entry.fringe_until.is_none().then_some(&entry.patch)
    }

    /// Any patch, tended or wild, with its living plants.
    pub fn patch(&self, wilds: &Wilds, patch: IVec2) -> Cow<'_, Patch> {
        self.get(patch).map_or_else(
            || Cow::Owned(Patch::wild(wilds, patch, self.year, false)),
            Cow::Borrowed,
        )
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

    /// Does something to a patch, which becomes tended if `change` says that it changed.
    fn touch(
        &mut self,
        wilds: &Wilds,
        patch: IVec2,
        change: impl FnOnce(&mut Patch) -> bool,
    ) -> bool {
        let entry = entry(
            Arc::make_mut(self.chunks.entry(chunk_of(patch)).or_default()),
            wilds,
            patch,
            self.year,
        );
        let has_changed = change(&mut entry.patch);
        entry.fringe_until.take_if(|_| has_changed);
        if has_changed {
            self.touched.push(patch);
        }
        has_changed
    }

    /// The patches that were sown or felled in since this was last asked, each once.
    pub fn take_touched(&mut self) -> Vec<IVec2> {
        let mut touched = std::mem::take(&mut self.touched);
        touched.sort_unstable_by_key(|patch| patch.to_array());
        touched.dedup();
        touched
    }

    /// Fells and carts off all within a circle, and returns how many plants were alive.
    pub fn clear(&mut self, wilds: &Wilds, at: DVec2, radius: f64) -> usize {
        let mut felled = 0;
        for patch in patches_within(at, radius) {
            self.touch(wilds, patch, |patch| {
                let (mut cleared, dead) = (patch.clone(), patch.dead.len());
                let living = cleared.clear(wilds, |place| place.distance(at) <= radius);
                let has_changed = living > 0 || cleared.dead.len() < dead;
                if has_changed {
                    (*patch, felled) = (cleared, felled + living);
                }
                has_changed
            });
        }
        felled
    }

    /// Fells one plant, or carts off a dead one, and returns whether it was there.
    pub fn fell(&mut self, wilds: &Wilds, plant: &Plant) -> bool {
        self.touch(wilds, (plant.at / PATCH_M).as_ivec2(), |patch| {
            patch.fell(wilds, plant)
        })
    }

    /// Sows one seed, and returns whether it found ground.
    pub fn sow_one(&mut self, wilds: &Wilds, species: usize, at: DVec2, genes: Genes) -> bool {
        at.cmpge(DVec2::ZERO).all()
            && at.cmplt(DVec2::splat(WORLD_M)).all()
            && self.touch(wilds, (at / PATCH_M).as_ivec2(), |patch| {
                patch.sow(wilds, species, at, genes)
            })
    }

    /// Sows `count` ordinary seeds in a disc around a place, and returns how many found ground.
    pub fn sow(&mut self, wilds: &Wilds, species: usize, at: DVec2, count: u32) -> u32 {
        let apart = if wilds.traits[species].storey == Storey::Canopy {
            1.45
        } else {
            0.9
        };
        let dice = wilds.dice[species]
            .cell(at.x as i32, at.y as i32)
            .key(self.year as u64);
        let mut sown = 0;
        for seed in 0..count {
            let (dice, turn) = (dice.key(seed.into()), f64::from(seed));
            let scatter = dice.offset(0).truncate().as_dvec2() * 0.55 * turn.min(1.0);
            let at = at + (DVec2::from_angle(turn * GOLDEN_ANGLE) * turn.sqrt() + scatter) * apart;
            sown += u32::from(self.sow_one(wilds, species, at, Genes::ordinary(dice)));
        }
        sown
    }

    /// Clears a circle and fills it with plants of every age up to full-grown, and returns how many found ground.
    pub fn plant_stand(&mut self, wilds: &Wilds, species: usize, at: DVec2, radius: f64) -> u32 {
        let (kind, dice) = (
            &wilds.species[species],
            wilds.dice[species].key(self.year as u64),
        );
        self.clear(wilds, at, radius * 1.6);
        let apart = (f64::from(kind.about.height) * 0.45).clamp(3.6, 14.0);
        let mut planted = 0;
        for number in 0..((radius / apart).powi(2) * 3.0).clamp(7.0, 200.0) as u64 {
            let dice = dice.key(number);
            let place = (at
                + DVec2::from_angle(number as f64 * GOLDEN_ANGLE)
                    * (number as f64 / 3.0).sqrt()
                    * apart)
                .clamp(DVec2::ZERO, DVec2::splat(WORLD_M - 0.1));
            let age = kind
                .age_at([1.0, 0.5, 0.85, 0.2, 0.7, 0.35][number as usize % 6])
                .min(kind.life.lifespan - 1.0)
                .max(0.0);
            let plant = |patch: &mut Patch| {
                patch.plant_grown(wilds, species, place, Genes::ordinary(dice), age)
            };
            planted += u32::from(self.touch(wilds, (place / PATCH_M).as_ivec2(), plant));
        }
        planted
    }

    /// This year's seed, from each chunk.
    fn shed(&self, wilds: &Wilds, most_a_patch: f32) -> Vec<Vec<Seed>> {
        let shed = |chunk: &Arc<Chunk>| {
            let mut seeds = Vec::new();
            for entries in chunk.chunks(FETCHED) {
                let patches = || {
                    entries
                        .iter()
                        .filter(|entry| entry.fringe_until.is_none())
                        .map(|entry| &entry.patch)
                };
                patches().for_each(Patch::fetch_living);
                patches().for_each(|patch| {
                    patch.shed(wilds, |beside| self.get(beside), most_a_patch, &mut seeds)
                });
            }
            seeds.shrink_to_fit();
            seeds
        };
        let chunks: Vec<_> = self.chunks.values().collect();
        chunks.into_par_iter().map(shed).collect()
    }

    /// The share of the wild patches under this rain of seed that it is tried on.
    fn open_share(&self, rain: &Rain) -> f32 {
        if self.is_full() {
            return 0.0;
        }
        let wild_patches_hit = |(key, runs): (&ChunkKey, &Vec<&[Seed]>)| {
            let mut is_hit = [false; CHUNK_PATCHES];
            for seed in runs.iter().copied().flatten() {
                is_hit[slot(seed.patch) as usize] = true;
            }
            for entry in self
                .chunks
                .get(key)
                .into_iter()
                .flat_map(|chunk| chunk.iter())
            {
                is_hit[entry.slot as usize] &= entry.fringe_until.is_some();
            }
            is_hit.into_iter().filter(|&is_hit| is_hit).count()
        };
        let hit: usize = rain.par_iter().map(wild_patches_hit).sum();
        WILD_PATCHES_A_YEAR as f32 / hit.max(WILD_PATCHES_A_YEAR) as f32
    }

    /// One year. Last year's plants shed their seed, every patch takes its step, and the seed comes up.
    pub fn step(&mut self, wilds: &Wilds) {
        let patches = self.patches().count();
        let fringe = self.chunks.values().map(|chunk| chunk.len()).sum::<usize>() - patches;
        let dead: usize = self.patches().map(|patch| patch.dead.len()).sum();
        let most_dead = (dead > DEAD_CAP / 2).then(|| DEAD_CAP / patches);
        let shed = self.shed(wilds, SEEDS_A_YEAR / patches.max(1) as f32);
        let mut rain = Rain::new();
        for run in shed
            .iter()
            .flat_map(|seeds| seeds.chunk_by(|a, b| chunk_of(a.patch) == chunk_of(b.patch)))
        {
            rain.entry(chunk_of(run[0].patch)).or_default().push(run);
        }
        let open_share = self.open_share(&rain);
        for key in rain.keys().filter(|_| open_share > 0.0) {
            self.chunks.entry(*key).or_default();
        }

        self.year += 1;
        let year = self.year;
        let lottery = wilds.land.dice.key(LOTTERY_DICE).key(year as u64);
        let is_open =
            |patch: IVec2| open_share == 1.0 || lottery.cell(patch.x, patch.y).unit(0) < open_share;
        self.chunks.par_iter_mut().for_each(|(key, chunk)| {
            let chunk = Arc::make_mut(chunk);
            chunk.retain(|entry| {
                entry
                    .fringe_until
                    .is_none_or(|until| year <= until && fringe <= MAX_FRINGE)
            });
            for entries in chunk.chunks_mut(FETCHED) {
                entries.iter().for_each(|entry| entry.patch.fetch());
                for entry in entries {
                    entry.patch.step(wilds);
                    if let Some(most) = most_dead.filter(|_| entry.fringe_until.is_none()) {
                        entry.patch.rot_down_to(most);
                        entry.patch.dead.shrink_to(most);
                    }
                }
            }
            chunk.retain(|entry| !entry.patch.has_turned_wild());
            for seed in rain.get(key).into_iter().flatten().copied().flatten() {
                let is_tended = || {
                    search(chunk, seed.patch).is_ok_and(|place| chunk[place].fringe_until.is_none())
                };
                if is_open(seed.patch) || is_tended() {
                    let entry = entry(chunk, wilds, seed.patch, year);
                    let has_rooted = entry.patch.receive(wilds, seed);
                    entry.fringe_until = entry
                        .fringe_until
                        .filter(|_| !has_rooted)
                        .map(|_| year + FRINGE_YEARS);
                }
            }
        });
        self.chunks.retain(|_, chunk| !chunk.is_empty());
    }

    /// Steps until `year`. With nothing tended, that takes no time.
    pub fn grow_to(&mut self, wilds: &Wilds, year: i32) {
        while self.year < year && !self.is_empty() {
            self.step(wilds);
        }
        self.year = self.year.max(year);
    }
}

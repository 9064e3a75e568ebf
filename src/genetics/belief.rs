//! What a breeder can tell of a plant's alleles: from its look, its parents and its seedlings, by
//! Bayes' rule. Only [`Belief::certain`] sees a genome.

use super::alleles::Alleles;
use super::locus::{Loci, Locus};
use super::look::Look;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The chances of no copy, of one and of two.
pub type Chances = [f32; 3];

/// Of a locus about which nothing is known.
const UNKNOWN: Chances = [0.995, 0.005, 0.000_01];
/// A gamete is never taken to be surer than this, since it may mutate.
const DOUBT: f32 = 0.000_05;
/// A variant that is less likely than this is not reckoned with.
const WORTH_NOTING: f32 = 0.08;

/// It has only the loci that are worth noting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Belief(BTreeMap<Locus, Chances>);

/// Who the seed is from.
#[derive(Clone, Copy)]
pub enum Mating<'a> {
    Selfed(&'a Belief),
    Crossed(&'a Belief, &'a Belief),
}

/// The chances of each number of copies in the mother, and in the father.
type PairChances = [Chances; 3];

impl Belief {
    /// Of a plant whose parents are not known.
    pub fn from_look(look: Look) -> Self {
        Self::of(|locus| seen_as(UNKNOWN, look, locus))
    }

    /// Of a plant whose alleles have been read.
    pub fn certain(alleles: Alleles) -> Self {
        Self::of(|locus| [0, 1, 2].map(|copies| f32::from(alleles.copies(locus) == copies)))
    }

    fn of(chances: impl Fn(Locus) -> Chances) -> Self {
        let all = Locus::all().map(|locus| (locus, chances(locus)));
        Self(
            all.filter(|(_, [none, ..])| 1.0 - none >= WORTH_NOTING)
                .collect(),
        )
    }

    /// Each variant that the plant may well have, with the chances of each number of copies.
    pub fn noted(&self) -> impl Iterator<Item = (Locus, Chances)> {
        self.0.iter().map(|(locus, chances)| (*locus, *chances))
    }

    fn at(&self, locus: Locus) -> Chances {
        self.0.get(&locus).copied().unwrap_or(UNKNOWN)
    }
}

/// What some seedlings tell of their parents and of themselves.
pub struct Lesson {
    pub mother: Belief,
    pub father: Belief,
    pub seedlings: Vec<Belief>,
}

impl Mating<'_> {
    fn at(self, locus: Locus) -> PairChances {
        grid(|mother, father| match self {
            Self::Selfed(parent) => parent.at(locus)[mother] * f32::from(mother == father),
            Self::Crossed(one, other) => one.at(locus)[mother] * other.at(locus)[father],
        })
    }

    fn noted(self) -> Loci {
        let (one, other) = match self {
            Self::Selfed(parent) => (parent, parent),
            Self::Crossed(one, other) => (one, other),
        };
        one.0.keys().chain(other.0.keys()).copied().collect()
    }

    /// The looks that a seedling may have, each with its chance, the likeliest first. Those that
    /// would be a surprise are left out, and so are loci that its species lacks.
    pub fn odds(self, suited: Loci) -> Vec<(Look, f32)> {
        /// Of one locus, and of a whole plant.
        const LEAST_CHANCE: f32 = 0.01;
        const LEAST_JOINT_CHANCE: f32 = 0.000_5;

        let mut plants = BTreeMap::from([(Alleles::default(), 1.0)]);
        for locus in self.noted().iter().filter(|locus| suited.contains(*locus)) {
            let copies = children(self.at(locus));
            let copies =
                normalised(copies.map(|chance| chance * f32::from(chance >= LEAST_CHANCE)));
            for (alleles, chance) in std::mem::take(&mut plants) {
                for (count, share) in (0..).zip(copies) {
                    let mut child = alleles.with(locus, count);
                    // Pigments mask one another, so their look waits until all are there.
                    if !locus.is_pigment() {
                        child = Look::of(child).alleles();
                    }
                    *plants.entry(child).or_default() += chance * share;
                }
            }
            plants.retain(|_, chance| *chance >= LEAST_JOINT_CHANCE);
        }
        let mut looks: BTreeMap<Look, f32> = BTreeMap::new();
        for (alleles, chance) in plants {
            *looks.entry(Look::of(alleles)).or_default() += chance;
        }
        let mut odds: Vec<_> = looks.into_iter().collect();
        odds.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        odds
    }

    /// `looks` are those of some of its seedlings, whose species has the loci `suited`.
    pub fn learn(self, suited: Loci, looks: &[Look]) -> Lesson {
        let pairs_at = |locus: Locus| {
            let mut pairs = self.at(locus);
            for &look in looks.iter().filter(|_| suited.contains(locus)) {
                let weighed = grid(|mother, father| {
                    let fitting = allowed(child(mother, father), look, locus);
                    pairs[mother][father] * fitting.iter().sum::<f32>()
                });
                let total: f32 = weighed.as_flattened().iter().sum();
                pairs = weighed.map(|row| row.map(|chance| chance / total));
            }
            pairs
        };
        let pairs: Vec<_> = Locus::all().map(pairs_at).collect();
        let of_seedling = |&look: &Look| {
            Belief::of(|locus| match suited.contains(locus) {
                true => seen_as(children(pairs[locus.index()]), look, locus),
                false => UNKNOWN,
            })
        };
        Lesson {
            mother: Belief::of(|locus| pairs[locus.index()].map(|row| row.iter().sum())),
            father: Belief::of(|locus| {
                std::array::from_fn(|father| {
                    pairs[locus.index()].iter().map(|row| row[father]).sum()
                })
            }),
            seedlings: looks.iter().map(of_seedling).collect(),
        }
    }
}

fn grid(cell: impl Fn(usize, usize) -> f32) -> PairChances {
    std::array::from_fn(|mother| std::array::from_fn(|father| cell(mother, father)))
}

/// A Punnett square, for parents with so many copies.
fn child(mother: usize, father: usize) -> Chances {
    let [egg, pollen] =
        [mother, father].map(|copies| (copies as f32 / 2.0).clamp(DOUBT, 1.0 - DOUBT));
    let none = (1.0 - egg) * (1.0 - pollen);
    let one = egg * (1.0 - pollen) + pollen * (1.0 - egg);
    [none, one, egg * pollen]
}

fn children(pairs: PairChances) -> Chances {
    std::array::from_fn(|copies| {
        let weighed = grid(|mother, father| pairs[mother][father] * child(mother, father)[copies]);
        weighed.as_flattened().iter().sum()
    })
}

/// Without the numbers of copies that a look rules out.
fn allowed(chances: Chances, look: Look, locus: Locus) -> Chances {
    std::array::from_fn(|copies| chances[copies] * f32::from(look.allows(locus, copies as u8)))
}

fn seen_as(chances: Chances, look: Look, locus: Locus) -> Chances {
    normalised(allowed(chances, look, locus))
}

fn normalised(chances: Chances) -> Chances {
    let total: f32 = chances.iter().sum();
    chances.map(|chance| chance / total)
}

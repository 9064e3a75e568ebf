//! How many copies of the variant allele a plant has at each locus, and how it hands them on.

use super::locus::{Loci, Locus};
use crate::dice::Dice;

/// One gamete in this many gains a variant that its plant did not give it.
const GAMETES_A_MUTATION: u32 = 2000;
/// The keys of a seed's dice for its egg and its pollen.
const EGG_DICE: u64 = 11;
const POLLEN_DICE: u64 = 12;

/// With no variant anywhere, the plant is as its species file says. Each set of loci is kept in
/// three bytes, since a world holds millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Alleles {
    at_least_one: [u8; 3],
    both: [u8; 3],
}

impl Alleles {
    /// Of the plant that two gametes make. Each has a bit for every variant that it carries.
    #[inline]
    pub(super) fn of_gametes(egg: u32, pollen: u32) -> Self {
        let bytes = |bits: u32| {
            let [low, middle, high, _] = bits.to_le_bytes();
            [low, middle, high]
        };
        Self {
            at_least_one: bytes(egg | pollen),
            both: bytes(egg & pollen),
        }
    }

    /// The loci that have at least one copy, and those that have two, as a save holds them.
    #[inline]
    pub fn to_bits(self) -> [u32; 2] {
        [self.at_least_one, self.both]
            .map(|[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]))
    }

    /// Nothing, if the bits are of loci that there are not.
    pub fn from_bits([at_least_one, both]: [u32; 2]) -> Option<Self> {
        let is_known = (at_least_one | both) & !Loci::ALL.0 == 0;
        is_known.then(|| Self::of_gametes(at_least_one, both))
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.at_least_one == [0; 3]
    }

    /// The loci that have at least one copy.
    #[inline]
    pub fn loci(self) -> Loci {
        Loci(self.to_bits()[0])
    }

    /// 0, 1 or 2.
    #[inline]
    pub fn copies(self, locus: Locus) -> u8 {
        let [at_least_one, both] = self.to_bits().map(|bits| Loci(bits).contains(locus));
        u8::from(at_least_one) + u8::from(both)
    }

    #[must_use]
    pub fn with(self, locus: Locus, copies: u8) -> Self {
        let [first, second] = self.to_bits();
        let set = |bits: u32, has: bool| bits & !(1 << locus.0) | u32::from(has) << locus.0;
        Self::of_gametes(set(first, copies >= 1), set(second, copies >= 2))
    }

    /// With two copies of each.
    pub fn pure(loci: &[Locus]) -> Self {
        loci.iter()
            .fold(Self::default(), |all, locus| all.with(*locus, 2))
    }

    /// Without the variants that are not of `suited`.
    #[must_use]
    pub fn within(self, suited: Loci) -> Self {
        let [first, second] = self.to_bits();
        Self::of_gametes(first & suited.0, second & suited.0)
    }

    /// A child, whose species has the loci `suited`.
    #[must_use]
    #[inline]
    pub fn child(self, mate: Self, suited: Loci, dice: Dice) -> Self {
        Self::of_gametes(
            self.gamete(suited, dice.key(EGG_DICE)),
            mate.gamete(suited, dice.key(POLLEN_DICE)),
        )
    }

    /// The roll's low half tosses a coin for each locus, and its high half is the lot for mutation.
    #[inline]
    fn gamete(self, suited: Loci, dice: Dice) -> u32 {
        let (coins, lot) = (dice.0 as u32, (dice.0 >> u32::BITS) as u32);
        let [at_least_one, both] = self.to_bits();
        let mut gamete = both | at_least_one & coins;
        if lot.is_multiple_of(GAMETES_A_MUTATION) {
            gamete |= Loci::from_iter(suited.pick(lot / GAMETES_A_MUTATION)).0;
        }
        gamete & suited.0
    }
}

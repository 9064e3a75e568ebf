//! What a plant's alleles show: its sports and the colour of its flowers.

use super::alleles::Alleles;
use super::edit::{mixed, slot_of};
use super::locus::{Loci, Locus};
use super::palette::{Hue, Palette};
use super::sport::{Dominance, Effects};
use crate::botany::species::Species;
use crate::fields::{Colour, Slot};
use std::collections::HashMap;

/// Plants that look the same have the same one. It is the fewest alleles that would give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Look(Alleles);

impl Look {
    #[inline]
    pub fn of(alleles: Alleles) -> Self {
        if alleles.is_plain() {
            return Self::default();
        }
        let mut shown = Hue::of(alleles).given_to(alleles);
        for locus in alleles.loci().iter().filter(|locus| !locus.is_pigment()) {
            match (locus.sport().dominance, alleles.copies(locus)) {
                (Dominance::Recessive, 1) => shown = shown.with(locus, 0),
                (Dominance::Dominant, 2) => shown = shown.with(locus, 1),
                _ => {}
            }
        }
        Self(shown)
    }

    /// One sport in full, and nothing else.
    pub fn only(locus: Locus) -> Self {
        Self::of(Alleles::default().with(locus, 2))
    }

    /// The same as it is met in the wild, where two copies are seldom seen unless it takes both.
    pub fn as_found(locus: Locus) -> Self {
        let takes_both = locus.sport().dominance == Dominance::Recessive;
        Self::of(Alleles::default().with(locus, 1 + u8::from(takes_both)))
    }

    pub fn of_hue(hue: Hue) -> Self {
        Self(hue.given_to(Alleles::default()))
    }

    pub fn alleles(self) -> Alleles {
        self.0
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.0.is_plain()
    }

    pub fn hue(self) -> Hue {
        Hue::of(self.0)
    }

    /// The loci whose variants can be seen, pigments among them.
    pub fn shows(self) -> Loci {
        let is_shown = |locus: &Locus| *locus != Locus::WHITE || self.hue() == Hue::White;
        self.0.loci().iter().filter(is_shown).collect()
    }

    pub fn sports(self) -> impl Iterator<Item = Locus> {
        self.0.loci().iter().filter(|locus| !locus.is_pigment())
    }

    /// Whether a plant with so many copies at a locus could look like this.
    pub fn allows(self, locus: Locus, copies: u8) -> bool {
        Self::of(self.0.with(locus, copies)) == self
    }

    /// 1 for a sport that shows in full.
    fn strength(self, locus: Locus) -> f32 {
        match locus.sport().dominance {
            Dominance::Partial => f32::from(self.0.copies(locus)) / 2.0,
            Dominance::Recessive | Dominance::Dominant => 1.0,
        }
    }

    #[inline]
    pub fn effects(self) -> Effects {
        self.sports().fold(Effects::default(), |effects, locus| {
            effects.and(locus.sport().effects, self.strength(locus))
        })
    }

    /// Such as "weeping, purple-leaved". It is empty for a plain look.
    pub fn in_words(self, species: &Species) -> String {
        let adjective = |locus: Locus| match self.strength(locus) {
            1.0 => locus.sport().adjective.clone(),
            _ => locus.sport().half_adjective.clone(),
        };
        let mut words: Vec<_> = self.sports().map(adjective).collect();
        if self.hue() != Hue::Own {
            words.push(format!(
                "{}-flowered",
                Palette::of(species).name(self.hue())
            ));
        }
        words.join(", ")
    }

    /// The species whose plain plants look like this.
    pub fn given_to(self, species: &Species) -> Species {
        /// How far a picture is dyed with a colour that has changed, and a lip with the petals'.
        const PICTURE_DYE: f32 = 0.9;
        const LIP_DYE: f32 = 0.7;

        let mut shown = species.clone();
        if self.is_plain() {
            return shown;
        }
        if self.hue() != Hue::Own {
            let flower = &mut shown.flower;
            flower.colour = Palette::of(species).colour(self.hue());
            flower.lip_colour = mixed(flower.lip_colour, flower.colour, LIP_DYE);
        }
        self.change_fields(&mut shown);
        shown.about.height *= self.effects().height;
        if shown.pictures.leaf.is_some() && shown.leaf.colour != species.leaf.colour {
            shown.leaf.dye = PICTURE_DYE;
        }
        if shown.pictures.bark.is_some() && shown.bark.colour != species.bark.colour {
            shown.bark.dye = PICTURE_DYE;
        }
        shown.hold_to_ranges();
        shown
    }

    /// Each sport changes what those before it have left, except that those which change one
    /// colour have an equal say in it.
    fn change_fields(self, species: &mut Species) {
        let mut plain = species.clone();
        let mut plain = plain.tables();
        let mut tables = species.tables();
        let mut colours: HashMap<&str, Vec<Colour>> = HashMap::new();
        for locus in self.sports() {
            for (path, change) in locus.sport().changes(&mut plain, self.shows()) {
                match slot_of(&mut tables, path) {
                    Slot::Colour(colour) => {
                        let mut own = **colour;
                        change.apply(&mut Slot::Colour(&mut own), self.strength(locus));
                        colours.entry(path).or_default().push(own);
                    }
                    slot => change.apply(slot, self.strength(locus)),
                }
            }
        }
        for (path, says) in colours {
            if let Slot::Colour(colour) = slot_of(&mut tables, path) {
                for (count, say) in (1u8..).zip(says) {
                    **colour = mixed(**colour, say, 1.0 / f32::from(count));
                }
            }
        }
    }
}

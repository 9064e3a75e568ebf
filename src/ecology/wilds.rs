//! A world's land, flora and ranges: what every patch reads, and none changes.

use super::plantings::SetPlants;
use super::ranges::{Escapes, Extent, Flora, Frame, Range, Ranges, TreeLine, spell_of};
use super::traits::Traits;
use crate::botany::Kind;
use crate::botany::picture::Allowance;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::dice::Dice;
use crate::fauna::{self, AnimalKind};
use crate::genetics::{GenePool, LOCI, Loci, Locus, Look};
use crate::land::ages::{Ages, Climate};
use crate::land::calendar::Calendar;
use crate::land::{Land, Site};
use anyhow::{Context, Result};
use glam::{DVec2, Vec3};
use std::sync::{Arc, OnceLock};

/// The land together with the species that can grow on it, and where they do.
#[derive(Clone)]
pub struct Wilds {
    pub land: Arc<Land>,
    pub ages: Ages,
    pub ranges: Arc<Ranges>,
    pub species: Vec<Arc<Kind>>,
    /// The species that were there when the world was made come first. The others grow wild only
    /// as lineages that have naturalised.
    pub natives: usize,
    /// In order of id.
    pub animals: Arc<[Arc<AnimalKind>]>,
    /// Whether genes bear on how a plant fares. Without that they can only drift.
    pub selection: bool,
    /// Whether every native's seed gets everywhere, as it does on a trial plot.
    pub(super) is_boundless: bool,
    /// Per species.
    pub(super) traits: Vec<Traits>,
    /// Per species, dice keyed by its id: one more species leaves the others' rolls alone.
    pub(super) dice: Vec<Dice>,
    /// Per species.
    pub(super) pools: Vec<GenePool>,
    /// Per species, the colour of its leaves with each variant.
    sport_leaves: Vec<Arc<OnceLock<[Vec3; LOCI]>>>,
    /// The wild natives of each storey.
    wild_species: [Vec<usize>; 3],
    /// Those that live on others, and belong to no storey's list.
    pub(super) wild_guests: Vec<usize>,
    pub(super) set_plants: Arc<SetPlants>,
}

impl Wilds {
    /// As a world begins, with a climate that turns.
    pub fn new(land: Land, natives: Vec<Arc<Kind>>) -> Self {
        let ages = Ages::new(land.dice, Some(0));
        let traits: Vec<_> = natives.iter().map(|kind| Traits::of(kind)).collect();
        let dice: Vec<_> = natives.iter().map(|kind| dice_of(&land, kind)).collect();
        let ranges = Ranges::found(Flora {
            land: &land,
            ages,
            species: &natives,
            traits: &traits,
            dice: &dice,
            natives: natives.len(),
        });
        Self::from_parts(land, natives, ages, ranges)
    }

    pub fn from_parts(land: Land, natives: Vec<Arc<Kind>>, ages: Ages, ranges: Ranges) -> Self {
        let (wild_guests, rooted): (Vec<usize>, Vec<usize>) = (0..natives.len())
            .filter(|&index| natives[index].habitat.abundance > 0.0)
            .partition(|&index| natives[index].is_guest());
        let wild_species = Storey::ALL.map(|storey| {
            let is_in_it = |&index: &usize| Storey::of(&natives[index]) == storey;
            rooted.iter().copied().filter(is_in_it).collect()
        });
        let mut wilds = Self {
            set_plants: Arc::new(SetPlants::new(&land)),
            land: Arc::new(land),
            ages,
            ranges: Arc::new(ranges),
            species: Vec::new(),
            natives: natives.len(),
            animals: fauna::file::BUILT_IN[..].into(),
            selection: true,
            is_boundless: false,
            traits: Vec::new(),
            dice: Vec::new(),
            pools: Vec::new(),
            sport_leaves: Vec::new(),
            wild_species,
            wild_guests,
        };
        for kind in natives {
            wilds.introduce(kind);
        }
        wilds
    }

    /// The same with a climate that never turns. It must not have begun to.
    #[must_use]
    pub fn steady(mut self) -> Self {
        self.ages.turning_since = None;
        self
    }

    /// With the natives where they would be in `year`, had its climate always held.
    #[must_use]
    pub fn settled_in(&self, year: i32) -> Self {
        self.with_ranges(self.ranges.settled_in(self.flora(), year))
    }

    pub(super) fn a_decade_on(&self, escapes: &Escapes, homes: &[DVec2]) -> Self {
        self.with_ranges(self.ranges.step(self.flora(), escapes, homes))
    }

    fn with_ranges(&self, ranges: Ranges) -> Self {
        Self {
            ranges: Arc::new(ranges),
            ..self.clone()
        }
    }

    fn flora(&self) -> Flora<'_> {
        Flora {
            land: &self.land,
            ages: self.ages,
            species: &self.species,
            traits: &self.traits,
            dice: &self.dice,
            natives: self.natives,
        }
    }

    /// Of each population that holds ground in a frame of its ranges.
    pub fn extents(&self, frame: &Frame) -> Vec<Extent> {
        self.ranges.extents(self.flora(), frame)
    }

    /// Of one range of a frame.
    pub fn extent(&self, frame: &Frame, range: &Range) -> Extent {
        self.ranges.extent(self.flora(), frame, range)
    }

    pub fn tree_line(&self, frame: &Frame) -> TreeLine {
        self.ranges.tree_line(self.flora(), frame)
    }

    /// The climate that plants have in a year. It changes once in each spell.
    #[inline]
    pub fn climate(&self, year: i32) -> Climate {
        self.ages.climate(spell_of(year))
    }

    /// The mean of a calendar's month, in °C.
    pub fn temperature_in(&self, calendar: &Calendar, at: DVec2, height_m: f32) -> f32 {
        let climate = self.land.climate;
        let usual_c = climate.temperature_in(calendar.month(), at.x, height_m);
        usual_c + self.ages.climate(calendar.year()).warming_c
    }

    /// What a place offers a plant in a year.
    pub fn site(&self, at: DVec2, year: i32) -> Site {
        self.climate(year).at(&self.land.site(at))
    }

    /// Adds a species that grows only where it is sown, and returns its index.
    pub fn introduce(&mut self, kind: Arc<Kind>) -> usize {
        let dice = dice_of(&self.land, &kind);
        self.dice.push(dice);
        self.pools.push(GenePool::new(Loci::of(&kind), dice));
        self.traits.push(Traits::of(&kind));
        self.sport_leaves.push(Arc::default());
        self.species.push(kind);
        self.species.len() - 1
    }

    /// The index of a species, which is added if need be. An edit of one that is here comes in
    /// beside it, under a new id.
    pub fn take_in(&mut self, species: &Species) -> Result<usize> {
        let own = self.under_own_id(species);
        if let Some(known) = self.find(&own.id) {
            return Ok(known);
        }
        let mut allowance = Allowance::after(self.species.iter().map(|kind| &***kind));
        allowance
            .spend_on(&own)
            .with_context(|| format!("this world has no room for {}", own.about.name))?;
        Ok(self.introduce(Kind::new(own)))
    }

    /// A copy under the first of `id`, `id-2`, `id-3` and so on that no different species has.
    fn under_own_id(&self, species: &Species) -> Species {
        let ids = (1..).map(|number| {
            if number == 1 {
                species.id.clone()
            } else {
                format!("{}-{number}", species.id)
            }
        });
        let mut copies = ids.map(|id| Species {
            id,
            ..species.clone()
        });
        let own = copies.find(|own| {
            self.find(&own.id)
                .is_none_or(|known| **self.species[known] == *own)
        });
        own.expect("the numbers do not run out")
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.species.iter().position(|kind| kind.id == id)
    }

    /// Those at which a species can have a variant.
    #[inline]
    pub fn loci(&self, species: usize) -> Loci {
        self.pools[species].loci
    }

    #[inline]
    pub(super) fn wild_species(&self, storey: Storey) -> &[usize] {
        &self.wild_species[storey as usize]
    }

    /// The summer colour of a species' leaves with the variant of a locus, as it is displayed.
    pub(super) fn leaf_colour_with(&self, species: usize, locus: Locus) -> Vec3 {
        let colours = self.sport_leaves[species].get_or_init(|| {
            let mut loci = Locus::all();
            std::array::from_fn(|_| {
                let look = Look::only(loci.next().expect("there are so many loci"));
                look.given_to(&self.species[species]).leaf.colour.encoded()
            })
        });
        colours[locus.index()]
    }
}

fn dice_of(land: &Land, species: &Species) -> Dice {
    land.dice.bytes(species.id.as_bytes())
}

//! The wish for an animal to come back.

use super::wisher::{BANK_SHARE, FIELD_SHARE, Wish, Wisher};
use crate::ecology::Storey;
use crate::fauna::AnimalKind;
use crate::fauna::needs::{Lack, Resource};
use crate::game::requests::request::{Goal, Plot};
use crate::game::requests::want::{Sort, Want};
use crate::game::residents::{SETTLED, Surroundings};
use crate::genetics::Alleles;
use crate::land::toponym::Feature;

impl Wisher<'_> {
    pub(super) fn animal(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 30.0;
        const WIDEST_RANGE_M: f32 = 110.0;
        const HAUNT_M: f64 = 3000.0;
        const MEMORIES: [&str; 2] = [
            "Our grandmothers remember {they} {here}.",
            "We have a song about {they}, and no child has seen one.",
        ];

        let world = self.outskirts.world;
        let banks = self.outskirts.banks(RADIUS_M).take(1);
        banks
            .chain(self.outskirts.fields(RADIUS_M).take(2))
            .find_map(|plot| {
                let around = Surroundings::survey(world, plot.middle(), WIDEST_RANGE_M);
                let mut kinds: Vec<_> = world.animals().iter().collect();
                kinds.sort_by_key(|kind| self.outskirts.dice.key(kind.dice.0).0);
                let (kind, examples) = kinds
                    .into_iter()
                    .find_map(|kind| Some((kind, self.plants_to_bring(kind, plot, &around)?)))?;
                let they = kind.plural();
                let haunt = self.neighbour(HAUNT_M, |feature| {
                    !matches!(feature, Feature::Village | Feature::Landmark(_))
                });
                let here = haunt.map_or("here".to_owned(), |haunt| {
                    format!("{} {}", haunt.feature.preposition(), haunt.name)
                });
                Some(Wish {
                    title: format!("Bring back the {they}"),
                    text: format!(
                        "{} Plant what would bring them back.",
                        self.one_of(&MEMORIES)
                            .replace("{they}", &they)
                            .replace("{here}", &here)
                    ),
                    plot,
                    goal: Goal::Animal(kind.id.clone()),
                    examples,
                    variants: Alleles::default(),
                })
            })
    }

    /// Nothing, if it lives there already, or would not for a fair amount of planting.
    fn plants_to_bring(
        &self,
        kind: &AnimalKind,
        plot: Plot,
        around: &Surroundings,
    ) -> Option<Vec<usize>> {
        /// It is missed where there is less than this share of it.
        const ABSENT: f32 = 0.04;
        const MOST_LACKS: usize = 3;
        /// A range is surveyed by the tract, so it counts as at least this wide.
        const LEAST_RANGE_M: f32 = 40.0;

        let wilds = self.outskirts.world.wilds();
        let mut offer = around
            .offer_to(kind)
            .filter(|offer| kind.judge(offer).share < ABSENT)?;
        let range_m = kind.habits.range.max(LEAST_RANGE_M);
        let planted = self.amount(600, 150) as f32 / (std::f32::consts::PI * range_m * range_m);
        let mut examples = Vec::new();
        for _ in 0..MOST_LACKS {
            let Lack::Of(resource) = kind.judge(&offer).lack? else {
                return None;
            };
            let share = if resource == Resource::WaterPlants {
                BANK_SHARE
            } else {
                FIELD_SHARE / 2.0
            };
            let (species, _) = self.way_to(&Want::of(Sort::Giving(resource), 1), plot, share)?;
            // Low plants spread soonest.
            let lowest = species
                .into_iter()
                .max_by_key(|&species| Storey::of(&wilds.species[species]) as u8);
            let species = lowest.filter(|species| !examples.contains(species))?;
            offer.add(&wilds.offer_of(species), planted);
            examples.push(species);
            if kind.judge(&offer).share > SETTLED * 1.5 {
                return Some(examples);
            }
        }
        None
    }
}

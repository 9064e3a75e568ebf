//! The wish to be rid of a weed, which may be the player's own.

use super::wisher::{Wish, Wisher};
use crate::ecology::Plant;
use crate::game::requests::request::{Goal, Plot};
use crate::genetics::Alleles;
use std::collections::BTreeMap;

impl Wisher<'_> {
    pub(super) fn own_invader(&self) -> Option<Wish> {
        let is_astray = |plant: &Plant| plant.generation > 1;
        let (wish, name) = self.invader(
            |plot| {
                plot.own_plants(self.outskirts.world)
                    .any(|(_, plant)| is_astray(&plant))
            },
            is_astray,
        )?;
        Some(Wish {
            text: format!(
                "We do not like to complain, but your {name} has seeded itself all over our hay meadow."
            ),
            ..wish
        })
    }

    pub(super) fn wild_invader(&self) -> Option<Wish> {
        /// A weed is quick, and wants the sun.
        const WEED_SHADE_TOLERANCE: f32 = 0.35;
        const GRIEVANCES: [&str; 2] = [
            "is taking our pasture, and we are too few to keep it down.",
            "has overrun the drying ground. Would you thin it for us?",
        ];

        let wilds = self.outskirts.world.wilds();
        let is_weed = |plant: &Plant| {
            plant.is_native()
                && wilds.species[plant.species].habitat.shade_tolerance <= WEED_SHADE_TOLERANCE
        };
        let (wish, name) = self.invader(|_| true, is_weed)?;
        Some(Wish {
            text: format!("{name} {}", self.one_of(&GRIEVANCES)),
            ..wish
        })
    }

    /// With no text, but the name of its species.
    fn invader(
        &self,
        may_hold: impl Fn(&Plot) -> bool,
        invades: impl Fn(&Plant) -> bool,
    ) -> Option<(Wish, &str)> {
        const RADIUS_M: f32 = 18.0;
        const MOST_PLOTS: usize = 90;
        /// One in so many may stay.
        const SPARED: u32 = 4;

        let world = self.outskirts.world;
        let counts = self.amount(5, 1)..=self.amount(16, 2);
        self.outskirts
            .all(RADIUS_M)
            .filter(may_hold)
            .take(MOST_PLOTS)
            .find_map(|plot| {
                let plants = plot.noticed(world);
                let mut invaders: BTreeMap<usize, u32> = BTreeMap::new();
                for plant in plants.iter().filter(|plant| invades(plant)) {
                    *invaders.entry(plant.species).or_default() += 1;
                }
                let (species, _) = invaders
                    .into_iter()
                    .find(|(_, count)| counts.contains(count))?;
                let stood = plants
                    .iter()
                    .filter(|plant| plant.species == species)
                    .count() as u32;
                let kind = &world.wilds().species[species];
                let wish = Wish {
                    title: format!("Check the {}", kind.about.name),
                    text: String::new(),
                    plot,
                    goal: Goal::Fewer {
                        species: kind.id.clone(),
                        stood,
                        to_go: stood - stood / SPARED,
                    },
                    examples: Vec::new(),
                    variants: Alleles::default(),
                };
                counts
                    .contains(&stood)
                    .then_some((wish, kind.about.name.as_str()))
            })
    }
}

//! The animals that come to tended land, and what they do there: they browse saplings, carry seed
//! and pollinate. The wild has its usual animals written into its rates.

use super::member::Member;
use super::traits::Traits;
use super::wilds::Wilds;
use crate::botany::species::Dispersal;
use crate::curve::mix;
use crate::fauna::needs::{Offer, Resource};
use crate::genetics::Hue;
use glam::Vec3;

/// Each is from 0 with none to 1 with as many as make any difference.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Visitors {
    pub browsers: f32,
    pub nut_carriers: f32,
    pub fruit_carriers: f32,
    pub pollinators: f32,
    /// That of the pollinator which does most, as it is displayed.
    pub favourite_colour: Vec3,
}

impl Visitors {
    /// What a trial assumes, since its plot has no country round it.
    pub const USUAL: Self = Self {
        browsers: 0.0,
        nut_carriers: 0.45,
        fruit_carriers: 0.45,
        pollinators: 0.55,
        favourite_colour: Vec3::splat(0.5),
    };

    pub(super) fn drawn_by(wilds: &Wilds, offer: &Offer) -> Self {
        let mut visitors = Self::default();
        let mut most_pollinating = 0.0;
        for kind in wilds.animals.iter().filter(|kind| kind.effects.has_any()) {
            let (effects, share) = (&kind.effects, kind.judge(offer).share);
            // What one has left undone, the next may do.
            let add = |sum: &mut f32, effect: f32| *sum += (1.0 - *sum) * effect * share;
            add(&mut visitors.browsers, effects.browsing);
            add(&mut visitors.nut_carriers, effects.nut_carrying);
            add(&mut visitors.fruit_carriers, effects.fruit_carrying);
            add(&mut visitors.pollinators, effects.pollinating);
            if effects.pollinating * share > most_pollinating {
                most_pollinating = effects.pollinating * share;
                visitors.favourite_colour = effects.favourite_colour.encoded();
            }
        }
        visitors
    }

    /// How much farther than [`Traits::dispersal_m`] half of a plant's seed goes. Seed that counts
    /// on animals goes less far without them.
    #[inline]
    pub(super) fn carried_m(&self, traits: &Traits) -> f32 {
        /// With no carriers, and with the most.
        const COUNTING_ON_THEM_M: [f32; 2] = [-12.0, 14.0];
        const BY_THE_WAY_M: [f32; 2] = [0.0, 8.0];

        let carriers = match traits.provender.fruit {
            Some(Resource::Mast) => self.nut_carriers,
            Some(Resource::Berries) => self.fruit_carriers,
            _ => return 0.0,
        };
        let [none, most] = match traits.dispersal {
            Dispersal::Animals => COUNTING_ON_THEM_M,
            Dispersal::Wind | Dispersal::Falling => BY_THE_WAY_M,
        };
        mix(none, most, carriers)
    }

    /// What a plant's seed crop is multiplied by.
    #[inline]
    pub(super) fn seed_set(&self, wilds: &Wilds, plant: &Member) -> f32 {
        /// With no pollinators, and with the most.
        const SEED_SET: [f32; 2] = [0.7, 1.25];
        /// The same with the most, for their favourite colour and for one as unlike it as this.
        const LIKING: [f32; 2] = [1.25, 0.8];
        const UNLIKE: f32 = 0.9;

        let Some(colours) = &plant.traits_in(wilds).showy_colours else {
            return 1.0;
        };
        let hue = if wilds.selection {
            Hue::of(plant.alleles)
        } else {
            Hue::Own
        };
        let unlikeness = (colours[hue as usize].distance(self.favourite_colour) / UNLIKE).min(1.0);
        mix(
            SEED_SET[0],
            SEED_SET[1] * mix(LIKING[0], LIKING[1], unlikeness),
            self.pollinators,
        )
    }
}

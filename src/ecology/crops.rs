//! What grows in a village's fields: its hedges, its orchards and its rows of herbs.

use super::gardens::can_be_grown;
use super::niche;
use super::plantings::Planting;
use super::wilds::Wilds;
use crate::botany::species::{Form, FruitKind, Species};
use crate::botany::storey::Storey;
use crate::fauna::needs::Provender;
use crate::genetics::Alleles;
use crate::land::field::Crop;
use crate::land::village::Village;
use glam::Vec2;

/// What people have long grown, and take before anything else that would do.
const ORCHARD_TREES: [&str; 8] = [
    "apple",
    "wild-cherry",
    "olive",
    "date-palm",
    "banana",
    "cacao",
    "breadfruit",
    "rowan",
];
const ROW_HERBS: [&str; 4] = ["lavender", "sunflower", "garden-tulip", "dahlia"];
const HEDGE_SHRUBS: [&str; 5] = ["hawthorn", "blackthorn", "hazel", "dog-rose", "bamboo"];
const CUSTOM: f32 = 20.0;

impl Wilds {
    pub(super) fn crops_of(&self, village: &Village) -> Planting {
        const TREES_APART_M: Vec2 = Vec2::new(8.5, 8.5);
        const ORCHARD_M: f32 = 7.0;
        const HERBS_APART_M: Vec2 = Vec2::new(0.75, 1.7);
        const HEDGE_APART_M: f32 = 1.9;
        const HEDGE_M: f32 = 3.0;
        /// A hedge is mostly of its first species.
        const HEDGE_MIX: [usize; 6] = [0, 0, 0, 0, 1, 2];

        let site = self.land.site(village.middle);
        let dice = self
            .land
            .dice
            .cell(village.middle.x as i32, village.middle.y as i32);
        let favour = |species: &Species, customary: &[&str]| {
            let is_customary = customary.contains(&species.id.as_str());
            f32::from(can_be_grown(species, &site)) * (1.0 + CUSTOM * f32::from(is_customary))
        };
        let plant = |species, at: Vec2, tallest_m| {
            self.set_plant(
                species,
                Alleles::default(),
                village.middle + at.as_dvec2(),
                tallest_m,
            )
        };
        let mut planting = Planting::default();
        for (number, field) in (0..).zip(&village.fields) {
            let (apart_m, choice) = match field.crop {
                Crop::Orchard => (
                    TREES_APART_M,
                    self.ranked(dice.key(number), |species| {
                        f32::from(
                            Storey::of(species) != Storey::Ground
                                && species.fruit.kind != FruitKind::None,
                        ) * favour(species, &ORCHARD_TREES)
                    }),
                ),
                Crop::Rows => (
                    HERBS_APART_M,
                    self.ranked(dice.key(number), |species| {
                        f32::from(
                            Storey::of(species) == Storey::Ground && Provender::is_showy(species),
                        ) * favour(species, &ROW_HERBS)
                    }),
                ),
                _ => continue,
            };
            if let Some(&species) = choice.first() {
                planting.extend(field.rows(apart_m).map(|at| plant(species, at, ORCHARD_M)));
            }
        }
        let shrubs = self.ranked(dice, |species| {
            let is_bushy =
                species.about.form == Form::Shrub || HEDGE_SHRUBS.contains(&species.id.as_str());
            f32::from(is_bushy && Storey::of(species) != Storey::Ground)
                * favour(species, &HEDGE_SHRUBS)
                * (1.0 + niche::fit(species, &site))
        });
        if self.land.manner_of(village).has_hedges() && !shrubs.is_empty() {
            planting.extend((0..).zip(village.boundaries(HEDGE_APART_M)).map(
                |(number, [from, to])| {
                    let rank = HEDGE_MIX[dice.key(number).0 as usize % HEDGE_MIX.len()];
                    plant(shrubs[rank % shrubs.len()], from.midpoint(to), HEDGE_M)
                },
            ));
        }
        planting
    }
}

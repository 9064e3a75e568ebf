//! How well an offer suits an animal. Foods add up, and then the scarcest need decides (Liebig's
//! law of the minimum).

use super::offer::{Offer, Resource};
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::Animal;

/// With less than this share of what it needs, there are none.
const LEAST_MET: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub per_km2: f32,
    /// That against the most that there can be.
    pub share: f32,
    /// What holds it back most, unless nothing does.
    pub lack: Option<Lack>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// No planting can mend this.
    Climate,
    Of(Resource),
}

impl Animal {
    /// From 0 to 1.
    pub fn climate_fit(&self, temperature: f32, rain_mm: f32) -> f32 {
        /// It dwindles to nothing so far past its limits.
        const MARGIN_C: f32 = 2.0;
        const RAIN_MARGIN_MM: f32 = 120.0;

        let within = |value: f32, [least, most]: [f32; 2], margin: f32| {
            smoothstep(least - margin, least, value) * smoothstep(most + margin, most, value)
        };
        let climate = &self.climate;
        within(
            temperature,
            [climate.min_temperature, climate.max_temperature],
            MARGIN_C,
        ) * within(
            rain_mm,
            [climate.min_rain, climate.max_rain],
            RAIN_MARGIN_MM,
        )
    }

    pub fn judge(&self, offer: &Offer) -> Verdict {
        /// A need that is met this well is not worth a word.
        const WELL_MET: f32 = 0.9;

        let climate = self.climate_fit(offer.temperature, offer.rain_mm);
        let needs = self
            .needs()
            .map(|(resource, amount)| (resource, offer[resource] / amount));
        let scarcest = needs
            .chain(self.feeding(offer))
            .min_by(|one, other| one.1.total_cmp(&other.1));
        let met = scarcest.map_or(1.0, |(_, met)| met);
        let share = climate * smoothstep(LEAST_MET, 1.0, met);
        let lack = match scarcest {
            _ if climate < LEAST_MET => Some(Lack::Climate),
            Some((resource, met)) if met < WELL_MET => Some(Lack::Of(resource)),
            _ => None,
        };
        Verdict {
            per_km2: self.habits.density * share,
            share,
            lack,
        }
    }

    /// Its climate, its food and each other need, with how far that is met: 1 is enough.
    pub fn needs_met(&self, offer: &Offer) -> Vec<(&'static str, f32)> {
        let climate = (
            "climate",
            self.climate_fit(offer.temperature, offer.rain_mm),
        );
        let food = self.feeding(offer).map(|(_, met)| ("food", met));
        let others = self
            .needs()
            .map(|(need, amount)| (need.name(), offer[need] / amount));
        [climate].into_iter().chain(food).chain(others).collect()
    }

    /// Beside food, each with its amount.
    pub fn needs(&self) -> impl Iterator<Item = (Resource, f32)> + use<> {
        let needs = &self.needs;
        let all = [
            (Resource::Water, needs.water),
            (Resource::Crags, needs.crags),
            (Resource::OpenGround, needs.open_ground),
            (Resource::Trees, needs.trees),
            (Resource::OldTrees, needs.old_trees),
            (Resource::DeadWood, needs.dead_wood),
            (Resource::Cover, needs.cover),
            (Resource::WaterPlants, needs.water_plants),
        ];
        all.into_iter().filter(|(_, amount)| *amount > 0.0)
    }

    /// Each with the amount that would feed it alone. Spring's nectar stands for that of the year.
    pub fn foods(&self) -> impl Iterator<Item = (Resource, f32)> + use<> {
        let food = &self.food;
        let all = [
            (Resource::Mast, food.mast),
            (Resource::Berries, food.berries),
            (Resource::Seeds, food.seeds),
            (Resource::SpringNectar, food.nectar),
            (Resource::Grazing, food.grazing),
            (Resource::Browse, food.browse),
            (Resource::Prey, food.prey),
        ];
        all.into_iter().filter(|(_, amount)| *amount > 0.0)
    }

    /// The food that goes furthest with it, and how well all its foods together feed it.
    fn feeding(&self, offer: &Offer) -> Option<(Resource, f32)> {
        /// How much the leanest season for nectar counts, against the mean of them.
        const LEAN_WEIGHT: f32 = 0.75;

        let seasons = Resource::NECTAR.map(|(season, _)| season);
        let leanest = seasons
            .into_iter()
            .min_by(|&one, &other| offer[one].total_cmp(&offer[other]))?;
        let share_of = |(food, amount): (Resource, f32)| match food {
            Resource::SpringNectar => {
                let mean = seasons
                    .map(|season| (offer[season] / amount).min(1.0))
                    .iter()
                    .sum::<f32>()
                    / seasons.len() as f32;
                mix(mean, offer[leanest] / amount, LEAN_WEIGHT)
            }
            _ => offer[food] / amount,
        };
        let (favourite, _) = self
            .foods()
            .min_by(|one, other| one.1.total_cmp(&other.1))?;
        let favourite = if favourite == Resource::SpringNectar {
            leanest
        } else {
            favourite
        };
        Some((favourite, self.foods().map(share_of).sum()))
    }
}

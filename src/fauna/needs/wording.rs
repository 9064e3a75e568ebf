//! An animal's needs, in words.

use super::verdict::{Lack, Verdict};
use crate::fauna::animal::{Animal, Haunt, Hours};
use crate::words::{capitalised, listed};

impl Animal {
    /// Where and when to look for it, without its name.
    pub fn clue(&self) -> String {
        const COLD_C: f32 = 6.0;
        const WARM_C: f32 = 13.0;
        const DRY_MM: f32 = 500.0;
        const WET_MM: f32 = 1000.0;

        let climate = &self.climate;
        let warmth = match () {
            () if climate.max_temperature < COLD_C => "cold",
            () if climate.min_temperature > WARM_C => "hot",
            () => "temperate",
        };
        let rain = match () {
            () if climate.max_rain < DRY_MM => ", dry",
            () if climate.min_rain > WET_MM => ", wet",
            () => "",
        };
        let haunt = match self.habits.haunt {
            Haunt::Ground => "on the ground",
            Haunt::Boughs => "on low boughs",
            Haunt::Trunks => "on tree trunks",
            Haunt::Shore => "at the water's edge",
            Haunt::Water => "at rivers and lakes",
            Haunt::Flowers => "among flowers",
        };
        let hours = match self.habits.hours {
            Hours::Day => "by day",
            Hours::Twilight => "when the sun is low",
            Hours::Night => "by night",
            Hours::Always => "at any hour",
        };
        let season = if self.habits.coldest_month > 0.0 {
            ", in the warmer months"
        } else {
            ""
        };
        format!("Look {haunt} in {warmth}{rain} country, {hours}{season}.")
    }

    /// What it eats and what else it needs, as sentences.
    pub fn wants(&self) -> String {
        let foods: Vec<_> = self.foods().map(|(food, _)| food.name()).collect();
        let needs: Vec<_> = self.needs().map(|(need, _)| need.name()).collect();
        let sentences = [
            ("It lives on", listed(&foods, "or")),
            ("It needs", listed(&needs, "and")),
        ];
        let said = sentences.into_iter().filter(|(_, list)| !list.is_empty());
        said.map(|(start, list)| format!("{start} {list}."))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// What it does to the player's plants, if anything.
    pub fn deeds(&self) -> Option<String> {
        let effects = &self.effects;
        let all = [
            (
                effects.browsing,
                "eats saplings, unless thorns or a fence keep it off",
            ),
            (effects.nut_carrying, "plants nuts far from their tree"),
            (effects.fruit_carrying, "spreads the seed of soft fruit"),
            (effects.pollinating, "helps flowers to set seed"),
        ];
        let deeds: Vec<_> = all
            .into_iter()
            .filter(|(effect, _)| *effect > 0.0)
            .map(|(_, deed)| deed)
            .collect();
        (!deeds.is_empty()).then(|| format!("It {}.", listed(&deeds, "and")))
    }
}

impl Verdict {
    /// A sentence on a place. `they` is the animal's plural, or what stands for it.
    pub fn in_words(&self, they: &str) -> String {
        /// With less than this share, they are hardly met.
        const FEW: f32 = 0.1;

        match self.lack {
            None => format!("{} have all that they need here.", capitalised(they)),
            Some(Lack::Climate) => format!("The climate here does not suit {they}."),
            Some(Lack::Of(resource)) if self.share < FEW => {
                format!("For {they}, this place lacks {}.", resource.words())
            }
            Some(Lack::Of(resource)) => {
                format!("To suit {they} better, it needs more {}.", resource.words())
            }
        }
    }
}

//! The plants that a request wants. They go by traits, so any species that has those will do.

use super::tint::Tint;
use crate::botany::species::{Form, Habit};
use crate::ecology::{Plant, Storey, Wilds};
use crate::fauna::needs::{Provender, Resource};
use crate::genetics::{Locus, Look};
use serde::{Deserialize, Serialize};

/// A weeping tree is fit to be seen from this height on.
const WEEPING_M: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Any,
    Fruit,
    Flower(Tint),
    Weeping,
    /// It is counted in metres of front, across the wind.
    Shelter {
        height_m: f32,
        is_evergreen: bool,
    },
    Giving(Resource),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Want {
    pub sort: Sort,
    /// By id, if only one will do.
    pub species: Option<String>,
    /// Each plant must show them all.
    pub sports: Vec<Locus>,
    pub count: u32,
    /// Of so many species, at least.
    pub kinds: u32,
}

impl Want {
    pub fn of(sort: Sort, count: u32) -> Self {
        Self {
            sort,
            species: None,
            sports: Vec::new(),
            count,
            kinds: 1,
        }
    }

    /// Whether a species with some look is of the right sort, once it has grown.
    pub fn takes(&self, wilds: &Wilds, species: usize, look: Look) -> bool {
        /// Twigs that droop more than this hang in curtains.
        const WEEPING_DROOP: f32 = 6.0;
        /// A shelter must be able to grow this much taller than is asked.
        const HEADROOM: f32 = 1.2;
        const GIVEN: f32 = 0.5;

        let kind = &wilds.species[species];
        let is_woody = Storey::of(kind) != Storey::Ground
            && matches!(
                kind.about.form,
                Form::Tree | Form::Conifer | Form::Palm | Form::Shrub
            );
        let gives = |resource| wilds.offer_of(species)[resource] >= GIVEN;
        let is_of_sort = match self.sort {
            Sort::Any => true,
            Sort::Fruit => is_woody && (gives(Resource::Berries) || gives(Resource::Mast)),
            Sort::Flower(tint) => {
                Provender::is_showy(kind) && Tint::of(kind, look.hue()) == Some(tint)
            }
            Sort::Weeping => {
                let has_the_sport = look.sports().any(|locus| locus.name() == "weeping");
                is_woody && (has_the_sport || kind.stems[3].droop > WEEPING_DROOP)
            }
            Sort::Shelter {
                height_m,
                is_evergreen,
            } => {
                is_woody
                    && kind.about.height * look.effects().height >= height_m * HEADROOM
                    && (!is_evergreen || kind.foliage.habit == Habit::Evergreen)
            }
            Sort::Giving(resource) => gives(resource),
        };
        is_of_sort
            && self.species.as_ref().is_none_or(|id| *id == kind.id)
            && self
                .sports
                .iter()
                .all(|locus| look.shows().contains(*locus))
    }

    /// What a plant of the right sort has yet to do, if anything.
    pub fn awaits(&self, wilds: &Wilds, plant: &Plant) -> Option<String> {
        // What seeds in its first year flowers as soon as it is up.
        let seed_age = match wilds.species[plant.species].life.seed_age {
            ..1.0 => 0.0,
            later => later.ceil(),
        };
        let to_reach =
            |height_m: f32| (plant.height_m < height_m).then(|| format!("reach {height_m} m"));
        match self.sort {
            Sort::Any => (plant.age < 1.0).then(|| "see a new year in".to_owned()),
            Sort::Weeping => to_reach(WEEPING_M),
            Sort::Shelter { height_m, .. } => to_reach(height_m),
            Sort::Fruit => (plant.age < seed_age).then(|| format!("bear, at age {seed_age}")),
            Sort::Flower(_) | Sort::Giving(_) => {
                (plant.age < seed_age).then(|| format!("flower, at age {seed_age}"))
            }
        }
    }

    /// Such as "Fruit or nut trees in bearing: dwarf".
    pub fn in_words(&self, wilds: &Wilds) -> String {
        let species = self.species.as_ref().and_then(|id| wilds.find(id));
        let name = species.map(|species| wilds.species[species].about.name.as_str());
        let plants = match self.sort {
            Sort::Any => name.unwrap_or("Plants").to_owned(),
            Sort::Fruit => "Fruit or nut trees in bearing".to_owned(),
            Sort::Flower(tint) => {
                format!("{} with {} flowers", name.unwrap_or("Plants"), tint.name())
            }
            Sort::Weeping => format!("Weeping trees over {WEEPING_M} m"),
            Sort::Shelter {
                height_m,
                is_evergreen,
            } => {
                let shelter = if is_evergreen {
                    "evergreens"
                } else {
                    "trees or shrubs"
                };
                format!("Metres across the wind behind {shelter} over {height_m} m")
            }
            Sort::Giving(resource) => crate::words::capitalised(resource.words()),
        };
        match self.adjectives() {
            none if none.is_empty() => plants,
            adjectives => format!("{plants}: {adjectives}"),
        }
    }

    /// Of its sports, such as "weeping and purple-leaved".
    pub fn adjectives(&self) -> String {
        let all: Vec<_> = self
            .sports
            .iter()
            .map(|locus| locus.sport().adjective.as_str())
            .collect();
        all.join(" and ")
    }
}

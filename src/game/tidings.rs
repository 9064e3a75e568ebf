//! The chronicle in words.

use super::journal::Journal;
use super::map::{Area, Layer, Overlay};
use crate::ecology::Wilds;
use crate::ecology::ranges::chronicle::{Age, Event, Feat, Happening};
use crate::ecology::ranges::{NATIVE_YEARS, Population, SPELL_YEARS};
use crate::land::toponym::Feature;
use crate::land::{Land, WORLD_M};
use crate::scene::compass_point;
use crate::words;
use crate::world::World;
use glam::DVec2;

/// How much an event matters to the player, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Weather,
    Climate,
    Milestone,
    Turning,
}

/// One event, as the player is told of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiding {
    pub year: i32,
    pub at: DVec2,
    /// A whole sentence, with the land's own names for its places.
    pub text: String,
    pub weight: Weight,
    pub lineage: Option<usize>,
    /// The map that shows it best.
    pub layer: Layer,
    pub overlay: Option<Overlay>,
    pub area: Area,
}

impl Tiding {
    /// The oldest first.
    pub fn all(wilds: &Wilds, journal: &Journal) -> Vec<Self> {
        Self::since(wilds, journal, i32::MIN)
    }

    /// Those after a year.
    pub fn since(wilds: &Wilds, journal: &Journal, year: i32) -> Vec<Self> {
        let events = wilds
            .ranges
            .chronicle
            .iter()
            .filter(|event| event.year > year);
        events
            .map(|event| Self::of(wilds, journal, event))
            .collect()
    }

    /// The first year whose map shows it, or the present if the world has forgotten that.
    pub fn year_seen(&self, world: &World) -> i32 {
        let step = match self.overlay {
            Some(Overlay::Lineage(_)) => SPELL_YEARS,
            Some(_) => NATIVE_YEARS,
            None => 1,
        };
        let lag = SPELL_YEARS * i32::from(self.lineage.is_some());
        let year = (self.year + lag + step - 1) / step * step;
        let is_known = year >= world.wilds().ranges.first_known_year();
        if is_known {
            year.min(world.year())
        } else {
            world.year()
        }
    }

    pub fn of(wilds: &Wilds, journal: &Journal, event: &Event) -> Self {
        let tiding = |text: String, weight, layer| Self {
            year: event.year,
            at: event.at,
            text,
            weight,
            lineage: event.lineage(),
            layer,
            overlay: None,
            area: area_of(journal, event),
        };
        let calamity = |what: &str, hectares: f32| {
            let text = format!(
                "{what} {hectares:.0} hectares{}.",
                whereabouts(&wilds.land, journal, event.at)
            );
            tiding(text, Weight::Weather, Layer::Forest)
        };
        match event.what {
            Happening::Feat(population, feat) => {
                let species = usize::from(population.species);
                let weight = match feat {
                    Feat::WentWild | Feat::DiedOut => Weight::Turning,
                    _ => Weight::Milestone,
                };
                let overlay = match (feat, population.lineage_number()) {
                    (Feat::Leaked(locus), _) => Overlay::Sport(species, locus),
                    (_, Some(number)) => Overlay::Lineage(number),
                    (_, None) => Overlay::Species(species),
                };
                let text = feat_in_words(wilds, journal, population, feat, event.at);
                Self {
                    overlay: Some(overlay),
                    ..tiding(text, weight, Layer::Relief)
                }
            }
            Happening::Age(age, amount) => {
                let layer = match age {
                    Age::Warm | Age::Cold => Layer::Forest,
                    Age::Wet | Age::Dry => Layer::Biome,
                };
                tiding(age_in_words(age, amount), Weight::Climate, layer)
            }
            Happening::Fire { hectares } => calamity("A fire burnt", hectares),
            Happening::Storm { hectares } => calamity("A storm laid low", hectares),
        }
    }
}

/// A square that holds the event, and the sowing that it came of.
fn area_of(journal: &Journal, event: &Event) -> Area {
    const CALAMITY_M: f64 = 3000.0;
    const AGE_M: f64 = 20_000.0;
    const LEAST_M: f64 = 6000.0;
    /// Against the way from the sowing.
    const WAYS_A_SIDE: f64 = 2.4;

    let sowing = event
        .lineage()
        .and_then(|number| journal.lineages.get(number));
    let from = sowing.map_or(event.at, |lineage| lineage.place());
    let size_m = match event.what {
        Happening::Fire { .. } | Happening::Storm { .. } => CALAMITY_M,
        Happening::Age(..) => AGE_M,
        Happening::Feat(_, Feat::Holds(km2)) => f64::from(km2).sqrt() * 1000.0 * WAYS_A_SIDE,
        Happening::Feat(..) => from.distance(event.at) * WAYS_A_SIDE,
    };
    Area {
        middle: from.midpoint(event.at),
        size_m: if sowing.is_some() {
            size_m.clamp(LEAST_M, WORLD_M)
        } else {
            size_m.max(CALAMITY_M)
        },
    }
}

fn feat_in_words(
    wilds: &Wilds,
    journal: &Journal,
    population: Population,
    feat: Feat,
    at: DVec2,
) -> String {
    let species = &wilds.species[usize::from(population.species)].about.name;
    let Some(number) = population.lineage_number() else {
        return format!("The last wild {species} died.");
    };
    let name = journal
        .lineage_title(wilds, number)
        .unwrap_or(species.clone());
    let away = journal
        .lineages
        .get(number)
        .map_or(String::new(), |lineage| {
            let way = at - lineage.place();
            format!(
                ", {} {} of where you sowed it",
                words::distance(way.length()),
                compass_point(way)
            )
        });
    let land = &wilds.land;
    let place = place_in_words(land, at);
    let named = |wanted: Feature, nameless: &'static str| {
        const NEAR_M: f64 = 1500.0;
        (land.nearest_toponym(at, NEAR_M, |feature| feature == wanted))
            .map_or(nameless, |toponym| &toponym.name)
    };
    match feat {
        Feat::WentWild => format!("Your {name} went wild{place}."),
        Feat::CrossedRiver => format!(
            "Your {name} crossed {}{away}.",
            named(Feature::River, "a river")
        ),
        Feat::ReachedVillage => format!(
            "Your {name} reached {}{away}.",
            named(Feature::Village, "a village")
        ),
        Feat::ReachedSea => format!("Your {name} reached the sea{place}{away}."),
        Feat::CrossedSea => format!(
            "Your {name} crossed the sea to {}{away}.",
            named(Feature::Island, "new land")
        ),
        Feat::Climbed(metres) => format!("Your {name} climbed {metres} m{place}{away}."),
        Feat::Holds(km2) => format!("Your {name} came to hold {km2} km²."),
        Feat::Leaked(locus) => format!(
            "The native {species} began to come up {}, with pollen from yours.",
            locus.sport().adjective
        ),
        Feat::DiedOut => format!("Your {name} died out in the wild."),
    }
}

fn age_in_words(age: Age, amount: f32) -> String {
    let percent = amount * 100.0;
    match age {
        Age::Warm => format!(
            "A warm age reached its height, {amount:.1}\u{a0}°C over the usual. Trees have climbed the mountains."
        ),
        Age::Cold => format!(
            "A cold age reached its depth, {amount:.1}\u{a0}°C under the usual. Trees have left the heights."
        ),
        Age::Wet => format!(
            "A wet age reached its height, with {percent:.0}% more rain. The desert's edge is green."
        ),
        Age::Dry => format!(
            "A dry age reached its height, with {percent:.0}% less rain. The desert has spread."
        ),
    }
}

/// With a space before it, or nothing where the place has no name.
fn place_in_words(land: &Land, at: DVec2) -> String {
    land.whereabouts(at)
        .map(|place| format!(" {place}"))
        .unwrap_or_default()
}

/// By the name of the place, and by the nearest sowing if one is near, or else by the compass.
fn whereabouts(land: &Land, journal: &Journal, at: DVec2) -> String {
    const NEAR_M: f64 = 5000.0;

    let place = place_in_words(land, at);
    let ways = journal.sowings().map(|(_, lineage)| at - lineage.place());
    match ways.min_by_key(|way| way.length() as u64) {
        Some(way) if way.length() < NEAR_M => {
            format!(
                "{place}, {} {} of your sowing",
                words::distance(way.length()),
                compass_point(way)
            )
        }
        _ => format!("{place} in the {}", compass_point(at - WORLD_M / 2.0)),
    }
}
